"""Emoji that users give to files and folders. They live in sayso's state, not on the files."""

import os
import sqlite3

from sayso.workspace.journal import Action
from sayso.workspace.store import database, rows_if_any


def set_icon(path: str, icon: str) -> None:
    with database() as db:
        db.execute("INSERT OR REPLACE INTO icons VALUES (?, ?)", (os.fsencode(path), icon))


def all_icons() -> dict[str, str]:
    return {os.fsdecode(path): icon for path, icon in rows_if_any("SELECT * FROM icons")}


def follow_moves(db: sqlite3.Connection, done: list[Action]) -> None:
    """An icon goes where its file goes, into the trash and back too."""
    separator = os.sep.encode()
    for path, icon in db.execute("SELECT * FROM icons").fetchall():
        now = path
        for action in done:
            moves = action.kind in ("move", "trash") and now.startswith(action.path)
            if moves and now[len(action.path) :][:1] in (b"", separator):
                now = action.to + now[len(action.path) :]
        if now != path:
            db.execute("DELETE FROM icons WHERE path = ? AND icon = ?", (path, icon))
            db.execute("INSERT OR REPLACE INTO icons VALUES (?, ?)", (now, icon))
