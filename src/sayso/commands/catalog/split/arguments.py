from typing import Annotated

from sayso.commands.framework.declaration import DEFAULT_LIMIT, Arguments, MaxFindings, arg
from sayso.commands.tables.options import DecimalOption, RowCondition, SheetOption

FOR_TABLES = ("where", "sheet", "decimal")
FOR_PAGES = ("every", "parts", "after", "pages", "drop", "rotate", "to", "continued")


class SplitArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("A table or a PDF", "표 또는 PDF", positional=True)]
    by: Annotated[
        str,
        arg(
            "A file for each value of this column or of this label in a PDF, or for each `sheet`",
            "이 열이나 PDF 속 항목의 값마다 파일 하나. `sheet`는 시트마다",
        ),
    ] = ""
    where: RowCondition = ""
    sheet: SheetOption = []
    every: Annotated[int, arg("PDF: pieces of this many pages", "PDF: 몇 쪽씩", minimum=0)] = 0
    parts: Annotated[int, arg("PDF: this many equal pieces", "PDF: 몇 개로 고르게", minimum=0)] = 0
    after: Annotated[str, arg("PDF: cut after these pages", "PDF: 이 쪽 다음에서 자르기")] = ""
    pages: Annotated[str, arg("PDF: these pages, as in 1-3,7", "PDF: 뽑을 쪽 (예: 1-3,7)")] = ""
    drop: Annotated[
        str, arg("PDF: without these pages, as in 2,last", "PDF: 뺄 쪽 (예: 2,last)")
    ] = ""
    rotate: Annotated[str, arg("PDF: turn these pages, or all", "PDF: 돌릴 쪽 (전부: all)")] = ""
    degrees: Annotated[int, arg("PDF: how far, clockwise", "PDF: 시계 방향으로 돌릴 각도")] = 90
    to: Annotated[
        str,
        arg(
            "PDF: name each piece by its own facts, as in {성명}",
            "PDF: 조각마다 그 내용으로 이름 짓기 (예: {성명})",
        ),
    ] = ""
    continued: Annotated[
        bool,
        arg(
            "PDF: with --by, a page without the label stays with the page before",
            "PDF: --by의 항목이 없는 쪽은 앞쪽에 붙이기",
        ),
    ] = False
    out_dir: Annotated[
        str,
        arg(
            "Write the pieces into this folder (default: a new one beside the file)",
            "조각을 저장할 폴더 (기본: 원본 옆 새 폴더)",
            "-d",
        ),
    ] = ""
    output: Annotated[
        str,
        arg(
            "The file for the chosen pages, or one workbook with a sheet for each value",
            "뽑은 쪽을 저장할 파일, 또는 값마다 시트로 나눠 담을 엑셀 파일",
            "-o",
        ),
    ] = ""
    decimal: DecimalOption = ""
    max_findings: MaxFindings = DEFAULT_LIMIT
