"""The records of two tables, paired by a key: which are in one only, and which differ."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

import polars as pl

from sayso.documents.tables.cells import Cells
from sayso.documents.tables.units import NOT_ADDED
from sayso.tools.fieldcheck.conversion import CODE_NAME
from sayso.tools.tables.cell_types import ColumnKind
from sayso.tools.tables.headers import key_of
from sayso.tools.tables.ledgers import Ledger
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.sums import COUNTS_ROWS

Pair = tuple[str, str]  # a column of the first table, and its like in the second
Signs = Literal["same", "opposite", "ignore"]

_DISTINCT = 0.9
_ROW_NUMBER = re.compile(r"(?i)^(?:no\.?|번호)$")
_NO_MONEY = re.compile(
    r"(?i)수량|개수|인원|시간|\b(?:qty|quantity|units|count|hours)\b"
    r"|\b(?:ref|reference|check|cheque|invoice)\.?(?: ?#| number)?$"
)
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

    def with_pairs(self, pairs: pl.DataFrame) -> "Matches":
        """`pairs` has a column for each table, of rows that were unpaired."""
        old = pl.DataFrame(dict(zip(pairs.columns, self[:2], strict=True)))
        first, second = pl.concat([old, pairs]).sort(pairs.columns[0])
        own, other = (
            rows.filter(~rows.is_in(taken.implode()))
            for rows, taken in zip(self[2:], pairs, strict=True)
        )
        return Matches(first, second, own, other)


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


def _negated(texts: pl.Series) -> pl.Series:
    return ("-" + texts).str.strip_prefix("--").replace("-0", "0")


def _in_common(first: pl.Series, second: pl.Series) -> int:
    return int(first.drop_nulls().unique().is_in(second.implode()).sum())


class Comparison:
    """Without `signs`, those of each pair of amounts are inferred.

    Only each table's `rows` are paired, though all its records show what its columns mean.
    """

    def __init__(
        self, first: Stack, second: Stack, rows: Sequence[pl.Series], signs: Signs | None = None
    ) -> None:
        self.stacks, self.rows = (first, second), rows
        self.ledgers = Ledger(first), Ledger(second)
        self.dates: Pair | None = None  # which agree when they are at most `days` apart
        self.days = 0
        self._given_signs = signs
        self._signs: dict[Pair, Signs] = {}
        self._spellings: dict[tuple[int, str], _Spelled] = {}
        self._values: dict[Pair, list[pl.Series]] = {}
        self._shares: dict[Pair, int] = {}
        self._days: dict[tuple[int, str], pl.Series] = {}

    def allow(self, dates: Pair, days: int) -> None:
        self.dates, self.days = dates, days

    def kinds(self, pair: Pair) -> set[ColumnKind]:
        return {ledger.kind(name) for ledger, name in zip(self.ledgers, pair, strict=True)}

    def is_amount(self, pair: Pair) -> bool:
        """Whether both may be sums of money."""
        words = (_NO_MONEY, CODE_NAME, NOT_ADDED)
        return self.kinds(pair) == {"number"} and not any(w.search(n) for w in words for n in pair)

    def signs(self, pair: Pair) -> Signs:
        if pair not in self._signs:
            is_amount = self.is_amount(pair)
            self._signs[pair] = (
                self._given_signs or self._likely_signs(pair) if is_amount else "same"
            )
        return self._signs[pair]

    def _likely_signs(self, pair: Pair) -> Signs:
        """One amount of the other sign may be a slip, unless it is a net of two columns."""
        own, other = (self._spelled(*side).bare for side in enumerate(pair))
        are_signed = [texts.str.starts_with("-").any() for texts in (own, other)]
        if not any(are_signed):
            return "same"
        own = own.filter(own != "0")
        same, opposite = _in_common(own, other), _in_common(own, _negated(other))
        has_net = any(name == one.net for one, name in zip(self.ledgers, pair, strict=True))
        if opposite < (1 if has_net else 2):
            return "same"
        if same and not all(are_signed) and (has_net or 3 * opposite >= same):
            return "ignore"
        return "opposite" if opposite > same else "same"

    def values(self, pair: Pair) -> list[pl.Series]:
        """Each table's column, spelled so that the cells that mean the same are equal."""
        if pair not in self._values:
            spelled = self._spelled(0, pair[0]), self._spelled(1, pair[1])
            self._values[pair] = self._signed(pair, *_comparable(*spelled))
        return self._values[pair]

    def _signed(self, pair: Pair, own: pl.Series, other: pl.Series) -> list[pl.Series]:
        if self.signs(pair) == "ignore":
            return [own.str.strip_prefix("-"), other.str.strip_prefix("-")]
        return [own, _negated(other) if self.signs(pair) == "opposite" else other]

    def likely_key(self) -> list[Pair]:
        """A code, or else a text, that both have once for each record.

        Failing that, a date, an amount and a name together.
        """
        shares = {pair: share for pair in self.pairs() if (share := self.share(pair))}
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

    def likely_compared(self, used: Sequence[Pair], matches: Matches) -> list[Pair]:
        """The other amounts and dates that have one name in both, or mostly agree."""
        taken = [{n for p in used for n in self.ledgers[side].parts(p[side])} for side in (0, 1)]
        scores = {}
        for pair in self.pairs():
            is_taken = pair[0] in taken[0] or pair[1] in taken[1]
            if self.kinds(pair) in ({"number"}, {"date"}) and not is_taken:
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

    def unpaired(self) -> Matches:
        own, other = self.rows
        return Matches(own.clear(), other.clear(), own, other)

    def match(
        self, key: Sequence[Pair], compared: Sequence[Pair], earlier: Matches | None = None
    ) -> Matches:
        """A record is paired once. Where a key repeats, those that agree in all go first."""
        matches = earlier or self.unpaired()
        for pairs in ([*key, *compared], key) if compared else (key,):
            first, second = (self._numbered(n, pairs, len(key), matches[2 + n]) for n in (0, 1))
            both = first.join(second, on=first.columns[1:], nulls_equal=True)
            matches = matches.with_pairs(both.select("row", "row_right"))
        return matches

    def dated(self, side: int, equal: Sequence[Pair], dates: Pair) -> pl.DataFrame:
        """A table's records, as `pair_near` takes them."""
        rows = pl.int_range(self.stacks[side].height, eager=True)
        columns = {str(at): self.values(pair)[side] for at, pair in enumerate(equal)}
        return pl.DataFrame({"row": rows, "day": self._day_numbers(side, dates[side]), **columns})

    def count_apart(self, matches: Matches) -> int:
        """The pairs whose dates agree only as some days are allowed."""
        return int(self._gaps(matches).is_between(1, self.days).sum()) if self.days else 0

    def differing(self, pair: Pair, matches: Matches) -> pl.Series:
        own, other = (values.gather(matches[side]) for side, values in enumerate(self.values(pair)))
        differs = own.ne_missing(other)
        if pair == self.dates:
            differs &= (self._gaps(matches) > self.days).fill_null(True)
        elif self.is_amount(pair):
            differs |= self.in_other_units(pair, matches)
        return differs & ~self.unknown(pair, matches)

    def in_other_units(self, pair: Pair, matches: Matches) -> pl.Series:
        """Where one is in euros and the other in dollars, or only one in thousands."""
        first, second = self.ledgers
        own = first.currencies(pair[0]).gather(matches.first)
        other = second.currencies(pair[1]).gather(matches.second)
        is_scaled = first.unit(pair[0]).scale != second.unit(pair[1]).scale
        return (own != other).fill_null(False) | is_scaled

    def unknown(self, pair: Pair, matches: Matches) -> pl.Series:
        """Where either has a formula with no result, they neither agree nor differ."""
        own, other = (
            matches[side].is_in(one.stack.uncalculated(*one.parts(pair[side])).implode())
            for side, one in enumerate(self.ledgers)
        )
        return own | other

    def _gaps(self, matches: Matches) -> pl.Series:
        assert self.dates
        own, other = (self._day_numbers(n, self.dates[n]).gather(matches[n]) for n in (0, 1))
        return (own - other).abs()

    def _day_numbers(self, side: int, name: str) -> pl.Series:
        if (side, name) not in self._days:
            days = self.stacks[side].cells(name).texts.str.head(10)
            self._days[side, name] = days.str.to_date("%Y-%m-%d", strict=False).cast(pl.Int32)
        return self._days[side, name]

    def _spelled(self, side: int, name: str) -> _Spelled:
        if (side, name) not in self._spellings:
            self._spellings[side, name] = _spelled(self.ledgers[side].cells(name))
        return self._spellings[side, name]

    def _numbered(
        self, side: int, pairs: Sequence[Pair], keys: int, rows: pl.Series
    ) -> pl.DataFrame:
        """A record whose whole key is blank is paired with none."""
        columns = {str(at): self.values(pair)[side].gather(rows) for at, pair in enumerate(pairs)}
        frame = pl.DataFrame({"row": rows, **columns})
        frame = frame.filter(pl.any_horizontal(pl.col(*list(columns)[:keys]).is_not_null()))
        return frame.with_columns(turn=pl.int_range(pl.len()).over(list(columns)))

    def pairs(self) -> Iterator[Pair]:
        return product(_telling_columns(self.stacks[0]), _telling_columns(self.stacks[1]))

    def share(self, pair: Pair) -> int:
        """How many values they have in common, if that is a fair part of the shorter's."""
        if pair not in self._shares:
            own, other = (self._spelled(*s).bare.drop_nulls().unique() for s in enumerate(pair))
            common = _in_common(*self._signed(pair, own, other))
            self._shares[pair] = common if 3 * common >= min(len(own), len(other)) else 0
        return self._shares[pair]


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
