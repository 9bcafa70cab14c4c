"""The few operations that touch the user's files. None overwrites, none leaves half a file."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO, BinaryIO

from sayso import system
from sayso.contract.errors import Failure
from sayso.contract.language import Text, tr
from sayso.contract.progress import track
from sayso.workspace.entry import Kind, kind_of, not_a_file
from sayso.workspace.measuring import stamp_on_disk
from sayso.workspace.names import LONGEST_NAME, child, folded, lineage, split_path
from sayso.workspace.origins import put_mark
from sayso.workspace.pacing import track_if_long

_CHUNK = 1024 * 1024
_ACCESS_SEES_LINKS = os.access in os.supports_follow_symlinks


def rename(path: str, to: str) -> None:
    """`os.rename` replaces silently on Unix. This does not."""
    if exists(to):
        raise _taken(to)
    try:
        system.patiently(os.rename, path, to)
    except PermissionError:
        if not (mode := read_only_mode(path)):
            raise
        os.chmod(path, mode | stat.S_IWUSR)  # or it cannot be given another parent
        try:
            os.rename(path, to)
            path = to
        finally:
            os.chmod(path, mode)


def read_only_mode(path: str) -> int:
    """The mode of a folder that its owner may not change. 0 for anything else."""
    with suppress(OSError):
        mode = os.lstat(path).st_mode
        if system.HAS_MODES and stat.S_ISDIR(mode) and not mode & stat.S_IWUSR:
            return stat.S_IMODE(mode)
    return 0


def exists(path: str) -> bool:
    if _ACCESS_SEES_LINKS:
        return os.access(path, os.F_OK, follow_symlinks=False)  # spares raising an exception
    return os.path.lexists(system.reachable(path))


def _taken(path: str) -> FileExistsError:
    return FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), path)


def is_respelling(path: str, to: str) -> bool:
    """Whether both paths may lead to one file, on a disk that ignores case."""
    return folded(path) == folded(to)


def transit_beside(token: str, path: str) -> str:
    """Where a file waits while it moves between volumes. It is never the only copy."""
    return child(split_path(path)[0], f".sayso-{token}.moving")


def stopover_beside(token: str, path: str) -> str:
    """Where the file itself is for a moment, while only the case of its name changes."""
    return child(split_path(path)[0], f".sayso-{token}.renaming")


class Mover:
    """Moves files for the plan with that `token`."""

    def __init__(self, token: str) -> None:
        self._token = token
        self._flushed: set[str] = set()

    def move(self, path: str, to: str) -> bool:
        """Returns whether it had to be copied."""
        try:
            rename(path, to)
        except OSError as error:
            if error.errno == errno.EXDEV:
                self._between_volumes(path, to)
                return True
            if error.errno != errno.EEXIST or not is_respelling(path, to):
                raise
            self._respell(path, to)
        return False

    def _respell(self, path: str, to: str) -> None:
        """In two steps, as some drivers take a change of case alone for no change."""
        stopover, (folder, name) = stopover_beside(self._token, path), split_path(to)
        rename(path, stopover)
        # For a moment after a file has left, a FUSE driver still finds it by its other spellings.
        if exists(to) and folded(name) in map(folded, os.listdir(folder)):
            raise _taken(to)
        system.patiently(os.rename, stopover, to)

    def _between_volumes(self, path: str, to: str) -> None:
        """The source goes only once its copy is whole, checked, and on disk under its new name."""
        arriving, leaving = transit_beside(self._token, to), transit_beside(self._token, path)
        stamp = stamp_on_disk(path)
        system.flush(copy(path, arriving, to))
        # Someone may have saved a file while it was being copied.
        if not same_contents(path, arriving) or stamp_on_disk(path) != stamp:
            raise _differs(path)
        rename(arriving, to)
        try:
            self._flush_name(to)
            rename(path, leaving)
        except OSError:
            system.patiently(os.rename, to, arriving)
            raise
        with suppress(OSError):  # the move has happened, and must be recorded as such
            discard(leaving)

    def _flush_name(self, path: str) -> None:
        """The folders above its own may be new too."""
        folder = split_path(path)[0]
        above = [] if folder in self._flushed else [*lineage(folder)][1:]
        volume = os.stat(folder).st_dev
        system.flush([folder, *(place for place in above if os.stat(place).st_dev == volume)])
        self._flushed.add(folder)


def create(path: str, mode: int) -> BinaryIO:
    """A new file that is at no moment more open than `mode`."""
    return open(system.reachable(path), "xb", opener=lambda name, flags: os.open(name, flags, mode))


def copy(path: str, to: str, called: str) -> list[str]:
    """Copy a file, link or folder with its times, permissions and marks, to a path that is free.

    It will be renamed to `called`. Returns the files and folders that it made, for flushing.
    """
    files, folders = [], []
    for found, kind in track_if_long(_tree(path), Text("Copying", "복사하는 중")):
        inside = found[len(path) :]
        source, target = system.reachable(found), system.reachable(to + inside)
        if kind == "folder":
            # A mode would replace the access list that it should inherit.
            os.mkdir(target, 0o700 if system.HAS_MODES else 0o777)
            folders.append((source, target))
        elif kind == "file":
            with open(source, "rb") as old, create(target, 0o600) as new:
                pour(old, new, os.fstat(old.fileno()).st_size, os.path.basename(source))
            put_mark(target, system.origin_mark(source), called + inside)
            _copy_attributes(source, target)
            files.append(target)
        elif kind != "link":
            raise not_a_file(os.path.basename(source))
        elif system.copy_link(source, target) and system.HAS_MODES:
            _copy_attributes(source, target)
    for source, target in reversed(folders):
        _copy_attributes(source, target)
    return files + [target for _, target in folders]


def _tree(top: str) -> Iterator[tuple[str, Kind]]:
    """`top` and all beneath it. A folder is listed only after it has been given out."""
    waiting = [top]
    while waiting:
        path = waiting.pop()
        kind = kind_of(os.lstat(system.reachable(path)))
        yield path, kind
        if kind == "folder":
            waiting += _inside(path)


def _inside(folder: str) -> list[str]:
    return [child(folder, name) for name in os.listdir(system.reachable(folder))]


def _copy_attributes(path: str, to: str) -> None:
    import shutil

    try:
        system.patiently(partial(shutil.copystat, follow_symlinks=False), path, to)
        if system.LISTS_STATUS and system.is_hidden(os.lstat(path)):
            system.hide(to)
    except OSError as error:
        # USB drives and shares may keep no permissions.
        if error.errno not in (errno.EPERM, errno.ENOTSUP):
            raise


def pour(source: IO[bytes], target: IO[bytes], size: int, label: str) -> None:
    """Copy a stream of about `size` bytes. A long one shows its progress and can be stopped."""
    chunks = iter(partial(source.read, _CHUNK), b"")
    for chunk in track(chunks, label, size // _CHUNK + 1) if size > 32 * _CHUNK else chunks:
        target.write(chunk)


def _differs(path: str) -> Failure:
    name = os.path.basename(path)
    return Failure(
        tr(
            f"The copy differs from the original, which was kept: {name}",
            f"복사본이 원본과 달라 원본을 그대로 두었습니다: {name}",
        ),
        tr(
            "Close it in other programs and check the destination disk, then try again.",
            "다른 프로그램에서 닫고 대상 디스크를 확인한 뒤 다시 시도하세요.",
        ),
        rule_id="disk",
    )


def same_contents(path: str, copied: str) -> bool:
    """Whether each file at or beneath `path` has the same bytes in `copied`."""
    files = (source for source, kind in _tree(path) if kind == "file")
    checked = track_if_long(files, Text("Checking", "확인하는 중"))
    return all(system.patiently(_same_bytes, file, copied + file[len(path) :]) for file in checked)


def _same_bytes(path: str, other: str) -> bool:
    if not os.path.isfile(other):
        return False
    with open(path, "rb") as left, open(other, "rb") as right:
        while chunk := left.read(_CHUNK):
            if chunk != right.read(_CHUNK):
                return False
        return not right.read(1)


def discard(top: str) -> None:
    """Delete for good. Only for sayso's temporary files, and for emptying the trash."""
    folders, waiting = [], [top] if exists(top) else []
    while waiting:
        path = waiting.pop()
        status = os.lstat(system.reachable(path))
        with suppress(PermissionError):  # it is someone else's, and may go all the same
            system.make_removable(path, status)
        if kind_of(status) != "folder":
            system.patiently(os.unlink, path)
            continue
        if path != top and len(os.fsencode(path)) + LONGEST_NAME >= system.LONGEST_PATH:
            nearer = child(top, os.urandom(8).hex())  # what is in it could not be reached here
            system.patiently(os.rename, path, nearer)
            path = nearer
        folders.append(path)
        waiting += _inside(path)
    for folder in reversed(folders):
        system.patiently(os.rmdir, folder)
