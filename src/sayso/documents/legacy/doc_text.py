"""A DOC file's paragraphs as stored ([MS-DOC] 2.4), with what office-oxide's model leaves out.

That is which text is a tracked change, hidden or in a symbol font, and which list a paragraph
belongs to.
"""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import olefile

from sayso.documents.looks import Look
from sayso.documents.model import RunKind, Script
from sayso.documents.symbols.fonts import symbol_font

Properties = dict[int, int]  # by the code of each one

_WORD_97, _SECOND_TABLE, _ONE_BYTE = 0xC1, 1 << 9, 1 << 30
# Where the file's header says that each table is.
_STYLES, _CHARACTERS, _PARAGRAPHS, _FONTS, _PIECES = 0xA2, 0xFA, 0x102, 0x112, 0x1A2
_KINDS: dict[int, RunKind] = {0x0800: "deleted", 0x0801: "inserted", 0x083C: "hidden"}
_LIST, _LEVEL, _STYLE, _CELLS = 0x460B, 0x260A, 0x4600, 0xD608
_TABLE_DEPTH, _CHARACTER_STYLE, _FONT, _SYMBOL = 0x6649, 0x4A30, 0x4A4F, 0x6A09
_BOLD, _ITALIC, _STRIKE, _DOUBLE_STRIKE = 0x0835, 0x0836, 0x0837, 0x2A53
_SCRIPT, _SIZE, _RISE = 0x2A48, 0x4A43, 0x4845
_SCRIPTS: dict[int, Script] = {1: "sup", 2: "sub"}
_AS_STYLE, _UNLIKE_STYLE = 0x80, 0x81  # what a switch may be, besides off and on
_FONT_NAME_AT = 40  # in a font's entry
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, 0, 3)
_PAGE = 512
_MARK = re.compile("([\r\x07\x0c\x13\x14\x15])")  # three that end a paragraph, three of a field
_UNPRINTED = re.compile("[\x00-\x08\x0e-\x1f]")


class Stretch(NamedTuple):
    text: str  # as it is stored, before its font applies
    look: Look
    kinds: tuple[RunKind, ...]  # one person's insertion may be another's deletion, and hidden too


class StoredParagraph(NamedTuple):
    parts: list[Stretch]
    list_id: int
    level: int
    table_depth: int


