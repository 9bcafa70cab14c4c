"""Reading a file in the page. It counts as no command of the session."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Query, Response
from msgspec import to_builtins

from sayso.commands.framework.step import MAX_CHARACTERS
from sayso.contract.errors import InputError, explained
from sayso.contract.language import tr
from sayso.documents.model import Document, ReadOptions, Row, Source, Table
from sayso.frontends.plan_wording import with_place_in_words
from sayso.frontends.web.desks import Desk, TheDesk
from sayso.frontends.web.odd_names import as_stored, readable
from sayso.frontends.web.reader.pictures import thumbnail
from sayso.frontends.web.replies import success
from sayso.frontends.web.shapes import Count, Reading, Reply

if TYPE_CHECKING:
    from sayso.frontends.web.reader.portions import Portion

_MOST_LOSSES = 20
_WHOLE_PICTURE = 1_400

Words = Annotated[str, Query(max_length=MAX_CHARACTERS)]
router = APIRouter()


@router.get("/document", response_model=Reply[Reading])
def document(
    desk: TheDesk,
    path: str,
    place: str = "",
    words: Words = "",
    offset: Count | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 200,
) -> Response:
    """A portion of a document: from `offset`, or else around `place` or the first of `words`."""
    from sayso.documents.query import Query as Sought
    from sayso.frontends.web.reader.portions import around, parts_of, starting_at
    from sayso.frontends.web.reader.records import Recorder

    source = _source(desk, path)
    if image := thumbnail(source.path, _WHOLE_PICTURE):
        picture = {"type": "picture", "alt": source.name, "image": image}
        return success(Reading(blocks=[picture], offset=0, next=None, isFound=True, findings=[]))
    pattern = Sought(words, regex=False, ignore_case=True).in_prose if words.strip() else None
    seeks = offset is None and bool(place or pattern)
    with _opened(source) as opened:
        parts = parts_of(opened.blocks)
        portion = around(parts, place, pattern) if seeks else starting_at(parts, offset or 0, limit)
        blocks = Recorder(pattern, portion.target).parts(portion.parts)
    start, end = _span(portion)
    return success(
        Reading(
            blocks=blocks,
            offset=start,
            next=end if portion.has_more else None,
            isFound=not seeks or portion.target is not None,
            findings=to_builtins([*map(with_place_in_words, opened.losses[:_MOST_LOSSES])]),
        )
    )


@router.get("/thumbnail", response_model=Reply[str | None])
def small_picture(
    desk: TheDesk, path: str, size: Annotated[int, Query(ge=16, le=_WHOLE_PICTURE)] = 128
) -> Response:
    """WebP in Base64, at most `size` pixels each way; null for a file that is no picture."""
    return success(thumbnail(_source(desk, path).path, size))


def _span(portion: "Portion") -> tuple[int, int]:
    parts = portion.parts
    return (parts[0].position, parts[-1].position + 1) if parts else (0, 0)


def _source(desk: Desk, path: str) -> Source:
    with desk.top() as top:
        entry = top.existing(as_stored(path, top))
        if entry.is_in_cloud:
            raise InputError(
                tr("It is only in the cloud.", "클라우드에만 있는 파일입니다."),
                tr("Open it once, so that it is downloaded.", "한 번 열어서 내려받으세요."),
            )
        return Source(top.view.source(entry), readable(entry.name))


@contextmanager
def _opened(source: Source) -> Iterator[Document]:
    """A CSV file is a grid, with the row numbers by which findings name its cells."""
    from sayso.documents.read import open_document
    from sayso.documents.tables.delimited import records, sniff

    try:
        with open_document(source, ReadOptions(ocr=False)) as opened:
            if opened.format == "text" and source.name.lower().endswith((".csv", ".tsv")):
                rows = (Row(cells, at) for at, cells in enumerate(records(sniff(source)), 1))
                opened.blocks = [Table(rows)]
            yield opened
    except Exception as error:
        raise explained(error, source.name) from error
