"""The text that stands on a PDF's pages."""

from contextlib import closing

from sayso.documents.formats import identify
from sayso.documents.model import Source
from sayso.documents.pdf.pdfium import open_page, open_pdf


def printed_text(source: Source) -> tuple[str, int]:
    """With the number of pages. Text beyond a page's edges is not on it."""
    identify(source)  # refuses one that was cut short
    texts = []
    with open_pdf(source) as pdf:
        for index in range(len(pdf)):
            with open_page(pdf, index) as page, closing(page.get_textpage()) as letters:
                texts.append(letters.get_text_bounded())
    return "\n".join(texts), len(texts)
