"""Rich Text Format, which WordPad and TextEdit write, and many systems export under .doc."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, field, structs

from sayso.contract.report import Finding
from sayso.documents import refusals
from sayso.documents.allowance import Allowance
from sayso.documents.looks import Look
from sayso.documents.losses import embedded_loss, left_out
from sayso.documents.model import (
    Aside,
    AsideKind,
    Block,
    Document,
    Picture,
    ReadOptions,
    RunKind,
    Source,
)
from sayso.documents.package import read_whole
from sayso.documents.rtf.story import Story
from sayso.documents.rtf.tables import LAYOUT_WORDS
from sayso.documents.symbols.fonts import symbol_font
from sayso.documents.symbols.private import PrivateCharacters
from sayso.documents.text import decode_as

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|\\(?P<sign>[^a-zA-Z'\\{}])|(?P<brace>[{}])"
    rb"|(?P<text>(?:[^\\{}]++|\\'[0-9a-fA-F]{2}|\\[\\{}])++)"
)
_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
_LINK = re.compile(r'HYPERLINK\s+"([^"]*)"')
_DEEPEST = 1_000
_SIGNS = {
    "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "emspace": " ", "enspace": " ",
    "bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”",
    "~": "\xa0", "_": "-", "nestcell": "\t",
}  # fmt: skip
_ENDS_PARAGRAPH = ("par", "sect", "page", "nestrow", "\r", "\n")
_ASIDES: dict[str, AsideKind] = {
    "footnote": "footnote", "annotation": "comment", "shptxt": "textbox", "dptxbxtext": "textbox",
    **{"header" + page: "header" for page in ("", "l", "r", "f")},
    **{"footer" + page: "footer" for page in ("", "l", "r", "f")},
}  # fmt: skip
_PROPERTIES = ("title", "subject", "author", "keywords", "company", "operator", "doccomm")
# Settings, and second forms of the same content for older programs.
_SKIPPED = frozenset(
    "colortbl stylesheet listtable nonshppict shprslt nonesttables objdata xe tc".split()
)
# A group that starts with \* is skipped too, unless it is one of these.
_ENTERED = {"shpinst", "shppict", "do", "nesttableprops", "fldinst", *_ASIDES, *_PROPERTIES}
_CODE_PAGES = {
    77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gb18030", 136: "cp950", 161: "cp1253",
    162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251",
    222: "cp874", 238: "cp1250",
}  # fmt: skip
_SYMBOLS = 2  # the character set of Symbol and Wingdings
# Each word's field of a `Look`, and its values when it is on and off.
_LOOKS: dict[str, tuple[str, object, object]] = {
    "b": ("bold", True, False), "i": ("italic", True, False),
    "strike": ("struck", True, False), "striked": ("struck", True, False),
    "super": ("script", "sup", ""), "sub": ("script", "sub", ""), "nosupersub": ("script", "", ""),
}  # fmt: skip
# Text may be several at once, as when one reviewer deletes what another inserted.
_KINDS: dict[str, RunKind] = {"deleted": "deleted", "revised": "inserted", "v": "hidden"}
_PLAIN = Look(size=24)  # half-points


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    data = read_whole(source)
    # A paragraph or a cell takes as much memory as one of a web page.
    Allowance(source).hold_page("<" * sum(map(data.count, (b"\\par", b"\\cell", b"\\\n"))))
    reader = _Reader(source, options)
    blocks = PrivateCharacters(source, options, reader.losses).replaced(reader.blocks(data))
    yield Document("rtf", list(blocks), reader.losses, reader.properties)


class _Group(Struct):
    """What holds between a pair of braces. With a `purpose`, its text is not the story's."""

    story: Story
    look: Look = field(default_factory=lambda: _PLAIN)
    kinds: frozenset[RunKind] = frozenset()
    link: str = ""
    is_nested_row: bool = False  # its layout is not that of the story's table
    purpose: str = ""
    font: int = 0
    substitutes: int = 1  # bytes after each \u, for programs without Unicode


