"""Accepts the tracked changes of a Word or 한글 document, and removes the marks of its comments."""

from lxml import etree

from sayso.documents.package import Element, name_of
from sayso.tools.personal.masking.parts import remove, remove_all

_WORD_SPACES = (
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "http://purl.oclc.org/ooxml/wordprocessingml/main",
)
# Word's own only, as the outline of a drawn shape starts with a `moveTo` too.
_WORD_INSERTIONS = [f"{{{space}}}{name}" for space in _WORD_SPACES for name in ("ins", "moveTo")]
_WORD_RECORDS = (
    "rPrChange", "pPrChange", "sectPrChange", "tblPrChange", "tblPrExChange", "trPrChange",
    "tcPrChange", "tblGridChange", "numberingChange", "cellIns", "cellMerge",
    "moveFromRangeStart", "moveFromRangeEnd", "moveToRangeStart", "moveToRangeEnd",
    "customXmlInsRangeStart", "customXmlInsRangeEnd", "customXmlDelRangeStart",
    "customXmlDelRangeEnd", "customXmlMoveFromRangeStart", "customXmlMoveFromRangeEnd",
    "customXmlMoveToRangeStart", "customXmlMoveToRangeEnd", "trackRevisions",
    "commentRangeStart", "commentRangeEnd", "commentReference", "permStart", "permEnd",
)  # fmt: skip


def accept_in_word(root: Element) -> None:
    remove_all(root, *_WORD_RECORDS)
    joined = []
    for mark in list(root.iter("{*}del", "{*}moveFrom", "{*}cellDel")):
        holders = list(mark.iterancestors())[:3]
        names = [name_of(holder) for holder in holders]
        if names[:2] in (["trPr", "tr"], ["tcPr", "tc"]):
            remove(holders[1])
        elif names == ["rPr", "pPr", "p"]:
            joined.append(holders[2])
    remove_all(root, "del", "moveFrom")
    etree.strip_tags(root, *_WORD_INSERTIONS)
    for table in [table for table in root.iter("{*}tbl") if table.find(".//{*}tr") is None]:
        remove(table)
    for paragraph in joined:
        _join_with_next(paragraph)


def _join_with_next(paragraph: Element) -> None:
    """Its paragraph mark was deleted, so the next one's holds for both."""
    following = paragraph.getnext()
    if following is None or name_of(following) != "p":
        return
    at = int(following.find("{*}pPr") is not None)
    following[at:at] = [child for child in paragraph if name_of(child) != "pPr"]
    remove(paragraph)


def accept_in_hangul(root: Element) -> None:
    memos = {field.get("id") for field in root.iterfind(".//{*}fieldBegin[@type='MEMO']")}
    for element in list(root.iter("{*}fieldBegin", "{*}fieldEnd", "{*}hiddenComment")):
        key = element.get("beginIDRef") or element.get("id")
        if name_of(element) == "hiddenComment" or key in memos:
            holder = element.getparent()
            is_alone = holder is not None and name_of(holder) == "ctrl" and len(holder) == 1
            remove(holder if holder is not None and is_alone else element)
    _remove_deleted(root)
    marks = ("insertBegin", "insertEnd", "deleteBegin", "deleteEnd")
    remove_all(root, "memogroup", "trackChanges", "trackChangeAuthors", *marks)
    for element in root.iter("{*}p", "{*}run"):
        for name in ("paraTcId", "charTcId"):
            element.attrib.pop(name, None)


def _remove_deleted(root: Element) -> None:
    """A deletion runs from one mark to another, perhaps in a later paragraph."""
    inside = False
    for text in list(root.iter("{*}t")):
        is_touched = inside
        text.text = None if inside else text.text
        for child in text:
            inside = {"deleteBegin": True, "deleteEnd": False}.get(name_of(child), inside)
            child.tail = None if inside else child.tail
            is_touched |= inside
        paragraph = next(text.iterancestors("{*}p"), None)
        # Line positions count characters, so they go stale. 한글 makes them anew.
        for lines in (
            paragraph.findall("{*}linesegarray") if is_touched and paragraph is not None else ()
        ):
            remove(lines)
