"""What an engine answers when it has made files from one file, or could not."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from sayso.contract.errors import Cancelled, SaysoError, explained
from sayso.contract.report import Finding
from sayso.documents.model import Source

PICTURES = frozenset("jpg jpeg jfif png gif bmp tif tiff webp avif heic heif".split())


class MadeFile(NamedTuple):
    path: str  # where it waits
    ending: str  # follows the original's name in place of its extension: `.jpg`, `_02.png`
    detail: str = ""  # for the preview, such as its size in pixels


class Made(Struct):
    files: list[MadeFile] = []
    findings: list[Finding] = []
    error: SaysoError | None = None

    @property
    def failed(self) -> bool:
        return self.error is not None


def attempt(source: Source, work: Callable[[], Made]) -> Made:
    """Whatever goes wrong is this file's error, so that the rest of a batch goes on."""
    try:
        return work()
    except Cancelled:
        raise
    except Exception as caught:
        error = explained(caught, source.name)
    error.location = error.location or source.name
    return Made(error=error)


def numbered(number: int, most: int) -> str:
    """`_03` of 12, so that the names sort. Nothing for the only one."""
    return f"_{number:0{len(str(most))}}" if most > 1 else ""


def is_pdf(source: Source) -> bool:
    """By its content. A damaged one is known by its name, so that it is refused as a PDF."""
    with open(source.path, "rb") as file:
        head = file.read(5)
    is_photo = head.startswith((b"\xff\xd8\xff", b"\x89PNG"))
    return head == b"%PDF-" or (source.name.lower().endswith(".pdf") and not is_photo)
