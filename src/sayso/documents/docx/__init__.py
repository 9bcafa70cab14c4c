"""Word documents."""

from collections.abc import Iterator
from contextlib import contextmanager

from sayso.contract.report import Finding
from sayso.documents.docx.file import WordFile
from sayso.documents.model import Document, ReadOptions, Source
from sayso.documents.package import Package
from sayso.documents.symbols.private import PrivateCharacters


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    with Package(source) as package:
        losses: list[Finding] = []
        blocks = WordFile(package, options, losses).blocks()
        blocks = PrivateCharacters(source, options, losses).replaced(blocks)
        yield Document("docx", blocks, losses, package.properties())
