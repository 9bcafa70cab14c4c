"""A table that says more about each file: the row whose key is in the file's name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, NamedTuple

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import arg
from sayso.contract.errors import InputError, UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.documents.facts.model import Fact
from sayso.documents.model import Source
from sayso.workspace.names import folded, split_path

if TYPE_CHECKING:
    from sayso.documents.tables import DataTable

TableOption = Annotated[
    str, arg("A table whose columns are facts too", "열을 항목으로 쓸 표 (명단)")
]
KeyOption = Annotated[
    str, arg("Its column whose values are in the file names", "값이 파일 이름에 들어 있는 열")
]

_TOKEN = re.compile(r"\d+|[가-힣]|[^\W\d_가-힣]+")
_LEGAL_FORM = re.compile(r"(?i)\([주유]\)|㈜|(?:주식|유한)회사|\b(?:co|corp|inc|ltd|llc|gmbh)\b")
_SHORTEST_GLUED = 3  # syllables: 홍길동이력서 has 홍길동 in it, but 김민수 has no 김민
_MOST_OFFERS = 30


class Row(NamedTuple):
    table: "DataTable"
    number: int
    cells: Sequence[str]


class Roster:
    def __init__(
        self, typed: str, wanted: Iterable[str], context: Context, sheet: str = ""
    ) -> None:
        from sayso.documents.tables import read_table

        source = context.source(context.existing(typed, follow=True))
        self._name = split_path(source.name)[1]
        self._table = read_table(source, sheet, wanted=filter(None, wanted))
        self.header = self._table.header
        tables = [self._table] if sheet else _alike(self._table, source)
        self.rows = [row for table in tables for row in _rows(table)]
        self._key, self._index = 0, dict[str, list[Row]]()

    def has(self, name: str) -> bool:
        return bool(self._columns(name))

    def _columns(self, name: str) -> list[int]:
        from sayso.documents.facts.labels import label_of, meanings

        keys = [label_of(title).keys for title in self.header]
        tiers = (tier for key in label_of(name).keys[:1] for tier in meanings(key))
        alike = ([at for at, own in enumerate(keys) if tier.intersection(own)] for tier in tiers)
        return self._table.columns(name) or next(filter(None, alike), [])

    def column(self, name: str, option: str) -> int:
        """Raises, with the columns as offers for `option`, unless `name` is just one of them."""
        found = self._columns(name) if name else []
        if len(found) != 1:
            raise self.which(option, found or range(len(self.header)))
        return found[0]

    def use_key(self, key: str, stems: Sequence[str]) -> None:
        """Without `key`, it is the one column that fits the most names."""
        candidates = [self.column(key, "key")] if key else range(len(self.header))
        indexes = {at: self._indexed(at) for at in candidates}
        fits = {at: sum(bool(_matches(stem, indexes[at])) for stem in stems) for at in indexes}
        best = [at for at in fits if fits[at] == max(fits.values())]
        if len(best) > 1:
            raise self.which("key", best)
        self._key, self._index = best[0], indexes[best[0]]

    def _indexed(self, column: int) -> dict[str, list[Row]]:
        index = defaultdict(list)
        for row in self.rows:
            index[_key_of(row.cells[column])].append(row)
        # File names mostly leave out a company's legal form.
        short = defaultdict(list)
        for row in self.rows:
            short[_key_of(_LEGAL_FORM.sub(" ", row.cells[column]))].append(row)
        return {**short, **index}

    def rows_by(self, column: int, stems: Iterable[str]) -> dict[str, list[Row]]:
        """For each of `stems`, the rows whose value in `column` stands in it."""
        index = self._indexed(column)
        return {stem: _matches(stem, index) for stem in stems}

    def rows_for(self, stem: str) -> list[Row]:
        return _matches(stem, self._index)

    def facts(self, rows: list[Row], name: str) -> list[Fact]:
        """The different values that `rows` have for `name`."""
        from sayso.documents.facts.labels import label_of
        from sayso.documents.facts.values import values_of

        facts = {}
        for at in self._columns(name):
            title, kind = self.header[at], label_of(self.header[at]).kind
            for table, number, cells in rows:
                if table.uncalculated and cells[at].startswith("="):
                    return []
                place = f"{self._name}: {table.location(number, at)}"
                for value in values_of(cells[at], kind):
                    facts[value] = Fact(value, title, place, choice=title)
        return list(facts.values())

    def no_row(self) -> str:
        key = self.header[self._key]
        return tr(
            f"Its name has no {key} of {self._name} in it.",
            f"파일 이름에 {self._name}의 {key} 값이 없습니다.",
        )

    def which(self, option: str, columns: Iterable[int]) -> UsageError:
        named = [at for at in columns if self.header[at]]
        samples = {
            at: ", ".join(filter(None, (row.cells[at] for row in self.rows[:2]))) for at in named
        }
        question = tr(f"Which column of {self._name}?", f"{self._name}의 어느 열인가요?")
        if option == "key":
            question = tr(
                f"Which column of {self._name} is in the file names?",
                f"{self._name}의 어느 열이 파일 이름에 들어 있나요?",
            )
        return UsageError(
            question,
            f"--{option}: " + ", ".join(self.header[at] for at in named),
            rule_id="column.missing",
            offers=[
                Offer(f"{self.header[at]} ({samples[at]})", values={option: self.header[at]})
                for at in named[:_MOST_OFFERS]
            ],
        )


def _alike(first: "DataTable", source: Source) -> Iterator["DataTable"]:
    """`first`, and the tables with its header on the other visible sheets."""
    from sayso.documents.tables import read_tables

    yield first
    sheets = {first.name}
    for table in read_tables(source, wanted=first.header) if first.name else ():
        if table.header == first.header and not table.hidden and table.name not in sheets:
            sheets.add(table.name)
            yield table


def _rows(table: "DataTable") -> Iterator[Row]:
    from sayso.documents.tables.asides import record_frames
    from sayso.documents.tables.frames import ROW

    for frame, _ in record_frames(table):
        for number, *cells in frame.select(ROW, *map(str, range(len(table.header)))).rows():
            yield Row(table, number, [(cell or "").strip() for cell in cells])


def listed_values(typed: str, column: str, context: Context) -> list[str]:
    """A column of a table, or each line of a text file for which no column is named."""
    if not column and typed.lower().endswith(".txt"):
        from sayso.documents.pieces import pieces
        from sayso.documents.read import open_document

        with open_document(context.source(context.existing(typed, follow=True))) as document:
            values = [text.strip() for _, text in pieces(document.blocks)]
    else:
        roster = Roster(typed, [column], context)
        at = 0 if len(roster.header) == 1 and not column else roster.column(column, "column")
        values = [row.cells[at] for row in roster.rows]
    if not any(values):
        raise InputError(tr("It lists no names.", "적힌 이름이 없습니다."), location=typed)
    return list(filter(None, values))


def _key_of(text: str) -> str:
    return _joined(_TOKEN.findall(folded(text)))


def _joined(tokens: Iterable[str]) -> str:
    """Without signs, and without the leading zeros that a spreadsheet drops."""
    return " ".join(token.lstrip("0") or "0" for token in tokens)


def _matches(stem: str, index: dict[str, list[Row]]) -> list[Row]:
    """The rows of each key that stands whole in `stem`, and is no part of a longer key there."""
    stem = re.sub(r" \(\d+\)$", "", folded(stem))  # the number of a copy is no key
    found = [(start, end, key) for start, end, key in _stretches(stem) if key in index]
    return [
        row
        for start, end, key in found
        if not any(a <= start and end <= b and b - a > end - start for a, b, _ in found)
        for row in index[key]
    ]


def _stretches(stem: str) -> Iterator[tuple[int, int, str]]:
    tokens = list(_TOKEN.finditer(stem))
    for first, token in enumerate(tokens):
        for last in range(first, len(tokens)):
            start, end = token.start(), tokens[last].end()
            is_glued = any(
                re.fullmatch("[가-힣]{2}", stem[max(at - 1, 0) : at + 1]) for at in (start, end)
            )
            if not is_glued or last - first + 1 >= _SHORTEST_GLUED:
                yield start, end, _joined(one[0] for one in tokens[first : last + 1])
