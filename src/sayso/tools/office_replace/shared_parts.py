"""Documents from one template share their styles, layouts and logos, which are looked at once."""

from collections.abc import Hashable
from functools import lru_cache

from sayso.documents.package import Package
from sayso.tools.office_replace.rules import Rules
from sayso.tools.office_replace.zips import stored

BODIES = ("word/document", "ppt/slides/", "Contents/section", "xl/worksheets/")
_MOST_REMEMBERED = 2_000


class KnownParts:
    """What a process has learned of parts under one set of rules, by their fingerprints."""

    def __init__(self) -> None:
        self.unchanged: set[Hashable] = set()
        self.cleared: dict[Hashable, int] = {}  # free of old text, with its count of pictures

    @property
    def has_room(self) -> bool:
        return max(len(self.unchanged), len(self.cleared)) < _MOST_REMEMBERED


@lru_cache(maxsize=2)
def known_parts(rules: Rules) -> KnownParts:
    return KnownParts()


def fingerprint(package: Package, part: str) -> Hashable | None:
    """Equal for parts with the same bytes. None for the body, which is seldom shared."""
    if part.startswith(BODIES):
        return None
    info = package.archive.getinfo(part)
    return part, info.CRC, info.file_size, *map(hash, stored(package, info).blocks)
