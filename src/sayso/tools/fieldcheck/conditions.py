"""`when`: the rows that a rule is for."""

from collections.abc import Iterator

import polars as pl

from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.mistakes import needs, written_at
from sayso.tools.fieldcheck.schema import Condition
from sayso.tools.fieldcheck.terms import COMPARISONS, alike, among, column, literal

_TESTS = ("equals", "not_equals", "among", "not_in", "present", "gt", "gte", "lt", "lte")


def holds(when: Condition, columns: Columns) -> pl.Expr:
    """Never null. A blank differs from every value, and of an unfit value nothing is known."""
    with written_at(when):
        tests = list(_tests(when, when.field, columns)) if when.field is not None else []
        about_a_cell = any(getattr(when, key) is not None for key in _TESTS)
        if about_a_cell != (when.field is not None) or not (tests or when.all or when.any):
            raise needs("field + equals / in / present / gt / …")
    tests += [holds(inner, columns) for inner in when.all or []]
    if when.any:
        tests.append(pl.any_horizontal(holds(inner, columns) for inner in when.any))
    return pl.all_horizontal(tests).fill_null(False)


def _tests(when: Condition, name: str, columns: Columns) -> Iterator[pl.Expr]:
    def one_of(texts: list[str]) -> pl.Expr:
        found = among(columns, name, list(filter(None, texts)))
        return pl.when(columns.text(name).is_null()).then("" in texts).otherwise(found)

    if when.equals is not None:
        yield one_of([when.equals])
    if when.not_equals is not None:
        yield ~one_of([when.not_equals])
    if when.among is not None:
        yield one_of(when.among)
    if when.not_in is not None:
        yield ~one_of(when.not_in)
    if when.present is not None:
        yield columns.text(name).is_not_null() == when.present
    for sign, bound in ((">", when.gt), (">=", when.gte), ("<", when.lt), ("<=", when.lte)):
        if bound is not None:
            yield COMPARISONS[sign](*alike([column(columns, name), literal(bound)], ordered=True))
