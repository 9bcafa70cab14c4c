"""An image on a page as a picture file."""

import ctypes
import struct
import zlib
from contextlib import closing
from typing import Any

from pypdfium2 import PdfBitmap, PdfDocument, PdfiumError, PdfObject, PdfPage, raw

from sayso.documents.model import Source
from sayso.documents.pdf.graphics import image_objects
from sayso.documents.pdf.pdfium import open_page
from sayso.documents.refusals import damaged, too_large

_MAX_PIXELS = 150_000_000  # A0 at 300 dpi has fewer


def image_endings(page: PdfPage) -> list[str]:
    return ["jpg" if _last_filter(item) == b"DCTDecode" else "png" for item in image_objects(page)]


def _last_filter(image: Any) -> bytes:
    """As bytes: in a damaged file the name may not be text."""
    name, index = ctypes.create_string_buffer(16), raw.FPDFImageObj_GetImageFilterCount(image) - 1
    raw.FPDFImageObj_GetImageFilter(image, index, name, len(name))
    return name.value


def image_bytes(pdf: PdfDocument, index: int, position: int, ending: str, source: Source) -> bytes:
    with open_page(pdf, index) as page:
        image = PdfObject(image_objects(page)[position], page=page)
        try:
            if ending == "jpg":
                return bytes(image.get_data(decode_simple=True))
            width, height = ctypes.c_uint(), ctypes.c_uint()
            raw.FPDFImageObj_GetImagePixelSize(image, width, height)
            if width.value * height.value > _MAX_PIXELS:
                raise too_large(source)
            with closing(image.get_bitmap()) as bitmap:
                return _png(bitmap)
        except PdfiumError as error:
            raise damaged(source) from error


def _png(bitmap: PdfBitmap) -> bytes:
    data, step = memoryview(bitmap.buffer).cast("B"), bitmap.n_channels
    packer, pixels = zlib.compressobj(3), bytearray()
    for at in range(0, len(data), bitmap.stride):
        row = bytearray(data[at : at + bitmap.width * step])
        if step > 1:  # PDFium's order is blue, green, red and maybe one more
            row[0::step], row[2::step] = row[2::step], row[0::step]
        if step == 4:
            del row[3::4]
        pixels += packer.compress(b"\0" + row)
    pixels += packer.flush()
    header = struct.pack(">IIBB3x", bitmap.width, bitmap.height, 8, 2 if step > 1 else 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (b"IHDR" + header, b"IDAT" + pixels, b"IEND")
    )
