"""Builds a set's workspace, and reads a workspace back."""

import csv
import os
import time
import unicodedata
import zipfile
from pathlib import Path

Tree = dict[str, str | None]  # from the path as sayso shows it to the real one; None for a folder

_DAY = 86_400


def _word(path, lines):
    import docx

    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(str(path))


def _workbook(path, lines):
    import xlsxwriter

    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(csv.reader(lines)):
            sheet.write_row(number, 0, row)


def _slides(path, lines):
    import pptx

    deck = pptx.Presentation()
    for line in lines:
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = line
    deck.save(str(path))


def _pdf(path, lines):
    from reportlab.pdfbase import cidfonts, pdfmetrics
    from reportlab.pdfgen.canvas import Canvas

    font = cidfonts.UnicodeCIDFont("HYSMyeongJo-Medium")
    pdfmetrics.registerFont(font)
    canvas = Canvas(str(path), initialFontName=font.fontName)
    for page in "\n".join(lines).split("\f"):
        text = canvas.beginText(72, 760)
        text.textLines(page.split("\n"))
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()


def _zip(path, lines):
    with zipfile.ZipFile(path, "w") as archive:
        for name in lines:
            archive.writestr(name, name)


def _picture(path, entry):
    from PIL import Image

    exif = Image.Exif()
    if "taken" in entry:
        exif.get_ifd(0x8769)[0x9003] = entry["taken"].replace("-", ":") + " 10:00:00"
    Image.new("RGB", entry["pixels"], "teal").save(path, exif=exif)


_WRITERS = {".docx": _word, ".xlsx": _workbook, ".pptx": _slides, ".pdf": _pdf, ".zip": _zip}


def build(entries: list[dict], root: Path) -> None:
    for entry in entries:
        path, text = root / entry["path"].strip("/"), entry.get("text", entry["path"])
        if entry["path"].endswith("/"):
            path.mkdir(parents=True, exist_ok=True)
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        if "pixels" in entry:
            _picture(path, entry)
        elif writer := _WRITERS.get(path.suffix.lower()):
            writer(path, text.removesuffix("\n").split("\n"))
        else:
            path.write_bytes(text.encode())
        if "size" in entry:
            _resize(path, entry["size"])
        changed = time.time() - entry.get("age_days", 400) * _DAY
        os.utime(path, (changed, changed))
    _equalise_twins(entries, root)


def _resize(path: Path, size: int) -> None:
    """A PDF that grows still ends as one."""
    contents = path.read_bytes()
    end = contents[contents.rfind(b"startxref") :] if contents.startswith(b"%PDF") else b""
    os.truncate(path, size)
    if end and size > len(contents) + len(end):
        with path.open("r+b") as file:
            file.seek(size - len(end) - 1)
            file.write(b"\n" + end)


def _equalise_twins(entries: list[dict], root: Path) -> None:
    """Writers put the time into a document, and files that are described alike must be equal."""
    first: dict[tuple, Path] = {}
    for entry in (entry for entry in entries if "text" in entry):
        path = root / entry["path"].strip("/")
        twin = first.setdefault((entry["text"], entry.get("size"), path.suffix), path)
        changed = path.stat().st_mtime
        path.write_bytes(twin.read_bytes())
        os.utime(path, (changed, changed))


def tree_of(root: Path) -> Tree:
    tree: Tree = {}
    for folder, folders, files in os.walk(root):
        above = unicodedata.normalize("NFC", folder[len(str(root)) :].replace(os.sep, "/"))
        tree |= {f"{above}/{name}": None for name in folders}
        tree |= {f"{above}/{name}": f"{folder}/{name}" for name in files}
    return tree


def link(tree: Tree, root: Path) -> None:
    """A copy that costs next to nothing. sayso replaces a file, and never writes into one."""
    root.mkdir()
    for name, file in tree.items():
        os.link(file, f"{root}{name}") if file else os.mkdir(f"{root}{name}")
