"""What is under discussion. Every front door keeps one of these, through its `Session`."""

from typing import Literal

from msgspec import Struct, field

from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.step import parse_line
from sayso.planning.reading import Choice, Planner, Question

Status = Literal["", "asked", "waiting", "cancelled", "ran"]


class KeptChoice(Struct):
    """A `Choice` with its steps as lines, so that it can be stored."""

    label: str
    line: str
    requests: list[Request]
    paths: list[str]

    @classmethod
    def of(cls, choice: Choice) -> "KeptChoice":
        line = " && ".join(step.line for step in choice.steps)
        return cls(choice.label, line, choice.requests, choice.paths)

    def restored(self) -> Choice:
        return Choice(
            self.label, parse_line(self.line) if self.line else [], self.requests, self.paths
        )


class Origin(Struct, kw_only=True, omit_defaults=True):
    """How a plan came about, which is what a routine needs to work it out again."""

    said: list[tuple[str, str]] = []  # as a routine's file has them
    picks: list[str] = []
    planned: list[str] = []  # the steps that the words gave, before any edit by hand
    can_be_replayed: bool = False
    points_back: bool = False  # whether the words may be about earlier results
    after: str = ""  # the recent plan that left those
    schedule: str = ""  # if it is to be kept for then, under `name`, and not run
    name: str = ""
    routine: str = ""  # the name of the one that it carries out
    routine_path: str = ""
    routine_text: str = ""


class Topic(Struct, kw_only=True):
    """The latest request, and how far it has come."""

    status: Status = ""
    planner: Planner = "exact"
    requests: list[Request] = []
    lines: list[str] = []  # its steps
    plan_id: str = ""
    chosen: list[str] = []  # the files that it is about
    changes: list[str] = []  # those that were shown, to say what an amendment changed
    choices: list[KeptChoice] = []  # the answers to its question, or else its offers
    question: str = ""
    about: int = 0
    role: str = ""
    phrase: Phrase | None = None
    origin: Origin = field(default_factory=Origin)

    @property
    def is_open(self) -> bool:
        return self.status in ("asked", "waiting")

    @property
    def asked(self) -> Question:
        choices = [choice.restored() for choice in self.choices]
        return Question(self.question, choices, self.about, self.role, self.phrase)


class Conversation(Struct, kw_only=True):
    """Paths are real. It holds names and the user's words, and nothing that a document says."""

    cwd: str
    topic: Topic
    recent: list[str] = []  # the last commands that ran
    results: list[str] = []  # what they found, showed, made or moved
    results_of: str = ""  # the id of that plan among the recent ones, if it is one
    sources: list[str] = []  # what they acted on
    focus: str = ""
    said: str = ""  # the lines that led to the topic
    more: str = ""  # the command that goes on with a long output
    lesson: tuple[str, str] | None = None  # a word, and the path that an answer showed it to mean
