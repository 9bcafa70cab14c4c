"""Plain text and Markdown, a line at a time, so that a file of any size streams."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TextIO

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.losses import loss
from sayso.documents.model import Document, ReadOptions, Source, Verbatim
from sayso.documents.text import file_encoding, is_sure

_LONGEST_LINE = 16 * 1024**2  # a longer one counts as several


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    encoding = file_encoding(source.path) or "utf-8"
    with open(source.path, encoding=encoding, errors="replace") as file:
        losses = [] if is_sure(encoding) else [_guessed(source, encoding)]
        yield Document("text", _lines(file, source, losses), losses)


def _lines(file: TextIO, source: Source, losses: list[Finding]) -> Iterator[Verbatim]:
    is_told = False
    for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), ""), 1):
        if "\ufffd" in line and not is_told:
            is_told = True
            losses.append(_garbled(source, f"line {number}", file.encoding))
        yield Verbatim(line.rstrip("\n"), f"line {number}")


def _guessed(source: Source, encoding: str) -> Finding:
    """A few letters may fit several encodings, and only a person can tell."""
    message = tr(
        f"The file does not state its encoding, and was read as {encoding}.",
        f"인코딩이 적혀 있지 않아 {encoding}로 읽었습니다.",
    )
    suggestion = tr("If it is garbled, save it as UTF-8.", "깨져 보이면 UTF-8로 다시 저장하세요.")
    return Finding("input.encoding", "info", message, source.name, suggestion=suggestion)


def _garbled(source: Source, place: str, encoding: str) -> Finding:
    message = tr(
        f"From here on, some characters are not {encoding} text, and are shown as \ufffd.",
        f"여기부터 {encoding}로 읽히지 않아 \ufffd로 표시된 글자가 있습니다.",
    )
    suggestion = tr("Save the file as UTF-8.", "파일을 UTF-8로 다시 저장하세요.")
    return loss("garbled_text", source, place, message, suggestion)
