"""Two versions of a sheet, or of a whole document."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sayso.documents.tables.model import fold
from sayso.tools.design_diff.changes import Change, Comparison, Pairing, Panel, Side
from sayso.tools.design_diff.content import Line, Part, Position, Records, row_text
from sayso.tools.design_diff.entries import compare_entries, match_entries
from sayso.tools.design_diff.formulas import Follow, SheetFormulas
from sayso.tools.design_diff.hiding import hiding_changes
from sayso.tools.design_diff.links import link_changes
from sayso.tools.design_diff.matching import NONE, Matching, match, overlap
from sayso.tools.design_diff.pictures import picture_changes
from sayso.tools.design_diff.prose import Likeness, compare_lines
from sayso.tools.design_diff.values import Values

if TYPE_CHECKING:
    from sayso.tools.design_diff.tables.alignment import Alignment

_SAMPLE_ROWS = 200


class _Summary(NamedTuple):
    role: str
    title: str
    names: frozenset[Hashable]
    values: frozenset[Hashable]


def _summary(table: Records) -> _Summary:
    values = frozenset(
        cell for row in table.cells.head(_SAMPLE_ROWS).rows() for cell in row if cell
    )
    return _Summary(table.role, fold(table.title), frozenset(map(fold, table.names)) - {""}, values)


def contents(part: Part) -> frozenset[Hashable]:
    """A sample of the texts in it, by which a renamed sheet is known."""
    texts = {line.text for line in part.lines} | {entry.text for entry in part.entries}
    return frozenset(texts).union(
        *(table.names | table.values for table in map(_summary, part.tables))
    )


def _score(old: _Summary, new: _Summary, in_place: bool) -> float:
    if old.role and new.role and old.role != new.role:
        return 0
    names, values = overlap(old.names, new.names), overlap(old.values, new.values)
    same_title, same_role = old.title == new.title, bool(old.role and new.role)
    alike = values >= 0.5 or (names >= 0.5 and (same_title or (in_place and values >= 0.2)))
    return (names + values + same_title + same_role) * (alike or same_role)


def _match_tables(old: list[Records], new: list[Records]) -> Matching:
    if len(old) == len(new) == 1:
        return Matching([0], 1)
    return match(
        [*map(_summary, old)],
        [*map(_summary, new)],
        lambda table: table,
        lambda table: [table.role, table.title, *table.names, *table.values],
        _score,
    )


class PartPair:
    """Aligned first, and reported once all sheets are, as formulas reach into other sheets."""

    def __init__(self, old: Part, new: Part, key_names: Sequence[str]) -> None:
        self.old, self.new = old, new
        self._entries = match_entries(old.entries, new.entries)
        self._tables = _match_tables(old.tables, new.tables)
        self.aligned: dict[int, Alignment] = {}
        if self._tables.pairs:
            from sayso.tools.design_diff.tables import alignment

            for a, b in self._tables.pairs:
                self.aligned[b] = alignment.Alignment(old.tables[a], new.tables[b], key_names)
        self._entry_moves = {
            old.entries[a].position: new.entries[b].position for a, b in self._entries.pairs
        }

    def follow(self, position: Position) -> Position:
        """Where a cell of the old sheet is now."""
        if position in self._entry_moves:
            return self._entry_moves[position]
        for table in self.aligned.values():
            if (moved := table.follow(position)) is not None:
                return moved
        return position

    def report(
        self, follow: Follow | None, values: Values, likeness: Likeness, found: Comparison
    ) -> None:
        old, new = self.old, self.new
        formulas = SheetFormulas(old, new, follow)
        is_prose = (
            likeness != "exact" and bool(old.lines or new.lines) and not (old.name or new.name)
        )
        if is_prose:
            # What is a table or a form in one format may be plain lines in another.
            tables, entries = self._tables, self._entries
            ours = _as_lines(old, tables.removed, entries.removed)
            theirs = _as_lines(new, tables.added, entries.added)
            compare_lines(ours, theirs, "", found, likeness)
            steps, entry_steps = tables.pairs, entries.pairs
        else:
            compare_lines(old.lines, new.lines, new.name, found, likeness)
            steps, entry_steps = list(self._tables.steps()), list(self._entries.steps())
        compare_entries(old.entries, new.entries, entry_steps, formulas, values, new.name, found)
        found.changes += link_changes(old, new, is_alike=bool(follow))
        if follow:
            found.changes += hiding_changes(old, new, self._entry_moves, self.aligned.values())
            found.changes += picture_changes(old.images, new.images)
        for a, b in steps:
            if NONE not in (a, b):
                from sayso.tools.design_diff.tables.differences import TableDifferences

                TableDifferences(
                    self.aligned[b], formulas, values, found, wrapped=is_prose
                ).report()
            elif a == NONE:
                table = new.tables[b]
                change = Change(
                    "table_added", table.header_place(), table.title, new=row_text(table.names)
                )
                _report_whole(change, table, found)
            else:
                table = old.tables[a]
                change = Change("table_removed", new.name, table.title, row_text(table.names))
                change.origin = table.header_place()
                _report_whole(change, table, found)


def _as_lines(part: Part, tables: list[int], entries: list[int]) -> list[Line]:
    """The paragraphs, with these tables and values written out where they stood."""
    extra: list[tuple[int, Line]] = []
    for entry in map(part.entries.__getitem__, entries):
        extra.append((entry.after_lines, Line(row_text([entry.label, entry.text]), entry.place)))
    for table in map(part.tables.__getitem__, tables):
        rows = [table.names, *table.take(range(len(table.rows)))]
        places = [table.header_place(), *map(table.place, range(len(table.rows)))]
        extra += [
            (table.after_lines, Line(row_text(row), place, table.title))
            for row, place in zip(rows, places, strict=True)
            if any(row)
        ]
    return [line for _, line in sorted([*extra, *enumerate(part.lines)], key=lambda item: item[0])]


def _report_whole(change: Change, table: Records, found: Comparison) -> None:
    change.role, change.subject = table.role, f"{len(table.rows):,}"
    found.changes.append(change)
    found.panels.append(lambda: whole_table_panel(table, is_new=change.kind == "table_added"))


def whole_table_panel(table: Records, *, is_new: bool) -> Panel:
    def pairing(side: Side) -> Pairing:
        return Pairing(None, side) if is_new else Pairing(side, None)

    def show(rows: Sequence[int]) -> list[Pairing]:
        taken = zip(rows, table.take(rows), strict=True)
        return [pairing(Side(table.place(row), cells)) for row, cells in taken]

    return Panel(table.caption, [True] * len(table.rows), show, pairing(Side("", table.names)))
