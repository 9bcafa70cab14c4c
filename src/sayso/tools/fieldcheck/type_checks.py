"""Cells that are not of their column's type, and rows that are longer than the header."""

import calendar
import re
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from functools import partial

import polars as pl

from sayso.contract.language import particle, tr
from sayso.documents.tables.frames import EXTRA
from sayso.documents.tables.values import read_number, serial_date
from sayso.tools.fieldcheck.check import ACTUAL, Check, Hit, Verdict
from sayso.tools.fieldcheck.columns import Columns, as_typed, value_column
from sayso.tools.fieldcheck.fixes import perhaps
from sayso.tools.fieldcheck.schema import Kind, Rule
from sayso.tools.fieldcheck.terms import KIND_NAMES

_MYRIADS = {"천": 10**3, "만": 10**4, "십만": 10**5, "백만": 10**6, "천만": 10**7, "억": 10**8}


def type_checks(columns: Columns) -> Iterator[Check]:
    """Ask once the rules are built, as they may use a column as a number or a date."""
    for position, kind in columns.typed:
        yield Check(
            rule=Rule(id="schema.type"),
            columns=columns,
            position=position,
            picks=value_column(position, kind).is_null() & as_typed(position).is_not_null(),
            among_all=lambda unfit: unfit.filter(pl.col(ACTUAL).str.contains(r"\S")),
            explain=partial(_unfit, columns, position, kind),
        )
    yield Check(
        rule=Rule(id="schema.extra_cells"),
        columns=columns,
        position=len(columns.table.header) - 1,
        picks=pl.col(EXTRA).is_not_null(),
        details={EXTRA: pl.col(EXTRA)},
        among_all=lambda long: long.filter(pl.col(EXTRA).str.contains(r"\S")),
        explain=_too_long,
    )


def _too_long(hit: Hit) -> Verdict:
    extra = hit[EXTRA]
    return Verdict(
        tr(
            f"The row has more cells than the header: '{extra}' comes after this last one.",
            f"머리글보다 칸이 많은 행입니다. 마지막 열 뒤에 값이 더 있습니다: '{extra}'",
        ),
        "",
        tr(
            'A separator inside a value shifts the rest. Put that value in "quotes".',
            '값 안의 구분 기호 때문에 칸이 밀렸을 수 있습니다. 그 값을 "큰따옴표"로 감싸세요.',
        ),
    )


def _unfit(columns: Columns, position: int, kind: Kind, hit: Hit) -> Verdict:
    name, text, spelling = columns.table.header[position], hit[ACTUAL], columns.spellings[position]
    readings = spelling.dates(text) if kind == "date" else spelling.numbers(text)
    if len(readings) > 1:
        either = " / ".join(readings)
        setting = "`order: ymd`, `dmy`, `mdy`" if kind == "date" else "`decimal: '.'`, `','`"
        return Verdict(
            tr(f"{name} is ambiguous: {either}", f"{name} 값이 여러 뜻으로 읽힙니다: {either}"),
            kind,
            tr(
                f"Write it like {readings[0]}, or give its field one of these: {setting}",
                f"{readings[0]}처럼 쓰거나, `fields`의 이 열에 다음 중 하나를 적으세요: {setting}",
            ),
            "schema.ambiguous",
        )
    wanted = str(KIND_NAMES[kind])
    fix = _sheet_fix(text) or (_date_fix(text) if kind == "date" else _number_fix(text, kind))
    return Verdict(
        tr(
            f"{name} is not {wanted}.", f"{name} 값이 {wanted}{particle(wanted, '이/가')} 아닙니다."
        ),
        kind,
        fix,
    )


def _sheet_fix(text: str) -> str:
    if text.startswith("="):
        return tr(
            "The formula has no saved result. Open the file in a spreadsheet and save it.",
            "수식의 계산 결과가 저장되어 있지 않습니다. 스프레드시트에서 열어 다시 저장하세요.",
        )
    if re.fullmatch(r"#[A-Z/0]+[!?]?", text):
        return tr(f"Mend the formula that gives {text}.", f"{text} 오류를 내는 수식을 고치세요.")
    return ""


def _date_fix(text: str) -> str:
    if day := serial_date(text):
        return tr(
            f"That is a spreadsheet's number for {day}. Give the cell a date format.",
            f"스프레드시트에서 {day}에 해당하는 일련번호입니다. 셀 서식을 날짜로 바꾸세요.",
        )
    parts = re.fullmatch(r"([12]\d{3})\D{0,2}(0?[1-9]|1[0-2])\D{0,2}(29|3\d)\D?", text)
    if parts:
        month, days = (
            f"{parts[1]}-{parts[2]:0>2}",
            calendar.monthrange(*map(int, parts.group(1, 2)))[1],
        )
        return tr(
            f"That month ends on {month}-{days}.", f"그 달의 마지막 날은 {month}-{days}입니다."
        )
    return tr("Write a date like 2024-01-05.", "2024-01-05처럼 날짜를 쓰세요.")


def _number_fix(text: str, kind: Kind) -> str:
    found = re.fullmatch(r"[^\d-]*(-?\d[\d,. ]{0,24}?) ?(\D*)", text)
    number = found and (read_number(found[1]) or read_number(found[1], ","))
    if not (found and number):
        return tr("Write a number, or leave the cell empty.", "숫자를 쓰거나 칸을 비우세요.")
    value = Decimal(number) * _MYRIADS.get(found[2].removesuffix("원").strip(), 1)
    if kind == "integer":
        value = value.to_integral_value(ROUND_HALF_UP)
    return perhaps(f"{value.normalize():f}")
