"""A table's own total rows, against the records that they stand for."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, cast

import polars as pl

from sayso.contract.language import tr
from sayso.documents.tables.asides import AsideRow
from sayso.documents.tables.frames import ROW
from sayso.documents.tables.model import fold
from sayso.documents.tables.row_words import is_mean
from sayso.documents.tables.units import NOT_ADDED
from sayso.documents.tables.values import read_number
from sayso.tools.fieldcheck.check import ACTUAL, Check, Hit, Verdict
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.conversion import PLACES, converted, shown
from sayso.tools.fieldcheck.schema import Rule
from sayso.tools.fieldcheck.tally import Tally

_SAMPLE = 20
_LARGEST = 10 ** (20 + PLACES)  # larger ones are no amounts, and their sum might overflow
_FINEST = 6  # decimals that count, as parts with more have been rounded


class _Sum(NamedTuple):
    """Of one column, over some records. `amount` is in units of the last decimal place."""

    amount: int = 0
    records: int = 0
    unfit: int = 0

    def since(self, earlier: "_Sum") -> "_Sum":
        return _Sum(*(a - b for a, b in zip(self, earlier, strict=True)))

    def plus(self, more: Sequence[int]) -> "_Sum":
        return _Sum(*(a + b for a, b in zip(self, more, strict=True)))


class Totals:
    """`see` each batch of records, then `check`. `unchecked` is the cells that could not be."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._waiting: tuple[pl.DataFrame, list[AsideRow]] | None = None
        self._asides_seen = 0
        # For each column, the running sum at the top, at each aside, and after the last record.
        self._sums: dict[int, list[_Sum]] = defaultdict(lambda: [_Sum(), _Sum()])
        self.unchecked: list[str] = []

    def see(self, batch: pl.DataFrame) -> None:
        """A batch is added up only once it is known that a total may follow."""
        self._add_up()
        self._waiting = batch, self._columns.asides[self._asides_seen :]
        self._asides_seen = len(self._columns.asides)

    @cached_property
    def _numeric(self) -> list[int]:
        def has_numbers(position: int) -> bool:
            sample = self._columns.sample(position, _SAMPLE)
            numbers = [text for text in sample if not re.match(r"0\d", text)]
            return 2 * sum(bool(read_number(n) or read_number(n, ",")) for n in numbers) > len(
                sample
            )

        typed = {at for at, kind in self._columns.typed if kind != "date"}
        return [
            at for at in range(len(self._columns.table.header)) if at in typed or has_numbers(at)
        ]

    def _add_up(self) -> None:
        if self._waiting is None:
            return
        (batch, asides), self._waiting = self._waiting, None
        cuts = batch[ROW].search_sorted(pl.Series([aside.row for aside in asides], dtype=pl.UInt32))
        for position in self._numeric:
            texts = batch[str(position)]
            values = batch.get_column(f"number{position}", default=None)
            if values is None:
                values = converted(texts, "number", self._columns.spelling(position))
            amounts = values.to_physical()
            if any(abs(cast(int, end or 0)) > _LARGEST for end in (amounts.min(), amounts.max())):
                amounts = amounts.set(amounts.abs() > _LARGEST, None)
            unfit = []
            if amounts.null_count() > texts.null_count():
                unread = (amounts.is_null() & texts.is_not_null()).arg_true()
                unfit = unread.filter(texts.gather(unread).str.contains(r"[^-–—\s]")).to_list()
            sums = self._sums[position]
            before, start = sums.pop(), 0
            for stop in [*cuts, batch.height]:
                bad = bisect_left(unfit, stop) - bisect_left(unfit, start)
                amount = int(amounts.slice(start, stop - start).sum())
                sums.append(before := before.plus((amount, stop - start, bad)))
                start = stop

    def check(self, tally: Tally) -> None:
        asides = self._columns.asides
        if not any(aside.kind == "total" for aside in asides):
            return
        self._add_up()
        wrong: dict[int, list[Hit]] = defaultdict(list)
        for total, spans in self._spans():
            figures = {at: text for at, text in enumerate(total.cells) if re.search(r"\d|^#", text)}
            figures.pop(next(at for at, text in enumerate(total.cells) if text), None)
            for at, text in figures.items():
                sums = self._sums.get(at, [])
                parts = [sums[stop].since(sums[start]) for start, stop in spans if sums]
                if self._includes_balances(text, at, spans):
                    continue
                if hit := self._judge(total, at, parts, is_alone=len(figures) == 1):
                    wrong[at].append({ROW: total.row, ACTUAL: text, **hit})
        for at, hits in wrong.items():
            rule = Rule(id="table.total", severity="warning")
            tally.add(Check(rule, self._columns, at, _wrong_total), pl.DataFrame(hits))

    @cached_property
    def _balances(self) -> list[tuple[int, AsideRow]]:
        """Each with its place in the running sums."""
        asides = enumerate(self._columns.asides, 1)
        return [(place, aside) for place, aside in asides if aside.kind == "balance"]

    def _includes_balances(self, total: str, column: int, spans: list[tuple[int, int]]) -> bool:
        """A total may or may not include what was carried in or out."""
        if not (self._balances and (sums := self._sums.get(column))):
            return False

        def amount(text: str) -> int:
            numbers = self._columns.spelling(column).numbers(text)
            return _scaled(numbers[0])[0] if len(numbers) == 1 else 0

        for start, stop in spans:
            rows = (row for place, row in self._balances if start < place < stop)
            carried = sum(amount(row.cells[column]) for row in rows)
            if carried and sums[stop].since(sums[start]).amount + carried == amount(total):
                return True
        return False

    def _spans(self) -> Iterator[tuple[AsideRow, list[tuple[int, int]]]]:
        """Each total, with the stretches that it may be of, as places in the running sums."""
        asides = self._columns.asides
        end = len(asides) + 1
        counts = [one.records for one in next(iter(self._sums.values()), [_Sum()] * (end + 1))]
        places = [at for at, aside in enumerate(asides, 1) if aside.kind == "total"]
        # Where the first total comes before any record, totals head their rows.
        are_on_top = counts[places[0]] == 0
        edge = end if are_on_top else 0
        order = range(len(asides), 0, -1) if are_on_top else range(1, end)
        previous = heading = edge
        level, by_level, by_label = 0, dict[int, int](), dict[str, int]()
        for at in order:
            aside = asides[at - 1]
            if aside.kind != "total":
                heading = at if aside.kind in ("heading", "header") else heading
                continue
            # A total right after another is of a larger group.
            level = level + 1 if previous != edge and counts[at] == counts[previous] else 0
            label = fold("".join(text for text in aside.cells if not re.search(r"\d", text)))
            starts = [by_level.get(level, edge), by_label.get(label, edge), edge]
            starts += [] if level else [heading]
            yield aside, [*((min(at, start), max(at, start)) for start in starts), (0, end)]
            previous = by_label[label] = at
            by_level |= dict.fromkeys(range(min(level, 9) + 1), at)

    def _judge(self, total: AsideRow, at: int, parts: list[_Sum], *, is_alone: bool) -> Hit | None:
        """The right sum, where the cell is none of those that it may be."""
        columns, text = self._columns, total.cells[at]
        parts = [part for part in parts if part.records]
        numbers = columns.spelling(at).numbers(text)
        if parts and len(numbers) == 1:
            value, places = _scaled(numbers[0])
            slack = 10 ** (PLACES - min(places, _FINEST)) // 2
            if is_mean(total.cells):
                fits = any(abs(value - part.amount // part.records) <= slack for part in parts)
            else:
                fits = any(abs(value - part.amount) <= slack for part in parts)
                # Beside a sum, a total row may give a count or a mean.
                others = (n for p in parts for n in (p.records * 10**PLACES, p.amount // p.records))
                fits |= not is_alone and any(abs(value - other) <= slack for other in others)
            if fits:
                return None
            is_added = not (
                is_mean(total.cells) or NOT_ADDED.search(columns.table.header[at] + text)
            )
            if is_added and not parts[0].unfit:
                sure = (part.amount for part in parts if not part.unfit)
                nearest = min(sure, key=lambda amount: abs(amount - value))
                return {"sum": shown(Decimal(f"{nearest}e-{PLACES}"))}
        if parts and text.startswith("#") and not parts[0].unfit:
            return {"sum": shown(Decimal(f"{parts[0].amount}e-{PLACES}"))}
        self.unchecked.append(columns.location(total.row, at))
        return None


def _scaled(number: str) -> tuple[int, int]:
    """The number in units of the last decimal place, and how many decimals it was typed with."""
    whole, _, decimals = number[:100].partition(".")
    return int(whole + decimals[:PLACES].ljust(PLACES, "0")), len(decimals)


def _wrong_total(hit: Hit) -> Verdict:
    total, right = hit[ACTUAL].strip(), hit["sum"]
    return Verdict(
        tr(
            f"The total is {total}, but its rows add up to {right}.",
            f"합계가 각 행을 더한 값과 다릅니다: 적힌 값 {total}, 더한 값 {right}",
        ),
        right,
        tr(
            "Correct the total, or look for a row that is missing or wrong.",
            "합계를 고치거나, 빠졌거나 틀린 행이 없는지 확인하세요.",
        ),
    )
