"""`fieldcheck validate` on one file: by its rules, or else by a draft of them."""

from sayso.commands.catalog.fieldcheck.arguments import ValidateArguments
from sayso.commands.catalog.fieldcheck.rules_files import RulesFiles, described, finder
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.contract.blocks import Block, Document, Message
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.contract.report import Summary
from sayso.documents.model import Source
from sayso.tools.fieldcheck import annotate, coverage, engine, rule_words
from sayso.tools.fieldcheck.annotate import MAX_COMMENTS, annotated, bad_cells, check_size
from sayso.tools.fieldcheck.choice import Choice
from sayso.tools.fieldcheck.engine import Outcome
from sayso.tools.fieldcheck.rulebook import load_rules
from sayso.tools.fieldcheck.schema import RulesFile
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, split_extension, split_path
from sayso.workspace.placing import unused_path


def check_file(entry: Entry, args: ValidateArguments, context: Context) -> Result:
    data, files = context.source(entry), RulesFiles(entry, args.table, context)
    rules, book = files.load(args.rules) or (None, _drafted(files, context))
    if args.annotate and not args.annotate.lower().endswith(".xlsx"):
        raise UsageError(
            tr("The marked copy is an XLSX file.", "틀린 칸은 XLSX 파일에 표시합니다."),
            tr("Give it a name such as checked.xlsx.", "검사결과.xlsx 같은 이름을 쓰세요."),
            offers=[_marking_offer(entry, context)],
        )
    limit, target = args.max_findings, book.made_for
    is_target = target is not None and files.is_target(target, (rules or entry).path)
    choice = Choice(book, data, args.table, target.table if target and is_target else "")
    try:
        kept = 0 if args.annotate else limit
        outcome = engine.validate(book, finder(rules or entry, context), data, choice, kept)
    except UsageError as error:
        is_shared = rules and not args.rules and rules.path != files.own_path()
        if error.rule_id == "column.missing" and is_shared:
            error.offers.append(files.draft_offer(apart=True))
        raise
    gaps = list(coverage.gaps(outcome))
    summary = outcome.tally.summary + Summary.of(gaps)
    findings = [failure.finding() for failure in outcome.tally.first(limit)] + gaps
    lines = list(coverage.account(outcome, data.name, summary))
    if target and not is_target:
        other = described(target)
        lines.append(tr(f"These rules were made for {other}.", f"{other}에 맞춰 만든 규칙입니다."))
    offers = [] if rules else files.offers_without_rules()
    if args.annotate:
        lines += _stage_marked(args.annotate, choice, outcome, context)
    elif (summary.error or summary.warning) and annotate.bad_cells(outcome):
        offers += [_marking_offer(entry, context)] if annotate.fits(outcome) else []
    if 0 < limit < summary.error + summary.warning + summary.info:
        offers.append(annotate.list_all())
    tables = [one.columns for one in outcome.checked]
    return Result(
        blocks=[*map(Message, lines), *([] if rules else _stated(book))],
        done=args.annotate and tr(f"Wrote {args.annotate}.", f"저장했습니다: {args.annotate}"),
        data={"counts": dict(outcome.tally.by_rule)},
        findings=findings[: limit or None],
        summary=summary,
        fail_on=None if args.fail_on == "never" else args.fail_on,
        title=entry.name,
        meta={
            "records": outcome.records,
            "rules": len(book.rules),
            "rules_file": context.label(rules.path) if rules else "",
            "table": tables[0].table.name,
            "header_row": tables[0].table.header_row,
            "skipped_rows": sum(coverage.skipped_rows(columns, outcome) for columns in tables),
            "tables": [coverage.label(columns.table, outcome) for columns in tables],
            "unchecked_tables": [coverage.label(left.table, outcome) for left in outcome.left_out],
        },
        subjects=[entry.path],
        offers=offers,
    )


def _drafted(files: RulesFiles, context: Context) -> RulesFile:
    with open(path := context.view.scratch(), "wb") as file:
        file.write(files.draft(files.own_path()).encode())
    return load_rules(Source(path, tr("draft", "초안")))


def _stated(book: RulesFile) -> list[Block]:
    """A draft knows only the table itself, so a person must see what was taken for a rule."""
    heading = tr(
        "It has no rules of its own, so it was checked by what most of its rows obey:",
        "정해 둔 규칙이 없어, 대부분의 행이 지키는 것을 규칙으로 삼았습니다:",
    )
    rules = [f"- {sentence}" for sentence in rule_words.sentences(book)]
    return [Message(heading), Document("\n".join(rules))]


def _marking_offer(data: Entry, context: Context) -> Offer:
    start = split_extension(data.name)[0] + tr("_checked", "_검사결과")
    free = unused_path(context.view, child(split_path(data.path)[0], f"{start}.xlsx"))
    label = tr("Mark the bad cells in a new workbook", "틀린 칸을 새 엑셀 파일에 표시하기")
    return Offer(label, values={"annotate": context.label(free)})


def _stage_marked(typed: str, choice: Choice, outcome: Outcome, context: Context) -> list[str]:
    """Stage the marked workbook. Returns what there is to say about it."""
    check_size(outcome)
    path = context.resolve(typed, follow=True)
    context.stage_output(path, lambda file: file.write(annotated(choice.tables(), outcome)))
    capped = tr(
        f"Every bad cell is coloured, but only the first {MAX_COMMENTS:,} have a comment.",
        f"틀린 칸은 모두 색으로 표시하지만, 메모는 처음 {MAX_COMMENTS:,}칸에만 붙입니다.",
    )
    return [capped] if len(bad_cells(outcome)) > MAX_COMMENTS else []
