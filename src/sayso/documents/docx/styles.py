"""What a style makes of its text: a heading, a list item, bold, hidden."""

import re

from msgspec import Struct, structs

from sayso.documents.docx.properties import attribute, child, is_on, settings
from sayso.documents.looks import Look
from sayso.documents.model import Script
from sayso.documents.package import Element, integer, name_of
from sayso.documents.symbols.fonts import symbol_font

_HEADING_NAME = re.compile(r"(?:heading|제목) ?([1-9])|title", re.IGNORECASE)
_BODY_LEVEL = 9
_USUAL_SIZE = 20  # half-points
_SCRIPTS: dict[str, Script] = {"superscript": "sup", "subscript": "sub"}


class Layout(Struct, frozen=True):
    """A paragraph's part in the outline. `level` is None where the list itself says which."""

    heading: int = 0
    list_id: str = ""
    level: int | None = None

    def changed_by(self, own: dict[str, Element]) -> "Layout":
        if "outlineLvl" not in own and "numPr" not in own:
            return self
        heading = self.heading
        if "outlineLvl" in own:
            outline = integer(attribute(own["outlineLvl"]), _BODY_LEVEL)
            heading = outline + 1 if 0 <= outline < _BODY_LEVEL else 0
        numbering = settings(own.get("numPr"))
        level = integer(attribute(numbering["ilvl"])) if "ilvl" in numbering else self.level
        return Layout(heading, attribute(numbering.get("numId"), default=self.list_id), level)


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = () if root is None else root.iterchildren("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._layouts: dict[str, Layout] = {}
        self._looks: dict[str, Look] = {}
        found = [] if root is None else list(root.iter("{*}rFonts", "{*}position", "{*}rPrDefault"))
        self.has_symbols = any(symbol_font(name) for item in found for name in item.values())
        self.has_raised = any(name_of(item) == "position" for item in found)
        self.plain = Look(size=self._usual_size(found))

    def layout(self, style_id: str) -> Layout:
        if style_id not in self._layouts:
            layout = Layout()
            for style in self._lineage(style_id):
                layout = layout.changed_by(settings(child(style, "pPr")))
                if named := _HEADING_NAME.fullmatch(attribute(child(style, "name"))):
                    layout = structs.replace(layout, heading=int(named[1] or 1))
            self._layouts[style_id] = layout
        return self._layouts[style_id]

    def look(self, style_id: str) -> Look:
        """That of a paragraph style. It is shared, so copy it."""
        if style_id not in self._looks:
            self._looks[style_id] = look = structs.replace(self.plain)
            for style in self._lineage(style_id):
                for properties in style.iterchildren("{*}rPr"):
                    self.restyle(look, properties)
        return self._looks[style_id]

    def restyle(self, look: Look, properties: Element) -> None:
        for setting in properties[:]:
            match name_of(setting):
                case "b":
                    look.bold = is_on(setting)
                case "i":
                    look.italic = is_on(setting)
                case "strike" | "dstrike" if is_on(setting):
                    look.struck = True
                case "strike" | "dstrike":  # one may be switched off beside the other that is on
                    both = properties.iterchildren("{*}strike", "{*}dstrike")
                    look.struck = any(map(is_on, both))
                case "vanish":
                    look.kind = "hidden" if is_on(setting) else "text"
                case "vertAlign":
                    look.script = _SCRIPTS.get(attribute(setting), "")
                case "position":
                    look.rise = _half_points(setting)
                case "sz":
                    look.size = _half_points(setting) or look.size
                case "rFonts":
                    _set_fonts(look, setting)
                case "rStyle":
                    _add_style(look, self.look(attribute(setting)), self.plain)

    def _usual_size(self, found: list[Element]) -> float:
        """That of the file's defaults, or of the style that paragraphs have if they name none."""
        holders = [item for item in found if name_of(item) == "rPrDefault"] + [
            style
            for style in self._styles.values()
            if attribute(style, "default") == "1" and attribute(style, "type") == "paragraph"
        ]
        sizes = [_half_points(size) for holder in holders for size in holder.iter("{*}sz")]
        return sizes[-1] if sizes else _USUAL_SIZE

    def _lineage(self, style_id: str) -> list[Element]:
        """A style and those that it is based on, the most basic first."""
        found: dict[str, Element] = {}
        while style_id in self._styles and style_id not in found:
            found[style_id] = style = self._styles[style_id]
            style_id = attribute(child(style, "basedOn"))
        return list(reversed(found.values()))


def _add_style(look: Look, style: Look, plain: Look) -> None:
    """A character style adds to the paragraph's look whatever it sets."""
    for name in Look.__struct_fields__:
        if (value := getattr(style, name)) != getattr(plain, name):
            setattr(look, name, value)


def _half_points(setting: Element) -> float:
    """Strict files may give a size with its unit, as `4pt`."""
    found = re.fullmatch(r"(-?\d{1,5}(?:\.\d+)?)(pt)?", attribute(setting))
    return float(found[1]) * (2 if found[2] else 1) if found else 0


def _set_fonts(look: Look, fonts: Element) -> None:
    if attribute(fonts, "asciiTheme"):
        look.font = ""
    elif name := attribute(fonts, "ascii"):
        look.font = symbol_font(name)
    if names := [name for key in ("hAnsi", "eastAsia", "cs") if (name := attribute(fonts, key))]:
        look.private_font = next(filter(None, map(symbol_font, names)), "")
