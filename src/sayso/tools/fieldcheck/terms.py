"""Values with a kind, from which comparisons, conditions and expressions are built."""

import operator
from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any, Literal, NamedTuple

import polars as pl

from sayso.contract.language import Text, tr
from sayso.documents.tables.values import read_dates, read_number
from sayso.tools.fieldcheck.clocks import ONLY_A_TIME, Clock, on_first_clock, read_clocks
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.conversion import (
    NUMBER,
    PLACES,
    Spelling,
    converted,
    likely_kind,
    shown,
    tidy_text,
)
from sayso.tools.fieldcheck.mistakes import BadRule
from sayso.tools.fieldcheck.texts import Texts

TermKind = Literal["string", "number", "date", "truth"]

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq, "=": operator.eq, "!=": operator.ne, "<>": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
KIND_NAMES = {
    "string": Text("text", "글자"),
    "number": Text("a number", "숫자"),
    "integer": Text("a whole number", "정수"),
    "date": Text("a date", "날짜"),
    "truth": Text("a condition", "조건"),
}


class Term(NamedTuple):
    """A term that is not `fixed` takes its kind from its use, and `kind` is only how it looks."""

    name: str
    kind: TermKind | None
    fixed: bool
    build: Callable[[Any], pl.Expr]  # given the kind
    clock: Callable[[], Clock] | None = None  # where it may have a time of day
    is_column: bool = False

    def be(self, kind: TermKind) -> pl.Expr:
        if (self.fixed or kind == "truth") and kind != self.kind:
            if kind == "string" and self.kind != "truth":
                return self.build(kind)
            raise _not_a(self.name, kind)
        return self.build(kind)


def computed(kind: TermKind, expression: pl.Expr, name: str = "") -> Term:
    def build(wanted: TermKind) -> pl.Expr:
        if wanted != kind:
            raise _not_a(name, wanted)
        return expression

    return Term(name, kind, True, build)


def column(columns: Columns, name: str) -> Term:
    declared = columns.declared(name)
    kind = declared or columns.guess(name)
    kind = "number" if kind == "integer" else kind

    def build(wanted: Any) -> pl.Expr:
        return columns.fit_text(name) if wanted == "string" else columns.value(name, wanted)

    return Term(name, kind, declared is not None, build, partial(columns.clock, name), True)


def blank_as_zero(columns: Columns, cell: Term) -> pl.Expr:
    """A column as a part of a sum. It is null only where its value is not a number."""
    is_blank = columns.text(cell.name).is_null()
    return pl.when(is_blank).then(pl.lit(0, NUMBER)).otherwise(cell.be("number"))


def literal(text: str) -> Term:
    kind = "date" if text == "today" else likely_kind([text])
    kind = "number" if kind == "integer" else kind
    clock = partial(_literal_clock, text) if ":" in text else None
    return Term(f"'{text}'", kind, False, partial(_lit, text), clock)


def _literal_clock(text: str) -> Clock:
    parts = read_clocks(Texts(pl.Series([text]))).row(0)
    return Clock(*(pl.lit(part, pl.Duration()) for part in parts))


def _lit(text: str, kind: TermKind) -> pl.Expr:
    return lit(constant(text, kind))


def lit(value: object) -> pl.Expr:
    # Given a Decimal itself, polars would import numpy.
    return pl.lit(f"{value:f}").cast(NUMBER) if isinstance(value, Decimal) else pl.lit(value)


def constant(text: str, kind: str) -> Any:
    """A value from a rules file."""
    if kind == "string":
        return tidy_text(text)
    if kind == "date":
        days = [date.today()] if text == "today" else read_dates(text)
        if len(days) == 1:
            return days[0]
    elif (number := read_number(text)) and len(number.partition(".")[0]) <= 38 - PLACES:
        return Decimal(number)
    raise _not_a(f"'{text}'", kind)


def common_kind(terms: Sequence[Term], *, ordered: bool) -> TermKind:
    """The kind in which to compare `terms`. Without a declared one, equality is one of text."""
    if fixed := [term.kind for term in terms if term.fixed and term.kind]:
        if other := next((t for t in terms if t.fixed and t.kind != fixed[0]), None):
            raise _not_a(other.name, fixed[0])
        return fixed[0]
    looks = {term.kind for term in terms} - {None}
    if "string" in looks and not ordered:
        return "string"
    return "date" if "date" in looks else "number" if "number" in looks else "string"


def alike(terms: Sequence[Term], *, ordered: bool) -> list[pl.Expr]:
    """`terms` as one kind. Times are given in the zone of the first."""
    kind = common_kind(terms, ordered=ordered)
    if kind == "date":
        return moments(terms)
    values = [term.be(kind) for term in terms]
    if kind != "string" or not ordered or not (clocks := _clocks(terms)):
        return values
    # So that 9:00 comes before 10:00, and that before 1:00 PM.
    are_times = pl.all_horizontal(value.str.contains(ONLY_A_TIME) for value in values)
    times = on_first_clock([pl.lit(date(2000, 1, 1))] * len(terms), clocks)
    return [
        pl.when(are_times)
        .then(time.dt.strftime("%H:%M:%S").str.strip_suffix(":00"))
        .otherwise(value.str.replace(r"^(\d:\d\d)", "0$1"))
        for value, time in zip(values, times, strict=True)
    ]


def moments(terms: Sequence[Term]) -> list[pl.Expr]:
    """`terms` as dates. The time of day counts only where each of them has one."""
    days, clocks = [term.be("date") for term in terms], _clocks(terms)
    return on_first_clock(days, clocks) if clocks else days


def _clocks(terms: Sequence[Term]) -> list[Clock]:
    makers = [term.clock for term in terms if term.clock]
    return [make() for make in makers] if len(makers) == len(terms) else []


def is_ordering(sign: str) -> bool:
    return COMPARISONS[sign] not in (operator.eq, operator.ne)


def among(columns: Columns, name: str, texts: Sequence[str]) -> pl.Expr:
    """Whether the cell is one of `texts`. Null if it is blank, or not of its declared type."""
    kind = columns.declared(name)
    if kind and kind != "string":
        plain = pl.Series([shown(constant(text, kind)) for text in texts], dtype=pl.String)
        return columns.value(name).is_in(converted(plain, kind, Spelling()).implode())
    # A spreadsheet shows TRUE for what YAML and JSON call true.
    flags = [text.lower() for text in texts if text.lower() in ("true", "false")]
    spelled = [*map(tidy_text, texts), *flags, *map(str.upper, flags), *map(str.title, flags)]
    found = columns.text(name).is_in(pl.Series(spelled, dtype=pl.String).implode())
    if not kind and likely_kind(list(texts), 0.999) == "number" == columns.guess(name):
        numbers = converted(pl.Series(texts), "number", Spelling())
        same = columns.value(name, "number", reported=False)
        found |= same.is_in(numbers.implode()).fill_null(False)
    return found


def _not_a(name: str, kind: str) -> BadRule:
    wanted = KIND_NAMES[kind]
    return BadRule(
        tr(
            f"{name or 'Part of this'} is used as {wanted}, but is not that.",
            f"{wanted} 자리에 다른 종류의 값이 있습니다: {name}".rstrip(": "),
        ),
        tr(
            "Check the column's `type` under `fields`. Write a date like 2024-01-05.",
            "`fields`에 적은 `type`을 확인하세요. 날짜는 2024-01-05처럼 쓰세요.",
        ),
    )
