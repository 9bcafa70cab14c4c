"""What the page shows around the terminal. None of it counts as a command of the session."""

import os
from typing import Annotated

from fastapi import APIRouter, Query, Response

from sayso.commands.common.listing import folders_first
from sayso.commands.common.paging import window
from sayso.commands.framework.declaration import DEFAULT_LIMIT
from sayso.commands.framework.rehearsal import rehearse, view_for
from sayso.commands.framework.step import MAX_CHARACTERS, make_step
from sayso.commands.framework.words import quote
from sayso.contract.language import current_language
from sayso.contract.log import Level, read_log
from sayso.frontends.web.desks import TheDesk
from sayso.frontends.web.replies import success
from sayso.frontends.web.shapes import File, Files, Log, Record, Reply, State, Suggestion
from sayso.planning.routing import planner_note
from sayso.session.suggestions import EXAMPLE_REQUESTS, completions
from sayso.workspace.icons import all_icons
from sayso.workspace.kinds import KINDS
from sayso.workspace.names import folded
from sayso.workspace.paths import Paths

_MOST_SUGGESTIONS = 8
_MOST_LOG_LINES = 200

Count = Annotated[int, Query(ge=0, lt=2**31)]
router = APIRouter()


@router.get("/session", response_model=Reply[State])
def state(desk: TheDesk) -> Response:
    """The current folder, the plan that waits, and what a page needs to start."""
    session, waiting = desk.session, desk.waiting
    return success(
        State(
            workspace=session.bounds.root or "",
            cwd=session.cwd,
            language=current_language(),
            focus=session.focus,
            waiting=waiting[1] if waiting else None,
            offers=desk.offering[1] if desk.offering else None,
            note=planner_note(session.situation, session.planner),
            modelFirstNote=planner_note(session.situation, session.planner, model_first=True),
            examples=[*map(str, EXAMPLE_REQUESTS)],
            kinds={name: sorted(kind.extensions) for name, kind in KINDS.items()},
        )
    )


@router.get("/files", response_model=Reply[Files])
def files(
    desk: TheDesk, path: str = "/", limit: Count = DEFAULT_LIMIT, offset: Count = 0
) -> Response:
    """What is in a folder, folders first. `path` starts at the workspace's root."""
    session = desk.session
    with view_for(session.bounds, session.door) as view:
        folder = Paths(view, session.bounds.root or os.sep).folder(f"./{path}")
        entries = sorted(view.children(folder), key=folders_first)
        icons, here = all_icons(), Paths(view, session.situation.cwd)
        shown = [
            File(
                name=entry.name,
                type=entry.kind,
                size=entry.size,
                icon=icons.get(entry.path, ""),
                mention=_mention(here.label(entry.path)),
            )
            for entry in window(entries, limit, offset)[0]
        ]
    return success(Files(entries=shown, total=len(entries)))


def _mention(label: str) -> str:
    """The path as one would type it, so that it is not taken for an option."""
    return quote(f"./{label}" if label.startswith("-") else label)


@router.get("/history", response_model=Reply[Record])
def history(desk: TheDesk, limit: Count = 50, offset: Count = 0) -> Response:
    """The `data` of the `history` command: the plans that changed files, newest first."""
    session, step = desk.session, make_step("history", limit=limit, offset=offset)
    with view_for(session.bounds, session.door) as view:
        [outcome] = rehearse([step], view, session.situation.cwd, session.door)
    if outcome.error:
        raise outcome.error
    return success(outcome.result.data)


@router.get("/log", response_model=Reply[Log])
def log(level: Level = "debug", position: Count = 0) -> Response:
    """The last lines of sayso's log. Pass `position` back to get only the newer ones."""
    lines, end = read_log(level, position)
    return success(Log(lines=lines[-_MOST_LOG_LINES:], position=end))


@router.get("/suggestions", response_model=Reply[list[Suggestion]])
def suggestions(desk: TheDesk, text: Annotated[str, Query(max_length=MAX_CHARACTERS)]) -> Response:
    """Whole lines that could follow from `text`: commands, options, names, then sample requests."""
    word, options = completions(desk.session, text)
    found = [
        Suggestion(text=text.removesuffix(word) + one.text, label=one.shown, meaning=one.meaning)
        for one in options
    ]
    found += [
        Suggestion(text=example, label=example, meaning="")
        for spellings in EXAMPLE_REQUESTS
        for example in spellings
        if f" {folded(text)}" in f" {folded(example)}"
    ]
    return success([one for one in found if one["text"] != text][:_MOST_SUGGESTIONS])
