"""Makes each sentence anew for each pass: other names and conditions, slips, joined requests."""

import random
import re
from collections import defaultdict

from sayso.contract.language import has_hangul, particle
from sayso.planning.builtin.places import is_place_word
from training.markup import Clause, Piece, Sentence

_NAMES = ("file", "in", "to", "new", "part", "starts", "ends", "named", "has", "except", "text")
_WORDS = ("old", "with", "prefix", "suffix")
_PHRASES = ("kind", "older", "newer", "during", "bigger", "smaller", "why", "if")
_PARTICLES = (
    "을/를",
    "은/는",
    "으로/로",
    "이랑/랑",
    "과/와",
    "이라고/라고",
    "이라는/라는",
    "이/가",
)
_ALONE = {"mkdir", "rm", "mv", "cp", "rename", "zip", "unzip", "cd", "ls", "cat", "write", "doc2md"}
_JOINS = {True: ("그리고 ", "그 다음 ", "그리고 나서 ", "아 그리고 ", ""), False: ("and ", "then ", "and then ", "also ")}  # fmt: skip


def text_of(sentence: Sentence) -> str:
    return " ".join("".join(piece.text for piece in clause.pieces) for clause in sentence)


def _is_korean(sentence: Sentence) -> bool:
    return any(has_hangul(p.text) for clause in sentence for p in clause.pieces if not p.role)


class Variation:
    def __init__(self, sentences: list[Sentence], seed: int) -> None:
        self._random = random.Random(seed)
        self._sentences = sentences
        self._pools: dict[tuple[str, bool], list[str]] = defaultdict(list)
        self._singles: dict[bool, list[Clause]] = defaultdict(list)
        for sentence in sentences:
            korean = _is_korean(sentence)
            for clause in sentence:
                for piece in clause.pieces:
                    if piece.role and not is_place_word(piece.text):
                        self._pools[_pool_of(piece, clause), korean].append(piece.text)
            if len(sentence) == 1 and sentence[0].intent in _ALONE and len(text_of(sentence)) < 50:
                self._singles[korean].append(sentence[0])

    def one_pass(self) -> list[Sentence]:
        joined = [self._joined() for _ in range(len(self._sentences) // 25)]
        return [self._varied(sentence) for sentence in self._sentences + joined]

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _joined(self) -> Sentence:
        korean = self._chance(0.5) and bool(self._singles[True])
        first, second = self._random.sample(self._singles[korean], 2)
        join = Piece("", self._random.choice(_JOINS[korean]))
        return [first, Clause(second.intent, [join, *second.pieces])]

    def _varied(self, sentence: Sentence) -> Sentence:
        korean = _is_korean(sentence)
        recase = self._random.choices([str, str.lower], [8, 1])[0]
        varied = []
        for clause in sentence:
            pieces: list[Piece] = []
            for piece in clause.pieces:
                if piece.role:
                    pieces += self._span(piece, clause, korean)
                else:
                    text = _agreeing(pieces[-1].text, piece.text) if pieces else piece.text
                    pieces.append(Piece("", self._slipped(text, korean)))
            varied.append(Clause(clause.intent, [Piece(r, recase(text)) for r, text in pieces]))
        if self._chance(0.15) and not (first := varied[0].pieces[0]).role:
            varied[0].pieces[0] = Piece("", first.text[:1].swapcase() + first.text[1:])
        if self._chance(0.12):
            varied[-1].pieces.append(Piece("", self._random.choice("...!")))
        return varied

    def _span(self, piece: Piece, clause: Clause, korean: bool) -> list[Piece]:
        role, text = piece
        pool = self._pools[_pool_of(piece, clause), korean]
        if role in _NAMES + _WORDS and not is_place_word(text) and self._chance(0.6):
            # A name may be in either language, whatever the sentence's.
            foreign = self._pools[_pool_of(piece, clause), not korean]
            text = self._random.choice(foreign if foreign and self._chance(0.12) else pool)
            text = self._recombined(text, korean) if self._chance(0.25) else text
        elif role in _PHRASES and self._chance(0.5 if role == "kind" else 0.2):
            text = self._random.choice(pool)
        spans = [Piece(role, text)]
        # Any word may narrow a selection, so conditions also turn up where no writer put one.
        if role == "kind" and korean and clause.intent in _ALONE and self._chance(0.04):
            spans = [
                Piece("if", self._random.choice(self._pools["if ", True])),
                Piece("", " "),
                *spans,
            ]
        return spans

    def _recombined(self, name: str, korean: bool) -> str:
        """`name` with one of its words taken from some other name."""
        words = re.findall(r"[^\W\d_]{2,}", name.rpartition(".")[0] or name)
        other = re.findall(r"[^\W\d_]{2,}", self._random.choice(self._pools["text ", korean]))
        if not (words and other):
            return name
        return name.replace(self._random.choice(words), self._random.choice(other), 1)

    def _slipped(self, text: str, korean: bool) -> str:
        if korean and " " in text and self._chance(0.08):
            cut = self._random.choice([found.start() for found in re.finditer(" ", text)])
            return text[:cut] + text[cut + 1 :]
        words = list(re.finditer("[a-z]{4,}", text))
        if words and self._chance(0.04):
            word = self._random.choice(words)
            at = self._random.randrange(word.start() + 1, word.end() - 1)
            slip = self._random.choice(
                [text[at + 1] + text[at], text[at + 1], text[at] + text[at : at + 2]]
            )
            return text[:at] + slip + text[at + 2 :]
        return text


def _pool_of(piece: Piece, clause: Clause) -> str:
    """Spans are exchanged only with their like: a folder's name says `mkdir`, `a.zip` `unzip`."""
    if piece.role in ("in", "to"):
        return "folder "
    if piece.role == "new":
        return f"new {clause.intent}"
    if piece.role in ("why", "if"):
        # What opens a sentence does not fit at its end.
        return f"{piece.role} {'end' * (piece is clause.pieces[-1])}"
    special = piece.role == "file" and clause.intent in (
        "unzip",
        "exec",
        "du",
        "fieldcheck",
        "dont",
    )
    return f"{piece.role} {clause.intent * special}"


def _agreeing(word: str, following: str) -> str:
    """`following`, with its leading particle made to fit `word`."""
    for forms in _PARTICLES:
        if found := re.match(rf"({forms.replace('/', '|')})(?=\s|$)", following):
            return particle(word, forms) + following[found.end() :]
    return following
