"""What a style makes of its text: a heading, a list item, bold, hidden."""

import re

from msgspec import Struct, structs

from sayso.documents.docx.properties import attribute, child, is_on, settings
from sayso.documents.model import Run, Script
from sayso.documents.package import Element, integer, name_of

_HEADING_NAME = re.compile(r"(?:heading|제목) ?([1-9])|title", re.IGNORECASE)
_BODY_LEVEL = 9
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
        self._looks: dict[str, Run] = {}

    def layout(self, style_id: str) -> Layout:
        if style_id not in self._layouts:
            layout = Layout()
            for style in self._lineage(style_id):
                layout = layout.changed_by(settings(child(style, "pPr")))
                if named := _HEADING_NAME.fullmatch(attribute(child(style, "name"))):
                    layout = structs.replace(layout, heading=int(named[1] or 1))
            self._layouts[style_id] = layout
        return self._layouts[style_id]

    def look(self, style_id: str) -> Run:
        """An empty run with the style's look. It is shared, so copy it."""
        if style_id not in self._looks:
            self._looks[style_id] = look = Run("")
            for style in self._lineage(style_id):
                for properties in style.iterchildren("{*}rPr"):
                    self.restyle(look, properties)
        return self._looks[style_id]

    def restyle(self, run: Run, properties: Element) -> None:
        for setting in properties[:]:
            match name_of(setting):
                case "b":
                    run.bold = is_on(setting)
                case "i":
                    run.italic = is_on(setting)
                case "strike" | "dstrike":
                    run.struck = is_on(setting)
                case "vanish":
                    run.kind = "hidden" if is_on(setting) else "text"
                case "vertAlign":
                    run.script = _SCRIPTS.get(attribute(setting), "")
                case "rStyle":
                    look = self.look(attribute(setting))
                    run.bold, run.italic = run.bold or look.bold, run.italic or look.italic
                    run.struck, run.script = run.struck or look.struck, look.script
                    run.kind = "hidden" if look.kind == "hidden" else run.kind

    def _lineage(self, style_id: str) -> list[Element]:
        """A style and those that it is based on, the most basic first."""
        found: dict[str, Element] = {}
        while style_id in self._styles and style_id not in found:
            found[style_id] = style = self._styles[style_id]
            style_id = attribute(child(style, "basedOn"))
        return list(reversed(found.values()))
