import os
import posixpath
from collections.abc import Callable
from typing import Annotated, Literal

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import (
    DEFAULT_LIMIT,
    Arguments,
    Command,
    MaxFindings,
    Result,
    arg,
)
from sayso.commands.framework.words import quote
from sayso.contract.errors import UsageError
from sayso.contract.language import Text, counted, tr
from sayso.contract.report import Summary
from sayso.documents.model import Source
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, split_path

_RULES_NAMES = ("rules.yaml", "rules.yml")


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
            "The rules file (default: rules.yaml beside the data). See `fieldcheck rules`",
            "규칙 파일 (기본: 데이터 옆의 rules.yaml). 쓰는 법: `fieldcheck rules`",
            "-r",
        ),
    ] = ""
    fail_on: Annotated[
        Literal["error", "warning", "info", "never"],
        arg("The mildest finding that exits 1", "종료 코드 1로 칠 가장 가벼운 심각도"),
    ] = "error"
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
            "Where to write (default: rules.yaml beside the data)",
            "저장할 곳 (기본: 데이터 옆의 rules.yaml)",
            "-o",
        ),
    ] = ""


def validate(args: ValidateArguments, context: Context) -> Result:
    from sayso.tools.fieldcheck.rulebook import load_rules

    entry = context.existing(args.data)
    data = context.source(entry)
    rules = context.existing(args.rules or _rules_beside(entry, context))
    book = load_rules(context.source(rules))
    if args.annotate and not args.annotate.lower().endswith(".xlsx"):
        raise UsageError(
            tr("--annotate writes an XLSX file.", "--annotate는 XLSX 파일을 만듭니다."),
            tr("Give it a name such as checked.xlsx.", "검사결과.xlsx 같은 이름을 쓰세요."),
        )

    from sayso.tools.fieldcheck import coverage, engine

    limit = args.max_findings
    find = _finder(rules, context)
    outcome = engine.validate(book, find, data, args.table, 0 if args.annotate else limit)
    columns, tally = outcome
    gaps = list(coverage.gaps(columns))
    summary = tally.summary + Summary.of(gaps)
    findings = [failure.finding() for failure in tally.first(limit)] + gaps
    if args.annotate:
        from sayso.tools.fieldcheck.annotate import annotated, check_size

        check_size(outcome)
        _stage(
            args.annotate,
            lambda: annotated(engine.open_table(book, data, args.table), outcome),
            context,
        )
    return Result(
        output="\n".join(coverage.account(columns, data.name, summary)),
        done=args.annotate and tr(f"Wrote {args.annotate}.", f"저장했습니다: {args.annotate}"),
        data={"counts": dict(tally.by_rule)},
        findings=findings[: limit or None],
        summary=summary,
        fail_on=None if args.fail_on == "never" else args.fail_on,
        title=entry.name,
        meta={
            "records": columns.records,
            "rules": len(book.rules),
            "table": columns.table.name,
            "header_row": columns.table.header_row,
            "skipped_rows": len(coverage.skipped_rows(columns)),
        },
        subjects=[entry.path],
    )


def check_rules(args: CheckRulesArguments, context: Context) -> Result:
    from sayso.tools.fieldcheck.engine import try_rules
    from sayso.tools.fieldcheck.rulebook import load_rules

    entry = context.existing(args.rules)
    book = load_rules(context.source(entry))
    try_rules(book, _finder(entry, context))
    fields, rules = len(book.fields), len(book.rules)
    return Result(
        output=tr(
            f"{args.rules} is sound: {counted(fields, 'field')}, {counted(rules, 'rule')}.",
            f"{args.rules}: 문제가 없습니다 (열 {fields}개, 규칙 {rules}개).",
        ),
        title=entry.name,
        meta={"fields": fields, "rules": rules},
    )


def init(args: InitArguments, context: Context) -> Result:
    from sayso.documents.tables import read_table
    from sayso.tools.fieldcheck.draft import draft

    entry = context.existing(args.data)
    text = draft(read_table(context.source(entry), args.table), entry.name)
    output = args.output or _beside(entry, _RULES_NAMES[0], context)
    _stage(output, text.encode, context)
    which = f" --table {quote(args.table)}" * bool(args.table)
    check = f"fieldcheck {quote(args.data)} -r {quote(output)}{which}"
    return Result(
        output=text.rstrip(),
        done=tr(f"Wrote {output}. Next: {check}", f"저장했습니다: {output}. 다음: {check}"),
        title=entry.name,
    )


