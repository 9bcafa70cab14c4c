"""A table's columns as polars expressions, and the batches of rows that those run on."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import TypeVar

import polars as pl

from sayso.contract.errors import UsageError, did_you_mean, nearest
from sayso.contract.language import tr
from sayso.documents.choices import listed
from sayso.documents.tables import DataTable
from sayso.documents.tables.asides import AsideRow, totals_in
from sayso.documents.tables.frames import ROW
from sayso.documents.tables.model import fold
from sayso.documents.tables.threads import in_threads
from sayso.documents.tables.values import DecimalMark
from sayso.documents.yaml_nodes import Mistakes
from sayso.tools.fieldcheck.clocks import Clock, read_clocks
from sayso.tools.fieldcheck.conversion import (
    Spelling,
    converted,
    date_order,
    likely_kind,
)
from sayso.tools.fieldcheck.decimal_marks import decimal_marks
from sayso.tools.fieldcheck.mistakes import written_at
from sayso.tools.fieldcheck.records import checked_frames
from sayso.tools.fieldcheck.schema import Field, Kind
from sayso.tools.fieldcheck.texts import Texts, tidied

Answer = TypeVar("Answer")

_SAMPLE = 2_000  # values of a column, from which its spelling is told
_GUESS_SAMPLE = 200


class Columns:
    """Asking for a column's expression is what makes `batches` prepare it.

    `label` names the file in locations. It is empty for the file that is being checked, whose
    tables come in the order of their `number`. `records` are its rows, if they are at hand.
    """

    def __init__(
        self,
        table: DataTable,
        label: str = "",
        number: int = 0,
        records: pl.DataFrame | None = None,
    ) -> None:
        self.table = table
        self.label, self.number = label, number
        self.records = self.last_row = 0
        self.asides: list[AsideRow] = []  # of the batches read so far
        self.required: set[int] = set()
        self.typed: dict[tuple[int, Kind], None] = {}  # what must be of a kind, in order
        self.spellings: dict[int, Spelling] = {}
        self._marks: dict[int, DecimalMark | None] = {}
        self._named: set[int] = set()
        self._texts: set[int] = set()
        self._clocks: set[int] = set()
        self._values: dict[tuple[int, Kind], None] = {}
        self._patterns: dict[str, tuple[int, str, str]] = {}
        self._frames = checked_frames(table) if records is None else iter([(records, [])])
        self._first, self._first_asides = next(self._frames)
        self._fields: dict[int, Field] = {}

    def declare(self, fields: dict[str, Field], mistakes: Mistakes) -> None:
        for name, field in fields.items():
            with mistakes.attempt(), written_at(field):
                self.declare_one(name, field)

    def declare_one(self, name: str, field: Field) -> None:
        self._fields[self.position(name)] = field
        if field.type not in (None, "string"):
            self.value(name)

    def position(self, name: str) -> int:
        found = self.table.columns(name)
        if len(found) == 1:
            self._named.add(found[0])
            return found[0]
        if found:
            places = " / ".join(self.location(self.table.header_row, at) for at in found[:3])
            raise UsageError(
                tr(
                    f"Several columns are called {name}: {places}",
                    f"{name} 열이 여럿입니다: {places}",
                ),
                tr("Give each column its own name.", "열마다 다른 이름을 붙이세요."),
                rule_id="column.duplicate",
            )
        raise self._missing(name)

    def unnamed(self) -> list[str]:
        """The columns that nothing has asked for."""
        return [name for at, name in enumerate(self.table.header) if name and at not in self._named]

    def location(self, row: int, position: int) -> str:
        return ": ".join(filter(None, (self.label, self.table.location(row, position))))

    def spelling(self, position: int) -> Spelling:
        """Known once the batches have begun."""
        return self.spellings.get(position, Spelling(self._marks.get(position, ".")))

    def declared(self, name: str) -> Kind | None:
        field = self._fields.get(self.position(name))
        return field.type if field else None

    def guess(self, name: str) -> Kind | None:
        """The kind that the values look like. None where there are none to look at."""
        sample = self.sample(self.position(name), _GUESS_SAMPLE)
        return likely_kind(sample) if sample else None

    def text(self, name: str) -> pl.Expr:
        self._texts.add(position := self.position(name))
        return pl.col(f"string{position}")

    def value(self, name: str, kind: Kind | None = None, *, reported: bool = True) -> pl.Expr:
        """As `kind`, or as declared. Null if blank or unfit, and the latter is `reported`."""
        declared = self.declared(name)
        kind = declared if kind is None or (kind, declared) == ("number", "integer") else kind
        if kind is None or kind == "string":
            return self.text(name)
        key = (self.position(name), kind)
        self._values[key] = None
        if reported:
            self.typed[key] = None
        return value_column(*key)

    def clock(self, name: str) -> Clock:
        self._clocks.add(position := self.position(name))
        return Clock(*(pl.col(f"{part}{position}") for part in Clock._fields))

    def matches(self, position: int, pattern: str, signs: str) -> pl.Expr:
        """As `Texts.matches`."""
        name = f"match{len(self._patterns)}"
        self._patterns[name] = position, pattern, signs
        return pl.col(name)

    def fit_text(self, name: str) -> pl.Expr:
        """The text, but null where the value is not of its declared type."""
        return pl.when(self.value(name).is_not_null()).then(self.text(name))

    def sample(self, position: int, size: int = _SAMPLE) -> list[str]:
        texts = self._first[str(position)]
        texts = texts.drop_nulls() if texts.head(size).has_nulls() else texts
        return tidied(texts.head(size)).drop_nulls().to_list()

    def batches(self) -> Iterator[pl.DataFrame]:
        return self.each_batch(lambda batch: batch)

    def each_batch(self, work: Callable[[pl.DataFrame], Answer]) -> Iterator[Answer]:
        """`work(batch)` for each, in order. It runs in other threads, on several at once."""
        self._learn_spellings()

        def done(
            read: tuple[pl.DataFrame, list[AsideRow]],
        ) -> tuple[pl.Series, list[AsideRow], Answer]:
            records, asides = read
            return records[ROW], asides, work(self._prepared(records))

        frames = chain([(self._first, self._first_asides)], self._frames)
        for rows, asides, answer in in_threads(done, frames):
            self.records += len(rows)
            self.last_row = rows[-1] if len(rows) else self.last_row
            self.asides += asides
            yield answer

    def _prepared(self, frame: pl.DataFrame) -> pl.DataFrame:
        texts = cache(lambda at: Texts(frame[str(at)]))
        made = [texts(at).tidied().alias(f"string{at}") for at in self._texts]
        for at, kind in self._values:
            made.append(converted(frame[str(at)], kind, self.spellings[at]).alias(f"{kind}{at}"))
        for at in self._clocks:
            made += (part.alias(f"{part.name}{at}") for part in read_clocks(texts(at)))
        for name, (at, pattern, signs) in self._patterns.items():
            made.append(texts(at).matches(pattern, signs).alias(name))
        return frame.hstack(made)

    def _learn_marks(self, positions: list[int]) -> None:
        """From all these columns together, as one of small numbers may not show its mark."""
        samples = [
            self.sample(at, _GUESS_SAMPLE * 5) + totals_in(self._first_asides, at)
            for at in positions
        ]
        found = decimal_marks([*samples, []], semicolons=self.table.separator == ";")
        self._marks = dict.fromkeys(range(len(self.table.header)), found.pop().mark)
        for at, (mark, doubtful) in zip(positions, found, strict=True):
            self._marks[at] = "." if doubtful else mark  # a rule's `decimal` says otherwise

    def _learn_spellings(self) -> None:
        self._learn_marks([at for at, kind in self._values if kind != "date"])
        for at, _ in self._values:
            field = self._fields.get(at, Field())
            order = field.order or ((at, "date") in self._values and date_order(self.sample(at)))
            self.spellings[at] = Spelling(field.decimal or self._marks.get(at, "."), order or None)

    def _missing(self, name: str) -> UsageError:
        table, names = self.table, list(filter(None, self.table.header))
        longer = [found for found in names if fold(name) in fold(found)][:3]
        where = " ".join(filter(None, (self.label, table.name))) or tr("the table", "표")
        seen = tr(f"Its columns: {listed(names)}", f"있는 열: {listed(names)}")
        return UsageError(
            tr(f"There is no column {name} in {where}.", f"{where}에 {name} 열이 없습니다."),
            f"{did_you_mean(nearest(name, names, 1) or longer)} {seen}".strip(),
            rule_id="column.missing",
        )


def value_column(position: int, kind: Kind) -> pl.Expr:
    return pl.col(f"{kind}{position}")


def as_typed(position: int) -> pl.Expr:
    return pl.col(str(position))
