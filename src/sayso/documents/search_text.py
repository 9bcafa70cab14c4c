"""Searching the lines of a text file, in any encoding and of any size."""

import re
from collections.abc import Iterator

from sayso.documents import refusals
from sayso.documents.formats import JSON_LINES
from sayso.documents.hits import Match, Tally
from sayso.documents.model import Source
from sayso.documents.query import Query
from sayso.documents.text import decode, is_text, is_wide

HEAD_BYTES = 64 * 1024

_BLOCK_BYTES = 4 * 1024**2
_RECORDS = (".csv", ".tsv", ".log", *JSON_LINES)  # a line end is never inside a sentence
_ESCAPED = (".html", ".htm", ".xml", ".json", *JSON_LINES)
_TAG = re.compile(r"</?[A-Za-z][^<>\n]*>")
_JSON_ESCAPE = re.compile(r"\\u(?!000[aA]|[dD][89a-fA-F])([0-9a-fA-F]{4})|\\([\"/])")


def search_text(source: Source, head: bytes, query: Query, tally: Tally) -> None:
    """`head` is the file's first `HEAD_BYTES`, which are text."""
    line, name = 1, source.name.lower()
    is_escaped, is_records = name.endswith(_ESCAPED), name.endswith(_RECORDS)
    for block in _blocks(source, head):
        if not (is_escaped or query.may_be_in(block)):
            pass
        elif block is not head and not is_text(block):
            raise refusals.unsupported(source)
        elif not is_escaped and (reading := query.simple_reading(block)):
            pattern = query.simple_lines(is_records)
            _count_lines(pattern, _unix(reading), block, line, tally)
        elif decoded := decode(block):
            pattern = query.in_records if is_records else query.in_prose
            matches = _in_lines(query, pattern, _unix(decoded.text), line, is_escaped=is_escaped)
            if not matches and query.may_be_misread(block, decoded):
                tally.note(refusals.encoding_in_doubt(source, decoded.encoding).finding())
            tally.add(matches)
        else:
            raise refusals.unsupported(source)
        if tally.is_done:
            return
        if len(block) >= HEAD_BYTES:  # only then can another follow
            line += block.count(b"\n")


def _count_lines(
    pattern: re.Pattern[str], reading: str, block: bytes, line: int, tally: Tally
) -> None:
    """Only the matches that are kept are located. The others are counted in one call."""
    start = end = 0
    matches: list[Match] = []
    text = _unix(block.decode()) if tally.room else ""
    while len(matches) < tally.room and (found := pattern.search(reading, end)):
        at, end = found.span()
        previous, start = start, reading.rfind("\n", 0, at) + 1
        line += reading.count("\n", previous, start)
        last = end if found.end(1) <= end else reading.find("\n", found.end(1))
        matches.append(Match(f"line {line}", text[start : None if last < 0 else last], at - start))
    tally.add(matches)
    if not tally.room:
        tally.add_unkept(len(pattern.findall(reading, end)))


def _in_lines(
    query: Query, pattern: re.Pattern[str], text: str, first: int, *, is_escaped: bool
) -> list[Match]:
    """Every reading of `text` has the same lines, and a hit shows its line as it is written."""
    spans: dict[int, tuple[int, int]] = {}
    for form in (text, _unescaped(text)) if is_escaped else (text,):
        for reading in query.readings(form):
            spans = dict(_matching_lines(pattern, reading)) | spans
    lines = text.split("\n") if spans else []
    return [
        Match(f"line {first + number}", "\n".join(lines[number : number + length]), at)
        for number, (length, at) in sorted(spans.items())
    ]


def _unix(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _matching_lines(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, tuple[int, int]]]:
    """The index of each line where a match starts, how many lines it covers, and its column."""
    number = start = end = 0
    while end < len(text) and (found := pattern.search(text, end)):
        previous, start = start, text.rfind("\n", 0, found.start()) + 1
        number += text.count("\n", previous, start)
        end = text.find("\n", found.start()) + 1 or len(text)
        yield number, (1 + found[0].count("\n"), found.start() - start)


def _unescaped(text: str) -> str:
    """A web page or JSON as it is shown, line for line."""
    from html import unescape

    text = _JSON_ESCAPE.sub(lambda code: code[2] or chr(int(code[1], 16)), _TAG.sub("", text))
    return "\n".join(unescape(line).replace("\n", " ") for line in text.split("\n"))


def _blocks(source: Source, head: bytes) -> Iterator[bytes]:
    """The file in blocks of whole lines."""
    if len(head) < HEAD_BYTES:
        yield head
        return
    with open(source.path, "rb") as file:
        # UTF-16 cannot be cut at the byte of a line break.
        while block := file.read(-1 if is_wide(head) else _BLOCK_BYTES):
            yield block + file.readline()
