"""What to put in a cell instead. A value is offered only if it is the one that was meant."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property

import polars as pl

from sayso.contract.errors import nearest
from sayso.contract.language import Text, particle, tr
from sayso.documents.tables.model import fold
from sayso.documents.tables.values import read_number

_NEIGHBOURS = 150  # each way in a long sorted list, so that a suggestion costs the same in any
_RELATIONS = {
    "<": Text("less than {}", "{} 미만"),
    "<=": Text("at most {}", "{} 이하"),
    ">": Text("more than {}", "{} 초과"),
    ">=": Text("at least {}", "{} 이상"),
}
_DATE_RELATIONS = {
    "<": Text("before {}", "{}보다 앞선 날짜"),
    "<=": Text("{} or earlier", "{} 또는 그 이전"),
    ">": Text("after {}", "{}보다 늦은 날짜"),
    ">=": Text("{} or later", "{} 또는 그 이후"),
}
_DIGITS = re.compile(r"\d+")
_DIGIT_GROUPS = ((3, 4, 4), (3, 3, 4), (2, 4, 4), (2, 3, 4), (3, 2, 5), (6, 7), (4, 4))
_SHORTEST_TYPO = 5  # in letters or jamo. Shorter words that are nearly alike are other words
_SCALES = {"십": 10, "백": 10**2, "천": 10**3, "만": 10**4, "억": 10**8, "조": 10**12}
_ENGLISH_SCALES = {"k": 10**3, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_AMOUNT = re.compile(
    r"(?i)(?:(?:약|about|approx\.?) ?)?(?P<number>.*?\d[\d,. 십백천만억조]*?) ?"
    rf"(?P<scale>{'|'.join(_ENGLISH_SCALES)})? ?(?P<minus>-)? ?"
    r"(?:[원개명건회대매장권]|박스|won|dollars?|ea|pcs?|units?|items?)?"
)


def perhaps(value: str) -> str:
    return tr(f"Did you mean {value}?", f"혹시 '{value}'인가요?")


def relation(sign: str, value: str, *, dates: bool) -> str:
    """`at least 5`, in words."""
    if sign in ("==", "="):
        return value
    other = Text("anything but {}", "{} 이외의 값")
    return str((_DATE_RELATIONS if dates else _RELATIONS).get(sign, other)).format(value)


def make_it(wanted: str) -> str:
    return tr(f"Make it {wanted}.", f"{wanted}{particle(wanted, '으로/로')} 고치세요.")


class Allowed:
    """The values that a cell may have."""

    def __init__(self, texts: pl.Series) -> None:
        self._texts = texts

    @cached_property
    def _sorted(self) -> pl.Series:
        return self._texts.drop_nulls().unique().sort()

    def nearest(self, text: str) -> str | None:
        spellings = list(dict.fromkeys([text, *respellings(text)]))
        places = self._sorted.search_sorted(pl.Series(spellings)).to_list()
        for spelling, place in zip(spellings, places, strict=True):
            if place < len(self._sorted) and self._sorted[place] == spelling:
                return spelling
        near = self._sorted.slice(max(0, places[0] - _NEIGHBOURS), 2 * _NEIGHBOURS).to_list()
        digits = _DIGITS.findall(text)
        if all(_DIGITS.findall(value) != digits for value in near):  # as for most unknown codes
            return None
        alike = [value for value in nearest(fold(text[:200]), near) if is_slip(text, value)]
        return alike[0] if len(alike) == 1 else None


def is_slip(text: str, value: str) -> bool:
    """Whether `text` is `value` but for case, spaces or one letter. Digits and signs must agree."""
    from rapidfuzz.distance import OSA

    typed, right = (unicodedata.normalize("NFD", fold(one[:200])) for one in (text, value))
    signs = re.findall(r"[\W\d]+", typed) == re.findall(r"[\W\d]+", right)
    if not signs or _DIGITS.findall(text) != _DIGITS.findall(value):
        return False
    is_word = len(right) >= _SHORTEST_TYPO and not re.search(r"\d", right)
    return typed == right or (is_word and OSA.distance(typed, right, score_cutoff=1) <= 1)


def respellings(text: str) -> Iterator[str]:
    """The same value, as it may have been before a slip or a spreadsheet changed it."""
    # NFKC would also make 102 of 10².
    narrow = re.sub("[\uff01-\uff5e]+", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    groups = re.findall("[0-9]+", narrow)
    if re.fullmatch(r"\(?[0-9][-0-9.() ]*[0-9]", narrow) and _is_grouped_code(groups, narrow):
        yield from ("-".join(groups), "".join(groups))
    plain = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", narrow)
    yield from (plain, plain.upper(), plain.lower())
    if found := re.fullmatch(r"([0-9]+)(?:\.0)?", plain):
        for padded in (found[1], "0" + found[1]):
            for sizes in _DIGIT_GROUPS:
                if parts := re.fullmatch("".join(f"(.{{{size}}})" for size in sizes), padded):
                    yield "-".join(parts.groups())
        yield from ("0" * zeros + found[1] for zeros in range(8))


def _is_grouped_code(groups: list[str], text: str) -> bool:
    """As a phone number is, and 12.5 or 1-2 are not."""
    return tuple(map(len, groups)) in _DIGIT_GROUPS and not read_number(text)


def meant_number(text: str) -> Decimal | None:
    """What `25-`, `1억 2천만 원` or `1,200개` stands for. None if any of it is not understood."""
    found = _AMOUNT.fullmatch(text.strip()) if len(text) < 30 else None
    value = found and _korean_number(found["number"])
    if not found or value is None or (found["minus"] and value < 0):
        return None
    value *= _ENGLISH_SCALES.get((found["scale"] or "").lower(), 1)
    return -value if found["minus"] else value


def _korean_number(text: str) -> Decimal | None:
    """`3만 5천` is 35000. `1억 5천` is said for 1억 5천만 too, and so has no sure value."""
    if number := read_number(text):
        return Decimal(number)
    if re.search(r"[억조][^만억]*[\d천백십]\s*$", text):
        return None
    total = group = Decimal(0)
    largest = float("inf")
    for digits, scale in re.findall(r"([^십백천만억조]*)([십백천만억조]?)", text.lstrip("-"))[:-1]:
        number, size = read_number(digits) if digits.strip() else "0", _SCALES.get(scale, 1)
        if number is None or number[0] == "-" or size >= largest:
            return None
        if size < _SCALES["만"]:
            group += (Decimal(number) if digits.strip() else 1) * size
        else:
            total, group, largest = total + (group + Decimal(number)) * size, Decimal(0), size
    return -(total + group) if text.startswith("-") else total + group
