"""Columns of records to a staged workbook or CSV file, and to a screen."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import partial

from sayso.commands.common.outputs import stage_named
from sayso.commands.framework.context import Context
from sayso.contract import blocks
from sayso.contract.language import Text
from sayso.documents.csv_writer import write_csv
from sayso.documents.tables.cells import PLAIN_DAY, Cells
from sayso.documents.typed import GENERAL
from sayso.documents.xlsx_records import check_fits
from sayso.documents.xlsx_sheet import Records
from sayso.documents.xlsx_writer import Rows, sheet_names, write_xlsx
from sayso.tools.tables.cell_types import AMOUNT_NAME, evened
from sayso.tools.tables.sums import plain
from sayso.workspace.changes import Producer
from sayso.workspace.kinds import extension_of

_EMPTY_WORKBOOK_BYTES = 5_400
_BARE_NUMBER = re.compile(rf"{GENERAL}|0\.0+")


def records(columns: Sequence[Cells]) -> Records:
    return Records([evened(cells).under(cells.name) for cells in columns])


def stage_sheets(path: str, sheets: Mapping[str, Records | Rows], context: Context) -> str:
    """A CSV file holds only the first sheet. Gives the output's label."""
    tables = [sheet for sheet in sheets.values() if isinstance(sheet, Records)]
    size = sum(cells.texts.estimated_size() for table in tables for cells in table.columns)
    produce: Producer
    if extension_of(path) == "csv":
        produce = partial(write_csv, tables[0].columns)
    else:
        for table in tables:
            check_fits(table)
        size += _EMPTY_WORKBOOK_BYTES
        produce = partial(write_xlsx, dict(zip(sheet_names(sheets), sheets.values(), strict=True)))
    return stage_named(path, produce, int(size), context)


def table_block(title: Text, columns: Sequence[Cells], most: int = 0) -> blocks.Table:
    """The first `most` rows (0: all), under their header also where there is only plain text."""
    shown = [cells.head(most) if most else cells for cells in columns]
    heads = [
        blocks.Column(Text(one.name, one.name), "count" if one.are_numbers.any() else "text")
        for one in shown
    ]
    rows = list(zip(*map(_on_screen, shown), strict=True))
    return blocks.Table(title, heads, rows).headed()


def _on_screen(cells: Cells) -> list[blocks.Cell]:
    """An amount is a number. A year, a date or a percentage is as its sheet shows it."""
    shown = map(_dated, cells.texts, cells.forms, cells.shown())
    cells_of = zip(_values(cells), cells.forms, shown, strict=True)
    is_amount = AMOUNT_NAME.search(cells.name)
    return [
        _with_cents(value, form)
        if form
        and not isinstance(text, blocks.Dated)
        and ("," in form or (is_amount and _BARE_NUMBER.fullmatch(form)))
        else text
        for value, form, text in cells_of
    ]


def _with_cents(value: blocks.Cell, form: str) -> blocks.Cell:
    """With the two decimals that its format shows."""
    if ".00" in form and isinstance(value, int | Decimal):
        whole, _, decimals = f"{Decimal(value):f}".partition(".")
        return Decimal(f"{whole}.{decimals:0<2}")
    return value


def _dated(stored: str | None, form: str | None, shown: str) -> str:
    if form and stored and re.match(PLAIN_DAY, stored):
        with suppress(ValueError):  # Excel has a 29 February 1900
            moment = datetime.fromisoformat(stored)
            return blocks.Dated.of(moment if ":" in stored else moment.date(), shown)
    return shown


def _values(cells: Cells) -> list[blocks.Cell]:
    pairs = zip(cells.texts, cells.are_numbers, strict=True)
    return [plain(Decimal(text)) if is_number else text for text, is_number in pairs]


def json_rows(columns: Sequence[Cells], most: int = 0) -> list[dict[str, object]]:
    """A number that a float cannot hold exactly is given as text."""

    def exact(value: object) -> object:
        if not isinstance(value, Decimal):
            return value
        return float(value) if Decimal(repr(float(value))) == value else f"{value:f}"

    values = [map(exact, _values(cells.head(most) if most else cells)) for cells in columns]
    names = [cells.name for cells in columns]
    return [dict(zip(names, row, strict=True)) for row in zip(*values, strict=True)]
