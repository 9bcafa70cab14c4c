"""One 한글 paragraph while it is being read, with the objects that are anchored in it."""

from collections.abc import Callable

from sayso.documents.looks import Look, mark_raised
from sayso.documents.model import Block, Paragraph, Run

_LONGEST_HEADING = 80  # people write whole paragraphs at an outline level, too


class Flow:
    """`start` makes the paragraph and takes its number, so it is called only if one is shown."""

    def __init__(self, place: str, start: Callable[[], Paragraph]) -> None:
        self.place = place
        self.look = Look()
        self.runs: list[Run] = []
        self.floating: list[Block] = []
        self.lost_text = False
        self._start: Callable[[], Paragraph] | None = start
        self._blocks: list[Block] = []
        self._looks: list[tuple[Run, Look]] = []

    def write(self, text: str, link: str) -> Run:
        run = self.look.run(text, link)
        self.runs.append(run)
        self._looks.append((run, self.look))
        return run

    def interrupt(self, read: Callable[[], list[Block]]) -> None:
        """An object that stands in the line, like a letter, comes between the text around it."""
        self._end_text()
        self._blocks += read()

    def finish(self) -> list[Block]:
        if any(look.rise for _, look in self._looks):
            mark_raised(self._looks)
        if self.runs or not self.lost_text:
            self._end_text()
        return self._blocks + self.floating

    def _end_text(self) -> None:
        paragraph = self._start() if self._start else Paragraph([], self.place)
        paragraph.runs, self.runs, self._start = self.runs, [], None
        if paragraph.heading and len(paragraph.text) > _LONGEST_HEADING:
            paragraph.heading = 0
        if paragraph.marker.strip("-") or any(run.text.strip() for run in paragraph.runs):
            self._blocks.append(paragraph)
