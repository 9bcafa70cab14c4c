"""Windows. `unix` states the rule of each public name."""

import errno
import os
import re
import signal
import stat
import sys
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import IO, TYPE_CHECKING, TypeVar
from zlib import crc32

from sayso.system import win32

if TYPE_CHECKING:
    from subprocess import Popen

assert sys.platform == "win32"

# Libraries call `platform.system()`, which asks WMI. On a busy PC that query is abandoned, and its
# thread then hangs or crashes the process (CPython issue 130727). `platform` can do without.
sys.modules.setdefault("_wmi", None)  # type: ignore[arg-type]

_T = TypeVar("_T")
_ZONE_STREAM = ":Zone.Identifier"
_INTERNET_ZONE = 3
_IN_CLOUD = stat.FILE_ATTRIBUTE_OFFLINE | 0x40000 | 0x400000  # recall on open, on access
_SYSTEMS_OWN = stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_SYSTEM
_LONGEST_PLAIN_PATH = 240  # of 260, less what Windows adds to a folder's
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
_SECONDS_TO_CLOSE = 5  # after which Windows ends the process anyway

IGNORES_CASE = True
KEEPS_TWINS = True
HAS_MODES = False
HAS_DRIVES = True
HOLDS_OPEN_FILES = True
MARKS_ORIGINS = True
HAS_PLACEHOLDERS = True
LISTS_STATUS = True
LONGEST_PATH = 32_000
PIPES_ARE_UTF8 = False
ASKS_CONSENT = False
FORKS_SAFELY = False
DRIVES_OFFICE = True

PROGRAM_DATA = ("AppData", r"AppData\Local", r"AppData\LocalLow", r"AppData\Roaming")
CLOUD_AMONG_PROGRAM_DATA: tuple[str, ...] = ()


def system_folders() -> list[str]:
    return _folders_in("SystemRoot", "ProgramFiles", "ProgramFiles(x86)", "ProgramData")


def cloud_folders() -> list[str]:
    return _folders_in("OneDrive", "OneDriveCommercial", "OneDriveConsumer")


def _folders_in(*variables: str) -> list[str]:
    return [folder for name in variables if (folder := os.environ.get(name))]


def drives() -> list[str]:
    present = win32.kernel().GetLogicalDrives()
    return [f"{chr(ord('A') + bit)}:\\" for bit in range(26) if present >> bit & 1]


def real_path(path: str) -> str:
    """A mapped drive becomes its share, whose top ends in a backslash as a drive's does."""
    real = os.path.realpath(path)
    return real if os.path.splitdrive(real)[1] else real + os.sep


def reachable(path: str) -> str:
    if len(path) <= _LONGEST_PLAIN_PATH or path.startswith("\\\\?\\"):
        return path
    return "\\\\?\\UNC" + path[1:] if path.startswith("\\\\") else "\\\\?\\" + path


def name_length(name: str) -> int:
    return len(name.encode("utf-16-le", "surrogatepass")) // 2


def user_number() -> int:
    account = f"{os.environ.get('USERDOMAIN')}\\{os.environ.get('USERNAME')}"
    return crc32(os.fsencode(account.casefold()))


def group_of_new_files(folder: str) -> int:
    return 0


def born(path: str) -> int:
    try:
        status = os.lstat(reachable(path))
    except OSError:
        return 0
    return int(getattr(status, "st_birthtime", status.st_ctime) * 1e9)  # it came with Python 3.12


