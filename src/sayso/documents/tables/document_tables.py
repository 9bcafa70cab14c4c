"""The tables in Markdown, and in documents such as DOCX and HWPX."""

import html
import re
from collections.abc import Iterable, Iterator

from msgspec import structs

from sayso.documents.marks import without_struck
from sayso.documents.model import Aside, Block, ReadOptions, Source, Table
from sayso.documents.pieces import marked_text_of
from sayso.documents.read import open_document
from sayso.documents.sheets.grid import Area, Grid
from sayso.documents.tables.delimited import text_encoding, text_lines

HeadedGrid = tuple[Grid, int]  # with its number of header rows

_RULE_CELL = re.compile(r":?-+:?")
_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})")
_DRESSED = re.compile(r"(\*\*|__|`|\*)(.+)\1")


def document_grids(source: Source) -> Iterator[HeadedGrid]:
    with open_document(source, ReadOptions(across_pages=True)) as document:
        yield from _grids(document.blocks)


def _grids(blocks: Iterable[Block]) -> Iterator[HeadedGrid]:
    """Forms often have their table inside a frame that is a table too, or in a text box."""
    for block in blocks:
        if isinstance(block, Aside) and block.kind == "textbox":
            yield from _grids(block.blocks)
        elif isinstance(block, Table):
            rows = list(block.rows)
            grid = table_grid(structs.replace(block, rows=rows))
            grid.rows = [[*map(without_struck, cells)] for cells in grid.rows]
            if any(map(any, grid.rows)):
                yield grid, block.header_rows
            for row in rows:
                for cell in row.cells:
                    yield from () if isinstance(cell, str) else _grids(cell.blocks)


def table_grid(table: Table) -> Grid:
    """The texts and the merges of a document's table."""
    rows, merges = [], []
    for top, row in enumerate(table.rows):
        rows.append(
            [cell if isinstance(cell, str) else marked_text_of(cell.blocks) for cell in row.cells]
        )
        merges += [
            Area(range(top, top + cell.rows), range(left, left + cell.columns))
            for left, cell in enumerate(row.cells)
            if not isinstance(cell, str) and cell.rows * cell.columns > 1
        ]
    return Grid(rows, merges)


def markdown_grids(source: Source) -> Iterator[HeadedGrid]:
    """Pipe tables, as GitHub has them. Those in code blocks are examples, and are passed over."""
    rows: list[list[str]] = []
    fence = before = ""
    for line in text_lines(source, text_encoding(source)):
        if rows and "|" not in line:
            yield Grid(rows), 1
            rows = []
        if mark := _FENCE.match(line):
            fence = "" if fence and mark[1].startswith(fence) else fence or mark[1]
        elif rows:
            rows.append(_cells(line))
        elif not fence and "|" in line and "|" in before and _is_rule(line):
            rows = [_cells(before)]
        before = line
    if rows:
        yield Grid(rows), 1


def _is_rule(line: str) -> bool:
    return all(map(_RULE_CELL.fullmatch, _cells(line)))


def _cells(line: str) -> list[str]:
    inside = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [_plain(cell.strip()) for cell in re.split(r"(?<!\\)\|", inside)]


def _plain(cell: str) -> str:
    if dressed := _DRESSED.fullmatch(cell):
        cell = dressed[2]
    cell = re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", re.sub(r"(?i)<br ?/?>", "\n", cell))
    return re.sub(r"&#?\w+;", lambda found: html.unescape(found[0]), cell)
