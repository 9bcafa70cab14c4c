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
_KNOWN_SOUND = re.compile(r"[가-힣0-9]\W*$")


class Misfit(NamedTuple):
    start: int
    end: int
    right: str


def misfit(text: str, at: int, old: str, new: str) -> Misfit | None:
    """The particle at `at` in `text`, where `old` ends, if `new` needs its other form."""
    found = _PARTICLE.match(text, at)
    if not (found and found.lastindex and _KNOWN_SOUND.search(new)):
        return None
    pair, written = _FORMS[found.lastindex - 1], found[found.lastindex]
    if _KNOWN_SOUND.search(old) and particle(old, pair) != written:
        return None  # no particle, but the rest of a longer word
    right = particle(new, pair)
    return Misfit(*found.span(found.lastindex), right) if right != written else None
