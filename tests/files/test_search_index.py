"""The index only spares work: a search says the same with it, without it, and with it damaged."""

import io
import os
import random
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

import sayso
from sayso.documents import read, search_index
from tests.doc2md.files import PNG, docx, paragraph, picture, run
from tests.files.test_finding_text import mail, pdf
from tests.office_replace.files import excel, word
from tests.support import SAYSO, process

WORDS = (
    "위약 위약금 계약 납품 검수 (주)한빛 ㈜한빛 penalty Penalty PENALTY long-term Baker’s Baker's"
    " oﬃce ＡＢＣ İstanbul ılık Straße ΟΔΟΣ 2024-0117 3.10 m2 pen\xadalty 위\u200b약 a.b"
).split()
PATTERNS = (
    r"pen+alty", r"pens?alty", r"penx*alty", r"위약금?", r"위약|납품", r"penalty|\d", r"^계약",
    r"(?i)BAKER", r"lon(g|x)-term", r"x{0}penalty", r"\bm2\b", r"\x70enalty", r"Baker’s", r"a\.b",
    r"납[품픔]", r"ＡＢＣ", r"2024\-0117", r"검수\s+\S", r"zz(z)|계약",
)  # fmt: skip


def index():
    return Path(os.environ["SAYSO_HOME"], "search-index")


def found(workspace, *words):
    return [Path(match["path"]).name for match in workspace.sayso("grep", *words).data["matches"]]


def drawn(*draws):
    canvas = Canvas(file := io.BytesIO())
    for draw in draws:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 0, 0, 600, 800)


def prose(canvas):
    canvas.drawString(72, 700, "an ordinary page with a penalty")


def documents(chance):
    def line():
        text = " ".join(chance.choices(WORDS, k=chance.randint(1, 3)))
        return unicodedata.normalize(chance.choice(["NFC", "NFD"]), text)

    def cut_lines():
        text = unicodedata.normalize("NFC", line())
        at = chance.randrange(len(text))
        return [text[:at], text[at:]]

    def sheet():
        return excel(lambda book: book.add_worksheet().write_row(0, 0, [line(), line()]))

    makers = {
        "docx": lambda: docx(paragraph(line()) + paragraph(line())),
        "pdf": lambda: pdf(cut_lines(), *([part] for part in cut_lines())),
        "xlsx": sheet,
        "eml": lambda: mail(line()),
    }
    raised = run("m") + run("2", '<w:vertAlign w:val="superscript"/>')
    return {f"{n}.{ending}": make() for ending, make in makers.items() for n in range(3)} | {
        "raised.docx": docx(paragraph(raised)),
        "cut.docx": word(line())[:200],
        "empty.pdf": b"",
        "photo.docx": docx(paragraph(picture("image")), image=PNG),
        "symbol.docx": docx(paragraph(f"{line()} \ue123")),
        "scan.pdf": drawn(prose, scan),
    }


def queries(chance):
    for _ in range(10):
        text = " ".join(chance.choices(WORDS, k=chance.choice([1, 1, 2])))
        start = chance.randrange(len(text) - 1)
        text = text[start : start + chance.randint(2, 9)].strip(" -\xad\u200b") or "m²"
        text = chance.choice([str, str.upper, str.lower])(text)
        text = unicodedata.normalize(chance.choice(["NFC", "NFD"]), text)
        yield chance.choice(
            [
                ["grep", text],
                ["grep", text, "--no-ignore-case", "--lang", "ko"],
                ["grep", text, "-C", "1"],
                ["find", "--contains", text],
                ["find", "--lacks", text],
            ]
        )
    yield from (["grep", "-E", pattern] for pattern in chance.sample(PATTERNS, 7))
    yield from (["grep", text] for text in ("위약", "m²", "’"))


@pytest.mark.parametrize("seed", range(4))
def test_results_are_the_same_with_and_without_it(workspace, seed):
    chance = random.Random(seed)
    workspace.make(documents(chance))
    asked = list(queries(chance))

    def answer(words):
        ran = workspace.sayso(*words)
        return ran.code, ran.data, ran.findings

    index().write_text("in the way")
    without = [*map(answer, asked)]
    index().unlink()
    found(workspace, "nowhere")
    assert len(os.listdir(index())) == 16
    for words, expected in zip(asked, without, strict=True):
        assert answer(words) == expected, words
        record = chance.choice(sorted(index().iterdir()))
        data = record.read_bytes()
        record.write_bytes(chance.choice([b"", data[:-1], data[:40] + bytes(len(data[40:]))]))


@pytest.fixture
def opened(monkeypatch):
    """The names of the documents that are read."""
    names, open_document = [], read.open_document

    def noting(source, *options):
        names.append(source.name)
        return open_document(source, *options)

    monkeypatch.setattr(read, "open_document", noting)
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    return names


