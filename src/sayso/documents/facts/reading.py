"""The facts of a file, or of some of its pages."""

from collections.abc import Sequence
from contextlib import nullcontext

from msgspec import structs

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.facts import photos
from sayso.documents.facts.model import Fact, Facts
from sayso.documents.facts.taken import taken
from sayso.documents.formats import identify
from sayso.documents.model import Document, ReadOptions, Section, Source
from sayso.documents.read import open_document

OPTIONS = ReadOptions(skip_hidden=True, as_form=True)
PROPERTIES = ("title", "author")
_NO_PAGES = ReadOptions(pages=(range(0),))
_UNREAD = ("loss.scanned_page", "loss.garbled_text", "loss.damaged_page")


def read_facts(
    source: Source,
    names: Sequence[str],
    pages: Sequence[range] = (),
    gaps: list[Finding] | None = None,
) -> Facts:
    """Each of `names`, from the whole file or from `pages`, which count from 1.

    Pages that could not be read are added to `gaps`. Raises `InputError` if none of it can be.
    """
    facts: Facts = {"taken": taken(source)} if "taken" in names else {}
    is_photo = source.name.lower().endswith(photos.ENDINGS)
    if is_photo:
        facts |= {name: [] for name in ("pages", *PROPERTIES) if name in names}
    elif "pages" in names:
        facts["pages"] = _pages(source, pages)
    if rest := [name for name in names if name not in facts]:
        has_labels = not set(rest).issubset(PROPERTIES)
        options = structs.replace(OPTIONS, pages=tuple(pages)) if has_labels else _NO_PAGES
        with (
            photos.as_scan(source) if is_photo else nullcontext(source) as readable,
            open_document(readable, options) as document,
        ):
            facts |= document_facts(document, rest, source)
            if gaps is not None:
                gaps += [loss for loss in document.losses if loss.rule_id in _UNREAD]
                gaps += _uncalculated(document)
    return facts


def _uncalculated(document: Document) -> list[Finding]:
    def said(loss: Finding) -> str:
        place = loss.location.rpartition(": ")[2]
        return tr(f"A formula has no saved result: {place}", f"계산 결과가 없는 수식: {place}")

    losses = (loss for loss in document.losses if loss.rule_id == "loss.formula_value")
    return [structs.replace(loss, message=said(loss)) for loss in losses]


def document_facts(document: Document, names: Sequence[str], source: Source) -> Facts:
    """The properties and labels among `names`, of a document that is open, best with `OPTIONS`."""
    from sayso.documents.facts.cells import MAX_CELLS, TooManyCells
    from sayso.documents.facts.lookup import labelled_facts

    place, facts = tr("properties", "문서 속성"), {}
    for name in set(names).intersection(PROPERTIES):
        value = document.properties.get(name, "").strip()
        facts[name] = [Fact(value, place=place)] if value else []
    labels = [name for name in names if name not in facts]
    try:
        return facts | (labelled_facts(document, labels) if labels else {})
    except TooManyCells:
        raise InputError(
            tr(
                f"Labels are not looked for among more than {MAX_CELLS:,} cells and lines.",
                f"칸이나 줄이 {MAX_CELLS:,}개를 넘는 문서에서는 항목을 찾지 않습니다.",
            ),
            location=source.name,
            rule_id="input.too_large",
        ) from None


def _pages(source: Source, among: Sequence[range]) -> list[Fact]:
    """Only a PDF and slides have pages of their own. Other programs break them anew each time."""
    format = identify(source)
    if format == "pdf":
        from sayso.documents.pdf.pdfium import LOCK, open_pdf

        with open_pdf(source) as pdf, LOCK:
            count = len(pdf)
    elif format in ("pptx", "ppt"):
        with open_document(source) as document:
            count = sum(isinstance(block, Section) for block in document.blocks)
    else:
        return []
    return [Fact(sum(map(ReadOptions(pages=tuple(among)).wants, range(1, count + 1))))]
