"""The lines that a grid leaves out, where its text shows that there are more rows or columns."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from msgspec import structs

from sayso.documents.pdf.geometry import Word, lines_of
from sayso.documents.pdf.paragraphs import MARKER
from sayso.documents.pdf.tables.columns import find_columns
from sayso.documents.pdf.tables.drawing_order import is_drawn_by_cell
from sayso.documents.pdf.tables.grids import Grid, Slot, grid_of
from sayso.documents.pdf.tables.phrases import Phrase, TextRow, phrase_of, text_row
from sayso.documents.pdf.tables.records import Record, records_of
from sayso.documents.pdf.tables.rules import Rule, Rules

_FEWEST_ROWS = 3


def completed(grid: Grid, words: list[Word]) -> Grid:
    """`words` are those inside it. A grid that draws all its lines comes back as it is."""
    for find in (_more_columns, _under_groups, _walls, _more_rows, _ceilings):
        if lines := list(find(grid, grid.by_cell(words))):
            across, down = grid.rules
            is_down = find in (_more_columns, _walls)
            more = Rules(across, down + lines) if is_down else Rules(across + lines, down)
            # A line close to an open side would take that side's place, and shut text out.
            if (finer := grid_of(more)) and finer.whole == grid.whole:
                grid = finer
    return grid


def _rows(words: list[Word]) -> list[TextRow]:
    return [text_row(line) for line in lines_of(words)]


def _more_columns(grid: Grid, cells: dict[Slot, list[Word]]) -> Iterator[Rule]:
    """Where most lines of a ruled column have the same gap, with figures on one side of it."""
    stacks: dict[tuple[int, int], list[Slot]] = defaultdict(list)
    for slot in cells:
        stacks[slot[1], grid.cells[slot][1]].append(slot)
    for (first, last), slots in stacks.items():
        if first != last or sum(len(cells[slot]) - 1 for slot in slots) < _FEWEST_ROWS:
            continue
        rows = {slot: [row.phrases for row in _rows(cells[slot])] for slot in slots}
        lines = [line for own in rows.values() for line in own]
        full = [line for line in lines if _has_two_values(line)]
        if len(full) < max(_FEWEST_ROWS, 0.6 * len(lines)):
            continue
        for (_, left), (right, _) in pairwise(find_columns([ln for ln in lines if ln[1:]])):
            x = (left + right) / 2
            for slot, own in rows.items():
                if not any(p.left < x < p.right for line in own for p in line):
                    box = grid.box(slot, grid.cells[slot])
                    yield Rule(x, box.top, box.bottom)


def _has_two_values(line: list[Phrase]) -> bool:
    return len(line) > 1 and line[-1].is_figure and not MARKER.fullmatch(line[0].text)


def _under_groups(grid: Grid, cells: dict[Slot, list[Word]]) -> Iterator[Rule]:
    """Between a group's name and the names of its columns, where one cell holds them all."""
    ys = [*grid.ys]
    for slot, words in cells.items():
        last = grid.cells[slot]
        if slot[0] == 0 and last[1] > slot[1] and len(rows := _rows(words)) > 1:
            lone = next((at for at, row in enumerate(rows) if len(row.phrases) > 1), 0)
            if lone and any(_has_one_in_each(row, grid, slot) for row in rows[lone:]):
                box = grid.box(slot, last)
                yield Rule(_border(ys, rows[lone - 1], rows[lone]), box.left, box.right)


def _has_one_in_each(row: TextRow, grid: Grid, slot: Slot) -> bool:
    columns = [bisect_right(grid.xs, (p.left + p.right) / 2) - 1 for p in row.phrases]
    return columns == [*range(slot[1], grid.cells[slot][1] + 1)] and not _is_spaced_out(row)


def _border(ys: list[float], above: TextRow, below: TextRow) -> float:
    """One that cells to the side already have between the two lines, or else a new one."""
    at = bisect_right(ys, above.middle)
    if at == len(ys) or ys[at] > below.middle:
        ys.insert(at, (above.middle + below.middle) / 2)
    return ys[at]


