"""One sheet of a workbook as a workbook of its own, looking just as it did.

Nothing of the other sheets may go along: their texts, names and caches are dropped, and a formula
that needs them gives way to its value.
"""

import posixpath
import re
from collections.abc import Iterable
from typing import IO

from lxml import etree

from sayso.documents.package import Element, Package, name_of, reference
from sayso.tools.office_replace.zips import repack

_OF_THE_FILE = ("officeDocument", "core-properties", "custom-properties")
_OF_THE_BOOK = ("styles", "theme", "sharedStrings", "sheetMetadata", "person")
# A sheet with anything else, such as a query or a slicer, depends on the rest of its workbook.
_OF_A_SHEET = {
    "drawing", "vmlDrawing", "comments", "threadedComment", "table", "hyperlink", "image",
    "printerSettings", "chart", "chartStyle", "chartColorStyle", "themeOverride", "pivotTable",
}  # fmt: skip
_IN_THE_BOOK = ("fileVersion", "workbookPr", "bookViews", "sheets", "definedNames", "calcPr")
_TYPES = "[Content_Types].xml"
_MACROS = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
_PLAIN = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
_TEXT = re.compile(r'"[^"]*"')
_LIST_COUNTS = (
    "dataValidations",
    "conditionalFormatting",
    "conditionalFormattings",
    "ext",
    "extLst",
)


class Entangled(Exception):
    """The sheet would not be whole without the others."""


def extract(package: Package, number: int, out: IO[bytes]) -> int:
    """Writes the sheet at `number`, and gives how many formulas became values."""
    return _Extraction(package, number).write(out)


