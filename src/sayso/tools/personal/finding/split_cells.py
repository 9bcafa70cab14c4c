"""Values that a form spreads over several cells of a row: `010 | 1234 | 5678`, or a box a digit."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

BETWEEN = "\0 ()-–—－"  # what parts the pieces, and is no part of the value

_GAP = f"[{re.escape(BETWEEN)}]++"
_DASH_CELL = r"\0[\0 ]*+[-–—－][\0 ]*\0"
_SPLIT = re.compile(
    rf"\0[( ]*+(?:(?=\d)(?:(?P<mobile>01[016789]{_GAP}\d{{3,4}}{_GAP}\d{{4}})"
    rf"|(?P<phone>(?:\d{{2,3}}|050\d){_GAP}\d{{3,4}}{_GAP}\d{{4}}|01\d{_GAP}\d{{7,8}})"
    rf"|(?P<card>\d{{4}}(?:{_GAP}\d{{4}}){{3}})"
    rf"|(?P<rrn>\d{{3}}{_GAP}\d\d{_GAP}\d{{4}})"
    rf"|(?P<boxes>\d(?:{_GAP}\d){{6,18}}|\d{{2,6}}(?:{_DASH_CELL}\d{{2,8}}){{1,4}}))"
    r"|(?P<email>[\w.+-]++(?:\0+@\0*|@\0+)[\w-]+\.[\w.-]+)) *(?=\0)"
)


class Split(NamedTuple):
    """`form` is the label that it takes to be a value: any for `boxes`, none for `mobile`."""

    form: str
    columns: range
    text: str  # as one cell would have it


def splits_in(cells: Sequence[str]) -> Iterator[Split]:
    """They may overlap."""
    row, start = "\0" + "\0".join(cells) + "\0", 0
    while found := _SPLIT.search(row, start):
        form, start = found.lastgroup or "", found.start() + 1
        if breaks := found[form].count("\0"):
            first = row.count("\0", 0, found.start())
            yield Split(form, range(first, first + breaks + 1), _joined(form, found[form]))


def _joined(form: str, text: str) -> str:
    if form == "email":
        return text.replace("\0", "")
    pieces = re.split(_GAP, text)
    return ("" if len(pieces[0]) == 1 else "-").join(pieces)
