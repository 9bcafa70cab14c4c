"""Reads labelled sentences. As a program, it checks the files that it is given."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from sayso.commands import catalog
from sayso.commands.framework.request import ROLES
from sayso.commands.framework.speech import speeches
from sayso.planning.builtin.clauses import FOLLOWING, NO_ACTION

VERBS = sorted([*speeches(), *NO_ACTION, *FOLLOWING])
# Each command has its own. Those that ask for no command are here.
FILES = [
    *Path(catalog.__path__[0]).glob("*/sentences.txt"),
    *Path(__file__).with_name("sentences").glob("*.txt"),
]


class Piece(NamedTuple):
    role: str
    text: str


class Clause(NamedTuple):
    verb: str
    pieces: list[Piece]


Sentence = list[Clause]


def parse(line: str) -> Sentence:
    return [_clause(part.strip()) for part in line.split("||")]


def _clause(part: str) -> Clause:
    verb, _, marked = part.partition(": ")
    if verb not in VERBS or not marked:
        raise ValueError(f"unknown command {verb[:20]!r}")
    pieces = []
    for number, chunk in enumerate(re.split(r"\{([^{}]*)\}", marked)):
        role, _, text = chunk.partition(" ") if number % 2 else ("", "", chunk)
        if role not in ROLES or (number % 2 and not (role and text.strip())):
            raise ValueError(f"bad span {{{chunk}}}")
        if "{" in text or "}" in text:
            raise ValueError("unbalanced or nested braces")
        if text:
            pieces.append(Piece(role, text))
    return Clause(verb, pieces)


def lines_of(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def all_lines() -> list[str]:
    return sorted({line for path in FILES for line in lines_of(path)})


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
