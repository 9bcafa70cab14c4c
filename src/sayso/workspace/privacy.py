"""What is made from files is no more readable than they are."""

import os
import stat
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from sayso import system
from sayso.workspace.names import is_within, lineage, split_path
from sayso.workspace.volumes import nearest_folder


class Access(NamedTuple):
    """What decides who may read a file. Most files of a folder have the same."""

    folder: str
    mode: int
    group: int


def accesses_of(paths: Iterable[str]) -> set[Access]:
    found = set()
    for path in paths:
        with suppress(OSError):  # then it could not be read either
            status = os.stat(path)
            found.add(Access(split_path(path)[0], status.st_mode, status.st_gid))
    return found


def withheld(sources: Collection[Access], folder: str) -> int:
    """The permission bits that a file in `folder` must not have, being made from `sources`."""
    if not (system.HAS_MODES and sources):
        return 0
    group, bits = system.group_of_new_files(nearest_folder(folder)), 0
    for source in sources:
        bits |= _shut_out(source.mode, source.group == group, stat.S_IROTH)
    # A closed folder protects what is in it, but not an output that lands outside.
    for above in {above for source in sources for above in lineage(source.folder)}:
        if not is_within(folder, above):
            with suppress(OSError):
                status = os.stat(above)
                bits |= _shut_out(status.st_mode, status.st_gid == group, stat.S_IXOTH)
    return bits


def _shut_out(mode: int, is_same_group: bool, right: int) -> int:
    """Where the groups differ, anyone may be in one and not in the other."""
    group_has, others_have = bool(mode & right << 3), bool(mode & right)
    if not is_same_group:
        group_has = others_have = group_has and others_have
    return (0 if group_has else stat.S_IRWXG) | (0 if others_have else stat.S_IRWXO)
