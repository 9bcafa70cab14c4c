"""What a PDF says by lines, fonts, colours and positions, and not by its text."""

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.design_diff.versions import diff, told
from tests.doc2md.files import convert
from tests.readers.test_pdf import GRID, blocks, pdf, places, table, write

LIVE = (72, 720, "Quote: 500 units.")
LONG = "The parties agree that the price, which is stated in the annex, for the"


def width(text):
    return stringWidth(text, "Helvetica", 10)


def strike(text, words, y=720, above=3):
    start = 72 + width(text.partition(words)[0])
    return lambda canvas: canvas.line(start, y + above, start + width(words), y + above)


def by_hand(content, resources="", page="", catalog="", objects=""):
    return f"""%PDF-1.5
1 0 obj <</Type/Catalog/Pages 2 0 R{catalog}>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Contents 4 0 R{page}
/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>/S 5 0 R>>{resources}>>>> endobj
4 0 obj <</Length {len(content)}>> stream
{content}
endstream endobj
{objects}
trailer <</Root 1 0 R>>
%%EOF""".encode("latin-1")


def text_of(workspace, data):
    return convert(workspace, data, name="a.pdf")[0].strip().split("\n\n")[1:]


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("Price 1,000 won 900 won", "1,000 won", "Price ~~1,000 won~~ 900 won"),
        ("Price 1,000900", "1,000", "Price ~~1,000~~900"),
    ],
)
def test_a_line_through_text_strikes_it_out(workspace, text, words, expected):
    assert blocks(workspace, (72, 720, text), strike(text, words)) == [expected]


@pytest.mark.parametrize("above", [-1.5, 9])
def test_a_line_under_or_over_text_does_not(workspace, above):
    assert blocks(workspace, LIVE, strike(LIVE[2], "500", above=above)) == [LIVE[2]]


def test_a_grid_line_that_passes_a_label_does_not(workspace):
    assert blocks(workspace, (200, 720, "42"), lambda c: c.line(72, 723, 500, 723)) == ["42"]


def test_a_line_across_a_row_strikes_it_out_and_is_no_border(workspace):
    rows = table([["item", "price"], ["desk", "1,250"], ["lamp", "20"]], GRID, colWidths=80)
    assert blocks(workspace, rows, lambda c: c.line(72, 526, 232, 526))[0].splitlines()[2:] == [
        "| ~~desk~~ | ~~1,250~~ |",
        "| lamp | 20 |",
    ]


def test_a_reviewers_strike_counts(workspace):
    mark = "<</Subtype/StrikeOut/Rect[19 97 38 110]/QuadPoints[19 110 38 110 19 97 38 97]>>"
    data = by_hand("BT /F 10 Tf 20 100 Td (500 900) Tj ET", page=f"/Annots[{mark}]")
    assert text_of(workspace, data) == ["~~500~~ 900"]


def test_a_struck_clause_and_a_power_are_differences(workspace):
    old = pdf([LIVE, (72, 600, "is 106")])
    new = pdf([LIVE, strike(LIVE[2], "500"), (72, 600, "is 10"), (93.2, 604, "6", 6)])
    assert [item[2:] for item in told(diff(workspace, old, new, ending="pdf"))] == [
        (LIVE[2], "Quote: ~~500~~ units."),
        ("is 106", "is 10⁶"),
    ]


