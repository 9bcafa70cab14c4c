"""Blocks as Markdown, streamed."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import assert_never

from msgspec import structs

from sayso.documents.markdown.inline import as_paragraph, escaped, inline, link, note_mark
from sayso.documents.markdown.tables import nested_table, pipe_table
from sayso.documents.model import Aside, Block, Code, Paragraph, Picture, Section, Table, Verbatim

_CAPTIONS = {"textbox": "Text box", "diagram": "Diagram", "other": ""}
_NOTES = ("footnote", "endnote")
_MARKDOWN_MARKER = re.compile(r"-|[1-9][0-9]{0,8}[.)]")


def markdown(
    blocks: Iterable[Block], address: Callable[[Picture], str] = lambda picture: picture.name
) -> Iterator[str]:
    """The text, in pieces of whole lines. `address` stores a picture and says where, if it can."""
    return _Renderer(address).flow(blocks, with_notes=True)


class _Renderer:
    def __init__(self, address: Callable[[Picture], str]) -> None:
        self._address = address
        self._notes: list[Aside] = []  # met inside other blocks, where Markdown cannot define them

    def flow(self, blocks: Iterable[Block], *, with_notes: bool = False) -> Iterator[str]:
        gap = ""
        items = _List()
        for block in blocks:
            if isinstance(block, Verbatim):
                yield block.text + "\n"
            elif isinstance(block, Paragraph) and block.marker and not block.heading:
                yield (gap if items.needs_gap(block) else "") + items.line(block)
                gap = "\n"
            elif first := next(rest := self._block(block), ""):
                yield gap + first
                yield from rest
                gap = "\n"
                items.close()
            while with_notes and self._notes:
                yield gap + self._definition(self._notes.pop(0))
                gap = "\n"
                items.close()

    def _block(self, block: Paragraph | Table | Picture | Code | Section | Aside) -> Iterator[str]:
        match block:
            case Paragraph() if block.heading:
                unbolded = [structs.replace(run, bold=False) for run in block.runs]
                if text := _numbered(block, inline(unbolded)):
                    yield _heading(block.heading, text)
            case Paragraph():
                if text := inline(block.runs):
                    yield as_paragraph(text) + "\n"
            case Table():
                yield from pipe_table(block, self._one_line)
            case Picture():
                yield self._picture(block) + "\n"
            case Code():
                fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.text))])
                yield f"{fence}{block.language}\n{block.text.rstrip()}\n{fence}\n"
            case Section():
                yield _section(block)
            case Aside():
                yield self._aside(block)
            case _:
                assert_never(block)

    def _aside(self, aside: Aside) -> str:
        if aside.kind in _NOTES:
            self._notes.append(aside)
            return ""
        body, caption = "".join(self.flow(aside.blocks)), _caption(aside)
        if not (body or aside.label or aside.kind == "chart"):
            return ""
        first = aside.blocks[0] if aside.blocks else None
        runs_on = isinstance(first, Paragraph) and not (first.marker or first.heading)
        joint = " " if runs_on and body[:1] not in "|>`" else "\n\n"
        text = f"**{caption}:**{joint}{body}" if caption else body
        return "".join(f"> {line}".rstrip() + "\n" for line in text.rstrip().split("\n"))

    def _definition(self, note: Aside) -> str:
        body = "".join(self.flow(note.blocks)).rstrip()
        indented = re.sub(r"\n(?=.)", "\n    ", body)
        return f"{note_mark(note.label)}: {indented}\n"

    def _picture(self, picture: Picture) -> str:
        alt = escaped(" ".join(picture.alt.split()))
        if picture.read is None:  # as a picture, a viewer would fetch it
            return link(alt or "linked picture", picture.name)
        address = self._address(picture)
        return "!" + link(alt, address) if address else alt

    def _one_line(self, blocks: list[Block]) -> str:
        """Blocks inside a table's cell."""
        if len(blocks) == 1:
            return self._in_cell(blocks[0])
        return "<br>".join(filter(None, map(self._in_cell, blocks)))

    def _in_cell(self, block: Block) -> str:
        match block:
            case Paragraph():
                return _numbered(block, inline(block.runs))
            case Table():
                return nested_table(block, self._one_line)
            case Picture():
                return self._picture(block)
            case Aside() if block.kind in _NOTES:
                return self._aside(block)
            case Aside():
                return (
                    f"({': '.join(filter(None, (_caption(block), self._one_line(block.blocks))))})"
                )
            case Section():
                return escaped(block.title)
            case _:
                return escaped(block.text)


class _List:
    """The open levels of a list. An item is indented to its parent's text, as Markdown asks."""

    def __init__(self) -> None:
        self._levels: list[tuple[int, int]] = []  # an item's depth, and where its text starts

    def close(self) -> None:
        self._levels.clear()

    def needs_gap(self, item: Paragraph) -> bool:
        """A list that starts at another number than 1 cannot interrupt its parent's text."""
        if not self._levels:
            return True
        is_numbered = item.marker != "-" and _MARKDOWN_MARKER.fullmatch(item.marker)
        return bool(is_numbered) and item.depth > self._levels[-1][0] and item.marker[:-1] != "1"

    def line(self, item: Paragraph) -> str:
        while self._levels and self._levels[-1][0] >= item.depth:
            self._levels.pop()
        indent = self._levels[-1][1] if self._levels else 0
        text = inline(item.runs)
        if _MARKDOWN_MARKER.fullmatch(item.marker):
            sign = item.marker
        else:
            sign, text = "-", _numbered(item, text)
        self._levels.append((item.depth, indent + len(sign) + 1))
        return f"{' ' * indent}{sign} {as_paragraph(text)}".rstrip() + "\n"


def _numbered(paragraph: Paragraph, text: str) -> str:
    return f"{escaped(paragraph.marker)} {text}".strip() if paragraph.marker else text


def _heading(level: int, text: str) -> str:
    closed = text[:-1] + "\\#" if re.search(r"(?<!\S)#+$", text) else text
    return f"{'#' * min(level, 6)} {closed}\n"


def _section(section: Section) -> str:
    title, hidden = escaped(" ".join(section.title.split())), " (hidden)" if section.hidden else ""
    if section.kind == "page" and not title:
        return f"<!-- page {section.number}{hidden} -->\n"
    name = "Sheet" if section.kind == "sheet" else section.place.capitalize()
    return _heading(2, f"{name}: {title}{hidden}" if title else name + hidden)


def _caption(aside: Aside) -> str:
    name = _CAPTIONS.get(aside.kind, aside.kind.capitalize())
    if address := re.search(r"!([A-Z]+\d+)$", aside.place):
        name += f" at {address[1]}"
    label = escaped(" ".join(aside.label.split()), lone="")
    return f"{name} ({label})" if name and label else name or label
