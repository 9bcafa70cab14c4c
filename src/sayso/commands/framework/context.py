"""What a command is given besides its arguments."""

from typing import TYPE_CHECKING

from sayso.commands.framework.doors import Door
from sayso.contract.errors import Conflict
from sayso.contract.language import tr
from sayso.workspace import journal
from sayso.workspace.changes import Producer, Write
from sayso.workspace.entry import Entry
from sayso.workspace.names import split_path
from sayso.workspace.paths import Paths
from sayso.workspace.view import View

if TYPE_CHECKING:
    from sayso.documents.model import Source


class Context(Paths):
    def __init__(self, view: View, cwd: str, door: Door, command: str) -> None:
        super().__init__(view, cwd)
        self.door = door
        self.command = command

    @property
    def scope(self) -> str:
        """The folder whose history and trash are this session's."""
        return self.view.bounds.root or self.cwd

    def source(self, entry: Entry) -> "Source":
        """The file `entry` as the document readers take it. The plan comes to depend on it."""
        from sayso.documents.model import Source

        return Source(self.view.source(entry), self.label(entry.path))

    def stage_output(
        self, path: str, produce: Producer, size: int = 0, made_from: str = ""
    ) -> None:
        """Stage a tool's output, and its folders. It may replace only its own unedited output."""
        old = self.view.occupant(path)
        if old and not journal.wrote(self.command, old.path, old.stamp):
            label = self.label(old.path)
            raise Conflict(
                tr(
                    f"{label} exists, and is not an unedited output of {self.command}.",
                    f"이미 있는 파일입니다 ({self.command}가 만든 그대로가 아님): {label}",
                ),
                tr("Move it, or choose another place.", "그 파일을 옮기거나 다른 위치를 고르세요."),
                location=label,
            )
        self.view.stage_folders(split_path(path)[0])
        path = old.path if old else path
        self.view.stage(Write(path, produce, size, replace=old is not None, made_from=made_from))
