"""Documents to PDF: with the real converters, and with stand-ins that go wrong on purpose."""

import os
import sys
import tempfile

import docx
import openpyxl
import pptx
import pytest
import xlsxwriter
from docx.oxml import parse_xml

from sayso.tools.to_pdf import converting, running
from sayso.tools.to_pdf.embedded import RHWP
from sayso.tools.to_pdf.libreoffice import LIBREOFFICE
from scripts.programs import has_korean_font
from tests.doc2md.files import XMLNS
from tests.pdfs.files import drawn, pdf, texts
from tests.readers.hangul import hwpx, p
from tests.support import IS_WINE, saved, unix_only, unzipped, zipped

STAND_IN = """
import pathlib, shutil, sys, time
for copy in map(pathlib.Path, sys.argv[2:]):
    if copy.stem == "hangs":
        time.sleep(60)
    if copy.stem == "crashes":
        sys.exit(1)
    shutil.copy(sys.argv[1], f"out/{copy.stem}.pdf")
"""


def needs(converter):
    is_here = converter.is_installed() and has_korean_font() and not IS_WINE  # it has no fonts
    return pytest.mark.skipif(not is_here, reason=f"needs {converter.name} and a Korean font")


def word(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return document


@pytest.fixture
def converter_prints(monkeypatch, tmp_path):
    """The only converter here makes a PDF of these pages, whatever it is given."""

    def install(*pages):
        (printed := tmp_path / "printed.pdf").write_bytes(pdf(*pages))
        start = [sys.executable, "-c", STAND_IN, str(printed)]
        stand_in = LIBREOFFICE._replace(
            is_installed=lambda: True, command=lambda _, copies: [*start, *map(str, copies)]
        )
        monkeypatch.setattr(converting, "CONVERTERS", (stand_in,))

    return install


@needs(LIBREOFFICE)
def test_office_files_print_what_is_shown_and_nothing_else(workspace):
    letter = word("계약 금액은 ")
    changed = letter.paragraphs[0]._p
    changed.append(parse_xml(f"<w:del {XMLNS}><w:r><w:delText>secret</w:delText></w:r></w:del>"))
    changed.append(parse_xml(f"<w:ins {XMLNS}><w:r><w:t>이백만원</w:t></w:r></w:ins>"))
    book, deck = openpyxl.Workbook(), pptx.Presentation()
    book.active.append(["매출", 1200])
    book.create_sheet("hidden").append(["secret"])
    book["hidden"].sheet_state = "hidden"
    slide = deck.slides.add_slide(deck.slide_layouts[0])
    slide.shapes.title.text, slide.notes_slide.notes_text_frame.text = "분기 보고", "secret"
    narrow = openpyxl.Workbook()
    narrow.active.append([1234567890.12])
    narrow.active["A1"].number_format = "#,##0.00"
    narrow.active.column_dimensions["A"].width = 4
    low = openpyxl.Workbook()
    low.active["A1"], low.active.row_dimensions[1].height = "three lines of words", 15
    low.active["A1"].alignment = openpyxl.styles.Alignment(wrap_text=True)
    files = {"a.docx": letter, "b.xlsx": book, "c.pptx": deck, "narrow.xlsx": narrow}
    files |= {"low.xlsx": low, "no font.docx": word("The name is \U00018b00.")}
    workspace.make({name: saved(document) for name, document in files.items()})
    workspace.make({"d.txt": "회의는 내일 오전에 합니다".encode("cp949")})
    ran = workspace.sayso("convert", ".", "--to", "pdf", "-d", "out")
    assert {name: " ".join(texts(f"out/{name}")) for name in os.listdir("out")} == {
        "a.pdf": "계약 금액은 이백만원",
        "b.pdf": "매출 1200",
        "c.pdf": "분기 보고",
        "d.pdf": "회의는 내일 오전에 합니다",
    }
    assert (ran.code, ran.rules.count("convert.lost_text")) == (1, 3)


@needs(LIBREOFFICE)
def test_a_formula_is_worked_out_only_where_no_result_was_saved(workspace):
    with xlsxwriter.Workbook(workspace.root / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", [1200, 3400, "=SUM(A1:A2)", "=MEDIAN(A1:A2)"])
        sheet.write_formula("A5", "=UNHEARD.OF(A1)", value=77)
        sheet.write_array_formula("A6:A7", "{=A1:A2*2}")
    ran = workspace.sayso("convert", "a.xlsx", "--to", "pdf")
    assert texts("a.pdf")[0].split() == ["1200", "3400", "4600", "2300", "77", "2400", "6800"]
    assert "convert.unchecked" in ran.rules  # sayso cannot work out a median


def test_a_message_that_pops_up_at_a_cell_is_not_missed_on_paper(workspace, converter_prints):
    converter_prints("Team")
    with xlsxwriter.Workbook(workspace.root / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Team")
        sheet.data_validation("A2:A9", {"validate": "any", "input_message": "Choose one"})
    assert workspace.sayso("convert", "a.xlsx", "--to", "pdf").findings == []


@needs(RHWP)
@pytest.mark.parametrize("pages", [1, 2])
def test_a_hangul_document_gives_a4_pages_that_can_be_searched(workspace, pages):
    paper = '<pagePr width="59528" height="84186"><margin left="8504" top="5668"/></pagePr>'
    look = (
        '<fontface lang="HANGUL"><font id="0" face="바탕"/></fontface>'
        '<charPr id="0" height="1000"><fontRef hangul="0"/></charPr>'
    )
    more = '<p pageBreak="1"><run><t>끝</t></run></p>' * (pages - 1)
    parts = unzipped(hwpx(p(f"<secPr>{paper}</secPr><t>기일 little 11</t>") + more, look))
    parts["Contents/content.hpf"] = (
        '<package><manifest><item id="section0" href="Contents/section0.xml"'
        ' media-type="application/xml"/></manifest><spine><itemref idref="section0"/></spine>'
        "</package>"
    )
    workspace.make({"a.hwpx": zipped({"mimetype": "application/hwp+zip", **parts})})
    assert workspace.sayso("convert", "a.hwpx", "--to", "pdf").findings == []
    assert texts("a.pdf")[0].replace(" ", "") == "기일little11"
    assert [drawn("a.pdf", page).size for page in range(pages)] == [(596, 842)] * pages


@pytest.mark.parametrize(
    ("printed", "is_whole"),
    [
        (["The penalty is 1500 won a day. Sign here Sign here"], True),
        (["Sign here The penalty is 15", "Page 2 00 won a day. Sign here"], True),
        (["The penalty is 1500 won a day. Sign here"], False),
        (["The penalty is 150 won a day. Sign here Sign here"], False),
        (["The is 1500 won a day. Sign here Sign here"], False),
        ([""], False),
    ],
)
def test_a_pdf_that_lost_text_is_refused(workspace, converter_prints, printed, is_whole):
    converter_prints(*printed)
    source = word("The penalty is 1500 won a day.", "Sign here", "Sign here")
    ran = workspace.make({"a.docx": saved(source)}).sayso("convert", "a.docx", "--to", "pdf")
    assert ran.rules == ([] if is_whole else ["convert.lost_text"])
    assert os.path.exists("a.pdf") == is_whole


def test_a_loss_can_be_allowed_and_is_still_named(workspace, converter_prints):
    converter_prints("first")
    workspace.make({"a.docx": saved(word("first", "second"))})
    [finding] = workspace.sayso("convert", "a.docx", "--to", "pdf", "--allow-loss").findings
    assert (finding["severity"], finding["expected"]) == ("warning", "second")
    assert texts("a.pdf") == ["first"]


def test_deleted_text_that_cannot_be_taken_out_is_not_printed(workspace, converter_prints):
    converter_prints("kept secret")
    workspace.make({"a.rtf": r"{\rtf1 kept {\deleted secret}\par}"})
    assert workspace.sayso("convert", "a.rtf", "--to", "pdf").rules == ["convert.tracked_changes"]
    assert not os.path.exists("a.pdf")


def test_a_file_that_hangs_or_crashes_it_stops_no_other(workspace, converter_prints, monkeypatch):
    converter_prints("text")
    monkeypatch.setattr(running, "SECONDS_A_FILE", 3)
    workspace.make({f"{name}.docx": saved(word("text")) for name in ("a", "crashes", "hangs", "z")})
    ran = workspace.sayso("convert", ".", "--to", "pdf", "-d", "out")
    assert sorted(os.listdir("out")) == ["a.pdf", "z.pdf"]
    assert ran.rules == ["convert.failed", "convert.too_slow"]


def test_a_document_can_be_combined_with_pdfs(workspace, converter_prints):
    converter_prints("letter")
    workspace.make({"a.docx": saved(word("letter")), "b.pdf": pdf("annex")})
    workspace.sayso("combine", "a.docx", "b.pdf", "-o", "all.pdf")
    assert texts("all.pdf") == ["letter", "annex"]


@unix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_copies_of_a_killed_conversion_go_at_the_next_run(workspace, monkeypatch, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    fatal = LIBREOFFICE._replace(is_installed=lambda: True, command=lambda *_: os._exit(0))
    monkeypatch.setattr(converting, "CONVERTERS", (fatal,))
    workspace.make({"a.txt": "secret"})
    if (child := os.fork()) == 0:
        try:
            workspace.sayso("convert", "a.txt", "--to", "pdf")
        finally:
            os._exit(1)
    os.waitpid(child, 0)
    assert [copy.name for copy in temporary.rglob("*.txt")] == ["a.txt"]
    workspace.sayso("pwd")
    assert list(temporary.iterdir()) == []


def test_with_no_converter_it_says_what_to_install(workspace, monkeypatch):
    absent = LIBREOFFICE._replace(is_installed=lambda: False)
    monkeypatch.setattr(converting, "CONVERTERS", (absent,))
    workspace.make({"a.docx": saved(word("text"))})
    [finding] = workspace.sayso("convert", "a.docx", "--to", "pdf").findings
    assert finding["rule_id"] == "convert.no_converter"
    assert "LibreOffice" in finding["suggestion"]
