"""How a command is asked for in plain language. Each declares this in its `speech.toml`."""

import tomllib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from msgspec import Struct, convert

from sayso.commands import catalog
from sayso.commands.framework import registry
from sayso.commands.framework.request import Phrase, Request
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import Text
from sayso.workspace.entry import Entry
from sayso.workspace.paths import Paths

_CATALOG = Path(catalog.__path__[0])

Values = dict[str, Any]
Sort = Literal["text", "sign", "names", "number", "destination", "folder", "file", "table"]
Reason = Literal["unsupported", "unknown", "unsure", "fact", "count", "borderline", "broad"]


class Slot(Struct, frozen=True, forbid_unknown_fields=True):
    """The phrase in `role` fills `argument`. With a `question`, it must be there.

    A `sign` may be a character's name ("underscore"), and `names` a list or a range. A
    `destination` need not exist yet, but a `folder`, a `file` or a `table` must.
    """

    role: str
    argument: str
    sort: Sort = "text"
    question: Text | None = None


class Option(Struct, frozen=True, forbid_unknown_fields=True):
    """Words that match `pattern` set `values`. The test suite says each `example`.

    In the pattern `#` stands for a number. Among the values, "#" is that number, and "$" what the
    pattern's first group caught.
    """

    pattern: str
    values: Values
    example: Text


class Doubt(NamedTuple):
    """Words that the plan does not account for. It is asked about, never acted on."""

    reason: Reason
    words: str


class Condition(NamedTuple):
    """What was said of a value. `subject` is the word for its column or label, if one was said.

    `test` is an expression with `{}` for that column, and `values` the texts that it compares.
    """

    subject: str
    kind: Literal["amount", "date", "text", "any"]
    test: str
    values: tuple[str, ...] = ()
    words: str = ""
    starts_anew: bool = False  # whether it takes the place of earlier values of its column

    def negated(self) -> "Condition":
        if self.kind != "text":
            return self._replace(test=f"not ({self.test})")
        sign, values = self.test.split("[", 1)
        return self._replace(test=f"{{}} {'in' if 'not' in sign else 'not in'} [{values}")

    def expression(self, column: str) -> str:
        return self.test.replace("{}", f"`{column.replace('`', '')}`")


class Unclear(Exception):
    """There is no plan without an answer: words for `role`, or one of `meanings` for `phrase`."""

    def __init__(
        self,
        question: str,
        role: str = "",
        phrase: Phrase | None = None,
        meanings: Iterable[Sequence[str]] = (),
    ) -> None:
        super().__init__(question)
        self.role, self.phrase, self.meanings = role, phrase, [tuple(m) for m in meanings]


class NotYet(Exception):
    """The request is for a job that sayso cannot do. Its argument names the job, if known."""


class Finder(Protocol):
    """What a command may ask of the workspace while it prepares a request."""

    paths: Paths

    def called(self, words: str, kinds: tuple[str, ...] = (), *, whole: bool = False) -> list[str]:
        """The paths that fit `words` best, and by more than a guess. `kinds` are endings."""

    def is_folder(self, path: str) -> bool: ...

    def files_in(self, path: str) -> list[str]:
        """Those right in a folder, or the file itself."""


@dataclass
class Draft:
    """What the binder made of a request, for a command that has to finish its own steps."""

    request: Request
    values: Values
    paths: Paths
    chosen: Callable[[], list[Entry]]  # what the selection picks
    lookup: Callable[[Phrase, list[str]], list[str]]  # those of some paths that a phrase means
    results: list[str]  # of the step or plan before
    last_line: str  # that step, as it would be typed
    is_last: bool
    doubts: list[Doubt] = field(default_factory=list)
    borne_out: set[str] = field(default_factory=set)  # words that the files' contents confirm
    # For a verb with `where` among its `finish_roles`. Any other's conditions choose its files.
    conditions: list[Condition] = field(default_factory=list)
    condition_in: Callable[[str], Condition | None] = lambda _: None  # reads words as one
    table: Callable[[Phrase], str] = lambda phrase: phrase.plain  # finds the one that is named

    def step(self, command: str, **values: Any) -> Step:
        return make_step(command, **self.values | values)


