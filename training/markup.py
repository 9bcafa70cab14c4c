"""Reads labelled sentences. As a program, it checks the files that it is given."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from sayso.planning.builtin.labels import INTENTS, ROLES

SENTENCES = Path(__file__).parent / "sentences"


class Piece(NamedTuple):
    role: str
    text: str


class Clause(NamedTuple):
    intent: str
    pieces: list[Piece]


Sentence = list[Clause]


def parse(line: str) -> Sentence:
    return [_clause(part.strip()) for part in line.split("||")]


def _clause(part: str) -> Clause:
    intent, _, marked = part.partition(": ")
    if intent not in INTENTS or not marked:
        raise ValueError(f"unknown command {intent[:20]!r}")
    pieces = []
    for number, chunk in enumerate(re.split(r"\{([^{}]*)\}", marked)):
        role, _, text = chunk.partition(" ") if number % 2 else ("", "", chunk)
        if role not in ROLES or (number % 2 and not (role and text.strip())):
            raise ValueError(f"bad span {{{chunk}}}")
        if "{" in text or "}" in text:
            raise ValueError("unbalanced or nested braces")
        if text:
            pieces.append(Piece(role, text))
    return Clause(intent, pieces)


def lines_of(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def load() -> list[Sentence]:
    lines = (line for path in sorted(SENTENCES.glob("*.txt")) for line in lines_of(path))
    return [parse(line) for line in dict.fromkeys(lines)]


def main() -> int:
    faults = 0
    for path in map(Path, sys.argv[1:]):
        for line in lines_of(path):
            try:
                parse(line)
            except ValueError as error:
                faults += 1
                print(f"{error}: {line}")
        print(f"{path}: {len(set(lines_of(path)))} sentences")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
