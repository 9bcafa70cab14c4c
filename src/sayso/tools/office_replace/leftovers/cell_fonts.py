"""Cells whose own font shows what their string does not hold: "ü" in Wingdings is ✓."""

from collections.abc import Iterator

from sayso.documents.model import Source
from sayso.documents.sheets.address import address
from sayso.documents.sheets.cell_text import RichText, cell_text
from sayso.documents.sheets.workbook import open_workbook
from sayso.tools.office_replace.leftovers.needles import Needles, Sighting


def shown_by_font(source: Source, needles: Needles) -> Iterator[tuple[str, list[Sighting]]]:
    """These are never replaced, as the string may be shared with cells in other fonts."""
    with open_workbook(source, calculate=False) as book:
        for sheet in book.sheets:
            for row, cells in enumerate(sheet.grid("shown").rows, 1):
                for column, cell in enumerate(cells, 1):
                    if isinstance(cell, RichText) and (found := needles.in_text(cell)):
                        held = needles.in_text(cell_text(cell.parts))
                        yield address(row, column, sheet.name), found[len(held) :]
