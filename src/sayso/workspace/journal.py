"""The record of every plan that changed files, written before the files change."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeVar

import msgspec

from sayso.workspace.bounds import is_slot
from sayso.workspace.names import is_within
from sayso.workspace.store import database, rows, rows_if_any, set_aside
from sayso.workspace.volumes import is_absent

Stored = TypeVar("Stored")

# `untold` is `interrupted`, until the user has been told so.
# Of a plan that was `lost` with an earlier journal, only what it removed is known.
State = Literal["running", "done", "failed", "untold", "interrupted", "lost"]
# After "interrupted", `undo` must mean that plan, even if it had not changed anything yet.
_NOTABLE = "changes > 0 OR state IN ('untold', 'interrupted')"


class Action(msgspec.Struct, array_like=True, gc=False):
    """One change as it is stored. For `trash`, `to` is the place in the trash.

    `stamp` is the state in which the action left the thing, to notice later edits by.
    """

    kind: Literal["mkdir", "write", "move", "copy", "trash"]
    path: bytes
    to: bytes = b""
    stamp: str = ""
    made_from: bytes = b""
    mode: int = 0  # of a read-only folder, which is opened for the moment of its move

    @property
    def before(self) -> str:
        return os.fsdecode(self.path)

    @property
    def after(self) -> str:
        """Where the action left the thing."""
        return os.fsdecode(self.to or self.path)


class Folder(msgspec.Struct, array_like=True):
    """A folder that a plan touched. If it was there before: its time, and a sum of its names."""

    path: bytes
    modified: int | None = None
    names: int | None = None
    mount: bytes = b""  # the top of its volume


class Entry(msgspec.Struct):
    """A plan in the journal. An undo `reverts` a plan; a redo reverts an undo."""

    id: int
    token: str
    time: float
    cwd: str
    title: str
    state: State
    reverts: int | None
    is_undo: bool
    reverted_by: int | None
    changes: int
    folders: list[Folder]
    in_part: bool  # an undo that leaves the rest of its plan standing
    said: str  # the user's own words, if it was no typed command

    def concerns(self, folder: str) -> bool:
        """Whether it was started in `folder` or beneath it, or touched it."""
        places = (self.cwd, *(os.fsdecode(touched.path) for touched in self.folders))
        return any(is_within(place, folder) for place in places)

    def absent_volumes(self) -> list[str]:
        mounts = {os.fsdecode(folder.mount) for folder in self.folders if folder.mount}
        return sorted(filter(is_absent, mounts))


def _entry(row: tuple[Any, ...]) -> Entry:
    entry = Entry(*row)
    entry.cwd = os.fsdecode(row[3])
    entry.is_undo, entry.in_part = bool(row[7]), bool(row[11])
    entry.folders = unpack_folders(row[10])
    return entry


def entries(where: str = _NOTABLE, *values: object) -> Iterator[Entry]:
    """Newest first. None without a journal that can be used; `health.check` says why."""
    return map(_entry, rows_if_any(f"SELECT * FROM plans WHERE {where} ORDER BY id DESC", *values))


def entry(number: int) -> Entry | None:
    return next(entries("id = ?", number), None)


def original(plan: Entry) -> Entry:
    """The plan that an undo or a redo goes back to."""
    chain = (
        "WITH RECURSIVE chain (id) AS (SELECT ? UNION SELECT reverts FROM plans JOIN chain"
        " USING (id)) SELECT min(id) FROM chain"
    )
    return next(entries(f"id = ({chain})", plan.id)) if plan.reverts else plan


def done_actions(number: int) -> list[Action]:
    steps = rows("SELECT actions, done FROM steps WHERE plan = ? ORDER BY id", number)
    return [action for stored, done in steps for action in unpack(stored)[: done or 0]]


def commands_of(number: int) -> set[str]:
    """Those that changed something in a plan."""
    return {name for [name] in rows("SELECT command FROM steps WHERE plan = ? AND done", number)}


def unpack(stored: bytes) -> list[Action]:
    return _decoded(stored, list[Action])


def unpack_folders(stored: bytes) -> list[Folder]:
    return _decoded(stored, list[Folder]) if stored else []


def _decoded(stored: bytes, shape: type[Stored]) -> Stored:
    try:
        return msgspec.msgpack.decode(stored, type=shape)
    except msgspec.DecodeError as error:
        raise set_aside() from error


def begin(
    db: sqlite3.Connection,
    token: str,
    cwd: str,
    title: str,
    reverts: int | None,
    in_part: bool,
    said: str,
) -> int:
    reverted = db.execute("SELECT is_undo FROM plans WHERE id = ?", (reverts,)).fetchone()
    is_undo = bool(reverted and not reverted[0])
    cursor = db.execute(
        "INSERT INTO plans (token, time, cwd, title, state, reverts, is_undo, in_part, said)"
        " VALUES (?, ?, ?, ?, 'running', ?, ?, ?, ?)",
        (token, time.time(), os.fsencode(cwd), title, reverts, is_undo, in_part, said),
    )
    return cursor.lastrowid or 0


def intend(
    db: sqlite3.Connection,
    plan: int,
    command: str,
    actions: list[Action],
    folders: list[Folder],
) -> int:
    db.execute("UPDATE plans SET folders = ? WHERE id = ?", (msgspec.msgpack.encode(folders), plan))
    cursor = db.execute(
        "INSERT INTO steps (plan, command, actions) VALUES (?, ?, ?)",
        (plan, command, msgspec.msgpack.encode(actions)),
    )
    return cursor.lastrowid or 0


def settle(db: sqlite3.Connection, plan: int, step: int, command: str, done: list[Action]) -> None:
    """Record that exactly the actions `done` happened."""
    stored = msgspec.msgpack.encode(done)
    db.execute("UPDATE steps SET actions = ?, done = ? WHERE id = ?", (stored, len(done), step))
    db.execute("UPDATE plans SET changes = changes + ? WHERE id = ?", (len(done), plan))
    now = time.time()
    trashed = [action for action in done if action.kind == "trash" and is_slot(action.after)]
    restored = [action.path for action in done if b"trash" in action.path and action.kind == "move"]
    slots = [*restored, *(action.to for action in trashed)]
    db.executemany("DELETE FROM trash WHERE slot = ?", zip(slots))
    db.executemany(
        "INSERT INTO trash (slot, path, plan, time) VALUES (?, ?, ?, ?)",
        ((action.to, action.path, plan, now) for action in trashed),
    )
    db.executemany(
        "INSERT OR REPLACE INTO outputs VALUES (?, ?, ?, ?)",
        (
            (action.to or action.path, command, action.stamp, action.made_from)
            for action in done
            if action.kind in ("write", "copy")
        ),
    )


def finish(db: sqlite3.Connection, plan: int, state: State) -> None:
    db.execute("UPDATE plans SET state = ? WHERE id = ?", (state, plan))
    if state == "done":
        db.execute(
            "UPDATE plans SET reverted_by = ?1"
            " WHERE id = (SELECT reverts FROM plans WHERE id = ?1 AND NOT in_part)",
            (plan,),
        )


def forget_said(plans: Iterable[int]) -> None:
    """The journal overwrites what it drops. The plans can still be undone."""
    with database() as db:
        db.executemany("UPDATE plans SET said = '' WHERE id = ?", zip(plans))


def made_from(command: str, path: str, stamp: str) -> str | None:
    """What `command` made the file at `path` from. None unless it is just as `command` left it."""
    query = "SELECT made_from FROM outputs WHERE path = ? AND command = ? AND stamp = ?"
    found = rows_if_any(query, os.fsencode(path), command, stamp)
    return os.fsdecode(found[0][0]) if found else None


def wrote(command: str, path: str, stamp: str) -> bool:
    return made_from(command, path, stamp) is not None


def all_written(command: str) -> set[tuple[str, str]]:
    """The paths and stamps of which `wrote` is true, for asking about many files."""
    query = "SELECT path, stamp FROM outputs WHERE command = ?"
    return {(os.fsdecode(path), stamp) for path, stamp in rows_if_any(query, command)}


def generation() -> int:
    """Grows whenever any process starts or finishes changing files."""
    found = rows_if_any("SELECT 2 * id + (done IS NOT NULL) FROM steps ORDER BY id DESC LIMIT 1")
    return int(found[0][0]) if found else 0
