from typing import Annotated, Literal

from sayso.commands.framework.declaration import DEFAULT_LIMIT, Arguments, MaxFindings, arg
from sayso.commands.tables.options import DecimalOption, RowCondition, SheetOption


class FillArguments(Arguments, kw_only=True):
    form: Annotated[
        str,
        arg(
            "A DOCX, HWPX, XLSX, PPTX, TXT or MD file with marks such as {{Name}}",
            "{{성명}} 같은 표시가 든 DOCX, HWPX, XLSX, PPTX, TXT, MD 양식",
            positional=True,
        ),
    ]
    table: Annotated[str, arg("The table, with a row for each copy", "한 행이 한 부가 되는 표")]
    to: Annotated[
        str,
        arg(
            "Each copy's name, as in {ID}_{Name}. With .pdf at its end, they are PDFs",
            "사본의 이름 (예: {사번}_{성명}). .pdf로 끝내면 PDF로 만듭니다",
        ),
    ] = ""
    pdf: Annotated[bool, arg("Make PDFs", "PDF로 만들기")] = False
    out_dir: Annotated[
        str,
        arg(
            "Write into this folder (default: a new one beside the form)",
            "저장할 폴더 (기본: 양식 옆 새 폴더)",
            "-d",
        ),
    ] = ""
    where: RowCondition = ""
    sheet: SheetOption = []
    same: Annotated[
        list[str],
        arg("The column for a mark, as in Name=Employee", "표시에 넣을 열 (예: 이름=성명)"),
    ] = []
    set: Annotated[
        list[str],
        arg(
            'One text for a mark in every copy, as in "Due=10 January"',
            '모든 사본의 표시에 똑같이 넣을 글 (예: "납부기한=1월 10일")',
        ),
    ] = []
    on_empty: Annotated[
        Literal["stop", "blank", "skip"],
        arg(
            "At an empty cell: make nothing, leave the place blank, or skip that row",
            "빈칸이 있으면: 만들지 않음, 비워 둠, 그 행만 건너뜀",
        ),
    ] = "stop"
    decimal: DecimalOption = ""
    max_findings: MaxFindings = DEFAULT_LIMIT
