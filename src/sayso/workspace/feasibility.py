"""Whether the disk would let a change happen: permissions, kinds of file, lengths and room."""

import os
import stat
from collections import Counter
from typing import NamedTuple

from sayso import system
from sayso.contract.errors import Refused, from_os_error
from sayso.contract.language import Text, size_text, tr
from sayso.contract.offers import Offer
from sayso.workspace import reserve
from sayso.workspace.changes import Copy, Move, Write
from sayso.workspace.entry import Entry, not_a_file
from sayso.workspace.names import lineage, split_path
from sayso.workspace.origins import needs_mark, would_be_trusted
from sayso.workspace.pacing import track_if_long
from sayso.workspace.survey import Survey
from sayso.workspace.volumes import nearest_folder, room_at

_READ_ONLY = Text("You may not change what is in this folder", "내용을 바꿀 권한이 없는 폴더입니다")
_NOT_YOURS = Text("Only its owner may move or remove it", "소유자만 옮기거나 지울 수 있습니다")
_UNREADABLE = Text("You may not read it", "읽을 권한이 없습니다")
_CHECKING = Text("Checking", "확인하는 중")
_USER = system.user_number()


class _Folder(NamedTuple):
    device: int
    block: int
    is_sticky: bool  # as /tmp is: only owners may take things out
    keeps_marks: bool


