"""For a selection that matches nothing: the nearest ones that do."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from msgspec import structs

from sayso.commands.framework.words import quote
from sayso.commands.selection.arguments import UNSET, Selection, option_of
from sayso.commands.selection.wording import condition_in_words, listed
from sayso.contract.errors import nearest
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.workspace.entry import Entry
from sayso.workspace.globs import is_glob
from sayso.workspace.names import nfc, split_extension
from sayso.workspace.paths import Paths

Look = Callable[[Selection], list[Entry]]

_MOST_MISSES = 3
# Giving up one of these would reach what was to be spared, or things of another sort.
_NEVER_GIVEN_UP = ("exclude", "except_", "lacks", "type", "dated")


class NearMiss(NamedTuple):
    suggestion: str  # for a program
    offers: list[Offer]


def near_miss(
    selection: Selection, paths: Paths, look: Look, *, deep: bool, look_inside: bool
) -> NearMiss:
    """`look` selects, always inside the named folders. `deep` says that subfolders were seen."""
    reads_files = selection.contains or selection.lacks or selection.where or selection.other_date
    most = 1 if reads_files else _MOST_MISSES
    misses = list(islice(_misses(selection, paths, look, deep, look_inside), most))
    offers = [offer for miss in misses for offer in miss.offers]
    return NearMiss(misses[0].suggestion if misses else "", offers or _looking(selection))


def _misses(
    selection: Selection, paths: Paths, look: Look, deep: bool, look_inside: bool
) -> Iterator[NearMiss]:
    def sample(entries: list[Entry]) -> str:
        names = ", ".join(paths.label(entry.path) for entry in entries[:3])
        return f"{names}, …" if len(entries) > 3 else names

    if not deep and (found := look(structs.replace(selection, recursive=True))):
        how, names = "-r", sample(found)
        values: dict[str, Any] = {"recursive": True}
        if not (selection.filters or look_inside):
            # Without a filter, a glob means just what it matches, as it does in a shell.
            how, values["type"] = "-r --type files", "files"
        yield NearMiss(
            tr(f"In subfolders ({how}): {names}", f"하위 폴더에는 있습니다 ({how}): {names}"),
            [_offer(tr("Look in subfolders too", "하위 폴더까지 찾기"), found, values)],
        )
    picking = [name for name in selection.filters if not name.startswith(_NEVER_GIVEN_UP)]
    for name in reversed(selection.filters):
        found = look(structs.replace(selection, **{name: UNSET[name]}))
        if name == "name" and (alike := named_like(selection.name[0], found)):
            names = sample(alike)
            yield NearMiss(
                tr(f"Similar names: {names}", f"비슷한 이름: {names}"),
                [Offer(nfc(entry.name), values={"name": [f"={entry.name}"]}) for entry in alike],
            )
        elif found:
            option, names = option_of(name), sample(found)
            # Without its last condition a selection means everything, which is near to nothing.
            is_near = name in picking and len(picking) > 1
            yield NearMiss(
                tr(f"Without {option}: {names}", f"{option} 조건을 빼면: {names}"),
                [_without(name, selection, found)] if is_near else [],
            )


def _without(name: str, selection: Selection, found: list[Entry]) -> Offer:
    condition = condition_in_words(selection, name)
    label = tr(f"Drop the condition: {condition}", f"조건 빼기: {condition}")
    return _offer(label, found, {name: UNSET[name]})


def _offer(label: str, found: list[Entry], values: dict[str, Any]) -> Offer:
    return Offer(f"{label} ({listed([nfc(entry.name) for entry in found], 2)})", values=values)


def _looking(selection: Selection) -> list[Offer]:
    place, *others = selection.paths or ["."]
    if others or is_glob(place):
        return []
    dashes = "-- " if place.startswith("-") else ""
    return [Offer(tr("Show what is there", "무엇이 있는지 보기"), f"ls {dashes}{quote(place)}")]


def named_like(pattern: str, entries: list[Entry], least: int = 60) -> list[Entry]:
    stems = {split_extension(entry.name)[0]: entry for entry in entries}
    wanted = split_extension(pattern.strip("*"))[0]
    return [stems[stem] for stem in nearest(wanted, stems, least=least)]
