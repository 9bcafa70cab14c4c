"""Rows of values, or columns of records, to a new workbook."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from itertools import chain, count
from typing import IO, Any, NamedTuple

from sayso.contract.screen import width
from sayso.documents.xlsx_sheet import LONGEST_TEXT, Records, too_long

Value = str | int | float | Decimal | date | None

_CREATED = datetime(2000, 1, 1)  # fixed, so that the same rows give the same bytes
_ROWS_MEASURED = 200
_NARROWEST, _WIDEST = 8, 50


class Marked(NamedTuple):
    value: Value
    color: str = ""  # the fill, such as `#FFC7CE`
    comment: str = ""
    bold: bool = False


Rows = Iterable[Sequence[Value | Marked]]


def xlsx_bytes(sheets: Mapping[str, Rows | Records], *, headed: bool = False) -> bytes:
    write_xlsx(sheets, file := io.BytesIO(), headed=headed)
    return file.getvalue()


def write_xlsx(
    sheets: Mapping[str, Rows | Records], out: IO[bytes], *, headed: bool = False
) -> None:
    """Text stays text, also where it looks like a formula, a number or a link.

    With `headed`, each sheet's first row is bold and stays in view.
    """
    import xlsxwriter

    file, waiting = io.BytesIO(), []
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": _CREATED})

        @cache
        def style(color: str, bold: bool, dated: str) -> Any:
            settings = {"bg_color": color, "bold": bold, "num_format": dated}
            chosen = {name: setting for name, setting in settings.items() if setting}
            return book.add_format(chosen) if chosen else None

        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if isinstance(rows, Records):
                from sayso.documents.xlsx_records import Body

                waiting.append(Body(rows, sheet, style))
                continue
            if headed:
                sheet.freeze_panes(1, 0)
            widths: dict[int, int] = {}
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    value, color, comment, bold = cell if isinstance(cell, Marked) else Marked(cell)
                    bold = bold or (headed and row == 0)
                    _write(sheet, row, column, value, style(color, bold, _date_format(value)))
                    if comment:
                        comment = comment[: LONGEST_TEXT // 2]
                        sheet.write_comment(row, column, comment, {"x_scale": 2.5, "y_scale": 1.5})
                    # A title alone in its row runs on over its neighbours.
                    if row < _ROWS_MEASURED and any(cells[1:]):
                        widths[column] = max(widths.get(column, _NARROWEST), width(str(value)))
            for column, widest in widths.items():
                sheet.set_column(column, column, min(widest + 2, _WIDEST))
    if waiting:
        from sayso.documents.xlsx_records import write_with_bodies

        write_with_bodies(file, waiting, out)
    else:
        out.write(file.getvalue())


def sheet_names(wanted: Iterable[str]) -> list[str]:
    """As near to each as Excel allows: unique, short, and without certain signs."""
    names: dict[str, str] = {}
    for text in wanted:
        stem = re.sub(r"[\\/?*:\[\]\x00-\x1f]", "_", text)[:31].strip("' ") or "Sheet1"
        tries = chain([stem], (f"{stem[:25]} ({number})" for number in count(2)))
        name = next(one for one in tries if one.lower() not in {*names, "history"})
        names[name.lower()] = name
    return list(names.values())


def _date_format(value: Value) -> str:
    if isinstance(value, datetime):
        return "yyyy-mm-dd hh:mm"
    return "yyyy-mm-dd" if isinstance(value, date) else ""


def _write(sheet: Any, row: int, column: int, value: Value, style: Any) -> None:
    if value is None or value == "":
        sheet.write_blank(row, column, None, style)
    elif isinstance(value, str) and len(value.encode("utf-16-le", "replace")) > 2 * LONGEST_TEXT:
        raise too_long(row, column)
    elif isinstance(value, str) and value.startswith("<r>") and value.endswith("</r>"):
        # XlsxWriter takes such a string for ready-made XML. In pieces, it is escaped.
        pieces = [value[:1], value[1:2], value[2:]]
        sheet.write_rich_string(row, column, *pieces, *([style] if style else []))
    elif isinstance(value, str):
        sheet.write_string(row, column, value, style)
    elif isinstance(value, date):
        sheet.write_datetime(row, column, value, style)
    else:
        sheet.write_number(row, column, value, style)
