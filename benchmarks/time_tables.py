"""combine beside pandas with openpyxl, and fill beside docxtpl.

pandas is told where the header and the total are. It checks nothing, and keeps no journal.
"""

import random
import shutil
from datetime import date, timedelta

import docx
import xlsxwriter

from benchmarks.harness import BIN, PEERS, Row, alternating

COLUMNS = ["사용일자", "부서", "계정과목", "적요", "금액", "전표번호"]
PANDAS = """
import glob, os, sys, pandas
def read(path):
    titles = 2 if sys.argv[1] == "sent" else 0
    codes = {"전표번호": str}
    frame = pandas.read_excel(path, dtype=codes, skiprows=titles, skipfooter=titles // 2)
    return frame.assign(파일=os.path.basename(path))
frames = map(read, sorted(glob.glob(sys.argv[1] + "/*")))
pandas.concat(frames).to_excel("out/all.xlsx", index=False, engine="openpyxl")
"""
DOCXTPL = """
import docxtpl, openpyxl
header, *rows = openpyxl.load_workbook("list/000.xlsx", read_only=True).active.values
form = docxtpl.DocxTemplate("form.docx")
for row in rows:
    form.render(dict(zip(header, row)), autoescape=True)
    form.save(f"out/{row[-1]}.docx")
"""


def make_tables(folder, files, rows, *, as_sent=False):
    folder.mkdir()
    chance = random.Random(0)
    for number in range(files):
        records = [
            (
                date(2025, 1, 1) + timedelta(chance.randrange(365)),
                f"{number + 1}팀",
                chance.choice(["교통비", "식대", "소모품비", "접대비"]),
                f"거래처 {chance.randrange(5_000)} 방문",
                chance.randrange(1, 90_000) * 10,
                f"{number * rows + row:08}",
            )
            for row in range(rows)
        ]
        path, lines = folder / f"{number:03}.xlsx", [COLUMNS, *records]
        if as_sent:
            total = ("합계", None, None, None, sum(record[4] for record in records))
            lines = [["경비 내역"], [], *lines, total]
        with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
            sheet = book.add_worksheet()
            for at, record in enumerate(lines):
                sheet.write_row(at, 0, record)


def make_form(path):
    form = docx.Document()
    form.add_heading("지급 통지서")
    for name in COLUMNS:
        form.add_paragraph(f"{name}: {{{{{name}}}}}")
    for number in range(20):
        form.add_paragraph(f"제{number + 1}조 위와 같이 지급하였음을 알려 드립니다.")
    form.save(path)


def run(scratch):
    def clear():
        shutil.rmtree(scratch / "out", ignore_errors=True)
        (scratch / "out").mkdir()

    def row(job, ours, peer, theirs, runs):
        commands = [BIN / "sayso", *ours.split(), "-f", "json"], [PEERS / "python", "-c", *theirs]
        mine, other = alternating(*commands, runs=runs, before=clear, cwd=scratch)
        return Row(job, mine, peer, other)

    def combine(job, folder, runs):
        ours = f"combine {folder} -o out/all.xlsx"
        return row(f"`combine`, {job}", ours, "pandas with openpyxl", [PANDAS, folder], runs)

    make_tables(scratch / "list", 1, 500)
    make_form(scratch / "form.docx")
    ours = "fill form.docx --table list/000.xlsx --to {전표번호} -d out"
    yield row("`fill`, 500 DOCX forms", ours, "docxtpl", [DOCXTPL], 3)
    make_tables(scratch / "teams", 200, 100)
    yield combine("200 workbooks of 100 rows", "teams", 3)
    make_tables(scratch / "short", 200, 20)
    yield combine("200 workbooks of 20 rows", "short", 3)
    make_tables(scratch / "sent", 200, 100, as_sent=True)
    yield combine("200 workbooks of 100 rows, each with a title and a total", "sent", 3)
    make_tables(scratch / "long", 10, 100_000)
    yield combine("1,000,000 rows in 10 workbooks", "long", 1)
