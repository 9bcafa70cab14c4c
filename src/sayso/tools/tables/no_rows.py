"""For a condition that no row meets: what its columns do hold, and what may have been meant."""

import re
from collections.abc import Iterator
from contextlib import suppress

from sayso.contract.errors import SaysoError, nearest
from sayso.contract.language import tr
from sayso.documents.choices import listed
from sayso.documents.tables.model import fold
from sayso.tools.fieldcheck.conversion import shown
from sayso.tools.fieldcheck.syntax import parse
from sayso.tools.tables.cell_types import are_days
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.sums import amounts

_MOST_COMPARED = 10_000
_MOST_TRIED = 10
_MOST_OFFERED = 3
_YEAR = re.compile(r"(?<=['\"])\d{4}(?=-\d\d)|(?<=\))\s*==?\s*\d{4}\b")


def held(stack: Stack, condition: str) -> Iterator[str]:
    """A sentence on each column that `condition` is about."""
    for name in _names(stack, condition):
        if ends := _ends(stack, name):
            first, last = ends
            yield tr(f"{name} runs from {first} to {last}.", f"{name} 열의 범위: {first} ~ {last}")
        elif values := _values(stack, name):
            near = [one for text in _texts(condition) for one in _alike(text, values)]
            some = listed(dict.fromkeys([*near, *values]), 8)
            yield tr(f"{name} holds: {some}", f"{name} 열에 있는 값: {some}")
        else:
            yield tr(f"{name} is empty.", f"{name} 열이 비어 있습니다.")


def likely_conditions(stack: Stack, condition: str) -> dict[str, str]:
    """Those that some rows meet, by what is different in them: the year, or one value."""
    found = {}
    for change, other in list(_variants(stack, condition))[:_MOST_TRIED]:
        with suppress(SaysoError):  # as for 29 February
            if len(stack.meeting(other)[0]):
                found[change] = other
        if len(found) == _MOST_OFFERED:
            break
    return found


def _variants(stack: Stack, condition: str) -> Iterator[tuple[str, str]]:
    asked = min((int(year[-4:]) for year in _YEAR.findall(condition)), default=0)
    for name in _names(stack, condition):
        if stack.kind(name) == "date" and asked:
            cells = stack.cells(name)
            years = cells.texts.filter(are_days(cells)).str.head(4).unique()
            for year in sorted({*map(int, years)} - {asked}, key=lambda y: abs(y - asked)):
                label = tr(f"The same period of {year}", f"{year}년의 같은 기간")
                yield label, _shifted(condition, year - asked)
        elif stack.kind(name) == "text":
            values = _values(stack, name)
            for text in _texts(condition):
                for value in (one for one in _alike(text, values) if one != text):
                    quote = '"' if "'" in value else "'"
                    written = rf"['\"“‘]{re.escape(text)}['\"”’]"
                    other = f"{quote}{value}{quote}".join(re.split(written, condition))
                    yield f"{text} → {value}", other


def _shifted(condition: str, years: int) -> str:
    return _YEAR.sub(lambda year: f"{year[0][:-4]}{int(year[0][-4:]) + years:04}", condition)


def _names(stack: Stack, condition: str) -> list[str]:
    return list(dict.fromkeys(map(stack.name, parse(condition).columns)))


def _texts(condition: str) -> list[str]:
    return [text for kind, text in parse(condition).leaves.values() if kind == "text" and text]


def _ends(stack: Stack, name: str) -> tuple[str, str] | None:
    cells, kind = stack.cells(name), stack.kind(name)
    values = amounts(cells) if kind == "number" else cells.texts.filter(are_days(cells))
    if kind == "text" or not values.count():
        return None
    return shown(values.min()), shown(values.max())


def _values(stack: Stack, name: str) -> list[str]:
    texts = stack.cells(name).texts.drop_nulls().unique(maintain_order=True)
    return texts.head(_MOST_COMPARED).to_list()


def _alike(text: str, values: list[str]) -> list[str]:
    longer = [value for value in values if fold(text) in fold(value)][:_MOST_OFFERED]
    return list(dict.fromkeys([*nearest(text, values), *longer]))
