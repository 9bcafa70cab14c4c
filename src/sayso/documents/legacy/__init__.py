"""DOC and PPT through office-oxide's model, checked against the text that the file stores."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import olefile

from sayso.documents.legacy.doc import doc_blocks
from sayso.documents.legacy.elements import Elements
from sayso.documents.legacy.ppt import ppt_blocks
from sayso.documents.model import Document, ReadOptions, Source
from sayso.documents.oxide import oxide_model
from sayso.documents.symbols.private import PrivateCharacters

_PROPERTIES = ("title", "subject", "author", "created", "modified")


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    with olefile.OleFileIO(source.path) as ole:
        format: Literal["doc", "ppt"] = "doc" if ole.exists("WordDocument") else "ppt"
        model = oxide_model(source, format)
        elements = Elements(source, options)
        blocks = (doc_blocks if format == "doc" else ppt_blocks)(model, ole, elements)
    blocks = list(PrivateCharacters(source, options, elements.losses).replaced(blocks))
    metadata = model["metadata"]
    properties = {key: metadata[key] for key in _PROPERTIES if metadata.get(key)}
    yield Document(format, blocks, elements.losses, properties)
