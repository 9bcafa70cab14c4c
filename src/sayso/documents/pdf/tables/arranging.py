"""Lines of text as the cells of a table, if they are one."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from msgspec import structs

from sayso.documents.pdf.geometry import Box
from sayso.documents.pdf.paragraphs import MARKER
from sayso.documents.pdf.tables.columns import Span, find_columns, in_columns
from sayso.documents.pdf.tables.drawing_order import is_drawn_by_cell
from sayso.documents.pdf.tables.headers import TextCell, header_cells, header_length, lines_up
from sayso.documents.pdf.tables.phrases import Phrase, TextRow
from sayso.documents.pdf.tables.records import Record, records_of
from sayso.documents.pdf.tables.rules import Rule, is_parted

_CLAUSE = re.compile(r"[\[(]?\d{1,3}(?:\.\d{1,2})*[.\])]?|[*†‡]+|제 ?\d+ ?[편장절조](?:의\d+)?")


class TextTable(Box):
    cells: list[TextCell]
    columns: list[Span]
    header_rows: int


def arranged(lines: Sequence[TextRow], across: list[Rule], *, is_ruled: bool) -> TextTable | None:
    """None for prose, lists and scattered labels. Less proof is asked of lines between rules."""
    left, right = min(row.left for row in lines), max(row.right for row in lines)
    parted = [False, *(is_parted(across, *pair, left, right) for pair in pairwise(lines))]
    head = header_length(lines, parted)
    columns = find_columns([row.phrases for row in lines[max(head - 1, 0) :]])
    if len(columns) < 2 or head >= len(lines):
        return None
    rows = [structs.replace(row, phrases=in_columns(row.phrases, columns)) for row in lines]
    records = records_of(rows[head:], parted[head:])
    if not _is_table(rows, records, len(columns), is_ruled=is_ruled):
        return None
    cells = header_cells(rows[:head], columns, across) if head else []
    depth = max((cell.row + cell.rows for cell in cells), default=0)
    for number, record in enumerate(records, depth):
        cells += _cells(record, number)
    return TextTable(left, rows[0].top, right, rows[-1].bottom, cells, columns, max(depth, 1))


def _cells(record: Record, number: int) -> list[TextCell]:
    cells: list[TextCell] = []
    for phrase in sorted((p for row in record for p in row.phrases), key=lambda p: p.first):
        if cells and phrase.first < cells[-1].column + cells[-1].columns:
            cells[-1].words.extend(phrase.words)
        else:
            width = phrase.last - phrase.first + 1
            cells.append(TextCell(number, phrase.first, 1, width, [*phrase.words]))
    return cells


def _is_table(rows: list[TextRow], records: list[Record], width: int, *, is_ruled: bool) -> bool:
    full = [row for row in rows if len(row.phrases) > 1]
    if len(full) < (2 if is_ruled or width > 2 else 3):
        return False
    columns: list[list[Phrase]] = [[] for _ in range(width)]
    for phrase in (phrase for row in rows for phrase in row.phrases):
        columns[phrase.first].append(phrase)
    if _is_list(columns, is_ruled=is_ruled) or _is_contents(full) or is_prose(rows):
        return False
    if is_ruled and len(full) > 3:
        return True
    filled = [len({p.first for row in record for p in row.phrases}) for record in records]
    filled = [count for count in filled if count > 1]
    if 3 * len(filled) < len(records) or _are_equations(full):
        return False
    is_dense = bool(filled) and sum(filled) >= 0.45 * width * len(filled)
    return is_dense and sum(map(_is_aligned, columns)) >= max(2, 0.6 * width)


def _are_equations(rows: list[TextRow]) -> bool:
    """They are lined up at their equals signs, and their fractions lie between."""
    starts = ([word.text for phrase in row.phrases[:2] for word in phrase.words] for row in rows)
    count = sum("=" in words for words in starts)
    return count >= 0.6 * len(rows) or any(p.text == "=" for row in rows for p in row.phrases)


def _is_aligned(column: list[Phrase]) -> bool:
    agreeing = sum(
        lines_up(above, below) or _are_figures_in_line(above, below)
        for above, below in pairwise(column)
    )
    return agreeing >= max(1, (len(column) - 2) / 2)


def _are_figures_in_line(above: Phrase, below: Phrase) -> bool:
    """As they are when their decimal points are."""
    overlap = min(above.right, below.right) - max(above.left, below.left)
    return above.is_figure and below.is_figure and overlap > min(above.width, below.width) / 2


def _is_list(columns: list[list[Phrase]], *, is_ruled: bool) -> bool:
    """Numbers or marks before texts, as of footnotes and clauses."""
    if len(columns) != 2 or 2 * sum(phrase.is_figure for phrase in columns[1]) > len(columns[1]):
        return False
    return not is_ruled and all(
        len(phrase.text) == 1 or MARKER.fullmatch(phrase.text) or _CLAUSE.fullmatch(phrase.text)
        for phrase in columns[0]
    )


def _is_contents(rows: list[TextRow]) -> bool:
    """Titles, each with a page number no lower than the one before, and no header over them."""
    if any(sum(phrase.is_figure for phrase in row.phrases[1:]) > 1 for row in rows):
        return False
    ends = [row.phrases[-1].text for row in rows]
    pages = [int(end) for end in ends if end.isdecimal() and len(end) < 4]
    if pages != sorted(pages):
        return False
    if 2 * sum(row.has_leader for row in rows) >= len(rows):
        return 2 * len(pages) > len(rows)
    return len(pages) == len(rows) > 3 and any(_CLAUSE.match(row.phrases[0].text) for row in rows)


def is_prose(rows: Sequence[TextRow]) -> bool:
    """Columns of sentences that run on from line to line, or a line stretched to its margins."""
    full = [row for row in rows if len(row.phrases) > 1]
    phrases = [phrase for row in full for phrase in row.phrases]
    if not full or is_drawn_by_cell(rows):
        return False
    if _is_running_text(rows, 0) or _is_running_text(rows, -1):
        return True
    if 4 * sum(phrase.is_figure for phrase in phrases) > len(phrases):
        return False
    runs_on = sum(phrase.text[0].islower() for phrase in phrases) > 0.6 * len(phrases)
    gaps = [(b.left - a.right) / row.size for row in full for a, b in pairwise(row.phrases)]
    if runs_on and max(gaps) < 2 and len({len(row.phrases) for row in full}) > 1:
        return True
    sides = [median(row.phrases[end].width / row.size for row in full) for end in (0, -1)]
    return min(sides) > (10 if runs_on else 16) and min(sides) > 0.8 * max(sides)


def _is_running_text(rows: Sequence[TextRow], side: int) -> bool:
    """Whether the first or last column is a paragraph that takes no notice of what is beside it."""
    beside = [row.phrases[side] for row in rows if len(row.phrases) > 1]
    left, width = median(p.left for p in beside), median(p.width for p in beside)
    lines = [p for row in rows for p in row.phrases if abs(p.left - left) < p.height]
    if width < 11 * beside[0].height or len(lines) < 3:
        return False
    goes_on = {
        id(line)
        for above, line in pairwise(lines)
        if line.text[0].islower() and above.width > 0.75 * width and line.top - above.bottom < 6
    }
    is_ragged = max(p.width for p in lines) > 1.3 * width
    return (
        not is_ragged
        and len(goes_on) >= 0.6 * len(lines)
        and (sum(id(phrase) in goes_on for phrase in beside) >= 0.5 * len(beside))
    )
