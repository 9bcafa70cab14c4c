"""History and trash follow a folder that is renamed or moved: the journal gets its new path."""

import os
import sqlite3
from collections.abc import Callable

import msgspec

from sayso.contract.log import log
from sayso.workspace import journal, places, trash_notes
from sayso.workspace.journal import Action
from sayso.workspace.names import lineage
from sayso.workspace.store import database

_Renamer = Callable[[bytes], bytes]
_SEPARATOR = os.sep.encode()


def follow(folder: str) -> None:
    """Catch up with a move of `folder`, or of one above it, that sayso did not make."""
    with database(reading=True) as db:
        for current in reversed(list(lineage(folder))):
            if places.former_place(db, current):
                if not db.in_transaction:
                    db.execute("BEGIN IMMEDIATE")  # another process may have noticed it too
                place = places.former_place(db, current)
                if place and not _is_being_moved(db, place.path):
                    _relocate(db, place, current)


def _is_being_moved(db: sqlite3.Connection, folder: bytes) -> bool:
    """A move of sayso's own that is not settled yet is left to `follow_moves`."""
    unsettled = db.execute("SELECT actions FROM steps WHERE done IS NULL").fetchall()
    return any(
        action.kind in ("move", "trash") and _is_within(folder, action.path)
        for [stored] in unsettled
        for action in journal.unpack(stored)
    )


def _relocate(db: sqlite3.Connection, place: places.Place, folder: str) -> None:
    renamed = _renamer(place.path, os.fsencode(folder))
    # From then on, the old path was that of a new folder.
    query = "SELECT min(since) FROM places WHERE path = ? AND id > ? AND since"
    [until] = db.execute(query, (place.path, place.id)).fetchone()
    query = "SELECT id FROM plans WHERE id >= ?1 AND (?2 IS NULL OR id < ?2)"
    for [plan] in db.execute(query, (place.since, until)).fetchall():
        _rewrite_plan(db, plan, place.path, renamed)
    _rewrite(db, "places", "path", renamed, "?1 IS NULL OR since < ?1", until)
    for table, column in (("outputs", "path"), ("outputs", "made_from"), ("icons", "path")):
        _rewrite(db, table, column, renamed, "instr(" + column + ", ?)", place.path)
    places.found_again(db, place, folder)
    log("info", "history followed a folder that had moved")


def follow_moves(db: sqlite3.Connection, mover: int, done: list[Action]) -> None:
    """Where the plan `mover` has moved a folder, the plans that were made in it go along."""
    known = {path for [path] in db.execute("SELECT path FROM places")}
    for action in done:
        if action.path not in known or action.kind not in ("move", "trash"):
            continue
        if action.kind == "trash":
            inside = [(path,) for path in known if _is_within(path, action.path)]
            db.executemany("DELETE FROM places WHERE path = ?", inside)
            continue
        renamed = _renamer(action.path, action.to)
        query = (
            "SELECT id, cwd FROM plans WHERE instr(cwd, ?2) AND id != ?1"
            " AND id IS NOT (SELECT reverts FROM plans WHERE id = ?1)"
        )
        for plan, cwd in db.execute(query, (mover, action.path)).fetchall():
            if _is_within(cwd, action.path):
                _rewrite_plan(db, plan, action.path, renamed)
        _rewrite(db, "places", "path", renamed, "instr(path, ?)", action.path)
        known.add(action.to)


def _rewrite_plan(db: sqlite3.Connection, plan: int, old: bytes, renamed: _Renamer) -> None:
    def actions(stored: bytes) -> bytes:
        found = journal.unpack(stored)
        for action in found:
            action.path, action.to = renamed(action.path), renamed(action.to)
            action.made_from = renamed(action.made_from)
        return msgspec.msgpack.encode(found)

    def folders(stored: bytes) -> bytes:
        found = journal.unpack_folders(stored)
        for folder in found:
            folder.path, folder.mount = renamed(folder.path), renamed(folder.mount)
        return msgspec.msgpack.encode(found)

    _rewrite(db, "steps", "actions", actions, "plan = ? AND instr(actions, ?)", plan, old)
    _rewrite(db, "plans", "folders", folders, "id = ? AND instr(folders, ?)", plan, old)
    changed = _rewrite(db, "plans", "cwd", renamed, "id = ?", plan)
    for column in ("slot", "path"):
        changed |= _rewrite(db, "trash", column, renamed, "plan = ?", plan)
    if changed:
        trash_notes.write_from_journal(db, plan)


def _rewrite(
    db: sqlite3.Connection, table: str, column: str, change: _Renamer, where: str, *values: object
) -> bool:
    rows = db.execute(f"SELECT rowid, {column} FROM {table} WHERE {where}", values).fetchall()
    changed = [(new, row) for row, old in rows if (new := change(old)) != old]
    db.executemany(f"UPDATE OR REPLACE {table} SET {column} = ? WHERE rowid = ?", changed)
    return bool(changed)


def _renamer(old: bytes, new: bytes) -> _Renamer:
    def renamed(path: bytes) -> bytes:
        if not _is_within(path, old):
            return path
        inside = path[len(old) :].lstrip(_SEPARATOR)
        return os.path.join(new, inside) if inside else new

    return renamed


def _is_within(path: bytes, folder: bytes) -> bool:
    return path == folder or path.startswith(folder.rstrip(_SEPARATOR) + _SEPARATOR)
