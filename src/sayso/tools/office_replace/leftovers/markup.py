"""Every text in an XML part, but for the words that the format itself is made of."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lxml import etree

from sayso.documents.package import Element, name_of
from sayso.tools.office_replace.leftovers.remedies import Kind
from sayso.tools.office_replace.showing import Showing, inserted_symbol


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


_BLOCKS = _names("p h si is text div")
_RUNS = _names("t delText instrText delInstrText")
_GAPS = {"br": "\n", "cr": "\n", "lineBreak": "\n", "line-break": "\n", "tab": "\t", "s": " ",
         "nbSpace": " ", "fwSpace": " ", "noBreakHyphen": "-"}  # fmt: skip
_FORMULAS = re.compile(r"f|formula\d?|definedName|\w+Formula|Fmla\w+|cfRule|(del)?[iI]nstrText")
_MARGIN = re.compile(r"(odd|even|first)(Header|Footer)")
_MARGIN_CODE = re.compile(r'&(?:(?P<font>"[^"]*"|K[\w+-]{6}|\d+|[BIUESXY])|(?P<letter>.))')
# Elements whose text, and whose attributes, are the program's own.
_OWN_TEXT = _names(
    "Application AppVersion created modified lastPrinted align posOffset Anchor sqref language "
    "tableStyleId ScaleCrop LinksUpToDate SharedDoc HyperlinksChanged AutoFill PresentationFormat "
    "DataMashup"
)
_OWN_ELEMENTS = _names(
    "lsdException rFonts font altName rFont latin ea cs sym buFont Default Override compatSetting "
    "pStyle rStyle tblStyle basedOn next link tableStyleInfo tableStyles formulas"
)
_OWN_ATTRIBUTES = _names(
    "style path eqn Ignorable Requires Type uri sqref ref spans connectlocs textboxrect "
    "schemaLocation gfxdata media-type application appVersion fmla"
)
# In these, even one plain word is something that a person typed.
_TYPED_ATTRIBUTES = _names(
    "name displayName descr title alt author initials userId userName tooltip display caption "
    "string text v sheet location anchor Target href displayText prompt promptTitle error "
    "errorTitle formatCode connection command url uniqueName sourceName totalsRowLabel instr"
)
_TYPED_ELEMENTS = _names(
    "alias tag docVar name lvlText tblCaption tblDescription listEntry listItem default filter "
    "customFilter helpText statusText property sheetName"
)
_TOKEN = re.compile(r"[!-~]*|[^A-Za-z\x80-\U0010ffff]*")
_NUMBER = re.compile(r"[-+\d.E]+")


_Flow = Literal["text", "inserted", "deleted", "code"]


class Piece(NamedTuple):
    element: Element
    text: str
    kind: Kind


class _Run(NamedTuple):
    flow: _Flow
    element: Element
    text: str


def pieces(root: Element, showing: Showing | None) -> Iterator[Piece]:
    """Without `showing`, every run shows what it holds."""
    flows: dict[Element, list[_Run]] = defaultdict(list)
    blocks: list[Element] = []
    deleting = False
    for event, element in etree.iterwalk(root, events=("start", "end", "comment", "pi")):
        name = name_of(element)
        if event == "start":
            yield from _attributes(element, name)
            if name in _BLOCKS:
                blocks.append(element)
            deleting = name == "deleteBegin" or (deleting and name != "deleteEnd")
            if blocks and name in _GAPS:
                flows[blocks[-1]].append(_Run("text", element, _GAPS[name]))
            elif blocks and name == "sym":
                flows[blocks[-1]].append(_Run("text", element, inserted_symbol(element)))
        elif event == "end" and name in _BLOCKS:
            blocks.pop()
        if not name and element.text:
            yield Piece(element, element.text, "text")
        holder = element if event == "start" else element.getparent()
        text = element.text if event == "start" else element.tail
        if not text or holder is None:
            continue
        if blocks and _flows(holder):
            flows[blocks[-1]].append(_Run(_flow(holder, deleting), holder, text))
        elif text.strip():
            yield from _value(holder, text)
    for block, runs in flows.items():
        yield from _paragraph(block, runs, showing)


def _paragraph(block: Element, runs: list[_Run], showing: Showing | None) -> Iterator[Piece]:
    """As it reads now, as it read before its tracked changes, and its field codes."""

    def joined(*wanted: _Flow) -> str:
        chosen = [(run.element, run.text) for run in runs if run.flow in wanted]
        return "".join(showing.texts(chosen) if showing else [text for _, text in chosen])

    yield Piece(block, joined("text", "inserted"), "text")
    if joined("deleted", "inserted"):
        yield Piece(block, joined("text", "deleted"), "deleted")
    if code := joined("code"):
        yield Piece(block, code, "formula")


def _flows(holder: Element) -> bool:
    """Office keeps a paragraph's words in elements of their own. Other formats mix them in."""
    return name_of(holder) in _RUNS or not re.search(
        "openxml|ooxml|microsoft|hancom", str(holder.tag)
    )


