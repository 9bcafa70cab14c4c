"""Documents from one template share their styles, layouts and logos, which are looked at once."""

from collections.abc import Hashable
from functools import lru_cache

from sayso.documents.package import Package
from sayso.tools.office_replace.rules import Rules
from sayso.tools.office_replace.zips import stored

BODIES = ("word/document", "ppt/slides/", "Contents/section", "xl/worksheets/")
MOST_REMEMBERED = 2_000


@lru_cache(maxsize=2)
def unchanged_by(rules: Rules) -> set[Hashable]:
    """The fingerprints of the parts in which `rules` were found to replace nothing."""
    return set()


def fingerprint(package: Package, part: str) -> Hashable | None:
    """Equal for parts with the same bytes. None for the body, which is seldom shared."""
    if part.startswith(BODIES):
        return None
    info = package.archive.getinfo(part)
    return part, info.CRC, info.file_size, *map(hash, stored(package, info).blocks)
