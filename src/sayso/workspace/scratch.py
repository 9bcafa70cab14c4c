"""Private temporary folders. One that a killed process left is removed at the next start."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from sayso.contract.errors import SaysoError
from sayso.contract.state import private_folder, state_file, state_folder
from sayso.workspace.disk import discard
from sayso.workspace.store import lock

_CLAIMS = "scratch"  # in the state folder: the path of each folder, and a lock while it is in use


@contextmanager
def scratch_folder() -> Iterator[str]:
    from tempfile import gettempdir

    name = f"sayso-{os.urandom(8).hex()}"
    folder = os.path.join(gettempdir(), name)
    with ExitStack() as stack:
        stack.callback(_forget, name)
        with suppress(OSError, SaysoError):  # documents can be read with no state folder
            claim = os.path.join(private_folder(state_file(_CLAIMS)), name)
            stack.enter_context(lock(os.path.join(_CLAIMS, f"{name}.lock"), wait=False))
            with open(claim, "wb") as file:
                file.write(os.fsencode(folder))
        os.mkdir(folder, 0o700)
        stack.callback(discard, folder)
        yield folder


def remove_abandoned() -> None:
    claims = os.path.join(state_folder(), _CLAIMS)
    for name in os.listdir(claims) if os.path.isdir(claims) else ():
        if not name.endswith(".lock") and _remove_if_abandoned(name, os.path.join(claims, name)):
            _forget(name)


def _remove_if_abandoned(name: str, claim: str) -> bool:
    with lock(os.path.join(_CLAIMS, f"{name}.lock"), wait=False) as is_abandoned:
        if is_abandoned and os.path.exists(claim):
            with open(claim, "rb") as file:
                folder = os.fsdecode(file.read())
            if os.path.basename(folder) == name:
                discard(folder)
        return is_abandoned


def _forget(name: str) -> None:
    for file in (name, f"{name}.lock"):
        with suppress(OSError):
            os.unlink(os.path.join(state_folder(), _CLAIMS, file))
