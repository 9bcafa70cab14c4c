"""A Word file's parts in reading order: headers, body, footers, notes and comments."""

from collections.abc import Iterable, Iterator
from typing import Literal

from lxml import etree
from msgspec import structs

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.docx.properties import attribute
from sayso.documents.docx.story import Story
from sayso.documents.docx.styles import Styles
from sayso.documents.losses import embedded_loss, left_out, loss
from sayso.documents.model import Aside, AsideKind, Block, ReadOptions, RunKind
from sayso.documents.numerals import numeral
from sayso.documents.package import Element, Package, name_of
from sayso.documents.pieces import text_of

_LOOKS_ONLY = [
    "{*}" + name
    for name in (
        "rFonts", "sz", "szCs", "bCs", "iCs", "color", "lang", "kern", "noProof", "proofErr",
        "spacing", "jc", "ind", "shd", "tcW", "tcBorders", "tcMar", "vAlign", "cnfStyle",
        "lastRenderedPageBreak", "bookmarkStart", "bookmarkEnd", "tblGrid", "tblPr", "trHeight",
    )
]  # fmt: skip
_NOTE_STYLES: dict[AsideKind, str] = {"footnote": "decimal", "endnote": "lowerRoman"}


class WordFile:
    """`prefix` starts the notes' labels in a file that is imported into another."""

    def __init__(
        self, package: Package, options: ReadOptions, losses: list[Finding], prefix: str = ""
    ) -> None:
        self.package, self.options, self.losses = package, options, losses
        self._prefix = prefix
        self._main = package.main_part()
        self.styles = Styles(self._root("styles"))
        self.numbering = self._root("numbering")
        self.unknown_numerals: dict[str, str] = {}
        self._unread: dict[str, dict[str, tuple[Story, Element]]] = {
            kind: self._entries(kind) for kind in (*_NOTE_STYLES, "comment")
        }
        self._labels: dict[AsideKind, dict[str, str]] = {kind: {} for kind in _NOTE_STYLES}
        self._left_out: set[tuple[str, str]] = set()

    def blocks(self) -> Iterator[Block]:
        yield from self._margins("header")
        yield from Story(self, self._main).flow(self._xml(self._main))
        yield from self._margins("footer")
        for kind in _NOTE_STYLES:
            yield from self._notes(kind)
        for comment_id in list(self._unread["comment"]):
            yield from self.comment(comment_id, "comments")
        for style, place in self.unknown_numerals.items():
            message = tr(
                f"List numbers in the style {style} are shown as digits.",
                f"{style} 모양의 목록 번호를 아라비아 숫자로 표시했습니다.",
            )
            self.losses.append(loss("numbering", self.package.source, place, message))

    def drops(self, change: RunKind, content: Iterable[Element], place: str) -> bool:
        """Whether the options leave out a tracked change. If so, its text is noted as lost."""
        if change != self.options.unwanted_change:
            return False
        for part in filter(name_of, content):
            if self.forget_notes(part) or any(part.itertext()):
                self.note_left_out("tracked_change", place)
        return True

    def forget_notes(self, dropped: Element) -> bool:
        """A note goes with its mark. Says whether `dropped` held any."""
        marks = list(dropped.iter("{*}footnoteReference", "{*}endnoteReference"))
        for mark in marks:
            self._unread[name_of(mark).removesuffix("Reference")].pop(attribute(mark, "id"), None)
        return bool(marks)

    def note_left_out(self, kind: Literal["hidden", "tracked_change"], place: str) -> None:
        if (kind, place) not in self._left_out:
            self._left_out.add((kind, place))
            self.losses.append(left_out(kind, self.package.source, place))

    def cite(self, kind: AsideKind, note_id: str) -> str:
        """A note's label, by the order of the marks in the text. Empty if there is no such note."""
        labels = self._labels[kind]
        if note_id not in labels and note_id in self._unread[kind]:
            labels[note_id] = self._prefix + numeral(len(labels) + 1, _NOTE_STYLES[kind])
        return labels.get(note_id, "")

    def comment(self, comment_id: str, place: str) -> list[Block]:
        if comment_id not in self._unread["comment"]:
            return []
        story, comment = self._unread["comment"].pop(comment_id)
        inside = list(story.flow(comment, place))
        return [Aside("comment", inside, attribute(comment, "author"), place)]

    def imported(self, part: str, place: str) -> Iterator[Block]:
        """The content of an `altChunk`: a whole file, which Word converts when it opens this."""
        from sayso.documents.webpage import page_blocks

        data, source = self.package.read(part), self.package.source
        if data.startswith(b"PK") and not self._prefix:
            inner = Package(source, data, self.package.allowance)
            prefix = f"{self.package.parts.index(part)}-"
            blocks: Iterable[Block] = WordFile(inner, self.options, self.losses, prefix).blocks()
        elif data.startswith((b"PK", b"{\\rtf", b"\xd0\xcf")):
            self.losses.append(embedded_loss(source, place, part))
            return
        else:
            blocks = page_blocks(data, source, self.package.allowance)
        yield from (structs.replace(block, place=place or part) for block in blocks)

    def _xml(self, part: str) -> Element:
        root = self.package.xml(part)
        # Most of a file's elements are these. Dropped in C, they cost next to nothing.
        etree.strip_elements(root, *_LOOKS_ONLY, with_tail=False)
        return root

    def _root(self, kind: str) -> Element | None:
        return next(map(self.package.xml, self.package.related(self._main, kind)), None)

    def _entries(self, kind: str) -> dict[str, tuple[Story, Element]]:
        """The notes or comments by id, without the separator lines that Word keeps among them."""
        entries = {}
        for part in self.package.related(self._main, kind + "s"):
            story = Story(self, part)
            for entry in self._xml(part).iterchildren("{*}" + kind):
                if attribute(entry, "type", "normal") == "normal":
                    entries[attribute(entry, "id")] = (story, entry)
        return entries

    def _margins(self, kind: AsideKind) -> Iterator[Aside]:
        """Each different header or footer, once."""
        seen = set()
        for part in sorted(self.package.related(self._main, kind), key=lambda p: (len(p), p)):
            inside = list(Story(self, part).flow(self._xml(part), kind))
            if inside and (text := text_of(inside)) not in seen:
                seen.add(text)
                yield Aside(kind, inside, place=kind)

    def _notes(self, kind: AsideKind) -> Iterator[Aside]:
        unread = self._unread[kind]
        for note_id in [*self._labels[kind], *unread]:
            if note_id in unread:
                label = self.cite(kind, note_id)
                story, note = unread.pop(note_id)
                place = f"{kind} {label}"
                yield Aside(kind, list(story.flow(note, place)), label, place)
