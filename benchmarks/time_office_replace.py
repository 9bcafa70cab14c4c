"""office-replace beside office-oxide (Rust) and the usual python-docx loop.

The peers replace only in the body and do not search their results.
"""

import io
import random
import shutil
import zipfile

import docx
from PIL import Image

from benchmarks.harness import BIN, PEERS, Row, timed

OLD, NEW = "한빛전자", "새롬물산"
WORDS = "계약 납품 검수 대금 지급 조건 변경 협의 기간 담당자 보고서 품질 일정 예산 승인".split()
LOOP = """
import os, sys
source, old, new = sys.argv[1:]
os.mkdir("out")
for name in os.listdir(source):
    change(os.path.join(source, name), os.path.join("out", name), old, new)
"""
OXIDE = """
from office_oxide import EditableDocument
def change(path, copy, old, new):
    document = EditableDocument.open(path)
    document.replace_text(old, new)
    document.save(copy)
"""
PYTHON_DOCX = """
import docx
def change(path, copy, old, new):
    document = docx.Document(path)
    cells = [cell for table in document.tables for row in table.rows for cell in row.cells]
    for paragraph in document.paragraphs + [p for cell in cells for p in cell.paragraphs]:
        for run in paragraph.runs:
            if old in run.text:
                run.text = run.text.replace(old, new)
    document.save(copy)
"""


def make_contract(path, paragraphs):
    """Paragraphs of three runs, a table, a header, a footer and a photo of about 200 KB."""
    chance = random.Random(0)
    document = docx.Document()
    document.core_properties.title = f"{OLD} 계약서"
    document.sections[0].header.paragraphs[0].text = OLD
    document.sections[0].footer.paragraphs[0].text = OLD
    document.add_table(2, 2).cell(0, 0).text = OLD
    photo = io.BytesIO()
    Image.frombytes("RGB", (590, 590), chance.randbytes(590 * 590 * 3)).save(photo, "JPEG")
    document.add_picture(photo)
    for number in range(paragraphs):
        paragraph = document.add_paragraph(" ".join(chance.choices(WORDS, k=8)))
        paragraph.add_run(" ".join(chance.choices(WORDS, k=3))).bold = True
        paragraph.add_run(" ".join(chance.choices(WORDS, k=8)) + OLD * (number % 7 == 0))
    document.save(path)


def make_different(original, folder, count):
    """Copies that share only their template: each has a photo of its own."""
    folder.mkdir()
    with zipfile.ZipFile(original) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    for number in range(count):
        with zipfile.ZipFile(folder / f"{number}.docx", "w", zipfile.ZIP_DEFLATED) as copy:
            for name, data in parts.items():
                copy.writestr(name, data + str(number).encode() * ("/media/" in name))
    return folder


def run(scratch):
    def measure(*command, runs=3):
        def clear():
            shutil.rmtree(scratch / "out", ignore_errors=True)

        return timed(command, runs=runs, before=clear, cwd=scratch)

    def ours(folder, runs=3):
        options = ("--from", OLD, "--to", NEW, "-o", "out", "-f", "json")
        return measure(BIN / "office-replace", folder, *options, runs=runs)

    def peer(script, folder, runs=3):
        return measure(PEERS / "python", "-c", script + LOOP, folder, OLD, NEW, runs=runs)

    def copies(count, paragraphs=150):
        folder = scratch / f"{count}x{paragraphs}"
        folder.mkdir()
        make_contract(folder / "0.docx", paragraphs)
        for number in range(1, count):
            shutil.copy(folder / "0.docx", folder / f"{number}.docx")
        return folder

    batch = copies(300)
    time = ours(batch)
    yield Row("300 copies of a DOCX", time, "office-oxide", peer(OXIDE, batch))
    yield Row("300 copies of a DOCX", time, "python-docx", peer(PYTHON_DOCX, batch, runs=1))
    different = make_different(batch / "0.docx", scratch / "different", 300)
    yield Row(
        "300 DOCX, each its own photo", ours(different), "office-oxide", peer(OXIDE, different)
    )
    yield Row("1,200 DOCX, for the memory", ours(copies(1200), runs=1))
    for job, folder in (("1 DOCX", copies(1)), ("1 DOCX of 10,000 paragraphs", copies(1, 10_000))):
        yield Row(job, ours(folder), "python-docx", peer(PYTHON_DOCX, folder))
