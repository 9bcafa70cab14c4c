"""Small copies of pictures. They travel as data and are drawn on a canvas, so no policy widens."""

import base64
import io
from contextlib import suppress
from typing import IO

from sayso.documents.model import Picture

_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "ICO", "AVIF")
_MOST_PIXELS = 50_000_000
_SIZE_IN_A_DOCUMENT = 900


def thumbnail(file: str | IO[bytes], size: int) -> str | None:
    """WebP in Base64, upright, and at most `size` pixels each way. None if it is no picture."""
    from PIL import Image, ImageOps

    with suppress(Exception), Image.open(file, formats=_FORMATS) as opened:
        opened.draft(None, (size, size))
        if opened.width * opened.height <= _MOST_PIXELS:
            opened.thumbnail((size, size))
            small = ImageOps.exif_transpose(opened).convert("RGBA")
            small.save(saved := io.BytesIO(), "WEBP", method=0)
            return base64.b64encode(saved.getvalue()).decode()
    return None


def embedded(picture: Picture) -> str | None:
    return thumbnail(io.BytesIO(picture.read()), _SIZE_IN_A_DOCUMENT) if picture.read else None
