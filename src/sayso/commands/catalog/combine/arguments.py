from typing import Annotated, Literal

from sayso.commands.framework.declaration import DEFAULT_LIMIT, MaxFindings, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.tables.options import (
    AllTablesOption,
    DateOrderOption,
    DecimalOption,
    SameOption,
    SheetOption,
)

FOR_TABLES = ("expect", "sheet", "same", "all_tables", "decimal", "date_order")
FOR_PAGES = ("order", "reverse", "first", "last")


class CombineArguments(Selection, kw_only=True):
    output: Annotated[
        str,
        arg(
            "The new .xlsx, .csv or .pdf file, or a folder for it (default: a new name)",
            "만들 .xlsx, .csv, .pdf 파일 또는 그것을 둘 폴더 (기본: 새 이름으로)",
            "-o",
        ),
    ] = ""
    expect: Annotated[
        str,
        arg(
            "Tables: a list whose first column says who should have sent one",
            "표: 제출해야 할 곳이 첫 열에 적힌 목록",
        ),
    ] = ""
    sheet: SheetOption = []
    same: SameOption = []
    all_tables: AllTablesOption = False
    order: Annotated[
        Literal["", "name", "modified", "taken"],
        arg("PDF: the files' order (default: as given)", "PDF: 합치는 순서 (기본: 적은 순서)"),
    ] = ""
    reverse: Annotated[bool, arg("PDF: in the opposite order", "PDF: 반대 순서로")] = False
    first: Annotated[list[str], arg("PDF: put this file first", "PDF: 맨 앞에 둘 파일")] = []
    last: Annotated[list[str], arg("PDF: put this file last", "PDF: 맨 뒤에 둘 파일")] = []
    decimal: DecimalOption = ""
    date_order: DateOrderOption = ""
    max_findings: MaxFindings = DEFAULT_LIMIT
