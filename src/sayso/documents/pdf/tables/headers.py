"""Which lines of a table are its header, and which columns each of its names is over."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from sayso.documents.pdf.geometry import Word
from sayso.documents.pdf.tables.columns import Span
from sayso.documents.pdf.tables.drawing_order import drawn_rows
from sayso.documents.pdf.tables.phrases import Phrase, TextRow, phrase_of
from sayso.documents.pdf.tables.rules import Rule, between
from sayso.documents.sheets.cell_kinds import are_periods

_MOST_LINES = 14
_MOST_UNRULED_LINES = 5


class TextCell(NamedTuple):
    row: int
    column: int
    rows: int
    columns: int
    words: list[Word]


def header_length(rows: Sequence[TextRow], parted: Sequence[bool]) -> int:
    """In lines: down to the first rule, or else to the first figures. 0 if data comes first."""
    data = next((at for at, row in enumerate(rows) if is_data(row)), len(rows))
    margin = min(row.left for row in rows) + 2 * rows[0].size
    ruled = [at for at in range(1, min(len(rows), _MOST_LINES + 1)) if parted[at]]
    if ruled and sum(map(is_data, rows[: ruled[0]])) <= 1 and ruled[0] <= data + 2:
        end = ruled[0]
        for below in ruled[1:3]:
            names = max(len(row.phrases) for row in rows[:end])
            more = max(len(row.phrases) for row in rows[end:below])
            if below > data or more <= names or (data == len(rows) and rows[end].left < margin):
                break
            end = below
        if end <= _MOST_UNRULED_LINES or data < len(rows) or 2 * end < len(rows):
            return end
    runs = drawn_rows(rows)
    data = next((run.start for run in runs if data in run), data)
    if data > _MOST_UNRULED_LINES or data == len(rows):
        return next((run.stop for run in runs if not run.start), 1)
    while data > 1 and len(rows[data - 1].phrases) == 1 and rows[data - 1].left < margin:
        data -= 1  # the name of the first group of rows
    labelled = [row for row in rows[:data] if row.left < margin and row.phrases[1:]]
    is_set_off = rows[0].phrases[0].is_bold == rows[data - 1].phrases[0].is_bold
    return data if len(labelled) < 2 or (is_set_off and len(labelled) < 3) else min(data, 1)


def is_data(row: TextRow) -> bool:
    """Half of what follows its label is figures, and these are not the years over columns."""
    figures = [phrase.text for phrase in row.phrases[1:] if phrase.is_figure]
    if not figures or 2 * len(figures) < len(row.phrases) - 1:
        return False
    return not are_periods(figures) and not are_periods([text[:4] for text in figures])


def header_cells(
    rows: Sequence[TextRow], columns: Sequence[Span], across: list[Rule]
) -> list[TextCell]:
    """Lines over the same columns are one name. A group's name is a row above its columns'."""
    for at in reversed(range(len(rows) - 1)):
        _widen(rows[at], rows[at + 1 :], columns, across)
    names: list[list[Phrase]] = []
    levels: list[int] = []
    latest: dict[int, int] = {}  # for each column, its lowest name so far
    whole = (phrase for row in rows for phrase in row.phrases)
    for phrase in (part for one in whole for part in _under_names(one, latest, columns)):
        own = range(phrase.first, phrase.last + 1)
        over = {latest[column] for column in own if column in latest}
        if len(over) == 1 and _is_same_name(names[min(over)][-1], phrase, across):
            names[min(over)].append(phrase)
            continue
        latest |= dict.fromkeys(own, len(names))
        names.append([phrase])
        levels.append(max((levels[name] + 1 for name in over), default=0))
    depth, cells = max(levels) + 1, []
    for at, (name, level) in enumerate(zip(names, levels, strict=True)):
        own = range(name[0].first, name[0].last + 1)
        height = depth - level if all(latest[column] == at for column in own) else 1
        words = [word for phrase in name for word in phrase.words]
        cells.append(TextCell(level, own.start, height, len(own), words))
    return cells


def _under_names(phrase: Phrase, latest: dict[int, int], columns: Sequence[Span]) -> list[Phrase]:
    """No group's name lies under two names, so such a phrase is their next lines, set close."""
    own = range(phrase.first, phrase.last + 1)
    if len({latest[column] for column in own if column in latest}) < 2:
        return [phrase]

    def column_of(word: Word) -> int:
        return min(own, key=lambda at: abs(sum(columns[at]) - word.left - word.right))

    return [
        structs.replace(phrase_of([*words]), first=column, last=column)
        for column, words in groupby(phrase.words, column_of)
    ]


