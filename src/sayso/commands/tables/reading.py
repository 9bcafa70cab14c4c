"""From a selection to one stack of records, with what a person should know of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from sayso.commands.batch.inputs import Chosen, inputs_of, left_out_results, own_outputs, skipped
from sayso.commands.common.outputs import with_findings
from sayso.commands.common.table_files import is_table_file
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Result
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.ranks import natural_order
from sayso.commands.tables.options import DECIMAL_MARKS
from sayso.contract.errors import UsageError
from sayso.contract.language import counted, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.tables.values import date_readings, read_number
from sayso.tools.tables import remarks
from sayso.tools.tables.gathering import LEFT_OUT, Wishes, gather
from sayso.tools.tables.no_rows import held, likely_conditions
from sayso.tools.tables.stack import NoColumn, Stack
from sayso.workspace.entry import Entry

_EITHER = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")


class Read(NamedTuple):
    stack: Stack
    files: list[Entry]
    findings: list[Finding]
    offers: list[Offer]


def read_selection(
    chosen: Chosen, selection: Selection, wishes: Wishes, context: Context, out: str = ""
) -> Read:
    """`out` is never read. Nor is an earlier combined file in a folder, as it would count twice."""
    earlier = own_outputs(chosen, ["combine", "total"], is_table_file)
    if len(earlier) == sum(is_table_file(entry.name) for entry in chosen.entries):
        earlier = []
    inputs = inputs_of(
        chosen,
        selection,
        context,
        ignores=lambda entry: entry.path in (out, *earlier),
        takes=lambda entry: is_table_file(entry.name) or bool(selection.kind),
    )
    files = sorted(inputs.files, key=lambda entry: natural_order(entry.path))
    if not files:
        raise UsageError(inputs.unread[0].message, inputs.unread[0].suggestion)
    read = read_files(files, wishes, context)
    read.findings.extend([*inputs.unread, *inputs.not_entered, *skipped(inputs.others)])
    read.findings.extend(left_out_results(earlier, out, context))
    read.offers.extend([*_offers(read, selection, wishes), *inputs.offers])
    return read


def read_files(files: list[Entry], wishes: Wishes, context: Context) -> Read:
    stack = gather([context.source(file) for file in files], wishes)
    doubts = remarks.doubtful_columns(stack)
    findings = [*stack.findings, *remarks.about_tables(stack)]
    findings += [remarks.doubt_finding(doubt, parts) for doubt, parts in doubts.items()]
    return Read(stack, files, findings, [])


def _offers(read: Read, selection: Selection, wishes: Wishes) -> Iterator[Offer]:
    pairs = [f"{own}={usual}" for own, usual in remarks.doubtful_columns(read.stack)]
    for some in [pairs] * (len(pairs) > 1) + [[pair] for pair in pairs]:
        label = tr("Take as one column: ", "같은 열로 보기: ") + listed(some, 6)
        yield Offer(label, values={"same": [*wishes.same, *some]})
    for finding in read.findings:
        if finding.rule_id == "table.repeated" and finding.expected != finding.actual:
            for name in (finding.expected, finding.actual):
                label = tr(f"Leave out {name}", f"빼고 다시 하기: {name}")
                yield Offer(label, values={"omit": [*selection.omit, name]})
    if any(finding.rule_id == LEFT_OUT for finding in read.findings):
        label = tr("Take the tables that were left out too", "뺀 표까지 모두 넣기")
        yield Offer(label, values={"all_tables": True})


@contextmanager
def offering_columns(option: str, given: str | Sequence[str]) -> Iterator[None]:
    """Inside, a column that is not there gets offers of others as the value of `option`."""
    try:
        yield
    except NoColumn as error:
        raise error.offering(option, given) from None


def no_match(stack: Stack, condition: str) -> tuple[Finding, list[Offer]]:
    """For a condition that no row meets: what its columns hold, and what may be meant."""
    others = likely_conditions(stack, condition)
    message = tr("No row meets the condition.", "조건에 맞는 행이 없습니다.")
    message = " ".join([message, *held(stack, condition)])
    remedy = next((f'{label}: --where "{other}"' for label, other in others.items()), "")
    offers = [Offer(label, values={"where": other}) for label, other in others.items()]
    return Finding("table.no_match", "warning", message, suggestion=remedy), offers


def rows_meeting(stack: Stack, condition: str, findings: list[Finding]) -> pl.Series:
    """Raises if there is none. Adds to `findings` the cells that could not be tested."""
    with offering_columns("where", condition):
        rows, tested = stack.meeting(condition)
    if condition and rows.is_empty():
        none, offers = no_match(stack, condition)
        raise UsageError(none.message, none.suggestion, rule_id=none.rule_id, offers=offers)
    findings += [*remarks.lacking_columns(stack, tested), *remarks.unreadable_cells(stack, tested)]
    return rows


def rows_left_out(name: str, count: int, of: int) -> str:
    return tr(
        f"Left out by the condition: {count:,} of {counted(of, 'row')} of {name}",
        f"조건에 맞지 않아 뺀 행: {name} {of:,}행 중 {count:,}행",
    )


def with_table_findings(result: Result, findings: list[Finding], most: int) -> Result:
    result.offers += decimal_offers(findings)
    return with_findings(result, findings, most)


def decimal_offers(findings: Iterable[Finding]) -> list[Offer]:
    """Both readings of the first number that can mean two things."""
    rules = ("column.ambiguous_dots", "cell.not_number")
    texts = (one.actual for one in findings if one.rule_id in rules)
    return next(filter(None, map(offers_to_read, texts)), [])


def date_offers(findings: Iterable[Finding]) -> list[Offer]:
    """Each reading of the first date that can mean several days. Its finding names the option."""
    offers: list[Offer] = []
    for finding in (one for one in findings if one.rule_id == "cell.not_date"):
        text, days = finding.actual, date_readings(finding.actual)
        if len(set(days.values())) > 1:
            finding.suggestion = ", ".join(f"--date-order {o} ({day})" for o, day in days.items())
            offers = offers or [
                Offer(
                    tr(f"Read {text} as {day}", f"이렇게 읽기: {text} → {day}"),
                    values={"date_order": order},
                )
                for order, day in days.items()
            ]
    return offers


def offers_to_read(text: str) -> list[Offer]:
    """Empty, unless `text` is a number that can mean two things."""
    readings = {name: read_number(text, mark) for name, mark in DECIMAL_MARKS.items() if mark}
    if not (_EITHER.fullmatch(text) and all(readings.values())):
        return []
    numbers = {name: f"{Decimal(str(read)).normalize():f}" for name, read in readings.items()}
    return [
        Offer(tr(f"Read {text} as {n}", f"이렇게 읽기: {text} → {n}"), values={"decimal": name})
        for name, n in numbers.items()
    ]
