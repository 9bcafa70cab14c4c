"""Total rows that their words alone do not give away, found by their arithmetic.

A record may equal the sum of the others too, so the less its label says, the more must fit.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple, cast

import polars as pl

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.tables.asides import AsideRow
from sayso.documents.tables.frames import EXTRA, ROW
from sayso.documents.tables.row_words import is_dash
from sayso.documents.tables.units import NOT_ADDED
from sayso.documents.tables.values import date_readings, read_number
from sayso.tools.fieldcheck.conversion import Spelling, converted

_MOST_SUSPECTS = 2_000
_SAMPLE = 30  # values whose sum rules most rows out, before a whole column is added up
_LONG = 20_000  # so many gains and losses seldom add up to no more than one of them
_ROUNDING = Decimal("0.005")  # the share by which rounded parts may miss their total
_SLIP = Decimal("0.02")

_STARTS_AS_TOTAL = re.compile(r"(?i)(?:total|총|전체)\s")
_SUMS_UP = re.compile(r"(?i)(?:[합소총누]\s*계|총\s*[합액]|(?:^|\s)계|total|\bsum)\W*(?:\(.*\))?$")
_SAYS_TOTAL = r"(?i)(?:[합소총누]\s*계|총\s*합|\btotal)\W*$"
_ALL = r"all|overall|altogether|combined|전\s*체|모두|전사|전국|합산|全体"
_SAYS_ALL = re.compile(rf"(?i)\W*(?:{_ALL})\W*")
_HINTS = rf"(?i)^\W*(?:(?:{_ALL}|totals?|sum|모든|총|전)(?:[\s(:]|$)|총[^무괄장]|전체)|전체$"

# `plain`: it says so, or has figures alone. `likely`: its label hints at it. `guessed`: only its
# figures say so. `record`: it looks like a total, and is kept.
Verdict = Literal["plain", "likely", "guessed", "record"]


class Suspect(NamedTuple):
    row: AsideRow
    verdict: Verdict
    column: int  # of the figure that made it one


def has_hints(records: pl.DataFrame) -> bool:
    label = pl.coalesce(pl.exclude(ROW, EXTRA))
    return bool(records.select(label.str.contains(_HINTS).any()).item())


def hinted_totals(
    records: pl.DataFrame,
    asides: Sequence[AsideRow],
    names: Sequence[str],
    spellings: Sequence[Spelling],
) -> list[AsideRow]:
    """Only a label and figures: a row that is passed over escapes every rule."""
    found = suspects(records, asides, names, spellings)
    rows = (one.row for one in found if one.verdict == "likely")
    return [row for row in rows if sum(map(_is_words, row.cells)) == 1]


def _is_words(text: str) -> bool:
    return bool(text) and not (read_number(text) or read_number(text, ",") or is_dash(text))


def suspects(
    records: pl.DataFrame,
    asides: Sequence[AsideRow],
    names: Sequence[str],
    spellings: Sequence[Spelling],
) -> Iterator[Suspect]:
    if len(names) < 2 or records.height < 2:
        return
    # A last record that a total follows is hardly one itself.
    last_row = records[ROW][-1]
    is_closed = any(aside.kind == "total" and aside.row > last_row for aside in asides)
    judge, last = _Judge(records, names, spellings), records.height - 1
    start, has_totals = 0, False
    for at in sorted({*_labelled(records, len(names)), last} - {0}):
        is_end = at == last and not is_closed
        if found := judge.of(at, [range(start, at), range(at)], is_end=is_end):
            yield found
            if found.verdict != "record":
                start, has_totals = at + 1, True
                judge.take(at)
    if not has_totals and (found := judge.of(0, [range(1, last + 1)], is_end=not is_closed)):
        yield found


def told(found: list[Suspect], location: Callable[[int, int], str]) -> Iterator[Finding]:
    """A row that only may be a total is named, whichever it was taken for."""

    def said(one: Suspect) -> str:
        label, figure = next(filter(None, one.row.cells))[:20], one.row.cells[one.column]
        return f"{one.row.row} ({label}: {figure})"

    if likely := [one for one in found if one.verdict == "likely"]:
        rows = listed(map(said, likely), 8)
        message = tr(f"Taken as a total row: {rows}", f"합계 행으로 보고 뺐습니다: {rows}")
        place = location(likely[0].row.row, 0)
        yield Finding("table.rows_skipped", "info", message, place)
    for one in (one for one in found if one.verdict in ("guessed", "record")):
        message = tr(
            f"Row {said(one)} looks like the sum of the other rows.",
            f"다른 행을 모두 더한 값으로 보이는 행이 있습니다: {said(one)}.",
        )
        if one.verdict == "guessed":
            message += tr(" It was left out as their total.", " 합계 행으로 보고 뺐습니다.")
            remedy = tr(
                "If it is a record, move it in among the others.",
                "데이터 행이라면 다른 행들 사이로 옮기세요.",
            )
        else:
            message += tr(" It was counted as a record.", " 데이터 행으로 보고 넣었습니다.")
            remedy = tr(
                "If it is their total, label it Total.", "합계 행이라면 '합계'라고 적으세요."
            )
        place = location(one.row.row, one.column)
        yield Finding("table.maybe_total", "warning", message, place, suggestion=remedy)


def _labelled(records: pl.DataFrame, width: int) -> list[int]:
    """The rows that have no words where the others do, or words that may be a total's."""
    worded = [
        column
        for column in (records[str(at)] for at in range(width))
        if 10 * column.null_count() < 3 * len(column) + 10
        and not read_number(column[0] or column[1] or "0")
    ]
    if not worded:
        return []
    columns = [pl.col(column.name) for column in worded]
    suspect = pl.all_horizontal(one.is_null() for one in columns)
    suspect |= pl.any_horizontal(one.str.contains(_SAYS_TOTAL) for one in columns)
    suspect |= pl.any_horizontal(one.str.contains(_HINTS) for one in columns[:2])
    if any(column.has_nulls() for column in worded):
        suspect |= pl.any_horizontal(one.is_null() for one in columns) & (
            pl.any_horizontal(one.str.contains("(?i)[계총]|total") for one in columns)
        )
    return records.select(suspect).to_series().arg_true().tail(_MOST_SUSPECTS).to_list()


