from typing import Annotated, Literal

from sayso.commands.framework.declaration import DEFAULT_LIMIT, Limit, MaxFindings, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.tables.options import (
    AllTablesOption,
    DateOrderOption,
    DecimalOption,
    ResultFile,
    RowCondition,
    SameOption,
    SheetOption,
)


class TotalArguments(Selection, kw_only=True):
    by: Annotated[
        list[str],
        arg(
            "A row for each value of this column, or for each `file` or `sheet`",
            "이 열의 값마다 한 줄. `file`은 파일마다, `sheet`는 시트마다",
        ),
    ] = []
    per: Annotated[
        Literal["", "day", "month", "quarter", "year"],
        arg("A row for each such period", "이 기간마다 한 줄"),
    ] = ""
    sum: Annotated[
        list[str],
        arg("Add up this column (default: those of amounts)", "더할 열 (기본: 금액과 수량 열)"),
    ] = []
    average: Annotated[list[str], arg("Give this column's average", "평균을 낼 열")] = []
    where: RowCondition = ""
    rows: Annotated[bool, arg("List the rows themselves", "해당하는 행을 그대로 표시")] = False
    columns: Annotated[
        str,
        arg(
            "List the rows with only these columns, with commas between",
            "이 열만 뽑아 행을 표시 (쉼표로 구분)",
        ),
    ] = ""
    top: Annotated[
        int, arg("Only the N with the largest sums", "합계가 큰 N개만", minimum=0, narrows=True)
    ] = 0
    output: ResultFile = ""
    sheet: SheetOption = []
    same: SameOption = []
    all_tables: AllTablesOption = False
    limit: Limit = DEFAULT_LIMIT
    decimal: DecimalOption = ""
    date_order: DateOrderOption = ""
    max_findings: MaxFindings = DEFAULT_LIMIT

    @property
    def column_names(self) -> list[str]:
        return list(filter(None, map(str.strip, self.columns.split(","))))
