"""What a picture says about itself. Copies keep when it was taken, and never where."""

import re
from collections.abc import Iterator

from PIL import Image
from PIL.ExifTags import IFD, Base

# A list of what stays, as a maker's own notes and a thumbnail may hold anything.
_KEPT = (Base.Make, Base.Model, Base.DateTime, Base.Artist, Base.Copyright)
_KEPT_DETAILS = (Base.DateTimeOriginal, Base.OffsetTimeOriginal, Base.ColorSpace)
_SEGMENT = re.compile(rb"\xff+([^\x00\xff])(..)", re.DOTALL)
_START, _SCAN, _END = b"\xff\xd8", b"\xda", b"\xff\xd9"
_XMP_OR_EXIF, _IPTC, _MORE_VIEWS = b"\xe1", b"\xed", b"MPF\0"


def kept_exif(picture: Image.Image, orientation: int = 1) -> bytes:
    old, new = picture.getexif(), Image.Exif()
    new.update({tag: old[tag] for tag in _KEPT if isinstance(old.get(tag), str)})
    details = old.get_ifd(IFD.Exif)
    kept = {tag: details[tag] for tag in _KEPT_DETAILS if isinstance(details.get(tag), str | int)}
    if kept:
        new[IFD.Exif] = kept
    if orientation != 1:
        new[Base.Orientation] = orientation
    return new.tobytes() if len(new) else b""


def has_location(picture: Image.Image) -> bool:
    notes = (value for value in picture.info.values() if isinstance(value, str | bytes))
    in_notes = any("GPSL" in note if isinstance(note, str) else b"GPSL" in note for note in notes)
    return IFD.GPSInfo in picture.getexif() or in_notes


def jpeg_without_location(data: bytes, picture: Image.Image, orientation: int) -> bytes:
    """The same compressed pixels. What follows them goes, as a motion photo's film has a place."""
    segments = list(_segments(data))
    scan = sum(map(len, segments), len(_START))
    end = data.find(_END, scan)
    if end < 0:
        raise EOFError
    pixels = data[scan : end + len(_END)]
    if not has_location(picture) and picture.format == "JPEG":
        return data[:scan] + pixels
    kept = [
        segment
        for segment in segments
        if segment.lstrip(b"\xff")[:1] not in (_XMP_OR_EXIF, _IPTC) and segment[4:8] != _MORE_VIEWS
    ]
    if exif := kept_exif(picture, orientation)[:65_000]:
        after_jfif = int(segments[0][4:8] == b"JFIF")
        kept.insert(after_jfif, b"\xff\xe1" + (len(exif) + 2).to_bytes(2) + exif)
    return b"".join([_START, *kept, pixels])


def _segments(data: bytes) -> Iterator[bytes]:
    """Those before the first scan, each with any stray bytes that follow it."""
    found = _SEGMENT.match(data, len(_START))
    while found and found[1] != _SCAN:
        following = _SEGMENT.search(data, found.start(2) + max(2, int.from_bytes(found[2])))
        yield data[found.start() : following.start() if following else len(data)]
        found = following
