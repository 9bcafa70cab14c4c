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
from sayso.documents.pdf.geometry import Frame, Word
from sayso.documents.pdf.glyphless import restore_lone_letters
from sayso.documents.pdf.graphics import page_graphics
from sayso.documents.pdf.pdfium import LOCK, open_page, open_pdf, wide_text
from sayso.documents.pdf_lines import page_lines
from sayso.documents.symbols.fonts import symbol_font
from sayso.documents.symbols.private import has_private

_FEW_LETTERS = 200  # twice as many as the reader allows a scan
_NOT_LETTERS = re.compile("[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffd]")
_LETTER = re.compile(r"[^\W\d_]")
_SEGMENTS_OF_AN_OUTLINE = 20
_NARROWEST_READ = 0.01  # points; PDFium leaves out a narrower text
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


class _Font(NamedTuple):
    handle: Any
    texts: list[Any]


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
    with open_page(pdf, number - 1) as page:
        fonts, drawings = _objects_of(page)
        _restore_lone_letters(page, fonts)
        with closing(page.get_textpage()) as letters:
            text = letters.get_text_range(errors="replace")
            laid_over = Annotations(page, number, [], source)
            is_short = len("".join(text.split())) < _FEW_LETTERS
            return text, (
                bool(laid_over.blocks or laid_over.losses)
                or (is_short and any(map(_may_show_letters, drawings)))
                or _is_garbled(letters, text)
                or any(_has_symbols(font, letters) for font in fonts)
            )


def _is_garbled(letters: PdfTextPage, text: str) -> bool:
    count = letters.count_chars()
    if count != len(text) or _NOT_LETTERS.search(text) or has_private("".join(text.split())):
        return True
    unmapped = compress(text, map(_is_unmapped, repeat(letters.raw), range(count)))
    return not all(map(str.isspace, unmapped))


def _objects_of(page: PdfPage) -> tuple[list[_Font], list[Any]]:
    """Its texts by font, and all else that it draws."""
    count = raw.FPDFPage_CountObjects(page)
    items = [*map(raw.FPDFPage_GetObject, repeat(page.raw), range(count))]
    fonts: dict[bytes, _Font] = {}
    drawings = []
    for item, font in _with_fonts(items):
        if not font:
            drawings.append(item)
        elif (key := bytes(font)) in fonts:
            fonts[key].texts.append(item)
        else:
            fonts[key] = _Font(font, [item])
    return list(fonts.values()), drawings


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


def _has_symbols(font: _Font, letters: PdfTextPage) -> bool:
    """Whether it draws a formula, or symbols that PDFium gives as letters. Bullets do not."""
    name = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font.handle, name, len(name))
    symbols = symbol_font(name.value.decode("latin-1"))
    if symbols != "symbol" and b"OpenSymbol" not in name.value:
        return bool(symbols)
    texts = (wide_text(raw.FPDFTextObj_GetText, item, letters) for item in font.texts)
    return any(map(_LETTER.search, texts))


def _restore_lone_letters(page: PdfPage, fonts: list[_Font]) -> None:
    """In a font that is missing, words have no height, and a letter by itself no width either."""
    left, bottom, right, top = sides = [ctypes.c_float() for _ in range(4)]
    to_sides, read, has_flat, has_lost = [*map(ctypes.byref, sides)], [], False, False
    for font in fonts:
        for item in () if raw.FPDFFont_GetIsEmbedded(font.handle) else font.texts:
            raw.FPDFPageObj_GetBounds(item, *to_sides)
            if right.value - left.value < _NARROWEST_READ:
                has_lost = True
            else:
                has_flat = has_flat or top.value == bottom.value
                read.append(item)
    if has_flat and has_lost:
        words = [Word(0, 0, 0, 0, "", drawn_by=bytes(item)) for item in read]
        restore_lone_letters(page_graphics(page, Frame(0)).texts, words)
