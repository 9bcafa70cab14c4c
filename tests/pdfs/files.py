"""Small PDFs and pictures, and what a viewer would show of them."""

import io
import random

import pikepdf
import pypdfium2
from PIL import Image, ImageCms
from PIL.ExifTags import IFD, Base
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RED, BLUE = (255, 0, 0), (0, 0, 255)


def pdf(*pages, each=lambda canvas, text: None, **options):
    """A page for each text. `each` draws more on it."""
    canvas = Canvas(file := io.BytesIO(), **options)
    for text in pages:
        canvas.drawString(72, 720, text)
        each(canvas, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def edited(data, change, **options):
    with pikepdf.open(io.BytesIO(data)) as document:
        change(document)
        document.save(file := io.BytesIO(), **options)
    return file.getvalue()


def texts(path):
    with pypdfium2.PdfDocument(path) as document:
        return [page.get_textpage().get_text_range().strip() for page in document]


def drawn(path, index=0):
    with pypdfium2.PdfDocument(path) as document:
        return document[index].render().to_pil().convert("RGB")


def everything_in(path):
    """Every object and decoded stream, shown or not."""
    with pikepdf.open(path) as document:
        objects = [one for one in document.objects if isinstance(one, pikepdf.Object)]
        streams = [one for one in objects if isinstance(one, pikepdf.Stream)]
        parts = [one.unparse(resolved=True) for one in objects if one not in streams]
        return b"".join(parts + [one.read_bytes() for one in streams])


def stored(pixels, format="JPEG", **options):
    pixels.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def noise(width, height):
    dots = random.Random(0).randbytes(width * height * 3 // 16)
    return Image.frombytes("RGB", (width // 4, height // 4), dots).resize((width, height))


def photo(pixels=None, orientation=1, taken="2025:05:03 14:15:22"):
    """With a colour profile and a location. By default its stored left is red, its right blue."""
    if pixels is None:
        pixels = Image.new("RGB", (120, 80), BLUE)
        pixels.paste(RED, (0, 0, 60, 80))
    exif = Image.Exif()
    exif[Base.Orientation] = orientation
    exif[IFD.Exif] = {Base.DateTimeOriginal: taken}
    exif[IFD.GPSInfo] = {1: "N", 2: (37.0, 33.0, 1.0), 18: "SECRET-DATUM"}
    return stored(pixels, exif=exif, icc_profile=PROFILE, quality=95)


def scan(*pages):
    """Each page has its text, and a photo at 300 dpi."""
    picture = ImageReader(io.BytesIO(photo(noise(1200, 900))))
    return pdf(*pages, each=lambda canvas, _: canvas.drawImage(picture, 72, 300, 288, 216))


def colour_at(pixels, across, down):
    """The nearest pure colour, at these shares of the width and height."""
    dot = pixels.convert("RGB").getpixel((int(pixels.width * across), int(pixels.height * down)))
    return tuple(255 * (value > 127) for value in dot)
