"""From a rules file and a file to what is wrong with its tables."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

import polars as pl

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.documents.model import Source
from sayso.documents.yaml_nodes import Mistakes
from sayso.tools.fieldcheck import caveats, cell_checks, row_checks, schema, table_checks
from sayso.tools.fieldcheck.check import Check
from sayso.tools.fieldcheck.choice import Choice, LeftOut
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.conditions import holds
from sayso.tools.fieldcheck.mistakes import written_at
from sayso.tools.fieldcheck.others import Finder, OtherTables, stand_in
from sayso.tools.fieldcheck.row_shapes import add_doubts, long_rows
from sayso.tools.fieldcheck.rulebook import named_columns
from sayso.tools.fieldcheck.schema import AnyRule, RulesFile
from sayso.tools.fieldcheck.tally import Tally
from sayso.tools.fieldcheck.totals import Totals
from sayso.tools.fieldcheck.type_checks import type_checks


class Checked(NamedTuple):
    columns: Columns
    unchecked_totals: list[str]


class Outcome(NamedTuple):
    checked: list[Checked]
    left_out: list[LeftOut]
    tally: Tally

    @property
    def records(self) -> int:
        return sum(one.columns.records for one in self.checked)


def validate(book: RulesFile, find: Finder, data: Source, choice: Choice, limit: int) -> Outcome:
    """Counts every failure, and keeps enough of them to show the first `limit`."""
    tally = Tally(limit)
    others = OtherTables(book, find, data, tally)
    try:
        tables = (Columns(table, number=at) for at, table in enumerate(choice.tables()))
        checked = [_run(book, columns, others, tally) for columns in tables]
        return Outcome(checked, choice.left_out, tally)
    except pl.exceptions.ComputeError as error:
        if "overflow" not in str(error):
            raise
        raise InputError(
            tr("A calculation goes past 28 digits.", "계산 결과가 28자리를 넘습니다."),
            tr(
                "Look for a code or a card number in a column of amounts: a `max` will find it.",
                "금액 열에 코드나 카드 번호가 들어갔는지 확인하세요. `max`로 찾을 수 있습니다.",
            ),
            rule_id="input.too_large",
        ) from error


def try_rules(book: RulesFile, find: Finder) -> None:
    """Raise what can be known to be wrong with the rules before there is any data."""
    tally = Tally(1)
    _run(book, Columns(stand_in(named_columns(book))), OtherTables(book, find, None, tally), tally)


def _run(book: RulesFile, columns: Columns, others: OtherTables, tally: Tally) -> Checked:
    checks: list[Check] = []
    with Mistakes() as mistakes:
        columns.declare(book.fields, mistakes)
        others.check(mistakes)
        for rule in book.rules:
            with mistakes.attempt(), written_at(rule):
                for check in _checks(rule, columns, others):
                    if rule.when:
                        check.picks &= holds(rule.when, columns)
                    checks.append(check)
    checks = [*type_checks(columns), long_rows(columns), *checks, *caveats.number_readings(columns)]
    totals = Totals(columns)
    for batch in track(tally.run(columns, checks), tr("Checking", "검사 중")):
        totals.see(batch)
    totals.check(tally)
    add_doubts(columns, tally)
    return Checked(columns, totals.unchecked)


def _checks(rule: AnyRule, columns: Columns, others: OtherTables) -> Iterator[Check]:
    match rule:
        case schema.Required():
            yield from cell_checks.required(rule, columns)
        case schema.Range():
            yield cell_checks.within_range(rule, columns)
        case schema.Length():
            yield cell_checks.length(rule, columns)
        case schema.Pattern():
            yield cell_checks.pattern(rule, columns)
        case schema.Enum():
            yield cell_checks.one_of_values(rule, rule.values, columns)
        case schema.Compare():
            yield from row_checks.compare(rule, columns)
        case schema.SumEquals():
            yield row_checks.sum_equals(rule, columns)
        case schema.Expression():
            yield from row_checks.expression(rule, columns)
        case schema.Unique():
            yield table_checks.unique(rule, columns)
        case schema.Reference():
            yield table_checks.reference(rule, columns, others)
        case schema.AggregateEquals():
            yield table_checks.aggregate_equals(rule, columns, others)
        case _:
            assert_never(rule)
