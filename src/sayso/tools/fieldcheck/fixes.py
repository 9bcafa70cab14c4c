"""What to put in a cell instead."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property

import polars as pl

from sayso.contract.errors import nearest
from sayso.contract.language import Text, particle, tr
from sayso.documents.tables.model import fold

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
_DIGIT_GROUPS = ((3, 4, 4), (3, 3, 4), (2, 4, 4), (2, 3, 4), (3, 2, 5), (6, 7), (4, 4))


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
        return next(iter(nearest(fold(text[:200]), near, 1)), None)


def respellings(text: str) -> Iterator[str]:
    """The same value, as it may have been before a slip or a spreadsheet changed it."""
    plain = "".join(unicodedata.normalize("NFKC", text).split())
    yield from (plain, plain.upper(), plain.lower())
    if re.fullmatch(r"[0-9][-0-9.()]*", plain):
        digits = re.sub(r"\D", "", plain.removesuffix(".0"))
        # Moving the hyphens that someone typed would only hide a missing digit.
        for padded in () if "-" in plain else (digits, "0" + digits):
            for sizes in _DIGIT_GROUPS:
                if found := re.fullmatch("".join(f"(.{{{size}}})" for size in sizes), padded):
                    yield "-".join(found.groups())
        yield from ("0" * zeros + digits for zeros in range(8))