class DocFile:
    """Raises `struct.error` or `IndexError` where the file is damaged."""

    def __init__(self, ole: "olefile.OleFileIO[str]") -> None:
        self._main: bytes = ole.openstream("WordDocument").read()
        version, flags = struct.unpack_from("<2xH6xH", self._main)
        self.is_word_97 = version >= _WORD_97
        name = "1Table" if flags & _SECOND_TABLE else "0Table"
        self._tables: bytes = ole.openstream(name).read() if self.is_word_97 else b""

    def table(self, entry: int, *, to_the_end: bool = False) -> bytes:
        start, size = struct.unpack_from("<II", self._main, entry)
        return self._tables[start : None if to_the_end and size else start + size]

    def paragraphs(self) -> Iterator[StoredParagraph]:
        """The body, then notes, headers, comments and text boxes. Field codes are left out."""
        starts, formats = self._formatting(_PARAGRAPHS, 13)
        styles, fonts = self._styles(), self._symbol_fonts()
        parts: list[tuple[str, Properties]] = []
        in_code = [False]  # for each open field, whether its result is still to come
        for text, characters, offset in self._parts():
            if text == "\x13":
                in_code.append(True)
            elif text == "\x14":
                in_code[-1] = len(in_code) > 1 and in_code[-2]
            elif text == "\x15":
                del in_code[max(len(in_code) - 1, 1) :]
            elif text in "\r\x07\x0c":
                own = formats[bisect_right(starts, offset) - 1]
                style = styles.get(own.get(_STYLE, 0), {})
                list_id, level, depth = (
                    own.get(code, style.get(code, 0)) for code in (_LIST, _LEVEL, _TABLE_DEPTH)
                )
                styled = [
                    _styled(part, its, style | styles.get(its.get(_CHARACTER_STYLE, -1), {}), fonts)
                    for part, its in parts
                ]
                yield StoredParagraph(styled, list_id, level, depth)
                parts = []
            elif not in_code[-1]:
                parts.append((_UNPRINTED.sub("", text.replace("\x1e", "-")), characters))

    def _symbol_fonts(self) -> dict[int, str]:
        table, position, fonts = self.table(_FONTS), 4, {}
        for number in range(int.from_bytes(table[:2], "little")):
            entry = table[position : position + 1 + table[position]]
            name = entry[_FONT_NAME_AT:].decode("utf-16-le", "replace").partition("\0")[0]
            fonts[number], position = symbol_font(name), position + len(entry)
        return fonts

    def _parts(self) -> Iterator[tuple[str, Properties, int]]:
        """Each mark and each stretch of text with one look, with its offset in the stream."""
        starts, formats = self._formatting(_CHARACTERS, 1)
        for start, end, width in self._pieces():
            first, last = bisect_right(starts, start), bisect_right(starts, end - 1)
            cuts = pairwise([start, *starts[first:last], end])
            for own, (offset, stop) in zip(formats[first - 1 : last], cuts, strict=True):
                encoding = "cp1252" if width == 1 else "utf-16-le"
                text = self._main[offset:stop].decode(encoding, "replace")
                for part in filter(None, _MARK.split(text)):
                    yield part, own, offset
                    offset += len(part.encode(encoding, "replace"))

    def _pieces(self) -> Iterator[tuple[int, int, int]]:
        table, position = self.table(_PIECES), 0
        while table[position] == 1:  # formatting comes first
            position += 3 + struct.unpack_from("<H", table, position + 1)[0]
        count = struct.unpack_from("<I", table, position + 1)[0] // 12
        starts = struct.unpack_from(f"<{count + 1}I", table, position + 5)
        room = len(self._main)
        for index in range(count):
            (offset,) = struct.unpack_from("<2xI", table, position + 9 + 4 * count + 8 * index)
            offset, width = ((offset ^ _ONE_BYTE) // 2, 1) if offset & _ONE_BYTE else (offset, 2)
            if (size := min((starts[index + 1] - starts[index]) * width, room)) > 0:
                room -= size
                yield offset, offset + size, width

    def _formatting(self, entry: int, step: int) -> tuple[list[int], list[Properties]]:
        """Where in the stream each stretch starts, and its properties. They are kept in pages."""
        table = self.table(entry)
        count = max(len(table) - 4, 0) // 8
        found: dict[int, Properties] = {0: {}}
        for number in set(struct.unpack_from(f"<{count}I", table, len(table) - 4 * count)):
            page = self._main[number * _PAGE : (number + 1) * _PAGE]
            total = page[_PAGE - 1]
            for index, start in enumerate(struct.unpack_from(f"<{total}I", page)):
                at = 2 * page[4 * (total + 1) + step * index]
                if not at:
                    found[start] = {}
                elif entry == _CHARACTERS:
                    found[start] = _properties(page[at + 1 : at + 1 + page[at]])
                else:  # a size in words, in the first byte or else the second; then a style
                    at += not page[at]
                    data = page[at + 1 : at + 1 + 2 * page[at]]
                    found[start] = _properties(struct.pack("<H", _STYLE) + data)
        starts = sorted(found)
        return starts, [found[start] for start in starts]

    def _styles(self) -> dict[int, Properties]:
        """The properties of each style, with those of the styles it is based on."""
        table = self.table(_STYLES)
        size, count, fixed = struct.unpack_from("<3H", table)
        position = 2 + size
        own: dict[int, tuple[int, Properties]] = {}
        for index in range(count):
            (size,) = struct.unpack_from("<H", table, position)
            style = table[position + 2 : position + 2 + size]
            position += 2 + size + size % 2
            if size and (kind := style[2] & 15) in (1, 2):  # of paragraphs, or of characters
                at = fixed + 4 + 2 * struct.unpack_from("<H", style, fixed)[0]
                properties: Properties = {}
                if kind == 1:
                    (size,) = struct.unpack_from("<H", style, at)
                    properties = _properties(style[at + 4 : at + 2 + size])
                    at += 2 + size + size % 2
                size = int.from_bytes(style[at : at + 2], "little")
                base = struct.unpack_from("<H", style, 2)[0] >> 4
                own[index] = base, properties | _properties(style[at + 2 : at + 2 + size])

        def inherited(index: int, depth: int) -> Properties:
            if index not in own or depth > 10:
                return {}
            return inherited(own[index][0], depth + 1) | own[index][1]

        return {index: inherited(index, 0) for index in own}


def _styled(text: str, own: Properties, style: Properties, fonts: dict[int, str]) -> Stretch:
    def is_on(switch: int) -> bool:
        value, in_style = own.get(switch, _AS_STYLE), bool(style.get(switch, 0) & 1)
        return {_AS_STYLE: in_style, _UNLIKE_STYLE: not in_style}.get(value, value == 1)

    both = style | own
    font = both.get(_FONT, -1)
    if _SYMBOL in own:  # the text is then only a stand-in
        code, font = divmod(own[_SYMBOL], 0x10000)
        text = text.replace("(", chr(code) if 0x20 <= code < 0xD800 or code >= 0xE000 else "\uf000")
    look = Look(
        bold=is_on(_BOLD),
        italic=is_on(_ITALIC),
        struck=is_on(_STRIKE) or is_on(_DOUBLE_STRIKE),
        script=_SCRIPTS.get(both.get(_SCRIPT, 0), ""),
        font=fonts.get(font, ""),
        rise=(both.get(_RISE, 0) ^ 0x8000) - 0x8000,
        size=both.get(_SIZE, 20),
    )
    return Stretch(text, look, tuple(kind for switch, kind in _KINDS.items() if is_on(switch)))


@lru_cache(maxsize=1024)
def _properties(data: bytes) -> Properties:
    """Each is a code, whose top three bits give the size of its operand, and the operand."""
    found = {}
    position = 0
    while position + 3 <= len(data):
        code = int.from_bytes(data[position : position + 2], "little")
        position += 2
        if size := _OPERAND_BYTES[code >> 13]:
            found[code] = int.from_bytes(data[position : position + size], "little")
        else:
            size = 1 + int.from_bytes(data[position : position + 1 + (code == _CELLS)], "little")
        position += size
    return found
