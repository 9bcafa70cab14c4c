"""Where a page's paragraphs and tables stand, for what is only seen by comparing pages."""

from sayso.documents.model import Paragraph, Table
from sayso.documents.pdf.geometry import Box, Line


class SetParagraph(Box):
    """`edge` is the right side of its column."""

    block: Paragraph
    first: Line
    last: Line
    edge: float


class SetTable(Box):
    """`columns` has the left and right of each."""

    block: Table
    columns: list[tuple[float, float]]


SetBlock = SetParagraph | SetTable
