"""Replaces throughout a DOCX, XLSX, PPTX or HWPX package, and in those embedded in it."""

import re
from collections.abc import Hashable, Sequence
from html import unescape
from io import BytesIO

from lxml import etree

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.formats import claimed_format
from sayso.documents.package import Element, Package, parse_xml, xml_refusal
from sayso.documents.refusals import damaged, entities
from sayso.tools.office_replace.batches import Batch, batches
from sayso.tools.office_replace.marks import has_marks, unmarked_utf8
from sayso.tools.office_replace.places import Places, stem_of
from sayso.tools.office_replace.replacing.codes import edit_codes
from sayso.tools.office_replace.replacing.editor import Editor, uncounted
from sayso.tools.office_replace.replacing.markup import edit_markup
from sayso.tools.office_replace.replacing.previews import blank_like, stale_previews
from sayso.tools.office_replace.replacing.workbook import Workbook
from sayso.tools.office_replace.shared_parts import MOST_REMEMBERED, fingerprint
from sayso.tools.office_replace.showing import Showing
from sayso.tools.office_replace.zips import repack

_MARKUP = (".xml", ".vml", ".rels", ".hpf")
# Formatting, and copies of data that only the program itself can bring up to date.
_LEFT_ALONE = {
    "[Content_Types]", "styles", "stylesWithEffects", "fontTable", "webSettings", "calcChain",
    "pivotCacheRecords", "externalLink", "revisionLog", "sig",
}  # fmt: skip
_PREVIEW_TEXT = "Preview/PrvText.txt"
_DEEPEST = 3
_CALCULATION = re.compile(rb"<(?:\w+:)?calcPr\b(?![^>]*fullCalcOnLoad)")
_TEXT_IN_CELLS = (b"<f", b"<is", b"str")


