"""Many people's tables as one workbook, with an account of what each gave."""

from sayso.commands.batch.inputs import Chosen
from sayso.commands.catalog.combine.arguments import CombineArguments
from sayso.commands.common.outputs import table_path
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.tables.options import DECIMAL_MARKS
from sayso.commands.tables.reading import date_offers, read_selection, with_table_findings
from sayso.commands.tables.saving import json_rows, records, stage_sheets, table_block
from sayso.contract.blocks import Message
from sayso.contract.errors import InputError
from sayso.contract.language import counted, tr
from sayso.contract.offers import Offer
from sayso.documents.sheets.address import MAX_ROWS
from sayso.documents.tables.cells import Cells
from sayso.tools.tables import senders
from sayso.tools.tables.gathering import Wishes, gather
from sayso.tools.tables.own_sheets import SOURCES, TO_CHECK
from sayso.tools.tables.remarks import unreadable_cells
from sayso.tools.tables.sources import account, matched_columns
from sayso.tools.tables.sums import summable
from sayso.tools.tables.unit_checks import mixed_by_column, mixed_units
from sayso.workspace.names import split_extension

_MOST_SHOWN = 40


def combine_tables(args: CombineArguments, chosen: Chosen, context: Context) -> Result:
    roll = context.existing(args.expect, follow=True) if args.expect else None
    named = chosen.named | ({roll.path} if roll else set())
    out = table_path(args.output, tr("Combined", "취합"), named, context)
    chosen = chosen._replace(entries=[e for e in chosen.entries if not roll or e.path != roll.path])
    wishes = Wishes(
        args.sheet,
        args.same,
        args.all_tables,
        decimal=DECIMAL_MARKS[args.decimal],
        date_order=args.date_order or None,
    )
    stack, _, findings, offers = read_selection(chosen, args, wishes, context, out)
    findings += [*unreadable_cells(stack, stack.names), *mixed_units(stack, stack.names)]
    # The records are right, as each names its currency. Only their sums are not.
    findings += (one for _, one in mixed_by_column(stack, summable(stack), None, "warning"))
    offers += date_offers(findings)
    lines = list(matched_columns(stack))
    if roll:
        names = senders.expected(gather([context.source(roll)], Wishes()).parts[0])
        given = [context.label(entry.path) for entry in chosen.entries if entry.kind == "file"]
        findings += (absent := list(senders.missing(names, given, stack)))
        sent = len(names) - len(absent)
        lines.append(
            tr(
                f"{sent:,} of {len(names):,} have sent theirs.",
                f"{len(names):,}곳 중 {sent:,}곳 제출",
            )
        )
    sources = account(stack)
    sheets = {
        tr("Combined", "취합"): records([*stack.origins(), *map(stack.cells, stack.names)]),
        str(SOURCES.title): records(sources),
    }
    # The workbook is passed on, so it says itself what is wrong with it.
    if faults := [finding for finding in findings if finding.severity != "info"]:
        sheets[str(TO_CHECK.title)] = records(
            [
                Cells.of_texts(str(TO_CHECK.columns[0]), [one.location for one in faults]),
                Cells.of_texts(str(TO_CHECK.columns[1]), [one.message for one in faults]),
            ]
        )
    try:
        label = stage_sheets(out, sheets, context)
    except InputError as error:
        if stack.height >= MAX_ROWS:
            as_csv = split_extension(context.label(out))[0] + ".csv"
            error.offers.append(
                Offer(tr("Save it as CSV", "CSV로 저장"), values={"output": as_csv})
            )
        raise
    files = len({part.source for part in stack.parts})
    done = tr(
        f"Combined {counted(stack.height, 'row')} of {counted(files, 'file')} into {label}.",
        f"파일 {files:,}개의 {stack.height:,}행을 취합했습니다: {label}",
    )
    if any(finding.severity == "error" for finding in findings):
        done += tr(" See the errors before you use it.", " (쓰기 전에 오류를 확인하세요)")
    last = len(stack.parts)
    shown = [cells.take([*range(min(last, _MOST_SHOWN)), last]) for cells in sources]
    if (more := last - _MOST_SHOWN) > 0:
        lines.insert(0, tr(f"{more:,} more tables are not listed.", f"표 {more:,}개는 줄였습니다."))
    result = Result(
        blocks=[table_block(SOURCES.title, shown), *map(Message, lines)],
        done=done,
        data={
            "path": context.view.bounds.show(out),
            "records": stack.height,
            "columns": stack.names,
            "sources": json_rows(sources, last),
        },
        subjects=[out],
        offers=offers,
    )
    return with_table_findings(result, findings, args.max_findings)
