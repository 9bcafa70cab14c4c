"""The few operations that touch the user's files. None overwrites, none leaves half a file."""

import errno
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO

from sayso.contract.errors import Failure
from sayso.contract.language import Text, tr
from sayso.contract.progress import track
from sayso.workspace.entry import Kind, kind_of, not_a_file
from sayso.workspace.measuring import stamp_on_disk
from sayso.workspace.names import child, folded
from sayso.workspace.pacing import track_if_long

_CHUNK = 1024 * 1024


def rename(path: str, to: str) -> None:
    """`os.rename` replaces silently on Unix. This does not."""
    if exists(to) and not is_respelling(path, to):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), to)
    os.rename(path, to)


def exists(path: str) -> bool:
    if os.access in os.supports_follow_symlinks:
        return os.access(path, os.F_OK, follow_symlinks=False)  # spares raising an exception
    return os.path.lexists(path)


def is_respelling(path: str, to: str) -> bool:
    """Whether both are one file, on a disk that ignores case."""
    return folded(path) == folded(to) and os.path.samestat(os.lstat(path), os.lstat(to))


def move(path: str, to: str, temporary: Callable[[str], str]) -> None:
    """Between volumes, the source goes only once its copy is whole, checked and in place."""
    try:
        rename(path, to)
        return
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
    arriving, leaving, stamp = temporary(to), temporary(path), stamp_on_disk(path)
    copy(path, arriving, verify=True)
    if stamp_on_disk(path) != stamp:  # someone saved a file while it was being copied
        raise _differs(path)
    rename(arriving, to)
    try:
        rename(path, leaving)
    except OSError:
        os.rename(to, arriving)
        raise
    with suppress(OSError):  # the move has happened, and must be recorded as such
        discard(leaving)


def copy(path: str, to: str, *, verify: bool = False) -> None:
    """Copy a file, link or folder with its times and permissions, to a path that is free."""
    folders = []
    for source, kind in track_if_long(_tree(path), Text("Copying", "복사하는 중")):
        target = to + source[len(path) :]
        if kind == "folder":
            os.mkdir(target)
            folders.append((source, target))
            continue
        if kind == "link":
            os.symlink(os.readlink(source), target, target_is_directory=os.path.isdir(source))
        elif kind == "file":
            _copy_file(source, target, verify)
        else:
            raise not_a_file(os.path.basename(source))
        _copy_attributes(source, target)
    for source, target in reversed(folders):
        _copy_attributes(source, target)


def _tree(top: str) -> Iterator[tuple[str, Kind]]:
    """`top` and all beneath it. A folder is listed only after it has been given out."""
    waiting = [top]
    while waiting:
        path = waiting.pop()
        kind = kind_of(os.lstat(path))
        yield path, kind
        if kind == "folder":
            waiting += [child(path, name) for name in os.listdir(path)]


def _copy_attributes(path: str, to: str) -> None:
    import shutil

    try:
        shutil.copystat(path, to, follow_symlinks=False)
    except OSError as error:
        # USB drives and shares may keep no permissions.
        if error.errno not in (errno.EPERM, errno.ENOTSUP):
            raise


def pour(source: IO[bytes], target: IO[bytes], size: int, label: str) -> None:
    """Copy a stream of about `size` bytes. A long one shows its progress and can be stopped."""
    chunks = iter(partial(source.read, _CHUNK), b"")
    for chunk in track(chunks, label, size // _CHUNK + 1) if size > 32 * _CHUNK else chunks:
        target.write(chunk)


def _copy_file(path: str, to: str, verify: bool) -> None:
    with open(path, "rb") as source, open(to, "xb") as target:
        pour(source, target, os.fstat(source.fileno()).st_size, os.path.basename(path))
        if verify:
            target.flush()
            os.fsync(target.fileno())
    if verify and not _same_contents(path, to):
        raise _differs(path)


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


def _same_contents(path: str, other: str) -> bool:
    with open(path, "rb") as left, open(other, "rb") as right:
        while chunk := left.read(_CHUNK):
            if chunk != right.read(_CHUNK):
                return False
        return not right.read(1)


def discard(path: str) -> None:
    """Delete for good. Only for sayso's temporary files, and for emptying the trash."""
    folders = []
    for inner, kind in _tree(path) if exists(path) else ():
        if kind == "folder" or (kind == "file" and os.name == "nt"):
            with suppress(PermissionError):  # it is someone else's, and may go all the same
                os.chmod(inner, os.lstat(inner).st_mode | stat.S_IRWXU)
        if kind == "folder":
            folders.append(inner)
        else:
            os.unlink(inner)
    for folder in reversed(folders):
        os.rmdir(folder)
