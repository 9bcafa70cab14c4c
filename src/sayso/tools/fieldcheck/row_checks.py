"""Rules about how the cells of one row go together."""

from collections.abc import Iterator
from datetime import date

import polars as pl

from sayso.contract.language import tr
from sayso.tools.fieldcheck import caveats, schema, terms
from sayso.tools.fieldcheck.check import Check, Hit, Verdict, check_of
from sayso.tools.fieldcheck.columns import Columns, as_typed
from sayso.tools.fieldcheck.conversion import shown
from sayso.tools.fieldcheck.expression import compile_assertion
from sayso.tools.fieldcheck.fixes import make_it, relation
from sayso.tools.fieldcheck.mistakes import needs

TARGET = "target"


def compare(rule: schema.Compare, columns: Columns) -> Iterator[Check]:
    if rule.right is not None and rule.value is None:
        other = terms.column(columns, rule.right)
    elif rule.value is not None and rule.right is None:
        other = terms.literal(rule.value)
    else:
        raise needs(tr("either right or value", "right와 value 중 하나"))
    sides = [terms.column(columns, rule.left), other]
    left, right = terms.alike(sides, ordered=terms.is_ordering(rule.op))
    claim = f"{rule.left} {rule.op} {rule.right or rule.value}"
    fails = ~terms.COMPARISONS[rule.op](left, right)
    yield check_of(
        rule, columns, rule.left, fails, lambda hit: _unmet(claim, rule.op, hit), target=right
    )
    if terms.common_kind(sides, ordered=terms.is_ordering(rule.op)) == "date":
        yield from caveats.missing_zone(rule, columns, sides)


def sum_equals(rule: schema.SumEquals, columns: Columns) -> Check:
    if not rule.parts:
        raise needs("parts")
    total = terms.column(columns, rule.total).be("number")
    parts = (terms.blank_as_zero(columns, terms.column(columns, name)) for name in rule.parts)
    added = pl.sum_horizontal(parts, ignore_nulls=False)
    claim = f"{rule.total} = {' + '.join(rule.parts)}"
    fails = differ(total, added, rule.tolerance)

    def explain(hit: Hit) -> Verdict:
        return _unmet(claim, "=", hit, _blanks(rule.parts, hit))

    details = _cells(columns, rule.parts)
    return check_of(rule, columns, rule.total, fails, explain, target=added, **details)


def differ(one: pl.Expr, other: pl.Expr, tolerance: str) -> pl.Expr:
    """A tolerance such as `1%` is a share of `other`."""
    allowed = terms.literal(tolerance).be("number")
    return (one - other).abs() > (allowed * other if "%" in tolerance else allowed).abs()


def expression(rule: schema.Expression, columns: Columns) -> Iterator[Check]:
    assertion = compile_assertion(rule.assertion, columns)
    claim = " ".join(rule.assertion.split())
    details = _cells(columns, assertion.columns)

    def explain(hit: Hit) -> Verdict:
        cells = ", ".join(f"{name}={hit[f'cell {name}'] or ''}" for name in assertion.columns)
        if hit.get(TARGET) is not None:
            return _unmet(f"{claim} ({cells})", assertion.sign, hit, _blanks(assertion.parts, hit))
        look = tr(f"Check these cells: {cells}", f"다음 값을 확인하세요: {cells}")
        return Verdict(_does_not_hold(claim), claim, look)

    if assertion.target is not None:
        details[TARGET] = assertion.target
    yield check_of(rule, columns, assertion.subject, assertion.fails, explain, **details)
    for name, picks in assertion.unjudged.items():
        yield caveats.blank_operand(rule, columns, name, claim, picks)
    for sides in assertion.dates:
        yield from caveats.missing_zone(rule, columns, sides)


def _cells(columns: Columns, names: list[str]) -> dict[str, pl.Expr]:
    return {f"cell {name}": as_typed(columns.position(name)) for name in names}


def _blanks(names: list[str], hit: Hit) -> str:
    return ", ".join(name for name in names if not (hit[f"cell {name}"] or "").strip())


def _unmet(claim: str, sign: str, hit: Hit, blanks: str = "") -> Verdict:
    target = shown(hit[TARGET])
    fix = make_it(relation(sign, target, dates=isinstance(hit[TARGET], date)))
    if blanks:
        fix = tr(
            f"Fill in {blanks}, which counts as 0 while it is empty, or correct this cell.",
            f"비어 있는 {blanks} 칸은 0으로 계산했습니다. 그 칸을 채우거나 이 값을 고치세요.",
        )
    expected = target if sign in ("==", "=") else f"{sign} {target}"
    return Verdict(_does_not_hold(claim), expected, fix)


def _does_not_hold(claim: str) -> str:
    return tr(f"This does not hold: {claim}", f"조건에 맞지 않습니다: {claim}")
