"""Runs the model: a request becomes clauses, each with an intent and labelled spans."""

import os
import re
import threading
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

from sayso.planning.builtin.encoding import encode
from sayso.planning.builtin.labels import INTENTS, ROLES

MODEL_FOLDER = os.path.join(os.path.dirname(__file__), "model")

# The model labels characters, but never means to split one of these.
_UNITS = re.compile(r"[A-Za-z0-9]+(?:'[a-z]{1,2}\b)?|\S")
_loading = threading.Lock()


@dataclass
class Span:
    """With no role, words that the model takes for filler. `before` and `after` are its neighbours."""

    role: str
    start: int
    end: int
    confidence: float
    request: str

    @property
    def text(self) -> str:
        return self.request[self.start : self.end]

    @property
    def before(self) -> str:
        return self.request[: self.start].lower()

    @property
    def after(self) -> str:
        return self.request[self.end :].lower()


@dataclass
class Clause:
    intent: str
    confidence: float
    runner_up: str
    text: str
    spans: list[Span]

    def all(self, *roles: str) -> list[Span]:
        return [span for span in self.spans if span.role in roles]

    def texts(self, *roles: str) -> list[str]:
        return [span.text for span in self.all(*roles)]

    @property
    def filler(self) -> str:
        return " ".join(self.texts("")).lower()


@dataclass
class Model:
    tokenizer: Any
    network: Any
    familiar: frozenset[str]  # every word that the training sentences leave unmarked


def load() -> Model:
    with _loading:
        return _load()


def load_in_background() -> None:
    threading.Thread(target=load, daemon=True).start()


@cache
def _load() -> Model:
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    network = onnxruntime.InferenceSession(
        os.path.join(MODEL_FOLDER, "tagger.onnx"), options, providers=["CPUExecutionProvider"]
    )
    with open(os.path.join(MODEL_FOLDER, "familiar.txt"), encoding="utf-8") as file:
        familiar = frozenset(file.read().split())
    return Model(
        Tokenizer.from_file(os.path.join(MODEL_FOLDER, "tokenizer.json")), network, familiar
    )


def words_in(text: str) -> list[str]:
    return re.findall(r"[a-z]+|[가-힣]+", text.lower())


def scores(request: str) -> list[Any]:
    """For each character, the raw scores of the roles, of the two starts, and of the intents."""
    import numpy

    model = load()
    tokens, characters = encode(model.tokenizer, request)
    inputs = {
        "tokens": numpy.array([tokens], numpy.int64),
        "characters": numpy.array([characters], numpy.int64),
    }
    return [output[0] for output in model.network.run(None, inputs)]


def tag(request: str, names: list[tuple[int, int]]) -> list[Clause]:
    """`names` are stretches that are known to be whole, such as a file's name or a quotation."""
    role_scores, starts, intent_scores = scores(request)
    roles, intents = _shares(role_scores), _shares(intent_scores)
    units = _units(request, names)
    spans: list[list[Span]] = []
    for start, end in units:
        shares = roles[start:end].mean(0)
        if (start, end) in names and shares[0] < 0.9:
            shares[0] = 0
            shares /= shares.sum()
        role, confidence = ROLES[shares.argmax()], float(shares.max())
        if not spans or starts[start, 1] > 0:
            spans.append([])
        last = spans[-1][-1] if spans[-1] else None
        joined = last is not None and (last.end == start or starts[start, 0] < 0 or not role)
        if last and joined and last.role == role:
            last.end, last.confidence = end, min(last.confidence, confidence)
        else:
            spans[-1].append(Span(role, start, end, confidence, request))
    return [_clause(group, intents) for group in spans]


def _clause(spans: list[Span], intents: Any) -> Clause:
    start, end = spans[0].start, spans[-1].end
    shares = intents[start:end].mean(0)
    second, best = shares.argsort()[-2:]
    text = spans[0].request[start:end]
    return Clause(INTENTS[best], float(shares[best]), INTENTS[second], text, spans)


def _units(request: str, names: list[tuple[int, int]]) -> list[tuple[int, int]]:
    edges = [(0, 0), *sorted(names), (len(request), len(request))]
    between = [
        found.span()
        for (_, start), (end, _) in pairwise(edges)
        for found in _UNITS.finditer(request, start, end)
    ]
    return sorted(between + names)


def _shares(raw: Any) -> Any:
    import numpy

    weights = numpy.exp(raw - raw.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)
