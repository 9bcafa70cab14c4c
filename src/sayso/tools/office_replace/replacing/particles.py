"""A Korean particle that fitted the old word, and does not fit the new one."""

import re
from typing import NamedTuple

from sayso.contract.language import particle

# Each pair, and what may follow it within the same word.
_PAIRS = {
    "은/는": "",
    "을/를": "",
    "이/가": "",
    "과/와": "(?:의|는|도|만)?",
    "으로/로": "(?:서|써|부터)?(?:는|도|의|만)?",
    "이나/나": "",
    "이란/란": "",
    "이랑/랑": "(?:은|도)?",
    "이라/라": "(?:는|고|면|도|서)?",
    "이었/였": "[가-힣]+",
    "이에요/예요": "",
}
_FORMS = list(_PAIRS)
_CHOICES = "|".join(f"({pair.replace('/', '|')}){rest}" for pair, rest in _PAIRS.items())
# `은(는)` fits any word.
_PARTICLE = re.compile(rf"""["'’”」』)\]>》]?(?:{_CHOICES})(?!\w|\([은는을를이가과와]\))""")
# How a word in Latin letters ends when it is spoken cannot be told from its spelling.
# Initials, such as LG or IBM, are read letter by letter.
_KNOWN_SOUND = re.compile(r"(?:[가-힣0-9]|(?<![A-Za-z])[A-Z]{1,3})\W*$")
_LATIN_END = re.compile(r"[A-Za-z]\W*$")
_LETTER_NAMES = {"L": "엘", "M": "엠", "N": "엔", "R": "알"}
_AFTER_A_NUMBER = ("가", "과", "로")  # also 종로2가, 총무1과 and 산업2로


class Misfit(NamedTuple):
    start: int
    end: int
    right: str
    is_sure: bool


def misfit(text: str, at: int, old: str, new: str) -> Misfit | None:
    """The particle at `at` in `text`, where `old` ends, if `new` needs or may need another form."""
    found = _PARTICLE.match(text, at)
    if not (found and found.lastindex):
        return None
    pair, written = _FORMS[found.lastindex - 1], found[found.lastindex]
    span = found.span(found.lastindex)
    if re.search(r"[가-힣0-9]\W*$", old) and particle(old, pair) != written:
        return None  # no particle, but the rest of a longer word
    if not _KNOWN_SOUND.search(new):
        return Misfit(*span, "", is_sure=False) if _LATIN_END.search(new) else None
    right = particle(_spoken(new), pair)
    is_sure = not (old[-1].isdigit() and written in _AFTER_A_NUMBER)
    return Misfit(*span, right, is_sure) if right != written else None


def _spoken(word: str) -> str:
    initial = _LATIN_END.search(word)
    return _LETTER_NAMES.get(initial[0][0], "이") if initial else word
