"""combine, shrink and convert beside pypdf, ImageMagick and LibreOffice, which must be on the PATH.

The peers neither preview nor keep a journal, and nobody checks LibreOffice's PDFs.
"""

import shutil

import numpy
from PIL import Image

from benchmarks.documents import make_docx, make_pdf
from benchmarks.harness import BIN, PEERS, Row, alternating

PYPDF = """
import glob, pypdf
writer = pypdf.PdfWriter()
for path in sorted(glob.glob("pdfs/*.pdf")):
    writer.append(path)
writer.write("out/all.pdf")
"""
SOFFICE = """
profile="-env:UserInstallation=file://$PWD/profile"
for file in documents/*.docx; do
    soffice "$profile" --headless --convert-to pdf --outdir out "$file"
done
"""


def make_photo(path):
    """12 megapixels and about 3 MB, as a phone's: shapes, finer detail and a sensor's noise."""
    chance, size = numpy.random.default_rng(0), (4000, 3000)

    def layer(width):
        dots = chance.integers(0, 256, (width * 3 // 4, width, 3), numpy.uint8)
        return Image.fromarray(dots).resize(size, Image.Resampling.BICUBIC)

    photo = Image.blend(Image.blend(layer(16), layer(400), 0.2), layer(4000), 0.06)
    photo.save(path, quality=92)


def run(scratch):
    def copies(make, pattern, count):
        first = scratch / pattern.format(0)
        first.parent.mkdir()
        make(first)
        for number in range(1, count):
            shutil.copy(first, scratch / pattern.format(number))

    def clear():
        shutil.rmtree(scratch / "out", ignore_errors=True)
        (scratch / "out").mkdir()

    def row(job, ours, peer, theirs, runs):
        ours = [BIN / "sayso", *ours.split(), "-f", "json"]
        mine, other = alternating(ours, theirs, runs=runs, before=clear, cwd=scratch)
        return Row(job, mine, peer, other)

    copies(lambda path: make_pdf(path, 5), "pdfs/{:03}.pdf", 200)
    pypdf = [PEERS / "python", "-c", PYPDF]
    yield row("`combine`, 200 PDFs of 5 pages", "combine pdfs -o out/all.pdf", "pypdf", pypdf, 5)
    copies(make_photo, "photos/{:03}.jpg", 200)
    mogrify = ["mogrify", "-path", "out", "-auto-orient", "-resize", "1600x", "-quality", "82"]
    yield row(
        "`shrink`, 200 photos of 12 megapixels to a width of 1,600",
        "shrink photos --width 1600 -d out",
        "`mogrify`",
        [*mogrify, *sorted((scratch / "photos").iterdir())],
        1,
    )
    copies(lambda path: make_docx(path, 3), "documents/{:02}.docx", 50)
    yield row(
        "`convert`, 50 DOCX of 3 pages to PDF",
        "convert documents --to pdf -d out",
        "`soffice` for each",
        ["sh", "-ec", SOFFICE],
        1,
    )
