"""Tables in each style of ruling, what is no table, and what runs over a page's end."""

import io
import random
import re

import pytest
from reportlab import platypus
from reportlab.graphics import renderPDF
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.shapes import Drawing

from tests.doc2md.files import convert
from tests.readers.test_pdf import GRID, KOREAN, blocks, pdf, table, write

ALL, TOP, BOTTOM = ((0, 0), (-1, -1)), ((0, 0), (-1, 0)), ((0, -1), (-1, -1))
THREE_LINES = [
    ("LINEABOVE", *TOP, 1, "black"),
    ("LINEBELOW", *TOP, 0.5, "black"),
    ("LINEBELOW", *BOTTOM, 1, "black"),
]
STYLES = {
    "grid": GRID,
    "none": [],
    "three lines": THREE_LINES,
    "across": [("LINEBELOW", *ALL, 0.5, "black")],
    "down": [*THREE_LINES, ("LINEBEFORE", (1, 0), (-1, -1), 0.5, "black")],
    "walls in the header": [("GRID", *TOP, 0.5, "black"), ("LINEBELOW", *ALL, 0.5, "black")],
    "boxed header": [("GRID", *TOP, 0.5, "black")],
    "open header": [("GRID", (0, 1), (-1, -1), 0.5, "black")],
    "open labels": [("GRID", (1, 0), (-1, -1), 0.5, "black")],
    "under the figures": [("LINEBELOW", (1, 0), (-1, -1), 0.5, "black")],
    "stripes": [("ROWBACKGROUNDS", *ALL, ["lightgrey", None])],
}
SALES = [
    ["Region", "Sales", "Cost"],
    ["North coast", "1,200", "90"],
    ["South", "87", "1,045"],
    ["East", "5", "12"],
    ["West", "310", "7"],
]
KOREAN_SALES = [
    ["지역", "매출", "비용"],
    *([name, *row[1:]] for name, row in zip("동서남북", SALES[1:], strict=True)),
]
SENTENCE = "The supplier delivers the goods within thirty days of the order date and sends the"


def cells(text):
    lines = [line for line in text.splitlines() if line.startswith("|") and "---" not in line]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def markdown(workspace, *pages):
    return convert(workspace, pdf(*pages), name="a.pdf")[0]


def long_table(rows, style, repeat):
    def margins(canvas, document):
        write(canvas, 72, 810, "Stock list", 9)
        write(canvas, 280, 30, f"- {document.page} -", 9)

    flowable = platypus.Table(rows, style=style, repeatRows=repeat, colWidths=110)
    document = platypus.SimpleDocTemplate(file := io.BytesIO())
    document.build([flowable], onFirstPage=margins, onLaterPages=margins)
    return file.getvalue()


@pytest.mark.parametrize("rows", [SALES, KOREAN_SALES], ids=["English", "Korean"])
@pytest.mark.parametrize("style", STYLES)
def test_a_table_is_the_same_however_it_is_ruled(workspace, style, rows):
    look = [("ALIGN", (1, 0), (-1, -1), "RIGHT"), ("FONT", *ALL, KOREAN)]
    page = [(72, 640, SENTENCE), table(rows, STYLES[style] + look, colWidths=90), (72, 470, "End.")]
    assert cells(markdown(workspace, page)) == rows


@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
@pytest.mark.parametrize("style", ["none", "three lines", "across", "down"])
def test_the_lines_of_a_wrapped_cell_are_one_cell(workspace, style, align):
    rows = [
        ["Item", "Use", "Price"],
        ["Paper", "For the printers on the second floor of the annex", "1,500"],
        ["Black toner for the large copier", "Spare", "90"],
        ["Desk", "For the new colleague in Sales", "320"],
        ["Lamp", "Spare", "12"],
    ]
    wrapped = [[platypus.Paragraph(text) for text in row] for row in rows]
    drawn = table(wrapped, [*STYLES[style], ("VALIGN", *ALL, align)], colWidths=110)
    assert cells(markdown(workspace, [drawn]).replace("<br>", " ")) == rows