OLD = "BT /F 10 Tf 20 100 Td (Earlier quote) Tj ET"
LAYER = {
    "resources": "/Properties<</L 6 0 R>>",
    "objects": "6 0 obj <</Type/OCG/Name(Draft)>> endobj",
}
OFF, ON = (f"/OCProperties<</OCGs[6 0 R]/D<</{state}[6 0 R]>>>>" for state in ("OFF", "ON"))
UNSEEN = {
    "cropped": (OLD, {"page": "/CropBox[0 150 300 300]"}),
    "off the page": (OLD.replace("20 100", "400 100"), {}),
    "clipped": (f"q 0 150 300 150 re W n {OLD} Q", {}),
    "unpainted": (f"q 3 Tr {OLD} Q", {}),
    "transparent": (f"q /G gs {OLD} Q", {"resources": "/ExtGState<</G<</ca 0>>>>"}),
    "white": (f"q 1 g {OLD} Q", {}),
    "black on black": (f"10 90 200 30 re f {OLD}", {}),
    "covered": (f"{OLD} q 1 g 10 90 200 30 re f Q", {}),
    "covered, on a turned page": (f"{OLD} 10 90 200 30 re f", {"page": "/Rotate 90"}),
    "tiny": (OLD.replace("10 Tf", "0.3 Tf"), {}),
    "in a layer that is off": (f"/OC/L BDC {OLD} EMC", {**LAYER, "catalog": OFF}),
}
SEEN = {
    "white on black": (f"10 90 200 30 re f q 1 g {OLD} Q", {}),
    "in a frame": (f"{OLD} 10 90 200 30 re S", {}),
    "highlighted": (
        f"{OLD} q /G gs 1 1 0 rg 10 90 200 30 re f Q",
        {"resources": "/ExtGState<</G<</BM/Multiply>>>>"},
    ),
    "drawn again over its cover": (f"{OLD} q 1 g 10 90 200 30 re f Q {OLD}", {}),
    "in a layer that is on": (f"/OC/L BDC {OLD} EMC", {**LAYER, "catalog": ON}),
}


def with_live_text(content, settings):
    return by_hand(f"BT /F 10 Tf 20 250 Td (Quote for today) Tj ET {content}", **settings)


@pytest.mark.parametrize("case", UNSEEN.values(), ids=UNSEEN)
def test_text_that_no_reader_sees_is_marked_hidden(workspace, case):
    expected = ["Quote for today", "(hidden: Earlier quote)"]
    assert text_of(workspace, with_live_text(*case)) == expected


@pytest.mark.parametrize("case", SEEN.values(), ids=SEEN)
def test_text_that_is_seen_is_not(workspace, case):
    assert text_of(workspace, with_live_text(*case)) == ["Quote for today", "Earlier quote"]


def test_the_invisible_text_of_a_scan_is_its_text(workspace):
    def scanned(canvas):
        canvas.drawImage(ImageReader(Image.new("RGB", (3, 3), "grey")), 60, 700, 200, 50)
        canvas.drawString(72, 720, "recognised", mode=3)

    assert "recognised" in blocks(workspace, scanned)


def test_unseen_text_can_be_left_out(workspace):
    data = with_live_text(*UNSEEN["white"])
    text, ran = convert(workspace, data, "--skip-hidden", name="a.pdf")
    assert ("Earlier" in text, places(ran)) == (False, [("loss.hidden", "a.pdf: page 1")])


@pytest.mark.parametrize(
    ("font", "code", "stated", "expected"),
    [
        ("SymbolMT", "m", "F06D", "5μg"),
        ("SymbolMT", "m", "006D", "5μg"),
        ("SymbolMT", "m", "00D7", "5×g"),
        ("ABCDEF+Wingdings-Regular", "m", "F0FE", "5☑g"),
        ("Wingdings", "m", "00FC", "5✓g"),
        ("BAAAAA+OpenSymbol", "m", "006D", "5\ufffdg"),
        ("BAAAAA+OpenSymbol", "m", "03BC", "5μg"),
    ],
)
def test_a_symbol_font_gives_its_symbols(workspace, font, code, stated, expected):
    letters = f"1 beginbfchar <{ord(code):02X}> <{stated}> endbfchar"
    objects = (
        f"5 0 obj <</Subtype/Type1/BaseFont/{font}/FirstChar 109/LastChar 109/Widths[600]"
        f"/ToUnicode 6 0 R>> endobj 6 0 obj <</Length {len(letters)}>> stream\n{letters}\n"
        "endstream endobj"
    )
    content = f"BT /F 10 Tf 20 100 Td (5) Tj /S 10 Tf ({code}) Tj /F 10 Tf (g) Tj ET"
    assert text_of(workspace, by_hand(content, objects=objects)) == [expected]


