"""Amounts and dates that were typed as text become real ones. Codes stay text.

A whole column decides what it is, so that `12345` among `04524`s is a postcode too.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from typing import Literal, NamedTuple

import polars as pl

from sayso.documents.tables.cells import PLAIN_DAY, PLAIN_NUMBER, Cells, format_of
from sayso.documents.tables.values import DateOrder, DecimalMark, date_readings, serial_date
from sayso.documents.typed import GENERAL
from sayso.tools.fieldcheck.conversion import CODE_NAME, Spelling, date_order
from sayso.tools.fieldcheck.texts import tidied
from sayso.tools.tables.durations import read_durations

ColumnKind = Literal["text", "number", "date", "duration"]
Stored = tuple[str | None, str | None]  # a cell's text and its form; None if it cannot be read

AMOUNT_NAME = re.compile(
    r"(?i)액|비용|[가-힣]비$|[가-힣]료$|[가-힣]금$|합계|급여|수당|매출|매입|부가세|수량|단가|가격|시간"
    r"|amount|total|cost|price|sales|revenue|spen[dt]|salary|pay|fee|tax|qty|quantity|hours"
)
_MAYBE_DATE_NAME = re.compile(r"(?i)일자?$|날짜|일시|date|day")
# Not `월요일` or `Sales to date`, which may head amounts.
_DATE_NAME = re.compile(
    r"(?i)일자$|날짜|일시$|[가-힣]{2}(?<![요휴평])일$"
    r"|(?<![a-z])(?<!to[ _-])date(?![a-z])|(?-i:[a-z]Date$)"
)
_LAST_SERIAL_YEAR = 2099
_SAMPLE = 400
_MARK_SAMPLE = 200
_DIGITS = 15  # that Excel keeps of a number
_DAY, _MOMENT = "yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"
_BARE = (GENERAL, "0")  # the formats in which a number may stand for a day
_CODE = r"^0[0-9]+$|^[0-9]{16,}$|^\+[0-9]{9,}$"
_NO_AMOUNT = re.compile(r"0\d|\+\d{9}|\d+[eE]\d+$")
_CURRENCY = re.compile(r"[₩\\$€£¥원円]|KRW|USD|EUR|JPY")
_CLOCK = re.compile(r"(?i)(오전|오후)? ?(\d\d?):(\d\d)(?::(\d\d))?(?:\.0+)? ?([ap]m)?$")
_A_YEAR = 400


class Origin(NamedTuple):
    """What a stretch of rows, which is one file's table, says about its spelling."""

    rows: int
    mark: DecimalMark | None
    has_types: bool
    order: DateOrder | None = None  # for the dates that nothing in the table settles


def typed_sample(cells: Cells) -> list[str]:
    """Of what was typed as text, from which its decimal mark is told. A short column is whole."""
    if not cells.forms.has_nulls():
        return []
    texts = cells.texts.filter(cells.forms.is_null()) if cells.forms.count() else cells.texts
    step = len(texts) // _MARK_SAMPLE + 1
    return list(filter(None, (texts.gather_every(step) if step > 1 else texts).to_list()))


