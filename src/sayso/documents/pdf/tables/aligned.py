"""Tables that have no lines to go by: runs of rows whose phrases stand under one another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sayso.documents.pdf.tables.columns import Span, cut, touched, widen
from sayso.documents.pdf.tables.drawing_order import TALLEST_ROW
from sayso.documents.pdf.tables.headers import is_data
from sayso.documents.pdf.tables.phrases import TextRow

_MAX_LONE_LINES = 3  # in a row: a cell that wraps, or a group's name
_MAX_HEADER_LINES = 4
_WIDEST_GAP = 2.4  # ems


def aligned_runs(rows: Sequence[TextRow]) -> list[range]:
    """Each grows from the row that agrees best with the next, as a header would mislead."""
    full = [at for at, row in enumerate(rows) if len(row.phrases) > 1 and not row.is_caption]
    agreement = {at: _shared_columns(rows[at], rows[below]) for at, below in pairwise(full)}
    runs: list[range] = []
    taken: set[int] = set()
    for seed in sorted(agreement, key=lambda at: -agreement[at]):
        if agreement[seed] < 2:
            break
        if seed not in taken:
            run = _grown(rows, seed, taken)
            if len(run) > 1:
                runs.append(run)
                taken.update(run)
    return sorted(runs, key=lambda run: run.start)


def _spans(row: TextRow) -> list[Span]:
    return [(phrase.left, phrase.right) for phrase in row.phrases]


def _shared_columns(row: TextRow, below: TextRow) -> int:
    columns = _spans(row)
    overs = [touched(columns, *span) for span in _spans(below)]
    return len({over.start for over in overs if len(over) == 1})


def _grown(rows: Sequence[TextRow], seed: int, taken: set[int]) -> range:
    def reach(start: int, step: int) -> Iterator[int]:
        at = start + step
        while 0 <= at < len(rows) and at not in taken and not rows[at].is_caption:
            upper, lower = rows[min(at, at - step)], rows[max(at, at - step)]
            if lower.top - upper.bottom > _WIDEST_GAP * lower.size or rows[at].is_note:
                break
            yield at
            at += step

    columns, ends = _spans(rows[seed]), []
    for step in (1, -1):
        end, lone = seed, 0
        for at in reach(seed, step):
            if not fits(rows[at], columns) or lone > _MAX_LONE_LINES:
                break
            if len(rows[at].phrases) > 1:
                widen(columns, rows[at].phrases)
                end, lone = at, 0
            elif step == 1 and at == end + 1 and wraps(rows[end], rows[at], columns):
                end = at
            elif rows[at].left < columns[0][1] or abs(at - end) > TALLEST_ROW:
                lone += 1
        ends.append(end)
    last, first = ends
    for at in list(reach(first, -1))[:_MAX_HEADER_LINES]:
        if not _is_header(rows[at], rows[first], columns):
            break
        first = at
    return range(first, last + 1)


def fits(row: TextRow, columns: Sequence[Span]) -> bool:
    """Few of its phrases run through a gap or share a column. A lone one may head some rows."""
    if len(row.phrases) == 1:
        over = touched(columns, row.left, row.right)
        return len(over) < 2 or over.start > 0 or len(over) <= len(columns) / 2
    phrases = [part for phrase in row.phrases for part in cut(phrase, columns)]
    overs = [touched(columns, phrase.left, phrase.right) for phrase in phrases]
    odd = sum(len(over) > 1 for over in overs)
    odd += sum(bool(a and b) and a[-1] == b[0] for a, b in pairwise(overs))
    return 3 * odd < len(phrases) and any(overs)


def wraps(above: TextRow, row: TextRow, columns: Sequence[Span]) -> bool:
    over = touched(columns, row.left, row.right)
    is_close = row.top - above.bottom < 0.5 * row.size and abs(row.size - above.size) < 0.5
    return is_close and len(over) == 1 and (over.start > 0 or row.phrases[0].text[0].islower())


def _is_header(row: TextRow, below: TextRow, columns: Sequence[Span]) -> bool:
    """Names over groups of columns stay clear of the first, where a title or a sentence starts."""
    is_close = below.top - row.bottom < 1.6 * row.size and row.size < 1.25 * below.size
    if not is_close or row.right > columns[-1][1] + 3 * row.size or is_data(row):
        return False
    if len(row.phrases) > 1:
        return row.left > columns[0][1] or row.phrases[0].right < columns[1][0]
    is_over_names = len(columns) > 2 and not is_data(below)
    middle = (columns[0][0] + columns[-1][1]) / 2
    is_title = abs((row.left + row.right) / 2 - middle) < row.size
    is_aside = row.phrases[0].text[0] in "([<" or ":" in row.phrases[0].text  # the unit
    return is_over_names and row.left > columns[0][1] and not (is_title or is_aside)
