"""From the model's scores for each character to the likeliest verbs and phrases."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from sayso.commands.framework.request import CLOSED, IDLE, ROLES, Phrase
from sayso.planning.builtin import tagger

Scores = NDArray[numpy.float32]
Stretch = tuple[int, int]

# The model labels characters, but never means to split one of these.
_UNITS = re.compile(r"[A-Za-z0-9]+(?:'[a-z]{1,2}\b)?|\S")
_REST_OF_WORD = re.compile("[가-힣]+")
# Costs, as log odds, of cutting a Korean word.
_CUT_BEFORE_PHRASE = 2.5
_CUT_BEFORE_STRANGE_ENDING = 4.0
_CUT_BEFORE_CLAUSE = 3.0
_IS_A_KNOWN_NAME = 4.0
_NO_NAMES = [ROLES.index(role) for role in ("", *CLOSED)]
# Which of these a phrase is matters little, or is settled later, so it is as sure as their sum.
_ALIKE = [
    [ROLES.index(role) for role in group]
    for group in (("", "why", "all", "it"), ("file", "part", "kind", "named"))
]
_VERB_WEIGHT = 0.5  # neighbouring units are far from independent witnesses
_CONTEXT = 40  # characters kept on each side of a phrase


class Clause(NamedTuple):
    """The words of one step, where each stands, and how likely each verb is, best first."""

    phrases: dict[Stretch, Phrase]
    verbs: dict[str, float]


def decode(
    line: str, scores: list[Scores], whole: list[Stretch], banned: tuple[Stretch, str] | None = None
) -> list[Clause]:
    """`whole` are stretches that are one name. `banned` is a stretch that has some other role."""
    model, units = tagger.load(), _units(line, whole)
    roles, verbs = (
        numpy.array([shares[start:end].mean(0) for start, end in units])
        for shares in (_shares(scores[0]), _shares(scores[2]))
    )
    starts = scores[1][[start for start, _ in units]]
    inside = numpy.array([at > 0 and line[at - 1 : at + 1].isalnum() for at, _ in units])

    evidence = numpy.log(roles + 1e-6)
    evidence[numpy.ix_([unit in whole for unit in units], _NO_NAMES)] -= _IS_A_KNOWN_NAME
    if banned:
        (start, end), role = banned
        others = [ROLES.index(other) for other in (role, *IDLE)]
        evidence[numpy.ix_([start <= at < end for at, _ in units], others)] = -100
    opening = numpy.zeros_like(evidence) + starts[:, :1] - _CUT_BEFORE_PHRASE * inside[:, None]
    rests = (_REST_OF_WORD.match(line, at) for at, _ in units)
    opening[:, 0] = [
        -_CUT_BEFORE_STRANGE_ENDING if cut and rest and rest[0] not in model.familiar[""] else 0
        for cut, rest in zip(inside, rests, strict=True)
    ]
    labels, opens = _best_path(evidence, opening.clip(max=2), free=0)

    step_opening = starts[:, 1:] - _CUT_BEFORE_CLAUSE * inside[:, None]
    _, steps = _best_path(_VERB_WEIGHT * numpy.log(verbs + 1e-6), step_opening)
    for group in _ALIKE:
        roles[:, group] = roles[:, group].sum(1, keepdims=True)
    clauses = []
    for first, last in pairwise([*(at for at, opened in enumerate(steps) if opened), len(units)]):
        phrases = {}
        for a, b in pairwise([first, *(at for at in range(first + 1, last) if opens[at]), last]):
            start, end = units[a][0], units[b - 1][1]
            before, after = line[:start][-_CONTEXT:].lower(), line[end:][:_CONTEXT].lower()
            sureness = _sureness(roles[a:b, labels[a]])
            phrases[start, end] = Phrase(ROLES[labels[a]], line[start:end], before, after, sureness)
        shares = zip(model.verbs, verbs[first:last].mean(0).tolist(), strict=True)
        clauses.append(Clause(phrases, dict(sorted(shares, key=lambda pair: -pair[1]))))
    return clauses


def _best_path(
    evidence: Scores, opening: Scores, free: int | None = None
) -> tuple[list[int], list[bool]]:
    """Viterbi: each unit's label, and whether a run opens there, which scores `opening`."""
    total = evidence[0] + 0
    trail = []
    for unit in range(1, len(evidence)):
        best = int(total.argmax())
        anew = total[best] + opening[unit]
        opened = anew > total
        if free is not None and best == free:  # filler never follows filler as a run of its own
            opened[free] = False
        trail.append((best, opened))
        total = numpy.where(opened, anew, total) + evidence[unit]
    labels, opens = [int(total.argmax())], []
    for best, opened in reversed(trail):
        opens.append(bool(opened[labels[-1]]))
        labels.append(best if opens[-1] else labels[-1])
    return labels[::-1], [True, *reversed(opens)]


def _sureness(shares: Scores) -> float:
    """That of the two least sure neighbours, so that one odd syllable is forgiven."""
    return float(shares[0] if len(shares) == 1 else (shares[1:] + shares[:-1]).min() / 2)


def _units(line: str, whole: list[Stretch]) -> list[Stretch]:
    edges = [(0, 0), *sorted(whole), (len(line), len(line))]
    between = [
        found.span()
        for (_, start), (end, _) in pairwise(edges)
        for found in _UNITS.finditer(line, start, end)
    ]
    return sorted(between + whole)


def _shares(raw: Scores) -> Scores:
    weights = numpy.exp(raw - raw.max(-1, keepdims=True))
    shares: Scores = weights / weights.sum(-1, keepdims=True)
    return shares
