"""Where something lands, and what happens when that name is taken."""

from collections.abc import Iterator
from itertools import count
from operator import attrgetter
from typing import Literal

from sayso.contract.errors import Conflict
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.contract.progress import track
from sayso.workspace.changes import Copy, MakeFolder, Move, Staged, Trash
from sayso.workspace.entry import Entry
from sayso.workspace.names import (
    child,
    folded,
    identity,
    is_within,
    legal_name,
    lineage,
    split_extension,
    split_path,
)
from sayso.workspace.view import View, already_there

OnConflict = Literal["refuse", "skip", "keep-both", "replace"]
_WAYS_ON = {
    "keep-both": Text("Keep both", "둘 다 남기기"),
    "skip": Text("Skip those whose name is taken", "이름이 겹치는 것은 건너뛰기"),
    "replace": Text("Replace, and put the old one in the trash", "바꾸고 이전 것은 휴지통으로"),
}


def _offers(*ways: OnConflict) -> list[Offer]:
    return [Offer(str(_WAYS_ON[way]), values={"on_conflict": way}) for way in ways]


def unused_path(view: View, path: str, first: int = 2) -> str:
    """`path` if it is free, else `name (2).ext` or the next number that is."""
    if not view.occupant(path):
        return path
    return next(option for option in _numbered(path, first) if not view.occupant(option))


def _numbered(path: str, first: int) -> Iterator[str]:
    folder, name = split_path(path)
    stem, extension = split_extension(legal_name(name))
    return (child(folder, f"{stem} ({number}){extension}") for number in count(first))


