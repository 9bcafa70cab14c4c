"""Any supported file as a `Document`."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.formats import Format, claimed_format, identify
from sayso.documents.model import Document, ReadOptions, Source
from sayso.documents.refusals import too_deep, too_large

# Each module has `read(source, options)`, a context manager that yields a Document.
_READERS: dict[Format, str] = {
    "docx": "docx",
    "xlsx": "sheets.reader",
    "xls": "sheets.reader",
    "pptx": "pptx",
    "doc": "legacy",
    "ppt": "legacy",
    "pdf": "pdf",
    "hwpx": "hwpx",
    "hwp": "hwp",
    "drawio": "drawio",
    "rtf": "rtf",
    "eml": "mail",
    "html": "webpage",
    "text": "plaintext",
}
_DEFAULTS = ReadOptions()


@contextmanager
def open_document(source: Source, options: ReadOptions = _DEFAULTS) -> Iterator[Document]:
    """Read the blocks inside the `with`. Opening and reading both may raise `InputError`."""
    format = identify(source)
    reader = import_module(f"sayso.documents.{_READERS[format]}")
    try:
        with reader.read(source, options) as document:
            if claimed_format(source.name) not in (None, format):
                document.losses.append(_mislabelled(source, format))
            yield document
    except RecursionError as error:
        raise too_deep(source) from error
    except MemoryError as error:
        raise too_large(source) from error


def _mislabelled(source: Source, format: Format) -> Finding:
    really = format.upper()
    message = tr(
        f"Despite its extension the file is really {really}, and was read as such.",
        f"확장자와 달리 실제로는 {really} 형식이라 그 형식으로 읽었습니다.",
    )
    return Finding("input.mislabelled", "warning", message, source.name, actual=format)
