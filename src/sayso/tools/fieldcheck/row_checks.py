"""Rules about how the cells of one row go together."""

from datetime import date

import polars as pl

from sayso.contract.language import tr
from sayso.tools.fieldcheck import schema, terms
from sayso.tools.fieldcheck.check import Check, Hit, Verdict, check_of
from sayso.tools.fieldcheck.columns import Columns, as_typed
from sayso.tools.fieldcheck.conversion import shown
from sayso.tools.fieldcheck.expression import compile_assertion
from sayso.tools.fieldcheck.fixes import make_it, relation
from sayso.tools.fieldcheck.mistakes import needs

TARGET = "target"


def compare(rule: schema.Compare, columns: Columns) -> Check:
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
    return check_of(
        rule, columns, rule.left, fails, lambda hit: _unmet(claim, rule.op, hit), target=right
    )


def sum_equals(rule: schema.SumEquals, columns: Columns) -> Check:
    if not rule.parts:
        raise needs("parts")
    total, *parts = (terms.column(columns, name).be("number") for name in (rule.total, *rule.parts))
    added = pl.sum_horizontal(parts, ignore_nulls=False)
    claim = f"{rule.total} = {' + '.join(rule.parts)}"
    fails = differ(total, added, rule.tolerance)
    return check_of(
        rule, columns, rule.total, fails, lambda hit: _unmet(claim, "=", hit), target=added
    )


def differ(one: pl.Expr, other: pl.Expr, tolerance: str) -> pl.Expr:
    """A tolerance such as `1%` is a share of `other`."""
    allowed = terms.literal(tolerance).be("number")
    return (one - other).abs() > (allowed * other if "%" in tolerance else allowed).abs()


def expression(rule: schema.Expression, columns: Columns) -> Check:
    assertion = compile_assertion(rule.assertion, columns)
    claim = " ".join(rule.assertion.split())
    details = {f"cell {name}": as_typed(columns.position(name)) for name in assertion.columns}

    def explain(hit: Hit) -> Verdict:
        cells = ", ".join(f"{name}={hit[f'cell {name}'] or ''}" for name in assertion.columns)
        if hit.get(TARGET) is not None:
            return _unmet(f"{claim} ({cells})", assertion.sign, hit)
        look = tr(f"Check these cells: {cells}", f"다음 값을 확인하세요: {cells}")
        return Verdict(_does_not_hold(claim), claim, look)

    if assertion.target is not None:
        details[TARGET] = assertion.target
    return check_of(rule, columns, assertion.subject, assertion.fails, explain, **details)


def _unmet(claim: str, sign: str, hit: Hit) -> Verdict:
    target = shown(hit[TARGET])
    wanted = relation(sign, target, dates=isinstance(hit[TARGET], date))
    expected = target if sign in ("==", "=") else f"{sign} {target}"
    return Verdict(_does_not_hold(claim), expected, make_it(wanted))


def _does_not_hold(claim: str) -> str:
    return tr(f"This does not hold: {claim}", f"조건에 맞지 않습니다: {claim}")
