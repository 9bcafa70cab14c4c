"""The text of one XML part: paragraphs cut into runs, lone values and attributes."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from lxml import etree

from sayso.documents.package import Element, name_of
from sayso.tools.office_replace.places import stem_of
from sayso.tools.office_replace.replacing.editor import Editor, Where
from sayso.tools.office_replace.replacing.runs import break_new_lines, replace_element, set_text
from sayso.tools.office_replace.showing import Showing, inserted_symbol

Locate = Callable[[Element], Sequence[str]]

_PARAGRAPHS = ("{*}p", "{*}si", "{*}is", "{*}text")
_BREAKS = {
    "br": "\n", "cr": "\n", "lineBreak": "\n", "tab": "\t", "ptab": "\t", "nbSpace": "\xa0",
    "fwSpace": "\u3000", "noBreakHyphen": "-", "hyphen": "-",
}  # fmt: skip
_LETTERS = ("nbSpace", "fwSpace", "noBreakHyphen", "hyphen", "sym")  # breaks that a match may cover
_IN_PARAGRAPH = {"t", "sym", *_BREAKS}
_HOLDERS = {"rPh", "pPr", *(tag.removeprefix("{*}") for tag in _PARAGRAPHS)}
# Readings and line positions count characters, so they go stale. The programs make them anew.
_CACHES = ("{*}rPh", "{*}linesegarray")
_CHART_LABELS = ("{*}tx", "{*}strCache", "{*}strLit", "{*}multiLvlStrCache", "{*}strDim")
_VALUES = {
    "text", "author", "shapeComment", "mainText", "subText",
    "title", "subject", "creator", "keywords", "description", "lastModifiedBy", "category",
    "contentStatus", "Company", "Manager", "Template", "lpstr", "lpwstr",
}  # fmt: skip
_ATTRIBUTES = {
    "docPr cNvPr": "name descr title",
    "shape rect roundrect oval line group imagedata": "alt title",
    "textpath": "string",
    "hyperlink hlinkClick": "tooltip display",
    "alias docVar lvlText tblCaption tblDescription listEntry default helpText statusText": "val",
    "filter customFilter": "val",
    "listItem": "displayText value",
    "dropDownList comboBox": "lastValue",
    "comment ins del moveFrom moveTo rPrChange pPrChange person": "author displayName",
    "dataValidation": "prompt promptTitle error errorTitle",
    "tableColumn": "totalsRowLabel",
    "table": "altText altTextSummary",
    "cmAuthor author section cSld theme clrScheme fontScheme themeFamily": "name",
}
_LONGEST_IN_EXCEL = {
    "si": 32_767, "is": 32_767, "prompt": 255, "error": 255, "promptTitle": 32, "errorTitle": 32,
}  # fmt: skip
_ATTRIBUTES_OF = {tag: names.split() for tags, names in _ATTRIBUTES.items() for tag in tags.split()}
_TAGS = ["{*}" + name for name in {*_VALUES, *_ATTRIBUTES_OF, "meta", "stringParam"}]


class _Slot(NamedTuple):
    """A piece of a paragraph: an element's text or tail, or a break, which has no `side`."""

    element: Element
    side: str
    text: str


def edit_markup(
    root: Element,
    part: str,
    editor: Editor,
    locate: Locate,
    kept: Container[Element],
    showing: Showing | None,
) -> None:
    """Without `showing`, every run shows what it holds."""

    def where(element: Element) -> Sequence[str]:
        is_copy = next(element.iterancestors("{*}Fallback"), None) is not None
        return () if is_copy else locate(element)

    # Content controls are filled from custom XML whenever the document is opened.
    if part.startswith("customXml/") and stem_of(part) == "item":
        values = [] if name_of(root) == "DataMashup" else list(root.iter("*"))  # that is base64
    else:
        _edit_paragraphs(root, editor, where, showing, is_hwpx=part.startswith("Contents/"))
        values = list(_chart_labels(root))
        for element in root.iter(*_TAGS):
            _edit_attributes(element, editor, partial(where, element))
            if _is_value(element) and element not in kept:
                values.append(element)
    for element in values:
        if element.text and not len(element):
            element.text = editor.text(element.text, partial(where, element))


