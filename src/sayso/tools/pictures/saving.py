"""Pixels to the bytes of a picture file, in the same colours."""

import io
from typing import Any, NamedTuple

from PIL import Image

from sayso.tools.pictures.metadata import kept_exif

ENDINGS = {"JPEG": ".jpg", "PNG": ".png", "WEBP": ".webp"}
_PROFILE_SPACES = {"L": b"GRAY", "LA": b"GRAY", "CMYK": b"CMYK"}
_FULL_COLOUR_FROM = 90  # the quality from which thin coloured lines are worth their bytes


class Extras(NamedTuple):
    """What goes with the pixels from the original to its copy."""

    profile: bytes = b""
    exif: bytes = b""
    dpi: tuple[float, float] | None = None

    @classmethod
    def of(cls, picture: Image.Image) -> "Extras":
        dpi = picture.info.get("dpi")
        is_sound = dpi and all(1 < float(number) < 10_000 for number in dpi)
        return cls(profile_of(picture), kept_exif(picture), dpi if is_sound else None)


def profile_of(picture: Image.Image) -> bytes:
    """The ICC profile, if it is one for the picture's sort of colour."""
    profile = picture.info.get("icc_profile")
    space = _PROFILE_SPACES.get(picture.mode, b"RGB ")
    return profile if isinstance(profile, bytes) and profile[16:20] == space else b""


def encoded(pixels: Image.Image, format: str, quality: int, extras: Extras) -> bytes:
    if pixels.mode == "CMYK":
        pixels, extras = _in_screen_colours(pixels, extras.profile), extras._replace(profile=b"")
    options: dict[str, Any] = {"icc_profile": extras.profile, "exif": extras.exif}
    if extras.dpi:
        options["dpi"] = extras.dpi
    if format == "JPEG":
        pixels = on_white(pixels)
        subsampling = "4:4:4" if quality >= _FULL_COLOUR_FROM else "4:2:0"
        options |= {"optimize": True, "subsampling": subsampling, "comment": b""}
    file = io.BytesIO()
    pixels.save(file, format, quality=quality, **options)
    return file.getvalue()


def on_white(pixels: Image.Image) -> Image.Image:
    if pixels.mode not in ("LA", "RGBA"):
        return pixels
    paper = Image.new(pixels.mode[:-1], pixels.size, "white")
    paper.paste(pixels, mask=pixels.getchannel("A"))
    return paper


def _in_screen_colours(pixels: Image.Image, profile: bytes) -> Image.Image:
    """PNG has no print colours, and many viewers show a JPEG's wrongly."""
    from PIL import ImageCms

    try:
        screen = ImageCms.createProfile("sRGB")
        shown = ImageCms.profileToProfile(pixels, io.BytesIO(profile), screen, outputMode="RGB")
    except ImageCms.PyCMSError:  # it has no profile, or a damaged one
        shown = None
    return shown or pixels.convert("RGB")
