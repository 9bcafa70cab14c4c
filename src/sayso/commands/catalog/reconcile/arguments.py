from typing import Annotated, Literal

from sayso.commands.framework.declaration import DEFAULT_LIMIT, Arguments, MaxFindings, arg
from sayso.commands.tables.options import DecimalOption, ResultFile, RowCondition


class ReconcileArguments(Arguments, kw_only=True):
    first: Annotated[str, arg("One table", "한쪽 표", positional=True)]
    second: Annotated[
        str,
        arg(
            "The other table, or a folder of files",
            "다른 쪽 표, 또는 파일이 든 폴더",
            positional=True,
        ),
    ]
    key: Annotated[
        list[str],
        arg(
            "The column that pairs the rows, or FIRST=SECOND for two names (default: inferred)",
            "행을 짝지을 열. 이름이 다르면 승인번호=문서번호처럼 (기본: 자동)",
        ),
    ] = []
    compare: Annotated[
        list[str],
        arg(
            "A column that must agree, or FIRST=SECOND (default: the amounts and dates of both)",
            "값이 같아야 하는 열. 이름이 다르면 공급가액=금액처럼 (기본: 양쪽에 있는 금액과 날짜)",
        ),
    ] = []
    where: RowCondition = ""
    days: Annotated[
        int | None,
        arg(
            "Dates this many days apart still agree (default: 5 for a bank statement, else 0)",
            "날짜가 며칠까지 달라도 같은 건으로 볼지 (기본: 은행 거래내역은 5, 그 밖에는 0)",
            minimum=0,
        ),
    ] = None
    signs: Annotated[
        Literal["same", "opposite", "ignore"] | None,
        arg(
            "How the signs of the two tables' amounts go together (default: inferred)",
            "두 표의 금액 부호가 같은지, 반대인지, 따지지 않을지 (기본: 자동)",
        ),
    ] = None
    first_sheet: Annotated[str, arg("The first table's sheet", "한쪽 표의 시트")] = ""
    second_sheet: Annotated[str, arg("The second table's sheet", "다른 쪽 표의 시트")] = ""
    output: ResultFile = ""
    decimal: DecimalOption = ""
    max_findings: MaxFindings = DEFAULT_LIMIT
