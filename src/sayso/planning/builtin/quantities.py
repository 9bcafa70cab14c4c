"""Numbers, sizes, ages, periods and ranges as people say them."""

import re
from datetime import date, timedelta
from string import ascii_lowercase
from typing import NamedTuple

_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
    "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열 열한 열두",
    "일 이 삼 사 오 육 칠 팔 구 십",
)
_NUMBERS = {word: n for words in _COUNTING for n, word in enumerate(words.split(), 1)} | {
    "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90, "hundred": 100,
    "a": 1, "an": 1, "half a": 0.5, "half an": 0.5, "a couple of": 2, "couple of": 2,
    "석": 3, "넉": 4, "스무": 20, "반": 0.5, "백": 100,
}  # fmt: skip
_NUMBER = r"(?<![\w.*])(?:{})|\d[\d,]*(?:\.\d+)?(?:\*\d+)*".format(
    "|".join(word + r"\b" * word.isascii() for word in sorted(_NUMBERS, key=len, reverse=True))
)
_COUNTS = {"both": 2, "single": 1, "하나": 1, "둘": 2, "셋": 3, "넷": 4, "twice": 2}
_TIME_UNITS = {
    "min": r"min(?:ute)?s?\b|분(?!기)",
    "h": r"h(?:ou)?rs?\b|h\b|시간",
    "d": r"days?\b|d\b|일",
    "w": r"w(?:ee)?ks?\b|주일?",
    "mo": r"months?\b|mos?\b|개월|달",
    "y": r"y(?:ea)?rs?\b|년|해",
}
_SPANS = {
    "하루": "1d", "이틀": "2d", "사흘": "3d", "나흘": "4d", "닷새": "5d", "열흘": "10d",
    "보름": "15d", "fortnight": "2w",
}  # fmt: skip
_SIZE_UNITS = {
    "KB": r"k(?:i?b|ilo\s?bytes?)?s?\b|kb|킬로|키로",
    "MB": r"m(?:i?b|eg(?:a(?:\s?byte)?)?)?s?\b|mb|메가",
    "GB": r"g(?:i?b|ig(?:a(?:\s?byte)?)?)?s?\b|gb|기가",
    "TB": r"tb|terabytes?|테라",
    "B": r"b(?:ytes?)?\b|바이트",
}
MONTHS = (
    "january february march april may june july august september october november december".split()
)
_MONTHS = [name[:3] for name in MONTHS]
_MONTH = rf"\b({'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
_KOREAN_DAYS = [f"{day}요일" for day in "월화수목금토일"]
_ENGLISH_DAYS = [f"{day}day" for day in "mon tues wednes thurs fri satur sun".split()]
_WEEKDAYS = ["|".join(names) for names in zip(_KOREAN_DAYS, _ENGLISH_DAYS, strict=True)]
_SERIES = (MONTHS, _MONTHS, _KOREAN_DAYS, _ENGLISH_DAYS, [*"월화수목금토일"], [*ascii_lowercase])
_RANGE = re.compile(
    r"(.+?)(?: ?(?:부터|에서|~|–) ?| (?:up to|to|through|thru|until|till|-) )(.+?)(?: ?까지)?"
)
_LONGEST_RANGE = 1_000


class Period(NamedTuple):
    start: date
    end: date  # the first day after it


def _value(number: str) -> float:
    if number in _NUMBERS:
        return _NUMBERS[number]
    product = 1.0
    for factor in number.replace(",", "").split("*"):
        product *= float(factor)
    return product


def count_in(words: str) -> int | None:
    words = words.lower()
    if re.search(r"한두|두세|서너|첫|\d ?[~-] ?\d|\bor\b|about|쯤|정도", words):
        return None
    for word, value in _COUNTS.items():
        if word in words:
            return value
    english = rf"(?<!\d)\d{{1,9}}(?!\d)|\b(?:{_COUNTING[0].replace(' ', '|')}|twenty)\b"
    counter = r"(?= ?(?:개|장|건|단계|칸|번|파일|폴더|편|곡|줄|쪽|$))"
    korean = f"(?:{_COUNTING[1].replace(' ', '|')}|스무){counter}"
    found = re.search(rf"{english}|(?<![가-힣]){korean}", words)
    return int(_value(found[0])) if found else None


