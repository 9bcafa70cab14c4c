"""Puts new text into a paragraph's elements, in the way that each format wants it."""

from copy import deepcopy

from lxml import etree

from sayso.documents.package import Element, name_of
from sayso.tools.office_replace.marks import with_new_line_ends

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def set_text(element: Element, side: str, text: str) -> None:
    """`side` is `text` or `tail`."""
    setattr(element, side, text)
    # Word and Excel trim spaces unless told not to. The schemas of the others forbid the attribute.
    if any(space in str(element.tag) for space in ("wordprocessingml", "spreadsheetml", "/math")):
        element.set(_SPACE, "preserve")


def replace_element(element: Element, text: str) -> None:
    """For one that stands for a character, such as a no-break hyphen."""
    parent, before = element.getparent(), element.getprevious()
    assert parent is not None
    if name_of(parent) == "t":  # HWPX keeps it inside the text
        holder, side = (parent, "text") if before is None else (before, "tail")
        setattr(holder, side, (getattr(holder, side) or "") + text + (element.tail or ""))
        parent.remove(element)
    elif text:
        element.tag = _named(element, "t")
        element.attrib.clear()
        set_text(element, "text", text)
    else:
        parent.remove(element)


def break_new_lines(paragraph: Element) -> None:
    """Only Excel shows a line end that is written as one. The others need an element."""
    for text in list(paragraph.iter("{*}t")):
        if "hancom" in str(text.tag):
            _break_in_hwpx(text)
        elif "spreadsheetml" not in str(text.tag):
            _break_after(text)


def _break_in_hwpx(text: Element) -> None:
    for holder in (text, *text):
        side = "text" if holder is text else "tail"
        first, *others = _new_lines(getattr(holder, side))
        setattr(holder, side, first)
        for line in reversed(others):
            mark = etree.Element(_named(text, "lineBreak"))
            mark.tail = line
            text.insert(0 if holder is text else text.index(holder) + 1, mark)


def _break_after(text: Element) -> None:
    """In Word a break stands inside a run, and in a drawing or a slide between two."""
    first, *others = _new_lines(text.text)
    holder = text if "wordprocessingml" in str(text.tag) else text.getparent()
    if not others or holder is None or name_of(holder) not in ("t", "r"):
        return
    for line in reversed(others):
        text.text = line
        holder.addnext(deepcopy(holder))
        holder.addnext(etree.Element(_named(text, "br")))
    text.text = first


def _new_lines(text: str | None) -> list[str]:
    return with_new_line_ends(text or "", "\0").split("\0")


def _named(sibling: Element, name: str) -> str:
    return etree.QName(etree.QName(sibling).namespace, name).text
