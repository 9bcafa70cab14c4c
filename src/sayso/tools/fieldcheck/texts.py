"""A column of cells as they are typed, with quick ways to know that none needs a closer look."""

import string
from functools import cached_property

import polars as pl

_UNTIDY = r"^\s|\s$|[\u0300-\u036f\u1160-\u11ff\u3099\u309a]"
_SAMPLE = 1_000


class Texts:
    def __init__(self, cells: pl.Series) -> None:
        self.cells = cells

    @cached_property
    def _distinct(self) -> pl.Series:
        """Every value at least once. Just once where they repeat, as states and days do."""
        repeats = len(self.cells) > _SAMPLE > 2 * self.cells.head(_SAMPLE).n_unique()
        return self.cells.unique() if repeats else self.cells

    @cached_property
    def _letters(self) -> str:
        """A search of all values as one text costs a fraction of matching each of them."""
        letters: str = self._distinct.str.join("").item()
        return letters

    def has_any(self, signs: str) -> bool:
        return any(sign in self._letters for sign in signs)

    def matches(self, pattern: str, signs: str) -> pl.Series:
        """Whether each cell has `pattern`, which cannot be without one of `signs`."""
        if self.has_any(signs):
            return self.cells.str.contains(pattern)
        return pl.Series([False]).new_from_index(0, len(self.cells))

    def tidied(self) -> pl.Series:
        """Trimmed and composed (NFC). What is only spaces is null."""
        cells = self.cells
        if self._letters.isascii() and not self.has_any(string.whitespace):
            return cells
        if not self._distinct.str.contains(_UNTIDY).any():
            return cells
        untidy = cells.str.contains(_UNTIDY).arg_true()
        better = cells.gather(untidy).str.strip_chars().str.normalize("NFC").replace("", None)
        return cells.clone().scatter(untidy, better)


def tidied(cells: pl.Series) -> pl.Series:
    return Texts(cells).tidied()
