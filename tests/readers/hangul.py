"""Small HWPX and HWP 5 files."""

import struct
import zlib

from tests.support import zipped

_SPACES = 'xmlns="http://www.hancom.co.kr/hwpml/2011/paragraph"'


def hwpx(body, header="", **parts):
    items = "".join(f'<item id="{key}" href="BinData/{key}.png"/>' for key in parts)
    return zipped(
        {
            "Contents/content.hpf": f"<package><manifest>{items}</manifest></package>",
            "Contents/header.xml": f"<head {_SPACES}>{header}</head>",
            "Contents/section0.xml": f"<sec {_SPACES}>{body}</sec>",
            **{f"BinData/{key}.png": data for key, data in parts.items()},
        }
    )


def p(inside, shape=0):
    inside = inside if inside.startswith("<") else f"<t>{inside}</t>"
    return f'<p paraPrIDRef="{shape}"><run>{inside}</run></p>'


def holding(name, inside, attributes=""):
    return f"<{name} {attributes}><subList>{p(inside)}</subList></{name}>"


def tbl(*cells, extra=""):
    """A cell is its row, column, contents and, if it is merged, its spans down and across."""

    def tc(row, column, inside, rows=1, columns=1):
        return (
            f'<tc><subList>{p(inside)}</subList><cellAddr colAddr="{column}" rowAddr="{row}"/>'
            f'<cellSpan colSpan="{columns}" rowSpan="{rows}"/></tc>'
        )

    return f"<tbl>{extra}<tr>{''.join(tc(*cell) for cell in cells)}</tr></tbl>"


def record(tag, data=b"", *children):
    """A list of (level, tag, data)."""
    below = [(level + 1, *rest) for child in children for level, *rest in child]
    return [(0, tag, data), *below]


def string(text):
    return struct.pack("<H", len(text)) + text.encode("utf-16-le")


def anchor(code):
    """A control in a paragraph's text. Its six inner units are not text."""
    return f"{chr(code)}잡음잡음잡음{chr(code)}"


def paragraph(text, *children, shape=0):
    header = struct.pack("<8xH14x", shape)
    return record(66, header, record(67, f"{text}\r".encode("utf-16-le")), *children)


def control(kind, data=b"", *children):
    return record(71, kind[::-1].encode() + data, *children)


def cell(row, column, inside, rows=1, columns=1):
    return record(72, struct.pack("<8x4H", column, row, columns, rows)) + inside


def stream(*records):
    data = b"".join(
        struct.pack("<I", tag | level << 10 | min(len(data), 0xFFF) << 20)
        + struct.pack("<I", len(data)) * (len(data) >= 0xFFF)
        + data
        for item in records
        for level, tag, data in item
    )
    return zlib.compress(data, wbits=-15)


def hwp(body, info=(), flags=1, folder="BodyText", sections=1):
    """A compound file with one storage, whose streams are too big for the mini stream."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    streams = [
        b"HWP Document File".ljust(36, b"\0") + struct.pack("<I", flags),
        stream(record(16, struct.pack("<H", sections)), *info),
        body,
    ]
    size = max(4096, len(body))
    entries = [  # name, type, right sibling, child, first sector
        ("Root Entry", 5, free, 1, end),
        ("FileHeader", 2, 2, free, 3),
        ("DocInfo", 2, 3, free, 11),
        (folder, 1, free, 4, 0),
        ("Section0", 2, free, free, 19),
    ]
    directory = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ",
            *(name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, free, right, child, start),
            size if name == "Section0" else 4096 * (kind == 2),
        )
        for name, kind, right, child, start in entries
    )
    last = 18 + -(-size // 512)
    fat = [0xFFFFFFFD, 2, end, *(end if n in (10, 18, last) else n + 1 for n in range(3, last + 1))]
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    return (
        header.ljust(512, b"\xff")
        + struct.pack(f"<{len(fat)}I", *fat).ljust(512, b"\xff")
        + directory.ljust(1024, b"\0")
        + b"".join(data.ljust(4096, b"\0") for data in streams)
    )
