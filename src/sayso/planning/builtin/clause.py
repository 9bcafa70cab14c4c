"""What the tagger makes of a request."""

import re
from dataclasses import dataclass


@dataclass
class Span:
    """Words in one role. With no role, they are what the model takes for filler."""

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

    def gap_to(self, later: "Span") -> str:
        return self.request[self.end : later.start].lower()


@dataclass
class Clause:
    """The words of one step."""

    intent: str
    shares: dict[str, float]  # how likely each intent is
    spans: list[Span]

    def all(self, *roles: str) -> list[Span]:
        return [span for span in self.spans if span.role in roles]

    def texts(self, *roles: str) -> list[str]:
        return [span.text for span in self.all(*roles)]

    def has_only(self, *roles: str) -> bool:
        return all(span.role in ("", "why", "wrong", *roles) for span in self.spans)

    @property
    def text(self) -> str:
        return self.spans[0].request[self.spans[0].start : self.spans[-1].end]

    @property
    def filler(self) -> str:
        """The unmarked words, in lower case, with □ for each span between them."""
        return " ".join("□" if span.role else span.text for span in self.spans).lower()

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.filler) is not None


def words_in(text: str) -> list[str]:
    return re.findall(r"[a-z]+|[가-힣]+", text.lower())
