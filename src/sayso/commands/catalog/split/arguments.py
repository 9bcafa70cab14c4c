from typing import Annotated

from sayso.commands.framework.declaration import DEFAULT_LIMIT, Arguments, MaxFindings, arg

FOR_TABLES = ("by", "sheet")
FOR_PAGES = ("every", "pages", "to", "output")


class SplitArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("A table or a PDF", "표 또는 PDF", positional=True)]
    by: Annotated[
        str,
        arg(
            "Tables: a workbook for each value of this column, or for each `sheet`",
            "표: 이 열의 값마다 파일 하나. `sheet`는 시트마다",
        ),
    ] = ""
    sheet: Annotated[
        list[str],
        arg("Tables: only these sheets (default: all)", "표: 이 시트만 (기본: 전부)"),
    ] = []
    every: Annotated[int, arg("PDF: pieces of this many pages", "PDF: 몇 쪽씩", minimum=0)] = 0
    pages: Annotated[str, arg("PDF: these pages, as in 1-3,7", "PDF: 뽑을 쪽 (예: 1-3,7)")] = ""
    to: Annotated[
        str,
        arg(
            "PDF: name each piece by its own facts, as in {성명}",
            "PDF: 조각마다 그 내용으로 이름 짓기 (예: {성명})",
        ),
    ] = ""
    out_dir: Annotated[
        str,
        arg(
            "Write the pieces into this folder (default: a new one beside the file)",
            "조각을 저장할 폴더 (기본: 원본 옆 새 폴더)",
            "-d",
        ),
    ] = ""
    output: Annotated[
        str, arg("PDF: the file for the chosen pages", "PDF: 뽑은 쪽을 저장할 파일", "-o")
    ] = ""
    max_findings: MaxFindings = DEFAULT_LIMIT
