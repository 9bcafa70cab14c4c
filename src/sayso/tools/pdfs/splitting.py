"""New PDFs from some of a PDF's pages."""

from collections.abc import Sequence

from pikepdf import Pdf

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.model import Source
from sayso.tools.pdfs.combining import keep_form_settings, left_behind
from sayso.tools.pdfs.isolating import Id, drop_dead_links, drop_other_fields, isolate
from sayso.tools.pdfs.opening import repairs, save_pdf, void_signatures


class Splitter:
    """Pages count from 1. It changes the open `pdf`, never its file."""

    def __init__(self, pdf: Pdf, source: Source) -> None:
        self._pdf, self._source = pdf, source
        self._findings = void_signatures(pdf, source)
        self._isolated: set[Id] = set()
        self._dead_links = 0
        self._has_copied = False

    def turn(self, pages: Sequence[int], degrees: int) -> None:
        for number in set(pages):
            self._pdf.pages[number - 1].rotate(degrees, relative=True)

    def write(self, pages: Sequence[int], path: str) -> None:
        pdf = self._pdf
        if list(pages) == list(range(1, len(pdf.pages) + 1)):
            save_pdf(pdf, path)  # with all that belongs to the whole
            return
        self._has_copied = True
        for number in pages:
            isolate(pdf.pages[number - 1], self._isolated)
        with Pdf.new() as piece:
            copied = piece.add_pages_from(pdf, [number - 1 for number in pages])
            keep_form_settings(piece, pdf)
            drop_other_fields(piece)
            self._dead_links += drop_dead_links(piece, copied.dropped_dests)
            save_pdf(piece, path, version=pdf.pdf_version)

    def findings(self) -> list[Finding]:
        findings = self._findings + repairs(self._pdf, self._source)
        if self._has_copied:
            findings += left_behind(self._pdf, self._source)
        if count := self._dead_links:
            message = tr(
                f"Links to pages outside their piece are removed: {count}",
                f"다른 파일로 나뉜 쪽을 가리키는 링크 {count}개는 뺐습니다.",
            )
            findings.append(Finding("loss.links", "info", message, self._source.name))
        return findings