class _Extraction:
    def __init__(self, package: Package, number: int) -> None:
        self._package, self._number, self._main = package, number, package.main_part()
        self._book = package.xml(self._main)
        self._entries = self._book.findall("{*}sheets/{*}sheet")
        links = package.relationships(self._main)
        parts = [links[reference(one)].target for one in self._entries if reference(one) in links]
        if len(parts) < len(self._entries):
            raise Entangled
        self._part = parts.pop(number)
        name = self._entries[number].get("name", "")
        quoted = re.escape(name.replace("'", "''"))
        self._own = re.compile(rf"(?i)(?<![\w.:\]'])(?:'{quoted}'|{re.escape(name)})!|#REF!")
        tables = (table for part in parts for table in package.related(part, "table"))
        self._gone = {package.xml(table).get("displayName", "").lower() for table in tables}
        self._gone |= {"indirect", "getpivotdata"}
        self._trees = {self._main: self._book}
        self._kept = {_TYPES}

    def write(self, out: IO[bytes]) -> int:
        self._keep("")
        self._trim_book()
        sheet = self._trees[self._part] = self._package.xml(self._part)
        frozen = self._freeze_formulas(sheet)
        self._drop_foreign_rules(sheet)
        self._blank_unused_texts(sheet)
        for part in self._kept - {self._part}:
            if "/charts/" in part or "/tables/" in part:
                tree = self._package.xml(part)
                if self._any_foreign(tree.iter("{*}f", "{*}calculatedColumnFormula")):
                    raise Entangled
        self._trim_types()
        changed = {
            part: etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
            for part, tree in self._trees.items()
        }
        if not changed.keys() <= set(self._package.parts):  # named in another case
            raise Entangled
        kept = {part.lower() for part in self._kept}
        names = self._package.archive.namelist()
        repack(self._package, changed, out, {name for name in names if name.lower() not in kept})
        return frozen

    def _keep(self, part: str) -> None:
        """With all that it needs."""
        self._kept.add(part)
        folder, name = posixpath.split(part)
        if (listing := f"{folder}/_rels/{name}.rels".lstrip("/")) not in self._package:
            return
        self._kept.add(listing)
        tree = self._trees[listing] = self._package.xml(listing)
        for item in list(tree.iterchildren("{*}Relationship")):
            kind, target, is_external = self._package.relationships(part)[item.get("Id", "")]
            if part in ("", self._main):
                is_needed = kind in (_OF_THE_BOOK if part else _OF_THE_FILE) or target == self._part
            elif kind not in _OF_A_SHEET:
                raise Entangled
            else:
                is_needed = kind != "pivotTable"  # its cells stay, and its cache of records goes
            if not is_needed:
                tree.remove(item)
            elif not is_external and target not in self._kept:
                self._keep(target)

    def _trim_book(self) -> None:
        for item in list(self._book.iterchildren("*")):
            if name_of(item) not in _IN_THE_BOOK:
                self._book.remove(item)
        for at, entry in enumerate(self._entries):
            if at != self._number:
                _remove(entry)
            entry.attrib.pop("state", None)
        for view in self._book.iter("{*}workbookView"):
            view.attrib.pop("activeTab", None)
            view.attrib.pop("firstSheet", None)
        names = list(self._book.iter("{*}definedName"))
        for name in names:
            if name.get("localSheetId") == str(self._number):
                name.set("localSheetId", "0")
            elif name.get("localSheetId"):
                _remove(name, "definedNames")
        # One name may be made of another.
        while foreign := [n for n in self._book.iter("{*}definedName") if self._any_foreign([n])]:
            for name in foreign:
                self._gone.add(name.get("name", "").lower())
                _remove(name, "definedNames")

    def _any_foreign(self, formulas: Iterable[Element]) -> bool:
        codes = (self._own.sub("", _TEXT.sub("", one.text or "")).lower() for one in formulas)
        return any("!" in code or self._gone & set(re.findall(r"[\w.]+", code)) for code in codes)

    def _freeze_formulas(self, sheet: Element) -> int:
        shared, frozen = set(), 0
        if sheet.find("{*}sheetData/*/*[@vm]") is not None:  # a picture in a cell
            raise Entangled
        for formula in sheet.findall("{*}sheetData/*/*/{*}f"):
            if formula.get("si") in shared or self._any_foreign([formula]):
                shared |= {formula.get("si")} - {None}
                cell = formula.getparent()
                assert cell is not None
                if not cell.findtext("{*}v") and cell.get("t") != "str":
                    raise Entangled
                cell.attrib.pop("cm", None)
                cell.remove(formula)
                frozen += 1
        return frozen

    def _drop_foreign_rules(self, sheet: Element) -> None:
        for rule in list(sheet.iter("{*}dataValidation", "{*}cfRule", "{*}sparklineGroups")):
            if self._any_foreign(rule.iter("{*}f", "{*}formula", "{*}formula1", "{*}formula2")):
                _remove(rule, *_LIST_COUNTS)

    def _blank_unused_texts(self, sheet: Element) -> None:
        used = {int(v.text or 0) for v in sheet.iterfind("{*}sheetData/*/*[@t='s']/{*}v")}
        for part in self._package.related(self._main, "sharedStrings"):
            tree = self._trees[part] = self._package.xml(part)
            tree.attrib.pop("count", None)
            for at, item in enumerate(tree.iterchildren("{*}si")):
                if at not in used:
                    item.clear()
                    etree.SubElement(item, str(item.tag).removesuffix("si") + "t")

    def _trim_types(self) -> None:
        kept = {part.lower() for part in self._kept}
        types = self._trees[_TYPES] = self._package.xml(_TYPES)
        for item in list(types.iterchildren("{*}Override")):
            if item.get("PartName", "").lstrip("/").lower() not in kept:
                types.remove(item)
            elif item.get("ContentType") == _MACROS:
                item.set("ContentType", _PLAIN)


def _remove(element: Element, *lists: str) -> None:
    """And those of the `lists` around it that it leaves empty, which Excel would not accept."""
    parent = element.getparent()
    assert parent is not None
    parent.remove(element)
    parent.attrib.pop("count", None)
    if name_of(parent) in lists and all(name_of(child) == "sqref" for child in parent):
        _remove(parent, *lists)
