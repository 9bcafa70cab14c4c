"""A smaller copy of a picture: upright, in the same colours, and without its location."""

import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.model import Source
from sayso.tools.made import Made, MadeFile
from sayso.tools.pictures.metadata import has_location, jpeg_without_location
from sayso.tools.pictures.opening import (
    JPEGS,
    Size,
    format_of,
    frames_in,
    open_picture,
    orientation_of,
    pixels_of,
    resized,
    scaled,
    upright_size,
)
from sayso.tools.pictures.saving import ENDINGS, Extras, encoded
from sayso.tools.size_limits import Limits, not_smaller, out_of_reach
from sayso.workspace.names import split_extension

USUAL_PIXELS = 2000 * 1500  # by area, so that a long screenshot stays legible
LEAST_SIDE = 160  # the longer one
_QUALITY, _LOWER_QUALITY, _LEAST_QUALITY = 82, 70, 50
_LEAST_BYTES_A_PIXEL = 0.04  # few photos take less, so more pixels than that allows are not decoded
_LOSSY = (*JPEGS, "HEIF", "AVIF")


class _Copy(NamedTuple):
    data: bytes
    format: str
    size: Size


def shrink_picture(source: Source, limits: Limits, scratch: str) -> Made:
    """The copy is never larger than the original, in bytes or in pixels."""
    before = os.path.getsize(source.path)
    with open_picture(source) as picture:
        size, format = upright_size(picture), format_of(picture)
        scale, is_located = _scale(size, limits), has_location(picture)
        room = min(before, limits.size or before)
        same = _unchanged(picture, source) if scale == 1 or not any(limits) else None
        if same and any(limits) and len(same.data) <= room:
            copy = same
        else:
            copy = _smaller(picture, source, scale, room, limits)
        if same and len(same.data) <= min(room, len(copy.data) * 1.1):
            copy = same  # a tenth is not worth compressing again
    if len(copy.data) > room:
        why = tr(
            "Any smaller, and it would show little.", "더 줄이면 알아보기 어려운 그림이 됩니다."
        )
        raise out_of_reach(source, room, len(copy.data), why)
    Path(scratch).write_bytes(copy.data)
    ending = split_extension(source.name)[1] if copy.format == format else ENDINGS[copy.format]
    # A phone's moving photo is mostly a video after the picture, which the copy lacks.
    is_no_gain = copy is same and before == room and len(copy.data) * 1.1 > before
    findings = [not_smaller(source, limits)] if is_no_gain and not is_located else []
    if is_located:
        message = tr("Where it was taken (GPS) is left out.", "찍은 위치(GPS)는 뺐습니다.")
        findings.append(Finding("shrink.location_removed", "info", message, source.name))
    return Made([MadeFile(scratch, ending, "{}×{}".format(*copy.size))], findings)


def _scale(size: Size, limits: Limits) -> float:
    if not any(limits):
        return min(1, math.sqrt(USUAL_PIXELS / math.prod(size)))
    shares = (limits.width / size[0], limits.height / size[1], limits.percent / 100, 1)
    return min(filter(None, shares))


def _unchanged(picture: Image.Image, source: Source) -> _Copy | None:
    """The same pixels as they are stored, if those can be had without the location."""
    data = Path(source.path).read_bytes()
    if picture.format in JPEGS:
        data = jpeg_without_location(data, picture, orientation_of(picture))
    elif has_location(picture):
        return None
    return _Copy(data, format_of(picture), upright_size(picture))


def _smaller(
    picture: Image.Image, source: Source, scale: float, room: int, limits: Limits
) -> _Copy:
    """The best copy that fits in `room`, or else the smallest."""
    if frames_in(picture) > 1:
        raise _has_frames(source)
    size, format, extras = upright_size(picture), format_of(picture), Extras.of(picture)
    # Pixels that were asked for are given up only to a size that was asked for too.
    least = min(scale, LEAST_SIDE / max(size)) if limits.size or not limits.of_pixels else scale
    if limits.size and not limits.of_pixels and format in _LOSSY:
        scale = max(least, min(scale, math.sqrt(room / _LEAST_BYTES_A_PIXEL / math.prod(size))))
    whole = pixels_of(picture, scale)
    ways = list(_ways(format, whole, limits))
    while True:
        pixels = resized(whole, scaled(size, scale))
        for way in ways if scale > least else [*ways, (ways[-1][0], _LEAST_QUALITY)]:
            copy = _Copy(_encoded(pixels, *way, extras), way[0], pixels.size)
            if len(copy.data) <= room:
                return copy
        if scale <= least:
            return copy
        ways = ways[-1:]
        scale = max(least, scale * min(0.95, math.sqrt(room / len(copy.data)) * 0.98))


def _ways(format: str, pixels: Image.Image, limits: Limits) -> Iterator[tuple[str, int]]:
    """Formats and qualities, best first. A PNG of less than 100 has 256 colours."""
    is_drawing = format not in (*_LOSSY, "WEBP") and pixels.getcolors(4096) is not None
    if format == "WEBP":
        last = format
    else:
        last = "PNG" if pixels.has_transparency_data or is_drawing else "JPEG"
    if format not in (*_LOSSY, "WEBP") and (any(limits) or last == "PNG"):
        yield "PNG", 100
    yield last, _QUALITY
    if last != "PNG":
        yield last, _LOWER_QUALITY


def _encoded(pixels: Image.Image, format: str, quality: int, extras: Extras) -> bytes:
    if format == "PNG" and quality < 100 and pixels.mode.startswith("RGB"):
        pixels = pixels.quantize()
    return encoded(pixels, format, quality, extras)


def _has_frames(source: Source) -> InputError:
    return InputError(
        tr(
            "It has several pages or frames, and a smaller copy would keep only the first.",
            "여러 쪽이거나 움직이는 그림이라, 줄이면 첫 장만 남게 됩니다.",
        ),
        tr("Convert its pages to PDF, and shrink that.", "여러 쪽이면 PDF로 바꾼 뒤 줄이세요."),
        location=source.name,
        rule_id="input.unsupported",
    )
