"""The text that can be read on a PDF's pages.

A PDF may hold more: a converter draws what a cell cuts off all the same, and records the letter
behind each empty box that it draws for want of a font.
"""

import ctypes
import sys
from contextlib import closing

from pypdfium2 import PdfPage, PdfTextPage, raw

from sayso.documents.formats import identify
from sayso.documents.model import Source
from sayso.documents.pdf.geometry import Box, Frame
from sayso.documents.pdf.graphics import Drawn, clip_box, page_graphics, point_of
from sayso.documents.pdf.pdfium import open_page, open_pdf

_FRAME = Frame(0)
_SAME_SIZE = 0.004  # of an em; PDFium rounds each edge to a thousandth


def printed_text(source: Source) -> tuple[str, int]:
    """With the number of pages."""
    identify(source)  # refuses one that was cut short
    texts = []
    with open_pdf(source) as pdf:
        for index in range(len(pdf)):
            with open_page(pdf, index) as page, closing(page.get_textpage()) as letters:
                texts.append(_legible(page, letters))
    return "\n".join(texts), len(texts)


def _legible(page: PdfPage, letters: PdfTextPage) -> str:
    paper, handle = _box(*page.get_bbox()), letters.raw
    objects = page_graphics(page, _FRAME).texts
    cuts = {key: clip for key, drawn in objects.items() if (clip := _cutting(drawn, paper))}
    codes, last_at = [], {}
    for index in range(letters.count_chars()):
        clip = cuts.get(bytes(raw.FPDFText_GetTextObject(handle, index))) if cuts else None
        if not clip or _holds_middle(clip, _box(*letters.get_charbox(index))):
            codes.append(code := raw.FPDFText_GetUnicode(handle, index))
            last_at[code] = index
    boxes = {code for code, index in last_at.items() if _is_empty_box(letters, index, code)}
    text = "".join(chr(code) for code in codes if code not in boxes and code <= sys.maxunicode)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # halves are joined


def _box(left: float, bottom: float, right: float, top: float) -> Box:
    return _FRAME.box([(left, bottom), (right, top)])


def _cutting(drawn: Drawn, paper: Box) -> Box | None:
    """What is left of the page for this text, if some of the text is outside that."""
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(drawn.item, *sides)
    own = _box(*drawn.matrix.on_rect(*(side.value for side in sides)))
    clip = clip_box(drawn, _FRAME, paper)
    fits_across = clip.left <= own.left and own.right <= clip.right
    return None if fits_across and clip.top <= own.top and own.bottom <= clip.bottom else clip


def _holds_middle(clip: Box, letter: Box) -> bool:
    x, y = (letter.left + letter.right) / 2, (letter.top + letter.bottom) / 2
    return clip.left <= x <= clip.right and clip.top <= y <= clip.bottom


def _is_empty_box(letters: PdfTextPage, index: int, code: int) -> bool:
    """It has no glyph of its own in its font, and is as large as the one for unknown characters."""
    if not (item := raw.FPDFText_GetTextObject(letters, index)):
        return False
    font = raw.FPDFTextObj_GetFont(item)
    own, unknown = (raw.FPDFFont_GetGlyphPath(font, one, 1) for one in (code, 0))
    count = raw.FPDFGlyphPath_CountGlyphSegments(unknown) if unknown else 0
    if count <= 0 or (own and raw.FPDFGlyphPath_CountGlyphSegments(own) != count):
        return False
    segments = (raw.FPDFGlyphPath_GetGlyphPathSegment(unknown, n) for n in range(count))
    outline, drawn = _FRAME.box(map(point_of, segments)), _box(*letters.get_charbox(index))
    em = raw.FPDFText_GetFontSize(letters, index)
    sides = zip(_sides(outline), _sides(drawn), strict=True)
    return all(abs(theirs * em - ours) < _SAME_SIZE * em for theirs, ours in sides)


def _sides(box: Box) -> list[float]:
    """Whichever way up it is."""
    return sorted((box.width, box.height))
