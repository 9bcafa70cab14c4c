"""`total`: from its arguments to a table of groups, or of the rows themselves."""

import polars as pl
from msgspec import structs

from sayso.commands.batch.inputs import choose
from sayso.commands.catalog.total.arguments import TotalArguments
from sayso.commands.common.outputs import table_path
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.tables.options import DECIMAL_MARKS
from sayso.commands.tables.reading import (
    date_offers,
    no_match,
    offering_columns,
    read_selection,
    with_table_findings,
)
from sayso.commands.tables.saving import json_rows, records, stage_sheets, table_block
from sayso.contract.blocks import Block, Message
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer
from sayso.documents.tables.cells import Cells
from sayso.tools.fieldcheck.syntax import parse
from sayso.tools.tables import remarks
from sayso.tools.tables.cell_types import AMOUNT_NAME
from sayso.tools.tables.gathering import Wishes
from sayso.tools.tables.groups import key_columns, near_twins, positions, summed
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.sums import sizes, summable, summable_durations
from sayso.tools.tables.unit_checks import mixed_by_column, mixed_units

_TOTALS, _ROWS = Text("Totals", "집계"), Text("Rows", "해당 행")


def total(args: TotalArguments, context: Context) -> Result:
    args = structs.replace(args, rows=args.rows or bool(args.columns))
    named = [*args.by, *args.sum, *args.average, *args.column_names]
    named += parse(args.where).columns if args.where else ()
    files = structs.replace(args, where="")  # which here chooses rows
    chosen = choose(files, context)
    out = args.output and table_path(args.output, str(_TOTALS), chosen.named, context)
    wishes = Wishes(
        args.sheet,
        args.same,
        args.all_tables,
        named,
        decimal=DECIMAL_MARKS[args.decimal],
        date_order=args.date_order or None,
    )
    stack, read, findings, offers = read_selection(chosen, files, wishes, context, out)
    sums, means = _numbers(stack, "sum", args.sum), _numbers(stack, "average", args.average)
    with offering_columns("columns", args.columns):
        picked = list(dict.fromkeys(map(stack.name, args.column_names)))
    ranking = [*sums, *means]
    if not ranking:
        durations = summable_durations(stack)
        plain = {*durations, *summable(stack)}
        ranking = [name for name in dict.fromkeys([*picked, *stack.names]) if name in plain]
        # Under a list, the sum of scores or ages would answer nothing.
        amounts = [name for name in ranking if name in durations or AMOUNT_NAME.search(name)]
        sums = [] if picked else amounts if args.rows else ranking
    ranking = ranking[:1] if args.top else []
    with offering_columns("by", args.by):
        keys = key_columns(stack, args.by, args.per)
    with offering_columns("where", args.where):
        rows, tested = stack.meeting(args.where)
    grouped = [cells.name for cells in keys if cells.name in stack.places]
    used = dict.fromkeys([*sums, *means, *ranking, *grouped])
    added = [name for name in used if name not in tested]
    only_listed = [name for name in picked if name not in (*tested, *added)]
    findings += remarks.lacking_columns(stack, [*tested, *added, *only_listed])
    findings += remarks.uncertain_cells(stack, only_listed, rows)
    findings += remarks.unreadable_cells(stack, tested)
    findings += remarks.unreadable_cells(stack, added, rows)
    offers += date_offers(findings)
    measured = dict.fromkeys([*sums, *means, *ranking])
    findings += mixed_units(stack, measured, rows)
    no_overall: set[str] = set()  # the amounts whose currencies the groups or the rows keep apart
    for column, finding in mixed_by_column(stack, measured, rows, "error"):
        if args.rows or column in grouped:
            no_overall.add(finding.field)
            continue
        findings.append(finding)
        offer = Offer(tr(f"By {column}", f"{column}별로"), values={"by": [*args.by, column]})
        offers += [] if offer in offers else [offer]

    overall = summed(stack, [], positions([], rows), sums, means)
    for at, name in enumerate([*sums, *means], 1):
        if name in no_overall:
            overall[at] = Cells.of_texts(overall[at].name, [None])
    if args.rows:
        origins = stack.origins() if len(stack.parts) > 1 and not picked else []
        shown = map(stack.cells, picked or stack.names)
        columns = [cells.take(rows) for cells in (*origins, *shown)]
        ranked = [stack.cells(name).take(rows) for name in ranking]
    else:
        columns = summed(stack, keys, positions(keys, rows), sums, means)
        ranked = columns[len(keys) + 1 :] or columns[-1:]
        findings += near_twins(columns[: len(keys)])
        columns[len(keys) :] = (_apart_from(keys, cells) for cells in columns[len(keys) :])
    if args.top and ranked:
        order = sizes(ranked[0]).arg_sort(descending=True, nulls_last=True).head(args.top)
        columns = [cells.take(order) for cells in columns]

    title, height = _ROWS if args.rows else _TOTALS, len(columns[0].texts)
    blocks: list[Block] = [table_block(title, columns, args.limit)] if height else []
    blocks.append(Message(_in_all(stack, rows, overall[1:] if keys or args.rows else [])))
    if args.where and stack.height and rows.is_empty():
        blocks = [Message(_in_all(stack, rows, []))]  # a sum of 0 would pass for an answer
        finding, others = no_match(stack, args.where)
        findings.append(finding)
        offers[:0] = others
    if 0 < args.limit < height:
        more = tr(
            f"The first {args.limit:,} of {height:,}.", f"{height:,}줄 중 {args.limit:,}줄입니다."
        )
        blocks.append(Message(more, "--limit 0", quiet=True))
        offers.append(Offer(tr("Show them all", "모두 보기"), values={"limit": 0}))
    if args.where and len(rows) and not args.rows:
        offers.append(Offer(tr("List those rows", "해당하는 행 보기"), values={"rows": True}))
    result = Result(
        blocks=blocks,
        data={"rows": json_rows(columns, args.limit), "total": json_rows(overall)[0]},
        meta={"records": stack.height, "matched": len(rows), "rows": height},
        subjects=[out] if out else [file.path for file in read],
        offers=offers,
    )
    if out:
        label = stage_sheets(out, {str(title): records(columns)}, context)
        result.done = tr(f"Saved {label}.", f"저장했습니다: {label}")
    return with_table_findings(result, findings, args.max_findings)


def _numbers(stack: Stack, option: str, typed: list[str]) -> list[str]:
    with offering_columns(option, typed):
        names = list(dict.fromkeys(map(stack.name, typed)))
    for name in names:
        if not stack.read_as_durations(name, asked=True):
            stack.read_as_numbers(name)
    return names


def _apart_from(keys: list[Cells], sums: Cells) -> Cells:
    """A column that is both grouped by and added up needs two names."""
    if all(key.name != sums.name for key in keys):
        return sums
    return sums._replace(name=tr(f"Sum of {sums.name}", f"{sums.name} 합계"))


def _in_all(stack: Stack, rows: pl.Series, sums: list[Cells]) -> str:
    files = len({part.source for part in stack.parts})
    said = tr(
        f"{counted(stack.height, 'row')} in {counted(files, 'file')}",
        f"파일 {files:,}개의 {stack.height:,}행",
    )
    if len(rows) < stack.height:
        said = tr(f"{len(rows):,} of {said}", f"{said} 중 {len(rows):,}행")
    figures = ", ".join(f"{one.name} {text}" for one in sums if (text := one.shown()[0]))
    return f"{said}: {figures}" if figures else said
