"""Whether a word is known to be mere filler."""

import re
from functools import cache

from sayso.planning.builtin.tagger import load

_PRONOUNS = frozenset({"him", "her", "us", "them"})


def is_familiar(word: str) -> bool:
    """Whether some training sentence leaves `word`, or nearly it, unmarked."""
    familiar = load().familiar | _PRONOUNS
    if word in familiar or len(word.removeprefix("들")) < 2:
        return True
    if not word.isascii():
        # Endings are without number, and a particle may be stuck to the front.
        cuts = [0, *(cut for cut in (1, 2) if word[:cut] in familiar and len(word) > cut + 1)]
        return any(word[cut : cut + 2] in _korean_stems() for cut in cuts)
    stem = re.sub(r"(?:ing|ed|es|s|ly|pls)$", "", word)
    return bool(familiar & {stem, stem + "e"}) or (len(word) > 3 and _is_a_slip(word))


@cache
def _korean_stems() -> frozenset[str]:
    return frozenset(word[:2] for word in load().familiar if not word.isascii())


def _is_a_slip(word: str) -> bool:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    return bool(process.extractOne(word, load().familiar, scorer=OSA.distance, score_cutoff=1))
