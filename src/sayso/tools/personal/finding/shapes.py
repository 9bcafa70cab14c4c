"""The stretches of a text that are shaped like personal data, whatever they turn out to be."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

Shape = Literal[
    "email", "ip", "iban", "rrn", "card", "phone", "foreign", "passport", "lettered", "number",
    "groups",
]  # fmt: skip

# Every shape has one of these, so most texts need no closer look.
MAY_HOLD = re.compile(
    r"\d(?:[-.\s_/)]{0,3}\d){6}|@|%40|\d\.\d+\.\d+\.\d|[A-Za-z]\d{3}[A-Za-z]\d{4}|[A-Z]\d{6}"
    r"|::|:[0-9a-fA-F]{1,4}:[0-9a-fA-F]{1,4}:|(?i:[(\[{] ?at ?[)\]}]| at \S+ dot )"
    r"|골뱅이|[공영]일[공영]|[A-Z] \d\d \d\d \d\d"
)

_DASH = r"[ ]?-\s{0,2}"
_GAP = rf"(?:{_DASH}|\. ?|[ _/·~])"
# Not within a longer number or a code such as `PO-2024-…`, nor before a unit of money.
_START = r"(?<![\d*○])(?<!\d[-.])"
_END = r"(?![\d*○]|[-.]\d|-[*○]|,\d{3}(?![\d-])|[ ]?(?:원|달러|엔|KRW|USD|won)(?![가-힣a-z]))"
_AREA = r"(?:1[016789]|2|3[1-3]|4[1-4]|5[1-5]|6[1-4]|70|50\d)"
_KOREA = rf"(?:\(?(?:\+ ?|00)?82\)?{_GAP}?(?:\(0\) ?|\(?0?)|\(?0)"
_AT = r"(?:@|%40| @ ?|@ | ?[(\[{] ?(?:at|@|골뱅이) ?[)\]}] ?| ?골뱅이 ?| at (?=\S+ dot ))"
_DOT = r"(?:\.| ?[(\[{] ?(?:dot|\.|점) ?[)\]}] ?| dot )"
_SPOKEN = str.maketrans("공영일이삼사오육륙칠팔구", "001234566789")
_SPOKEN_PHONE = re.compile(r"[공영]일[공영](?:[-. ]{0,3}[\d공영일이삼사오육륙칠팔구]){8}")

# Where two overlap, the earlier one is tried first.
_PATTERNS: dict[Shape, str] = {
    "email": rf"(?i:(?<![a-z0-9_%+*○-])(?<![a-z0-9]\.)[a-z0-9][a-z0-9._%+'-]{{0,63}}?{_AT}"
    rf"(?:[a-z0-9-]{{1,63}}{_DOT}){{1,6}}[a-z]{{2,24}}(?![a-z0-9]))",
    "ip": r"(?<![\d*])(?<!\d\.)\d{1,3}(?:\.\d{1,3}){3}(?![\d]|\.\d)"
    r"|(?<![0-9A-Za-z])(?<![0-9a-f:]:)[0-9A-Fa-f]{4}(?::[0-9A-Fa-f]{0,4}){1,6}:[0-9A-Fa-f]{1,4}"
    r"(?![0-9A-Za-z]|:[0-9a-f*])",
    "iban": r"\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?(?![A-Za-z0-9])",
    "rrn": rf"{_START}(?:\d{{6}}|\d\d\.\d\d\.\d\d)"
    rf"(?:\s{{0,2}}-\s{{0,2}}|[ ._/]|\s\s)?\d{{7}}{_END}",
    "card": rf"{_START}(?:\d{{4}}(?:{_GAP}\d{{4}}){{2}}{_GAP}\d{{3,4}}(?:-\d{{3}})?"
    rf"|\d{{4}}{_GAP}\d{{6}}{_GAP}\d{{4,5}}|\d{{14,16}}){_END}",
    "phone": rf"{_START}{_KOREA}{_AREA}(?:\)[- ]?|{_GAP})?\d{{3,4}}{_GAP}?\d{{4}}{_END}",
    "foreign": rf"{_START}(?:\+[1-9]\d{{0,2}}(?:[-. ]?\(?\d{{1,4}}\)?){{1,4}}[-. ]?\d{{2,4}}"
    rf"|(?:1[- ])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[-. ])\d{{3}}[-. ]\d{{4}}){_END}",
    "passport": r"(?<![A-Za-z0-9])(?:[A-Za-z] ?\d{8}|[A-Za-z]\d{3}[A-Za-z]\d{4}|[A-Z]{1,2}\d{6,7})"
    r"(?![A-Za-z0-9*○]|[-.]\d)",
    "lettered": r"(?<![A-Za-z0-9-])(?:[A-Z]{2}(?: \d\d){3} ?[A-D]"
    r"|[A-Z]{1,5}\d[\dA-Z-]{4,16}[\dA-Z])(?![A-Za-z0-9*○])",
    "number": rf"{_START}(?:\d{{7,17}}|\d{{2,8}}(?:(?:{_DASH})\d{{1,8}}){{1,4}}"
    rf"|\d{{3,6}}(?:[ .]\d{{2,7}}){{1,2}}[ .]\d{{4,7}}(?: \d\d(?![년월일시]))?){_END}",
    # However another country groups its digits. Only a label makes anything of these.
    "groups": rf"{_START}\(?\d{{1,6}}(?:(?:\) ?|[-. /])\d{{1,9}}){{1,5}}+(?![ /)]+[*○]){_END}",
}
_COMPILED = {shape: re.compile(pattern) for shape, pattern in _PATTERNS.items()}
_OF_BARE_DIGITS: tuple[Shape, ...] = ("rrn", "card", "phone", "number")
_OF_ANY_LENGTH = ("number", "foreign", "groups")
_FEWEST_DIGITS = 7


class Candidate(NamedTuple):
    shape: Shape
    start: int
    end: int
    text: str  # with digits for any that are spelled out

    @property
    def digits(self) -> str:
        return digits_of(self.text)

    @property
    def key(self) -> str:
        return key_of(self.text)


def digits_of(text: str) -> str:
    return text if text.isdecimal() else re.sub(r"\D", "", text)


def key_of(text: str) -> str:
    """The same for each spelling of a value, and for the number that a cell holds for it."""
    if text.isdecimal():
        return text.lstrip("0")
    if text.count(".") == 3 and text.replace(".", "").isdecimal() and len(text.split(".")[0]) < 4:
        return text
    return re.sub(r"[\W_]", "", text.lower().replace("%40", "")).lstrip("0")


def candidates(text: str) -> Iterator[Candidate]:
    """In a text whose signs are as the keyboard has them. They may overlap."""
    if "일공" in text or "일영" in text:
        text = _SPOKEN_PHONE.sub(lambda found: found[0].translate(_SPOKEN), text)
    numbers = set()
    for shape in _OF_BARE_DIGITS if text.isdecimal() else _COMPILED:
        for found in _COMPILED[shape].finditer(text):
            start, end = found.span()
            if text[start] == "(" and ")" not in found[0]:
                start += 1
            if shape == "number":
                numbers.add((start, end))
            elif shape == "groups" and (start, end) in numbers:
                continue
            if shape not in _OF_ANY_LENGTH or len(digits_of(found[0])) >= _FEWEST_DIGITS:
                yield Candidate(shape, start, end, text[start:end])
