"""A long sheet held as columns, since a Python string for each cell costs most of its reading."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import zip_longest
from typing import overload

import polars as pl

from sayso.documents.sheets.address import column_number
from sayso.documents.sheets.grid import Grid
from sayso.documents.sheets.row_pattern import Slot
from sayso.documents.sheets.sheet import MAX_HELD_CELLS, Line, trimmed
from sayso.documents.sheets.xlsx import XlsxSheet
from sayso.documents.sheets.xlsx_values import Values
from sayso.documents.tables.frames import EXTRA, ROW, text_series, without_empty_rows
from sayso.documents.tables.model import ColumnarRows, LongRows, NumberedRow

_HEAD_ROWS = 4_000  # more than are studied for tables
_ROWS_AT_ONCE = 10_000


def long_grid(sheet: XlsxSheet) -> Grid | None:
    """As `sheet.grid("stored")`. None where a few far cells would make the columns too large."""
    fitting: dict[tuple[Slot, ...], list[pl.DataFrame]] = {}
    others: list[pl.DataFrame] = []
    height = width = 0
    for slots, split, lines in sheet.columns():
        height += len(split.numbers) + len(lines)
        ends = (column_number(slot.letters) for slot in slots)
        width = max(width, len(slots), *ends, *(len(cells) for _, cells, _ in lines))
        if height * width > MAX_HELD_CELLS:
            return None
        if split.numbers:
            fitting.setdefault(tuple(slots), []).append(_frame(split.numbers, split.values))
        if lines:
            others.append(_from_lines(lines))
    with sheet.reading():
        texts = _Texts(sheet.values)
        parts = [texts.of(slots, pl.concat(raw, rechunk=True)) for slots, raw in fitting.items()]
    empty = _frame([], [[]] * max(width, 1))
    cells = pl.concat([empty, *parts, *others], how="diagonal", rechunk=True)
    cells = cells.with_columns(pl.exclude(ROW).replace("", None))
    cells = cells.filter(pl.any_horizontal(pl.exclude(ROW).is_not_null()))
    rows = SheetRows(cells if cells[ROW].is_sorted() else cells.sort(ROW))
    return Grid(rows, sheet.outline().merges)


def _frame(numbers: Sequence[int], columns: Sequence[Sequence[str | None]]) -> pl.DataFrame:
    texts = (text_series(str(at), column) for at, column in enumerate(columns))
    return pl.DataFrame([pl.Series(ROW, numbers, pl.UInt32), *texts])


def _from_lines(lines: list[Line]) -> pl.DataFrame:
    columns = list(zip_longest(*(cells for _, cells, _ in lines), fillvalue=""))
    return _frame([index + 1 for index, _, _ in lines], columns)


class _Texts:
    """From stored values to texts. Each distinct one is converted once, unless it needs none."""

    def __init__(self, values: Values) -> None:
        self._values = values
        self._strings = cache(lambda: text_series("", values.stored_strings))

    def of(self, slots: Sequence[Slot], raw: pl.DataFrame) -> pl.DataFrame:
        columns: dict[str, pl.Series] = {}
        for slot, stored in zip(slots, raw.get_columns()[1:], strict=True):
            name, texts = str(column_number(slot.letters) - 1), self._converted(slot.kind, stored)
            columns[name] = columns[name].fill_null(texts) if name in columns else texts
        return pl.DataFrame({ROW: raw[ROW], **columns})

    def _converted(self, kind: str, stored: pl.Series) -> pl.Series:
        if self._values.is_plain_shared(kind):
            places, strings = stored.cast(pl.UInt32, strict=False), self._strings()
            if places.count() == stored.count() and (places < len(strings)).all():
                return strings.gather(places)
        as_is = self._values.as_is(kind)
        others = (stored.filter(~stored.str.contains(as_is)) if as_is else stored).drop_nulls()
        if others.is_empty():
            return stored
        others, convert = others.unique(), self._values.converter(kind, "stored")
        texts = [convert(value) if value else "" for value in others.to_list()]
        return stored.replace(others, text_series("", texts))


class SheetRows(LongRows):
    """A grid's rows. Only the first are made into lists, until a later one is asked for."""

    def __init__(self, cells: pl.DataFrame) -> None:
        self._cells, self._length = cells, cells[ROW][-1] if cells.height else 0

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, at: int) -> Sequence[str]: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Sequence[str]]: ...
    def __getitem__(self, at: int | slice) -> Sequence[str] | Sequence[Sequence[str]]:
        wanted = range(self._length)[at]
        if isinstance(wanted, int):
            return (self._head if wanted < _HEAD_ROWS else self._all)[wanted]
        return [self[row] for row in wanted]

    @cached_property
    def _head(self) -> list[Sequence[str]]:
        return self._listed(min(_HEAD_ROWS, self._length))

    @cached_property
    def _all(self) -> list[Sequence[str]]:
        return self._listed(self._length)

    def _listed(self, count: int) -> list[Sequence[str]]:
        rows: list[Sequence[str]] = [()] * count
        for number, cells in _numbered(self._cells.filter(pl.col(ROW) <= count)):
            rows[number - 1] = trimmed(cells)
        return rows

    def within(self, rows: range, columns: range) -> ColumnarRows:
        start, stop = (self._cells[ROW].search_sorted(end + 1) for end in (rows.start, rows.stop))
        names = {str(at): str(column) for at, column in enumerate(columns)} | {EXTRA: EXTRA}
        area = self._cells.slice(start, max(0, stop - start))
        nothing = pl.lit(None, pl.String)
        picked = {new: pl.col(old) if old in area else nothing for new, old in names.items()}
        return _AreaRows(without_empty_rows(area.select(ROW, **picked)))


class _AreaRows(ColumnarRows):
    def __iter__(self) -> Iterator[NumberedRow]:
        return _numbered(self.frame.drop(EXTRA))


def _numbered(frame: pl.DataFrame) -> Iterator[tuple[int, list[str]]]:
    for part in frame.iter_slices(_ROWS_AT_ONCE):
        columns = (texts.fill_null("").to_list() for texts in part.get_columns()[1:])
        yield from zip(part[ROW].to_list(), map(list, zip(*columns, strict=True)), strict=True)
