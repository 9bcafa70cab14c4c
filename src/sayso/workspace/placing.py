"""Where something lands, and what happens when that name is taken."""

from itertools import count
from typing import Literal

from sayso.contract.errors import Conflict
from sayso.contract.language import tr
from sayso.workspace.changes import Trash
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
        self.skipped: list[str] = []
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
            self.skipped.append(source or wanted)
            return None
        if self._on_conflict == "keep-both":
            return unused_path(self._view, wanted, max(2, earlier + 1))
        if self._on_conflict == "replace" and not earlier and not is_within(source, occupant.path):
            self._view.stage(Trash(occupant.path))
            return wanted
        raise self._clash(wanted) if earlier else already_there(occupant, *self._told(wanted))

    def _told(self, wanted: str) -> tuple[str, str]:
        return self._view.bounds.show(wanted), tr(
            "Add --on-conflict keep-both, skip or replace.",
            "--on-conflict keep-both(둘 다), skip(건너뛰기), replace(바꾸기) 중 하나를 쓰세요.",
        )

    def _clash(self, wanted: str) -> Conflict:
        shown = self._view.bounds.show(wanted)
        return Conflict(
            tr(f"Two would get the same name: {shown}", f"두 개의 이름이 같아집니다: {shown}"),
            tr("Add --on-conflict keep-both.", "--on-conflict keep-both를 붙이세요."),
            location=shown,
        )
