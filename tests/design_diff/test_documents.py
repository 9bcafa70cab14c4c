import io

import docx
import pptx
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from tests.design_diff.versions import as_docx, diff, rows_of, told
from tests.support import saved

GOAL = "올해 매출 목표는 50억 원이며 상반기에 절반을 달성한다."
RISK = "환율 변동이 가장 큰 위험 요인이다."
STAFF = "영업 인력을 세 명 충원한다."


def test_a_changed_paragraph_is_told_by_its_words_under_its_heading(workspace):
    new = GOAL.replace("50억", "55억")
    ran = diff(
        workspace, as_docx("# 목표", GOAL, RISK), as_docx("# 목표", new, RISK), ending="docx"
    )
    assert told(ran) == [("paragraph_changed", "paragraph 2", GOAL, new)]
    assert ran.findings[0]["field"] == "목표"
    assert '"50억" → "55억"' in ran.output
    assert RISK not in ran.output


def test_paragraphs_added_removed_and_moved(workspace):
    old = as_docx(GOAL, RISK, STAFF, "문의는 기획팀으로.", "끝.")
    new = as_docx(RISK, STAFF, "끝.", GOAL, "부산 지점을 연다.")
    ran = diff(workspace, old, new, ending="docx")
    assert ran.rules == ["paragraph_removed", "paragraph_moved", "paragraph_added"]
    assert "부산 지점을 연다." in ran.output


def test_automatic_numbers_that_shifted_are_no_change(workspace):
    def version(*items):
        document = docx.Document()
        for item in items:
            document.add_paragraph(item, "List Number")
        return saved(document)

    ran = diff(workspace, version(GOAL, RISK), version(STAFF, GOAL, RISK), ending="docx")
    assert ran.rules == ["paragraph_added"]


def test_a_table_in_a_document(workspace):
    old, new = (as_docx(GOAL, rows_of(f"품목,수량/사과,3/배,{n}")) for n in (4, 9))
    assert told(diff(workspace, old, new, ending="docx")) == [
        ("cell_changed", "table 1, row 3, column 2", "4", "9")
    ]


def test_slides(workspace):
    def version(*slides):
        deck = pptx.Presentation()
        for title, body in slides:
            slide = deck.slides.add_slide(deck.slide_layouts[1])
            slide.shapes.title.text, slide.placeholders[1].text = title, body
        return saved(deck)

    new = version(("위험", RISK), ("목표", GOAL.replace("절반", "전부")))
    ran = diff(workspace, version(("목표", GOAL)), new, ending="pptx")
    assert [(f["rule_id"], f["location"], f["field"]) for f in ran.findings] == [
        ("paragraph_added", "slide 1", ""),
        ("paragraph_added", "slide 1", "위험"),
        ("paragraph_changed", "slide 2", "목표"),
    ]


def test_text_files_by_line_whatever_their_encoding(workspace):
    new = f"{GOAL}\r\n\r\n{RISK.replace('환율', '금리')}\r\n".encode("cp949")
    ran = diff(workspace, f"{GOAL}\n{RISK}\n", new, ending="txt")
    assert [item[:2] for item in told(ran)] == [("paragraph_changed", "line 3")]


def test_other_line_breaks_in_another_format_are_no_change(workspace):
    old = as_docx("# 목표", GOAL, RISK, rows_of("품목,수량/사과,3"))
    wrapped = GOAL.replace("상반기", "상반\n기").replace("50억", "55억")
    lines = ["# 목표", wrapped, RISK.replace("가장 ", "가장\n"), STAFF, "품목 수량", "사과 3"]
    new = "\n".join(lines)
    ran = diff(workspace, old, new, ending="docx", new_ending="md")
    assert ran.rules == ["paragraph_changed", "paragraph_added"]


def test_a_document_against_its_pdf(workspace):
    first, second = "The service signs people in with a password", "and keeps them for a day."
    file = io.BytesIO()
    canvas = Canvas(file)
    for line in (first, second.replace("day", "week")):
        canvas.drawString(72, 700, line)
        canvas.showPage()
    canvas.save()
    old = as_docx(f"{first} {second}")
    ran = diff(workspace, old, file.getvalue(), ending="docx", new_ending="pdf")
    assert [item[:2] for item in told(ran)] == [("paragraph_changed", "page 1")]
    assert '"day" → "week"' in ran.output


def test_no_differences_says_what_was_not_compared(workspace):
    picture, document = io.BytesIO(), docx.Document()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    document.add_paragraph("Terms")
    document.add_picture(picture)
    ran = diff(
        workspace, saved(document), "Terms", "--fail-on-diff", ending="docx", new_ending="txt"
    )
    assert (ran.code, ran.rules) == (0, ["not_compared"])
    assert "No differences" in ran.output
    assert "formatting" in ran.output