def _walls(grid: Grid, cells: dict[Slot, list[Word]]) -> Iterator[Rule]:
    """In a cell over several columns, whose text keeps to those columns."""
    found: dict[int, list[tuple[Rule, bool]]] = defaultdict(list)
    for slot, words in cells.items():
        last = grid.cells[slot]
        if last[1] == slot[1] or len(words) < 2:
            continue
        rows, box = _rows(words), grid.box(slot, last)
        full = [row.phrases for row in rows if len(row.phrases) > 1 and not _is_spaced_out(row)]
        if 2 * len(full) < len(rows):
            continue
        has_figures = any(p.is_figure for line in full for p in line[1:])
        are_names = slot[0] < 3 and any(_has_one_in_each(row, grid, slot) for row in rows)
        for border in range(slot[1] + 1, last[1] + 1):
            x = grid.xs[border]
            crossing = sum(p.left + 1 < x < p.right - 1 for row in rows for p in row.phrases)
            parted = sum(line[0].right - 1 <= x <= line[-1].left + 1 for line in full)
            if parted and crossing <= len(rows) // 8:
                found[border] += [(Rule(x, box.top, box.bottom), has_figures or are_names)] * parted
    for walls in found.values():
        is_usual = len(walls) >= max(_FEWEST_ROWS, len(grid.ys) // 3)
        yield from {wall for wall, is_sure in walls if is_sure or is_usual}


def _is_spaced_out(row: TextRow) -> bool:
    """`합    계`, or `년   월   일` with room to write in."""
    return (
        sum(len(p.text) == 1 and not p.text.isascii() and p.text.isalpha() for p in row.phrases) > 1
    )


def _more_rows(grid: Grid, cells: dict[Slot, list[Word]]) -> Iterator[Rule]:
    """Where the cells between two rules hold several records side by side."""
    bands: dict[tuple[int, int], dict[int, list[Word]]] = defaultdict(dict)
    for slot, words in cells.items():
        bands[slot[0], grid.cells[slot][0]][slot[1]] = words
    ys = [*grid.ys]
    for (top, bottom), columns in bands.items():
        if sum(len(words) > 1 for words in columns.values()) < 2:
            continue
        rows = _band_rows(columns)
        records = records_of(rows, [False] * len(rows)) if len(rows) > 1 else []
        is_whole_body = len(grid.ys) <= 5 and top > 0
        if records[1:] and (
            is_drawn_by_cell(rows) or _are_rows(records, is_whole_body=is_whole_body)
        ):
            ends = {(top, at): grid.cells.get((top, at)) for at in range(len(grid.xs) - 1)}
            spans = [grid.box(slot, end) for slot, end in ends.items() if end and end[0] == bottom]
            for above, below in pairwise(records):
                y = _border(ys, above[-1], below[0])
                yield from (Rule(y, box.left, box.right) for box in spans)


def _band_rows(columns: dict[int, list[Word]]) -> list[TextRow]:
    """The lines across a band, with a phrase for each cell. Only filled columns count."""
    numbers = {id(word): n for n, at in enumerate(sorted(columns)) for word in columns[at]}
    rows = []
    for line in lines_of(word for words in columns.values() for word in words):
        parts: dict[int, list[Word]] = defaultdict(list)
        for word in line.words:
            parts[numbers[id(word)]].append(word)
        phrases = [structs.replace(phrase_of(own), first=n, last=n) for n, own in parts.items()]
        rows.append(TextRow(line.left, line.top, line.right, line.bottom, line, phrases, False))
    return rows


def _are_rows(records: list[Record], *, is_whole_body: bool) -> bool:
    """Cells that merely have several lines seldom have a figure on each, beside a label."""
    lines = [[phrase for row in record for phrase in row.phrases] for record in records]
    full = [line for line in lines if len({phrase.first for phrase in line}) > 1]
    counts = [sum(p.is_figure and p.first > 0 and p.text[0] != "(" for p in ln) for ln in full]
    labelled = [
        count for count, line in zip(counts, full, strict=True) if any(not p.first for p in line)
    ]
    if sum(map(bool, labelled)) >= max(_FEWEST_ROWS, len(records) / 2):
        return True
    if len(records) <= 3 and sum(count > 1 for count in labelled) >= 2:
        return True
    is_terse = sum(len(p.words) for ln in full for p in ln if not p.first) <= 3 * len(labelled)
    return is_whole_body and is_terse and len(labelled) >= max(4, 0.8 * len(records))


def _ceilings(grid: Grid, cells: dict[Slot, list[Word]]) -> Iterator[Rule]:
    """In a cell beside several rows, if it has a line of its own level with each."""
    for slot, words in cells.items():
        last = grid.cells[slot]
        if last[0] - slot[0] + 1 < _FEWEST_ROWS:
            continue
        lines, box = lines_of(words), grid.box(slot, last)
        rows = [bisect_right(grid.ys, line.middle) - 1 for line in lines]
        is_level = all(
            grid.ys[row] - 2 < line.top and line.bottom < grid.ys[row + 1] + 2
            for row, line in zip(rows, lines, strict=True)
        )
        runs_on = sum(line.words[0].text[0].islower() for line in lines[1:]) > len(lines) / 3
        is_each = len(set(rows)) >= max(_FEWEST_ROWS, 0.8 * (last[0] - slot[0] + 1))
        is_upright = all(len(line.words) == len(line.words[0].text) == 1 for line in lines)
        if is_level and is_each and not is_upright and (slot[0] < 2 or not runs_on):
            yield from (Rule(y, box.left, box.right) for y in grid.ys[slot[0] + 1 : last[0] + 1])
