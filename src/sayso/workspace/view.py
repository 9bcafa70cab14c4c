"""What a command sees: the workspace as the plan so far would leave it.

A command changes nothing. It stages changes here, where each is checked and laid over the real
tree, so that what follows sees its result.
"""

import os
from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING, assert_never

from sayso.contract.errors import Conflict, InputError, Missing, Refused, from_os_error
from sayso.contract.language import tr
from sayso.workspace.bounds import Bounds
from sayso.workspace.changes import Change, Copy, MakeFolder, Move, Staged, Trash, Write
from sayso.workspace.entry import Entry
from sayso.workspace.names import check_new_name, child, is_private, is_within, split_path
from sayso.workspace.overlay import Overlay

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

# Opening a folder is enough to make these, so they are nobody's work.
_CLUTTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini"})


class View:
    """With `guarded`, keys and secrets are out of sight. Close it, or use it in a `with`."""

    def __init__(self, bounds: Bounds, *, guarded: bool = False) -> None:
        self.bounds = bounds
        self.guarded = guarded
        self.staged: list[Staged] = []
        self.read: dict[str, str] = {}  # the files whose contents were used, and their stamps
        self.unreadable: list[str] = []  # folders that a walk had to pass over
        self.restoring = False  # set while old names come back, which need not be legal new ones
        self._tree = Overlay()
        self._allowed: set[str] = set()
        self._scratch: TemporaryDirectory[str] | None = None
        self._scratch_names = count()
        self._produced: dict[int, str] = {}

    def __enter__(self) -> "View":
        return self

    def __exit__(self, *_: object) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def entry(self, path: str) -> Entry | None:
        return self._tree.entry(path)

    def is_folder(self, path: str) -> bool:
        entry = self._tree.entry(path)
        return entry is not None and entry.kind == "folder"

    def stored_name(self, folder: str, name: str) -> str | None:
        return self._tree.stored_name(folder, name)

    def occupant(self, path: str) -> Entry | None:
        """What stands in the way of `path`, perhaps under another spelling of its name."""
        folder, name = split_path(path)
        stored = self._tree.stored_name(folder, name) if name else None
        return self.entry(child(folder, stored)) if stored else None

    def children(self, folder: str, *, hidden: bool = False) -> list[Entry]:
        """What is in `folder`, in no particular order."""
        try:
            entries = self._tree.children(folder)
        except OSError as error:
            raise from_os_error(error, self.bounds.show(folder)) from error
        return self._visible(entries, hidden)

    def walk(self, folder: str, *, hidden: bool = False) -> Iterator[Entry]:
        """Everything beneath `folder`, a folder before its contents. Links are not followed."""
        waiting = [folder]
        while waiting:
            current = waiting.pop()
            try:
                entries = self._visible(self._tree.children(current), hidden)
            except OSError:
                self.unreadable.append(current)
                continue
            yield from entries
            waiting += [
                entry.path
                for entry in entries
                if entry.kind == "folder" and entry.path not in self.bounds.unwalked
            ]

    def _visible(self, entries: list[Entry], hidden: bool) -> list[Entry]:
        state = self.bounds.state
        if not hidden:
            return [entry for entry in entries if not entry.is_hidden and entry.path != state]
        return [
            entry
            for entry in entries
            if entry.path != state
            and not (self.guarded and is_private(entry.name))
            and not self.bounds.is_trashed(entry.path)
        ]

    def source(self, entry: Entry) -> str:
        """A path on disk from which to read the file `entry`, until this step is applied."""
        if entry.write:
            if id(entry.write) not in self._produced:
                with open(self.scratch(), "wb") as file:
                    entry.write.produce(file)
                self._produced[id(entry.write)] = file.name
            return self._produced[id(entry.write)]
        if entry.kind != "file" or entry.origin is None:
            shown = self.bounds.show(entry.path)
            raise InputError(
                tr(f"Not an ordinary file: {shown}", f"일반 파일이 아닙니다: {shown}"),
                tr("`ls` shows what is in a folder.", "폴더 안은 `ls`로 볼 수 있습니다."),
                location=shown,
            )
        self.read[entry.origin] = entry.stamp
        return entry.origin

    def scratch(self) -> str:
        """An unused path in a private folder that goes when the view is closed."""
        if self._scratch is None:
            from tempfile import TemporaryDirectory

            self._scratch = TemporaryDirectory(prefix="sayso-")
        return child(self._scratch.name, str(next(self._scratch_names)))

    def measure(self, entry: Entry) -> tuple[int, int, str]:
        """The files and bytes in `entry`, hidden ones too, and a stamp of them all."""
        if entry.kind != "folder":
            return 1, entry.size, entry.stamp
        from zlib import crc32

        files = size = digest = 0
        waiting = [entry.path]
        while waiting:
            try:
                entries = self._tree.children(waiting.pop())
            except OSError:
                continue
            for inner in entries:
                if inner.name in _CLUTTER:
                    continue
                stamp = inner.path[len(entry.path) :]
                if inner.kind == "folder":
                    waiting.append(inner.path)
                else:
                    files, size, stamp = files + 1, size + inner.size, stamp + inner.stamp
                digest += crc32(os.fsencode(stamp))
        return files, size, f"folder:{digest}"

    def is_empty(self, entry: Entry) -> bool:
        if entry.kind != "folder":
            return entry.size == 0
        try:
            return all(inner.name in _CLUTTER for inner in self._tree.children(entry.path))
        except OSError:
            return False

    def stage(self, change: Change) -> None:
        """Add `change` to the plan, or raise why it would fail."""
        match change:
            case Move() | Copy():
                staged = self._stage_transfer(change)
            case Trash(path):
                source = self._source(path, leaves=True)
                staged = Staged(change, source.kind == "folder", *self.measure(source))
                self._tree.move(path, None)
            case MakeFolder(path):
                self._tree.create(Entry(path, self._free_name(path), "folder", None))
                staged = Staged(change, True, 0, 0, "")
            case Write():
                staged = self._stage_write(change)
            case _:
                assert_never(change)
        self.staged.append(staged)

    def stage_folders(self, folder: str) -> None:
        """Stage whichever of `folder` and the folders above it are missing."""
        if not self.is_folder(folder) and (above := split_path(folder)[0]) != folder:
            self.stage_folders(above)
            self.stage(MakeFolder(folder))

    def _stage_write(self, change: Write) -> Staged:
        old = self.entry(change.path) if change.replace else None
        if old and old.kind == "file":
            name, stamp = self._source(change.path, leaves=True).name, old.stamp
        else:
            name, stamp = self._free_name(change.path), ""
        self._tree.create(Entry(change.path, name, "file", None, write=change))
        return Staged(change, False, 1, change.size, stamp)

    def _stage_transfer(self, change: Move | Copy) -> Staged:
        source = self._source(change.path, leaves=isinstance(change, Move))
        is_folder = source.kind == "folder"
        if is_folder and is_within(split_path(change.to)[0], change.path):
            shown = self.bounds.show(change.path)
            raise Refused(
                tr(
                    f"A folder cannot go inside itself: {shown}",
                    f"자기 안에 넣을 수 없습니다: {shown}",
                ),
                tr("Choose another destination.", "다른 위치를 고르세요."),
            )
        moved = source if isinstance(change, Move) else None
        self._free_name(change.to, moved, known=source.name)
        staged = Staged(change, is_folder, *self.measure(source))
        (self._tree.move if moved else self._tree.copy)(change.path, change.to)
        return staged

    def _source(self, path: str, *, leaves: bool) -> Entry:
        entry = self.entry(path)
        if entry is None:
            shown = self.bounds.show(path)
            raise Missing(tr(f"Not found: {shown}", f"찾을 수 없습니다: {shown}"), shown)
        if leaves and entry.kind == "folder":
            self.bounds.check_removable(path)
        folder = split_path(path)[0]
        if folder not in self._allowed and not self.bounds.is_trashed(path):
            self._allow(folder if leaves else path)
        if leaves and os.name == "nt" and entry.kind == "file" and entry.origin:
            self._check_not_open(entry.origin)
        return entry

    def _check_not_open(self, origin: str) -> None:
        """Windows refuses even a rename to the same name while Excel or 한글 holds the file."""
        try:
            os.rename(origin, origin)
        except OSError as error:
            raise from_os_error(error, self.bounds.show(origin)) from error

    def _allow(self, folder: str) -> None:
        self.bounds.check(folder, self.bounds.show(folder))
        self._allowed.add(folder)

    def _free_name(self, path: str, moved: Entry | None = None, known: str = "") -> str:
        folder, name = split_path(path)
        if folder not in self._allowed:
            self._allow(folder)
        if not self.is_folder(folder):
            shown = self.bounds.show(folder)
            raise Missing(
                tr(f"No such folder: {shown}", f"해당 디렉토리를 찾을 수 없습니다: {shown}"), shown
            )
        occupant = self.occupant(path)
        # A move may give its own file another case or spelling.
        if occupant and not (moved and moved.path == occupant.path != path):
            raise already_there(occupant, self.bounds.show(occupant.path))
        if name != known and not self.restoring:
            check_new_name(name)
        if self.guarded and is_private(name) and not self.restoring:
            raise private(name)
        return name


def already_there(entry: Entry, shown: str, suggestion: str = "") -> Conflict:
    noun = "디렉토리" if entry.kind == "folder" else "파일"
    return Conflict(
        tr(f"This {entry.kind} already exists: {shown}", f"이미 존재하는 {noun}입니다: {shown}"),
        suggestion or tr("Choose another name.", "다른 이름을 쓰세요."),
        location=shown,
    )


def private(typed: str) -> Refused:
    return Refused(
        tr(
            f"That may hold keys or secrets: {typed}", f"키나 비밀 정보가 있을 수 있습니다: {typed}"
        ),
        tr(
            "Type the exact command yourself, in the terminal.",
            "필요하다면 터미널에서 명령어를 직접 입력하세요.",
        ),
        rule_id="path.private",
    )
