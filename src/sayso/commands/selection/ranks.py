"""The conditions that compare entries with one another: the N newest, or all but those."""

import heapq
import re
from collections.abc import Callable

from sayso.commands.selection.arguments import RANKS, Selection
from sayso.workspace.entry import Entry
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import folded, is_within
from sayso.workspace.view import View

When = Callable[[Entry], float]

_NUMBERS = re.compile(r"(\d+)")


def natural_order(name: str) -> str:
    """A key for a file manager's order, in which `2.jpg` comes before `10.jpg`."""
    parts = _NUMBERS.split(name.lower() if name.isascii() else folded(name))
    parts[1::2] = [digits.zfill(20) for digits in parts[1::2]]
    return "".join(parts)


def ranked(found: list[Entry], selection: Selection, view: View, when: When) -> list[Entry]:
    """What the ranks pick of `found`, without those that the `except_` ranks spare."""
    for rank in RANKS:
        if count := getattr(selection, rank):
            found = _first(found, rank, count, view, when)
    spared = [
        entry
        for rank in RANKS
        if (count := getattr(selection, f"except_{rank}"))
        for entry in _first(found, rank, count, view, when)
    ]
    return [entry for entry in found if not _overlaps(entry, spared)] if spared else found


def _first(found: list[Entry], rank: str, count: int, view: View, when: When) -> list[Entry]:
    """What a program keeps for itself has no rank: `~$a.xlsx` is always newer than `a.xlsx`."""

    def size(entry: Entry) -> float:
        return view.measure(entry).size

    key = when if rank in ("newest", "oldest") else size
    take = heapq.nlargest if rank in ("newest", "largest") else heapq.nsmallest
    real = [entry for entry in found if not (is_owner_file(entry.name) or entry.is_clutter)]
    return take(count, real or found, key=key)


def _overlaps(entry: Entry, spared: list[Entry]) -> bool:
    """What is spared protects what is inside it, and the folders that hold it."""
    return any(is_within(entry.path, s.path) or is_within(s.path, entry.path) for s in spared)