@pytest.mark.parametrize(("code", "marker"), [("w", "-"), ("r", "- ❒"), ("F", "- ☞")])
def test_a_bullet_in_a_symbol_font_starts_an_item(workspace, code, marker):
    letters = f"1 beginbfchar <{ord(code):02X}> <F0{ord(code):02X}> endbfchar"
    objects = (
        f"5 0 obj <</Subtype/Type1/BaseFont/Wingdings/FirstChar 70/LastChar 119"
        f"/Widths[{'600 ' * 50}]"
        f"/ToUnicode 6 0 R>> endobj 6 0 obj <</Length {len(letters)}>> stream\n{letters}\n"
        "endstream endobj"
    )
    content = " ".join(
        f"BT /S 10 Tf 20 {y} Td ({code}) Tj /F 10 Tf 14 0 Td ({text}) Tj ET"
        for y, text in ((112, "Order toner"), (100, "Call Kim"))
    )
    items = f"{marker} Order toner\n{marker} Call Kim"
    assert text_of(workspace, by_hand(content, objects=objects)) == [items]


@pytest.mark.parametrize(
    ("head", "tail", "rest", "expected"),
    [
        ("long", "term", "", "long-term"),
        ("cost", "effective", "", "cost-effective"),
        ("adjust", "ment", "", "adjustment"),
        ("ware", "house", "of the warehouse", "warehouse"),
    ],
)
def test_a_hyphen_that_ends_a_line_stays_unless_it_breaks_a_word(
    workspace, head, tail, rest, expected
):
    (text,) = blocks(workspace, (72, 720, f"{LONG} {head}-"), (72, 708, f"{tail} {rest}"))
    assert text == f"{LONG} {expected} {rest}".strip()


def test_a_typesetters_hyphen_goes(workspace):
    page = lambda canvas: canvas.setCreator("LaTeX"), (72, 720, f"{LONG} ef-"), (72, 708, "fects")
    assert blocks(workspace, *page) == [f"{LONG} effects"]


def test_numbers_to_the_right_of_their_headings_keep_an_empty_column(workspace):
    def statement(canvas):
        for x, name in ((60, "Details"), (330, "Debit"), (410, "Credit"), (490, "Balance")):
            write(canvas, x, 750, name)
        for row, amount in enumerate(("45.10", "1,800.00", "8.00"), 1):
            write(canvas, 60, 750 - 16 * row, "Refund")
            canvas.drawRightString(472, 750 - 16 * row, amount)
            canvas.drawRightString(552, 750 - 16 * row, "954.90")

    assert blocks(workspace, statement)[0].splitlines()[2:] == [
        f"| Refund |  | {amount} | 954.90 |" for amount in ("45.10", "1,800.00", "8.00")
    ]


def test_a_table_that_goes_on_has_no_row_of_data_for_a_header(workspace):
    pages = [["item", "price"], ["desk", "1,250"]], [["lamp", "20"], ["rug", "5"]]
    first, second = ([table(rows, GRID)] for rows in pages)
    text, ran = convert(workspace, pdf(first, [(72, 700, "Lighting"), *second]), name="a.pdf")
    assert "|  |  |\n| --- | --- |\n| lamp | 20 |" in text
    assert places(ran) == [("loss.layout", "a.pdf: page 2")]


def test_a_guessed_space_in_korean_is_named_and_hides_no_word_from_a_search(workspace):
    line = "공급자는 주문한 날부터 삼십 일 안에 물품을 납품하고 위약"
    _, ran = convert(workspace, pdf([(72, 720, line), (72, 706, "금을 낸다.")]), name="a.pdf")
    assert places(ran) == [("loss.layout", "a.pdf: page 1")]
    assert workspace.sayso("grep", "보증", "a.pdf").findings == []
