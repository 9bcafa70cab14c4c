"""Parts of a document as data that the page builds text nodes from. No markup is sent."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import assert_never

from sayso.contract.language import Text, tr
from sayso.contract.places import place_in_words
from sayso.documents.matching import plain
from sayso.documents.model import (
    Aside,
    Block,
    Cell,
    Code,
    Paragraph,
    Picture,
    Row,
    Run,
    Section,
    Table,
    Verbatim,
)
from sayso.documents.sheets.address import column_letters
from sayso.frontends.web.reader.pictures import embedded
from sayso.frontends.web.reader.portions import Part, parts_of
from sayso.frontends.web.shapes import Record
from sayso.workspace.names import nfc

_LONGEST_TEXT = 100_000
_ASIDES = {
    "footnote": Text("Footnote", "각주"), "endnote": Text("Endnote", "미주"),
    "comment": Text("Comment", "메모"), "header": Text("Header", "머리글"),
    "footer": Text("Footer", "바닥글"), "textbox": Text("Text box", "글상자"),
    "notes": Text("Speaker notes", "발표자 노트"), "caption": Text("Caption", "캡션"),
    "chart": Text("Chart", "차트"), "diagram": Text("Diagram", "도형"),
    "form": Text("Form", "입력란"),
}  # fmt: skip


class Recorder:
    """Marks the `words` wherever they stand, and the part at position `target`."""

    def __init__(self, words: re.Pattern[str] | None = None, target: int | None = None) -> None:
        self._words, self._target = words, target

    def parts(self, parts: Iterable[Part]) -> list[Record]:
        records = []
        for _, run in groupby(parts, lambda part: id(part.table or part.item)):
            first, *rest = run
            if first.table:
                records.append(self._table(first.table, [first, *rest]))
            elif not isinstance(first.item, Row | Table):
                records.append(self._block(first.item) | self._mark(first))
        return records

    def _inside(self, blocks: list[Block]) -> list[Record]:
        return Recorder(self._words).parts(parts_of(blocks))

    def _mark(self, part: Part) -> Record:
        return {"isTarget": True} if part.position == self._target else {}

    def _block(self, block: Paragraph | Picture | Code | Verbatim | Section | Aside) -> Record:
        match block:
            case Paragraph():
                shape = {"heading": block.heading, "marker": block.marker, "depth": block.depth}
                return {"type": "paragraph", "runs": self._runs(block.runs), **shape}
            case Code() | Verbatim():
                return {"type": "line", "runs": self._runs([Run(block.text)])}
            case Picture():
                return {"type": "picture", "alt": block.alt, "image": embedded(block)}
            case Section():
                number = "" if block.kind == "sheet" else place_in_words(block.place)
                hidden = tr("hidden", "숨김") if block.hidden else ""
                title = " · ".join(filter(None, (number, block.title, hidden)))
                return {"type": "section", "title": title}
            case Aside():
                title = f"{_ASIDES.get(block.kind, '')} {block.label}".strip()
                return {"type": "aside", "title": title, "blocks": self._inside(block.blocks)}
            case _:
                assert_never(block)

    def _table(self, table: Table, parts: list[Part]) -> Record:
        """A portion that starts inside a table gets the header again."""
        rows: list[tuple[Row, bool, Record]] = [(row, True, {}) for row in parts[0].header]
        rows += [
            (part.item, part.row < table.header_rows, self._mark(part))
            for part in parts
            if isinstance(part.item, Row)
        ]
        width = max(len(row.cells) for row, _, _ in rows)
        covered: set[tuple[int, int]] = set()
        is_grid = bool(rows[0][0].number)
        letters = [column_letters(table.first_column + at) for at in range(width)]
        return {
            "type": "table",
            "sheet": table.sheet,
            "letters": letters if is_grid else [],
            "rows": [
                {"number": row.number, "isHeader": is_header, "isHidden": row.hidden, **mark}
                | {"cells": list(self._cells(row, at, width, covered))}
                for at, (row, is_header, mark) in enumerate(rows)
            ],
        }

    def _cells(
        self, row: Row, at: int, width: int, covered: set[tuple[int, int]]
    ) -> Iterator[Record]:
        """Adds to `covered` the positions that its merged cells take."""
        for column, cell in enumerate([*row.cells, *[""] * (width - len(row.cells))]):
            if isinstance(cell, Cell):
                across, down = min(cell.columns, width - column), min(cell.rows, 1_000)
                covered |= {(at + y, column + x) for y in range(down) for x in range(across)}
                spans = {"across": across, "down": down}
                yield {"column": column, "blocks": self._inside(cell.blocks), **spans}
            elif cell or (at, column) not in covered:
                yield {"column": column, "runs": self._runs([Run(cell)])}

    def _runs(self, runs: list[Run]) -> list[Record]:
        texts = [_within_reason(nfc(run.text)) for run in runs]
        found = self._found("".join(texts))
        records, start = [], 0
        for run, text in zip(runs, texts, strict=True):
            end, looks = start + len(text), _looks(run)
            cuts = {start, end, *(edge for span in found for edge in span if start < edge < end)}
            for left, right in pairwise(sorted(cuts)):
                marks = ["found"] if any(a <= left < b for a, b in found) else []
                records.append({"text": text[left - start : right - start], "looks": looks + marks})
            start = end
        return records

    def _found(self, text: str) -> list[tuple[int, int]]:
        if not self._words:
            return []
        reading = plain(text)  # its positions hold only while each sign stands for one other
        matches = self._words.finditer(reading if len(reading) == len(text) else text)
        return [match.span() for match, _ in zip(matches, range(200), strict=False)]


def _looks(run: Run) -> list[str]:
    flags = [name for name in ("bold", "italic", "struck") if getattr(run, name)]
    return flags + [look for look in (run.kind, run.script) if look not in ("", "text")]


def _within_reason(text: str) -> str:
    if (over := len(text) - _LONGEST_TEXT) <= 0:
        return text
    cut = tr(f" … ({over:,} more characters)", f" … (이하 {over:,}자 생략)")
    return text[:_LONGEST_TEXT] + cut
