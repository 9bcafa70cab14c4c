"""One file, folder or link, as it is or as it would be."""

import os
import stat
import time
from typing import Literal

from sayso import system
from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.workspace.changes import Write

Kind = Literal["file", "folder", "link", "special"]

_CLUTTER = frozenset({".ds_store", "thumbs.db", "desktop.ini"})
_JUNCTION_TAG = 0xA0000003


class Entry:
    """`origin` is where it is on disk now. What a plan has yet to make has none."""

    __slots__ = ("_status", "kind", "name", "origin", "path", "write")

    def __init__(
        self,
        path: str,
        name: str,
        kind: Kind,
        origin: str | None,
        status: os.stat_result | None = None,
        write: Write | None = None,
    ) -> None:
        self.path = path
        self.name = name
        self.kind = kind
        self.origin = origin
        self.write = write
        self._status = status

    def at(self, path: str, name: str) -> "Entry":
        return Entry(path, name, self.kind, self.origin, self._status, self.write)

    @property
    def status(self) -> os.stat_result | None:
        if self._status is None and self.origin is not None:
            try:
                self._status = os.lstat(system.reachable(self.origin))
            except OSError:
                return None
        return self._status

    @property
    def size(self) -> int:
        if self.write:
            return self.write.size
        return status.st_size if self.kind == "file" and (status := self.status) else 0

    @property
    def modified(self) -> float:
        if self.write and self.write.modified is not None:
            return self.write.modified
        return status.st_mtime if (status := self.status) else time.time()

    @property
    def stamp(self) -> str:
        """Differs once a file has been edited, and survives a move."""
        return f"{status.st_size}:{status.st_mtime_ns}" if (status := self.status) else "pending"

    @property
    def is_hidden(self) -> bool:
        return self.name[0] == "." or (system.LISTS_STATUS and system.is_hidden(self.status))

    @property
    def is_clutter(self) -> bool:
        """Opening a folder is enough to make it, so it is nobody's work."""
        return self.name.lower() in _CLUTTER

    @property
    def is_in_cloud(self) -> bool:
        """Reading it would download it."""
        return system.HAS_PLACEHOLDERS and system.is_in_cloud(self.status)


def not_a_file(shown: str) -> InputError:
    return InputError(
        tr(f"Not an ordinary file: {shown}", f"일반 파일이 아닙니다: {shown}"),
        tr("`ls` shows what is in a folder.", "폴더 안은 `ls`로 볼 수 있습니다."),
        location=shown,
    )


def kind_of(status: os.stat_result) -> Kind:
    mode = status.st_mode
    if stat.S_ISREG(mode):
        return "file"
    if stat.S_ISLNK(mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION_TAG:
        return "link"
    return "folder" if stat.S_ISDIR(mode) else "special"


def listed_entry(path: str, origin: str, found: os.DirEntry[str]) -> Entry:
    """An entry from `os.scandir`, without a further system call where the listing tells enough."""
    if not system.LISTS_STATUS:
        if found.is_file(follow_symlinks=False):
            return Entry(path, found.name, "file", origin)
        if found.is_dir(follow_symlinks=False):
            return Entry(path, found.name, "folder", origin)
    status = found.stat(follow_symlinks=False)
    return Entry(path, found.name, kind_of(status), origin, status)
