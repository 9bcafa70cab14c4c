"""A request as the model's input. Training uses this very code."""

from typing import Any, NamedTuple

CHARACTER_BUCKETS = 4096
POSITIONS = 17
SHAPES = 40


class Encoded(NamedTuple):
    """Labels go on characters, since a Korean particle shares its token with the name before it."""

    tokens: list[int]
    characters: list[tuple[int, int, int, int]]  # its token, itself, its place in that, its shape


def encode(tokenizer: Any, text: str) -> Encoded:
    lowered = "".join(letter.lower()[0] for letter in text)
    encoding = tokenizer.encode(lowered)
    owners = [(0, POSITIONS - 1)] * len(text)
    for token, (start, end) in enumerate(encoding.offsets):
        for index in range(start, end):
            owners[index] = (token, 4 * min(index - start, 3) + min(end - 1 - index, 3))
    for index in reversed(range(len(text) - 1)):
        if owners[index][0] == 0:  # a space belongs with what follows it
            owners[index] = (owners[index + 1][0], POSITIONS - 1)
    characters = [
        (token, _bucket(small), position, _shape(letter))
        for (token, position), small, letter in zip(owners, lowered, text, strict=True)
    ]
    return Encoded(encoding.ids, characters)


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
