"""What is put in order before any command. None of it may stop that command."""

import time
from contextlib import suppress

from sayso.contract.errors import SaysoError
from sayso.workspace.following import follow
from sayso.workspace.scratch import remove_abandoned
from sayso.workspace.store import database, has_database, rows_if_any

PREVIEW_SECONDS = 7 * 86_400


def upkeep(folder: str) -> None:
    """`folder` is the one whose history the command may look at."""
    with suppress(OSError, SaysoError):
        remove_abandoned()
    if has_database():
        with suppress(OSError, SaysoError):
            follow(folder)
        with suppress(SaysoError):
            _drop_expired_previews()


def _drop_expired_previews() -> None:
    """They may hold the text of a file that was never written."""
    expiry = time.time() - PREVIEW_SECONDS
    if rows_if_any("SELECT 1 FROM previews WHERE time < ? LIMIT 1", expiry):
        with database() as db:
            db.execute("DELETE FROM previews WHERE time < ?", (expiry,))
