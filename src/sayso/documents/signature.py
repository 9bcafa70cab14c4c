"""A Bloom filter of a text's short runs of characters, which can rule out that it holds a word.

Runs, and not words: a search matches inside words, and Korean attaches its particles.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from sayso.documents.matching import plain
from sayso.workspace.names import nfc

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# How many bits a run of each length sets. A word of two syllables has only one run to tell it by.
_BITS_OF_A_RUN = {1: 1, 2: 5, 3: 3, 4: 2, 6: 1}
_LONGEST_RUN = max(_BITS_OF_A_RUN)
_MULTIPLIERS = (0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35, 0x27D4EB2F, 0x165667B1)
_WORD = 0xFFFFFFFF
_POSITION_BITS = 23
_FEWEST_BITS, _MOST_BITS = 256, 1 << _POSITION_BITS
_FULLEST = 0.4  # the share of bits that may be set, while there is room
_BATCH = 256 * 1024  # characters

MOST_BYTES = _MOST_BITS // 8


def squeezed(text: str) -> str:
    """Without what a search may overlook: case, white space, and the hyphen of a broken word."""
    # Upper first, and no dot above: to a pattern that ignores case, i, ı and İ are one letter.
    text = text.lower() if text.isascii() else text.upper().casefold().replace("\u0307", "")
    return "".join(text.split()).replace("-", "")


def squeezed_readings(text: str) -> str:
    """All that any search can match in `text`."""
    return " ".join(map(squeezed, {plain(text): None, nfc(text): None}))


class Signature:
    """Takes a document's text piece by piece, in little memory."""

    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._length = 0
        self._bits: NDArray[np.bool_] | None = None

    def add(self, text: str) -> None:
        self._waiting.append(text)
        self._length += len(text)
        if self._length > _BATCH:
            self._set_bits(_MOST_BITS)

    def to_bytes(self) -> bytes:
        import numpy as np

        bits = self._set_bits(max(1 << (16 * self._length).bit_length(), _FEWEST_BITS))
        while (half := len(bits) // 2) >= _FEWEST_BITS:
            folded = bits[:half] | bits[half:]
            if np.count_nonzero(folded) > _FULLEST * half:
                break
            bits = folded
        return np.packbits(bits, bitorder="little").tobytes()

    def _set_bits(self, size: int) -> "NDArray[np.bool_]":
        """`size` counts only the first time."""
        import numpy as np

        if self._bits is None:
            self._bits = np.zeros(min(size, _MOST_BITS), np.bool_)
        text = squeezed_readings("\n".join(dict.fromkeys(self._waiting)))
        self._waiting, self._length = [], 0
        for start in range(0, len(text), _BATCH):
            part = text[start : start + _BATCH + _LONGEST_RUN] + " " * _LONGEST_RUN
            codes = np.frombuffer(part.encode("utf-32-le", "surrogatepass"), "<u4")
            for positions in _positions(codes[n : n - _LONGEST_RUN] for n in range(_LONGEST_RUN)):
                self._bits[(positions & len(self._bits) - 1).astype(np.intp)] = True
        return self._bits


def positions_of(words: Iterable[str]) -> set[int]:
    """The bits that are set for a text with all of the `squeezed` `words`."""
    runs = (word[at : at + _LONGEST_RUN] for word in words for at in range(len(word)))
    return {position for run in runs for position in _positions(map(ord, run))}


def has_all(signature: bytes, positions: Iterable[int]) -> bool:
    last = len(signature) - 1
    return all(signature[(position >> 3) & last] >> (position & 7) & 1 for position in positions)


def _positions(characters: Iterable[Any]) -> Iterator[Any]:
    """The bits of a run and of its beginnings. Arrays for characters give those of many runs."""
    state = 0
    for length, code in enumerate(characters, 1):
        state = (code + 1 ^ state) * _MULTIPLIERS[0] & _WORD
        state ^= state >> 15
        for multiplier in _MULTIPLIERS[: _BITS_OF_A_RUN.get(length, 0)]:
            yield (state * multiplier & _WORD) >> (32 - _POSITION_BITS)
