"""How far a step got, whether it ended, failed or was killed.

A tally file grows by one byte for each action that is done. So after a crash at most one action
is in doubt, and a look at the disk settles it. After a power cut the tally may be out by more.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sayso.contract.errors import SaysoError
from sayso.contract.log import log
from sayso.contract.state import state_file
from sayso.workspace import disk, following, icons, journal
from sayso.workspace.journal import Action
from sayso.workspace.measuring import stamp_on_disk
from sayso.workspace.names import child, is_within, lineage, split_path
from sayso.workspace.store import database, rows, writing_lock
from sayso.workspace.upkeep import upkeep


class OpenStep(NamedTuple):
    """A step that is in the journal, with no word yet of how much of it happened."""

    plan: int
    token: str
    number: int
    command: str
    actions: list[Action]
    absent_volumes: Sequence[str] = ()

    @property
    def tally(self) -> str:
        return state_file(f"tally-{self.token}-{self.number}")

    @property
    def _stamps_file(self) -> str:
        return state_file(f"stamps-{self.token}-{self.number}")

    def draft_in(self, folder: str, action: int) -> str:
        """Where a new file grows until it is whole."""
        return child(folder, f".sayso-{self.token}.{action}.new")

    def record_stamps(self, stamps: dict[int, str]) -> None:
        """Before drafts get their names, so that an edit after a crash can be told from them."""
        with open(self._stamps_file, "a", encoding="ascii") as file:
            file.writelines(f"{action} {stamp}\n" for action, stamp in stamps.items())
            if stamps:
                file.flush()
                os.fsync(file.fileno())
        for action, stamp in stamps.items():
            self.actions[action].stamp = stamp

    def settle(self, done: int, *, in_doubt: bool) -> int:
        """Record what happened, given that the tally says `done`. Returns how many actions did."""
        if in_doubt or done < len(self.actions):
            leftovers = self._leftovers()
            if in_doubt:
                self._read_stamps()
                done = self._really_done(done, {split_path(path)[1] for path in leftovers})
            self._tidy(done, leftovers)
        if 0 < done < len(self.actions) and self._put_back(done - 1):
            done -= 1
        happened = self.actions[:done]
        with database() as db:
            journal.settle(db, self.plan, self.number, self.command, happened)
            icons.follow_moves(db, happened)
            following.follow_moves(db, self.plan, happened)
        for path in (self.tally, self._stamps_file):
            with suppress(FileNotFoundError):
                os.unlink(path)
        return done

    def _leftovers(self) -> list[str]:
        """The temporary files of this plan that are still there."""
        parents = {
            split_path(p)[0] for action in self.actions for p in (action.before, action.after)
        }
        found = []
        for folder in {above for parent in parents for above in lineage(parent)}:
            with suppress(OSError):
                names = os.listdir(folder)
                found += [child(folder, n) for n in names if n.startswith(f".sayso-{self.token}.")]
        return found

    def _read_stamps(self) -> None:
        try:
            with open(self._stamps_file, encoding="ascii", errors="replace") as file:
                lines = [line.split() for line in file if re.fullmatch(r"\d+ \S+\n", line)]
            for action, stamp in lines:
                self.actions[int(action)].stamp = stamp
        except FileNotFoundError:  # format 1 had no such file; a copy is like its source
            for made in self.actions:
                if made.kind in ("write", "copy"):
                    made.stamp = stamp_on_disk(made.before)

    def _really_done(self, tallied: int, leftovers: set[str]) -> int:
        done = tallied
        while done and self._was_lost(done - 1, leftovers):
            done -= 1
        while tallied <= done < len(self.actions) and self._happened(done, leftovers):
            done += 1
        for number, action in enumerate(self.actions[tallied : tallied + 1], tallied):
            if action.mode and (number < done or action.kind != "copy"):
                with suppress(OSError):
                    os.chmod(action.after if number < done else action.before, action.mode)
        return done

    def _is_drafted(self, number: int, leftovers: set[str]) -> bool:
        return split_path(self.draft_in(os.sep, number))[1] in leftovers

    def _is_away(self, path: str) -> bool:
        return any(is_within(path, mount) for mount in self.absent_volumes)

    def _was_lost(self, number: int, leftovers: set[str]) -> bool:
        """Whether an action that was tallied plainly never reached the disk."""
        action = self.actions[number]
        if action.kind in ("write", "copy"):
            return self._is_drafted(number, leftovers)
        if disk.exists(action.after) or self._is_away(action.after):
            return False
        return disk.exists(split_path(action.after)[0] if action.kind == "mkdir" else action.before)

    def _happened(self, number: int, leftovers: set[str]) -> bool:
        action = self.actions[number]
        path, to = action.before, action.after
        if action.kind == "mkdir":
            return os.path.isdir(path)
        if action.kind in ("write", "copy"):
            return (
                bool(action.stamp) and disk.exists(to) and not self._is_drafted(number, leftovers)
            )
        if self._is_away(to):  # a source goes only once it is safe on the other volume
            return not disk.exists(path) and os.path.isdir(split_path(path)[0])
        if disk.is_respelling(path, to) and disk.exists(to):
            folder, name = split_path(to)
            return name in os.listdir(folder)
        if not disk.exists(to) or not disk.exists(path):
            return disk.exists(to)
        if os.lstat(path).st_dev == os.lstat(to).st_dev:  # a later action filled the old place
            return action.kind == "trash" or stamp_on_disk(to) == action.stamp != stamp_on_disk(
                path
            )
        # A move between volumes that stopped with the file in both places was only a copy.
        with suppress(OSError):
            if (
                action.kind == "move"
                and disk.same_contents(path, to)
                and disk.same_contents(to, path)
            ):
                action.kind, action.stamp = "copy", stamp_on_disk(to)
                return True
        return False

    def _tidy(self, done: int, leftovers: list[str]) -> None:
        """A file that had left its name and reached no other gets it back. The rest goes."""
        pending = [action for action in self.actions[done:] if action.kind in ("move", "trash")]
        for path in leftovers:
            if path == disk.stopover_beside(self.token, path):
                owners = [a for a in pending if disk.is_respelling(a.before, a.after)]
            else:
                owners = [a for a in pending[:1] if path == disk.transit_beside(self.token, path)]
            with suppress(OSError):
                self._return_or_discard(path, [owner.before for owner in owners])

    def _return_or_discard(self, leftover: str, homes: list[str]) -> None:
        folder = split_path(leftover)[0]
        homes = [home for home in homes if split_path(home)[0] == folder]
        names = set(os.listdir(folder)) if homes else set()
        vacant = [home for home in homes if split_path(home)[1] not in names]
        if leftover == disk.stopover_beside(self.token, leftover):
            vacant += [f"{home} ({self.token})" for home in homes] or [child(folder, self.token)]
        if vacant:
            disk.rename(leftover, vacant[0])
        else:
            disk.discard(leftover)

    def _put_back(self, index: int) -> bool:
        """A file that made way for one that never arrived returns from the trash."""
        last, next_one = self.actions[index : index + 2]
        if last.kind != "trash" or last.before != next_one.after:
            return False
        try:
            os.truncate(self.tally, index)
            disk.rename(last.after, last.before)
        except OSError:
            return False
        return True


def recover() -> None:
    """Settle the plans of processes that died. Hold `writing_lock`, which a live one would."""
    for entry in journal.entries("state = 'running'"):
        query = "SELECT id, command, actions FROM steps WHERE plan = ? AND done IS NULL"
        for number, command, stored in rows(query, entry.id):
            actions, absent = journal.unpack(stored), entry.absent_volumes()
            step = OpenStep(entry.id, entry.token, number, command, actions, absent)
            tallied = os.path.getsize(step.tally) if os.path.exists(step.tally) else 0
            step.settle(tallied, in_doubt=True)
        with database() as db:
            journal.finish(db, entry.id, "untold")
        log("warn", f"plan {entry.id} was interrupted")


def recover_if_idle() -> None:
    """Without the lock, a plan that is `running` may really be."""
    if any(journal.entries("state = 'running'")):
        with writing_lock(wait=False) as held:
            if held:
                recover()


def interrupted_plans(folder: str) -> list[journal.Entry]:
    """The plans in `folder` that were cut short. Each is returned once."""
    upkeep(folder)
    untold: list[journal.Entry] = []
    # What cannot be recorded now, as on a full disk, is no reason to refuse `ls`.
    with suppress(SaysoError, OSError):
        recover_if_idle()
        untold = [entry for entry in journal.entries("state = 'untold'") if entry.concerns(folder)]
        for entry in untold:
            with database() as db:
                journal.finish(db, entry.id, "interrupted")
    return untold
