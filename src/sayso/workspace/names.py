"""Names: when two are the same, and which may be given to something new."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from zlib import crc32

from sayso import system
from sayso.contract.errors import Refused
from sayso.contract.language import tr

LONGEST_NAME = 255

_SEPARATOR = os.sep
_ILLEGAL = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f]')
_RESERVED = re.compile(r"(con|prn|aux|nul|com[1-9¹²³]|lpt[1-9¹²³]) *(\.|$)", re.IGNORECASE)


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def folded(text: str) -> str:
    """For matching what a person typed, whatever its case."""
    return nfc(text).casefold()


def identity(name: str) -> str:
    """Equal for two names that cannot stand side by side in one folder."""
    return folded(name) if system.IGNORES_CASE else nfc(name)


def can_be_twins(name: str, other: str) -> bool:
    """Whether the two differ only in composition, which all but macOS keep apart."""
    return system.KEEPS_TWINS and name != other and nfc(name) == nfc(other)


def split_path(path: str) -> tuple[str, str]:
    """`os.path.split` for a clean absolute path, at a fifth of the cost."""
    folder, _, name = path.rpartition(_SEPARATOR)
    if folder and _SEPARATOR == "/":
        return folder, name
    is_below_top = folder.count(os.sep) > (3 if folder.startswith("\\\\") else 0)
    return (folder, name) if is_below_top else os.path.split(path)


def child(folder: str, name: str) -> str:
    return folder + name if folder[-1] == os.sep else folder + os.sep + name


def is_within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies beneath it. `/w/data2` is not within `/w/data`."""
    if system.IGNORES_CASE:
        path, folder = folded(path), folded(folder)
    return path.startswith(folder) and (
        len(path) == len(folder) or folder[-1] == os.sep or path[len(folder)] == os.sep
    )


def lineage(path: str) -> Iterator[str]:
    """`path`, then each folder above it."""
    yield path
    while (above := split_path(path)[0]) != path:
        yield (path := above)


class PathSet:
    """Paths that can say quickly whether another is one of them, holds one, or lies in one."""

    def __init__(self, paths: Iterable[str] = ()) -> None:
        self._paths: set[str] = set()
        self._lineages: set[str] = set()
        self.update(paths)

    def update(self, paths: Iterable[str]) -> None:
        for path in paths:
            self._paths.add(path)
            self._lineages.update(lineage(path))

    def overlaps(self, path: str) -> bool:
        return path in self._lineages or not self._paths.isdisjoint(lineage(path))


def sum_of_names(folder: str | bytes) -> int:
    """Differs once something is added to `folder`, or taken from it."""
    return sum(map(crc32, os.listdir(os.fsencode(folder))))


def is_private(name: str) -> bool:
    """Keys and secrets, which only a person who types the command may reach."""
    return name[0] == "." and (name.lower() == ".ssh" or name.lower().startswith(".env"))


def split_extension(name: str) -> tuple[str, str]:
    """(`report`, `.pdf`). `.tar.gz` is one extension; `1. 개요` and `v1.2` have none."""
    found = re.search(r"(?<=.)(\.tar)?\.(?=\d*[a-z])[a-z0-9]{1,10}$", name, re.IGNORECASE)
    return (name[: found.start()], found[0]) if found else (name, "")


def legal_name(name: str) -> str:
    """`name`, with `_` for what Windows would refuse."""
    name = re.sub(r"[ .]$", "_", _ILLEGAL.sub("_", name))
    return "_" + name if _RESERVED.match(name) else name


def check_new_name(name: str) -> None:
    """Files travel between systems, so a new name must be legal on Windows too."""
    if illegal := _ILLEGAL.search(name):
        letter = ascii(illegal[0])
        reason = tr(f"it contains {letter}", f"{letter} 문자가 들어 있습니다")
    elif _RESERVED.match(name):
        reason = tr("Windows reserves it", "Windows의 예약어입니다")
    elif not name or name[-1] in " .":
        reason = tr("it is empty or ends in a dot or space", "비었거나 점·공백으로 끝납니다")
    elif system.name_length(name) > LONGEST_NAME:
        reason = tr("it is too long", "너무 깁니다")
    else:
        return
    raise Refused(
        tr(f"{name} cannot be a name: {reason}.", f"쓸 수 없는 이름입니다 ({reason}): {name}"),
        tr(
            'Choose a short name without < > : " / \\ | ? *',
            '< > : " / \\ | ? * 가 없는 짧은 이름을 쓰세요.',
        ),
        rule_id="name.illegal",
    )
