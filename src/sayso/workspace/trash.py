"""sayso's trash. It is on the same volume as what it holds, so removing is always a rename."""

import os
from typing import NamedTuple

from sayso.contract.state import private_folder
from sayso.workspace.bounds import VOLUME_TRASH, Bounds
from sayso.workspace.names import child, split_path
from sayso.workspace.store import database, has_database

_KEPT_LETTERS = 56  # of a name; at four bytes each, a slot's name stays legal


class Slots:
    """Places in the trash for one plan. A slot is named after its file, to be found by eye."""

    def __init__(self, bounds: Bounds, token: str) -> None:
        self._bounds = bounds
        self._token = token
        self._bins: dict[str, str] = {}
        self._used = 0

    def take(self, path: str) -> str:
        folder, name = split_path(path)
        if folder not in self._bins:
            self._bins[folder] = private_folder(child(self._trash_for(folder), self._token))
        self._used += 1
        return child(self._bins[folder], f"{self._used}-{name[-_KEPT_LETTERS:]}")

    def _trash_for(self, folder: str) -> str:
        while not os.path.isdir(folder):
            folder = split_path(folder)[0]
        volume = os.stat(folder).st_dev
        if volume == os.stat(private_folder(self._bounds.trash)).st_dev:
            return self._bounds.trash
        top = folder
        while (above := split_path(folder)[0]) != folder and os.stat(above).st_dev == volume:
            folder = above
            if os.access(folder, os.W_OK):
                top = folder
        owner = f"-{os.getuid()}" if hasattr(os, "getuid") else ""
        trash = private_folder(child(top, VOLUME_TRASH + owner))
        # On a shared volume, someone else may have put a link or a folder of theirs there.
        if os.path.islink(trash) or not os.access(trash, os.W_OK):
            return self._bounds.trash
        return trash


class Trashed(NamedTuple):
    id: int
    slot: str
    path: str
    plan: int
    time: float


def trashed() -> list[Trashed]:
    """What is in the trash now, newest first."""
    if not has_database():
        return []
    with database() as db:
        rows = db.execute("SELECT * FROM trash ORDER BY id DESC").fetchall()
    return [
        Trashed(number, os.fsdecode(slot), os.fsdecode(path), plan, time)
        for number, slot, path, plan, time in rows
        if os.path.lexists(slot)
    ]
