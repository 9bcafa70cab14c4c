"""Whether a Korean word and an English one sound alike: 리포트 and report, 아폴로 and Apollo."""

import re
from functools import lru_cache

_INITIALS = "g k n d t l m b p s s - j j ch k t p h".split()
_VOWELS = "a e ya ye o e yo ye o wa we we yo u wo we wi yu - i i".split()
_FINALS = "- k k k n n n t l k m l l l p l m p p t t n t t k t p t".split()

_SPELLINGS = [
    (re.compile(letters), sound)
    for letters, sound in (
        (r"ph|f", "p"),
        (r"[ts]ion", "syon"),
        (r"ture", "cho"),
        (r"sch", "sk"),
        (r"sh|th|c(?=[eiy])", "s"),
        (r"ck|c(?!h)|q", "k"),
        (r"x", "ks"),
        (r"dg|g(?=e[nrts]?$)|z", "j"),
        (r"gh|(?<=[aeiou])r(?![aeiouy])|(?<=[^aeiou])e$", ""),
        (r"ng", "n"),
        (r"v", "b"),
        (r"r", "l"),
    )
]
_VOICELESS = str.maketrans("bdg", "ptk")


def spoken(word: str) -> str:
    """A rough spelling by sound, the same for both scripts."""
    if word.isascii():
        for letters, sound in _SPELLINGS:
            word = letters.sub(sound, word)
    else:
        syllables = re.sub("(?<=.)르(?=.)", "", word)  # an r that English does not sound
        codes = [ord(letter) - ord("가") for letter in syllables if "가" <= letter <= "힣"]
        parts = (_INITIALS[c // 588] + _VOWELS[c // 28 % 21] + _FINALS[c % 28] for c in codes)
        word = "".join(parts).replace("-", "")
    return re.sub(r"(.)\1", r"\1", word)


@lru_cache(maxsize=50_000)
def skeleton(word: str) -> str:
    """Its consonants. Words that sound alike share them; `sound_alike` then checks the vowels."""
    sound = re.sub("j$", "s", spoken(word)).replace("ch", "c").translate(_VOICELESS)
    consonants = re.sub(r"[aeiouwy]|(?<=.)h", "", sound)
    return "-" * (sound[:1] in "aeiouwy") + re.sub(r"(.)\1", r"\1", consonants)


def sound_alike(word: str, other: str) -> bool:
    from rapidfuzz import fuzz

    if word.isascii() == other.isascii() or min(len(word), len(other)) < 2:
        return False
    bones = skeleton(word)
    needed = 50 if len(bones) > 3 else 60 if len(bones) == 3 else 72
    return bones == skeleton(other) and fuzz.ratio(spoken(word), spoken(other)) >= needed
