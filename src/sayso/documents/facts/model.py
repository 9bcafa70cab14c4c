"""A fact: one value, with the label and the place that it was read from."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

Value = str | int | Decimal | date  # a `datetime` is a `date` too


class Fact(NamedTuple):
    value: Value
    label: str = ""  # as the document writes it, after its party if it has one: `공급자.상호`
    place: str = ""
    by_ocr: bool = False
    choice: str = ""  # a name that asks for this one, where the name that was asked fits several
    currency: str = ""  # of an amount, where the document states it: `$`, `CHF`, `천원`


# For each name that was asked for, its different values: none if unknown, several if ambiguous.
Facts = dict[str, list[Fact]]


def printed(value: Value) -> str:
    """`2026-12-03` for a date, and `1250000` for an amount."""
    if isinstance(value, date):
        return f"{value.year:04}-{value.month:02}-{value.day:02}"
    return f"{value:f}" if isinstance(value, Decimal) else str(value)
