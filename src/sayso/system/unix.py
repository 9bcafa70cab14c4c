"""Linux and macOS. The docstrings here state each rule for `windows` too."""

import errno
import os
import signal
import stat
import struct
import sys
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache
from typing import IO, TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from subprocess import Popen

assert sys.platform != "win32"

_T = TypeVar("_T")
_LINUX, _MACOS = sys.platform == "linux", sys.platform == "darwin"
_DATALESS = 0x40000000  # SF_DATALESS
_FULL_FSYNC = 51  # F_FULLFSYNC
_QUARANTINE = b"com.apple.quarantine"
_AT_FDCWD, _AT_SYMLINK_NOFOLLOW, _STATX_BTIME = -100, 0x100, 0x800
_STATX_BYTES, _BTIME_OFFSET = 256, 80
_MOST_FLUSHED_SINGLY = 16
# It is gone or shut, or the system cannot flush such a thing.
_NOT_FLUSHABLE = (errno.ENOENT, errno.ENOTDIR, errno.EACCES, errno.EINVAL, errno.ENOTSUP)

IGNORES_CASE = _MACOS
KEEPS_TWINS = not _MACOS  # names that differ only in composition
HAS_MODES = True  # or else access lists, which a new file inherits from its folder
HAS_DRIVES = False
HOLDS_OPEN_FILES = False  # whether a file that is open cannot be moved
MARKS_ORIGINS = _MACOS  # see `origin_mark`
HAS_PLACEHOLDERS = _MACOS  # see `is_in_cloud`
LISTS_STATUS = False  # whether a folder's listing brings each file's status along
LONGEST_PATH = 1023 if _MACOS else 4095
PIPES_ARE_UTF8 = True  # whether a shell reads a program's output as that
ASKS_CONSENT = _MACOS  # before a program may enter Desktop, Documents or a USB drive
FORKS_SAFELY = _LINUX  # as long as no other thread is running
DRIVES_OFFICE = False  # whether Microsoft Office can be made to convert documents

# Beneath the home folder: what programs keep for themselves, and the user's own files in there.
PROGRAM_DATA = ("Library",)
CLOUD_AMONG_PROGRAM_DATA = ("Library/CloudStorage", "Library/Mobile Documents/com~apple~CloudDocs")


def system_folders() -> list[str]:
    return (
        "/etc /root /bin /sbin /lib /lib64 /boot /dev /proc /sys /usr /var/lib /var/log /var/db "
        "/var/spool /System /Library /Applications /private/etc /private/var/db /private/var/log"
    ).split()


def cloud_folders() -> list[str]:
    """Those whose files are also kept by a cloud drive."""
    return [os.path.expanduser(f"~/{name}") for name in CLOUD_AMONG_PROGRAM_DATA if _MACOS]


def drives() -> list[str]:
    """The top of each disk and share that a person would call a drive."""
    user = os.environ.get("USER", "")
    found = []
    for folder in ("/Volumes", f"/media/{user}", f"/run/media/{user}"):
        with suppress(OSError):
            found += sorted(filter(os.path.ismount, (f.path for f in os.scandir(folder))))
    return found


def real_path(path: str) -> str:
    """The one spelling of a path that all of sayso compares."""
    return os.path.realpath(path)


def reachable(path: str) -> str:
    """A real path as the system takes it, however long it is."""
    return path


def name_length(name: str) -> int:
    """In the units of which a name may have 255."""
    return len(name) if _MACOS else len(os.fsencode(name))


def user_number() -> int:
    return os.geteuid()


def group_of_new_files(folder: str) -> int:
    status = os.stat(folder)
    return os.getegid() if _LINUX and not status.st_mode & stat.S_ISGID else status.st_gid


def born(path: str) -> int:
    """When it was made, in nanoseconds, which a copy does not inherit. 0 if that is not kept."""
    if _LINUX:
        return _born_on_linux(path)
    try:
        return int(getattr(os.lstat(path), "st_birthtime", 0) * 1e9)
    except OSError:
        return 0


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


def is_hidden(status: os.stat_result | None) -> bool:
    """By an attribute, not by its name."""
    return False


def hide(path: str) -> None:
    """For a name that starts with a dot, which is all that it takes here."""


def is_in_cloud(status: os.stat_result | None) -> bool:
    return bool(getattr(status, "st_flags", 0) & _DATALESS)


def is_held(path: str) -> bool:
    """Whether another program has the file open in a way that forbids moving it."""
    return False


def patiently(operation: Callable[..., _T], *paths: str) -> _T:
    """`operation` on real paths, outlasting a virus scanner's brief hold on one of them."""
    return operation(*paths)


def make_removable(path: str, status: os.stat_result) -> None:
    if stat.S_ISDIR(status.st_mode):
        os.chmod(path, status.st_mode | stat.S_IRWXU)


