"""Text in a font that is neither in the file nor on this computer.

Its glyphs have no size, so PDFium's text leaves out each letter or digit that stands alone.
"""

import ctypes
from collections.abc import Iterable
from typing import Any

from pypdfium2 import PdfTextPage, raw

from sayso.documents.pdf.graphics import FontTexts
from sayso.documents.pdf.pdfium import wide_text

_NARROWEST_READ = 0.01  # points; PDFium leaves out a narrower text


def may_be_missing(font: FontTexts) -> bool:
    return not raw.FPDFFont_GetIsEmbedded(font.handle)


def restore_lone_letters(fonts: Iterable[FontTexts], letters: PdfTextPage) -> bool:
    """Gives a size to the texts that `letters` lacks. If any, the page is to be read again."""
    lost = [item for font in filter(may_be_missing, fonts) for item in _lost(font.texts, letters)]
    for item in lost:
        mode = raw.FPDFTextObj_GetTextRenderMode(item)
        raw.FPDFTextObj_SetTextRenderMode(item, raw.FPDF_TEXTRENDERMODE_STROKE)
        raw.FPDFPageObj_SetStrokeWidth(item, 1)
        raw.FPDFPageObj_Transform(item, 1, 0, 0, 1, 0, 0)  # measures it anew, with the outline
        raw.FPDFTextObj_SetTextRenderMode(item, mode)
    return bool(lost)


def _lost(texts: list[Any], letters: PdfTextPage) -> list[Any]:
    """Those of one font that were left out, unless it has its glyphs: then they are spaces."""
    left, bottom, right, top = sides = [ctypes.c_float() for _ in range(4)]
    to_sides, read, unread, has_flat_word = [*map(ctypes.byref, sides)], [], [], False
    for item in texts:
        raw.FPDFPageObj_GetBounds(item, *to_sides)
        if right.value - left.value < _NARROWEST_READ:
            unread.append(item)
        elif top.value != bottom.value:
            read.append(item)
        elif not has_flat_word:
            has_flat_word = bool(_text(item, letters))
    if not unread or has_flat_word:
        return unread
    # What stands in for a Korean font may have Hangul and no digits, so only Latin words count.
    words = (_text(item, letters) for item in read)
    return [] if any(word and word.isascii() for word in words) else unread


def _text(item: Any, letters: PdfTextPage) -> str:
    return wide_text(raw.FPDFTextObj_GetText, item, letters).strip()
