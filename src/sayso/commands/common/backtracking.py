"""Whether a regular expression can take all but for ever.

`re` has no time limit, and cannot be stopped from another thread. So a pattern that repeats a
repetition is first tried in a process of its own, on texts that are made to be hard for it.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

# `re` gives the structure of a pattern in no public way.
_parser, _compiler = import_module("re._parser"), import_module("re._compiler")

_REPEATS = ("MAX_REPEAT", "MIN_REPEAT")
_ONE_LETTER = ("LITERAL", "NOT_LITERAL", "ANY", "IN")
_MOST_HARMLESS_REPEATS = 3
_LETTERS, _ROUNDS = 100, 33
_TRIAL = """
import json, re, signal, sys
pattern, flags, texts = json.load(sys.stdin)
search = re.compile(pattern, flags).search
if hasattr(signal, "setitimer"):
    signal.setitimer(signal.ITIMER_PROF, 0.5)
for text in texts:
    search(text)
"""
_SECONDS = 5 if sys.platform == "win32" else 60  # elsewhere the timer counts processor time


def runs_away(pattern: str, flags: int) -> bool:
    parsed = _parser.parse(pattern, flags)
    repeats = [node for node in _nodes(parsed) if _is_repeat(node)]
    has_choices = any(
        inner[0].name in (*_REPEATS, "BRANCH") for node in repeats for inner in _nodes(node[1][2])
    )
    if not has_choices and len(repeats) <= _MOST_HARMLESS_REPEATS:
        return False
    texts = sorted(set(_Sampler(parsed, pattern, flags).hard_texts(parsed, "")))
    trial, given = [sys.executable, "-I", "-S", "-c", _TRIAL], json.dumps([pattern, flags, texts])
    try:
        ended = subprocess.run(trial, input=given.encode(), capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        return True
    return ended.returncode < 0


def _is_repeat(node: Any) -> bool:
    return bool(node[0].name in _REPEATS and node[1][1] > 1)


def _parts(node: Any) -> list[Any]:
    """The patterns inside a group, a repetition or a choice."""
    values = node[1] if isinstance(node[1], tuple) else [node[1]]
    parts = values[1] if node[0].name == "BRANCH" else values
    return [part for part in parts if isinstance(part, _parser.SubPattern)]


def _nodes(parsed: Any) -> Iterator[Any]:
    for node in parsed:
        yield node
        for part in _parts(node):
            yield from _nodes(part)


class _Sampler:
    def __init__(self, parsed: Any, pattern: str, flags: int) -> None:
        self._state, self._flags = parsed.state, flags
        self._letters = f"a0 A_가{pattern}"

    def hard_texts(self, parsed: Any, start: str) -> Iterator[str]:
        """For each repetition: what leads up to it, many rounds of it, and what ends no match."""
        for node in parsed:
            if _is_repeat(node):
                rounds = [self._sample(node[1][2], choice) for choice in range(3)]
                for piece in filter(None, [*rounds, "".join(rounds)]):
                    for times in (_ROUNDS, max(_LETTERS // len(piece), _ROUNDS)):
                        yield from (start + piece * times + end for end in ("", "\0", "\n\0"))
            for part in _parts(node):
                yield from self.hard_texts(part, start)
            start += self._sample([node], 0)

    def _sample(self, parsed: Any, choice: int) -> str:
        """A short text that `parsed` is likely to match."""
        text = ""
        for node in parsed:
            kind, parts = node[0].name, _parts(node)
            if kind == "LITERAL":
                text += chr(node[1])
            elif kind in _ONE_LETTER:
                one: re.Pattern[str] = _compiler.compile(
                    _parser.SubPattern(self._state, [node]), self._flags
                )
                text += next(filter(one.match, self._letters), "")
            elif kind.endswith("_REPEAT"):
                # The first choice leaves out what is optional, such as a separator.
                times = node[1][0] or int(choice > 0 or len(parsed) == 1)
                text += self._sample(parts[0], choice) * min(times, _LETTERS)
            elif parts and not kind.startswith("ASSERT"):
                text += self._sample(parts[choice % len(parts)], choice)
        return text
