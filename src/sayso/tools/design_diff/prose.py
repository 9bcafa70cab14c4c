"""Paragraphs added, removed, moved and changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Literal

from msgspec import structs

from sayso.contract.language import tr
from sayso.documents.marks import unmarked
from sayso.tools.design_diff.changes import Change, Comparison, Kind, Pairing, Panel, Side
from sayso.tools.design_diff.content import Line
from sayso.tools.design_diff.hiding import hiding
from sayso.tools.design_diff.matching import NONE, match, text_likeness
from sayso.tools.design_diff.reflow import bare, reflowed, unwrapped
from sayso.tools.design_diff.words import words_of

_ALIKE_IN_PLACE, _ALIKE_ELSEWHERE = 0.5, 0.75

# Two PDFs keep neither the same breaks nor automatic numbers. Two formats share still less.
Likeness = Literal["exact", "unwrapped", "bare"]
_IDENTITIES: dict[Likeness, Callable[[Line], str]] = {
    "exact": attrgetter("text"),
    "unwrapped": unwrapped,
    "bare": bare,
}


def compare_lines(
    old: list[Line], new: list[Line], title: str, found: Comparison, likeness: Likeness
) -> None:
    if likeness != "exact":
        old, new = reflowed(*([*map(_with_number, side)] for side in (old, new)))
    identity = _IDENTITIES[likeness]
    lines = match(old, new, identity, lambda line: words_of(line.text), _score)
    moved = set(lines.moved)
    steps = list(lines.steps())
    changed = {b for a, b in lines.pairs if identity(old[a]) != identity(new[b])}
    for a, b in steps:
        if b == NONE:
            place = new[min(lines.left_at(a), len(new) - 1)].place if new else title
            was = old[a]
            found.changes.append(
                Change(
                    "paragraph_removed",
                    place,
                    was.under,
                    was.text,
                    origin=was.place,
                    is_comment=was.is_comment,
                )
            )
            continue
        line = new[b]
        if a == NONE:
            found.changes.append(
                Change(
                    "paragraph_added",
                    line.place,
                    line.under,
                    new=line.text,
                    is_comment=line.is_comment,
                )
            )
        if b in moved:
            found.changes.append(_between("paragraph_moved", old[a], line))
        if b in changed:
            found.changes.append(_between("paragraph_changed", old[a], line))
    if likeness == "exact":
        found.changes += _hiding_changes([(old[a], new[b]) for a, b in lines.pairs])

    def show(wanted: Sequence[int]) -> Iterator[Pairing]:
        for a, b in map(steps.__getitem__, wanted):
            cells = frozenset([0] if b in changed else [])
            yield Pairing(_side(old, a), _side(new, b), cells, b in moved)

    differs = [NONE in (a, b) or b in moved or b in changed for a, b in steps]
    found.panels.append(lambda: Panel(title, differs, show))


def _hiding_changes(pairs: list[tuple[Line, Line]]) -> Iterable[Change]:
    """One for a slide, and one for each line of a shape."""
    changes = {}
    for was, now in pairs:
        if bool(was.hidden_in) != bool(now.hidden_in):
            is_slide = "slide" in (was.hidden_in, now.hidden_in)
            what = tr("Slide", "슬라이드") if is_slide else now.text
            changes[now.place, what] = hiding(now.place, what, is_hidden=bool(now.hidden_in))
    return changes.values()


def _between(kind: Kind, old: Line, new: Line) -> Change:
    return Change(
        kind, new.place, new.under, old.text, new.text, origin=old.place, is_comment=new.is_comment
    )


def _with_number(line: Line) -> Line:
    return (
        structs.replace(line, text=f"{line.marker} {line.text}", marker="") if line.marker else line
    )


def _side(lines: list[Line], at: int) -> Side | None:
    return None if at == NONE else Side(lines[at].place, [_with_number(lines[at]).text])


def _score(old: Line, new: Line, in_place: bool) -> float:
    if old.is_comment != new.is_comment:
        return 0
    likeness = text_likeness(unmarked(old.text), unmarked(new.text))
    if in_place and (new.text.startswith(old.text.rstrip(".")) or old.text.startswith(new.text)):
        return max(likeness, _ALIKE_IN_PLACE)
    return likeness if likeness >= (_ALIKE_IN_PLACE if in_place else _ALIKE_ELSEWHERE) else 0
