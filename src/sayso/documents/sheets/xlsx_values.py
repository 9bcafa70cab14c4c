"""From what an XLSX cell stores to its text."""

import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

from sayso.documents.package import Package
from sayso.documents.sheets.formats.cell_format import CellFormat, View
from sayso.documents.sheets.formats.codes import BUILT_IN
from sayso.documents.sheets.formats.dates import day_number
from sayso.documents.sheets.scan import shared_strings, unescaped

Converter = Callable[[str], str]

_ATTRIBUTE = re.compile(r"""\s([st])\s*=\s*["'](\w*)""")
_REMEMBERED = 8192  # values for each format: some twenty years of dates


class Values:
    """A workbook's strings and number formats, read when a cell first needs them."""

    def __init__(self, package: Package, parts: dict[str, str], day_offset: int) -> None:
        self._package, self._parts, self._day_offset = package, parts, day_offset
        self._format = cache(lambda code: CellFormat(code, day_offset))
        self._number = cache(_number_converter)

    @cached_property
    def _strings(self) -> list[str]:
        part = self._parts.get("sharedStrings", "")
        return shared_strings(self._package, part) if part in self._package else []

    @cached_property
    def _codes(self) -> dict[int, str]:
        """The format code of each style."""
        part = self._parts.get("styles", "")
        if part not in self._package:
            return {}
        styles = self._package.xml(part)
        codes = BUILT_IN | {
            int(item.get("numFmtId", "0")): item.get("formatCode", "")
            for item in styles.iterfind("{*}numFmts//{*}numFmt")
        }
        used = styles.iterfind("{*}cellXfs//{*}xf")
        return {
            style: codes.get(int(item.get("numFmtId", "0")), "")
            for style, item in enumerate(
                # Hancom Office writes a style twice, as a choice and its fallback.
                item
                for item in used
                if next(item.iterancestors("{*}Fallback"), None) is None
            )
        }

    def converter(self, attributes: str, view: View) -> Converter:
        given = dict(_ATTRIBUTE.findall(attributes))
        kind, format = given.get("t"), self._format(self._codes.get(int(given.get("s") or 0), ""))
        if kind == "b":
            return lambda value: "FALSE" if value in ("0", "false") else "TRUE"
        if kind == "e":
            return unescaped
        if kind == "d":
            dated = self._format("yyyy-mm-dd") if format.is_quantity else format
            number = self._number(dated, view)
            return lambda value: number(repr(day_number(value, self._day_offset)))
        if kind not in ("s", "str", "inlineStr"):
            return self._number(format, view)
        strings = self._strings if kind == "s" else []
        text: Converter = (lambda value: strings[int(value)]) if kind == "s" else unescaped
        if view == "shown" and format.decorates_text:
            return lambda value: format.text(text(value))
        return text


def _number_converter(format: CellFormat, view: View) -> Converter:
    write = format.shown if view == "shown" else format.stored
    whole_as_is = format.is_general or (view == "stored" and format.is_quantity)

    @lru_cache(_REMEMBERED)
    def convert(value: str) -> str:
        if whole_as_is and value.isdecimal() and value[0] != "0":
            return value
        try:
            number = float(value)
        except ValueError:  # text that a careless program did not mark as text
            return unescaped(value).strip()
        return write(number)

    return convert


class Converters(dict[str, Converter]):
    """By a cell's attributes as they are written, of which a sheet has few kinds."""

    def __init__(self, values: Values, view: View) -> None:
        self._values, self._view = values, view

    def __missing__(self, attributes: str) -> Converter:
        self[attributes] = self._values.converter(attributes, self._view)
        return self[attributes]
