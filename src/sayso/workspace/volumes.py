"""The volumes that files are on: their free room, whether they are there, and flushing them."""

import errno
import os
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from sayso.workspace.names import lineage

_MOST_FLUSHED_SINGLY = 16
# It is gone or shut, or the system cannot flush such a thing.
_NOT_FLUSHABLE = (errno.ENOENT, errno.ENOTDIR, errno.EACCES, errno.EINVAL, errno.ENOTSUP)


class Room(NamedTuple):
    free: int
    block: int


def nearest_folder(path: str) -> str:
    """`path` if it is a folder, else the first one above it that exists."""
    return next(filter(os.path.isdir, lineage(path)), path)


def room_at(folder: str) -> Room | None:
    """None where the volume does not tell, as some shares do not."""
    try:
        if sys.platform == "win32":
            from shutil import disk_usage

            return Room(disk_usage(folder).free, 4096)
        status = os.statvfs(folder)
    except OSError:
        return None
    return Room(status.f_bavail * status.f_frsize, status.f_frsize) if status.f_blocks else None


def mount_of(folder: str) -> str:
    return next(filter(os.path.ismount, lineage(folder)), folder)


def is_absent(mount: str) -> bool:
    """A volume that was taken away leaves an empty folder, or none."""
    try:
        return not os.path.exists(mount) or not (os.path.ismount(mount) or os.listdir(mount))
    except OSError:
        return False


def flush(paths: Collection[str]) -> None:
    """Return once these files, and the names in these folders, would outlast a power cut."""
    if sys.platform == "linux" and len(paths) > _MOST_FLUSHED_SINGLY:
        for path in _one_of_each_volume(paths):
            _flush_one(path, whole_volume=True)
    else:
        for path in paths:
            _flush_one(path, whole_volume=False)


def _one_of_each_volume(paths: Iterable[str]) -> Iterable[str]:
    volumes = {}
    for path in paths:
        with suppress(OSError):
            volumes[os.stat(path).st_dev] = path
    return volumes.values()


def _flush_one(path: str, *, whole_volume: bool) -> None:
    try:
        descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
        try:
            if whole_volume:
                _sync_volume(descriptor)
            os.fsync(descriptor)  # also then, as `syncfs` does not reach a FUSE driver
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in _NOT_FLUSHABLE:
            raise


def _sync_volume(descriptor: int) -> None:
    import ctypes

    if ctypes.CDLL(None, use_errno=True).syncfs(descriptor):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
