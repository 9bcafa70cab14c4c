"""`reconcile`: from its arguments to a row for each record that is missing or differs."""

import re
from collections.abc import Iterator
from contextlib import suppress

import polars as pl

from sayso.commands.catalog.reconcile.arguments import ReconcileArguments
from sayso.commands.catalog.reconcile.assumptions import assumptions, no_amounts
from sayso.commands.catalog.reconcile.results import TITLE, listed_differences
from sayso.commands.common.outputs import table_path
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.tables.options import DECIMAL_MARKS
from sayso.commands.tables.reading import (
    offering_columns,
    read_files,
    rows_left_out,
    rows_meeting,
    with_table_findings,
)
from sayso.commands.tables.saving import records
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.documents.choices import listed
from sayso.documents.tables.cells import Cells, joined
from sayso.tools.fieldcheck.syntax import parse
from sayso.tools.tables.gathering import Wishes
from sayso.tools.tables.headers import alike
from sayso.tools.tables.ledgers import Ledger
from sayso.tools.tables.matching import Comparison, Matches, Pair, naming_column
from sayso.tools.tables.pairing import ByAmount, is_reference, pair_up
from sayso.tools.tables.remarks import unreadable_cells
from sayso.tools.tables.stack import NoColumn, Stack
from sayso.workspace.entry import Entry
from sayso.workspace.names import nfc, split_extension


def reconcile(args: ReconcileArguments, entries: list[Entry], context: Context) -> Result:
    sheets, decimal = (args.first_sheet, args.second_sheet), DECIMAL_MARKS[args.decimal]
    reads = [
        read_files(
            [entry],
            Wishes([sheet] if sheet else [], columns=_of_side(args.key, side), decimal=decimal),
            context,
        )
        for side, (entry, sheet) in enumerate(zip(entries, sheets, strict=True))
    ]
    findings = [finding for read in reads for finding in read.findings]
    stacks = [read.stack for read in reads]
    conditions = _conditions(stacks, args.where)
    taken = [rows_meeting(*side, findings) for side in zip(stacks, conditions, strict=True)]
    both = Comparison(stacks[0], stacks[1], taken, args.signs)
    given = _pairs(both, "key", args.key), _pairs(both, "compare", args.compare)
    if not (found := pair_up(both, *given, args.days)):
        raise UsageError(
            tr("No column was found that pairs the rows.", "행을 짝지을 열을 찾지 못했습니다."),
            "--key A=B (" + " / ".join(listed(stack.names) for stack in both.stacks) + ")",
            rule_id="key.missing",
        )
    key, compared, matches = found.key, found.compared, found.matches
    for side, ledger in enumerate(both.ledgers):
        ledger.stack.need_results(name for pair in key for name in ledger.parts(pair[side]))
    # Equal figures in a key may yet be in two currencies.
    compared += [
        pair
        for pair in filter(both.is_amount, key)
        if pair not in compared and both.in_other_units(pair, matches).any()
    ]
    differs = unknown = pl.repeat(False, len(matches.first), eager=True)
    for pair in compared:
        differs = differs | both.differing(pair, matches)
        unknown = unknown | both.unknown(pair, matches)
    passed_over = None if args.compare else no_amounts(both, found)
    uncompared = int((~differs if passed_over else unknown & ~differs).sum())
    unequal = matches._replace(
        first=matches.first.filter(differs), second=matches.second.filter(differs)
    )
    names = _table_names(args, entries)
    columns = _differences(both, key, compared, unequal, names)
    counts = {
        "agree": len(matches.first) - len(unequal.first) - uncompared,
        "differ": len(unequal.first),
        "only_first": len(matches.only_first),
        "only_second": len(matches.only_second),
    } | ({"unknown": uncompared} if uncompared else {})
    paths = [entry.path for entry in entries]
    out = args.output and table_path(args.output, str(TITLE), paths, context)
    unpaired = {
        _only_in(name): records([stack.cells(n).take(rows) for n in stack.names])
        for stack, rows, name in zip(both.stacks, matches[2:], names, strict=True)
        if out and len(rows)
    }
    left_out = [stack.height - len(rows) for stack, rows in zip(stacks, taken, strict=True)]
    account = list(_account(counts, key, compared, names))
    account += [
        rows_left_out(names[side], left_out[side], stacks[side].height)
        for side in (0, 1)
        if conditions[side]
    ]
    by_amount = _by_amount(both, found.by_amount, names) if found.by_amount else []
    result = listed_differences(args, account, columns, counts, out, unpaired, context, by_amount)
    result.meta = {"key": list(map(_said, key)), "compared": list(map(_said, compared))}
    result.subjects = result.subjects or paths
    if args.where:
        result.data["leftOut"] = {"first": left_out[0], "second": left_out[1]}
    # A reference need not be a number, though most are.
    read_as_values = [p for p in dict.fromkeys([*key, *compared]) if not is_reference(p)]
    for side, ledger in enumerate(both.ledgers):
        used = (name for pair in read_as_values for name in ledger.parts(pair[side]))
        unread = unreadable_cells(ledger.stack, used, taken[side])
        findings += [finding for finding in unread if finding not in findings]
    findings += [*assumptions(args, both, found), *filter(None, [passed_over])]
    return with_table_findings(result, findings, args.max_findings)


