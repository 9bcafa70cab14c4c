"""The changes between two aligned tables."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter

import polars as pl

from sayso.documents.choices import listed
from sayso.tools.design_diff import notes
from sayso.tools.design_diff.changes import Change, Comparison, Kind, Pairing, Panel, Side
from sayso.tools.design_diff.content import Records, row_text
from sayso.tools.design_diff.formulas import SheetFormulas
from sayso.tools.design_diff.matching import NONE
from sayso.tools.design_diff.reflow import solid
from sayso.tools.design_diff.spelling import DECIMAL_COMMA
from sayso.tools.design_diff.tables.alignment import Alignment
from sayso.tools.design_diff.tables.keys import as_numbers
from sayso.tools.design_diff.values import Value, Values, Verdict, form_key

_MOVES_OF_A_SORT = 50  # with more than this, and half of the rows, the table was sorted anew
_VALUES_QUOTED = 5


class TableDifferences:
    def __init__(
        self,
        aligned: Alignment,
        formulas: SheetFormulas,
        values: Values,
        found: Comparison,
        *,
        wrapped: bool,
    ) -> None:
        """With `wrapped`, a space in a cell may be only where its line broke on a page."""
        self._wrapped, self._values = wrapped, values
        self._aligned, self._formulas, self._found = aligned, formulas, found
        self._old, self._new, self._rows = aligned.old, aligned.new, aligned.rows
        self._changed: dict[int, dict[int, tuple[Kind, Verdict]]] = {}  # by new row and column
        moved = self._rows.moved
        self._is_sorted = len(moved) > max(_MOVES_OF_A_SORT, len(self._new.rows) // 2)
        self._moved = set() if self._is_sorted else set(moved)

    def report(self) -> None:
        found, aligned, new = self._found, self._aligned, self._new
        shifted = self._rows.added or self._rows.removed or self._rows.moved
        for pair in aligned.columns.pairs:
            self._compare_cells(*pair, renumbered=bool(shifted) and pair in aligned.running)
            self._compare_formulas(*pair)
        found.changes += self._column_changes()
        if self._is_sorted:
            count = f"{len(self._rows.moved):,}"
            found.changes.append(
                Change("row_moved", new.header_place(), subject=count, role=new.role)
            )
        found.changes += (change for _, change in sorted(self._row_changes(), key=itemgetter(0)))
        about = list(notes.about_table(aligned))
        found.notes += about
        if any(note.rule_id == "duplicate_key" for note in about):
            names = aligned.distinct_key()
            found.better_keys += [names] if names and all(names) else []
        found.keys[new.header_place()] = [new.names[b] for _, b in aligned.key.columns]
        found.panels.append(self._panel)

    def _compare_cells(self, a: int, b: int, *, renumbered: bool) -> None:
        old, new, paired = self._old, self._new, self._aligned.paired_rows
        # Gathering from one chunk is several times faster, even with the copy.
        ours = old.cells.to_series(a).rechunk().gather(paired["old"])
        theirs = new.cells.to_series(b).rechunk().gather(paired["new"])
        differs = ours.ne_missing(theirs)
        if renumbered:
            shifted = differs & as_numbers(ours).is_not_null() & as_numbers(theirs).is_not_null()
            self._note_renumbering(a, b, shifted.arg_true())
            differs &= ~shifted
        if self._values.compares_forms:
            forms = _forms(old, a, paired["old"]), _forms(new, b, paired["new"])
            if not forms[0].equals(forms[1]):
                differs |= _form_keys(forms[0]) != _form_keys(forms[1])
        unequal = differs.arg_true()
        if unequal.is_empty():
            return
        paired = paired[unequal]
        forms = _forms(old, a, paired["old"]), _forms(new, b, paired["new"])
        cells = (
            map(Value, texts.gather(unequal).fill_null("").to_list(), its_forms.to_list())
            for texts, its_forms in zip((ours, theirs), forms, strict=True)
        )
        # Beside `1,5`, a comma may be a decimal mark in `1,000` too.
        has_decimal_comma = cache(
            lambda: any(side.str.contains(DECIMAL_COMMA).any() for side in (ours, theirs))
        )
        respelled = []
        for row, was, now in zip(paired["new"].to_list(), *cells, strict=True):
            before = old.rows[self._rows.partners[row]], old.columns[a]
            if self._formulas.lack_result(
                before, was.text, (new.rows[row], new.columns[b]), now.text
            ):
                continue
            if not (verdict := self._values.compare(was, now)):
                continue
            if verdict.differs:
                differ = not (self._wrapped and solid(verdict.old) == solid(verdict.new))
            else:
                differ = ("," in was.text) != ("," in now.text) and has_decimal_comma()
            if differ:
                self._changed.setdefault(row, {})[b] = "cell_changed", verdict
            else:
                respelled.append((row, verdict))
        if respelled:
            row, verdict = respelled[0]
            note = notes.respelled(new.place(row, b), new.names[b], verdict, len(respelled))
            self._found.notes.append(note)

    def _note_renumbering(self, a: int, b: int, shifted: pl.Series) -> None:
        if shifted.is_empty():
            return
        before, row = self._aligned.paired_rows.select("old", "new").row(shifted[0])
        was, now = self._old.cells[before, a], self._new.cells[row, b]
        name, place = self._name(self._new.take([row])[0], 1), self._new.place(row, b)
        self._found.notes.append(
            notes.renumbered(place, self._new.names[b], name, (was, now), len(shifted))
        )

    def _compare_formulas(self, a: int, b: int) -> None:
        old, new, formulas = self._old, self._new, self._formulas
        if not formulas.in_columns(old.columns[a], new.columns[b]):
            return
        for before, row in self._rows.pairs:
            was, now = (old.rows[before], old.columns[a]), (new.rows[row], new.columns[b])
            if formulas.differ(was, now):
                verdict = Verdict(
                    True,
                    formulas.old.get(was) or old.cells[before, a] or "",
                    formulas.new.get(now) or new.cells[row, b] or "",
                )
                self._changed.setdefault(row, {})[b] = "formula_changed", verdict

    def _column_changes(self) -> Iterator[Change]:
        old, new, columns = self._old, self._new, self._aligned.columns
        for a, b in columns.steps():
            if b == NONE:
                place = new.header_place(columns.left_at(a))
                change = Change("column_removed", place, old.names[a], old=old.names[a])
                change.subject, change.origin = _first_values(old, a), old.header_place(a)
            elif a == NONE:
                change = Change("column_added", new.header_place(b), new.names[b], new=new.names[b])
                change.subject = _first_values(new, b)
            elif old.names[a] != new.names[b]:
                names = old.names[a], new.names[b]
                change = Change("column_renamed", new.header_place(b), names[1], *names)
            else:
                continue
            change.role = new.role
            yield change

    def _row_changes(self) -> Iterator[tuple[tuple[int, int], Change]]:
        """Each with its place in the order of the new table."""
        old, new, rows = self._old, self._new, self._rows
        for at, cells in zip(rows.removed, old.take(rows.removed), strict=True):
            name, stood = self._name(cells, 0), rows.left_at(at)
            change = Change("row_removed", new.place(stood), name, row_text(cells), "", name)
            change.origin = old.place(at)
            yield (stood, 0), _in_role(change, old, cells)
        touched = sorted({*rows.added, *self._moved, *self._changed})
        for at, cells in zip(touched, new.take(touched), strict=True):
            name, before = self._name(cells, 1), rows.partners[at]
            if before == NONE:
                change = Change("row_added", new.place(at), name, "", row_text(cells), name)
                yield (at, 1), _in_role(change, new, cells)
            if at in self._moved:
                origin, place = old.place(before), new.place(at)
                change = Change("row_moved", place, name, origin, place, name, origin)
                yield (at, 1), _in_role(change, new, cells)
            for column, (kind, (_, was, now, remark)) in sorted(self._changed.get(at, {}).items()):
                change = Change(kind, new.place(at, column), new.names[column], was, now, name)
                change.column_role, change.remark = new.column_roles.get(column, ""), remark
                yield (at, 1), _in_role(change, new, cells)

    def _name(self, cells: Sequence[str], side: int) -> str:
        """What a person calls the row: its key, or else its first cell that is no counter."""
        aligned = self._aligned
        if key := " / ".join(filter(None, [cells[pair[side]] for pair in aligned.key.columns])):
            return key
        counters = [pair[side] for pair in aligned.running]
        return next((text for at, text in enumerate(cells) if text and at not in counters), "")

    def _panel(self) -> Panel:
        old, new, formulas = self._old, self._new, self._formulas
        steps, columns = list(self._rows.steps()), list(self._aligned.columns.steps())

        def sides(table: Records, side: int, wanted: Sequence[int]) -> Iterator[Side | None]:
            rows = [steps[at][side] for at in wanted]
            taken = iter(table.take([row for row in rows if row != NONE]))
            written = (formulas.old, formulas.new)[side]
            for row in rows:
                if row == NONE:
                    yield None
                    continue
                texts = [*next(taken), ""]  # the last is for a column that this side lacks
                for at, column in enumerate(table.columns if written else ()):
                    texts[at] = f"{texts[at]} {written.get((table.rows[row], column), '')}".strip()
                yield Side(table.place(row), [texts[pair[side]] for pair in columns])

        def show(wanted: Sequence[int]) -> Iterator[Pairing]:
            for at, was, now in zip(
                wanted, sides(old, 0, wanted), sides(new, 1, wanted), strict=True
            ):
                row = steps[at][1]
                cells = self._changed.get(row, {})
                changed = (n for n, (a, b) in enumerate(columns) if b in cells or NONE in (a, b))
                for n, (_, b) in enumerate(columns):
                    if was and now and b in cells and cells[b][0] == "cell_changed":
                        was, now = _showing(was, now, n, cells[b][1])
                yield Pairing(was, now, frozenset(changed), row in self._moved)

        names = [
            [[*t.names, ""][pair[side]] for pair in columns] for side, t in enumerate((old, new))
        ]
        renamed = frozenset(at for at, (a, b) in enumerate(zip(*names, strict=True)) if a != b)
        header = Pairing(Side("", names[0]), Side("", names[1]), renamed)
        differs = [NONE in (a, b) or b in self._moved or b in self._changed for a, b in steps]
        return Panel(new.caption, differs, show, header)


def _forms(table: Records, column: int, rows: pl.Series) -> pl.Series:
    forms = table.forms.get(table.columns[column])
    if forms is None:
        return pl.repeat("", len(rows), dtype=pl.String, eager=True)
    return forms.gather(rows).fill_null("")


def _form_keys(forms: pl.Series) -> pl.Series:
    return forms.replace({form: form_key(form) for form in forms.unique()})


def _showing(was: Side, now: Side, at: int, verdict: Verdict) -> tuple[Side, Side]:
    """Where only a unit or a type changed, the cells' own text would look the same."""
    if was.cells[at] != now.cells[at]:
        return was, now
    old, new = (
        side._replace(cells=[*side.cells[:at], text, *side.cells[at + 1 :]])
        for side, text in ((was, verdict.old), (now, verdict.new))
    )
    return old, new


def _in_role(change: Change, table: Records, cells: Sequence[str]) -> Change:
    if table.role:
        change.role, change.table = table.role, table.title
        change.row = {role: cells[at] for at, role in table.column_roles.items()}
    return change


def _first_values(table: Records, column: int) -> str:
    return listed(table.cells.to_series(column).drop_nulls(), _VALUES_QUOTED)