def is_hidden(status: os.stat_result | None) -> bool:
    return bool(status and status.st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def hide(path: str) -> None:
    attributes = os.lstat(reachable(path)).st_file_attributes | stat.FILE_ATTRIBUTE_HIDDEN
    win32.kernel().SetFileAttributesW(reachable(path), attributes)


def is_in_cloud(status: os.stat_result | None) -> bool:
    return bool(status and status.st_file_attributes & _IN_CLOUD)


def is_held(path: str) -> bool:
    for pause in _PAUSES:
        if not win32.forbids_moving(reachable(path)):
            return False
        time.sleep(pause)
    return True


def patiently(operation: Callable[..., _T], *paths: str) -> _T:
    reached = [*map(reachable, paths)]
    for pause in _PAUSES:
        try:
            return operation(*reached)
        except OSError as error:
            # A folder is "not empty" until the last handle on a deleted file is closed.
            if error.errno not in (errno.EACCES, errno.ENOTEMPTY):
                raise
        time.sleep(pause)
    return operation(*reached)


def make_removable(path: str, status: os.stat_result) -> None:
    if status.st_file_attributes & stat.FILE_ATTRIBUTE_READONLY and not status.st_reparse_tag:
        os.chmod(reachable(path), stat.S_IWRITE)


def copy_link(path: str, to: str) -> bool:
    """Only an administrator may make a symbolic link, but anyone a junction."""
    status = os.lstat(path)
    if status.st_file_attributes & _SYSTEMS_OWN == _SYSTEMS_OWN:  # "My Music" in Documents
        return False
    target = os.readlink(path)
    if status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT:
        import _winapi

        _winapi.CreateJunction(target.removeprefix("\\\\?\\"), to)
    else:
        os.symlink(target, to, bool(status.st_file_attributes & stat.FILE_ATTRIBUTE_DIRECTORY))
    return True


def origin_mark(path: str) -> bytes:
    try:
        with open(reachable(path + _ZONE_STREAM), "rb") as stream:
            return stream.read(1 << 16)
    except PermissionError:
        return _zone(_INTERNET_ZONE)  # it has one, and what cannot be read is not trusted
    except OSError:
        return b""


def mark_for_outputs(marks: set[bytes]) -> bytes:
    found = (re.search(rb"(?i)ZoneId\s*=\s*(\d)", mark.replace(b"\0", b"")) for mark in marks)
    zone = max((int(one[1]) if one else _INTERNET_ZONE for one in found), default=0)
    return _zone(zone) if zone >= _INTERNET_ZONE else b""


def _zone(number: int) -> bytes:
    return b"[ZoneTransfer]\r\nZoneId=%d\r\n" % number


def set_origin_mark(path: str, mark: bytes) -> None:
    with patiently(lambda name: open(name, "wb"), path + _ZONE_STREAM) as stream:
        stream.write(mark)


def keeps_origin_marks(folder: str) -> bool:
    return win32.has_named_streams(folder)


def free_room(folder: str) -> tuple[int, int] | None:
    from shutil import disk_usage

    return disk_usage(reachable(folder)).free, 4096


def flush(paths: Collection[str]) -> None:
    """NTFS journals names itself, and a folder cannot be opened for this."""
    for path in map(reachable, paths):
        if os.path.isfile(path):
            mode = os.stat(path).st_mode
            os.chmod(path, mode | stat.S_IWRITE)  # only what may be written can be flushed
            try:
                patiently(_flush_file, path)
            finally:
                os.chmod(path, mode)


def _flush_file(path: str) -> None:
    with open(path, "r+b") as file:
        os.fsync(file)


def on_closing(leave: Callable[[int], object]) -> None:
    """Closing the console sends no signal, and the process ends once its handler returns."""

    def closing() -> None:
        signal.raise_signal(signal.SIGTERM)
        time.sleep(_SECONDS_TO_CLOSE)

    for ending in (signal.SIGTERM, signal.SIGBREAK):
        signal.signal(ending, lambda number, _: leave(number))
    win32.when_console_closes(closing)


def stop_with_children(process: "Popen[bytes]") -> None:
    from subprocess import run

    command = ["taskkill", "/T", "/F", "/PID", str(process.pid)]
    with suppress(OSError):
        run(command, capture_output=True)
    process.kill()


def is_terminal(stream: IO[str]) -> bool:
    """`isatty` says yes of NUL too."""
    return stream.isatty() and win32.is_console(stream.fileno())


def drop_waiting_keys() -> None:
    win32.empty_console_input(sys.stdin.fileno())


def has_desktop() -> bool:
    return True


def can_drive(program: str) -> bool:
    import winreg

    try:
        winreg.OpenKey(winreg.HKEY_CLASSES_ROOT, rf"{program}.Application\CLSID").Close()
    except OSError:
        return False
    return True


def substitute_korean_font(sort: str, weight: str) -> tuple[str, int] | None:
    return None


def preload_freetype() -> None:
    pass


def open_in_program(path: str) -> None:
    os.startfile(path)
