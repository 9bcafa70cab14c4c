"""A page's words, lines and pictures as blocks in reading order. Each word is used once."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from sayso.documents.model import Block, Cell, Row, Source, Table
from sayso.documents.pdf.columns import aligned_rows, find_gutter, phrases
from sayso.documents.pdf.forms import form_blocks
from sayso.documents.pdf.geometry import Box, Frame, Line, Placed, Word, line_of, lines_of
from sayso.documents.pdf.grids import Grid, Slot, find_grids
from sayso.documents.pdf.paragraphs import Composer
from sayso.documents.spans import spanned_table

Piece = Word | Placed

_MAX_SPLITS = 40
_CELL_PADDING = 5
_PAGE_HIGH = 450
_FRAME_WIDE = 150


class Layout:
    def __init__(
        self,
        source: Source,
        words: list[Word],
        angle: int,
        *,
        is_typeset: bool = False,
        as_form: bool = False,
    ) -> None:
        """`angle` is the one that most of the words are set at."""
        self.composer = Composer(words, is_typeset=is_typeset)
        self._source, self._words, self._angle = source, words, angle
        self._as_form = as_form

    def blocks(self, rules: list[Box], pictures: list[Placed]) -> list[Block]:
        turned = [word for word in self._words if word.angle != self._angle]
        pieces: list[Piece] = [word for word in self._words if word.angle == self._angle]
        pieces += pictures + self._turned([w for w in turned if not (w.angle - self._angle) % 90])
        for grid in find_grids(rules):
            pieces = self._with_table(grid, pieces)
        if self._as_form:
            return [*form_blocks(_from_the_top(pieces), self.composer)]
        watermarks = self._turned([word for word in turned if (word.angle - self._angle) % 90])
        return self._flow(pieces, 0) + [block for mark in watermarks for block in mark.blocks]

    def _turned(self, turned: list[Word]) -> list[Placed]:
        """Text at another angle, such as the name over a narrow column."""
        placed = []
        for (angle, _), group in groupby(turned, lambda word: (word.angle, round(word.bottom / 4))):
            line, own = line_of(list(group)), Frame(angle)
            box = Frame(self._angle).box(
                [own.point(line.left, line.top), own.point(line.right, line.bottom)]
            )
            blocks: list[Block] = [*self.composer.cell([line], line.right)]
            placed.append(Placed(box.left, box.top, box.right, box.bottom, blocks))
        return placed

    def _with_table(self, grid: Grid, pieces: list[Piece]) -> list[Piece]:
        """The pieces, with a table in place of those inside `grid`, if it is one."""
        whole = Box(grid.xs[0], grid.ys[0], grid.xs[-1], grid.ys[-1])
        inside: dict[Slot | None, list[Piece]] = defaultdict(list)
        for piece in pieces:
            fits = isinstance(piece, Word) or piece.height < whole.height
            inside[grid.cell_at(piece) if fits else None].append(piece)
        outside = inside.pop(None, [])
        is_frame = len(grid.cells) <= 4 and whole.height > _PAGE_HIGH
        is_chart = len(inside) * 25 < len(grid.cells) and (0, 1) not in inside
        if len(inside) < 2 or is_frame or is_chart:
            return pieces
        cells = []
        for (top, left), (bottom, right) in grid.cells.items():
            blocks = self._cell(inside.get((top, left), []), grid.box((top, left), (bottom, right)))
            cells.append((top, left, Cell(blocks, right - left + 1, bottom - top + 1)))
        table = spanned_table(cells, self._source)
        return [*outside, Placed(whole.left, whole.top, whole.right, whole.bottom, [table])]

    def _cell(self, pieces: list[Piece], box: Box) -> list[Block]:
        blocks: list[Block] = []
        for is_text, group in groupby(_from_the_top(pieces), lambda item: isinstance(item, Line)):
            items = list(group)
            if is_text:
                lines = [item for item in items if isinstance(item, Line)]
                blocks += self._cell_text(lines, box)
            blocks += [block for item in items if isinstance(item, Placed) for block in item.blocks]
        return blocks

    def _cell_text(self, lines: list[Line], box: Box) -> list[Block]:
        # A frame around much of a form holds labels and values of its own.
        is_frame = self._as_form and box.width > _FRAME_WIDE and lines[1:]
        if is_frame and any(len(phrases(line)) > 1 for line in lines):
            return [*form_blocks(lines, self.composer)]
        return [*self.composer.cell(lines, box.right - _CELL_PADDING)]

    def _flow(self, pieces: Sequence[Piece], splits: int) -> list[Block]:
        items = _from_the_top(pieces)
        rows: list[Sequence[Line | Placed]]
        rows = [phrases(item) if isinstance(item, Line) else [item] for item in items]
        if splits < _MAX_SPLITS and (gutter := find_gutter(rows)):
            stretch, x = gutter
            beside = _pieces(items[stretch.start : stretch.stop])
            parts = (
                _pieces(items[: stretch.start]),
                [piece for piece in beside if piece.left < x],
                [piece for piece in beside if piece.left >= x],
                _pieces(items[stretch.stop :]),
            )
            return [block for part in parts for block in self._flow(part, splits + 1)]
        return self._column(items, rows)

    def _column(
        self, items: list[Line | Placed], rows: list[Sequence[Line | Placed]]
    ) -> list[Block]:
        edges = sorted(row[0].right for row in rows if len(row) == 1 and isinstance(row[0], Line))
        right = edges[len(edges) * 9 // 10] if edges else math.inf  # a few lines may stick out
        blocks: list[Block] = []
        lines: list[Line] = []
        index = 0
        while index < len(items):
            item, table = items[index], aligned_rows(rows, index)
            index += len(table) or 1
            if isinstance(item, Line) and not table:
                lines.append(item)
                continue
            blocks += self.composer.body(lines, right)
            blocks += item.blocks if isinstance(item, Placed) else [self._unruled_table(table)]
            lines = []
        return [*blocks, *self.composer.body(lines, right)]

    def _unruled_table(self, rows: list[list[list[Word]]]) -> Table:
        def cell(words: list[Word]) -> Cell | str:
            return Cell([*self.composer.cell([line_of(words)], math.inf)]) if words else ""

        return Table([Row([cell(words) for words in row]) for row in rows])


def _from_the_top(pieces: Sequence[Piece]) -> list[Line | Placed]:
    items: list[Line | Placed] = [*lines_of(piece for piece in pieces if isinstance(piece, Word))]
    items += [piece for piece in pieces if isinstance(piece, Placed)]
    return sorted(items, key=lambda item: item.top)


def _pieces(items: list[Line | Placed]) -> list[Piece]:
    return [piece for item in items for piece in (item.words if isinstance(item, Line) else [item])]
