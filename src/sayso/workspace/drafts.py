"""New files grow under hidden names, and get their real ones only once they are safely on disk.

Flushing is slow, so it is done for a batch of them at a time.
"""

import os
from contextlib import suppress
from functools import partial

from sayso import system
from sayso.workspace import disk
from sayso.workspace.changes import Copy, MakeFolder, Move, Staged, Trash, Write
from sayso.workspace.measuring import stamp_on_disk
from sayso.workspace.names import PathSet, lineage, split_path
from sayso.workspace.origins import put_mark
from sayso.workspace.recovery import OpenStep

_MOST_CHANGES, _MOST_BYTES = 256, 64 * 1024**2


class Batch:
    """Changes of a step that wait, in order, for the drafts among them to be flushed."""

    def __init__(self, step: OpenStep) -> None:
        self.waiting: list[tuple[Staged, str]] = []  # each with its draft, if it has one
        self._step = step
        self._stamps: dict[int, str] = {}
        self._unflushed: list[str] = []
        self._touched = PathSet()
        self._unmade: set[str] = set()
        self._bytes = 0
        self._is_closed = False

    def takes(self, item: Staged) -> bool:
        """A draft is made from the disk as it is now, so not from what a waiting change alters."""
        if self._is_closed or len(self.waiting) >= _MOST_CHANGES or self._bytes >= _MOST_BYTES:
            return False
        return not (isinstance(item.change, Copy) and self._touched.overlaps(item.change.path))

    def folder_for(self, item: Staged) -> str:
        """Where its draft goes: beside it, or above if its own folder is yet to be made."""
        unmade = [path for path in lineage(item.destination) if path in self._unmade]
        return split_path(unmade[-1] if unmade else item.destination)[0]

    def add(self, item: Staged, action: int) -> None:
        """`action` is the number of the last action of `item` in the step."""
        change, draft = item.change, ""
        if isinstance(change, Write | Copy):
            draft = self._step.draft_in(self.folder_for(item), action)
            self._unflushed += (
                disk.copy(change.path, draft, change.to)
                if isinstance(change, Copy)
                else _write(change, item, draft)
            )
            self._stamps[action] = stamp_on_disk(draft)
            self._bytes += item.size
        if item.is_folder and isinstance(change, MakeFolder | Copy):
            self._unmade.add(item.destination)
        self._is_closed = isinstance(change, Move) or (isinstance(change, Trash) and item.is_folder)
        self._touched.update([item.destination])
        self.waiting.append((item, draft))

    def secure(self) -> None:
        system.flush(self._unflushed)
        self._step.record_stamps(self._stamps)


def _write(change: Write, item: Staged, draft: str) -> list[str]:
    mode = (0o777 if change.executable else 0o666) & ~item.withheld
    replaces = bool(item.stamp)
    with disk.create(draft, 0o600 if replaces else mode) as file:
        if replaces and system.HAS_MODES:
            with suppress(OSError):  # USB drives and shares may keep no permissions
                os.chmod(draft, os.stat(change.path).st_mode & 0o777 & ~item.withheld)
        change.produce(file)
    put_mark(draft, item.mark, change.path)
    if change.modified is not None:
        system.patiently(partial(os.utime, times=(change.modified, change.modified)), draft)
    return [draft]
