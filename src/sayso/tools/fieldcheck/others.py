"""The masters and datasets that a rules file names."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

import polars as pl
from msgspec import structs

from sayso.contract.language import tr
from sayso.documents.choices import one_of
from sayso.documents.model import Source
from sayso.documents.tables import DataTable, read_table
from sayso.documents.yaml_nodes import Mistakes
from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.mistakes import BadRule, needs, written_at
from sayso.tools.fieldcheck.row_shapes import add_doubts, long_rows
from sayso.tools.fieldcheck.schema import Dataset, Master, RulesFile
from sayso.tools.fieldcheck.tally import Tally
from sayso.tools.fieldcheck.type_checks import type_checks

_AFTER_THE_CHECKED = 2**30  # the place of their findings

Named = TypeVar("Named")
Place = TypeVar("Place", bound=Dataset)
Finder = Callable[[str], Source]  # from a path in the rules file


class OtherTables:
    """`data` is the file being checked. Without one, tables that would be in it are made up."""

    def __init__(self, book: RulesFile, find: Finder, data: Source | None, tally: Tally) -> None:
        self._book, self._find, self._data, self._tally = book, find, data, tally
        self._reported: set[tuple[str, str, int, str]] = set()
        self._read: set[tuple[str, tuple[str, int, int]]] = set()
        self._held: dict[tuple[str, str, tuple[str, ...]], DataTable] = {}

    def check(self, mistakes: Mistakes) -> None:
        for place in (*self._book.masters.values(), *self._book.datasets.values()):
            with mistakes.attempt():
                self._sound(place)

    def master(self, name: str) -> Master:
        return self._sound(_named(name, self._book.masters, "masters"))

    def dataset(self, name: str) -> Dataset:
        return self._sound(_named(name, self._book.datasets, "datasets"))

    def open(self, place: Dataset, wanted: Sequence[str]) -> Columns:
        if isinstance(place, Master) and place.dataset:
            place = self.dataset(place.dataset)
        source = self._find(place.file) if place.file else self._data
        if source is None:
            return Columns(stand_in(wanted))
        key = (source.path, place.table, tuple(wanted))
        table = self._held.get(key) or read_table(source, place.table, wanted)
        if not table.separator:  # a workbook is slow to read, and each sheet checked needs it
            table = self._held[key] = structs.replace(table, rows=list(table.rows))
        return Columns(table, "" if source == self._data else source.name, _AFTER_THE_CHECKED)

    def read(self, columns: Columns, /, **wanted: pl.Expr) -> pl.DataFrame:
        """The whole of some columns. What is not of its type there is a finding too, once."""
        for position, kind in list(columns.typed):
            key = (columns.label, columns.table.name, position, kind)
            if key in self._reported:
                del columns.typed[position, kind]
            self._reported.add(key)
        place = (columns.label, columns.table.corner)
        is_new = place not in self._read
        self._read.add(place)
        checks = [*type_checks(columns), *([long_rows(columns)] if is_new else [])]
        whole = pl.concat([batch.select(**wanted) for batch in self._tally.run(columns, checks)])
        if is_new:
            add_doubts(columns, self._tally)
        return whole

    def _sound(self, place: Place) -> Place:
        with written_at(place):
            if isinstance(place, Master):
                self._check_master(place)
            elif not (place.file or place.table):
                raise needs("file / table")
        return place

    def _check_master(self, master: Master) -> None:
        forms = (master.file or master.table, master.dataset, master.values is not None)
        if sum(map(bool, forms)) != 1 or (master.key is None) != (master.values is not None):
            raise needs("file + key / dataset + key / values")
        if master.dataset:
            self.dataset(master.dataset)


def stand_in(names: Iterable[str]) -> DataTable:
    """A table with these columns and no rows, on which rules can be tried."""
    return DataTable(header=list(dict.fromkeys(names)), rows=())


def _named(name: str, known: Mapping[str, Named], section: str) -> Named:
    if name in known:
        return known[name]
    add = tr(f"Add it under `{section}`.", f"`{section}` 아래에 추가하세요.")
    raise BadRule(
        tr(f"There is no {name} under `{section}`.", f"`{section}`에 없는 이름입니다: {name}"),
        one_of(name, known) if known else add,
    )
