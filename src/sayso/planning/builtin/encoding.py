"""A request as the model's input. Training uses this very code."""

from typing import Any, NamedTuple

CHARACTER_BUCKETS = 4096
POSITIONS = 17
SHAPES = 40
_START, _END = 0, 2


class Encoded(NamedTuple):
    """Labels go on characters, since a Korean particle shares its token with the name before it."""

    tokens: list[int]
    characters: list[tuple[int, int, int, int]]  # its token, itself, its place in that, its shape


def encode(tokenizer: Any, text: str) -> Encoded:
    lowered = "".join(" " if letter.isspace() else letter.lower()[0] for letter in text)
    pieces = tokenizer.encode(lowered, out_type=str)
    # The pieces spell the text, after one space that the tokenizer puts in front.
    owners = [
        (token, POSITIONS - 1 if letter == "▁" else _position(index, piece))
        for token, piece in enumerate(pieces, 1)
        for index, letter in enumerate(piece)
    ][1:]
    characters = [
        (token, _bucket(small), position, _shape(letter))
        for (token, position), small, letter in zip(owners, lowered, text, strict=True)
    ]
    return Encoded([_START, *tokenizer.piece_to_id(pieces), _END], characters)


def _position(index: int, piece: str) -> int:
    return 4 * min(index - piece.startswith("▁"), 3) + min(len(piece) - 1 - index, 3)


def _bucket(letter: str) -> int:
    code = ord(letter)
    return code if code < 128 else 128 + code % (CHARACTER_BUCKETS - 128)


def _shape(letter: str) -> int:
    """For Hangul, the final consonant, which decides the particle that may follow."""
    if "가" <= letter <= "힣":
        return (ord(letter) - ord("가")) % 28
    tests = (
        letter.isupper(),
        letter.islower(),
        letter.isdigit(),
        letter == " ",
        letter in "\"'“”‘’`",
    )
    return 28 + (tests.index(True) if any(tests) else 5 + letter.isascii())
