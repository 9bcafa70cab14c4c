"""The records of two tables, paired by a key: which are in one only, and which differ."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import polars as pl

from sayso.tools.fieldcheck.conversion import CODE_NAME
from sayso.tools.tables.headers import key_of
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.sums import COUNTS_ROWS

Pair = tuple[str, str]  # a column of the first table, and its like in the second

_DISTINCT = 0.9
_ROW_NUMBER = re.compile(r"(?i)^(?:no\.?|번호)$")
_COMPANY = r"\(주\)|주식회사|\(유\)|유한회사"


class Matches(NamedTuple):
    """Rows of each table. `first` and `second` go together."""

    first: pl.Series
    second: pl.Series
    only_first: pl.Series
    only_second: pl.Series


class Comparison:
    def __init__(self, first: Stack, second: Stack) -> None:
        self.stacks = first, second
        self._known: dict[tuple[int, str], pl.Series] = {}

    def values(self, side: int, name: str) -> pl.Series:
        """Without what two systems write differently: spaces, case, `(주)`, a code's hyphens."""
        if (side, name) not in self._known:
            cells = self.stacks[side].cells(name)
            texts = cells.texts.str.normalize("NFKC").str.to_lowercase()
            texts = texts.str.replace_all(rf"\s|{_COMPANY}|([0-9a-z])-", "${1}")
            stored = cells.texts.str.replace(r"^(\d{4})-(\d\d)-(\d\d).*", "${1}${2}${3}")
            self._known[side, name] = texts.zip_with(cells.forms.is_null(), stored).replace(
                "", None
            )
        return self._known[side, name]

    def likely_key(self) -> list[Pair]:
        """A code that both have once for each record. Else a date, an amount and a name."""
        shares = {pair: share for pair in self._pairs() if (share := self._share(*pair))}
        ranked = sorted(
            shares, key=lambda pair: (-shares[pair], key_of(pair[0]) != key_of(pair[1]))
        )
        kind = self.stacks[0].kind
        for pair in ranked:
            is_code = kind(pair[0]) == "text" or CODE_NAME.search(pair[0])
            if is_code and all(self._is_distinct(*side) for side in enumerate(pair)):
                return [pair]
        found = [
            next((p for p in ranked if kind(p[0]) == one), None)
            for one in ("date", "number", "text")
        ]
        return pairs if len(pairs := list(filter(None, found))) > 1 else []

    def likely_compared(self, key: Sequence[Pair]) -> list[Pair]:
        """The amounts and dates that have one name in both, or mostly agree where the key does."""
        matches = self.match(key, [])
        scores = {}
        for pair in self._pairs():
            kinds = {self.stacks[side].kind(name) for side, name in enumerate(pair)}
            if kinds in ({"number"}, {"date"}) and pair[0] not in dict(key):
                others = self.differing(pair, matches) | self.unknown(pair, matches)
                agreeing = len(matches.first) - others.sum()
                is_namesake = key_of(pair[0]) == key_of(pair[1])
                if is_namesake or 2 * agreeing >= max(len(matches.first), 1):
                    scores[pair] = agreeing, is_namesake
        chosen: dict[str, str] = {}
        for own, other in sorted(scores, key=scores.__getitem__, reverse=True):
            if own not in chosen and other not in chosen.values():
                chosen[own] = other
        return [(name, chosen[name]) for name in self.stacks[0].names if name in chosen]

    def match(self, key: Sequence[Pair], compared: Sequence[Pair]) -> Matches:
        """A record is paired once. Where a key repeats, those that agree in all go first."""
        left = [pl.int_range(stack.height, eager=True) for stack in self.stacks]
        found = []
        for pairs in ([*key, *compared], key):
            first, second = (self._numbered(side, pairs, len(key), left[side]) for side in (0, 1))
            found.append(
                both := first.join(second, on=first.columns[1:], nulls_equal=True).select(
                    "row", "row_right"
                )
            )
            left = [
                rows.filter(~rows.is_in(taken.implode()))
                for rows, taken in zip(left, both, strict=True)
            ]
        return Matches(*pl.concat(found).sort("row").get_columns(), *left)

    def differing(self, pair: Pair, matches: Matches) -> pl.Series:
        own, other = (
            self.values(side, name).gather(matches[side]) for side, name in enumerate(pair)
        )
        return own.ne_missing(other) & ~self.unknown(pair, matches)

    def unknown(self, pair: Pair, matches: Matches) -> pl.Series:
        """Where either has a formula with no result, they neither agree nor differ."""
        own, other = (
            matches[side].is_in(self.stacks[side].uncalculated(name).implode())
            for side, name in enumerate(pair)
        )
        return own | other

    def _numbered(
        self, side: int, pairs: Sequence[Pair], keys: int, rows: pl.Series
    ) -> pl.DataFrame:
        """A record whose whole key is blank is paired with none."""
        columns = {
            str(at): self.values(side, pair[side]).gather(rows) for at, pair in enumerate(pairs)
        }
        frame = pl.DataFrame({"row": rows, **columns})
        frame = frame.filter(pl.any_horizontal(pl.col(*list(columns)[:keys]).is_not_null()))
        return frame.with_columns(turn=pl.int_range(pl.len()).over(list(columns)))

    def _pairs(self) -> Iterator[Pair]:
        first, second = (
            [n for n in stack.names if not (COUNTS_ROWS.match(n) or _ROW_NUMBER.match(n))]
            for stack in self.stacks
        )
        return product(first, second)

    def _share(self, own: str, other: str) -> float:
        """How many values they have in common, if that is a fair part of the shorter's."""
        first, second = (
            self.values(*side).drop_nulls().unique() for side in enumerate((own, other))
        )
        common = int(first.is_in(second.implode()).sum())
        return common if 3 * common >= min(len(first), len(second)) else 0

    def _is_distinct(self, side: int, name: str) -> bool:
        values = self.values(side, name)
        return values.drop_nulls().n_unique() >= min(_DISTINCT * len(values), len(values) - 1)
