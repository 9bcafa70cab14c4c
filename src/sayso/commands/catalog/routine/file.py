"""A routine, and its text file. `docs/routines.md` describes the format."""

import re
from collections.abc import Callable
from hashlib import sha256

from msgspec import Struct

from sayso.commands.catalog.routine.months import VARIABLE, MonthRule
from sayso.commands.catalog.routine.schedule import Schedule, parse_schedule
from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.workspace.names import nfc

VERSION = 1
MOST_STEPS = 50
MOST_LINES_IN_A_STEP = 40

# What a command leaves to be worked out on the day.
FILES, THOSE, DATE, PREVIOUS = "{files}", "{those}", "{date}", "{previous}"

_FOLLOW_UPS = ("and", "only", "next")
_FIRST_LINE = re.compile(r"sayso routine (\d{1,6})")
_WHEN = re.compile(r"\s*when\s*:", re.IGNORECASE)


class Job(Struct, kw_only=True, omit_defaults=True):
    """One step of a routine: what was said, and the commands that it came to."""

    said: list[tuple[str, str]] = []  # `say` and then follow-ups, each with its words
    picks: list[str] = []  # the answers that were chosen from a list
    commands: list[str] = []
    folder: str = "/"  # where it starts
    within: list[str] = []  # the folders that its files were in
    makes: str = ""  # the output that it named by itself, and so may name otherwise next time

    @property
    def title(self) -> str:
        return " → ".join(words for _, words in self.said) or " && ".join(self.commands)

    @property
    def seal(self) -> str:
        """It tells that the words were edited, and so no longer go with the commands."""
        words = "".join("".join(words.split()) for _, words in self.said)
        return sha256(words.encode(errors="replace")).hexdigest()[:6]

    def uses(self, *placeholders: str) -> bool:
        return any(one in command for one in placeholders for command in self.commands)

    def reworded(self, change: Callable[[str], str]) -> "Job":
        return Job(
            said=[(key, change(words)) for key, words in self.said],
            picks=[*map(change, self.picks)],
            commands=[*map(change, self.commands)],
            folder=change(self.folder),
            within=[*map(change, self.within)],
            makes=change(self.makes),
        )


class Routine(Struct, kw_only=True):
    jobs: list[Job] = []
    when: Schedule | None = None
    month: MonthRule = "this"

    @property
    def has_month(self) -> bool:
        return any(VARIABLE.search(line) for job in self.jobs for line in _lines_of(job))


def routine_text(routine: Routine) -> str:
    head = [f"sayso routine {VERSION}"]
    head += [f"when: {routine.when.written}"] if routine.when else []
    head += [f"month: {routine.month}"] if routine.has_month else []
    return "\n\n".join("\n".join(part) for part in (head, *map(_lines_of, routine.jobs))) + "\n"


def _lines_of(job: Job) -> list[str]:
    pairs = [*job.said, *(("pick", pick) for pick in job.picks)]
    pairs += [("run", command) for command in job.commands]
    pairs += [("in", job.folder)] if job.folder != "/" else []
    pairs += [("within", folder) for folder in job.within]
    pairs += [("makes", job.makes)] if job.makes else []
    pairs += [("seal", job.seal)] if job.said and job.commands else []
    return [f"{key}: {value}" for key, value in pairs]


def with_schedule(text: str, when: Schedule | None) -> str:
    """The text of a sound routine with another schedule, and its comments as they were."""
    lines = [line for line in text.splitlines() if not _WHEN.match(line)]
    first = next(at for at, line in enumerate(lines) if _FIRST_LINE.search(line.lower()))
    lines[first + 1 : first + 1] = [f"when: {when.written}"] if when else []
    return "\n".join(lines) + "\n"


