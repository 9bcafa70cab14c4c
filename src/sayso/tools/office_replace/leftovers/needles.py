"""The old texts, in every spelling that a reader would take for them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote

from sayso.tools.office_replace.marks import CLOSE, OPEN
from sayso.tools.office_replace.rules import Rule, Rules

_NEW_TEXT = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}")
_INVISIBLE = "\xad\u200b\u200c\u200d\u2060\ufeff"
_ESCAPE = re.compile(r"_x([0-9A-F]{4})_|\\u([0-9a-fA-F]{4})")
_PERCENT = re.compile("%[2-9A-Fa-f][0-9A-Fa-f]")
_LOOSE_MARK = re.compile("[\u0300-\u036f\u1160-\u11ff\u3099\u309a]")
_WRAPS = "[\u3040-\u9fff가-힣]"  # scripts in which a line may end inside a word
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "cp949", "cp932")
_CONTEXT = 20
_TELLING_LETTERS = 12


class Sighting(NamedTuple):
    text: str
    excerpt: str
    exact: bool = True  # or it differs in case, and the rules mind case


class Needles:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        texts = {rule: rule.before if rules.regex else _plain(rule.before) for rule in rules.items}
        self._exact = self._compile(texts, rules.flags)
        minds_case = not (rules.regex or rules.ignore_case)
        self._any_case = self._compile(texts, re.IGNORECASE) if minds_case else []
        words = {max(re.findall(r"\w+", t.lower()), key=len, default="") for t in texts.values()}
        self._words = None if rules.regex or "" in words else words
        self._beginnings = re.compile("|".join(map(_whole_or_cut, self._words or ())))
        self._spellings = {
            spelling: rule.before
            for rule in rules.items
            for spelling in _spellings(rule.before.lower())
            if not rules.regex
        }

    def _compile(self, texts: dict[Rule, str], flags: int) -> list[tuple[re.Pattern[str], bool]]:
        """Patterns, each with whether it must match a whole text."""
        if self._rules.regex:
            return [(re.compile(text, flags), rule.whole) for rule, text in texts.items()]
        patterns = []
        for whole in (False, True):
            chosen = [text for rule, text in texts.items() if rule.whole == whole and text]
            if chosen:
                chosen.sort(key=len, reverse=True)
                patterns.append((re.compile("|".join(map(_tolerant, chosen)), flags), whole))
        return patterns

    def may_be_in(self, markup: str) -> bool:
        """False only if no text of `markup`, joined in any way, holds an old text."""
        if self._words is None:
            return True
        # A reference that stood for `<` only makes this more careful.
        text = _plain(markup).lower()
        if not text.isascii() and _LOOSE_MARK.search(text):
            return True
        has_letters = any(all(letter in text for letter in word) for word in self._words)
        return has_letters and self._beginnings.search(text) is not None

    def in_text(self, text: str) -> list[Sighting]:
        """In one paragraph, cell, line or name."""
        text = _plain(text)
        exact = list(_matches(self._exact, text))
        found = exact or _matches(self._any_case, text)
        return [Sighting(match[0], _excerpt(match), bool(exact)) for match in found]

    def in_bytes(self, data: bytes, shortest: int) -> list[Sighting]:
        """Fewer than `shortest` bytes would turn up by chance."""
        if self._rules.regex:
            readings = [data.decode(name, "replace") for name in ("utf-8", "utf-16-le", "cp949")]
            readings.append(data[1:].decode("utf-16-le", "replace"))
            runs = re.findall(f"[ -~가-힣]{{{shortest},}}", "\0".join(readings))
            return [sighting for run in runs for sighting in self.in_text(run)][:1]
        lowered = data.lower()
        texts = {
            text
            for spelling, text in self._spellings.items()
            if len(spelling) >= shortest and spelling in lowered
        }
        return [Sighting(text, text, self._is_exactly_in(text, data)) for text in sorted(texts)]

    def _is_exactly_in(self, text: str, data: bytes) -> bool:
        spellings = (text.encode(name, "replace") for name in _ENCODINGS)
        is_caseless = self._rules.ignore_case or text.lower() == text.upper()
        return is_caseless or any(spelling in data for spelling in spellings)


@lru_cache(maxsize=2)
def needles_for(rules: Rules) -> Needles:
    return Needles(rules)


def _plain(text: str) -> str:
    """Without escapes and invisible characters, and with one `OPEN` in place of each new text."""
    if OPEN in text:
        text = _NEW_TEXT.sub(OPEN, text)
    if "&" in text:
        text = unescape(text)
    if "%" in text and _PERCENT.search(text):
        text = unquote(text)
    if ("_" in text and "_x" in text) or "\\" in text:
        text = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), text)
    for invisible in _INVISIBLE:
        text = text.replace(invisible, "")
    return unicodedata.normalize("NFC", text)


def _tolerant(text: str) -> str:
    """Any space does for a space between words, and a line may break between two syllables."""
    pattern = re.sub(f"(?<={_WRAPS})(?={_WRAPS})", "\0", text)
    pieces = re.split(r"((?<=\S) +(?=\S)|\0)", pattern)
    return "".join(
        re.escape(piece)
        if at % 2 == 0
        else r"(?:\r?\n)?"
        if piece == "\0"
        else rf"\s{{{len(piece)},}}"
        for at, piece in enumerate(pieces)
    )


def _whole_or_cut(word: str) -> str:
    """`word`, or a beginning of it that a tag or a line end cuts short."""
    first, *rest = word[:_TELLING_LETTERS]
    return first + "".join(f"(?:[<\r\n]|{letter}" for letter in rest) + ")" * len(rest)


def _spellings(text: str) -> Iterator[bytes]:
    for form in (text, unicodedata.normalize("NFD", text)):
        for encoding in _ENCODINGS:
            with suppress(UnicodeEncodeError):
                yield form.encode(encoding).lower()


def _matches(patterns: list[tuple[re.Pattern[str], bool]], text: str) -> Iterator[re.Match[str]]:
    for pattern, whole in patterns:
        for match in [pattern.fullmatch(text.strip())] if whole else pattern.finditer(text):
            if match and match[0] and OPEN not in match[0]:
                yield match


def _excerpt(match: re.Match[str]) -> str:
    around = match.string[max(match.start() - _CONTEXT, 0) : match.end() + _CONTEXT]
    return around.replace(OPEN, "…").strip()
