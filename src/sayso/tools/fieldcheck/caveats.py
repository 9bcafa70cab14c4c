"""Findings about rows that a rule could not judge, or judged on an assumption."""

from collections.abc import Callable, Iterator, Sequence

import polars as pl

from sayso.contract.language import tr
from sayso.contract.report import Severity
from sayso.documents.choices import listed
from sayso.documents.tables.frames import ROW
from sayso.tools.fieldcheck.check import Check, Hit, Verdict
from sayso.tools.fieldcheck.clocks import half_zoned
from sayso.tools.fieldcheck.columns import Columns, value_column
from sayso.tools.fieldcheck.conversion import PLACES
from sayso.tools.fieldcheck.schema import Rule
from sayso.tools.fieldcheck.terms import Term

ROWS_NAMED = 10
_TOO_FINE = (
    rf"[.,][0-9]{{{PLACES}}}[0-9]*[1-9]|[eE]-(?:1[1-9]|[2-9][0-9])|[.,][0-9]{{3,}}[eE]-0?[89]"
)


def caveat(
    rule_id: str,
    severity: Severity,
    columns: Columns,
    position: int,
    picks: pl.Expr,
    message: Callable[[str], str],
    suggestion: str,
) -> Check:
    """One finding, at the first of the rows that `picks`. `message` is given their numbers."""

    def gathered(rows: pl.DataFrame) -> pl.DataFrame:
        named = listed(map(str, rows[ROW].head(ROWS_NAMED + 1)), ROWS_NAMED)
        return rows.head(1).with_columns(rows=pl.lit(named))

    def explain(hit: Hit) -> Verdict:
        return Verdict(message(hit["rows"]), "", suggestion, shows_cell=False)

    return Check(Rule(id=rule_id, severity=severity), columns, position, explain, picks, gathered)


def _unchecked(
    rule: Rule, columns: Columns, name: str, picks: pl.Expr, why: Callable[[str], str], fix: str
) -> Check:
    severity: Severity = "info" if rule.severity == "info" else "warning"
    return caveat("rule.unchecked", severity, columns, columns.position(name), picks, why, fix)


def blank_operand(rule: Rule, columns: Columns, name: str, claim: str, picks: pl.Expr) -> Check:
    def message(rows: str) -> str:
        return tr(
            f"Not checked where {name} is empty (rows {rows}): {claim}",
            f"{name} 칸이 비어 있어 검사하지 못했습니다 ({rows}행): {claim}",
        )

    fix = tr(f"Fill in {name}.", f"{name} 값을 입력하세요.")
    check = _unchecked(rule, columns, name, picks, message, fix)
    check.only_where = columns.text(name).is_null()
    return check


def missing_zone(rule: Rule, columns: Columns, sides: Sequence[Term]) -> Iterator[Check]:
    """Where two columns of dates are compared."""
    one, other = sides
    if one.is_column and other.is_column and one.clock and other.clock:
        names = f"{one.name}, {other.name}"

        def message(rows: str) -> str:
            return tr(
                f"Only one of {names} has a time zone, so they were compared as written "
                f"(rows {rows}).",
                f"{names} 중 한쪽에만 시간대가 있어 적힌 시각 그대로 비교했습니다 ({rows}행).",
            )

        fix = tr("Give both a zone, such as +09:00.", "양쪽 모두 +09:00처럼 시간대를 적으세요.")
        picks = half_zoned(one.clock(), other.clock())
        yield _unchecked(rule, columns, one.name, picks, message, fix)


def number_readings(columns: Columns) -> Iterator[Check]:
    """Numbers that were rounded, and those whose ▲ may mean a rise."""
    for position in {at: None for at, kind in columns.typed if kind != "date"}:
        kind = next(kind for at, kind in columns.typed if at == position and kind != "date")
        yield from _number_readings(columns, position, value_column(position, kind).is_not_null())


def _number_readings(columns: Columns, position: int, is_read: pl.Expr) -> Iterator[Check]:
    name = columns.table.header[position]
    yield caveat(
        "value.rounded",
        "info",
        columns,
        position,
        columns.matches(position, _TOO_FINE, ".,eE") & is_read,
        lambda rows: tr(
            f"{name} was rounded to {PLACES} decimals before it was checked (rows {rows}).",
            f"{name} 값은 소수 {PLACES}자리로 반올림해 검사했습니다 ({rows}행).",
        ),
        tr(
            "If the later digits matter, use a smaller unit.",
            "그 아래 자리가 중요하다면 더 작은 단위로 적으세요.",
        ),
    )
    yield caveat(
        "value.sign",
        "info",
        columns,
        position,
        columns.matches(position, "^▲", "▲") & is_read,
        lambda rows: tr(
            f"In {name}, ▲ was read as a minus sign (rows {rows}).",
            f"{name} 값의 ▲는 음수로 읽었습니다 ({rows}행).",
        ),
        tr("If it means a rise, write + instead.", "증가를 뜻한다면 +로 적으세요."),
    )
