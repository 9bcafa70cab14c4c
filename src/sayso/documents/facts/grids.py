"""Each label of a document with the text that stands with it: in its line, beside it or below."""

import re
from collections.abc import Collection, Iterable, Iterator
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from sayso.documents.facts.cells import Cell, Grid
from sayso.documents.facts.headings import NO_HEADING, Heading, Headings
from sayso.documents.facts.labels import ITEMS, TOTALS, Label, label_of
from sayso.documents.facts.lines import Inline, inline_pairs
from sayso.documents.facts.values import bare, values_of

# The headings of boxes that each take one part of a date, or one digit.
_UNITS = re.compile("[년월일조억만천백십원]|공란수")


class Rank(IntEnum):
    """A lower one is more surely about the whole document."""

    OWN = 0
    TOTAL = 1  # where a column meets the row that adds it up
    ITEM = 2


class Pair(NamedTuple):
    written: str
    label: Label
    text: str  # empty for a blank that was not filled in
    place: str
    heading: Heading
    rank: Rank = Rank.OWN


class Wanted(NamedTuple):
    """The keys that were asked for, which count as labels and as headings, known or not."""

    labels: Collection[str]
    blocks: Collection[str]


def pairs_of(
    grids: Iterable[Grid], wanted: Wanted, heading: Heading = NO_HEADING
) -> Iterator[Pair]:
    """`heading` is that of the cell which holds the grids."""
    for grid in grids:
        reader = _GridReader(grid, wanted, heading)
        yield from reader.pairs()
        heading = reader.headings.last