def copy_link(path: str, to: str) -> bool:
    """False if it is the system's own, and so is left out."""
    os.symlink(os.readlink(path), to)
    return True


def origin_mark(path: str) -> bytes:
    """The note that a file came from the internet, by which programs block its macros."""
    if not _MACOS:
        return b""
    from ctypes import CDLL, c_size_t, create_string_buffer

    value = create_string_buffer(4096)
    size = CDLL(None).getxattr(os.fsencode(path), _QUARANTINE, value, c_size_t(len(value)), 0, 0)
    return value.raw[: max(size, 0)]


def mark_for_outputs(marks: set[bytes]) -> bytes:
    """For what is made from files with these marks: the strictest, with no address in it."""
    return max(marks, default=b"")


def set_origin_mark(path: str, mark: bytes) -> None:
    from ctypes import CDLL, c_size_t, get_errno

    library = CDLL(None, use_errno=True)
    if library.setxattr(os.fsencode(path), _QUARANTINE, mark, c_size_t(len(mark)), 0, 0):
        raise OSError(get_errno(), os.strerror(get_errno()), path)


def keeps_origin_marks(folder: str) -> bool:
    return True  # where a volume has no attributes, macOS keeps them in a file beside


def free_room(folder: str) -> tuple[int, int] | None:
    """The free bytes and the size of a block. None where the volume does not tell."""
    status = os.statvfs(folder)
    return (status.f_bavail * status.f_frsize, status.f_frsize) if status.f_blocks else None


def flush(paths: Collection[str]) -> None:
    """Return once these files, and the names in these folders, would outlast a power cut."""
    if not _MACOS and len(paths) > _MOST_FLUSHED_SINGLY:
        for path in _one_of_each_volume(paths):
            _flush_one(path, _flush_volume)
        return
    for path in paths:
        _flush_one(path, os.fsync)
    for path in _one_of_each_volume(paths) if _MACOS else ():
        _flush_one(path, _flush_drive_cache)


def _one_of_each_volume(paths: Iterable[str]) -> Iterable[str]:
    volumes = {}
    for path in paths:
        with suppress(OSError):
            volumes[os.stat(path).st_dev] = path
    return volumes.values()


def _flush_one(path: str, how: Callable[[int], None]) -> None:
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            how(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in _NOT_FLUSHABLE:
            raise


def _flush_volume(descriptor: int) -> None:
    import ctypes

    if ctypes.CDLL(None, use_errno=True).syncfs(descriptor):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    os.fsync(descriptor)  # `syncfs` does not reach a FUSE driver


def _flush_drive_cache(descriptor: int) -> None:
    """On macOS `fsync` goes no further than the drive's own memory."""
    import fcntl

    fcntl.fcntl(descriptor, _FULL_FSYNC)


def on_closing(leave: Callable[[int], object]) -> None:
    """Have `leave` called in the main thread when the window closes or the process is ended."""
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, _: leave(number))


def stop_with_children(process: "Popen[bytes]") -> None:
    """It was started with `start_new_session`."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


def is_terminal(stream: IO[str]) -> bool:
    return stream.isatty()


def drop_waiting_keys() -> None:
    import termios

    termios.tcflush(sys.stdin, termios.TCIFLUSH)


def has_desktop() -> bool:
    return _MACOS or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


def can_drive(program: str) -> bool:
    """Whether `Word`, `Excel` or `PowerPoint` is here, and takes orders from a script."""
    return False


def substitute_korean_font(sort: str, weight: str) -> tuple[str, int] | None:
    """The file, and the index in it, of the `serif` or `sans-serif` font that draws Korean.

    None on a system that has the fonts which documents name.
    """
    from subprocess import SubprocessError, check_output

    if _LINUX:
        query = ["fc-match", "--format=%{index} %{file}", f"{sort}:lang=ko:{weight}"]
        with suppress(OSError, ValueError, SubprocessError):
            index, path = check_output(query, text=True).split(" ", 1)
            return path, int(index) & 0xFFFF  # the higher bits choose a variable font's instance
    return None


def preload_freetype() -> None:
    """Lets libraries that are loaded later call the system's FreeType, where it has one."""
    import ctypes

    if _LINUX:
        with suppress(OSError):
            ctypes.CDLL("libfreetype.so.6", ctypes.RTLD_GLOBAL)


def open_in_program(path: str) -> None:
    from subprocess import DEVNULL, Popen, TimeoutExpired

    command = ["open" if _MACOS else "xdg-open", path]
    started = Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
    # An opener that fails does so at once; one that works may stay until the window closes.
    with suppress(TimeoutExpired):
        if started.wait(timeout=1):
            raise OSError(errno.ENOENT, command[0])
