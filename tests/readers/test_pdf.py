import io
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from PIL import Image
from reportlab import platypus
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from sayso.documents.model import Source
from sayso.documents.pieces import text_of
from sayso.documents.read import open_document
from tests.doc2md.files import convert

KOREAN = "HYSMyeongJo-Medium"
pdfmetrics.registerFont(UnicodeCIDFont(KOREAN))
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]


def pdf(*pages, **settings):
    """A page is a list of lines (x, y, text and maybe size and font) and functions that draw."""
    canvas = Canvas(file := io.BytesIO(), **settings)
    for page in pages:
        for item in page:
            item(canvas) if callable(item) else write(canvas, *item)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def write(canvas, x, y, text, size=10, font=None):
    canvas.setFont(font or ("Helvetica" if text.isascii() else KOREAN), size)
    canvas.drawString(x, y, text)


def table(rows, style, **settings):
    def draw(canvas):
        flowable = platypus.Table(rows, style=style, **settings)
        flowable.wrapOn(canvas, 500, 500)
        flowable.drawOn(canvas, 72, 500)

    return draw


def scan(*page, turn=0):
    image = pypdfium2.PdfDocument(pdf(page))[0].render(3).to_pil().rotate(turn, fillcolor="white")
    return [lambda canvas: canvas.drawImage(ImageReader(image), 0, 0, 595, 842)]


def blocks(workspace, *page):
    return convert(workspace, pdf(page), name="a.pdf")[0].strip().split("\n\n")[1:]


def places(ran):
    return [(finding["rule_id"], finding["location"]) for finding in ran.findings]


def test_headings_paragraphs_and_lists(workspace):
    first, second = "The supplier delivers the goods within thirty days of the", "order date."
    assert blocks(
        workspace,
        (72, 780, "Contract", 20),
        (72, 750, "Delivery", 14),
        (72, 720, first),
        (72, 708, second),
        (72, 696, "1. Goods"),
        (90, 684, "- Paper"),
    ) == ["# Contract", "## Delivery", f"{first} {second}", "1. Goods\n   - Paper"]


def test_a_korean_sentence_that_wraps_before_its_last_syllable_is_no_list_item(workspace):
    line = "공급자는 주문한 날부터 삼십 일 안에 물품을 납품하여야 한"
    assert blocks(workspace, (72, 720, line), (72, 706, "다. 끝")) == [f"{line}다. 끝"]


def test_a_power_does_not_join_its_number(workspace):
    assert blocks(workspace, (72, 720, "is 10"), (93.2, 724, "6", 6)) == ["is 10<sup>6</sup>"]


@pytest.mark.parametrize("by_row", [False, True])
def test_two_columns_are_read_one_after_the_other(workspace, by_row):
    words = "some words that fill the whole of a column"
    lines = [(x, 700 - 12 * n, f"{words} {x}.{n}x") for x in (72, 320) for n in range(6)]
    drawn = sorted(lines, key=lambda line: -line[1]) if by_row else lines
    text = " ".join(blocks(workspace, *drawn))
    assert text == " ".join(line[2] for line in lines)


def test_a_title_under_the_columns_comes_after_both(workspace):
    lines = [(x, 700 - 12 * n, "words that fill a column") for x in (72, 320) for n in range(4)]
    assert blocks(workspace, *lines, (72, 645, "Next", 14), (72, 630, "wide " * 18))[-2] == "# Next"


