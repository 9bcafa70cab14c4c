import io
import os
import re
from pathlib import Path

import docx
import openpyxl
import pptx
import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.design_diff.versions import as_csv, as_docx, as_xlsx
from tests.office_replace.files import excel, paragraphs, relationships, run, word
from tests.readers.hangul import hwpx, p
from tests.support import saved, unzipped, zipped

RRN, PHONE = "900101-1234567", "010-5550-7182"


def mask(workspace, name, data, *options):
    """The run, and the copy's bytes if one was made."""
    ran = workspace.make({name: data}).sayso("mask", name, "-o", "out", *options)
    copy = workspace.root / "out" / name
    return ran, copy.read_bytes() if copy.exists() else None


def traces(package, *words):
    everything = b"".join(unzipped(package).values())
    return [one for one in words if one.encode() in everything]


def test_word_loses_its_values_authors_and_comments(workspace):
    document = docx.Document()
    document.core_properties.author = document.core_properties.last_modified_by = "탁윤슬"
    document.sections[0].header.paragraphs[0].text = PHONE
    paragraph = document.add_paragraph("주민번호 900101-12")
    document.add_comment(paragraph.add_run("34567, 주문 2025031200417"), "대외비", "어진솔")
    ran, copy = mask(workspace, "a.docx", saved(document))
    assert (ran.code, paragraphs(copy)) == (0, ["주민번호 900101-1******, 주문 2025031200417"])
    assert traces(copy, "탁윤슬", "어진솔", "대외비", "5550", "comment") == []
    assert workspace.sayso("grep", "--personal", "out").code == 0
    assert workspace.sayso("undo").code == 0 and list(workspace.tree()) == ["a.docx"]


def test_tracked_changes_are_accepted(workspace):
    by = 'w:author="어진솔"'
    joined = f"<w:pPr><w:rPr><w:del {by}/></w:rPr></w:pPr>{run('단가는 ')}"
    changed = f"<w:del {by}><w:r><w:delText>원가</w:delText></w:r></w:del>"
    changed += f"<w:ins {by}>{run('900', f'<w:rPrChange {by}/>')}</w:ins>"
    _, copy = mask(workspace, "a.docx", word(joined, changed))
    assert (paragraphs(copy), traces(copy, "어진솔", "원가")) == (["단가는 900"], [])


def test_a_drawn_line_is_no_tracked_move(workspace):
    space = 'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'
    line = f'<a:path {space}><a:moveTo><a:pt x="1" y="2"/></a:moveTo></a:path>'
    moved = f'<w:moveTo w:author="어진솔">{run("옮긴 글")}</w:moveTo>'
    _, copy = mask(workspace, "a.docx", word(f"<w:r><w:drawing>{line}</w:drawing></w:r>{moved}"))
    assert (paragraphs(copy), traces(copy, line, "어진솔")) == (["옮긴 글"], [line])


def test_a_link_is_masked_with_its_words(workspace):
    link = 'Type="x/hyperlink" Target="mailto:minjun%40example.com" TargetMode="External"'
    field = f'<w:fldSimple w:instr="HYPERLINK tel:{PHONE}">{run("전화")}</w:fldSimple>'
    data = word(field, parts={"word/_rels/document.xml.rels": relationships(link)})
    ran, copy = mask(workspace, "a.docx", data)
    assert (ran.code, traces(copy, "minjun", "5550")) == (0, [])


def test_numbers_formulas_notes_and_sheet_names_of_a_workbook(workspace):
    def fill(book):
        sheet = book.add_worksheet(PHONE)
        sheet.write_row("A1", ["주민번호", "연락처", "금액", "뒤", "합침"])
        sheet.write_row("A2", [501013234567, 1055500001, 1250000])
        sheet.write_formula("D2", "=RIGHT(A2,7)", None, "3234567")
        sheet.write_formula("E2", '="010-5550"&"-0002"', None, "010-5550-0002")
        sheet.write_comment("C2", "대외비", {"author": "어진솔"})
        book.add_worksheet("합계").write_formula("A1", f"='{PHONE}'!C2", None, 1250000)

    ran, copy = mask(workspace, "a.xlsx", excel(fill))
    assert ran.code == 0, ran.findings
    first, second = openpyxl.load_workbook(io.BytesIO(copy))
    assert [cell.value for cell in first[2]] == [
        "050101-3******", "010-****-0001", 1250000, "3******", "010-****-0002",
    ]  # fmt: skip
    assert second["A1"].value == "='010-○○○○-7182'!C2"
    assert traces(copy, "어진솔", "대외비", "5550", "legacyDrawing", "vmlDrawing1") == []


def test_slides_lose_their_speaker_notes(workspace):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[0])
    slide.shapes.title.text = "접속 IP 203.0.113.47"
    slide.notes_slide.notes_text_frame.text = "대외비"
    _, copy = mask(workspace, "a.pptx", saved(deck))
    [slide] = pptx.Presentation(io.BytesIO(copy)).slides
    assert (slide.shapes.title.text, slide.has_notes_slide) == ("접속 IP 203.0.***.***", False)
    assert traces(copy, "대외비", "notesSlide1") == []


