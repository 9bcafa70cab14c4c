"""When a routine is offered: some days of the week or one of the month, from a time of day."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from sayso.contract.language import tr

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
KOREAN_WEEKDAYS = "월화수목금토일"
LAST_DAY = 31  # a shorter month's last day stands in for a day that it lacks

_WRITTEN = re.compile(r"(?P<days>.+?)(?: (?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d))?")
_LONGEST_GAP = 32  # days between two times


class Schedule(NamedTuple):
    """With neither `weekdays` (Monday is 0) nor a `day` of the month, it is every day."""

    weekdays: tuple[int, ...] = ()
    day: int = 0
    at: time = time()

    def last_time(self, now: datetime) -> datetime:
        days = (now.date() - timedelta(days=back) for back in range(_LONGEST_GAP + 1))
        times = (datetime.combine(day, self.at) for day in days if self._falls_on(day))
        return next(moment for moment in times if moment <= now)

    def _falls_on(self, day: date) -> bool:
        if self.day:
            is_last = (day + timedelta(days=1)).day == 1
            return day.day == self.day or (is_last and day.day < self.day)
        return not self.weekdays or day.weekday() in self.weekdays

    @property
    def written(self) -> str:
        """As a routine's file has it."""
        of_month = "last day" if self.day == LAST_DAY else f"day {self.day}"
        days = of_month if self.day else ", ".join(WEEKDAYS[n] for n in self.weekdays) or "daily"
        return days + self._clock

    @property
    def in_words(self) -> str:
        if self.day == LAST_DAY:
            days = tr("on the last day of each month", "매월 말일")
        elif self.day:
            days = tr(f"on day {self.day} of each month", f"매월 {self.day}일")
        elif self.weekdays:
            days = tr(
                "every " + ", ".join(WEEKDAYS[n].title() for n in self.weekdays),
                "매주 " + "·".join(KOREAN_WEEKDAYS[n] for n in self.weekdays) + "요일",
            )
        else:
            days = tr("every day", "매일")
        return days + self._clock

    @property
    def _clock(self) -> str:
        return f" {self.at:%H:%M}" if self.at != time() else ""


def parse_schedule(text: str) -> Schedule:
    """The inverse of `Schedule.written`, which also takes Korean. Raises ValueError."""
    found = _WRITTEN.fullmatch(" ".join(text.lower().split()))
    days = re.sub(r"^(?:every|매주|매월|매달) ?", "", found["days"]) if found else ""
    at = time(int(found["hour"]), int(found["minute"])) if found and found["hour"] else time()
    if days in ("daily", "day", "매일"):
        return Schedule(at=at)
    if days in ("last day", "말일"):
        return Schedule(day=LAST_DAY, at=at)
    if (number := re.fullmatch(r"day (\d\d?)|(\d\d?)일", days)) and (
        1 <= (day := int(number[1] or number[2])) <= LAST_DAY
    ):
        return Schedule(day=day, at=at)
    numbers = {name: n for n, name in enumerate(WEEKDAYS)}
    numbers |= {f"{name}요일": n for n, name in enumerate(KOREAN_WEEKDAYS)}
    names = re.split(r" ?, ?", days)
    if not all(name in numbers for name in names):
        raise ValueError(
            tr(
                f'"{text}" is no schedule. Write daily, friday, day 25 or last day, and perhaps a'
                " time such as 17:00.",
                f'"{text}": 알 수 없는 일정입니다. 매일, 금요일, 25일, 말일처럼 쓰고, 필요하면'
                " 17:00 같은 시각을 덧붙이세요.",
            )
        )
    return Schedule(tuple(sorted({numbers[name] for name in names})), at=at)
