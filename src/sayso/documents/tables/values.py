"""Numbers and dates, as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta
from typing import Literal

DecimalMark = Literal[".", ","]
DateOrder = Literal["ymd", "dmy", "mdy"]

_WIDE = re.compile("[\uff01-\uff5e\uffe0-\uffe6\xa0\u2000-\u200a\u202f\u3000\u1100-\u11ff]+")
_CURRENCY = r"[₩\\$€£¥]|KRW|USD|EUR|JPY"  # a Korean keyboard's ₩ key types a backslash
_MINUS = "[-−△▲]"  # the triangles are how Korean and Japanese accounts write a loss
_NUMBERS = {
    mark: re.compile(
        rf"(?P<open>\()?(?:(?P<minus>{_MINUS})|\+)? ?"
        rf"(?:(?:{_CURRENCY}) ?(?(minus)|(?P<late>{_MINUS})?))?"
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<gap>[{group} '])[0-9]{{3}}(?:(?P=gap)[0-9]{{3}})*)"
        rf"(?:[{mark}](?P<part>[0-9]*))?(?:[eE](?P<power>[-+]?[0-9]{{1,2}}))?"
        rf" ?(?P<unit>%|원|円|{_CURRENCY})?(?(open)\))"
    )
    for mark, group in (".,", ",.")
}

_MONTH_NAMES = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTHS = {
    name[:length]: str(number)
    for number, name in enumerate(_MONTH_NAMES, 1)
    for length in (3, 4, None)
}
TIME = (
    r"[ t](?:오[전후] )?(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?"
    r"(?: ?[ap]m)?"
    r"(?: ?(?:z|kst|jst|(?:utc|gmt)(?:[-+]\d\d?(?::\d\d)?)?|(?:utc|gmt)?[-+]\d\d(?::?\d\d)?))?"
)
_AFTER_DAY = (
    r"\.?(?: ?\((?:[월화수목금토일月火水木金土日]|[a-z]{3})(?:요일)?\)| [월화수목금토일]요일)?"
    rf"(?:{TIME})?"
)
# Each spelling, and the orders that its three parts may be in.
_DATES: tuple[tuple[str, tuple[DateOrder, ...]], ...] = (
    (r"(\d{4})[-./] ?(\d\d?)[-./] ?(\d\d?)", ("ymd",)),
    (r"(\d{4})(\d\d)(\d\d)", ("ymd",)),
    (r"'?(\d{4}|\d\d) ?[년年] ?(\d\d?) ?[월月] ?(\d\d?) ?[일日]", ("ymd",)),
    (r"'(\d\d)\. ?(\d\d?)\. ?(\d\d?)", ("ymd",)),
    (r"(\d\d?)[-./] ?(\d\d?)[-./] ?(\d{4}|\d\d?)", ("ymd", "dmy", "mdy")),
    (r"(\d\d?)[- ]([a-z]{3,9})\.?,?[- ](\d{4}|\d\d)", ("dmy",)),
    (r"([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})", ("mdy",)),
)
_FIRST_YEAR = 1000
_CENTURY_TURNS = 30  # as in Excel: 29 is 2029, and 30 is 1930
_SERIAL_ZERO = date(1899, 12, 30)


def read_number(text: str, mark: DecimalMark = ".") -> str | None:
    """`-1234.5` from `(₩1,234.5)`, or None. `mark` is the one before the decimals."""
    found = _NUMBERS[mark].fullmatch(_plain(text))
    if not found or not (found["whole"] or found["part"]):
        return None
    digits = found["whole"].replace(found["gap"] or " ", "") or "0"
    if found["part"]:
        digits += "." + found["part"]
    if power := int(found["power"] or 0) - 2 * (found["unit"] == "%"):
        from decimal import Decimal

        digits = f"{Decimal(f'{digits}e{power}'):f}"
    return "-" + digits if found["open"] or found["minus"] or found["late"] else digits


def date_readings(text: str) -> dict[DateOrder, date]:
    """What `text` means in each order of year, month and day that makes it a real date."""
    plain = _plain(text).lower()
    readings = {}
    for spelling, orders in _DATES if re.search(r"\d", plain) else ():
        if found := re.fullmatch(spelling + _AFTER_DAY, plain):
            for order in orders:
                parts = dict(zip(order, found.groups(), strict=True))
                with suppress(ValueError):
                    readings[order] = _date(parts["y"], parts["m"], parts["d"])
            break
    return readings


def read_dates(text: str) -> list[date]:
    """Every date that `text` can mean. More than one, and it is ambiguous."""
    return sorted(set(date_readings(text).values()))


def serial_date(text: str) -> date | None:
    """The day that a spreadsheet counts as this five-digit number."""
    found = re.fullmatch(r"([1-9]\d{4})(\.\d+)?", text)
    return _SERIAL_ZERO + timedelta(int(found[1])) if found else None


def _date(year: str, month: str, day: str) -> date:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < _CENTURY_TURNS else 1900
    if number < _FIRST_YEAR:
        raise ValueError(year)
    return date(number, int(_MONTHS.get(month, month)), int(day))


def _plain(text: str) -> str:
    """Without full-width forms or unusual spaces. `10²` and `①` are not made into digits."""
    if text.isascii():
        return text.strip()
    return _WIDE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text).strip()
