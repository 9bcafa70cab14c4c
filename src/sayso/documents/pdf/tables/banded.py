"""Tables that are ruled or shaded only across: the text between lines of one length."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from sayso.documents.pdf.columns import find_gutter, phrases
from sayso.documents.pdf.geometry import Line, Word
from sayso.documents.pdf.tables.aligned import fits, wraps
from sayso.documents.pdf.tables.arranging import is_prose
from sayso.documents.pdf.tables.columns import find_columns
from sayso.documents.pdf.tables.drawing_order import drawn_rows, is_drawn_by_cell
from sayso.documents.pdf.tables.headers import is_data, lines_up
from sayso.documents.pdf.tables.phrases import TextRow, is_typed_rule, text_row
from sayso.documents.pdf.tables.rules import NEAR, Rule, joined

_SHORTEST = 80  # points
_SAME_END = 8
_COLUMN_GAP = 12  # a rule may be drawn for each column, with room between
_HUGS = 2.5  # ems from a table's text to its rule
_MAX_STACKS = 12
_PROSE_LINES = 8


def stacks_of(across: list[Rule]) -> list[list[Rule]]:
    """The rules that start and end together, each lot from the top. The widest lot is first."""
    stacks: list[list[Rule]] = []
    for rule in sorted({*across, *joined(across, _COLUMN_GAP)}, key=lambda r: r.start - r.end):
        if rule.end - rule.start < _SHORTEST:
            break
        for stack in stacks:
            if max(abs(stack[0].start - rule.start), abs(stack[0].end - rule.end)) < _SAME_END:
                stack.append(rule)
                break
        else:
            stacks.append([rule])
    return [sorted(stack) for stack in stacks if len(stack) > 1][:_MAX_STACKS]


def banded_runs(stack: list[Rule], lines: list[Line]) -> Iterator[list[TextRow]]:
    """`lines` have the words that touch the stack's width. Each run holds two of its rules."""
    left = min(rule.start for rule in stack) - 2 * NEAR
    right = max(rule.end for rule in stack) + 2 * NEAR
    ys = [rule.at for rule in stack]
    rows = [text_row(line) for line in lines if not is_typed_rule(line)]
    bands = {at: [*group] for at, group in groupby(rows, lambda r: bisect_left(ys, r.middle))}
    inner = [
        at
        for at in range(1, len(ys))
        if _is_of_a_table(bands.get(at, []), ys[at - 1], ys[at], left, right)
    ]
    for _, group in groupby(enumerate(inner), lambda pair: pair[1] - pair[0]):
        numbers = [at for _, at in group]
        inside = [row for at in numbers for row in bands.get(at, [])]
        runs = list(_without_prose(inside, left, right))
        for run in runs:
            above = bands.get(numbers[0] - 1, []) if run[0] is inside[0] else []
            below = bands.get(numbers[-1] + 1, []) if run[-1] is inside[-1] else []
            reach = _HUGS * run[0].size
            if sum(run[0].top - reach < y < run[-1].bottom + reach for y in ys) > 1:
                yield _extended(run, above, below, left, right)


def has_labels_beside(run: list[TextRow], words: list[Word]) -> bool:
    """Whether the rules are only under a table's figures, as in a balance sheet."""
    rows = [row for row in run if row.phrases[0].is_figure]
    if 2 * len(rows) < len(run):
        return False
    left = min(row.left for row in run)
    baselines = {round(word.bottom) for word in words if word.right < left}
    return sum(round(row.bottom) in baselines for row in rows) >= 0.8 * len(rows)


def _is_of_a_table(rows: list[TextRow], top: float, end: float, left: float, right: float) -> bool:
    if not rows:
        return end - top < 24
    if any(row.left < left or row.right > right for row in rows):
        return False
    if all(len(row.phrases) == 1 for row in rows):  # a group's name, or what is between tables
        return end - top < (len(rows) + 1.5) * 1.2 * rows[0].size and len(rows) < 3
    if len(rows) < _PROSE_LINES:
        return True
    gutter = find_gutter([phrases(row.line) for row in rows])
    if gutter and len(gutter[0]) >= _PROSE_LINES:
        return _has_figures(rows) or is_drawn_by_cell(rows)
    return not is_prose(rows)