def _is_same_name(above: Phrase, below: Phrase, across: list[Rule]) -> bool:
    rules = between(across, above, below)
    is_ruled_off = any(rule.share_of(below.left, below.right) > 0.5 for rule in rules)
    return (above.first, above.last) == (below.first, below.last) and not is_ruled_off


def _widen(
    row: TextRow, below: Sequence[TextRow], columns: Sequence[Span], across: list[Rule]
) -> None:
    """A group's name is over the columns that its underline is, or that it is centred on."""
    rules = between(across, row, below[-1])
    for at, phrase in enumerate(row.phrases):
        following = row.phrases[at + 1 : at + 2]
        low = row.phrases[at - 1].last + 1 if at else min(phrase.first, 1)
        free = range(low, following[0].first if following else len(columns))
        under = [p for lower in below for p in lower.phrases if p.first <= phrase.first <= p.last]
        rule = next((r for r in rules if r.share_of(phrase.left, phrase.right) > 0.8), None)
        if rule and under and under[0].middle < rule.at:  # it underlines the name's last line
            if under[0].first < under[0].last and lines_up(phrase, under[0]):
                over = range(under[0].first, under[0].last + 1)
            else:
                over = range(0)
        elif rule and _is_underline(rule, row, columns):
            inside = [n for n, span in enumerate(columns) if rule.share_of(*span) > 0.5]
            over = range(inside[0], inside[-1] + 1) if inside else range(0)
        elif rule or _is_no_first_line(phrase, under):
            over = _centred(phrase, following, free, columns)
        else:
            continue
        if over and over[0] in free and over[-1] in free:
            phrase.first, phrase.last = over[0], over[-1]


def _is_underline(rule: Rule, row: TextRow, columns: Sequence[Span]) -> bool:
    """Of one phrase, and not of the whole table."""
    is_shared = sum(rule.share_of(p.left, p.right) > 0.5 for p in row.phrases) > 1
    return not is_shared and rule.share_of(*columns[0]) < 0.5


def _is_no_first_line(phrase: Phrase, under: list[Phrase]) -> bool:
    """The first line of one column's name lines up with its second."""
    if phrase.first < phrase.last:
        return True
    return bool(phrase.first and under) and not lines_up(phrase, under[0])


def _centred(
    phrase: Phrase, following: list[Phrase], free: range, columns: Sequence[Span]
) -> range:
    """The most columns that it is in the middle of, short of those nearer to the next name."""
    middle = (phrase.left + phrase.right) / 2

    def is_middle(first: int, last: int) -> bool:
        (left, _), (_, right) = columns[first], columns[last]
        # Figures at the right of their cells leave it open where the first cell starts.
        room = (left - columns[first - 1][1]) / 4 if first and first < last else 0
        tolerance = max(1.2 * phrase.height, 0.05 * (right - left))
        return -tolerance - room < middle - (left + right) / 2 < tolerance

    limit = (middle + (following[0].left + following[0].right) / 2) / 2 if following else math.inf
    spans = [
        range(first, last + 1)
        for first in range(free.start, phrase.first + 1)
        for last in range(phrase.last, free.stop)
        if last == phrase.last or columns[last][0] < limit
        if is_middle(first, last)
    ]
    return max(spans, key=len, default=range(0))


def lines_up(one: Phrase, other: Phrase) -> bool:
    """At the left, the right or the middle."""
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) < 0.3 * one.height
