from typing import Annotated

from sayso.commands.framework.declaration import DEFAULT_LIMIT, MaxFindings, arg
from sayso.commands.selection.arguments import Selection

FOR_TABLES = ("expect", "sheet", "same")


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
    sheet: Annotated[
        list[str],
        arg("Tables: only these sheets (default: all)", "표: 이 시트만 (기본: 전부)"),
    ] = []
    same: Annotated[
        list[str],
        arg(
            "Tables: two names of one column, as in 사용액=금액",
            "표: 같은 열의 두 이름 (예: 사용액=금액)",
        ),
    ] = []
    max_findings: MaxFindings = DEFAULT_LIMIT
