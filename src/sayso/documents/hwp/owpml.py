"""HWP 5 records as the OWPML elements that HWPX stores, so that one reader serves both."""

import re
import struct
from collections.abc import Iterable, Iterator

from lxml import etree
from lxml.etree import SubElement

from sayso.documents.hwp.records import Record, Tag
from sayso.documents.hwp.styles import FORMAT_NAMES
from sayso.documents.package import Element

# Codes under 32 are controls. These take one UTF-16 unit, and all others take eight.
_SHORT = {
    0: "",
    10: "\n",
    13: "",
    24: "-",
    25: "",
    26: "",
    27: "",
    28: "",
    29: "",
    30: " ",
    31: " ",
}
_TAB, _FIELD_END = 9, 4
_WITH_RECORD = {1, 2, 3, 11, 12, 14, 15, 16, 17, 18, 21, 22, 23}
_CONTROL = re.compile(rb"(?s)(?:..)*?([\x00-\x1f])\x00")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TRACKED = {16: "insert", 17: "delete"}
_LISTS = {
    "head": "header", "foot": "footer", "fn  ": "footNote", "en  ": "endNote",
    "tcmt": "hiddenComment",
}  # fmt: skip
_NUMBER_KINDS = {3: "PICTURE", 4: "TABLE", 5: "EQUATION"}
_OBJECTS = (Tag.TABLE, Tag.SHAPE, Tag.EQUATION, Tag.FORM_OBJECT)
_SIDES = ("LEFT", "RIGHT", "TOP", "BOTTOM")
_FORMS = {b"tbc+": "checkBtn", b"tbr+": "radioBtn"}
_FORM_TEXT = re.compile(r"\b(?:Caption|Text):wstring:(\d{1,9}):")


def sections(roots: Iterable[Record]) -> list[Element]:
    elements = []
    for root in roots:
        elements.append(etree.Element("sec"))
        _contents(root, elements[-1], "subList")
    # The memos' texts are all stored at the end, in the order of the fields that they belong to.
    fields = [field for e in elements for field in e.iterfind(".//fieldBegin[@type='MEMO']")]
    memos = [memo for element in elements for memo in element.iter("memo")]
    for field, memo in zip(fields, memos, strict=False):
        memo.tag = "subList"
        field.append(memo)
    return elements


def _contents(record: Record, parent: Element, list_name: str) -> None:
    """Every paragraph under `record`, however deep. Each list of them becomes a `list_name`."""
    holder, name = parent, list_name
    for child in record.children:
        if child.tag == Tag.PARA_HEADER:
            _paragraph(child, holder)
        elif child.tag == Tag.MEMO_LIST:
            name = "memo"
        elif child.tag == Tag.LIST_HEADER:
            holder, name = SubElement(parent, name), list_name
            _contents(child, holder, list_name)
        elif child.children and child.tag != Tag.CTRL_HEADER:
            _contents(child, parent, list_name)


def _paragraph(record: Record, parent: Element) -> None:
    shape, style = str(record.number(8)), str(record.number(10, 1))
    paragraph = run = SubElement(parent, "p", paraPrIDRef=shape, styleIDRef=style)
    text = record.joined(Tag.PARA_TEXT)
    controls = (child for child in record.children if child.tag == Tag.CTRL_HEADER)
    position = 0
    for end, name, look in [*_marks(record), (len(text), "", "")]:
        while position < min(end, len(text) - 1):
            found = _CONTROL.match(text, position, end)
            stop = found.start(1) if found else end
            if stop > position:
                SubElement(run, "t").text = _clean(
                    text[position:stop].decode("utf-16-le", "replace")
                )
            position = stop + _control_character(text[stop], controls, run) if found else stop
        if name == "run":
            run = SubElement(paragraph, "run", charPrIDRef=look)
        elif name:
            SubElement(run, name)
    for control in controls:
        _control(control, run)
    _contents(record, paragraph, "masterPage")


def _marks(paragraph: Record) -> list[tuple[int, str, str]]:
    """Where, in bytes, the look changes and tracked changes begin and end."""
    shapes = struct.iter_unpack("<II", paragraph.joined(Tag.PARA_CHAR_SHAPE))
    marks = [(2 * start, "run", str(look)) for start, look in shapes]
    for start, end, tag in sorted(struct.iter_unpack("<III", paragraph.joined(Tag.PARA_RANGE_TAG))):
        if (change := _TRACKED.get(tag >> 24)) and start < end:
            marks += [(2 * start, f"{change}Begin", ""), (2 * end, f"{change}End", "")]
    return sorted(marks, key=lambda mark: mark[0])


def _control_character(code: int, controls: Iterator[Record], run: Element) -> int:
    """Adds what the character stands for, and says how many bytes it takes."""
    if code in _SHORT:
        if _SHORT[code]:
            SubElement(run, "t").text = _SHORT[code]
        return 2
    if code == _TAB:
        SubElement(run, "tab")
    elif code == _FIELD_END:
        SubElement(run, "fieldEnd")
    elif code in _WITH_RECORD and (control := next(controls, None)):
        _control(control, run)
    return 16


