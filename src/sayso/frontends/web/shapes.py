"""The bodies of the API. OpenAPI is derived from these."""

from typing import Annotated, Any, Generic, Literal, NotRequired, TypeVar

from fastapi import Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel
from typing_extensions import TypedDict  # pydantic cannot read typing's before Python 3.12

from sayso.contract.language import Language
from sayso.planning.reading import Planner
from sayso.session.plan import Outcome

Data = TypeVar("Data")
Record = dict[str, Any]
MOST_STEPS = 200
Count = Annotated[int, Query(ge=0, lt=2**31)]
Filled = Annotated[str, Field(pattern=r"\S")]


class Body(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, strict=True)


class Parse(Body):
    input: Annotated[Filled, Field(examples=["user 폴더 만들어줘", "mkdir a && cd a"])]
    model_first: Annotated[bool, Field(description="Ask the configured model first")] = False
    selected: Annotated[list[str], Field(description='The paths that "these" means')] = []


class Choose(Body):
    question_id: Annotated[Filled, Field(description="The `id` of a `question` or of `offers`")]
    choice: Annotated[int, Field(ge=1, description="Counted from 1")]


class Tick(Body):
    path: Annotated[str, Field(description="A change's `tick`, or a folder above some")]
    on: bool


class NewDestination(Body):
    step: int
    folder: str


class Edit(Body):
    editing_id: Annotated[Filled, Field(description="The `id` of the latest `editing`")]
    ticks: list[Tick] = []
    remove: Annotated[str, Field(description="A condition's `id`")] = ""
    flip: Annotated[str, Field(description="A condition's `id`")] = ""
    destination: NewDestination | None = None


class Call(Body):
    """Other keys, such as `isValid`, are ignored."""

    command: Annotated[str, Field(examples=["mkdir"])]
    args: Annotated[str | None, Field(examples=["user"])] = ""
    explanation: Annotated[str | None, Field(description="Only its language is used")] = ""
    order: int = 0


class Execution(Body):
    reports: Annotated[bool, Field(description="Add its report to each result")] = False


class Confirm(Execution):
    plan_id: Annotated[Filled | None, Field(description="With it, `functions` is ignored")] = None
    functions: Annotated[list[Call], Field(max_length=MOST_STEPS)] = []


class Run(Execution):
    line: Annotated[Filled, Field(examples=["ls"])]


class Undo(Execution):
    plan: Annotated[int | None, Field(description="An `id` from the history")] = None


class Reply(TypedDict, Generic[Data]):
    success: Literal[True]
    data: Data
    error: None


class Offers(TypedDict):
    id: str
    choices: list[str]


class Problem(TypedDict):
    statusCode: int
    message: str
    timestamp: str
    path: str
    ruleId: str
    suggestion: str
    isReply: NotRequired[bool]
    offers: NotRequired[Offers]


class Refusal(TypedDict):
    success: Literal[False]
    data: None
    error: Problem


class Change(TypedDict):
    kind: Literal["mkdir", "write", "move", "copy", "trash"]
    path: str
    to: NotRequired[str]
    replaces: NotRequired[bool]
    isFolder: bool
    files: int
    size: int
    tick: NotRequired[str]
    splits: NotRequired[bool]


class Condition(TypedDict):
    id: str
    step: int
    label: str
    canRemove: bool
    canFlip: bool


class Destination(TypedDict):
    step: int
    folder: str


class Editing(TypedDict):
    id: str
    steps: int
    conditions: list[Condition]
    destinations: list[Destination]
    unticked: list[Change]


class Function(TypedDict):
    command: str
    args: str
    explanation: str
    isValid: bool
    order: int
    validationError: str | None
    changes: list[Change]
    effects: list[str]
    warning: str
    preview: str
    findings: list[Record]


class Question(Offers):
    text: str


class Parsed(TypedDict):
    functions: list[Function]
    planId: str | None
    question: Question | None
    offers: Offers | None
    outcome: Outcome
    needsConsent: bool
    consented: bool
    planner: Planner
    language: Language
    notices: list[Record]
    suggestion: str
    editing: NotRequired[Editing]


class StepResult(TypedDict):
    command: str
    args: str
    output: str
    success: bool
    errorMessage: NotRequired[str]
    report: NotRequired[Record]
    blocks: NotRequired[list[Record]]
    page: NotRequired[str]


class Executed(TypedDict):
    allSuccess: bool
    results: list[StepResult]
    successCount: int
    totalCount: int
    errorMessage: NotRequired[str]
    stopped: NotRequired[str]
    unfinished: NotRequired[str]
    notices: NotRequired[list[Record]]
    offers: NotRequired[Offers]


class Progress(TypedDict):
    label: str
    done: int
    total: int | None
    found: NotRequired[list[str]]  # the latest lines of a search that is still running


class State(TypedDict):
    workspace: str
    cwd: str
    language: Language
    focus: str
    waiting: Parsed | None
    offers: Offers | None
    note: str
    modelFirstNote: str
    examples: list[str]
    kinds: dict[str, list[str]]


class File(TypedDict):
    name: str
    type: Literal["file", "folder", "link", "special"]
    size: int
    icon: str
    mention: str


class Files(TypedDict):
    entries: list[File]
    total: int


class Reading(TypedDict):
    blocks: list[Record]
    offset: int
    next: int | None
    isFound: bool
    findings: list[Record]


class Log(TypedDict):
    lines: list[str]
    position: int


class Suggestion(TypedDict):
    text: str
    label: str
    meaning: str
