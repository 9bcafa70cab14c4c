"""The trash's own record of where each thing came from, from which a lost journal is refilled.

Each plan that removes something has a file of JSON lines in the trash folder, named by its token.
"""

import os
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import suppress

from sayso.contract.state import private_folder, state_folder
from sayso.workspace.bounds import is_slot

_ENDING = ".jsonl"


def write(token: str, cwd: str, origins: dict[str, str], when: float | None = None) -> None:
    """`origins` has a path for each slot. A full disk must not stop a removal, so this may fail."""
    if origins:
        import json

        note = {"time": when or time.time(), "cwd": cwd, "origins": origins}
        with suppress(OSError), open(_file(token), "ab") as file:
            file.write(os.fsencode(f"\n{json.dumps(note, ensure_ascii=False)}"))


def write_from_journal(db: sqlite3.Connection, plan: int) -> None:
    query = (
        "SELECT token, cwd, trash.time, slot, path FROM trash"
        " JOIN plans ON plans.id = plan WHERE plan = ?"
    )
    if rows := db.execute(query, (plan,)).fetchall():
        token, cwd, when = rows[0][:3]
        origins = {os.fsdecode(slot): os.fsdecode(path) for *_, slot, path in rows}
        write(token, os.fsdecode(cwd), origins, when)


def tokens() -> list[str]:
    try:
        names = os.listdir(_folder())
    except OSError:
        return []
    return [name.removesuffix(_ENDING) for name in names if name.endswith(_ENDING)]


def keep_only(wanted: Collection[str]) -> None:
    for token in tokens():
        if token not in wanted:
            with suppress(OSError):
                os.unlink(_file(token))


def refill(db: sqlite3.Connection) -> None:
    """List in a new journal what the notes tell of. Its plans are `lost`, and cannot be undone."""
    notes = [note for token in tokens() for note in _read(token)]
    for when, token, cwd, origins in sorted(notes, key=lambda note: note[0]):
        plan = db.execute(
            "INSERT INTO plans (token, time, cwd, title, state, is_undo)"
            " VALUES (?, ?, ?, '', 'lost', 0)",
            (token, when, os.fsencode(cwd)),
        ).lastrowid
        for slot, path in origins.items():
            if is_slot(slot):
                db.execute("DELETE FROM trash WHERE slot = ?", (os.fsencode(slot),))
                db.execute(
                    "INSERT INTO trash (slot, path, plan, time) VALUES (?, ?, ?, ?)",
                    (os.fsencode(slot), os.fsencode(path), plan, when),
                )


def _read(token: str) -> Iterator[tuple[float, str, str, dict[str, str]]]:
    import json

    with suppress(OSError), open(_file(token), "rb") as file:
        for line in file:
            with suppress(ValueError, KeyError, TypeError):  # a line that a crash cut short
                note = json.loads(os.fsdecode(line))
                yield note["time"], token, note["cwd"], note["origins"]


def _folder() -> str:
    return os.path.join(state_folder(), "trash")


def _file(token: str) -> str:
    return os.path.join(private_folder(_folder()), token + _ENDING)
