"""What a 한글 document's header says about its text: looks, outline levels and numbering."""

import re
import unicodedata
from typing import NamedTuple

from msgspec import Struct

from sayso.documents.looks import Look
from sayso.documents.numerals import numeral
from sayso.documents.package import Element, integer, name_of
from sayso.documents.symbols.fonts import TICK_BOXES, private_in_font, symbol_font

# In the order of HWP 5's codes for them.
NUMBER_FORMATS = {
    "DIGIT": "decimal",
    "CIRCLED_DIGIT": "decimalEnclosedCircle",
    "ROMAN_CAPITAL": "upperRoman",
    "ROMAN_SMALL": "lowerRoman",
    "LATIN_CAPITAL": "upperLetter",
    "LATIN_SMALL": "lowerLetter",
    "CIRCLED_LATIN_CAPITAL": "upperLetterEnclosedCircle",
    "CIRCLED_LATIN_SMALL": "lowerLetterEnclosedCircle",
    "HANGUL_SYLLABLE": "ganada",
    "CIRCLED_HANGUL_SYLLABLE": "ganadaEnclosedCircle",
    "HANGUL_JAMO": "chosung",
    "CIRCLED_HANGUL_JAMO": "chosungEnclosedCircle",
    "HANGUL_PHONETIC": "koreanCounting",
    "IDEOGRAPH": "chineseCounting",
    "CIRCLED_IDEOGRAPH": "ideographEnclosedCircle",
    "DECAGON_CIRCLE": "koreanTraditional",
    "DECAGON_CIRCLE_HANJA": "ideographTraditional",
}
SYMBOLS_FONT = "wingdings"  # what 한글 draws private-use symbols in, whatever the font of the text
_LEVELS = 10
_HEADING_STYLE = re.compile(r"(?:제목|heading|title) ?([1-9])?", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\^(10|[1-9nN])")
# 한글 also writes shapes such as `3D` on text that it does not strike out.
_STRIKES = re.compile("SOLID|DOT|.*DASH.*|CIRCLE|.*SLIM.*|.*WAVE")


class Level(NamedTuple):
    template: str  # `^2` stands for the number of level 2, `^n` for 1.1.1 and `^N` for 1.1.1.
    format: str = "DIGIT"
    start: int = 1


class Head(NamedTuple):
    kind: str  # OUTLINE, NUMBER or BULLET
    definition: str  # the id of a numbering or a bullet
    level: int  # from 0


class Styles(Struct):
    """Each table is keyed by the id that paragraphs and runs refer to."""

    looks: dict[str, Look] = {}
    heads: dict[str, Head] = {}
    numberings: dict[str, dict[int, Level]] = {}
    bullets: dict[str, str] = {}
    names: dict[str, str] = {}

    def heading_level(self, style: str) -> int:
        found = _HEADING_STYLE.fullmatch(self.names.get(style, ""))
        return int(found[1] or 1) if found else 0


class Numbering:
    """Counts paragraphs in reading order. `outline` is the numbering of the section's outline."""

    def __init__(self, styles: Styles) -> None:
        self.outline = ""
        self._styles = styles
        self._counts: dict[str, list[int]] = {}

    def next_marker(self, head: Head) -> str:
        if head.kind == "BULLET":
            sign = self._styles.bullets.get(head.definition, "")[:1]
            if (box := private_in_font(sign, SYMBOLS_FONT)) in TICK_BOXES:
                return box
            # A private-use character is a picture in a symbol font.
            return sign if sign.strip() and unicodedata.category(sign)[0] != "C" else "-"
        key = self.outline if head.kind == "OUTLINE" else head.definition
        defined = self._styles.numberings.get(key, {})
        levels = [defined.get(level, Level("^N")) for level in range(_LEVELS)]
        depth = min(max(head.level, 0), _LEVELS - 1)
        earlier = self._counts.get(key, [])
        counts = earlier[:depth] + [level.start for level in levels[len(earlier[:depth]) :]]
        if depth < len(earlier):
            counts[depth] = earlier[depth] + 1
        self._counts[key] = counts[: depth + 1]

        def fill(found: re.Match[str]) -> str:
            if found[1] in "nN":
                return ".".join(map(str, counts[: depth + 1])) + ("." if found[1] == "N" else "")
            level = int(found[1]) - 1
            return shown_number(counts[level], levels[level].format)

        return _PLACEHOLDER.sub(fill, levels[depth].template).strip()


def shown_number(number: int, format: str) -> str:
    return numeral(number, NUMBER_FORMATS.get(format, "decimal"))


def read_styles(header: Element) -> Styles:
    styles = Styles()
    latin_fonts = {
        font.get("id", ""): font.get("face", "")
        for font in header.iterfind(".//{*}fontface[@lang='LATIN']/{*}font")
    }
    for element in header.iter("{*}charPr", "{*}paraPr", "{*}numbering", "{*}bullet", "{*}style"):
        key = element.get("id", "")
        match name_of(element):
            case "charPr":
                styles.looks[key] = _look(element, latin_fonts)
            case "paraPr":
                head = next(element.iter("{*}heading"), None)
                if head is not None and (kind := head.get("type", "NONE")) != "NONE":
                    level = integer(head.get("level"))
                    styles.heads[key] = Head(kind, head.get("idRef", ""), level)
            case "numbering":
                styles.numberings[key] = {
                    integer(level.get("level"), 1) - 1: Level(
                        level.text or "", level.get("numFormat", ""), integer(level.get("start"), 1)
                    )
                    for level in element.iter("{*}paraHead")
                }
            case "bullet":
                styles.bullets[key] = element.get("char", "")
            case _:
                styles.names[key] = element.get("name", "")
    return styles


def _look(properties: Element, latin_fonts: dict[str, str]) -> Look:
    shapes = {name_of(child): child.get("shape", "") for child in properties}
    latin = {name_of(child): child.get("latin", "") for child in properties}
    look = text_look(
        latin_fonts.get(latin.get("fontRef", ""), ""),
        integer(properties.get("height")),
        integer(latin.get("relSz"), 100),
        integer(latin.get("offset")),
    )
    look.bold, look.italic = "bold" in shapes, "italic" in shapes
    look.struck = bool(_STRIKES.fullmatch(shapes.get("strikeout", "")))
    look.script = "sup" if "supscript" in shapes else "sub" if "subscript" in shapes else ""
    return look


def text_look(font: str = "", height: int = 0, scale: int = 100, offset: int = 0) -> Look:
    """From the settings for Latin letters and digits. `scale` and `offset` are % of `height`.

    A positive offset lowers the text.
    """
    height, scale, offset = (min(max(n, -(10**6)), 10**6) for n in (height, scale, offset))
    size, rise = height * scale / 100, -height * offset / 100
    return Look(font=symbol_font(font), private_font=SYMBOLS_FONT, rise=rise, size=size)