class Placer:
    """Finds places for the things of one step. They never replace one another.

    What is `omitted` stays where it is, while the rest of its folder goes.
    """

    def __init__(
        self, view: View, on_conflict: OnConflict, omitted: frozenset[str] = frozenset()
    ) -> None:
        self._view = view
        self._omitted = omitted
        self._holding_omitted = {folder for path in omitted for folder in lineage(path)}
        self._on_conflict = on_conflict
        self._placed: dict[str, int] = {}
        # In `move_all`, where each thing is and was, by its path as Windows compares it.
        self._is_arranging = False
        self._spellings: dict[str, tuple[str, str]] = {}
        self.replaced: list[Staged] = []  # what goes to the trash to make room

    def place(self, wanted: str, source: str = "") -> str | None:
        """A free path for what should go to `wanted`, or None to skip it."""
        free = self._free(wanted, source)
        if free and self._is_arranging:
            self._spellings[folded(free)] = free, source
        return free

    def _is_twin(self, wanted: str, source: str) -> bool:
        """Whether the name would differ from another by case alone, as it did not before."""
        path, origin = self._spellings.get(folded(wanted), (wanted, ""))
        were_twins = source and folded(origin) == folded(source)
        return path not in (wanted, source) and not were_twins and bool(self._view.entry(path))

    def _free(self, wanted: str, source: str) -> str | None:
        occupant = self._view.occupant(wanted)
        is_twin = occupant is None and self._is_twin(wanted, source)
        key = identity(occupant.path if occupant and occupant.path != source else wanted)
        earlier = self._placed.get(key, 0)
        self._placed[key] = earlier + 1
        if not is_twin and (occupant is None or occupant.path == source != wanted):
            return wanted
        if self._on_conflict == "skip":
            message = tr("Skipped: the name is taken.", "같은 이름이 있어 건너뛰었습니다.")
            self._view.notice("path.skipped", "info", message, source or wanted)
            return None
        if self._on_conflict == "keep-both":
            options = _numbered(wanted, max(2, earlier + 1))
            taken = self._view.occupant
            return next(one for one in options if not (taken(one) or self._is_twin(one, source)))
        if occupant is None:
            raise self._clash(wanted, self._spellings[folded(wanted)][0])
        if earlier:
            raise self._clash(wanted)
        if self._on_conflict == "replace" and occupant.kind != "folder" and occupant.path != source:
            self._replace(occupant)
            return wanted
        raise self._taken(occupant)

    def put(self, change: type[Move | Copy], source: str, wanted: str) -> bool:
        """Stage one move or copy, or else skip it. A folder merges with one that is there."""
        if source in self._omitted:
            return False
        occupant = self._view.occupant(wanted)
        if occupant and self._can_merge(source, occupant):
            self._merge(change, source, occupant.path)
            return True
        return self._put_whole(change, source, wanted)

    def move_all(self, moves: dict[str, str]) -> int:
        """Stage `moves`, of which one may want the name that another gives up. Returns how many.

        No two come to differ by case alone, as files travel to Windows.
        """
        waiting, moved, self._is_arranging = dict(moves), 0, True
        for folder in {split_path(path)[0] for path in moves.values()}:
            for entry in self._view.children(folder) if self._view.is_folder(folder) else ():
                if entry.path not in moves:
                    self._spellings[folded(entry.path)] = entry.path, entry.path
        # Folders that come to share a name are more often a slip than a wish to merge them.
        put = self.put if self._on_conflict == "replace" else self._put_whole
        for source in track(moves, tr("Planning", "계획하는 중")):
            if source in waiting:
                for path, wanted in reversed(self._chain(source, waiting)):
                    moved += put(Move, path, wanted)
        return moved

    def _put_whole(self, change: type[Move | Copy], source: str, wanted: str) -> bool:
        free = self.place(wanted, source)
        if free and source in self._holding_omitted:
            self._view.stage(MakeFolder(free))
            self._merge(change, source, free)
        elif free:
            self._view.stage(change(source, free))
        return bool(free)

    def _can_merge(self, source: str, occupant: Entry) -> bool:
        nested = is_within(source, occupant.path) or is_within(occupant.path, source)
        both_folders = occupant.kind == "folder" and self._view.is_folder(source)
        return both_folders and not nested and self._view.may_enter(occupant)

    def _merge(self, change: type[Move | Copy], source: str, target: str) -> None:
        view = self._view
        if identity(target) in self._placed:  # it came in this step, and so did all that it holds
            for entry in view.children(target, hidden=True):
                self._placed.setdefault(identity(entry.path), 1)
        for entry in sorted(view.children(source, hidden=True), key=attrgetter("name")):
            wanted = child(target, entry.name)
            if not (entry.is_clutter and view.occupant(wanted)):
                self.put(change, entry.path, wanted)
        if change is Move and (left := view.entry(source)) and view.is_empty(left):
            view.stage(Trash(source))

    def _chain(self, source: str, waiting: dict[str, str]) -> list[tuple[str, str]]:
        """The move of `source`, then that of what stands in its way, and so on."""
        chain: dict[str, str] = {}
        blocker = source
        while blocker in waiting:
            source = blocker
            chain[source] = waiting.pop(source)
            occupant = self._view.occupant(chain[source])
            blocker = occupant.path if occupant else ""
        if blocker not in chain or blocker == source:
            return list(chain.items())
        # Names that go round in a ring: one steps aside until its new name is free.
        aside = unused_path(self._view, blocker)
        self._view.stage(Move(blocker, aside))
        return [(aside if path == blocker else path, wanted) for path, wanted in chain.items()]

    def _replace(self, occupant: Entry) -> None:
        self._view.stage(Trash(occupant.path))
        self.replaced.append(self._view.staged[-1])
        message = tr("The old one goes to sayso's trash.", "이전 파일은 sayso 휴지통으로 갑니다.")
        self._view.notice("path.replaced", "info", message, occupant.path)

    def _taken(self, occupant: Entry) -> Conflict:
        remedy = tr(
            "Add --on-conflict keep-both, skip or replace.",
            "--on-conflict keep-both(둘 다), skip(건너뛰기), replace(바꾸기) 중 하나를 쓰세요.",
        )
        shown = self._view.mention(occupant.path)
        error = already_there(occupant, shown, remedy if self._on_conflict == "refuse" else "")
        error.offers = _offers("keep-both", "skip")
        if occupant.kind != "folder" and self._on_conflict == "refuse":
            error.offers += _offers("replace")
        return error

    def _clash(self, wanted: str, twin: str = "") -> Conflict:
        shown = self._view.mention(wanted)
        message = tr(f"Two would get the same name: {shown}", f"두 개의 이름이 같아집니다: {shown}")
        if other := split_path(twin)[1] if twin else "":
            message += tr(
                f" (on Windows, {other} is that name too)", f" (Windows에서는 {other}도 같은 이름)"
            )
        return Conflict(
            message,
            tr("Add --on-conflict keep-both.", "--on-conflict keep-both를 붙이세요."),
            location=shown,
            offers=_offers("keep-both"),
        )
