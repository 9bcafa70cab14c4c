"""From what an XLSX cell stores to its text."""

import re
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

from sayso.documents.looks import Look
from sayso.documents.package import Element, Package, integer
from sayso.documents.sheets.cell_text import (
    PLAIN,
    RichText,
    decorated,
    flattened,
    in_cell_font,
    value_font,
)
from sayso.documents.sheets.formats.cell_format import CellFormat, View
from sayso.documents.sheets.formats.codes import BUILT_IN
from sayso.documents.sheets.formats.dates import day_number
from sayso.documents.sheets.scan import inline_text, shared_strings, unescaped
from sayso.documents.sheets.xlsx_fonts import font_look
from sayso.documents.typed import BOOLEAN, ERROR, NUMBER, TEXT, as_text, as_texts, typed_as

Converter = Callable[[str], str]

_ATTRIBUTE = re.compile(r"""\s([st])\s*=\s*["'](\w*)""")
_TEXTS = ("s", "str", "inlineStr")
# Whole, or with too few digits to be rounded.
_PLAIN_NUMBER = r"^(?:[1-9][0-9]*|-?(?:0|[1-9][0-9]{0,8})\.[0-9]{0,5}[1-9])$"
_PLAIN_TEXT = r"^(?:[^&_\p{Co}]|_+[^&_x\p{Co}])*$"  # with no escape and no symbol
_REMEMBERED = 8192  # values for each format: some twenty years of dates


class Values:
    """A workbook's strings, number formats and fonts, read when a cell first needs them."""

    def __init__(self, package: Package, parts: dict[str, str], day_offset: int) -> None:
        self._package, self._parts, self._day_offset = package, parts, day_offset
        self._format = cache(lambda code: CellFormat(code, day_offset))
        self._number = cache(_number_converter)

    @cached_property
    def _strings(self) -> list[str]:
        part = self._parts.get("sharedStrings", "")
        return shared_strings(self._package, part) if part in self._package else []

    @cached_property
    def _has_rich_strings(self) -> bool:
        return RichText in map(type, self._strings)

    @cached_property
    def _typed_strings(self) -> list[str]:
        return as_texts(self._strings)

    @cached_property
    def _style_sheet(self) -> Element | None:
        part = self._parts.get("styles", "")
        return self._package.xml(part) if part in self._package else None

    def _listed(self, holder: str, name: str) -> list[Element]:
        """Hancom Office writes an item twice, as a choice and its fallback."""
        styles = self._style_sheet
        items = () if styles is None else styles.iterfind(f"{{*}}{holder}//{{*}}{name}")
        return [item for item in items if next(item.iterancestors("{*}Fallback"), None) is None]

    @cached_property
    def _styles(self) -> dict[int, tuple[str, Look]]:
        """The format code and the font of each style."""
        codes = BUILT_IN | {
            int(item.get("numFmtId", "0")): item.get("formatCode", "")
            for item in self._listed("numFmts", "numFmt")
        }
        fonts = dict(enumerate(map(font_look, self._listed("fonts", "font"))))
        return {
            style: (
                codes.get(int(item.get("numFmtId", "0")), ""),
                fonts.get(integer(item.get("fontId")), PLAIN),
            )
            for style, item in enumerate(self._listed("cellXfs", "xf"))
        }

    @cached_property
    def _conditional_styles(self) -> dict[int, Element]:
        return dict(enumerate(self._listed("dxfs", "dxf")))

    def strikes(self, rule: Element) -> bool:
        """Whether a conditional format strikes out its cells. A newer one holds its own style."""
        style = self._conditional_styles.get(integer(rule.get("dxfId"), -1), rule)
        return any(font_look(font).struck for font in style.iter("{*}font"))

    def _style(self, attributes: str) -> tuple[str, CellFormat, Look]:
        """The type, the format and the font of the cells with these attributes."""
        given = dict(_ATTRIBUTE.findall(attributes))
        code, font = self._styles.get(int(given.get("s") or 0), ("", PLAIN))
        return given.get("t", "n"), self._format(code), font

    @property
    def stored_strings(self) -> list[str]:
        """What the cells that are `is_plain_shared` hold the positions of."""
        strings = self._strings
        return (
            [flattened(text, "stored") for text in strings] if self._has_rich_strings else strings
        )

    def is_plain_shared(self, attributes: str) -> bool:
        kind, _, font = self._style(attributes)
        return kind == "s" and font == PLAIN

    def as_is(self, attributes: str) -> str:
        """A polars pattern for values that are their own `stored` text, or nothing."""
        kind, format, font = self._style(attributes)
        if kind == "n" and format.is_quantity and value_font(font, "stored") == PLAIN:
            return _PLAIN_NUMBER
        return _PLAIN_TEXT if kind in ("str", "inlineStr") and font == PLAIN else ""

    def converter(self, attributes: str, view: View) -> Converter:
        kind, format, font = self._style(attributes)
        convert = self._converter(kind, format, view)
        font = font if kind in _TEXTS else value_font(font, view)
        styled = convert if font == PLAIN else lambda value: in_cell_font(convert(value), font)
        may_be_rich = font != PLAIN or (self._has_rich_strings if kind == "s" else kind in _TEXTS)
        if may_be_rich and view != "shown":
            return lambda value: flattened(styled(value), view)
        return styled

    def operand(self, attributes: str) -> Converter:
        """To a value as the `Calculator` takes it, where a date is its number."""
        kind, format, _ = self._style(attributes)
        if kind == "d":
            return lambda value: typed_as(NUMBER)(day_number(value, self._day_offset))
        made = typed_as({"n": NUMBER, "b": BOOLEAN, "e": ERROR}.get(kind, TEXT))
        if kind == "n":
            return made
        convert = self._converter(kind, format, "stored")
        return lambda value: made(flattened(convert(value), "stored"))

    def _converter(self, kind: str, format: CellFormat, view: View) -> Converter:
        if kind == "b":
            return lambda value: "FALSE" if value in ("0", "false") else "TRUE"
        if kind == "e":
            return unescaped
        if kind == "d":
            dated = self._format("yyyy-mm-dd") if format.is_quantity else format
            number = self._number(dated, view)
            return lambda value: number(repr(day_number(value, self._day_offset)))
        if kind not in _TEXTS:
            return self._number(format, view)
        text: Converter = inline_text
        if kind == "s":
            strings = self._typed_strings if view == "typed" else self._strings
            text = lambda value: strings[int(value)]  # noqa: E731
        elif view == "typed":
            text = lambda value: as_text(inline_text(value))  # noqa: E731
        if view in ("shown", "typed") and format.decorates_text:
            return lambda value: decorated(text(value), format)
        return text


def _number_converter(format: CellFormat, view: View) -> Converter:
    write = format.shown if view == "shown" else format.stored
    whole_as_is = format.is_general or (view != "shown" and format.is_quantity)
    made = format.maker(view)

    @lru_cache(_REMEMBERED)
    def convert(value: str) -> str:
        if whole_as_is and value.isdecimal() and value[0] != "0":
            return made(value)
        try:
            number = float(value)
        except ValueError:  # text that a careless program did not mark as text
            return unescaped(value).strip()
        return made(write(number))

    return convert


class Converters(dict[str, Converter]):
    """By a cell's attributes as they are written, of which a sheet has few kinds."""

    def __init__(self, make: Callable[[str], Converter]) -> None:
        self._make = make

    def __missing__(self, attributes: str) -> Converter:
        self[attributes] = self._make(attributes)
        return self[attributes]
