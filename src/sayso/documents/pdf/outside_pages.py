"""What a PDF holds outside its pages: attached files, an XFA form and bookmarks."""

from pypdfium2 import PdfDocument, raw

from sayso.contract.report import Finding
from sayso.documents.losses import embedded_loss
from sayso.documents.model import Source
from sayso.documents.pdf.findings import xfa_form
from sayso.documents.pdf.pdfium import LOCK, wide_text


def left_in_the_file(pdf: PdfDocument, source: Source) -> list[Finding]:
    with LOCK:
        attached = (raw.FPDFDoc_GetAttachment(pdf, n) for n in range(pdf.count_attachments()))
        names = [wide_text(raw.FPDFAttachment_GetName, one) for one in attached]
        is_xfa = pdf.get_formtype() == raw.FORMTYPE_XFA_FULL
    losses = [embedded_loss(source, "", name) for name in names]
    return [*losses, xfa_form(source)] if is_xfa else losses


def bookmark_titles(pdf: PdfDocument) -> list[str]:
    with LOCK:
        return [wide_text(raw.FPDFBookmark_GetTitle, bookmark) for bookmark in pdf.get_toc()]
