"""Paragraphs and tables that run over the end of a page, made whole on the page they start on."""

from collections.abc import Sequence

from msgspec import structs

from sayso.documents.model import Cell, Paragraph, Row, Table
from sayso.documents.pdf.page import Page
from sayso.documents.pdf.positions import SetBlock, SetParagraph, SetTable
from sayso.documents.pdf.running import in_margins
from sayso.documents.pdf.tables.columns import touched
from sayso.documents.pieces import row_texts, walk
from sayso.documents.sheets.cell_kinds import are_periods, is_value

_FOOT = 0.25  # of a page's height; what ends above it was not cut by the page's end
_ROWS_TO_GO_BY = 3  # that show which cells a whole row has
_FOOTNOTE = 0.92  # times the size of the text


def join_pages(pages: Sequence[Page], body_size: float) -> None:
    """Takes what goes on from the page before off its page, and adds it to its beginning."""
    last: SetBlock | None = None
    for before, page in zip([None, *pages], pages, strict=False):
        margins = {id(item) for _, item in in_margins(page)}
        body = [item for item in page.positions if id(item) not in margins]
        is_next = before and page.number == before.number + 1
        if before and is_next and last and body and _join(last, body[0], before, page):
            page.remove({id(body[0].block)})
            columns = {"columns": last.columns} if isinstance(last, SetTable) else {}
            body[0] = structs.replace(body[0], block=last.block, **columns)
        last = _before_footnotes(body, body_size)


def _before_footnotes(body: list[SetBlock], size: float) -> SetBlock | None:
    """Small print under a table is its notes, and so its end."""
    for item in reversed(body):
        if isinstance(item, SetTable):
            return item if item is body[-1] else None
        if item.first.size >= _FOOTNOTE * size:
            return item
    return None


def _join(upper: SetBlock, lower: SetBlock, before: Page, page: Page) -> bool:
    is_cut = before.box.bottom - upper.bottom < _FOOT * before.box.height
    if isinstance(upper, SetTable) and isinstance(lower, SetTable):
        return _join_tables(upper, lower, is_cut=is_cut)
    if isinstance(upper, SetParagraph) and isinstance(lower, SetParagraph):
        is_cut = before.box.bottom - upper.bottom < 2 * _FOOT * before.box.height
        if is_cut and before.composer.join(upper, lower):
            before.doubts |= {"wrap"} if before.composer.guessed_a_space else set()
            return True
    return False


def _join_tables(upper: SetTable, lower: SetTable, *, is_cut: bool) -> bool:
    """If the lower repeats the header, or starts with data or the rest of a row, in its columns."""
    places = _column_places(upper, lower)
    if places is None:
        return False
    old, depth = list(upper.block.rows), max(upper.block.header_rows, 1)
    rows = [_spread(row, places, len(upper.columns)) for row in lower.block.rows]
    header, first = [*map(row_texts, old[:depth])], row_texts(rows[0])
    if repeats_header := header == [*map(row_texts, rows[:depth])]:
        del rows[:depth]
    elif first[0] and first[0] == header[0][0]:  # the same form again, with other values
        return False
    if is_cut and rows and _is_rest_of_a_row(rows[0], old[depth:], rows[1:]):
        old[-1] = Row([*map(_continued, old[-1].cells, rows.pop(0).cells)])
    elif not repeats_header:
        values = [text for text in first if is_value(text)]
        is_data = bool(values) and not are_periods(values)
        has_values = any(map(is_value, row_texts(old[-1])))
        if not (is_data or (is_cut and not has_values and not _is_bold(rows[0]))):
            return False
    upper.block.rows = old + rows
    return True


def _is_rest_of_a_row(row: Row, before: list[Row], after: list[Row]) -> bool:
    """Whether it has only more words under those of the last row, and lacks what all others have.

    That is the first cell and, of three or more, another: a merged first cell is empty here too.
    """
    texts = row_texts(row)
    if texts[0] or not any(texts) or not before or len(before + after) < _ROWS_TO_GO_BY:
        return False
    pairs = zip(row_texts(before[-1]), texts, strict=True)
    if any(not upper or is_value(upper) or is_value(text) for upper, text in pairs if text):
        return False
    columns = zip(*map(row_texts, before + after), strict=True)
    lacking = [at for at, column in enumerate(columns) if all(column) and not texts[at]]
    return 0 in lacking and (len(lacking) > 1 or len(texts) == 2)


def _continued(upper: str | Cell, lower: str | Cell) -> str | Cell:
    if isinstance(upper, str) or isinstance(lower, str):  # a place that no cell starts in
        return upper
    return structs.replace(upper, blocks=upper.blocks + lower.blocks)


def _column_places(upper: SetTable, lower: SetTable) -> list[int] | None:
    """For each lower column, the upper one. Without lines, one that is empty is not seen."""
    facing = upper.columns[0][0] - lower.columns[0][0]  # the margins of facing pages differ
    for shift in (0, facing):
        places = []
        for left, right in lower.columns:
            inset = (right - left) / 4
            over = touched(upper.columns, left + shift + inset, right + shift - inset)
            places += [over[0]] if len(over) == 1 else []
        if len(set(places)) == len(lower.columns) > len(upper.columns) / 2:
            return places
    return None


def _spread(row: Row, places: list[int], width: int) -> Row:
    cells: list[str | Cell] = [""] * width
    for place, cell in zip(places, row.cells, strict=True):
        cells[place] = cell
    return Row(cells)


def _is_bold(row: Row) -> bool:
    return all(item.is_bold for _, item in walk([Table([row])]) if isinstance(item, Paragraph))
