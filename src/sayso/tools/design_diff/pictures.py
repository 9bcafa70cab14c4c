"""Pictures added, removed, moved and replaced. A picture is known by its bytes."""

import hashlib
import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import partial
from operator import attrgetter

from sayso.contract.language import size_text
from sayso.documents.model import Picture, Source
from sayso.tools.design_diff.changes import Change
from sayso.tools.design_diff.content import Image
from sayso.tools.design_diff.matching import NONE, match

_PACKAGED = re.compile(
    r"(?:.*/)?(?:media|BinData)/[^/]+\.(?:png|jpe?g|gif|bmp|tiff?|[ew]mf|svg|webp)", re.IGNORECASE
)


def image_of(picture: Picture, place: str) -> Image:
    """A linked picture is known by its address. The label shows which of two is which."""
    if not picture.read:
        return Image(picture.name, picture.name, picture.alt, place)
    data = picture.read()
    digest = hashlib.sha256(data).hexdigest()
    label = f"{posixpath.basename(picture.name)}, {size_text(len(data))}, #{digest[:6]}"
    return Image(digest, label, picture.alt, place)


def unplaced(source: Source, placed: Iterable[Image]) -> list[Image]:
    """The other pictures in a package: backgrounds, a master's logo, pictures inside cells."""
    from sayso.documents.package import Package

    seen = {image.digest for image in placed}
    with Package(source) as package:
        images = [
            image_of(Picture(part, partial(package.read, part)), "")
            for part in sorted(filter(_PACKAGED.fullmatch, package.parts))
        ]
    return list({image.digest: image for image in images if image.digest not in seen}.values())


def picture_changes(old: list[Image], new: list[Image]) -> Iterator[Change]:
    pictures = match(old, new, attrgetter("digest"), lambda image: [image.place], _score)
    moved = set(pictures.moved)
    for a, b in pictures.steps():
        if a == NONE:
            yield Change("picture_added", new[b].place, new[b].alt, new=new[b].label)
        elif b == NONE:
            yield Change("picture_removed", old[a].place, old[a].alt, old[a].label)
        elif old[a].digest != new[b].digest:
            yield Change("picture_changed", new[b].place, new[b].alt, old[a].label, new[b].label)
        elif b in moved and new[b].place:
            was, now = old[a].place, new[b].place
            yield Change("picture_moved", now, new[b].alt, was, now, origin=was)


def _score(old: Image, new: Image, in_place: bool) -> float:
    return (old.place == new.place) + in_place / 2
