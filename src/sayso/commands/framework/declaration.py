"""How a command is declared. Every front door is derived from this."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct

from sayso.commands.framework.doors import EVERYONE, Door
from sayso.contract.blocks import Block, Document, Message, as_text
from sayso.contract.language import Text
from sayso.contract.offers import Offer
from sayso.contract.report import Finding, Severity, Summary

if TYPE_CHECKING:
    from sayso.commands.framework.context import Context


class Arguments(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Base of every argument class. Subclasses repeat `kw_only=True`, which is not inherited."""


class Parameter(NamedTuple):
    help: Text
    positional: bool
    first: bool
    flags: tuple[str, ...]
    people_only: bool
    prose: bool
    narrows: bool
    spares: bool
    minimum: int | None  # not msgspec's `ge`, which `int | None` does not take


def arg(
    en: str,
    ko: str,
    *flags: str,
    positional: bool = False,
    first: bool = False,
    people_only: bool = False,
    prose: bool = False,
    narrows: bool = False,
    spares: bool = False,
    minimum: int | None = None,
) -> Meta:
    """Describe one field, as in `Annotated[bool, arg("Also folders", "폴더도", "-r")]`.

    The option's own name comes from the field; `flags` are further spellings. `prose` marks a
    text of any length, which as a positional takes all the remaining words. `first` puts a
    positional before those that the class inherits. An option that `narrows` what is touched
    cannot be typed empty or 0, as an unset variable would give it, which would mean no limit.
    One that `spares` files cannot be followed by a name that it might be meant to take too.
    """
    parameter = Parameter(
        Text(en, ko), positional, first, flags, people_only, prose, narrows, spares, minimum
    )
    return Meta(description=en, extra={"parameter": parameter})


DEFAULT_LIMIT = 200
Limit = Annotated[
    int, arg("Show at most this many (0: all)", "최대 표시 개수 (0: 전부)", minimum=0)
]
MaxFindings = Annotated[
    int, arg("List at most this many findings (0: all)", "지적 사항 최대 개수 (0: 전부)", minimum=0)
]
Offset = Annotated[int, arg("Skip this many first", "앞에서 건너뛸 개수", minimum=0)]


class Effect(NamedTuple):
    """Something that is not a change to a file. It never happens in a simulation.

    What `perform` returns is added to the step's output. A `warning` makes the plan wait for
    the user's say-so, and is shown with it. If `about` differs by then, the plan is stale.
    """

    perform: Callable[[], str | None]
    warning: str = ""
    about: str = ""


class Result(Struct, kw_only=True):
    """What a command has to say. Its changes are those that it staged on the view."""

    blocks: list[Block] = []  # true whether or not the changes are applied
    output: str = ""  # short for one more block: a line is a message, and more are a document
    done: str = ""  # said only once the changes are on disk
    data: dict[str, Any] = {}  # for the report; a list of flat objects is a table in CSV and HTML
    findings: list[Finding] = []
    summary: Summary | None = None  # given only when `findings` is capped
    fail_on: Severity | None = "error"  # the mildest finding that exits 1
    title: str = ""
    meta: dict[str, Any] = {}
    html: Callable[[], str] | None = None  # a page of its own for `-f html`
    markdown: Callable[[], str] | None = None  # and for `-f markdown`
    subjects: list[str] = []  # real paths that it found or showed, for "those" in a follow-up
    offers: list[Offer] = []  # what a person may want next
    cwd: str | None = None
    effect: Effect | None = None
    reverts: int | None = None  # the journal entry that these changes undo

    @property
    def shown(self) -> list[Block]:
        if not self.output:
            return self.blocks
        return [
            *self.blocks,
            Document(self.output) if "\n" in self.output else Message(self.output),
        ]

    @property
    def text(self) -> str:
        return as_text(self.shown)


Args = TypeVar("Args", bound=Arguments)


class Declaration(Struct, Generic[Args], kw_only=True):
    """A name such as `mv` or `trash restore`, its arguments and its help."""

    name: str
    arguments: type[Args]
    summary: Text
    examples: tuple[str, ...] = ()  # whole lines, without the leading `sayso`


class Command(Declaration[Args], kw_only=True):
    """A `command.py` in `catalog` lists its commands in `COMMANDS`; the first is the default."""

    run: Callable[[Args, Context], Result]
    explain: Callable[[Args], str]  # one sentence for the plan box: what this step will do
    tasks: tuple[Text, ...] = ()  # what one wants to do; the first example answers the first
    changes_files: bool = False
    changing_options: tuple[str, ...] = ()  # if given, it changes files only with one of these
    starts_program: bool = False
    doors: frozenset[Door] = EVERYONE
