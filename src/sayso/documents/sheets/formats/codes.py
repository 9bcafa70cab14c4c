"""Format codes, split into their sections and tokens."""

import re
from typing import NamedTuple

# Files name these by number alone (ECMA-376 18.8.30). Those that follow the reader's locale are
# given as Korean Excel shows them, but without a currency sign, which only the locale knows.
BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00",
    12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 30: "mm-dd-yy",
    31: 'yyyy"년" mm"월" dd"일"', 32: 'h"시" mm"분"', 33: 'h"시" mm"분" ss"초"', 45: "mm:ss",
    46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
    **dict.fromkeys((5, 6, 37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((7, 8, 39, 40), "#,##0.00;(#,##0.00)"),
    **dict.fromkeys((41, 42), '#,##0;-#,##0;"-"'),
    **dict.fromkeys((43, 44), '#,##0.00;-#,##0.00;"-"'),
    **dict.fromkeys((14, 34, 35, 52, 53, 55, 56), "yyyy-mm-dd"),
    **dict.fromkeys((27, 36, 50, 57), 'yyyy"年" mm"月" dd"日"'),
    **dict.fromkeys((28, 29, 51, 54, 58), "mm-dd"),
}  # fmt: skip

_LONGEST_CODE = 255  # Excel's own limit
_TOKEN = re.compile(
    r"""
    "(?P<quoted>[^"]*)"? | \\(?P<escaped>.) | (?P<padding>[_*].)
    | (?P<general>General|G/표준|G/標準) | (?P<exponent>E[+-])
    | (?P<date>AM/PM|A/P|\[h+\]|\[m+\]|\[s+\]|y+|m+|d+|h+|s+|a{3,}|g+|e+)
    | \[(?P<bracket>[^\]]*)\] | (?P<digit>[0#?]) | (?P<mark>[.,%/@;]) | (?P<text>.)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d*)?)")
_LOCALES = {"412": "ko", "411": "ja", "ko-": "ko", "ja-": "ja"}


class Token(NamedTuple):
    kind: str  # text, general, exponent, date, digit, or the mark itself: . , % / @
    text: str


class Section:
    """The part of a code between semicolons."""

    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self.condition: tuple[str, float] | None = None
        self.language = ""
        self.numerals = 0  # the N of [DBNumN]

    def has(self, kind: str) -> bool:
        return any(token.kind == kind for token in self.tokens)

    def take_bracket(self, inside: str) -> None:
        """A colour, which is none of these, changes no text."""
        if found := _CONDITION.fullmatch(inside):
            self.condition = found[1], float(found[2])
        elif found := re.fullmatch(r"dbnum([1-4])", inside.lower()):
            self.numerals = int(found[1])
        elif inside.startswith("$"):
            currency, _, locale = inside[1:].partition("-")
            self.tokens.append(Token("text", currency))
            self.language = _LOCALES.get(locale[-3:]) or _LOCALES.get(locale[:3], "")


def sections_of(code: str) -> list[Section]:
    sections = [Section()]
    for found in _TOKEN.finditer(code[:_LONGEST_CODE] or "General"):
        kind = str(found.lastgroup)
        text, section = found[kind], sections[-1]
        if kind == "bracket":
            section.take_bracket(text)
        elif kind == "mark" and text == ";":
            sections.append(Section())
        elif kind != "padding":
            kind = {"mark": text, "quoted": "text", "escaped": "text"}.get(kind, kind)
            section.tokens.append(Token(kind, text))
    return sections
