"""One value, however it is written."""

import re
from functools import lru_cache

from sayso.documents.tables.values import read_dates, read_number
from sayso.workspace.names import nfc

_LONGEST = 40
_UNIT = re.compile(r"[$€£¥円]|USD|EUR|JPY")  # an amount with no sign is taken to be in won
_CODE = re.compile(r"\+|[0０]\d|.*[\d.][eE]")  # `+8210…`, `04524` and `12E3` are not amounts
_DATED = re.compile(r"^(?:19|20)\d\d\D|^\w{1,9}[-./ ]+\w{1,9}[-./, ]+(?:19|20)\d\d\b")
_HALF_DAY = re.compile("오전|오후")
_TIME = re.compile(r"[ Tt]\d\d?:.*")


def canonical(text: str) -> str:
    """`1234` for `₩1,234`, and `2024-01-05` for `2024. 1. 5.`. `1.10` is not `1.1`."""
    text = nfc(text).replace("\r\n", "\n").replace("\xa0", " ").strip()
    is_plain = text.isascii() and text.isdecimal()
    if is_plain or len(text) > _LONGEST or not any(map(str.isdecimal, text)):
        return text
    return _value(text)


@lru_cache(4096)
def _value(text: str) -> str:
    if not _CODE.match(text) and (number := read_number(text)) is not None:
        if "%" in text:
            number = number.rstrip("0") if "." in number else number
        return re.sub(r"\.0*$", "", number) + "".join(_UNIT.findall(text))
    if _DATED.search(text) and len(days := read_dates(text)) == 1 and not _HALF_DAY.search(text):
        time = "".join(_TIME.findall(text))[1:]
        return f"{days[0]} {time}" if time.strip("0:") else str(days[0])
    return text
