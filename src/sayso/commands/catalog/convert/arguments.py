from typing import Annotated, Literal

from sayso.commands.framework.declaration import DEFAULT_LIMIT, MaxFindings, arg
from sayso.commands.selection.arguments import Selection
from sayso.commands.tables.options import DecimalOption

Target = Literal["pdf", "png", "jpg", "xlsx", "csv", "txt"]


class ConvertArguments(Selection, kw_only=True):
    to: Annotated[Target, arg("The format to make", "만들 형식")]
    out_dir: Annotated[
        str,
        arg(
            "Write into this folder (default: beside each file)",
            "저장할 폴더 (기본: 원본 옆)",
            "-d",
        ),
    ] = ""
    pages: Annotated[
        str, arg("To pictures: only these pages, as in 1-3,7", "그림으로: 이 쪽만 (예: 1-3,7)")
    ] = ""
    dpi: Annotated[
        int, arg("To pictures: dots an inch of a page", "그림으로: 쪽의 해상도(dpi)", minimum=10)
    ] = 200
    allow_loss: Annotated[
        bool, arg("Keep a PDF that lacks some of the text", "빠진 글이 있는 PDF도 만들기")
    ] = False
    decimal: DecimalOption = ""
    max_findings: MaxFindings = DEFAULT_LIMIT
