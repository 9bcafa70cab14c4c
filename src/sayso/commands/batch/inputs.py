"""Which files a batch reads. Whatever else is in the folders that it was given is named."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from sayso.commands.framework.context import Context
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import select_some
from sayso.commands.selection.wording import listed
from sayso.contract.errors import InputError, SaysoError, UsageError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.workspace import journal
from sayso.workspace.entry import Entry
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import split_path

_MOST_NAMED = 10


class Chosen(NamedTuple):
    """What a selection picks, and the real paths that were typed."""

    entries: list[Entry]
    named: set[str]
    folders: list[str]  # of those named; the current one if none is


class Inputs(NamedTuple):
    files: list[Entry]
    others: list[str]  # labels of the files that the command does not take
    unread: list[Finding]  # files and folders that could not be read
    not_entered: list[Finding]
    offers: list[Offer]


def choose(selection: Selection, context: Context) -> Chosen:
    if not (selection.paths or selection.filters or selection.recursive):
        raise UsageError(
            tr("Say which folder or file.", "폴더나 파일을 지정하세요."),
            tr(f"For this folder: {context.command} .", f"현재 폴더 전체: {context.command} ."),
            offers=[Offer(tr("Use this folder", "현재 폴더 전체"), values={"paths": ["."]})],
        )
    return choose_or_here(selection, context)


def choose_or_here(selection: Selection, context: Context) -> Chosen:
    """With nothing named, the files of the current folder."""
    named = {context.resolve(typed, follow=True) for typed in selection.paths or ["."]}
    entries = select_some(selection, context, look_inside=True)
    return Chosen(entries, named, sorted(filter(context.view.is_folder, named), key=len))


def inputs_of(
    chosen: Chosen,
    selection: Selection,
    context: Context,
    *,
    ignores: Callable[[Entry], bool],
    takes: Callable[[Entry], bool] = lambda entry: True,
    rule_id: str = "input.not_entered",
) -> Inputs:
    """`ignores` is true of the command's own outputs and settings, which are no loss to anybody.

    A file that is named outright is read whatever `takes` says, and even from the cloud.
    """

    def matters(entry: Entry) -> bool:
        return not (is_litter(entry) or ignores(entry))

    view = context.view
    files, others, links = [], [], []
    for entry in filter(matters, chosen.entries):
        if entry.kind == "file" and (entry.path in chosen.named or takes(entry)):
            files.append(entry)
        elif entry.kind == "file":
            others.append(context.label(entry.path))
        elif entry.kind != "folder":
            links.append(entry)
    here = {
        entry.path for entry in view.downloaded([f for f in files if f.path not in chosen.named])
    }
    files = [file for file in files if file.path in here or file.path in chosen.named]
    beside = list(filter(matters, _passed_by(chosen, selection, context)))
    findings, offers = _not_entered(beside, links, selection, context, rule_id)
    unread = view.take_notices()
    if not (files or unread):
        raise InputError(
            tr(
                f"There is no file here that {context.command} reads.",
                f"{context.command} 명령이 읽을 파일이 없습니다.",
            ),
            " ".join(f"{one.message} {one.suggestion}" for one in findings + skipped(others)),
            rule_id="selection.empty",
            offers=offers,
        )
    return Inputs(files, others, unread, findings, offers)


def is_litter(entry: Entry) -> bool:
    return is_owner_file(entry.name) or entry.is_clutter or entry.name[:2] == "._"


def not_entered(
    chosen: Chosen, selection: Selection, context: Context
) -> tuple[list[Finding], list[Offer]]:
    """The subfolders and hidden things that were passed by, for a command that takes any entry."""
    listed_too = {entry.path for entry in chosen.entries}
    beside = _passed_by(chosen, selection, context)
    beside = [entry for entry in beside if not (is_litter(entry) or entry.path in listed_too)]
    return _not_entered(beside, [], selection, context, "input.not_entered")


def hidden_in(folders: list[str], context: Context, *, deep: bool = True) -> list[str]:
    """The labels of the hidden things that a look into `folders` passes by."""
    view = context.view
    below = (entry for top in folders for entry in view.walk(top)) if deep else ()
    entered = {*folders, *(e.path for e in below if e.kind == "folder" and view.may_enter(e))}
    hidden: list[Entry] = []
    for folder in entered:
        with suppress(OSError, SaysoError):  # the walk names a folder that cannot be read
            hidden += [e for e in view.children(folder, hidden=True) if e.is_hidden]
    return sorted(context.label(entry.path) for entry in hidden if not is_litter(entry))


def skipped(labels: list[str]) -> list[Finding]:
    message = tr(
        f"Skipped, as not a format that it reads: {listed(labels, _MOST_NAMED)}",
        f"읽는 형식이 아니라 건너뛰었습니다: {listed(labels, _MOST_NAMED)}",
    )
    return [Finding("input.skipped", "info", message)] if labels else []


def own_outputs(chosen: Chosen, commands: list[str], is_kind: Callable[[str], bool]) -> list[str]:
    """The unedited outputs of `commands` among the chosen files, unless named outright."""
    written = set().union(*map(journal.all_written, commands))
    return [
        entry.path
        for entry in chosen.entries
        if entry.kind == "file"
        and is_kind(entry.name)
        and entry.path not in chosen.named
        and (entry.path, entry.stamp) in written
    ]


def left_out_results(paths: list[str], out: str, context: Context) -> list[Finding]:
    """Names the `own_outputs` that were not read, but for `out`, which is made anew."""
    names = listed([context.label(path) for path in paths if path != out], _MOST_NAMED)
    message = tr("Left out, as the result of an earlier run", "앞서 만든 결과여서 뺐습니다")
    return [Finding("input.skipped", "info", f"{message}: {names}")] if names else []


def _passed_by(chosen: Chosen, selection: Selection, context: Context) -> list[Entry]:
    """The hidden things in the folders that were looked in, and the folders that were not."""
    view = context.view
    looked_in = set(chosen.folders)
    if looked_in and selection.recursive:
        looked_in |= {split_path(entry.path)[0] for entry in chosen.entries}
    picked = chosen.named | {entry.path for entry in chosen.entries if entry.kind != "folder"}

    def is_passed_by(entry: Entry) -> bool:
        if entry.is_hidden and not selection.hidden:
            return True
        is_entered = selection.recursive and view.may_enter(entry, selection.hidden)
        return entry.kind == "folder" and not is_entered and not view.is_empty(entry)

    inside = (entry for path in looked_in for entry in view.children(path, hidden=True))
    return [entry for entry in inside if entry.path not in picked and is_passed_by(entry)]


def _not_entered(
    beside: list[Entry], links: list[Entry], selection: Selection, context: Context, rule_id: str
) -> tuple[list[Finding], list[Offer]]:
    def names(entries: list[Entry]) -> str:
        return listed(sorted(context.label(entry.path) for entry in entries), _MOST_NAMED)

    hidden = [entry for entry in beside if entry.is_hidden and not selection.hidden]
    subfolders = [entry for entry in beside if selection.hidden or not entry.is_hidden]
    findings, offers = [], []
    if subfolders or links:
        message = tr("These subfolders and links were not read", "읽지 않은 하위 폴더와 링크")
        message += f": {names(subfolders + links)}"
        remedy = tr(
            "-r reads subfolders. Name a link to follow it.",
            "하위 폴더는 -r, 링크는 직접 지정하세요.",
        )
        findings.append(Finding(rule_id, "warning", message, suggestion=remedy))
    if subfolders:
        label = tr("Include the subfolders", "하위 폴더까지 포함")
        offers.append(Offer(label, values={"recursive": True}))
    if hidden:
        message = tr("Hidden, and not read", "숨겨져 있어 읽지 않은 것") + f": {names(hidden)}"
        remedy = tr("--hidden reads them.", "--hidden을 쓰면 읽습니다.")
        findings.append(Finding(rule_id, "info", message, suggestion=remedy))
        offers.append(Offer(tr("Include hidden files", "숨김 파일 포함"), values={"hidden": True}))
    return findings, offers
