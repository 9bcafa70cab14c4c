"""One PDF from PDFs and pictures, with their bookmarks, links, layers and form values."""

import os
from typing import NamedTuple

from msgspec import Struct
from pikepdf import Name, Pdf

from sayso.contract.errors import Cancelled, SaysoError, explained
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.contract.report import Finding
from sayso.documents.losses import loss
from sayso.documents.model import Source
from sayso.tools.made import is_pdf
from sayso.tools.pdfs.opening import (
    check_limits,
    open_pdf,
    part_of,
    repairs,
    save_pdf,
    void_signatures,
)


class Combined(Struct):
    pages: list[int] = []  # of each source
    findings: list[Finding] = []
    errors: list[SaysoError] = []  # with any of these, nothing is made

    @property
    def failed(self) -> bool:
        return bool(self.errors)


class _Added(NamedTuple):
    pages: int
    version: str


def combine(sources: list[Source], path: str) -> Combined:
    check_limits("", size=sum(os.path.getsize(source.path) for source in sources))
    done, version = Combined(), ""
    with Pdf.new() as whole:
        for source in track(sources, tr("Combining", "합치는 중")):
            try:
                added = _add(whole, source, done.findings)
            except Cancelled:
                raise
            except Exception as caught:
                done.errors.append(error := explained(caught, source.name))
                error.location = error.location or source.name
                continue
            done.pages.append(added.pages)
            version = max(version, added.version)
            check_limits("", pages=sum(done.pages))
        if not done.errors:
            save_pdf(whole, path, version=version)
    return done


def _add(whole: Pdf, source: Source, findings: list[Finding]) -> _Added:
    if not is_pdf(source):
        from sayso.tools.pdfs.picture_pages import add_picture

        return _Added(add_picture(whole, source, findings), "1.4")
    with open_pdf(source) as pdf:
        findings += void_signatures(pdf, source) + left_behind(pdf, source)
        copied = whole.add_pages_from(pdf)
        keep_form_settings(whole, pdf)
        if count := copied.outline_items_dropped:
            message = tr(
                f"{count} of its bookmarks lead to no page of it, and are left out.",
                f"문서 안의 쪽을 가리키지 않는 책갈피 {count}개는 빠집니다.",
            )
            findings.append(loss("bookmarks", source, "", message))
        if count := len(copied.renamed_fields):
            message = tr(
                f"{count} of its form fields have new names, so that each keeps its own value.",
                f"입력란 {count}개는 값이 섞이지 않도록 내부 이름을 바꿨습니다.",
            )
            findings.append(Finding("combine.fields_renamed", "info", message, source.name))
        findings += repairs(pdf, source)
        return _Added(copied.pages_added, pdf.pdf_version)


def keep_form_settings(new: Pdf, old: Pdf) -> None:
    """Values that were filled in by a program are drawn only if the form still asks for it."""
    if Name.AcroForm in new.Root and part_of(old.Root, "/AcroForm").get("/NeedAppearances"):
        new.Root.AcroForm.NeedAppearances = True


def left_behind(pdf: Pdf, source: Source) -> list[Finding]:
    """What belongs to the whole file, and does not go with its pages."""
    findings, root = [], pdf.Root
    if Name.Names in root and "/EmbeddedFiles" in part_of(root, "/Names") and pdf.attachments:
        names = ", ".join(pdf.attachments)
        message = tr(f"Its attached files are left out: {names}", f"첨부 파일은 빠집니다: {names}")
        findings.append(loss("attachments", source, "", message))
    if Name.AcroForm in root and "/XFA" in part_of(root, "/AcroForm"):
        message = tr(
            "It is an XFA form. What only Adobe Reader shows of it is left out.",
            "XFA 양식이라 Adobe Reader에서만 보이는 내용은 빠집니다.",
        )
        findings.append(loss("form", source, "", message))
    if Name.StructTreeRoot in root:
        message = tr("Its tags for screen readers are left out.", "화면 낭독기용 태그는 빠집니다.")
        findings.append(Finding("loss.tags", "info", message, source.name))
    return findings
