"""Whether the training sentences know a word as mere filler, or in a role whose words are few."""

import re
from functools import cache

from sayso.planning.builtin.tagger import load


def is_familiar(word: str, role: str = "", *, slips: bool = True) -> bool:
    """Whether some sentence has `word`, or nearly it, in `role`."""
    familiar = load().familiar[role]
    if word in familiar or len(word.removeprefix("들")) < 2:
        return True
    if not word.isascii():
        # Endings are without number, and a particle may be stuck to the front.
        cuts = [0, *(cut for cut in (1, 2) if word[:cut] in familiar and len(word) > cut + 1)]
        return any(word[cut : cut + 2] in _korean_stems(role) for cut in cuts)
    stem = re.sub(r"(?:ing|ed|es|s|ly|pls)$", "", word)
    return bool(familiar & {stem, stem + "e"}) or (
        slips and len(word) > 3 and _is_a_slip(word, familiar)
    )


@cache
def _korean_stems(role: str) -> frozenset[str]:
    return frozenset(word[:2] for word in load().familiar[role] if not word.isascii())


def _is_a_slip(word: str, familiar: set[str]) -> bool:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    return bool(process.extractOne(word, familiar, scorer=OSA.distance, score_cutoff=1))
