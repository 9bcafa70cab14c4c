"""Whether `4.330` is four and a bit, or four thousand and more."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from sayso.documents.tables.values import DecimalMark, read_number

_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![\d.,%eE])")
_NO_DECIMALS = re.compile(r"[₩원円¥]|KRW|JPY")


class Mark(NamedTuple):
    """The mark before a column's decimals. If it is only a guess, `doubtful` is a value of it."""

    mark: DecimalMark | None
    doubtful: str = ""

    def or_as_said(self, said: DecimalMark | None) -> "Mark":
        """What the user `said` counts only where the table leaves it open, as files may differ."""
        return Mark(said) if said and (self.doubtful or not self.mark) else self


def decimal_marks(columns: Sequence[Sequence[str]], *, semicolons: bool) -> list[Mark]:
    """For each column of texts, with its totals. Its own evidence comes before its table's."""
    texts = (text for column in columns for text in column)
    marked = [text for text in texts if "." in text or "," in text]
    fits = Counter((bool(read_number(text, ".")), bool(read_number(text, ","))) for text in marked)
    is_plain = semicolons or any(re.search(r"\d\.\d{3},\d", text) for text in marked)
    points, commas, either = fits[True, False], fits[False, True], fits[True, True]
    # A slip such as `12,34` among `1,000`s does not do.
    has_commas = commas > points and commas >= (1 if is_plain else 3) and 5 * commas >= either
    if has_commas and (is_plain or any("," in text for text in marked)):
        return [Mark(",")] * len(columns)
    own = list(map(_of_column, columns))
    # Semicolons part the cells mostly where a comma marks the decimals.
    usual = Mark(None if semicolons and not points else ".")
    is_told = points or any("," in text and read_number(text) for text in marked)
    if Mark(",") in own and not is_told:
        usual = Mark(",")
    is_open = usual.mark == "." and not is_told
    return [_settled(one, usual, is_open=is_open) for one in own]


def _settled(own: Mark | None, usual: Mark, *, is_open: bool) -> Mark:
    """A column in doubt follows its table. It stays in doubt if it leans the other way."""
    if own is None:
        return usual
    if is_open or not own.doubtful:
        return own
    return Mark(".", own.doubtful) if (own.mark, usual.mark) == (",", ".") else usual


def _of_column(texts: Sequence[str]) -> Mark | None:
    """None unless it holds numbers, and every dot in them may part thousands."""
    dotted = []
    for text in (text for text in texts if "." in text and re.search(r"\d\.\d", text)):
        if _GROUPED.search(text) and read_number(text, ","):
            dotted.append(text)
        elif read_number(text):
            return None
    numbers = [text for text in texts if read_number(text, ",")] if dotted else []
    if 2 * len(numbers) <= len(texts) or any("," in text for text in numbers):
        return None
    if all(text.count(".") == 3 for text in numbers):  # network addresses
        return None
    if any(text.count(".") > 1 or _NO_DECIMALS.search(text) for text in dotted):
        return Mark(",")
    large, small = ([Decimal(read_number(n, mark) or 0) for n in numbers] for mark in (",", "."))
    if _has_total(large) != _has_total(small):
        return Mark("," if _has_total(large) else ".")
    whole = [abs(a) for a, b in zip(large, small, strict=True) if a == b]
    largest = max(whole, default=Decimal(0))
    if largest >= 1_000:  # which would have had a dot too
        return Mark(".")
    usual = median(abs(b) for a, b in zip(large, small, strict=True) if a != b)
    if largest < 100 or largest < usual:
        return Mark(".", dotted[0])
    # Whoever writes 732 without decimals would write 4.33, and not 4.330.
    return Mark(",", "" if any(re.search(r"\.\d\d0", text) for text in dotted) else dotted[0])


def _has_total(values: list[Decimal]) -> bool:
    """Whether one is the sum of all that come before it, which are several."""
    pairs = zip(values[2:], list(accumulate(values))[1:], strict=False)
    return any(value and value == before for value, before in pairs)
