"""Moving a file changes the modification time of its folder. Undo sets that back too."""

import os
from contextlib import suppress
from zlib import crc32

from sayso.workspace.journal import Folder


def as_it_is(path: str) -> Folder:
    stored = os.fsencode(path)
    try:
        return Folder(stored, os.stat(stored).st_mtime_ns, _names(stored))
    except OSError:
        return Folder(stored)


def restore(folder: Folder) -> None:
    """Only a folder that holds the same names again gets its old time."""
    with suppress(OSError):
        if folder.modified is not None and _names(folder.path) == folder.names:
            os.utime(folder.path, ns=(os.stat(folder.path).st_atime_ns, folder.modified))


def _names(path: bytes) -> int:
    return sum(map(crc32, os.listdir(path)))