def _conditions(stacks: list[Stack], where: str) -> list[str]:
    """`where` for each table that has all its columns. If neither has, for the nearer, to fail."""
    names = parse(where).columns if where else ()
    lacking = [sum(not stack.has(name) for name in names) for stack in stacks]
    return [where if count == min(lacking) else "" for count in lacking]


def _table_names(args: ReconcileArguments, entries: list[Entry]) -> list[str]:
    """The shortest that tell the two apart: the files' names, their sheets', or their paths."""
    paths = [args.first, args.second]
    choices = (
        [nfc(split_extension(entry.name)[0]) for entry in entries],
        [args.first_sheet or args.first, args.second_sheet or args.second],
        paths,
    )
    numbered = [f"{path} ({number})" for number, path in enumerate(paths, 1)]
    return next((names for names in choices if names[0] != names[1]), numbered)


def _of_side(typed: list[str], side: int) -> list[str]:
    return [one.split("=", 1)[-side].strip() for one in typed]


def _pairs(both: Comparison, option: str, typed: list[str]) -> list[Pair]:
    with offering_columns(option, [one if "=" in one else f"{one}={one}" for one in typed]):
        first, second = (
            [_column(ledger, name) for name in _of_side(typed, side)]
            for side, ledger in enumerate(both.ledgers)
        )
    pairs = list(zip(first, second, strict=True))
    # `Amount=Debit` with `Amount=Credit` can only mean whichever of the two is filled in.
    for side, ledger in enumerate(both.ledgers):
        halves = [pair for pair in pairs if ledger.net and pair[side] in ledger.parts(ledger.net)]
        if len(set(halves)) == 2 and (other := halves[0][1 - side]) == halves[1][1 - side]:
            pairs = [pair for pair in pairs if pair not in halves]
            pairs.append((other, ledger.net) if side else (ledger.net, other))
    return pairs


def _column(ledger: Ledger, typed: str) -> str:
    """One that the table has, or one less another: `Credit-Debit`."""
    try:
        return ledger.stack.name(typed)
    except NoColumn:
        for dash in re.finditer("-", typed):
            with suppress(NoColumn):
                halves = typed[: dash.start()], typed[dash.end() :]
                return ledger.add_net(*(ledger.stack.name(half.strip()) for half in halves))
        raise


def _said(pair: Pair) -> str:
    return "=".join(dict.fromkeys(pair))


def _only_in(name: str) -> str:
    return tr(f"Only in {name}", f"{name}에만 있음")