def _edit_paragraphs(
    root: Element, editor: Editor, where: Locate, showing: Showing | None, *, is_hwpx: bool
) -> None:
    deleted = _deleted_in_hwpx(root) if is_hwpx else set()
    may_match = editor.matchers["text"].may_match
    for paragraph in list(root.iter(*_PARAGRAPHS)):
        held = etree.tostring(paragraph, method="text", encoding=str, with_tail=False)
        if may_match(held) or (showing and showing.seeks_signs):
            slots = [slot for slot in _slots(paragraph) if slot[:2] not in deleted]
            _edit_paragraph(paragraph, slots, editor, partial(where, paragraph), showing)


def _edit_attributes(element: Element, editor: Editor, where: Where) -> None:
    name = name_of(element)
    if name == "default" and next(element.iterancestors("{*}textInput"), None) is None:
        return  # the state of a check box
    for key, value in element.items():
        if key.rpartition("}")[2] in _ATTRIBUTES_OF.get(name, ()):
            pieces = re.split(r"(%\d)", value) if name == "lvlText" else [value]  # as in 제%1조
            new = "".join(editor.pieces(pieces, where, fixed=range(1, len(pieces), 2)))
            if longest := _LONGEST_IN_EXCEL.get(key):
                editor.check_length(value, new, longest, where)
            element.set(key, new)


def _chart_labels(root: Element) -> Iterator[Element]:
    for value in root.iter("{*}v", "{*}pt") if name_of(root) == "chartSpace" else ():
        if next(value.iterancestors(*_CHART_LABELS), None) is not None:
            yield value


def _is_value(element: Element) -> bool:
    name = name_of(element)
    if name == "meta":
        return "date" not in element.get("name", "").lower()
    if name == "stringParam":
        return element.get("name") in ("Direction", "HelpState", "Author")
    return name in _VALUES


def _slots(paragraph: Element) -> Iterator[_Slot]:
    """Not those of a text box or table within it, whose paragraphs come in their own turn."""
    foreign: set[Element] = set()
    for element in paragraph.iterdescendants():
        name = name_of(element)
        if name in _HOLDERS:
            foreign.update(element.iterdescendants())
        if name not in _IN_PARAGRAPH or element in foreign:
            continue
        if name == "sym":
            if sign := inserted_symbol(element):
                yield _Slot(element, "", sign)
            continue
        if name != "t":
            yield _Slot(element, "", _BREAKS[name])
            continue
        yield _Slot(element, "text", element.text or "")
        for child in element:  # HWPX keeps breaks and marks inside the text
            foreign.add(child)
            yield _Slot(child, "", _BREAKS.get(name_of(child), ""))
            yield _Slot(child, "tail", child.tail or "")


def _deleted_in_hwpx(root: Element) -> set[tuple[Element, str]]:
    """A tracked deletion runs from one mark to another, perhaps in a later paragraph."""
    deleted: set[tuple[Element, str]] = set()
    if root.find(".//{*}deleteBegin") is None:
        return deleted
    inside = False
    for text in root.iter("{*}t"):
        if inside:
            deleted.add((text, "text"))
        for child in text:
            inside = {"deleteBegin": True, "deleteEnd": False}.get(name_of(child), inside)
            if inside:
                deleted.add((child, "tail"))
    return deleted


def _edit_paragraph(
    paragraph: Element, slots: list[_Slot], editor: Editor, where: Where, showing: Showing | None
) -> None:
    old = [slot.text for slot in slots]
    fixed = [
        number
        for number, slot in enumerate(slots)
        if not slot.side and name_of(slot.element) not in _LETTERS
    ]
    shown, in_symbols = old, set()
    if showing:
        shown = showing.texts([(slot.element, slot.text) for slot in slots])
        in_symbols = {n for n, slot in enumerate(slots) if showing.look(slot.element).font}
    new = editor.pieces(old, where, fixed=fixed, shown=shown, in_symbols=in_symbols)
    if new == old:
        return
    if longest := _LONGEST_IN_EXCEL.get(name_of(paragraph)):
        editor.check_length("".join(old), "".join(new), longest, where)
    changed = [(slot, text) for slot, text in zip(slots, new, strict=True) if text != slot.text]
    # The texts come first, as an element that goes hands on the text after it.
    for (element, side, _), text in sorted(changed, key=lambda pair: not pair[0].side):
        if side:
            set_text(element, side, text)
        else:
            replace_element(element, text)
    if any("\n" in text for _, text in changed):
        break_new_lines(paragraph)
    for cache in list(paragraph.iterchildren(*_CACHES)):
        paragraph.remove(cache)
