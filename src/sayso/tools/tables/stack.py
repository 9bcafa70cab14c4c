"""Records from many tables under one header, each still knowing where it came from."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, count

import polars as pl

from sayso.contract.errors import InputError, UsageError, did_you_mean
from sayso.contract.language import counted, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.tables import DataTable
from sayso.documents.tables.cells import Cells, joined
from sayso.documents.tables.frames import ROW
from sayso.documents.tables.values import DateOrder, DecimalMark
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.expression import compile_condition
from sayso.tools.fieldcheck.schema import Field
from sayso.tools.fieldcheck.syntax import parse
from sayso.tools.tables.cell_types import AMOUNT_NAME, ColumnKind, Origin, kind_of, typed
from sayso.tools.tables.durations import are_durations, are_times, condition_in_hours, in_hours
from sayso.tools.tables.headers import Name, alike, key_of
from sayso.tools.tables.parts import Part
from sayso.workspace.names import nfc

_MOST_OFFERED = 30  # as many columns as the message names


class NoColumn(UsageError):
    """`choices` are the columns that may have been meant."""

    rule_id = "column.missing"

    def __init__(self, name: str, names: Sequence[str]) -> None:
        near, known = alike(name, names), listed(names)
        super().__init__(
            tr(f"There is no column {name}.", f"{name} 열이 없습니다."),
            f"{did_you_mean(near)} {tr('Its columns', '있는 열')}: {known}".strip(),
        )
        self.name, self.choices = name, near or list(names[:_MOST_OFFERED])

    def offering(self, option: str, given: str | Sequence[str]) -> "NoColumn":
        """With an offer for each choice, in the place of the name in the step's `option`."""
        for choice in self.choices:
            value: str | list[str]
            if not isinstance(given, str):
                value = [one.replace(self.name, choice) for one in given]
            elif option == "where":
                value = re.sub(
                    f"`?{re.escape(self.name)}`?", f"`{choice}`".replace("\\", "/"), given
                )
            else:
                value = given.replace(self.name, choice)
            self.offers.append(Offer(choice, values={option: value}))
        return self


