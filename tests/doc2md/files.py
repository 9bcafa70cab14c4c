"""Small Office files, written as XML, and a way to convert them."""

import struct

from tests.support import zipped

PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d4944415478da63f8cfc0f01f0005000201a5f645400000000049454e44ae426082"
)
_BASE = "http://schemas.openxmlformats.org"
_SPACES = {
    "w": f"{_BASE}/wordprocessingml/2006/main",
    "wp": f"{_BASE}/drawingml/2006/wordprocessingDrawing",
    "a": f"{_BASE}/drawingml/2006/main",
    "c": f"{_BASE}/drawingml/2006/chart",
    "dgm": f"{_BASE}/drawingml/2006/diagram",
    "m": f"{_BASE}/officeDocument/2006/math",
    "r": f"{_BASE}/officeDocument/2006/relationships",
    "mc": f"{_BASE}/markup-compatibility/2006",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
    "x": "urn:not-yet-invented",
}
XMLNS = " ".join(f'xmlns:{prefix}="{space}"' for prefix, space in _SPACES.items())


def xml(root, inside):
    return f"<{root} {XMLNS}>{inside}</{root}>"


def relationships(targets):
    """`targets` maps an id to a target. The id, without its digits, is the kind."""
    items = "".join(
        f'<Relationship Id="{key}" Type="{_SPACES["r"]}/{key.rstrip("0123456789")}" Target="{to}"'
        + ' TargetMode="External"' * (":" in to)
        + "/>"
        for key, to in targets.items()
    )
    return f'<Relationships xmlns="{_BASE}/package/2006/relationships">{items}</Relationships>'


def docx(body, links=None, **parts):
    """Each keyword is a relationship's id, and gives the contents of the part behind it."""
    names = {key: key + (".png" if key.startswith("image") else ".xml") for key in parts}
    return zipped(
        {
            "_rels/.rels": relationships({"officeDocument": "word/document.xml"}),
            "word/document.xml": xml("w:document", f"<w:body>{body}</w:body>"),
            "word/_rels/document.xml.rels": relationships(names | (links or {})),
            **{f"word/{names[key]}": contents for key, contents in parts.items()},
        }
    )


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(inside, settings=""):
    inside = inside if inside.startswith("<") or not inside else run(inside)
    return f"<w:p><w:pPr>{settings}</w:pPr>{inside}</w:p>"


def picture(link_id, alt=""):
    blip = f'<a:blip r:embed="{link_id}"/>'
    return (
        f'<w:r><w:drawing><wp:inline><wp:docPr descr="{alt}"/>{blip}</wp:inline></w:drawing></w:r>'
    )


def compound(streams):
    """An OLE compound file. Each stream is padded to 4 KB, so that it needs no mini stream."""
    end, free, count = 0xFFFFFFFE, 0xFFFFFFFF, len(streams)

    def entry(name, kind, right, below, start, size):
        title = (name + "\0").encode("utf-16-le")
        fields = (title, len(title), kind, 1, free, right, below, start, size)
        return struct.pack("<64sHBBIII36xIQ", *fields)

    fat, entries = [0xFFFFFFFD, end], [entry("Root Entry", 5, free, 1, end, 0)]
    for number, name in enumerate(streams, 1):
        entries.append(entry(name, 2, number + 1 if number < count else free, free, len(fat), 4096))
        fat += [*range(len(fat) + 1, len(fat) + 8), end]
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    return b"".join(
        [
            header.ljust(512, b"\xff"),
            struct.pack(f"<{len(fat)}I", *fat).ljust(512, b"\xff"),
            b"".join(entries).ljust(512, b"\0"),
            *(data.ljust(4096, b"\0") for data in streams.values()),
        ]
    )


def convert(workspace, data, *options, name="a.docx"):
    """The Markdown, and the report."""
    ran = workspace.make({name: data}).sayso("doc2md", name, "-d", "out", *options)
    assert ran.code == 0, ran.stdout
    return (workspace.root / ran.data["files"][0]["output"]).read_text("utf-8"), ran
