"""The folders that plans have worked in, recognised again after they were renamed or moved.

On its own volume a folder keeps its inode, and its time of birth tells it from a later folder that
reuses the number. On another it keeps its modification time and the names in it.
"""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from sayso import system
from sayso.workspace.names import lineage, sum_of_names
from sayso.workspace.volumes import nearest_folder


class Place(NamedTuple):
    id: int
    path: bytes
    inode: str  # numbers that may not fit SQLite's integers are text
    born: int
    device: str
    since: int  # before this plan, the path was another folder's
    modified: int | None
    names: int | None


def remember(db: sqlite3.Connection, plan: int, folders: Iterable[str]) -> None:
    """Record `folders`, and those above them."""
    for folder in {above for given in folders for above in lineage(given)}:
        with suppress(OSError):
            status, path = os.stat(folder), os.fsencode(folder)
            inode, birth = str(status.st_ino), system.born(folder)
            there = db.execute("SELECT inode, born FROM places WHERE path = ?", (path,)).fetchall()
            if not there or (birth and (inode, birth) not in there):
                db.execute(
                    "INSERT INTO places (path, inode, born, device, since) VALUES (?, ?, ?, ?, ?)",
                    (path, inode, birth, str(status.st_dev), plan if there else 0),
                )


def remember_contents(db: sqlite3.Connection, folder: str) -> None:
    with suppress(OSError):
        db.execute(
            "UPDATE places SET modified = ?, names = ?"
            " WHERE id = (SELECT max(id) FROM places WHERE path = ?)",
            (os.stat(folder).st_mtime_ns, sum_of_names(folder), os.fsencode(folder)),
        )


def former_place(db: sqlite3.Connection, folder: str) -> Place | None:
    """The record of `folder` under a path at which it no longer is."""
    status, path = os.stat(folder), os.fsencode(folder)
    query = "SELECT * FROM places WHERE inode = ? OR modified = ? ORDER BY id DESC"
    found = [Place(*row) for row in db.execute(query, (str(status.st_ino), status.st_mtime_ns))]
    if all(place.path == path for place in found):
        return None
    birth = system.born(folder)
    if same := [p for p in found if birth and (p.inode, p.born) == (str(status.st_ino), birth)]:
        return None if any(_is_there(place) for place in same) else same[0]
    alike = (p for p in found if p.modified == status.st_mtime_ns and _has_left(p))
    return next((place for place in alike if place.names == sum_of_names(folder)), None)


def _is_there(place: Place) -> bool:
    """A folder that is mounted twice has not moved. One that left a link behind has."""
    path = os.fsdecode(place.path)
    is_direct = os.path.isdir(path) and system.real_path(path) == path
    return is_direct and (str(os.stat(path).st_ino), system.born(path)) == (place.inode, place.born)


def _has_left(place: Place) -> bool:
    """Not if its volume is away, or a backup would be taken for it."""
    path = os.fsdecode(place.path)
    return not os.path.lexists(path) and str(os.stat(nearest_folder(path)).st_dev) == place.device


def found_again(db: sqlite3.Connection, place: Place, folder: str) -> None:
    status, birth = os.stat(folder), system.born(folder)
    db.execute(
        "UPDATE places SET path = ?, inode = ?, born = ?, device = ? WHERE id = ?",
        (os.fsencode(folder), str(status.st_ino), birth, str(status.st_dev), place.id),
    )
