"""The pictures inside a PDF: how large each is drawn, and a smaller JPEG of it."""

import io
import math
from collections.abc import Iterator
from typing import NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name, Object, Pdf, Stream
from PIL import Image, ImageChops

from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.tools.pdfs.opening import part_of
from sayso.tools.pictures.metadata import has_location, jpeg_without_location
from sayso.tools.pictures.opening import MAX_PIXELS, Size, resized, scaled

_MODES = {1: "L", 3: "RGB", 4: "CMYK"}
_CHANNELS = {"/DeviceGray": 1, "/CalGray": 1, "/DeviceRGB": 3, "/CalRGB": 3, "/DeviceCMYK": 4}
_LEAST_BYTES = 4096  # of a picture that is worth the work
_DEEPEST = 12  # forms inside forms


class Drawn(NamedTuple):
    stream: Stream
    mode: str
    dpi: float  # where it is drawn largest

    @property
    def stored(self) -> int:
        return int(self.stream.get("/Length", 0))

    @property
    def size(self) -> Size:
        return int(self.stream.Width), int(self.stream.Height)


class Jpeg(NamedTuple):
    data: bytes
    size: Size


def pictures_in(pdf: Pdf) -> list[Drawn]:
    """Those that a JPEG can stand in for. Black-and-white scans and palettes are small already."""
    found: dict[tuple[int, int], Drawn] = {}
    for page in track(pdf.pages, tr("Looking for pictures", "그림을 찾는 중")):
        unit = float(page.obj.get("/UserUnit", 1))
        resources = part_of(page.obj, "/Resources")
        for stream, matrix in _placements(page.obj, resources, Matrix().scaled(unit, unit), ()):
            across, down = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
            if (mode := _mode_of(stream)) and across and down:
                dpi = 72 * min(int(stream.Width) / across, int(stream.Height) / down)
                if stream.objgen not in found or dpi < found[stream.objgen].dpi:
                    found[stream.objgen] = Drawn(stream, mode, dpi)
    return [drawn for drawn in found.values() if drawn.stored >= _LEAST_BYTES]


def _placements(
    owner: Object, resources: Object, matrix: Matrix, above: tuple[tuple[int, int], ...]
) -> Iterator[tuple[Stream, Matrix]]:
    drawable, saved = part_of(resources, "/XObject"), []
    if not len(drawable) or len(above) > _DEEPEST or owner.objgen in above:
        return
    for step in pikepdf.parse_content_stream(owner, "q Q cm Do"):
        operator, operands = str(step.operator), step.operands
        if operator == "q":
            saved.append(matrix)
        elif operator == "Q" and saved:
            matrix = saved.pop()
        elif operator == "cm" and len(operands) == 6:
            matrix = Matrix(*map(float, operands)) @ matrix
        elif operator == "Do" and operands:
            drawn = drawable.get(operands[0])  # type: ignore[call-overload]
            if isinstance(drawn, Stream) and drawn.get("/Subtype") == Name.Image:
                yield drawn, matrix
            elif isinstance(drawn, Stream):
                inner = Matrix(drawn.Matrix) @ matrix if "/Matrix" in drawn else matrix
                own = part_of(drawn, "/Resources") if "/Resources" in drawn else resources
                yield from _placements(drawn, own, inner, (*above, owner.objgen))


def _mode_of(image: Stream) -> str | None:
    mask = image.get("/SMask")
    needs_exact_colours = isinstance(image.get("/Mask"), Array) or "/SMaskInData" in image
    if needs_exact_colours or (isinstance(mask, Stream) and "/Matte" in mask):
        return None
    pixels = int(image.get("/Width", 0)) * int(image.get("/Height", 0))
    if image.get("/BitsPerComponent", 8) != 8 or not 0 < pixels <= MAX_PIXELS:
        return None
    space = image.get("/ColorSpace")
    if isinstance(space, Array) and len(space) > 1:
        if space[0] == Name.ICCBased:
            return _MODES.get(int(space[1].get("/N", 0)))
        space = space[0]
    return _MODES.get(_CHANNELS.get(str(space), 0))


