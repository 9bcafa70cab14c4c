"""How much a file or folder holds, when it last changed, and a stamp that shows any change."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from sayso.contract.language import Text
from sayso.workspace.entry import CLUTTER, Entry
from sayso.workspace.names import split_path
from sayso.workspace.overlay import Overlay
from sayso.workspace.pacing import track_if_long

EMPTY_FOLDER = "folder:0"
_MEASURING = Text("Measuring", "크기를 재는 중")


class Measure(NamedTuple):
    files: int
    size: int
    stamp: str


def measure(tree: Overlay, entry: Entry) -> Measure:
    if entry.kind != "folder":
        return Measure(1, entry.size, entry.stamp)
    files = size = digest = 0
    for inner in track_if_long(_beneath(tree, entry.path), _MEASURING):
        stamp = inner.path[len(entry.path) :]
        if inner.kind != "folder":
            files, size, stamp = files + 1, size + inner.size, stamp + inner.stamp
        digest += crc32(os.fsencode(stamp))
    return Measure(files, size, f"folder:{digest}")


def last_changed(tree: Overlay, entry: Entry) -> float:
    """A folder's own time misses edits inside it, so it counts only where the folder is empty."""
    if entry.kind != "folder":
        return entry.modified
    entries = [entry, *track_if_long(_beneath(tree, entry.path), _MEASURING)]
    holders = {split_path(inner.path)[0] for inner in entries[1:]}
    return max(inner.modified for inner in entries if inner.path not in holders)


def _beneath(tree: Overlay, folder: str) -> Iterator[Entry]:
    waiting = [folder]
    while waiting:
        with suppress(OSError):
            entries = [entry for entry in tree.children(waiting.pop()) if entry.name not in CLUTTER]
            waiting += [entry.path for entry in entries if entry.kind == "folder"]
            yield from entries


def stamp_on_disk(path: str) -> str:
    """Empty if nothing is there."""
    tree = Overlay()
    entry = tree.entry(path)
    return measure(tree, entry).stamp if entry else ""