class Speech(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """One verb that the tagger can say. Its marked-up sentences are in `sentences.txt`."""

    verb: str
    command: str
    sample: Text  # {file} and {folder} stand for names from the workspace
    words: str  # a pattern of the plain words that may ask for it
    own_words: str = ""  # of those that ask for nothing else
    signs: str = ""  # of what gives this job away, where the words of none are said
    also_said: tuple[str, ...] = ()  # other verbs and jobs whose words are at home in its requests
    # `things` must be named, a `place` is by default all that is here, `each` gives a step a file.
    takes: Literal["nothing", "things", "place", "each"] = "nothing"
    argument: str = "path"  # the one that takes each file
    deep: bool = False  # whether it looks in subfolders unasked
    removes: bool = False
    of_kind: tuple[str, ...] = ()  # the endings of the files that it is for
    is_everyday: bool = False  # whether help shows its sample
    slots: tuple[Slot, ...] = ()
    options: tuple[Option, ...] = ()
    shared_options: tuple[str, ...] = ()  # tables of `common/options.toml`
    fixed: Values = {}
    reads_as: dict[str, str] = {}  # roles that mean another here; "" for one that adds nothing
    # Functions in the `speech.py` beside it.
    prepare: str = ""  # rereads a request before its files are chosen, perhaps as another verb's
    finish: str = ""  # from a `Draft` to steps
    finish_roles: tuple[str, ...] = ()  # the roles that `finish` reads
    finished: tuple[str, ...] = ()  # the arguments that `finish` sets
    typed_only: tuple[str, ...] = ()  # the arguments that cannot be said

    @property
    def changes(self) -> bool:
        """Whether it may change files, or runs something."""
        command = registry.find(self.command)
        assert command
        options = command.changing_options
        acts = command.changes_files or command.starts_program
        return acts and (not options or any(option in self.fixed for option in options))

    @property
    def groups(self) -> bool:
        """Whether it can go by a column or a label."""
        return "by" in self.finish_roles or any(slot.argument == "by" for slot in self.slots)

    def prepared(self, request: Request, finder: Finder) -> Request:
        if not self.prepare:
            return request
        prepare: Callable[[Request, Finder], Request] = self._function(self.prepare)
        return prepare(request, finder)

    def steps_of(self, draft: Draft) -> list[Step]:
        return [*self._function(self.finish)(draft)] if self.finish else [draft.step(self.command)]

    def _function(self, name: str) -> Any:
        folder = self.command.partition(" ")[0].replace("-", "_")
        return getattr(import_module(f"{catalog.__name__}.{folder}.speech"), name)


@cache
def speech_files() -> list[dict[str, Any]]:
    """Each has `verbs`, and may list the commands of its folder that are `typed_only`."""
    return [_read(path) for path in sorted(_CATALOG.glob("*/speech.toml"))]


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def speeches() -> dict[str, Speech]:
    """Every verb, by its label."""
    shared, found = _read(_CATALOG.parent / "common/options.toml"), {}
    for verb, table in (pair for file in speech_files() for pair in file.get("verbs", {}).items()):
        more = [option for name in table.get("shared_options", ()) for option in shared[name]]
        found[verb] = convert(
            table | {"verb": verb, "options": table.get("options", []) + more}, Speech
        )
    return found


def words_for(command: str, *, changing: bool = False) -> str:
    """A pattern of the plain words that ask for `command`; `changing`, for it to change files."""
    verbs = [speech for speech in speeches().values() if speech.command == command]
    said = (
        s.words for s in verbs if not changing or s.changes or not any(v.changes for v in verbs)
    )
    return "|".join(said) or command.partition(" ")[0]
