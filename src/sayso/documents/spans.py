"""A table from cells that each know their row, their column and how far they span."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from sayso.documents.model import Cell, Row, Source, Table
from sayso.documents.refusals import too_large

AddressedCell = tuple[int, int, Cell]  # row, column

MAX_CELLS = 20_000_000
_MAX_HEADER_ROWS = 3


def spanned_table(cells: Sequence[AddressedCell], source: Source, place: str = "") -> Table:
    """A row or column in which no cell starts is only an offset between borders, and goes."""
    tops, lefts = sorted({cell[0] for cell in cells}), sorted({cell[1] for cell in cells})
    if len(tops) * len(lefts) > MAX_CELLS:
        raise too_large(source)
    grid: list[list[str | Cell]] = [[""] * len(lefts) for _ in tops]
    for top, left, cell in cells:
        row, column = bisect_left(tops, top), bisect_left(lefts, left)
        earlier = grid[row][column]
        grid[row][column] = Cell(
            earlier.blocks + cell.blocks if isinstance(earlier, Cell) else cell.blocks,
            columns=max(1, bisect_left(lefts, left + cell.columns) - column),
            rows=max(1, bisect_left(tops, top + cell.rows) - row),
        )
    return Table([Row(row) for row in grid], place, header_depth(grid))


def placed(rows: Iterable[Iterable[Cell]]) -> Iterator[list[AddressedCell]]:
    """Addresses for rows that leave out the cells that a merge covers, as those of HTML do."""
    free_from: dict[int, int] = {}  # for a column, the first row that no merge covers
    for row, cells in enumerate(rows):
        line, column = [], 0
        for cell in cells:
            while free_from.get(column, 0) > row:
                column += 1
            line.append((row, column, cell))
            free_from |= dict.fromkeys(range(column, column + cell.columns), row + cell.rows)
            column += cell.columns
        yield line


def header_depth(grid: Sequence[Sequence[str | Cell]]) -> int:
    """More than one where each top cell is either a group's name or as deep as the header."""
    top = [cell for row in grid[:1] for cell in row if isinstance(cell, Cell)]
    depth = top[0].rows if top else 1
    if not 1 < depth <= min(_MAX_HEADER_ROWS, len(grid) - 1):
        return 1
    if any(isinstance(cell, str) and cell for cell in grid[0]):  # one row deep, over no group
        return 1
    groups = [cell for cell in top if cell.rows != depth]
    below = [cell for row in grid[1:depth] for cell in row if isinstance(cell, Cell)]
    is_header = all(cell.columns > 1 for cell in groups) and all(c.blocks for c in groups + below)
    return depth if groups and is_header else 1
