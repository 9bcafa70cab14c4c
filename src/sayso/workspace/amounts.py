"""Sizes and moments as people type them."""

import re
import time
from datetime import date, datetime, timedelta

from sayso.contract.errors import UsageError
from sayso.contract.language import tr

_DAY = 86_400
_SECONDS = {
    **dict.fromkeys(("min", "mins", "minute", "minutes", "분"), 60),
    **dict.fromkeys(("h", "hour", "hours", "시간"), 3_600),
    **dict.fromkeys(("", "d", "day", "days", "일"), _DAY),
    **dict.fromkeys(("w", "week", "weeks", "주"), 7 * _DAY),
    **dict.fromkeys(("mo", "month", "months", "개월", "달"), 30 * _DAY),
    **dict.fromkeys(("y", "year", "years", "년"), 365 * _DAY),
}
_DAYS_BACK = {"today": 0, "오늘": 0, "yesterday": 1, "어제": 1}
_DATE = re.compile(r"(\d{4})(?:[-./년] ?(\d\d?)(?:[-./월] ?(\d\d?))?|(\d\d)(\d\d))[.월일]?")


def parse_size(text: str) -> int:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?([kmgt]?)i?b?", text.lower().replace(",", "").strip())
    if not found:
        raise UsageError(
            tr(f"Not a size: {text}", f"크기로 읽을 수 없습니다: {text}"),
            tr("Write it like 500KB, 10MB or 1.5GB.", "500KB, 10MB, 1.5GB처럼 쓰세요."),
        )
    return int(float(found[1]) * 1024 ** " kmgt".index(found[2] or " "))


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
    # A bare `2024` could be a year or a number of days, and `3m` minutes or months.
    elif (found := re.fullmatch(r"(\d{1,3}(?:\.\d+)?|\d+(?=[a-z])) ?(\D*)", word)) and (
        found[2] in _SECONDS
    ):
        return time.time() - float(found[1]) * _SECONDS[found[2]]
    raise UsageError(
        tr(f"Not an age or a date: {text}", f"기간이나 날짜로 읽을 수 없습니다: {text}"),
        tr(
            "Write it like 45min, 12h, 30d, 2w, 6mo, 1y or 2024-01-31.",
            "45min, 12h, 30d, 2w, 6mo, 1y, 2024-01-31처럼 쓰세요.",
        ),
    )
