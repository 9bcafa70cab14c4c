"""A page's words with their boxes and looks. Only a word's two ends are measured, for speed."""

import ctypes
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, repeat
from typing import Any, NamedTuple

from pypdfium2 import PdfTextPage, raw

from sayso.documents.pdf.geometry import UNKNOWN, Frame, Word
from sayso.documents.pdf.graphics import FontTexts
from sayso.documents.pdf.pdfium import wide_text
from sayso.documents.symbols.fonts import as_private, in_font, private_in_font, symbol_font
from sayso.documents.symbols.private import has_private, with_known_symbols

_SPACES = r" \t\r\n\xa0\u2000-\u200b\u3000"
# PDFium turns a hyphen that ends a line into one of these, and leaves out the line break.
_HYPHENS = r"\x02\ufffe"
_CONTROLS = r"\x00-\x1f\x7f-\x9f"
_WORD = re.compile(rf"[^{_SPACES}{_HYPHENS}]+[{_HYPHENS}]?|[{_HYPHENS}]")
# A private-use character or two are symbols, and more are a font's own codes.
_NOT_LETTERS = re.compile(rf"[{_CONTROLS}]|[\ue000-\uf8ff]{{3,}}")
_UNKNOWN_IN_A_WORD = re.compile(rf"[{_CONTROLS}{UNKNOWN}](?<![{_SPACES}{_HYPHENS}])")
_SURROGATE = re.compile("[\ud800-\udfff]")
_RESPELLED = str.maketrans(
    {
        "\x02": "-",
        "\ufffe": "-",
        "\xad": "-",
        "ﬀ": "ff",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
    }
)
_BOLD = re.compile(rb"bold|black|heavy|cmbx|sfbx|-medi\b", re.IGNORECASE)
_ITALIC = re.compile(rb"ital|oblique|cmti|sfti", re.IGNORECASE)
_MATH = re.compile(rb"cmmi|cmex|math|mt-?extra", re.IGNORECASE)
_LATIN = re.compile("[A-Za-z]+")
# LibreOffice draws a missing symbol font with its own, which has no Latin letters. The file then
# has the letter that was typed, and does not say in which font: "m" may be μ or ❍.
_STAND_IN = "opensymbol"
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_SMALLEST_LEGIBLE = 0.9  # points
_LETTER = re.compile(r"[^\W\d_]")
# It is asked of every character, and checking its arguments would take most of the time.
_is_unmapped = ctypes.PYFUNCTYPE(ctypes.c_int)(
    ctypes.cast(raw.FPDFText_HasUnicodeMapError, ctypes.c_void_p).value or 0
)


class _Font(NamedTuple):
    bold: bool
    italic: bool
    symbols: str
    is_math: bool


class _Look(NamedTuple):
    size: float
    angle: int
    bold: bool
    italic: bool
    symbols: str  # a symbol font
    is_unpainted: bool