def as_jpeg(drawn: Drawn, dpi: int, quality: int) -> Jpeg | None:
    """None if it cannot be decoded, or little would be gained. Its colour space stays."""
    size = scaled(drawn.size, min(1, dpi / drawn.dpi))
    try:
        pixels = _samples(drawn)
        if pixels is None or (pixels.mode, pixels.size) != (drawn.mode, drawn.size):
            return None
        resized(pixels, size).save(file := io.BytesIO(), "JPEG", quality=quality, optimize=True)
    except (OSError, ValueError, pikepdf.PdfError, Image.DecompressionBombError):
        return None
    return Jpeg(file.getvalue(), size) if file.tell() < 0.9 * drawn.stored else None


def _samples(drawn: Drawn) -> Image.Image | None:
    stream = drawn.stream
    data = _picture_file(stream)
    if data is None:
        data = stream.read_bytes(pikepdf.StreamDecodeLevel.specialized)
        pixels = Image.frombytes(drawn.mode, drawn.size, data)
        # Pillow inverts print colours as it writes a JPEG, and as it reads one.
        return ImageChops.invert(pixels) if drawn.mode == "CMYK" else pixels
    if _is_untransformed(stream):
        return None
    pixels = Image.open(io.BytesIO(data), formats=("JPEG", "JPEG2000"))
    return None if (pixels.format, pixels.mode) == ("JPEG2000", "CMYK") else pixels


def _listed(value: Object | None) -> list[Object]:
    return list(value) if isinstance(value, Array) else [] if value is None else [value]


def _is_untransformed(stream: Stream) -> bool:
    """Whether the PDF overrules how the JPEG says that its colours are stored."""
    settings = _listed(stream.get("/DecodeParms"))
    return any(isinstance(one, Dictionary) and one.get("/ColorTransform") == 0 for one in settings)


def _picture_file(stream: Stream) -> bytes | None:
    """The JPEG or JPEG 2000 file that the stream holds, if it holds one."""
    filters = _listed(stream.get("/Filter"))
    if not filters or filters[-1] not in (Name.DCTDecode, Name.JPXDecode):
        return None
    if not filters[1:]:
        return stream.read_raw_bytes()
    with Pdf.new() as holder:
        wrappers = Array([Name(str(one)) for one in filters[:-1]])
        return holder.make_stream(stream.read_raw_bytes(), Filter=wrappers).read_bytes()


def remove_locations(pdf: Pdf) -> bool:
    """From every photo, however small and wherever it is used. Returns whether one had any."""
    streams = (one for one in pdf.objects if isinstance(one, Stream))
    return sum(_remove_location(one) for one in streams if one.get("/Subtype") == Name.Image) > 0


def _remove_location(stream: Stream) -> bool:
    """A photo that was put in as it came from the camera still says where it was taken."""
    in_notes = False
    try:
        notes = stream.get("/Metadata")
        if in_notes := isinstance(notes, Stream) and b"GPSL" in notes.read_bytes():
            del stream["/Metadata"]
        data = _picture_file(stream) or b""
        photo = Image.open(io.BytesIO(data), formats=("JPEG",))
        if not has_location(photo):
            return in_notes
        settings = Dictionary(ColorTransform=0) if _is_untransformed(stream) else None
        data = jpeg_without_location(data, photo, 1)
    except (OSError, EOFError, pikepdf.PdfError, Image.DecompressionBombError):
        return in_notes
    stream.write(data, filter=Name.DCTDecode, decode_parms=settings)
    return True


def replace(drawn: Drawn, jpeg: Jpeg) -> None:
    drawn.stream.write(jpeg.data, filter=Name.DCTDecode)
    drawn.stream.Width, drawn.stream.Height = jpeg.size
    drawn.stream.BitsPerComponent = 8
