"""design-diff as git's external diff, which is known by the words that git calls it with."""

import os
import re
from typing import NamedTuple

_OBJECT_AND_MODE = re.compile(r"[0-9a-f]{40,64} [0-7]{6}|\. \.")


class GitCall(NamedTuple):
    """The paths in the repository, and the files that hold the two versions, if there are any."""

    old_path: str
    new_path: str
    old_file: str = ""
    new_file: str = ""


def git_call(words: list[str]) -> GitCall | None:
    """`PATH OLD HEX MODE NEW HEX MODE`, and after a rename the new path and a remark.

    A file with a merge conflict comes as its path alone.
    """
    if len(words) == 1 and "GIT_DIFF_PATH_COUNTER" in os.environ:
        return GitCall(words[0], words[0])
    if len(words) not in (7, 8, 9):
        return None
    sides = words[1:4], words[4:7]
    if not all(_OBJECT_AND_MODE.fullmatch(f"{name} {mode}") for _, name, mode in sides):
        return None
    old, new = ("" if mode == "." else file for file, _, mode in sides)
    return GitCall(words[0], words[7] if len(words) > 7 else words[0], old, new)
