"""doc2md beside markitdown, the usual choice, and office-oxide (Rust), the fastest."""

import shutil

from benchmarks.documents import make_docx, make_pdf, make_pptx, make_xlsx
from benchmarks.harness import BIN, PEERS, Row, Timing, timed

OXIDE = (
    "import office_oxide, sys;"
    "open('oxide.md', 'w', encoding='utf-8').write(office_oxide.to_markdown(sys.argv[1]))"
)
KINDS = (
    ("docx", make_docx, "pages", 2, 150),
    ("pptx", make_pptx, "slides", 3, 100),
    ("xlsx", make_xlsx, "cells", 500, 1_000_000),
    ("pdf", make_pdf, "pages", 2, 150),
)
RUNS = 15  # a difference of two short times needs many
BATCH = 40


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
        runs = 1 if kind == "xlsx" else RUNS
        ours = {}
        for path, size in ((small, few), (large, many)):
            make(path, size)
            job, ours[path] = (
                f"{kind.upper()}, {size:,} {unit}",
                doc2md(path, RUNS if path == small else runs),
            )
            command = [PEERS / "markitdown", path, "-o", "markitdown.md"]
            theirs = timed(command, runs=3 if path == small else 1, cwd=scratch)
            yield Row(job, ours[path], "markitdown", theirs)
        if kind != "pdf":
            # The small file's time stands for start-up.
            work = Timing(ours[large].seconds - ours[small].seconds)
            their_work = Timing(oxide(large, runs).seconds - oxide(small, RUNS).seconds)
            yield Row(f"{job}, start-up aside", work, "office-oxide", their_work)

    (scratch / "batch").mkdir()
    for number in range(BATCH):
        shutil.copy(scratch / "large.docx", scratch / "batch" / f"{number}.docx")
    one_core = doc2md("batch", 1, ["taskset", "-c", "0"])
    yield Row(f"{BATCH} DOCX of 150 pages", doc2md("batch", 1), "the same, on one core", one_core)
