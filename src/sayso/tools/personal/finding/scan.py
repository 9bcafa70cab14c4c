"""All the personal data in one file, and what of the file could not be searched."""

import os
from collections.abc import Collection

from msgspec import Struct

from sayso.contract.errors import InputError, SaysoError, explained
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents import refusals
from sayso.documents.formats import claimed_format, identify
from sayso.documents.model import Source
from sayso.documents.package import Package, read_whole
from sayso.tools.office_replace.leftovers.remedies import Kind as Holder
from sayso.tools.office_replace.leftovers.search import PICTURES, WORDLESS, Search
from sayso.tools.office_replace.match_limit import MAX_MATCHES
from sayso.tools.personal.finding.sweep import Sightings, needles_of
from sayso.tools.personal.finding.texts import Reader
from sayso.tools.personal.finding.values import Known, Value, hidden, values_in
from sayso.tools.personal.kinds import Kind
from sayso.workspace.names import split_extension

PACKAGES = ("docx", "xlsx", "pptx", "hwpx")
FILE_NAME = "file name"
_NO_WORDS_LOST = ("numbering", "formula_value", "picture", "layout", "symbol")
_ESCAPING = (".html", ".htm", ".xml", ".svg", ".json", ".jsonl", ".ndjson")


class Sighting(Struct, gc=False):
    kind: Kind
    place: str
    masked: str
    holder: Holder = "text"
    is_split: bool = False  # over several cells


class Scan:
    """`name` is the file's path below the folder that was asked about.

    The `known` values are sought too, whatever stands beside them.
    """

    def __init__(
        self, source: Source, name: str, kinds: Collection[Kind], known: Known | None = None
    ) -> None:
        self.sightings: list[Sighting] = []
        self.gaps: list[Finding] = []
        self.known: Known = {}  # the values found, of the kinds that were asked for
        self.dismissed: set[str] = set()  # the keys of look-alikes
        self.format, self.pictures = "", 0
        self.remarks: list[str] = []
        self._source, self._kinds, self._sought = source, kinds, known or {}
        self._all: Known = dict(self._sought)
        self._placed: set[tuple[str, str]] = set()
        self._needles = needles_of(self._sought)
        try:
            self._in_contents()
        except Exception as error:  # one file's trouble does not end the search of the others
            cause = refusals.too_large(source) if isinstance(error, MemoryError) else error
            self._missed(explained(cause, source.name), "")
        for part in split_extension(name)[0].split("/"):
            for value in values_in(part):
                self._add(value, FILE_NAME, "file")
            self._search().in_name(part + ".")

    def hide(self, text: str) -> str:
        """For whatever is said of this file: a sheet's name or an error may quote a value."""
        return hidden(text, self._all)

    def _search(self) -> Search:
        findings = Sightings(self._source, self._swept, self._missed)
        return Search(self._needles, findings, self._source)

    def _in_contents(self) -> None:
        source, name = self._source, self._source.name.lower()
        if name.endswith((*PICTURES, *WORDLESS)) and not name.endswith(".svg"):
            raise _no_text()
        if not (os.path.getsize(source.path) or claimed_format(name)):
            self.format = "text"
            return
        self.format = identify(source)
        reader = Reader(source, self.format)
        for place, readings, headings, is_split in reader.texts():
            seen: set[str] = set()
            for reading in readings:
                values = values_in(reading, headings, self.dismissed)
                for value in (value for value in values if value.key not in seen):
                    self._add(value, place, "text", is_split=is_split)
                seen.update(value.key for value in values)
        self.pictures, self.remarks = reader.pictures, reader.remarks
        harmless = [*_NO_WORDS_LOST, *(["embedded", "macros"] if self.format in PACKAGES else [])]
        self.gaps += [
            loss
            for loss in reader.losses
            if loss.rule_id.startswith("loss.") and loss.rule_id[5:] not in harmless
        ]
        search = self._search()
        if self.format in PACKAGES:
            with Package(source) as package:
                search.in_package(package, {})
            self.pictures = search.pictures
        elif self.format == "text" and (self._sought or name.endswith(_ESCAPING)):
            search.in_data(read_whole(source), "")
        if self.pictures and not (reader.has_text or self.gaps):
            raise refusals.only_pictures(source)

    def _swept(self, key: str, place: str, holder: Holder) -> None:
        """What the reader has judged under its heading stays judged. Its copies are not counted."""
        value = self._needles.values[key]
        is_new = key not in self._all and key not in self.dismissed
        is_a_property = key in self._all and place == "properties"
        if (is_new or is_a_property or key in self._sought) and (key, place) not in self._placed:
            self._add(value, place, holder)

    def _add(self, value: Value, place: str, holder: Holder, *, is_split: bool = False) -> None:
        self._all.setdefault(value.key, value.kind)
        self._placed.add((value.key, place))
        if value.kind in self._kinds:
            self.known.setdefault(value.key, value.kind)
            self.sightings.append(Sighting(value.kind, place, value.masked, holder, is_split))
        if len(self._placed) > MAX_MATCHES and holder != "file":
            raise _too_many()

    def _missed(self, cause: SaysoError, place: str) -> None:
        gap = cause.finding()
        gap.location, gap.suggestion = self._source.at(place), cause.suggestion or _look()
        self.gaps.append(gap)


def _look() -> str:
    return tr("Open it and look for yourself.", "직접 열어 확인하세요.")


def _no_text() -> InputError:
    return InputError(
        tr("Pictures and recordings are not read.", "그림, 영상, 소리는 읽지 않습니다."),
        _look(),
        rule_id="input.no_text",
    )


def _too_many() -> InputError:
    return InputError(
        tr(
            f"It holds more than {MAX_MATCHES:,} values.",
            f"개인정보가 {MAX_MATCHES:,}건을 넘습니다.",
        ),
        tr("Split the file.", "파일을 나누세요."),
        rule_id="input.too_large",
    )
