"""Searching a document, unless its signature in the index rules out a match."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents import refusals
from sayso.documents.formats import identify
from sayso.documents.hits import ONLY_DELETED, Match, Tally
from sayso.documents.model import Picture, ReadOptions, Section, Source, TrackChanges
from sayso.documents.pdf_lines import cut_matches_in
from sayso.documents.query import Query
from sayso.documents.search_index import Index
from sayso.documents.signature import Signature

Piece = tuple[str, str]  # a place, and the text there
Pages = tuple[range, ...]

_TRACKED = "loss.tracked_change"
_NO_WORDS_LOST = {"loss.picture", "loss.macros", "loss.numbering", "loss.layout", _TRACKED}


class DocumentSearch:
    """What goes into a signature, and the gap, never depend on the query.

    `in_full` lays out all of a PDF that may match, and not only the pages that may.
    """

    def __init__(self, source: Source, query: Query, tally: Tally, *, in_full: bool) -> None:
        self._source, self._query, self._tally, self._in_full = source, query, tally, in_full
        self._signature: Signature | None = None
        self._gap: Finding | None = None
        self._has_text = self._has_pictures = self._is_all_read = False
        self._before_changes: list[Piece] = []  # as it read with its tracked deletions

    def run(self, index: Index) -> None:
        slot = index.slot(self._source) if self._query.clues else None
        record = slot.read() if slot else None
        if record and not self._query.clues.may_be_in_signature(record.signature):
            self._tally.note(record.gap)
            return
        if slot and not record:
            self._signature = Signature()
        self._tally.add(self._in_pdf() if self._is_pdf() else self._in_document())
        self._tally.note(self._gap)
        if slot and self._signature and self._is_all_read:
            slot.write(self._signature, self._gap)

    def _is_pdf(self) -> bool:
        """Identifying an Office file means opening it, which its reader is about to do."""
        with open(self._source.path, "rb") as file:
            return b"%PDF-" in file.read(1024) and identify(self._source) == "pdf"

    def _in_document(self) -> Iterator[Match]:
        """Text that is only in a tracked deletion is neither in the document nor lacking."""
        places = set()
        for match in self._matches(self._surveyed()):
            places.add(match.place.partition(" (")[0])
            yield match
        for match in self._matches(self._before_changes):
            if match.place.partition(" (")[0] in places:
                continue
            if self._tally.wants_one:
                message = tr(
                    "The text is only in a tracked deletion.",
                    "찾는 글이 변경 추적으로 삭제된 부분에만 있습니다.",
                )
                self._tally.note(Finding(ONLY_DELETED, "warning", message, self._source.name))
                return
            yield Match(f"{match.place} (deleted)".lstrip(), match.text, match.at)

    def _in_pdf(self) -> Iterator[Match]:
        """Layout costs most of the time, so only the pages whose text may match are laid out."""
        from sayso.documents.pdf.skim import skim

        query, (pages, doubtful, bookmarks) = self._query, skim(self._source)
        self._has_text = any(map(str.strip, pages))
        if self._signature:
            self._signature.add("".join(pages))
            self._signature.add(bookmarks)
        every = list(range(1, len(pages) + 1))
        pieces = list(self._surveyed(_only(doubtful, every))) if doubtful else []
        self._is_all_read = True
        wanted = [number for number in every if query.clues.may_be_in(pages[number - 1])]
        if self._tally.wants_one and query.is_one_word:  # layout would only tell its place
            sure = (n for n in wanted if n not in doubtful and query.in_prose.search(pages[n - 1]))
            yield from (Match(f"page {number}", "", 0) for number in sure)
        if pieces and query.clues.may_be_in("\n".join(text for _, text in pieces)):
            wanted = sorted({*wanted, *doubtful})
        if (bookmarks and query.clues.may_be_in(bookmarks)) or (wanted and self._in_full):
            wanted = every
        if wanted and wanted != doubtful != every:
            pieces = list(self._pieces(_only(wanted, every)))
        counts: Counter[str] = Counter()
        yield from self._matches(pieces, counts)
        if not query.is_regex:
            for place, found in cut_matches_in(pages, query.in_pdf_lines, counts):
                yield Match(place, *_lines_of(found))

    def _matches(
        self, pieces: Iterable[Piece], counts: Counter[str] | None = None
    ) -> Iterator[Match]:
        """A piece is one match, however often it has the text. `counts` gets how often."""
        query = self._query
        for place, piece in pieces:
            for reading in query.readings(piece):
                if found := query.in_prose.search(reading):
                    if counts is not None:
                        counts[place] += len(query.in_prose.findall(reading))
                    yield Match(place, piece, found.start())
                    break

    def _surveyed(self, pages: Pages = ()) -> Iterator[Piece]:
        """As `_pieces`, while it makes the signature and notes what cannot be searched."""
        from sayso.documents.pieces import located, own_text
        from sayso.documents.read import open_document

        with open_document(self._source, ReadOptions(ocr=False, pages=pages)) as document:
            for place, item in located(document.blocks):
                piece = own_text(item, numbered=True, all_scripts=self._query.has_scripts)
                if not self._has_text:
                    self._has_pictures = self._has_pictures or isinstance(item, Picture)
                    self._has_text = bool(piece) and not isinstance(item, (Picture, Section))
                if piece:
                    if self._signature:
                        self._signature.add(piece)
                    yield place, piece
            self._gap = next(filter(_hides_words, document.losses), None)
        if any(loss.rule_id == _TRACKED for loss in document.losses):
            self._before_changes = list(self._pieces(pages, "reject"))
            if self._signature:
                self._signature.add("\n".join(piece for _, piece in self._before_changes))
        if self._has_pictures and not (self._has_text or self._gap):
            self._gap = refusals.only_pictures(self._source).finding()
        self._is_all_read = True

    def _pieces(self, pages: Pages, changes: TrackChanges = "accept") -> Iterator[Piece]:
        from sayso.documents.pieces import pieces
        from sayso.documents.read import open_document

        with open_document(self._source, ReadOptions(changes, ocr=False, pages=pages)) as document:
            yield from pieces(document.blocks, numbered=True, all_scripts=self._query.has_scripts)


def _only(numbers: list[int], every: list[int]) -> Pages:
    """For `ReadOptions`. Asked for all of a PDF, its reader also gives the bookmarks."""
    if numbers == every:
        return ()
    runs = (list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return tuple(range(run[0][1], run[-1][1] + 1) for run in runs)


def _hides_words(finding: Finding) -> bool:
    return finding.rule_id.startswith("loss.") and finding.rule_id not in _NO_WORDS_LOST


def _lines_of(found: re.Match[str]) -> tuple[str, int]:
    """The lines that hold a match, and where it starts in them."""
    text = found.string
    start = text.rfind("\n", 0, found.start()) + 1
    return text[start : text.find("\n", found.end())], found.start() - start
