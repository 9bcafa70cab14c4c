"""Whether a file is open in another program, as far as that can be known beforehand."""

import os

from sayso.workspace.kinds import endings
from sayso.workspace.names import split_path

_OFFICE = endings(["word", "spreadsheets", "slides"])


def is_owner_file(name: str) -> bool:
    """Office keeps one beside each document that is open. It is no document itself."""
    return name.startswith("~$")


class OwnerFiles:
    """Office and LibreOffice keep a small file beside each open document, on every system."""

    def __init__(self) -> None:
        self._listings: dict[str, set[str]] = {}

    def claim(self, path: str) -> bool:
        if not path.lower().endswith(_OFFICE):
            return False
        folder, name = split_path(path)
        if folder not in self._listings:
            self._listings[folder] = _owner_files(folder)
        # Word puts its two characters in place of the first ones of a long name.
        spellings = (f"~${name}", f"~${name[1:]}", f"~${name[2:]}", f".~lock.{name}#")
        return not is_owner_file(name) and not self._listings[folder].isdisjoint(spellings)


def _owner_files(folder: str) -> set[str]:
    try:
        return {name for name in os.listdir(folder) if name.startswith(("~$", ".~lock."))}
    except OSError:
        return set()
