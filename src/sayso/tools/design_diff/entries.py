"""The labelled values, titles and notes around a sheet's tables."""

from collections.abc import Iterator, Sequence

from sayso.documents.tables.model import fold
from sayso.tools.design_diff.changes import Change, Comparison, Pairing, Panel, Side
from sayso.tools.design_diff.content import Entry
from sayso.tools.design_diff.formulas import SheetFormulas
from sayso.tools.design_diff.matching import NONE, Matching, match, text_likeness
from sayso.tools.design_diff.spelling import canonical
from sayso.tools.design_diff.words import words_of


def match_entries(old: list[Entry], new: list[Entry]) -> Matching:
    return match(old, new, _identity, lambda entry: [_label(entry), *words_of(entry.text)], _score)


def _label(entry: Entry) -> str:
    return entry.role or fold(entry.label).rstrip(":")


def _identity(entry: Entry) -> tuple[str, str]:
    """A value is known by its label, so that two which swap their values have both changed."""
    return _label(entry), "" if entry.label else canonical(entry.text)


def _score(old: Entry, new: Entry, in_place: bool) -> float:
    if old.role != new.role:
        return 0
    likeness = text_likeness(f"{old.label} {old.text}", f"{new.label} {new.text}")
    if in_place and old.position == new.position and not (old.label or new.label):
        return max(likeness, 0.5)
    return likeness if likeness >= (0.6 if in_place else 0.8) else 0


def compare_entries(
    old: list[Entry],
    new: list[Entry],
    steps: list[tuple[int, int]],
    formulas: SheetFormulas,
    title: str,
    found: Comparison,
) -> None:
    differs = []
    for a, b in steps:
        was, now = None if a == NONE else old[a], None if b == NONE else new[b]
        change = _change(was, now, formulas, title)
        found.changes += [change] if change else []
        differs.append(change is not None)

    def side(entry: Entry, written: dict[tuple[int, int], str]) -> Side:
        formula = written.get(entry.position, "")
        return Side(entry.place, [entry.label, f"{entry.text} {formula}".strip()])

    def show(wanted: Sequence[int]) -> Iterator[Pairing]:
        for at in wanted:
            a, b = steps[at]
            yield Pairing(
                None if a == NONE else side(old[a], formulas.old),
                None if b == NONE else side(new[b], formulas.new),
                frozenset([0, 1] * differs[at]),
            )

    found.panels.append(lambda: Panel(title, differs, show))


def _change(
    was: Entry | None, now: Entry | None, formulas: SheetFormulas, sheet: str
) -> Change | None:
    change = Change("value_changed", sheet)
    if was:
        change.field, change.role = was.label, was.role
        change.old, change.origin = was.text or formulas.old.get(was.position, ""), was.place
    if now:
        change.field, change.role, change.place = now.label, now.role, now.place
        change.new = now.text or formulas.new.get(now.position, "")
    if not (was and now):
        return change
    if formulas.differ(was.position, now.position):
        change.kind = "formula_changed"
        change.old = formulas.old.get(was.position, was.text)
        change.new = formulas.new.get(now.position, now.text)
    elif _label(was) != _label(now):
        change.old, change.new = f"{was.label} {change.old}", f"{now.label} {change.new}"
    elif canonical(was.text) == canonical(now.text) or formulas.lack_result(
        was.position, was.text, now.position, now.text
    ):
        return None
    return change
