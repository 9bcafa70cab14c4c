"""A PPT file's slides, with the comments and other text that office-oxide's model lacks."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

import olefile

from sayso.contract.language import tr
from sayso.documents.legacy.elements import Elements, Node, letters
from sayso.documents.losses import layout_loss, left_out
from sayso.documents.marks import has_marks, searchable_text
from sayso.documents.model import Aside, Block, Paragraph, Section, plain

# Record types, from [MS-PPT] 2.13.24.
_SLIDE_PERSIST, _SLIDE_LIST, _HEADERS_FOOTERS, _STRING = 1011, 4080, 4057, 4026
_TAG_DATA, _COMMENT, _NOTES_OWNER = 5003, 12000, 1009
_SLIDES, _NOTES = 0, 2  # kinds of slide list
_TEXT_ENCODINGS = {4000: "utf-16-le", 4008: "latin-1"}
_CONTAINER = 0xF
_MORE_SHAPE_OPTIONS, _TABLE_OPTION = 0xF122, 0x39F  # [MS-ODRAW] 2.2.11 and 2.3.4.36


class _Record(NamedTuple):
    kind: int
    instance: int
    data: memoryview
    is_container: bool

    @property
    def text(self) -> str:
        return str(self.data, _TEXT_ENCODINGS.get(self.kind, "utf-16-le"), "replace")


class _Slide(NamedTuple):
    records: list[_Record]
    notes: list[_Record]


def ppt_blocks(model: Node, ole: "olefile.OleFileIO[str]", elements: Elements) -> list[Block]:
    blocks: list[Block] = []
    shared: list[_Record] = []
    slides: list[_Slide] = []
    with elements.checking():
        shared, slides = _stored(ole)
    for number, slide in enumerate(model["sections"], 1):
        section = Section("slide", number, hidden=bool(slide.get("hidden")))
        if section.hidden and elements.options.skip_hidden:
            elements.losses.append(left_out("hidden", elements.source, section.place))
            continue
        content = elements.blocks(slide["elements"], section.place)
        if content and isinstance(first := content[0], Paragraph) and first.heading:
            section.title, first.heading = searchable_text(first.runs), 0
            content = content if has_marks(first.runs) else content[1:]
        stored = slides[number - 1] if number <= len(slides) else _Slide([], [])
        notes = elements.blocks(slide.get("speaker_notes"), section.place)
        if notes := [*notes, *_missing(stored.notes, _typed(slide.get("speaker_notes")))]:
            content.append(Aside("notes", notes))
        content += _missing(
            stored.records + (shared if number == 1 else []), _typed(slide["elements"])
        )
        if any(map(_is_table, stored.records)):
            message = tr(
                "A table is given as the text of its cells, without its rows and columns.",
                "표는 행과 열 없이 칸의 글만 차례로 적었습니다.",
            )
            elements.losses.append(layout_loss(elements.source, section.place, message))
        blocks += [section, *content]
    return blocks


def _typed(node: object) -> str:
    """The model's text as the file stores it, where a symbol is still its font's letter."""
    if isinstance(node, list):
        return "".join(map(_typed, node))
    if not isinstance(node, dict):
        return ""
    return (node.get("text") or "") + "".join(map(_typed, node.values()))


def _is_table(record: _Record) -> bool:
    if record.kind != _MORE_SHAPE_OPTIONS:
        return False
    options = struct.iter_unpack(
        "<HI", record.data[: 6 * min(record.instance, len(record.data) // 6)]
    )
    return any(key & 0x3FFF == _TABLE_OPTION and value & 1 for key, value in options)


def _missing(records: list[_Record], converted: str) -> Iterator[Block]:
    seen = letters(converted)
    for record in records:
        if record.kind == _COMMENT:
            author, text = _strings(record, 0), _strings(record, 1)
            yield Aside("comment", [plain(text)], author)
        elif record.kind == _HEADERS_FOOTERS:
            for instance, kind in enumerate(("footer", "header", "footer")):  # the first is a date
                if letters(text := _strings(record, instance)) not in seen:
                    yield Aside("header" if kind == "header" else "footer", [plain(text)])
        elif record.kind in _TEXT_ENCODINGS:
            yield from (
                plain(line) for line in record.text.split("\r") if letters(line) not in seen
            )


def _strings(container: _Record, instance: int) -> str:
    inside = _records(container.data)
    return "".join(r.text for r in inside if (r.kind, r.instance) == (_STRING, instance))


def _stored(ole: "olefile.OleFileIO[str]") -> tuple[list[_Record], list[_Slide]]:
    """The headers and footers that all slides share, and all the records of each slide."""
    stream = memoryview(ole.openstream("PowerPoint Document").read())
    (edit,) = struct.unpack_from("<16xI", ole.openstream("Current User").read())
    offsets, (document,) = _offsets(stream, edit), struct.unpack_from("<I", stream, edit + 24)

    def inside(persist_id: int) -> Iterator[_Record]:
        for record in _records(stream[offsets.get(persist_id, len(stream)) :]):
            return _walk(record.data)
        return iter(())

    def pages(kind: int) -> dict[int, list[_Record]]:
        """The records of each slide or notes page, by its id."""
        found: dict[int, list[_Record]] = {}
        page: list[_Record] = []
        for listing in (p for p in parts if (p.kind, p.instance) == (_SLIDE_LIST, kind)):
            for record in _records(listing.data):
                if record.kind == _SLIDE_PERSIST:
                    persist_id, page_id = struct.unpack_from("<I8xI", record.data)
                    page = found[page_id] = list(inside(persist_id))
                else:
                    page.append(record)
        return found

    parts = list(inside(document))
    notes = {
        struct.unpack_from("<I", record.data)[0]: page
        for page in pages(_NOTES).values()
        for record in page
        if record.kind == _NOTES_OWNER
    }
    slides = [_Slide(page, notes.get(key, [])) for key, page in pages(_SLIDES).items()]
    return [part for part in parts if part.kind == _HEADERS_FOOTERS], slides


def _offsets(stream: memoryview, edit: int) -> dict[int, int]:
    """Where each object now is. A save may append new versions and leave the old ones."""
    offsets: dict[int, int] = {}
    while edit:
        earlier, directory = struct.unpack_from("<II", stream, edit + 16)
        (size,) = struct.unpack_from("<I", stream, directory + 4)
        numbers = (n for (n,) in struct.iter_unpack("<I", stream[directory + 8 :][:size]))
        for entry in numbers:
            first = entry & 0xFFFFF
            for key, offset in zip(range(first, first + (entry >> 20)), numbers, strict=False):
                offsets.setdefault(key, offset)
        edit = earlier if earlier < edit else 0
    return offsets


def _records(data: memoryview) -> Iterator[_Record]:
    position = 0
    while position + 8 <= len(data):
        bits, kind, size = struct.unpack_from("<HHI", data, position)
        position += 8 + size
        is_container = bits & 0xF == _CONTAINER or kind == _TAG_DATA
        yield _Record(kind, bits >> 4, data[position - size : position], is_container)


def _walk(data: memoryview) -> Iterator[_Record]:
    for record in _records(data):
        yield record
        if record.is_container:
            yield from _walk(record.data)
