"""Whom two tables' records name, so that one person's payment is not taken for another's."""

import re
import unicodedata
from functools import cached_property

from sayso.tools.fieldcheck.conversion import CODE_NAME
from sayso.tools.tables.headers import key_of
from sayso.tools.tables.matching import Comparison, Pair

_PARTY = re.compile(
    r"이름|성명|상호|거래처|업체|고객|회원|학생|입금자|예금주|의뢰인|수취인"
    r"|보낸분|받는분|^(?:full)?name$"
    r"|paye[er]|vendor|supplier|customer|client|counterparty|beneficiary|employee|student|member"
)
_LEGAL_FORM = re.compile(r"(?:주식|유한)회사|\b(?:corp|inc|ltd|limited|llc|gmbh|plc|the|and)\b")
_WORD = re.compile(r"[가-힣一-鿿]{2,}|[^\W\d_가-힣一-鿿]{3,}")


def party_columns(both: Comparison) -> Pair | None:
    """Of the texts whose header says that they are names, the two that share the most."""

    def is_party(name: str) -> bool:
        return bool(_PARTY.search(key_of(name)))

    pairs = [
        pair
        for pair in both.pairs()
        if both.kinds(pair) == {"text"}
        and not any(map(CODE_NAME.search, pair))
        and (all(map(is_party, pair)) or (any(map(is_party, pair)) and both.share(pair)))
    ]
    return max(pairs, key=both.share, default=None)


class Parties:
    """Each method takes a row of the first table and one of the second."""

    def __init__(self, both: Comparison, columns: Pair) -> None:
        self._both, self._columns = both, columns
        self._words: dict[str, list[str]] = {}

    @cached_property
    def _names(self) -> list[list[str]]:
        sides = zip(self._both.stacks, self._columns, strict=True)
        return [stack.cells(name).texts.fill_null("").to_list() for stack, name in sides]

    def are_alike(self, own: int, other: int) -> bool:
        """Whether a word of one stands in the other, as `김민준` does in `김민준엄마`."""
        first, second = self._words_of(0, own), self._words_of(1, other)
        return any(_is_in(one, its) or _is_in(its, one) for one in first for its in second)

    def are_same(self, own: int, other: int) -> bool:
        first, second = self._both.values(self._columns)
        return first[own] is not None and first[own] == second[other]

    def may_be_one(self, own: int, other: int) -> bool:
        names = self._names[0][own], self._names[1][other]
        are_named = all(any(map(str.isalpha, name)) for name in names)
        return not are_named or self.are_alike(own, other)

    def _words_of(self, side: int, row: int) -> list[str]:
        if (name := self._names[side][row]) not in self._words:
            plain = _LEGAL_FORM.sub(" ", unicodedata.normalize("NFKC", name).casefold())
            self._words[name] = _WORD.findall(plain) or plain.split()
        return self._words[name]


def _is_in(word: str, other: str) -> bool:
    """Korean is written without spaces on a statement, and a bank cuts long words short."""
    return other.startswith(word) or (not word.isascii() and len(word) > 1 and word in other)
