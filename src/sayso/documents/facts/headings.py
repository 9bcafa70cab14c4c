"""The block that a label is in: `공급자` down its side, over its columns, or in a line above."""

import re
from collections.abc import Callable, Collection
from itertools import groupby
from typing import NamedTuple

from sayso.documents.facts.cells import Cell, Grid
from sayso.documents.facts.labels import CORNERS, label_of

_DECORATED = re.compile(r"[\[<【〈《■□▣◆◇●▶]|\d{1,2}\. |[IVXⅠ-Ⅻ]+\. ")
_OPENING = re.compile(r"[(\[<【][^)\]>】]+[)\]>】](?= *\w)")  # `(근로자) 성명: 홍길동`
_SENTENCE = re.compile(r"[다요]\s?\.$")


class Heading(NamedTuple):
    written: str = ""
    key: str = ""
    party: str = ""
    has_name: bool = False  # as `Bill To: Acme` has. A name further down is another party's

    @classmethod
    def named(cls, text: str) -> "Heading":
        text, _, name = text.replace("：", ":").partition(":")
        label = label_of(text)
        if not label.keys:
            return cls()
        written = " ".join(re.sub(r"\(.*\)(?<!^.)|^\W*\d+\.|[^\w\s]", "", text).split()) or text
        return cls(
            written if written.isascii() else written.replace(" ", ""),
            label.keys[0],
            label.party,
            bool(name.strip()),
        )


NO_HEADING = Heading()


class Headings:
    """Those of one grid. `outer` is in force where it begins, and `last` where it ends."""

    def __init__(
        self,
        grid: Grid,
        outer: Heading,
        labels: Collection[Cell],
        is_value: Callable[[Cell], bool],
        asked: Collection[str],
    ) -> None:
        """The `asked` keys count as headings, known or not."""
        self._asked = asked
        self._grid, self._labels, self._is_value = grid, labels, is_value
        self._sides = self._spelled_down()
        # For each row, the headings over it, each with the column where it starts.
        self._over: dict[int, list[tuple[Cell | None, Heading]]] = {}
        current: list[tuple[Cell | None, Heading]] = [(None, outer)]
        for top, cells in groupby(grid.cells, lambda cell: cell.top):
            current = self._starting(list(cells)) or current
            self._over[top] = current
        is_carried = len(current) == 1 and not grid.ruled
        self.last = current[0][1] if is_carried else Heading()

    def of(self, label: Cell, value: Cell | None = None) -> Heading:
        value = value or label
        for side in self._grid.before(value):
            if side is not label and (heading := self._at_the_side(side, label)):
                return heading
        over = self._over[label.top]
        # A heading that is centred over two columns may start after its labels do.
        started = [heading for cell, heading in over if cell is None or cell.left < value.right]
        if len(over) > 1 and not self._grid.ruled and value is label:
            return min(over, key=lambda one: _distance(one[0], label))[1]
        return started[-1] if started else over[0][1]

    def _at_the_side(self, side: Cell, label: Cell) -> Heading | None:
        if side in self._sides:
            return self._sides[side]
        is_tall = side.bottom - side.top > label.bottom - label.top and side.left < label.left
        following = self._grid.after(side)[:1]
        leads_labels = following and following[0] in self._labels
        is_party = label_of(side.text).is_party and (side.top > label.top or leads_labels)
        return Heading.named(side.text) if is_party or (is_tall and leads_labels) else None

    def _starting(self, row: list[Cell]) -> list[tuple[Cell | None, Heading]]:
        """The headings that this row puts over the rows from here on."""
        heads = [cell for cell in row if cell.bottom == cell.top + 1 and cell not in self._sides]
        parties = [cell for cell in heads if label_of(_naming(cell)).is_party]
        if parties and (
            not self._grid.ruled
            or not any(map(self._is_value, self._grid.after(parties[0])[:1]))
            or len(parties) > 1
        ):
            return [(cell, _heading_of(cell)) for cell in parties]
        if columns := self._over_columns(row):
            return [(cell, Heading.named(cell.text)) for cell in columns]
        if len(row) == 1 and heads and not re.search("[:：]", text := row[0].text):
            is_wide = (
                self._grid.ruled and row[0].right - row[0].left > 1 and row[0] not in self._labels
            )
            if label_of(text).keys and (
                _DECORATED.match(text)
                or is_wide
                or self._is_asked(row[0])
                or self._is_title(row[0])
            ):
                return [(None, NO_HEADING if _SENTENCE.search(text) else Heading.named(text))]
        return []

    def _is_asked(self, cell: Cell) -> bool:
        return any(key in self._asked for key in label_of(cell.text).keys)

    def _is_title(self, cell: Cell) -> bool:
        """Bold, and over a form. Right under a party's word, it is that party's name."""
        if not cell.is_bold or cell in self._labels:
            return False
        if any(label_of(one.text).is_party for one in self._grid.row(cell.top - 1)):
            return False
        following = self._grid.row(cell.bottom)
        return cell is self._grid.cells[-1] or (len(following) > 1 and following[0] in self._labels)

    def _over_columns(self, row: list[Cell]) -> list[Cell]:
        """`변경 전` and `변경 후`, in a row after `구분` and over a row with a label of its own."""
        has_corner = not CORNERS.isdisjoint(label_of(row[0].text).keys)
        heads = row[has_corner:]
        if len(heads) < 2 or not all(label_of(cell.text).keys for cell in heads):
            return []
        if any(map(self._is_asked, heads)):
            return heads
        under = self._grid.row(row[0].bottom)
        is_matrix = has_corner and len(under) == len(row) and under[0] in self._labels
        return heads if is_matrix and all(map(self._is_value, [*heads, *under[1:]])) else []

    def _spelled_down(self) -> dict[Cell, Heading]:
        """A party's word with a letter in each row, in cells that are not merged."""
        found: dict[Cell, Heading] = {}
        for cell in self._grid.cells:
            letters = [cell]
            while len(letters[-1].text) == 1 and cell not in found and len(letters) < 6:
                below = self._grid.below(letters[-1])
                if not below or len(below[0].text) != 1:
                    break
                letters.append(below[0])
            word = "".join(letter.text for letter in letters)
            if len(letters) > 1 and label_of(word).is_party:
                found |= dict.fromkeys(letters, Heading.named(word))
        return found


def _naming(cell: Cell) -> str:
    """The part of its text that may name a party."""
    opening = _OPENING.match(cell.text)
    return opening[0] if opening else re.split("[:：]", cell.text)[0]


def _heading_of(cell: Cell) -> Heading:
    return Heading.named(_naming(cell) if _OPENING.match(cell.text) else cell.text)


def _distance(heading: Cell | None, cell: Cell) -> int:
    if heading is None:
        return 0
    return max(heading.left - cell.right + 1, cell.left - heading.right + 1, 0)
