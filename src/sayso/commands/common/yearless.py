"""A month or a quarter that is said with no year, which only the data can settle."""

import re

from sayso.commands.framework.speech import Condition

_YEARS_BACK = 10
_NAMES_A_MONTH = re.compile(
    r"\d ?(?:월|분기)|[상하]반기|\bq[1-4]\b|(?:first|second|third|fourth) quarter"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
)
_NAMES_A_YEAR = re.compile(r"\d{4}|년|올해|지난|저번|이번|\b(?:this|last|year)\b")
_YEAR = re.compile(r"(?<=')\d{4}(?=-)")


def in_each_year(said: Condition) -> list[Condition]:
    """As it was read, then in each year before, then in the next. Empty if the year is settled."""
    words = said.words.lower()
    is_a_period = said.kind == "date" and len(_YEAR.findall(said.test)) == 2
    is_open = _NAMES_A_MONTH.search(words) and not _NAMES_A_YEAR.search(words)
    if not (is_a_period and is_open) or "-02-29" in said.test:
        return []
    return [_shifted(said, years) for years in (*range(0, -_YEARS_BACK, -1), 1)]


def _shifted(said: Condition, years: int) -> Condition:
    return said._replace(test=_YEAR.sub(lambda year: str(int(year[0]) + years), said.test))
