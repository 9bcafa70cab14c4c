"""The grids that a page's ruled lines make, and which of their cells are merged."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from sayso.documents.pdf.geometry import Box
from sayso.documents.pdf.tables.rules import NEAR, Rule, Rules

_MAX_CELLS = 50_000

Slot = tuple[int, int]  # row, column
_Boxed = TypeVar("_Boxed", bound=Box)


class Grid(NamedTuple):
    xs: list[float]
    ys: list[float]
    cells: dict[Slot, Slot]  # the first slot of each cell, and its last
    owners: dict[Slot, Slot]  # each slot, and the first of its cell
    rules: Rules

    @property
    def whole(self) -> Box:
        return Box(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    def cell_at(self, box: Box) -> Slot | None:
        row = bisect_right(self.ys, (box.top + box.bottom) / 2) - 1
        return self.owners.get((row, bisect_right(self.xs, (box.left + box.right) / 2) - 1))

    def by_cell(self, pieces: Iterable[_Boxed]) -> dict[Slot, list[_Boxed]]:
        cells = defaultdict(list)
        for piece in pieces:
            if slot := self.cell_at(piece):
                cells[slot].append(piece)
        return cells

    def box(self, first: Slot, last: Slot) -> Box:
        return Box(self.xs[first[1]], self.ys[first[0]], self.xs[last[1] + 1], self.ys[last[0] + 1])


def find_grids(rules: Rules) -> list[Grid]:
    """The smallest first, so that a table comes before the one whose cell it is in."""
    grids = filter(None, (grid_of(Rules(*group)) for group in _touching(*rules)))
    return sorted(grids, key=lambda grid: (grid.xs[-1] - grid.xs[0]) * (grid.ys[-1] - grid.ys[0]))


def _touching(across: list[Rule], down: list[Rule]) -> Iterable[tuple[list[Rule], list[Rule]]]:
    leaders = list(range(len(across) + len(down)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    xs = [rule.at for rule in down]
    for index, rule in enumerate(across, len(down)):
        for other in range(bisect_left(xs, rule.start - NEAR), bisect_right(xs, rule.end + NEAR)):
            if down[other].start - NEAR <= rule.at <= down[other].end + NEAR:
                leaders[leader(other)] = leader(index)
    groups: dict[int, tuple[list[Rule], list[Rule]]] = defaultdict(lambda: ([], []))
    for index, rule in enumerate(down + across):
        groups[leader(index)][index < len(down)].append(rule)
    return [group for group in groups.values() if all(group)]


def grid_of(rules: Rules) -> Grid | None:
    across, down = rules
    xs, ys = _borders(down, across), _borders(across, down)
    if len(xs) < 3 or len(ys) < 2 or len(xs) * len(ys) > _MAX_CELLS:
        return None
    walls = {(row, column) for column, row in _covered(down, xs, ys)}
    ceilings = set(_covered(across, ys, xs))
    grid = Grid(xs, ys, {}, {}, rules)
    rows, columns = len(ys) - 1, len(xs) - 1
    for top, left in ((row, column) for row in range(rows) for column in range(columns)):
        if (top, left) in grid.owners:
            continue
        right, bottom = left + 1, top + 1
        while right < columns and (top, right) not in walls and (top, right) not in grid.owners:
            right += 1
        span = range(left, right)
        while bottom < rows and not any(
            (bottom, column) in ceilings or (column > left and (bottom, column) in walls)
            for column in span
        ):
            bottom += 1
        grid.cells[top, left] = bottom - 1, right - 1
        grid.owners.update({(r, c): (top, left) for r in range(top, bottom) for c in span})
    return grid


def _borders(rules: list[Rule], crossing: list[Rule]) -> list[float]:
    """Korean tables are often open at the sides, where the ends of the crossing lines are."""
    borders = sorted({rule.at for rule in rules})
    start, end = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    before = [start] if start < borders[0] - 2 * NEAR else []
    after = [end] if end > borders[-1] + 2 * NEAR else []
    return before + borders + after


def _covered(rules: list[Rule], own: list[float], other: list[float]) -> Iterator[tuple[int, int]]:
    """Each border's number, with each stretch between two crossing borders that it covers."""
    middles = [(other[index] + other[index + 1]) / 2 for index in range(len(other) - 1)]
    for rule in rules:
        border = bisect_left(own, rule.at)
        for stretch in range(bisect_left(middles, rule.start), bisect_right(middles, rule.end)):
            yield border, stretch
