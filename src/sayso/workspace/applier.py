"""The one place where changes reach the disk. Each is in the journal before it is tried."""

import os
from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import assert_never

from sayso.contract.errors import Stale, from_os_error
from sayso.contract.language import tr
from sayso.contract.log import log
from sayso.contract.progress import track
from sayso.workspace import disk, folder_times, journal
from sayso.workspace.bounds import Bounds
from sayso.workspace.changes import Change, Copy, MakeFolder, Move, Staged, Trash, Write
from sayso.workspace.journal import Action, Folder
from sayso.workspace.measuring import EMPTY_FOLDER, stamp_on_disk
from sayso.workspace.names import split_path
from sayso.workspace.recovery import OpenStep, draft_beside, transit_beside
from sayso.workspace.store import database
from sayso.workspace.trash import Slots


class Applier:
    """Applies the steps of one plan, which alters `folders`. Hold `writing_lock` until `close`."""

    def __init__(self, bounds: Bounds, cwd: str, title: str, folders: Iterable[str]) -> None:
        self.applied = 0  # changes of the latest step that are on disk
        self.started = False
        self._bounds = bounds
        self._cwd = cwd
        self._title = title
        self._number: int | None = None  # of the open entry in the journal
        self._token = os.urandom(6).hex()
        self._slots = Slots(bounds, self._token)
        self._in_transit = partial(transit_beside, self._token)
        self._folders = {
            path: folder_times.as_it_is(path) for path in folders if not bounds.is_trashed(path)
        }
        self._direct: set[str] = set()
        self._tally = self._done = 0

    def apply(self, command: str, staged: list[Staged], reverts: int | None, in_part: bool) -> None:
        """An undo is an entry of its own in the journal, so that `redo` reverts just that."""
        self.applied, self.started = 0, True
        if reverts is not None:
            self.close("done")
        actions: list[Action] = []
        ends = []  # for each change, how many actions are done once it is
        for item in staged:
            actions += self._actions(item)
            ends.append(len(actions))
        self._note_folders(staged)
        with database() as db:
            number = self._number or journal.begin(
                db, self._token, self._cwd, self._title, reverts, in_part
            )
            step = journal.intend(db, number, command, actions, [*self._folders.values()])
        record = OpenStep(number, self._token, step, command, actions)
        self._number, self._done, in_doubt = None, 0, False
        try:
            self._carry_out(staged, record)
        except (KeyboardInterrupt, SystemExit):
            in_doubt = True
            raise
        finally:
            self.applied = bisect_right(ends, self._done)
            self.applied = bisect_right(ends, record.settle(self._done, in_doubt=in_doubt))
            # Had settling failed, the entry would stay open for the next run to recover.
            self._number = number
        if reverts is not None:
            for folder in entry.folders if (entry := journal.entry(reverts)) else ():
                folder_times.restore(folder)
            self.close("done")

    def close(self, state: journal.State) -> None:
        if self._number is not None:
            number, self._number, self._folders = self._number, None, {}
            with database() as db:
                journal.finish(db, number, state)
            log("info", f"plan {number} {state}")

    def _actions(self, item: Staged) -> list[Action]:
        change = item.change
        path = os.fsencode(change.path)
        match change:
            case Move():
                return [Action("move", path, os.fsencode(change.to), item.stamp)]
            case Copy():
                return [Action("copy", path, os.fsencode(change.to))]
            case MakeFolder():
                return [Action("mkdir", path, stamp=EMPTY_FOLDER)]
            case Trash():
                return [self._trashing(change.path, change.slot)]
            case Write():
                old = [self._trashing(change.path)] if item.stamp else []
                return [*old, Action("write", path, made_from=os.fsencode(change.made_from))]
            case _:
                assert_never(change)

    def _trashing(self, path: str, former_slot: str = "") -> Action:
        try:
            slot = self._slots.take(path, former_slot)
        except OSError as error:
            raise from_os_error(error, self._bounds.mention(path, self._cwd)) from error
        return Action("trash", os.fsencode(path), os.fsencode(slot))

    def _note_folders(self, staged: list[Staged]) -> None:
        """Also those that the plan made or moved, so that `undo` finds it from inside them."""
        for folder in {split_path(item.destination)[0] for item in staged}:
            self._folders.setdefault(folder, Folder(os.fsencode(folder)))

    def _carry_out(self, staged: list[Staged], record: OpenStep) -> None:
        self._direct.clear()
        path = record.tally
        try:
            with open(record.tally, "wb", buffering=0) as tally:
                self._tally = tally.fileno()
                for item in track(staged, tr("Applying", "적용하는 중")):
                    path = item.change.path
                    self._change(item.change, record.actions)
        except OSError as error:
            raise from_os_error(error, self._bounds.mention(path, self._cwd)) from error

    def _change(self, change: Change, actions: list[Action]) -> None:
        self._check_direct(change.path)
        match change:
            case Move():
                self._check_direct(change.to)
                disk.move(change.path, change.to, self._in_transit)
            case Trash():
                disk.move(change.path, os.fsdecode(actions[self._done].to), self._in_transit)
            case MakeFolder():
                os.mkdir(change.path)
            case Copy():
                self._check_direct(change.to)
                draft = draft_beside(self._token, change.to)
                disk.copy(change.path, draft)
                actions[self._done].stamp = stamp_on_disk(draft)
                disk.rename(draft, change.to)
            case Write():
                self._write(change, actions)
        self._count()

    def _write(self, change: Write, actions: list[Action]) -> None:
        replaces = actions[self._done].kind == "trash"
        draft = draft_beside(self._token, change.path)
        with open(draft, "xb") as file:
            if replaces:
                with suppress(OSError):  # USB drives and shares may keep no permissions
                    os.chmod(draft, os.stat(change.path).st_mode & 0o777)
            change.produce(file)
            if replaces:
                file.flush()
                os.fsync(file.fileno())
        if change.modified is not None:
            os.utime(draft, (change.modified, change.modified))
        if replaces:
            disk.move(change.path, os.fsdecode(actions[self._done].to), self._in_transit)
            self._count()
        actions[self._done].stamp = stamp_on_disk(draft)
        disk.rename(draft, change.path)

    def _count(self) -> None:
        self._done += 1
        os.write(self._tally, b".")

    def _check_direct(self, path: str) -> None:
        """Planning resolved every link, so a link among the folders now was put there since."""
        folder = split_path(path)[0]
        if folder not in self._direct:
            if os.path.normcase(os.path.realpath(folder)) != os.path.normcase(folder):
                raise changed_since(self._bounds.mention(folder, self._cwd))
            self._direct.add(folder)


def changed_since(what: str) -> Stale:
    return Stale(
        tr(
            f"Something changed after the plan was shown: {what}",
            f"계획을 보여 드린 뒤에 바뀐 것이 있습니다: {what}",
        ),
        tr("Ask again to see a fresh plan.", "다시 요청해서 새 계획을 확인하세요."),
    )
