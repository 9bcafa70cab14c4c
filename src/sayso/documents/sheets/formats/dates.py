"""Day numbers as dates, times and durations."""

from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

from sayso.documents.sheets.formats.codes import Section

LAST_DAY = 2_958_465  # 9999-12-31
DAYS_TO_1904 = 1_462

_DAY_ZERO = date(1899, 12, 30).toordinal()
_DAY = 86_400
_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_WEEKDAYS = ("Saturday", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
_EASTERN = {  # weekdays, what follows a weekday and a month, and the halves of the day
    "ko": ("토일월화수목금", "요일", "월", ("오전", "오후")),
    "ja": ("土日月火水木金", "曜日", "月", ("午前", "午後")),
}
_ERAS = (
    ((2019, 5, 1), "R", "令和"), ((1989, 1, 8), "H", "平成"), ((1926, 12, 25), "S", "昭和"),
    ((1912, 7, 30), "T", "大正"), ((1868, 1, 1), "M", "明治"),
)  # fmt: skip


class Moment(NamedTuple):
    year: int
    month: int
    day: int
    weekday: int  # from Saturday
    seconds: int  # all of them, for durations
    fraction: str


def _moment(value: float, offset: int, places: int = 0) -> Moment:
    seconds, fraction = divmod(int(value * _DAY * 10**places + 0.5), 10**places)
    serial = min(seconds // _DAY + offset, LAST_DAY)
    # Excel counts a 29 February 1900, and calls day 0 the 0th of January.
    real = date.fromordinal(_DAY_ZERO + serial + (serial < 60))
    day = {0: (1900, 1, 0), 60: (1900, 2, 29)}.get(serial) or (real.year, real.month, real.day)
    return Moment(*day, serial % 7, seconds, f"{fraction:0{places}}")


def day_number(text: str, offset: int) -> float:
    """Strict workbooks store a date as ISO 8601 text."""
    timed = text[2:3] == ":"
    moment = datetime.fromisoformat(f"1899-12-30T{text}" if timed else text).replace(tzinfo=None)
    days = (moment - datetime.fromordinal(_DAY_ZERO)).total_seconds() / _DAY
    return days if timed else days - (days < 61) - offset


def iso_writer(section: Section, offset: int) -> Callable[[float], str]:
    """All that is stored, whichever parts the cell shows."""
    elapsed = any(kind == "date" and text[0] == "[" for kind, text in section.tokens)

    def write(value: float) -> str:
        year, month, day, _, seconds, _ = _moment(value, offset)
        hours = seconds // 3600 if elapsed else seconds // 3600 % 24
        time = f"{hours:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        if elapsed or seconds < _DAY:
            return time
        return f"{year}-{month:02}-{day:02} {time}".removesuffix(" 00:00:00")

    return write


def date_writer(section: Section, offset: int) -> Callable[[float], str]:
    tokens = section.tokens
    codes = [text.lower() for kind, text in tokens if kind == "date"]
    twelve_hours = "am/pm" in codes or "a/p" in codes
    parts: list[str | Callable[[Moment], str]] = []
    places = seen = 0
    for kind, text in tokens:
        if kind == "digit":
            parts.append(lambda moment, at=places: moment.fraction[at])  # type: ignore[misc]
            places += 1
        elif kind == "date":
            before, code, after = ["", *codes, ""][seen : seen + 3]
            seen += 1
            if code in ("m", "mm") and ("h" in before or "s" in after):
                code = code.replace("m", "n")  # minutes
            parts.append(_clock_part(code, twelve_hours) or _calendar_part(code, section.language))
        else:
            parts.append(text)
    # A date alone is cut off, not rounded: 23:59:59.9 is still today.
    precision = places if any(code[-1] in "hs]" for code in codes) else 3

    def write(value: float) -> str:
        moment = _moment(value, offset, max(precision, places))
        return "".join([part if isinstance(part, str) else part(moment) for part in parts])

    return write


def _clock_part(code: str, twelve_hours: bool) -> Callable[[Moment], str] | None:
    letters = code.strip("[]")
    width = min(len(letters), 2)
    if code[0] == "[":
        unit = {"h": 3600, "m": 60, "s": 1}[letters[0]]
        return lambda moment: f"{moment.seconds // unit:0{width}}"
    if code[0] == "h" and twelve_hours:
        return lambda moment: f"{moment.seconds // 3600 % 12 or 12:0{width}}"
    if code[0] not in "hns":
        return None
    unit, count = {"h": (3600, 24), "n": (60, 60), "s": (1, 60)}[code[0]]
    return lambda moment: f"{moment.seconds // unit % count:0{width}}"


def _calendar_part(code: str, language: str) -> Callable[[Moment], str]:
    letter, size = code[0], len(code)
    weekdays, day_word, month_word, halves = _EASTERN[language or "ko"]
    if "/" in code:
        halves = ("A", "P") if code == "a/p" else halves if language else ("AM", "PM")
        return lambda moment: halves[moment.seconds % _DAY >= _DAY // 2]
    if letter in "ge" and language == "ja":
        return lambda moment: _era_part(moment, code)
    if letter == "g":
        return lambda _: ""
    if letter in "ye":
        return lambda moment: str(moment.year)[2 if code in ("y", "yy") else 0 :]
    if size <= 2:
        return lambda moment: f"{moment.month if letter == 'm' else moment.day:0{size}}"
    if letter == "m" and language:
        return lambda moment: f"{moment.month}{month_word if size == 4 else ''}"
    if letter == "m":
        return lambda moment: _MONTHS[moment.month - 1][: {3: 3, 5: 1}.get(size)]
    if letter == "a" or language:
        return lambda moment: weekdays[moment.weekday] + (day_word if size > 3 else "")
    return lambda moment: _WEEKDAYS[moment.weekday][: 3 if size == 3 else None]


def _era_part(moment: Moment, code: str) -> str:
    start, initial, name = next(era for era in _ERAS if moment[:3] >= era[0])
    if code[0] == "e":
        return f"{moment.year - start[0] + 1:0{len(code)}}"
    return (initial, name[0], name)[min(len(code), 3) - 1]
