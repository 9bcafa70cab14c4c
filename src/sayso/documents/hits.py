"""What a search finds in one file."""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct

from sayso.contract.report import Finding
from sayso.workspace.names import nfc

ONLY_DELETED = "search.only_deleted"  # the gap of a file that has the text in a tracked deletion


class Hit(Struct, gc=False):
    place: str
    text: str
    is_context: bool = False


class Match(Struct, gc=False):
    place: str
    text: str  # the line, paragraph or cell
    at: int

    def hit(self, before: int, length: int) -> Hit:
        return Hit(self.place, excerpt(self.text, self.at - before, length))


class Found(Struct, gc=False):
    """`total` places match, of which `hits` are the first. `gap` says what was not searched."""

    total: int
    hits: list[Hit]
    gap: Finding | None = None
    passages: Sequence[list[Hit]] = ()  # runs of hits and what stands around them, if asked for


class Tally:
    """Counts matches, and keeps the first `most` (0: all). With None, one is enough."""

    def __init__(self, most: int | None) -> None:
        self.total = 0
        self.kept: list[Match] = []
        self.gap: Finding | None = None
        self.room = 0 if most is None else most or math.inf
        self.wants_one = most is None

    @property
    def is_done(self) -> bool:
        return self.wants_one and self.total > 0

    def add(self, matches: Iterable[Match]) -> None:
        for match in matches:
            self.total += 1
            if self.room:
                self.room -= 1
                self.kept.append(match)
            elif self.wants_one:
                return

    def add_unkept(self, count: int) -> None:
        self.total += min(count, 1) if self.wants_one else count

    def note(self, gap: Finding | None) -> None:
        """Only the first gap is told, and none once the one match that was wanted is found."""
        if not (self.gap or self.is_done):
            self.gap = gap


def excerpt(text: str, first: int, length: int) -> str:
    """All of a short `text`, and of a long one the part from `first`."""
    text = nfc(text)
    if len(text) <= length:
        return " ".join(text.split())
    first = max(first, 0)
    words = " ".join(text[first : first + length].split())
    return ("…" if first else "") + words + ("…" if first + length < len(text) else "")
