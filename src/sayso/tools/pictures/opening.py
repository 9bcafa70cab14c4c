"""Opens a picture within stated limits, and gives its pixels the right way up."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from PIL import ExifTags, Image, UnidentifiedImageError

from sayso.contract.errors import InputError
from sayso.contract.language import size_text, tr
from sayso.documents import refusals
from sayso.documents.model import Source

MAX_PIXELS = 250_000_000  # phones take 200 million
MAX_BYTES = 500 * 1024**2
JPEGS = ("JPEG", "MPO")  # an MPO is a JPEG with a phone's extra views after it
# Pillow reads many more, and runs Ghostscript for one of them.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "TIFF", "WEBP", "AVIF", "ICO")
_HEIF_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

Image.MAX_IMAGE_PIXELS = MAX_PIXELS
# It warns of odd EXIF, which cameras write, and of sizes that are checked here.
warnings.filterwarnings("ignore", module=r"PIL\.")

Size = tuple[int, int]


@contextmanager
def open_picture(source: Source) -> Iterator[Image.Image]:
    """Only the header is read. Pixels that turn out to be damaged raise `InputError` too."""
    size = os.path.getsize(source.path)
    if not size:
        raise refusals.empty(source)
    if size > MAX_BYTES:
        raise _too_large(source)
    with open(source.path, "rb") as file:
        is_heif = file.read(12)[4:] in _HEIF_BRANDS
        formats = (*_FORMATS, _heif_format(source)) if is_heif else _FORMATS
        try:
            with Image.open(file, formats=formats) as picture:
                check_size(picture, source)
                yield picture
        except (Image.DecompressionBombError, MemoryError) as error:
            raise _too_large(source) from error
        except UnidentifiedImageError as error:
            raise _unknown(source) from error
        except (OSError, SyntaxError, EOFError) as error:
            if getattr(error, "errno", None):
                raise
            raise refusals.damaged(source) from error


def check_size(picture: Image.Image, source: Source) -> None:
    if picture.width * picture.height > MAX_PIXELS:
        raise _too_large(source)


def format_of(picture: Image.Image) -> str:
    return "JPEG" if picture.format in JPEGS else picture.format or ""


def frames_in(picture: Image.Image) -> int:
    """The pages of a TIFF, or the frames of an animation."""
    return 1 if picture.format in JPEGS else getattr(picture, "n_frames", 1)


def orientation_of(picture: Image.Image) -> int:
    """EXIF's number, 1 to 8, for how the decoded pixels must be turned."""
    if picture.format == "TIFF":  # Pillow turns it while decoding
        return 1
    number = picture.getexif().get(ExifTags.Base.Orientation)
    return number if isinstance(number, int) and number in _TURNS else 1


def upright_size(picture: Image.Image) -> Size:
    return picture.size[::-1] if orientation_of(picture) > 4 else picture.size


def scaled(size: Size, scale: float) -> Size:
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def pixels_of(picture: Image.Image, scale: float = 1) -> Image.Image:
    """The picture as it is seen, at `scale`: upright, in mode L, RGB, CMYK, LA or RGBA."""
    turn = _TURNS.get(orientation_of(picture))
    pixels = resized(picture, scaled(picture.size, scale))
    return pixels if turn is None else pixels.transpose(turn)


def resized(picture: Image.Image, size: Size) -> Image.Image:
    # A JPEG that is not loaded yet is decoded at a half, a quarter or an eighth, if that is enough.
    drafted = picture.draft(None, size)
    pixels = _in_plain_mode(picture)
    if pixels.size == size:
        return pixels
    box = drafted[1] if drafted else None
    return pixels.resize(size, Image.Resampling.BICUBIC, box, reducing_gap=3)


def _in_plain_mode(picture: Image.Image) -> Image.Image:
    picture.load()
    if picture.mode.startswith("I"):  # `convert` would clip 16 bits to white
        return picture.convert("I").point(lambda value: value / 257).convert("L")
    is_grey = picture.mode in ("1", "L", "LA")
    if picture.has_transparency_data:
        pixels = picture.convert("LA" if is_grey else "RGBA")
        is_opaque = pixels.getchannel("A").getextrema()[0] == 255
        return pixels.convert(pixels.mode[:-1]) if is_opaque else pixels
    if picture.mode in ("L", "RGB", "CMYK"):
        return picture
    return picture.convert("L" if is_grey else "RGB")


def _heif_format(source: Source) -> str:
    try:
        import_module("pillow_heif").register_heif_opener()
    except ImportError:
        raise InputError(
            tr(
                "This is an iPhone's HEIC picture, which needs an add-on.",
                "아이폰의 HEIC 사진이라 추가 기능이 필요합니다.",
            ),
            tr(
                "Export it as JPEG from Photos, or install the add-on: pip install pillow-heif",
                "사진 앱에서 JPEG로 내보내거나, 추가 기능을 설치하세요: pip install pillow-heif",
            ),
            location=source.name,
            rule_id="input.unsupported",
        ) from None
    return "HEIF"


def _unknown(source: Source) -> InputError:
    return InputError(
        tr(
            "This is not a picture that sayso reads, or it is damaged.",
            "읽을 수 있는 그림이 아니거나 손상된 파일입니다.",
        ),
        tr("Save it as JPEG or PNG in its program.", "원래 프로그램에서 JPEG나 PNG로 저장하세요."),
        location=source.name,
        rule_id="input.unsupported",
    )


def _too_large(source: Source) -> InputError:
    pixels, size = MAX_PIXELS // 1_000_000, size_text(MAX_BYTES)
    return InputError(
        tr(
            f"The picture is past the limit of {pixels} megapixels or {size}.",
            f"그림이 한도({pixels}메가픽셀, {size})를 넘습니다.",
        ),
        tr("Save a smaller one in its program.", "원래 프로그램에서 더 작게 저장하세요."),
        location=source.name,
        rule_id="input.too_large",
    )
