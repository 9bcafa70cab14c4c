"""The fonts of XLSX cells, and the strings that change font on the way."""

import re

from sayso.documents.looks import Look
from sayso.documents.model import Script
from sayso.documents.package import Element, name_of
from sayso.documents.sheets.cell_text import Part
from sayso.documents.symbols.fonts import symbol_font

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_SCRIPTS: dict[str, Script] = {"superscript": "sup", "subscript": "sub"}


def font_look(font: Element) -> Look:
    """`font` is a style's `font` or a run's `rPr`. Only what has a meaning is kept."""
    values = {name_of(setting): setting.get("val", "1") for setting in font}
    return Look(
        struck=values.get("strike", "0") not in ("0", "false"),
        script=_SCRIPTS.get(values.get("vertAlign", ""), ""),
        font=symbol_font(values.get("name") or values.get("rFont", "")),
    )


def string_parts(item: Element) -> list[Part]:
    """Those of a string or a comment, without the reading aids above Japanese words."""
    parts: list[Part] = []
    for text in item.iter("{*}t"):
        holder = text.getparent()
        if holder is not None and name_of(holder) != "rPh":
            font = holder.find("{*}rPr")
            parts.append((decoded(text.text or ""), None if font is None else font_look(font)))
    return parts


def decoded(text: str) -> str:
    """Excel writes a character that XML forbids as `_x000D_`."""
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\r\n", "\n")
