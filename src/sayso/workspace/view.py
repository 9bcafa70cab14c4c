"""What a command sees: the workspace as the plan so far would leave it.

A command changes nothing. It stages changes here, where each is checked and laid over the real
tree, so that what follows sees its result.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from typing import assert_never

from sayso.contract.errors import Conflict, Missing, Refused, from_os_error
from sayso.contract.language import Text, tr
from sayso.contract.report import Finding, Severity
from sayso.workspace.bounds import Bounds
from sayso.workspace.changes import Change, Copy, MakeFolder, Move, Staged, Trash, Write
from sayso.workspace.entry import CLUTTER, Entry, not_a_file
from sayso.workspace.locks import OwnerFiles, check_not_locked
from sayso.workspace.measuring import Measure, measure
from sayso.workspace.names import check_new_name, child, is_private, is_within, split_path
from sayso.workspace.overlay import Overlay
from sayso.workspace.pacing import track_if_long

# macOS shows these folders as single files, and they break if anything inside them moves.
_BUNDLES = (".app", ".photoslibrary", ".musiclibrary", ".imovielibrary", ".fcpbundle")
_LOOKING = Text("Looking", "찾는 중")


class View:
    """With `guarded`, keys and secrets are out of sight. Close it, or use it in a `with`."""

    def __init__(self, bounds: Bounds, *, guarded: bool = False) -> None:
        self.bounds = bounds
        self.guarded = guarded
        self.staged: list[Staged] = []
        self.read: dict[str, str] = {}  # the files whose contents were used, and their stamps
        self.reverted: list[int] = []  # the plans in the journal that `staged` undoes
        self._tree = Overlay()
        self._restoring = False
        self._allowed: set[str] = set()
        self._owner_files = OwnerFiles()
        self._notices: dict[tuple[str, str], Finding] = {}
        self._resources = ExitStack()
        self._scratch = ""
        self._scratch_names = count()
        self._produced: dict[int, str] = {}

    def __enter__(self) -> "View":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    def on_close(self, release: Callable[[], object]) -> None:
        self._resources.callback(release)

    @property
    def altered_folders(self) -> set[str]:
        """The real folders that `staged` adds something to or takes something from."""
        return self._tree.altered

    def notice(
        self, rule_id: str, severity: Severity, message: str, path: str, suggestion: str = ""
    ) -> None:
        """Something about `path` that the report of this step should say."""
        shown = self.bounds.show(path)
        finding = Finding(rule_id, severity, message, shown, suggestion=suggestion)
        self._notices[rule_id, path] = finding

    def take_notices(self) -> list[Finding]:
        notices, self._notices = self._notices, {}
        return list(notices.values())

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

    def walk(
        self,
        folder: str,
        *,
        hidden: bool = False,
        depth: int = 0,
        named: Callable[[str], bool] | None = None,
    ) -> Iterator[Entry]:
        """What is beneath `folder`, a folder before its contents. Links are not followed.

        `depth` limits the levels. Files that are not `named` may be left out.
        """
        return track_if_long(self._walk(folder, hidden, depth, named), _LOOKING)

    def _walk(
        self, folder: str, hidden: bool, depth: int, named: Callable[[str], bool] | None
    ) -> Iterator[Entry]:
        waiting = [(folder, 1)]
        while waiting:
            current, level = waiting.pop()
            try:
                entries = self._visible(self._tree.children(current, named), hidden)
            except OSError:
                message = tr("This folder could not be read.", "읽을 수 없어 건너뛴 폴더입니다.")
                self.notice("path.unreadable", "warning", message, current)
                continue
            yield from entries
            waiting += [
                (entry.path, level + 1)
                for entry in entries
                if entry.kind == "folder" and level != depth and self.may_enter(entry, hidden)
            ]

    def may_enter(self, folder: Entry, hidden: bool = False) -> bool:
        """Whether a bulk selection looks inside a folder that nobody named."""
        is_bundle = folder.name.endswith(_BUNDLES) and not hidden
        return not is_bundle and folder.path not in self.bounds.unwalked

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

    def downloaded(self, files: list[Entry]) -> list[Entry]:
        """`files` without the placeholders of a cloud drive, which reading would download."""
        message = tr("Not read: it is only in the cloud.", "클라우드에만 있어 읽지 않았습니다.")
        absent = {entry.path for entry in files if entry.is_in_cloud}
        for path in sorted(absent):
            self.notice("path.in_cloud", "warning", message, path)
        return [entry for entry in files if entry.path not in absent] if absent else files

    def source(self, entry: Entry, *, depend: bool = True) -> str:
        """A path on disk from which to read the file `entry`, until this step is applied.

        With `depend`, any change to the file makes the plan stale.
        """
        if entry.write:
            if id(entry.write) not in self._produced:
                with open(self.scratch(), "wb") as file:
                    entry.write.produce(file)
                self._produced[id(entry.write)] = file.name
            return self._produced[id(entry.write)]
        if entry.kind != "file" or entry.origin is None:
            raise not_a_file(self.bounds.show(entry.path))
        if depend:
            self.read[entry.origin] = entry.stamp
        return entry.origin

    def scratch(self) -> str:
        """An unused path in a private folder that goes when the view is closed."""
        if not self._scratch:
            from tempfile import TemporaryDirectory

            self._scratch = self._resources.enter_context(TemporaryDirectory(prefix="sayso-"))
        return child(self._scratch, str(next(self._scratch_names)))

    def measure(self, entry: Entry) -> Measure:
        """The files and bytes in `entry`, hidden ones too, and a stamp of them all."""
        return measure(self._tree, entry)

    def is_empty(self, entry: Entry) -> bool:
        if entry.kind != "folder":
            return entry.size == 0
        try:
            return all(inner.name in CLUTTER for inner in self._tree.children(entry.path))
        except OSError:
            return False

    def stage(self, change: Change) -> None:
        """Add `change` to the plan, or raise why it would fail."""
        match change:
            case Move() | Copy():
                staged = self._stage_transfer(change)
            case Trash(path, _):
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

    @contextmanager
    def restoring(self) -> Iterator[None]:
        """Inside the block old names come back, which need not be legal as new ones."""
        self._restoring = True
        try:
            yield
        finally:
            self._restoring = False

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
        if is_folder and not moved:
            self.bounds.check_copyable(change.path)
        self._free_name(change.to, moved, known=source.name)
        staged = Staged(change, is_folder, *self.measure(source))
        (self._tree.move if moved else self._tree.copy)(change.path, change.to)
        return staged

    def _source(self, path: str, *, leaves: bool) -> Entry:
        entry = self.entry(path)
        if entry is None:
            shown = self.bounds.show(path)
            raise Missing(tr(f"Not found: {shown}", f"찾을 수 없습니다: {shown}"), shown)
        folder = path if entry.kind == "folder" else split_path(path)[0]
        if folder not in self._allowed and not self.bounds.is_trashed(path):
            self._allow(folder)
        if leaves and entry.kind == "folder":
            self.bounds.check_removable(path)
        elif leaves and entry.kind == "file" and entry.origin:
            self._check_not_open(path, entry.origin)
        return entry

    def _check_not_open(self, path: str, origin: str) -> None:
        try:
            check_not_locked(origin)
        except OSError as error:
            raise from_os_error(error, self.bounds.show(path)) from error
        if self._owner_files.claim(origin):
            message = tr("It seems to be open in a program.", "프로그램에서 열려 있는 것 같습니다.")
            remedy = tr("Save and close it first.", "먼저 저장하고 닫으세요.")
            self.notice("path.open", "warning", message, path, remedy)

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
        if name != known and not self._restoring:
            check_new_name(name)
        if self.guarded and is_private(name) and not self._restoring:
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
