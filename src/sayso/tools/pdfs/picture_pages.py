"""A picture as a page: upright and whole, with its pixels as they were."""

import io
import zlib
from pathlib import Path

from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream
from PIL import Image

from sayso.contract.report import Finding
from sayso.documents.model import Source
from sayso.tools.made import Made, MadeFile
from sayso.tools.pdfs.opening import save_pdf
from sayso.tools.pictures.converting import QUALITY, pages_in
from sayso.tools.pictures.metadata import jpeg_without_location
from sayso.tools.pictures.opening import (
    JPEGS,
    check_size,
    open_picture,
    orientation_of,
    pixels_of,
    upright_size,
)
from sayso.tools.pictures.saving import profile_of

A4 = (595.28, 841.89)
SPACES = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}
# For each of EXIF's orientations, the matrix that turns the unit square upright.
_MATRICES = {
    1: "1 0 0 1 0 0", 2: "-1 0 0 1 1 0", 3: "-1 0 0 -1 1 1", 4: "1 0 0 -1 0 1",
    5: "0 -1 -1 0 1 1", 6: "0 -1 1 0 0 1", 7: "0 1 1 0 0 0", 8: "0 1 -1 0 1 0",
}  # fmt: skip


def add_picture(pdf: Pdf, source: Source, findings: list[Finding]) -> int:
    """Gives the number of pages added. Each is A4, lying down for a wide picture."""
    with open_picture(source) as picture:
        pages = pages_in(picture, source, findings)
        for index in range(pages):
            picture.seek(index)
            check_size(picture, source)
            width, height = upright_size(picture)
            across, down = picture.info.get("dpi", (0, 0))
            if picture.format == "TIFF" and across and down:  # a fax's dots are not square
                height = round(height * across / down)
            if picture.format in JPEGS:
                turn = orientation_of(picture)
                _add_page(pdf, _as_stored(pdf, picture, source), width, height, turn)
            else:
                _add_page(pdf, _decoded(pdf, picture), width, height, 1)
    return pages


def _add_page(pdf: Pdf, image: Stream, width: float, height: float, orientation: int) -> None:
    paper = A4[::-1] if width > height else A4
    scale = min(paper[0] / width, paper[1] / height)
    width, height = width * scale, height * scale
    left, bottom = (paper[0] - width) / 2, (paper[1] - height) / 2
    place = f"{width:.3f} 0 0 {height:.3f} {left:.3f} {bottom:.3f}"
    page = pdf.add_blank_page(page_size=paper)
    page.obj.Resources = Dictionary(XObject=Dictionary(Picture=image))
    drawing = f"q {place} cm {_MATRICES[orientation]} cm /Picture Do Q"
    page.obj.Contents = pdf.make_stream(drawing.encode())


def _as_stored(pdf: Pdf, picture: Image.Image, source: Source) -> Stream:
    data = jpeg_without_location(Path(source.path).read_bytes(), picture, 1)
    image = _image(pdf, data, Name.DCTDecode, picture, profile_of(picture))
    if picture.mode == "CMYK" and "adobe" in picture.info:  # Adobe's programs store it inverted
        image.Decode = Array([1, 0] * 4)
    picture.draft(None, (1, 1))
    picture.load()  # at an eighth, only to find damage
    return image


def _decoded(pdf: Pdf, picture: Image.Image) -> Stream:
    if picture.mode == "1" and orientation_of(picture) == 1:
        image = _image(pdf, zlib.compress(picture.tobytes()), Name.FlateDecode, picture, b"")
        image.BitsPerComponent = 1
        return image
    profile, pixels = profile_of(picture), pixels_of(picture)
    colours = pixels.convert(pixels.mode[:-1]) if pixels.mode.endswith("A") else pixels
    if picture.format in ("HEIF", "AVIF"):  # a photo, which unpacked would take 20 MB
        colours.save(file := io.BytesIO(), "JPEG", quality=QUALITY)
        image = _image(pdf, file.getvalue(), Name.DCTDecode, colours, profile)
    else:
        image = _image(pdf, zlib.compress(colours.tobytes()), Name.FlateDecode, colours, profile)
    if colours is not pixels:
        clarity = pixels.getchannel("A")
        image.SMask = _image(pdf, zlib.compress(clarity.tobytes()), Name.FlateDecode, clarity, b"")
    return image


def _image(pdf: Pdf, data: bytes, filter: Name, pixels: Image.Image, profile: bytes) -> Stream:
    space: Object = SPACES.get(pixels.mode, Name.DeviceGray)
    if profile:
        described = pdf.make_stream(profile, N=len(pixels.getbands()), Alternate=space)
        space = Array([Name.ICCBased, described])
    return pdf.make_stream(
        data,
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=pixels.width,
        Height=pixels.height,
        ColorSpace=space,
        BitsPerComponent=8,
        Filter=filter,
    )


def picture_as_pdf(source: Source, path: str) -> Made:
    made = Made([MadeFile(path, ".pdf")])
    with Pdf.new() as pdf:
        add_picture(pdf, source, made.findings)
        save_pdf(pdf, path, version="1.4")
    return made
