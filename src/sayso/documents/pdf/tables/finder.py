"""Puts a page's tables in the place of their words, the best attested kind first."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from sayso.documents.model import Block, Cell, Source
from sayso.documents.pdf.columns import phrases
from sayso.documents.pdf.forms import form_blocks
from sayso.documents.pdf.geometry import Box, Ink, Line, Piece, Placed, Word, from_the_top, lines_of
from sayso.documents.pdf.paragraphs import Composer
from sayso.documents.pdf.positions import SetTable
from sayso.documents.pdf.tables.aligned import aligned_runs
from sayso.documents.pdf.tables.arranging import arranged
from sayso.documents.pdf.tables.banded import banded_runs, has_labels_beside, stacks_of
from sayso.documents.pdf.tables.charts import Drawings
from sayso.documents.pdf.tables.columns import Span
from sayso.documents.pdf.tables.drawing_order import is_drawn_by_cell
from sayso.documents.pdf.tables.grids import Grid, Slot, find_grids
from sayso.documents.pdf.tables.implied import completed
from sayso.documents.pdf.tables.phrases import TextRow, is_typed_rule, text_row, without_leaders
from sayso.documents.pdf.tables.rules import Rule, joined, rules_of, shade_edges
from sayso.documents.pdf.tables.surroundings import is_only_a_header, with_surroundings
from sayso.documents.spans import AddressedCell, spanned_table

_CELL_PADDING = 5
_PAGE_HIGH = 450
_FRAME_WIDE = 150
_MARGIN = 60  # points above a stack's first rule, where a header may be


class TableFinder:
    def __init__(
        self, source: Source, composer: Composer, words: list[Word], ink: Ink, *, as_form: bool
    ) -> None:
        self._source, self._composer, self._as_form = source, composer, as_form
        self.positions: list[SetTable] = []
        self._rules, self._drawings = rules_of(ink.rules), Drawings(words, ink)
        edges = shade_edges(ink.shades)
        self._across = joined(self._rules.across + edges) if edges else self._rules.across

    def with_grids(self, pieces: list[Piece]) -> list[Piece]:
        for grid in find_grids(self._rules):
            pieces = self._with_grid(grid, pieces)
        return pieces

    def with_banded(self, pieces: list[Piece]) -> list[Piece]:
        for stack in stacks_of(self._across):
            left, right, top = stack[0].start, stack[0].end, stack[0].at - _MARGIN
            near = [p for p in pieces if p.right > left and p.left < right and p.top > top]
            lines = lines_of(piece for piece in near if isinstance(piece, Word))
            for run in banded_runs(stack, lines):
                if not has_labels_beside(run, [p for p in pieces if isinstance(p, Word)]):
                    pieces = self._with_run(run, pieces)
        return pieces

    def with_aligned(
        self, items: list[Line | Placed], *, is_one_column: bool
    ) -> list[Line | Placed]:
        """Among what may be columns of text, only the order of drawing can show a table."""
        found: list[Line | Placed] = []
        for _, group in groupby(items, type):
            run = list(group)
            lines = [item for item in run if isinstance(item, Line)]
            found += self._aligned(lines, is_one_column) if lines else run
        return found

    def _aligned(self, lines: list[Line], is_one_column: bool) -> Iterator[Line | Placed]:
        typed = [line for line in lines if is_typed_rule(line)]
        across = self._across + [Rule(w.middle, w.left, w.right) for ln in typed for w in ln.words]
        places = [at for at, line in enumerate(lines) if not is_typed_rule(line)]
        rows, done = [text_row(lines[at]) for at in places], 0
        for run in aligned_runs(rows):
            own = rows[run.start : run.stop]
            if not (is_one_column or is_drawn_by_cell(own)):
                continue
            if table := self._text_table(own, sorted(across), False):
                start = places[run.start - 1] + 1 if run.start else 0  # with its typed borders
                yield from lines[done:start]
                yield table
                done = places[run.stop] if run.stop < len(places) else len(lines)
        yield from lines[done:]

    def _with_run(self, run: list[TextRow], pieces: list[Piece]) -> list[Piece]:
        used = {id(word) for row in run for word in row.line.words}
        rest = [piece for piece in pieces if id(piece) not in used]
        is_free = len(pieces) - len(rest) == len(used)  # two runs may reach for the same line
        table = self._text_table(run, self._across, True) if is_free else None
        return [*rest, table] if table else pieces

    def _text_table(
        self, rows: Sequence[TextRow], across: list[Rule], is_ruled: bool
    ) -> Placed | None:
        found = arranged(rows, across, is_ruled=is_ruled)
        if not found or self._drawings.is_chart_text(found):
            return None
        cells = []
        for cell in found.cells:
            lines = lines_of(cell.words)
            blocks: list[Block] = [*self._composer.cell(lines, max(ln.right for ln in lines))]
            cells.append((cell.row, cell.column, Cell(blocks, cell.columns, cell.rows)))
        return self._placed(cells, found, found.columns)

    def _placed(self, cells: list[AddressedCell], box: Box, columns: list[Span]) -> Placed:
        table = spanned_table(cells, self._source)
        sides = box.left, box.top, box.right, box.bottom
        used = sorted({column for _, column, _ in cells})
        self.positions.append(SetTable(*sides, table, [columns[column] for column in used]))
        return Placed(*sides, [table])

    def _with_grid(self, grid: Grid, pieces: list[Piece]) -> list[Piece]:
        """The pieces, with a table in place of those inside `grid`, if it is one."""
        if not self._as_form:
            words = [piece for piece in pieces if isinstance(piece, Word)]
            if is_only_a_header(grid, words):
                return pieces
            grid = with_surroundings(grid, words)
        whole = grid.whole
        inside: list[Piece] = []
        outside: list[Piece] = []
        for piece in pieces:
            fits = isinstance(piece, Word) or piece.height < whole.height
            (inside if fits and grid.cell_at(piece) else outside).append(piece)
        filled = grid.by_cell(inside)
        if len(filled) < 2:
            return pieces
        if self._drawings.is_chart_grid(grid, filled):
            self._drawings.charts.append(whole)
            return pieces
        grid = completed(grid, [piece for piece in inside if isinstance(piece, Word)])
        if len(grid.cells) <= 4 and whole.height > _PAGE_HIGH:  # a frame around the page
            return pieces
        filled, cells = grid.by_cell(inside), []
        rows = range(len(grid.ys) - 1) if self._as_form else _own_rows(grid, filled)
        for (top, left), (bottom, right) in grid.cells.items():
            own = filled.get((top, left), [])
            if top in rows:
                blocks = self._cell(own, grid.box((top, left), (bottom, right)))
                cells.append((top, left, Cell(blocks, right - left + 1, bottom - top + 1)))
            else:
                outside += own
        box = Box(whole.left, grid.ys[rows.start], whole.right, grid.ys[rows.stop])
        return [*outside, self._placed(cells, box, [*pairwise(grid.xs)])]

    def _cell(self, pieces: list[Piece], box: Box) -> list[Block]:
        blocks: list[Block] = []
        for is_text, group in groupby(from_the_top(pieces), lambda item: isinstance(item, Line)):
            items = list(group)
            if is_text:
                lines = [item for item in items if isinstance(item, Line)]
                blocks += self._cell_text(lines, box)
            blocks += [block for item in items if isinstance(item, Placed) for block in item.blocks]
        return blocks

    def _cell_text(self, lines: list[Line], box: Box) -> list[Block]:
        # A frame around much of a form holds labels and values of its own.
        is_frame = self._as_form and box.width > _FRAME_WIDE and lines[1:]
        if is_frame and any(len(phrases(line)) > 1 for line in lines):
            return [*form_blocks(lines, self._composer)]
        for line in lines:
            line.words = without_leaders(line.words)
        return [*self._composer.cell(lines, box.right - _CELL_PADDING)]


def _own_rows(grid: Grid, filled: dict[Slot, list[Piece]]) -> range:
    """Without a caption in its first row and notes in its last, which only share its frame."""

    def text(row: int) -> TextRow | None:
        is_one_cell = grid.cells.get((row, 0)) == (row, len(grid.xs) - 2)
        words = [piece for piece in filled.get((row, 0), []) if isinstance(piece, Word)]
        return text_row(lines_of(words)[0]) if is_one_cell and words else None

    count = len(grid.ys) - 1
    if count < 3:
        return range(count)
    first, last = text(0), text(count - 1)
    return range(bool(first and first.is_caption), count - bool(last and last.is_note))
