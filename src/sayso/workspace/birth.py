"""When a file or folder was made. Unlike its modification time, a copy does not inherit that."""

import os
import struct
import sys
from collections.abc import Callable
from functools import cache

_AT_FDCWD, _AT_SYMLINK_NOFOLLOW, _STATX_BTIME = -100, 0x100, 0x800
_STATX_BYTES, _BTIME_OFFSET = 256, 80


def born(path: str) -> int:
    """In nanoseconds. 0 where the volume does not keep it."""
    if sys.platform == "linux":
        return _born_on_linux(path)
    try:
        status = os.lstat(path)
    except OSError:
        return 0
    return int(getattr(status, "st_birthtime", status.st_ctime if os.name == "nt" else 0) * 1e9)


def _born_on_linux(path: str) -> int:
    """`os.stat` does not give it there."""
    import ctypes

    statx, answer = _statx(), ctypes.create_string_buffer(_STATX_BYTES)
    if not statx or statx(_AT_FDCWD, os.fsencode(path), _AT_SYMLINK_NOFOLLOW, _STATX_BTIME, answer):
        return 0
    [known] = struct.unpack_from("I", answer)
    seconds, nanoseconds = struct.unpack_from("qI", answer, _BTIME_OFFSET)
    return int(seconds * 10**9 + nanoseconds) if known & _STATX_BTIME else 0


@cache
def _statx() -> Callable[..., int] | None:
    import ctypes

    return getattr(ctypes.CDLL(None), "statx", None)
