"""Cells as rows of text. Positions count from 0, so `rows[6][7]` is H7."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from sayso.documents.sheets.address import address, parse_address


class Area(NamedTuple):
    rows: range
    columns: range

    @classmethod
    def parse(cls, text: str) -> "Area":
        """The area that `A1:C3` or `B2` names."""
        first, _, last = text.partition(":")
        (top, left), (bottom, right) = parse_address(first), parse_address(last or first)
        if bottom < top or right < left:
            raise ValueError(f"not an area: {text}")
        return cls(range(top - 1, bottom), range(left - 1, right))

    def address(self, sheet: str = "") -> str:
        first = address(self.rows.start + 1, self.columns.start + 1, sheet)
        single = len(self.rows) == len(self.columns) == 1
        return first if single else f"{first}:{address(self.rows.stop, self.columns.stop)}"


class Grid(Struct):
    """A row may stop at its last filled cell. A merge has its text in its first cell."""

    rows: Sequence[Sequence[str]]
    merges: Sequence[Area] = ()
    formulas: dict[tuple[int, int], str] = {}

    def text(self, row: int, column: int) -> str:
        cells = self.rows[row] if row < len(self.rows) else ()
        return cells[column] if column < len(cells) else ""