class _Reader:
    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.losses: list[Finding] = []
        self.properties: dict[str, str] = {}
        self._source, self._options = source, options
        self._group = _Group(Story())
        self._outer: list[_Group] = []
        self._code_page = "cp1252"
        self._charsets: dict[int, int] = {}
        self._font_names: dict[int, str] = {}
        self._default_font = self._to_skip = 0
        self._is_optional = False
        self._field = self._picture_kind = ""
        self._picture = bytearray()

    def blocks(self, data: bytes) -> list[Block]:
        at = 0
        while found := _TOKEN.search(data, at):
            at = found.end()
            if found["word"] == b"bin":
                start, at = at, at + max(int(found["number"] or 0), 0)
                self._picture += data[start:at].hex().encode()
            elif found["brace"] == b"{":
                self._open()
            elif found["brace"]:
                self._close()
                if not self._outer:
                    return self._group.story.finish()
            elif self._group.purpose == "skip":
                continue
            elif found["text"]:
                self._bytes(found["text"])
            else:
                word = (found["word"] or found["sign"]).decode("latin-1")
                self._word(word, int(found["number"] or 1))
        raise refusals.damaged(self._source)

    def _open(self) -> None:
        if len(self._outer) > _DEEPEST:
            raise refusals.too_deep(self._source)
        self._outer.append(self._group)
        self._group, self._to_skip = structs.replace(self._group), 0

    def _close(self) -> None:
        inner, self._group, self._to_skip = self._group, self._outer.pop(), 0
        story = self._group.story
        if inner.story is not story and inner.story.kind and (blocks := inner.story.finish()):
            story.attached.append(Aside(inner.story.kind, blocks, place=inner.story.kind))
        if inner.purpose == "pict" != self._group.purpose:
            digits = re.sub(rb"[^0-9a-fA-F]", b"", self._picture).decode()
            content = bytes.fromhex(digits[: len(digits) // 2 * 2])
            story.attached.append(Picture(f"picture.{self._picture_kind}", lambda: content))

    def _word(self, word: str, number: int) -> None:
        group, was_optional = self._group, self._is_optional
        self._is_optional = word == "*"
        if word in _SKIPPED or (was_optional and word not in _ENTERED):
            group.purpose = "skip"
        elif word in _ASIDES:
            group.story, group.purpose = Story(_ASIDES[word]), ""
            group.look, group.kinds, group.link = _PLAIN, frozenset(), ""
        elif word in ("fonttbl", "info", "fldinst", "pict", *_PROPERTIES):
            group.purpose, self._picture, self._picture_kind = word, bytearray(), "wmf"
        elif word == "sp":  # a setting of a shape, which may be its picture
            group.purpose = word
        elif word == "u":
            self._text(chr(number % 0x10000))
            self._to_skip = group.substitutes
        elif word in _SIGNS:
            self._text(_SIGNS[word])
        elif word in _LOOKS:
            name, on, off = _LOOKS[word]
            group.look = structs.replace(group.look, **{name: on if number else off})
        elif word in _KINDS:
            group.kinds = group.kinds | {_KINDS[word]} if number else group.kinds - {_KINDS[word]}
        elif not self._layout(word, number):
            self._setting(word, number)

    def _layout(self, word: str, number: int) -> bool:
        story = self._group.story
        if word in _ENDS_PARAGRAPH and not self._group.purpose:
            story.end_paragraph()
        elif word == "cell":
            story.end_cell()
        elif word == "row":
            story.end_row()
        elif word == "nesttableprops":
            self._group.is_nested_row = True
        elif word in LAYOUT_WORDS and not self._group.is_nested_row:
            story.row_layout = story.row_layout.after(word, number)
        elif word in ("pard", "intbl") and not self._group.purpose:
            story.in_table = word == "intbl"
        else:
            return False
        return True

    def _setting(self, word: str, number: int) -> None:
        group = self._group
        match word:
            case "plain":
                group.look, group.kinds, group.font = _PLAIN, frozenset(), self._default_font
            case "f":
                group.font = number
            case "fs":
                group.look = structs.replace(group.look, size=number)
            case "up" | "dn":
                group.look = structs.replace(group.look, rise=number if word == "up" else -number)
            case "deff":
                group.font = self._default_font = number
            case "fcharset":
                self._charsets[group.font] = number
            case "ansicpg":
                self._code_page = f"cp{number}"
            case "uc":
                group.substitutes = max(number, 0)
            case "field":
                self._field = ""
            case "fldrslt" if link := _LINK.search(self._field):
                group.link = link[1]
            case "pngblip" | "jpegblip" | "emfblip":
                self._picture_kind = word.removesuffix("blip")
            case "object":
                self.losses.append(embedded_loss(self._source, "", "OLE"))

    def _bytes(self, written: bytes) -> None:
        if self._group.purpose == "pict":
            self._picture += written
            return
        data = _ESCAPE.sub(lambda c: bytes.fromhex(c[1].decode()) if c[1] else c[2] or b"", written)
        data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
        charset = self._charsets.get(self._group.font, 0)
        if charset == _SYMBOLS and data.strip() and not self._group.purpose:
            self._text("".join(chr(0xF000 + code) for code in data))
        else:
            self._text(decode_as(data, _CODE_PAGES.get(charset, self._code_page)))

    def _text(self, text: str) -> None:
        purpose, look = self._group.purpose, self._group.look
        if font := symbol_font(self._font_names.get(self._group.font, "").rstrip(";")):
            look = structs.replace(look, font=font)
        if purpose == "fonttbl":
            self._font_names[self._group.font] = (
                self._font_names.get(self._group.font, "") + text
            )[:64]
        elif purpose == "fldinst":
            self._field += text
        elif purpose in _PROPERTIES:
            self.properties[purpose] = self.properties.get(purpose, "") + text
        elif text and not purpose:
            self._write(text, look)

    def _write(self, text: str, look: Look) -> None:
        group, options = self._group, self._options
        if options.unwanted_change in group.kinds:
            self._note(left_out("tracked_change", self._source, ""))
        elif "hidden" in group.kinds and options.skip_hidden:
            self._note(left_out("hidden", self._source, ""))
        else:
            shown = group.kinds if options.track_changes == "show" else group.kinds & {"hidden"}
            if shown:
                look = structs.replace(look, kind=next(k for k in _KINDS.values() if k in shown))
            group.story.add(text, look, group.link)

    def _note(self, finding: Finding) -> None:
        if finding not in self.losses:
            self.losses.append(finding)
