"""What a command sees: the workspace as the plan so far would leave it.

A command changes nothing. It stages changes here, where each is checked and laid over the real
tree, so that what follows sees its result.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import assert_never

from sayso import system
from sayso.contract.errors import Conflict, Missing, Refused, in_use
from sayso.contract.language import Text, tr
from sayso.workspace.bounds import Bounds
from sayso.workspace.changes import Change, Copy, MakeFolder, Move, Staged, Trash, Write
from sayso.workspace.entry import Entry
from sayso.workspace.feasibility import Feasibility
from sayso.workspace.locks import OwnerFiles
from sayso.workspace.measuring import Measure, measure
from sayso.workspace.names import (
    can_be_twins,
    check_new_name,
    is_private,
    is_within,
    lineage,
    split_path,
)
from sayso.workspace.origins import mark_from
from sayso.workspace.privacy import Access, accesses_of, withheld
from sayso.workspace.survey import Survey

_LEAVES_CLOUD = Text(
    "What leaves this folder also leaves the cloud, and every other device that shares it.",
    "이 폴더에서 빠지는 파일은 클라우드와, 함께 쓰는 다른 기기에서도 사라집니다.",
)


class View(Survey):
    def __init__(self, bounds: Bounds, *, guarded: bool = False) -> None:
        super().__init__(bounds, guarded=guarded)
        self.staged: list[Staged] = []
        self.reverted: list[int] = []  # the plans in the journal that `staged` undoes
        self.reverted_in_part: list[int] = []  # and those of which it undoes only some
        self._restoring = False
        self._allowed: set[str] = set()
        self._owner_files = OwnerFiles()
        self._feasibility = Feasibility(self)
        self._mark = b""  # of the sources of this step
        self._accesses: set[Access] = set()  # of the sources of this step
        self._withheld: dict[str, int] = {}  # for them, by the folder of the output

    def begin_step(self, cwd: str) -> None:
        super().begin_step(cwd)
        self._accesses, self._withheld, self._mark = set(), {}, b""

    def occupant(self, path: str) -> Entry | None:
        """An old name comes back beside one that differs only in composition, as it once was."""
        found = self._tree.occupant(path)
        is_twin = found and self._restoring and can_be_twins(found.name, split_path(path)[1])
        return None if is_twin else found

    @property
    def altered_folders(self) -> set[str]:
        """The real folders that `staged` adds something to or takes something from."""
        return self._tree.altered

    def stage(self, change: Change) -> None:
        """Add `change` to the plan, or raise why it would fail."""
        match change:
            case Move() | Copy():
                staged = self._stage_transfer(change)
            case Trash(path, slot):
                source = self._source(path, leaves=True)
                self._feasibility.check_removal(source)
                staged = Staged(change, source.kind == "folder", *self._measure_leaving(source, ""))
                self._tree.move(
                    path, slot if slot and self.is_folder(split_path(slot)[0]) else None
                )
            case MakeFolder(path):
                name = self._free_name(path)
                self._feasibility.check_new(path)
                self._tree.create(Entry(path, name, "folder", None))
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
        if not self.is_folder(folder):
            for missing in [*takewhile(lambda p: not self.is_folder(p), lineage(folder))][::-1]:
                self.stage(MakeFolder(missing))

    def _stage_write(self, change: Write) -> Staged:
        old = self.entry(change.path) if change.replace else None
        if old and old.kind == "file":
            name, stamp = self._source(change.path, leaves=True).name, old.stamp
        else:
            name, stamp = self._free_name(change.path), ""
        bits, mark = self._inherited_by(change)
        self._feasibility.check_write(change, mark)
        staged = Staged(change, False, 1, change.size, stamp, bits, mark)
        self._tree.create(Entry(change.path, name, "file", None, write=change))
        return staged

    def _inherited_by(self, change: Write) -> tuple[int, bytes]:
        """From its sources: the permissions that it must not have, and their mark of origin."""
        folder = split_path(change.path)[0]
        maker = self.entry(change.made_from) if change.made_from else None
        if sources := change.sources or ([maker.origin] if maker and maker.origin else []):
            for source in sources:
                self._feasibility.check_readable(source)
            return withheld(accesses_of(sources), folder), mark_from(sources)
        if self._sources:
            self._accesses |= accesses_of(self._sources)
            self._mark = mark_from(self._sources, self._mark)
            self._sources, self._withheld = [], {}
        if folder not in self._withheld:
            self._withheld[folder] = withheld(self._accesses, folder)
        return self._withheld[folder], self._mark

    def _stage_transfer(self, change: Move | Copy) -> Staged:
        source = self._source(change.path, leaves=isinstance(change, Move))
        is_folder = source.kind == "folder"
        if is_folder and is_within(split_path(change.to)[0], change.path):
            shown = self.mention(change.path)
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
        self._feasibility.check_transfer(change, source)
        measured = self._measure_leaving(source, change.to) if moved else self.measure(source)
        staged = Staged(change, is_folder, *measured)
        (self._tree.move if moved else self._tree.copy)(change.path, change.to)
        return staged

    def _source(self, path: str, *, leaves: bool) -> Entry:
        entry = self.entry(path)
        if entry is None:
            shown = self.mention(path)
            raise Missing(tr(f"Not found: {shown}", f"찾을 수 없습니다: {shown}"), shown)
        folder = path if entry.kind == "folder" else split_path(path)[0]
        if folder not in self._allowed and not self.bounds.is_trashed(path):
            self._allow(folder)
        if leaves and entry.kind == "folder":
            self.bounds.check_removable(path, is_undo=self._restoring)
        if leaves and entry.kind == "file":
            self._check_not_open(entry)
        return entry

    def _check_not_open(self, file: Entry) -> None:
        self._check_not_held(file)
        if file.origin and self._owner_files.claim(file.origin):
            message = tr("It seems to be open in a program.", "프로그램에서 열려 있는 것 같습니다.")
            remedy = tr("Save and close it first.", "먼저 저장하고 닫으세요.")
            self.notice("path.open", "warning", message, file.path, remedy)

    def _check_not_held(self, entry: Entry) -> None:
        may_be_held = system.HOLDS_OPEN_FILES and entry.kind == "file"
        if may_be_held and entry.origin and system.is_held(entry.origin):
            raise in_use(self.mention(entry.path))

    def _measure_leaving(self, source: Entry, to: str) -> Measure:
        """Measure what moves to `to`, or with none to the trash, and check it in the same walk."""
        if leaves_cloud := self._note_leaving_cloud(source.path, to):
            self.note_download(source)
        if source.kind != "folder":
            return self.measure(source)

        def inspect(entry: Entry) -> None:
            self._check_not_held(entry)  # one open file holds every folder above it in place
            if leaves_cloud:
                self.note_download(entry)

        return measure(self._tree, source, self._skipped, inspect)

    def _note_leaving_cloud(self, path: str, to: str) -> bool:
        """Whether a move leaves a cloud drive. That is said once for each drive."""
        leaves = False
        for top in self.bounds.cloud_drives:
            if is_within(path, top) and not is_within(to, top):
                shown = top if self.bounds.contains(top) else self.bounds.root
                self.notice("path.leaves_cloud", "warning", str(_LEAVES_CLOUD), shown or top)
                leaves = True
        return leaves

    def _allow(self, folder: str) -> None:
        self.bounds.check(folder, self.mention(folder))
        self._allowed.add(folder)

    def _free_name(self, path: str, moved: Entry | None = None, known: str = "") -> str:
        folder, name = split_path(path)
        if folder not in self._allowed:
            self._allow(folder)
        if not self.is_folder(folder):
            shown = self.mention(folder)
            raise Missing(
                tr(f"No such folder: {shown}", f"해당 디렉토리를 찾을 수 없습니다: {shown}"), shown
            )
        occupant = self.occupant(path)
        # A move may give its own file another case or spelling.
        if occupant and not (moved and moved.path == occupant.path != path):
            raise already_there(occupant, self.mention(occupant.path))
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