def test_a_name_over_a_group_of_columns_is_part_of_each_name(workspace):
    rows = [["", "Sales", "", "Cost", ""], ["Region", "Plan", "Actual", "Plan", "Actual"]]
    rows += [[name, "10", "20", "30", "40"] for name in ("North", "South")]
    style = [THREE_LINES[0], THREE_LINES[2], ("LINEBELOW", (0, 1), (-1, 1), 0.5, "black")]
    style += [("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0)), ("ALIGN", *ALL, "CENTER")]
    assert cells(markdown(workspace, [table(rows, style, colWidths=70)]))[0] == [
        "Region", "Sales / Plan", "Sales / Actual", "Cost / Plan", "Cost / Actual",
    ]  # fmt: skip


def test_a_typewritten_table_loses_its_dots_and_dashes(workspace):
    lines = ["-" * 32, "Region          Sales      Cost", "-" * 32]
    lines += [f"{name:.<12}{sales:>9}{cost:>10}" for name, sales, cost in SALES[2:]]
    page = [(72, 700 - 12 * at, line, 10, "Courier") for at, line in enumerate(lines)]
    (only,) = blocks(workspace, *page)
    assert cells(only) == [SALES[0], *SALES[2:]]


def test_a_korean_name_that_is_spread_out_is_one_column(workspace):
    rows = [["품     명", "금     액"], ["토너", "36,000"], ["책상", "9,000"]]
    drawn = table(rows, [*THREE_LINES, ("FONT", *ALL, KOREAN)], colWidths=120)
    assert cells(markdown(workspace, [drawn])) == [["품 명", "금 액"], *rows[1:]]


def test_a_caption_and_a_source_inside_the_frame_are_no_rows(workspace):
    rows = [["Table 1. Sales", "", ""], *SALES, ["Source: our books", "", ""]]
    drawn = table(rows, [*GRID, ("SPAN", *TOP), ("SPAN", *BOTTOM)])
    caption, found, source = blocks(workspace, drawn)
    assert (caption, cells(found), source) == (rows[0][0], SALES, rows[-1][0])


def test_a_blank_form_is_still_a_table(workspace):
    rows = [SALES[0], *[["", "", ""]] * 12]
    assert cells(markdown(workspace, [table(rows, GRID, colWidths=90)])) == rows


@pytest.mark.parametrize(
    "rows",
    [
        [("[1]", "Smith, A study of things"), ("[2]", "Jones, Another"), ("[3]", "Kim, More")],
        [("F(z)", "=", "1 - exp(w)"), ("f(z)", "=", "w exp(w)")],
        [("제1조", "목적을 정한다."), ("제2조", "범위를 정한다."), ("제3조", "용어를 정한다.")],
        [("1", "Aims", "1"), ("1.1", "Scope", "2"), ("2", "Methods", "7"), ("3", "Results", "14")],
    ],
)
def test_references_clauses_equations_and_contents_are_no_tables(workspace, rows):
    page = [
        (x, 700 - 14 * at, text)
        for at, row in enumerate(rows)
        for x, text in zip((72, 130, 500), row, strict=False)
    ]
    assert not cells(markdown(workspace, page))


def test_columns_of_prose_between_two_lines_are_no_table(workspace):
    lines = [
        (x, 700 - 12 * n, "some words that fill the whole of a column")
        for x in (72, 320)
        for n in range(9)
    ]
    rules = [lambda canvas, y=y: canvas.line(72, y, 520, y) for y in (715, 595)]
    assert not cells(markdown(workspace, lines + rules))


def test_a_bar_chart_is_no_table(workspace):
    chart = VerticalBarChart()
    chart.width, chart.height, chart.data = 350, 150, [[12, 47, 33, 8, 25], [20, 31, 9, 44, 15]]
    chart.barLabelFormat, chart.barLabels.nudge = "%d", 8
    chart.valueAxis.visibleGrid = chart.categoryAxis.visibleGrid = True
    text = markdown(
        workspace, [lambda canvas: renderPDF.draw(Drawing(400, 200, chart), canvas, 72, 400)]
    )
    assert "47" in text
    assert not cells(text)


@pytest.mark.parametrize("seed", range(12))
def test_no_ruling_loses_or_repeats_a_word(workspace, seed):
    pick = random.Random(seed)
    spots = [
        (x, y) for y in range(700, 300, -13) for x in range(60, 500, 55) if pick.random() < 0.7
    ]
    words = [
        (x, y, f"{number}.5" if x > 200 else f"w{number}.5") for number, (x, y) in enumerate(spots)
    ]
    ys = pick.sample(range(710, 300, -13), 5)
    xs = [55, 500, *pick.sample(range(110, 500, 55), seed % 3)] if seed % 2 else []
    lines = [(55, y, 500, y) for y in ys] + [(x, min(ys), x, max(ys)) for x in xs]
    text = markdown(workspace, [*words, lambda canvas: canvas.lines(lines)])
    assert sorted(re.findall(r"w?\d+\.5", text)) == sorted(word[2] for word in words)


@pytest.mark.parametrize("repeat", [0, 1])
@pytest.mark.parametrize("style", ["grid", "none", "across"])
def test_a_table_over_three_pages_is_one(workspace, style, repeat):
    rows = [["Item", "Count", "Price"], *([f"Part {n}", str(n), f"{n}.50"] for n in range(100))]
    text, ran = convert(workspace, long_table(rows, STYLES[style], repeat), name="a.pdf")
    assert (cells(text), text.count("| --- | --- | --- |"), ran.findings) == (rows, 1, [])
    assert re.findall(r"Stock list|- \d -", text) == ["Stock list", "- 1 -"]
    assert "> **Header:** Stock list" in text


@pytest.mark.parametrize("header", [[], [["Item", "Count", "Remark"]]], ids=["bare", "repeated"])
@pytest.mark.parametrize(
    ("rest", "is_rest"),
    [(["", "", "of the order"], True), (["", "9", "in all"], False), (["Nut", "", "none"], False)],
)
def test_the_rest_of_a_row_is_no_row(workspace, header, rest, is_rest):
    upper = [["Item", "Count", "Remark"], ["Bolt", "4", "none"], ["Pin", "5", "within a week"]]
    last = ["Rod", "6", "none"]

    def at(y, rows):
        def draw(canvas):
            flowable = platypus.Table(rows, style=GRID, colWidths=110)
            flowable.wrapOn(canvas, 500, 500)
            flowable.drawOn(canvas, 72, y)

        return [draw]

    rows = cells(markdown(workspace, at(72, upper), at(700, [*header, rest, last])))
    if is_rest:
        assert rows == [*upper[:2], ["Pin", "5", "within a week<br>of the order"], last]
    else:
        assert rows == [*upper, rest, last]


def test_combine_takes_every_row_and_places_keep_their_pages(workspace):
    rows = [["Item", "Count"], *([f"Part {n}x", str(n)] for n in range(100))]
    workspace.make({"a.pdf": long_table(rows, GRID, 1), "b.csv": "Item,Count\nBolt,7\n"})
    assert workspace.sayso("combine", "a.pdf", "b.csv", "-o", "all.csv").code == 0
    assert len((workspace.root / "all.csv").read_text("utf-8").splitlines()) == 102
    assert "page 3" in workspace.sayso("grep", "Part 99x", "a.pdf").stdout
    assert "Part 99x" in workspace.sayso("cat", "a.pdf", "--pages", "3").stdout


def test_tables_with_other_headers_stay_apart(workspace):
    other = [["Branch", "Staff", "Rooms"], *SALES[1:]]
    text = markdown(workspace, *([table(rows, GRID, colWidths=90)] for rows in (SALES, other)))
    assert text.count("| --- | --- | --- |") == 2


@pytest.mark.parametrize(("end", "joined"), [("", True), (" bill.", False)])
def test_a_sentence_runs_on_past_a_footnote_and_the_page_number(workspace, end, joined):
    first = [(72, 112, SENTENCE), (72, 100, SENTENCE + end), (72, 75, "A footnote.", 7)]
    second = [(72, 760, "invoice at once.")]
    text = markdown(workspace, [*first, (290, 30, "1")], [*second, (290, 30, "2")])
    assert ("sends the invoice at once." in text) == joined
    assert text.count("invoice at once.") == 1


def test_what_differs_between_pages_is_no_running_header(workspace):
    pages = [[(72, 800, f"Invoice {number}"), (72, 700, "Thanks.")] for number in (101, 102, 103)]
    assert re.findall(r"(?m)^Invoice \d+", markdown(workspace, *pages)) == [p[0][2] for p in pages]
