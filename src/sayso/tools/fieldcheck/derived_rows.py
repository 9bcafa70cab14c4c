"""Rows whose figures come from other rows: subtotals of groups, carried balances and results."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

import polars as pl

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.tables.asides import AsideRow
from sayso.documents.tables.frames import ROW
from sayso.documents.tables.row_words import CARRIED, OF_A_GROUP, RESULT, is_figure
from sayso.documents.tables.units import NOT_ADDED
from sayso.documents.tables.values import date_readings
from sayso.tools.fieldcheck.conversion import CODE_NAME, Spelling, converted
from sayso.tools.fieldcheck.unnamed_totals import Suspect

_LABEL_COLUMNS = 6
_MOST_LABELLED = 5_000  # more rows than that are records with such a name
# `Total Wine` is a shop, so these need their arithmetic.
_MAYBE_SUBTOTAL = r"^\W*(?:totals?|총|[합총]\s*계)[\s:-]+\S|\s(?:sub-?total|total|[합소총]?계)\s*$"
_SUBTOTAL = rf"^\W*(?:{OF_A_GROUP})"
_ANY = f"(?i){CARRIED}|{RESULT}|{_SUBTOTAL}|{_MAYBE_SUBTOTAL}"


class _Labelled(NamedTuple):
    at: int  # among the records
    row: int
    cells: list[str]
    label: str
    figures: dict[int, Decimal]  # of the columns that can be added up
    is_alone: bool  # it has no other words, but for a date
    is_of_group: bool  # or but for those of the row above
    is_dated: bool

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.label, re.IGNORECASE))

    def __str__(self) -> str:
        figures = "".join(f": {self.cells[at]}" for at in [*self.figures][-1:])
        return f"{self.row} ({self.label[:30]}{figures})"


def may_have_carried(records: pl.DataFrame, width: int) -> bool:
    labels = pl.col(map(str, range(min(width, _LABEL_COLUMNS))))
    return any(records.select(labels.str.contains(f"(?i){CARRIED}").any()).row(0))


class DerivedRows:
    def __init__(
        self, records: pl.DataFrame, names: Sequence[str], spellings: Sequence[Spelling]
    ) -> None:
        self._records, self._names, self._spellings = records, names, spellings
        self._sums: dict[int, pl.Series] = {}
        self._rows = [row for at in self._positions() if (row := self._labelled(at))]
        carried = [row for row in self._rows if row.is_alone and row.says(CARRIED)]
        # A label that most rows of a long table have is a status.
        self._carried = (
            carried if len(carried) <= min(records.height - 1, records.height / 2 + 1) else []
        )
        self._doubtful = [r for r in self._rows if r.figures and r.says(f"{CARRIED}|{_SUBTOTAL}")]
        self._doubtful += [r for r in self._rows if r.figures and r.is_of_group and r.says(RESULT)]

    @property
    def carried(self) -> list[AsideRow]:
        return [
            AsideRow(one.row, "balance" if one.row in self.openings else "carried", one.cells)
            for one in self._carried
        ]

    @cached_property
    def openings(self) -> list[int]:
        """The carried rows that hold neither the sum so far nor what the one before holds."""
        found, earlier = [], None
        repeated: dict[int, Decimal] = defaultdict(Decimal)
        for one in self._carried:
            sums = {at: self._sum(at, one.at) - repeated[at] for at in one.figures}
            if one.figures in (earlier, sums):
                for at, figure in one.figures.items():
                    repeated[at] += figure
            else:
                found.append(one.row)
            earlier = one.figures
        return found

    def subtotals(self, asides: Sequence[AsideRow]) -> list[Suspect]:
        """The rows that name a group and hold the sum of the records since some break."""
        maybe = {r.row: r for r in self._rows if r.says(f"{_SUBTOTAL}|{_MAYBE_SUBTOTAL}")}
        if not maybe:
            return []
        numbers, breaks = self._records[ROW].to_list(), {aside.row for aside in asides}
        has_totals = any(aside.kind == "total" for aside in asides)
        columns = {column for row in maybe.values() for column in row.figures}
        skipped = dict.fromkeys(columns, Decimal(0))
        # For each column, its running sum at each break, and how many records came before.
        starts = {column: {Decimal(0): 0} for column in columns}
        found: list[Suspect] = []
        skipped_rows = 0
        for number in sorted(breaks | maybe.keys()):
            at = bisect_left(numbers, number)
            sums = {column: self._sum(column, at) - skipped[column] for column in columns}
            if number not in breaks:
                row = maybe[number]
                is_sure = row.says(_SUBTOTAL)
                if not (is_sure or (row.is_of_group and not row.is_dated)):
                    continue
                fewest = 1 if is_sure or has_totals or found or self._is_sparse(row) else 2
                last = at - skipped_rows - fewest
                fitting = [
                    column
                    for column, figure in row.figures.items()
                    if figure and starts[column].get(sums[column] - figure, at) <= last
                ]
                if not fitting:
                    continue
                found.append(Suspect(AsideRow(number, "total", row.cells), "likely", fitting[0]))
            for column in columns:
                starts[column].setdefault(sums[column], at - skipped_rows)
            if numbers[at : at + 1] == [number]:
                skipped = {c: self._sum(c, at + 1) - sums[c] for c in columns}
                skipped_rows += 1
        return found

    def findings(
        self, asides: Sequence[AsideRow], location: Callable[[int, int], str]
    ) -> Iterator[Finding]:
        if opening := [one for one in self._carried if one.row in self.openings]:
            rows = listed(map(str, opening), 8)
            message = tr(
                f"A carried balance is no record, and is in no sum: {rows}",
                f"이월된 금액은 데이터 행이 아니어서 합계에 넣지 않았습니다: {rows}",
            )
            remedy = tr("If it belongs, label it otherwise.", "넣으려면 다른 이름으로 적으세요.")
            place = location(opening[0].row, 0)
            yield Finding("table.carried", "warning", message, place, suggestion=remedy)
        if others := [one for one in self._carried if one not in opening]:
            rows = listed(map(str, others), 8)
            message = tr(
                f"Rows passed over as carried balances: {rows}", f"이월로 보고 건너뛴 행: {rows}"
            )
            yield Finding("table.rows_skipped", "info", message, location(others[0].row, 0))
        taken = {aside.row for aside in asides}
        if kept := sorted(one for one in self._doubtful if one.row not in taken):
            rows = listed(map(str, kept), 8)
            message = tr(
                f"Counted as records, though their figures may come from other rows: {rows}",
                f"다른 행에서 나온 값으로 보이지만 데이터 행으로 넣었습니다: {rows}",
            )
            remedy = tr(
                "If they do, leave them out before you add up the column.",
                "그렇다면 이 행을 빼고 합계를 내세요.",
            )
            place = location(kept[0].row, 0)
            yield Finding("table.maybe_total", "warning", message, place, suggestion=remedy)

    def _positions(self) -> list[int]:
        if len(self._names) < 2 or self._records.height < 2:
            return []
        columns = map(str, range(min(len(self._names), _LABEL_COLUMNS)))
        has_label = pl.any_horizontal(pl.col(columns).str.contains(_ANY))
        found = self._records.select(has_label).to_series().arg_true()
        return found.to_list() if len(found) <= _MOST_LABELLED else []

    def _cells(self, at: int) -> list[str]:
        return [(text or "").strip() for text in self._records.row(at)[1:-1]] if at >= 0 else []

    def _labelled(self, at: int) -> _Labelled | None:
        cells, above = self._cells(at), set(enumerate(self._cells(at - 1)))
        label = next((text for text in cells if re.search(_ANY, text)), "")
        others = [(n, text) for n, text in enumerate(cells) if text and text != label]
        figures = {
            n: Decimal(readings[0])
            for n, text in others
            if len(readings := self._spellings[n].numbers(text)) == 1
            and not (NOT_ADDED.search(self._names[n]) or CODE_NAME.search(self._names[n]))
        }
        words = [(n, text) for n, text in others if not is_figure(text)]
        dates = {(n, text) for n, text in words if date_readings(text)}
        rest = set(words) - dates
        row = self._records[ROW][at]
        return (
            _Labelled(at, row, cells, label, figures, not rest, rest <= above, bool(dates))
            if label
            else None
        )

    def _is_sparse(self, row: _Labelled) -> bool:
        return sum(map(bool, row.cells)) < sum(map(bool, self._cells(row.at - 1)))

    def _sum(self, column: int, count: int) -> Decimal:
        """Of the first `count` records."""
        if column not in self._sums:
            numbers = converted(self._records[str(column)], "number", self._spellings[column])
            self._sums[column] = numbers.set(numbers.abs() > 10**20, None).fill_null(0).cum_sum()
        return Decimal(self._sums[column][count - 1]) if count else Decimal(0)
