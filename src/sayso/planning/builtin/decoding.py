"""From the model's scores for each character to the likeliest clauses and spans."""

import re
from itertools import pairwise

import numpy
from numpy.typing import NDArray

from sayso.planning.builtin.clause import Clause, Span
from sayso.planning.builtin.labels import CLOSED_ROLES, INTENTS, ROLES

Scores = NDArray[numpy.float32]
Stretch = tuple[int, int]

# The model labels characters, but never means to split one of these.
_UNITS = re.compile(r"[A-Za-z0-9]+(?:'[a-z]{1,2}\b)?|\S")
_REST_OF_WORD = re.compile("[가-힣]+")
# Costs, as log odds, of cutting a Korean word.
_CUT_BEFORE_SPAN = 2.5
_CUT_BEFORE_STRANGE_ENDING = 4.0
_CUT_BEFORE_CLAUSE = 3.0
_IS_A_KNOWN_NAME = 4.0
_NO_NAMES = [ROLES.index(role) for role in ("", *CLOSED_ROLES)]
# Which of these a span is matters little, or is settled later, so it is as sure as their sum.
_ALIKE = [
    [ROLES.index(role) for role in group]
    for group in (("", "why", "all", "it"), ("file", "part", "kind", "named"))
]
_INTENT_WEIGHT = 0.5  # neighbouring units are far from independent witnesses


def decode(
    request: str, scores: list[Scores], whole: list[Stretch], endings: set[str]
) -> list[Clause]:
    """`whole` are stretches that are one name. `endings` may follow a name within a word."""
    units = _units(request, whole)
    roles, intents = (
        numpy.array([shares[start:end].mean(0) for start, end in units])
        for shares in (_shares(scores[0]), _shares(scores[2]))
    )
    starts = scores[1][[start for start, _ in units]]
    inside = numpy.array([at > 0 and request[at - 1 : at + 1].isalnum() for at, _ in units])

    evidence = numpy.log(roles + 1e-6)
    evidence[numpy.ix_([unit in whole for unit in units], _NO_NAMES)] -= _IS_A_KNOWN_NAME
    opening = numpy.repeat(starts[:, :1] - _CUT_BEFORE_SPAN * inside[:, None], len(ROLES), 1)
    opening[:, 0] = [
        -_CUT_BEFORE_STRANGE_ENDING if cut and rest and rest[0] not in endings else 0
        for cut, rest in zip(
            inside, (_REST_OF_WORD.match(request, at) for at, _ in units), strict=True
        )
    ]
    labels, opens = _best_path(evidence, opening.clip(max=2), free=0)

    step_opening = numpy.repeat(
        starts[:, 1:] - _CUT_BEFORE_CLAUSE * inside[:, None], len(INTENTS), 1
    )
    _, steps = _best_path(_INTENT_WEIGHT * numpy.log(intents + 1e-6), step_opening)
    for group in _ALIKE:
        roles[:, group] = roles[:, group].sum(1, keepdims=True)
    edges = [*(index for index, opened in enumerate(steps) if opened), len(units)]
    clauses = []
    for first, last in pairwise(edges):
        cuts = [first, *(index for index in range(first + 1, last) if opens[index]), last]
        spans = [
            Span(
                ROLES[labels[a]],
                units[a][0],
                units[b - 1][1],
                _sureness(roles[a:b, labels[a]]),
                request,
            )
            for a, b in pairwise(cuts)
        ]
        shares = intents[first:last].mean(0)
        clauses.append(
            Clause(
                INTENTS[shares.argmax()], dict(zip(INTENTS, shares.tolist(), strict=True)), spans
            )
        )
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


def _units(request: str, whole: list[Stretch]) -> list[Stretch]:
    edges = [(0, 0), *sorted(whole), (len(request), len(request))]
    between = [
        found.span()
        for (_, start), (end, _) in pairwise(edges)
        for found in _UNITS.finditer(request, start, end)
    ]
    return sorted(between + whole)


def _shares(raw: Scores) -> Scores:
    weights = numpy.exp(raw - raw.max(-1, keepdims=True))
    shares: Scores = weights / weights.sum(-1, keepdims=True)
    return shares
