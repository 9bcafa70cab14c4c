"""Word documents."""

from collections.abc import Iterator
from contextlib import contextmanager

from sayso.documents.docx.file import WordFile
from sayso.documents.model import Document, ReadOptions, Source
from sayso.documents.package import Package


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    with Package(source) as package:
        file = WordFile(package, options, [])
        yield Document("docx", file.blocks(), file.losses, package.properties())
