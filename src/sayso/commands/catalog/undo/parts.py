"""Which files of a plan the names after `--only` mean."""

import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from sayso.commands.common.reversal import revertible
from sayso.commands.framework.context import Context
from sayso.commands.framework.words import quote
from sayso.commands.selection.wording import listed
from sayso.contract.errors import Missing, Refused, nearest
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.contract.screen import one_line
from sayso.workspace import journal
from sayso.workspace.globs import is_glob, name_matcher
from sayso.workspace.journal import Action
from sayso.workspace.names import PathSet, folded, is_private, lineage, nfc, split_path
from sayso.workspace.standing import net_effect, standing_actions

_MOST_OFFERED = 9
_PLANS_SEARCHED = 20


def part_named(names: list[str], entry: journal.Entry, context: Context) -> list[Action] | None:
    """What happened to the files with those names. None if that is all that `entry` did."""
    things = _things(entry, context)
    chosen: dict[str, Action] = {}
    for typed in names:
        found = _meant(typed, things, context)
        if not found:
            raise _not_in_plan(typed, entry, things, context)
        chosen |= {thing.after: thing for thing in found}
    # What a chosen file replaced comes back with it.
    is_trashed = context.view.bounds.is_trashed
    chosen |= {t.after: t for t in things if t.before in chosen and is_trashed(t.after)}
    filled = PathSet(chosen)
    rest = (thing for thing in things if thing.after not in chosen)
    if all(thing.kind == "mkdir" and filled.overlaps(thing.after) for thing in rest):
        known = {thing.after for thing in things}
        if known.issuperset(chosen):
            return None
    order = {thing.after: number for number, thing in enumerate(things)}
    return sorted(chosen.values(), key=lambda thing: order.get(thing.after, len(order)))


def _things(entry: journal.Entry, context: Context) -> list[Action]:
    """Without what the plan both made and removed."""
    is_trashed = context.view.bounds.is_trashed
    things = net_effect(standing_actions(entry))
    return [thing for thing in things if not (is_trashed(thing.before) and is_trashed(thing.after))]


def _meant(typed: str, things: list[Action], context: Context) -> list[Action]:
    """The things themselves come before the files in a folder that is one of them."""
    return _fitting(typed, things, context) or _fitting(typed, [*_inside(things, context)], context)


def _fitting(typed: str, things: list[Action], context: Context) -> list[Action]:
    """A path comes before a name, an old one before a new one, and the exact spelling first."""
    view, text = context.view, typed.removeprefix("./").rstrip("/")
    is_trashed = view.bounds.is_trashed

    def where(
        spellings: Callable[[str], Iterable[str]], fits: Callable[[str], bool]
    ) -> list[Action]:
        def has(path: str) -> bool:
            return not is_trashed(path) and any(map(fits, spellings(path)))

        return [t for t in things if has(t.before)] or [t for t in things if has(t.after)]

    def paths(path: str) -> list[str]:
        return [context.label(path), view.bounds.show(path)]

    def name(path: str) -> list[str]:
        return [split_path(path)[1]]

    def folders(path: str) -> list[str]:
        return [
            p for folder in lineage(path) if view.bounds.contains(folder) for p in paths(folder)
        ]

    for spellings in (paths, name, folders):
        found = where(spellings, text.__eq__) or where(
            spellings, lambda s: folded(s) == folded(text)
        )
        if found and spellings is name:
            _check_one_place(typed, found, context)
        if found:
            return _with_contents(found, things)
    if not is_glob(text):
        return []
    return _with_contents(where(paths if "/" in text else name, name_matcher([text])), things)


def _with_contents(found: list[Action], things: list[Action]) -> list[Action]:
    """A folder that the plan made can go only with what the plan put in it."""
    made = {thing.after for thing in found if thing.kind == "mkdir"}
    return found + [t for t in things if made and not made.isdisjoint(lineage(t.after))]


def _inside(things: list[Action], context: Context) -> Iterator[Action]:
    """What happened to each file in the folders that were moved, removed or copied whole."""
    view = context.view
    for thing in things:
        folder = view.entry(thing.after)
        if not folder or folder.kind != "folder" or thing.kind == "mkdir":
            continue
        is_unedited = view.measure(folder).stamp == thing.stamp
        for inner in view.walk(folder.path):
            tail = os.fsencode(inner.path[len(folder.path) :])
            stamp = view.measure(inner).stamp if is_unedited or thing.to else ""
            yield Action(thing.kind, thing.path + tail, thing.to and thing.to + tail, stamp)


def _known_as(thing: Action, context: Context) -> str:
    return thing.after if context.view.bounds.is_trashed(thing.before) else thing.before


def _check_one_place(typed: str, found: list[Action], context: Context) -> None:
    """A file and the one that it replaced are in one place."""
    taken = {thing.after for thing in found}
    paths = {
        _known_as(thing, context)
        for thing in found
        if not (thing.before in taken and context.view.bounds.is_trashed(thing.after))
    }
    if len(paths) < 2:
        return
    labels = sorted(map(context.label, paths))
    which = listed([nfc(label) for label in labels], _MOST_OFFERED)
    raise Refused(
        tr(
            f"Several files of that plan are called {typed}: {which}",
            f"그 작업에 같은 이름이 여럿 있습니다: {which}",
        ),
        tr("Give the path of the one you mean.", "되돌릴 파일의 경로를 쓰세요."),
        rule_id="undo.ambiguous",
        offers=[Offer(nfc(label), values={"only": [label]}) for label in labels[:_MOST_OFFERED]],
    )


def _not_in_plan(
    typed: str, entry: journal.Entry, things: list[Action], context: Context
) -> Missing:
    title = one_line(journal.original(entry).title)
    message = tr(
        f"Plan #{entry.id} ({title}) has no change left to undo for {typed}",
        f"#{entry.id} 작업({title})에는 되돌릴 것이 없는 파일입니다: {typed}",
    )
    for other in islice(revertible(context, redo=False), _PLANS_SEARCHED):
        paths = (path for thing in _things(other, context) for path in (thing.before, thing.after))
        if any(folded(typed) in map(folded, (split_path(p)[1], context.label(p))) for p in paths):
            line, title = f"undo {other.id} --only {quote(typed)}", journal.original(other).title
            label = tr(f"Undo it in: {title}", f"이 작업에서 되돌리기: {title}")
            remedy = tr(f"Another plan changed it: `{line}`", f"다른 작업이 바꿨습니다: `{line}`")
            return Missing(message, typed, suggestion=remedy, offers=[Offer(one_line(label), line)])
    names = {split_path(_known_as(thing, context))[1] for thing in things}
    near = nearest(typed, (n for n in names if not (context.view.guarded and is_private(n))))
    look = tr("`undo --dry-run` lists its files.", "`undo --dry-run`으로 파일을 확인하세요.")
    offers = [Offer(nfc(name), values={"only": [name]}) for name in near]
    offers.append(Offer(tr("Undo the whole plan", "작업 전체 되돌리기"), f"undo {entry.id}"))
    return Missing(message, typed, near, suggestion="" if near else look, offers=offers)
