"""What HTML's tags and styles make of text, as far as that changes its meaning."""

import re

from msgspec import structs

from sayso.documents.looks import Look
from sayso.documents.model import Script
from sayso.documents.package import Element
from sayso.documents.symbols.fonts import symbol_font

_TAGS: dict[str, dict[str, object]] = {
    "b": {"bold": True}, "strong": {"bold": True}, "i": {"italic": True}, "em": {"italic": True},
    "s": {"struck": True}, "strike": {"struck": True}, "del": {"struck": True},
    "sup": {"script": "sup"}, "sub": {"script": "sub"},
}  # fmt: skip
_SCRIPTS: dict[str, Script] = {"super": "sup", "sub": "sub"}
_SELECTOR = re.compile(r"\w*(?:\.[\w-]+)?")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_WITHOUT_SCRIPTS = ("td", "th", "tr")  # on these, `vertical-align` places the text in its cell


class StyleSheet:
    """Knows the selectors that office programs write: `td`, `.xl65` and `p.Note`."""

    def __init__(self, root: Element) -> None:
        self._rules: dict[str, dict[str, str]] = {}
        for style in root.iter("style"):
            for rule in _COMMENT.sub("", style.text or "").split("}"):
                selectors, _, body = rule.partition("{")
                declared = _declarations(body)
                for selector in map(str.strip, selectors.lower().split(",")):
                    if declared and _SELECTOR.fullmatch(selector):
                        self._rules.setdefault(selector, {}).update(declared)

    def look(self, element: Element, outer: Look) -> Look:
        tag = str(element.tag)
        if not (tag in _TAGS or tag in self._rules or element.keys()):
            return outer
        look = structs.replace(outer, **_TAGS.get(tag, {}))
        declared = {"font-family": face} if (face := element.get("face")) else {}
        classes = [f".{name}" for name in element.get("class", "").lower().split()]
        for selector in (tag, *classes, *(tag + name for name in classes)):
            declared |= self._rules.get(selector, {})
        declared |= _declarations(element.get("style", ""))
        lines = declared.get("text-decoration", "") + declared.get("text-decoration-line", "")
        look.struck = look.struck or "line-through" in lines
        if tag not in _WITHOUT_SCRIPTS:
            look.script = _SCRIPTS.get(declared.get("vertical-align", ""), look.script)
        if "font-family" in declared:
            look.font = symbol_font(declared["font-family"])
        is_unseen = declared.get("display") == "none" or declared.get("visibility") == "hidden"
        if is_unseen or "hidden" in element.attrib:
            look.kind = "hidden"
        return look


def _declarations(text: str) -> dict[str, str]:
    pairs = (item.partition(":") for item in text.lower().split(";"))
    return {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs if value}
