"""A long name loses its middle, never its end, which is where names differ."""

from itertools import accumulate

from sayso.contract.screen import width


def shortened(text: str, columns: int) -> str:
    """Of `old → new`, both keep their ends."""
    if width(text) <= columns:
        return text
    old, arrow, new = text.partition(" → ")
    if arrow and columns > 20:
        old = shortened(old, max(columns // 2, columns - width(arrow + new)))
        return old + arrow + shortened(new, columns - width(old + arrow))
    start = text[: _fitting(text, columns // 3)]
    return f"{start}…{text[len(text) - _fitting(text[::-1], columns - width(start) - 1) :]}"


def _fitting(text: str, columns: int) -> int:
    return sum(used <= columns for used in accumulate(map(width, text)))
