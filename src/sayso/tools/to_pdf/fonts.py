"""Lets rhwp use the Korean fonts that a Linux system has.

It asks for fonts by the names that they have on Windows and macOS, and draws no text if it finds
none. So it gets temporary copies of the system's own choices, under names from its lists.
"""

import struct
from contextlib import suppress
from pathlib import Path

from sayso import system

_ASKED_FOR = {"sans-serif": "Noto Sans KR", "serif": "Noto Serif KR"}
_FAMILY, _POSTSCRIPT_NAME = 1, 6
_IN_WINDOWS_ENGLISH = (3, 1, 0x409)


def lend_korean_fonts(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for sort, family in _ASKED_FOR.items():
        for weight in ("regular", "bold"):
            if found := system.substitute_korean_font(sort, weight):
                path, index = found
                with suppress(OSError, ValueError, struct.error):
                    font = _renamed(Path(path).read_bytes(), index, family, weight)
                    (folder / f"{sort}-{weight}.ttf").write_bytes(font)


def _renamed(data: bytes, index: int, family: str, weight: str) -> bytearray:
    """With a new `name` table at its end. Of a collection, only the font at `index` is left."""
    font, start = bytearray(data), 0
    if data.startswith(b"ttcf"):
        [start] = struct.unpack_from(">I", data, 12 + 4 * index)
        struct.pack_into(">2I", font, 8, 1, start)
    names = {_FAMILY: family, _POSTSCRIPT_NAME: f"{family.replace(' ', '')}-{weight}"}
    table, texts = struct.pack(">3H", 0, len(names), 6 + 12 * len(names)), b""
    for number, name in names.items():
        text = name.encode("utf-16-be")
        table += struct.pack(">6H", *_IN_WINDOWS_ENGLISH, number, len(text), len(texts))
        texts += text
    struct.pack_into(">2I", font, font.index(b"name", start) + 8, len(font), len(table + texts))
    return font + table + texts