class TextLayer:
    """`has_math` is known once the words have been read."""

    def __init__(self, text_page: PdfTextPage) -> None:
        self.has_math = False
        self._text, self._handle = _characters(text_page), text_page.raw
        self._looks: dict[bytes, _Look] = {}
        self._x, self._y, self._box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        self._matrix, self._name = raw.FS_MATRIX(), ctypes.create_string_buffer(256)

    def words(self) -> list[Word]:
        text, handle, x, y, box = self._text, self._handle, self._x, self._y, self._box
        # Made once: ctypes takes longer to make a pointer than PDFium to fill it.
        to_x, to_y, to_box = map(ctypes.byref, (x, y, box))
        is_unmapped, looks = raw.FPDFText_HasUnicodeMapError, self._looks
        words = []
        for first, end, is_mixed in self._spans():
            drawn_by = raw.FPDFText_GetTextObject(handle, first)
            if (key := bytes(drawn_by)) not in looks:
                looks[key] = self._look(first, drawn_by)
            size, angle, bold, italic, symbols, is_unpainted = looks[key]
            raw.FPDFText_GetCharOrigin(handle, first, to_x, to_y)
            raw.FPDFText_GetLooseCharBox(handle, end - 1, to_box)
            if angle:
                frame = Frame(angle)
                left, baseline = frame.point(x.value, y.value)
                right = frame.box([(box.left, box.top), (box.right, box.bottom)]).right
            else:
                left, baseline, right = x.value, -y.value, box.right
            is_tiny = size < _SMALLEST_LEGIBLE
            size = 1 if size < 1 else size
            if not left <= right < math.inf:  # right to left, or a font without widths
                left, right = min(left, right), min(left, right) + abs(right - left) + size / 2
            letters = text[first:end]
            if (
                symbols
                or is_mixed
                or is_unmapped(handle, first) == 1
                or is_unmapped(handle, end - 1) == 1
            ):
                letters = "".join(map(self._letter, range(first, end)))
            if not math.isfinite(left + right + baseline + size):
                left, right, baseline, size = 0, 1, 0, 1
            top, bottom = baseline - 0.8 * size, baseline + 0.2 * size
            is_spaced = text.startswith(" \r", end)
            words.append(
                Word(
                    left, top, right, bottom, spelled(letters), first, angle, bold, italic, "",
                    is_spaced, key, is_unpainted, is_tiny,
                )
            )  # fmt: skip
        return words

    def _spans(self) -> Iterator[tuple[int, int, bool]]:
        """Each word, and whether a symbol font draws a part of it.

        One is cut where its baseline moves, so that 10² does not read as 102.
        """
        handle, x, y = self._handle, self._x, self._y
        to_x, to_y = map(ctypes.byref, (x, y))
        for found in _WORD.finditer(self._text):
            first, end = found.span()
            is_mixed = False
            if end - first > 1 and raw.FPDFText_CountRects(handle, first, end - first) > 1:
                is_mixed = self._has_symbols(first, end)
                before = math.nan, math.nan
                for index in range(first, end):
                    raw.FPDFText_GetCharOrigin(handle, index, to_x, to_y)
                    here = x.value, y.value
                    if abs(here[1] - before[1]) > 1 and abs(here[0] - before[0]) > 1:
                        yield first, index, is_mixed
                        first = index
                    before = here
            yield first, end, is_mixed

    def _has_symbols(self, first: int, end: int) -> bool:
        """Hangul and Han are in no symbol font, so their fonts need not be asked."""
        maybe = (n for n in range(first + 1, end) if not "\u2200" <= self._text[n] < "\ue000")
        return any(self._font_at(index).symbols for index in maybe)

    def _letter(self, index: int) -> str:
        """A symbol font's character may be given by its code, as a letter or a private one."""
        letter, font = self._text[index], self._font_at(index).symbols
        is_unmapped = raw.FPDFText_HasUnicodeMapError(self._handle, index) == 1
        if not font:
            return UNKNOWN if is_unmapped else letter
        if is_unmapped and not has_private(letter):  # it may be the number of a glyph
            return UNKNOWN
        if font == _STAND_IN:
            return as_private(letter) if _LATIN.match(letter) else letter
        if font == "symbol" and not _LATIN.match(letter):  # °, ± and × are what they seem
            return private_in_font(letter, font)
        return in_font(letter, font)

    def _font_at(self, index: int) -> _Font:
        self._name[0] = b"\0"
        raw.FPDFText_GetFontInfo(self._handle, index, self._name, len(self._name), None)
        return _font(self._name.value)

    def _look(self, index: int, drawn_by: Any) -> _Look:
        handle, matrix, box, font = self._handle, self._matrix, self._box, self._font_at(index)
        self.has_math |= font.is_math
        raw.FPDFText_GetMatrix(handle, index, matrix)
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        nominal = raw.FPDFText_GetFontSize(handle, index)
        size = abs(nominal) * math.hypot(matrix.c, matrix.d)
        if not size > (measured := min(box.top - box.bottom, box.right - box.left)) / 4:
            size = max(measured, box.top - box.bottom)  # a Type 3 font has a scale of its own
        turn = math.degrees(math.atan2(matrix.b * nominal, matrix.a * nominal))
        angle = round(turn / 5) * 5 % 360 if math.isfinite(turn) else 0
        # Most Korean fonts have no bold or italic face, so programs outline or slant the plain one.
        mode = raw.FPDFTextObj_GetTextRenderMode(drawn_by)
        bold = font.bold or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        italic = font.italic or (not angle and abs(matrix.c) > 0.15 * abs(matrix.d))
        return _Look(size, angle, bold, italic, font.symbols, mode in _UNPAINTED)


def may_read_otherwise(text: str, letters: PdfTextPage, fonts: list[FontTexts]) -> bool:
    """Whether `TextLayer` may give other letters than `text`, which is PDFium's for `letters`."""
    count = letters.count_chars()
    if count != len(text) or _UNKNOWN_IN_A_WORD.search(text) or has_private("".join(text.split())):
        return True
    unmapped = compress(text, map(_is_unmapped, repeat(letters.raw), range(count)))
    return not all(map(str.isspace, unmapped)) or any(_draws_symbols(f, letters) for f in fonts)


def _draws_symbols(font: FontTexts, letters: PdfTextPage) -> bool:
    """Symbols that PDFium gives as letters. A font that draws only bullets or signs has none."""
    name = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font.handle, name, len(name))
    if (symbols := _font(name.value).symbols) not in ("symbol", _STAND_IN):
        return bool(symbols)
    texts = (wide_text(raw.FPDFTextObj_GetText, item, letters) for item in font.texts)
    return any(map(_LETTER.search, texts))


@lru_cache(256)
def _font(name: bytes) -> _Font:
    return _Font(
        bool(_BOLD.search(name)),
        bool(_ITALIC.search(name)),
        _STAND_IN if b"OpenSymbol" in name else symbol_font(name.decode("latin-1")),
        bool(_MATH.search(name)),
    )


def _characters(text_page: PdfTextPage) -> str:
    """One for each of PDFium's indices. Its text function leaves out those that do not print."""
    count = text_page.count_chars()
    text: str = text_page.get_text_range(errors="replace") if count > 0 else ""
    if len(text) == count:
        return text
    codes = (raw.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join([chr(code) if 0 < code <= 0x10FFFF else UNKNOWN for code in codes])


def spelled(text: str) -> str:
    """As a person would type it."""
    if text.isascii() and text.isprintable():
        return text
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = with_known_symbols(text).translate(_RESPELLED)
    return _NOT_LETTERS.sub(lambda found: UNKNOWN * len(found[0]), text)
