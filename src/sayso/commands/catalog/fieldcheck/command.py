from itertools import chain, count
from typing import TYPE_CHECKING, Annotated, Literal

from sayso.commands.catalog.fieldcheck.rules_files import RulesFiles, described, finder
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import (
    DEFAULT_LIMIT,
    Arguments,
    Command,
    MaxFindings,
    Result,
    arg,
)
from sayso.contract.blocks import Message
from sayso.contract.errors import Conflict, UsageError
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Summary
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, split_extension, split_path

if TYPE_CHECKING:
    from sayso.tools.fieldcheck.choice import Choice
    from sayso.tools.fieldcheck.engine import Outcome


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
            "The rules file (default: the one beside the data). See `fieldcheck rules`",
            "규칙 파일 (기본: 데이터 옆의 것). 쓰는 법: `fieldcheck rules`",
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
            "Where to write (default: rules.yaml beside the data, or DATA.rules.yaml)",
            "저장할 곳 (기본: 데이터 옆의 rules.yaml이나 데이터이름.rules.yaml)",
            "-o",
        ),
    ] = ""


def validate(args: ValidateArguments, context: Context) -> Result:
    entry = context.existing(args.data)
    data, files = context.source(entry), RulesFiles(entry, args.table, context)
    rules, book = files.load(args.rules)
    if args.annotate and not args.annotate.lower().endswith(".xlsx"):
        raise UsageError(
            tr("The marked copy is an XLSX file.", "틀린 칸은 XLSX 파일에 표시합니다."),
            tr("Give it a name such as checked.xlsx.", "검사결과.xlsx 같은 이름을 쓰세요."),
            offers=[_marking_offer(entry, context)],
        )

    from sayso.tools.fieldcheck import annotate, coverage, engine
    from sayso.tools.fieldcheck.choice import Choice

    limit, target = args.max_findings, book.made_for
    is_target = target is not None and files.is_target(target, rules.path)
    choice = Choice(book, data, args.table, target.table if target and is_target else "")
    try:
        kept = 0 if args.annotate else limit
        outcome = engine.validate(book, finder(rules, context), data, choice, kept)
    except UsageError as error:
        if error.rule_id == "column.missing" and not args.rules and rules.path != files.own_path():
            error.offers.append(files.draft_offer(apart=True))
        raise
    gaps = list(coverage.gaps(outcome))
    summary = outcome.tally.summary + Summary.of(gaps)
    findings = [failure.finding() for failure in outcome.tally.first(limit)] + gaps
    lines = list(coverage.account(outcome, data.name, summary))
    if target and not is_target:
        other = described(target)
        lines.append(tr(f"These rules were made for {other}.", f"{other}에 맞춰 만든 규칙입니다."))
    offers = []
    if args.annotate:
        lines += _stage_marked(args.annotate, choice, outcome, context)
    elif (summary.error or summary.warning) and annotate.bad_cells(outcome):
        offers += [_marking_offer(entry, context)] if annotate.fits(outcome) else []
    if 0 < limit < summary.error + summary.warning + summary.info:
        offers.append(annotate.list_all())
    tables = [one.columns for one in outcome.checked]
    return Result(
        blocks=[Message(line) for line in lines],
        done=args.annotate and tr(f"Wrote {args.annotate}.", f"저장했습니다: {args.annotate}"),
        data={"counts": dict(outcome.tally.by_rule)},
        findings=findings[: limit or None],
        summary=summary,
        fail_on=None if args.fail_on == "never" else args.fail_on,
        title=entry.name,
        meta={
            "records": outcome.records,
            "rules": len(book.rules),
            "rules_file": context.label(rules.path),
            "table": tables[0].table.name,
            "header_row": tables[0].table.header_row,
            "skipped_rows": sum(coverage.skipped_rows(columns, outcome) for columns in tables),
            "tables": [coverage.label(columns.table, outcome) for columns in tables],
            "unchecked_tables": [coverage.label(left.table, outcome) for left in outcome.left_out],
        },
        subjects=[entry.path],
        offers=offers,
    )


def _marking_offer(data: Entry, context: Context) -> Offer:
    start = split_extension(data.name)[0] + tr("_checked", "_검사결과")
    names = chain([start], (f"{start} ({number})" for number in count(2)))
    paths = (child(split_path(data.path)[0], f"{name}.xlsx") for name in names)
    free = next(path for path in paths if not context.view.occupant(path))
    label = tr("Mark the bad cells in a new workbook", "틀린 칸을 새 엑셀 파일에 표시하기")
    return Offer(label, values={"annotate": context.label(free)})


def _stage_marked(typed: str, choice: "Choice", outcome: "Outcome", context: Context) -> list[str]:
    """Stage the marked workbook. Returns what there is to say about it."""
    from sayso.tools.fieldcheck.annotate import MAX_COMMENTS, annotated, bad_cells, check_size

    check_size(outcome)
    path = context.resolve(typed, follow=True)
    context.stage_output(path, lambda file: file.write(annotated(choice.tables(), outcome)))
    capped = tr(
        f"Every bad cell is coloured, but only the first {MAX_COMMENTS:,} have a comment.",
        f"틀린 칸은 모두 색으로 표시하지만, 메모는 처음 {MAX_COMMENTS:,}칸에만 붙입니다.",
    )
    return [capped] if len(bad_cells(outcome)) > MAX_COMMENTS else []


def check_rules(args: CheckRulesArguments, context: Context) -> Result:
    from sayso.tools.fieldcheck.engine import try_rules
    from sayso.tools.fieldcheck.rulebook import load_rules

    entry = context.existing(args.rules)
    book = load_rules(context.source(entry))
    try_rules(book, finder(entry, context))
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
    files = RulesFiles(entry, args.table, context)
    table = read_table(context.source(entry), args.table)
    path = files.draft_path(args.output)
    text = draft(table, entry.name, files.target(path))
    try:
        context.stage_output(path, lambda file: file.write(text.encode()))
    except Conflict as error:
        if path != files.own_path():
            error.offers.append(files.draft_offer(apart=True))
        raise
    output = args.output or context.label(path)
    check = files.line("validate", rules=output)
    return Result(
        output=text.rstrip(),
        done=tr(f"Wrote {output}. Next: {check}", f"저장했습니다: {output}. 다음: {check}"),
        title=entry.name,
        meta={"rules_file": output},
        offers=[Offer(tr("Check the table by these rules", "이 규칙으로 표 검사하기"), check)],
    )


def show_rules(args: Arguments, context: Context) -> Result:
    from sayso.tools.fieldcheck.reference import reference

    return Result(output=reference())


def explain_validate(args: ValidateArguments) -> str:
    rules, copy = args.rules, args.annotate
    checks = tr(
        f"Checks {args.data} against {rules or 'the rules beside it'}",
        f"{rules or '같은 폴더의'} 규칙으로 검사합니다: {args.data}",
    )
    marks = tr(f", and marks the bad cells in {copy}", f" (틀린 칸 표시: {copy})")
    return checks + marks if copy else checks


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
