"""A month in a name or path, such as `2026-12` or `12월`, and the variable that stands for it."""

import re
from calendar import monthrange
from datetime import date
from typing import Literal, NamedTuple

MonthRule = Literal["this", "last"]
Month = int  # counted from the year 0, so that the one before is one less

NAMES = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
VARIABLE = re.compile(r"\{month([+-]\d\d?)?:([^{}]+)\}")

# "May" and "march" are also verbs, and a month with a day after it is a date.
_WRITTEN = re.compile(
    r"(?<!\d)(?:(?P<year>20\d\d)(?:년[ /_]?|[-._/ ])?)?(?P<month>1[0-2]|0?[1-9])"
    r"(?=월(?! ?\d\d?일))"
    r"|(?<!\d)(?P<year2>20\d\d)[-._/]?(?P<month2>1[0-2]|0[1-9])(?![-._/]?\d)"
    rf"|(?<![A-Za-z])(?P<name>(?!may|march|May I)(?i:{'|'.join(NAMES)}))"
    r"(?:[-_ ]?(?P<year3>20\d\d))?(?![A-Za-z]| ?\d)"
)
_FIELDS = re.compile("YYYY|YY|MMMM|MM|M|LAST")


class Mention(NamedTuple):
    text: str
    month: Month
    form: str  # such as `YYYY-MM`


def month_of(day: date) -> Month:
    return day.year * 12 + day.month - 1


def month_by(rule: MonthRule, today: date) -> Month:
    return month_of(today) - (rule == "last")


def last_day(month: Month) -> int:
    return monthrange(month // 12, month % 12 + 1)[1]


def spelled(month: Month, form: str = "YYYY-MM") -> str:
    year, number = month // 12, month % 12 + 1
    fields = {"YYYY": f"{year}", "YY": f"{year % 100:02}", "MM": f"{number:02}", "M": f"{number}"}
    fields["LAST"] = f"{last_day(month)}"
    return _FIELDS.sub(lambda found: fields.get(found[0], NAMES[number - 1]), form)


def mentions(text: str, today: date) -> list[Mention]:
    return [_mention(found, today) for found in _WRITTEN.finditer(text)]


def _mention(found: re.Match[str], today: date) -> Mention:
    """Without a year, it is the latest such month up to the next one."""
    year = found["year"] or found["year2"] or found["year3"]
    written = found["month"] or found["month2"] or found["name"]
    number = NAMES.index(written.title()) if found["name"] else int(written) - 1
    latest = month_of(today) + 1
    month = int(year) * 12 + number if year else latest - (latest - number) % 12
    if found["name"]:
        form = found[0].replace(written, "MMMM")
    else:
        start = found[0].removesuffix(written)
        # `2026-12월` is padded like `2026-01`, and `2026년 12월` is not.
        is_padded = found["month2"] or written[0] == "0" or (number > 8 and start[-1:] == "-")
        form = start + ("MM" if is_padded else "M")
    text = found[0] + ("월" if found["month"] else "")
    return Mention(text, month, form.replace(year, "YYYY") if year else form)


def variable(offset: int, form: str) -> str:
    return f"{{month{f'{offset:+}' if offset else ''}:{form}}}"


def with_variables(text: str, base: Month, today: date) -> str:
    """`base` and the months on either side of it become variables. Others stay as they are."""

    def varied(found: re.Match[str]) -> str:
        _, month, form = _mention(found, today)
        return found[0] if abs(month - base) > 1 else variable(month - base, form)

    return _WRITTEN.sub(varied, text)


def filled(text: str, base: Month) -> str:
    return VARIABLE.sub(lambda found: spelled(base + int(found[1] or 0), found[2]), text)


def month_named(text: str, today: date) -> Month | None:
    """For `this`, `last`, or one month and nothing else."""
    if text in ("this", "last"):
        return month_of(today) - (text == "last")
    found = mentions(text.title(), today)
    return found[0].month if found and found[0].text.lower() == text.lower() else None
