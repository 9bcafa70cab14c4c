"""What a file says is found however it is stored, so `--lacks` never gives it up."""

import io
from email.message import EmailMessage

import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from tests.doc2md.files import PNG, docx, paragraph, picture
from tests.office_replace.files import excel, word

TWINS = [
    ("Baker's Yard", "Baker’s\xa0Yard"),
    ("Baker’s", "Baker's"),
    ("2-14 days", "2‑14 days"),
    ("penalty", "pen\xadalty"),
    ("위약금", "위\u200b약금"),
    ("(주)한빛", "㈜한빛"),
    ("㈜한빛", "(주)한빛"),
    ("시·도", "시ㆍ도"),
    ("ABC 12", "ＡＢＣ　１２"),
    ("office", "oﬃce"),
    ("5μg", "5㎍"),
]
FORMATS = {
    "a.txt": str,
    "a.docx": word,
    "a.xlsx": lambda text: excel(lambda book: book.add_worksheet().write(0, 0, text)),
}


def pdf(*pages):
    pdfmetrics.registerFont(UnicodeCIDFont("HYSMyeongJo-Medium"))
    canvas = Canvas(file := io.BytesIO())
    for lines in pages:
        canvas.setFont("HYSMyeongJo-Medium", 11)
        for number, line in enumerate(lines):
            canvas.drawString(72, 700 - 15 * number, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def mail(text):
    message = EmailMessage()
    message.set_content(text, cte="base64")
    return message.as_bytes()


def judged(workspace, name, data, text):
    """How often grep finds `text`, and whether the file is said to lack it."""
    workspace.make({name: data})
    lacking = workspace.sayso("find", "--lacks", text).data["total"]
    return workspace.sayso("grep", text).data["total"], bool(lacking)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(("typed", "written"), TWINS)
def test_a_twin_is_found_and_shown_as_written(workspace, name, typed, written):
    assert judged(workspace, name, FORMATS[name](f"at {written}."), typed) == (1, False)
    [match] = workspace.sayso("grep", typed).data["matches"]
    assert match["text"].split() == f"at {written}.".split()


@pytest.mark.parametrize(
    ("name", "data", "text"),
    [
        ("a.pdf", pdf(["계약을 어기면 위약", "금을 낸다"]), "위약금"),
        ("a.pdf", pdf(["계약을 어기면 위"], ["약금을 낸다"]), "위약금"),
        ("a.pdf", pdf(["a fee for long-", "term storage"]), "long-term"),
        ("a.pdf", pdf(["a fee for stor-", "age of goods"]), "storage"),
        ("a.pdf", pdf(["to Acme", "Corp only"]), "Acme Corp"),
        ("a.txt", "to Acme\r\n  Corp only", "Acme Corp"),
        ("a.txt", "어기면 위약\n금을 낸다".encode("cp949"), "위약금"),
        ("a.txt", "Иван,Москва\nПётр,Тверь\n".encode("cp1251"), "москва"),
        ("a.txt", "\u1112\u1161\u11ab빛", "한빛"),
        ("a.html", "<p>Baker&#8217;s <b>Ya</b>rd</p>", "Baker's Yard"),
        ("a.json", '["\\uc704\\uc57d\\uae08"]', "위약금"),
        ("a.eml", mail("위약금 안내"), "위약금"),
        ("mail.txt", mail("위약금 안내"), "위약금"),
        ("a.rtf", r"{\rtf1 \u-14588?\u-14979?\u-20984?}", "위약금"),
        ("scan0001", pdf(["위약금 안내"]), "위약금"),
        ("a.docx.bak", word("위약금"), "위약금"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_found_once(workspace, name, data, text):
    assert judged(workspace, name, data, text) == (1, False)


@pytest.mark.parametrize(
    ("name", "data", "text"),
    [
        ("a.pdf", pdf(["상위 약관을 따른다"]), "위약"),
        ("a.csv", "서울\n시청\n", "서울시"),
        ("a.txt", "10² and ①", "102"),
        ("a.txt", "it's", "’"),
    ],
    ids=range(4),
)
def test_another_text_is_not_it(workspace, name, data, text):
    assert judged(workspace, name, data, text) == (0, True)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("scan.docx", docx(paragraph(picture("image")), image=PNG)),
        ("joined.txt", "회의 기록입니다\n".encode() * 20 + "서울".encode("cp949")),
        ("a.eml", b"Content-Type: application/pdf\n\nxx"),
    ],
    ids=range(3),
)
def test_what_could_not_be_read_is_never_lacking(workspace, name, data):
    assert judged(workspace, name, data, "서울") == (0, False)
    ran = workspace.sayso("grep", "서울")
    assert (ran.rules, "1 file not searched" in ran.output) == (["search.skipped"], True)


def test_a_word_too_short_to_show_its_encoding_is_never_lacking(workspace):
    assert not judged(workspace, "a.txt", "사진".encode("cp949"), "사진")[1]
