"""Plain text and Markdown, a line at a time, so that a file of any size streams."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from sayso.documents.model import Document, ReadOptions, Source, Verbatim
from sayso.documents.text import encoding_of

_SAMPLE_BYTES = 1024**2
_LONGEST_LINE = 16 * 1024**2  # a longer one counts as several


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    with open(source.path, "rb") as sample:
        encoding = encoding_of(sample.read(_SAMPLE_BYTES)) or "utf-8"
    with open(source.path, encoding=encoding, errors="replace") as file:
        lines = enumerate(iter(partial(file.readline, _LONGEST_LINE), ""), 1)
        yield Document("text", (Verbatim(line.rstrip("\n"), f"line {n}") for n, line in lines))
