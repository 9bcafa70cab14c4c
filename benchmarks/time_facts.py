"""Renaming by facts, beside exiftool, which must be on the PATH, and organize-tool.

The peers keep no journal, and organize-tool is given a pattern written for these very files.
"""

import os
import shutil
from datetime import datetime, timedelta

from PIL import Image
from PIL.ExifTags import IFD, Base
from reportlab import platypus
from reportlab.lib.styles import getSampleStyleSheet

from benchmarks.harness import BIN, PEERS, Row, alternating

RULES = r"""
rules:
  - locations: work
    filters:
      - filecontent: 'Invoice No\W+(?P<number>INV-\d+)'
    actions:
      - rename: "{filecontent.number}.pdf"
"""


def make_photos(folder, count):
    folder.mkdir()
    pixels = Image.effect_noise((640, 480), 40).convert("RGB")
    for number in range(count):
        exif, taken = Image.Exif(), datetime(2025, 1, 1) + timedelta(minutes=97 * number)
        exif[IFD.Exif] = {Base.DateTimeOriginal: f"{taken:%Y:%m:%d %H:%M:%S}"}
        pixels.save(folder / f"DSC{number:05}.jpg", exif=exif)


def make_invoices(folder, count):
    folder.mkdir()
    style = getSampleStyleSheet()["BodyText"]
    for number in range(count):
        lines = [f"Invoice No: INV-{number:05}", "Issue Date: 2025-03-04", "Vendor: Example Ltd"]
        items = [["Item", "Quantity", "Price"], *([f"Part {n}", n, n * 250] for n in range(1, 13))]
        table = platypus.Table(items, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")])
        story = [*(platypus.Paragraph(line, style) for line in lines), table]
        platypus.SimpleDocTemplate(str(folder / f"scan{number:05}.pdf")).build(story)


def run(scratch):
    work = scratch / "work"

    def row(job, make, count, template, peer="", theirs=()):
        make(originals := scratch / f"{make.__name__}{count}", count)

        def fresh():
            shutil.rmtree(work, ignore_errors=True)
            shutil.copytree(originals, work, copy_function=os.link)

        ours = [BIN / "sayso", "rename", "work", "--to", template, "-f", "json"]
        times = alternating(ours, *filter(None, [theirs]), before=fresh, cwd=scratch)
        assert not {*os.listdir(work)} & {*os.listdir(originals)}
        return Row(f"`rename`, {count:,} {job}", times[0], peer, *times[1:])

    stamp = "%Y%m%d_%H%M%S"
    exiftool = ["exiftool", "-q", "-fast2", "-d", f"{stamp}.%%e", "-FileName<DateTimeOriginal"]
    by_date = f"{{taken:{stamp}}}"
    yield row("photos by date", make_photos, 2_000, by_date, "exiftool", [*exiftool, "work"])
    (scratch / "rules.yaml").write_text(RULES)
    organize = [PEERS / "organize", "run", "rules.yaml", "--format", "errorsonly"]
    yield row("PDFs by a value", make_invoices, 500, "{Invoice No}", "organize-tool", organize)
    yield row("PDFs by a value, for the memory", make_invoices, 2_000, "{Invoice No}")
