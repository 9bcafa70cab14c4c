"""What the resolver knows while it works through one request."""

from dataclasses import dataclass, field
from typing import Any

from sayso.planning.builtin.clause import Clause, Span
from sayso.planning.builtin.index import Names
from sayso.planning.builtin.labels import CHANGING
from sayso.planning.builtin.matching import Match, matches
from sayso.planning.builtin.places import pointer
from sayso.planning.builtin.vocabulary import manner
from sayso.workspace.names import folded, split_extension
from sayso.workspace.paths import Paths

Values = dict[str, Any]


class Unclear(Exception):
    """Something must be said before there can be a plan. The message is the question."""


class Ambiguous(Exception):
    """`span` may mean any of `options`: for each label, the paths that it would stand for."""

    def __init__(
        self, question: str, span: Span, options: dict[str, list[str]], *, unknown: bool = False
    ) -> None:
        super().__init__(question)
        self.span = span
        self.options = options
        self.unknown = unknown  # nothing fits, and the options merely come close


@dataclass
class Referent:
    """What "it" and "there" mean after a step."""

    intent: str = ""
    results: list[str] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    folder: str = ""
    search: Values | None = None  # the selection of a search that the next step takes over

    @property
    def is_known(self) -> bool:
        return bool(self.results or self.sources) or self.search is not None


@dataclass
class Scene:
    paths: Paths
    names: Names
    referent: Referent
    pins: dict[int, list[str]]  # answers to earlier questions, by the start of their span
    clause: Clause
    doubts: list[str] = field(default_factory=list)  # words that the plan does not account for
    used: set[int] = field(default_factory=set)
    accounted: list[str] = field(default_factory=list)  # filler words that the plan honours
    spared: list[Span] = field(default_factory=list)  # what the request says to leave alone
    places: list[str] = field(default_factory=list)  # where the latest selection looked
    takes_search: bool = False
    chosen: list[str] = field(default_factory=list)  # what the latest selection picks
    is_last: bool = True
    removes: bool = False  # some step of the request does
    _matches: dict[str, list[Match]] = field(default_factory=dict)

    def take(self, *roles: str) -> list[Span]:
        """The clause's spans of these roles. Whatever is never taken becomes a doubt."""
        spans = self.clause.all(*roles)
        self.used.update(span.start for span in spans)
        return spans

    def take_one(self, *roles: str) -> Span | None:
        span = next((span for role in roles for span in self.clause.all(role)), None)
        if span:
            self.used.add(span.start)
        return span

    def manners(self, *keys: str) -> Values:
        """The options among `keys` that the clause's `how` spans ask for."""
        values: Values = {}
        for span in self.clause.all("how"):
            if understood := manner(span.text, keys):
                self.used.add(span.start)
                values |= understood
        return values

    def matching(self, spoken: str) -> list[Match]:
        if spoken not in self._matches:
            self._matches[spoken] = matches(spoken, self.names, [], self.top)
        return self._matches[spoken]

    def fit(self, spoken: str) -> int:
        """How well the best name in the workspace fits. 0: none does."""
        return max((match.fit for match in self.matching(spoken)), default=0)

    def is_literal(self, text: str) -> bool:
        """Whether `text` is a name as it is stored, or a path, rather than a description."""
        written_out = "/" in text or (split_extension(text)[1] and " " not in text) or pointer(text)
        return bool(written_out) or self.names.has(folded(text))

    def labels(self, paths: list[str]) -> list[str]:
        return [self.paths.label(path) for path in paths]

    def is_folder(self, path: str) -> bool:
        return self.paths.view.is_folder(path)

    @property
    def only_looks(self) -> bool:
        """Whether what the clause picks is changed neither by it nor by a later step."""
        return self.is_last and self.clause.intent not in CHANGING

    @property
    def top(self) -> str:
        return self.paths.view.bounds.root or self.paths.cwd
