"""The picture of the first page that file managers show. It would still show the old text."""

from base64 import b64decode
from collections.abc import Collection

from sayso.documents.package import Package
from sayso.tools.office_replace.places import Places

# One white pixel, by the first bytes of each format.
_BLANKS = {
    b"\xff\xd8": (
        "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB"
        "AQEBAQEBAQEBAQEBAQEBAQEBAQEBAQH/wAALCAABAAEBAREA/8QAFAABAAAAAAAAAAAAAAAAAAAACv/EABQQAQAA"
        "AAAAAAAAAAAAAAAAAAD/2gAIAQEAAD8Afw//2Q=="
    ),
    b"\x89P": (
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR42mP4DwABAQEAHLCMmQAAAABJRU5ErkJg"
        "gg=="
    ),
    b"GI": ("R0lGODdhAQABAIEAAP///wAAAAAAAAAAACwAAAAAAQABAAAIBAABBAQAOw=="),
}


def stale_previews(package: Package, places: Places, changed: Collection[str]) -> list[str]:
    """The previews that may show something of the `changed` parts."""
    shown = {part for part in changed if not part.startswith("docProps/")}
    if package.main_part().startswith("ppt/"):
        later = list(places.pages)[1:]
        shown = {part for part in shown if part not in later and "/notes" not in part}
    pictures = ("docprops/thumbnail.", "preview/prvimage.")
    return [part for part in package.parts if shown and part.lower().startswith(pictures)]


def blank_like(picture: bytes) -> bytes | None:
    return b64decode(_BLANKS[picture[:2]]) if picture[:2] in _BLANKS else None
