"""A column of values that keeps its types and number formats."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

import polars as pl

from sayso.documents.sheets.formats.cell_format import CellFormat

PLAIN_NUMBER = r"^-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?$"
PLAIN_DAY = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}"

format_of = lru_cache(1024)(CellFormat)

_DAYS_TO_1970 = 25_569
_FIRST_TRUE_DAY = 61  # Excel counts a 29 February 1900


class Cells(NamedTuple):
    """A cell with a form, the code of a number format, is a number or a date. Any other is text.

    Such a cell's text has the one spelling of the `stored` view: `1234.5`, `2024-01-05 09:30:00`.
    """

    name: str
    texts: pl.Series
    forms: pl.Series

    @classmethod
    def of_texts(
        cls, name: str, texts: pl.Series | Sequence[str | None], form: str = ""
    ) -> "Cells":
        texts = pl.Series(texts, dtype=pl.String)
        return cls(name, texts, _repeated(form or None, len(texts)))

    def take(self, positions: pl.Series | list[int]) -> "Cells":
        return Cells(self.name, self.texts.gather(positions), self.forms.gather(positions))

    def head(self, count: int) -> "Cells":
        return Cells(self.name, self.texts.head(count), self.forms.head(count))

    def under(self, *texts: str | None) -> "Cells":
        """With `texts`, such as its name, as its first cells."""
        return joined(self.name, [Cells.of_texts("", texts), self])

    @property
    def are_numbers(self) -> pl.Series:
        return self.forms.is_not_null() & self.texts.str.contains(PLAIN_NUMBER).fill_null(False)

    def serials(self) -> pl.Series:
        """What a workbook stores for each number or date, as text. Null for the other cells."""
        texts = self.texts.set(self.forms.is_null(), None) if self.forms.has_nulls() else self.texts
        dated = [form for form in self.forms.unique() if form and not format_of(form).is_quantity]
        if not dated:
            return texts
        text = pl.first()
        day = text.str.head(10).str.to_date("%Y-%m-%d", strict=False).cast(pl.Int32) + _DAYS_TO_1970
        day = day - (day < _FIRST_TRUE_DAY).cast(pl.Int32)
        serial = day.cast(pl.String)
        if texts.str.contains(":", literal=True).any():
            clock = text.str.extract_groups(r"(\d+):(\d\d):(\d\d)$").struct
            hours, minutes, seconds = (clock[at].cast(pl.Float64) for at in range(3))
            moment = day.fill_null(0) + (hours * 3600 + minutes * 60 + seconds) / 86_400
            serial = pl.coalesce(moment.cast(pl.String), serial)
        return texts.to_frame().select(pl.coalesce(serial, text)).to_series()

    def shown(self) -> list[str]:
        """As a sheet displays them."""
        cells = zip(self.texts, self.forms, self.serials(), strict=True)
        return [
            format_of(form).shown(float(serial)) if serial else text or ""
            for text, form, serial in cells
        ]


def joined(name: str, pieces: Sequence[Cells]) -> Cells:
    """One under the other."""
    texts, forms = [piece.texts for piece in pieces], [piece.forms for piece in pieces]
    return Cells(name, pl.concat(texts), pl.concat(forms))


def forms_of(cells: Sequence[str]) -> pl.Series:
    """Of a column in the `kept` view."""
    kinds = list(map(type, cells))
    codes = {kind: getattr(kind, "form", None) for kind in set(kinds)}
    if len(codes) == 1:
        return _repeated(codes[kinds[0]], len(kinds))
    return pl.Series(list(map(codes.__getitem__, kinds)), dtype=pl.String)


def _repeated(text: str | None, times: int) -> pl.Series:
    """`pl.repeat` would start a query, which costs more than a small table's reading."""
    return pl.Series([text], dtype=pl.String).new_from_index(0, times)


def columns_of(rows: Sequence[Sequence[str]]) -> list[Cells]:
    """Of a grid in the `kept` view, or of any rows of text."""
    return [
        Cells("", pl.Series(cells, dtype=pl.String).replace("", None), forms_of(cells))
        for cells in zip_longest(*rows, fillvalue="")
    ]
