"""Looking for text in one file: plain text in any encoding, or a document."""

import os
from collections import deque

from sayso.contract.errors import explained
from sayso.documents import refusals
from sayso.documents.formats import claimed_format, starts_like_document
from sayso.documents.hits import Found, Hit, Match, Tally, excerpt
from sayso.documents.model import ReadOptions, Source
from sayso.documents.query import Query
from sayso.documents.search_document import DocumentSearch
from sayso.documents.search_index import Index
from sayso.documents.search_text import HEAD_BYTES, search_text
from sayso.documents.text import is_text

_EXCERPT_BEFORE, _EXCERPT_LENGTH = 40, 160
_PASSAGE_BEFORE, _PASSAGE_LENGTH = 400, 1_000
_READ_ONLY = os.O_RDONLY | getattr(os, "O_BINARY", 0)


class Search:
    """Call it on a file. None means that all of it was searched, and nothing matches.

    It keeps the first `most` hits (0: all). With None, it stops at the first and keeps none.
    `context` is how many lines, paragraphs or cells on each side of a hit make its passage.
    """

    def __init__(
        self,
        text: str,
        *,
        regex: bool = False,
        ignore_case: bool = True,
        most: int | None = None,
        context: int = 0,
    ) -> None:
        self._query = Query(text, regex=regex, ignore_case=ignore_case)
        self._most, self._context = most, context
        self.pattern = self._query.in_prose
        self.index = Index()

    def __call__(self, source: Source) -> Found | None:
        tally = Tally(self._most)
        passages: list[list[Hit]] = []
        try:
            self._search(source, tally)
            if tally.kept and self._context:
                passages = self._passages(source, tally.kept)
        except Exception as error:  # one file's trouble does not end the search of the others
            tally.note(explained(error, source.name).finding())
        if not (tally.total or tally.gap):
            return None
        hits = [match.hit(_EXCERPT_BEFORE, _EXCERPT_LENGTH) for match in tally.kept]
        return Found(tally.total, hits, tally.gap, passages)

    def _search(self, source: Source, tally: Tally) -> None:
        if claimed_format(source.name) or starts_like_document(head := _head(source)):
            DocumentSearch(source, self._query, tally, in_full=self._context > 0).run(self.index)
        elif is_text(head):
            search_text(source, head, self._query, tally)
        else:
            raise refusals.unsupported(source)

    def _passages(self, source: Source, matches: list[Match]) -> list[list[Hit]]:
        """Reads the file again, so that only a file with a match pays for its context."""
        from sayso.documents.pieces import pieces
        from sayso.documents.read import open_document

        passages: list[list[Hit]] = []
        waiting = deque(matches)
        before: deque[Hit] = deque(maxlen=self._context)
        since = self._context  # pieces since the last hit
        with open_document(source, ReadOptions(ocr=False)) as document:
            all_scripts = self._query.has_scripts
            for place, piece in pieces(document.blocks, numbered=True, all_scripts=all_scripts):
                if waiting and _is_at(waiting[0], place, piece):
                    if not passages or since > 2 * self._context:
                        passages.append([])
                    hit = waiting.popleft().hit(_PASSAGE_BEFORE, _PASSAGE_LENGTH)
                    passages[-1] += [*before, hit]
                    before.clear()
                    since = 0
                    continue
                around = Hit(place, excerpt(piece, 0, _PASSAGE_LENGTH), is_context=True)
                if (since := since + 1) <= self._context:
                    passages[-1].append(around)
                elif waiting:
                    before.append(around)
                else:
                    break
        return passages + [[match.hit(_PASSAGE_BEFORE, _PASSAGE_LENGTH)] for match in waiting]


def _is_at(match: Match, place: str, piece: str) -> bool:
    return match.place == place and (match.text == piece or place.startswith("line "))


def _head(source: Source) -> bytes:
    """Most files are no longer than this, and cost three system calls."""
    descriptor = os.open(source.path, _READ_ONLY)
    try:
        return os.read(descriptor, HEAD_BYTES)
    finally:
        os.close(descriptor)
