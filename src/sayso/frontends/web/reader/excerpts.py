"""The Markdown that `cat` gives of a document, back as formatted text and tables."""

import re

from markdown_it import MarkdownIt

from sayso.documents.model import Block, Paragraph, Section, Source
from sayso.documents.webpage import page_blocks
from sayso.frontends.web.reader.portions import parts_of
from sayso.frontends.web.reader.records import Recorder
from sayso.frontends.web.shapes import Record

_PAGE = re.compile(r"^<!-- page (\d+)( \(hidden\))? -->$", re.MULTILINE)
_SECTION = re.compile(r"Sheet: (?P<sheet>.+)|Slide (?P<slide>\d+)(?:: (?P<title>.+))?")
_NOTE = re.compile(r"(?<!\\)\[\^([\w-]+)\](:?)")
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def formatted(markdown: str) -> list[Record]:
    first, *pages = _PAGE.split(_NOTE.sub(r"<sup>\1</sup>\2", markdown))
    blocks = _blocks(first)
    for number, hidden, text in zip(pages[::3], pages[1::3], pages[2::3], strict=True):
        blocks += [Section("page", int(number), hidden=bool(hidden)), *_blocks(text)]
    return Recorder().parts(parts_of(blocks))


def _blocks(markdown: str) -> list[Block]:
    # An item of a loose list would lose its number to the paragraph inside it.
    html = re.sub(r"<li>\n<p>", "<li>", _PARSER.render(markdown))
    blocks = page_blocks(html.encode("utf-8-sig", "replace"), Source("", "")) if html else []
    return [*map(_as_section, blocks)]


def _as_section(block: Block) -> Block:
    is_title = isinstance(block, Paragraph) and block.heading == 2
    if not (is_title and (found := _SECTION.fullmatch(getattr(block, "text", "")))):
        return block
    if found["sheet"]:
        return Section("sheet", 0, found["sheet"])
    return Section("slide", int(found["slide"]), found["title"] or "")
