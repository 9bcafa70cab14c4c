"""What the arrangement of a PDF's words says, and its blocks may not. Each is named once."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sayso.contract.language import Text
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.losses import layout_loss
from sayso.documents.model import Block, Paragraph, Picture, Source, Table
from sayso.documents.pdf.page import Page
from sayso.documents.pieces import row_texts
from sayso.documents.sheets.cell_kinds import is_value

_RUNNING_LINES, _LONGEST_RUNNING_LINE = 2, 80  # of a page's header or footer
_MESSAGES = {
    "table": Text(
        "A table seems to go on from the page before, without its header (pages {}).",
        "앞쪽의 표가 머리글 없이 이어지는 것으로 보입니다 ({}쪽).",
    ),
    "wrap": Text(
        "A Korean word that wraps may have got a space in it (pages {}).",
        "줄이 바뀌는 곳의 낱말 안에 빈칸이 들어갔을 수 있습니다 ({}쪽).",
    ),
    "formula": Text(
        "Formulas come as loose symbols, so a fraction or a root may read wrongly (pages {}).",
        "수식은 낱낱의 기호로 적어 분수나 근호가 틀리게 읽힐 수 있습니다 ({}쪽).",
    ),
    "direction": Text(
        "Text that runs from right to left may be in the wrong order (pages {}).",
        "오른쪽에서 왼쪽으로 쓴 글은 순서가 틀릴 수 있습니다 ({}쪽).",
    ),
}


def layout_losses(pages: Sequence[Page], source: Source) -> Iterator[Finding]:
    """Also takes the header off a table whose first row is only the next of its data."""
    for before, page in pairwise(pages):
        if page.number == before.number + 1 and _continue_table(before.blocks, page.blocks):
            page.doubts.add("table")
    for kind, message in _MESSAGES.items():
        if affected := [page for page in pages if kind in page.doubts]:
            numbers = listed((str(page.number) for page in affected), most=10)
            yield layout_loss(source, affected[0].place, str(message).format(numbers))


def _continue_table(before: list[Block], after: list[Block]) -> bool:
    upper, lower = _table_at_edge(before[::-1]), _table_at_edge(after)
    if upper is None or lower is None:
        return False
    header, first = _first_row(upper), _first_row(lower)
    if len(header) != len(first) or header == first:
        return False
    if not any(map(is_value, first)):
        return after[0] is lower  # anything above it may be a new table's title
    lower.header_rows = 0
    return True


def _table_at_edge(blocks: list[Block]) -> Table | None:
    for block in [b for b in blocks if not isinstance(b, Picture)][: _RUNNING_LINES + 1]:
        if isinstance(block, Table):
            return block
        if not isinstance(block, Paragraph) or len(block.text) > _LONGEST_RUNNING_LINE:
            break
    return None


def _first_row(table: Table) -> list[str]:
    return next(map(row_texts, table.rows), [])
