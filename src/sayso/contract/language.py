"""Messages in English and Korean, written side by side where they are used."""

import locale
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

Language = Literal["en", "ko"]

_HANGUL = re.compile("[가-힣ㄱ-ㅣ\u1100-\u11ff]")
_ENGLISH = frozenset(
    (
        "the to in into of for from with me my i it this that all here what what's which"
        " where how and please called named files folder"
    ).split()
)
_chosen: ContextVar[Language | None] = ContextVar("language", default=None)


def current_language() -> Language:
    return _chosen.get() or _locale_language()


def _locale_language() -> Language:
    named = (os.environ.get(key) for key in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)
    return "ko" if name.lower().startswith("ko") else "en"


@contextmanager
def speaking(language: Language | None) -> Iterator[None]:
    """Use `language` for every message made inside the block. None keeps the current one."""
    token = _chosen.set(language or current_language())
    try:
        yield
    finally:
        _chosen.reset(token)


def has_hangul(text: str) -> bool:
    return _HANGUL.search(text) is not None


def language_of(request: str) -> Language | None:
    """The language that a request is in, whatever names it holds. None for a mere command."""
    words = [word for word in request.split() if not re.search(r"[./_]\w|^[-\"']", word)]
    korean = sum(map(has_hangul, words))
    english = sum(word.isascii() and word.islower() for word in words)
    if korean and korean >= english:
        return "ko"
    return "en" if english > 1 and not _ENGLISH.isdisjoint(map(str.lower, words)) else None


def tr(en: str, ko: str) -> str:
    return ko if current_language() == "ko" else en


class Text(NamedTuple):
    """A message declared before the language is known. `str()` picks it."""

    en: str
    ko: str

    def __str__(self) -> str:
        return tr(self.en, self.ko)


def counted(number: float, noun: str, plural: str = "") -> str:
    """English only: `3 files`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def size_text(size: float) -> str:
    for unit in ("B", "KB", "MB", "GB"):
        if size < 1000:
            return f"{size:.1f} {unit}" if size < 10 and unit != "B" else f"{size:.0f} {unit}"
        size /= 1024
    return f"{size:.1f} TB"


_RIEUL = 8


def final_consonant(word: str) -> int:
    """The 받침 that `word` is read with: 0 for none, 8 for ㄹ, another number for the rest."""
    letters = [letter for letter in unicodedata.normalize("NFC", word) if letter.isalnum()]
    last = letters[-1].lower() if letters else ""
    if "가" <= last <= "힣":
        return (ord(last) - ord("가")) % 28
    if last in ("1", "7", "8", "l"):
        return _RIEUL
    return int(last in ("0", "3", "6", "m", "n") or word.lower().endswith(("ng", "zip")))


def particle(word: str, forms: str) -> str:
    """The form that follows `word`, of a pair such as `을/를`, `이/가` or `으로/로`."""
    closed, opened = forms.split("/")
    final = final_consonant(word)
    return opened if not final or (final == _RIEUL and opened.startswith("로")) else closed


def josa(word: str, forms: str) -> str:
    return word + particle(word, forms)