def _control(control: Record, run: Element) -> None:
    kind = control.data[3::-1].decode("latin-1")
    if kind in ("tbl ", "gso ", "eqed", "form"):
        _object(control, run)
        return
    if kind.startswith("%"):
        _field(kind, _clean(control.string(9)), run)
    elif kind == "secd":
        SubElement(run, "secPr", outlineShapeIDRef=str(control.number(18)))
    elif kind == "atno":
        bits = control.number(4, 4)
        counted = _NUMBER_KINDS.get(bits & 15, "")
        number = SubElement(run, "autoNum", numType=counted, num=str(control.number(8)))
        prefix, suffix = (_clean(chr(control.number(offset))) for offset in (12, 14))
        format = FORMAT_NAMES.get(bits >> 4 & 255, "")
        SubElement(number, "autoNumFormat", type=format, prefixChar=prefix, suffixChar=suffix)
    elif kind == "tcps":
        SubElement(run, "compose", composeText=_clean(control.string(4)))
    elif kind == "tdut":
        ruby = SubElement(run, "dutmal")
        SubElement(ruby, "mainText").text = _clean(control.string(4))
        SubElement(ruby, "subText").text = _clean(control.string(control.after_string(4)))
    holder = SubElement(run, _LISTS[kind]) if kind in _LISTS else run
    _contents(control, holder, "masterPage" if kind == "secd" else "subList")


def _field(kind: str, command: str, run: Element) -> None:
    """A memo's command is `MEMO/shape/number/time/time/author/...`."""
    field = SubElement(run, "fieldBegin", type="HYPERLINK" if kind == "%hlk" else "")
    parameters = SubElement(field, "parameters")
    SubElement(parameters, "stringParam", name="Command").text = command
    if command.startswith("MEMO/"):
        field.set("type", "MEMO")
        SubElement(parameters, "stringParam", name="Author").text = "".join(command.split("/")[5:6])


def _object(control: Record, run: Element) -> None:
    """A table, drawing, equation or form control. A list before its own record is its caption."""
    parts = control.children
    start = next((n for n, part in enumerate(parts) if part.tag in _OBJECTS), 0)
    own = Record(0, b"", parts[start:])
    if parts[start:] and parts[start].tag == Tag.TABLE:
        element = _table(own, run)
    else:
        group = SubElement(run, "container")
        _shapes(own, group)
        element = group[0] if len(group) == 1 and group[0].tag in ("pic", "equation") else group
        _contents(own, group, "drawText")
    SubElement(element, "pos", treatAsChar=str(control.number(4) & 1))
    SubElement(element, "shapeComment").text = _clean(control.string(44))
    if header := next((part for part in parts[:start] if part.tag == Tag.LIST_HEADER), None):
        caption = SubElement(element, "caption", side=_SIDES[header.number(8) & 3])
        _contents(Record(0, b"", parts[:start]), caption, "subList")


def _table(record: Record, run: Element) -> Element:
    table = SubElement(run, "tbl")
    holder, row = table, SubElement(table, "tr")  # each cell has its address, so one row will do
    for part in record.children:
        if part.tag == Tag.LIST_HEADER:
            column, top, columns, rows = (str(part.number(offset)) for offset in (8, 10, 12, 14))
            holder = SubElement(row, "tc")
            SubElement(holder, "cellAddr", colAddr=column, rowAddr=top)
            SubElement(holder, "cellSpan", colSpan=columns, rowSpan=rows)
        if part.tag == Tag.PARA_HEADER:
            _paragraph(part, holder)
        else:
            _contents(part, holder, "subList")
    return table


def _shapes(record: Record, group: Element) -> None:
    for part in record.children:
        match part.tag:
            case Tag.PICTURE:
                SubElement(SubElement(group, "pic"), "img", binaryItemIDRef=str(part.number(71)))
            case Tag.OLE:  # a chart, if its storage holds one
                SubElement(group, "ole", chartIDRef=str(part.number(12)))
            case Tag.VIDEO:
                SubElement(group, "video")
            case Tag.EQUATION:
                SubElement(SubElement(group, "equation"), "script").text = _clean(part.string(4))
            case Tag.TEXT_ART:
                SubElement(group, "textart", text=_clean(part.string(32)))
            case Tag.FORM_OBJECT:
                _form(part, group)
            case tag if tag != Tag.PARA_HEADER:
                _shapes(part, group)


def _form(form: Record, group: Element) -> None:
    """Its properties are one string of `Name:type:value` items."""
    properties = _clean(form.string(12))
    found = _FORM_TEXT.search(properties)
    caption = properties[found.end() : found.end() + int(found[1])] if found else ""
    value = "CHECKED" if " Value:int:1" in properties else ""
    SubElement(group, _FORMS.get(form.data[:4], "btn"), caption=caption, value=value)


def _clean(text: str) -> str:
    return _NOT_XML.sub("", text)
