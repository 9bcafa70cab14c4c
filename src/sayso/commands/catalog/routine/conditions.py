"""The dates in a step's conditions, which move with the routine's month or are said to stay."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from msgspec import structs

from sayso.commands.catalog.routine import months
from sayso.commands.catalog.routine.file import Job
from sayso.commands.framework.step import Step, parse_line
from sayso.contract.errors import SaysoError
from sayso.contract.language import tr
from sayso.contract.report import Finding

_OPTIONS = ("where", "older_than", "newer_than")
_DAY = re.compile(
    r"(?<!\d)(?P<year>20\d\d)(?P<mark>[-./])(?P<month>1[0-2]|0?[1-9])(?P=mark)(?P<day>\d\d?)(?!\d)"
)
_PART = re.compile(r"(?i)\b(month|year)\([^()]*\) *(?:[=<>]=?) *(\d+)\b")
_ANY_DATE = re.compile(
    rf"{_DAY.pattern}|\b\d\d?[-./]\d\d?[-./]20\d\d\b|(?<=['\"])20\d{{6}}(?=['\"])"
    r"|\d\d?월 ?\d\d?일|\bmonth\([^()]*\) *(?:[=<>]=?|in) *[(\[]?\d[\d, ]*[)\]]?"
)
_IN_EVERY_MONTH = 28


def months_in(job: Job) -> set[months.Month]:
    return {_month(day) for text in _conditions(job) for day in _DAY.finditer(text)}


def with_moving_dates(job: Job, base: months.Month) -> Job:
    """A day in `base` or a month beside it keeps its number, and a last day stays the last."""
    moved: dict[str, str] = {}

    def day(found: re.Match[str]) -> str:
        month, number, mark = _month(found), int(found["day"]), found["mark"]
        is_last = number == months.last_day(month)
        if abs(month - base) > 1 or not (is_last or number <= _IN_EVERY_MONTH):
            return found[0]
        form = mark.join(["YYYY", "MM", "LAST" if is_last else f"{number:02}"])
        return moved.setdefault(found[0], months.variable(month - base, form))

    def part(found: re.Match[str]) -> str:
        form = "M" if found[1].lower() == "month" else "YYYY"
        if int(found[2]) != int(months.spelled(base, form)):
            return found[0]
        return found[0].removesuffix(found[2]) + months.variable(0, form)

    commands = [
        _changed(line, lambda text: _PART.sub(part, _DAY.sub(day, text))) for line in job.commands
    ]
    said = [(key, _DAY.sub(lambda d: moved.get(d[0], d[0]), words)) for key, words in job.said]
    return structs.replace(job, commands=commands, said=said)


def fixed_dates(jobs: Iterable[Job], *, also_beside_moving: bool) -> list[Finding]:
    """A fixed date beside one that moves is often meant, as in the year so far."""
    dates = [
        found[0].strip()
        for job in jobs
        for text in _conditions(job)
        if also_beside_moving or not months.VARIABLE.search(text)
        for found in _ANY_DATE.finditer(text)
    ]
    shown = ", ".join(dict.fromkeys(dates))
    message = tr(
        f"These dates in a condition stay as they are, whatever the month of the run: {shown}",
        f"조건 속의 이 날짜는 어느 달로 실행해도 그대로입니다: {shown}",
    )
    example = "{month:YYYY-MM-01}, {month:YYYY-MM-LAST}"
    remedy = tr(
        f"To move them, write them in the routine's file like: {example}",
        f"달을 따라가게 하려면 루틴 파일에 이렇게 적으세요: {example}",
    )
    return [Finding("routine.fixed_dates", "warning", message, suggestion=remedy)] if dates else []


def _month(day: re.Match[str]) -> months.Month:
    return int(day["year"]) * 12 + int(day["month"]) - 1


def _of_step(step: Step) -> dict[str, str | list[str]]:
    return {name: value for name in _OPTIONS if (value := getattr(step.arguments, name, None))}


def _conditions(job: Job) -> list[str]:
    texts: list[str] = []
    for line in job.commands:
        with suppress(SaysoError):  # such a line is reported when it is planned
            for value in (one for step in parse_line(line) for one in _of_step(step).values()):
                texts += [value] if isinstance(value, str) else value
    return texts


def _changed(line: str, change: Callable[[str], str]) -> str:
    [step] = parse_line(line)
    values = {
        name: change(value) if isinstance(value, str) else [*map(change, value)]
        for name, value in _of_step(step).items()
    }
    return Step(step.command, structs.replace(step.arguments, **values)).line
