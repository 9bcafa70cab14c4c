"""The findings that say what `reconcile` assumed, and what it could not compare."""

from collections.abc import Iterator
from itertools import product

from sayso.commands.catalog.reconcile.arguments import ReconcileArguments
from sayso.contract.language import counted, tr
from sayso.contract.report import Finding, Severity
from sayso.documents.choices import listed
from sayso.tools.tables.matching import Comparison, Pair
from sayso.tools.tables.pairing import Pairing

_MOST_PLACES = 5


def assumptions(args: ReconcileArguments, both: Comparison, found: Pairing) -> Iterator[Finding]:
    for pair in filter(both.is_amount, dict.fromkeys([*found.key, *found.compared])):
        if not args.signs and both.signs(pair) != "same":
            yield _signs(both, pair)
        yield from _other_units(both, found, pair)
    if found.guessed:
        own, other = found.guessed
        message = tr(
            f"{own} was compared with {other}, as each is its table's only amount.",
            f"양쪽에 금액 열이 하나씩뿐이라 서로 비교했습니다: {own} ↔ {other}",
        )
        yield _assumed("amounts", message, "--compare A=B")
    if args.days is None and (apart := both.count_apart(found.matches)):
        message = tr(
            f"Dates up to {both.days} days apart were taken as one, in {counted(apart, 'pair')}.",
            f"날짜 차이가 {both.days}일 이내면 같은 건으로 보았습니다: {apart:,}건",
        )
        yield _assumed("days", message, "--days N")
    if found.by_amount:
        count = len(found.by_amount.first)
        message = tr(
            f"Amount and date alone made {counted(count, 'pair')}.",
            f"{count:,}건은 금액과 날짜만으로 짝지었습니다.",
        )
        yield _assumed("by_amount", message, "--key A=B")
    if found.doubtful and both.dates:
        stack = both.stacks[0]
        places = (stack.location(row, both.dates[0]) for row in found.doubtful[:_MOST_PLACES])
        count = len(found.doubtful)
        message = tr(
            f"In {counted(count, 'pair')}, an unpaired row would fit too. "
            "The nearest date was taken.",
            f"{count:,}건은 짝이 없는 다른 행과도 맞습니다. 날짜가 가장 가까운 것과 짝지었습니다.",
        )
        yield Finding("reconcile.ambiguous", "warning", message, listed(places))


def no_amounts(both: Comparison, found: Pairing) -> Finding | None:
    """Where both tables have amounts, and none was compared."""
    own, other = (ledger.amount_columns() for ledger in both.ledgers)
    if not (own and other) or any(map(both.is_amount, [*found.key, *found.compared])):
        return None
    # Quantities that were compared do for tables without money.
    has_money = any(map(both.is_amount, product(own, other)))
    if not has_money and any(pair[0] in own for pair in (*found.key, *found.compared)):
        return None
    names = f"{listed(own)} / {listed(other)}"
    message = tr(
        f"No amount was compared, as it is not plain which go together: {names}",
        f"어느 열끼리 맞춰야 할지 몰라 금액은 비교하지 않았습니다: {names}",
    )
    remedy = f'--compare "{own[0]}={other[0]}"'
    return Finding("reconcile.no_amounts", "warning", message, suggestion=remedy)


def _assumed(rule: str, message: str, option: str, severity: Severity = "info") -> Finding:
    remedy = tr(f"To say otherwise: {option}", f"다르게 하려면: {option}")
    return Finding(f"reconcile.{rule}", severity, message, suggestion=remedy)


def _signs(both: Comparison, pair: Pair) -> Finding:
    names = " ↔ ".join(pair)
    if both.signs(pair) == "opposite":
        message = tr(
            f"The tables' signs were taken as opposite, so that 100 agrees with -100: {names}",
            f"두 표의 부호가 서로 반대라고 보았습니다 (100 = -100): {names}",
        )
        return _assumed("signs", message, "--signs same")
    message = tr(
        f"One table has no signs, so money in was not told from money out: {names}",
        f"한쪽 표에 부호가 없어 입금인지 출금인지는 따지지 않았습니다: {names}",
    )
    return _assumed("signs", message, "--signs same", "warning")


def _other_units(both: Comparison, found: Pairing, pair: Pair) -> Iterator[Finding]:
    if not len(at := both.in_other_units(pair, found.matches).arg_true()):
        return
    rows = found.matches.first[at[0]], found.matches.second[at[0]]
    units = " ↔ ".join(
        (ledger.unit(name).scale > 1 and ledger.unit(name).written)
        or ledger.currencies(name)[row]
        or name
        for ledger, name, row in zip(both.ledgers, pair, rows, strict=True)
    )
    message = tr(
        f"{pair[0]} is in different units in {counted(len(at), 'pair')}, "
        f"which count as differing: {units}",
        f"{pair[0]} 열의 단위가 두 표에서 달라 {len(at):,}건을 다른 값으로 보았습니다: {units}",
    )
    place = both.stacks[0].location(rows[0], both.ledgers[0].parts(pair[0])[0])
    remedy = tr("Have both tables use one unit.", "두 표의 단위를 맞추세요.")
    yield Finding("column.mixed_units", "error", message, place, pair[0], suggestion=remedy)
