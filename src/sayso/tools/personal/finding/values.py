"""The personal data in one text, and what has been learned of a file's values so far."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sayso.documents.matching import plain
from sayso.tools.office_replace.replacing.matcher import Reading
from sayso.tools.personal.finding import labels
from sayso.tools.personal.finding.judging import kind_of
from sayso.tools.personal.finding.shapes import MAY_HOLD, Candidate, candidates
from sayso.tools.personal.kinds import STAR, Kind, masked

Known = dict[str, Kind]  # by each value's key


class Value(NamedTuple):
    kind: Kind
    start: int
    end: int
    key: str
    masked: str


def may_hold(text: str) -> bool:
    return MAY_HOLD.search(plain(text)) is not None


def values_in(
    text: str, headings: Sequence[str] = (), dismissed: set[str] | None = None
) -> list[Value]:
    """`headings` stand above or before the text. The keys of look-alikes go into `dismissed`."""

    def judge(one: Candidate, whole: str) -> Kind | None:
        said = labels.NONE if one.text == whole else labels.around(whole, one.start, one.end)
        if not said.named:
            for heading in headings:
                said |= labels.of_heading(heading)
            # `Order number` over a sentence says nothing of the phone number within it.
            if len(whole) > 2 * len(one.text):
                said = said._replace(named=said.named - {"other", "code"})
        kind = kind_of(one, whole, said)
        if kind is None and dismissed is not None and _is_telling(one):
            dismissed.add(one.key)
        return kind

    return _chosen(text, judge)


def known_in(text: str, known: Known) -> list[Value]:
    """Those of the `known` values that are in `text`, however they are spelled there."""
    return _chosen(text, lambda one, _: known.get(one.key))


def hidden(text: str, known: Known | None = None, star: str = STAR) -> str:
    """`text` with its values masked: for a name or a message that is about to be shown."""
    text = with_masks(text, known_in(text, known), star) if known else text
    return with_masks(text, values_in(text), star)


def with_masks(text: str, values: Sequence[Value], star: str = STAR) -> str:
    for value in reversed(values):
        text = text[: value.start] + value.masked.replace(STAR, star) + text[value.end :]
    return text


def _is_telling(one: Candidate) -> bool:
    """Whether it could be taken for personal data elsewhere, without its heading."""
    if one.shape in ("groups", "lettered"):
        return False
    return one.shape != "number" or not one.text.isdecimal() or len(one.text) == 7


def _chosen(text: str, judge: Callable[[Candidate, str], Kind | None]) -> list[Value]:
    if not may_hold(text):
        return []
    reading = Reading(text, plain)
    return sorted(_apart(reading, judge), key=lambda value: value.start)


def _apart(reading: Reading, judge: Callable[[Candidate, str], Kind | None]) -> Iterator[Value]:
    taken = bytearray(len(reading.text))
    for one in candidates(reading.text):
        if taken.find(1, one.start, one.end) < 0 and (kind := judge(one, reading.text)):
            taken[one.start : one.end] = b"\1" * (one.end - one.start)
            start, end = reading.in_original(one.start, one.end)
            yield Value(kind, start, end, one.key, masked(kind, one.text))
