"""Names whose bytes are not UTF-8, such as the CP949 ones of an old zip.

JSON cannot carry them, so each is sent in a readable spelling, by which it is found again.
"""

import os
import re
from contextlib import suppress

from sayso.workspace.paths import Paths

_NOT_TEXT = re.compile("[\udc80-\udcff]")


def readable(path: str) -> str:
    return "/".join(map(_readable_name, path.split("/"))) if _NOT_TEXT.search(path) else path


def _readable_name(name: str) -> str:
    if not _NOT_TEXT.search(name):
        return name
    with suppress(UnicodeDecodeError):
        return os.fsencode(name).decode("cp949")
    return os.fsencode(name).decode(errors="backslashreplace")


def as_stored(shown: str, top: Paths) -> str:
    """The path that the page knows as `shown`, to be resolved from the workspace's `top`."""
    path = "."
    for name in filter(None, shown.split("/")):
        folder = top.resolve(path, follow=True)
        if top.view.is_folder(folder) and not top.view.stored_name(folder, name):
            names = (entry.name for entry in top.view.children(folder))
            name = next((stored for stored in names if readable(stored) == name), name)
        path += f"/{name}"
    return path
