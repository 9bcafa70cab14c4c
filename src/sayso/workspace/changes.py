"""The five changes. Paths are real and absolute, with no link among their folders."""

from collections.abc import Callable, Sequence
from typing import BinaryIO

from msgspec import Struct

Producer = Callable[[BinaryIO], object]


class MakeFolder(Struct, frozen=True, gc=False):
    path: str
    kind = "mkdir"


class Write(Struct, frozen=True):
    """`produce` runs only when the contents are needed. A replaced file is kept for undo.

    It is no more readable than its `sources` or `made_from`; without those, than any file that
    its step has read so far.
    """

    path: str
    produce: Producer
    size: int = 0  # for the preview, which refuses what cannot fit
    replace: bool = False
    modified: float | None = None
    made_from: str = ""  # the real path of the file that a tool made it from
    sources: Sequence[str] = ()  # as `View.source` gives them
    may_shrink: bool = False  # `size` is only the most that it can take
    executable: bool = False
    kind = "write"


class Move(Struct, frozen=True, gc=False):
    path: str
    to: str
    kind = "move"


class Copy(Struct, frozen=True, gc=False):
    path: str
    to: str
    kind = "copy"


class Trash(Struct, frozen=True, gc=False):
    """What came out of the trash goes back to its `slot`, where an earlier plan will look."""

    path: str
    slot: str = ""
    kind = "trash"


Change = MakeFolder | Write | Move | Copy | Trash


class Staged(Struct, gc=False):
    """A change with what it concerns: how many files and bytes, and their state when planned."""

    change: Change
    is_folder: bool
    files: int
    size: int
    stamp: str
    withheld: int = 0  # the permission bits that a written file must not have
    mark: bytes = b""  # that of its sources, if they came from the internet

    @property
    def destination(self) -> str:
        """Where a move or a copy lands. For any other change, its own path."""
        return self.change.to if isinstance(self.change, Move | Copy) else self.change.path


def write_bytes(path: str, data: bytes, *, replace: bool = False) -> Write:
    return Write(path, lambda file: file.write(data), len(data), replace)
