"""Text with a line through it. A PDF has only the line, or an annotation that draws one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec import structs
from pypdfium2 import raw

from sayso.documents.pdf.geometry import Box, Frame, Word

# In ems above the baseline. An underline is lower, and the border of a cell lower or higher.
_LOWEST, _HIGHEST = 0.14, 0.52
_THICKEST, _OVERSHOOT = 0.25, 1.5  # ems

Stretch = tuple[float, float]


def with_strikes(
    words: list[Word], rules: list[Box], marked: list[Box], angle: int, text_page: Any
) -> tuple[list[Word], list[Box]]:
    """The words, cut where a line ends inside one, and the rules that strike nothing out.

    `marked` are the areas of annotations.
    """
    flat = [rule for rule in rules if rule.width > 2 * rule.height]
    if not (flat or marked):
        return words, rules
    level = sorted((word for word in words if word.angle == angle), key=_baseline)
    baselines = [*map(_baseline, level)]
    tallest = max((word.height for word in level), default=0)
    crossed: dict[int, list[Stretch]] = {}
    strikes = set()
    for rule in flat:
        y = (rule.top + rule.bottom) / 2
        near = level[
            bisect_left(baselines, y + 0.5) : bisect_right(baselines, y + tallest * _HIGHEST)
        ]
        under = _struck_by(rule, y, near) if near else []
        if under and not _covers(rule, under) and _meets_wall(rule, y, rules):
            continue  # a table's border, which overflowing text runs into
        for word in under:
            strikes.add(id(rule))
            crossed.setdefault(word.order, []).append((rule.left, rule.right))
    for area in marked:
        for word in level:
            if area.top < word.top + word.height / 2 < area.bottom and _overlaps(word, area):
                crossed.setdefault(word.order, []).append((area.left, area.right))
    if not crossed:
        return words, rules
    parts: list[Word] = []
    for word in words:
        parts += _cut(word, crossed[word.order], text_page) if word.order in crossed else [word]
    return parts, [rule for rule in rules if id(rule) not in strikes]


def _baseline(word: Word) -> float:
    return 0.8 * word.bottom + 0.2 * word.top


def _overlaps(word: Word, box: Box) -> bool:
    return min(word.right, box.right) - max(word.left, box.left) > min(word.width, word.height) / 3


def _struck_by(rule: Box, y: float, near: list[Word]) -> list[Word]:
    """It must end with its words, or take a whole row. A chart's grid only passes by a label."""
    row = [word for word in near if _LOWEST <= (_baseline(word) - y) / word.height <= _HIGHEST]
    under = [word for word in row if _overlaps(word, rule)]
    if not under or rule.height > _THICKEST * (size := max(word.height for word in under)):
        return []
    left, right = min(word.left for word in under), max(word.right for word in under)
    filled = sum(word.width for word in under)
    if (
        max(left - rule.left, rule.right - right) <= _OVERSHOOT * size
        and filled > (right - left) / 2
    ):
        return under
    is_row = _covers(rule, under) and len(under) == len(row) > 1 and filled > rule.width / 8
    return under if is_row else []


def _covers(rule: Box, words: list[Word]) -> bool:
    return all(
        rule.left - word.height / 4 <= word.left and word.right <= rule.right + word.height / 4
        for word in words
    )


def _meets_wall(rule: Box, y: float, rules: list[Box]) -> bool:
    walls = (wall for wall in rules if wall.width < wall.height and wall.top <= y <= wall.bottom)
    return any(abs(wall.left - x) < 3 for wall in walls for x in (rule.left, rule.right))


def _cut(word: Word, stretches: list[Stretch], text_page: Any) -> Iterator[Word]:
    slack = word.height / 4
    if any(left - slack <= word.left and word.right <= right + slack for left, right in stretches):
        yield structs.replace(word, struck=True)
        return
    frame, corners = Frame(word.angle), raw.FS_RECTF()
    boxes = []
    for index in range(word.order, word.order + len(word.text)):
        raw.FPDFText_GetLooseCharBox(text_page, index, corners)
        boxes.append(frame.box([(corners.left, corners.top), (corners.right, corners.bottom)]))

    def is_struck(at: int) -> bool:
        middle = (boxes[at].left + boxes[at].right) / 2
        return any(left <= middle <= right for left, right in stretches)

    for struck, group in groupby(range(len(boxes)), is_struck):
        letters = list(group)
        first, last = letters[0], letters[-1]
        yield structs.replace(
            word,
            left=boxes[first].left,
            right=boxes[last].right,
            text=word.text[first : last + 1],
            order=word.order + first,
            struck=struck,
            spaced=word.spaced and last == len(boxes) - 1,
        )
