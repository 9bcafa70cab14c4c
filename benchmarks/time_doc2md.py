"""doc2md beside markitdown, the usual choice, and office-oxide (Rust), the fastest.

PDFs are also timed beside pymupdf4llm, which finds tables with a model. `SAYSO_PDFS` may name a
folder of real ones for that, by its full path.
"""

import os
import shutil

from benchmarks.documents import make_docx, make_pdf, make_pptx, make_xlsx
from benchmarks.harness import BIN, PEERS, Row, Timing, alternating, timed

OXIDE = (
    "import office_oxide, sys;"
    "open('oxide.md', 'w', encoding='utf-8').write(office_oxide.to_markdown(sys.argv[1]))"
)
PYMUPDF = (
    "import pathlib, pymupdf4llm, sys; path = pathlib.Path(sys.argv[1]);"
    "[pathlib.Path(pdf.stem + '.md').write_text(pymupdf4llm.to_markdown(str(pdf)), 'utf-8')"
    " for pdf in (path.glob('*.pdf') if path.is_dir() else [path])]"
)
KINDS = (
    ("docx", make_docx, "pages", 2, 150),
    ("pptx", make_pptx, "slides", 3, 100),
    ("xlsx", make_xlsx, "cells", 500, 1_000_000),
    ("pdf", make_pdf, "pages", 2, 150),
)
BATCH = 40


def work(tool, small, large, rounds):
    """The large file's time less the small one's. Best times, as noise swamps a difference."""
    times = [(tool(small, 1).seconds, tool(large, 1).seconds) for _ in range(rounds)]
    start_up, whole = map(min, zip(*times, strict=True))
    return Timing(whole - start_up)


def run(scratch):
    def doc2md(path, runs, prefix=()):
        def clear():
            shutil.rmtree(scratch / "out", ignore_errors=True)

        command = [*prefix, BIN / "doc2md", path, "-d", "out", "-f", "json"]
        return timed(command, runs=runs, before=clear, cwd=scratch)

    def oxide(path, runs):
        return timed([PEERS / "python", "-c", OXIDE, path], runs=runs, cwd=scratch)

    for kind, make, unit, few, many in KINDS:
        small, large = scratch / f"small.{kind}", scratch / f"large.{kind}"
        for path, size in ((small, few), (large, many)):
            make(path, size)
            job, runs = f"{kind.upper()}, {size:,} {unit}", 5 if path == small else 1
            command = [PEERS / "markitdown", path, "-o", "markitdown.md"]
            yield Row(job, doc2md(path, 5), "markitdown", timed(command, runs=runs, cwd=scratch))
        if kind != "pdf":
            rounds = 2 if kind == "xlsx" else 15
            ours, theirs = (work(tool, small, large, rounds) for tool in (doc2md, oxide))
            yield Row(f"{job}, start-up aside", ours, "office-oxide", theirs)

    pdfs = os.environ.get("SAYSO_PDFS", scratch / "large.pdf")
    ours, theirs = alternating(
        [BIN / "doc2md", pdfs, "-d", "pdfs", "-f", "json"],
        [PEERS / "python", "-c", PYMUPDF, pdfs],
        runs=1,
        cwd=scratch,
    )
    yield Row("PDF with layout, CPU time", Timing(ours.cpu), "pymupdf4llm", Timing(theirs.cpu))

    (scratch / "batch").mkdir()
    for number in range(BATCH):
        shutil.copy(scratch / "large.docx", scratch / "batch" / f"{number}.docx")
    one_core = doc2md("batch", 1, ["taskset", "-c", "0"])
    yield Row(f"{BATCH} DOCX of 150 pages", doc2md("batch", 1), "the same, on one core", one_core)
