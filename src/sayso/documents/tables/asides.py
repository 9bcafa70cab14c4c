"""Rows that people keep among their records: headings, units, totals, notes, the header again."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import polars as pl

from sayso.documents.marks import is_struck
from sayso.documents.sheets.cell_kinds import is_value
from sayso.documents.tables import row_words as words
from sayso.documents.tables.frames import EXTRA, ROW, frames
from sayso.documents.tables.model import DataTable, fold, tidy

# `carried` repeats the sum so far. A `balance` is carried in from, or out to, another table.
Kind = Literal["heading", "header", "units", "total", "note", "struck", "carried", "balance"]

_LABEL_COLUMNS = 3
_TITLE_ROWS = 3  # above a header that is said again
_SAMPLE_ROWS = 30
_NAMES_SOUGHT = 30
_NAME_START = 12
_MOST_HEADINGS = 5_000  # in a batch. More rows than that with one cell are sparse records


class AsideRow(NamedTuple):
    row: int
    kind: Kind
    cells: list[str]


def record_frames(table: DataTable) -> Iterator[tuple[pl.DataFrame, list[AsideRow]]]:
    """`frames(table)` with records only, each with the rows that were taken out of it."""
    batches = frames(table)
    if len(table.header) < 2 or table.counted_in:
        yield from ((frame, []) for frame in batches)
        return
    sorter = _Sorter(table)
    frame: pl.DataFrame | None = next(batches)
    while frame is not None:
        # A row with one cell is told by what follows it, which may be in the next batch.
        following = next(batches, None) if _lone_rows(frame.tail(1), sorter.width) else None
        asides = sorter.asides(frame, following)
        taken = [aside.row for aside in asides]
        yield (frame.filter(~pl.col(ROW).is_in(taken)) if taken else frame), asides
        empty = frame.clear()
        frame = next(batches, None) if following is None else following
    if totals := list(_totals_below(table)):
        yield empty, totals


def totals_in(asides: Sequence[AsideRow], column: int) -> list[str]:
    cells = (one.cells[column:] for one in asides if one.kind == "total")
    return [rest[0] for rest in cells if rest and rest[0]]


def _totals_below(table: DataTable) -> Iterator[AsideRow]:
    """A total that an empty row parts from its table is still that table's."""
    for row, texts in table.below:
        cells = [tidy(text) for text in texts[: len(table.header)]]
        if words.is_total(cells, ()):
            yield AsideRow(row, "total", cells)
        elif sum(map(bool, cells)) > 1:
            return


def _lone_rows(frame: pl.DataFrame, width: int) -> list[int]:
    """The positions of the rows that have a single cell filled."""
    # Comparisons, unlike text functions, start no query, which costs more than a small table.
    first, second = ((frame[name] < " ") | (frame[name] >= "!") for name in "01")
    have_two = first & second  # cells that are filled, and do not start with a space
    if have_two.sum() == frame.height:
        return []
    maybe = have_two.fill_null(False).not_().arg_true()
    for name in map(str, range(_LABEL_COLUMNS, width)):
        if maybe.is_empty():
            break
        maybe = maybe.filter(~frame[name].gather(maybe).str.contains(r"\S").fill_null(False))
    if maybe.is_empty():
        return []
    labels = frame.select(map(str, range(min(width, _LABEL_COLUMNS))))[maybe]
    filled = labels.select(pl.sum_horizontal(pl.all().str.contains(r"\S"))).to_series()
    return maybe.filter(filled == 1).to_list()


