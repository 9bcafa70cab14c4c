"""Cells that are not of their column's type."""

import calendar
import re
from collections.abc import Iterator
from functools import partial

import polars as pl

from sayso.contract.language import particle, tr
from sayso.documents.tables.values import read_number, serial_date
from sayso.tools.fieldcheck.check import ACTUAL, Check, Hit, Verdict
from sayso.tools.fieldcheck.columns import Columns, as_typed, value_column
from sayso.tools.fieldcheck.conversion import PLACES, shown
from sayso.tools.fieldcheck.fixes import meant_number, perhaps
from sayso.tools.fieldcheck.schema import Kind, Rule
from sayso.tools.fieldcheck.terms import KIND_NAMES

_NO_VALUE = re.compile(r"(?i)[-–—]+|n/?a|none|null|없음|해당 ?없음")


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


def _unfit(columns: Columns, position: int, kind: Kind, hit: Hit) -> Verdict:
    name, text, spelling = columns.table.header[position], hit[ACTUAL], columns.spellings[position]
    readings = spelling.dates(text) if kind == "date" else spelling.numbers(text)
    wanted = str(KIND_NAMES[kind])
    expected = tr(kind, wanted)
    if len(readings) > 1:
        either = " / ".join(readings)
        setting = "`order: ymd`, `dmy`, `mdy`" if kind == "date" else "`decimal: '.'`, `','`"
        return Verdict(
            tr(f"{name} is ambiguous: {either}", f"{name} 값이 여러 뜻으로 읽힙니다: {either}"),
            expected,
            tr(
                f"Write the one that is meant, or give its field one of these: {setting}",
                f"맞는 값으로 고쳐 쓰거나, 규칙 파일의 이 열에 다음 중 하나를 적으세요: {setting}",
            ),
            "schema.ambiguous",
        )
    fix = _sheet_fix(text) or (_date_fix(text) if kind == "date" else _number_fix(text, kind))
    if _NO_VALUE.fullmatch(text.strip()) and position not in columns.required:
        fix += tr(" If there is none, leave the cell empty.", " 값이 없다면 칸을 비워 두세요.")
    return Verdict(
        tr(
            f"{name} is not {wanted}.", f"{name} 값이 {wanted}{particle(wanted, '이/가')} 아닙니다."
        ),
        expected,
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
    if len(re.sub(r"\D", "", text.partition(".")[0])) > 38 - PLACES:
        return tr(
            f"A number has at most {38 - PLACES} digits. If this is a code, its column is text.",
            f"숫자는 {38 - PLACES}자리까지 읽습니다. 코드라면 이 열을 글자로 검사하세요.",
        )
    value = meant_number(text)
    if value is not None and (kind == "number" or value == value.to_integral_value()):
        return perhaps(shown(value))
    if ("." in text or "," in text) and read_number(text, ","):
        return tr(
            "A point is read as the decimal mark. If a comma is, give its field `decimal: ','`.",
            "점(.)은 소수점으로 읽습니다. 쉼표가 소수점이라면 규칙에 `decimal: ','`를 적으세요.",
        )
    if kind == "integer":
        return tr("Write a whole number, in digits only.", "소수점 없이 숫자만 쓰세요.")
    return tr("Write it in digits only, like 1234.5.", "1234.5처럼 숫자만 쓰세요.")
