"""A page's straight lines, with the pieces of each put together."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sayso.documents.pdf.geometry import Box, Shade

NEAR = 3.0  # points; the two lines of a double border are one
_MAX_RULES = 2_000
_MAX_SHADES = 3_000
_STRIP = 20  # points


class Rule(NamedTuple):
    at: float
    start: float
    end: float

    def share_of(self, start: float, end: float) -> float:
        """How much of the stretch from `start` to `end` it runs along."""
        return (min(end, self.end) - max(start, self.start)) / max(end - start, 1)


class Rules(NamedTuple):
    across: list[Rule]  # from the top
    down: list[Rule]  # from the left


def rules_of(boxes: Sequence[Box]) -> Rules:
    """No rules at all for a page with so many that it is a drawing."""
    flat = [Rule((r.top + r.bottom) / 2, r.left, r.right) for r in boxes if r.width > r.height]
    tall = [Rule((r.left + r.right) / 2, r.top, r.bottom) for r in boxes if r.width <= r.height]
    across, down = joined(flat), joined(tall)
    return Rules(across, down) if len(across) + len(down) <= _MAX_RULES else Rules([], [])


def shade_edges(shades: Sequence[Shade]) -> list[Rule]:
    """The tops and bottoms that show. Word shades a cell line by line, in one colour."""
    if len(shades) > _MAX_SHADES:
        return []
    strips: dict[int, list[Shade]] = defaultdict(list)
    for shade in shades:
        for strip in range(int(shade.top // _STRIP), int(shade.bottom // _STRIP) + 1):
            strips[strip].append(shade)

    def shows(shade: Shade, y: float) -> bool:
        x = (shade.left + shade.right) / 2
        return not any(
            other.left < x < other.right and other.top < y < other.bottom
            for other in strips[int(y // _STRIP)]
            if other.colour == shade.colour
        )

    return [
        Rule(y, shade.left, shade.right)
        for shade in shades
        for y, outwards in ((shade.top, -0.3), (shade.bottom, 0.3))
        if shows(shade, y + outwards)
    ]


def joined(rules: Iterable[Rule], reach: float = NEAR) -> list[Rule]:
    """Programs draw a border cell by cell, or dash by dash. Gaps up to `reach` are closed."""
    tracks: list[list[Rule]] = []
    for rule in sorted(rules):
        if not tracks or rule.at - tracks[-1][0].at > NEAR:
            tracks.append([])
        tracks[-1].append(rule)
    whole: list[Rule] = []
    for track in tracks:
        at = track[0].at
        for _, start, end in sorted(track, key=lambda rule: rule.start):
            if whole and whole[-1].at == at and start <= whole[-1].end + reach:
                whole[-1] = Rule(at, whole[-1].start, max(end, whole[-1].end))
            else:
                whole.append(Rule(at, start, end))
    return [rule for rule in whole if rule.end - rule.start > 2 * NEAR]


def between(across: list[Rule], above: Box, below: Box) -> list[Rule]:
    """Those that run between the middles of two lines of text."""
    first = bisect_left(across, (above.middle,))
    return across[first : bisect_left(across, (below.middle,))]


def is_parted(across: list[Rule], above: Box, below: Box, left: float, right: float) -> bool:
    """Whether rules run between two lines of text, most of the way from `left` to `right`."""
    shares = (rule.share_of(left, right) for rule in between(across, above, below))
    return sum(share for share in shares if share > 0) > 0.8
