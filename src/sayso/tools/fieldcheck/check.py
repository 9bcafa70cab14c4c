"""What every rule is turned into."""

from collections.abc import Callable
from typing import Any, NamedTuple

import polars as pl
from msgspec import Struct

from sayso.tools.fieldcheck.columns import Columns
from sayso.tools.fieldcheck.schema import Rule

ACTUAL = "actual"

Hit = dict[str, Any]  # a failing row: its number, the cell as typed, and the check's details


class Verdict(NamedTuple):
    message: str
    expected: str
    suggestion: str
    rule_id: str = ""  # where it is not the rule's own
    shows_cell: bool = True


class Check(Struct):
    """The rows that `picks` selects fail, or, with `among_all`, are where it looks for those.

    `picks` sees a batch of rows. `among_all` sees what was picked from all of them.
    """

    rule: Rule
    columns: Columns
    position: int
    explain: Callable[[Hit], Verdict]
    picks: pl.Expr = pl.lit(False)
    among_all: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    details: dict[str, pl.Expr] = {}
    only_where: pl.Expr | None = None  # a cheap test, which spares `picks` most rows


def check_of(
    rule: Rule,
    columns: Columns,
    name: str,
    picks: pl.Expr,
    explain: Callable[[Hit], Verdict],
    among_all: Callable[[pl.DataFrame], pl.DataFrame] | None = None,
    /,
    **details: pl.Expr,
) -> Check:
    """A check whose findings are at the column `name`."""
    position = columns.position(name)
    return Check(rule, columns, position, explain, picks, among_all, details)
