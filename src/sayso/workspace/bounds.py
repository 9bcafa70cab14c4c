"""Confinement: which real paths may be touched, and how they are shown."""

import os
import re
from functools import cached_property

from sayso import system
from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.contract.state import state_folder
from sayso.workspace.known_folders import LABELS, known_folder
from sayso.workspace.names import child, is_within, lineage

VOLUME_TRASH = ".sayso-trash"
_SLOT = re.compile(r"trash(-\d+)?([\\/])[0-9a-f]{12}\2\d+-(?:(?!\2).)*\Z", re.DOTALL)

_UNIX_OPEN = ("/dev/shm", "/usr/src")


class Bounds:
    """A workspace. With a `root` it is confined, and the root is shown as `/`."""

    def __init__(self, root: str | None) -> None:
        self.root = system.real_path(root) if root else None
        self.home = system.real_path(os.path.expanduser("~"))
        self.state = state_folder()
        self.trash = child(self.state, "trash")
        self._system = system.system_folders()
        self._open = [*_UNIX_OPEN, self.home] if self.home != os.sep else [*_UNIX_OPEN]
        self._hidden_prefix = len(self.root.rstrip(os.sep)) if self.root else 0
        # A walk never enters these, but for the cloud drives that macOS keeps in one of them.
        self.unwalked = {
            self.state,
            child(self.home, "AppData"),
            child(self.home, "Library"),
            *(folder for folder in self._system if folder != self.home),
        }

    def inner_cloud_drives(self) -> list[str]:
        """Those that a walk of the home folder would miss."""
        drives = (child(self.home, name) for name in system.CLOUD_AMONG_PROGRAM_DATA)
        return [*filter(os.path.isdir, drives)]

    def contains(self, path: str) -> bool:
        return self.root is None or is_within(path, self.root)

    def is_trashed(self, path: str) -> bool:
        if "trash" not in path and not system.IGNORES_CASE:  # asked of every path, several times
            return False
        return is_within(path, self.trash) or os.sep + VOLUME_TRASH in path

    def show(self, path: str) -> str:
        """`path` as reports give it."""
        if self.is_trashed(path):
            slot = next(filter(is_slot, lineage(path)), path)
            inside = path[len(slot) :].replace(os.sep, "/")
            return "trash:" + os.path.basename(slot).partition("-")[2] + inside
        if self.root is None or not self.contains(path):
            return path
        return path[self._hidden_prefix :].replace(os.sep, "/") or "/"

    def label(self, path: str, cwd: str) -> str:
        """The short way to show `path` to someone in the folder `cwd`."""
        if path == cwd:
            return "."
        if not is_within(path, cwd) or self.is_trashed(path):
            return self.show(path)
        return path[len(cwd) :].lstrip(os.sep).replace(os.sep, "/")

    def mention(self, path: str, cwd: str) -> str:
        """`path` in a notice or an error: from the workspace's top, or with none from `cwd`."""
        return self.label(path, cwd) if cwd and self.root is None else self.show(path)

    def check(self, path: str, typed: str) -> None:
        """Refuse a resolved path that may be neither read nor changed."""
        if not self.contains(path):
            raise outside(typed)
        if is_within(path, self.state) or self.is_trashed(path):
            raise Refused(
                tr(f"That is sayso's own folder: {typed}", f"sayso가 쓰는 폴더입니다: {typed}"),
                tr("Use `trash`, `history` or `log`.", "`trash`, `history`, `log`를 쓰세요."),
                rule_id="path.system",
            )
        is_system = any(is_within(path, folder) for folder in self._system)
        if is_system and not any(is_within(path, folder) for folder in self._open):
            raise system_folder(typed)

    @cached_property
    def cloud_drives(self) -> list[str]:
        """The folders whose files a cloud drive, such as OneDrive, also keeps."""
        return [*map(system.real_path, system.cloud_folders())]

    @cached_property
    def _relied_on(self) -> list[str]:
        known = filter(None, map(known_folder, LABELS))
        program_data = (child(self.home, name) for name in system.PROGRAM_DATA)
        return [*program_data, *known, *self.cloud_drives]

    def check_removable(self, folder: str, *, is_undo: bool = False) -> None:
        """Refuse to move or trash a folder that the system, or everything else, stands on."""
        shown = self.show(folder)
        is_base = shown.lower() in ("/", "/home", "/root") or is_within(self.home, folder)
        is_base |= not is_undo and any(is_within(kept, folder) for kept in self._relied_on)
        if is_base or self._holds_forbidden(folder) or os.path.ismount(folder):
            raise _protected(
                tr(
                    f"This folder is protected, and cannot be moved or removed: {shown}",
                    f"보호된 폴더는 옮기거나 지울 수 없습니다: {shown}",
                )
            )

    def check_copyable(self, folder: str) -> None:
        if self._holds_forbidden(folder):
            shown = self.show(folder)
            raise _protected(
                tr(
                    f"This folder holds sayso's or the system's own files: {shown}",
                    f"sayso나 시스템의 파일이 들어 있는 폴더입니다: {shown}",
                )
            )

    def _holds_forbidden(self, folder: str) -> bool:
        return any(is_within(kept, folder) for kept in (self.state, *self._system))


def is_slot(path: str) -> bool:
    """Whether a path in the trash is something that was removed, and not a part of one."""
    return _SLOT.search(path) is not None


def _protected(message: str) -> Refused:
    remedy = tr("Name the files inside it instead.", "그 안의 파일을 지정하세요.")
    return Refused(message, remedy, rule_id="path.protected")


def outside(typed: str) -> Refused:
    return Refused(
        tr(f"That is outside the workspace: {typed}", f"작업 공간 밖의 경로입니다: {typed}"),
        tr(
            "Choose a folder that holds it: at the top of the page, or with --workspace.",
            "그곳을 포함하는 폴더를 고르세요. 페이지 맨 위에서, 또는 --workspace로 바꿉니다.",
        ),
        rule_id="path.outside",
    )


def system_folder(typed: str) -> Refused:
    return Refused(
        tr(
            f"System folders are off limits: {typed}",
            f"시스템 폴더에는 접근할 수 없습니다: {typed}",
        ),
        tr(
            "For a folder of your own with that name, leave out the first slash.",
            "같은 이름의 내 폴더라면 맨 앞의 /를 빼고 쓰세요.",
        ),
        rule_id="path.system",
    )
