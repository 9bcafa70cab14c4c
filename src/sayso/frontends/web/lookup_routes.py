"""What the page shows around the terminal. None of it counts as a command of the session."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Response

from sayso.commands.common.listing import in_order
from sayso.commands.common.paging import window
from sayso.commands.framework.declaration import DEFAULT_LIMIT
from sayso.commands.framework.rehearsal import rehearse, view_for
from sayso.commands.framework.step import MAX_CHARACTERS, Step, make_step
from sayso.commands.framework.words import quote
from sayso.contract.errors import SaysoError
from sayso.contract.language import current_language
from sayso.contract.log import Level, read_log
from sayso.frontends.web.desks import Desk, TheDesk
from sayso.frontends.web.odd_names import as_stored, readable
from sayso.frontends.web.replies import success
from sayso.frontends.web.shapes import Count, File, Files, Log, Record, Reply, State, Suggestion
from sayso.planning.routing import planner_note
from sayso.session.suggestions import EXAMPLE_REQUESTS, completions
from sayso.workspace.icons import all_icons
from sayso.workspace.kinds import KINDS
from sayso.workspace.names import folded
from sayso.workspace.paths import Paths
from sayso.workspace.recovery import recover_if_idle

_MOST_SUGGESTIONS = 8
_MOST_LOG_LINES = 200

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
    with desk.top() as top:
        folder = top.folder(as_stored(path, top))
        entries = in_order(top.view.children(folder), "name", False, top.view)
        icons, here = all_icons(), Paths(top.view, desk.session.situation.cwd)
        shown = [
            File(
                name=readable(entry.name),
                type=entry.kind,
                size=entry.size,
                icon=icons.get(entry.path, ""),
                mention=_mention(here.label(entry.path)),
            )
            for entry in window(entries, limit, offset)[0]
        ]
    return success(Files(entries=shown, total=len(entries)))


def _mention(label: str) -> str:
    """The path as one would type it, so that it is not taken for an option. Empty if one cannot."""
    if readable(label) != label:
        return ""
    return quote(f"./{label}" if label.startswith("-") else label)


@router.get("/history", response_model=Reply[Record])
def history(desk: TheDesk, limit: Count = 50, offset: Count = 0) -> Response:
    """The `data` of the `history` command: the plans that changed files, newest first."""
    with suppress(SaysoError, OSError):
        recover_if_idle()  # until then, a plan whose process died has no row
    return success(_data_of(make_step("history", limit=limit, offset=offset), desk))


@router.get("/trash", response_model=Reply[Record])
def trash(
    desk: TheDesk,
    text: Annotated[str, Query(max_length=MAX_CHARACTERS)] = "",
    limit: Count = 50,
    offset: Count = 0,
) -> Response:
    """The `data` of `trash list`. Each entry also has the command that would `restore` it."""
    data = _data_of(make_step("trash list", text=text, limit=limit, offset=offset), desk)
    for entry in data["entries"]:
        entry["restore"] = make_step("trash restore", names=[entry["number"]]).line
        entry["path"] = readable(entry["path"])
    return success(data)


def _data_of(step: Step, desk: Desk) -> Record:
    session = desk.session
    with view_for(session.bounds, session.door) as view:
        [outcome] = rehearse([step], view, session.situation.cwd, session.door)
    if outcome.error:
        raise outcome.error
    return outcome.result.data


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
