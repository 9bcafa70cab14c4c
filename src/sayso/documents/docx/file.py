"""A Word file's parts in reading order: headers, body, footers, notes and comments."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.docx.properties import attribute
from sayso.documents.docx.reading import Reading
from sayso.documents.docx.story import Story
from sayso.documents.losses import embedded_loss, loss
from sayso.documents.model import Aside, AsideKind, Block, ReadOptions
from sayso.documents.package import Package
from sayso.documents.pieces import marked_text_of


class WordFile:
    """`prefix` starts the notes' labels in a file that is imported into another."""

    def __init__(
        self, package: Package, options: ReadOptions, losses: list[Finding], prefix: str = ""
    ) -> None:
        self._package, self._options, self._losses = package, options, losses
        self._prefix = prefix
        self._reading = Reading(package, options, losses, prefix)
        self._stories: dict[str, Story] = {}

    def blocks(self) -> Iterator[Block]:
        try:
            yield from self._in_order()
        finally:
            self._stories.clear()  # they refer back to this, which would keep the trees in memory

    def _in_order(self) -> Iterator[Block]:
        reading = self._reading
        yield from self._margins("header")
        yield from self._story(reading.main).flow(reading.body)
        yield from self._margins("footer")
        for kind in reading.marks:
            yield from self._notes(kind)
        for comment_id in list(reading.unread["comment"]):
            yield from self.comment(comment_id, "comments")
        for style, place in reading.unknown_numerals.items():
            message = tr(
                f"List numbers in the style {style} are shown as digits.",
                f"{style} 모양의 목록 번호를 아라비아 숫자로 표시했습니다.",
            )
            self._losses.append(loss("numbering", self._package.source, place, message))

    def comment(self, comment_id: str, place: str) -> list[Block]:
        unread = self._reading.unread["comment"]
        if comment_id not in unread:
            return []
        part, comment = unread.pop(comment_id)
        inside = list(self._story(part).flow(comment, place))
        return [Aside("comment", inside, attribute(comment, "author"), place)]

    def imported(self, part: str, place: str) -> Iterator[Block]:
        """The content of an `altChunk`: a whole file, which Word converts when it opens this."""
        from sayso.documents.webpage import drop_hidden, page_blocks

        package = self._package
        data, source = package.read(part), package.source
        if data.startswith(b"PK") and not self._prefix:
            inner = Package(source, data, package.allowance)
            prefix = f"{package.parts.index(part)}-"
            blocks: Iterable[Block] = WordFile(inner, self._options, self._losses, prefix).blocks()
        elif data.startswith((b"PK", b"{\\rtf", b"\xd0\xcf")):
            self._losses.append(embedded_loss(source, place, part))
            return
        else:
            blocks = page_blocks(data, source, package.allowance)
            if self._options.skip_hidden:
                self._losses += drop_hidden(blocks, source, place or part)
        yield from (structs.replace(block, place=place or part) for block in blocks)

    def _story(self, part: str) -> Story:
        if part not in self._stories:
            self._stories[part] = Story(self._reading, part, self)
        return self._stories[part]

    def _margins(self, kind: AsideKind) -> Iterator[Aside]:
        """Each different header or footer, once."""
        reading, seen = self._reading, set()
        for part in sorted(self._package.related(reading.main, kind), key=lambda p: (len(p), p)):
            inside = list(Story(reading, part, self).flow(reading.xml(part), kind))
            if inside and (text := marked_text_of(inside)) not in seen:
                seen.add(text)
                yield Aside(kind, inside, place=kind)

    def _notes(self, kind: AsideKind) -> Iterator[Aside]:
        unread, marks = self._reading.unread[kind], self._reading.marks[kind]
        if not marks.are_as_shown:
            message = tr(
                "The notes are numbered straight through, and not as the document marks them.",
                "각주·미주 번호를 문서의 표시와 달리 처음부터 끝까지 이어서 매겼습니다.",
            )
            self._losses.append(loss("numbering", self._package.source, f"{kind}s", message))
        for note_id in [*marks.labels, *unread]:
            if note_id in unread:
                label = self._reading.cite(kind, note_id)
                part, note = unread.pop(note_id)
                place = f"{kind} {label}"
                yield Aside(kind, list(self._story(part).flow(note, place)), label, place)
