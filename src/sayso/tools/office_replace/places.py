"""Where a person would look for something in a package: `slide 2`, `주문!H7`, `paragraph 14`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from sayso.documents.package import Element, Package, name_of, reference
from sayso.tools.office_replace.batches import Batch

_PART_NAMES = {
    "document": "", "section": "", "core": "properties", "app": "properties",
    "custom": "properties", "content": "properties", "slideMaster": "master",
    "slideLayout": "layout", "PrvText": "preview", "thumbnail": "preview", "PrvImage": "preview",
    "sharedStrings": "unused cell text", "pivotCacheDefinition": "pivot cache",
    "pivotCacheRecords": "pivot cache", "header": "header", "footer": "footer",
    "footnotes": "footnotes", "endnotes": "endnotes", "comments": "comments",
    "workbook": "workbook", "notesSlide": "notes", "chart": "chart", "drawing": "drawing",
    "threadedComment": "comments", "comment": "comments", "vbaProject": "macros",
}  # fmt: skip
_COUNTED = {"p": "paragraph", "tbl": "table", "tr": "row", "tc": "column"}
_NAMED = {
    "txbxContent": "text box", "drawText": "text box", "footNote": "footnote",
    "endNote": "endnote", "header": "header", "footer": "footer", "memo": "memo",
    "headerFooter": "header or footer", "dataValidation": "drop-down", "sheets": "sheet name",
    "docPr": "alt text or name", "cNvPr": "alt text or name",
}  # fmt: skip
_OWNED = ("notesSlide", "comments", "threadedComment", "drawing", "chart", "table", "vmlDrawing")
_STRING_CELL = re.compile(rb"""<(?:\w+:)?c( [^>]*t=["']s["'][^>]*)>\s*<(?:\w+:)?v>(\d{1,10})<""")
_CELL_ADDRESS = re.compile(rb"""\br=["'](\w+)""")


class Places:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._numbers: dict[Element, int] = {}
        self._strings_before = 0

    @cached_property
    def pages(self) -> dict[str, str]:
        """The name of each sheet or slide by its part, in order."""
        main = self._package.main_part()
        if not main.startswith(("xl/", "ppt/")):
            return {}
        links = self._package.relationships(main)
        items = self._package.xml(main).iterfind("*/{*}sheet" if main[0] == "x" else "*/{*}sldId")
        return {
            links[reference(item)].target: item.get("name") or f"slide {number}"
            for number, item in enumerate(items, 1)
            if reference(item) in links
        }

    def of_part(self, part: str) -> str:
        if part in self._labels:
            return self._labels[part]
        return "styles" if part == "Contents/header.xml" else _kind(part)

    def of(self, part: str, element: Element) -> list[str]:
        """One place, or each cell that shows a shared string."""
        steps: list[str] = []
        label = self.of_part(part)
        for item in (element, *element.iterancestors()):
            name = name_of(item)
            if name == "si":
                return self._cells.get(self._strings_before + self._number(item) - 1) or [label]
            if name in ("c", "comment", "threadedComment", "hyperlink") and (
                cell := item.get("r") or item.get("ref")
            ):
                sheet = label.removesuffix(", comments")
                return [f"{sheet}!{cell}" + ("" if name == "c" else f", {name}")]
            if name in _NAMED:
                steps.append(_NAMED[name])
            elif name in _COUNTED and not (name == "p" and (label or _is_in_cell(item))):
                steps.append(f"{_COUNTED[name]} {self._number(item)}")
        return [", ".join(filter(None, (label, *reversed(steps))))]

    @contextmanager
    def inside(self, batch: Batch) -> Iterator[None]:
        """Ask for places in here. Afterwards no remembered element keeps the tree in memory."""
        self._strings_before = batch.strings_before
        yield
        self._numbers.clear()

    def _number(self, element: Element) -> int:
        if element not in self._numbers and (parent := element.getparent()) is not None:
            siblings = parent.iterchildren(str(element.tag))
            self._numbers.update((item, number) for number, item in enumerate(siblings, 1))
        return self._numbers.get(element, 1)

    @cached_property
    def _labels(self) -> dict[str, str]:
        labels = dict(self.pages)
        waiting = list(labels.items())
        for part, page in waiting:
            for link in self._package.relationships(part).values():
                if link.kind in _OWNED and link.target not in labels:
                    labels[link.target] = f"{page}, {_kind(link.target)}"
                    waiting.append((link.target, page))
        return labels

    @cached_property
    def _cells(self) -> dict[int, list[str]]:
        cells = defaultdict(list)
        for part, sheet in self.pages.items():
            for found in _STRING_CELL.finditer(self._package.read(part)):
                at = _CELL_ADDRESS.search(found[1])
                cells[int(found[2])].append(f"{sheet}!{at[1].decode()}" if at else sheet)
        return cells


def stem_of(part: str) -> str:
    """`slide` for `ppt/slides/slide12.xml`."""
    return part.rpartition("/")[2].partition(".")[0].rstrip("0123456789")


def _kind(part: str) -> str:
    return part if part.endswith(".rels") else _PART_NAMES.get(stem_of(part), part)


def _is_in_cell(paragraph: Element) -> bool:
    parent = paragraph.getparent()
    return parent is not None and name_of(parent) in ("tc", "subList", "txbxContent")
