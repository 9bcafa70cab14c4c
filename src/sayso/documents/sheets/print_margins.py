"""A sheet's print header and footer."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from sayso.documents.model import Aside, plain

Margin = tuple[Literal["header", "footer"], str]

_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f]{2}[0-9A-Fa-f+-][0-9A-Fa-f]{3}|\d+|P[+-]\d+|.)')
_FIELDS = {
    "L": "\n", "C": "\n", "R": "\n", "&": "&",
    "P": "[page]", "N": "[pages]", "D": "[date]", "T": "[time]", "F": "[file]", "Z": "[path]",
}  # fmt: skip


def margin_asides(margins: Iterable[Margin], sheet: str) -> Iterator[Aside]:
    """`&L` starts the left part, `&P` is the page and `&A` the sheet; the rest sets the font."""
    fields = {**_FIELDS, "A": sheet}
    for kind, code in dict.fromkeys(margins):
        text = _CODE.sub(lambda found: fields.get(found[0][1], ""), code)
        if lines := [line.strip() for line in text.splitlines() if line.strip()]:
            yield Aside(kind, [plain(line) for line in lines], place=sheet)
