"""List numbers as Word shows them. The file holds only the rules, so they are counted here."""

import re
from collections import defaultdict
from typing import NamedTuple

from sayso.documents.docx.properties import attribute, child, is_on, settings
from sayso.documents.docx.styles import Layout, Styles
from sayso.documents.numerals import STYLES, numeral
from sayso.documents.package import Element, integer
from sayso.documents.symbols.fonts import PRIVATE_USE, TICK_BOXES, in_font, symbol_font

_LEVELS = 9
_UNCOUNTED = ("none", "bullet")


class _Level(NamedTuple):
    style: str = "bullet"
    pattern: str = ""  # such as `제%1조` or `%1.%2`
    start: int = 1
    restarts_below: int = _LEVELS  # an item of a level under this number starts the count anew
    digits_only: bool = False
    paragraph_style: str = ""


class _List(NamedTuple):
    """Lists with one `definition` share their counts, until one of them `restarts` a level."""

    definition: str
    levels: dict[int, _Level]
    restarts: set[int]


class Numbering:
    """Counts the items of one story, such as the body, in reading order.

    A style of number that is not known gives digits, and goes into `unknown` with its first place.
    """

    def __init__(self, root: Element | None, styles: Styles, unknown: dict[str, str]) -> None:
        self._unknown = unknown
        self._styles = styles
        self._definitions = _by_id(root, "abstractNum", "abstractNumId")
        self._instances = _by_id(root, "num", "numId")
        self._lists: dict[str, _List] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)

    def next_item(self, layout: Layout, style_id: str, place: str) -> tuple[str, int]:
        """The marker and depth of the next paragraph."""
        if layout.list_id not in self._instances:
            return "", 0
        if layout.list_id not in self._lists:
            self._lists[layout.list_id] = self._read_list(layout.list_id)
        definition, levels, restarts = self._lists[layout.list_id]
        linked = (n for n, level in levels.items() if level.paragraph_style == style_id != "")
        depth = next(linked, 0) if layout.level is None else layout.level
        if depth not in levels:
            return "", 0
        counts, level = self._counts[definition], levels[depth]
        if depth in restarts:
            restarts.remove(depth)
            counts.pop(depth, None)
        counts[depth] = counts.get(depth, level.start - 1) + 1
        for other, rule in levels.items():
            if other < depth:
                counts.setdefault(other, rule.start)
            elif other > depth < rule.restarts_below:
                counts.pop(other, None)
        if not (level.style in STYLES or level.style in _UNCOUNTED or level.style.isdigit()):
            self._unknown.setdefault(level.style, place)
        return _marker(level, levels, counts), depth

    def _read_list(self, list_id: str) -> _List:
        name = self._definition_of(list_id)
        if name in self._definitions:
            list_style = attribute(child(self._definitions[name], "numStyleLink"))
            name = self._definition_of(self._styles.layout(list_style).list_id) or name
        rules = _by_id(self._definitions.get(name), "lvl", "ilvl")
        levels = {integer(depth): _level(rule) for depth, rule in rules.items()}
        restarts = set()
        for number, override in _by_id(self._instances[list_id], "lvlOverride", "ilvl").items():
            depth, own = integer(number), settings(override)
            if "lvl" in own:
                levels[depth] = _level(own["lvl"])
            if "startOverride" in own and depth in levels:
                start = integer(attribute(own["startOverride"]))
                levels[depth] = levels[depth]._replace(start=start)
                restarts.add(depth)
        return _List(name, {n: levels[n] for n in range(_LEVELS) if n in levels}, restarts)

    def _definition_of(self, list_id: str) -> str:
        return attribute(settings(self._instances.get(list_id)).get("abstractNumId"))


def _by_id(parent: Element | None, name: str, key: str) -> dict[str, Element]:
    found = () if parent is None else parent.iterchildren("{*}" + name)
    return {attribute(element, key): element for element in found}


def _level(rule: Element) -> _Level:
    own = settings(rule)
    form = next(rule.iter("{*}numFmt"), None)  # perhaps inside mc:AlternateContent
    style = attribute(form, "format").partition(",")[0] or attribute(form, default="decimal")
    pattern = attribute(own.get("lvlText"))
    if style == "bullet":
        font = attribute(settings(own.get("rPr")).get("rFonts"), "ascii")
        pattern = in_font(pattern, symbol_font(font))
    return _Level(
        style,
        pattern,
        integer(attribute(own.get("start"))),
        integer(attribute(own.get("lvlRestart")), _LEVELS),
        is_on(own.get("isLgl")),
        attribute(own.get("pStyle")),
    )


def _marker(level: _Level, levels: dict[int, _Level], counts: dict[int, int]) -> str:
    if level.style == "bullet":
        if level.pattern in TICK_BOXES:
            return level.pattern
        return "-" if level.pattern.strip() else ""

    def number(found: re.Match[str]) -> str:
        depth = int(found[1]) - 1
        if depth not in levels or levels[depth].style in _UNCOUNTED:
            return ""
        style, count = levels[depth].style, counts.get(depth, levels[depth].start)
        if style.isdigit():  # a custom format, such as `001`
            return str(count).zfill(len(style))
        return numeral(count, "decimal" if level.digits_only and style != "decimalZero" else style)

    return PRIVATE_USE.sub("", re.sub(r"%([1-9])", number, level.pattern)).strip()
