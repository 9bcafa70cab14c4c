"""Looking for text in one file: plain text in any encoding, or a document."""

import os
import re
import unicodedata
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from sayso.contract.errors import SaysoError, from_os_error
from sayso.contract.report import Finding
from sayso.documents import refusals
from sayso.documents.formats import claimed_format
from sayso.documents.model import ReadOptions, Source
from sayso.documents.text import decode, encoding_of
from sayso.workspace.names import nfc

_HEAD_BYTES = 64 * 1024
_BLOCK_BYTES = 4 * 1024**2
_EXCERPT_BEFORE, _EXCERPT_LENGTH = 40, 160
_PASSAGE_BEFORE, _PASSAGE_LENGTH = 400, 1_000
_READ_ONLY = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_NO_WORDS_LOST = {"input.mislabelled", "loss.picture", "loss.macros", "loss.numbering"}

_Match = tuple[str, re.Match[str], int, int]  # its place, and where its line starts and ends


class Hit(NamedTuple):
    place: str
    text: str
    is_context: bool = False


class Found(NamedTuple):
    """`total` places match, of which `hits` are the first. `gap` says what was not searched."""

    total: int
    hits: list[Hit]
    gap: Finding | None = None
    passages: Sequence[list[Hit]] = ()  # runs of hits and what stands around them, if asked for


class Search:
    """Call it on a file. None means that all of it was searched, and nothing matches.

    It keeps the first `most` hits (0: all). With None, it stops at the first and keeps none.
    `context` is how many lines, paragraphs or cells on each side of a hit make its passage.
    """

    def __init__(
        self,
        text: str,
        *,
        regex: bool = False,
        ignore_case: bool = True,
        most: int | None = None,
        context: int = 0,
    ) -> None:
        # Under an ASCII locale, the command line arrives as escaped bytes.
        text = nfc(text.encode(errors="surrogateescape").decode(errors="replace"))
        words = text.split()
        # A space also stands for a no-break space, or for several.
        expression = text if regex else r"[^\S\n]+".join(map(re.escape, words))
        self._pattern = re.compile(expression, re.MULTILINE | (re.IGNORECASE * ignore_case))
        self._traces = [b""] if regex else _traces(words)
        self._most, self._context = most, context

    def __call__(self, source: Source) -> Found | None:
        total, hits = 0, []
        gaps: list[Finding] = []
        passages: list[list[Hit]] = []
        is_document = claimed_format(source.name) is not None
        try:
            for match in self._in_document(source, gaps) if is_document else self._in_text(source):
                total += 1
                if self._most is None:
                    break
                if total <= self._most or not self._most:
                    hits.append(_hit(*match))
            if hits and self._context:
                passages = self._passages(source, len(hits))
        except SaysoError as error:
            gaps.append(error.finding())
        except OSError as error:
            gaps.append(from_os_error(error, source.name).finding())
        return Found(total, hits, next(iter(gaps), None), passages) if total or gaps else None

    def _passages(self, source: Source, wanted: int) -> list[list[Hit]]:
        """Reads the file again, so that only a file with a match pays for its context."""
        passages: list[list[Hit]] = []
        before: deque[Hit] = deque(maxlen=self._context)
        since = self._context  # pieces since the last hit
        for place, piece in _pieces(source, []):
            found = self._pattern.search(piece) if wanted else None
            start = found.start() - _PASSAGE_BEFORE if found else 0
            hit = Hit(place, _excerpt(piece, start, _PASSAGE_LENGTH), is_context=not found)
            if found:
                if not passages or since > 2 * self._context:
                    passages.append([])
                passages[-1] += [*before, hit]
                before.clear()
                since, wanted = 0, wanted - 1
            elif (since := since + 1) <= self._context:
                passages[-1].append(hit)
            elif wanted:
                before.append(hit)
            else:
                break
        return passages

    def _in_document(self, source: Source, gaps: list[Finding]) -> Iterator[_Match]:
        for place, piece in _pieces(source, gaps):
            if found := self._pattern.search(piece):
                yield place, found, 0, len(piece)

    def _in_text(self, source: Source) -> Iterator[_Match]:
        line = 1
        for block in _blocks(source):
            if any(map(block.lower().__contains__, self._traces)):
                decoded = decode(block)
                if decoded is None:
                    raise refusals.unsupported(source)
                text = nfc(decoded.text).replace("\r\n", "\n").replace("\r", "\n")
                yield from self._in_lines(text, line)
            if len(block) >= _HEAD_BYTES:  # only then can another follow
                line += block.count(b"\n")

    def _in_lines(self, text: str, line: int) -> Iterator[_Match]:
        start = end = 0
        while end < len(text) and (found := self._pattern.search(text, end)):
            previous, start = start, text.rfind("\n", 0, found.start()) + 1
            line += text.count("\n", previous, start)
            end = text.find("\n", found.start()) + 1 or len(text)
            yield f"line {line}", found, start, end


def _pieces(source: Source, gaps: list[Finding]) -> Iterator[tuple[str, str]]:
    from sayso.documents.pieces import pieces
    from sayso.documents.read import open_document

    with open_document(source, ReadOptions(ocr=False)) as document:
        for place, piece in pieces(document.blocks, numbered=True):
            yield place, nfc(piece)
        gaps += [loss for loss in document.losses if loss.rule_id not in _NO_WORDS_LOST]


def _traces(words: list[str]) -> list[bytes]:
    """Bytes of which a match leaves one in a file, once lowered. Only such a file is decoded."""

    def lowers_as_bytes(letter: str) -> bool:
        return letter.isascii() or letter.lower() == letter.upper()

    runs = "".join(c if lowers_as_bytes(c) else " " for c in " ".join(words)).split()
    longest = max(runs, key=len, default="")
    traces = set()
    for spelling in (longest, unicodedata.normalize("NFD", longest)):
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "cp949", "cp932", "cp1252"):
            with suppress(UnicodeEncodeError):
                byte_order_mark = "".encode(encoding)
                traces.add(spelling.encode(encoding).removeprefix(byte_order_mark).lower())
    return sorted(traces)


def _blocks(source: Source) -> Iterator[bytes]:
    """The file in blocks of whole lines. Most files are one block, and cost three system calls."""
    descriptor = os.open(source.path, _READ_ONLY)
    try:
        head = os.read(descriptor, _HEAD_BYTES)
        is_wide = 0 in head
        if is_wide and encoding_of(head) is None:
            raise refusals.unsupported(source)
        if len(head) < _HEAD_BYTES:
            yield head
            return
        with open(descriptor, "rb", closefd=False) as file:
            file.seek(0)
            # UTF-16 cannot be cut at the byte of a line break.
            while block := file.read(-1 if is_wide else _BLOCK_BYTES):
                yield block + file.readline()
    finally:
        os.close(descriptor)


def _hit(place: str, found: re.Match[str], start: int, end: int) -> Hit:
    line, first = found.string[start:end], found.start() - start - _EXCERPT_BEFORE
    return Hit(place, _excerpt(line, first, _EXCERPT_LENGTH))


def _excerpt(text: str, first: int, length: int) -> str:
    """All of a short `text`, and of a long one the part from `first`."""
    first = max(first, 0) if len(text) > length else 0
    words = " ".join(text[first : first + length].split())
    return "…" * (first > 0) + words + "…" * (first + length < len(text))