class Feasibility:
    """Ask before a change is laid over the tree. What an earlier step makes or moves is taken
    on trust here, and checked when the later step is rehearsed again on the real disk."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._folders: dict[str, _Folder] = {}
        self._free: dict[int, int | None] = {}
        self._needed: Counter[int] = Counter()
        self._letters = 0

    def check_new(self, path: str) -> None:
        self._writable(split_path(path)[0])
        self._check_length(path, path)

    def check_removal(self, source: Entry) -> _Folder:
        folder = self._writable(split_path(source.path)[0])
        if folder.is_sticky and not _is_own(source):
            raise self._denied(_NOT_YOURS, source.path)
        # A folder that changes its parent is itself changed. Its owner can allow that.
        is_shut = source.kind == "folder" and not (_is_own(source) or _may(source, os.W_OK))
        if system.HAS_MODES and is_shut:
            raise self._denied(_NOT_YOURS, source.path)
        return folder

    def check_transfer(self, change: Move | Copy, source: Entry) -> None:
        folder = split_path(change.to)[0]
        target = self._writable(folder)
        home = None
        if isinstance(change, Move):
            if folder == split_path(change.path)[0] and not target.is_sticky:
                return
            home = self.check_removal(source)
            if home.device == target.device:
                return
        size = 0
        for entry in track_if_long(self._survey.with_contents(source), _CHECKING):
            to = change.to + entry.path[len(source.path) :]
            self._check_copyable(entry, to, target)
            self._check_length(to, source.path)
            size += _in_blocks(entry.size, target.block)
        self._take_room(change.to, target, size)
        if home:
            self._needed[home.device] -= size

    def _check_copyable(self, entry: Entry, to: str, target: _Folder) -> None:
        if entry.kind == "special":
            raise not_a_file(self._survey.mention(entry.path))
        rights = os.R_OK | os.X_OK if entry.kind == "folder" else os.R_OK
        if entry.kind != "link" and not _may(entry, rights):
            raise self._denied(_UNREADABLE, entry.path)
        self._survey.note_download(entry)
        may_lose_mark = not target.keeps_marks and entry.kind == "file" and not entry.is_in_cloud
        if may_lose_mark and entry.origin and needs_mark(to, system.origin_mark(entry.origin)):
            raise would_be_trusted(self._survey.mention(entry.path))

    def check_write(self, change: Write, mark: bytes) -> None:
        self.check_new(change.path)
        folder = self._writable(split_path(change.path)[0])
        if not folder.keeps_marks and needs_mark(change.path, mark):
            raise would_be_trusted(self._survey.mention(change.path))
        try:
            self._take_room(change.path, folder, _in_blocks(change.size, folder.block))
        except Refused:
            if not change.may_shrink:
                raise
            message = tr("It may not fit on the disk.", "디스크에 공간이 모자랄 수 있습니다.")
            self._survey.notice("disk.low", "warning", message, change.path)

    def check_readable(self, path: str) -> None:
        if not os.access(system.reachable(path), os.R_OK):
            raise self._denied(_UNREADABLE, path)

    def _writable(self, path: str) -> _Folder:
        if path not in self._folders:
            entries = filter(None, map(self._survey.entry, lineage(path)))
            real = next(entry.path for entry in entries if entry.origin == entry.path)
            try:
                status = os.stat(system.reachable(real))
            except OSError as error:
                raise from_os_error(error, self._survey.mention(real)) from error
            if real == path and not os.access(system.reachable(path), os.W_OK | os.X_OK):
                raise self._denied(_READ_ONLY, path)
            room = room_at(real)
            self._free.setdefault(status.st_dev, room.free if room else None)
            is_sticky = bool(status.st_mode & stat.S_ISVTX) and _USER not in (0, status.st_uid)
            block, keeps_marks = room.block if room else 1, system.keeps_origin_marks(real)
            self._folders[path] = _Folder(status.st_dev, block, is_sticky, keeps_marks)
        return self._folders[path]

    def _take_room(self, path: str, folder: _Folder, size: int) -> None:
        self._needed[folder.device] += size
        self._letters += 2 * len(path)
        needed, free = self._needed[folder.device], self._free[folder.device]
        for_journal = reserve.room_for(self._letters)
        if free is None or needed + for_journal <= free:
            return
        if os.stat(nearest_folder(self._survey.bounds.state)).st_dev == folder.device:
            needed += max(for_journal - reserve.size(), 0)
        if needed > free:
            raise _no_room(self._survey.mention(split_path(path)[0]), needed, free)

    def _check_length(self, path: str, about: str) -> None:
        if len(path) > system.LONGEST_PATH // 4 and len(os.fsencode(path)) > system.LONGEST_PATH:
            shown = self._survey.mention(about)
            raise Refused(
                tr(
                    f"A path would be longer than the system allows: {shown}",
                    f"경로가 시스템의 한도보다 길어집니다: {shown}",
                ),
                tr("Choose a place nearer the top.", "더 얕은 위치를 고르세요."),
                location=shown,
                rule_id="disk",
            )

    def _denied(self, cause: Text, path: str) -> Refused:
        shown = self._survey.mention(path)
        remedy = tr(
            "Leave it out, or have its permissions changed.", "그것을 빼거나 권한을 바꾸세요."
        )
        return Refused(f"{cause}: {shown}", remedy, location=shown, rule_id="disk")


def _may(entry: Entry, rights: int) -> bool:
    return entry.origin is None or os.access(system.reachable(entry.origin), rights)


def _is_own(entry: Entry) -> bool:
    return entry.origin != entry.path or not entry.status or entry.status.st_uid == _USER


def _in_blocks(size: int, block: int) -> int:
    return -(-size // block) * block


def _no_room(shown: str, needed: int, free: int) -> Refused:
    more, left = size_text(needed), size_text(free)
    return Refused(
        tr(
            f"The disk is too full: this takes {more} or more, and {left} is free in {shown}",
            f"디스크 공간이 모자랍니다 ({more} 이상 필요, {left} 남음): {shown}",
        ),
        tr(
            "Free some space, or choose another disk. What is in sayso's trash takes space too.",
            "공간을 확보하거나 다른 디스크를 고르세요. sayso 휴지통에 든 것도 공간을 차지합니다.",
        ),
        location=shown,
        rule_id="disk",
        offers=[
            Offer(tr("Show what takes up space", "용량을 차지하는 것 보기"), "du"),
            Offer(tr("Show what is in the trash", "휴지통에 있는 것 보기"), "trash list"),
        ],
    )
