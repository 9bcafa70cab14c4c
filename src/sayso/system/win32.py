"""The few calls into Windows for which Python has no function."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

assert sys.platform == "win32"

_DELETE, _SHARE_ALL, _OPEN_EXISTING = 0x10000, 7, 3
_ITSELF_AND_NO_DOWNLOAD = 0x200000 | 0x100000  # FILE_FLAG_OPEN_REPARSE_POINT, _OPEN_NO_RECALL
_SHARING_VIOLATION = 32
_NAMED_STREAMS = 0x40000
_CLOSE_LOGOFF_SHUTDOWN = (2, 5, 6)

_handlers: list[object] = []  # Windows calls them for as long as the process lives


@cache
def kernel() -> Any:
    import ctypes

    library = ctypes.WinDLL("kernel32", use_last_error=True)
    library.CreateFileW.restype = ctypes.c_ssize_t
    library.CloseHandle.argtypes = [ctypes.c_ssize_t]
    return library


def forbids_moving(path: str) -> bool:
    """Asks for the right that a rename takes, and changes nothing."""
    import ctypes

    handle = kernel().CreateFileW(
        path, _DELETE, _SHARE_ALL, None, _OPEN_EXISTING, _ITSELF_AND_NO_DOWNLOAD, None
    )
    if handle == -1:
        return ctypes.get_last_error() == _SHARING_VIOLATION
    kernel().CloseHandle(handle)
    return False


def has_named_streams(folder: str) -> bool:
    """True also if the volume does not say: writing one will show."""
    import ctypes

    top, flags = ctypes.create_unicode_buffer(32_768), ctypes.c_ulong(_NAMED_STREAMS)
    if kernel().GetVolumePathNameW(folder, top, len(top)):
        kernel().GetVolumeInformationW(top, None, 0, None, None, ctypes.byref(flags), None, 0)
    return bool(flags.value & _NAMED_STREAMS)


def is_console(descriptor: int) -> bool:
    import ctypes
    import msvcrt

    handle = ctypes.c_ssize_t(msvcrt.get_osfhandle(descriptor))
    return bool(kernel().GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))


def empty_console_input(descriptor: int) -> None:
    import ctypes
    import msvcrt

    kernel().FlushConsoleInputBuffer(ctypes.c_ssize_t(msvcrt.get_osfhandle(descriptor)))


def when_console_closes(closing: Callable[[], None]) -> None:
    import ctypes

    def handle(event: int) -> bool:
        if event in _CLOSE_LOGOFF_SHUTDOWN:
            closing()
        return False

    _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle))
    kernel().SetConsoleCtrlHandler(_handlers[-1], True)
