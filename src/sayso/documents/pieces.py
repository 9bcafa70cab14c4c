"""A document's text, piece by piece, each with the place where a person would look."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from sayso.documents.model import Aside, Block, Code, Paragraph, Picture, Section, Table, Verbatim
from sayso.documents.sheets.address import address

Piece = tuple[str, str]  # place, plain text


def pieces(blocks: Iterable[Block], around: str = "") -> Iterator[Piece]:
    """Each paragraph, cell, line, title and alt text that is not empty, in reading order.

    A block with no place of its own takes that of what holds it: `around`, or its section.
    """
    for block in blocks:
        place = block.place or around
        match block:
            case Verbatim() | Paragraph() | Code():
                text = block.text
            case Picture():
                text = block.alt
            case Section():
                around, text = place, block.title
            case Table():
                yield from _cells(block, place)
                continue
            case Aside(kind="notes"):
                yield from ((f"{place}, notes", text) for _, text in pieces(block.blocks))
                continue
            case Aside():
                yield from pieces(block.blocks, place)
                continue
            case _:
                assert_never(block)
        if text:
            yield place, text


def _cells(table: Table, place: str) -> Iterator[Piece]:
    for index, row in enumerate(table.rows):
        for position, cell in enumerate(row.cells):
            if cell == "":
                continue
            if table.sheet:
                here = address(row.number, table.first_column + position, table.sheet)
            else:
                here = cell_place(place, index, position)
            if isinstance(cell, str):
                yield here, cell
            else:
                yield from ((here, text) for _, text in pieces(cell.blocks))


def cell_place(table: str, row: int, column: int) -> str:
    """`table 1, row 3, column 2`, for a table that is on no sheet. Positions count from 0."""
    return f"{table}, row {row + 1}, column {column + 1}".removeprefix(", ")


def text_of(blocks: Iterable[Block]) -> str:
    """The plain text of `blocks`, such as a cell's, a line for each piece."""
    return "\n".join(text for _, text in pieces(blocks))
