"""What the runs of a paragraph show, where that is not what they hold: "m" in Symbol is μ."""

import re
from collections.abc import Sequence
from functools import cached_property

from lxml import etree
from msgspec import structs

from sayso.documents.docx.properties import attribute, child
from sayso.documents.docx.runs import symbol_of
from sayso.documents.docx.styles import Styles
from sayso.documents.drawing.text import run_look
from sayso.documents.hwpx.styles import read_styles
from sayso.documents.looks import Look, mark_raised
from sayso.documents.marks import has_scripts, with_scripts
from sayso.documents.matching import plain
from sayso.documents.package import Element, Package, name_of
from sayso.documents.sheets.xlsx_fonts import font_look
from sayso.documents.symbols.fonts import SYMBOL_NAME_TRACES
from sayso.documents.symbols.private import with_known_symbols
from sayso.tools.office_replace.rules import Rules

_TRACES = (*SYMBOL_NAME_TRACES, b"vertAlign", b":position ", b":rStyle", b":sym ", b"charPrIDRef")
_BASELINE = re.compile(rb'baseline="-?[1-9]')
_SIGN = re.compile("[\xa1-\xbf×÷\u0370-\u03ff\u2070-\u300f\U0001f000-\U0001ffff]")
_HANGUL_HEADER = "Contents/header.xml"
_PLAIN = Look()


class Showing:
    """For the parts of one package."""

    def __init__(self, package: Package, rules: Rules) -> None:
        self._package = package
        self._spells_scripts = any(has_scripts(rule.before) for rule in rules.items)
        # A font or a raised run may show such a rule's text where the file does not spell it out.
        self.seeks_signs = any(_SIGN.search(plain(rule.before)) for rule in rules.items)
        self._known: dict[bytes, Look] = {}

    @staticmethod
    def may_differ(xml: bytes) -> bool:
        return any(trace in xml for trace in _TRACES) or bool(_BASELINE.search(xml))

    def may_show_signs(self, xml: bytes) -> bool:
        """Whether it may show a rule's text that it does not spell out."""
        return self.seeks_signs and self.may_differ(xml)

    def seeks_cell_fonts(self) -> bool:
        """Whether the font of a whole cell may show a rule's text."""
        if not self.seeks_signs:
            return False
        parts = self._package.related(self._package.main_part(), "styles")
        return any(self.may_differ(self._package.read(p)) for p in parts if p in self._package)

    def texts(self, pieces: Sequence[tuple[Element, str]]) -> list[str]:
        """Each text, given with the element that holds it, as it is shown. Its length stays."""
        looks = [self.look(element) for element, _ in pieces]
        line = [(look.run(text), look) for look, (_, text) in zip(looks, pieces, strict=True)]
        if any(look.rise for look in looks):
            mark_raised(line)
        texts = with_scripts([run for run, _ in line], everywhere=self._spells_scripts)
        # Of the private-use characters, only (인) stands for more than one.
        return [
            new if len(new := with_known_symbols(text)) == len(text) else text for text in texts
        ]

    def look(self, element: Element) -> Look:
        run = next(element.iterancestors("{*}r", "{*}run", "{*}fld"), None)
        if run is None or name_of(element) == "sym":
            return _PLAIN
        if name_of(run) == "run":
            return self._hangul_looks.get(run.get("charPrIDRef", ""), _PLAIN)
        properties = child(run, "rPr")
        if properties is None:
            return _PLAIN
        key = etree.tostring(properties)
        if key not in self._known:
            self._known[key] = self._read_look(properties)
        return self._known[key]

    def _read_look(self, properties: Element) -> Look:
        if "spreadsheetml" in str(properties.tag):
            return font_look(properties)
        if "drawingml" in str(properties.tag):
            return run_look(properties)
        # Most runs have a look of their own, which spares reading the styles.
        needs_styles = any(name_of(setting) in ("rStyle", "position") for setting in properties)
        styles = self._word_styles if needs_styles else Styles(None)
        look = structs.replace(styles.plain)
        styles.restyle(look, properties)
        return look

    @cached_property
    def _word_styles(self) -> Styles:
        parts = self._package.related(self._package.main_part(), "styles")
        return Styles(self._package.xml(parts[0]) if parts and parts[0] in self._package else None)

    @cached_property
    def _hangul_looks(self) -> dict[str, Look]:
        if _HANGUL_HEADER not in self._package:
            return {}
        return read_styles(self._package.xml(_HANGUL_HEADER)).looks


def inserted_symbol(element: Element) -> str:
    """What Word's `sym` stands for. In a drawing, `sym` only names a font."""
    return symbol_of(element) if attribute(element, "char") else ""
