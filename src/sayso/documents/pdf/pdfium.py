"""Safe use of PDFium, which crashes when two threads are in it, even for different files."""

import ctypes
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import pypdfium2
from pypdfium2 import PdfDocument, PdfPage, raw

from sayso.documents.model import Source
from sayso.documents.refusals import damaged, drm, encrypted

LOCK = threading.RLock()

# It would tell the user of each form made in LiveCycle to rebuild the library.
logging.getLogger("pypdfium2").setLevel(logging.ERROR)

_REFUSALS = {raw.FPDF_ERR_PASSWORD: encrypted, raw.FPDF_ERR_SECURITY: drm}


@contextmanager
def open_pdf(source: Source) -> Iterator[PdfDocument]:
    try:
        with LOCK:
            pdf = PdfDocument(source.path)
    except pypdfium2.PdfiumError as error:
        raise _REFUSALS.get(error.err_code, damaged)(source) from error
    try:
        with LOCK:
            pdf.init_forms()
        yield pdf
    finally:
        with LOCK:
            pdf.close()


@contextmanager
def open_page(pdf: PdfDocument, index: int) -> Iterator[PdfPage]:
    with LOCK, closing(pdf[index]) as page:
        yield page


def wide_text(getter: Callable[..., int], *arguments: object) -> str:
    """The result of a function that fills a UTF-16 buffer and returns its size in bytes."""
    size = getter(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    getter(*arguments, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")
