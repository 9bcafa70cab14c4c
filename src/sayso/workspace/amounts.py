"""Sizes and moments as people type them."""

import re
import time
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sayso.contract.errors import UsageError
from sayso.contract.language import Text, tr


class Unit(NamedTuple):
    name: Text
    seconds: int


_DAY = 86_400
_UNITS = {
    word: Unit(Text(en, ko), seconds)
    for en, ko, seconds, short in (
        ("minute", "분", 60, ("min", "mins")),
        ("hour", "시간", 3_600, ("h",)),
        ("day", "일", _DAY, ("", "d")),
        ("week", "주", 7 * _DAY, ("w",)),
        ("month", "개월", 30 * _DAY, ("mo", "달")),
        ("year", "년", 365 * _DAY, ("y",)),
    )
    for word in (en, en + "s", ko, *short)
}
_DAYS = (Text("today", "오늘"), Text("yesterday", "어제"))
_DAYS_BACK = {word: back for back, day in enumerate(_DAYS) for word in day}
_DATE = re.compile(r"(\d{4})(?:[-./년] ?(\d\d?)(?:[-./월] ?(\d\d?))?|(\d\d)(\d\d))[.월일]?")


def parse_size(text: str) -> int:
    found = re.fullmatch(
        r"(\d{1,15}(?:\.\d+)?) ?([kmgt]?)i?b?", text.lower().replace(",", "").strip()
    )
    if not found:
        raise UsageError(
            tr(f"Not a size: {text}", f"크기로 읽을 수 없습니다: {text}"),
            tr("Write it like 500KB, 10MB or 1.5GB.", "500KB, 10MB, 1.5GB처럼 쓰세요."),
        )
    return int(float(found[1]) * 1024 ** " kmgt".index(found[2] or " "))


def parse_age(text: str) -> tuple[float, Unit] | None:
    """None for a bare `2024`, a year or a number of days, and for `3m`, minutes or months."""
    found = re.fullmatch(r"(\d{1,3}(?:\.\d+)?|\d{1,9}(?=[a-z])) ?(\D*)", text.lower().strip())
    if not found or found[2] not in _UNITS:
        return None
    return float(found[1]) if "." in found[1] else int(found[1]), _UNITS[found[2]]


def day_in_words(text: str) -> str:
    back = _DAYS_BACK.get(text.lower().strip())
    return text if back is None else str(_DAYS[back])


def parse_moment(text: str) -> float:
    """The time that an age (`30d`) reaches back to, or the start of a date (`2024-01-05`)."""
    word = text.lower().strip()
    if word in _DAYS_BACK:
        day = date.today() - timedelta(days=_DAYS_BACK[word])
        return datetime(day.year, day.month, day.day).timestamp()
    if found := _DATE.fullmatch(word):
        year, month, number = [*map(int, filter(None, found.groups())), 1][:3]
        try:
            return datetime(year, month, number).timestamp()
        except (ValueError, OSError):
            pass
    elif age := parse_age(word):
        return time.time() - age[0] * age[1].seconds
    raise UsageError(
        tr(f"Not an age or a date: {text}", f"기간이나 날짜로 읽을 수 없습니다: {text}"),
        tr(
            "Write it like 45min, 12h, 30d, 2w, 6mo, 1y or 2024-01-31.",
            "45min, 12h, 30d, 2w, 6mo, 1y, 2024-01-31처럼 쓰세요.",
        ),
    )
