"""Lengths of time such as `8:30`, which are spelled like times of day and are not read as them."""

import re

import polars as pl

from sayso.documents.tables.cells import Cells, format_of
from sayso.documents.tables.frames import EXTRA, ROW

_COLONS = r"(?<hours>[0-9]{1,6}):(?<minutes>[0-5][0-9])(?::(?<seconds>[0-5][0-9]))?"
_WRITTEN = rf"^\s*(?<minus>-)?{_COLONS}\s*$"
_QUOTED = re.compile(r"""['"“‘][0-9]{1,6}(?::[0-5][0-9]){1,2}['"”’]""")
_CLOCK_NAME = re.compile(
    r"(?i)시각|일시|출근|퇴근|출퇴|입실|퇴실|입장|퇴장|시작|종료|개시|마감|출발|도착|접수|예약|부터|까지"
    r"|(?<![a-z])(?:start|begin|end|finish|from|to|until|in|out|at|arriv|depart|clock)"
    r"(?:s|ed|al|ure)?(?![a-z])"
)
_DURATION_NAME = re.compile(
    r"(?i)근무|근로|소요|경과|연장|초과|야간|야근|잔업|특근|휴게|휴식|지각|공수"
    r"|(?:작업|가동|통화|이용|사용|대기|처리|교육|봉사|총|누적) ?시간|합계"
    r"|duration|elapsed|overtime|worked|spent|length|total|(?<![a-z])(?:hours|hrs|break|ot)(?![a-z])"
)
_TOTAL_LABEL = re.compile(r"(?i)^\W*(?:총|전체|(?:total|all|sum)\b)|[합소총누]\s*계")
_SAMPLE = 400
_HOUR, _DAY = 3_600, 86_400
_HOUR_PLACES = 6


def seconds(cells: Cells) -> pl.Series:
    """Null where a cell is neither `h:mm` nor `h:mm:ss`. A bare `8` may be hours or minutes."""
    written = _seconds(cells.texts).set(cells.texts.eq_missing("0"), 0)
    timed = [form for form in cells.forms.unique() if form and _shows_time_alone(form)]
    if not timed:
        return written
    # A workbook stores days, and its `h:mm` shows 25:30 as 1:30. With a true date, it is a moment.
    stored = (cells.serials().cast(pl.Float64, strict=False) * _DAY).round().cast(pl.Int64)
    is_stored = cells.forms.is_in(timed) & ~cells.texts.str.contains(r"^(?:19[1-9].|[2-9]...)-")
    return stored.zip_with(is_stored.fill_null(False), written)


def _seconds(texts: pl.Series) -> pl.Series:
    hours, minutes, rest = (pl.col(name).cast(pl.Int64) for name in ("hours", "minutes", "seconds"))
    size = hours * _HOUR + minutes * 60 + rest.fill_null(0)
    parts = texts.str.extract_groups(_WRITTEN).struct.unnest()
    return parts.select(pl.when(pl.col("minus").is_null()).then(size).otherwise(-size)).to_series()


def _shows_time_alone(form: str) -> bool:
    return not format_of(form).is_quantity and ":" in format_of(form).stored(0.5)[:3]


def are_times(cells: Cells) -> bool:
    """Whether most of its figures are `h:mm`. Words such as `연차` do not count."""
    filled = cells.texts.is_not_null().arg_true()
    sample = cells.take(filled.gather_every(len(filled) // _SAMPLE + 1))
    if not any(":" in text for text in sample.texts.to_list()):
        return False
    figures = sample.texts.str.contains("[0-9]") & (sample.texts != "0")
    return 2 * seconds(sample).filter(figures).count() > figures.sum()


def are_durations(cells: Cells, *, asked: bool) -> bool:
    """By its name, or a value that no clock shows. One that is `asked` for has the benefit."""
    if _CLOCK_NAME.search(cells.name) or not are_times(cells):
        return False
    if asked or _DURATION_NAME.search(cells.name):
        return True
    is_elapsed = cells.forms.str.contains(r"(?i)\[h").any()
    return is_elapsed or not seconds(cells).is_between(0, _DAY).all()


def read_durations(cells: Cells) -> Cells:
    """What cannot be read stays its text: also `45:10` typed beside `1:02:03`, as of a call."""
    values, typed = seconds(cells), cells.forms.is_null()
    colons = cells.texts.str.count_matches(":", literal=True)
    if (typed & (colons == 2) & (values % 60 != 0)).any():
        values = values.set((typed & (colons == 1) & (values != 0)).fill_null(False), None)
    read = duration_cells(cells.name, values)
    return read._replace(texts=read.texts.fill_null(cells.texts))


def read_seconds(cells: Cells) -> pl.Series:
    """Of what `read_durations` gave. Null where it left a text."""
    values = _seconds(cells.texts)
    return values.set(cells.forms.is_null() & (values >= 0).fill_null(True), None)


def duration_cells(name: str, values: pl.Series) -> Cells:
    """`values` are seconds. Excel shows no negative time, so such a one is text."""
    has_seconds = (values % 60 != 0).any()
    size = values.abs()
    hours, minutes, rest = (
        one.cast(pl.String) for one in (size // _HOUR, size // 60 % 60, size % 60)
    )
    short = hours + ":" + minutes.str.zfill(2)
    full = short + ":" + rest.str.zfill(2)
    texts = ("-" + (full if has_seconds else short)).zip_with(values < 0, full)
    forms = Cells.of_texts("", texts, "[h]:mm:ss" if has_seconds else "[h]:mm").forms
    return Cells(name, texts, forms.set((values < 0).fill_null(True), None))


def in_hours(cells: Cells) -> pl.Series:
    """Its texts, with `8.5` for `8:30`, so that they compare as numbers."""
    hours = (seconds(cells) / _HOUR).round(_HOUR_PLACES).cast(pl.Decimal(38, _HOUR_PLACES))
    return hours.cast(pl.String).fill_null(cells.texts)


def condition_in_hours(condition: str) -> str:
    """With each quoted `h:mm` as `in_hours` has it."""

    def hours(found: re.Match[str]) -> str:
        return str(in_hours(Cells.of_texts("", [found[0][1:-1]]))[0])

    return _QUOTED.sub(hours, condition)


def ends_in_their_sum(records: pl.DataFrame) -> bool:
    """Whether the last row is the sum of the times above it, with no label or a total's."""
    if records.height < 3:
        return False
    last = records.drop(ROW, EXTRA).row(-1, named=True)
    filled = {name: text for name, text in last.items() if text and text.strip("-–— ")}
    timed = [name for name, text in filled.items() if ":" in text]
    words = [text for text in filled.values() if not re.fullmatch(r"[-\d:., ]+", text)]
    if not (all(map(_TOTAL_LABEL.search, words)) if words else len(filled) < len(last)):
        return False
    columns = (_seconds(records[name]) for name in timed)
    return any((one[:-1] != 0).sum() > 1 and one[:-1].sum() == one[-1] for one in columns)
