"""The rows of a long sheet, for `xlsx_writer`.

XlsxWriter takes some microseconds for each cell. So it lays out the workbook, and the rows are
written as XML by polars, a column at a time, and put into their sheets.
"""

import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from typing import IO, Any

import polars as pl

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.screen import width
from sayso.documents.sheets.address import MAX_COLUMNS, MAX_ROWS, address, column_letters
from sayso.documents.tables.cells import Cells
from sayso.documents.typed import GENERAL
from sayso.documents.xlsx_sheet import LONGEST_TEXT, Records, too_long

_HEADER_COLOR = "#E8EEF4"
_BATCH_CELLS = 400_000
_MEASURED = 12  # cells of a column: so many of the first, and of the longest
_NARROWEST, _WIDEST = 8, 60
_BYTES_A_CELL = 80  # at most, besides its text
_UNSAFE = r"[&<>\x00-\x08\x0b-\x1f\x{fffe}\x{ffff}]|_x[0-9A-Fa-f]{4}_"
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {
    chr(code): f"_x{code:04X}_" for code in (*range(9), *range(11, 32), 0xFFFE, 0xFFFF)
}
_DATA = re.compile(rb"<sheetData>.*</sheetData>|<sheetData/>", re.DOTALL)


def check_fits(records: Records) -> None:
    """Raises what would keep Excel from opening the sheet whole."""
    rows = len(records.columns[0].texts) if records.columns else 0
    if rows > MAX_ROWS or len(records.columns) > MAX_COLUMNS:
        raise InputError(
            tr(
                f"{rows:,} rows of {len(records.columns):,} columns do not fit an Excel sheet, "
                f"which holds {MAX_ROWS:,} rows of {MAX_COLUMNS:,}.",
                f"{rows:,}행 {len(records.columns):,}열은 엑셀 시트 하나에 들어가지 않습니다 "
                f"(한도: {MAX_ROWS:,}행 {MAX_COLUMNS:,}열).",
            ),
            tr("Keep it as CSV, or take fewer files.", "CSV로 저장하거나 파일 수를 줄이세요."),
            rule_id="output.too_large",
        )
    for column, cells in enumerate(records.columns):
        for row in (cells.texts.str.len_bytes() > LONGEST_TEXT).arg_true():
            if len(cells.texts[row].encode("utf-16-le")) > 2 * LONGEST_TEXT:
                raise too_long(row, column)


