"""The one place where changes reach the disk. Each is in the journal before it is tried."""

import os
from contextlib import suppress
from functools import partial
from typing import assert_never

from sayso.contract.errors import Stale, from_os_error
from sayso.contract.language import tr
from sayso.contract.log import log
from sayso.contract.progress import track
from sayso.workspace import disk, journal
from sayso.workspace.bounds import Bounds
from sayso.workspace.changes import Copy, MakeFolder, Move, Staged, Trash, Write
from sayso.workspace.journal import Action, FolderTimes
from sayso.workspace.names import split_path
from sayso.workspace.recovery import OpenStep, draft_beside, stamp_on_disk, transit_beside
from sayso.workspace.store import database
from sayso.workspace.trash import Slots

_EMPTY_FOLDER = "folder:0"


class Applier:
    """Applies the steps of one plan. Hold `writing_lock` until `close`."""

    def __init__(self, bounds: Bounds, cwd: str, title: str) -> None:
        self.applied = 0  # changes of the latest step that are on disk
        self.number: int | None = None
        self._bounds = bounds
        self._cwd = cwd
        self._title = title
        self._token = os.urandom(6).hex()
        self._slots = Slots(bounds, self._token)
        self._in_transit = partial(transit_beside, self._token)
        self._folders: dict[str, FolderTimes] = {}
        self._direct: set[str] = set()

    def apply(self, command: str, staged: list[Staged], reverts: int | None) -> None:
        self.applied = 0
        self._direct.clear()
        actions = [action for item in staged for action in self._actions(item)]
        with database() as db:
            if self.number is None:
                self.number = journal.begin(db, self._token, self._cwd, self._title, reverts)
            step = journal.intend(db, self.number, command, actions, [*self._folders.values()])
        record = OpenStep(self.number, self._token, step, command, actions)
        done, in_doubt = 0, False
        try:
            with open(record.tally, "wb", buffering=0) as tally:
                for item in track(staged, tr("Applying", "적용하는 중")):
                    done += self._carry_out(item, actions, done, tally.fileno())
                    self.applied += 1
        except KeyboardInterrupt:
            in_doubt = True
            raise
        finally:
            record.settle(self._bounds, in_doubt=in_doubt)

    def close(self, *, whole: bool) -> None:
        if self.number is None:
            return
        if whole and (entry := journal.entry(self.number)) and entry.reverts:
            self._restore_folder_times(entry.reverts)
        for path, times in self._folders.items():
            times.after = _modified(path)
        with database() as db:
            journal.finish(
                db, self.number, "done" if whole else "failed", [*self._folders.values()]
            )
        log("info", f"plan {self.number} {'done' if whole else 'failed'}")

    def _restore_folder_times(self, reverted: int) -> None:
        """Give a folder its old time back, unless something else happened in it meanwhile."""
        entry = journal.entry(reverted)
        for old in entry.folders if entry else []:
            found = self._folders.get(os.fsdecode(old.path))
            if old.before and (found.before if found else None) == old.after:
                with suppress(OSError):
                    os.utime(old.path, ns=(old.before, old.before))

    def _actions(self, item: Staged) -> list[Action]:
        change = item.change
        path = os.fsencode(change.path)
        self._note_folder(change.path)
        match change:
            case Move(_, to):
                self._note_folder(to)
                return [Action("move", path, os.fsencode(to), item.stamp)]
            case Copy(_, to):
                self._note_folder(to)
                return [Action("copy", path, os.fsencode(to))]
            case MakeFolder():
                return [Action("mkdir", path, stamp=_EMPTY_FOLDER)]
            case Write() if not item.stamp:
                return [Action("write", path)]
            case Write() | Trash():
                try:
                    trash = Action("trash", path, os.fsencode(self._slots.take(change.path)))
                except OSError as error:
                    raise from_os_error(error, self._bounds.show(change.path)) from error
                return [trash, Action("write", path)] if isinstance(change, Write) else [trash]
            case _:
                assert_never(change)

    def _note_folder(self, path: str) -> None:
        folder = split_path(path)[0]
        if folder not in self._folders and not self._bounds.is_trashed(folder):
            self._folders[folder] = FolderTimes(os.fsencode(folder), _modified(folder))

    def _carry_out(self, item: Staged, actions: list[Action], first: int, tally: int) -> int:
        """Apply one change, which is `actions[first]` and perhaps the next. Returns how many."""
        change, action = item.change, actions[first]
        try:
            self._check_direct(change.path)
            match change:
                case Move(path, to):
                    self._check_direct(to)
                    disk.move(path, to, self._in_transit)
                case Trash(path):
                    disk.move(path, os.fsdecode(action.to), self._in_transit)
                case MakeFolder(path):
                    os.mkdir(path)
                case Copy(path, to):
                    self._check_direct(to)
                    draft = draft_beside(self._token, to)
                    disk.copy(path, draft)
                    action.stamp = stamp_on_disk(self._bounds, draft)
                    disk.rename(draft, to)
                case Write():
                    return self._write(change, actions[first : first + 2], tally)
            os.write(tally, b".")
        except OSError as error:
            raise from_os_error(error, self._bounds.show(change.path)) from error
        return 1

    def _write(self, change: Write, actions: list[Action], tally: int) -> int:
        replaces = actions[0].kind == "trash"
        draft = draft_beside(self._token, change.path)
        with open(draft, "xb") as file:
            change.produce(file)
            if replaces:
                file.flush()
                os.fsync(file.fileno())
                with suppress(OSError):
                    os.chmod(draft, os.stat(change.path).st_mode & 0o777)
        if change.modified is not None:
            os.utime(draft, (change.modified, change.modified))
        actions[replaces].stamp = stamp_on_disk(self._bounds, draft)
        if replaces:
            disk.move(change.path, os.fsdecode(actions[0].to), self._in_transit)
            os.write(tally, b".")
        disk.rename(draft, change.path)
        os.write(tally, b".")
        return 1 + replaces

    def _check_direct(self, path: str) -> None:
        """Planning resolved every link, so a link among the folders now was put there since."""
        folder = split_path(path)[0]
        if folder not in self._direct:
            if os.path.normcase(os.path.realpath(folder)) != os.path.normcase(folder):
                raise changed_since(self._bounds.show(folder))
            self._direct.add(folder)


def changed_since(what: str) -> Stale:
    return Stale(
        tr(
            f"Something changed after the plan was shown: {what}",
            f"계획을 보여 드린 뒤에 바뀐 것이 있습니다: {what}",
        ),
        tr("Ask again to see a fresh plan.", "다시 요청해서 새 계획을 확인하세요."),
    )


def _modified(folder: str) -> int | None:
    try:
        return os.stat(folder).st_mtime_ns
    except OSError:
        return None
