"""Searching documents, against Recoll (Debian's `recollcmd`, `poppler-utils`, `python3-lxml`)."""

import os
import random
import shutil
import subprocess
from itertools import accumulate

import docx
from reportlab import platypus
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont

from benchmarks.harness import BIN, Row, alternating

SAYSO = BIN / "sayso"
FILES = 500 * int(os.environ.get("SAYSO_BENCHMARK_SCALE", 1))
WORDS_OF_A_LANGUAGE = 20_000
SOUGHT = {"indemnity": 25, "위약": 20}  # each is in one file of so many
COMMON = "an"
KOREAN_FONT = "HYSMyeongJo-Medium"
# Unless told not to, Recoll gives way to every other process.
RECOLL_SETTINGS = "topdirs = {folder}\nloglevel = 1\nidxniceprio = 0\nmonioniceclass = 2\n"


def run(scratch):
    folder, recoll = scratch / "documents", scratch / "recoll"
    write_documents(folder, FILES)
    recoll.mkdir()
    (recoll / "recoll.conf").write_text(RECOLL_SETTINGS.format(folder=folder))
    index = ["recollindex", "-c", recoll, "-z"]
    peers = [index] if shutil.which("recollindex") else []

    def forget():
        shutil.rmtree(os.environ["SAYSO_HOME"], ignore_errors=True)

    first, common = ([SAYSO, "grep", word, "--limit", "0"] for word in ("indemnity", COMMON))
    ours, ours_common, *theirs = alternating(first, common, *peers, cwd=folder, before=forget)
    indexing = ("`recollindex`", *theirs) if peers else ()
    yield Row(f"the first `grep` in {FILES:,} DOCX and PDF files", ours, *indexing)
    yield Row("the same, for a text on every page of half of them", ours_common, *indexing)
    subprocess.run(first, cwd=folder, capture_output=True, check=True)
    for word, every in SOUGHT.items():
        for words in (["grep", word], ["find", "--contains", word]):
            (ours,) = alternating([SAYSO, *words, "--limit", "0"], cwd=folder, runs=5)
            yield Row(f"a later `{' '.join(words)}`, in {1 / every:.0%} of them", ours, *indexing)


def write_documents(folder, count):
    """DOCX and PDF, in English and Korean, of 1 to 5 pages. No two are alike."""
    chance = random.Random(count)
    pdfmetrics.registerFont(UnicodeCIDFont(KOREAN_FONT))
    english, korean = _writers(chance)
    for number in range(count):
        place = folder / f"team-{number % 10}"
        place.mkdir(parents=True, exist_ok=True)
        say = chance.choice([english, korean])
        pages = [
            (say(3), [say(60) for _ in range(5)], [[say(2) for _ in range(4)] for _ in range(4)])
            for _ in range(chance.randint(1, 5))
        ]
        is_korean = say is korean
        for word, every in SOUGHT.items():
            if number % every == 7 + (number // every) % 2:
                chance.choice(pages)[1].append(f"{say(20)} {word} {say(20)}")
                is_korean |= not word.isascii()
        if number % 2:
            _write_docx(place / f"{number}.docx", pages)
        else:
            _write_pdf(place / f"{number}.pdf", pages, KOREAN_FONT if is_korean else "Helvetica")


def _writers(chance):
    """Made-up words, the nth of which is 1/n as common as the first, as in real text."""
    latin = [a + b for a in "bcdfghlmnprstvw" for b in ("a", "e", "i", "o", "u", "an", "er", "it")]
    hangul = [chr(code) for code in range(0xAC00, 0xD7A4) if len(chr(code).encode("euc_kr")) == 2]
    weights = list(accumulate(1 / rank for rank in range(1, WORDS_OF_A_LANGUAGE + 1)))

    def writer(syllables):
        words = ["".join(chance.choices(syllables, k=chance.randint(1, 4))) for _ in weights]
        return lambda count: " ".join(chance.choices(words, cum_weights=weights, k=count))

    return writer(latin), writer(chance.sample(hangul, 800))


def _write_docx(path, pages):
    document = docx.Document()
    heading = document.styles["Heading 1"]
    for title, paragraphs, cells in pages:
        document.add_paragraph(title, heading)
        for text in paragraphs:
            paragraph = document.add_paragraph(text[:90])
            paragraph.add_run(text[90:110]).bold = True
            paragraph.add_run(text[110:])
        for row, texts in zip(document.add_table(4, 4).rows, cells, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(path)


def _write_pdf(path, pages, font):
    styles, story = getSampleStyleSheet(), []
    styles["Heading1"].fontName = styles["BodyText"].fontName = font
    grid = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("FONT", (0, 0), (-1, -1), font)]
    for title, paragraphs, cells in pages:
        story.append(platypus.Paragraph(title, styles["Heading1"]))
        story += [platypus.Paragraph(text, styles["BodyText"]) for text in paragraphs]
        story += [platypus.Table(cells, style=grid), platypus.PageBreak()]
    platypus.SimpleDocTemplate(str(path)).build(story)
