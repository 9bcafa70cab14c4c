"""Which commands a request may need, going by its words. A miss costs one more call, no more."""

import re
from collections import Counter
from typing import Any

from sayso.commands.framework.declaration import Command
from sayso.commands.framework.speech import words_for
from sayso.workspace.names import folded

_EVERYDAY = ("cd", "mkdir", "ls", "cat", "write", "mv", "find")
_CHORES = ("mv", "cp", "rm", "rename", "zip")  # likelier than others that the same words cue


def likely_commands(request: str, commands: list[Command[Any]]) -> list[Command[Any]]:
    """Those that the request hints at, best first, and then the everyday ones."""
    request = folded(request)
    said = _stems(request)
    described = {command.name: _stems(_description(command)) for command in commands}
    spread = Counter(stem for stems in described.values() for stem in stems)

    def score(command: Command[Any]) -> float:
        name = command.name
        named = re.search(rf"(?<![a-z.]){re.escape(name)}(?![a-z])", request)
        cued = re.search(words_for(name), request)
        shared = sum(1 / spread[stem] for stem in said & described[name] if spread[stem] <= 3)
        hinted = bool(named or cued) * (5 if name in _CHORES else 3)
        return hinted + min(shared, 2) + 0.1 * (name in _EVERYDAY)

    return sorted(filter(score, commands), key=score, reverse=True)


def _description(command: Command[Any]) -> str:
    return folded(" ".join(part for text in (command.summary, *command.tasks) for part in text))


def _stems(text: str) -> set[str]:
    """The starts of words, which endings and particles leave alone."""
    return set(re.findall(r"\b(?:[a-z]{4,5}|[가-힣]{2})", text))
