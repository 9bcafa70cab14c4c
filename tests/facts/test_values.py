"""Which value stands with a label. A wrong one is worse than none."""

import io
import shutil
import subprocess

import pypdfium2
import pytest
from PIL import Image
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from tests.facts import forms
from tests.pdfs.files import photo, stored

INVOICE = {"상호": "한빛상사", "작성일자": "2026-12-03", "공급가액": 1250000}


def read(workspace, name, contents, columns):
    workspace.make({name: contents})
    return workspace.sayso("inventory", name, "--columns", ",".join(columns))


@pytest.mark.parametrize("layout", [forms.beside, forms.below])
@pytest.mark.parametrize("ending", forms.FORMATS)
def test_a_value_is_found_beside_or_below_its_label(workspace, ending, layout):
    ran = read(workspace, f"a.{ending}", forms.FORMATS[ending](layout()), INVOICE)
    assert ran.data["rows"] == [INVOICE]


@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "utf-16"])
def test_a_value_is_found_after_a_colon(workspace, encoding):
    ran = read(workspace, "a.txt", forms.lines().encode(encoding), INVOICE)
    assert ran.data["rows"] == [INVOICE]


@pytest.mark.parametrize("day", ["2026년 12월 3일", "2026/12/03", "20261203", "3 December 2026"])
def test_a_date_is_one_however_it_is_written(workspace, day):
    ran = read(workspace, "a.txt", forms.lines(day=day), ["작성일자"])
    assert ran.data["rows"] == [{"작성일자": "2026-12-03"}]


@pytest.mark.parametrize(
    ("written", "amount"),
    [
        ("금 1,200,000원정 (₩1,200,000-)", 1_200_000),
        ("일금 삼백만원정 - 3,000,000", 3_000_000),
        ("일금 삼백만원정 (-3,000,000)", -3_000_000),
        ("-3만원", -30_000),
        ("△1.5억원", -150_000_000),
        ("$(1,200.00)", -1_200),
        ("(1,200) USD", -1_200),
        ("1,000 (천원)", None),
        ("1,200(만)", None),
        ("1,200원 (1,300원)", None),
    ],
)
def test_an_amount_keeps_its_sign_and_its_scale(workspace, written, amount):
    ran = read(workspace, "a.txt", f"합계금액: {written}", ["합계금액"])
    assert ran.data["rows"] == [{"합계금액": amount}]


def test_a_date_is_one_under_a_label_that_may_also_have_words(workspace):
    ran = read(workspace, "a.txt", "유효기간: 2026. 10. 4.\n기간: 30일", ["유효기간", "기간"])
    assert ran.data["rows"] == [{"유효기간": "2026-10-04", "기간": "30일"}]


def test_a_title_keeps_the_words_beside_its_date(workspace):
    ran = read(workspace, "a.txt", "제목: 2026.10.04 (긴급 회의)", ["제목"])
    assert ran.data["rows"] == [{"제목": "2026.10.04 (긴급 회의)"}]


def test_a_persons_word_finds_the_label_and_names_it(workspace):
    ran = read(workspace, "a.txt", "Issue Date: 2026-12-03\nAmount: 5", ["date"])
    assert ran.data["rows"] == [{"date": "2026-12-03"}]
    assert ran.data["facts"][0]["label"] == "Issue Date"


@pytest.mark.parametrize("ending", forms.FORMATS)
def test_two_parties_are_ambiguous_until_one_is_named(workspace, ending):
    contents = forms.FORMATS[ending](forms.two_parties())
    ran = read(workspace, f"a.{ending}", contents, ["상호", "공급자.상호", "공급받는자.상호"])
    assert list(ran.data["rows"][0].values()) == [None, "한빛상사", "새롬물산"]
    assert ran.rules == ["fact.ambiguous"]


@pytest.mark.parametrize("layout", [forms.beside, forms.below])
@pytest.mark.parametrize("ending", forms.FORMATS)
def test_a_blank_is_not_filled_with_the_next_label_or_value(workspace, ending, layout):
    ran = read(workspace, f"a.{ending}", forms.FORMATS[ending](layout(firm="")), INVOICE)
    assert ran.data["rows"] == [INVOICE | {"상호": None}]
    assert ran.rules == ["fact.missing"]


def test_taken_is_never_the_time_of_last_change(workspace):
    bare = stored(Image.new("RGB", (8, 8)))
    workspace.make({"a.jpg": photo(), "KakaoTalk_20240102_101112.jpg": bare, "z.jpg": bare})
    ran = workspace.sayso("inventory", ".", "--columns", "taken")
    assert [row["taken"] for row in ran.data["rows"]] == ["2025-05-03", "2024-01-02", None]
    assert ran.rules == ["fact.missing"]


def test_a_file_that_cannot_be_read_is_named(workspace):
    ran = read(workspace, "broken.docx", b"PK\x03\x04 cut off", ["상호"])
    assert ran.data["rows"] == [{"상호": None}]
    assert "broken.docx" in ran.findings[0]["location"]


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
@pytest.mark.parametrize(("name", "format"), [("scan.pdf", "PDF"), ("scan.png", "PNG")])
def test_a_korean_scan_is_read_and_marked_so(workspace, name, format):
    font = subprocess.check_output(["fc-match", "-f", "%{file}", "NanumGothic"], text=True)
    pdfmetrics.registerFont(TTFont("Nanum", font))
    with pypdfium2.PdfDocument(io.BytesIO(forms.as_pdf(forms.beside(), "Nanum"))) as document:
        page = document[0].render(scale=300 / 72).to_pil().convert("L").rotate(0.4, fillcolor=255)
    ran = read(workspace, name, stored(page, format, dpi=(300, 300)), INVOICE)
    assert ran.data["rows"] == [INVOICE]
    assert all(fact["ocr"] for fact in ran.data["facts"])
    assert set(ran.rules) == {"fact.ocr"}


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("Total: $1,080.00 (incl. $180.00 VAT)", "Total"),
        ("Total excl. VAT: $900.00\nTotal incl. VAT: $1,080.00", "Total"),
        ("합계금액: 1,080원 (부가세 180원 포함)", "합계금액"),
    ],
)
def test_a_total_is_the_one_with_its_tax(workspace, written, label):
    assert read(workspace, "a.txt", written, [label]).data["rows"] == [{label: 1080}]