class _Judge:
    def __init__(
        self, records: pl.DataFrame, names: Sequence[str], spellings: Sequence[Spelling]
    ) -> None:
        self._records, self._names, self._spellings = records, names, spellings
        self._numbers: dict[int, pl.Series] = {}
        self._taken: set[int] = set()

    def take(self, at: int) -> None:
        """A total is no part of a later one."""
        self._taken.add(at)
        for numbers in self._numbers.values():
            numbers.scatter(at, None)

    def of(self, at: int, spans: list[range], *, is_end: bool) -> Suspect | None:
        """`spans` are the rows that it may be the total of, the fewest first."""
        cells = [(text or "").strip() for text in self._records.row(at)[1:-1]]
        figures = {n: v for n, text in enumerate(cells) if (v := self._number(n, text)) is not None}
        words = [t for n, t in enumerate(cells) if t and n not in figures and not is_dash(t)]
        is_dated = any(map(date_readings, words))
        is_named = any(map(_SUMS_UP.search, words))
        is_bare = not words and len(figures) < len(cells)
        is_hinted = not is_dated and any(re.search(_HINTS, word) for word in words)
        says_all = is_end and len(words) == 1 and bool(_SAYS_ALL.fullmatch(words[0]))
        if not (is_named or is_bare or is_hinted or is_end):
            return None
        row = AsideRow(self._records[ROW][at], "total", cells)
        large = [n for n, value in figures.items() if value and self._may_sum(n, value, spans[0])]
        fewest = 1 if is_named or says_all else 2 if is_bare or is_hinted else 3
        for span in (span for span in spans if len(span) >= fewest):
            is_labelled = is_named or is_hinted
            sums = [n for n in large if self._adds_up(n, figures[n], span, roughly=is_labelled)]
            if sums and (is_named or is_bare or is_hinted):
                return Suspect(row, "plain" if is_named or is_bare else "likely", sums[0])
            if sums and self._is_of_several(sums[0], span):
                is_label = len(words) == 1 and not is_dated and not re.search(r"\d", words[0])
                is_total = is_label and self._is_telling(at, figures, sums, span)
                return Suspect(row, "guessed" if is_total else "record", sums[0])
        if len(words) == 1 and _STARTS_AS_TOTAL.match(words[0]) and len(spans[0]) > 3:
            for n in large:  # a total with a slip in it
                if abs(figures[n] - Decimal(self._values(n, spans[0]).sum())) < figures[n] * _SLIP:
                    return Suspect(row, "likely", n)
        if is_end and is_hinted and len(words) == 1 and len(spans[-1]) > 1:
            # A total that is out of date is still larger than any of its parts.
            for n in (n for n in figures if not NOT_ADDED.search(self._names[n])):
                parts = self._values(n, spans[-1])
                if parts.count() > 1 and figures[n] > cast(Decimal, parts.max()):
                    is_near = 2 * abs(figures[n] - Decimal(parts.sum())) < figures[n]
                    if is_near:
                        return Suspect(row, "likely" if says_all else "record", n)
        return None

    def _number(self, column: int, text: str | None) -> Decimal | None:
        readings = self._spellings[column].numbers(text) if text else []
        return Decimal(readings[0]) if len(readings) == 1 else None

    def _values(self, column: int, span: range) -> pl.Series:
        if column not in self._numbers:
            numbers = converted(self._records[str(column)], "number", self._spellings[column])
            self._numbers[column] = (
                numbers.scatter([*self._taken], None) if self._taken else numbers
            )
        return self._numbers[column].slice(span.start, len(span))

    def _may_sum(self, column: int, value: Decimal, span: range) -> bool:
        texts = self._records[str(column)].slice(span.start, len(span))
        if (step := len(span) // _SAMPLE) > 1:
            texts = texts.gather_every(step)
        parts = [self._number(column, text) or Decimal(0) for text in texts.to_list()]
        if min(parts, default=0) >= 0:
            return sum(parts) <= value * (1 + _SLIP)
        return len(span) < _LONG or abs(value) > 2 * max(map(abs, parts))

    def _adds_up(self, column: int, value: Decimal, span: range, *, roughly: bool) -> bool:
        miss = abs(value - Decimal(self._values(column, span).sum()))
        last_place = Decimal(10) ** int(value.as_tuple().exponent)
        slack = min(last_place * len(span) / 2, abs(value) * _ROUNDING) if roughly else 0
        return miss <= slack

    def _is_of_several(self, column: int, span: range) -> bool:
        return (self._values(column, span) != 0).sum() > 2

    def _is_telling(
        self, at: int, figures: dict[int, Decimal], sums: list[int], span: range
    ) -> bool:
        """Whether chance is unlikely. A figure that is no sum, such as a code, is a record's."""
        others = (n for n in figures if n not in sums and figures[n])
        if not all(NOT_ADDED.search(self._names[n]) for n in others):
            return False
        digits = len(figures[sums[0]].normalize().as_tuple().digits)
        return len(sums) > 1 or (at > 0 and digits > 1 and len(span) + digits > 5)
