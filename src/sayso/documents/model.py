"""The located document model that every reader makes and every tool reads.

A `place` is where a person would look: `page 3`, `slide 2`, `주문!H7`, `paragraph 14`.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from sayso.contract.report import Finding

TrackChanges = Literal["accept", "reject", "show"]
RunKind = Literal["text", "math", "note", "inserted", "deleted", "hidden"]
Script = Literal["", "sup", "sub"]

DOUBTFUL = "\u2370"  # read `as_form`, it precedes each word that OCR was not sure of


class Source(NamedTuple):
    """A file to read: where its bytes are, and the name that people and findings know it by."""

    path: str
    name: str

    def at(self, place: str) -> str:
        """A finding's location: `a.docx: paragraph 14`."""
        return f"{self.name}: {place}" if place else self.name


class ReadOptions(Struct, frozen=True):
    track_changes: TrackChanges = "accept"
    skip_hidden: bool = False
    ocr: bool = True
    pages: tuple[range, ...] = ()  # if any, a reader may pass over the other pages or slides
    # A private-use character with no known meaning is a loss. Kept, it can still be compared.
    unknown_symbols: Literal["replace", "keep"] = "replace"
    as_form: bool = False  # a PDF's lines keep their places, and are not joined into prose
    # What runs over a PDF page's end is joined, and running headers stand once. It reads better,
    # but the text that moves is no longer on its own page.
    across_pages: bool = False

    @property
    def unwanted_change(self) -> str:
        """The kind of run that `track_changes` leaves out, if any."""
        return {"accept": "deleted", "reject": "inserted", "show": ""}[self.track_changes]

    def wants(self, page: int) -> bool:
        return not self.pages or any(page in span for span in self.pages)


class Run(Struct, gc=False):
    """Text with one look. For `math` it is LaTeX; for `note`, the label of an `Aside`."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    link: str = ""
    kind: RunKind = "text"
    script: Script = ""


class Paragraph(Struct):
    """`marker` is a list item's number as the program shows it (`제1조`, `가.`), or `-`."""

    runs: list[Run]
    place: str = ""
    heading: int = 0
    marker: str = ""
    depth: int = 0

    @property
    def is_bold(self) -> bool:
        return all(run.bold or run.text.isspace() for run in self.runs)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs if run.kind not in ("note", "deleted"))


class Cell(Struct):
    """A cell that is more than plain text. The cells that a merge covers are empty strings."""

    blocks: "list[Block]"
    columns: int = 1
    rows: int = 1


class Row(Struct, gc=False):
    """One entry for each column of the table. `number` is the row's number on its sheet."""

    cells: Sequence[str | Cell]
    number: int = 0
    hidden: bool = False


class Table(Struct):
    """`rows` may stream: read it once, before taking the document's next block.

    On a sheet, `sheet` is its name and `first_column` counts from 1, so each cell has an address.
    """

    rows: Iterable[Row]
    place: str = ""
    header_rows: int = 1
    sheet: str = ""
    first_column: int = 1
    hidden_columns: frozenset[int] = frozenset()  # positions in a row, from 0
    ruled: bool = True  # false for the lines of a PDF that is read as a form


class Picture(Struct):
    """`read` gives the bytes while the document is open. It is None for a linked picture."""

    name: str
    read: Callable[[], bytes] | None
    alt: str = ""
    place: str = ""
    key: Hashable = None  # equal where a picture repeats, which spares reading it again
    hidden: bool = False  # by a web page's styles


class Code(Struct):
    """Text to keep as it is, such as a Mermaid graph."""

    text: str
    language: str = ""
    place: str = ""


class Verbatim(Struct, gc=False):
    """A line of a text file, which is written out as it is."""

    text: str
    place: str = ""


class Section(Struct):
    """The start of a page, slide or sheet. It runs until the next one."""

    kind: Literal["page", "slide", "sheet"]
    number: int
    title: str = ""
    hidden: bool = False

    @property
    def place(self) -> str:
        return self.title if self.kind == "sheet" else f"{self.kind} {self.number}"


AsideKind = Literal[
    "footnote", "endnote", "comment", "header", "footer", "textbox",
    "notes", "caption", "chart", "diagram", "form", "other",
]  # fmt: skip


class Aside(Struct):
    """Text outside the main flow. `label` is a note's mark, a comment's author or a title."""

    kind: AsideKind
    blocks: "list[Block]"
    label: str = ""
    place: str = ""


Block = Paragraph | Table | Picture | Code | Verbatim | Section | Aside


class Document(Struct):
    """`blocks` may stream, so `losses` is complete only once they have all been read.

    Each piece of text in the file is either in `blocks` or named in a `loss.*` finding.
    """

    format: str
    blocks: Iterable[Block]
    losses: list[Finding] = []
    properties: dict[str, str] = {}


def plain(text: str, place: str = "") -> Paragraph:
    return Paragraph([Run(text)], place)
