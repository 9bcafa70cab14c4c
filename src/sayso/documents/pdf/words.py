"""A page's words with their boxes and looks. Only a word's two ends are measured, for speed."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from pypdfium2 import PdfPage, PdfTextPage, raw

from sayso.documents.pdf.geometry import UNKNOWN, Frame, Word

# PDFium turns a hyphen that ends a line into one of these two, and leaves out the line break.
_WORD = re.compile(r"[^ \t\r\n\xa0\u2000-\u200b\u3000\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
# A private-use character or two are symbols, and more are a font's own codes.
_NOT_LETTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]|[\ue000-\uf8ff]{3,}")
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


class _Look(NamedTuple):
    size: float
    angle: int
    frame: Frame
    bold: bool
    italic: bool


def page_words(page: PdfPage) -> list[Word]:
    with closing(page.get_textpage()) as text_page:
        text, handle = _characters(text_page), text_page.raw
        looks: dict[bytes, _Look] = {}
        x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        is_unmapped = raw.FPDFText_HasUnicodeMapError
        words = []
        for first, end in _spans(text, handle):
            drawn_by = raw.FPDFText_GetTextObject(handle, first)
            if (look := looks.get(key := bytes(drawn_by))) is None:
                look = looks[key] = _look(handle, first, drawn_by)
            size, angle, frame, bold, italic = look
            raw.FPDFText_GetCharOrigin(handle, first, x, y)
            raw.FPDFText_GetLooseCharBox(handle, end - 1, box)
            if angle:
                left, baseline = frame.point(x.value, y.value)
                right = frame.box([(box.left, box.top), (box.right, box.bottom)]).right
            else:
                left, baseline, right = x.value, -y.value, box.right
            if not left <= right < math.inf:  # right to left, or a font without widths
                left, right = min(left, right), min(left, right) + abs(right - left) + size / 2
            letters = text[first:end]
            if 1 in (is_unmapped(handle, first), is_unmapped(handle, end - 1)):
                letters = "".join(
                    [UNKNOWN if is_unmapped(handle, n) else text[n] for n in range(first, end)]
                )
            if not math.isfinite(left + right + baseline + size):
                left, right, baseline, size = 0, 1, 0, 1
            top, bottom = baseline - 0.8 * size, baseline + 0.2 * size
            word = Word(left, top, right, bottom, spelled(letters), first, angle, bold, italic)
            word.spaced = text.startswith(" \r", end)
            words.append(word)
        return words


def _spans(text: str, handle: Any) -> Iterator[tuple[int, int]]:
    """Each word. One is cut where its baseline moves, so that 10² does not read as 102."""
    x, y = ctypes.c_double(), ctypes.c_double()
    for found in _WORD.finditer(text):
        first, end = found.span()
        if end - first > 1 and raw.FPDFText_CountRects(handle, first, end - first) > 1:
            before = math.nan, math.nan
            for index in range(first, end):
                raw.FPDFText_GetCharOrigin(handle, index, x, y)
                if min(abs(x.value - before[0]), abs(y.value - before[1])) > 1:
                    yield first, index
                    first = index
                before = x.value, y.value
        yield first, end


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
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _NOT_LETTERS.sub(lambda found: UNKNOWN * len(found[0]), text.translate(_RESPELLED))


def _look(handle: Any, index: int, drawn_by: Any) -> _Look:
    matrix, box, name = raw.FS_MATRIX(), raw.FS_RECTF(), ctypes.create_string_buffer(256)
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetLooseCharBox(handle, index, box)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    nominal = raw.FPDFText_GetFontSize(handle, index)
    size = abs(nominal) * math.hypot(matrix.c, matrix.d)
    if not size > (measured := min(box.top - box.bottom, box.right - box.left)) / 4:
        size = max(measured, box.top - box.bottom)  # a Type 3 font has a scale of its own
    turn = math.degrees(math.atan2(matrix.b * nominal, matrix.a * nominal))
    angle = round(turn / 5) * 5 % 360 if math.isfinite(turn) else 0
    # Most Korean fonts have no bold or italic face, so programs outline or slant the plain one.
    is_outlined = raw.FPDFTextObj_GetTextRenderMode(drawn_by) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    is_slanted = not angle and abs(matrix.c) > 0.15 * abs(matrix.d)
    bold = is_outlined or bool(_BOLD.search(name.value))
    return _Look(
        max(size, 1), angle, Frame(angle), bold, is_slanted or bool(_ITALIC.search(name.value))
    )
