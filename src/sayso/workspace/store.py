"""The database in the state folder, and the lock that lets one process change files at a time."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from itertools import count
from typing import Any

from sayso.contract.errors import Failure, SaysoError, UsageError
from sayso.contract.language import tr
from sayso.contract.log import log
from sayso.contract.progress import track
from sayso.contract.state import keep_private, state_file, state_folder
from sayso.workspace import places, reserve, trash_notes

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
    """
    CREATE TABLE places (
        id INTEGER PRIMARY KEY, path BLOB NOT NULL, inode TEXT NOT NULL, born INTEGER NOT NULL,
        device TEXT NOT NULL, since INTEGER NOT NULL, modified INTEGER, names INTEGER);
    CREATE INDEX places_by_path ON places (path);
    CREATE INDEX places_by_inode ON places (inode);
    CREATE INDEX places_by_time ON places (modified);
    CREATE INDEX trash_of_plan ON trash (plan);
    """,
    """
    ALTER TABLE plans ADD COLUMN said TEXT NOT NULL DEFAULT '';
    """,
    # An undo brings back the output that was replaced, so each version of a path is known.
    """
    CREATE TABLE versions (
        path BLOB NOT NULL, command TEXT NOT NULL, stamp TEXT NOT NULL, made_from BLOB NOT NULL,
        PRIMARY KEY (path, stamp));
    INSERT INTO versions SELECT * FROM outputs;
    DROP TABLE outputs;
    ALTER TABLE versions RENAME TO outputs;
    """,
)
FORMAT_VERSION = len(_MIGRATIONS)
_FIRST_WITH_PLACES = 3
_JOURNAL, _SET_ASIDE = "journal.db", "journal.damaged-"


class Damaged(Failure):
    """The journal could not be read, and has been set aside for a new one."""

    rule_id = "journal.damaged"


def has_database() -> bool:
    return os.path.exists(os.path.join(state_folder(), _JOURNAL))


@contextmanager
def database(*, reading: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction, committed when the block ends without an error."""
    if not reading:
        reserve.release_if_needed()
    try:
        with closing(_open()) as connection, connection:
            yield connection
    except sqlite3.DatabaseError as error:
        raise set_aside() if _is_damage(error) else _unusable(error) from error


def rows(query: str, *values: object) -> list[Any]:
    """The answer of the journal, or of the new one if this query finds it damaged."""
    with suppress(Damaged), database(reading=True) as db:
        return db.execute(query, values).fetchall()
    with database(reading=True) as db:
        return db.execute(query, values).fetchall()


def rows_if_any(query: str, *values: object) -> list[Any]:
    """For what must work without a journal, as looking at files must."""
    with suppress(SaysoError):
        return rows(query, *values) if has_database() else []
    return []


def _open() -> sqlite3.Connection:
    try:
        return _migrated()
    except sqlite3.DatabaseError as error:
        if not _is_damage(error):
            raise
    set_aside()
    return _migrated()


def _migrated() -> sqlite3.Connection:
    connection = _connect(_JOURNAL, 30)
    try:
        keep_private(os.path.join(state_folder(), _JOURNAL))
        connection.execute("PRAGMA secure_delete = ON")  # previews hold the text of files
        _migrate(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _connect(name: str, timeout: float) -> sqlite3.Connection:
    try:
        return sqlite3.connect(state_file(name), timeout=timeout, check_same_thread=False)
    except (OSError, sqlite3.DatabaseError) as error:
        raise _unusable(error) from error


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def set_aside() -> Damaged:
    """Keep a damaged journal under another name. The next one is refilled from the trash."""
    kept = state_file(f"{_SET_ASIDE}{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.db")
    try:
        for ending in ("-journal", ""):
            with suppress(FileNotFoundError):
                os.replace(state_file(_JOURNAL + ending), kept + ending)
    except OSError as error:
        raise _unusable(error) from error
    log("error", "the journal was damaged, and is set aside")
    return Damaged(
        tr(
            "The journal was damaged, and a new one has been started.",
            "작업 기록이 손상되어 새로 시작했습니다.",
        ),
        tr("Try again. The trash is as it was.", "다시 시도하세요. 휴지통은 그대로입니다."),
    )


def journals_set_aside() -> list[str]:
    folder = state_folder()
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    return [os.path.join(folder, n) for n in names if n.startswith(_SET_ASIDE) and n.endswith("db")]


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
        if version == 0:
            trash_notes.refill(connection)
        if version < _FIRST_WITH_PLACES:
            _describe_plans(connection, with_notes=version > 0)
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _describe_plans(db: sqlite3.Connection, *, with_notes: bool) -> None:
    """Give plans that lack them what lets them outlast a moved folder and a lost journal."""
    folders = {os.fsdecode(cwd) for [cwd] in db.execute("SELECT cwd FROM plans")}
    places.remember(db, 0, folders)
    for [plan] in db.execute("SELECT DISTINCT plan FROM trash").fetchall() if with_notes else ():
        trash_notes.write_from_journal(db, plan)


def writing_lock(*, wait: bool = True) -> AbstractContextManager[bool]:
    return lock("lock.db", wait=wait)


@contextmanager
def lock(name: str, *, wait: bool) -> Iterator[bool]:
    """Whether the lock is held. SQLite's lock works on every system and dies with its process."""
    with closing(_connect(name, 0.1 if wait else 0)) as connection:
        waiting = tr("Waiting for another sayso", "다른 sayso 작업을 기다리는 중")
        for _ in track(count(), waiting) if wait else range(1):
            try:
                connection.execute("PRAGMA journal_mode = OFF")
                connection.execute("BEGIN EXCLUSIVE")
            except sqlite3.DatabaseError as error:
                if _is_damage(error):
                    os.truncate(state_file(name), 0)  # a lock holds no data
                elif error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise _unusable(error) from error
            else:
                yield True
                return
        yield False
