"""How far a step got, whether it ended, failed or was killed.

A tally file grows by one byte for each action that is done. So after a crash at most one action
is in doubt, and a look at the disk settles it.
"""

import os
from contextlib import suppress
from typing import NamedTuple

from sayso.contract.log import log
from sayso.contract.state import state_file
from sayso.workspace import disk, icons, journal
from sayso.workspace.bounds import Bounds
from sayso.workspace.entry import stamp_of
from sayso.workspace.journal import Action
from sayso.workspace.names import child, split_path
from sayso.workspace.store import database, writing_lock
from sayso.workspace.view import View


def draft_beside(token: str, path: str) -> str:
    """Where a new file grows until it is whole."""
    return child(split_path(path)[0], f".sayso-{token}.new")


def transit_beside(token: str, path: str) -> str:
    """Where a file waits while it moves between volumes."""
    return child(split_path(path)[0], f".sayso-{token}.moving")


def stamp_on_disk(bounds: Bounds, path: str) -> str:
    if not os.path.isdir(path) or os.path.islink(path):
        return stamp_of(os.lstat(path))
    view = View(bounds)
    entry = view.entry(path)
    return view.measure(entry)[2] if entry else ""


class OpenStep(NamedTuple):
    """A step that is in the journal, with no word yet of how much of it happened."""

    plan: int
    token: str
    number: int
    command: str
    actions: list[Action]

    @property
    def tally(self) -> str:
        return state_file(f"tally-{self.token}-{self.number}")

    def settle(self, bounds: Bounds, *, in_doubt: bool) -> None:
        done = os.path.getsize(self.tally) if os.path.exists(self.tally) else 0
        # After a power cut the tally may be behind by more than one.
        while in_doubt and done < len(self.actions) and self._happened(bounds, done):
            done += 1
        for action in self.actions[max(done - 1, 0) : done + 1]:
            for path in map(os.fsdecode, filter(None, (action.path, action.to))):
                with suppress(OSError):
                    disk.discard(draft_beside(self.token, path))
                    disk.discard(transit_beside(self.token, path))
        happened = self.actions[:done]
        for action in happened if in_doubt else ():
            if action.kind in ("write", "copy") and not action.stamp:
                with suppress(OSError):
                    action.stamp = stamp_on_disk(bounds, os.fsdecode(action.to or action.path))
        with database() as db:
            journal.settle(db, self.plan, self.number, self.command, happened)
            icons.follow_moves(db, happened)
        with suppress(FileNotFoundError):
            os.unlink(self.tally)

    def _happened(self, bounds: Bounds, index: int) -> bool:
        action = self.actions[index]
        path, to = os.fsdecode(action.path), os.fsdecode(action.to)
        if action.kind == "mkdir":
            return os.path.isdir(path)
        if action.kind in ("write", "copy"):
            return disk.exists(to or path) and not disk.exists(draft_beside(self.token, to or path))
        if not disk.exists(to):
            return False
        if not disk.exists(path):
            return True
        # A move between volumes that stopped with the file in both places was only a copy.
        twins = stamp_on_disk(bounds, path) == stamp_on_disk(bounds, to)
        if action.kind == "move" and twins and os.lstat(path).st_dev != os.lstat(to).st_dev:
            action.kind = "copy"
            return True
        return False


def recover(bounds: Bounds) -> None:
    """Settle the plans of processes that died. Hold `writing_lock`, which a live one would."""
    for entry in journal.entries("state = 'running'"):
        with database() as db:
            query = "SELECT id, command, actions FROM steps WHERE plan = ? AND done IS NULL"
            steps = db.execute(query, (entry.id,)).fetchall()
        for number, command, stored in steps:
            step = OpenStep(entry.id, entry.token, number, command, journal.unpack(stored))
            step.settle(bounds, in_doubt=True)
        with database() as db:
            journal.finish(db, entry.id, "untold", entry.folders)
        log("warn", f"plan {entry.id} was interrupted")


def interrupted_plans(bounds: Bounds, folder: str) -> list[journal.Entry]:
    """The plans in `folder` that were cut short. Each is returned once."""
    states = {entry.state for entry in journal.entries("state IN ('running', 'untold')")}
    if not states:
        return []
    if "running" in states:
        with writing_lock(wait=False) as held:
            if held:
                recover(bounds)
    untold = [entry for entry in journal.entries("state = 'untold'") if entry.concerns(folder)]
    with database() as db:
        for entry in untold:
            journal.finish(db, entry.id, "interrupted", entry.folders)
    return untold