def show_rules(args: Arguments, context: Context) -> Result:
    from sayso.tools.fieldcheck.reference import reference

    return Result(output=reference())


def _beside(entry: Entry, name: str, context: Context) -> str:
    return context.label(child(split_path(entry.path)[0], name))


def _finder(rules: Entry, context: Context) -> Callable[[str], Source]:
    """Paths in a rules file start from its folder, and are confined like any other."""
    folder = context.label(split_path(rules.path)[0])

    def find(path: str) -> Source:
        typed = posixpath.join(folder, path.replace("\\", "/")).removeprefix("./")
        return context.source(context.existing(path if os.path.isabs(path) else typed))

    return find


def _rules_beside(data: Entry, context: Context) -> str:
    for name in _RULES_NAMES:
        if found := context.view.occupant(child(split_path(data.path)[0], name)):
            return context.label(found.path)
    draft = f"fieldcheck init {quote(context.label(data.path))}"
    raise UsageError(
        tr(
            f"There is no rules.yaml beside {data.name}.",
            f"{data.name} 옆에 rules.yaml이 없습니다.",
        ),
        tr(
            f"Draft one from the data with `{draft}`, or name one with -r.",
            f"`{draft}` 명령으로 초안을 만들거나 -r로 규칙 파일을 지정하세요.",
        ),
        rule_id="config.missing",
    )


def _stage(typed: str, make: Callable[[], bytes], context: Context) -> None:
    context.stage_output(context.resolve(typed, follow=True), lambda file: file.write(make()))


def explain_validate(args: ValidateArguments) -> str:
    rules, copy = args.rules or "rules.yaml", args.annotate
    return tr(
        f"Checks {args.data} against {rules}" + f", and marks the bad cells in {copy}" * bool(copy),
        f"{rules} 규칙으로 검사합니다: {args.data}" + f" (틀린 칸 표시: {copy})" * bool(copy),
    )


COMMANDS = (
    Command(
        name="fieldcheck validate",
        arguments=ValidateArguments,
        summary=Text(
            "Check a table against rules, and point at each bad cell with its fix",
            "표를 규칙으로 검사해 틀린 칸과 고칠 값을 알려 줍니다",
        ),
        examples=(
            "fieldcheck validate Expenses/경비내역.xlsx -r Expenses/rules.yaml",
            "fieldcheck validate Expenses/경비내역.xlsx --annotate checked.xlsx",
        ),
        tasks=(
            Text("Find the mistakes in a table", "표에서 틀린 값을 찾고 싶다"),
            Text("See the bad cells coloured in Excel", "틀린 칸을 엑셀에서 색으로 보고 싶다"),
        ),
        run=validate,
        explain=explain_validate,
        changes_files=True,
        changing_options=("annotate",),
    ),
    Command(
        name="fieldcheck check-rules",
        arguments=CheckRulesArguments,
        summary=Text("Check a rules file, without data", "데이터 없이 규칙 파일만 검사합니다"),
        examples=("fieldcheck check-rules Expenses/rules.yaml",),
        tasks=(Text("See whether a rules file is right", "규칙 파일이 맞는지 확인하고 싶다"),),
        run=check_rules,
        explain=lambda args: tr(
            f"Checks the rules in {args.rules}", f"규칙 파일을 검사합니다: {args.rules}"
        ),
    ),
    Command(
        name="fieldcheck init",
        arguments=InitArguments,
        summary=Text("Draft a rules file from a table", "표를 보고 규칙 파일의 초안을 만듭니다"),
        examples=("fieldcheck init Expenses/경비내역.xlsx -o draft.yaml",),
        tasks=(Text("Get rules without writing them", "규칙을 직접 쓰지 않고 만들고 싶다"),),
        run=init,
        explain=lambda args: tr(
            f"Drafts rules from {args.data}", f"{args.data}에서 규칙 초안을 만듭니다"
        ),
        changes_files=True,
    ),
    Command(
        name="fieldcheck rules",
        arguments=Arguments,
        summary=Text("Show how a rules file is written", "규칙 파일을 쓰는 법을 보여 줍니다"),
        examples=("fieldcheck rules",),
        tasks=(Text("Look up the syntax of rules", "규칙을 쓰는 법을 알고 싶다"),),
        run=show_rules,
        explain=lambda _: tr("Shows how rules are written", "규칙을 쓰는 법을 표시합니다"),
    ),
)
