"""A desk is what the server keeps for one tab or client: its `Session`, and its work at hand."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Depends, Header, Request

from sayso.commands.framework import registry
from sayso.commands.framework.rehearsal import view_for
from sayso.contract.errors import Cancelled
from sayso.contract.language import Language, current_language, language_of, speaking
from sayso.contract.progress import watched_by
from sayso.frontends.web.gate import accepted_language
from sayso.frontends.web.shapes import Offers, Parsed, Progress
from sayso.session import Plan, Session
from sayso.session.editing import Editor
from sayso.workspace.paths import Paths

_MOST_DESKS = 256
_MOST_PAGES = 20
_EARLY_LINES = 12


@dataclass(eq=False)
class Work:
    """A request in progress."""

    progress: Progress
    stopping: bool = False

    def watch(self, label: str, done: int, total: int | None) -> None:
        self.progress = {**self.progress, "label": label, "done": done, "total": total}
        self.heed_stop()

    def listen(self, lines: str) -> None:
        found = [*self.progress.get("found", ()), *lines.split("\n")]
        self.progress = {**self.progress, "found": found[-_EARLY_LINES:]}

    def heed_stop(self) -> None:
        if self.stopping:
            self.stopping = False  # once, like Ctrl+C, so that tidying up can finish
            raise Cancelled


class Desk:
    def __init__(self, session: Session, language: Language | None) -> None:
        self.session = session
        self.works: list[Work] = []
        self.waiting: tuple[Plan, Parsed] | None = None
        self.offering: tuple[Plan, Offers] | None = None
        self.editor: Editor | None = None  # of the plan that waits
        self.is_read_by_a_person = False
        self.chosen_language: Language | None = None
        self._fixed_language = language
        self._last_language: Language | None = None

    @contextmanager
    def working(self, text: str = "") -> Iterator[Work]:
        """Inside the block work can be watched and stopped, and speaks the language of `text`."""
        heard = language_of(text)
        if heard == "ko" and text.split()[0] in registry.names():
            heard = self._last_language or heard  # `grep 위약금` may be typed by anyone
        fixed = self._fixed_language or self.chosen_language
        language = self._last_language = fixed or heard or self._last_language
        work = Work(Progress(label="", done=0, total=None))
        self.works.append(work)
        try:
            with speaking(language), watched_by(work.watch, work.listen):
                yield work
        finally:
            self.works.remove(work)

    @contextmanager
    def top(self) -> Iterator[Paths]:
        """Paths from the workspace's root, as the page's tree has them."""
        with view_for(self.session.bounds, self.session.door) as view:
            yield Paths(view, self.session.bounds.root or os.sep)

    def editor_with(self, editing_id: str) -> Editor | None:
        editing = self.waiting[1].get("editing") if self.waiting else None
        return self.editor if editing and editing["id"] == editing_id else None

    def prefer(self, language: Language | None) -> None:
        self._last_language = language or self._last_language

    def stop(self) -> None:
        for work in [*self.works]:
            work.stopping = True

    def choices_with(self, choices_id: str) -> Plan | None:
        """The plan whose question or offers have this id, if they still stand."""
        if self.offering and self.offering[1]["id"] == choices_id:
            return self.offering[0]
        question = self.waiting and self.waiting[1]["question"]
        return (
            self.waiting[0] if self.waiting and question and question["id"] == choices_id else None
        )

    def settle(self, plan_id: str) -> None:
        if self.waiting and self.waiting[0].id == plan_id:
            self.waiting = self.editor = None


class Office:
    """Every desk of one server, and the report pages that they have made."""

    def __init__(self, new_session: Callable[[], Session], language: Language | None) -> None:
        self._language = language
        self._pages: dict[str, tuple[Callable[[], str], Language]] = {}
        self._start(new_session)

    def _start(self, new_session: Callable[[], Session]) -> None:
        self._new_desk: Callable[[], Desk] = lambda: Desk(new_session(), self._language)
        self._default = self._new_desk()
        self._desks: dict[str, Desk] = {}

    def move_to(self, folder: str) -> None:
        """Every conversation starts afresh there, so no plan that waited is carried over."""
        old = self._default.session
        self.stop()
        self._start(lambda: Session(folder, door=old.door, planner=old.planner))

    def desk(self, name: str) -> Desk:
        if not name:
            return self._default
        desk = self._desks.pop(name) if name in self._desks else self._new_desk()
        self._desks[name] = desk  # last, so that the first is the one unused for longest
        if len(self._desks) > _MOST_DESKS:
            del self._desks[next(iter(self._desks))]
        return desk

    def stop(self) -> None:
        for desk in (self._default, *self._desks.values()):
            desk.stop()

    def keep_page(self, draw: Callable[[], str]) -> str:
        """The page's address. A link cannot carry the token, so the address is the secret."""
        key = secrets.token_urlsafe()
        self._pages[key] = draw, current_language()
        for old in [*self._pages][:-_MOST_PAGES]:
            self._pages.pop(old, None)
        return f"/pages/{key}"

    def page(self, key: str) -> str | None:
        if key not in self._pages:
            return None
        draw, language = self._pages[key]
        with speaking(language):
            return draw()


# These are async so that they run on the event loop: one at a time, and with no thread to wait for.
async def _office(request: Request) -> Office:
    office: Office = request.app.state.office
    return office


async def _desk(
    request: Request,
    x_sayso_session: Annotated[
        str, Header(max_length=64, description="Any name gives a session of its own")
    ] = "",
    x_sayso_reader: Annotated[
        Literal["program", "person"],
        Header(description="For a person, advice that an offer stands for is left out"),
    ] = "program",
    x_sayso_language: Annotated[
        Language | None, Header(description="The language, whatever the request's own words are in")
    ] = None,
) -> Desk:
    desk = (await _office(request)).desk(x_sayso_session)
    desk.prefer(accepted_language(request))
    desk.chosen_language = x_sayso_language
    desk.is_read_by_a_person = x_sayso_reader == "person"
    return desk


TheOffice = Annotated[Office, Depends(_office)]
TheDesk = Annotated[Desk, Depends(_desk)]
