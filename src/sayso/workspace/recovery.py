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
from sayso.workspace.journal import Action
from sayso.workspace.measuring import stamp_on_disk
from sayso.workspace.names import child, split_path
from sayso.workspace.store import database, writing_lock


def draft_beside(token: str, path: str) -> str:
    """Where a new file grows until it is whole."""
    return child(split_path(path)[0], f".sayso-{token}.new")


def transit_beside(token: str, path: str) -> str:
    """Where a file waits while it moves between volumes."""
    return child(split_path(path)[0], f".sayso-{token}.moving")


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

    def settle(self, done: int, *, in_doubt: bool) -> int:
        """Record what happened, given that the first `done` actions did. Returns how many."""
        # After a power cut the tally may be behind by more than one.
        while in_doubt and done < len(self.actions) and self._happened(self.actions[done]):
            done += 1
        self._tidy(self.actions[max(done - 1, 0) : done + 1])
        if 0 < done < len(self.actions) and self._put_back(done - 1):
            done -= 1
        happened = self.actions[:done]
        for action in happened if in_doubt else ():
            if action.kind in ("write", "copy") and not action.stamp:
                action.stamp = stamp_on_disk(os.fsdecode(action.to or action.path))
        with database() as db:
            journal.settle(db, self.plan, self.number, self.command, happened)
            icons.follow_moves(db, happened)
        with suppress(FileNotFoundError):
            os.unlink(self.tally)
        return done

    def _happened(self, action: Action) -> bool:
        path, to = os.fsdecode(action.path), os.fsdecode(action.to)
        if action.kind == "mkdir":
            return os.path.isdir(path)
        if action.kind in ("write", "copy"):
            return disk.exists(to or path) and not disk.exists(draft_beside(self.token, to or path))
        if not disk.exists(to) or not disk.exists(path):
            return disk.exists(to)
        if disk.is_respelling(path, to):
            folder, name = split_path(to)
            return name in os.listdir(folder)
        # A move between volumes that stopped with the file in both places was only a copy.
        apart = os.lstat(path).st_dev != os.lstat(to).st_dev
        if action.kind == "move" and apart and stamp_on_disk(path) == stamp_on_disk(to):
            action.kind = "copy"
            return True
        return False

    def _tidy(self, actions: list[Action]) -> None:
        for path in (os.fsdecode(p) for action in actions for p in (action.path, action.to) if p):
            for temporary in (draft_beside, transit_beside):
                with suppress(OSError):
                    disk.discard(temporary(self.token, path))

    def _put_back(self, index: int) -> bool:
        """A file that made way for one that never arrived returns from the trash."""
        last, following = self.actions[index : index + 2]
        if last.kind != "trash" or last.path != (following.to or following.path):
            return False
        try:
            os.truncate(self.tally, index)
            disk.rename(os.fsdecode(last.to), os.fsdecode(last.path))
        except OSError:
            return False
        return True


def recover() -> None:
    """Settle the plans of processes that died. Hold `writing_lock`, which a live one would."""
    for entry in journal.entries("state = 'running'"):
        with database() as db:
            query = "SELECT id, command, actions FROM steps WHERE plan = ? AND done IS NULL"
            steps = db.execute(query, (entry.id,)).fetchall()
        for number, command, stored in steps:
            step = OpenStep(entry.id, entry.token, number, command, journal.unpack(stored))
            tallied = os.path.getsize(step.tally) if os.path.exists(step.tally) else 0
            step.settle(tallied, in_doubt=True)
        with database() as db:
            journal.finish(db, entry.id, "untold")
        log("warn", f"plan {entry.id} was interrupted")


def interrupted_plans(folder: str) -> list[journal.Entry]:
    """The plans in `folder` that were cut short. Each is returned once."""
    states = {entry.state for entry in journal.entries("state IN ('running', 'untold')")}
    if not states:
        return []
    if "running" in states:
        with writing_lock(wait=False) as held:
            if held:
                recover()
    untold = [entry for entry in journal.entries("state = 'untold'") if entry.concerns(folder)]
    with database() as db:
        for entry in untold:
            journal.finish(db, entry.id, "interrupted")
    return untold
