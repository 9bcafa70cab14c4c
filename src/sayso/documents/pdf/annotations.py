"""What is laid over a page: comments, form values, links, stamps and attached files."""

import ctypes
from contextlib import closing
from typing import Any

from pypdfium2 import PdfDocument, PdfPage, raw

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.losses import embedded_loss, loss
from sayso.documents.model import Aside, Block, Source, plain
from sayso.documents.pdf.geometry import Frame, Point, Word
from sayso.documents.pdf.pdfium import wide_text
from sayso.documents.pdf.words import spelled

_DRAWN = (raw.FPDF_ANNOT_STAMP, raw.FPDF_ANNOT_WATERMARK, raw.FPDF_ANNOT_FREETEXT)
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOSEN = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_CAPTIONED = (raw.FPDF_FORMFIELD_PUSHBUTTON, raw.FPDF_FORMFIELD_SIGNATURE)
_PASSWORD_FIELD = 1 << 13


class Annotations:
    """Reads those of `page`, and gives each of `words` that lies under a link its address."""

    def __init__(self, page: PdfPage, number: int, words: list[Word], source: Source) -> None:
        self.blocks: list[Block] = []
        self.losses: list[Finding] = []
        self._page, self._words, self._source, self._place = page, words, source, f"page {number}"
        self.struck_out: list[list[Point]] = []  # the corners of each area
        self._fields: dict[str, None] = {}
        self._captioned: list[Any] = []
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, index)
            try:
                self._read(annotation)
            finally:
                raw.FPDFPage_CloseAnnot(annotation)
        if self._captioned:
            self._fields |= dict.fromkeys(_captions(page.pdf, number, self._captioned))
        if self._fields:
            self.blocks.append(Aside("form", [plain(field) for field in self._fields]))

    def _read(self, annotation: Any) -> None:
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind == raw.FPDF_ANNOT_STRIKEOUT:
            self.struck_out += _marked_areas(annotation)
        if kind == raw.FPDF_ANNOT_LINK:
            self._link(annotation)
        elif kind == raw.FPDF_ANNOT_WIDGET:
            self._field(annotation)
        elif kind != raw.FPDF_ANNOT_POPUP and (text := _entry(annotation, b"Contents").strip()):
            lines: list[Block] = [plain(line) for line in text.splitlines()]
            if kind == raw.FPDF_ANNOT_FREETEXT:
                self.blocks.append(Aside("textbox", lines))
            else:
                self.blocks.append(Aside("comment", lines, _entry(annotation, b"T")))
        elif kind in _DRAWN:
            message = tr(
                "A stamp or drawn note has no text to read.",
                "도장이나 그려 넣은 메모에 읽을 수 있는 글이 없습니다.",
            )
            self.losses.append(loss("annotation", self._source, self._place, message))
        if kind == raw.FPDF_ANNOT_FILEATTACHMENT:
            name = wide_text(
                raw.FPDFAttachment_GetName, raw.FPDFAnnot_GetFileAttachment(annotation)
            )
            self.losses.append(embedded_loss(self._source, self._place, name))

    def _link(self, annotation: Any) -> None:
        action = raw.FPDFLink_GetAction(raw.FPDFAnnot_GetLink(annotation))
        if (size := raw.FPDFAction_GetURIPath(self._page.pdf, action, None, 0)) <= 1:
            return
        address, area = ctypes.create_string_buffer(size), _area(annotation)
        raw.FPDFAction_GetURIPath(self._page.pdf, action, address, size)
        corners = [(area.left, area.top), (area.right, area.bottom)]
        boxes = {angle: Frame(angle).box(corners) for angle in {w.angle for w in self._words}}
        for word in self._words:
            box, x, y = boxes[word.angle], word.left + word.width / 2, word.top + word.height / 2
            if box.top <= y <= box.bottom and box.left <= x <= box.right:
                word.link = address.value.decode(errors="replace")

    def _field(self, widget: Any) -> None:
        form = self._page.pdf.formenv
        kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
        if kind in _CAPTIONED:
            self._captioned.append(_area(widget))
        if kind < 0:  # a field that the document's form does not list
            name, value = _entry(widget, b"T"), _entry(widget, b"V")
        else:
            name = wide_text(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget)
            name = name or wide_text(raw.FPDFAnnot_GetFormFieldName, form, widget)
            value = wide_text(raw.FPDFAnnot_GetFormFieldValue, form, widget)
        if kind in _CHOSEN:
            options = {
                wide_text(raw.FPDFAnnot_GetOptionLabel, form, widget, index): (
                    raw.FPDFAnnot_IsOptionSelected(form, widget, index)
                )
                for index in range(raw.FPDFAnnot_GetOptionCount(form, widget))
            }
            if kind == raw.FPDF_FORMFIELD_LISTBOX:  # which shows the others too
                value = " ".join(f"{'☑' if on else '☐'} {label}" for label, on in options.items())
            else:
                value = next((label for label, on in options.items() if on), value)
        elif kind in _TICKED:
            value = "☐" if value in ("", "Off") else f"☑ {value}"
        elif kind > 0 and raw.FPDFAnnot_GetFormFieldFlags(form, widget) & _PASSWORD_FIELD:
            value = "•" * len(value)  # as the page shows it
        if value.strip():
            self._fields[f"{name}: {value}"] = None


def _captions(pdf: PdfDocument, number: int, areas: list[Any]) -> list[str]:
    """What buttons and signatures show. PDFium tells it only once they are part of a page."""
    with closing(PdfDocument.new()) as copy:
        copy.import_pages(pdf, [number - 1])
        with closing(copy[0]) as page:
            while item := raw.FPDFPage_GetObject(page, 0):
                if not raw.FPDFPage_RemoveObject(page, item):
                    break
                raw.FPDFPageObj_Destroy(item)
            page.gen_content()
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        text = copy[0].get_textpage()
        shown = [text.get_text_bounded(a.left, a.bottom, a.right, a.top).split() for a in areas]
    return [f"[{spelled(' '.join(words))}]" for words in shown if words]


def _marked_areas(annotation: Any) -> list[list[Point]]:
    """One for each line of text, or else the whole annotation."""
    areas, quad = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        areas.append(
            [(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3), (quad.x4, quad.y4)]
        )
    whole = _area(annotation)
    return areas or [[(whole.left, whole.top), (whole.right, whole.bottom)]]


def _area(annotation: Any) -> Any:
    area = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, area)
    return area


def _entry(annotation: Any, key: bytes) -> str:
    return wide_text(raw.FPDFAnnot_GetStringValue, annotation, key)
