"""The labels of a Word file's footnotes or endnotes, numbered as the document says."""

from sayso.documents.docx.properties import attribute, settings
from sayso.documents.model import AsideKind
from sayso.documents.numerals import numeral
from sayso.documents.package import Element, integer

NOTE_KINDS: tuple[AsideKind, ...] = ("footnote", "endnote")

_USUAL_STYLES = {"footnote": "decimal", "endnote": "lowerRoman"}
_STYLES = ("decimal", "lowerRoman", "upperRoman", "lowerLetter", "upperLetter", "ganada", "chosung")


class NoteMarks:
    """A label ties a mark to its note, so none repeats. `are_as_shown` is False where marks do."""

    def __init__(self, kind: AsideKind, body: Element, prefix: str) -> None:
        sections = [settings(own) for own in body.iter(f"{{*}}{kind}Pr")]
        first = sections[0] if sections else {}
        usual = _USUAL_STYLES[kind]
        styles = [attribute(own.get("numFmt"), default=usual) for own in sections] or [usual]
        restarts = {attribute(own.get("numRestart"), default="continuous") for own in sections}
        self.are_as_shown = (
            styles[0] in _STYLES and len(set(styles)) == 1 and restarts <= {"continuous"}
        )
        self.labels: dict[str, str] = {}  # by the note's id, in the order of the marks
        self._kind, self._prefix = kind, prefix
        self._style = styles[0] if styles[0] in _STYLES else usual
        self._next = integer(attribute(first.get("numStart")), 1)
        if self._style != usual:  # the other kind of note may be numbered the same way
            self._prefix += f"{kind}-"

    def add(self, note_id: str, *, is_typed: bool) -> None:
        """A mark that the author typed, such as `*`, is in the text and takes no number."""
        if note_id in self.labels:
            return
        if is_typed:
            self.labels[note_id] = f"{self._prefix}{self._kind}-mark-{len(self.labels) + 1}"
        else:
            self.labels[note_id] = self._prefix + numeral(self._next, self._style)
            self._next += 1
