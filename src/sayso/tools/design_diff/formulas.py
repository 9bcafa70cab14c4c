"""Whether a formula changed, or only followed its cells as rows and columns came and went."""

from collections.abc import Callable

from sayso.documents.sheets.formula import Reference, taken_apart
from sayso.tools.design_diff.content import Part, Position

# From a sheet's old name and a position on it to the new ones, as far as they are known.
Follow = Callable[[str, Position], tuple[str, Position]]


class SheetFormulas:
    """Without `follow`, one of the formats has no formulas, and only results are compared."""

    def __init__(self, old: Part, new: Part, follow: Follow | None) -> None:
        self.old, self.new = old.formulas, new.formulas
        self._sheet, self._follow = old.name, follow
        self._columns = [{column for _, column in side} for side in (self.old, self.new)]

    def in_columns(self, old: int, new: int) -> bool:
        return old in self._columns[0] or new in self._columns[1]

    def differ(self, was: Position, now: Position) -> bool:
        old, new = self.old.get(was, ""), self.new.get(now, "")
        if old == new or self._follow is None:
            return False
        (old_text, old_references), (new_text, new_references) = taken_apart(old), taken_apart(new)
        down, right = now[0] - was[0], now[1] - was[1]
        return old_text != new_text or not all(
            self._is_kept(ours, theirs, down, right, self._follow)
            for ours, theirs in zip(old_references, new_references, strict=True)
        )

    def lack_result(self, was: Position, old: str, now: Position, new: str) -> bool:
        """A file saved by a program that does not calculate has nothing to compare."""
        return (not old and was in self.old) or (not new and now in self.new)

    def _is_kept(
        self, old: Reference, new: Reference, down: int, right: int, follow: Follow
    ) -> bool:
        """It names the same cell, the same address, or the cell as far away as before."""
        sheet, (row, column) = follow(old.sheet or self._sheet, (old.row - 1, old.column - 1))
        return (
            new.sheet == (sheet if old.sheet else "")
            and (old.fixed_row, old.fixed_column) == (new.fixed_row, new.fixed_column)
            and new.row in (row + 1, old.row, old.row + down)
            and new.column in (column + 1, old.column, old.column + right)
        )
