"""What an OLE compound file holds: DOC, XLS, PPT, HWP 5, or an encrypted Office file."""

import os
import struct
from typing import Any, Literal

import olefile

from sayso.documents import refusals
from sayso.documents.model import Source

CompoundFormat = Literal["doc", "xls", "ppt", "hwp"]

_HWP_PASSWORD, _HWP_DISTRIBUTION, _HWP_DRM = 0x102, 0x4, 0x410
_DOC_ENCRYPTED = 0x100
_XLS_FILEPASS, _XLS_FONT = 0x2F, 0x31
_PPT_ENCRYPTED = 0xF3D1C4DF


def compound_format(source: Source) -> CompoundFormat:
    with open(source.path, "rb") as file:
        try:
            ole = olefile.OleFileIO(file)
            if not _is_cut_short(ole, os.path.getsize(source.path)):
                return _format(ole, source)
        except (OSError, ValueError, IndexError, OverflowError, struct.error) as error:
            raise refusals.damaged(source) from error
    raise refusals.damaged(source)


def _is_cut_short(ole: Any, size: int) -> bool:
    """Whether a chain of sectors leads past the end of the file."""
    sectors = -(-size // ole.sectorsize) - 1
    return any(sectors <= following <= olefile.MAXREGSECT for following in ole.fat or ())


def _format(ole: "olefile.OleFileIO[str]", source: Source) -> CompoundFormat:
    def number(stream: str, offset: int) -> int:
        return int.from_bytes(ole.openstream(stream).read(offset + 4)[offset:], "little")

    format: CompoundFormat
    if ole.exists("\x06DataSpaces/DataSpaceInfo/DRMEncryptedDataSpace") or ole.exists(
        "\x09DRMContent"
    ):
        raise refusals.drm(source)
    if ole.exists("EncryptedPackage"):
        raise refusals.encrypted(source)
    if ole.exists("FileHeader"):
        flags = number("FileHeader", 36)
        if flags & _HWP_DRM:
            raise refusals.drm(source)
        if flags & _HWP_DISTRIBUTION:
            raise refusals.distribution(source)
        format, locked = "hwp", bool(flags & _HWP_PASSWORD)
    elif ole.exists("WordDocument"):
        format, locked = "doc", bool(number("WordDocument", 10) & _DOC_ENCRYPTED)
    elif ole.exists("PowerPoint Document"):
        format, locked = "ppt", number("Current User", 12) == _PPT_ENCRYPTED
    elif book := next(filter(ole.exists, ("Workbook", "Book")), None):
        format, locked = "xls", _has_filepass(ole.openstream(book).read(4096))
    else:
        raise refusals.unsupported(source, "OLE")
    if locked:
        raise refusals.encrypted(source)
    return format


def _has_filepass(records: bytes) -> bool:
    position = 0
    while position + 4 <= len(records):
        kind, length = struct.unpack_from("<HH", records, position)
        if kind in (_XLS_FILEPASS, _XLS_FONT):
            return bool(kind == _XLS_FILEPASS)
        position += 4 + length
    return False