class Stack:
    """A column is known by its name in `names`. Rows count from 0 through all the parts."""

    def __init__(
        self,
        parts: list[Part],
        headers: list[list[Name]],
        usual: list[Name],
        findings: list[Finding],
        date_order: DateOrder | None = None,
    ) -> None:
        self._date_order = date_order
        self.parts, self.headers, self.usual, self.findings = parts, headers, usual, findings
        self.starts = [0, *accumulate(part.records.height for part in parts)]
        self.height = self.starts[-1]
        spellings: dict[str, Counter[str]] = {name.key: Counter() for name in usual}
        places: dict[str, dict[int, int]] = {}
        for number, (part, names) in enumerate(zip(parts, headers, strict=True)):
            for at, name in enumerate(names):
                # A column with no name and nothing in it is only a gap.
                if (
                    part.table.header[at]
                    or part.records[str(at)].null_count() < part.records.height
                ):
                    spellings.setdefault(name.key, Counter())[name.text] += 1
                    places.setdefault(name.key, {})[number] = at
        # For each column, its position in each part that has it.
        self.places = {
            texts.most_common(1)[0][0]: places[key] for key, texts in spellings.items() if texts
        }
        self.names = list(self.places)
        self._kinds: dict[str, ColumnKind] = {}
        self._written: dict[str, Cells] = {}
        self._typed: dict[str, Cells] = {}

    def name(self, typed: str) -> str:
        """The column that `typed` names, in any of its spellings."""
        for name in self.names:
            if key_of(name) == key_of(typed):
                return name
        for name, places in self.places.items():
            spellings = {self.parts[number].table.header[at] for number, at in places.items()}
            if key_of(typed) in map(key_of, spellings):
                return name
        raise NoColumn(typed, self.names)

    def has(self, typed: str) -> bool:
        try:
            self.name(typed)
        except NoColumn:
            return False
        return True

    def written(self, name: str) -> Cells:
        """As the files have it."""
        if name not in self._written:
            pieces = [
                part.cells(at)
                if (at := self.places[name].get(number)) is not None
                else Cells.of_texts("", [None] * part.records.height)
                for number, part in enumerate(self.parts)
            ]
            _, texts, forms = joined(name, pieces)
            self._written[name] = Cells(name, texts.rechunk(), forms.rechunk())
        return self._written[name]

    def uncalculated(self, *names: str) -> pl.Series:
        """The rows that have, in any of these columns, a formula whose result is unknown."""
        found = [
            self.parts[number].uncalculated(at).cast(pl.Int64) + self.starts[number]
            for name in names
            for number, at in self.places[name].items()
            if self.parts[number].table.uncalculated
        ]
        return pl.concat(found).unique().sort() if found else pl.Series(dtype=pl.Int64)

    def no_results(self, name: str, rows: pl.Series) -> InputError:
        """For `rows` that are `uncalculated` in that column."""
        count, first = len(rows), self.written(name).texts[rows[0]][:80]
        return InputError(
            tr(
                f"{name} is unknown in {counted(count, 'row')}: the formula has no saved result, "
                f"and sayso cannot work it out: {first}",
                f"{name} 열의 {count:,}행은 값을 알 수 없습니다. "
                f"저장된 결과가 없고 sayso가 계산하지 못하는 수식입니다: {first}",
            ),
            tr("Open the file in Excel and save it.", "엑셀에서 파일을 열어 다시 저장하세요."),
            location=self.location(rows[0], name),
            rule_id="cell.no_result",
        )

    def need_results(self, names: Iterable[str]) -> None:
        for name in names:
            if len(rows := self.uncalculated(name)):
                raise self.no_results(name, rows)

    def _known(self, name: str) -> Cells:
        """A formula is no value, and its references would be wrong in any other place."""
        cells, rows = self.written(name), self.uncalculated(name)
        return cells._replace(texts=cells.texts.clone().scatter(rows, None)) if len(rows) else cells

    def kind(self, name: str) -> ColumnKind:
        if name not in self._kinds:
            cells = self._known(name)
            is_unknown = not cells.texts.count() and len(self.uncalculated(name))
            is_amount = is_unknown and AMOUNT_NAME.search(name)
            self._kinds[name] = "number" if is_amount else kind_of(cells, self._origins(name))
        return self._kinds[name]

    def cells(self, name: str) -> Cells:
        """With real numbers and dates."""
        if name not in self._typed:
            self._typed[name] = typed(self._known(name), self.kind(name), self._origins(name))
        return self._typed[name]

    def read_as_numbers(self, name: str) -> None:
        if self.kind(name) == "text":
            self._kinds[name] = "number"
            self._typed.pop(name, None)

    def read_as_durations(self, name: str, *, asked: bool) -> bool:
        """Whether it is a column of them. Until this is called, no column is of that kind."""
        if not are_durations(self._known(name), asked=asked):
            return False
        self._kinds[name] = "duration"
        self._typed.pop(name, None)
        return True

    def of_each_part(self, texts: Sequence[str]) -> pl.Series:
        """A column that says of each record what `texts` says of its part."""
        numbers = pl.Series(self.starts[1:], dtype=pl.Int64).search_sorted(
            pl.int_range(self.height, eager=True), side="right"
        )
        return pl.Series(texts, dtype=pl.String).gather(numbers)

    def free_name(self, name: str) -> str:
        """For a column that is added to these."""
        names = chain([name], (f"{name} ({number})" for number in count(2)))
        return next(one for one in names if key_of(one) not in map(key_of, self.names))

    def origins(self) -> list[Cells]:
        """Columns that name each record's file, and its sheet if any file gave several."""
        files = [part.source.name for part in self.parts]
        short = {file: nfc(file).rpartition("/")[2] for file in files}
        are_apart = len(set(short.values())) == len(short)
        texts = {tr("File", "파일"): [short[file] if are_apart else nfc(file) for file in files]}
        if len({part.label for part in self.parts}) > len(short):
            texts[tr("Sheet", "시트")] = [part.table.name for part in self.parts]
        return [
            Cells.of_texts(self.free_name(name), self.of_each_part(each))
            for name, each in texts.items()
        ]

    def location(self, row: int, name: str) -> str:
        number = bisect_right(self.starts, row) - 1
        part = self.parts[number]
        own_row = part.records[ROW][row - self.starts[number]]
        return part.location(own_row, self.places[name].get(number, 0))

    def sheet_rows(self) -> list[tuple[str, int]]:
        """Each record's sheet, and its number there."""
        return [(part.table.name, row) for part in self.parts for row in part.records[ROW]]

    def meeting(self, condition: str) -> tuple[pl.Series, list[str]]:
        """The rows for which `condition` holds, and the columns that it is about."""
        if not condition:
            return pl.int_range(self.height, eager=True), []
        names = {typed: self.name(typed) for typed in parse(condition).columns}
        frame = {ROW: pl.int_range(self.height, eager=True)}
        timed = {name for name in names.values() if are_times(self.cells(name))}
        for at, name in enumerate(names.values()):
            frame[str(at)] = in_hours(self.cells(name)) if name in timed else self.cells(name).texts
        columns = Columns(DataTable(header=list(names), rows=()), records=pl.DataFrame(frame))
        for typed_name, name in names.items():
            if name not in timed and (kind := self.kind(name)) in ("number", "date"):
                columns.declare_one(typed_name, Field(type=kind, decimal="."))
        holds = compile_condition(condition_in_hours(condition) if timed else condition, columns)
        batch = next(columns.batches())
        rows, tested = batch.filter(holds)[ROW], list(dict.fromkeys(names.values()))
        if len(unknown := self.uncalculated(*tested)):
            rows = rows.filter(~rows.is_in(unknown.implode()))
        if rows.is_empty():  # "none" cannot be said of what is unknown
            self.need_results(tested)
        return rows, tested

    def _origins(self, name: str) -> list[Origin]:
        def mark(number: int) -> DecimalMark | None:
            at = self.places[name].get(number)
            return "." if at is None else self.parts[number].marks[at].mark

        return [
            Origin(p.records.height, mark(n), p.has_types, self._date_order)
            for n, p in enumerate(self.parts)
        ]
