"""The records of two tables, paired by a key: which are in one only, and which differ."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import polars as pl

from sayso.documents.tables.cells import Cells
from sayso.tools.fieldcheck.conversion import CODE_NAME
from sayso.tools.tables.headers import key_of
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.sums import COUNTS_ROWS

Pair = tuple[str, str]  # a column of the first table, and its like in the second

_DISTINCT = 0.9
_ROW_NUMBER = re.compile(r"(?i)^(?:no\.?|번호)$")
_COMPANY = r"\(주\)|주식회사|\(유\)|유한회사"
_NAME = re.compile(r"이름|[가-힣]명$(?<!설명)(?<!서명)|상호|거래처|제목|name|title|vendor|customer")
_OWN_NAME = re.compile(r"(?:이름|성명|(?:full)?name)$")
_SHORTEST_CODE = 5  # that is the same without its hyphens: `1-1` is not `11`


class Matches(NamedTuple):
    """Rows of each table. `first` and `second` go together."""

    first: pl.Series
    second: pl.Series
    only_first: pl.Series
    only_second: pl.Series


class _Spelled(NamedTuple):
    bare: pl.Series  # without what two systems write differently: spaces, case, `(주)`, hyphens
    parted: pl.Series  # the text, where spaces or hyphens part its digits


def _spelled(cells: Cells) -> _Spelled:
    """A hyphen at either end is a sign, as in `-500` or the grade `A-`, and stays."""
    texts = cells.texts.set(cells.forms.is_not_null(), None).str.normalize("NFKC")
    bare = texts.str.to_lowercase().str.replace_all(rf"\s|{_COMPANY}", "")
    bare = bare.str.replace_all(r"(^-+|-+$)|-", "${1}")
    stored = cells.texts.str.replace(r"^(\d{4})-(\d\d)-(\d\d).*", "${1}${2}${3}")
    is_parted = texts.str.contains(r"[0-9][\s-]+[0-9]").fill_null(False)
    return _Spelled(bare.fill_null(stored).replace("", None), texts.set(~is_parted, None))


def _comparable(first: _Spelled, second: _Spelled) -> list[pl.Series]:
    """Where digits are parted counts in a short code, and in one that is parted in two ways."""
    if not (first.parted.count() or second.parted.count()):
        return [first.bare, second.bare]
    bare, parted = pl.col("bare"), pl.col("parted")
    frame = pl.concat(pl.DataFrame(one._asdict()) for one in (first, second))
    frame = frame.with_columns(parted.str.replace_all("[^0-9]+", "-").str.strip_chars("-"))
    ways = frame.drop_nulls().unique()["bare"]
    counts = bare.is_in(ways.filter(ways.is_duplicated()).implode())
    counts |= bare.str.len_chars() < _SHORTEST_CODE
    values = frame.select(pl.coalesce(pl.when(counts).then(bare + " " + parted), bare)).to_series()
    return [values.head(len(first.bare)), values.slice(len(first.bare))]


class Comparison:
    def __init__(self, first: Stack, second: Stack) -> None:
        self.stacks = first, second
        self._spellings: dict[tuple[int, str], _Spelled] = {}
        self._values: dict[Pair, list[pl.Series]] = {}

    def values(self, pair: Pair) -> list[pl.Series]:
        """Each table's column, spelled so that the cells that mean the same are equal."""
        if pair not in self._values:
            self._values[pair] = _comparable(self._spelled(0, pair[0]), self._spelled(1, pair[1]))
        return self._values[pair]

    def likely_key(self) -> list[Pair]:
        """A code, or else a text, that both have once for each record.

        Failing that, a date, an amount and a name together.
        """
        shares = {pair: share for pair in self._pairs() if (share := self._share(*pair))}
        ranked = sorted(
            shares, key=lambda pair: (-shares[pair], key_of(pair[0]) != key_of(pair[1]))
        )
        kind = self.stacks[0].kind
        # People share names, so a code goes first even where fewer of its values are in both.
        codes = [p for p in ranked if kind(p[0]) == "text" and any(map(CODE_NAME.search, p))]
        others = [p for p in ranked if kind(p[0]) == "text" or CODE_NAME.search(p[0])]
        for pair in (*codes, *others):
            if all(map(_is_distinct, self.values(pair))):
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
        own, other = (values.gather(matches[side]) for side, values in enumerate(self.values(pair)))
        return own.ne_missing(other) & ~self.unknown(pair, matches)

    def unknown(self, pair: Pair, matches: Matches) -> pl.Series:
        """Where either has a formula with no result, they neither agree nor differ."""
        own, other = (
            matches[side].is_in(self.stacks[side].uncalculated(name).implode())
            for side, name in enumerate(pair)
        )
        return own | other

    def _spelled(self, side: int, name: str) -> _Spelled:
        if (side, name) not in self._spellings:
            self._spellings[side, name] = _spelled(self.stacks[side].cells(name))
        return self._spellings[side, name]

    def _numbered(
        self, side: int, pairs: Sequence[Pair], keys: int, rows: pl.Series
    ) -> pl.DataFrame:
        """A record whose whole key is blank is paired with none."""
        columns = {str(at): self.values(pair)[side].gather(rows) for at, pair in enumerate(pairs)}
        frame = pl.DataFrame({"row": rows, **columns})
        frame = frame.filter(pl.any_horizontal(pl.col(*list(columns)[:keys]).is_not_null()))
        return frame.with_columns(turn=pl.int_range(pl.len()).over(list(columns)))

    def _pairs(self) -> Iterator[Pair]:
        return product(_telling_columns(self.stacks[0]), _telling_columns(self.stacks[1]))

    def _share(self, own: str, other: str) -> float:
        """How many values they have in common, if that is a fair part of the shorter's."""
        first, second = (
            self._spelled(*side).bare.drop_nulls().unique() for side in enumerate((own, other))
        )
        common = int(first.is_in(second.implode()).sum())
        return common if 3 * common >= min(len(first), len(second)) else 0


def naming_column(stack: Stack, key: Sequence[str]) -> str:
    """The column by which a person knows a record: its name, or else the first text of its own.

    Empty if there is none, or if `key` is the name.
    """
    texts = [
        name
        for name in _telling_columns(stack)
        if stack.kind(name) == "text" and stack.written(name).texts.count()
    ]
    words = [name for name in texts if not CODE_NAME.search(name)]
    names = [name for name in words if _NAME.search(key_of(name))]
    # `학과명` is a name too, but of what many records share.
    names.sort(
        key=lambda name: (not _OWN_NAME.match(key_of(name)), -stack.written(name).texts.n_unique())
    )
    if names:
        return "" if names[0] in key else names[0]
    return next((name for name in (*words, *texts) if name not in key), "")


def _telling_columns(stack: Stack) -> list[str]:
    """All but those that only count the rows."""
    return [n for n in stack.names if not (COUNTS_ROWS.match(n) or _ROW_NUMBER.match(n))]


def _is_distinct(values: pl.Series) -> bool:
    return values.drop_nulls().n_unique() >= min(_DISTINCT * len(values), len(values) - 1)
