"""Tables that a file gives row by row, as DOCX, PPTX and HTML do."""

from sayso.documents.model import Block, Cell, Paragraph, Row, Run, Table
from sayso.documents.spans import header_depth

WIDEST_SPAN = 256
_WIDEST_PADDED = 1_000  # or one freakish row would multiply the size of all the others


def cell_of(blocks: list[Block]) -> str | Cell:
    """A cell that is not merged: only its text, where that says all. Tools are faster on text."""
    match blocks:
        case []:
            return ""
        case [Paragraph([run], marker="")] if run == Run(run.text):
            return run.text.strip()
    return Cell(blocks)


def merge_down(above: list[Row], column: int) -> None:
    """Extends the nearest merged cell of a column over the row that comes after `above`."""
    for distance, row in enumerate(reversed(above[-WIDEST_SPAN:]), 1):
        if column < len(row.cells) and isinstance(top := row.cells[column], Cell):
            top.rows += top.rows == distance
            return


def table_of(rows: list[Row], place: str = "", header_rows: int = 0) -> Table:
    """A table of rows that may be of unequal length. Without `header_rows`, its merges tell."""
    width = min(max((len(row.cells) for row in rows), default=0), _WIDEST_PADDED)
    for row in rows:
        if len(row.cells) < width:
            row.cells = [*row.cells, *[""] * (width - len(row.cells))]
    return Table(rows, place, header_rows or header_depth([row.cells for row in rows]))
