"""The parts of a table that lie outside its grid: names above, labels to the left, rows below."""

from bisect import bisect_right

from sayso.documents.pdf.geometry import Word, lines_of
from sayso.documents.pdf.tables.grids import Grid, grid_of
from sayso.documents.pdf.tables.headers import is_data
from sayso.documents.pdf.tables.phrases import TextRow, is_figure, text_row
from sayso.documents.pdf.tables.rules import NEAR, Rule, Rules

_REACH = 45  # points, for two or three lines
_LONGEST_LABEL = 220


def is_only_a_header(grid: Grid, words: list[Word]) -> bool:
    """Whether rows of figures go on in its columns, right under a grid of a row or two."""
    if len(grid.ys) > 3:
        return False
    rows = _rows(grid, words, grid.ys[-1], grid.ys[-1] + _REACH)
    is_close = bool(rows) and rows[0].top - grid.ys[-1] < 1.2 * rows[0].size
    has_data = any(map(is_data, _rows(grid, words, grid.ys[0], grid.ys[-1])))
    below = [row for row in rows if is_data(row) and _fills_columns(row, grid)]
    return is_close and not has_data and len(below) > 1


def with_surroundings(grid: Grid, words: list[Word]) -> Grid:
    """Grown around the names and labels of a grid that starts with figures."""
    for find in (_around_names, _around_labels):
        if more := find(grid, words):
            grid = grid_of(Rules(*(a + b for a, b in zip(grid.rules, more, strict=True)))) or grid
    return grid


def _rows(grid: Grid, words: list[Word], top: float, bottom: float) -> list[TextRow]:
    left, right = grid.xs[0], grid.xs[-1]
    near = (w for w in words if top < w.bottom - 2 < bottom and w.right > left and w.left < right)
    return [text_row(line) for line in lines_of(near)]


def _fills_columns(row: TextRow, grid: Grid) -> bool:
    columns = [
        (bisect_right(grid.xs, phrase.left + NEAR), bisect_right(grid.xs, phrase.right - NEAR))
        for phrase in row.phrases
    ]
    is_each_in_one = all(first >= last and 0 < first < len(grid.xs) for first, last in columns)
    return is_each_in_one and len(set(columns)) == len(columns) >= max(2, 0.6 * (len(grid.xs) - 1))


def _around_names(grid: Grid, words: list[Word]) -> Rules | None:
    top, edge = grid.ys[0], grid.ys[0]
    if not any(map(is_data, _rows(grid, words, top, grid.ys[1]))):
        return None
    for row in reversed(_rows(grid, words, top - _REACH, top)):
        if edge - row.bottom > row.size or is_data(row) or not _fills_columns(row, grid):
            break
        edge = row.top
    if edge == top:
        return None
    across = [Rule(y, grid.xs[0], grid.xs[-1]) for y in (edge, top)]
    return Rules(across, [Rule(x, edge, top) for x in grid.xs])


def _around_labels(grid: Grid, words: list[Word]) -> Rules | None:
    """One level with nearly each row, where the grid's own first column is figures."""
    left, whole = grid.xs[0], grid.whole
    level = [word for word in words if whole.top < word.middle < whole.bottom]
    first = [word.text for word in level if left < word.left < grid.xs[1]]
    if len(grid.ys) < 4 or sum(map(is_figure, first)) < max(2, 0.7 * len(first)):
        return None
    beside = lines_of(word for word in level if word.right < left + NEAR)
    labels = [text_row(line).phrases[-1] for line in beside]
    rows = [bisect_right(grid.ys, label.middle) for label in labels]
    if len(set(rows)) < max(len(rows), len(grid.ys) - 2):
        return None
    edge = min(label.left for label in labels) - 1
    is_in_line = all(
        grid.ys[row - 1] - 2 < label.top and label.bottom < grid.ys[row] + 2
        for row, label in zip(rows, labels, strict=True)
    )
    is_prose = sum(label.text[0].islower() for label in labels) > len(labels) / 2
    if left - edge > _LONGEST_LABEL or is_prose or not is_in_line:
        return None
    walls = [Rule(x, whole.top, whole.bottom) for x in (edge, left)]
    return Rules([Rule(y, edge, left) for y in grid.ys], walls)
