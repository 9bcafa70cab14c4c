"""The half of a view that only looks: entries, walks, sizes and contents."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from typing import NoReturn, Self

from sayso import system
from sayso.contract.errors import from_os_error
from sayso.contract.language import Text, size_text, tr
from sayso.contract.report import Finding, Severity
from sayso.workspace.bounds import Bounds
from sayso.workspace.entry import Entry, not_a_file
from sayso.workspace.measuring import Measure, beneath, last_changed, measure
from sayso.workspace.names import child, is_private
from sayso.workspace.overlay import Overlay
from sayso.workspace.pacing import track_if_long
from sayso.workspace.scratch import scratch_folder

# macOS shows these folders as single files, and they break if anything inside them moves.
_BUNDLES = (".app", ".photoslibrary", ".musiclibrary", ".imovielibrary", ".fcpbundle")
_LOOKING = Text("Looking", "찾는 중")


class Survey:
    """With `guarded`, keys and secrets are out of sight. Close it, or use it in a `with`."""

    def __init__(self, bounds: Bounds, *, guarded: bool = False) -> None:
        self.bounds = bounds
        self.guarded = guarded
        self.cwd = ""  # of the step that is being rehearsed
        self.read: dict[str, str] = {}  # the files whose contents were used, and their stamps
        self._sources: list[str] = []  # all that this step has read, if only to search it
        self._tree = Overlay()
        self._notices: dict[tuple[str, str], Finding] = {}
        self._resources = ExitStack()
        self._scratch = ""
        self._scratch_names = count()
        self._produced: dict[int, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    def on_close(self, release: Callable[[], object]) -> None:
        self._resources.callback(release)

    def begin_step(self, cwd: str) -> None:
        self.cwd = cwd
        self._sources = []

    def mention(self, path: str) -> str:
        return self.bounds.mention(path, self.cwd)

    def notice(
        self, rule_id: str, severity: Severity, message: str, path: str, suggestion: str = ""
    ) -> None:
        """Something about `path` that the report of this step should say."""
        shown = self.mention(path)
        finding = Finding(rule_id, severity, message, shown, suggestion=suggestion)
        self._notices[rule_id, path] = finding

    @property
    def notices(self) -> list[Finding]:
        return list(self._notices.values())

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
        return self._tree.occupant(path)

    def children(self, folder: str, *, hidden: bool = False) -> list[Entry]:
        """What is in `folder`, in no particular order."""
        return self._visible(self.all_children(folder), hidden)

    def all_children(self, folder: str) -> list[Entry]:
        """Also what is kept out of sight, as a copy of `folder` would hold it."""
        try:
            return self._tree.children(folder)
        except OSError as error:
            self._refuse(folder, error)

    def with_contents(self, top: Entry) -> Iterator[Entry]:
        """All that a copy of `top` would hold. Raises for a folder that cannot be listed."""
        yield top
        if top.kind == "folder":
            yield from beneath(self._tree, top.path, self._refuse)

    def _refuse(self, folder: str, error: OSError) -> NoReturn:
        raise from_os_error(error, self.mention(folder)) from error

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
            except OSError as error:
                self._skipped(current, error)
                continue
            yield from entries
            waiting += [
                (entry.path, level + 1)
                for entry in entries
                if entry.kind == "folder" and level != depth and self.may_enter(entry, hidden)
            ]
            if current == self.bounds.home and not depth:
                waiting += [(drive, level + 1) for drive in self.bounds.inner_cloud_drives()]

    def _skipped(self, folder: str, error: OSError) -> None:
        message = tr("This folder could not be read.", "읽을 수 없어 건너뛴 폴더입니다.")
        if error.errno == errno.ENAMETOOLONG:
            message = tr(
                "This folder was not read: its paths are longer than the system allows.",
                "경로가 시스템의 한도보다 길어서 읽지 못한 폴더입니다.",
            )
        self.notice("path.unreadable", "warning", message, folder)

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

    def is_secret(self, path: str) -> bool:
        """Whether `path` is out of sight because the view is guarded."""
        inside = path[len(self.bounds.root or "") :]
        return self.guarded and any(map(is_private, filter(None, inside.split(os.sep))))

    def hides_secrets(self, folder: str) -> bool:
        """Whether `children` leaves something out because the view is guarded."""
        return self.guarded and any(is_private(entry.name) for entry in self._tree.children(folder))

    def downloaded(self, files: list[Entry]) -> list[Entry]:
        """`files` without the placeholders of a cloud drive, which reading would download."""
        message = tr("Not read: it is only in the cloud.", "클라우드에만 있어 읽지 않았습니다.")
        absent = {entry.path for entry in files if entry.is_in_cloud}
        for path in sorted(absent):
            self.notice("path.in_cloud", "warning", message, path)
        return [entry for entry in files if entry.path not in absent] if absent else files

    def note_download(self, entry: Entry) -> None:
        """Say so if using `entry` downloads it."""
        if entry.kind == "file" and entry.is_in_cloud and not self.is_secret(entry.path):
            message = tr(
                f"It is only in the cloud, so this downloads it ({size_text(entry.size)}).",
                f"클라우드에만 있는 파일이어서 내려받습니다 ({size_text(entry.size)}).",
            )
            self.notice("path.download", "warning", message, entry.path)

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
            raise not_a_file(self.mention(entry.path))
        if depend:
            self.read[entry.origin] = entry.stamp
        self.note_download(entry)
        self._sources.append(entry.origin)
        return system.reachable(entry.origin)

    def scratch(self) -> str:
        """An unused path in a private folder that goes when the view is closed."""
        if not self._scratch:
            self._scratch = self._resources.enter_context(scratch_folder())
        return child(self._scratch, str(next(self._scratch_names)))

    def measure(self, entry: Entry) -> Measure:
        """The files and bytes in `entry`, hidden ones too, and a stamp of them all."""
        return measure(self._tree, entry, self._skipped)

    def last_changed(self, entry: Entry) -> float:
        """The time of a file, or of the newest thing in a folder, hidden ones too."""
        return last_changed(self._tree, entry, self._skipped)

    def is_empty(self, entry: Entry) -> bool:
        if entry.kind != "folder":
            return entry.kind == "file" and entry.size == 0
        try:
            return all(inner.is_clutter for inner in self._tree.children(entry.path))
        except OSError:
            return False
