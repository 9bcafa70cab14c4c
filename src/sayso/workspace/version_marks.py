"""What a name says of its version: `v1.2`, `2차`, `0315`, `3월 2주차`, `최종`, `(2)`."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from sayso.workspace.names import nfc

_EXTENSION = re.compile(r"\.(?!v\d)(?:[a-z][a-z\d]{0,5}|7z)$", re.IGNORECASE)
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_NUMBER = re.compile(
    r"(?:(?<![a-z])(?:version|ver|v|revision|rev)|버전)[ ._-]?"
    r"(\d{1,3}(?!\d)(?:[._]\d{1,3}(?![\d월주분]))*)([a-z](?![a-z]))?"
    r"|(?<!\d)제?(\d{1,2}) ?[차판](?![가-힣])"
)
_BARE_NUMBER = re.compile(r"(?<=[^\d.])(\d{1,2}(?:\.\d{1,2})+)(?![\d.])")  # first, it is a section
_MONTHS = (
    "jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?",
    "aug(?:ust)?", "sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?",
)  # fmt: skip
_ORDINALS = ("첫", "둘", "셋", "넷", "다섯")
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_MONTH, _DAY = r"(?P<month>0[1-9]|1[0-2])", r"(?P<day>0[1-9]|[12]\d|3[01])"
_UNITS = ("year", "half", "quarter", "month", "week", "day")
# The longest come first, and each unit is taken once.
_PERIODS = [
    re.compile(rf"(?<!\d)(?:{pattern})(?!\d)")
    for pattern in (
        rf"{_YEAR}{_MONTH}{_DAY}",
        rf"{_YEAR}[-._] ?(?P<month>0?[1-9]|1[0-2])[-._] ?(?P<day>[0-3]?\d)(?![\d주])",
        rf"{_YEAR}[-._]?{_MONTH}",
        rf"(?P<year>[12]\d)[-.]?{_MONTH}[-.]?{_DAY}",
        rf"{_YEAR}(?:년도?)?",
        r"(?P<year>\d\d)년도?",
        r"(?P<half>[12])반기",
        r"(?P<quarter>[1-4]) ?(?:분기|q(?![a-z]))",
        r"(?<![a-z])q(?P<quarter>[1-4])",
        r"(?P<month>0?[1-9]|1[0-2]) ?월(?: ?(?P<day>[0-3]?\d)(?:일|(?![\d주째]| 주)))?",
        rf"{_MONTH}-?{_DAY}",
        r"(?P<week>\d\d?) ?주차?",
        r"(?<![a-z])(?:week|wk|w)[ _-]?(?P<week>\d\d?)",
    )
]
_STAGES = {
    -1: "old|older|draft|orig|original|prev|previous|before|backup|bak|as.?is"
    "|초안|원본|이전|기존|구버전|(?<![가-힣])구|백업|(?:변경|수정|개정) ?전",
    3: "(?:진짜|찐|최)[ _]?최종|real[ _]?final",
    2: "final|latest|최종|최신|확정",
    1: "new|newer|revised|updated|edited|after|to.?be"
    "|(?:변경|수정|개정)(?: ?후)?|신규|신버전|(?<![가-힣])신|보완",
}
_STAGE_WORDS = {
    rank: re.compile(rf"(?<![a-z])(?:{words})(?:본|안|판|버전)?(?![a-z가-힣])")
    for rank, words in _STAGES.items()
}
_COPY = re.compile(r"\(\d{1,2}\)|(?<![a-z])copy(?: of)?(?![a-z])|복?사본")
_COUNTER = re.compile(r"(\D*)(\d+)")


class Marks(NamedTuple):
    series: str  # the name without its marks, which all its versions share
    number: tuple[int, ...]
    period: tuple[tuple[str, int], ...]  # units and their values, the largest first
    stage: tuple[int, int]  # how late its latest word is, and how many such words it has
    counter: tuple[str, int] | tuple[()]  # the series, where it ends in a bare number


@lru_cache(4096)
def marks_of(name: str) -> Marks:
    """Of one file's or folder's name. A copy's mark is dropped, as a copy may be old or new."""
    text = _CAMEL_HUMP.sub(" ", _EXTENSION.sub("", nfc(name))).lower()
    number, text = _take_number(_NUMBER, _COPY.sub(" ", text))
    period, text = _take_period(text)
    if not number:
        number, text = _take_number(_BARE_NUMBER, text)
    ranks: list[int] = []
    for rank, words in _STAGE_WORDS.items():
        text, count = words.subn(" ", text)
        ranks += [rank] * count
    series = re.sub(r"[\W_]", "", text)
    counted = _COUNTER.fullmatch(series)
    counter = (counted[1], int(counted[2])) if counted else ()
    return Marks(series, number, period, (max(ranks, default=0), len(ranks)), counter)


def in_order(names: list[str]) -> list[str]:
    """From old to new, or none if their marks do not tell each from the others."""
    marks = [*map(marks_of, names)]
    units = {tuple(unit for unit, _ in one.period) for one in marks}
    has_periods, has_numbers = len(units) == 1, all(one.number for one in marks)
    has_counters = len({one.counter[:1] for one in marks}) == 1

    def rank(one: Marks) -> tuple[object, ...]:
        return (
            one.period if has_periods else (),
            one.number if has_numbers else (),
            one.counter if has_counters else (),
            one.stage,
            one.number,
        )

    ranks: list[Any] = [*map(rank, marks)]
    # Without a year, December and January may be either way round.
    months = {value for one in marks for unit, value in one.period[:1] if unit == "month"}
    if len({*ranks}) < len(names) or (months and max(months) - min(months) > 6):
        return []
    return [name for _, name in sorted(zip(ranks, names, strict=True))]


def _take_number(pattern: re.Pattern[str], text: str) -> tuple[tuple[int, ...], str]:
    """`v1` is `v1.0`, and `v1.0a` follows it."""
    if not (found := pattern.search(text)):
        return (), text
    digits = [int(part) for part in re.findall(r"\d+", found[0])]
    letter = ord(found[0][-1]) if "a" <= found[0][-1] <= "z" else 0
    return (*digits, *[0] * (4 - len(digits)), letter), pattern.sub(" ", text, 1)


def _take_period(text: str) -> tuple[tuple[tuple[str, int], ...], str]:
    text = text.replace("상반기", " 1반기").replace("하반기", " 2반기")
    for number, month in enumerate(_MONTHS, 1):
        text = re.sub(rf"(?<![a-z]){month}(?![a-z])[._-]?", f" {number}월 ", text)
    for number, word in enumerate(_ORDINALS, 1):
        text = re.sub(f"{word}째 ?주", f" {number}주", text)
    text = re.sub(r"(?<=[년월기])(?=\d)", " ", text)
    values: dict[str, int] = {}
    for pattern in _PERIODS:
        found = pattern.search(text)
        taken = {unit: int(n) for unit, n in found.groupdict().items() if n} if found else {}
        if taken and not taken.keys() & values.keys():
            values |= taken
            text = pattern.sub(" ", text, 1)
    if values.get("year", 100) < 100:
        values["year"] += 2000
    return tuple((unit, values[unit]) for unit in _UNITS if unit in values), text
