"""DOC and PPT through office-oxide's model, checked against the text that the file stores."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import olefile

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.documents.legacy.doc import doc_blocks
from sayso.documents.legacy.elements import Elements, save_anew
from sayso.documents.legacy.ppt import ppt_blocks
from sayso.documents.model import Document, ReadOptions, Source
from sayso.documents.refusals import damaged

_PROPERTIES = ("title", "subject", "author", "created", "modified")


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    with olefile.OleFileIO(source.path) as ole:
        format: Literal["doc", "ppt"] = "doc" if ole.exists("WordDocument") else "ppt"
        model = _model(source, format)
        elements = Elements(source, options)
        blocks = (doc_blocks if format == "doc" else ppt_blocks)(model, ole, elements)
    metadata = model["metadata"]
    properties = {key: metadata[key] for key in _PROPERTIES if metadata.get(key)}
    yield Document(format, blocks, elements.losses, properties)


def _model(source: Source, format: Literal["doc", "ppt"]) -> dict[str, Any]:
    try:
        import office_oxide
    except ImportError as error:
        old = format.upper()
        raise InputError(
            tr(
                f"{old} files need office-oxide, which has no build for this system.",
                f"{old} 파일을 읽는 office-oxide를 이 시스템에서는 쓸 수 없습니다.",
            ),
            save_anew(),
            location=source.name,
            rule_id="input.unsupported",
        ) from error
    try:
        with office_oxide.Document.from_bytes(Path(source.path).read_bytes(), format) as document:
            model: dict[str, Any] = document.to_ir()
    except office_oxide.OfficeOxideError as error:
        raise damaged(source) from error
    return model
