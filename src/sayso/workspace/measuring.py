"""How much a file or folder holds, and a stamp that differs once any of it has changed."""

import os
from typing import NamedTuple
from zlib import crc32

from sayso.workspace.entry import CLUTTER, Entry
from sayso.workspace.overlay import Overlay

EMPTY_FOLDER = "folder:0"


class Measure(NamedTuple):
    files: int
    size: int
    stamp: str


def measure(tree: Overlay, entry: Entry) -> Measure:
    if entry.kind != "folder":
        return Measure(1, entry.size, entry.stamp)
    files = size = digest = 0
    waiting = [entry.path]
    while waiting:
        try:
            entries = tree.children(waiting.pop())
        except OSError:
            continue
        for inner in entries:
            if inner.name in CLUTTER:
                continue
            stamp = inner.path[len(entry.path) :]
            if inner.kind == "folder":
                waiting.append(inner.path)
            else:
                files, size, stamp = files + 1, size + inner.size, stamp + inner.stamp
            digest += crc32(os.fsencode(stamp))
    return Measure(files, size, f"folder:{digest}")


def stamp_on_disk(path: str) -> str:
    """Empty if nothing is there."""
    tree = Overlay()
    entry = tree.entry(path)
    return measure(tree, entry).stamp if entry else ""
