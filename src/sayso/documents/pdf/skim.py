"""A PDF's text without its layout, at a quarter of the cost, to choose the pages worth reading."""

from contextlib import ExitStack, closing
from typing import NamedTuple

from pypdfium2 import PdfDocument, PdfiumError

from sayso.documents.model import Source
from sayso.documents.pdf.annotations import Annotations
from sayso.documents.pdf.glyphless import restore_lone_letters
from sayso.documents.pdf.graphics import by_font, is_image_or_outlines, page_objects
from sayso.documents.pdf.outside_pages import bookmark_titles, left_in_the_file
from sayso.documents.pdf.page import FEW_LETTERS
from sayso.documents.pdf.pdfium import open_page, open_pdf
from sayso.documents.pdf.words import may_read_otherwise
from sayso.documents.pdf_lines import page_lines
from sayso.documents.symbols.private import has_private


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
        titles = "\n".join(bookmark_titles(pdf))
        if is_damaged or left_in_the_file(pdf, source) or has_private(titles):
            doubtful = list(range(1, len(pages) + 1))
    return Skim(pages, doubtful, titles)


def _skim_page(pdf: PdfDocument, number: int, source: Source) -> tuple[str, bool]:
    with open_page(pdf, number - 1) as page, ExitStack() as texts:
        fonts, drawings = by_font(page_objects(page))
        letters = texts.enter_context(closing(page.get_textpage()))
        if restore_lone_letters(fonts, letters):
            letters = texts.enter_context(closing(page.get_textpage()))
        text = letters.get_text_range(errors="replace")
        laid_over = Annotations(page, number, [], source)
        is_short = len("".join(text.split())) < 2 * FEW_LETTERS  # the reader counts no hidden ones
        return text, (
            bool(laid_over.blocks or laid_over.losses)
            or (is_short and any(map(is_image_or_outlines, drawings)))
            or may_read_otherwise(text, letters, fonts)
        )
