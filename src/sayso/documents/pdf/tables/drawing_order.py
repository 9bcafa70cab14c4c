"""What the order of drawing shows: most programs finish a cell before they start the next."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from sayso.documents.pdf.tables.phrases import TextRow

TALLEST_ROW = 15  # lines


def drawn_rows(rows: Sequence[TextRow]) -> list[range]:
    """Each run of lines that is drawn interleaved, as the wrapped cells of one row are.

    Empty if all are one run, as columns of text are.
    """
    orders = [[phrase.words[0].order for phrase in row.phrases] for row in rows]
    latest = list(accumulate(map(max, orders), max))
    earliest = list(accumulate(map(min, orders[::-1]), min))[::-1]
    cuts = [at for at in range(1, len(rows)) if latest[at - 1] < earliest[at]]
    runs = [range(start, stop) for start, stop in pairwise([0, *cuts, len(rows)])]
    full = [run for run in runs if any(len(rows[at].phrases) > 1 for at in run)]
    return [run for run in runs if len(run) > 1 and _is_one_row(rows, run)] if full[1:] else []


def _is_one_row(rows: Sequence[TextRow], run: range) -> bool:
    """Its cells are drawn from the left, and none has two figures."""
    phrases = sorted((p for at in run for p in rows[at].phrases), key=lambda p: p.words[0].order)
    has_columns = any(phrase.first for phrase in phrases)
    for one, following in pairwise(phrases):
        if following.last < one.first if has_columns else following.right < one.left:
            return False
        if following.left < one.right and one.is_figure and following.is_figure:
            return False
    return True


def is_drawn_by_cell(rows: Sequence[TextRow]) -> bool:
    """Whether two or more short runs make up much of the lines, which no prose does."""
    runs = drawn_rows(rows)
    lengths = [len(run) for run in runs]
    return len(runs) > 1 and max(lengths) <= TALLEST_ROW and sum(lengths) > 0.4 * len(rows)