@pytest.mark.parametrize("sides", ["GRID", "INNERGRID"])
def test_merged_and_nested_cells_keep_their_columns(workspace, sides):
    inner = platypus.Table([["in", "side"]], style=GRID)
    rows = [["across", "", "sum"], ["down", "a", "10"], ["", "b", inner]]
    style = [(kind, (0, 0), (-1, -1), 0.5, "black") for kind in (sides, "LINEABOVE", "LINEBELOW")]
    style += [
        ("SPAN", (0, 0), (1, 0)),
        ("SPAN", (0, 1), (0, 2)),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    assert blocks(workspace, table(rows, style, rowHeights=40))[0].splitlines() == [
        "| across |  | sum |",
        "| --- | --- | --- |",
        "| down | a | 10 |",
        "|  | b | <table><tr><td>in</td><td>side</td></tr></table> |",
    ]


def test_a_table_without_lines_keeps_its_empty_cells(workspace):
    rows = [["Item", "Count", "Price"], ["pen", "", "1,500"], ["ink", "12", ""]]
    assert blocks(workspace, table(rows, []))[0].splitlines()[2:] == [
        "| pen |  | 1,500 |",
        "| ink | 12 |  |",
    ]


def test_a_page_set_sideways_reads_in_order(workspace):
    page = [lambda canvas: canvas.rotate(90), (72, -100, "first"), (72, -140, "second")]
    assert blocks(workspace, *page) == ["first", "second"]


def test_comments_form_values_links_and_pictures(workspace):
    def extras(canvas):
        canvas.textAnnotation("검토 바랍니다", (0, 0, 20, 20))
        canvas.acroForm.textfield(name="name", value="Kim")
        canvas.acroForm.checkbox(name="agreed", checked=True)
        canvas.linkURL("https://example.com", (70, 715, 100, 732))
        canvas.drawImage(ImageReader(Image.new("RGB", (3, 3), "red")), 72, 600, 50, 50)

    link, picture, comment, form = blocks(workspace, (72, 720, "site"), extras)
    assert link == "[site](https://example.com)"
    assert Image.open(workspace.root / "out" / picture[4:-1]).getpixel((0, 0)) == (255, 0, 0)
    assert comment == "> **Comment:** 검토 바랍니다"
    assert form == "> **Form:** name: Kim\n>\n> agreed: ☑ Yes"


def test_a_button_gives_its_caption_and_not_the_text_under_it(workspace):
    data = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[4 0 R]/DA(/Helv 10 Tf)>>>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Annots[4 0 R]/Contents 5 0 R>> endobj
4 0 obj <</Subtype/Widget/FT/Btn/Ff 65536/T(b)/Rect[10 10 150 50]/MK<</CA(Send it)>>>> endobj
5 0 obj <</Length 36>> stream
BT /F 10 Tf 20 12 Td (beneath) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
%%EOF"""
    text, _ = convert(workspace, data, name="a.pdf")
    assert text.strip().split("\n\n")[1:] == ["beneath", "> **Form:** [Send it]"]


@pytest.mark.parametrize(
    ("good", "bad"), [(b"/FlateDecode", b"/Flate\xffecode"), (b"/Height 3 ", b"/Height 60000000 ")]
)
def test_a_broken_or_vast_picture_is_a_loss_and_the_text_converts(workspace, good, bad):
    picture = ImageReader(Image.new("RGB", (3, 3), "red"))
    page = [(72, 720, "text"), lambda canvas: canvas.drawImage(picture, 72, 600, 50, 50)]
    data = pdf(page, pageCompression=0).replace(good, bad)
    text, ran = convert(workspace, data, name="a.pdf")
    assert "text" in text
    assert places(ran) == [("loss.picture", "a.pdf: page 1")]


@pytest.mark.parametrize("seed", range(8))
def test_no_layout_loses_or_repeats_a_word(workspace, seed):
    pick = random.Random(seed)
    spots = pick.sample([(x, y) for x in range(40, 540, 45) for y in range(60, 780, 14)], 250)
    words = [(x, y, f"w{number}x", pick.choice([7, 10])) for number, (x, y) in enumerate(spots)]
    xs, ys = (sorted(pick.sample(range(30, end, 10), 6)) for end in (560, 800))
    text = " ".join(blocks(workspace, *words, lambda canvas: canvas.grid(xs, ys)))
    assert sorted(re.findall(r"w\d+x", text)) == sorted(word[2] for word in words)


def test_without_tesseract_a_scanned_page_is_named_and_the_others_convert(workspace, monkeypatch):
    monkeypatch.setenv("PATH", "")
    data = pdf([(72, 720, "typed")], scan((72, 720, "scanned")))
    text, ran = convert(workspace, data, name="a.pdf")
    assert "typed" in text
    assert places(ran) == [("loss.scanned_page", "a.pdf: page 2")]
    assert "Install Tesseract" in ran.findings[0]["suggestion"]


def test_a_garbled_page_is_named_and_not_printed(workspace, monkeypatch):
    monkeypatch.setenv("PATH", "")
    data = pdf([(72, 720, "typed")], [(72, 720, "secret words", 10, "Courier")])
    names = b" ".join(b"/g%d" % code for code in range(97, 123))  # which name no letter
    font = b"/BaseFont /Courier /Encoding "
    data = data.replace(font + b"/WinAnsiEncoding", font + b"<</Differences[97 %s]>>" % names)
    text, ran = convert(workspace, data, name="a.pdf")
    assert text == "<!-- page 1 -->\n\ntyped\n\n<!-- page 2 -->\n"
    assert places(ran) == [("loss.garbled_text", "a.pdf: page 2")]


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_a_crooked_scan_gives_its_table(workspace):
    rows = [["Product", "Amount"], ["Printer paper", "1,500"], ["Black toner", "6,000"]]
    picture = scan(table(rows, GRID, colWidths=150, rowHeights=26), turn=1)
    data = pdf([*picture, (72, 800, "접수됨")])
    text, ran = convert(workspace, data, name="a.pdf")
    assert "| Printer paper | 1,500 |\n| Black toner | 6,000 |" in text
    assert text.count("접수됨") == 1
    assert places(ran) == [("loss.ocr", "a.pdf: page 1")]


def test_a_password_is_named(workspace):
    ran = workspace.make({"a.pdf": pdf([], encrypt="secret")}).sayso("doc2md", "a.pdf")
    assert (ran.code, ran.rules) == (2, ["input.encrypted"])


def test_threads_may_read_at_once(workspace):
    workspace.make({f"{n}.pdf": pdf(*[[(72, 720, f"file {n}")]] * 10) for n in range(8)})

    def text(number):
        with open_document(Source(f"{number}.pdf", "a.pdf")) as document:
            return text_of(document.blocks).splitlines()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(text, range(8))) == [[f"file {n}"] * 10 for n in range(8)]


def test_a_list_item_is_found_with_its_number(workspace):
    workspace.make({"a.pdf": pdf([(72, 700, "(사) 한빛협회")])})
    assert workspace.sayso("grep", "(사) 한빛협회", "a.pdf").data["total"] == 1


@pytest.mark.parametrize(("old", "new"), [("1,200", "- 1,200"), ("3. 15", "4. 15")])
def test_what_starts_a_cell_is_part_of_its_value(workspace, old, new):
    for name, value in (("a.pdf", old), ("b.pdf", new)):
        rows = [["item", "value"], ["rent", value], ["food", "7"]]
        workspace.make({name: pdf([table(rows, GRID)])})
    findings = workspace.sayso("design-diff", "a.pdf", "b.pdf").findings
    assert [(finding["expected"], finding["actual"]) for finding in findings] == [(old, new)]


def test_a_lone_digit_in_a_font_that_has_only_its_hangul(workspace):
    lines = [(72, 700, "수량 품목"), (72, 600, "7", 10, KOREAN), (72, 500, "비고 없음")]
    assert "7" in " ".join(blocks(workspace, *lines))
