"""RTF has no columns. Each row says only where its own cells end, and which are merged."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct

from sayso.documents.model import Block, Cell, Row, Table
from sayso.documents.rows import WIDEST_SPAN, cell_of, merge_down, table_of

LAYOUT_WORDS = ("trowd", "trleft", "cellx", "clmrg", "clvmgf", "clvmrg")


class RowLayout(Struct, frozen=True):
    """It holds for each row until the next `trowd`. `merges` has a cell's number with its word."""

    edges: tuple[int, ...] = (0,)
    merges: frozenset[tuple[int, str]] = frozenset()

    def after(self, word: str, number: int) -> "RowLayout":
        """`word` is one of `LAYOUT_WORDS`."""
        if word == "trowd":
            return RowLayout()
        if len(self.edges) > WIDEST_SPAN:
            return self
        if word == "trleft":
            return RowLayout((number, *self.edges[1:]), self.merges)
        if word == "cellx":
            return RowLayout((*self.edges, number), self.merges)
        return RowLayout(self.edges, self.merges | {(len(self.edges) - 1, word)})


WrittenRow = tuple[list[list[Block]], RowLayout]  # the content of each cell


def laid_out(written: Sequence[WrittenRow], place: str) -> Table:
    """The columns are those of the row with the most cells."""
    fullest, layout = max(written, key=lambda row: len(row[0]))
    grid = layout.edges[: len(fullest) + 1]
    rows: list[Row] = []
    for contents, layout in written:
        edges = layout.edges[: len(contents) + 1]
        is_measured = len(contents) < len(edges) < len(grid)
        starts = _snapped(edges, grid) if is_measured else range(len(contents) + 1)
        rows.append(Row(_cells(contents, starts, layout, rows)))
    return table_of(rows, place)


def _snapped(edges: Sequence[int], grid: Sequence[int]) -> list[int]:
    """The nearest line of `grid` for each edge, such that every cell has a column of its own."""
    lines = [-1]
    for number, edge in enumerate(edges):
        after = min(max(bisect_left(grid, edge), 1), len(grid) - 1)
        nearest = after if grid[after] - edge < edge - grid[after - 1] else after - 1
        lines.append(min(max(nearest, lines[-1] + 1), len(grid) - len(edges) + number))
    return lines[1:]


def _cells(
    contents: list[list[Block]], starts: Sequence[int], layout: RowLayout, above: list[Row]
) -> list[str | Cell]:
    cells: list[str | Cell] = [""] * starts[-1]
    first = 0  # of the cells that are merged across
    for number in range(1, len(contents) + 1):
        if number < len(contents) and (number, "clmrg") in layout.merges:
            continue
        blocks = [block for content in contents[first:number] for block in content]
        column, columns = starts[first], starts[number] - starts[first]
        if (first, "clvmrg") in layout.merges:
            merge_down(above, column)
        is_merged = columns > 1 or (first, "clvmgf") in layout.merges
        cells[column] = Cell(blocks, columns) if blocks and is_merged else cell_of(blocks)
        first = number
    return cells
