"""White space that runs down a page: between columns of text."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from statistics import median

from sayso.documents.pdf.geometry import Line, Placed, Word, line_of
from sayso.documents.pdf.paragraphs import MARKER

Item = Line | Placed

_GAP = 0.9  # ems between phrases; a space is a third of one
_MAX_GUTTERS = 6


def phrases(line: Line) -> list[Line]:
    """The line, cut at its wide gaps. A bullet or number stays with its text."""
    groups: list[list[Word]] = [[]]
    right = line.words[0].right
    for word in line.words:
        last = groups[-1]
        if word.left - right > _GAP * line.size and not _is_marker(last, word):
            groups.append([])
        groups[-1].append(word)
        right = max(right, word.right)
    return [line] if len(groups) == 1 else [line_of(group) for group in groups]


def _is_marker(words: list[Word], following: Word) -> bool:
    is_close = len(words) == 1 and following.left - words[0].right < 3 * following.height
    is_before_text = is_close and any(map(str.isalpha, following.text))
    return is_before_text and bool(MARKER.fullmatch(words[0].text))


def find_gutter(rows: Sequence[Sequence[Item]]) -> tuple[range, float] | None:
    """The longest stretch of rows that is set in columns, and where the second column starts."""
    starts = Counter(round(item.left / 3) for row in rows for item in row)
    margin = min(starts, default=0)
    common = [start for start, count in starts.most_common(_MAX_GUTTERS) if count >= 2]
    found = []
    for x in [start * 3 - 2.0 for start in common if start > margin + 15]:
        for stretch in _uncrossed(rows, x):
            if parts := [
                p for p in _drawn_together(rows, stretch, x) if _is_in_columns(rows, p, x)
            ]:
                found += [(part, x) for part in parts]
            elif _is_in_columns(rows, stretch, x):
                found.append((stretch, x))
    return max(found, key=lambda gutter: (len(gutter[0]), -gutter[1]), default=None)


def _uncrossed(rows: Sequence[Sequence[Item]], x: float) -> Iterator[range]:
    def is_apart(upper: int) -> bool:
        above, below = rows[upper][0], rows[upper + 1][0]
        return below.top - above.bottom > 1.5 * min(above.height, below.height)

    def is_crossed(index: int) -> bool:
        return any(item.left < x < item.right for item in rows[index])

    for crossed, group in groupby(range(len(rows)), is_crossed):
        first, *others = group
        if not crossed and len(others) >= 2:  # without a running header or footer
            last = others[-1]
            first += first == 0 and is_apart(0)
            yield range(first, last + 1 - (last == len(rows) - 1 and is_apart(last - 1)))


def _drawn_together(rows: Sequence[Sequence[Item]], stretch: range, x: float) -> Iterator[range]:
    """The stretch, cut where all above is drawn before all below, as at a title under columns."""
    orders = [[item.words[0].order for item in rows[n] if isinstance(item, Line)] for n in stretch]
    latest = list(accumulate((max(row, default=-1) for row in orders), max))
    earliest = list(accumulate((min(row, default=math.inf) for row in orders[::-1]), min))[::-1]
    cuts = [
        n
        for n in range(1, len(orders))
        if latest[n - 1] < earliest[n] and rows[stretch[n]][0].left < x
    ]
    return (stretch[a:b] for a, b in pairwise([0, *cuts, len(orders)]) if b - a >= 3)


def _is_in_columns(rows: Sequence[Sequence[Item]], stretch: range, x: float) -> bool:
    """A table is drawn row by row, and columns one after the other. Else the text must be prose."""
    items = [item for index in stretch for item in rows[index]]
    left = [item for item in items if isinstance(item, Line) and item.left < x]
    right = [item for item in items if isinstance(item, Line) and item.left >= x]
    if min(len(left), len(right)) < 3:
        return False
    widths = [[line.width / line.size for line in side] for side in (left, right)]
    first_right = sorted(line.words[0].order for line in right)[len(right) // 4]
    if sum(line.words[0].order < first_right for line in left) >= 0.9 * len(left):
        return all(sorted(side)[len(side) * 3 // 4] >= 7 for side in widths)
    return all(len(side) >= 5 and median(side) >= max(14, 0.85 * max(side)) for side in widths)
