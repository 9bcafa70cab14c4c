"""Where something lands, and what happens when that name is taken."""

from itertools import count
from typing import Literal

from sayso.contract.errors import Conflict
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.workspace.changes import Move, Trash
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, identity, is_within, split_extension, split_path
from sayso.workspace.view import View, already_there

OnConflict = Literal["refuse", "skip", "keep-both", "replace"]


def unused_path(view: View, path: str, first: int = 2) -> str:
    """`path` if it is free, else `name (2).ext` or the next number that is."""
    if not view.occupant(path):
        return path
    folder, name = split_path(path)
    stem, extension = split_extension(name)
    options = (child(folder, f"{stem} ({number}){extension}") for number in count(first))
    return next(option for option in options if not view.occupant(option))


class Placer:
    """Finds places for the things of one step. They never replace one another."""

    def __init__(self, view: View, on_conflict: OnConflict) -> None:
        self._view = view
        self._on_conflict = on_conflict
        self._placed: dict[str, int] = {}

    def place(self, wanted: str, source: str = "") -> str | None:
        """A free path for what should go to `wanted`, or None to skip it."""
        key = identity(wanted)
        earlier = self._placed.get(key, 0)
        self._placed[key] = earlier + 1
        occupant = self._view.occupant(wanted)
        if occupant is None or (occupant.path == source != wanted):
            return wanted
        if self._on_conflict == "skip":
            message = tr("Skipped: the name is taken.", "같은 이름이 있어 건너뛰었습니다.")
            self._view.notice("path.skipped", "info", message, source or wanted)
            return None
        if self._on_conflict == "keep-both":
            return unused_path(self._view, wanted, max(2, earlier + 1))
        if earlier:
            raise self._clash(wanted)
        if self._on_conflict == "replace" and self._may_replace(occupant, source):
            self._view.stage(Trash(occupant.path))
            return wanted
        raise self._taken(occupant)

    def move_all(self, moves: dict[str, str]) -> int:
        """Stage `moves`, of which one may want the name that another gives up. Returns how many."""
        waiting, moved = dict(moves), 0
        for source in track(moves, tr("Planning", "계획하는 중")):
            if source in waiting:
                for path, wanted in reversed(self._chain(source, waiting)):
                    if free := self.place(wanted, path):
                        self._view.stage(Move(path, free))
                        moved += 1
        return moved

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

    def _may_replace(self, occupant: Entry, source: str) -> bool:
        """A whole folder never gives way to a file, nor to something inside it."""
        if is_within(source, occupant.path):
            return False
        return occupant.kind != "folder" or (bool(source) and self._view.is_folder(source))

    def _taken(self, occupant: Entry) -> Conflict:
        remedy = tr(
            "Add --on-conflict keep-both, skip or replace.",
            "--on-conflict keep-both(둘 다), skip(건너뛰기), replace(바꾸기) 중 하나를 쓰세요.",
        )
        shown = self._view.bounds.show(occupant.path)
        return already_there(occupant, shown, remedy if self._on_conflict == "refuse" else "")

    def _clash(self, wanted: str) -> Conflict:
        shown = self._view.bounds.show(wanted)
        return Conflict(
            tr(f"Two would get the same name: {shown}", f"두 개의 이름이 같아집니다: {shown}"),
            tr("Add --on-conflict keep-both.", "--on-conflict keep-both를 붙이세요."),
            location=shown,
        )
