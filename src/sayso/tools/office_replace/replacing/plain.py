"""Replaces in a text file, whose encoding and line ends stay as they are."""

import html
import json
import re
from functools import partial
from typing import NamedTuple
from xml.parsers import expat

import msgspec

from sayso.contract.language import tr
from sayso.documents.formats import JSON_LINES
from sayso.documents.model import Source
from sayso.documents.refusals import unsupported
from sayso.documents.text import encoding_of, in_its_byte_order
from sayso.tools.office_replace.marks import has_marks, unmarked, with_new_line_ends
from sayso.tools.office_replace.replacing.editor import Editor, Escape

TABLES = (".csv", ".tsv")
_LINE = re.compile(r"\ufeff?([^\r\n]+)")
_HTML, _XML, _JSON = (".html", ".htm"), (".xml", ".svg"), (".json", *JSON_LINES)
_ESCAPES: dict[tuple[str, ...], Escape] = {
    _HTML + _XML: html.escape,
    _JSON: lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
}
_HTML_NAME = re.compile(r"""(</?[A-Za-z][\w:-]*|(?<=\s)[A-Za-z][\w:-]*(?==["']))""")


class TextDraft(NamedTuple):
    data: bytes
    marked: str


def edit_text(source: Source, data: bytes, editor: Editor, *, as_source: bool = False) -> TextDraft:
    """With `as_source`, the rules hold the format's syntax, so nothing is quoted or escaped."""
    encoding = in_its_byte_order(encoding_of(data) or "utf-8", data)
    text = data.decode(encoding, "replace")
    if has_marks(text):
        raise unsupported(source)
    name = "" if as_source else source.name.lower()
    if name.endswith(TABLES):
        new = _edit_cells(text, _separator(source), editor)
    else:
        new = _edit_lines(text, name, editor)
    if new != text and "\r\n" in text:
        new = with_new_line_ends(new, "\r\n")
    if new == text and "\ufffd" not in text:
        return TextDraft(data, text)
    if not _is_well_formed(unmarked(new), name) and _is_well_formed(text, name):
        raise editor.refusal(
            tr(
                "The rules also match the file's syntax, and would break it.",
                "규칙이 파일의 구문에도 맞아서 파일이 깨집니다.",
            ),
            tr("Find a longer text, or use --regex.", "더 긴 글을 찾거나 --regex를 쓰세요."),
        )
    remedy = tr("Save the file as UTF-8 first.", "파일을 먼저 UTF-8로 저장하세요.")
    if text.encode(encoding, "replace") != data:
        message = tr(
            f"Not all of it is {encoding} text.", f"{encoding}로 읽히지 않는 곳이 있습니다."
        )
        raise editor.refusal(message, remedy)
    try:
        return TextDraft(unmarked(new).encode(encoding), new)
    except UnicodeEncodeError as error:
        raise editor.refusal(_lacking_letter(error, encoding), remedy) from error


def _lacking_letter(error: UnicodeEncodeError, encoding: str) -> str:
    letter = error.object[error.start]
    return tr(
        f"The file's encoding, {encoding}, has no '{letter}'.",
        f"파일의 인코딩({encoding})에 없는 글자입니다: '{letter}'",
    )


def _is_well_formed(text: str, name: str) -> bool:
    """Neither check builds a tree or fetches anything."""
    text = text.removeprefix("\ufeff")
    try:
        if name.endswith(_JSON):
            msgspec.json.Decoder(msgspec.Raw).decode_lines(text)
        elif name.endswith(_XML):
            expat.ParserCreate().Parse(text, True)
    except (msgspec.DecodeError, expat.ExpatError, RecursionError):
        return False
    return True


class _Lines:
    """Line numbers for offsets that only go forward."""

    def __init__(self, text: str) -> None:
        self._text, self._offset, self._number = text, 0, 1
        self._end = "\n" if "\n" in text else "\r"

    def at(self, offset: int) -> list[str]:
        self._number += self._text.count(self._end, self._offset, offset)
        self._offset = offset
        return [f"line {self._number}"]


def _edit_lines(text: str, name: str, editor: Editor) -> str:
    escape = next((escape for ends, escape in _ESCAPES.items() if name.endswith(ends)), str)
    lines, may_match = _Lines(text), editor.matchers["text"].may_match
    if editor.matchers["text"].spans_lines and not name.endswith(_HTML):
        return _edit_across_lines(text, escape, editor)

    def line(found: re.Match[str]) -> str:
        if not may_match(found[1]):
            return found[0]
        # Any HTML is well formed, so the names of its tags and attributes are kept instead.
        pieces = _HTML_NAME.split(found[1]) if name.endswith(_HTML) else [found[1]]
        where, names = partial(lines.at, found.start()), range(1, len(pieces), 2)
        new = editor.pieces(pieces, where, escape=escape, fixed=names)
        return found[0].removesuffix(found[1]) + "".join(new)

    return _LINE.sub(line, text)


def _edit_across_lines(text: str, escape: Escape, editor: Editor) -> str:
    """For an old text with a line end in it."""
    has_only_crlf = text.count("\n") == text.count("\r\n") > 0
    lines = text.replace("\r\n", "\n") if has_only_crlf else text
    new = editor.text(lines, lambda: ["text"], escape=escape)
    return new.replace("\n", "\r\n") if has_only_crlf else new


def _separator(source: Source) -> str:
    from sayso.documents.tables.delimited import sniff

    return sniff(source).separator


def _edit_cells(text: str, separator: str, editor: Editor) -> str:
    """Cell by cell, so that new text with a separator or a quote in it stays one cell."""
    lines, may_match = _Lines(text), editor.matchers["text"].may_match
    apart = re.escape(separator)
    special = re.compile(f'["\r\n{apart}]')

    def cell(found: re.Match[str]) -> str:
        if not may_match(found[0]):
            return found[0]
        quoted = found[1] is not None
        old = found[1].replace('""', '"') if quoted else found[0]
        if (new := editor.text(old, partial(lines.at, found.start()))) == old:
            return found[0]
        return '"' + new.replace('"', '""') + '"' if quoted or special.search(new) else new

    return re.sub(f'"([^"]*(?:""[^"]*)*)"|[^\ufeff\r\n{apart}]+', cell, text)
