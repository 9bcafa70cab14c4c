"""What a planner is told, and what it answers."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.step import Step
from sayso.contract.errors import SaysoError
from sayso.workspace.bounds import Bounds

if TYPE_CHECKING:
    from sayso.planning.builtin.index import Names

Planner = Literal["exact", "builtin", "clova", "openai"]
PlannerChoice = Literal["auto", "builtin", "clova", "openai"]


class Situation(Struct):
    """Where a request is made. Paths are real."""

    bounds: Bounds
    cwd: str
    recent: list[str] = []  # the last commands that ran, as lines
    last_paths: list[str] = []  # what the last plan found, made or moved: "those", "그중에"
    last_sources: list[str] = []  # what it acted on: "the originals"
    focus: str = ""  # the folder under discussion
    waiting: list[str] = []  # the plan on the screen, as lines
    asked: str = ""  # the question on the screen
    earlier: list[Step] = []  # of a routine: they have not run, but the request comes after them
    since: float = 0  # when the conversation began, if "just now" ends there
    # What a line's requests may mean after the lines before it, likeliest first.
    follow: Callable[[str, list[Request], "Names"], list[list[Request]]] | None = None


class Choice(Struct):
    """An answer or an offer: ready steps, or requests that are planned when it is taken."""

    label: str
    steps: list[Step] = []
    requests: list[Request] = []
    paths: list[str] = []  # the files that it picks, if the question is which


class Question(Struct):
    """It asks for words in `role` of the request numbered `about`, or what its `phrase` means."""

    text: str
    choices: list[Choice] = []
    about: int = 0
    role: str = ""
    phrase: Phrase | None = None


class Reading(Struct):
    """Steps to take, a question to ask back, or the error that says why neither."""

    planner: Planner
    steps: list[Step] = []
    question: Question | None = None
    error: SaysoError | None = None
    requests: list[Request] = []  # what was understood, which the next line may amend
    chosen: list[str] = []  # the files that the last of them is about
    agrees: bool = False  # the line is a yes, and nothing else
    is_amended: bool = False  # whether the line answered or amended the request before it
    answered: list[str] = []  # the folder that such a line named
    offers: list[Choice] = []
    notes: list[str] = []  # for the user: which planner answered, and why
    schedule: str = ""  # the steps are not for now, but for a routine that is due then
    said: str = ""  # the line without its schedule
    name: str = ""  # for that routine
    # The request breaks a rule or says not to act, so no other planner should be tried.
    final: bool = False