def parse_routine(text: str, label: str) -> Routine:
    """A line that is not understood is an error, as it may have been meant to narrow a step."""
    lines = [(n, line.strip()) for n, line in enumerate(nfc(text).split("\n"), 1)]
    lines = [(number, line) for number, line in lines if not line.startswith("#")]
    while lines and not lines[0][1]:
        del lines[0]
    _check_version(lines[0][1] if lines else "", label)
    routine, job = Routine(), None
    for number, line in lines[1:]:
        try:
            job = _take(line, routine, job) if line else None
        except ValueError as fault:
            raise InputError(
                tr(f"{label}, line {number}: {fault}", f"{label} {number}번째 줄: {fault}"),
                tr("Mend the file in a text editor.", "메모장으로 파일을 고치세요."),
                location=label,
                rule_id="routine.invalid",
            ) from None
    if not 0 < len(routine.jobs) <= MOST_STEPS:
        raise InputError(
            tr(
                f"A routine has from 1 to {MOST_STEPS} steps: {label}",
                f"루틴의 단계는 1개부터 {MOST_STEPS}개까지입니다: {label}",
            ),
            tr("A step starts with say: or run:", "단계는 say: 또는 run: 으로 시작합니다."),
            location=label,
            rule_id="routine.invalid",
        )
    return routine


def _check_version(line: str, label: str) -> None:
    found = _FIRST_LINE.fullmatch(line.lower())
    if not found:
        raise InputError(
            tr(f"This is not a routine: {label}", f"루틴 파일이 아닙니다: {label}"),
            tr(
                f"Its first line must be: sayso routine {VERSION}",
                f"첫 줄이 이렇게 되어 있어야 합니다: sayso routine {VERSION}",
            ),
            location=label,
            rule_id="routine.invalid",
        )
    if int(found[1]) > VERSION:
        raise InputError(
            tr(
                f"{label} is from a newer sayso (format {found[1]}; this one reads {VERSION}).",
                f"더 새로운 sayso로 만든 루틴입니다 (형식 {found[1]}, 여기서는 {VERSION}): {label}",
            ),
            tr("Upgrade sayso to use it.", "sayso를 새 버전으로 바꾸면 쓸 수 있습니다."),
            location=label,
            rule_id="routine.newer",
        )


def _take(line: str, routine: Routine, job: Job | None) -> Job | None:
    """Adds a line to `routine`, and returns the step that the next line belongs to."""
    key, _, value = (part.strip() for part in line.partition(":"))
    key = key.lower()
    if value and key == "when" and not (routine.jobs or routine.when):
        routine.when = parse_schedule(value)
        return None
    if key == "month" and value in ("this", "last") and not routine.jobs:
        routine.month = "last" if value == "last" else "this"
        return None
    if value and (key == "say" or (key == "run" and job is None)):
        routine.jobs.append(job := Job())
    if not (job and value) or len(_lines_of(job)) > MOST_LINES_IN_A_STEP:
        raise _not_understood(line)
    if key == "say" or (key in _FOLLOW_UPS and job.said):
        if job.commands:
            raise _edited()
        job.said.append((key, value))
    elif key in ("pick", "run", "within"):
        {"pick": job.picks, "run": job.commands, "within": job.within}[key].append(value)
    elif key == "in":
        job.folder = value
    elif key == "makes":
        job.makes = value
    elif key != "seal":
        raise _not_understood(line)
    elif value != job.seal:
        raise _edited()
    return job


def _not_understood(line: str) -> ValueError:
    return ValueError(
        tr(f"this has no meaning here: {line[:80]}", f"여기에 올 수 없는 줄입니다: {line[:80]}")
    )


def _edited() -> ValueError:
    return ValueError(
        tr(
            "the words of this step were changed. Delete its run and seal lines to go by the new"
            " words, or only seal if you changed run to match.",
            "이 단계의 말이 바뀌었습니다. 새 말대로 하려면 run 줄과 seal 줄을 지우세요. run 줄도"
            " 맞게 고쳤다면 seal 줄만 지우세요.",
        )
    )
