"""office-replace's search for leftovers, looking for personal data.

It goes through all that a package holds, also what no reader shows: properties, formulas, pivot
caches, cell texts that are no longer used, embedded files.
"""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal, InvalidOperation
from functools import lru_cache

from sayso.contract.errors import SaysoError
from sayso.documents.matching import plain
from sayso.documents.model import Source
from sayso.tools.office_replace.leftovers.findings import Findings
from sayso.tools.office_replace.leftovers.needles import Needles, Sighting, readings_of
from sayso.tools.office_replace.leftovers.remedies import Kind as Holder
from sayso.tools.office_replace.rules import Rules
from sayso.tools.personal.finding.shapes import key_of
from sayso.tools.personal.finding.values import Known, Value, known_in, values_in
from sayso.tools.personal.kinds import masked

_VECTOR_PICTURE = re.compile(rb"\x01\0\0\0.{36} EMF|\xd7\xcd\xc6\x9a", re.DOTALL)
_NARROW_WORDS = re.compile(rb"[ -~]{9,}")
_WIDE_WORDS = re.compile(rb"(?:[ -~]\0){9,}")
_DIGIT_RUN = re.compile(r"\d(?:[-.\s()_/]{0,3}\d){8,}")
_LONG_KEY = 9  # fewer digits would turn up by chance
_LONGEST_NUMBER = 19


def whole_number(stored: str) -> str:
    """The digits of a cell's number, which may be stored as `8.511272994825E12`."""
    if stored.isdecimal():
        return stored
    try:
        number = Decimal(stored)
    except InvalidOperation:
        return ""
    is_usable = number.is_finite() and 0 < number < 10**_LONGEST_NUMBER
    return str(int(number)) if is_usable and number == int(number) else ""


class ValueNeedles(Needles):
    """Whatever is personal data by its shape, and the `known` values in any spelling."""

    def __init__(self, known: Known) -> None:
        super().__init__(Rules((), regex=True))
        self.values: dict[str, Value] = {}  # by a sighting's text
        self._known = known
        self._lengths = {len(key) for key in known if key.isdecimal() and len(key) >= _LONG_KEY}

    def in_text(self, text: str) -> list[Sighting]:
        found = {
            value.key: value
            for reading in readings_of(text)
            for value in (*self._known_in(reading), *values_in(reading))
        }
        self.values |= found
        return [Sighting(key, value.masked) for key, value in found.items()]

    def _known_in(self, text: str) -> Iterable[Value]:
        """Also within a longer number or across a line end, where the masking does not look."""
        if not self._known:
            return
        for run in _DIGIT_RUN.findall(plain(text)) if self._lengths else ():
            digits = re.sub(r"\D", "", run)
            for length in self._lengths:
                for start in range(len(digits) - length + 1):
                    if kind := self._known.get(key := digits[start : start + length]):
                        yield Value(kind, 0, 0, key, masked(kind, key))
        yield from known_in(text, self._known)

    def is_number(self, number: str) -> bool:
        """A cell's number is judged under its heading, so only a known one counts here."""
        return bool(self._known) and key_of(whole_number(number)) in self._known

    def in_picture(self, data: bytes) -> list[Sighting]:
        """A table that was pasted as a picture keeps its words. Pixels would match by chance."""
        return self.in_bytes(data) if _VECTOR_PICTURE.match(data) else []

    def in_bytes(self, data: bytes) -> list[Sighting]:
        runs = [*_NARROW_WORDS.findall(data), *(run[::2] for run in _WIDE_WORDS.findall(data))]
        return [sighting for run in dict.fromkeys(runs) for sighting in self.in_text(run.decode())]


@lru_cache(maxsize=1)
def _by_shape() -> ValueNeedles:
    return ValueNeedles({})


def needles_of(known: Known) -> ValueNeedles:
    """Files from one template share parts, which are searched by shape only once."""
    needles = ValueNeedles(known)
    if not known:
        needles.cleared = _by_shape().cleared
    return needles


class Sightings(Findings):
    """Hands on what the search sees, and what it cannot open, in place of wording it."""

    def __init__(
        self,
        source: Source,
        saw: Callable[[str, str, Holder], None],
        missed: Callable[[SaysoError, str], None],
    ) -> None:
        super().__init__(source)
        self._saw, self._missed = saw, missed

    def add(self, found: Iterable[Sighting], places: Iterable[str], kind: Holder) -> None:
        for sighting in found:
            self.seen += 1
            for place in places:
                self._saw(sighting.text, place, kind)

    def unchecked(self, cause: SaysoError, place: str = "") -> None:
        self.seen += 1
        self._missed(cause, place)
