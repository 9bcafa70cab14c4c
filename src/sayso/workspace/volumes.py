"""The volumes that files are on: their free room, and whether they are there."""

import os
from typing import NamedTuple

from sayso import system
from sayso.workspace.names import lineage


class Room(NamedTuple):
    free: int
    block: int


def nearest_folder(path: str) -> str:
    """`path` if it is a folder, else the first one above it that exists."""
    return next(filter(os.path.isdir, lineage(path)), path)


def room_at(folder: str) -> Room | None:
    """None where the volume does not tell, as some shares do not."""
    try:
        room = system.free_room(folder)
    except OSError:
        return None
    return Room(*room) if room else None


def mount_of(folder: str) -> str:
    return next(filter(os.path.ismount, lineage(folder)), folder)


def is_absent(mount: str) -> bool:
    """A volume that was taken away leaves an empty folder, or none."""
    try:
        return not os.path.exists(mount) or not (os.path.ismount(mount) or os.listdir(mount))
    except OSError:
        return False
