"""Moving a file changes the modification time of its folder. Undo sets that back too."""

import os
from collections.abc import Iterable
from contextlib import suppress

from sayso.workspace.journal import Folder
from sayso.workspace.names import sum_of_names
from sayso.workspace.volumes import mount_of


def as_they_are(paths: Iterable[str]) -> dict[str, Folder]:
    folders = {path: Folder(os.fsencode(path)) for path in paths}
    mounts: dict[int, bytes] = {}
    for path, folder in folders.items():
        with suppress(OSError):
            status = os.stat(path)
            if status.st_dev not in mounts:
                mounts[status.st_dev] = os.fsencode(mount_of(path))
            folder.mount = mounts[status.st_dev]
            folder.names, folder.modified = sum_of_names(path), status.st_mtime_ns
    return folders


def restore(folder: Folder) -> None:
    """Only a folder that holds the same names again gets its old time."""
    with suppress(OSError):
        if folder.modified is not None and sum_of_names(folder.path) == folder.names:
            os.utime(folder.path, ns=(os.stat(folder.path).st_atime_ns, folder.modified))