def _has_figures(rows: list[TextRow]) -> bool:
    full = [row for row in rows if len(row.phrases) > 1]
    return sum(row.phrases[-1].is_figure for row in full) > 0.7 * len(full)


def _without_prose(rows: list[TextRow], left: float, right: float) -> Iterator[list[TextRow]]:
    """Cut at captions, notes, sentences and wide gaps. One long line among rows names a group."""
    seconds = [row.phrases[1].left for row in rows if len(row.phrases) > 1]
    if not seconds:
        return
    second = median(seconds)

    def is_sentence(at: int) -> bool:
        row = rows[at]
        if len(row.phrases) > 1 or row.left > left + 0.15 * (right - left) or row.right < second:
            return False
        around = rows[max(at - 1, 0) : at + 2]
        is_among_rows = sum(len(other.phrases) > 1 for other in around) == 2
        return row.width > (right - left) / 2 and not is_among_rows

    runs: list[list[TextRow]] = [[]]
    is_in_notes = False
    for at, row in enumerate(rows):
        is_in_notes = (is_in_notes and len(row.phrases) == 1) or row.is_note
        if row.is_caption or is_in_notes or is_sentence(at):
            runs.append([])
            continue
        if at and row.top - rows[at - 1].bottom > 4 * row.size:
            runs.append([])
        runs[-1].append(row)
    for run in runs:
        while run and len(run[0].phrases) == 1 and _is_title(run, left, right):
            del run[0]
        if any(len(row.phrases) > 1 for row in run):
            yield run


def _is_title(run: list[TextRow], left: float, right: float) -> bool:
    """A lone first line at the margin or in the middle, unless it starts the first name."""
    row, below = run[0], next((row for row in run if len(row.phrases) > 1), None)
    if any(not lines.start for lines in drawn_rows(run)):  # a wrapped cell of the first row
        return False
    if below is None or abs(row.left + row.right - left - right) < row.size:
        return True
    is_near = below.top - row.bottom < 0.5 * row.size
    return row.left < left + 2 * row.size and not (is_near and row.right < below.phrases[1].left)


def _extended(
    run: list[TextRow], above: list[TextRow], below: list[TextRow], left: float, right: float
) -> list[TextRow]:
    """With a header that has no rule over it, and rows that have none under them."""
    columns = find_columns([row.phrases for row in run])
    if len(columns) < 2:
        return run

    def belongs(row: TextRow, gap: float) -> bool:
        is_inside = left <= row.left and row.right <= right and gap < 1.8 * row.size
        return is_inside and not (row.is_caption or row.is_note) and fits(row, columns)

    count = 0
    if any(map(is_data, run[:2])) or len(run[0].phrases) == 1 or not run[0].phrases[0].is_bold:
        for at, (lower, row) in enumerate(pairwise([run[0], *above[::-1]]), 1):
            gap, is_at_margin = lower.top - row.bottom, row.left < columns[0][1]
            if not belongs(row, gap) or is_prose([row]) or (is_at_margin and not row.phrases[1:]):
                break
            is_first_line = count == at - 1 > 0 and gap < 0.4 * row.size and not is_at_margin
            if 2 * len(row.phrases) > len(columns) or is_first_line:
                count = at
    is_header_only = len(run) < 5 and not any(map(is_data, run))
    end = 0
    for at, (upper, row) in enumerate(pairwise([run[-1], *below]), 1):
        if not belongs(row, row.top - upper.bottom) or at - end > 4:
            break
        is_row = is_data(row) or (is_header_only and len(row.phrases) > 1) or _is_like(row, run)
        if is_row or ((is_header_only or end) and at == end + 1 and wraps(upper, row, columns)):
            end = at
    return [*above[len(above) - count :], *run, *below[:end]]


def _is_like(row: TextRow, run: list[TextRow]) -> bool:
    """As the last row is under a shaded one: cell for cell in line with one of those above."""
    return len(row.phrases) > 1 and any(
        len(other.phrases) == len(row.phrases)
        and abs(other.size - row.size) < 0.3
        and all(map(lines_up, other.phrases, row.phrases))
        for other in run[-4:]
    )
