"""How much a file or folder holds, when it last changed, and a stamp that shows any change."""

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple
from zlib import crc32

from sayso import system
from sayso.contract.language import Text
from sayso.workspace.entry import Entry, kind_of
from sayso.workspace.names import split_path
from sayso.workspace.overlay import Overlay
from sayso.workspace.pacing import track_if_long

EMPTY_FOLDER = "folder:0"
_MEASURING = Text("Measuring", "크기를 재는 중")

Unreadable = Callable[[str, OSError], object]  # is told of each folder that could not be counted


class Measure(NamedTuple):
    files: int
    size: int
    stamp: str


def beneath(tree: Overlay, top: str, unreadable: Unreadable) -> Iterator[Entry]:
    """Everything in the folder `top`. A folder is listed only after it has been given out."""
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        try:
            entries = tree.children(folder)
        except OSError as error:
            unreadable(folder, error)
            continue
        waiting += [entry.path for entry in entries if entry.kind == "folder"]
        yield from entries


def measure(
    tree: Overlay,
    entry: Entry,
    unreadable: Unreadable,
    inspect: Callable[[Entry], object] | None = None,
) -> Measure:
    """`inspect` is shown each thing inside `entry`, which spares it a walk of its own."""
    if entry.kind != "folder":
        return Measure(1, entry.size, entry.stamp)
    files = size = digest = 0
    for inner in track_if_long(beneath(tree, entry.path, unreadable), _MEASURING):
        if inspect:
            inspect(inner)
        if inner.is_clutter:
            continue
        stamp = inner.path[len(entry.path) :]
        if inner.kind != "folder":
            files, size, stamp = files + 1, size + inner.size, stamp + inner.stamp
        digest += crc32(os.fsencode(stamp))
    return Measure(files, size, f"folder:{digest}")


def last_changed(tree: Overlay, entry: Entry, unreadable: Unreadable) -> float:
    """A folder's own time misses edits inside it, so it counts only where the folder is empty."""
    if entry.kind != "folder":
        return entry.modified
    found = track_if_long(beneath(tree, entry.path, unreadable), _MEASURING)
    contents = [inner for inner in found if not inner.is_clutter]
    holders = {split_path(inner.path)[0] for inner in contents}
    return max(inner.modified for inner in (entry, *contents) if inner.path not in holders)


def stamp_on_disk(path: str) -> str:
    """Empty if nothing is there."""
    try:
        status = os.lstat(system.reachable(path))
    except OSError:
        return ""
    entry = Entry(path, split_path(path)[1], kind_of(status), path, status)
    return measure(Overlay(), entry, lambda *_: None).stamp
