"""Which of a file's tables a rules file is for."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from sayso.documents.model import Source
from sayso.documents.tables import DataTable, read_table, read_tables
from sayso.documents.tables.model import fold
from sayso.tools.fieldcheck.rulebook import named_columns
from sayso.tools.fieldcheck.schema import RulesFile


class LeftOut(NamedTuple):
    """A table that was not checked. It `lacks` columns, or the rules are for another one."""

    table: DataTable
    lacks: list[str]
    is_near: bool  # it has at least half of the columns


class Choice:
    """`which` is the table that the user chose, and `only` the one that the rules are for."""

    def __init__(self, book: RulesFile, data: Source, which: str = "", only: str = "") -> None:
        self._data, self._which, self._only = data, which, "" if which else only
        self._wanted = named_columns(book)
        places = (*book.masters.values(), *book.datasets.values())
        own_names = ("", _file_name(data.name))
        self._lists = {fold(p.table) for p in places if _file_name(p.file) in own_names} - {""}
        self.left_out: list[LeftOut] = []

    def tables(self) -> Iterator[DataTable]:
        """Each that has all the rules' columns, other than their masters. Or else the nearest."""
        chosen: list[DataTable] = []
        self.left_out = []
        for number, table in enumerate(read_tables(self._data, self._which, self._wanted), 1):
            names = {fold(table.name), str(number)}
            if any(table.is_within(other) for other in chosen):
                continue
            if not self._which and names & self._lists - {fold(self._only)}:
                continue
            lacks = sorted(name for name in self._wanted if len(table.columns(name)) != 1)
            if self._only and fold(self._only) not in names:
                self._leave_out(table, [])
            elif lacks:
                self._leave_out(table, lacks)
            else:
                chosen.append(table)
                yield table
        if not chosen:
            table = read_table(self._data, self._which or self._only, self._wanted)
            self.left_out = [left for left in self.left_out if left.table.corner != table.corner]
            yield table

    def _leave_out(self, table: DataTable, lacks: list[str]) -> None:
        table.rows = ()  # which would keep the whole sheet in memory
        self.left_out.append(LeftOut(table, lacks, 0 < 2 * len(lacks) <= len(self._wanted)))


def _file_name(path: str) -> str:
    return fold(posixpath.basename(path.replace("\\", "/")))
