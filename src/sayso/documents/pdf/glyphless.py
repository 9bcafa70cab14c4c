"""Text in a font that is neither in the file nor on this computer.

Its glyphs have no size, so PDFium's text leaves out each letter or digit that stands alone.
"""

import ctypes
from collections.abc import Mapping
from typing import Any

from pypdfium2 import raw

from sayso.documents.pdf.geometry import Word
from sayso.documents.pdf.graphics import Drawn


def restore_lone_letters(texts: Mapping[bytes, Drawn], words: list[Word]) -> bool:
    """Gives a size to those of `texts` that `words` lack. If any, the text is to be read again."""
    read = texts.keys() & {word.drawn_by for word in words}
    unread = (texts[key].item for key in texts.keys() - read)
    lost = [item for item in unread if not raw.FPDFFont_GetIsEmbedded(_font(item))]
    if not lost:
        return False
    # A space has no size in any font, so the font is judged by its words. What stands in for a
    # Korean font may have Hangul and no digits, so only Latin words show that it is whole.
    latin = read - {word.drawn_by for word in words if not word.text.isascii()}
    missing = {bytes(_font(texts[key].item)) for key in read if _is_flat(texts[key].item)}
    whole = {bytes(_font(texts[key].item)) for key in latin} - missing
    lost = [item for item in lost if bytes(_font(item)) not in whole and _is_flat(item)]
    for item in lost:
        mode = raw.FPDFTextObj_GetTextRenderMode(item)
        raw.FPDFTextObj_SetTextRenderMode(item, raw.FPDF_TEXTRENDERMODE_STROKE)
        raw.FPDFPageObj_SetStrokeWidth(item, 1)
        raw.FPDFPageObj_Transform(item, 1, 0, 0, 1, 0, 0)  # measures it anew, with the outline
        raw.FPDFTextObj_SetTextRenderMode(item, mode)
    return bool(lost)


def _font(item: Any) -> Any:
    return raw.FPDFTextObj_GetFont(item)


def _is_flat(item: Any) -> bool:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    raw.FPDFPageObj_GetBounds(item, left, bottom, right, top)
    return top.value == bottom.value