def _measure(words: str, units: dict[str, str], unit_from: str) -> str | None:
    """`words` hold exactly one amount. In "between 5 and 20MB" its unit is in `unit_from`."""
    any_unit = "|".join(f"(?P<{name}>{pattern})" for name, pattern in units.items())
    found = list(re.finditer(rf"({_NUMBER})[ +-]*(?:{any_unit})", words))
    numbers = re.findall(r"\d[\d,.*]*", words)
    if len(found) == 1 and len(numbers) <= 1:
        return f"{_value(found[0][1]):.10g}{found[0].lastgroup}"
    other = re.search(rf"(?:{_NUMBER})[ -]*(?:{any_unit})", unit_from)
    if not found and len(numbers) == 1 and other:
        return f"{_value(numbers[0].rstrip('.,')):.10g}{other.lastgroup}"
    return None


def size_in(words: str, unit_from: str = "") -> str | None:
    return _measure(words.lower(), _SIZE_UNITS, unit_from.lower())


def age_in(words: str, unit_from: str = "") -> str | None:
    """A length of time, such as `30d`."""
    words = words.lower()
    if re.search(
        rf"\d{{4}} ?년|\d ?월|{_MONTH}|(?:지난|저번|이번|다음) ?[주달해]|and a half|[년달] ?반",
        words,
    ):
        return None
    words = re.sub(r"\b(the (?:last|past)|past) (?=hour|day|week|month|year)", "1 ", words)
    named = next((span for word, span in _SPANS.items() if word in words), None)
    return named or _measure(words, _TIME_UNITS, unit_from.lower())


def period_in(words: str, today: date) -> Period | None:
    """The calendar period that `words` name."""
    words = words.lower()
    words = re.sub(r"\bwks?\b", "week", words).replace("요번", "이번")
    if re.search("주말|weekend", words):
        saturday = today - timedelta(days=(today.weekday() - 5) % 7)
        return Period(saturday, saturday + timedelta(days=2)) if today.weekday() < 5 else None
    if span := re.search(r"(.*\d ?[월일년])부터(.+)까지|between (.+) and (.+)", words):
        first, last = (period_in(end, today) for end in filter(None, span.groups()))
        is_sound = first and last and timedelta() < last.end - first.start <= timedelta(days=366)
        return Period(first.start, last.end) if first and last and is_sound else None
    if re.search(
        r"오전|오후|아침|저녁|밤|\d ?시|초|말|중순|morning|noon|evening|night|\d ?[ap]m",
        words,
    ):
        return None
    if re.search(r"요일|(?:mon|tues|nes|thurs|fri|satur|sun)day", words):
        return _weekday(words, today)
    if re.search(r"분기|[상하]반기|quarter|\bq[1-4]\b", words):
        return _part_of_year(words, today)
    if len(re.findall(rf"\d ?월|{_MONTH}", words)) > 1 or len(re.findall(r"\d{4}", words)) > 1:
        return None
    return _written_period(words, today) or _relative_period(words, today)


def _day(day: date) -> Period:
    return Period(day, day + timedelta(days=1))


def _month(year: int, month: int) -> Period:
    first, after = (date(year + (m - 1) // 12, (m - 1) % 12 + 1, 1) for m in (month, month + 1))
    return Period(first, after)


def _year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year + 1, 1, 1))


def _named_year(words: str, today: date) -> int | None:
    if found := re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", words):
        return int(found[0])
    back = {"재작년": 2, "작년|지난 ?해|last year": 1, "올해|금년|this year": 0}
    return next((today.year - n for pattern, n in back.items() if re.search(pattern, words)), None)


def _weekday(words: str, today: date) -> Period | None:
    """The latest such day, or last week's. Words that may mean either of two mean none."""
    days = [n for n, name in enumerate(_WEEKDAYS) if re.search(name, words)]
    if len(days) != 1 or re.search(r"\d|지지난|마다", words):
        return None
    back, is_last = today.weekday() - days[0], re.search("last|지난|저번", words)
    if re.search("(?:지난|저번) ?주|last week", words) or (is_last and back <= 0):
        return _day(today - timedelta(days=back + 7))
    return None if is_last or not back else _day(today - timedelta(days=back % 7))


