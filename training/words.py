"""Which words the sentences use as filler, or in a role whose words are few."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from sayso.commands.framework.request import CLOSED
from sayso.planning.builtin.clauses import NO_ACTION
from sayso.planning.builtin.lexicon import words_in
from training.markup import Clause, Piece, Sentence

# A word such as "paid" is filler once, by a slip, and a condition many times.
_RARELY = 4


def write_familiar(sentences: list[Sentence], path: Path) -> None:
    """One word a line, then its roles, with `-` for filler."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for clause in (one for sentence in sentences for one in sentence):
        for role, text in _telling_pieces(clause):
            for word in words_in(text):
                uses[word][role] += 1
    lines = []
    for word, counts in sorted(uses.items()):
        is_filler = counts[""] > _RARELY or 0 < counts[""] >= counts["if"] / _RARELY
        if roles := ["-"] * is_filler + [role for role in CLOSED if counts[role]]:
            lines.append(" ".join([word, *roles]) + "\n")
    path.write_text("".join(lines), encoding="utf-8")


def _telling_pieces(clause: Clause) -> Iterator[Piece]:
    """A step that is not acted on, or an afterthought's exception, leaves any word unmarked."""
    said, is_free = "", clause.verb in NO_ACTION
    for piece in clause.pieces:
        is_free = is_free or (piece.role == "except" and bool(re.search(r"[.;!?] | \(", said)))
        said += piece.text
        if piece.role or not is_free:
            yield piece
