"""The columns that phrases line up in. A few may reach over several, as a group's name does."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sayso.documents.pdf.tables.phrases import WIDE_SPACE, Phrase, is_figure, phrase_of

Span = tuple[float, float]


def touched(columns: Sequence[Span], left: float, right: float) -> range:
    """The columns that a stretch overlaps. If none, the range starts at the one after it."""
    first = bisect_right(columns, (left, math.inf))
    if first and columns[first - 1][1] > left:
        first -= 1
    return range(first, max(first, bisect_left(columns, (right,))))


def find_columns(rows: Sequence[list[Phrase]]) -> list[Span]:
    """The narrow phrases go first, so that a wide one cannot hide the gap beneath it."""
    full = [row for row in rows if len(row) > 1]
    phrases = [phrase for row in rows for phrase in row if len(row) > 1 or phrase.is_figure]
    phrases.sort(key=lambda phrase: phrase.right - phrase.left)
    columns: list[Span] = []
    widen(columns, phrases)
    while (at := _false_gap(columns, full)) is not None:
        columns[at : at + 2] = [(columns[at][0], columns[at + 1][1])]
        widen(columns, phrases)
    return columns


def widen(columns: list[Span], phrases: list[Phrase]) -> None:
    """A phrase in a gap starts a column, and one that touches a single column joins it."""
    for phrase in phrases:
        over = touched(columns, phrase.left, phrase.right)
        if not over:
            columns.insert(over.start, (phrase.left, phrase.right))
        elif len(over) == 1:
            left, right = columns[over.start]
            columns[over.start] = min(left, phrase.left), max(right, phrase.right)


def _false_gap(columns: list[Span], rows: list[list[Phrase]]) -> int | None:
    """The narrowest gap that more lines run through than stop at, or that parts no line."""
    parted: Counter[int] = Counter()
    crossed: Counter[int] = Counter()
    figures: Counter[int] = Counter()
    for row in rows:
        filled = set()
        for phrase in (part for whole in row for part in cut(whole, columns)):
            over = touched(columns, phrase.left, phrase.right)
            if len(over) == 1:
                filled.add(over.start)
                figures[over.start] += phrase.is_figure
            else:
                crossed.update(over[:-1])
        parted.update([at for at in filled if at + 1 in filled])
    false = [
        (right[0] - left[1], at)
        for at, (left, right) in enumerate(pairwise(columns))
        if crossed[at] > parted[at] or not (parted[at] or min(figures[at], figures[at + 1]) > 1)
    ]
    if not false:
        return None
    # Names at the left of their cells and figures at the right alternate, and pair off in turn.
    gaps = {at for _, at in false}
    first = last = narrowest = min(false)[1]
    while first - 1 in gaps:
        first -= 1
    while last + 1 in gaps:
        last += 1
    return first if (last - first) % 2 == 0 else narrowest


def cut(phrase: Phrase, columns: Sequence[Span]) -> Iterator[Phrase]:
    """Cells that nearly touch, parted at a wide space or before a figure between two columns."""
    words, start = phrase.words, 0
    if len(words) > 1 and len(touched(columns, phrase.left, phrase.right)) > 1:
        spaces = [word.left - last.right for last, word in pairwise(words)]
        for at, (last, word) in enumerate(pairwise(words), 1):
            before = touched(columns, words[start].left, last.right)
            after = touched(columns, word.left, word.right)
            if len(before) != 1 or not after or before.start == after.start:
                continue
            others = spaces[: at - 1] + spaces[at:]
            is_wide = spaces[at - 1] > max(WIDE_SPACE * word.height, 1.3 * min(others, default=0))
            if is_wide or all(is_figure(rest.text) for rest in words[at:]):
                yield phrase_of(words[start:at])
                start = at
    yield phrase_of(words[start:]) if start else phrase


def in_columns(phrases: list[Phrase], columns: Sequence[Span]) -> list[Phrase]:
    """A line's phrases with their columns. Those that share a column become one."""
    placed: list[Phrase] = []
    for phrase in (part for whole in phrases for part in cut(whole, columns)):
        over = touched(columns, phrase.left, phrase.right) or _nearest(phrase, columns)
        first, last = over[0], over[-1]
        if placed and placed[-1].last >= first:
            if placed[-1].first < first:
                placed[-1].last = first - 1
            elif first < last:
                first += 1
            else:
                phrase = phrase_of(placed.pop().words + phrase.words)
        phrase.first, phrase.last = first, last
        placed.append(phrase)
    return placed


def _nearest(phrase: Phrase, columns: Sequence[Span]) -> range:
    distances = [max(left - phrase.right, phrase.left - right) for left, right in columns]
    at = distances.index(min(distances))
    return range(at, at + 1)
