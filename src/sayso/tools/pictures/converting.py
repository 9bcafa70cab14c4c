"""A picture in another format."""

from pathlib import Path

from PIL import Image

from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.contract.report import Finding
from sayso.documents.losses import loss
from sayso.documents.model import Source
from sayso.tools.made import Made, MadeFile, numbered
from sayso.tools.page_lists import chosen_pages
from sayso.tools.pictures.opening import check_size, format_of, frames_in, open_picture, pixels_of
from sayso.tools.pictures.saving import ENDINGS, Extras, encoded

QUALITY = 92


def convert_picture(source: Source, format: str, wanted: str, scratch: str) -> Made:
    """Each page of a TIFF becomes a picture of its own."""
    made = Made()
    with open_picture(source) as picture:
        pages = pages_in(picture, source, made.findings)
        numbers = chosen_pages(wanted, pages)
        for index in track([number - 1 for number in numbers], tr("Converting", "변환하는 중")):
            picture.seek(index)
            check_size(picture, source)
            extras, pixels = Extras.of(picture), pixels_of(picture)
            if format == "JPEG" and pixels.has_transparency_data and not index:
                made.findings.append(_whitened(source))
            path = f"{scratch}-{index}"
            Path(path).write_bytes(encoded(pixels, format, QUALITY, extras))
            ending = numbered(index + 1, pages) + ENDINGS[format]
            made.files.append(MadeFile(path, ending, f"{pixels.width}×{pixels.height}"))
    return made


def is_in_format(source: Source, format: str) -> bool:
    """Whatever its name says: a browser saves WebP as .jpg."""
    with open_picture(source) as picture:
        return format_of(picture) == format


def pages_in(picture: Image.Image, source: Source, findings: list[Finding]) -> int:
    """Of an animation there is one, and a finding."""
    frames = frames_in(picture)
    if frames == 1 or picture.format == "TIFF":
        return frames
    message = tr(
        f"Only the first of its {frames} frames is kept.",
        f"움직이는 그림이라 {frames}장면 중 첫 장면만 남습니다.",
    )
    findings.append(loss("animation", source, "", message))
    return 1


def _whitened(source: Source) -> Finding:
    message = tr(
        "JPEG has no transparency, so the clear parts are white.",
        "JPEG에는 투명이 없어 투명한 부분은 흰색이 됩니다.",
    )
    return Finding("loss.transparency", "info", message, source.name)
