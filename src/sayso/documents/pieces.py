"""A document's text, piece by piece, each with the place where a person would look."""

from collections.abc import Iterable, Iterator

from sayso.documents.marks import has_marks, marked_text, remark, searchable_text
from sayso.documents.model import Aside, Block, Paragraph, Picture, Row, Section, Table
from sayso.documents.sheets.address import address

Located = tuple[str, Block | str]  # a place, and a block or the text of a plain cell


def pieces(
    blocks: Iterable[Block], *, numbered: bool = False, all_scripts: bool = False
) -> Iterator[tuple[str, str]]:
    """Each paragraph, cell, line, title and alt text that is not empty, after its place."""
    for place, item in located(blocks):
        if text := own_text(item, numbered=numbered, all_scripts=all_scripts):
            yield place, text


def own_text(item: Block | str, *, numbered: bool = False, all_scripts: bool = False) -> str:
    """Without that of the blocks inside it. If `numbered`, a list item starts with its number."""
    match item:
        case str():
            return item
        case Paragraph():
            text = searchable_text(item.runs, all_scripts=all_scripts)
            return f"{item.marker} {text}" if numbered and item.marker.strip("-") else text
        case Picture():
            return item.alt
        case Section():
            return item.title
        case Table() | Aside():
            return ""
    return item.text


def located(blocks: Iterable[Block]) -> Iterator[Located]:
    """As `walk`, for showing text without its marks: `page 2 (struck out)` is a place here."""
    for place, item in walk(blocks):
        if isinstance(item, Paragraph) and has_marks(item.runs) and (said := remark(item.runs)):
            place = f"{place} ({said})".lstrip()
        yield place, item


def walk(blocks: Iterable[Block], around: str = "") -> Iterator[Located]:
    """Each block, and then what is inside it, in reading order.

    A block with no place of its own takes that of what holds it: `around`, or its section.
    """
    for block in blocks:
        place = block.place or around
        yield place, block
        match block:
            case Section():
                around = place
            case Table():
                yield from _cells(block, place)
            case Aside(kind="notes"):
                yield from ((f"{place}, notes", item) for _, item in walk(block.blocks))
            case Aside():
                yield from walk(block.blocks, place)


def _cells(table: Table, place: str) -> Iterator[Located]:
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
                yield from ((here, item) for _, item in walk(cell.blocks))


def cell_place(table: str, row: int, column: int) -> str:
    """`table 1, row 3, column 2`, for a table that is on no sheet. Positions count from 0."""
    return f"{table}, row {row + 1}, column {column + 1}".removeprefix(", ")


def text_of(blocks: Iterable[Block]) -> str:
    """The plain text of `blocks`, such as a cell's, a line for each piece."""
    return "\n".join(text for _, text in pieces(blocks))


def row_texts(row: Row) -> list[str]:
    return [cell if isinstance(cell, str) else text_of(cell.blocks) for cell in row.cells]


def marked_text_of(blocks: Iterable[Block]) -> str:
    """As `text_of`, with what is struck out, raised or hidden marked so."""
    texts = (
        marked_text(item.runs) if isinstance(item, Paragraph) else own_text(item)
        for _, item in walk(blocks)
    )
    return "\n".join(filter(None, texts))
