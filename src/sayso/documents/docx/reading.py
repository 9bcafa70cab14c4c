"""What all the stories of one Word file share: its styles, its notes, and what was left out."""

from collections.abc import Iterable
from typing import Literal

from lxml import etree

from sayso.contract.report import Finding
from sayso.documents.docx.note_marks import NOTE_KINDS, NoteMarks
from sayso.documents.docx.properties import attribute
from sayso.documents.docx.styles import Styles
from sayso.documents.losses import left_out
from sayso.documents.model import AsideKind, ReadOptions, RunKind
from sayso.documents.package import Element, Package, name_of
from sayso.documents.symbols.fonts import SYMBOL_NAME_TRACES

_LOOKS_ONLY = (
    "szCs", "bCs", "iCs", "color", "lang", "kern", "noProof", "proofErr",
    "spacing", "jc", "ind", "shd", "tcW", "tcBorders", "tcMar", "vAlign", "cnfStyle",
    "lastRenderedPageBreak", "bookmarkStart", "bookmarkEnd", "tblGrid", "tblPr", "trHeight",
)  # fmt: skip
_LARGEST_KEPT = 512 * 1024
_last_parsed: dict[str, tuple[bytes, Element]] = {}  # by kind of part; the trees are only read


class Reading:
    """`prefix` starts the notes' labels in a file that is imported into another."""

    def __init__(
        self, package: Package, options: ReadOptions, losses: list[Finding], prefix: str
    ) -> None:
        self.package, self.options, self.losses = package, options, losses
        self.main = package.main_part()
        self.styles = Styles(self._root("styles"))
        self.numbering = self._root("numbering")
        self.unknown_numerals: dict[str, str] = {}
        self.body = self.xml(self.main)
        # By kind and id, the part and the element of each note and comment that is still to come.
        self.unread = {str(kind): self._entries(kind) for kind in (*NOTE_KINDS, "comment")}
        self.marks = {
            kind: NoteMarks(kind, self.body, prefix) for kind in NOTE_KINDS if self.unread[kind]
        }
        self._left_out: set[tuple[str, str]] = set()

    def xml(self, part: str) -> Element:
        """Most of a file's elements only set looks. Dropped in C, they cost next to nothing."""
        data = self.package.read(part)
        root = self.package.parsed(data)
        is_wide = b"\0" in data[:4]
        unused = list(_LOOKS_ONLY)
        if not (is_wide or self.styles.has_symbols or any(t in data for t in SYMBOL_NAME_TRACES)):
            unused.append("rFonts")
        if not self.styles.has_raised and next(root.iter("{*}position"), None) is None:
            unused.append("sz")
        etree.strip_elements(root, *(f"{{*}}{name}" for name in unused), with_tail=False)
        return root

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
            self.unread[name_of(mark).removesuffix("Reference")].pop(attribute(mark, "id"), None)
        return bool(marks)

    def note_left_out(self, kind: Literal["hidden", "tracked_change"], place: str) -> None:
        if (kind, place) not in self._left_out:
            self._left_out.add((kind, place))
            self.losses.append(left_out(kind, self.package.source, place))

    def cite(self, kind: AsideKind, note_id: str, *, is_typed: bool = False) -> str:
        """A note's label. Empty if there is no such note."""
        if kind not in self.marks:
            return ""
        marks = self.marks[kind]
        if note_id in self.unread[kind]:
            marks.add(note_id, is_typed=is_typed)
        return marks.labels.get(note_id, "")

    def _root(self, kind: str) -> Element | None:
        """Files from one template have the same styles, often more XML than all their text."""
        data = next(map(self.package.read, self.package.related(self.main, kind)), None)
        if data is None:
            return None
        if (last := _last_parsed.get(kind)) and last[0] == data:
            self.package.allowance.hold(data)
            return last[1]
        root = self.package.parsed(data)
        if len(data) <= _LARGEST_KEPT:
            _last_parsed[kind] = data, root
        return root

    def _entries(self, kind: str) -> dict[str, tuple[str, Element]]:
        """Without the separator lines that Word keeps among the notes."""
        return {
            attribute(entry, "id"): (part, entry)
            for part in self.package.related(self.main, kind + "s")
            for entry in self.xml(part).iterchildren("{*}" + kind)
            if attribute(entry, "type", "normal") == "normal"
        }
