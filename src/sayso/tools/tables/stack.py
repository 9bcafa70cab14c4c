"""Records from many tables under one header, each still knowing where it came from."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain, count

import polars as pl

from sayso.contract.errors import UsageError, did_you_mean
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.documents.choices import listed
from sayso.documents.tables import DataTable
from sayso.documents.tables.cells import Cells, joined
from sayso.documents.tables.frames import ROW
from sayso.documents.tables.values import DecimalMark
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.conversion import decimal_mark
from sayso.tools.fieldcheck.expression import compile_condition
from sayso.tools.fieldcheck.schema import Field
from sayso.tools.fieldcheck.syntax import parse
from sayso.tools.tables.cell_types import ColumnKind, Origin, kind_of, typed
from sayso.tools.tables.headers import Name, alike, key_of
from sayso.tools.tables.parts import Part
from sayso.workspace.names import nfc

_MARK_SAMPLE = 200


class NoColumn(UsageError):
    """`choices` are the columns that may have been meant."""

    rule_id = "column.missing"

    def __init__(self, name: str, names: Sequence[str]) -> None:
        near, known = alike(name, names), listed(names)
        super().__init__(
            tr(f"There is no column {name}.", f"{name} 열이 없습니다."),
            f"{did_you_mean(near)} {tr('Its columns', '있는 열')}: {known}".strip(),
        )
        self.name, self.choices = name, near or list(names[:8])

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
    ) -> None:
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

    def kind(self, name: str) -> ColumnKind:
        if name not in self._kinds:
            self._kinds[name] = kind_of(self.written(name), self._origins)
        return self._kinds[name]

    def cells(self, name: str) -> Cells:
        """With real numbers and dates."""
        if name not in self._typed:
            self._typed[name] = typed(self.written(name), self.kind(name), self._origins)
        return self._typed[name]

    def read_as_numbers(self, name: str) -> None:
        if self.kind(name) == "text":
            self._kinds[name] = "number"
            self._typed.pop(name, None)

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

    def meeting(self, condition: str) -> tuple[pl.Series, list[str]]:
        """The rows for which `condition` holds, and the columns that it is about."""
        if not condition:
            return pl.int_range(self.height, eager=True), []
        names = {typed: self.name(typed) for typed in parse(condition).columns}
        frame = {ROW: pl.int_range(self.height, eager=True)}
        frame |= {str(at): self.cells(name).texts for at, name in enumerate(names.values())}
        columns = Columns(DataTable(header=list(names), rows=()), records=pl.DataFrame(frame))
        for typed_name, name in names.items():
            if (kind := self.kind(name)) != "text":
                columns.declare_one(typed_name, Field(type=kind, decimal="."))
        holds = compile_condition(condition, columns)
        batch = next(columns.batches())
        return batch.filter(holds)[ROW], list(dict.fromkeys(names.values()))

    @cached_property
    def _origins(self) -> list[Origin]:
        return [Origin(p.records.height, decimal_mark_of(p), p.has_types) for p in self.parts]


def decimal_mark_of(part: Part) -> DecimalMark | None:
    """Only what was typed as text tells."""
    sample: list[str] = []
    for at in range(len(part.table.header)):
        _, texts, forms = part.cells(at)
        if forms.has_nulls():
            texts = texts.head(_MARK_SAMPLE).filter(forms.head(_MARK_SAMPLE).is_null())
            sample += [text for text in texts.to_list() if text and ("," in text or "." in text)]
    return decimal_mark(sample, semicolons=part.table.separator == ";")
