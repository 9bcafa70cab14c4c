"""PDF: PDFium gives the words and lines, and the layout is worked out here."""

import os
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from pypdfium2 import PdfDocument, PdfiumError, raw

from sayso.contract.report import Finding
from sayso.documents.losses import left_out
from sayso.documents.model import Aside, Block, Document, ReadOptions, Section, Source, plain
from sayso.documents.pdf import findings
from sayso.documents.pdf.doubts import layout_losses
from sayso.documents.pdf.hyphens import TYPESETTER
from sayso.documents.pdf.joining import join_pages
from sayso.documents.pdf.outside_pages import bookmark_titles, left_in_the_file
from sayso.documents.pdf.page import Page
from sayso.documents.pdf.paragraphs import body_size, mark_headings
from sayso.documents.pdf.pdfium import LOCK, open_pdf, wide_text
from sayso.documents.pdf.recovery import second_reading
from sayso.documents.pdf.running import take_running_lines
from sayso.documents.pieces import pieces
from sayso.documents.refusals import damaged
from sayso.documents.symbols.private import PrivateCharacters

_PROPERTIES = ("Title", "Author", "Subject", "Keywords")


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    with open_pdf(source) as pdf:
        with LOCK:
            count, losses = len(pdf), left_in_the_file(pdf, source)
            values = {
                key: wide_text(raw.FPDF_GetMetaText, pdf, key.encode()) for key in _PROPERTIES
            }
            makers = [
                wide_text(raw.FPDF_GetMetaText, pdf, key) for key in (b"Creator", b"Producer")
            ]
        pages, is_typeset = [], any(map(TYPESETTER.search, makers))
        wanted = list(filter(options.wants, range(1, count + 1)))
        for number in wanted:
            try:
                pages.append(
                    Page(pdf, number, source, is_typeset=is_typeset, as_form=options.as_form)
                )
            except PdfiumError:
                losses.append(findings.damaged_page(source, f"page {number}"))
        if wanted and not pages:
            raise damaged(source)
        losses += _repair(pdf, pages, source, options)
        headers, footers = _relate(pages, across_pages=options.across_pages)
        losses += layout_losses(pages, source)
        blocks: list[Block] = []
        for page in pages:
            blocks += [Section("page", page.number), *([] if blocks else headers), *page.blocks]
            if page.hidden_blocks and options.skip_hidden:
                losses.append(left_out("hidden", source, page.place))
            else:
                blocks += page.hidden_blocks
            blocks += page.annotations.blocks
            losses += page.annotations.losses
        blocks += footers
        properties = {key.lower(): value for key, value in values.items() if value}
        blocks += [] if options.pages else _bookmarks(pdf, blocks)
        blocks = list(PrivateCharacters(source, options, losses).replaced(blocks))
        yield Document("pdf", blocks, losses, properties)


def _relate(pages: list[Page], *, across_pages: bool) -> tuple[list[Block], list[Block]]:
    """Does what takes all the pages, and gives the headers and footers that it took off them."""
    sizes: Counter[float] = Counter()
    for page in pages:
        sizes.update(page.sizes)
    sized = [item for page in pages for item in page.composer.sized]
    body = body_size(sized, sizes)
    margins = take_running_lines(pages, body) if across_pages else ([], [])
    left = {id(block) for page in pages for block in page.blocks}
    mark_headings([item for item in sized if id(item[0]) in left], body)
    if across_pages:
        join_pages(pages, body)
    return margins


def _repair(
    pdf: PdfDocument, pages: list[Page], source: Source, options: ReadOptions
) -> list[Finding]:
    """Reads scanned and garbled pages another way, and names those that stay unread."""
    if garbled := {page.number: page for page in pages if page.garbled_share}:
        corners = {number: page.corner for number, page in garbled.items()}
        for number, words in second_reading(source, corners).items():
            garbled[number].use_second_reading(words)
    unread = [page for page in pages if page.is_scan or page.is_mostly_garbled]
    program = shutil.which("tesseract") if unread else None
    found = [
        findings.garbled_text(source, page.place)
        for page in pages
        if page.garbled_share and not page.is_mostly_garbled
    ]
    if program is None or not options.ocr:
        how = findings.how_to_read(has_tesseract=program is not None)
        return found + [findings.unread_page(source, p.place, p.is_scan, how) for p in unread]

    from concurrent.futures import ThreadPoolExecutor

    from sayso.documents.pdf.ocr import recognise

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        scans = pool.map(partial(recognise, program, pdf, as_form=options.as_form), unread)
        for page, scan in zip(unread, scans, strict=True):
            if scan is None:
                found.append(
                    findings.unread_page(source, page.place, page.is_scan, findings.look())
                )
                continue
            page.use_scan(scan.words, scan.rules)
            remark = findings.recognised if scan.knows_korean else findings.no_korean
            found.append(remark(source, page.place))
    return found


def _bookmarks(pdf: PdfDocument, blocks: list[Block]) -> list[Block]:
    """Those whose titles say something that the pages do not."""
    if not (titles := bookmark_titles(pdf)):
        return []
    text = "".join("".join(piece for _, piece in pieces(blocks, numbered=True)).split())
    unseen: list[Block] = [plain(title) for title in titles if "".join(title.split()) not in text]
    return [Aside("other", unseen, "Bookmarks", "bookmarks")] if unseen else []
