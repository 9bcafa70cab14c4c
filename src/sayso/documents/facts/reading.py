"""The facts of a file, or of some of its pages."""

from collections.abc import Sequence

from msgspec import structs

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.documents.facts.cells import MAX_CELLS, TooManyCells
from sayso.documents.facts.lookup import labelled_facts
from sayso.documents.facts.model import Facts
from sayso.documents.model import Document, ReadOptions, Source
from sayso.documents.read import open_document

OPTIONS = ReadOptions(skip_hidden=True, as_form=True)


def read_facts(source: Source, names: Sequence[str], pages: Sequence[range] = ()) -> Facts:
    """Each of `names`, from the whole file or from `pages`, which count from 1.

    Raises `InputError` for a file that cannot be read.
    """
    with open_document(source, structs.replace(OPTIONS, pages=tuple(pages))) as document:
        return document_facts(document, names, source)


def document_facts(document: Document, names: Sequence[str], source: Source) -> Facts:
    """As `read_facts`, for a document that is open, best with `OPTIONS`."""
    try:
        return labelled_facts(document, names)
    except TooManyCells:
        raise InputError(
            tr(
                f"Labels are not looked for among more than {MAX_CELLS:,} cells and lines.",
                f"칸이나 줄이 {MAX_CELLS:,}개를 넘는 문서에서는 항목을 찾지 않습니다.",
            ),
            location=source.name,
            rule_id="input.too_large",
        ) from None
