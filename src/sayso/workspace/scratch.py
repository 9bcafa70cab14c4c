"""Private temporary folders. One that outlasts its process is removed at the next start."""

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
        stack.callback(_forget, name, folder)
        with suppress(OSError, SaysoError):  # documents can be read with no state folder
            claim = os.path.join(private_folder(state_file(_CLAIMS)), name)
            stack.enter_context(lock(os.path.join(_CLAIMS, f"{name}.lock"), wait=False))
            with open(claim, "wb") as file:
                file.write(os.fsencode(folder))
        os.mkdir(folder, 0o700)
        stack.callback(_try_to_remove, folder)
        yield folder


def remove_abandoned() -> None:
    claims = os.path.join(state_folder(), _CLAIMS)
    for name in os.listdir(claims) if os.path.isdir(claims) else ():
        if name.endswith(".lock"):
            continue
        with lock(os.path.join(_CLAIMS, f"{name}.lock"), wait=False) as is_abandoned:
            if not is_abandoned:
                continue
            folder = _claimed_folder(os.path.join(claims, name))
            _try_to_remove(folder)
        _forget(name, folder)


def _claimed_folder(claim: str) -> str:
    """Empty if the claim is gone, or names a folder that is not its own."""
    with suppress(FileNotFoundError), open(claim, "rb") as file:
        folder = os.fsdecode(file.read())
        return folder if os.path.basename(folder) == os.path.basename(claim) else ""
    return ""


def _try_to_remove(folder: str) -> None:
    with suppress(OSError):  # on Windows, a program may still hold a file in it
        if folder:
            discard(folder)


def _forget(name: str, folder: str) -> None:
    """Drop the claim on a folder that is gone."""
    for file in () if os.path.lexists(folder) else (name, f"{name}.lock"):
        with suppress(OSError):
            os.unlink(os.path.join(state_folder(), _CLAIMS, file))