def _account(
    counts: dict[str, int], key: list[Pair], compared: list[Pair], names: list[str]
) -> Iterator[str]:
    agree, differ, alone = (
        counts["agree"],
        counts["differ"],
        (counts["only_first"], counts["only_second"]),
    )
    lacking = (f"{_only_in(name)}: {count:,}" for name, count in zip(names, alone, strict=True))
    paired = tr(f"Agree: {agree:,}. Differ: {differ:,}", f"일치: {agree:,}, 값이 다름: {differ:,}")
    if not (compared or "unknown" in counts):
        paired = tr(f"In both: {agree:,}", f"양쪽에 있음: {agree:,}")
    if unknown := counts.get("unknown"):
        paired += tr(f". Could not be compared: {unknown:,}", f", 비교 못 함: {unknown:,}")
    yield tr(". ", ", ").join([paired, *lacking])
    by, what = listed(map(_said, key)), listed(map(_said, compared))
    what = what or tr("no other column", "없음")
    yield tr(f"Paired by {by}. Compared: {what}", f"짝지은 기준: {by}. 비교한 열: {what}")


def _differences(
    both: Comparison, key: list[Pair], compared: list[Pair], unequal: Matches, names: list[str]
) -> list[Cells]:
    """The records of the first only, those of the second only, and the pairs that differ."""
    _, _, only_first, only_second = unequal
    first, second = both.ledgers
    flags = zip(*(both.differing(pair, unequal) for pair in compared), strict=True)
    verdicts = [_only_in(names[0])] * len(only_first) + [_only_in(names[1])] * len(only_second)
    verdicts += [
        tr("Differs: ", "다름: ")
        + ", ".join(p[0] for p, flag in zip(compared, row, strict=True) if flag)
        for row in flags
    ]
    nothing = [pl.repeat(None, len(rows), dtype=pl.Int64, eager=True) for rows in unequal[2:]]
    rows = (
        pl.concat([only_first, nothing[1], unequal.first]),
        pl.concat([nothing[0], only_second, unequal.second]),
    )
    columns = [Cells.of_texts(first.stack.free_name(tr("Result", "결과")), verdicts)]
    for own, other in key:
        pieces = [first.cells(own).take(only_first), second.cells(other).take(only_second)]
        columns.append(joined(own, [*pieces, first.cells(own).take(unequal.first)]))
    columns += _record_names(both, key, compared, rows)
    amounts_first = sorted(compared, key=lambda pair: not both.is_amount(pair))
    return [*columns, *_side_by_side(both, amounts_first, key[0], rows, names)]


def _by_amount(both: Comparison, pairs: ByAmount, names: list[str]) -> list[Cells]:
    whose = pairs.names or (naming_column(both.stacks[0], []), naming_column(both.stacks[1], []))
    rows = pairs.first, pairs.second
    return _side_by_side(both, [whose, *pairs.shown], pairs.shown[0], rows, names)


def _side_by_side(
    both: Comparison,
    shown: list[Pair],
    located: Pair,
    rows: tuple[pl.Series, pl.Series],
    names: list[str],
) -> list[Cells]:
    """Each table's cells of `shown`, and then where those of `located` are."""
    columns = [
        ledger.cells(name).take(own)._replace(name=f"{name} ({side})")
        for pair in shown
        for ledger, name, own, side in zip(both.ledgers, pair, rows, names, strict=True)
        if name
    ]
    places = map(_places, both.ledgers, located, rows)
    where = [" ↔ ".join(filter(None, pair)) for pair in zip(*places, strict=True)]
    return [*columns, Cells.of_texts(both.stacks[0].free_name(tr("Place", "위치")), where)]


def _record_names(
    both: Comparison, key: list[Pair], compared: list[Pair], rows: tuple[pl.Series, pl.Series]
) -> list[Cells]:
    """Whose record each row is, which a code does not say. In one column, if both have its like."""
    found = []
    for side, stack in enumerate(both.stacks):
        name = naming_column(stack, [pair[side] for pair in key])
        shown = [*(pair[0] for pair in key), *(pair[side] for pair in compared)]
        if name and name not in shown:
            found.append(stack.cells(name).take(rows[side]))
    if len(found) < 2 or not alike(found[0].name, [found[1].name]):
        return found
    own, other = found
    has_own = own.texts.is_not_null()
    texts, forms = own.texts.fill_null(other.texts), own.forms.zip_with(has_own, other.forms)
    return [Cells(own.name, texts, forms)]


def _places(ledger: Ledger, name: str, rows: pl.Series) -> list[str]:
    stack, name = ledger.stack, ledger.parts(name)[0]
    return ["" if row is None else stack.location(row, name).rpartition("/")[2] for row in rows]
