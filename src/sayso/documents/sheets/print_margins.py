"""A sheet's print header and footer."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from sayso.documents.looks import Look
from sayso.documents.model import Aside, Block, Paragraph, Run, Script
from sayso.documents.symbols.fonts import symbol_font

Margin = tuple[Literal["header", "footer"], str]

_CODE = re.compile(
    r'(&(?:"[^"]*"|K[0-9A-Fa-f]{2}[0-9A-Fa-f+-][0-9A-Fa-f]{3}|\d+|P[+-]\d+|.)|\r?\n)'
)
_SCRIPTS: dict[str, Script] = {"&X": "sup", "&Y": "sub"}
_FIELDS = {
    "&": "&",
    "P": "[page]", "N": "[pages]", "D": "[date]", "T": "[time]", "F": "[file]", "Z": "[path]",
}  # fmt: skip


def margin_asides(margins: Iterable[Margin], sheet: str) -> Iterator[Aside]:
    for kind, code in dict.fromkeys(margins):
        lines = _lines(code, {**_FIELDS, "A": sheet})
        if blocks := [Paragraph(runs) for runs in lines if any(run.text.strip() for run in runs)]:
            yield Aside(kind, list[Block](blocks), place=sheet)


def _lines(code: str, fields: dict[str, str]) -> list[list[Run]]:
    """`&L` starts the left part, `&P` is the page and `&A` the sheet; the rest sets the font."""
    lines: list[list[Run]] = [[]]
    look = Look()
    for position, piece in enumerate(_CODE.split(code)):
        if position % 2 == 0:
            lines[-1].append(look.run(piece))
        elif piece in ("&L", "&C", "&R") or piece.isspace():
            lines.append([])
            look = look if piece.isspace() else Look()
        elif piece == "&S":
            look.struck = not look.struck
        elif piece in _SCRIPTS:
            look.script = "" if look.script == _SCRIPTS[piece] else _SCRIPTS[piece]
        elif piece.startswith('&"'):
            look.font = symbol_font(piece[1:])
        else:
            lines[-1].append(look.run(fields.get(piece[1], "")))
    return lines
