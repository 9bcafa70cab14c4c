"""The old texts, in every spelling that a reader would take for them."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from html import unescape
from itertools import islice
from typing import Literal, NamedTuple
from urllib.parse import unquote

from sayso.documents.matching import expression, is_inside_word, plain
from sayso.documents.pdf_lines import HYPHENATION
from sayso.tools.office_replace.marks import OPEN, has_marks, unmarked, without_new_text
from sayso.tools.office_replace.match_limit import gathered
from sayso.tools.office_replace.rules import Rule, Rules
from sayso.workspace.names import nfc

_ESCAPE = re.compile(r"_x([0-9A-F]{4})_|\\u([0-9a-fA-F]{4})")
_PERCENT = re.compile("%[2-9A-Fa-f][0-9A-Fa-f]")
_LOOSE_MARK = re.compile("[\u0300-\u036f\u1160-\u11ff\u3099\u309a]")
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "cp949", "cp932")
_WORDS = re.compile("[ -~가-힣]{4,}")
_SHORTEST, _SHORTEST_IN_PICTURES = 4, 6  # fewer bytes would turn up by chance
_CONTEXT = 20
_TELLING_LETTERS = 12
_LOWERED_AT_ONCE = 1 << 20


# `similar` differs in letter case or Korean spacing. `inside` is part of a longer word or number.
Likeness = Literal["exact", "similar", "inside"]


class Sighting(NamedTuple):
    text: str
    excerpt: str
    likeness: Likeness = "exact"


class _Needle(NamedTuple):
    pattern: re.Pattern[str]
    form: Callable[[str], str]  # in which a text is compared
    whole: bool
    as_word: bool = False


class Needles:
    def __init__(self, rules: Rules) -> None:
        # The fingerprints of the parts found free of old text, each with its count of pictures.
        self.cleared: dict[Hashable, int] = {}
        self.rules = rules
        if rules.regex:
            self._exact, self._similar = self._expressions(nfc), self._expressions(plain)
        else:
            self._exact = self._literals(rules.flags) + self._verbatim()
            self._similar = self._literals(re.IGNORECASE, wrap=r"\s?")
        texts = (plain(rule.before).lower() for rule in rules.items)
        words = {max(re.findall(r"\w+", text), key=len, default="") for text in texts}
        self._words = None if rules.regex or "" in words else words
        self._beginnings = re.compile("|".join(map(_whole_or_cut, self._words or ())))
        self._spellings = {
            spelling: rule.before
            for rule in rules.items
            for spelling in _spellings(rule.before)
            if not rules.regex
        }
        self.has_short_text = not rules.regex and any(
            len(rule.before.encode("utf-16-le")) < _SHORTEST for rule in rules.items
        )

    def _expressions(self, form: Callable[[str], str]) -> list[_Needle]:
        flags = self.rules.flags
        return [_Needle(re.compile(r.before, flags), form, r.whole) for r in self.rules.items]

    def _literals(self, flags: int, **layout: str) -> list[_Needle]:
        def tolerant(rule: Rule) -> str:
            text = plain(rule.before)
            before, after = text[: -len(text.lstrip())], text[len(text.rstrip()) :]
            return re.escape(before) + expression(text, **layout) + re.escape(after)

        rules = [rule for rule in self.rules.items if not rule.is_verbatim]
        as_words = not self.rules.inside_words
        return [
            _Needle(pattern, plain, whole, as_words and not whole)
            for pattern, whole in _alternatives(rules, tolerant, flags)
        ]

    def _verbatim(self) -> list[_Needle]:
        rules = [rule for rule in self.rules.items if rule.is_verbatim]
        patterns = _alternatives(rules, lambda rule: re.escape(rule.before), self.rules.flags)
        return [_Needle(pattern, nfc, whole) for pattern, whole in patterns]

    @cached_property
    def in_pdf_lines(self) -> re.Pattern[str] | None:
        """For what a line end may cut."""
        needles = [] if self.rules.regex else self._literals(self.rules.flags, hyphen=HYPHENATION)
        return next((needle.pattern for needle in needles if not needle.whole), None)

    def may_be_in(self, markup: str) -> bool:
        """False only if no text of `markup`, joined in any way, holds an old text."""
        if self._words is None:
            return True
        for text in map(_lowered, map(plain, readings_of(markup))):
            if not text.isascii() and _LOOSE_MARK.search(text):
                return True
            has_letters = any(all(letter in text for letter in word) for word in self._words)
            if has_letters and self._beginnings.search(text):
                return True
        return False

    def in_text(self, text: str) -> list[Sighting]:
        """In one paragraph, cell, line or name."""
        readings = readings_of(text)
        found = max((gathered(_sightings(self._exact, one)) for one in readings), key=_exact_count)
        if _exact_count(found)[0]:
            return found
        similar = (
            sighting._replace(likeness="similar")
            for one in readings
            for sighting in _sightings(self._similar, one)
            if sighting.likeness == "exact"
        )
        return [*islice(similar, 1), *found]

    def is_number(self, number: str) -> bool:
        """Only a whole value counts, as the digits within a date or an amount mean nothing."""
        return any(needle.pattern.fullmatch(number) for needle in self._exact)

    def in_picture(self, data: bytes) -> list[Sighting]:
        """Its notes and the words of a vector picture. An expression would match by chance."""
        return self._spelled_in(data, _SHORTEST_IN_PICTURES)

    def in_bytes(self, data: bytes) -> list[Sighting]:
        if not self.rules.regex:
            return self._spelled_in(data, _SHORTEST)
        readings = [data.decode(name, "replace") for name in ("utf-8", "utf-16-le", "cp949")]
        readings.append(data[1:].decode("utf-16-le", "replace"))
        runs = _WORDS.findall("\0".join(readings))
        return [sighting for run in runs for sighting in self.in_text(run)][:1]

    def _spelled_in(self, data: bytes, shortest: int) -> list[Sighting]:
        lowered = data.lower()
        exact: dict[str, bool] = {}
        for spelling, text in self._spellings.items():
            if len(spelling) >= shortest and spelling.lower() in lowered:
                exact[text] = exact.get(text) or self.rules.ignore_case or spelling in data
        return [
            Sighting(text, text, "exact" if same else "similar") for text, same in exact.items()
        ]


@lru_cache(maxsize=2)
def needles_for(rules: Rules) -> Needles:
    return Needles(rules)


def _lowered(text: str) -> str:
    """In pieces, as `lower` sets aside twelve bytes for each letter."""
    starts = range(0, len(text), _LOWERED_AT_ONCE)
    return "".join(text[start : start + _LOWERED_AT_ONCE].lower() for start in starts)


def readings_of(text: str) -> list[str]:
    """As it is written and, if it seems to hold escapes, as they read."""
    text = decoded = without_new_text(text)
    if "&" in text:
        decoded = unescape(decoded)
    if "%" in text and _PERCENT.search(text):
        decoded = unquote(decoded)
    if ("_" in text and "_x" in text) or "\\" in text:
        decoded = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), decoded)
    return [text] if decoded == text else [text, decoded]


def _alternatives(
    rules: list[Rule], pattern_of: Callable[[Rule], str], flags: int
) -> Iterator[tuple[re.Pattern[str], bool]]:
    """One pattern for the rules that match a whole text, and one for the others."""
    for whole in (False, True):
        chosen = sorted((r for r in rules if r.whole == whole), key=lambda r: -len(r.before))
        if chosen:
            yield re.compile("|".join(map(pattern_of, chosen)), flags), whole


def _whole_or_cut(word: str) -> str:
    """`word`, or a beginning of it that a tag, a code or a gap cuts short."""
    first, rest = word[0], word[1:_TELLING_LETTERS]
    cut = "[<&]" if word.isascii() else r"[<&\s]"
    return first + "".join(f"(?:{cut}|{letter}" for letter in rest) + ")" * len(rest)


def _spellings(text: str) -> Iterator[bytes]:
    for form in (text, unicodedata.normalize("NFD", text)):
        for encoding in _ENCODINGS:
            with suppress(UnicodeEncodeError):
                yield form.encode(encoding)


def _sightings(needles: list[_Needle], written: str) -> Iterator[Sighting]:
    forms = {form: form(written) for form in {needle.form for needle in needles}}
    for pattern, form, whole, as_word in needles:
        text = forms[form]
        for match in [pattern.fullmatch(text.strip())] if whole else pattern.finditer(text):
            if match and match[0] and not has_marks(match[0]):
                yield sighting_of(match, as_word=as_word)


def sighting_of(match: re.Match[str], *, as_word: bool) -> Sighting:
    text, (start, end) = match.string, match.span()
    # Where the longest old text ends inside a word, a shorter one may be there whole.
    shorter: re.Match[str] | None = match
    while as_word and shorter and is_inside_word(text, shorter.end()):
        shorter = match.re.match(text, start, shorter.end() - 1)
    if shorter and not (as_word and is_inside_word(text, start)):
        return Sighting(shorter[0], _excerpt(shorter))
    while match.start() - start < _CONTEXT and is_inside_word(text, start):
        start -= 1
    while end - match.end() < _CONTEXT and is_inside_word(text, end):
        end += 1
    return Sighting(match[0], text[start:end], "inside")


def _exact_count(sightings: list[Sighting]) -> tuple[int, int]:
    return sum(one.likeness == "exact" for one in sightings), len(sightings)


def _excerpt(match: re.Match[str]) -> str:
    around = match.string[max(match.start() - _CONTEXT, 0) : match.end() + _CONTEXT]
    return " ".join(unmarked(around.replace(OPEN, "…")).split())
