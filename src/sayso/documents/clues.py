"""The words without which a text cannot match, and the tests that rule a text out by them."""

import re

from sayso.documents.matching import plain
from sayso.documents.signature import has_all, positions_of, squeezed, squeezed_readings

# One thing that a quantifier could follow, or a quantifier that is one character.
_TOKEN = re.compile(r"\\[bBdDsSwW\W]|[^\\(\[{]", re.DOTALL)
_OPERATORS = frozenset(".^$+*?")


class Clues:
    """A match has every word of one of `choices`. It is false if that rules nothing out."""

    def __init__(self, choices: list[list[str]]) -> None:
        # A PDF's pages are skimmed in their plain form, where a twin such as ’ is not found.
        words = [[squeezed(word) for word in each if plain(word) == word] for each in choices]
        self._choices = words if all(map(any, words)) else []
        self._positions = [*map(positions_of, self._choices)]

    def __bool__(self) -> bool:
        return bool(self._choices)

    def may_be_in(self, text: str) -> bool:
        if not self._choices:
            return True
        text = squeezed_readings(text)
        return any(all(word in text for word in words) for words in self._choices)

    def may_be_in_signature(self, signature: bytes) -> bool:
        return not self._choices or any(has_all(signature, each) for each in self._positions)


def literal_words(pattern: str) -> list[list[str]]:
    """The choices of a regular expression, as far as it is read: to a group, a set or a count."""
    tokens, end = [], 0
    while found := _TOKEN.match(pattern, end):
        tokens.append(found[0])
        end = found.end()
    if "|" in pattern[end:]:
        return []
    if pattern[end:]:
        tokens.append("?")  # what follows may make the last one optional
    choices = [""]
    for token in tokens:
        if token == "|":
            choices.append("")
        elif token in "*?":
            choices[-1] = choices[-1][:-1] + " "
        elif token in _OPERATORS or token[1:].isalpha():
            choices[-1] += " "
        else:
            choices[-1] += token[-1]
    return [choice.split() for choice in choices]
