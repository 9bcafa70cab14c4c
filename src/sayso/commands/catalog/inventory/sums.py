"""The sum of each column of amounts, for each currency by itself."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from sayso.commands.facts.files import OWN, FileFacts
from sayso.contract.language import counted, has_hangul, tr
from sayso.documents.facts.model import Fact

_WON = "₩"
_OWED = re.compile(r"(?i)\b(?:due|payable)$")  # `Balance Due` is no running balance


class Sum(NamedTuple):
    currency: str  # empty where none is stated
    amount: int | Decimal
    files: int


class ColumnSums(NamedTuple):
    name: str
    sums: list[Sum]
    missing: int  # files with no amount
    ambiguous: int  # and with several

    def __str__(self) -> str:
        def said(one: Sum) -> str:
            unstated = tr("with no currency", "(통화 표시 없음)") if len(self.sums) > 1 else ""
            figure = f"{Decimal(one.amount):,f} {one.currency or unstated}".rstrip()
            return figure + tr(f" ({counted(one.files, 'file')})", f" (파일 {one.files:,}개)")

        text = tr(f"Sum of {self.name}: ", f"{self.name} 합계: ") + "; ".join(map(said, self.sums))
        left_out = []
        if count := self.missing:
            left_out.append(
                tr(f"{counted(count, 'file')} with no value", f"값이 없는 파일 {count:,}개")
            )
        if count := self.ambiguous:
            left_out.append(
                tr(f"{counted(count, 'file')} with several values", f"값이 여럿인 파일 {count:,}개")
            )
        rest = tr(". Not in it: ", ". 더하지 못함: ") + ", ".join(left_out)
        return text + rest if left_out else text


def column_sums(files: Sequence[FileFacts], names: Sequence[str]) -> Iterator[ColumnSums]:
    """Not of a roster's columns, as several files may have one row of it."""
    files = [file for file in files if file.entry.kind == "file"]
    for name in names if files else ():
        if name in OWN or name in files[0].listed:
            continue
        found = [file.facts[name] for file in files]
        figures = [
            (facts[0], facts[0].value)
            for facts in found
            if len(facts) == 1 and isinstance(facts[0].value, int | Decimal)
        ]
        if figures and _adds_up(name, [fact for fact, _ in figures]):
            ambiguous = sum(len(facts) > 1 for facts in found)
            missing = len(found) - len(figures) - ambiguous
            yield ColumnSums(name, _by_currency(figures), missing, ambiguous)


def _adds_up(name: str, facts: list[Fact]) -> bool:
    """Amounts do. Prices, rates, years and codes do not."""
    from sayso.documents.facts.labels import label_of
    from sayso.documents.tables.units import NOT_ADDED

    if NOT_ADDED.search(name) and not _OWED.search(name):
        return False
    kind = label_of(name).kind
    return kind == "amount" or (kind == "any" and any(fact.currency for fact in facts))


def _by_currency(figures: list[tuple[Fact, int | Decimal]]) -> list[Sum]:
    """Beside amounts that say they are won, a bare figure under a Korean label is won too."""
    has_won = any(fact.currency == _WON for fact, _ in figures)
    amounts: dict[str, list[int | Decimal]] = defaultdict(list)
    for fact, amount in figures:
        unstated = _WON if has_won and has_hangul(fact.label) else ""
        amounts[fact.currency or unstated].append(amount)
    return [Sum(currency, sum(each), len(each)) for currency, each in amounts.items()]
