"""A DOC file's list definitions as DOCX has them, so that one counter numbers both."""

import re
import struct

from lxml import etree
from lxml.etree import SubElement

from sayso.documents.legacy.doc_text import DocFile
from sayso.documents.package import Element

_LISTS, _OVERRIDES = 0x2E2, 0x2EA
_ONE_LEVEL, _DIGITS_ONLY, _HAS_START, _HAS_FORMAT = 1, 4, 0x10, 0x20
_FIRST_STYLES = (
    "decimal upperRoman lowerRoman upperLetter lowerLetter ordinal cardinalText ordinalText hex "
    "chicago ideographDigital japaneseCounting aiueo iroha decimalFullWidth decimalHalfWidth "
    "japaneseLegal japaneseDigitalTenThousand decimalEnclosedCircle decimalFullWidth2 "
    "aiueoFullWidth irohaFullWidth decimalZero bullet ganada chosung decimalEnclosedFullstop "
    "decimalEnclosedParen decimalEnclosedCircleChinese ideographEnclosedCircle "
    "ideographTraditional ideographZodiac"
)
_STYLES = dict(enumerate(_FIRST_STYLES.split())) | {
    41: "koreanDigital", 42: "koreanCounting", 43: "koreanLegal", 44: "koreanDigital2", 255: "none",
}  # fmt: skip


def numbering_part(file: DocFile) -> Element:
    root = etree.Element("numbering")
    table = file.table(_LISTS, to_the_end=True)  # its stated size leaves out the levels
    count = int.from_bytes(table[:2], "little")
    position = 2 + 28 * count
    for index in range(count):
        key, flags = struct.unpack_from("<I22xB", table, 2 + 28 * index)
        definition = SubElement(root, "abstractNum", abstractNumId=str(key))
        for depth in range(1 if flags & _ONE_LEVEL else 9):
            position = _level(table, position, SubElement(definition, "lvl", ilvl=str(depth)))

    table = file.table(_OVERRIDES)
    count = int.from_bytes(table[:4], "little")
    position = 4 + 16 * count
    for index in range(count):
        key, overrides = struct.unpack_from("<I8xB", table, 4 + 16 * index)
        instance = SubElement(root, "num", numId=str(index + 1))
        SubElement(instance, "abstractNumId", val=str(key))
        position += 4
        for _ in range(overrides):
            start, flags = struct.unpack_from("<iI", table, position)
            position += 8
            override = SubElement(instance, "lvlOverride", ilvl=str(flags & 15))
            if flags & _HAS_FORMAT:
                (start,) = struct.unpack_from("<i", table, position)
                position = _level(table, position, SubElement(override, "lvl"))
            if flags & _HAS_START:
                SubElement(override, "startOverride", val=str(start))
    return root


def _level(table: bytes, position: int, level: Element) -> int:
    """Fills in `level`, and says where the next one starts."""
    start, style, flags, *skipped = struct.unpack_from("<iBB18xBB", table, position)
    position += 28 + sum(skipped)
    end: int = position + 2 + 2 * struct.unpack_from("<H", table, position)[0]
    text = table[position + 2 : end].decode("utf-16-le", "replace")
    pattern = re.sub("[\x00-\x08]", lambda found: f"%{ord(found[0]) + 1}", text)
    SubElement(level, "start", val=str(start))
    SubElement(level, "numFmt", val=_STYLES.get(style, f"style {style}"))
    SubElement(level, "lvlText", val=re.sub("[\x00-\x1f\ufffe\uffff]", " ", pattern))
    if flags & _DIGITS_ONLY:
        SubElement(level, "isLgl")
    return end
