"""office-oxide's elements as blocks. One of an unknown type gives whatever text it holds."""

import re
import struct
import unicodedata
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.losses import embedded_loss, layout_loss, loss
from sayso.documents.model import (
    Aside,
    Block,
    Cell,
    Paragraph,
    Picture,
    ReadOptions,
    Run,
    Source,
    Table,
    plain,
)
from sayso.documents.spans import placed, spanned_table
from sayso.documents.symbols.fonts import in_font, symbol_font

Node = dict[str, Any]


class Elements:
    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.source, self.options = source, options
        self.losses: list[Finding] = []
        self._pictures = 0
        self._notes: Counter[str] = Counter()

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Wraps our own reading of the file. If that fails, the model is all there is."""
        try:
            yield
        except (OSError, IndexError, RecursionError, struct.error):
            message = tr(
                "Part of the file is unreadable, so comments, list numbers or tracked changes may "
                "be missing or wrong.",
                "일부를 읽지 못해 메모, 목록 번호, 변경 추적이 빠지거나 틀릴 수 있습니다.",
            )
            self.losses.append(loss("unchecked", self.source, "", message, save_anew()))

    def blocks(self, nodes: list[Node] | None, place: str) -> list[Block]:
        return [block for node in nodes or () for block in self._blocks(node, place)]

    def _blocks(self, node: Node, place: str) -> list[Block]:
        kind = node.get("type", "")
        if kind in ("paragraph", "heading"):
            runs = [run for child in node["content"] for run in _runs(child)]
            return [Paragraph(runs, place, node.get("level") or 0)] if runs else []
        if kind == "list":
            return self._list(node, place, 0)
        if kind == "table":
            return [self._table(node, place)]
        if kind == "image":
            return self._image(node, place)
        if kind in ("text_box", "footnote", "endnote"):
            return self._aside(node, place)
        return [
            *(
                plain(text, place)
                for text in (node.get("text"), node.get("content"))
                if text and isinstance(text, str)
            ),
            *(block for value in node.values() for block in self.blocks(_nodes(value), place)),
        ]

    def _list(self, node: Node, place: str, depth: int) -> list[Block]:
        blocks = []
        for item in node["items"]:
            content = self.blocks(item.get("content"), place)
            if content and isinstance(first := content[0], Paragraph):
                first.marker, first.depth = "-", depth
            blocks += content
            if item.get("nested"):
                blocks += self._list(item["nested"], place, depth + 1)
        return blocks

    def _table(self, node: Node, place: str) -> Table:
        def cell(entry: Node) -> Cell:
            inside = self.blocks(entry["content"], place)
            return Cell(inside, entry["col_span"] or 1, entry["row_span"] or 1)

        lines = placed(map(cell, row["cells"]) for row in node["rows"])
        return spanned_table([one for line in lines for one in line], self.source, place)

    def _image(self, node: Node, place: str) -> list[Block]:
        alt = node.get("alt_text") or ""
        if not node.get("data"):
            self.losses.append(embedded_loss(self.source, place, alt or "OLE"))
            return []
        self._pictures += 1
        name = f"image{self._pictures}.{node.get('format') or 'bin'}"
        return [Picture(name, partial(b64decode, node["data"]), alt, place)]

    def _aside(self, node: Node, place: str) -> list[Block]:
        """The model has no note marks, so a note is shown as text with its number."""
        inside, kind = self.blocks(node["content"], place), node["type"]
        if kind == "text_box":
            return [Aside("textbox", inside, place=place)]
        if node.get("marker") == "comment":
            return [Aside("comment", inside, node.get("author") or "", place)]
        if not self._notes:
            message = tr(
                "The text has no marks to say where each footnote or endnote belongs.",
                "각주·미주가 본문의 어디에 달린 것인지는 표시하지 못했습니다.",
            )
            self.losses.append(layout_loss(self.source, place, message))
        self._notes[kind] += 1
        return [Aside("other", inside, f"{kind.capitalize()} {self._notes[kind]}", place)]


def _nodes(value: object) -> list[Node]:
    return [
        item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)
    ]


def _runs(node: Node) -> list[Run]:
    if node.get("type") == "line_break":
        return [Run("\n")]
    link, position = node.get("hyperlink") or "", node.get("vertical_align")
    run = Run(
        in_font(node.get("text") or "", symbol_font(node.get("font_name") or "")),
        bold=bool(node.get("bold")),
        italic=bool(node.get("italic")),
        struck=bool(node.get("strikethrough")),
        link="" if link.startswith("#") else link,
        script="sup" if position == "superscript" else "sub" if position == "subscript" else "",
    )
    inner = [r for child in _nodes(node.get("content")) for r in _runs(child)]
    return [run, *inner] if run.text else inner


def save_anew() -> str:
    return tr("Save the file as DOCX or PPTX.", "파일을 DOCX나 PPTX로 다시 저장하세요.")


def letters(text: str) -> str:
    """What two readings of the same text agree on."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text))
