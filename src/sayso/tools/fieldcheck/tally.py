"""Runs checks over batches of rows, counts every failure, and words only those to be shown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

import polars as pl

from sayso.contract.report import Finding, Severity, Summary
from sayso.documents.tables.frames import ROW
from sayso.documents.tables.threads import in_threads
from sayso.tools.fieldcheck.check import ACTUAL, Check, Hit
from sayso.tools.fieldcheck.columns import Columns, as_typed

_LONGEST_TEXT = 500
_FEW_RECORDS = 200_000  # for which threads cost more than they spare


class Failure(NamedTuple):
    check: Check
    hit: Hit

    @property
    def order(self) -> tuple[str, int, int, int]:
        columns = self.check.columns
        return columns.label, columns.number, self.hit[ROW], self.check.position

    def finding(self) -> Finding:
        check, rule = self.check, self.check.rule
        verdict = check.explain(self.hit)
        return Finding(
            verdict.rule_id or rule.id,
            rule.severity,
            rule.message or _cut(verdict.message),
            check.columns.location(self.hit[ROW], check.position),
            check.columns.table.header[check.position],
            _cut(verdict.expected),
            _cut((self.hit[ACTUAL] or "").strip()) if verdict.shows_cell else "",
            rule.suggestion or _cut(verdict.suggestion),
        )


class Tally:
    """Keeps the first `limit` failures of each check, or all of them for 0."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._failures: list[Failure] = []
        self._severities: Counter[str] = Counter()
        self.by_rule: Counter[str] = Counter()

    @property
    def summary(self) -> Summary:
        return Summary(**self._severities)

    def first(self, limit: int) -> list[Failure]:
        """In the table's order. Where some must be left out, the milder ones go first."""
        ranks = get_args(Severity)
        worst = sorted(self._failures, key=lambda f: (ranks.index(f.check.rule.severity), f.order))
        return sorted(worst[: limit or None], key=lambda failure: failure.order)

    def run(self, columns: Columns, checks: Sequence[Check]) -> Iterator[pl.DataFrame]:
        """Yields each batch once it is checked."""
        picked: list[list[pl.DataFrame]] = [[] for _ in checks]
        for batch, found in columns.each_batch(lambda batch: (batch, _picked(batch, checks))):
            for parts, rows in zip(picked, found, strict=True):
                parts.append(rows)
            yield batch
        whole = (pl.concat(picked.pop(0), rechunk=False) for _ in checks)
        each = in_threads if columns.records > _FEW_RECORDS else map
        failing = each(lambda pair: _failing(*pair), zip(checks, whole, strict=True))
        for check, rows in zip(checks, failing, strict=True):
            self._count(check, rows)

    def add(self, check: Check, rows: pl.DataFrame) -> None:
        """`rows` are those that `check` picks."""
        self._count(check, _failing(check, rows))

    def _count(self, check: Check, rows: pl.DataFrame) -> None:
        if rows.height:
            self._severities[check.rule.severity] += rows.height
            self.by_rule[check.rule.id] += rows.height
            kept = rows.head(self._limit or rows.height)
            self._failures += [Failure(check, hit) for hit in kept.iter_rows(named=True)]


def _failing(check: Check, picked: pl.DataFrame) -> pl.DataFrame:
    return check.among_all(picked) if picked.height and check.among_all else picked


def _picked(batch: pl.DataFrame, checks: Sequence[Check]) -> list[pl.DataFrame]:
    queries = [
        (batch if check.only_where is None else batch.filter(check.only_where))
        .lazy()
        .filter(check.picks)
        .select(ROW, as_typed(check.position).alias(ACTUAL), **check.details)
        for check in checks
    ]
    return pl.collect_all(queries, engine="in-memory")


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
