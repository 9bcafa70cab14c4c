"""Every cell of a file, sheet by sheet: its titles, totals and notes as well as its records."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import polars as pl

from sayso.documents.formats import JSON_LINES, identify
from sayso.documents.model import Source
from sayso.documents.sheets.sheet import Sheet
from sayso.documents.sheets.workbook import open_workbook
from sayso.documents.tables import read_tables
from sayso.documents.tables.cells import Cells, columns_of, joined
from sayso.documents.tables.delimited import records, sniff
from sayso.documents.tables.locate import sheet_tables
from sayso.documents.tables.values import DecimalMark
from sayso.documents.xlsx_sheet import Records
from sayso.tools.fieldcheck.decimal_marks import Mark, decimal_marks
from sayso.tools.tables.cell_types import Origin, kind_of, typed, typed_sample
from sayso.tools.tables.parts import check_size

_BATCH_ROWS = 20_000


class WholeSheet(NamedTuple):
    name: str
    records: Records
    hidden: bool = False
    uncalculated: tuple[str, ...] = ()
    doubtful_marks: tuple[tuple[str, Mark], ...] = ()  # with the names of their columns


def whole_sheets(
    source: Source, decimal: DecimalMark | None, *, retype: bool
) -> Iterator[WholeSheet]:
    """Those that hold something. With `retype`, a text file's amounts and dates become real."""
    format = identify(source)
    if format in ("xlsx", "xls"):
        with open_workbook(source) as book:
            yield from (one for one in map(whole_sheet, book.sheets) if one.records.columns)
        return
    if format != "text" or source.name.lower().endswith((".json", *JSON_LINES, ".md")):
        tables = [
            (table.name, columns_of([table.header, *(cells for _, cells in table.rows)]), 1, False)
            for table in read_tables(source)
        ]
    else:
        first = next(iter(read_tables(source)), None)
        top, semicolons = (first.first_row - 1, first.separator == ";") if first else (0, False)
        tables = [("", _of_text(source), top, semicolons)]
    for name, columns, top, semicolons in tables:
        if columns:
            real, doubts = (
                _retyped(columns, top, decimal, semicolons=semicolons) if retype else (columns, ())
            )
            yield WholeSheet(name, Records(real, top), doubtful_marks=doubts)


def whole_sheet(sheet: Sheet) -> WholeSheet:
    grid = sheet.grid("kept")
    first = next(iter(sheet_tables(grid, sheet.name, ())), None)
    whole = Records(columns_of(grid.rows), first.first_row - 1 if first else 0, grid.merges)
    return WholeSheet(sheet.name, whole, sheet.hidden, tuple(sheet.uncalculated))


def _of_text(source: Source) -> list[Cells]:
    rows, batches, cells = records(sniff(source)), [], 0
    while batch := list(islice(rows, _BATCH_ROWS)):
        cells += len(batch) * max(map(len, batch))
        check_size(cells, source.name)
        batches.append((len(batch), columns_of(batch)))
    return [
        joined(
            "", [some[at] if some[at:] else Cells.of_texts("", [None] * n) for n, some in batches]
        )
        for at in range(max((len(some) for _, some in batches), default=0))
    ]


def _retyped(
    columns: list[Cells], top: int, decimal: DecimalMark | None, *, semicolons: bool
) -> tuple[list[Cells], tuple[tuple[str, Mark], ...]]:
    rows = pl.int_range(top, len(columns[0].texts), eager=True)
    bodies = [
        one.take(rows)._replace(name=one.texts[top - 1] or "" if top else "") for one in columns
    ]
    marks = decimal_marks(list(map(typed_sample, bodies)), semicolons=semicolons)
    marks = [mark.or_as_said(decimal) for mark in marks]
    found, doubts = [], []
    for cells, body, mark in zip(columns, bodies, marks, strict=True):
        origins = [Origin(len(rows), mark.mark, has_types=False)]
        kind = kind_of(body, origins)
        found.append(joined("", [cells.head(top), typed(body, kind, origins)]))
        doubts += [(body.name, mark)] if mark.doubtful and kind == "number" else []
    return found, tuple(doubts)