def kind_of(cells: Cells, origins: Sequence[Origin]) -> ColumnKind:
    filled = cells.texts.is_not_null().arg_true()
    sample = cells.take(filled.gather_every(len(filled) // _SAMPLE + 1))
    pairs = [(t.strip(), form) for t, form in zip(sample.texts, sample.forms, strict=True)]
    pairs = [(text, form) for text, form in pairs if text.strip("-–— ")]
    texts = Counter(text for text, _ in pairs)
    is_amount, is_code = AMOUNT_NAME.search(cells.name), CODE_NAME.search(cells.name)
    dates = sum(count for text, count in texts.items() if date_readings(text))
    if _DATE_NAME.search(cells.name) and not (is_amount or is_code):
        dates += sum(1 for text, form in pairs if form in (None, *_BARE) and _serial_day(text))
    spelling = Spelling(None, minus_last=bool(is_amount))
    numbers = sum(count for text, count in texts.items() if spelling.numbers(text))
    is_named_date = _MAYBE_DATE_NAME.search(cells.name)
    are_bare = all(text.isdecimal() for text in texts)
    if 2 * dates > len(pairs) and (is_named_date or not (are_bare or is_code or is_amount)):
        return "date"
    if 2 * numbers <= len(pairs) and not (is_amount and numbers):
        return "text"
    if is_amount and not is_code:
        return "number"
    if cells.texts.filter(cells.forms.is_null()).str.contains(_CODE).any():
        return "text"
    if is_code:  # but a row's number is one
        return "number" if all(len(text) < 4 for text in texts) else "text"
    # In a workbook, digits of one length were made text on purpose.
    is_meant = all(one.has_types for one in origins) and not any(form for _, form in pairs)
    return "text" if is_meant and are_bare and len(set(map(len, texts))) == 1 else "number"


def typed(cells: Cells, kind: ColumnKind, origins: Sequence[Origin]) -> Cells:
    """What cannot be read as `kind`, or can mean two things, stays the text that it was."""
    if kind == "duration":
        return read_durations(cells)
    if kind == "date" and (is_bare := cells.forms.is_in(_BARE)).any():
        cells = _numbers_as_days(cells, is_bare.fill_null(False))
    if kind == "text" or (cells.forms.is_null() & cells.texts.is_not_null()).sum() == 0:
        return cells
    texts, forms = cells.texts.clone(), cells.forms.clone()
    loose = tidied(texts.set(forms.is_not_null(), None))
    for rows, read in _readers(cells, loose, kind, origins):
        rows = rows.filter(loose.gather(rows).is_not_null())
        found = read(loose.gather(rows))
        is_read = found.texts.is_not_null()
        if is_read.any():
            texts.scatter(rows.filter(is_read), found.texts.filter(is_read))
            forms.scatter(rows.filter(is_read), found.forms.filter(is_read))
    return Cells(cells.name, texts, forms)


def has_minus_last(texts: pl.Series) -> bool:
    """Whether `1,500-` is negative in this column of one table, as accounting programs write it.

    People also close an amount with a dash: every one, or after a currency sign or a point. And
    a column has but one way to write a minus.
    """
    # Python is quicker than polars at a short column, of which there may be thousands.
    some = texts if len(texts) <= _MARK_SAMPLE else texts.filter(texts.str.ends_with("-")).head(1)
    if not any(text and text.endswith("-") for text in some.to_list()):
        return False
    figures = texts.filter(texts.str.contains("[0-9]")).str.strip_chars()
    dashed = figures.filter(figures.str.ends_with("-"))
    return (
        0 < len(dashed) < len(figures)
        and dashed.str.contains(r"^(?:0\.|0,|[1-9])(?:[0-9.,]*[0-9])?-$").all()
        and not figures.str.contains("^[^0-9]*[-−△▲(]").any()
    )


def _numbers_as_days(cells: Cells, is_bare: pl.Series) -> Cells:
    """A workbook's `45658` or `20250101`, in a column of dates."""
    days = _each(cells.texts.set(~is_bare, None), _numbered_day)
    return Cells(cells.name, days.texts.fill_null(cells.texts), days.forms.fill_null(cells.forms))


def _numbered_day(number: str) -> Stored:
    if not (day := _serial_day(number)):
        return _date(number, Spelling()) if len(number) == 8 else (None, None)
    seconds = round(float(number) % 1 * 86_400)
    moment = datetime.combine(day, time()) + timedelta(seconds=seconds)
    return (str(moment), _MOMENT) if seconds % 86_400 else (str(moment.date()), _DAY)


def _serial_day(text: str) -> date | None:
    day = serial_date(text)
    return day if day and day.year <= _LAST_SERIAL_YEAR else None


def _readers(
    cells: Cells, loose: pl.Series, kind: ColumnKind, origins: Sequence[Origin]
) -> list[tuple[pl.Series, Callable[[pl.Series], Cells]]]:
    """The rows that are spelled alike, with what reads them."""
    stretches: dict[Spelling, list[pl.Series]] = {}
    start, sure = 0, _sure_days(cells) if kind == "date" else []
    has_dashes = kind == "number" and loose.str.ends_with("-").any()
    for origin in origins:
        own = loose.slice(start, origin.rows).drop_nulls()
        if len(own):
            order = _order(own.unique(maintain_order=True), sure) if kind == "date" else None
            if kind == "date" and not order:
                order = origin.order
            rows = pl.int_range(start, start + origin.rows, eager=True)
            minus_last = has_dashes and has_minus_last(cells.texts.slice(start, origin.rows))
            stretches.setdefault(Spelling(origin.mark, order, minus_last), []).append(rows)
        start += origin.rows
    read = _dates if kind == "date" else _numbers
    return [
        (pl.concat(rows), lambda texts, spelling=spelling: read(texts, spelling))  # type: ignore[misc]
        for spelling, rows in stretches.items()
    ]


def _each(texts: pl.Series, read: Callable[[str], Stored]) -> Cells:
    """Each different text is read once."""
    known = texts.unique().drop_nulls()
    found = [read(text) for text in known]
    stored, forms = (
        texts.replace_strict(
            known, pl.Series([one[at] for one in found], dtype=pl.String), default=None
        ).cast(pl.String)
        for at in range(2)
    )
    return Cells("", stored, forms)


def _numbers(texts: pl.Series, spelling: Spelling) -> Cells:
    """Polars reads the whole numbers, which are most of them and mostly differ."""
    bare = texts.str.contains(r"^(?:0|-?[1-9][0-9]{0,10})$")
    grouped = texts.str.contains(r"^-?[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}$") & (spelling.mark != ",")
    rest = _each(texts.set(bare | grouped, None), lambda text: _number(text, spelling))
    form = pl.when(bare).then(pl.lit(GENERAL)).when(grouped).then(pl.lit("#,##0"))
    stored = texts.str.replace_all(",", "", literal=True).zip_with(bare | grouped, rest.texts)
    return Cells("", stored, pl.select(form.otherwise(rest.forms)).to_series())


def _number(text: str, spelling: Spelling) -> Stored:
    readings = [] if _NO_AMOUNT.match(text) else spelling.numbers(text)
    if len(readings) != 1:
        return None, None
    whole, _, decimals = readings[0].partition(".")
    digits, decimals_kept = whole.lstrip("-0") or "0", decimals.rstrip("0")
    if len(digits) > _DIGITS:
        return None, None
    number = f"{digits}.{decimals_kept}".rstrip(".")
    number = "-" + number if whole[0] == "-" and number != "0" else number
    places = min(len(decimals) - (2 if "%" in text else 0), _DIGITS)
    tail = "." + "0" * places if places > 0 else ""
    if "%" in text:
        return number, f"0{tail}%"
    if re.match(PLAIN_NUMBER, text.removesuffix("-")):
        is_general = decimals == decimals_kept and len(text) < 12
        return number, GENERAL if is_general else f"0{tail}"
    sign = _CURRENCY.search(text)
    unit = '"{}"'.format(sign[0].replace("\\", "₩")) if sign else ""
    is_after = sign and sign.start() > len(text) / 2 - 1
    return number, f"#,##0{tail}{unit}" if is_after else f"{unit}#,##0{tail}"


def _dates(texts: pl.Series, spelling: Spelling) -> Cells:
    plain = texts.str.contains(rf"{PLAIN_DAY} [0-9]{{2}}:[0-9]{{2}}:[0-5][0-9]$") & (
        texts.str.to_datetime("%Y-%m-%d %H:%M:%S", strict=False).dt.year() >= 1900
    ).fill_null(False)
    rest = _each(texts.set(plain, None), lambda text: _date(text, spelling))
    forms = rest.forms.set(plain, _MOMENT)
    return Cells("", texts.zip_with(plain, rest.texts), forms)


def _date(text: str, spelling: Spelling) -> Stored:
    days = spelling.dates(text) or [
        str(day) for day in [_serial_day(text)] if day and "." not in text
    ]
    if len(days) != 1 or days[0] < "1900":
        return None, None
    if ":" not in text:
        return days[0], _DAY
    clock = _CLOCK.search(text)
    if not clock or re.search(r":.*[-+]", text):  # a workbook has no time zones
        return None, None
    half = (clock[1] or clock[5] or "").lower()
    hour = int(clock[2]) % 12 + (12 if half in ("오후", "pm") else 0) if half else int(clock[2])
    form = _MOMENT if clock[4] else _MOMENT.removesuffix(":ss")
    return f"{days[0]} {hour:02}:{clock[3]}:{clock[4] or '00'}".removesuffix(" 00:00:00"), form


def _sure_days(cells: Cells) -> list[date]:
    texts = cells.texts.drop_nulls()
    sample = texts.gather_every(len(texts) // _SAMPLE + 1).unique(maintain_order=True)
    readings = (set(date_readings(text.strip()).values()) for text in sample)
    return sorted(min(days) for days in readings if len(days) == 1)


def _order(texts: pl.Series, sure: Sequence[date]) -> DateOrder | None:
    """`25.03.04` has its year first if only so do the column's days lie within about a year."""
    sample = texts.filter(texts.str.contains(r"^\d\d?[-./]")).head(_SAMPLE).to_list()
    if not sample or (order := date_order(sample)):
        return order if sample else None
    readings = list(filter(None, map(date_readings, sample)))
    orders: tuple[DateOrder, ...] = ("ymd", "dmy", "mdy")
    close = []
    for order in orders:
        days = [one[order] for one in readings if order in one]
        if days and len(days) == len(readings):
            days += sure[len(sure) // 2 :][:1]
            close += [order] if (max(days) - min(days)).days <= _A_YEAR else []
    has_short_year = not any(re.search(r"\d{4}", text) for text in sample)
    return close[0] if len(close) == 1 and has_short_year else None


def are_days(cells: Cells) -> pl.Series:
    return cells.forms.is_not_null() & cells.texts.str.contains(PLAIN_DAY).fill_null(False)


def evened(cells: Cells) -> Cells:
    """Plain whole numbers, or plain days, all in the format that most of them have."""
    counts = cells.forms.drop_nulls().value_counts(sort=True).rows()
    plain = [form for form, _ in sorted(counts, key=lambda c: (-c[1], c[0])) if _is_plain(form)]
    usual = next((form for form in plain if form != GENERAL), None)
    if len(plain) < 2 or usual is None:
        return cells
    fitting = r"^-?[0-9]+$" if format_of(usual).is_quantity else rf"{PLAIN_DAY}$"
    alike = cells.forms.is_in(plain) & cells.texts.str.contains(fitting)
    return cells._replace(forms=cells.forms.set(alike.fill_null(False), usual))


def _is_plain(form: str) -> bool:
    """It shows the whole of a day, or a number as it is."""
    if not format_of(form).is_quantity:
        return "y" in form.lower() and "d" in form.lower() and "h" not in form.lower()
    return format_of(form).shown(1234567).replace(",", "") == "1234567"
