"""One value, however it is written. A spelling that may be another value is left as it is."""

import re
from decimal import Decimal
from functools import lru_cache

from sayso.documents.marks import unmarked
from sayso.documents.tables.values import read_dates, read_number
from sayso.workspace.names import nfc

_LONGEST = 40
_CURRENCY = re.compile(r"[$€£¥円]|USD|EUR|JPY")  # an amount with no sign is taken to be in won
_CODE = re.compile(r"\+|[0０]\d|.*[\d.][eE]")  # `+8210…`, `04524` and `12E3` are not amounts
# ▲500 is a loss or a rise, 1.000 is one or a thousand, and (3) is negative or an item's number.
_TWO_READINGS = re.compile(r".*[△▲].*|\D*[1-9]\d{0,2}\.\d{3}\D*|\(\d\d?\)")
_DATED = re.compile(r"^(?:19|20)\d\d\D|^\w{1,9}[-./ ]+\w{1,9}[-./, ]+(?:19|20)\d\d\b")
_HALF_DAY = re.compile("오전|오후")
_TIME = re.compile(r"[ Tt]\d\d?:.*")

DECIMAL_COMMA = r"^\D*\d[\d. ]*,(?:\d\d?|\d{4,})\D*$"  # no thousands are written so


def canonical(text: str) -> str:
    """`1234` for `₩1,234`, and `2024-01-05` for `2024. 1. 5.`. `1.10` is not `1.1`."""
    text = _tidied(text)
    return _value(text) if _may_be_value(text) else text


def rough(text: str) -> str:
    """Equal where two cells may be one. It only proposes pairs, which are then compared."""
    text = _tidied(unmarked(text))
    return _rough_value(text) if _may_be_value(text) else text


def amount(text: str) -> Decimal | None:
    """The number that `text` reads as."""
    number = None if len(text) > _LONGEST or _CODE.match(text) else read_number(text)
    return None if number is None else Decimal(number)


def has_two_readings(text: str) -> bool:
    return bool(_TWO_READINGS.fullmatch(text))


def currency(text: str) -> str:
    return "".join(_CURRENCY.findall(text))


def _tidied(text: str) -> str:
    return nfc(text).replace("\r\n", "\n").replace("\xa0", " ").strip()


def _may_be_value(text: str) -> bool:
    is_plain = text.isascii() and text.isdecimal()
    return not is_plain and len(text) <= _LONGEST and any(map(str.isdecimal, text))


@lru_cache(4096)
def _rough_value(text: str) -> str:
    number = amount(text)
    if number is None:
        return _value(text)
    digits = f"{number:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


@lru_cache(4096)
def _value(text: str) -> str:
    if has_two_readings(text):
        return text
    if not _CODE.match(text) and (number := read_number(text)) is not None:
        if "%" in text:
            number = number.rstrip("0") if "." in number else number
        return re.sub(r"\.0*$", "", number) + currency(text)
    if _DATED.search(text) and len(days := read_dates(text)) == 1 and not _HALF_DAY.search(text):
        time = "".join(_TIME.findall(text))[1:]
        return f"{days[0]} {time}" if time.strip("0:") else str(days[0])
    return text
