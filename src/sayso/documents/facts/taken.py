"""When a photo was taken: its EXIF, or else the name that a camera or a messenger gave it."""

import re
import warnings
from contextlib import suppress
from datetime import date, datetime

from sayso.contract.language import tr
from sayso.documents.facts.model import Fact
from sayso.documents.model import Source
from sayso.workspace.kinds import endings
from sayso.workspace.names import nfc, split_path

_PICTURES, _VIDEOS = endings(["images"]), endings(["video"])
# EXIF is a small TIFF file, after the mark of JPEG and HEIC, of PNG or of WebP, or all of a raw.
_EXIF = re.compile(rb"(?:Exif\0\0|eXIf|EXIF....)(?=II\*\0|MM\0\*)", re.DOTALL)
_TIFF = (b"II*\0", b"MM\0*")
_JPEG_HEAD, _MOST_BYTES = 131_072, 32 << 20
_EXIF_FOLDER, _ORIGINAL, _DIGITIZED = 0x8769, 0x9003, 0x9004
_DAY = r"((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)"
_TIME = r"(?:[-_ T]| at )?([01]\d|2[0-3])[-_.:]?([0-5]\d)[-_.:]?([0-5]\d)"
_MAKERS = (
    "IMG|VID|PXL|MVIMG|PANO|DSC|DJI|WIN|WP|photo|video|signal|Screen ?shot|스크린샷|화면 캡처"
    "|KakaoTalk(?:_Photo|_Image|_Video)?|WhatsApp (?:Image|Video)"
)
_NAMES = (
    re.compile(rf"(?<![a-z])(?:{_MAKERS})[-_ ]{_DAY}(?:{_TIME}|(?!\d))", re.IGNORECASE),
    re.compile(rf"^{_DAY}(?=[-_ ]){_TIME}"),
)


def taken(source: Source) -> list[Fact]:
    """The time of last change never stands in for it."""
    name = nfc(split_path(source.name)[1])
    is_picture = name.lower().endswith(_PICTURES)
    if is_picture and (moment := _from_exif(source.path)):
        return [Fact(moment, place="EXIF")]
    if (is_picture or name.lower().endswith(_VIDEOS)) and (day := _from_name(name)):
        return [Fact(day, place=tr("file name", "파일 이름"))]
    return []


def _from_exif(path: str) -> datetime | None:
    from PIL import Image

    with open(path, "rb") as file:
        data = file.read(_JPEG_HEAD)
        if not data.startswith(b"\xff\xd8"):
            data += file.read(_MOST_BYTES)
    if not data.startswith(_TIFF):
        mark = _EXIF.search(data)
        if not mark:
            return None
        data = data[mark.end() :]
    exif = Image.Exif()
    try:
        with warnings.catch_warnings(action="ignore"):
            exif.load(data)
            tags = exif.get_ifd(_EXIF_FOLDER)
    except Exception:  # Pillow raises many kinds for damaged tags, which leave the date unknown
        return None
    for tag in (_ORIGINAL, _DIGITIZED):
        with suppress(ValueError, TypeError, OverflowError):  # a clock never set gives zeros
            year, month, day, hour, minute, second = map(
                int, re.findall(r"\d+", tags.get(tag, ""))[:6]
            )
            return datetime(year, month, day, hour, minute, second)
    return None


def _from_name(name: str) -> date | None:
    for pattern in _NAMES:
        if found := pattern.search(name):
            year, month, day, *time = map(int, filter(None, found.groups()))
            with suppress(ValueError):
                return (
                    datetime(year, month, day, time[0], time[1], time[2])
                    if time
                    else date(year, month, day)
                )
    return None
