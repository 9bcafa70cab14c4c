"""draw.io diagrams: plain or compressed, on their own or inside an SVG."""

import base64
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote_to_bytes

from lxml import etree

from sayso.contract.language import tr
from sayso.documents.allowance import Allowance
from sayso.documents.drawio.graph import read_graph
from sayso.documents.drawio.outline import outline
from sayso.documents.losses import left_out, loss
from sayso.documents.model import Block, Document, ReadOptions, Section, Source
from sayso.documents.package import Element, name_of, parse_xml, read_whole, xml_refusal
from sayso.documents.refusals import damaged, entities, too_large
from sayso.documents.symbols.private import PrivateCharacters

_MAX_PAGE_BYTES = 128 * 1024**2
_BYTES_PER_ESCAPE = 50  # of memory, while a page is unquoted
_DOCTYPE = re.compile(rb"<!DOCTYPE[^<>]*>")  # an exported SVG has one, which names a web address


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    allowance = Allowance(source)
    root = _parsed(read_whole(source), source, allowance)
    if name_of(root) == "svg":
        root = _parsed(root.get("content", "").encode(), source, allowance)
    blocks: list[Block] = []
    losses = []
    for number, page in enumerate(root.findall("diagram") or [root], 1):
        section = Section("page", number, page.get("name", ""))
        shapes = read_graph(
            _model(page, source, allowance), {"page": section.title, "pagenumber": str(number)}
        )
        if options.skip_hidden and any(shape.hidden for shape in shapes):
            shapes = [shape for shape in shapes if not shape.hidden]
            losses.append(left_out("hidden", source, section.place))
        if any(shape.style.get("image", "").startswith("data:") for shape in shapes):
            message = tr("The diagram's pictures were left out.", "도표 안의 그림은 뺐습니다.")
            losses.append(loss("picture", source, section.place, message))
        blocks += [section, *outline(shapes)]
    yield Document("drawio", PrivateCharacters(source, options, losses).replaced(blocks), losses)


def _parsed(data: bytes, source: Source, allowance: Allowance) -> Element:
    if b"<!ENTITY" in data:
        raise entities(source)
    try:
        return parse_xml(allowance.hold(_DOCTYPE.sub(b"", data, count=1)))
    except etree.XMLSyntaxError as error:
        raise xml_refusal(error, source) from error


def _model(page: Element, source: Source, allowance: Allowance) -> Element:
    """A compressed page is percent-encoded, deflated and then in base64."""
    if len(page) or not (packed := (page.text or "").strip()):
        return page
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        encoded = inflater.decompress(base64.b64decode(packed), _MAX_PAGE_BYTES)
    except (ValueError, zlib.error) as error:
        raise damaged(source) from error
    if len(encoded) == _MAX_PAGE_BYTES:
        raise too_large(source)
    allowance.unpack(encoded.count(b"%") * _BYTES_PER_ESCAPE)
    return _parsed(unquote_to_bytes(encoded), source, allowance)