class _Sorter:
    """Tells the rows of one table apart, a batch at a time. In doubt, a row is a record."""

    def __init__(self, table: DataTable) -> None:
        self._table, self.width = table, len(table.header)
        self._headers = {_folded(cells) for cells in (table.header, *table.header_cells)} - {()}
        self._names = set(_folded(table.header))
        self._titles = {_folded(cells) for _, cells in table.above}
        self._first = self._rows = pl.DataFrame()
        self._kinds: dict[int, Kind] = {}  # by row number
        self._heading_column: int | None = None  # where the table opens with a heading

    def asides(self, frame: pl.DataFrame, following: pl.DataFrame | None) -> list[AsideRow]:
        if frame.is_empty():
            return []
        if self._first.is_empty():
            self._first, self._rows = frame.head(_SAMPLE_ROWS), frame.clear()
        before, last = self._rows.tail(1), frame[ROW][-1]
        after = frame.clear() if following is None else following.head(_TITLE_ROWS + 1)
        self._rows = pl.concat([before, frame, after], rechunk=False)
        labelled = self._labelled()
        if before.is_empty():
            self._note_units(0)
        for at in labelled:
            if kind := self._kind(at):
                self._kinds[self._number(at)] = kind
        looked_at = {0, *labelled}
        for at in labelled:
            if self._kinds.get(self._number(at)) == "header":
                looked_at.update(self._note_titles(at), self._note_units(at + 1))
        looked_at.update(self._note_headings())
        found = [
            AsideRow(row, kind, self._cells(at))
            for at in sorted(looked_at)
            if at >= before.height
            and (row := self._number(at)) <= last
            and (kind := self._kinds.get(row))
        ]
        self._rows = frame.tail(1)
        return found

    def _number(self, at: int) -> int:
        return int(self._rows[ROW][at]) if at >= 0 else self._table.first_row - 1

    def _cells(self, at: int) -> list[str]:
        return [tidy(text or "") for text in self._rows.row(at)[1:-1]] if at >= 0 else []

    def _labelled(self) -> list[int]:
        """The rows whose first words may be those of a total, a note or the header."""
        names = {*_folded(self._table.header)[:_NAMES_SOUGHT], *(row[0] for row in self._headers)}
        maybe = _may_be_labelled(frozenset(names), self.width)
        return self._rows.select(maybe).to_series().arg_true().to_list()

    def _kind(self, at: int) -> Kind | None:
        cells = self._cells(at)
        if _folded(cells) in self._headers:
            return "header"
        if len(self._names.intersection(_folded(cells))) > max(1, len(self._names) / 2):
            self._table.doubts.headers.add(self._number(at))
        if all(map(is_struck, filter(None, cells))):
            return "struck"
        if words.is_note(cells):
            return "note"
        return "total" if words.is_total(cells, self._cells(at - 1)) else None

    @cached_property
    def _value_columns(self) -> set[int]:
        """Those that hold mostly numbers, dates or codes."""
        columns = (self._first[str(at)][1:].drop_nulls() for at in range(self.width))
        return {
            at for at, texts in enumerate(columns) if 2 * sum(map(is_value, texts)) > len(texts)
        }

    def _holds_values(self, column: int) -> bool:
        return column in self._value_columns

    def _note_units(self, at: int) -> list[int]:
        if at < self._rows.height and words.is_units(self._cells(at), self._holds_values):
            self._kinds[self._number(at)] = "units"
            return [at]
        return []

    def _note_titles(self, header: int) -> Iterator[int]:
        """The lines of text above a header that is said again."""
        for at in reversed(range(max(0, header - _TITLE_ROWS), header)):
            filled = list(filter(None, self._cells(at)))
            is_known = _folded(filled) in self._titles
            if not is_known and (len(filled) != 1 or is_value(filled[0])):
                return
            if is_known or at == header - 1 or self._follows_break(at):
                self._kinds.setdefault(self._number(at), "heading")
                yield at

    def _note_headings(self) -> Iterator[int]:
        lone = _lone_rows(self._rows, self.width)
        are_few = self.width > 2 and len(lone) <= min(self._rows.height / 2, _MOST_HEADINGS)
        if lone and not are_few:
            dressed = pl.coalesce(pl.exclude(ROW)).str.contains(words.HEADING)
            plain = dressed | pl.col(ROW).is_in(list(self._table.spanning))
            lone = [lone[at] for at in self._rows[lone].select(plain).to_series().arg_true()]
        for at in lone:
            row = self._number(at)
            column, text = next(((n, c) for n, c in enumerate(self._cells(at)) if c), (0, ""))
            is_plain = row in self._table.spanning or self._is_dressed(column, text)
            if is_plain or (are_few and not is_value(text) and self._heads(at, column, len(lone))):
                self._kinds.setdefault(row, "heading")
                if row == self._first[ROW][0]:
                    self._heading_column = column
                elif at + 1 < self._rows.height and self._is_names(self._cells(at + 1)):
                    self._table.doubts.headers.add(self._number(at + 1))
                yield at

    def _is_names(self, cells: Sequence[str]) -> bool:
        """Words only, also where the table has its values."""
        covers = self._value_columns and all(cells[at] for at in self._value_columns)
        return bool(covers) and all(cells[:2]) and not any(map(is_value, cells))

    def _is_dressed(self, column: int, text: str) -> bool:
        """As `■ Sales` is, unless that is how the column's values are written."""
        sample = self._first[str(column)].drop_nulls()
        return bool(re.search(words.HEADING, text)) and (
            2 * sample.str.contains(words.HEADING).sum() <= self._first.height
        )

    def _heads(self, at: int, column: int, lone_rows: int) -> bool:
        """Whether words alone in their row head the records right beneath them."""
        row = self._number(at)
        if at + 1 == self._rows.height or self._number(at + 1) > row + 1:
            return False
        # A short line of words may also be the rest of a value, after a line break in it.
        if column in self._value_columns and row not in self._table.doubts.short:
            return True
        if row == self._first[ROW][0]:
            return column in self._value_columns or lone_rows > 1
        return column == self._heading_column or self._follows_break(at)

    def _follows_break(self, at: int) -> bool:
        before = self._number(at - 1)
        return self._number(at) > before + 1 or self._kinds.get(before) == "total"


@lru_cache(maxsize=16)  # files that are combined mostly share their header
def _may_be_labelled(names: frozenset[str], width: int) -> pl.Expr:
    label, starts = pl.coalesce(pl.exclude(ROW, EXTRA)), "|".join(map(_name_pattern, names))
    maybe = label.str.contains(rf"{words.MAYBE_ASIDE}|^~~|(?i:^\s*(?:{starts}))")
    for at in range(1, min(width - 1, _LABEL_COLUMNS)):
        maybe |= pl.any_horizontal(map(pl.col(str(at)).str.ends_with, words.SUBTOTAL_ENDS))
    return maybe


def _folded(cells: Sequence[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(fold, cells)))


def _name_pattern(folded: str) -> str:
    """A cell that is this name, however it is spaced. Of a long name, its start will do."""
    letters = (one if one.isalnum() else rf"\x{{{ord(one):x}}}" for one in folded[:_NAME_START])
    return r"\s*".join(letters) + (r"\s*$" if len(folded) <= _NAME_START else "")
