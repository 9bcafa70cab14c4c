"""Looking for text in one file: plain text in any encoding, or a document."""

import os
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.contract.errors import explained
from sayso.contract.report import Finding
from sayso.documents import refusals
from sayso.documents.formats import JSON_LINES, claimed_format, starts_like_document
from sayso.documents.model import Picture, ReadOptions, Section, Source
from sayso.documents.pdf_lines import cut_matches
from sayso.documents.query import Query
from sayso.documents.text import decode, is_text, is_wide
from sayso.workspace.names import nfc

_HEAD_BYTES = 64 * 1024
_BLOCK_BYTES = 4 * 1024**2
_EXCERPT_BEFORE, _EXCERPT_LENGTH = 40, 160
_PASSAGE_BEFORE, _PASSAGE_LENGTH = 400, 1_000
_READ_ONLY = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_NO_WORDS_LOST = {"loss.picture", "loss.macros", "loss.numbering", "loss.layout"}
_RECORDS = (".csv", ".tsv", ".log", *JSON_LINES)  # a line end is never inside a sentence
_ESCAPED = (".html", ".htm", ".xml", ".json", *JSON_LINES)
_TAG = re.compile(r"</?[A-Za-z][^<>\n]*>")
_JSON_ESCAPE = re.compile(r"\\u(?!000[aA]|[dD][89a-fA-F])([0-9a-fA-F]{4})|\\([\"/])")


class _Match(NamedTuple):
    place: str
    text: str  # the line, paragraph or cell
    at: int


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
        self._query = Query(text, regex=regex, ignore_case=ignore_case)
        self._most, self._context = most, context
        self.pattern = self._query.in_prose

    def __call__(self, source: Source) -> Found | None:
        total = 0
        kept: list[_Match] = []
        gaps: list[Finding] = []
        passages: list[list[Hit]] = []
        try:
            for match in self._in_file(source, gaps):
                total += 1
                if self._most is None:
                    break
                if total <= self._most or not self._most:
                    kept.append(match)
            if kept and self._context:
                passages = self._passages(source, kept)
        except Exception as error:  # one file's trouble does not end the search of the others
            gaps.append(explained(error, source.name).finding())
        if not (total or gaps):
            return None
        hits = [_hit(match, _EXCERPT_BEFORE, _EXCERPT_LENGTH) for match in kept]
        return Found(total, hits, next(iter(gaps), None), passages)

    def _in_file(self, source: Source, gaps: list[Finding]) -> Iterator[_Match]:
        if claimed_format(source.name):
            return self._in_document(source, gaps)
        head = _head(source)
        if starts_like_document(head):
            return self._in_document(source, gaps)
        if not is_text(head):
            raise refusals.unsupported(source)
        return self._in_text(source, head, gaps)

    def _in_document(self, source: Source, gaps: list[Finding]) -> Iterator[_Match]:
        from sayso.documents.pieces import located, own_text
        from sayso.documents.read import open_document

        query, has_text, has_pictures = self._query, False, False
        counts: Counter[str] = Counter()
        with open_document(source, ReadOptions(ocr=False)) as document:
            for place, item in located(document.blocks):
                piece = own_text(item, numbered=True, all_scripts=query.has_scripts)
                if not has_text:
                    has_pictures = has_pictures or isinstance(item, Picture)
                    has_text = bool(piece) and not isinstance(item, (Picture, Section))
                for reading in query.readings(piece) if piece else ():
                    if found := query.in_prose.search(reading):
                        if document.format == "pdf":
                            counts[place] += len(query.in_prose.findall(reading))
                        yield _Match(place, piece, found.start())
                        break
            gaps += filter(_hides_words, document.losses)
        if has_pictures and not has_text:
            gaps.append(refusals.only_pictures(source).finding())
        if document.format == "pdf" and not query.is_regex:
            for place, found in cut_matches(source, query.in_pdf_lines, counts):
                yield _Match(place, *_lines_of(found))

    def _in_text(self, source: Source, head: bytes, gaps: list[Finding]) -> Iterator[_Match]:
        line, name = 1, source.name.lower()
        for block in _blocks(source, head):
            if name.endswith(_ESCAPED) or self._query.may_be_in(block):
                decoded = decode(block)
                if decoded is None:
                    raise refusals.unsupported(source)
                matches = self._in_lines(decoded.text, name, line)
                if not matches and self._query.may_be_misread(block, decoded):
                    gaps.append(refusals.encoding_in_doubt(source, decoded.encoding).finding())
                yield from matches
            if len(block) >= _HEAD_BYTES:  # only then can another follow
                line += block.count(b"\n")

    def _in_lines(self, text: str, name: str, first: int) -> list[_Match]:
        """Every reading of `text` has the same lines, and a hit shows its line as it is written."""
        query = self._query
        text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
        pattern = query.in_records if name.endswith(_RECORDS) else query.in_prose
        spans: dict[int, tuple[int, int]] = {}
        for form in (text, _unescaped(text)) if name.endswith(_ESCAPED) else (text,):
            for reading in query.readings(form):
                spans = dict(_matching_lines(pattern, reading)) | spans
        lines = text.split("\n") if spans else []
        return [
            _Match(f"line {first + number}", "\n".join(lines[number : number + length]), at)
            for number, (length, at) in sorted(spans.items())
        ]

    def _passages(self, source: Source, matches: list[_Match]) -> list[list[Hit]]:
        """Reads the file again, so that only a file with a match pays for its context."""
        from sayso.documents.pieces import pieces
        from sayso.documents.read import open_document

        passages: list[list[Hit]] = []
        waiting = deque(matches)
        before: deque[Hit] = deque(maxlen=self._context)
        since = self._context  # pieces since the last hit
        with open_document(source, ReadOptions(ocr=False)) as document:
            all_scripts = self._query.has_scripts
            for place, piece in pieces(document.blocks, numbered=True, all_scripts=all_scripts):
                if waiting and _is_at(waiting[0], place, piece):
                    if not passages or since > 2 * self._context:
                        passages.append([])
                    hit = _hit(waiting.popleft(), _PASSAGE_BEFORE, _PASSAGE_LENGTH)
                    passages[-1] += [*before, hit]
                    before.clear()
                    since = 0
                    continue
                around = Hit(place, _excerpt(nfc(piece), 0, _PASSAGE_LENGTH), is_context=True)
                if (since := since + 1) <= self._context:
                    passages[-1].append(around)
                elif waiting:
                    before.append(around)
                else:
                    break
        return passages + [[_hit(match, _PASSAGE_BEFORE, _PASSAGE_LENGTH)] for match in waiting]


