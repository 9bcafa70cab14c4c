"""Room that is kept in the state folder, so that `undo` can write its journal on a full disk."""

import os
from contextlib import suppress

from sayso.contract.state import state_folder
from sayso.workspace.volumes import room_at

_LEAST, _MOST = 256 * 1024, 64 * 1024**2
# A path is in the journal for a plan and for its undo, in indexes, and in SQLite's rollback file.
_BYTES_FOR_EACH_LETTER = 12


def room_for(letters: int) -> int:
    """What it takes to record and to undo a plan whose paths have that many letters."""
    return min(_LEAST + _BYTES_FOR_EACH_LETTER * letters, _MOST)


def size() -> int:
    try:
        return os.path.getsize(_path())
    except OSError:
        return 0


def keep(wanted: int) -> None:
    """Grow the reserve to `wanted` bytes, if the disk can spare them."""
    missing, room = wanted - size(), room_at(state_folder())
    if missing > 0 and room and room.free > missing + _LEAST // 2:
        with suppress(OSError), open(_path(), "ab") as file:
            if hasattr(os, "posix_fallocate"):
                os.posix_fallocate(file.fileno(), 0, wanted)
            else:
                file.write(bytes(missing))


def is_needed() -> bool:
    room = room_at(state_folder())
    return room is not None and room.free < max(size(), _LEAST)


def release_if_needed() -> None:
    if is_needed():
        with suppress(OSError):
            os.unlink(_path())


def _path() -> str:
    return os.path.join(state_folder(), "reserve")
