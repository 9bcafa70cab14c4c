"""Makes each sentence anew for each pass: other names and conditions, slips, joined requests."""

import random
import re
from collections import defaultdict

from sayso.contract.language import has_hangul, particle
from sayso.planning.builtin.clauses import NO_ACTION
from sayso.planning.builtin.lexicon import pointer
from training.markup import Clause, Piece, Sentence

_NAMES = (
    "file", "in", "to", "new", "part", "starts", "ends", "named", "has", "except", "text",
    "old", "with", "prefix", "suffix",
)  # fmt: skip
_PHRASES = (
    "kind", "older", "newer", "during", "bigger", "smaller", "why", "if", "all", "top",
    "fact", "by", "where",
)  # fmt: skip
_OF_ONE_KIND = (
    "unzip", "exec", "du", "fieldcheck", "total", "fill", "split", "shrink", "reconcile",
)  # fmt: skip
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
_JOINS = ("and ", "then ", "and then ", "also ", "", "& ")
_WORD = re.compile(r"[A-Za-z]{2,}|[가-힣]{2,}")
_JOINED_SHARE = 0.08
_SHORT = 45  # characters


def text_of(sentence: Sentence) -> str:
    return " ".join("".join(piece.text for piece in clause.pieces) for clause in sentence)


def _is_korean(sentence: Sentence) -> bool:
    return any(has_hangul(p.text) for clause in sentence for p in clause.pieces if not p.role)


class Variation:
    def __init__(self, sentences: list[Sentence], seed: int) -> None:
        self._random = random.Random(seed)
        self._sentences = sentences
        self._spans: dict[tuple[str, bool], list[str]] = defaultdict(list)
        self._words: dict[bool, list[str]] = defaultdict(list)
        self._openers: dict[bool, list[Clause]] = defaultdict(list)
        self._closers: dict[bool, list[Clause]] = defaultdict(list)
        for sentence in sentences:
            self._collect(sentence, _is_korean(sentence))

    def _collect(self, sentence: Sentence, korean: bool) -> None:
        for clause in sentence:
            for piece in clause.pieces:
                if piece.role:
                    self._spans[_pool_of(piece, clause), korean].append(piece.text)
                if piece.role in _NAMES or clause.verb == "chat":
                    for word in _WORD.findall(piece.text):
                        self._words[has_hangul(word)].append(word)
        first, last = sentence[0], sentence[-1]
        if len(sentence) > 1:
            self._openers[korean].append(first)
            self._closers[korean].append(last)
        elif first.verb not in (*NO_ACTION, "amend") and len(text_of(sentence)) < _SHORT:
            self._closers[korean].append(first)

    def one_pass(self, shares: list[float]) -> list[Sentence]:
        """Each sentence as often as its share says, and some that are joined from two."""
        drawn = [
            sentence
            for sentence, share in zip(self._sentences, shares, strict=True)
            for _ in range(int(share + self._random.random()))
        ]
        joined = [self._joined() for _ in range(int(len(drawn) * _JOINED_SHARE))]
        return [self._varied(sentence) for sentence in drawn + joined]

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _joined(self) -> Sentence:
        """The first step of one compound request, and then any other."""
        korean = self._chance(0.6)
        first = self._random.choice(self._openers[korean])
        second = self._random.choice(self._closers[korean])
        is_joined = korean or re.match(r"(and|then|but|also)\b", second.pieces[0].text.lower())
        join = "" if is_joined else self._random.choice(_JOINS)
        return [first, Clause(second.verb, [Piece("", join), *second.pieces])]

    def _varied(self, sentence: Sentence) -> Sentence:
        korean = _is_korean(sentence)
        recase = str.lower if self._chance(0.1) else str
        varied = []
        for clause in sentence:
            pieces: list[Piece] = []
            for piece in clause.pieces:
                if piece.role:
                    text = self._span(piece, clause, korean)
                else:
                    text = _agreeing(pieces[-1].text, piece.text) if pieces else piece.text
                    text = self._slipped(text, korean)
                pieces.append(Piece(piece.role, recase(text)))
            varied.append(Clause(clause.verb, pieces))
        if self._chance(0.15) and not (first := varied[0].pieces[0]).role:
            varied[0].pieces[0] = Piece("", first.text[:1].swapcase() + first.text[1:])
        if self._chance(0.12):
            varied[-1].pieces.append(Piece("", self._random.choice("...!")))
        return varied

    def _span(self, piece: Piece, clause: Clause, korean: bool) -> str:
        role, text = piece
        pool = _pool_of(piece, clause)
        if role in _NAMES and not pointer(text):
            if self._chance(0.55):
                # A name may be in either language, whatever the sentence's.
                foreign = self._spans[pool, not korean] if self._chance(0.15) else []
                text = self._random.choice(foreign or self._spans[pool, korean])
            return self._reworded(text) if self._chance(0.3) else text
        if role in _PHRASES and self._chance(0.5 if role in ("kind", "all", "fact", "by") else 0.2):
            return self._random.choice(self._spans[pool, korean])
        return text

    def _reworded(self, name: str) -> str:
        """`name` with one word changed, now and then to one that nobody has seen."""
        words = _WORD.findall(name.rpartition(".")[0] or name)
        if not words:
            return name
        old = self._random.choice(words)
        new, other = self._random.sample(self._words[has_hangul(old)], 2)
        if self._chance(0.35):
            new = new[: len(new) // 2 + 1] + other[len(other) // 2 :]
        return name.replace(old, new, 1)

    def _slipped(self, text: str, korean: bool) -> str:
        if korean and " " in text and self._chance(0.1):
            cut = self._random.choice([found.start() for found in re.finditer(" ", text)])
            return text[:cut] + text[cut + 1 :]
        words = list(re.finditer("[a-z]{4,}", text))
        if words and self._chance(0.04):
            word = self._random.choice(words)
            at = self._random.randrange(word.start() + 1, word.end() - 1)
            this, following = text[at : at + 2]
            slip = self._random.choice([following + this, following, this + this + following])
            return text[:at] + slip + text[at + 2 :]
        return text


def _pool_of(piece: Piece, clause: Clause) -> str:
    """Spans are exchanged only with their like: a folder's name says `mkdir`, `a.zip` `unzip`."""
    if pointer(piece.text):
        return "pointer"
    if piece.role in ("in", "to"):
        return "folder"
    if piece.role in ("why", "if"):
        # What opens a sentence does not fit at its end.
        return f"{piece.role} {piece is clause.pieces[-1]}"
    if piece.role == "fact":
        return "personal data" if clause.verb in ("personal", "mask") else "fact"
    if piece.role == "with":
        is_text = clause.verb in ("rename", "replace", "amend")
        return "with" if is_text and all(p.role != "fact" for p in clause.pieces) else "table"
    telling = piece.role == "new" or (piece.role == "file" and clause.verb in _OF_ONE_KIND)
    return f"{piece.role} {clause.verb}" if telling else piece.role


def _agreeing(word: str, following: str) -> str:
    """`following`, with its leading particle made to fit `word`."""
    for forms in _PARTICLES:
        if found := re.match(rf"({forms.replace('/', '|')})(?=\s|$)", following):
            return particle(word, forms) + following[found.end() :]
    return following
