"""What pairs two tables' records and what is compared, where the user has not said.

A ledger and a bank's statement need more than a key: their dates lag, and their texts differ.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from sayso.tools.fieldcheck.conversion import CODE_NAME
from sayso.tools.tables.cell_types import AMOUNT_NAME
from sayso.tools.tables.headers import key_of
from sayso.tools.tables.matching import Comparison, Matches, Pair
from sayso.tools.tables.near_dates import MayPair, allowed, any_pair, pair_near
from sayso.tools.tables.parties import Parties, party_columns

USUAL_DAYS = 5  # a weekend and a holiday

_REFERENCE = re.compile(
    r"(?i)\b(?:ref|reference|check|cheque|chq|invoice)\.?(?: ?#| number)?$|전표$"
)
_MONEY = re.compile(r"(?i)billed|paid|received|invoiced|due|charge|value|amt|gross|\bnet\b|입금")


class ByAmount(NamedTuple):
    """The pairs that no reference or name made."""

    first: pl.Series
    second: pl.Series
    shown: list[Pair]  # the columns by which a person can check them
    names: Pair | None


class Pairing(NamedTuple):
    key: list[Pair]
    compared: list[Pair]
    matches: Matches
    guessed: Pair | None = None  # compared only as each is its table's one amount
    by_amount: ByAmount | None = None
    doubtful: Sequence[int] = ()  # rows of the first table that had another fitting pair


def is_reference(pair: Pair) -> bool:
    return any(CODE_NAME.search(name) or _REFERENCE.search(name) for name in pair)


def pair_up(
    both: Comparison, key: list[Pair], compared: list[Pair], days: int | None
) -> Pairing | None:
    """`key`, `compared` and `days` are as given. None if nothing pairs the records."""
    likely = key or both.likely_key()
    amount = next(filter(both.is_amount, [*key, *compared]), None) or _main_amounts(both)
    dates = _main_dates(both, [*key, *compared], amount)
    if dates and (days is not None or (amount and _is_a_statement(both, amount, likely))):
        both.allow(dates, days if days is not None else 0 if dates in key else USUAL_DAYS)
        found = _of_statement(both, key, likely, amount, dates)
        if found and compared:
            return found._replace(compared=compared)
        if found:
            return _with_others(both, found, amount)
    if not likely:
        return None
    if compared:
        return Pairing(likely, compared, both.match(likely, compared))
    found = _with_others(both, Pairing(likely, [], both.match(likely, [])), amount)
    return found._replace(matches=both.match(likely, found.compared))


def _main_amounts(both: Comparison) -> Pair | None:
    """The two that share the most figures, or else each table's only sum of money."""
    first, second = (ledger.amount_columns() for ledger in both.ledgers)
    pairs = [(own, other) for own in first for other in second if both.is_amount((own, other))]
    if best := max(filter(both.share, pairs), key=both.share, default=None):
        return best
    are_money = len(pairs) == 1 and all(
        AMOUNT_NAME.search(name) or _MONEY.search(name) or name == ledger.net
        for name, ledger in zip(pairs[0], both.ledgers, strict=True)
    )
    return pairs[0] if are_money else None


def _main_dates(both: Comparison, given: list[Pair], amount: Pair | None) -> Pair | None:
    """Of several, such as a due date beside the day of payment, those that pair the most."""
    pairs = [pair for pair in both.pairs() if both.kinds(pair) == {"date"}]
    pairs = [pair for pair in pairs if pair in given] or pairs
    if len(pairs) < 2 or not amount:
        return next(iter(pairs), None)

    def paired(dates: Pair) -> tuple[int, int]:
        first, second = (both.dated(side, [amount], dates) for side in (0, 1))
        return pair_near(first, second, USUAL_DAYS).rows.height, both.share(dates)

    return max(pairs, key=paired)


def _needs_net(both: Comparison, amount: Pair) -> bool:
    """Not where both tables have the same two columns, the same way round."""
    own, other = (ledger.parts(name) for ledger, name in zip(both.ledgers, amount, strict=True))
    are_namesakes = bool({*map(key_of, own)} & {*map(key_of, other)})
    return len(own + other) > 2 and not (are_namesakes and both.signs(amount) == "same")


def _is_a_statement(both: Comparison, amount: Pair, key: list[Pair]) -> bool:
    first, second = both.ledgers
    return (
        _needs_net(both, amount)
        or both.signs(amount) != "same"
        or first.has_balance != second.has_balance
        or all(pair == amount or both.kinds(pair) == {"date"} for pair in key)
    )


def _with_others(both: Comparison, found: Pairing, amount: Pair | None) -> Pairing:
    """With the columns to compare. The amounts are among them, unless they are the key."""
    chosen = list(found.compared)
    if amount and _needs_net(both, amount) and amount not in (*found.key, *chosen):
        chosen.append(amount)
    chosen += both.likely_compared([*found.key, *chosen], found.matches)
    if amount and not any(map(both.is_amount, [*found.key, *chosen])):
        return found._replace(compared=[*chosen, amount], guessed=amount)
    is_a_guess = amount in found.compared and amount and not both.share(amount)
    return found._replace(compared=chosen, guessed=amount if is_a_guess else None)