@pytest.mark.parametrize("words", [["grep"], ["grep", "-E"], ["find", "--contains"]])
def test_a_later_search_reads_only_what_may_match(workspace, opened, words):
    workspace.make({"a.docx": word("위약금"), "b.docx": word("약관 위반"), "c.pdf": drawn(scan)})
    found(workspace, "nowhere")
    opened.clear()
    ran = workspace.sayso(*words, "위약")
    assert (ran.data["total"], opened) == (1, ["a.docx"])
    assert [finding["rule_id"] for finding in ran.findings] == ["search.skipped"]


def test_an_edit_that_keeps_size_and_time_is_seen(workspace):
    path = workspace.make({"a.rtf": r"{\rtf1 apple}"}).root / "a.rtf"
    before = path.stat()
    assert found(workspace, "lemon") == []
    path.write_text(r"{\rtf1 lemon}")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert found(workspace, "lemon") == ["a.rtf"]


def test_a_changed_reader_reads_again(workspace, tmp_path):
    code = shutil.copytree(Path(sayso.__file__).parent, tmp_path / "code/sayso")
    settings = os.environ | {"PYTHONPATH": str(code.parent)}
    workspace.make({"a.docx": word("apple")})
    assert process("grep", "lemon", "-f", "json", env=settings).data["total"] == 0
    with open(code / "documents/pieces.py", "a") as module:
        module.write("own_text = lambda *_, **__: 'lemon'\n")
    assert process("grep", "lemon", "-f", "json", env=settings).data["total"] == 1


def test_it_holds_no_text_and_no_name(workspace):
    workspace.make({"payroll.docx": docx(paragraph("salary 급여 \ue123"))})
    assert workspace.sayso("grep", "salary").findings
    (record,) = index().iterdir()
    stored = record.name.encode() + record.read_bytes()
    assert not any(text.encode() in stored for text in ("payroll", "salary", "급여", "paragraph"))
    assert sys.platform == "win32" or record.stat().st_mode & 0o077 == 0


def test_its_size_is_bounded(workspace, monkeypatch):
    monkeypatch.setattr(search_index, "MOST_BYTES", 3 * 4096)
    workspace.make({f"{n}.docx": word(f"number{n}") for n in range(8)})
    for number in range(3):
        assert found(workspace, f"number{number}") == [f"{number}.docx"]
        assert len(os.listdir(index())) == 3


def test_a_long_document_is_indexed_to_its_end(workspace):
    lines = "".join(paragraph(f"line {n} " + "filler " * 99) for n in range(500))
    workspace.make({"a.docx": docx(paragraph("first") + lines + paragraph("위약"))})
    assert [len(found(workspace, text)) for text in ("nowhere", "first", "위약")] == [0, 1, 1]


def test_two_processes_may_fill_it_at_once(workspace):
    workspace.make({f"{n}.docx": word(f"number{n}.") for n in range(40)})
    command = [*SAYSO, "grep", "number7."]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    outputs = {one.communicate()[0].decode() for one in both} | {process(*command[-2:]).stdout}
    assert outputs == {"7.docx\n  paragraph 1: number7.\n1 match in 1 file\n"}


def test_a_state_folder_that_cannot_be_made_is_no_error(workspace, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SAYSO_HOME", str(tmp_path / "file/state"))
    ran = workspace.make({"a.docx": word("apple")}).sayso("grep", "apple")
    assert (ran.code, ran.data["total"], ran.findings) == (0, 1, [])


def greek(canvas):
    canvas.setFont("Symbol", 12)
    canvas.drawString(72, 700, "μ")


def bookmarked(canvas):
    prose(canvas)
    canvas.bookmarkPage("here")
    canvas.addOutlineEntry("lemon", "here")


def commented(canvas):
    canvas.textAnnotation("lemon", (72, 72, 90, 90))


@pytest.mark.parametrize(
    ("draw", "text", "place"),
    [(greek, "μ", "page 2"), (bookmarked, "lemon", "bookmarks"), (commented, "lemon", "page 2")],
)
def test_what_is_not_in_the_plain_text_of_a_pdf_is_found(workspace, draw, text, place):
    workspace.make({"a.pdf": drawn(prose, draw, prose)})
    for _ in ("without the index", "with it"):
        assert [match["place"] for match in workspace.sayso("grep", text).data["matches"]] == [
            place
        ]


def test_a_letter_by_itself_in_a_missing_font_is_found(workspace):
    workspace.make({"a.pdf": pdf(["12345", "7"])})
    assert [found(workspace, text) for text in ("8", "7")] == [[], ["a.pdf"]]
