"""XLS workbooks.

The cells come from xlrd, as office-oxide gives neither stored values nor hidden rows, and shows
`01234` as `1234` and `36:00` as a date. The pictures come from office-oxide.
"""

import io
import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any

import olefile
import xlrd

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.looks import Look
from sayso.documents.losses import loss
from sayso.documents.model import Block, Picture, Script, Source
from sayso.documents.refusals import damaged, unsupported
from sayso.documents.sheets.address import address
from sayso.documents.sheets.cell_text import (
    PLAIN,
    RichText,
    cell_text,
    decorated,
    flattened,
    in_cell_font,
    value_font,
)
from sayso.documents.sheets.formats.cell_format import CellFormat, View
from sayso.documents.sheets.formats.codes import BUILT_IN
from sayso.documents.sheets.formats.dates import DAYS_TO_1904
from sayso.documents.sheets.grid import Area
from sayso.documents.sheets.sheet import Formulas, Line, Outline, Sheet, Workbook, comment, trimmed
from sayso.documents.sheets.xls_records import Entry, drawn, entries, is_biff8
from sayso.documents.symbols.fonts import symbol_font
from sayso.documents.typed import as_text

_SCRIPTS: dict[int, Script] = {1: "sup", 2: "sub"}


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    """xlrd meets a broken record with whatever fails first."""
    try:
        yield
    except (
        xlrd.XLRDError, xlrd.formula.FormulaError, struct.error,
        ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError,
    ) as error:  # fmt: skip
        raise damaged(source) from error


@contextmanager
def open_xls(source: Source) -> Iterator[Workbook]:
    with olefile.OleFileIO(source.path) as ole:
        stream = ole.openstream("Workbook" if ole.exists("Workbook") else "Book").read()
        macros = ole.exists("_VBA_PROJECT_CUR")
    if not is_biff8(stream):
        raise unsupported(source, "Excel 95")
    with _reading(source):
        book = _Book(source, stream)
        sheets = [XlsSheet(book, entry) for entry in entries(stream)]
    yield Workbook("xls", sheets, macros, dict, book.pictures)


class _Book:
    def __init__(self, source: Source, stream: bytes) -> None:
        self.source, self.stream = source, stream
        self.cells = xlrd.open_workbook(
            file_contents=stream,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
        self.has_pictures = False
        self.format = cache(self._format)
        self.fonts = {
            number: Look(
                struck=bool(font.struck_out),
                script=_SCRIPTS.get(font.escapement, ""),
                font=symbol_font(font.name),
            )
            for number, font in enumerate(self.cells.font_list)
        }
        looks = (self.fonts.get(style.font_index, PLAIN) for style in self.cells.xf_list)
        self.telling_fonts = {style: look for style, look in enumerate(looks) if look != PLAIN}

    def _format(self, style: int) -> CellFormat:
        key = self.cells.xf_list[style].format_key
        given = self.cells.format_map[key].format_str if key in self.cells.format_map else ""
        # xlrd fills in American codes for the formats that a file names by number alone.
        stated = given and given != xlrd.formatting.std_format_strings.get(key)
        code = given if stated else BUILT_IN.get(key, "")
        return CellFormat(code, DAYS_TO_1904 * self.cells.datemode)

    def pictures(self, losses: list[Finding]) -> list[Picture]:
        """office-oxide does not say on which sheet each lies."""
        if not self.has_pictures:
            return []
        import base64

        from sayso.documents.oxide import oxide_model

        try:
            model = oxide_model(self.source, "xls")
        except InputError:
            message = tr("The pictures could not be read.", "그림을 읽지 못했습니다.")
            losses.append(loss("picture", self.source, "", message))
            return []
        items = (item for section in model["sections"] for item in section["elements"])
        images = [item for item in items if item["type"] == "image" and item.get("data")]
        return [
            Picture(
                f"image{number}.{item.get('format', 'bin')}",
                partial(base64.b64decode, item["data"]),
            )
            for number, item in enumerate(images, 1)
        ]


class XlsSheet(Sheet):
    def __init__(self, book: _Book, entry: Entry) -> None:
        super().__init__(book.source, entry.name, entry.hidden)
        self._book, self._entry = book, entry

    @cached_property
    def _sheet(self) -> Any:
        """None for a chart sheet."""
        with _reading(self.source):
            return self._book.cells.sheet_by_name(self.name) if self._entry.has_cells else None

    def lines(self, view: View, formulas: Formulas | None = None) -> Iterator[Line]:
        """An XLS file keeps formulas as compiled code, so none is given."""
        sheet = self._sheet
        with _reading(self.source):
            for row in range(sheet.nrows if sheet else 0):
                stored = enumerate(zip(sheet.row_types(row), sheet.row_values(row), strict=True))
                cells = [
                    "" if value == "" else self._cell(kind, value, row, at, view)
                    for at, (kind, value) in stored
                ]
                if view != "shown" and RichText in map(type, cells):
                    cells = [flattened(cell, view) for cell in cells]
                if trimmed(cells):
                    yield (
                        row,
                        cells,
                        row in sheet.rowinfo_map and bool(sheet.rowinfo_map[row].hidden),
                    )

    def _cell(self, kind: int, value: Any, row: int, column: int, view: View) -> str:
        style = self._sheet.cell_xf_index(row, column)
        format, font = self._book.format(style), self._book.telling_fonts.get(style, PLAIN)
        if kind != xlrd.XL_CELL_TEXT:
            text = _value_text(kind, value, format, view)
            return text if font is PLAIN else in_cell_font(text, value_font(font, view))
        text = str(value)
        if changes := self._sheet.rich_text_runlist_map.get((row, column)):
            starts = [0, *(start for start, _ in changes), len(text)]
            fonts = [None, *(self._book.fonts.get(number) for _, number in changes)]
            parts = (text[start:end] for start, end in pairwise(starts))
            text = cell_text(list(zip(parts, fonts, strict=True)))
        text = as_text(text) if view == "typed" else text
        return in_cell_font(text if view in ("stored", "kept") else decorated(text, format), font)

    def outline(self) -> Outline:
        if not (sheet := self._sheet):
            return Outline()
        return Outline(
            [
                Area(range(top, end), range(left, right))
                for top, end, left, right in sheet.merged_cells
            ],
            frozenset(column for column, info in sheet.colinfo_map.items() if info.hidden),
            [
                (Area(range(at.frowx, at.lrowx + 1), range(at.fcolx, at.lcolx + 1)), at.url_or_path)
                for at in sheet.hyperlink_list
                if at.type == "url"
            ],
        )

    def surroundings(self, losses: list[Finding]) -> Iterable[Block]:
        with _reading(self.source):
            blocks, pictures, embedded = drawn(self._book.stream, self._entry)
        self._book.has_pictures |= bool(pictures)
        if embedded:
            message = tr(
                "An embedded object was not converted.", "삽입된 개체는 변환하지 않았습니다."
            )
            losses.append(loss("embedded", self.source, self.name, message))
        notes = self._sheet.cell_note_map if self._sheet else {}
        return blocks + [
            comment(note.text, note.author, address(row + 1, column + 1, self.name))
            for (row, column), note in sorted(notes.items())
        ]


def _value_text(kind: int, value: Any, format: CellFormat, view: View) -> str:
    if kind == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if value else "FALSE"
    if kind == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(value, "#N/A"))
    if view == "shown":
        return format.shown(float(value))
    stored = format.stored(float(value))
    return format.maker(view)(stored)
