"""When two texts are the same to a reader, and where a word ends.

Programs turn what is typed into twins of it: ' into ’, (주) into ㈜, - into a no-break hyphen.
Every search and replacement compares the `plain` forms.
"""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, pairwise

from sayso.workspace.names import nfc

_LOOK_ALIKES = {
    "": "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff",
    " ": "\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "'": "‘’‚ʼ′",
    '"': "“”„″",
    "-": "‐‑‒–—―−",
    "·": "ㆍ・･‧∙⋅•․",
    "~": "∼〜",
}
# Single signs, Roman numerals, ㈜, ㎏, ligatures, and full-width and half-width forms.
# Not ² or ①, which mean something else than 2 and 1.
_COMPATIBLE = chain(
    map(ord, "µ…℃℉"), range(0x2160, 0x2180), range(0x3200, 0x3244), range(0x3380, 0x33E0),
    range(0xFB00, 0xFB05), range(0xFF01, 0xFFA0), range(0xFFE0, 0xFFE7),
)  # fmt: skip
_TWINS = {
    chr(code): nfc("".join(chr(int(part, 16)) for part in parts[1:]))
    for code in _COMPATIBLE
    if (parts := unicodedata.decomposition(chr(code)).split())
} | {twin: letter for letter, twins in _LOOK_ALIKES.items() for twin in twins}
_TWIN = re.compile(f"[{''.join(_TWINS)}]")

_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏΑ-ώЀ-ӿḀ-ỿ]"  # of the scripts that always put spaces between words
_NOT_IN_A_DATE = r"(?<!\d{4}\.\d\d\.)(?<!\d{4}\.\d\.)(?!(?<=\d\.\d\d\.)\d{4})"
# Matches between two characters of one word or number: Ann|ual, A|10, 1|0, 10|,000, 3.|10, 10|⁶.
_INSIDE_WORD = re.compile(
    rf"(?<={_LETTER})(?={_LETTER}|\d)|(?<=\d)(?=\d|,\d{{3}}(?!\d))|(?<=\d,)(?=\d{{3}}(?!\d))"
    r"|(?<=\d)(?=⁻?[⁰¹²³⁴-⁹])"
    r"|(?<=\d)(?=\.\d)(?!(?<=\d{4})\.\d\d?\.\d)(?<!\d{4}\.\d\d)(?<!\d{4}\.\d)"
    rf"|(?<=\d\.)(?=\d){_NOT_IN_A_DATE}"
)

_LINE_END = r"(?:[ \t]*\r?\n[ \t]*)?"


def plain(text: str) -> str:
    """`text` composed, with each twin as the keyboard has it, and without invisible characters."""
    return text if text.isascii() else nfc(_TWIN.sub(lambda twin: _TWINS[twin[0]], text))


def twins_with(letters: Iterable[str]) -> set[str]:
    """The twins that stand for any of `letters`, in either case."""
    wanted = {letter.lower() for letter in letters}
    return {twin for twin, text in _TWINS.items() if not wanted.isdisjoint(text.lower())}


def is_only_signs(text: str) -> bool:
    """Who looks for a sign by itself, such as ’, means that very one and not its twins."""
    return not any(map(str.isalnum, plain(text)))


def is_inside_word(text: str, at: int) -> bool:
    """Korean attaches its particles, so only Latin words, and numbers, have an inside."""
    return _INSIDE_WORD.match(text, at) is not None


def expression(text: str, *, space: str = r"\s+", wrap: str = _LINE_END, hyphen: str = "") -> str:
    """A regular expression for `text`, however it is laid out in lines.

    `space` stands for its spaces. `wrap` may come between syllables and after a hyphen, and
    `hyphen` between other letters.
    """

    def joint(pair: str) -> str:
        if pair[0] == "-" or all("\u3040" <= letter <= "힣" for letter in pair):
            return wrap
        return hyphen if pair.isalpha() else ""

    return space.join(
        re.escape(word[0]) + "".join(joint(a + b) + re.escape(b) for a, b in pairwise(word))
        for word in text.split()
    )
