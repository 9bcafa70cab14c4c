"""Rules about one cell at a time."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import polars as pl

from sayso.contract.language import tr
from sayso.documents.choices import listed
from sayso.tools.fieldcheck import schema, terms
from sayso.tools.fieldcheck.check import ACTUAL, Check, Hit, Verdict, check_of
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.conversion import shown, tidy_text
from sayso.tools.fieldcheck.fixes import Allowed, make_it, perhaps, relation, respellings
from sayso.tools.fieldcheck.functions import whole_match
from sayso.tools.fieldcheck.mistakes import BadRule, needs
from sayso.tools.fieldcheck.pattern_words import in_words


def required(rule: schema.Required, columns: Columns) -> Iterator[Check]:
    if not rule.fields:
        raise needs("fields")
    for name in rule.fields:
        columns.required.add(columns.position(name))
        yield check_of(rule, columns, name, columns.text(name).is_null(), partial(_blank, name))


def _blank(name: str, hit: Hit) -> Verdict:
    return Verdict(
        tr(f"{name} is empty.", f"{name} 칸이 비어 있습니다."),
        tr("a value", "값"),
        tr(f"Fill in {name}.", f"{name} 값을 입력하세요."),
    )


def within_range(rule: schema.Range, columns: Columns) -> Check:
    name = rule.field
    bounds = {sign: text for sign, text in ((">=", rule.min), ("<=", rule.max)) if text is not None}
    cell = terms.column(columns, name)
    kind = terms.common_kind([cell, *map(terms.literal, bounds.values())], ordered=True)
    kind = "number" if kind == "string" else kind
    limits = {sign: terms.constant(text, kind) for sign, text in bounds.items()}
    # A limit with a time of day is given as it was written, with its zone.
    said = {s: text if ":" in text else shown(limits[s]) for s, text in bounds.items()}

    def explain(sign: str, expected: str, hit: Hit) -> Verdict:
        wanted = relation(sign, said[sign], dates=kind == "date")
        message = tr(f"{name} is out of range.", f"{name} 값이 범위를 벗어났습니다.")
        return Verdict(message, expected, make_it(wanted))

    def sides(limit: terms.Term) -> list[pl.Expr]:
        return terms.moments([cell, limit]) if kind == "date" else [cell.be(kind), limit.be(kind)]

    _check_limits(limits)
    inside = {s: terms.COMPARISONS[s](*sides(terms.literal(text))) for s, text in bounds.items()}
    return _bounded(rule, columns, inside, said, explain)


def length(rule: schema.Length, columns: Columns) -> Check:
    name = rule.field
    limits = {sign: size for sign, size in ((">=", rule.min), ("<=", rule.max)) if size is not None}

    def explain(sign: str, expected: str, hit: Hit) -> Verdict:
        size = hit["measure"]
        off = abs(size - limits[sign])
        return Verdict(
            tr(f"{name} has a length of {size}.", f"{name} 값의 길이가 {size}자입니다."),
            tr(f"length {expected}", f"길이 {expected}"),
            tr(f"Make it {off} longer.", f"{off}자 더 쓰세요.")
            if sign == ">="
            else tr(f"Make it {off} shorter.", f"{off}자 줄이세요."),
        )

    _check_limits(limits)
    size = columns.fit_text(name).str.len_chars()
    inside = {sign: terms.COMPARISONS[sign](size, limit) for sign, limit in limits.items()}
    said = {sign: str(limit) for sign, limit in limits.items()}
    return _bounded(rule, columns, inside, said, explain, measure=size)


def _check_limits(limits: dict[str, Any]) -> None:
    if not limits:
        raise needs("min / max")
    if len(limits) == 2 and limits[">="] > limits["<="]:
        raise BadRule(
            tr("min is greater than max.", "min이 max보다 큽니다."),
            tr("Swap them.", "두 값을 맞바꾸세요."),
        )


def _bounded(
    rule: schema.Range | schema.Length,
    columns: Columns,
    inside: dict[str, pl.Expr],
    limits: dict[str, str],
    explain: Callable[[str, str, Hit], Verdict],
    **details: pl.Expr,
) -> Check:
    """`explain` is told which limit was passed, and the whole range in short."""
    expected = " ~ ".join(limits.values()) if len(limits) == 2 else " ".join(*limits.items())

    def passed(hit: Hit) -> Verdict:
        return explain(next(sign for sign in limits if not hit[sign]), expected, hit)

    fails = ~pl.all_horizontal(inside.values())
    return check_of(rule, columns, rule.field, fails, passed, **inside, **details)


def pattern(rule: schema.Pattern, columns: Columns) -> Check:
    name, whole = rule.field, whole_match(rule.regex)
    words = in_words(rule.regex)

    @cache
    def advice() -> str:
        sample = pl.Series(columns.sample(columns.position(name), 20), dtype=pl.String)
        if form := next(iter(sample.filter(sample.str.contains(whole))), words):
            return tr(f"Write it in this form: {form}", f"다음 형식으로 쓰세요: {form}")
        return tr(
            f"Write it in this form: {rule.regex}", f"{rule.where}에 정한 형식에 맞게 쓰세요."
        )

    def explain(hit: Hit) -> Verdict:
        others = pl.Series(list(respellings(tidy_text(hit[ACTUAL]))))
        fitting = others.filter(others.str.contains(whole))
        return Verdict(
            tr(f"{name} is not in the right form.", f"{name} 값의 형식이 맞지 않습니다."),
            tr(rule.regex, words or "규칙에 정한 형식"),
            perhaps(fitting[0]) if len(fitting) else advice(),
        )

    return check_of(rule, columns, name, ~columns.fit_text(name).str.contains(whole), explain)


def one_of_values(
    rule: schema.Enum | schema.Reference, values: list[str], columns: Columns
) -> Check:
    name, every = rule.field, listed(values)
    if not values:
        raise needs("values")
    allowed = Allowed(pl.Series(values))

    def explain(hit: Hit) -> Verdict:
        near = allowed.nearest(tidy_text(hit[ACTUAL]))
        return Verdict(
            tr(f"{name} is not an allowed value.", f"{name}에 쓸 수 없는 값입니다."),
            every,
            perhaps(near) if near else tr(f"Use one of: {every}", f"쓸 수 있는 값: {every}"),
        )

    return check_of(rule, columns, name, ~terms.among(columns, name, values), explain)
