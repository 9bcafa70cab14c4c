"""What lies on a page, in points, turned so that its text reads left to right and downwards."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from sayso.documents.model import Block

Point = tuple[float, float]

UNKNOWN = "\ufffd"  # for a glyph whose letter the font does not tell


class Box(Struct, gc=False):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


class Word(Box):
    """Its box is one em high, and is in the frame of its own `angle`."""

    text: str
    order: int = 0  # in which the page draws it
    angle: int = 0
    bold: bool = False
    italic: bool = False
    link: str = ""
    spaced: bool = False  # the file has a space after it, also at the end of a line
    drawn_by: bytes = b""  # the address of its text object
    is_unpainted: bool = False
    hidden: bool = False
    struck: bool = False
    is_doubtful: bool = False  # OCR was not sure of it
    is_attached: bool = False  # to the word before, whatever the room between them

    @property
    def is_garbled(self) -> bool:
        return UNKNOWN in self.text


class Placed(Box):
    """A table or picture that is ready, and only needs its turn in the reading order."""

    blocks: list[Block]


class Line(Box):
    """Words on one baseline, from the left. `size` is that of its ordinary words."""

    words: list[Word]
    size: float


Piece = Word | Placed


class Shade(Box):
    """A rectangle that is filled with a colour."""

    colour: tuple[int, int, int]


class Ink(NamedTuple):
    """What a page draws that may set out a table, or show that something is none."""

    rules: Sequence[Box] = ()
    shades: Sequence[Shade] = ()
    curves: Sequence[Box] = ()  # around what is bent or slanting


class Frame:
    """Page coordinates as seen by someone who reads text set at `angle` degrees."""

    def __init__(self, angle: int) -> None:
        self.cos, self.sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))

    def point(self, x: float, y: float) -> Point:
        """The turn is also a flip, so it is its own inverse."""
        return x * self.cos + y * self.sin, x * self.sin - y * self.cos

    def box(self, points: Iterable[Point]) -> Box:
        cos, sin = self.cos, self.sin
        xs, ys = zip(*[(x * cos + y * sin, x * sin - y * cos) for x, y in points], strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))


def line_of(words: list[Word]) -> Line:
    main = sorted(words, key=lambda word: word.top - word.bottom)[len(words) // 3]
    right = max([word.right for word in words])
    return Line(words[0].left, main.top, right, main.bottom, words, main.height)


def lines_of(words: Iterable[Word]) -> list[Line]:
    """From the top. A raised or lowered word joins the line that it half overlaps."""
    rows: list[list[Word]] = []
    top = bottom = -math.inf
    for word in sorted(words, key=lambda word: word.bottom):
        # A word several lines high, such as a drop cap, must not pull those lines together.
        if word.top == top and word.bottom == bottom:  # as most are
            pass
        elif bottom - max(top, word.top) < 0.45 * min(bottom - top, word.height) or not rows:
            rows.append([])
            top, bottom = word.top, word.bottom
        elif bottom - top < word.height < 2 * (bottom - top):
            top, bottom = word.top, word.bottom
        rows[-1].append(word)
    return [line_of(sorted(row, key=lambda word: word.left)) for row in rows]


def from_the_top(pieces: Sequence[Piece]) -> list[Line | Placed]:
    items: list[Line | Placed] = [*lines_of(piece for piece in pieces if isinstance(piece, Word))]
    items += [piece for piece in pieces if isinstance(piece, Placed)]
    return sorted(items, key=lambda item: item.top)