class Draft:
    """The changed parts of a package: as they are written, and with their new text `marked`."""

    def __init__(
        self,
        package: Package,
        editor: Editor,
        *,
        keep_previews: bool,
        within: Sequence[str] = (),
        unchanged: set[Hashable] | None = None,
    ) -> None:
        """`unchanged` is shared by the drafts of a batch, whose editors must do the same."""
        self.parts: dict[str, bytes] = {}
        self.marked: dict[str, bytes] = {}
        self.blanked = False  # a preview picture
        self._package, self._editor, self._within = package, editor, within
        self._keep_previews = keep_previews
        self._places = Places(package)
        self._showing = Showing(package, editor.rules)
        self._unchanged = set() if unchanged is None else unchanged
        self._used_other_parts = False  # such as styles, in editing the latest one
        self._book = None
        if package.main_part().startswith("xl/"):
            # A chart outside an embedded workbook knows its sheets by name.
            self._book = Workbook(package, self._places, editor, rename_sheets=not within)
        self._follows_renames = bool(self._book and self._book.has_renames)
        for part in package.parts:
            self._edit(part)
        for part in stale_previews(package, self._places, self.parts):
            self._blank(part)
        if self.parts and "xl/calcChain.xml" in package:
            self._recalculate_on_opening(package.main_part())
        if self.parts and any(part.startswith("_xmlsignatures/") for part in package.parts):
            editor.findings.append(_signature(editor.source.at(", ".join(within))))

    def _recalculate_on_opening(self, part: str) -> None:
        """Or a count or a lookup would go on showing its result for the old text."""
        old = self.marked.get(part) or self._package.read(part)
        new = _CALCULATION.sub(rb'\g<0> fullCalcOnLoad="1"', old, count=1)
        if new != old:
            self._keep(part, new)

    def _edit(self, part: str) -> None:
        if part.lower().endswith(_MARKUP) and stem_of(part) not in _LEFT_ALONE:
            self._edit_markup(part)
        elif part == _PREVIEW_TEXT:
            old = self._package.read(part).decode(errors="surrogateescape")
            new = "".join(self._editor.text(line, uncounted) for line in old.splitlines(True))
            if new != old:
                self._keep(part, new.encode(errors="surrogateescape"))
        elif claimed_format(part) in ("xlsx", "docx", "pptx") and len(self._within) < _DEEPEST:
            self._edit_embedded(part)

    def _edit_markup(self, part: str) -> None:
        key = None if self._follows_renames else fingerprint(self._package, part)
        if key in self._unchanged:
            return
        out, changed, self._used_other_parts = BytesIO(), False, False
        for batch in batches(self._package.read(part)):
            new = self._edited(batch, part)
            changed = changed or new is not None
            out.write(batch.own if new is None else new)
        if changed:
            self._keep(part, out.getvalue())
        elif key and not self._used_other_parts and len(self._unchanged) < MOST_REMEMBERED:
            self._unchanged.add(key)

    def _edited(self, batch: Batch, part: str) -> bytes | None:
        """None if nothing in it changes."""
        xml = self._package.allowance.visit(batch.xml)
        if _has_only_plain_cells(batch):
            return None
        if not (self._may_change(batch.own) or self._showing.may_show_signs(xml)):
            return None
        try:
            root = parse_xml(xml)
        except etree.XMLSyntaxError as error:
            if part.endswith(".vml"):  # Excel leaves <br> open in these
                return None
            raise xml_refusal(error, self._package.source) from error
        if root.getroottree().docinfo.doctype:
            raise entities(self._package.source)
        edits = self._editor.edits
        old = _written(root) if self._follows_renames else b""
        showing = self._showing if Showing.may_differ(xml) else None
        self._used_other_parts |= bool(showing or self._book)
        with self._places.inside(batch):
            self._edit_tree(root, part, showing)
        if (old or self._editor.edits > edits) and (new := _written(root)) != old:
            return batch.own_of(new)
        return None

    def _may_change(self, data: bytes) -> bool:
        text = data.decode("utf-16" if b"\0" in data[:4] else "utf-8", "replace")
        text = unescape(text) if "&" in text else text
        if has_marks(text):
            raise damaged(self._package.source)
        matchers = (self._editor.matchers["text"], self._editor.matchers["formula"])
        return self._follows_renames or any(matcher.may_match(text) for matcher in matchers)

    def _edit_tree(self, root: Element, part: str, showing: Showing | None) -> None:
        def locate(element: Element) -> list[str]:
            places = self._places.of(part, element)
            return [", ".join((*self._within, place)) for place in places]

        kept = self._book.follow_titles(root) if self._book else set()
        edit_markup(root, part, self._editor, locate, kept, showing)
        if self._editor.matchers["formula"].has_rules:
            edit_codes(root, self._editor, locate)
        if self._book:
            self._book.edit(root, locate)

    def _keep(self, part: str, marked: bytes) -> None:
        self.marked[part], self.parts[part] = marked, unmarked_utf8(marked)

    def _edit_embedded(self, part: str) -> None:
        try:
            outer = self._package
            inner = Package(outer.source, outer.read(part), outer.allowance)
        except InputError:
            return  # the search for leftovers reports it
        with inner:
            within = (*self._within, part)
            draft = Draft(inner, self._editor, keep_previews=self._keep_previews, within=within)
            for ours, theirs in ((self.parts, draft.parts), (self.marked, draft.marked)):
                if theirs:
                    repack(inner, theirs, out := BytesIO())
                    ours[part] = out.getvalue()

    def _blank(self, part: str) -> None:
        place = self._editor.source.at(", ".join((*self._within, part)))
        if not self._keep_previews and (blank := blank_like(self._package.read(part))):
            self.parts[part] = self.marked[part] = blank
            self.blanked = True
            return
        message = tr(
            "The preview picture may still show the old text.",
            "미리 보기 그림에는 예전 글이 남아 있을 수 있습니다.",
        )
        remedy = tr("Open the copy and save it again.", "사본을 열어 다시 저장하세요.")
        finding = Finding("replace.preview", "warning", message, place, suggestion=remedy)
        self._editor.findings.append(finding)


def _signature(location: str) -> Finding:
    message = tr(
        "The digital signature does not hold for the changed copy.",
        "바뀐 사본에서는 디지털 서명이 유효하지 않습니다.",
    )
    remedy = tr("Have the copy signed again.", "사본에 다시 서명을 받으세요.")
    return Finding("replace.signature", "warning", message, location, suggestion=remedy)


def _has_only_plain_cells(batch: Batch) -> bool:
    """Numbers and shared strings, which need not be parsed."""
    rows = batch.own
    return batch.is_rows and rows.isascii() and not any(mark in rows for mark in _TEXT_IN_CELLS)


def _written(root: Element) -> bytes:
    declaration = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
    return declaration + etree.tostring(root.getroottree(), encoding="utf-8")
