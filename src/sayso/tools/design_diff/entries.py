"""The labelled values, titles and notes around a sheet's tables."""

from collections.abc import Iterator, Sequence

from sayso.contract.report import Finding
from sayso.documents.marks import unmarked
from sayso.documents.tables.model import fold
from sayso.tools.design_diff import notes
from sayso.tools.design_diff.changes import Change, Comparison, Pairing, Panel, Side
from sayso.tools.design_diff.content import Entry
from sayso.tools.design_diff.formulas import SheetFormulas
from sayso.tools.design_diff.matching import NONE, Matching, match, text_likeness
from sayso.tools.design_diff.spelling import rough
from sayso.tools.design_diff.values import Value, Values
from sayso.tools.design_diff.words import words_of
from sayso.workspace.names import nfc


def match_entries(old: list[Entry], new: list[Entry]) -> Matching:
    return match(old, new, _identity, lambda entry: [_label(entry), *words_of(entry.text)], _score)


def _label(entry: Entry) -> str:
    return entry.role or fold(unmarked(entry.label)).rstrip(":")


def _identity(entry: Entry) -> tuple[str, str]:
    """A value is known by its label, so that two which swap their values have both changed."""
    return _label(entry), "" if entry.label else rough(entry.text)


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
    values: Values,
    title: str,
    found: Comparison,
) -> None:
    differs = []
    for a, b in steps:
        was, now = None if a == NONE else old[a], None if b == NONE else new[b]
        change = _change(was, now, formulas, values, title)
        if isinstance(change, Change):
            found.changes.append(change)
        elif change:
            found.notes.append(change)
        differs.append(isinstance(change, Change))

    def side(entry: Entry, written: dict[tuple[int, int], str]) -> Side:
        formula = written.get(entry.position, "")
        return Side(entry.place, [entry.label, f"{entry.text} {formula}".strip()])

    def show(wanted: Sequence[int]) -> Iterator[Pairing]:
        for at in wanted:
            a, b = steps[at]
            yield Pairing(
                None if a == NONE else side(old[a], formulas.old),
                None if b == NONE else side(new[b], formulas.new),
                frozenset((0, 1) if differs[at] else ()),
            )

    found.panels.append(lambda: Panel(title, differs, show))


def _change(
    was: Entry | None, now: Entry | None, formulas: SheetFormulas, values: Values, sheet: str
) -> Change | Finding | None:
    """A finding is a note, on a value that is only written another way."""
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
    elif _spelled_label(was) != _spelled_label(now):
        change.old, change.new = f"{was.label} {change.old}", f"{now.label} {change.new}"
    elif formulas.lack_result(was.position, was.text, now.position, now.text):
        return None
    else:
        verdict = values.compare(Value(was.text, was.form), Value(now.text, now.form))
        if not (verdict and verdict.differs):
            return verdict and notes.respelled(now.place, now.label, verdict, 1)
        _, change.old, change.new, change.remark = verdict
    return change


def _spelled_label(entry: Entry) -> str:
    """Case and marks count, as in `mW` and `MW`. A profile knows several labels as one."""
    return entry.role or "".join(nfc(entry.label).split()).rstrip(":：")
