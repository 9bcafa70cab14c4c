"""A page's lines as they stand, for a reader who needs what is beside and below each phrase."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pypdfium2 import PdfTextPage, raw

from sayso.documents.model import DOUBTFUL, Block, Cell, Picture, Row, Table
from sayso.documents.pdf.columns import phrases
from sayso.documents.pdf.geometry import Line, Placed, Word
from sayso.documents.pdf.paragraphs import Composer

_APART = 2.0  # ems of white between two lines, which make an empty row
_SCRIPT_GAP = 0.22  # ems; 개발1팀 has a fifth on each side of the 1, and a space is wider
_WRAPS = 30  # ems; only so long a line may run on into the next


def form_blocks(items: Sequence[Line | Placed], composer: Composer) -> Iterator[Block]:
    """The ruled tables, and one unruled table for each run of lines between them."""
    items = [item for item in items if isinstance(item, Line) or not _is_picture(item)]
    for is_text, group in groupby(items, lambda item: isinstance(item, Line)):
        if is_text:
            yield _table([item for item in group if isinstance(item, Line)], composer)
        else:
            yield from (
                block for item in group if isinstance(item, Placed) for block in item.blocks
            )


def mark_doubts(words: list[Word]) -> None:
    """In front of each word that OCR was not sure of, so never after a label's colon."""
    marks = 0
    for word in words:
        word.order += marks
        if word.is_doubtful and word.text != ":":
            word.text, marks = DOUBTFUL + word.text, marks + 1


def close_script_gaps(words: list[Word], text: PdfTextPage) -> None:
    """LibreOffice leaves room between Hangul and other letters, where PDFium makes up a space."""
    for last, word in pairwise(words):
        word.is_attached = (
            last.text[-1].isascii() != word.text[0].isascii()
            and abs(word.left - last.right) < _SCRIPT_GAP * word.height
            and abs(word.bottom - last.bottom) < 1
            and raw.FPDFText_IsGenerated(text.raw, last.order + len(last.text)) == 1
        )


def _is_picture(item: Placed) -> bool:
    return isinstance(item.blocks[0], Picture)


def _table(lines: list[Line], composer: Composer) -> Table:
    parted = [phrases(line) for line in lines]
    lefts = sorted({int(phrase.left) for row in parted for phrase in row})
    edge = max(line.right for line in lines)
    rows: list[Row] = []
    at = 0
    while at < len(lines):
        if at and lines[at].top - lines[at - 1].bottom > _APART * lines[at].size:
            rows.append(Row(()))
        end = at + 1
        while end < len(lines) and _runs_on(parted[end - 1], parted[end], composer, edge):
            end += 1
        cells: list[str | Cell] = [""] * len(lefts)
        for phrase in parted[at]:
            column = bisect_left(lefts, int(phrase.left))
            width = max(1, bisect_left(lefts, phrase.right) - column)
            cells[column] = Cell([*composer.cell([phrase, *lines[at + 1 : end]], edge)], width)
        rows.append(Row(cells))
        at = end
    return Table(rows, ruled=False)


def _runs_on(above: list[Line], below: list[Line], composer: Composer, edge: float) -> bool:
    if len(above) > 1 or len(below) > 1 or above[0].width < _WRAPS * above[0].size:
        return False
    has_label = any(word.text.endswith((":", "：")) for word in below[0].words[:4])
    return not has_label and len(composer.cell([*above, *below], edge)) == 1
