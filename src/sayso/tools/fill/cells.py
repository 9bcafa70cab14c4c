"""In an Excel form, a cell that is only a mark gets a real number or date, so formulas work."""

import re
from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple

from lxml import etree

from sayso.documents.package import Element, Package, integer, name_of
from sayso.documents.typed import GENERAL

CELL = "\ufdd3"  # a noncharacter, on both sides of the number of a `Cell`

_TEXT_FORMAT = 49
_FIRST_CUSTOM_FORMAT = 164
_DAYS_TO_1904 = 1_462
_AFTER_CALCULATION = (
    "oleSize", "customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes",
    "webPublishing", "fileRecoveryPr", "webPublishObjects", "extLst",
)  # fmt: skip


class Cell(NamedTuple):
    mark: str
    prefix: str  # of its XML names
    address: str
    style: int
    styles: dict[str, int] | None  # for each number format, if it has none; None if it is text
    epoch: int

    def xml(self, text: str, serial: str, form: str) -> str:
        x, is_real = self.prefix, serial and self.styles is not None
        style = (self.styles or {}).get(form, self.style) if is_real else self.style
        opening = f'<{x}c{self.address} s="{style}"'
        if not text:
            return f"{opening}/>"
        if is_real:
            if self.epoch and re.search("[yd]", form, re.IGNORECASE):
                serial = str(float(serial) - self.epoch)
            return f"{opening}><{x}v>{serial}</{x}v></{x}c>"
        inner = f'<{x}is><{x}t xml:space="preserve">{text}</{x}t></{x}is>'
        return f'{opening} t="inlineStr">{inner}</{x}c>'


class Workbook:
    """It changes `texts`, the parts that have been edited so far."""

    def __init__(self, package: Package, texts: dict[str, str]) -> None:
        self._package, self._texts, self._main = package, texts, package.main_part()
        self._styles_part = next(iter(package.related(self._main, "styles")), "")
        self._styles = self._tree(self._styles_part) if self._styles_part else None

    def cut_cells(self, sole_mark: Callable[[str], str | None], forms: set[str]) -> list[Cell]:
        """Each such cell gives way to its number in the answer. Formulas lose their results."""
        book = self._tree(self._main)
        is_1904 = book.find("{*}workbookPr[@date1904='1']") is not None
        is_1904 |= book.find("{*}workbookPr[@date1904='true']") is not None
        epoch = _DAYS_TO_1904 if is_1904 else 0
        shared = [
            sole_mark(_text_of(item))
            for part in self._package.related(self._main, "sharedStrings")
            for item in self._tree(part).iterchildren("{*}si")
        ]
        cells: list[Cell] = []
        styles: dict[int, dict[str, int] | None] = {}
        for part in self._package.related(self._main, "worksheet"):
            sheet = self._tree(part)
            for cell in sheet.findall("{*}sheetData/*/{*}c"):
                if cell.find("{*}f") is not None:
                    etree.strip_elements(cell, "{*}v")
                    cell.attrib.pop("t", None)
                    continue
                at = integer(cell.findtext("{*}v"))
                is_shared = cell.get("t") == "s" and at < len(shared)
                if mark := shared[at] if is_shared else sole_mark(_text_of(cell)):
                    if (style := integer(cell.get("s"))) not in styles:
                        styles[style] = self._styles_for(style, forms)
                    address = f' r="{cell.get("r")}"' if cell.get("r") else ""
                    prefix = f"{cell.prefix}:" if cell.prefix else ""
                    _put_text(cell, f"{CELL}{len(cells)}{CELL}")
                    cells.append(Cell(mark, prefix, address, style, styles[style], epoch))
            self._keep(part, sheet)
        _recalculate_on_opening(book)
        self._keep(self._main, book)
        if self._styles is not None:
            self._keep(self._styles_part, self._styles)
        return cells

    def _styles_for(self, number: int, forms: set[str]) -> dict[str, int] | None:
        """A format that the form gives its cell is kept. Else the value brings its own."""
        listing = None if self._styles is None else self._styles.find("{*}cellXfs")
        if self._styles is None or listing is None or number >= len(listing):
            return None
        if own := integer(listing[number].get("numFmtId")):
            return None if own == _TEXT_FORMAT else {}
        namespace = str(listing.tag).removesuffix("cellXfs")
        if (codes := self._styles.find("{*}numFmts")) is None:
            self._styles.insert(0, codes := etree.Element(f"{namespace}numFmts"))
        styles = {}
        for form in sorted(forms - {GENERAL}):
            used = (integer(one.get("numFmtId")) + 1 for one in self._styles.iter("{*}numFmt"))
            code = str(max([_FIRST_CUSTOM_FORMAT, *used]))
            etree.SubElement(codes, f"{namespace}numFmt", numFmtId=code, formatCode=form)
            styles[form], style = len(listing), deepcopy(listing[number])
            style.attrib.update({"numFmtId": code, "applyNumberFormat": "1"})
            listing.append(style)
        listing.set("count", str(len(listing)))
        codes.set("count", str(len(codes)))
        if not len(codes):
            self._styles.remove(codes)
        return styles

    def _tree(self, part: str) -> Element:
        text = self._texts.get(part)
        return self._package.parsed(text.encode()) if text else self._package.xml(part)

    def _keep(self, part: str, tree: Element) -> None:
        data = etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
        self._texts[part] = data.decode()


def _text_of(item: Element) -> str:
    return "".join(text.text or "" for text in item.iter("{*}t"))


def _put_text(element: Element, text: str) -> None:
    """In the place of `element`."""
    element.tail = text + (element.tail or "")
    element.tag, parent = "gone", element.getparent()
    assert parent is not None
    etree.strip_elements(parent, "gone", with_tail=False)


def _recalculate_on_opening(book: Element) -> None:
    if (setting := book.find("{*}calcPr")) is None:
        later = (at for at, item in enumerate(book) if name_of(item) in _AFTER_CALCULATION)
        setting = etree.Element(str(book.tag).removesuffix("workbook") + "calcPr")
        book.insert(next(later, len(book)), setting)
    setting.set("fullCalcOnLoad", "1")