class _GridReader:
    def __init__(self, grid: Grid, wanted: Wanted, heading: Heading) -> None:
        self._grid, self._wanted = grid, wanted
        self._inline = {cell: self._inline_pairs(cell) for cell in grid.cells}
        self._labels = {cell for cell in grid.cells if self._is_label_cell(cell)}
        self.headings = Headings(grid, heading, self._labels, self._is_value, wanted.blocks)

    def _is_label(self, text: str) -> bool:
        label = label_of(text)
        return label.is_known or any(key in self._wanted.labels for key in label.keys)

    def _inline_pairs(self, cell: Cell) -> list[Inline]:
        return [] if cell.inner else inline_pairs(cell.text, self._is_label)

    def _is_label_cell(self, cell: Cell) -> bool:
        if pairs := self._inline[cell]:
            return not pairs[-1].text
        has_value = cell.inner and re.search(r"[:：]\s*\S|\d{3}", cell.text)
        return not has_value and self._is_label(cell.text) and not self._is_name_under_label(cell)

    def _is_name_under_label(self, cell: Cell) -> bool:
        first, _, rest = cell.text.partition("\n")
        return (
            bool(rest)
            and len(first) > 1
            and label_of(first).is_listed
            and not label_of(cell.text).is_listed
        )

    def _is_value(self, cell: Cell) -> bool:
        if cell in self._labels or any(pair.is_sure for pair in self._inline[cell]):
            return False
        return not (cell.inner and re.match(r"[^\d\n]{1,20}[:：]", cell.text))

    def pairs(self) -> Iterator[Pair]:
        for cell in self._grid.cells:
            if cell in self._labels:
                yield from self._labelled(cell)
            elif cell.inner:
                yield from pairs_of(cell.inner, self._wanted, self.headings.of(cell))
            heading = None
            for pair in self._inline[cell]:
                if label_of(pair.label).is_party:
                    heading = Heading.named(pair.label)
                if pair.text and (pair.is_sure or self._is_in_a_list(cell)):
                    under = heading or self.headings.of(cell)
                    yield Pair(pair.label, label_of(pair.label), pair.text, cell.place, under)

    def _is_in_a_list(self, cell: Cell) -> bool:
        """`상호 한빛전자` is a pair among lines like it, where `Vendor Agreement` is a title."""
        near = [*self._grid.across(cell, cell.top - 1), *self._grid.below(cell)]
        return not (self._grid.ruled or cell.is_bold) and any(self._inline[other] for other in near)

    def _labelled(self, cell: Cell) -> Iterator[Pair]:
        written = self._inline[cell][-1].label if self._inline[cell] else cell.text
        if [one.text for one in self._grid.below(cell)] == ["년", "월", "일"]:
            written += "" if label_of(written).kind == "date" else "일자"  # a tax invoice's 작성
        label = label_of(written)

        def pair(text: str, at: Cell, rank: Rank = Rank.OWN) -> Pair:
            return Pair(written, label, text, at.place, self.headings.of(cell, at), rank)

        beside = list(takewhile(self._is_value, self._grid.after(cell)))
        beside = [one for one in beside if one.text not in (":", "：")]
        is_over = self._heads_a_column(cell, label, beside)
        if is_over and (column := list(self._column(cell, label))):
            yield from (pair(*value) for value in column)
        elif beside and not is_over and self._reaches(cell, label, beside):
            yield from (pair(*value) for value in self._row(cell, label, beside))
        elif not (label.is_party or self._is_in_item_header(cell)) and (
            self._grid.ruled or self._inline[cell]
        ):
            yield pair("", cell)

    def _heads_a_column(self, cell: Cell, label: Label, beside: list[Cell]) -> bool:
        """Whether its value is below it, not beside it."""
        grid, below = self._grid, self._grid.below(cell)
        if not below:
            return False
        if any(_UNITS.fullmatch(one.text) for one in below[1:]):
            return True
        if not self._is_value(below[0]):
            return not beside
        if label.kind in ("date", "amount") and beside:
            return not self._joined(beside, label) and not any(map(_has_digits, beside[:1]))
        if not beside:
            return self._is_over_its_value(cell, label, below[0])
        if not grid.ruled and label.is_party and beside[0].left > below[0].right:
            return not self._inline[cell] or not any(map(self._is_value, grid.after(below[0])[:1]))
        if _has_digits(beside[0]):
            return False
        if cell.is_bold and not below[0].is_bold and beside[0].is_bold:
            return True
        # An unknown word beside it is a heading too, if the cells do not take turns as in a form.
        row = [one for one in grid.row(cell.top) if one.top == cell.top]
        if any(map(_has_digits, row)) or self._inline[cell]:
            return False
        at = row.index(cell)
        is_out_of_turn = any(
            one in self._labels and not label_of(one.text).is_party
            for one in row[(at + 1) % 2 :: 2]
        )
        under = [one for head in row if head in self._labels for one in grid.below(head)]
        if any(one in self._labels for one in under):
            return False
        return (
            is_out_of_turn
            or any(map(_has_digits, under))
            or (len(row) > 2 and len(row) % 2 == 1 and len(beside) > 1)
        )

    def _is_over_its_value(self, cell: Cell, label: Label, below: Cell) -> bool:
        """With nothing beside it, it may be a blank in a form, over a label that is not known."""
        grid = self._grid
        neighbours = [*grid.after(cell)[:1], *grid.before(cell)[:1]]
        is_in_a_row = any(
            one in self._labels
            and (one.left == cell.right or one.right == cell.left or not grid.ruled)
            and one.top == cell.top
            and one.bottom == cell.bottom
            for one in neighbours
        )
        if label.kind in ("date", "amount", "code") and _has_digits(below):
            above = grid.across(cell, cell.top - 1)  # labels in a stack, and then their values
            return is_in_a_row or not (
                above
                and above[0] in self._labels
                and not label_of(above[0].text).is_party
                and not above[0].is_bold
                and not grid.ruled
            )
        if (self._inline[cell] or (self._inline[below] and not grid.ruled)) and not label.is_party:
            return False
        following = grid.after(below)[:1]
        has_own_value = (
            following and self._is_value(following[0]) and not grid.across(following[0], cell.top)
        )
        is_sentence = re.search(r"[다요]\.?$", below.text) and " " in below.text
        if label.is_party and not grid.ruled:
            return not is_sentence
        return (is_in_a_row and not (has_own_value and self._is_form_row(cell))) or not (
            has_own_value or is_sentence
        )

    def _is_form_row(self, cell: Cell) -> bool:
        return any(self._is_value(one) for one in self._grid.row(cell.top))

    def _reaches(self, cell: Cell, label: Label, beside: list[Cell]) -> bool:
        """Past an empty cell, words may be the next label, and not this one's value."""
        first = beside[0]
        if first.left == cell.right or self._grid.after(cell)[0] is not first:
            return first.bottom <= cell.bottom or not label_of(first.text).is_party
        if label.kind in ("date", "amount") or _has_digits(first):
            return True
        return not self._grid.ruled and (
            len(beside) == 1 or not bare(beside[1].text) or beside[1].left > first.right
        )

    def _row(
        self, cell: Cell, label: Label, beside: list[Cell]
    ) -> Iterator[tuple[str, Cell, Rank]]:
        """One value, or one for each column where the row's label is that of several."""
        if joined := self._joined(beside, label):
            figures = [
                one for one in beside if label.kind == "amount" and values_of(one.text, "amount")
            ]
            if len(figures) < 2 or joined != beside[0].text:
                yield joined, beside[0], Rank.OWN
                return
            is_total = label.keys[0] in TOTALS
            totals = [one for one in figures if self._is_under(one, TOTALS)] if is_total else []
            rank = Rank.TOTAL if is_total else Rank.OWN
            yield from ((one.text, one, rank) for one in totals or figures)
            return
        for one in beside if self._is_each_in_a_block(cell, beside) else beside[:1]:
            yield _own_text(one, label), one, Rank.OWN

    def _is_each_in_a_block(self, cell: Cell, beside: list[Cell]) -> bool:
        blocks = {self.headings.of(cell, one).key for one in beside} - {""}
        return len(blocks) == len(beside)

    def _is_under(self, cell: Cell, keys: Collection[str]) -> bool:
        above = (one for row in range(cell.top - 1, -1, -1) for one in self._grid.across(cell, row))
        head = next((one for one in above if one in self._labels), None)
        return head is not None and label_of(head.text).keys[0] in keys

    def _joined(self, cells: list[Cell], label: Label) -> str:
        """The text of a date, an amount or a number, which may be spread over several cells."""
        texts = [cell.text for cell in cells]
        boxes = list(takewhile(lambda text: re.fullmatch(r"[\d,₩-]", text), texts))
        if len(boxes) > 2 and label.kind != "date":
            return "".join(boxes)
        if label.kind not in ("date", "amount"):
            return ""
        tries = [" ".join(texts[:count]) for count in range(1, min(len(texts), 6) + 1)]
        tries += ["-".join(texts[:3])] if label.kind == "date" else []
        return next((text for text in tries if values_of(text, label.kind)), "")

    def _column(self, cell: Cell, label: Label) -> Iterator[tuple[str, Cell, Rank]]:
        grid, below = self._grid, self._grid.below(cell)
        if any(_UNITS.fullmatch(one.text) for one in below[1:]):
            spare = [box for one in below if one.text == "공란수" for box in grid.below(one)]
            boxes = [one for one in grid.across(cell, below[0].bottom) if one not in spare]
            if boxes and (joined := self._joined(boxes, label)):
                yield joined, boxes[0], Rank.OWN
            return
        is_items = self._is_in_item_header(cell)
        heads = [label_of(one.text) for one in grid.row(cell.top)]
        has_amounts = len(heads) > 2 and any(head.kind == "amount" for head in heads)
        is_list = is_items or (len(heads) > 1 and (has_amounts or not label.is_party))
        rank = Rank.ITEM if is_items or self._has_total(cell) else Rank.OWN
        row = cell.bottom
        while cells := grid.row(row):
            is_total = row > cell.bottom and any(
                set(label_of(one.text).keys) & TOTALS for one in cells[:2]
            )
            own = [
                one
                for one in cells
                if one.top == row and one in self._labels and not label_of(one.text).is_party
            ]
            values = [one for one in grid.across(cell, row) if one.top == row]
            if row > cell.bottom and not is_total and (own or not self._is_like(row, cell.bottom)):
                return
            if values and self._is_value(values[0]):
                text = self._joined(values, label) or _own_text(values[0], label)
                yield text, values[0], Rank.TOTAL if is_total else rank
            elif values and not is_total:
                return
            if is_total or not is_list:
                return
            row += 1

    def _has_total(self, cell: Cell) -> bool:
        rows = takewhile(bool, map(self._grid.row, range(cell.bottom + 1, cell.bottom + 200)))
        first = next((row for row in rows if any(one in self._labels for one in row)), None)
        return bool(
            first
            and set(label_of(first[0].text).keys) & TOTALS
            and any(map(_has_digits, self._grid.across(cell, first[0].top)))
        )

    def _is_like(self, row: int, first: int) -> bool:
        """Whether `row` is one more record, and not a remark below the table."""
        cells, model = self._grid.row(row), self._grid.row(first)
        return 2 * len(cells) > len(model) and all(map(self._is_value, cells[1:]))

    def _is_in_item_header(self, cell: Cell) -> bool:
        row = self._grid.row(cell.top)
        heads = [one for one in row if one in self._labels and label_of(one.text).keys[:1]]
        return (
            len(heads) > 1
            and not any(map(_has_digits, row))
            and any(label_of(one.text).keys[0] in ITEMS for one in heads)
        )


def _has_digits(cell: Cell) -> bool:
    return re.search(r"\d", cell.text) is not None


def _own_text(cell: Cell, label: Label) -> str:
    """Under a party's name stands its address."""
    return cell.text.partition("\n")[0] if label.is_party else cell.text
