"""A document a portion at a time: from a position, or around a place or some words."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from sayso.documents.matching import plain
from sayso.documents.model import Block, Row, Section, Table
from sayso.documents.pieces import text_of

MOST_PARTS = 200
_MOST_CELLS = 6_000
_PARTS_BEFORE = 12
_CELL = re.compile(r"(?:(?P<sheet>.*)!)?[A-Z]{1,3}(?P<row>\d{1,7})(?:, \w+)?|line (?P<line>\d+)")
_REMARKS = re.compile(r" \((?:nearby|앞뒤|struck out|hidden).*")


class Part(NamedTuple):
    """A block, or one row of a table. Tables stream, so a row brings its table's header along."""

    position: int
    place: str
    item: Block | Row
    table: Table | None = None
    row: int = 0  # in its table, from 0
    header: tuple[Row, ...] = ()

    @property
    def text(self) -> str:
        if not isinstance(self.item, Row):
            return text_of([self.item])
        return "\n".join(c if isinstance(c, str) else text_of(c.blocks) for c in self.item.cells)


class Portion(NamedTuple):
    parts: list[Part]
    has_more: bool
    target: int | None = None  # the position of what was asked for


def parts_of(blocks: Iterable[Block]) -> Iterator[Part]:
    position, around = 0, ""
    for block in blocks:
        place = block.place or around
        around = place if isinstance(block, Section) else around
        if not isinstance(block, Table):
            yield Part(position, place, block)
            position += 1
            continue
        header: tuple[Row, ...] = ()
        for index, row in enumerate(block.rows):
            yield Part(position, place, row, block, index, header)
            header += (row,) if index < block.header_rows else ()
            position += 1


def starting_at(parts: Iterator[Part], offset: int, most: int = MOST_PARTS) -> Portion:
    taken, cells, rest = [], 0, islice(parts, offset, None)
    for part in rest:
        taken.append(part)
        cells += len(part.item.cells) if isinstance(part.item, Row) else 0
        if len(taken) >= most or cells >= _MOST_CELLS:
            break
    return Portion(taken, next(rest, None) is not None)


def around(parts: Iterator[Part], place: str, words: re.Pattern[str] | None) -> Portion:
    """A page is many parts, of which the one with the `words` is meant. If absent, the start."""

    def has_words(part: Part) -> bool:
        return bool(words and words.search(plain(part.text)))

    place = _REMARKS.sub("", place)
    cell = _CELL.fullmatch(place)
    start: list[Part] = []
    before: deque[Part] = deque(maxlen=_PARTS_BEFORE)
    for part in parts:
        if _is_at(part, place, cell) if place else has_words(part):
            rest = starting_at(chain([part], parts), 0)
            there = (one for one in rest.parts if _is_at(one, place, cell) and has_words(one))
            return Portion([*before, *rest.parts], rest.has_more, next(there, part).position)
        before.append(part)
        start += [part] if len(start) <= MOST_PARTS else []
    return starting_at(iter(start), 0)


def _is_at(part: Part, place: str, cell: re.Match[str] | None) -> bool:
    if not (part.table and isinstance(part.item, Row)):
        is_notes = getattr(part.item, "kind", "") == "notes"
        return place == part.place or (is_notes and place == f"{part.place}, notes")
    if cell and part.item.number:
        row = int(cell["row"] or cell["line"])
        return part.item.number >= row and (cell["sheet"] or "") == part.table.sheet
    return place == part.place or place.startswith(f"{part.place}, row {part.row + 1},")
