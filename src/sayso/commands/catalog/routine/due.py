"""Which routines have come round. Each user's state folder notes when they last dealt with one."""

import json
import os
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sayso.commands.catalog.routine.store import Stored, load, routine_files
from sayso.commands.framework.context import Context
from sayso.contract.errors import SaysoError
from sayso.contract.state import state_file, state_folder

_FILE = "routines.json"  # {"version": 1, "handled": {real path: seconds}}


def _handled() -> dict[str, float]:
    try:
        stored = json.loads(Path(state_folder(), _FILE).read_bytes())["handled"]
        return {path: float(seconds) for path, seconds in stored.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def note_handled(path: str) -> None:
    """It ran or was skipped. A full disk only means that it is offered again."""
    handled = {other: at for other, at in _handled().items() if os.path.exists(other)}
    with suppress(OSError):
        fresh = Path(state_file(f"{_FILE}.{os.getpid()}"))
        fresh.write_text(
            json.dumps({"version": 1, "handled": handled | {path: time.time()}}), encoding="ascii"
        )
        fresh.replace(state_file(_FILE))


def due_since(stored: Stored) -> datetime | None:
    """Its latest time, if that came after it was last written, run or skipped."""
    if not stored.routine.when:
        return None
    latest = stored.routine.when.last_time(datetime.fromtimestamp(time.time()))
    handled = max(stored.entry.modified, _handled().get(stored.entry.path, 0))
    return latest if latest.timestamp() > handled else None


def due_routines(context: Context) -> list[Stored]:
    """One that cannot be read is left for `routine list` to report."""
    due = []
    with suppress(SaysoError, OSError):
        for entry in routine_files(context):
            with suppress(SaysoError, OSError):
                due += [stored] if due_since(stored := load(entry, context)) else []
    return due
