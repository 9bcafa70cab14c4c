"""A time that comes round, as it is said: "매주 금요일마다", "on the last day of every month"."""

import re
from datetime import date, time
from typing import NamedTuple

from sayso.commands.catalog.routine.schedule import KOREAN_WEEKDAYS, LAST_DAY, WEEKDAYS, Schedule
from sayso.contract.errors import Refused
from sayso.contract.language import tr
from sayso.planning.builtin.index import names_around
from sayso.planning.builtin.readings import known_names
from sayso.planning.reading import Situation
from sayso.session.routines.patterns import cue, pattern

_QUOTED = re.compile(r"""["“‘].*?["”’]|(?<!\w)'.*?'(?!\w)""")
_CLOCK = re.compile(
    r"(\d\d?)(?:시 ?(?:(\d\d?)분|(반))?|:(\d\d))|(?:at|after) (\d\d?)\b(?!:)|(\d\d?) ?[ap]m"
)
# A morning's routine is due from midnight, for those who start early.
_PARTS_OF_DAY = {"오후|점심|afternoon|noon": 12, "저녁|퇴근|evening": 17, "밤|night": 21}


class Scheduled(NamedTuple):
    when: Schedule
    job: str  # the rest of the line
    is_plainly_a_time: bool  # and no words of a name or a text


def scheduled(line: str, situation: Situation) -> Scheduled | None:
    """None if the line has no such time, but in quotes or in the name of a file."""
    bare = _QUOTED.sub(lambda found: "□" * len(found[0]), line)
    unfit = pattern("schedule", "unfit").search(bare)
    found = unfit or _korean(bare) or _english(bare)
    if not found or _is_in_a_name(found, line, situation):
        return None
    if unfit:
        raise _cannot_keep(unfit[0].strip())
    job = cue("automatic").sub("", f"{line[: found.start()]} {line[found.end() :]}".strip(" ,"))
    job = cue("arranging").sub("해줘", " ".join(job.split()))
    is_plain = "마다" in found[0] or (found.start() == 0 and found[0].isascii())
    return Scheduled(_schedule(found[0].lower()), job.strip(" ,"), is_plain)


def _korean(line: str) -> re.Match[str] | None:
    for found in pattern("schedule", "ko").finditer(line):
        is_first = not cue("automatic").sub("", line[: found.start()]).strip()
        is_exact = re.search(r"요일|욜|말|\d일|[월화수목금토일]$", found[0][2:])
        if "마다" in found[0] or (found[0].startswith("매") and (is_first or is_exact)):
            return found
    return None


def _english(line: str) -> re.Match[str] | None:
    for found in pattern("schedule", "en").finditer(line):
        before, after = line[: found.start()], line[found.end() :]
        before, after = (cue("automatic").sub("", part) for part in (before, after))
        is_an_adjective = found[0].lower().endswith("ly") and not after.startswith(",")
        is_first = not before.strip(" ,") and not is_an_adjective
        is_first &= not pattern("schedule", "thing_after").match(after)
        is_last = not cue("name_given").sub("", after).strip(" ,").removesuffix("please")
        is_last &= not pattern("schedule", "statement").search(before)
        if is_first or (is_last and not pattern("schedule", "part_of_job").search(before)):
            return found
    return None


def _is_in_a_name(found: re.Match[str], line: str, situation: Situation) -> bool:
    names = known_names(line, names_around(situation.bounds, situation.cwd))
    return any(start <= found.start() and found.end() <= end for start, end in names)


def _schedule(words: str) -> Schedule:
    at, days = _time_of_day(words), _CLOCK.sub("", words)
    if re.search("month|매 ?[월달]|달마다|월말|월초|말일", days):
        number = re.search(r"\d+", days)
        day = LAST_DAY if re.search("말|마지막|last|end", days) else int(number[0]) if number else 1
        if not 1 <= day <= LAST_DAY:
            raise _cannot_keep(words)
        return Schedule(day=day, at=at)
    korean = re.findall("(.)(?:요일|욜)", days) or "".join(
        re.findall("주 ([월화수목금토일]+)", days)
    )
    if re.search("평일|weekday", days):
        return Schedule((0, 1, 2, 3, 4), at=at)
    if re.search("주말|weekend", days):
        return Schedule((5,), at=at)
    weekdays = {KOREAN_WEEKDAYS.index(letter) for letter in korean}
    weekdays |= {n for n, name in enumerate(WEEKDAYS) if re.search(rf"\b{name[:3]}", days)}
    if not weekdays and re.search("week|매 ?주", days):
        weekdays = {date.today().weekday()}
    return Schedule(tuple(sorted(weekdays)), at=at)


def _time_of_day(words: str) -> time:
    part = next((hour for said, hour in _PARTS_OF_DAY.items() if re.search(said, words)), 0)
    if not (clock := _CLOCK.search(words)):
        return time(part)
    hour, minute = int(clock[1] or clock[5] or clock[6]), int(clock[2] or clock[4] or 0)
    is_early = re.search(r"오전|아침|새벽|morning|\d ?am", words)
    # In an office, a bare "at 5" is in the afternoon.
    if hour < 12 and not is_early and (part >= 17 or "pm" in words or "오후" in words or hour < 7):
        hour += 12
    if hour > 23 or minute > 59:
        raise _cannot_keep(words)
    return time(0 if is_early and hour == 12 else hour, 30 if clock[3] else minute)


def _cannot_keep(words: str) -> Refused:
    return Refused(
        tr(
            f'sayso cannot keep the time "{words}". Nothing was changed.',
            f'"{words}": 이런 일정은 정할 수 없습니다. 바뀐 것은 없습니다.',
        ),
        tr(
            "A routine can be due every day, on days of the week, or on one day of the month.",
            "루틴은 매일, 매주 정한 요일, 매월 정한 날로 정할 수 있습니다.",
        ),
        rule_id="request.other",
    )
