"""What tells a chart or a diagram from a table: both have lines, and labels that line up."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from sayso.documents.pdf.geometry import Box, Ink, Piece, Word
from sayso.documents.pdf.tables.arranging import TextTable
from sayso.documents.pdf.tables.grids import Grid, Slot
from sayso.documents.pdf.tables.phrases import is_figure

_TICK = re.compile(r"[$€£]?(-?\d{1,15}(?:\.\d{1,6})?)%?")
_FEWEST_TICKS = 4
_MOST_PANELS = 8  # charts that share a frame
_LEGEND_HIGH = 45  # points


def value_axes(words: Sequence[Word]) -> list[Box]:
    """Round numbers that fall by equal steps down the page, equally and well apart."""
    sides: dict[tuple[str, int], list[tuple[Word, float]]] = defaultdict(list)
    for word in words:
        if word.text[-1] in "05%2468" and (found := _TICK.fullmatch(_plain(word.text))):
            for side in (("left", round(word.left / 4)), ("right", round(word.right / 4))):
                sides[side].append((word, float(found[1])))
    axes = []
    for ticks in sides.values():
        ticks.sort(key=lambda tick: tick[0].top)
        start = 0
        steps = [(b.top - a.top, high - low) for (a, high), (b, low) in pairwise(ticks)]
        for end in range(1, len(steps) + 1):
            pitch, step = steps[start]
            if end < len(steps) and abs(steps[end][0] - pitch) < 1.5 and _same(steps[end][1], step):
                continue
            (top, high), (bottom, _) = ticks[start], ticks[end]
            is_round = step > 0 and _same(round(high / step) * step, high) and high < 30 * step
            if is_round and end - start + 1 >= _FEWEST_TICKS and pitch > 1.3 * top.height:
                axes.append(Box(top.left, top.top, top.right, bottom.bottom))
            start = end
    return axes


def _plain(text: str) -> str:
    return re.sub(r",(?=\d{3})", "", text).replace(",", ".").replace("−", "-")


def _same(one: float, other: float) -> bool:
    return abs(one - other) <= 1e-6 * abs(other)


def overlap(one: Box, other: Box) -> float:
    """The area that they share."""
    width = min(one.right, other.right) - max(one.left, other.left)
    return max(width, 0) * max(min(one.bottom, other.bottom) - max(one.top, other.top), 0)


class Drawings:
    """The curves, bars and axes of a page."""

    def __init__(self, words: Sequence[Word], ink: Ink) -> None:
        self._words, self._curves, self._shades = words, ink.curves, ink.shades
        self.charts: list[Box] = []  # the grids that turned out to be no tables

    @cached_property
    def _axes(self) -> list[Box]:
        return value_axes(self._words)

    def is_chart_grid(self, grid: Grid, filled: Mapping[Slot, Sequence[Piece]]) -> bool:
        """Mostly empty, and with a curve, bars or an axis, or without a blank form's names."""
        whole, share = grid.whole, len(filled) / len(grid.cells)
        if len(grid.cells) <= _MOST_PANELS:
            drawn = sum(curve.width * curve.height for curve in self._within(whole))
            has_axes = any(overlap(axis, whole) > 0 for axis in self._axes)
            if has_axes and drawn > 0.05 * whole.width * whole.height:
                return True
        texts = (p.text for pieces in filled.values() for p in pieces if isinstance(p, Word))
        if all(map(is_figure, texts)) and (
            self._within(whole) or self._has_axis(whole) or self._has_bars(whole)
        ):
            return True
        if share > 0.7:
            return False
        if not _has_full_rule(grid):
            return True
        tops = ([slot for slot in grid.cells if slot[0] == row] for row in range(3))
        side = [slot for slot in grid.cells if slot[1] == 0]
        is_named = any(
            len(names) > 1 and sum(slot in filled for slot in names) >= max(2, 0.7 * len(names))
            for names in (*tops, side)
        )
        plotted = sum(_crosses_cells(curve, grid) for curve in self._within(whole))
        if is_named:
            return share < 0.5 and (plotted > 2 or self._has_axis(whole) or self._has_bars(whole))
        return share < 0.3 or plotted > 0 or self._has_axis(whole) or self._has_bars(whole)

    def is_chart_text(self, box: TextTable) -> bool:
        """Whether a would-be table is a legend, or the labels in and around a drawing."""
        cells, slots = len(box.cells), (box.cells[-1].row + 1) * len(box.columns)
        if cells < 40 and sum(self._has_swatch(cell.words[0]) for cell in box.cells) > 0.6 * cells:
            return True
        is_sparse, is_small = cells < 0.8 * slots, cells < 16
        charted = max((overlap(chart, box) for chart in self.charts), default=0)
        if charted > 0.25 * box.width * box.height and (is_sparse or is_small):
            return True
        if box.height < _LEGEND_HIGH and (is_sparse or is_small):
            around = Box(box.left, box.top - _LEGEND_HIGH, box.right, box.bottom)
            if any(c.height > 30 for c in self._within(around)) or self._is_under_axis(box):
                return True
        if any(c.width * c.height > 0.04 * box.width * box.height for c in self._within(box)):
            return is_sparse or is_small or self._has_axis(box)
        return self._has_bars(box) or ((is_sparse or slots < 24) and self._has_axis(box))

    def _has_swatch(self, word: Word) -> bool:
        return any(
            shade.top < word.middle < shade.bottom
            and 0 < word.left - shade.right < 2 * word.height
            and shade.width < 4 * word.height
            and shade.height < 1.6 * word.height
            for shade in self._shades
        )

    def _is_under_axis(self, box: Box) -> bool:
        return any(
            -10 < box.top - axis.bottom < 20 and box.left - 40 < axis.right < box.right
            for axis in self._axes
        )

    def _has_bars(self, box: Box) -> bool:
        """Shapes that start level and differ in length, and are not the shading behind text."""
        lengths: dict[tuple[int, int], list[Box]] = defaultdict(list)
        for bar in self._shades:
            if overlap(bar, box) > 0.5 * bar.width * bar.height:
                lengths[round(bar.left), round(bar.height)].append(bar)
                lengths[round(bar.bottom), -round(bar.width)].append(bar)
        for (_, thickness), bars in lengths.items():
            sizes = {round((bar.width + bar.height) / 3): bar for bar in bars}.values()
            if thickness < 0 and len({round(bar.left) for bar in sizes}) >= 4:  # upright ones
                return True
            if len(sizes) >= 3 and sum(map(self._is_blank, sizes)) >= max(3, len(sizes) / 2):
                return True
        return False

    def _is_blank(self, box: Box) -> bool:
        return not any(
            box.top < word.middle < box.bottom and box.left < word.left < box.right
            for word in self._words
        )

    def _has_axis(self, box: Box) -> bool:
        around = Box(box.left - 25, box.top, box.right + 25, box.bottom)
        return any(
            overlap(axis, around) > 0 and min(axis.bottom, box.bottom) - max(axis.top, box.top)
            > box.height / 3
            for axis in self._axes
        )  # fmt: skip

    def _within(self, box: Box) -> list[Box]:
        """A rounded frame or band, which is as wide as the text, is no drawing in it."""
        return [
            curve
            for curve in self._curves
            if overlap(curve, box) > 0.3 * curve.width * curve.height
            and not (curve.left < box.left + 3 and curve.right > box.right - 3)
        ]


def _has_full_rule(grid: Grid) -> bool:
    """Two lines run most of the way across a table, but not across boxes joined by lines."""
    return sum(rule.share_of(grid.xs[0], grid.xs[-1]) > 0.6 for rule in grid.rules.across) > 1


def _crosses_cells(curve: Box, grid: Grid) -> bool:
    """Not the slash through a corner cell or through cells that are left blank."""
    sides = ((grid.xs, curve.left), (grid.xs, curve.right), (grid.ys, curve.top))
    return not all(any(abs(border - at) < 3 for border in borders) for borders, at in sides)