class Body:
    """Making it lays out XlsxWriter's `sheet`. Once the workbook is closed, it has its `xml`."""

    def __init__(self, records: Records, sheet: Any, style: Callable[..., Any]) -> None:
        check_fits(records)
        self.part = f"xl/worksheets/sheet{sheet.index + 1}.xml"
        self._columns, self._top = columns, top = records.columns, records.top
        self._height = len(columns[0].texts) if columns else 0
        forms = sorted({form for cells in columns for form in cells.forms.unique() if form})
        self._styles = {form: style("", False, form) for form in forms if form != GENERAL}
        self._header = style(_HEADER_COLOR, True, "")
        for rows, across in records.merges:
            if len(rows) * len(across) > 1:
                sheet.merge.append([rows.start, across.start, rows.stop - 1, across.stop - 1])
        # A format gets its number only if a cell has it. These cells give way to the real ones.
        for row, format in enumerate([self._header, *self._styles.values()]):
            sheet.write_blank(row, 0, None, format)
        for at, cells in enumerate(columns):
            sheet.set_column(at, at, _width(cells, top))
        if top and columns:
            sheet.freeze_panes(top, 0)
            sheet.autofilter(top - 1, 0, self._height - 1, len(columns) - 1)
            sheet.repeat_rows(top - 1)
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)

    @property
    def most_bytes(self) -> int:
        texts = sum(cells.texts.str.len_bytes().cast(pl.Int64).sum() for cells in self._columns)
        return 2 * int(texts) + _BYTES_A_CELL * self._height * len(self._columns)

    def xml(self, laid_out: bytes) -> Iterator[bytes]:
        before, after = _DATA.split(laid_out)
        area = f"A1:{address(self._height or 1, len(self._columns) or 1)}"
        yield re.sub(rb'(?<=<dimension ref=")[^"]*', area.encode(), before) + b"<sheetData>"
        step = max(1, _BATCH_CELLS // max(1, len(self._columns)))
        for start in range(0, self._height, step):
            yield self._rows(start, min(step, self._height - start))
        yield b"</sheetData>" + after

    def _rows(self, start: int, count: int) -> bytes:
        number = pl.col("row")
        frame = {"row": pl.int_range(start + 1, start + count + 1, eager=True).cast(pl.String)}
        styles = {form: f'" s="{format.xf_index}' for form, format in self._styles.items()}
        pieces = [pl.lit('<row r="'), number, pl.lit('">')]
        for at, whole in enumerate(self._columns):
            cells = Cells("", whole.texts.slice(start, count), whole.forms.slice(start, count))
            style = cells.forms.replace_strict(styles, default="", return_dtype=pl.String)
            if start < self._top <= start + count:
                style = style.scatter(self._top - 1 - start, f'" s="{self._header.xf_index}')
            serials = cells.serials()
            frame |= {f"s{at}": style, f"v{at}": serials, f"t{at}": _escaped(cells.texts)}
            opening = [pl.lit(f'<c r="{column_letters(at + 1)}'), number, pl.col(f"s{at}")]
            value = pl.concat_str(*opening, pl.lit('"><v>'), f"v{at}", pl.lit("</v></c>"))
            spaced = (
                ' xml:space="preserve"' if cells.texts.str.contains(r"^\s|\s$|\n").any() else ""
            )
            inline = pl.lit(f'" t="inlineStr"><is><t{spaced}>')
            text = pl.concat_str(*opening, inline, f"t{at}", pl.lit("</t></is></c>"))
            kinds = {0: [value], count: [text]}.get(serials.null_count(), [value, text])
            pieces.append(pl.coalesce(kinds))
        rows = pl.DataFrame(frame).select(
            pl.concat_str(*pieces, pl.lit("</row>"), ignore_nulls=True)
        )
        rows.write_csv(out := BytesIO(), include_header=False, quote_style="never")
        return out.getvalue()


def write_with_bodies(laid_out: BytesIO, bodies: Sequence[Body], out: IO[bytes]) -> None:
    waiting = {body.part: body for body in bodies}
    with (
        zipfile.ZipFile(laid_out) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as new,
    ):
        for name in old.namelist():
            body = waiting.get(name)
            is_huge = body is not None and body.most_bytes > zipfile.ZIP64_LIMIT
            with new.open(name, "w", force_zip64=is_huge) as part:
                part.writelines(body.xml(old.read(name)) if body else [old.read(name)])


def _escaped(texts: pl.Series) -> pl.Series:
    if not texts.str.contains(_UNSAFE).any():
        return texts
    return texts.str.replace_all(r"_(x[0-9A-Fa-f]{4}_)", "_x005F_${1}").str.replace_many(_ESCAPES)


def _width(cells: Cells, top: int) -> int:
    """Of the header and what is under it. A title above runs on over its neighbours."""
    first = max(top - 1, 0)
    lengths = cells.texts.slice(first).str.len_bytes().fill_null(0)
    longest = lengths.arg_sort(descending=True).head(_MEASURED) + first
    measured = [*range(first, min(first + _MEASURED, len(cells.texts))), *longest]
    widths = [width(text[:_WIDEST]) for text in cells.take(measured).shown()]
    # The header shares its cell with the filter's button.
    widest = max(_NARROWEST, *widths, sum(widths[:1]) + (2 if top else 0))
    return min(widest + 2, _WIDEST)
