"""Rows that people keep among their records: units, totals, notes, and the header said again."""

import re
from collections.abc import Sequence

import polars as pl

from sayso.documents.tables import DataTable
from sayso.documents.tables.frames import EXTRA, ROW
from sayso.documents.tables.model import tidy
from sayso.documents.tables.values import read_number

_LABEL_COLUMNS = 3
_TOTAL = (
    r"(?i)^[\s\[(<]*(?:(?:\S{1,8} )?(?:[합총소누]\s*계|총\s*합\s*계?)|계|[合小総]\s*計"
    r"|(?:grand |sub-? ?)?totals?|sum)[\s\])>:]*$"
)
_UNIT = r"(?i)\s*(?:[(\[][^\d()\[\]]{1,12}[)\]]|-|%|(?:천|백?만)?원|[개명건]|ea|kg|krw|usd)\s*$"
_NOTE = r"(?i)^\s*(?:※|\*\s|#\s|```|(?:주|비고|출처|자료|참고|notes?|source)\s*\d?\s*[:)])"


def without_asides(frame: pl.DataFrame, table: DataTable) -> tuple[pl.DataFrame, list[int]]:
    """The records, and the numbers of the other rows."""
    header = table.header
    if len(header) < 2 or table.counted_in:
        return frame, []
    label = pl.coalesce(map(str, range(min(_LABEL_COLUMNS, len(header)))))
    first_name = next(filter(None, header), "")
    doubtful = frame.filter(label.str.contains(f"{_TOTAL}|{_NOTE}") | (label == first_name))
    rows = zip(doubtful[ROW], doubtful.drop(ROW, EXTRA).iter_rows(), strict=True)
    asides = [row for row, cells in rows if _is_aside([tidy(c or "") for c in cells], header)]
    if frame.height and frame[ROW][0] == table.first_row and _is_units(frame.row(0)[1:]):
        asides.insert(0, table.first_row)
    return (frame.filter(~pl.col(ROW).is_in(asides)) if asides else frame), asides


def _is_units(cells: Sequence[str | None]) -> bool:
    return all(re.match(_UNIT, text) for text in cells if text)


def _is_aside(cells: list[str], header: Sequence[str]) -> bool:
    """A customer may be called Total. But then the row has other words in it."""
    label, *others = list(filter(None, cells)) or [""]
    if re.match(_NOTE, label):
        return not others
    if re.match(_TOTAL, label):
        return all(
            text in ("-", label) or read_number(text) or read_number(text, ",") for text in others
        )
    return cells == list(header)
