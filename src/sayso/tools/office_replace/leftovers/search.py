"""Searches one file, and whatever is packed inside it."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise

from lxml import etree

from sayso.contract.errors import InputError, SaysoError
from sayso.contract.language import tr
from sayso.documents import refusals
from sayso.documents.allowance import Allowance
from sayso.documents.formats import OLE, ZIP
from sayso.documents.model import Picture, ReadOptions, Source
from sayso.documents.package import MAX_TREE_BYTES, Package, name_of, parse_xml
from sayso.documents.pdf_lines import cut_matches
from sayso.documents.text import decode
from sayso.tools.office_replace.batches import Batch, batches
from sayso.tools.office_replace.leftovers.findings import Findings
from sayso.tools.office_replace.leftovers.markup import pieces
from sayso.tools.office_replace.leftovers.needles import Needles, Sighting, sighting_of
from sayso.tools.office_replace.leftovers.remedies import Kind, kind_of_part
from sayso.tools.office_replace.leftovers.streams import encoded_zips, streams
from sayso.tools.office_replace.marks import without_new_text
from sayso.tools.office_replace.places import Places
from sayso.tools.office_replace.shared_parts import BODIES, MOST_REMEMBERED, fingerprint
from sayso.tools.office_replace.showing import Showing
from sayso.workspace.kinds import endings
from sayso.workspace.names import split_extension

PICTURES = endings(["images", "emf,wmf,wdp,jfif"])
WORDLESS = endings(["video", "audio", "fonts", "odttf,fntdata"])
MAIL = (".eml", ".mht", ".mhtml")
_MARKUP = (".xml", ".vml", ".rels", ".hpf", ".rdf", ".svg")
# Formats that compress or escape their text: PDF, zip, HWP, RTF, gzip, 7z, RAR.
_OPAQUE = re.compile(rb"%PDF-|PK\x03\x04|HWP Document File|\{\\rtf|\A(?:\x1f\x8b|7z\xbc|Rar!)")
_BODY_TEXT = re.compile(rb"<(?:\w+:)?[tv](?: [^>]*)?>[^<]")
_PLAIN_CELL = re.compile(rb'<c r="\w+"(?: s="\d+")?(?: t="(?:n|(s))")?><v>([-+\d.E]+)</v></c>')
_OWN_NAME = re.compile(r"/(media|embeddings)/(?!image\d|media\d|oleObject|Microsoft_)|[^ -~]")
_NO_WORDS_LOST = ("loss.numbering", "loss.formula_value", "loss.picture", "loss.layout")
_DEEPEST = 5
_WRAPPED = 200  # letters on either side of a line end


class Search:
    def __init__(self, needles: Needles, findings: Findings, source: Source) -> None:
        self.findings = findings
        self.pictures = 0  # their pixels are not read
        self._rules = needles.rules
        self._needles = needles
        self._source = source

    @cached_property
    def _allowance(self) -> Allowance:
        return Allowance(self._source)

    def in_name(self, path: str) -> None:
        for name in split_extension(path)[0].split("/"):
            self.findings.add(self._needles.in_text(name), ["file name"], "file")

    def in_lines(self, text: str, within: str = "", kind: Kind = "text") -> None:
        if not self._needles.may_be_in(text):
            return
        is_page = "</" in text
        lines = re.split(r"\r\n?|\n", without_new_text(text))
        for number, (line, following) in enumerate(pairwise([*lines, ""]), 1):
            found = self._needles.in_text(line)
            if is_page and not found:
                found = self._needles.in_text(re.sub("<[^<>]*>", "", line))
            found += self._across(line, following)
            self.findings.add(found, [_join(within, f"line {number}")], kind)

    def in_package(
        self, package: Package, changed: Mapping[str, bytes], within: str = "", depth: int = 0
    ) -> None:
        """`changed` stands in for the members of the same name."""
        places, pictures, has_text = Places(package), self.pictures, False
        showing = Showing(package, self._rules)
        is_office = any(part.startswith(BODIES) for part in package.parts)
        members = package.archive.infolist()
        if len({member.filename.lower() for member in members}) < len(members):
            self.findings.unchecked(refusals.damaged(self._source), within)
        self.in_bytes(package.archive.comment, within, "binary")
        for part in package.parts:
            if _OWN_NAME.search(part) or not is_office:
                self.findings.add(self._needles.in_text(part), [_join(within, part)], "binary")
            if part.lower().endswith(WORDLESS):
                continue
            is_body = part.startswith(BODIES)
            key = None if part in changed else fingerprint(package, part)
            if key in self._needles.cleared:
                self.pictures += self._needles.cleared[key]
                continue
            data, before = (
                changed.get(part) or package.read(part),
                (self.findings.seen, self.pictures),
            )
            has_text = has_text or (is_body and bool(_BODY_TEXT.search(data)))
            if part.lower().endswith(_MARKUP) and self._in_markup(
                data, part, places, showing, within
            ):
                for packed in encoded_zips(data):
                    self.in_data(packed, "", _join(within, part), depth)
            else:
                self.in_data(data, part, _join(within, part), depth)
            if (
                key
                and self.findings.seen == before[0]
                and len(self._needles.cleared) < MOST_REMEMBERED
            ):
                self._needles.cleared[key] = self.pictures - before[1]
        if is_office and self.pictures > pictures and not has_text:
            self.findings.unchecked(refusals.only_pictures(self._source), within)

    def in_cell_fonts(self, workbook: Package) -> None:
        if Showing(workbook, self._rules).seeks_cell_fonts():
            from sayso.tools.office_replace.leftovers.cell_fonts import shown_by_font

            for place, found in shown_by_font(self._source, self._needles):
                self.findings.add(found, [place], "text")

    def _in_markup(
        self, data: bytes, part: str, places: Places, showing: Showing, within: str
    ) -> bool:
        """False if it is not XML after all."""
        try:
            for batch in batches(data):
                with places.inside(batch):
                    self._in_batch(batch, part, places, showing, within)
        except etree.XMLSyntaxError:
            return False
        return True

    def _in_batch(
        self, batch: Batch, part: str, places: Places, showing: Showing, within: str
    ) -> None:
        is_spelled_out = b"\0" not in batch.own[:4] and not showing.may_show_signs(batch.own)
        try:
            if is_spelled_out and not self._needles.may_be_in(batch.own.decode()):
                return
        except UnicodeDecodeError:
            pass  # the parser knows its encoding
        kept = _PLAIN_CELL.sub(self._if_old_number, batch.xml)
        root, above = parse_xml(self._allowance.visit(kept)), ""
        for element, text, kind in pieces(root, showing if Showing.may_differ(batch.own) else None):
            is_wanted = kind != "number" or self._needles.is_number(text)
            found = self._needles.in_text(text) if is_wanted else []
            if kind == "text" and name_of(element) == "p":
                found += [one._replace(likeness="similar") for one in self._across(above, text)]
                above = text
            if found:
                here = [_join(within, place) for place in places.of(part, element)]
                self.findings.add(found, here, kind_of_part(part) or kind)

    def _across(self, line: str, following: str) -> list[Sighting]:
        """A name may be wrapped onto the next line, or typed as two paragraphs."""
        if self._rules.regex or not (line and following):
            return []
        line, following = without_new_text(line), without_new_text(following)
        both = self._needles.in_text(f"{line[-_WRAPPED:]}\n{following[:_WRAPPED]}")
        return [one for one in both if "\n" in one.text and one.likeness != "inside"]

    def _if_old_number(self, cell: re.Match[bytes]) -> bytes:
        """A million cells that hold only a number need not become a tree."""
        return cell[0] if not cell[1] and self._needles.is_number(cell[2].decode()) else b""

    def in_data(self, data: bytes, name: str, place: str = "", depth: int = 0) -> None:
        """Anything that is not edited: by its content, as names mislead."""
        name, kind = name.lower(), kind_of_part(name) or "binary"
        if depth > _DEEPEST:
            self.findings.unchecked(refusals.too_deep(self._source), place)
        elif data.startswith(ZIP):
            try:
                with Package(self._source, data, self._allowance) as inner:
                    self.in_package(inner, {}, place, depth + 1)
            except InputError as error:
                self.findings.unchecked(error, place)
        elif name.endswith(PICTURES):
            self.pictures += not re.search("thumbnail|prvimage", name)
            self.findings.add(self._needles.in_picture(data), [place], kind)
        elif name.endswith(MAIL):
            self._in_mail(data, place, depth)
        elif OLE in data[:8]:  # 한글 puts a length before it
            inner_streams = streams(data[data.index(OLE) :])
            if inner_streams is None or "EncryptedPackage".encode("utf-16-le") in data:
                self.findings.unchecked(_opaque(), place)
            elif self._needles.has_short_text:
                self.findings.unchecked(_too_short(), place)
            for stream in inner_streams or ():
                self.in_data(stream, name, place, depth + 1)
        elif _OPAQUE.search(data) or name.endswith(".data"):  # Power Pivot
            self.in_bytes(data, place, kind)
            self.findings.unchecked(_opaque(), place)
        elif name.endswith((".bin", ".ole")) or not data or (decoded := decode(data)) is None:
            self.in_bytes(data, place, kind)
        else:
            self.in_lines(decoded.text, place, "binary" if place else "format")

    def in_bytes(self, data: bytes, place: str, kind: Kind) -> None:
        self.findings.add(self._needles.in_bytes(data), [place], kind)

    def _in_mail(self, data: bytes, place: str, depth: int) -> None:
        from email import message_from_bytes, policy

        for item in message_from_bytes(data, policy=policy.default).walk():
            for value in item.values():
                self.findings.add(
                    self._needles.in_text(str(value)), [_join(place, "header")], "format"
                )
            if isinstance(content := item.get_payload(decode=True), bytes):
                name = item.get_filename() or f"body.{item.get_content_subtype()}"
                self.in_data(content, name, _join(place, name), depth + 1)

    def in_document(self) -> None:
        """PDF, HWP, DOC and the like, as their readers give them."""
        from sayso.documents.pieces import located
        from sayso.documents.read import open_document
        from sayso.tools.office_replace.leftovers.blocks import texts_in

        already = len(self.findings.errors)
        known: Counter[str] = Counter()
        with open_document(self._source, ReadOptions("show", ocr=False)) as document:
            for place, item in located(document.blocks):
                self.pictures += isinstance(item, Picture)
                for readings in texts_in(item, is_pdf=document.format == "pdf"):
                    found = max(map(self._needles.in_text, sorted(readings)), key=len)
                    self.findings.add(found, [place], "format")
                    known[place] += sum(one.likeness != "similar" for one in found)
            if document.format == "pdf" and (pattern := self._needles.in_pdf_lines):
                for place, cut in cut_matches(self._source, pattern, known):
                    sighting = sighting_of(cut, as_word=not self._rules.inside_words)
                    self.findings.add([sighting], [place], "format")
            for text in document.properties.values():
                self.findings.add(self._needles.in_text(text), ["properties"], "format")
            with open(self._source.path, "rb") as file:
                # These files keep formulas, deleted text and authors that no reader shows.
                if len(self.findings.errors) == already and file.read(len(OLE)) == OLE:
                    self.in_bytes(file.read(MAX_TREE_BYTES), "", "format")
            for loss in document.losses:
                if loss.rule_id.startswith("loss.") and loss.rule_id not in _NO_WORDS_LOST:
                    place = loss.location.removeprefix(self._source.name).removeprefix(": ")
                    self.findings.unchecked(SaysoError(loss.message), place)


def _join(outer: str, inner: str) -> str:
    return ", ".join(filter(None, (outer, inner)))


def _opaque() -> SaysoError:
    return SaysoError(tr("Its content is packed or locked.", "내용이 압축되었거나 잠겨 있습니다."))


def _too_short() -> SaysoError:
    return SaysoError(
        tr(
            "One letter cannot be looked for inside an embedded object.",
            "삽입된 개체 안에서는 한 글자짜리 글을 찾을 수 없습니다.",
        )
    )
