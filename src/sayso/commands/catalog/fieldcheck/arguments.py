from typing import Annotated, Literal

from sayso.commands.framework.declaration import DEFAULT_LIMIT, Arguments, MaxFindings, arg


class TableArguments(Arguments, kw_only=True):
    data: Annotated[
        str,
        arg(
            "The table: XLSX, XLS, CSV, TSV, JSON, Markdown, DOCX or HWPX",
            "표가 든 파일: XLSX, XLS, CSV, TSV, JSON, Markdown, DOCX, HWPX",
            positional=True,
        ),
    ]
    table: Annotated[
        str, arg("A sheet's name, or a table's number", "시트 이름이나 표의 번호", "--sheet")
    ] = ""


class ValidateArguments(TableArguments, kw_only=True):
    rules: Annotated[
        str,
        arg(
            "The rules file (default: the one beside the data, or else a draft of what most "
            "rows obey). See `fieldcheck rules`",
            "규칙 파일 (기본: 데이터 옆의 것. 없으면 대부분의 행이 지키는 규칙). "
            "쓰는 법: `fieldcheck rules`",
            "-r",
        ),
    ] = ""
    fail_on: Annotated[
        Literal["error", "warning", "info", "never"],
        arg("The mildest finding that exits 1", "종료 코드 1로 칠 가장 가벼운 심각도"),
    ] = "error"
    recursive: Annotated[bool, arg("In a folder: its subfolders too", "폴더: 하위 폴더까지")] = (
        False
    )
    max_findings: MaxFindings = DEFAULT_LIMIT
    annotate: Annotated[
        str,
        arg("Write an XLSX with the bad cells marked", "틀린 칸을 표시한 XLSX를 이 이름으로 저장"),
    ] = ""


class CheckRulesArguments(Arguments, kw_only=True):
    rules: Annotated[str, arg("The rules file", "규칙 파일", "-r", positional=True)] = "rules.yaml"


class InitArguments(TableArguments, kw_only=True):
    output: Annotated[
        str,
        arg(
            "Where to write (default: rules.yaml beside the data, or DATA.rules.yaml)",
            "저장할 곳 (기본: 데이터 옆의 rules.yaml이나 데이터이름.rules.yaml)",
            "-o",
        ),
    ] = ""


class AddArguments(TableArguments, kw_only=True):
    column: Annotated[list[str], arg("The column that the rule is about", "규칙을 적용할 열")] = []
    required: Annotated[bool, arg("It must not be empty", "비면 안 됨")] = False
    unique: Annotated[
        bool,
        arg(
            "It must not repeat (several columns: together)", "중복되면 안 됨 (여러 열이면 묶어서)"
        ),
    ] = False
    min: Annotated[str, arg("Its least number or date", "가장 작은 수나 날짜")] = ""
    max: Annotated[str, arg("Its greatest number or date", "가장 큰 수나 날짜")] = ""
    values: Annotated[list[str], arg("A value that it may have", "쓸 수 있는 값")] = []
    must: Annotated[
        str,
        arg(
            'What each row must meet, such as "Tax <= Amount"',
            '모든 행이 지킬 조건 (예: "세액 <= 금액")',
        ),
    ] = ""
    where: Annotated[
        str,
        arg(
            "With --required or --must: only such rows",
            "--required, --must: 이 조건의 행에만",
            narrows=True,
        ),
    ] = ""
    rules: Annotated[
        str,
        arg(
            "The rules file (default: the table's own, which is drafted if there is none)",
            "규칙 파일 (기본: 그 표의 것. 없으면 초안을 만듦)",
            "-r",
        ),
    ] = ""