def _hides_words(finding: Finding) -> bool:
    return finding.rule_id.startswith("loss.") and finding.rule_id not in _NO_WORDS_LOST


def _is_at(match: _Match, place: str, piece: str) -> bool:
    return match.place == place and (match.text == piece or place.startswith("line "))


def _matching_lines(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, tuple[int, int]]]:
    """The index of each line where a match starts, how many lines it covers, and its column."""
    number = start = end = 0
    while end < len(text) and (found := pattern.search(text, end)):
        previous, start = start, text.rfind("\n", 0, found.start()) + 1
        number += text.count("\n", previous, start)
        end = text.find("\n", found.start()) + 1 or len(text)
        yield number, (1 + found[0].count("\n"), found.start() - start)


def _lines_of(found: re.Match[str]) -> tuple[str, int]:
    """The lines that hold a match, and where it starts in them."""
    text = found.string
    start = text.rfind("\n", 0, found.start()) + 1
    return text[start : text.find("\n", found.end())], found.start() - start


def _unescaped(text: str) -> str:
    """A web page or JSON as it is shown, line for line."""
    from html import unescape

    text = _JSON_ESCAPE.sub(lambda code: code[2] or chr(int(code[1], 16)), _TAG.sub("", text))
    return "\n".join(unescape(line).replace("\n", " ") for line in text.split("\n"))


def _head(source: Source) -> bytes:
    """Most files are no longer than this, and cost three system calls."""
    descriptor = os.open(source.path, _READ_ONLY)
    try:
        return os.read(descriptor, _HEAD_BYTES)
    finally:
        os.close(descriptor)


def _blocks(source: Source, head: bytes) -> Iterator[bytes]:
    """The file in blocks of whole lines."""
    if len(head) < _HEAD_BYTES:
        yield head
        return
    with open(source.path, "rb") as file:
        # UTF-16 cannot be cut at the byte of a line break.
        while block := file.read(-1 if is_wide(head) else _BLOCK_BYTES):
            yield block + file.readline()


def _hit(match: _Match, before: int, length: int) -> Hit:
    return Hit(match.place, _excerpt(nfc(match.text), match.at - before, length))


def _excerpt(text: str, first: int, length: int) -> str:
    """All of a short `text`, and of a long one the part from `first`."""
    first = max(first, 0) if len(text) > length else 0
    words = " ".join(text[first : first + length].split())
    return ("…" if first else "") + words + ("…" if first + length < len(text) else "")