def test_hangul_loses_its_memos_and_deletions(workspace):
    memo = (
        f'<ctrl><fieldBegin id="7" type="MEMO"><subList>{p("대외비")}</subList></fieldBegin></ctrl>'
    )
    text = f'<t>{RRN}<deleteBegin/>원가<deleteEnd/> 끝</t><ctrl><fieldEnd beginIDRef="7"/></ctrl>'
    parts = unzipped(hwpx(p(memo + text))) | {"Preview/PrvText.txt": "900101-12345"}
    _, copy = mask(workspace, "a.hwpx", zipped(parts))
    assert traces(copy, "대외비", "원가", "12345", "field") == []
    assert (
        workspace.sayso("cat", "out/a.hwpx").output.strip().replace("\\", "") == "900101-1****** 끝"
    )


def test_a_csv_keeps_its_encoding_and_the_kinds_not_chosen(workspace):
    def table(number):
        return as_csv([["성명", "주민번호", "연락처"], ["홍길동", number, PHONE]]).encode("cp949")

    assert mask(workspace, "a.csv", table(RRN), "--only", "rrn")[1] == table("900101-1******")


def test_numbers_of_other_countries_are_masked_under_their_headings(workspace):
    head = ["A/C No", "SSN", "Phone", "Net"]
    rows = [
        ["00219834", "536-22-8471", "0049 301 23456789", 1],
        [483920174, 57555462, 6175550143, 2],
    ]
    ran, copy = mask(workspace, "a.xlsx", as_xlsx({"s": [head, *rows]}))
    assert ran.code == 0, ran.findings
    assert list(openpyxl.load_workbook(io.BytesIO(copy)).active.values)[1:] == [
        ("******34", "***-**-8471", "0049 301 ****6789", 1),
        ("*******74", "*****5462", "617***0143", 2),
    ]


@pytest.mark.parametrize(
    ("row", "shown"),
    [
        ("주민등록번호|900101|-|1234568", "900101|-|1******"),
        ("주민번호|9|0|0|1|0|1|-|1|2|3|4|5|6|8", "9|0|0|1|0|1|-|1|*|*|*|*|*|*"),
        ("연락처|02|555|0649", "02|***|0649"),
        ("홍길동|010|-|5550|-|7182", "010|-|****|-|7182"),
        ("카드번호|4012|8888|8888|1881", "4012|88**|****|1881"),
        ("계좌번호|123401|-|04|-|567890", "123***|-|**|-|****90"),
        ("SSN|536|22|8471", "***|**|8471"),
        ("메일|minjun|@|example.com", "mi****|@|example.com"),
    ],
)
def test_a_value_in_several_cells_is_masked_or_gets_no_copy(workspace, row, shown):
    cells = row.split("|")
    ran, copy = mask(workspace, "a.docx", as_docx([cells]))
    [table] = docx.Document(io.BytesIO(copy)).tables
    assert "|".join(cell.text for cell in table.rows[0].cells[1:]) == shown
    assert ran.data["files"][0]["masked"] == 1
    ran, copy = mask(workspace, "a.csv", ",".join(cells))
    assert (
        copy.decode().split(",")[1:] == shown.split("|") if copy else "mask.leftover" in ran.rules
    )


def test_what_cannot_be_masked_gets_no_copy(workspace):
    canvas = Canvas(pdf := io.BytesIO())
    canvas.drawString(50, 700, PHONE)
    canvas.save()
    pivot = {"xl/pivotCache/pivotCacheDefinition1.xml": f'<c><s v="{PHONE}"/></c>'}
    link = relationships('Type="x/pivot" Target="../pivotCache/pivotCacheDefinition1.xml"')
    book = unzipped(as_xlsx({"s": "a"})) | pivot | {"xl/worksheets/_rels/sheet1.xml.rels": link}
    files = {
        "a.pdf": pdf.getvalue(),
        "b.jpg": b"\xff\xd8\xff",
        "c.xlsx": zipped(book),
        "d.txt": ".",
    }
    ran = workspace.make({f"in/{name}": data for name, data in files.items()}).sayso("mask", "in")
    assert [(f["rule_id"], f["location"]) for f in ran.findings] == [
        ("mask.refused", "in/a.pdf"),
        ("mask.refused", "in/b.jpg"),
        ("mask.leftover", "in/c.xlsx: pivot cache"),
    ]
    assert (ran.code, os.listdir(workspace.root / "in_masked")) == (1, ["d.txt"])


def test_a_value_that_a_line_break_cuts_is_not_passed_off(workspace):
    cut = "<w:r><w:t>010-5550-</w:t><w:br/><w:t>7182</w:t></w:r>"
    ran, copy = mask(workspace, "a.docx", word(cut))
    assert (ran.rules, copy) == (["mask.leftover"], None)


def test_names_are_masked_and_no_value_is_stored_or_shown(workspace):
    files = {f"in/신청_900101-123456{n}.docx": as_docx(f"{n} {PHONE}") for n in (1, 2)}
    shown = workspace.make(files).sayso("mask", "in", "--dry-run", "-o", "out")
    for ran in (
        workspace.sayso("confirm", shown.data["planId"]),
        workspace.sayso("mask", "in", "-o", "out"),
    ):
        assert ran.code == 0
        assert sorted(os.listdir(workspace.root / "out")) == [
            "신청_900101-1○○○○○○ (2).docx",
            "신청_900101-1○○○○○○.docx",
        ]
    state = [path for path in Path(os.environ["SAYSO_HOME"]).rglob("*") if path.is_file()]
    stored = b"".join(path.read_bytes() for path in state)
    assert not re.search(b"123456[12]|5550-7182", stored + (shown.stdout + ran.stdout).encode())
