"""A PDF's text without its layout, at a quarter of the cost, to choose the pages worth reading."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import compress, repeat
from typing import Any, NamedTuple

from pypdfium2 import PdfDocument, PdfiumError, PdfPage, PdfTextPage, raw

from sayso.documents.model import Source
from sayso.documents.pdf.annotations import Annotations
from sayso.documents.pdf.pdfium import LOCK, open_page, open_pdf, wide_text
from sayso.documents.pdf_lines import page_lines
from sayso.documents.symbols.fonts import symbol_font
from sayso.documents.symbols.private import has_private

_FEW_LETTERS = 200  # twice as many as the reader allows a scan
_NOT_LETTERS = re.compile("[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffd]")
_LETTER = re.compile(r"[^\W\d_]")
_SEGMENTS_OF_AN_OUTLINE = 20
_MOST_FORM_DEPTH = 15
# It is asked of every character, and checking its arguments would take most of the time.
_is_unmapped = ctypes.PYFUNCTYPE(ctypes.c_int)(
    ctypes.cast(raw.FPDFText_HasUnicodeMapError, ctypes.c_void_p).value or 0
)


class Skim(NamedTuple):
    """On the `doubtful` pages the reader may find more or other text, or name a loss."""

    pages: list[str]  # as `page_lines` gives them
    doubtful: list[int]
    bookmarks: str


def skim(source: Source) -> Skim:
    with open_pdf(source) as pdf:
        pages, doubtful, is_damaged = [], [], False
        for number in range(1, len(pdf) + 1):
            try:
                text, is_doubtful = _skim_page(pdf, number, source)
            except PdfiumError:
                text, is_doubtful, is_damaged = "", True, True
            pages.append(page_lines(text))
            doubtful += [number] if is_doubtful else []
        with LOCK:
            titles = "\n".join(wide_text(raw.FPDFBookmark_GetTitle, one) for one in pdf.get_toc())
            has_more = pdf.count_attachments() or pdf.get_formtype() == raw.FORMTYPE_XFA_FULL
    if is_damaged or has_more or has_private(titles):
        doubtful = list(range(1, len(pages) + 1))
    return Skim(pages, doubtful, titles)


def _skim_page(pdf: PdfDocument, number: int, source: Source) -> tuple[str, bool]:
    with open_page(pdf, number - 1) as page, closing(page.get_textpage()) as letters:
        text = letters.get_text_range(errors="replace")
        laid_over = Annotations(page, number, [], source)
        is_doubtful = laid_over.blocks or laid_over.losses or _is_garbled(letters, text)
        return text, bool(is_doubtful or _draws_other_text(page, letters, text))


def _is_garbled(letters: PdfTextPage, text: str) -> bool:
    count = letters.count_chars()
    if count != len(text) or _NOT_LETTERS.search(text) or has_private("".join(text.split())):
        return True
    unmapped = compress(text, map(_is_unmapped, repeat(letters.raw), range(count)))
    return not all(map(str.isspace, unmapped))


def _draws_other_text(page: PdfPage, letters: PdfTextPage, text: str) -> bool:
    """Whether it may be a scan, or has a font whose letters PDFium mistakes or leaves out."""
    count = raw.FPDFPage_CountObjects(page)
    items = [*map(raw.FPDFPage_GetObject, repeat(page.raw), range(count))]
    fonts: dict[bytes, tuple[Any, list[Any]]] = {}
    drawings = []
    for item, font in _with_fonts(items):
        if font:
            fonts.setdefault(bytes(font), (font, []))[1].append(item)
        else:
            drawings.append(item)
    if len("".join(text.split())) < _FEW_LETTERS and any(map(_may_show_letters, drawings)):
        return True
    return any(
        _has_symbols(font, own, letters) or _loses_letters(font, own)
        for font, own in fonts.values()
    )


def _may_show_letters(drawing: Any) -> bool:
    is_image: bool = raw.FPDFPageObj_GetType(drawing) == raw.FPDF_PAGEOBJ_IMAGE
    return is_image or bool(raw.FPDFPath_CountSegments(drawing) >= _SEGMENTS_OF_AN_OUTLINE)


def _with_fonts(items: list[Any], depth: int = 0) -> Iterator[tuple[Any, Any]]:
    """Each object, those in forms too, with its font. What is no text has a null one."""
    for item, font in zip(items, map(raw.FPDFTextObj_GetFont, items), strict=True):
        count = 0 if font or depth > _MOST_FORM_DEPTH else raw.FPDFFormObj_CountObjects(item)
        if count > 0:
            inside = [raw.FPDFFormObj_GetObject(item, index) for index in range(count)]
            yield from _with_fonts(inside, depth + 1)
        else:
            yield item, font


def _has_symbols(font: Any, items: list[Any], letters: PdfTextPage) -> bool:
    """Whether `items` draw a formula, or symbols that PDFium gives as letters. Bullets do not."""
    name = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    symbols = symbol_font(name.value.decode("latin-1"))
    if symbols != "symbol" and b"OpenSymbol" not in name.value:
        return bool(symbols)
    return any(_LETTER.search(wide_text(raw.FPDFTextObj_GetText, one, letters)) for one in items)


def _loses_letters(font: Any, items: list[Any]) -> bool:
    """In a font that is missing, words have no height, and a letter by itself no width either."""
    if raw.FPDFFont_GetIsEmbedded(font):
        return False
    left, bottom, right, top = sides = [ctypes.c_float() for _ in range(4)]
    to_sides, is_wide = [*map(ctypes.byref, sides)], set()
    for item in items:
        raw.FPDFPageObj_GetBounds(item, *to_sides)
        if top.value == bottom.value:
            is_wide.add(right.value - left.value > 0.01)
    return len(is_wide) == 2
