"""A DOC file's blocks, and the stored paragraphs that office-oxide's model lacks ([MS-DOC] 2.4.1)."""

import re
import struct

import olefile

from sayso.contract.language import tr
from sayso.documents.legacy.elements import Elements, Node, letters
from sayso.documents.model import Aside, AsideKind, Block, loss
from sayso.documents.pieces import pieces, text_of

_WORD_97 = 0xC1
_SECOND_TABLE, _ONE_BYTE = 1 << 9, 1 << 30
_CLX = 0x1A2
_FIELD_MARK = re.compile("([\x13\x14\x15])")
_EXCERPT = 40


def doc_blocks(model: Node, ole: olefile.OleFileIO, elements: Elements) -> list[Block]:
    blocks: list[Block] = []
    margins: set[tuple[AsideKind, str]] = set()
    count = 0
    for section in model["sections"]:
        for name, value in section.items():
            if value and name.endswith(("header", "footer")):
                kind: AsideKind = "header" if name.endswith("header") else "footer"
                inside = elements.blocks(value["content"], kind)
                if (key := (kind, text_of(inside))) not in margins:
                    margins.add(key)
                    blocks.append(Aside(kind, inside, place=kind))
        for node in section["elements"]:
            count += 1
            blocks += elements.blocks([node], f"paragraph {count}")
    _name_losses(blocks, _stored_text(ole), elements)
    return blocks


def _name_losses(blocks: list[Block], stored: str, elements: Elements) -> None:
    source = elements.source
    suggestion = tr("Save it as DOCX, which keeps this.", "DOCX로 다시 저장하면 모두 변환됩니다.")
    if elements.lists:
        message = tr(
            "Lists are given as bullets, without their numbers.",
            "목록의 번호는 읽지 못해 글머리표로 적었습니다.",
        )
        elements.losses.append(loss("numbering", source, elements.lists[0], message, suggestion))
    places = {letters(line): place for place, text in pieces(blocks) for line in text.splitlines()}
    everything, place = "".join(letters(text) for _, text in pieces(blocks)), ""
    for paragraph in re.split("[\r\x07\x0b\x0c]", _without_field_codes(stored)):
        text = letters(paragraph)
        if text in places:
            place = places[text] if text else place
        elif not text.isdigit() and text not in everything:
            message = tr(
                "Part of a paragraph near here, such as a tracked deletion, was not converted.",
                "이 근처 문단의 일부(변경 추적으로 지운 글 등)를 변환하지 못했습니다.",
            )
            finding = loss("text", source, place, message, suggestion)
            finding.actual = "".join(filter(str.isprintable, paragraph))[:_EXCERPT]
            elements.losses.append(finding)


def _stored_text(ole: olefile.OleFileIO) -> str:
    """The body, then notes, headers, comments and text boxes, as the piece table lists them."""
    document = ole.openstream("WordDocument").read()
    version, flags = struct.unpack_from("<2xH6xH", document)
    if version < _WORD_97:
        return ""
    table = ole.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()
    (position,) = struct.unpack_from("<I", document, _CLX)
    while table[position : position + 1] == b"\x01":  # formatting, which comes first
        position += 3 + struct.unpack_from("<H", table, position + 1)[0]
    count = struct.unpack_from("<I", table, position + 1)[0] // 12
    starts = struct.unpack_from(f"<{count + 1}I", table, position + 5)
    parts, room = [], len(document)
    for index in range(count):
        (offset,) = struct.unpack_from("<2xI", table, position + 9 + 4 * count + 8 * index)
        length = min(max(starts[index + 1] - starts[index], 0), room)
        room -= length
        if offset & _ONE_BYTE:
            offset = (offset ^ _ONE_BYTE) // 2
            parts.append(document[offset : offset + length].decode("cp1252", "replace"))
        else:
            parts.append(document[offset : offset + 2 * length].decode("utf-16-le", "replace"))
    return "".join(parts)


def _without_field_codes(text: str) -> str:
    """A field is a begin mark, its code, a separator, its result and an end mark."""
    shown = []
    in_code: list[bool] = []
    for part in _FIELD_MARK.split(text):
        if part == "\x13":
            in_code.append(True)
        elif part == "\x14":
            in_code[-1:] = [len(in_code) > 1 and in_code[-2]]
        elif part == "\x15":
            del in_code[-1:]
        elif not (in_code and in_code[-1]):
            shown.append(part)
    return "".join(shown)
