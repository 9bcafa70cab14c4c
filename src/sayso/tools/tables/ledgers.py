"""One of the two tables that are reconciled: its amounts, however it lays them out."""

import re

import polars as pl

from sayso.documents.tables.cells import Cells, format_of
from sayso.documents.tables.units import Unit, currency_of, parted, unit_above
from sayso.tools.tables.cell_types import ColumnKind
from sayso.tools.tables.headers import key_of
from sayso.tools.tables.stack import Stack
from sayso.tools.tables.sums import amounts, as_cells, summable

_MONEY_IN = re.compile(
    r"(?:credit|cr|deposit|receipt|received|(?:paid|money|cash)?in|입금|맡기신|수입|대변)s?"
    r"(?:amount|amt|금?액)?"
)
_MONEY_OUT = re.compile(
    r"(?:debit|dr|withdrawal|payment|spent|(?:paid|money|cash)?out|출금|찾으신|지출|지급|차변)s?"
    r"(?:amount|amt|금?액)?"
)
_CURRENCY_COLUMN = re.compile(r"(?:currency|ccy|curr?|통화|화폐)(?:code|코드|단위)?")
_BALANCE = re.compile(r"(?i)잔[액고]|balance")


class Ledger:
    """A stack's columns, and its nets: one column less another, named like `Credit-Debit`."""

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.has_balance = any(map(_BALANCE.search, stack.names))
        self._parts: dict[str, tuple[str, str]] = {}
        self._nets: dict[str, Cells] = {}
        self._currencies: dict[str, pl.Series] = {}
        self.net = self._money_in_less_out()  # empty without such columns

    def _money_in_less_out(self) -> str:
        names = {key_of(parted(name)[0]): name for name in self.stack.names}
        found = [
            [name for key, name in names.items() if words.fullmatch(key)]
            for words in (_MONEY_IN, _MONEY_OUT)
        ]
        if [len(some) for some in found] != [1, 1]:
            return ""
        [money_in], [money_out] = found
        has_in, has_out = (self._amounts(n).fill_null(0) != 0 for n in (money_in, money_out))
        # A transaction goes one way. Rows with both are a month's figures, or an account's.
        is_one_way = 10 * (has_in & has_out).sum() < (has_in | has_out).sum()
        return self.add_net(money_in, money_out) if is_one_way else ""

    def _amounts(self, name: str) -> pl.Series:
        if self.stack.written(name).texts.str.contains("[0-9]").any():
            self.stack.read_as_numbers(name)
        return amounts(self.stack.cells(name))

    def add_net(self, plus: str, minus: str) -> str:
        added, taken = self._amounts(plus), self._amounts(minus)
        if (taken <= 0).all():  # this bank writes the minus itself
            taken = -taken
        net = added.fill_null(0) - taken.fill_null(0)
        own, other = self.stack.cells(plus), self.stack.cells(minus)
        is_text = pl.repeat(False, self.stack.height, eager=True)
        for cells in (own, other):
            is_text |= ~cells.are_numbers & cells.texts.str.contains(r"[^-–—\s]").fill_null(False)
        name = f"{plus}-{minus}"
        texts = as_cells(name, net.set(is_text | (added.is_null() & taken.is_null()), None)).texts
        forms = own.forms.zip_with(added.fill_null(0) != 0, other.forms).fill_null(own.forms)
        self._parts[name] = plus, minus
        self._nets[name] = Cells(name, texts, forms.set(texts.is_null(), None))
        return name

    def parts(self, name: str) -> tuple[str, ...]:
        """The stack's columns that it stands for."""
        return self._parts.get(name, (name,))

    def cells(self, name: str) -> Cells:
        return self._nets[name] if name in self._nets else self.stack.cells(name)

    def kind(self, name: str) -> ColumnKind:
        return "number" if name in self._nets else self.stack.kind(name)

    def amount_columns(self) -> list[str]:
        own = [name for name in summable(self.stack) if name not in self.parts(self.net)]
        return [self.net, *own] if self.net else own

    def unit(self, name: str) -> Unit:
        """As the header states it, or else a line above the table."""
        lines = (" ".join(cells) for part in self.stack.parts for _, cells in part.table.above)
        stated = parted(self.parts(name)[0])[1]
        return stated or next(filter(None, map(unit_above, lines)), Unit())

    def currencies(self, name: str) -> pl.Series:
        """Of each row, by its cell's format, the header or a currency column. Null if unstated."""
        if name not in self._currencies:
            forms = self.cells(name).forms
            shown = {form: "".join(format_of(form).unit) for form in forms.drop_nulls().unique()}
            found = _as_currencies(forms, shown)
            if stated := self.unit(name).currency:
                found = found.fill_null(stated)
            for column in self.stack.names:
                if _CURRENCY_COLUMN.fullmatch(key_of(column)):
                    texts = self.stack.written(column).texts
                    codes = {text: text for text in texts.drop_nulls().unique()}
                    found = found.fill_null(_as_currencies(texts, codes))
            self._currencies[name] = found
        return self._currencies[name]


def _as_currencies(values: pl.Series, words: dict[str, str]) -> pl.Series:
    known = {value: sign for value, word in words.items() if (sign := currency_of(word))}
    if not known:
        return values.clear(len(values))
    return values.replace_strict(known, default=None, return_dtype=pl.String)
