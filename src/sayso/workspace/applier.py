"""The one place where changes reach the disk. Each is in the journal before it is tried."""

import os
from bisect import bisect_right
from collections.abc import Iterable
from typing import assert_never

from sayso import system
from sayso.contract.errors import Stale, from_os_error
from sayso.contract.language import tr
from sayso.contract.log import log
from sayso.contract.progress import track
from sayso.workspace import disk, folder_times, journal, places, reserve, trash_notes
from sayso.workspace.bounds import Bounds
from sayso.workspace.changes import Copy, MakeFolder, Move, Staged, Trash, Write
from sayso.workspace.drafts import Batch
from sayso.workspace.journal import Action, Folder
from sayso.workspace.measuring import EMPTY_FOLDER, stamp_on_disk
from sayso.workspace.names import split_path
from sayso.workspace.recovery import OpenStep
from sayso.workspace.store import database
from sayso.workspace.trash import Slots


class Applier:
    """Applies the steps of one plan, which alters `folders`. Hold `writing_lock` until `close`."""

    def __init__(
        self, bounds: Bounds, cwd: str, title: str, folders: Iterable[str], said: str = ""
    ) -> None:
        self.applied = 0  # changes of the latest step that are on disk
        self.started = False
        self._bounds = bounds
        self._cwd = cwd
        self._title, self._said = title, said
        self._number: int | None = None  # of the open entry in the journal
        self._token = os.urandom(6).hex()
        self._slots = Slots(bounds, self._token)
        self._mover = disk.Mover(self._token)
        self._folders = folder_times.as_they_are(p for p in folders if not bounds.is_trashed(p))
        self._at_hand = ""  # the path to name if something fails
        self._direct: set[str] = set()
        self._tally = self._done = 0

    def apply(self, command: str, staged: list[Staged], reverts: int | None, in_part: bool) -> None:
        """An undo is an entry of its own in the journal, so that `redo` reverts just that."""
        self.applied, self.started = 0, True
        if reverts is not None:
            self.close("done")
        reserve.release_if_needed()
        actions: list[Action] = []
        ends = []  # for each change, how many actions are done once it is
        for item in staged:
            actions += self._actions(item)
            ends.append(len(actions))
        self._note_folders(staged)
        record = self._announce(command, actions, reverts, in_part)
        number = record.plan
        self._number, self._done, in_doubt = None, 0, False
        try:
            self._carry_out(staged, ends, record)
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
                places.remember_contents(db, self._bounds.root or self._cwd)
            log("info", f"plan {number} {state}")

    def _announce(
        self, command: str, actions: list[Action], reverts: int | None, in_part: bool
    ) -> OpenStep:
        token, cwd = self._token, self._cwd
        with database() as db:
            number = self._number or journal.begin(
                db, token, cwd, self._title, reverts, in_part, self._said
            )
            step = journal.intend(db, number, command, actions, [*self._folders.values()])
            places.remember(db, number, [cwd, *self._folders])
        trash_notes.write(token, cwd, {a.after: a.before for a in actions if a.kind == "trash"})
        reserve.keep(reserve.room_for(sum(len(a.path) + len(a.to) for a in actions)))
        return OpenStep(number, token, step, command, actions)

    def _actions(self, item: Staged) -> list[Action]:
        change = item.change
        path = os.fsencode(change.path)
        mode = disk.read_only_mode(change.path) if item.is_folder else 0
        match change:
            case Move():
                return [Action("move", path, os.fsencode(change.to), item.stamp, mode=mode)]
            case Copy():
                return [Action("copy", path, os.fsencode(change.to), mode=mode)]
            case MakeFolder():
                return [Action("mkdir", path, stamp=EMPTY_FOLDER)]
            case Trash():
                return [self._trashing(change.path, change.slot, mode)]
            case Write():
                old = [self._trashing(change.path)] if item.stamp else []
                return [*old, Action("write", path, made_from=os.fsencode(change.made_from))]
            case _:
                assert_never(change)

    def _trashing(self, path: str, former_slot: str = "", mode: int = 0) -> Action:
        try:
            slot = self._slots.take(path, former_slot)
        except OSError as error:
            raise from_os_error(error, self._bounds.mention(path, self._cwd)) from error
        return Action("trash", os.fsencode(path), os.fsencode(slot), mode=mode)

    def _note_folders(self, staged: list[Staged]) -> None:
        """Also those that the plan made or moved, so that `undo` finds it from inside them."""
        for folder in {split_path(item.destination)[0] for item in staged}:
            self._folders.setdefault(folder, Folder(os.fsencode(folder)))

    def _carry_out(self, staged: list[Staged], ends: list[int], record: OpenStep) -> None:
        self._direct.clear()
        self._at_hand = record.tally
        try:
            with open(record.tally, "wb", buffering=0) as tally:
                self._tally = tally.fileno()
                items = track(staged, tr("Applying", "적용하는 중"))
                if any(isinstance(item.change, Write | Copy) for item in staged):
                    self._in_batches(items, ends, record)
                else:
                    for item in items:
                        self._change(item, "", record.actions)
            system.flush([*self._folders, *self._slots.folders])
        except OSError as error:
            raise from_os_error(error, self._bounds.mention(self._at_hand, self._cwd)) from error

    def _in_batches(self, items: Iterable[Staged], ends: list[int], record: OpenStep) -> None:
        record.record_stamps({})
        batch = Batch(record)
        for item, end in zip(items, ends, strict=True):
            if not batch.takes(item):
                self._land(batch, record.actions)
                batch = Batch(record)
            self._at_hand = item.change.path
            if isinstance(item.change, Write | Copy):
                self._check_direct(batch.folder_for(item))
            if isinstance(item.change, Copy):
                self._check_direct(split_path(item.change.path)[0])
            batch.add(item, end - 1)
        self._land(batch, record.actions)

    def _land(self, batch: Batch, actions: list[Action]) -> None:
        batch.secure()
        for item, draft in batch.waiting:
            self._change(item, draft, actions)

    def _change(self, item: Staged, draft: str, actions: list[Action]) -> None:
        change, action = item.change, actions[self._done]
        self._at_hand = change.path
        self._check_direct(split_path(change.path)[0])
        match change:
            case Move():
                self._check_direct(split_path(change.to)[0])
                if self._mover.move(change.path, change.to):
                    action.stamp = stamp_on_disk(change.to)  # some volumes round its time
            case Trash():
                self._mover.move(change.path, action.after)
            case MakeFolder():
                os.mkdir(system.reachable(change.path))
            case Copy() | Write():
                self._check_direct(split_path(item.destination)[0])
                if action.kind == "trash":
                    self._mover.move(change.path, action.after)
                    self._count()
                disk.rename(draft, item.destination)
        self._count()

    def _count(self) -> None:
        self._done += 1
        os.write(self._tally, b".")

    def _check_direct(self, folder: str) -> None:
        """Planning resolved every link, so a link among the folders now was put there since."""
        if folder not in self._direct:
            if os.path.normcase(system.real_path(folder)) != os.path.normcase(folder):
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
