"""sayso's trash. It is on the same volume as what it holds, so removing is always a rename."""

import os
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from sayso import system
from sayso.contract.errors import from_os_error
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.contract.state import private_folder
from sayso.workspace import trash_notes
from sayso.workspace.bounds import VOLUME_TRASH, Bounds
from sayso.workspace.disk import discard
from sayso.workspace.entry import kind_of
from sayso.workspace.names import child, lineage, split_path
from sayso.workspace.store import database, has_database, rows
from sayso.workspace.volumes import is_absent, nearest_folder

_KEPT_LETTERS = 56  # of a name; at four bytes each, a slot's name stays legal


class Slots:
    """Places in the trash for one plan. A slot is named after its file, to be found by eye."""

    def __init__(self, bounds: Bounds, token: str) -> None:
        self._bounds = bounds
        self._token = token
        self._bins: dict[str, str] = {}
        self._used = 0

    def take(self, path: str, former_slot: str = "") -> str:
        folder, name = split_path(path)
        if former_slot and os.path.isdir(split_path(former_slot)[0]):
            return former_slot
        if folder not in self._bins:
            self._bins[folder] = self._bin_for(folder)
        self._used += 1
        return child(self._bins[folder], f"{self._used}-{name[-_KEPT_LETTERS:]}")

    @property
    def folders(self) -> set[str]:
        return set(self._bins.values())

    def _bin_for(self, folder: str) -> str:
        try:
            return private_folder(child(self._trash_for(nearest_folder(folder)), self._token))
        except OSError:  # a full volume has no room even for a folder
            return private_folder(child(self._bounds.trash, self._token))

    def _trash_for(self, folder: str) -> str:
        volume = os.stat(folder).st_dev
        if volume == os.stat(private_folder(self._bounds.trash)).st_dev:
            return self._bounds.trash
        places = takewhile(lambda above: os.stat(above).st_dev == volume, lineage(folder))
        user = system.user_number()
        # Only trying shows where this user may write: a share's top is often shut.
        for top in reversed([*places]):
            with suppress(PermissionError):
                trash = private_folder(child(top, f"{VOLUME_TRASH}-{user}"))
                # On a shared volume, someone else may have put a link or a folder of theirs there.
                status, owners = os.lstat(trash), (user, os.stat(top).st_uid)  # a USB drive has one
                if kind_of(status) != "folder" or status.st_uid not in owners:
                    break
                system.hide(trash)
                return trash
        return self._bounds.trash


class Trashed(NamedTuple):
    id: int
    slot: str
    path: str
    cwd: str  # where the plan that removed it was started
    time: float
    inside: str = ""  # its path in the removed folder, if it is only a part of one

    @property
    def number(self) -> str:
        """`#12`, or `#12/drafts/a.txt`."""
        return f"#{self.id}{self.inside}"

    def part(self, path: str) -> "Trashed":
        """The thing at the real `path`, somewhere in this removed folder."""
        tail = path[len(self.slot) :]
        inside = self.inside + tail.replace(os.sep, "/")
        return self._replace(slot=path, path=self.path + tail, inside=inside)

    @property
    def name(self) -> str:
        return split_path(self.path)[1]

    @property
    def is_away(self) -> bool:
        """Whether it is in the trash of a volume that is not connected."""
        trash = split_path(split_path(self.slot)[0])[0]
        return VOLUME_TRASH in trash and is_absent(split_path(trash)[0])


def trashed() -> list[Trashed]:
    """What was put in the trash, newest first. Some of it may have come back since."""
    if not (has_database() or trash_notes.tokens()):
        return []
    query = (
        "SELECT trash.id, slot, path, cwd, trash.time FROM trash"
        " JOIN plans ON plans.id = plan ORDER BY trash.id DESC"
    )
    return [
        Trashed(number, os.fsdecode(slot), os.fsdecode(path), os.fsdecode(cwd), time)
        for number, slot, path, cwd, time in rows(query)
    ]


def delete_for_good(items: list[Trashed]) -> None:
    """The files go before their records, so that this works on a disk with no room left."""
    for item in track(items, tr("Deleting", "삭제하는 중")):
        try:
            discard(item.slot)
        except OSError as error:
            raise from_os_error(error, item.name) from error
    for emptied in {split_path(item.slot)[0] for item in items}:
        with suppress(OSError):  # it may hold what was removed from another folder
            os.rmdir(system.reachable(emptied))
    with database() as db:
        db.executemany("DELETE FROM trash WHERE id = ?", ((item.id,) for item in items))
        query = "SELECT token FROM plans WHERE state = 'running' OR id IN (SELECT plan FROM trash)"
        trash_notes.keep_only({token for [token] in db.execute(query)})
