"""Routines are ordinary files in one folder of the workspace, so keeping one can be undone."""

import re
from typing import NamedTuple

from sayso.commands.catalog.routine.file import Routine, parse_routine
from sayso.commands.framework.context import Context
from sayso.commands.framework.step import make_step
from sayso.contract.errors import InputError, Missing, did_you_mean, nearest
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.workspace.changes import write_bytes
from sayso.workspace.entry import Entry
from sayso.workspace.names import check_new_name, child, folded, nfc, split_path
from sayso.workspace.paths import Paths

FOLDER = "Routines"
ENDING = ".routine.txt"  # so that a double click opens it in Notepad

_MOST_BYTES = 256_000


class Stored(NamedTuple):
    name: str
    entry: Entry
    text: str
    routine: Routine


def key_of(name: str) -> str:
    """Names are said with any case and spacing."""
    return re.sub(r"[\s_-]+", "", folded(name))


def name_of(entry: Entry) -> str:
    return nfc(entry.name[: -len(ENDING)] if _is_a_routine(entry.name) else entry.name)


def _is_a_routine(name: str) -> bool:
    return name.lower().endswith(ENDING)


def _folder(context: Context) -> str:
    return Paths(context.view, context.scope).resolve(FOLDER, follow=True)


def routine_files(context: Context) -> list[Entry]:
    if not context.view.is_folder(folder := _folder(context)):
        return []
    found = (one for one in context.view.children(folder) if one.kind == "file")
    return sorted((one for one in found if _is_a_routine(one.name)), key=name_of)


def file_called(name: str, context: Context) -> Entry | None:
    key = key_of(name.removesuffix(ENDING))
    return next((one for one in routine_files(context) if key_of(name_of(one)) == key), None)


def find_file(name: str, context: Context) -> Entry:
    """By its name, or by the path of a file that lies elsewhere."""
    if found := file_called(name, context):
        return found
    if _is_a_routine(name):
        return context.existing(name)
    near = nearest(name, [*map(name_of, routine_files(context))])
    raise Missing(
        tr(f"There is no routine {name}.", f"그런 루틴이 없습니다: {name}"),
        name,
        suggestion=did_you_mean(near)
        or tr("`routine list` shows them.", "`routine list`로 목록을 볼 수 있습니다."),
        rule_id="routine.missing",
        offers=[Offer(tr("List the routines", "루틴 목록 보기"), make_step("routine list").line)],
    )


def load(entry: Entry, context: Context) -> Stored:
    label = context.label(entry.path)
    data = b""
    if entry.kind == "file":
        with open(context.view.source(entry), "rb") as file:
            data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise InputError(
            tr(f"This is too large for a routine: {label}", f"루틴 파일이 너무 큽니다: {label}"),
            tr("Make several of it.", "여러 루틴으로 나누세요."),
            rule_id="input.too_large",
        )
    text = _decoded(data)
    return Stored(name_of(entry), entry, text, parse_routine(text, label))


def _decoded(data: bytes) -> str:
    """A few Korean words are too little to guess from, so Notepad's code page is tried first."""
    from sayso.documents.text import decode, is_wide

    for encoding in () if is_wide(data) else ("utf-8-sig", "cp949"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return guess.text.removeprefix("\ufeff") if (guess := decode(data)) else ""


def new_path(name: str, context: Context) -> str:
    check_new_name(name)
    return child(_folder(context), nfc(name.removesuffix(ENDING)) + ENDING)


def stage_text(path: str, text: str, context: Context) -> None:
    context.view.stage_folders(split_path(path)[0])
    context.view.stage(write_bytes(path, text.encode(), replace=bool(context.view.entry(path))))
