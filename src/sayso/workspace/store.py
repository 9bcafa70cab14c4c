"""The database in the state folder, and the lock that lets one process change files at a time."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count

from sayso.contract.errors import Failure, UsageError
from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.contract.state import state_file, state_folder

# Entry n takes format n to n + 1. Paths are BLOBs, as a name need not be valid text.
_MIGRATIONS = (
    """
    CREATE TABLE plans (
        id INTEGER PRIMARY KEY AUTOINCREMENT, token TEXT NOT NULL, time REAL NOT NULL,
        cwd BLOB NOT NULL, title TEXT NOT NULL, state TEXT NOT NULL,
        reverts INTEGER, is_undo INTEGER NOT NULL, reverted_by INTEGER,
        changes INTEGER NOT NULL DEFAULT 0, folders BLOB NOT NULL DEFAULT x'');
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY, plan INTEGER NOT NULL, command TEXT NOT NULL,
        actions BLOB NOT NULL, done INTEGER);
    CREATE INDEX steps_of_plan ON steps (plan);
    CREATE INDEX unsettled_plans ON plans (state);
    CREATE TABLE trash (
        id INTEGER PRIMARY KEY AUTOINCREMENT, slot BLOB NOT NULL, path BLOB NOT NULL,
        plan INTEGER NOT NULL, time REAL NOT NULL);
    CREATE INDEX trash_by_slot ON trash (slot);
    CREATE TABLE outputs (
        path BLOB PRIMARY KEY, command TEXT NOT NULL, stamp TEXT NOT NULL,
        made_from BLOB NOT NULL);
    CREATE TABLE icons (path BLOB PRIMARY KEY, icon TEXT NOT NULL);
    CREATE TABLE previews (
        id TEXT PRIMARY KEY, time REAL NOT NULL, plan BLOB NOT NULL, used INTEGER NOT NULL);
    """,
    """
    ALTER TABLE plans ADD COLUMN in_part INTEGER NOT NULL DEFAULT 0;
    """,
)
FORMAT_VERSION = len(_MIGRATIONS)


def has_database() -> bool:
    return os.path.exists(os.path.join(state_folder(), "journal.db"))


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    """One transaction, committed when the block ends without an error."""
    try:
        with _connect("journal.db", 30) as connection:
            _migrate(connection)
            with connection:
                yield connection
    except sqlite3.DatabaseError as error:
        raise _unusable(error) from error


def _connect(name: str, timeout: float) -> "closing[sqlite3.Connection]":
    try:
        return closing(sqlite3.connect(state_file(name), timeout=timeout))
    except (OSError, sqlite3.DatabaseError) as error:
        raise _unusable(error) from error


def _unusable(error: Exception) -> Failure:
    return Failure(
        tr(f"The journal cannot be used: {error}", f"작업 기록을 쓸 수 없습니다: {error}"),
        tr(
            f"Check the free space and permissions of {state_folder()}, or set SAYSO_HOME.",
            f"{state_folder()}의 남은 공간과 권한을 확인하거나 SAYSO_HOME을 지정하세요.",
        ),
        rule_id="journal",
    )


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _migrate(connection: sqlite3.Connection) -> None:
    if _version(connection) == FORMAT_VERSION:
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        version = _version(connection)
        if version > FORMAT_VERSION:
            raise UsageError(
                tr("The journal is from a newer sayso.", "더 새로운 sayso가 쓴 작업 기록입니다."),
                tr("Upgrade sayso.", "sayso를 업그레이드하세요."),
                rule_id="journal",
            )
        for migration in _MIGRATIONS[version:]:
            for statement in migration.split(";"):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


@contextmanager
def writing_lock(*, wait: bool = True) -> Iterator[bool]:
    """Whether the lock is held. SQLite's lock works on every system and dies with its process."""
    with _connect("lock.db", 0.1 if wait else 0) as connection:
        waiting = tr("Waiting for another sayso", "다른 sayso 작업을 기다리는 중")
        for _ in track(count(), waiting) if wait else range(1):
            try:
                connection.execute("PRAGMA journal_mode = OFF")
                connection.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
            else:
                yield True
                return
        yield False
