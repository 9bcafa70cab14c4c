"""PowerPoint presentations."""

from collections.abc import Iterator
from contextlib import contextmanager

from sayso.contract.report import Finding
from sayso.documents.drawing.text import one_line
from sayso.documents.losses import left_out
from sayso.documents.model import (
    Aside,
    Block,
    Document,
    Paragraph,
    ReadOptions,
    Run,
    Section,
    Source,
    plain,
)
from sayso.documents.package import Package, name_of, reference
from sayso.documents.pptx.slide import Slide
from sayso.documents.pptx.templates import Templates
from sayso.documents.refusals import damaged
from sayso.documents.symbols.private import PrivateCharacters


@contextmanager
def read(source: Source, options: ReadOptions) -> Iterator[Document]:
    with Package(source) as package:
        losses: list[Finding] = []
        private = PrivateCharacters(source, options, losses)
        blocks = private.replaced(_blocks(package, options, losses))
        yield Document("pptx", blocks, losses, package.properties())


def _blocks(package: Package, options: ReadOptions, losses: list[Finding]) -> Iterator[Block]:
    main = package.main_part()
    presentation, links = package.xml(main), package.relationships(main)
    authors = {
        author.get("id", ""): author.get("name", "")
        for part in (*package.related(main, "commentAuthors"), *package.related(main, "authors"))
        for author in package.xml(part)
    }
    chapters = {
        first.get("id"): chapter.get("name", "")
        for chapter in presentation.iter("{*}section")
        if (first := chapter.find("{*}sldIdLst/{*}sldId")) is not None
    }
    templates = Templates(package)
    for number, entry in enumerate(presentation.iterfind("{*}sldIdLst/{*}sldId"), 1):
        if not options.wants(number):
            yield Section("slide", number)
            continue
        if reference(entry) not in links:
            raise damaged(package.source)
        part, place = links[reference(entry)].target, f"slide {number}"
        slide = Slide(package, part, losses, options, templates.of(part))
        hidden = slide.root.get("show") in ("0", "false")
        if hidden and options.skip_hidden:
            losses.append(left_out("hidden", package.source, place))
            continue
        yield Section("slide", number, slide.take_title(), hidden)
        if chapter_name := chapters.get(entry.get("id")):
            yield Aside("other", [plain(chapter_name)], "Section")
        yield from slide.content(place)
        for notes in package.related(part, "notesSlide"):
            if inside := Slide(package, notes, losses, options, {}).content(place):
                yield Aside("notes", inside, place=place)
        for comments in package.related(part, "comments"):
            yield from _comments(package, comments, authors)
    yield from templates.fixed_text()


def _comments(package: Package, part: str, authors: dict[str, str]) -> Iterator[Aside]:
    """Both the classic kind, and the modern kind with its replies."""
    for comment in package.xml(part).iter("{*}cm", "{*}reply"):
        for body in comment.iterchildren("{*}text", "{*}txBody"):
            runs = [Run(body.text or "")] if name_of(body) == "text" else one_line(body)
            yield Aside("comment", [Paragraph(runs)], authors.get(comment.get("authorId", ""), ""))
