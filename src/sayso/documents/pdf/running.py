"""Running headers and footers: the lines that stand in the same margin of several pages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sayso.documents.model import Aside, Block
from sayso.documents.pdf.columns import phrases
from sayso.documents.pdf.geometry import Box
from sayso.documents.pdf.page import Page
from sayso.documents.pdf.positions import SetParagraph

Side = Literal["header", "footer"]

_MARGIN = 0.085  # of the page's height; word processors start the text an inch down
_NUMBERED_MARGIN = 0.16  # a line with the page's number is no body text, so it may be further in
_LARGEST = 1.3  # times the body text; more is a title, as each form in a batch has
_NUMBER = re.compile(
    r"^(?:[A-Z]{1,3}-)?(\d{1,4})(?:$| ?\|)|\| ?(\d{1,4})$|[-–—] ?(\d{1,4}) ?[-–—](?!\S)"
    r"|\b(?:page|p\.|seite|페이지) ?(\d{1,4})\b"
    r"|(?<![\d/.-])(\d{1,4}) ?(?:쪽|페이지|ページ|(?:/|of) ?\d{1,4}(?![\d/]))",
    re.IGNORECASE,
)
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (number // 10) + _UNITS[number % 10]: number for number in range(1, 40)}


class _Key(NamedTuple):
    side: Side
    text: str  # without the page's number
    offset: int | None  # from the page's place in the file to the number on it


def take_running_lines(pages: Sequence[Page], body_size: float) -> tuple[list[Block], list[Block]]:
    """Takes them off the pages, and gives the headers and the footers as each first stands."""
    found: dict[_Key, list[tuple[Page, SetParagraph]]] = defaultdict(list)
    for page in pages:
        for side, item in in_margins(page):
            if item.first.size <= _LARGEST * body_size:
                for key in _keys(side, item, page):
                    found[key].append((page, item))
    asides: dict[Side, list[Block]] = {"header": [], "footer": []}
    taken: set[int] = set()
    for key, places in sorted(found.items(), key=lambda pair: pair[0].offset is None):
        page, first = places[0]
        level = [
            (other, item)
            for other, item in places
            if abs(_depth(key.side, item, other) - _depth(key.side, first, page)) < 4
            and id(item.block) not in taken
        ]
        if len({other.number for other, _ in level}) >= (2 if len(pages) < 6 else 3):
            taken.update(id(item.block) for _, item in level)
            asides[key.side].append(Aside(key.side, [first.block], place=page.place))
    for page in pages:
        page.remove(taken)
    return asides["header"], asides["footer"]


def in_margins(page: Page) -> Iterator[tuple[Side, SetParagraph]]:
    """The short paragraphs at the top or bottom that white space parts from the rest."""
    sides: tuple[Side, ...] = ("header", "footer")
    for side in sides:
        items = sorted(page.positions, key=lambda item: _depth(side, item, page))
        outer: list[SetParagraph] = []
        reach, is_numbered = 0.0, False
        for item in items:
            depth = _depth(side, item, page)
            if outer and depth - reach > 0.8 * outer[-1].first.size:
                if reach < (_NUMBERED_MARGIN if is_numbered else _MARGIN) * page.box.height:
                    yield from ((side, one) for one in outer)
                outer, is_numbered = [], False
            if not isinstance(item, SetParagraph) or item.height > 3.6 * item.first.size:
                break
            if depth > _NUMBERED_MARGIN * page.box.height:
                break
            outer.append(item)
            reach, is_numbered = max(reach, depth + item.height), is_numbered or any(_numbers(item))


def _depth(side: Side, box: Box, page: Page) -> float:
    return box.top - page.box.top if side == "header" else page.box.bottom - box.bottom


def _numbers(item: SetParagraph) -> Iterator[str]:
    """Those that are written as a page's is. `Invoice 1002` counts up too, but is not."""
    for phrase in phrases(item.first) + phrases(item.last):
        if (text := " ".join([word.text for word in phrase.words])) in _ROMAN:
            yield text
        for found in _NUMBER.finditer(text):
            yield from filter(None, found.groups())


def _keys(side: Side, item: SetParagraph, page: Page) -> Iterator[_Key]:
    text = f"{item.block.marker} {item.block.text}"
    for number in dict.fromkeys(_numbers(item)):
        # `2 / 2` has the number of pages too, which stays.
        masked = re.sub(rf"(?<![\da-z/])(?<!of )(?<!/ ){number}(?![\da-z])", "#", text)
        value = int(number) if number.isdecimal() else _ROMAN[number]
        yield _Key(side, masked, value - page.number)
    yield _Key(side, text, None)