def _flow(holder: Element, deleting: bool) -> _Flow:
    name = name_of(holder)
    if deleting or name.startswith("del"):
        return "deleted"
    if name == "instrText":
        return "code"
    return "text" if next(holder.iterancestors("{*}ins"), None) is None else "inserted"


def _value(element: Element, text: str) -> Iterator[Piece]:
    name, parent = name_of(element), element.getparent()
    if name == "v" and parent is not None and name_of(parent) == "c":
        if parent.get("t", "n") == "n":
            yield Piece(element, text, "number")
        elif parent.get("t") in ("str", "inlineStr"):
            yield Piece(element, text, "result")
    elif _FORMULAS.fullmatch(name):
        yield Piece(element, text, "formula")
    elif _MARGIN.fullmatch(name):
        yield Piece(element, _MARGIN_CODE.sub(_as_shown, text), "text")
    elif name not in _OWN_TEXT and not (_NUMBER.fullmatch(text) and _counts(element)):
        is_title = next(element.iterancestors("{*}TitlesOfParts"), None) is not None
        yield Piece(element, text, "title" if is_title else "text")


def _as_shown(code: re.Match[str]) -> str:
    return "" if code["font"] else "&" if code["letter"] == "&" else "\t"


def _counts(element: Element) -> bool:
    """Whether a number in `element` is a size, a position or a statistic."""
    return bool(
        re.search("drawingml|extended-properties|urn:|revision|i4|integer", str(element.tag))
    )


def _attributes(element: Element, name: str) -> Iterator[Piece]:
    for key, value in element.items():
        if name in _OWN_ELEMENTS and value.isascii():
            continue
        key = key.rpartition("}")[2]
        is_typed = key in _TYPED_ATTRIBUTES or (name in _TYPED_ELEMENTS and key in ("val", "value"))
        if key in _OWN_ATTRIBUTES or (not is_typed and _TOKEN.fullmatch(value)):
            continue
        if not _is_built_in(element, name, key):
            yield Piece(element, value, _attribute_kind(name, key))


def _is_built_in(element: Element, name: str, key: str) -> bool:
    parent = element.getparent()
    if name == "Relationship":
        return element.get("TargetMode") != "External"
    if name == "name" and parent is not None and name_of(parent) == "style":
        return _is_word_style(element)
    return (name == "cellStyle" and "builtinId" in element.attrib) or (name, key) == ("x", "v")


def _is_word_style(name: Element) -> bool:
    style = next(name.iterancestors())
    is_custom = any(key.endswith("}customStyle") for key in style.attrib)
    text = "".join(name.values())
    # Word makes an `X Char` for a style `X`, which is searched in its own right.
    return text.isascii() and (not is_custom or text.endswith(" Char"))


def _attribute_kind(name: str, key: str) -> Kind:
    if name == "Relationship":
        return "link"
    if name == "sheet" or key == "sheet":
        return "sheet"
    return "formula" if name == "cfRule" or key == "instr" else "name"
