"""The folders that the page offers to work in, and the one that was chosen last."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Literal, TypedDict

from sayso import system
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.contract.state import state_file
from sayso.frontends.samples import sample_workspace
from sayso.workspace.bounds import Bounds
from sayso.workspace.known_folders import LABELS, known_folder
from sayso.workspace.paths import Paths
from sayso.workspace.view import View

_LAST_FOLDER = "last-folder"


class Place(TypedDict):
    kind: Literal["folder", "home", "drive", "last"]
    label: str
    path: str


class FolderChoice(ExitStack):
    """Closing it removes the samples."""

    def __init__(self) -> None:
        super().__init__()
        self.samples = ""  # their folder, once it has been made
        self.is_pending = False  # the samples only stand in until the person has chosen

    def at_start(self) -> str:
        """The folder of last time, if it is still there."""
        last = _last_folder()
        self.is_pending = not last
        return last or self.sample_folder()

    def sample_folder(self) -> str:
        self.samples = self.samples or self.enter_context(sample_workspace())
        return self.samples

    def choose(self, typed: str | None) -> str:
        """The real folder for what was clicked or pasted. None stands for the samples."""
        folder = self.sample_folder() if typed is None else _folder_at(typed)
        if folder != self.samples:
            with suppress(OSError):  # then it is only asked for again next time
                Path(state_file(_LAST_FOLDER)).write_bytes(os.fsencode(folder))
        self.is_pending = False
        return folder


def places() -> list[Place]:
    """No drive is opened for this, as one that is not connected may take long to say so."""
    found = [
        Place(kind="folder", label=str(label), path=folder)
        for name, label in LABELS.items()
        if (folder := known_folder(name))
    ]
    home = Bounds(None).home
    found.append(Place(kind="home", label=tr("All my folders", "내 폴더 전체"), path=home))
    found += [Place(kind="drive", label=_drive_label(top), path=top) for top in system.drives()]
    if (last := _last_folder()) and all(place["path"] != last for place in found):
        found.append(Place(kind="last", label=os.path.basename(last) or last, path=last))
    return found


def _drive_label(top: str) -> str:
    return os.path.basename(top) or tr(f"Drive {top[0]}", f"{top[0]} 드라이브")


def _last_folder() -> str:
    with suppress(OSError, ValueError):
        folder = os.fsdecode(Path(state_file(_LAST_FOLDER)).read_bytes())
        return folder if os.path.isdir(folder) else ""
    return ""


def _folder_at(typed: str) -> str:
    bounds, path = Bounds(None), typed.strip().strip('"')  # "Copy as path" adds quotes
    with View(bounds) as view:
        paths = Paths(view, bounds.home)
        folder = paths.folder(path)
    if not os.path.isdir(folder):
        raise UsageError(
            tr(f"This drive cannot be reached: {path}", f"연결할 수 없는 드라이브입니다: {path}"),
            tr("Connect it, then try again.", "연결한 뒤 다시 시도하세요."),
        )
    return folder
