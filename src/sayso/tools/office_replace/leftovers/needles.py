"""The old texts, in every spelling that a reader would take for them."""

import re
import unicodedata
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote

from sayso.tools.office_replace.crowding import gathered
from sayso.tools.office_replace.marks import CLOSE, OPEN, has_marks, unmarked
from sayso.tools.office_replace.rules import Rule, Rules
from sayso.workspace.names import nfc

_NEW_TEXT = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}")
_INVISIBLE = "\xad\u200b\u200c\u200d\u2060\ufeff"
_ESCAPE = re.compile(r"_x([0-9A-F]{4})_|\\u([0-9a-fA-F]{4})")
_PERCENT = re.compile("%[2-9A-Fa-f][0-9A-Fa-f]")
_LOOSE_MARK = re.compile("[\u0300-\u036f\u1160-\u11ff\u3099\u309a]")
_WRAPS = "[\u3040-\u9fff가-힣]"  # scripts in which a line may end inside a word
_PARTS = re.compile(rf"(?P<spaces>(?<=\S) +(?=\S))|(?P<syllable>{_WRAPS}(?={_WRAPS}))|.", re.DOTALL)
_LINE_END = r"(?:\r?\n)?"
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "cp949", "cp932")
_WORDS = re.compile("[ -~가-힣]{4,}")
_SHORTEST, _SHORTEST_IN_PICTURES = 4, 6  # fewer bytes would turn up by chance
_CONTEXT = 20
_TELLING_LETTERS = 12
_LOWERED_AT_ONCE = 1 << 20


class Sighting(NamedTuple):
    text: str
    excerpt: str
    exact: bool = True  # or it differs in letter case or in Korean spacing


class Needles:
    def __init__(self, rules: Rules) -> None:
        # Documents from one template share their styles, layouts and logos, which are searched
        # once: the parts found free of old text, each with its count of pictures.
        self.cleared: dict[Hashable, int] = {}
        self._rules = rules
        texts = {
            rule: rule.before if rules.regex else _visible(rule.before) for rule in rules.items
        }
        self._exact = self._compile(texts, rules.flags, _LINE_END)
        self._similar = [] if rules.regex else self._compile(texts, re.IGNORECASE, r"\s?")
        words = {max(re.findall(r"\w+", t.lower()), key=len, default="") for t in texts.values()}
        self._words = None if rules.regex or "" in words else words
        self._beginnings = re.compile("|".join(map(_whole_or_cut, self._words or ())))
        self._spellings = {
            spelling: rule.before
            for rule in rules.items
            for spelling in _spellings(rule.before)
            if not rules.regex
        }

    def _compile(
        self, texts: dict[Rule, str], flags: int, gap: str
    ) -> list[tuple[re.Pattern[str], bool]]:
        """Patterns, each with whether it must match a whole text."""
        if self._rules.regex:
            return [(re.compile(text, flags), rule.whole) for rule, text in texts.items()]
        patterns = []
        for whole in (False, True):
            chosen = [text for rule, text in texts.items() if rule.whole == whole and text]
            if chosen:
                chosen.sort(key=len, reverse=True)
                patterns.append(
                    (re.compile("|".join(_tolerant(text, gap) for text in chosen), flags), whole)
                )
        return patterns

    def may_be_in(self, markup: str) -> bool:
        """False only if no text of `markup`, joined in any way, holds an old text."""
        if self._words is None:
            return True
        for text in map(_lowered, _readings(markup)):
            if not text.isascii() and _LOOSE_MARK.search(text):
                return True
            has_letters = any(all(letter in text for letter in word) for word in self._words)
            if has_letters and self._beginnings.search(text):
                return True
        return False

    def in_text(self, text: str) -> list[Sighting]:
        """In one paragraph, cell, line or name."""
        readings = _readings(text)
        for patterns in (self._exact, self._similar):
            if found := max((gathered(_matches(patterns, one)) for one in readings), key=len):
                return [Sighting(one[0], _excerpt(one), patterns is self._exact) for one in found]
        return []

    def is_number(self, number: str) -> bool:
        """Only a whole value counts, as the digits within a date or an amount mean nothing."""
        return any(pattern.fullmatch(number) for pattern, _ in self._exact)

    def in_picture(self, data: bytes) -> list[Sighting]:
        """Its notes and the words of a vector picture. An expression would match by chance."""
        return self._spelled_in(data, _SHORTEST_IN_PICTURES)

    def in_bytes(self, data: bytes) -> list[Sighting]:
        if not self._rules.regex:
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
                exact[text] = exact.get(text) or self._rules.ignore_case or spelling in data
        return [Sighting(text, text, is_exact) for text, is_exact in exact.items()]


@lru_cache(maxsize=2)
def needles_for(rules: Rules) -> Needles:
    return Needles(rules)


def _lowered(text: str) -> str:
    """In pieces, as `lower` sets aside twelve bytes for each letter."""
    starts = range(0, len(text), _LOWERED_AT_ONCE)
    return "".join(text[start : start + _LOWERED_AT_ONCE].lower() for start in starts)


def without_new_text(text: str) -> str:
    """The marks stay, so that the words on either side do not join."""
    return _NEW_TEXT.sub(OPEN + CLOSE, text) if OPEN in text else text


def _readings(text: str) -> list[str]:
    """As it is written and, if it seems to hold escapes, as they read."""
    text = decoded = without_new_text(text)
    if "&" in text:
        decoded = unescape(decoded)
    if "%" in text and _PERCENT.search(text):
        decoded = unquote(decoded)
    if ("_" in text and "_x" in text) or "\\" in text:
        decoded = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), decoded)
    return [_visible(text)] if decoded == text else [_visible(text), _visible(decoded)]


def _visible(text: str) -> str:
    for invisible in _INVISIBLE:
        text = text.replace(invisible, "")
    return nfc(text)


def _tolerant(text: str, gap: str) -> str:
    """Any space does for a space between words, and a `gap` may come between two syllables."""

    def part(found: re.Match[str]) -> str:
        if found["spaces"]:
            return rf"\s{{{len(found[0])},}}"
        return re.escape(found[0]) + gap * bool(found["syllable"])

    return _PARTS.sub(part, text)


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


def _matches(patterns: list[tuple[re.Pattern[str], bool]], text: str) -> Iterator[re.Match[str]]:
    for pattern, whole in patterns:
        for match in [pattern.fullmatch(text.strip())] if whole else pattern.finditer(text):
            if match and match[0] and not has_marks(match[0]):
                yield match


def _excerpt(match: re.Match[str]) -> str:
    around = match.string[max(match.start() - _CONTEXT, 0) : match.end() + _CONTEXT]
    return " ".join(unmarked(around.replace(OPEN, "…")).split())
