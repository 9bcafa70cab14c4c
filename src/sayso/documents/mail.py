"""A saved mail (.eml) or single-file web page (.mht): its headers and bodies, decoded."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message

from msgspec import structs

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.allowance import Allowance
from sayso.documents.losses import loss
from sayso.documents.model import Block, Document, Picture, ReadOptions, Source, plain
from sayso.documents.package import read_whole
from sayso.documents.symbols.private import PrivateCharacters
from sayso.documents.text import decode_as
from sayso.documents.webpage import drop_hidden, page_blocks

_HEADERS = ("From", "To", "Cc", "Bcc", "Reply-To", "Date", "Subject")
_WORDLESS = ("text/css", "application/pkcs7-signature", "application/pgp-signature")


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    message = message_from_bytes(read_whole(source).removeprefix(b"\xef\xbb\xbf").lstrip())
    mail = _Mail(source)
    blocks = list(mail.message(message))
    if options.skip_hidden:
        mail.losses += drop_hidden(blocks, source, "body")
    private = PrivateCharacters(source, options, mail.losses)
    yield Document("eml", list(private.replaced(blocks)), mail.losses)


class _Mail:
    def __init__(self, source: Source) -> None:
        self.losses: list[Finding] = []
        self._source = source
        self._allowance = Allowance(source)

    def message(self, message: Message) -> Iterator[Block]:
        for name, value in message.raw_items():
            if name.title() in _HEADERS:
                yield plain(f"{name.title()}: {_header_text(value)}", "header")
        yield from self._part(message)

    def _part(self, part: Message) -> Iterator[Block]:
        kind, name = part.get_content_type(), _header_text(part.get_filename() or "")
        if part.is_multipart():
            inner = [item for item in part.get_payload() if isinstance(item, Message)]
            if kind == "multipart/alternative":
                yield from self._fullest(inner)
            else:
                for item in inner:
                    yield from (self.message if kind.startswith("message/") else self._part)(item)
        elif kind.startswith("image/") and part.get_content_disposition() != "attachment":
            yield Picture(name or f"image.{part.get_content_subtype()}", lambda: _content(part))
        elif kind in ("text/plain", "text/html") and not name:
            yield from self._body(part)
        elif kind not in _WORDLESS:
            yield plain(f"Attachment: {name or kind}", "header")
            self.losses.append(_attachment(self._source, name or kind))

    def _fullest(self, alternatives: list[Message]) -> list[Block]:
        """They say the same, so the last that says anything. An invitation ends in a card."""
        bodies = (p for p in reversed(alternatives) if p.get_content_type() != "text/calendar")
        return next(filter(None, map(list, map(self._part, bodies))), [])

    def _body(self, part: Message) -> list[Block]:
        text = decode_as(_content(part), part.get_content_charset(""))
        if part.get_content_subtype() == "html":
            blocks = page_blocks(text.encode("utf-8-sig", "replace"), self._source, self._allowance)
            return [
                b if isinstance(b, Picture) else structs.replace(b, place="body") for b in blocks
            ]
        self._allowance.hold_page(text)
        paragraphs = re.split(r"\n\s*\n", text.replace("\r\n", "\n"))
        return [
            plain(paragraph.strip("\n"), "body") for paragraph in paragraphs if paragraph.strip()
        ]


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _header_text(value: str) -> str:
    """Older Korean programs write a header in bare CP949, with no name for it."""
    text = " ".join(value.split())
    if re.search("[\udc80-\udcff]", text):
        return decode_as(text.encode(errors="surrogateescape"), "")
    try:
        words = decode_header(text)
    except HeaderParseError:
        return text
    return "".join(w if isinstance(w, str) else decode_as(w, charset or "") for w, charset in words)


def _attachment(source: Source, name: str) -> Finding:
    message = tr(f"An attachment was not read: {name}", f"첨부 파일은 읽지 않았습니다: {name}")
    suggestion = tr("Save it from the mail as a file.", "메일에서 파일로 따로 저장하세요.")
    return loss("embedded", source, "", message, suggestion)
