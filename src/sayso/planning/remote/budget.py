"""How much of a prompt a piece takes, without any one model's tokenizer."""

from collections.abc import Iterable
from typing import TypeVar

from sayso.planning.remote.wires import data_text

Piece = TypeVar("Piece")

_BYTES_PER_TOKEN = 3  # on the safe side for JSON and English, and one token for a Korean syllable


def tokens(piece: object) -> int:
    return len(data_text(piece).encode()) // _BYTES_PER_TOKEN + 1


def fitting(pieces: Iterable[Piece], room: int) -> list[Piece]:
    """The first of `pieces`, as many as fit in `room` tokens."""
    kept = []
    for piece in pieces:
        room -= tokens(piece)
        if room < 0:
            break
        kept.append(piece)
    return kept