def _of_statement(
    both: Comparison, key: list[Pair], likely: list[Pair], amount: Pair | None, dates: Pair
) -> Pairing | None:
    """The surest pairs are made first, and each later round has only what is left."""
    rounds, amounts = _Rounds(both, dates), [amount] if amount else []
    if key or not amount:
        key = key or likely
        if not key:
            return None
        others = [pair for pair in key if pair != dates]
        rounds.near([*others, *amounts])
        if dates in key:
            rounds.near(others)
        rounds.exact(key, amounts)
        return rounds.result(key, [pair for pair in (dates, *amounts) if pair not in key])
    if not (label := _shared_label(both)):
        rounds.by_amount(amount, party_columns(both))
        return rounds.result([dates, amount], []) if both.share(amount) else None
    is_code = is_reference(label) and all(
        4 * values.drop_nulls().n_unique() >= 3 * values.count() for values in both.values(label)
    )
    rounds.near([label, amount])
    if is_code:
        rounds.exact([label], [amount])
    # Two cheques of one amount are two, and so are payments to two payees that both tables know.
    free = [
        own.is_null() if is_code else ~own.is_in(other.implode()).fill_null(False)
        for own, other in (both.values(label), both.values(label)[::-1])
    ]
    rounds.by_amount(amount, party_columns(both) if is_code else label, free)
    if is_code or likely == [label]:
        rounds.exact([label], [amount])
        return rounds.result([label], [dates, amount])
    rounds.near([label])
    rounds.exact([dates, label], [amount])
    return rounds.result([dates, label], [amount])


def _shared_label(both: Comparison) -> Pair | None:
    """A reference, or else a name, that both tables have for many of their records."""
    labels = [
        pair
        for pair in both.pairs()
        if (both.kinds(pair) == {"text"} or (is_reference(pair) and not both.is_amount(pair)))
        and "date" not in both.kinds(pair)
        and both.share(pair)
    ]
    most = max(map(both.share, labels), default=0)
    labels = [pair for pair in labels if 3 * both.share(pair) >= most]
    return max(labels, key=lambda pair: (is_reference(pair), both.share(pair)), default=None)


class _Rounds:
    def __init__(self, both: Comparison, dates: Pair) -> None:
        self._both, self._dates = both, dates
        self._matches = both.unpaired()
        self._doubtful: list[int] = []
        self._by_amount: ByAmount | None = None

    def exact(self, key: list[Pair], compared: Sequence[Pair] = ()) -> None:
        self._matches = self._both.match(key, compared, self._matches)

    def near(
        self,
        equal: list[Pair],
        only: tuple[int, pl.Series] | None = None,
        may_pair: MayPair = any_pair,
    ) -> None:
        """`only` is a table, and which of its records take part."""
        left = list(self._matches[2:])
        if only:
            side, takes_part = only
            left[side] = left[side].filter(takes_part.gather(left[side]))
        first, second = (
            self._both.dated(n, [*dict.fromkeys(equal)], self._dates)[left[n]] for n in (0, 1)
        )
        found = pair_near(first, second, self._both.days, may_pair)
        self._matches = self._matches.with_pairs(found.rows)
        self._doubtful += found.doubtful

    def by_amount(self, amount: Pair, names: Pair | None, free: Sequence[pl.Series] = ()) -> None:
        """Never two whose `names` have nothing in common. With `free`, one of the two is so."""
        before = self._matches.first
        parties = Parties(self._both, names) if names else None
        tests: list[MayPair] = [parties.are_alike, parties.may_be_one] if parties else [any_pair]
        for may_pair in tests:
            for only in enumerate(free):
                self.near([amount], only, may_pair)
            if not free:
                self.near([amount], None, may_pair)
        if not free:  # such as dates that can mean two days
            exact = self._both.match([self._dates, amount], [], self._matches)
            more = allowed(_pairs_since(exact, self._matches.first), tests[-1])
            self._matches = self._matches.with_pairs(more)
        made = _pairs_since(self._matches, before)
        if parties:
            made = allowed(made, lambda own, other: not parties.are_same(own, other))
        if made.height:
            self._by_amount = ByAmount(made["row"], made["row_right"], [amount, self._dates], names)

    def result(self, key: list[Pair], compared: list[Pair]) -> Pairing:
        return Pairing(
            key, compared, self._matches, by_amount=self._by_amount, doubtful=sorted(self._doubtful)
        )


def _pairs_since(matches: Matches, earlier: pl.Series) -> pl.DataFrame:
    """`earlier` has the first table's rows that were paired before."""
    pairs = pl.DataFrame({"row": matches.first, "row_right": matches.second})
    return pairs.filter(~pl.col("row").is_in(earlier.implode()))
