"""Text in a symbol font as the characters that the page shows."""

import re
from functools import cache, lru_cache

from sayso.documents.symbols.tables import FIRST_CODE, FONTS, UNASSIGNED

TICK_BOXES = ("☐", "☑", "☒")  # as a list's bullet, these say something that no other does
PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff]")
# A file that names a symbol font holds one of these.
SYMBOL_NAME_TRACES = (
    b'"Symbol', b'"symbol', b"'Symbol", b"SYMBOL", b"dings", b"DINGS", b"Dingbats", b" Sorts",
    b"Marlett", b"MT Extra", b" Symbol 7", b"MS Outlook", b"Standard Sym",
)  # fmt: skip

_PRIVATE_PAGE = 0xF000  # Windows also gives each code of a symbol font from here on
_STYLE_IN_NAME = re.compile(r"^[a-z]{6}\+|[-,].*|[ '\"]")
_OTHER_NAMES = {
    "symbolmt": "symbol", "standardsymbolsps": "symbol", "standardsyml": "symbol",
    "itczapfdingbats": "zapfdingbats", "monotypesorts": "zapfdingbats",
}  # fmt: skip


@lru_cache(256)
def symbol_font(name: str) -> str:
    """The symbol font that `name` is, also as PDF and CSS spell it. Empty for a font of letters."""
    bare = _STYLE_IN_NAME.sub("", name.lower())
    bare = _OTHER_NAMES.get(bare, bare)
    return bare if bare in FONTS else ""


def in_font(text: str, font: str) -> str:
    """`font` is from `symbol_font`. A code that is not known becomes a private-use character."""
    return text.translate(_every_code(font)) if font else text


def private_in_font(text: str, font: str) -> str:
    """As `in_font`, where `font` draws only the private-use characters of the text."""
    return text.translate(_private_codes(font)) if font else text


def as_private(letter: str) -> str:
    """For a letter that was typed in some symbol font, which is not known."""
    return chr(_PRIVATE_PAGE + ord(letter))


@cache
def _private_codes(font: str) -> dict[int, str]:
    signs = enumerate(FONTS[font], _PRIVATE_PAGE + FIRST_CODE)
    return {code: sign for code, sign in signs if sign != UNASSIGNED}


@cache
def _every_code(font: str) -> dict[int, str]:
    private = _private_codes(font)
    table = dict(private)
    for code in range(FIRST_CODE + 1, 0x100):
        sign = private.get(_PRIVATE_PAGE + code, chr(_PRIVATE_PAGE + code))
        for typed in chr(code) + bytes([code]).decode("cp1252", "ignore"):
            table[ord(typed)] = sign
    del table[0xA0]  # a no-break space stays one
    return table
