"""What a planner is told, and what it answers."""

from typing import Literal

from msgspec import Struct

from sayso.commands.framework.step import Step
from sayso.contract.errors import SaysoError
from sayso.workspace.bounds import Bounds

Planner = Literal["exact", "builtin", "clova", "openai"]
PlannerChoice = Literal["auto", "builtin", "clova", "openai"]


class Situation(Struct):
    """Where a request is made. Paths are real."""

    bounds: Bounds
    cwd: str
    recent: list[str] = []  # the last commands that ran, as lines
    last_paths: list[str] = []  # what the last plan found, made or moved: "those", "그중에"


class Choice(Struct):
    label: str
    steps: list[Step]


class Question(Struct):
    text: str
    choices: list[Choice] = []


class Reading(Struct):
    """Steps to take, a question to ask back, or the error that says why neither."""

    planner: Planner
    steps: list[Step] = []
    question: Question | None = None
    error: SaysoError | None = None
    notes: list[str] = []  # for the user: which planner answered, and why
    # The request breaks a rule or says not to act, so no other planner should be tried.
    final: bool = False
