"""Columns of text to exact numbers and dates.

Polars reads the plain spellings. Each other spelling is read once, by `tables.values`.
"""

import re
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from sayso.documents.tables.values import TIME, DateOrder, DecimalMark, date_readings, read_number
from sayso.tools.fieldcheck.schema import Kind
from sayso.workspace.names import nfc

PLACES = 10
NUMBER = pl.Decimal(38, PLACES)
CODE_NAME = re.compile(
    r"(?i)번호|코드|사번|학번|우편|전화|연락처|\b(id|no|code|zip|phone)\b|(?-i:ID|Id)$|_id$"
)

_YEAR_LAST = re.compile(r"\d\d?[-./] ?\d\d?[-./] ?\d{4}")


class Spelling(NamedTuple):
    """How a column is written. Where one of these is None, a value that needs it is ambiguous."""

    mark: DecimalMark | None = "."
    order: DateOrder | None = None
    minus_last: bool = False  # `1,500-` is a negative amount

    def numbers(self, text: str) -> list[str]:
        """What `text` can mean. Even with no mark, `1,234` is what it is to most of our users."""
        if self.minus_last and text.rstrip().endswith("-"):
            text = "-" + text.strip()[:-1]
        first = read_number(text, self.mark or ".")
        if self.mark or (first and "." not in text):
            return [first] if first else []
        return list(dict.fromkeys(filter(None, (first, read_number(text, ",")))))

    def dates(self, text: str) -> list[str]:
        readings = date_readings(text)
        days = [readings[self.order]] if self.order in readings else readings.values()
        return list(dict.fromkeys(day.isoformat() for day in days))


def tidy_text(text: str) -> str:
    return nfc(text.strip())


def converted(texts: pl.Series, kind: Kind, spelling: Spelling) -> pl.Series:
    """Null where a value is blank, is not of `kind`, or can mean two things."""
    if kind == "date":
        days = _plain_dates(texts)
        if days.null_count() > len(texts) // 10:
            # Timestamps all differ, but their days do not.
            texts = texts.str.replace(f"(?i){TIME}$", "")
        return _read(texts, days, spelling.dates, _plain_dates)
    plain = texts if spelling.mark == "." else texts.str.replace(".", "?", literal=True)
    numbers = _read(texts, _plain_numbers(plain), spelling.numbers, _plain_numbers)
    if kind == "integer":
        return pl.select(pl.when(numbers == numbers.floor()).then(numbers)).to_series()
    return numbers


def _read(
    texts: pl.Series,
    values: pl.Series,
    readings: Callable[[str], list[str]],
    convert: Callable[[pl.Series], pl.Series],
) -> pl.Series:
    if values.null_count() == texts.null_count():
        return values
    others = texts.filter(values.is_null()).drop_nulls().unique()
    plain = [found[0] if len(found) == 1 else None for found in map(readings, others.to_list())]
    read = texts.replace_strict(others, pl.Series(plain, dtype=pl.String), default=None)
    return values.fill_null(convert(read.cast(pl.String)))


def _plain_numbers(texts: pl.Series) -> pl.Series:
    return texts.cast(NUMBER, strict=False)


def _plain_dates(texts: pl.Series) -> pl.Series:
    days = texts.str.to_date("%Y-%m-%d", strict=False, cache=False)
    # Polars takes 03-04-05 for a day in the year 3.
    return pl.select(pl.when(days >= date(1000, 1, 1)).then(days)).to_series()


def date_order(sample: list[str]) -> DateOrder | None:
    """Day or month first, where most of a column is like 25/04/2024 and just one order fits all."""
    year_last = list(filter(_YEAR_LAST.match, sample))
    if 2 * len(year_last) <= len(sample):
        return None
    orders: set[DateOrder] = {"dmy", "mdy"}
    for readings in filter(None, map(date_readings, set(year_last))):
        orders &= readings.keys()
    return orders.pop() if len(orders) == 1 else None


def likely_kind(sample: list[str], share: float = 0.5) -> Kind:
    """The kind of more than `share` of the values. Codes such as `04524` are not numbers."""
    enough = share * len(sample)
    if any(re.fullmatch(r"0\d+", text) for text in sample):
        return "string"
    if sum(bool(read_number(text) or read_number(text, ",")) for text in sample) > enough:
        return "number"
    return "date" if sum(bool(date_readings(text)) for text in sample) > enough else "string"


def shown(value: object) -> str:
    """A value as a finding gives it: `36000`, `2024-01-05`."""
    if isinstance(value, Decimal):
        digits = f"{value:f}"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)
