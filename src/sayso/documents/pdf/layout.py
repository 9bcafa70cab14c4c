"""A page's words, lines and pictures as blocks in reading order. Each word is used once."""

import math
from collections.abc import Sequence
from itertools import groupby

from sayso.documents.model import Block, Source
from sayso.documents.pdf.columns import find_gutter, phrases
from sayso.documents.pdf.forms import form_blocks
from sayso.documents.pdf.geometry import (
    Frame,
    Ink,
    Line,
    Piece,
    Placed,
    Word,
    from_the_top,
    line_of,
)
from sayso.documents.pdf.paragraphs import Composer
from sayso.documents.pdf.positions import SetBlock
from sayso.documents.pdf.tables.drawing_order import TALLEST_ROW
from sayso.documents.pdf.tables.finder import TableFinder

_MAX_SPLITS = 40


class Layout:
    def __init__(
        self,
        source: Source,
        words: list[Word],
        angle: int,
        ink: Ink,
        *,
        is_typeset: bool = False,
        as_form: bool = False,
    ) -> None:
        """`angle` is the one that most of the words are set at."""
        self.composer = Composer(words, is_typeset=is_typeset)
        self._words, self._angle = words, angle
        self._tables = TableFinder(source, self.composer, words, ink, as_form=as_form)
        self._as_form = as_form

    def blocks(self, pictures: list[Placed]) -> list[Block]:
        turned = [word for word in self._words if word.angle != self._angle]
        pieces: list[Piece] = [word for word in self._words if word.angle == self._angle]
        pieces += pictures + self._turned([w for w in turned if not (w.angle - self._angle) % 90])
        pieces = self._tables.with_grids(pieces)
        if self._as_form:
            return [*form_blocks(from_the_top(pieces), self.composer)]
        watermarks = self._turned([word for word in turned if (word.angle - self._angle) % 90])
        return self._flow(self._tables.with_banded(pieces), 0) + [
            block for mark in watermarks for block in mark.blocks
        ]

    def positions(self, blocks: list[Block]) -> list[SetBlock]:
        """Of the paragraphs and tables among `blocks`, in their order."""
        both: list[SetBlock] = [*self.composer.positions, *self._tables.positions]
        known = {id(item.block): item for item in both}
        return [known[id(block)] for block in blocks if id(block) in known]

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

    def _flow(self, pieces: Sequence[Piece], splits: int) -> list[Block]:
        items = from_the_top(pieces)
        rows: list[Sequence[Line | Placed]]
        rows = [phrases(item) if isinstance(item, Line) else [item] for item in items]
        if splits < _MAX_SPLITS and (gutter := find_gutter(rows)):
            stretch, x = gutter
            if len(stretch) <= TALLEST_ROW:  # the columns may be one row of a table
                with_tables = self._tables.with_aligned(items, is_one_column=False)
                if len(with_tables) < len(items):
                    return self._flow(_pieces(with_tables), splits + 1)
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
        if sum(len(row) > 1 for row in rows) > 1:
            items = self._tables.with_aligned(items, is_one_column=True)
        blocks: list[Block] = []
        for is_text, group in groupby(items, lambda item: isinstance(item, Line)):
            run = list(group)
            if is_text:
                blocks += self.composer.body([one for one in run if isinstance(one, Line)], right)
            blocks += [block for one in run if isinstance(one, Placed) for block in one.blocks]
        return blocks


def _pieces(items: list[Line | Placed]) -> list[Piece]:
    return [piece for item in items for piece in (item.words if isinstance(item, Line) else [item])]
