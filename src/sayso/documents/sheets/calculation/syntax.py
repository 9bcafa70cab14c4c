"""A formula as a tree."""

import re
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r'\s*("(?:[^"]|"")*"|(?:\d+\.?\d*|\.\d+)(?:E[-+]?\d+)?|[A-Z][A-Z.]*\(?|\0\0?|<[>=]|>=|\S)',
    re.IGNORECASE | re.ASCII,
)
_LOOSEST_FIRST = (("=", "<>", "<", ">", "<=", ">="), ("&",), ("+", "-"), ("*", "/"), ("^",))


class Unknown(Exception):
    """It is not certain what a spreadsheet would make of the formula."""


class Span(NamedTuple):
    """A cell or a range, by the places of its ends among the formula's references."""

    first: int
    last: int


class Call(NamedTuple):
    name: str  # of a function, or a sign
    arguments: tuple["Node", ...]


Node = float | str | bool | Span | Call


@lru_cache(1024)  # a formula that is filled down has one shape
def tree_of(shape: str) -> Node:
    """`shape` is as `formula.taken_apart` gives it."""
    parser = _Parser(shape)
    tree = parser.expression()
    parser.expect("")
    return tree


class _Parser:
    def __init__(self, shape: str) -> None:
        self._tokens: list[str] = ["", *reversed(_TOKEN.findall(shape))]
        self._references = 0

    def expect(self, token: str) -> None:
        if self._tokens.pop() != token:
            raise Unknown

    def expression(self, level: int = 0) -> Node:
        if level == len(_LOOSEST_FIRST):
            node = self._operand()
            return Call("/", (node, 100.0)) if self._takes("%") else node
        node = self.expression(level + 1)
        while self._tokens[-1] in _LOOSEST_FIRST[level]:
            node = Call(self._tokens.pop(), (node, self.expression(level + 1)))
        return node

    def _takes(self, token: str) -> bool:
        return self._tokens[-1] == token and bool(self._tokens.pop())

    def _operand(self) -> Node:
        token = self._tokens.pop()
        if token in ("-", "+"):  # which binds more tightly than ^
            return Call("-", (0.0, self._operand())) if token == "-" else self._operand()
        if token.endswith("("):
            arguments = [self.expression()]
            while token != "(" and self._takes(","):
                arguments.append(self.expression())
            self.expect(")")
            return arguments[0] if token == "(" else Call(token[:-1].upper(), tuple(arguments))
        if token.startswith("\0"):
            self._references += len(token)
            return Span(self._references - len(token), self._references - 1)
        if token.startswith('"') and token[1:]:
            return token[1:-1].replace('""', '"')
        if token.upper() in ("TRUE", "FALSE"):
            return token.upper() == "TRUE"
        if re.match(r"\.?[0-9]", token):
            return float(token)
        raise Unknown