def _part_of_year(words: str, today: date) -> Period | None:
    """A quarter or a half. With no year, the latest that has begun."""
    length = 6 if "반기" in words else 3
    now = (today.month - 1) // length
    if found := re.search(r"([1-4]) ?분기|\bq([1-4])|([상하])반기", words):
        number = "상하".index(found[3]) if found[3] else int(found[1] or found[2]) - 1
        year = _named_year(words, today) or today.year - (number > now)
    elif found := re.search(r"(지난|저번|last)|이번|this", words):
        year, number = today.year, now - bool(found[1])
    else:
        return None
    return Period(_month(year, length * number + 1).start, _month(year, length * (number + 1)).end)


def _written_period(words: str, today: date) -> Period | None:
    year, month, day = _named_year(words, today), None, None
    if found := re.search(r"\d{4}[-./] ?(\d\d?)(?:[-./] ?(\d\d?))?", words) or re.search(
        r"(\d\d?) ?월(?: ?(\d\d?) ?일)?", words
    ):
        month, day = int(found[1]), found[2]
    elif found := re.search(_MONTH, words):
        number = re.search(r"(?<!\d)(\d\d?)(?:st|nd|rd|th)?\b", words)
        month, day = _MONTHS.index(found[1]) + 1, number and number[1]
    if not year and re.search(r"\d{3}|\d ?년", words):  # some year that is not understood
        return None
    if month is None:
        return _year(year) if year and not re.search(r"\d\d?[-./]\d", words) else None
    year = year or today.year - ((month, int(day or 1)) > (today.month, today.day))
    try:
        return (
            _day(date(year, month, int(day))) if day else _month(year, date(year, month, 1).month)
        )
    except ValueError:
        return None


def _relative_period(words: str, today: date) -> Period | None:
    monday = today - timedelta(days=today.weekday())
    week = timedelta(weeks=1)
    periods = {
        "그저께|그제|day before yesterday": _day(today - timedelta(days=2)),
        "어제|yesterday": _day(today - timedelta(days=1)),
        "오늘|금일|today": _day(today),
        "지지난": None,
        "이번 ?주|금주|this week": Period(monday, monday + week),
        "(?:지난|저번) ?주|전주|(?:last|previous) week": Period(monday - week, monday),
        "이번 ?달|이달|금월|this month": _month(today.year, today.month),
        "(?:지난|저번) ?달|전월|(?:last|previous) month": _month(today.year, today.month - 1),
    }
    for pattern, period in periods.items():
        if re.search(pattern, words):
            return period
    age = age_in(words) or ""
    if re.fullmatch(r"\d{1,4}d", age) and re.search(r"전|ago|back", words):
        return _day(today - timedelta(days=int(age[:-1])))
    return None


def month_number(word: str) -> int | None:
    """For a word that starts with a month, as `3월` and `march 4` do."""
    if found := re.match(rf"(1[0-2]|0?[1-9]) ?월|{_MONTH}", word):
        return int(found[1]) if found[1] else _MONTHS.index(found[2]) + 1
    return None


def range_in(words: str, *, hyphen: bool = False) -> list[str] | None:
    """Each name from one to another. With `hyphen`, `Q1-Q4` is a range and not one name."""
    found = _RANGE.fullmatch(words.replace("-", "~", 1) if hyphen else words)
    if not found:
        return None
    first, last = found.groups()
    for series in _SERIES:
        if first.lower() in series and last.lower() in series:
            names = series[series.index(first.lower()) : series.index(last.lower()) + 1]
            return [name.capitalize() if first[0].isupper() else name for name in names] or None
    start, end = (re.fullmatch(r"(.*?)(\d{1,9})(\D*)", one) for one in (first, last))
    if not (start and end and start[1].lower().endswith(end[1].lower())):
        return None
    if end[3] and start[3] not in ("", end[3]):
        return None
    numbers = range(int(start[2]), int(end[2]) + 1)
    names = [
        f"{start[1]}{n:0{len(start[2])}}{start[3] or end[3]}" for n in numbers[:_LONGEST_RANGE]
    ]
    return names if 1 < len(numbers) <= _LONGEST_RANGE else None
