"""Text made safe and even for a terminal."""

import re
import unicodedata
from collections.abc import Sequence

# Controls, direction overrides that disguise a name, and bytes that were not text.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with every character that could steer a terminal spelled out."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """`printable`, for a name: a line break in it must not pass for another entry."""
    return text if text.isprintable() else printable(text.replace("\n", "\\n").replace("\t", "\\t"))


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(unicodedata.normalize("NFC", text)), 0)


def columns(rows: Sequence[Sequence[str]], *, right: Sequence[int] = ()) -> str:
    """`rows` as aligned plain text. The columns numbered in `right` are flush right."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    # The last column is padded only if it is flush right, and else is never measured.
    measured = list(zip(*cells, strict=True))
    measured = measured if len(measured) - 1 in right else measured[:-1]
    widths = [max(map(width, column)) for column in measured]

    def padded(number: int, cell: str) -> str:
        gap = " " * (widths[number] - width(cell)) if number < len(widths) else ""
        return gap + cell if number in right else cell + gap

    return "\n".join("  ".join(map(padded, range(len(row)), row)).rstrip() for row in cells)
