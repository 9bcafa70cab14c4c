"""Documents of any length, made the way their programs write them."""

import datetime
import random

import docx
import pptx
import xlsxwriter
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Cm
from reportlab import platypus
from reportlab.lib.styles import getSampleStyleSheet

KOREAN = "계약 납품 검수 대금 지급 기한 변경 품질 분기 실적 매출 계획 담당 부서 (주)한빛 2024년"
ENGLISH = (
    "contract delivery payment term change quality warranty quarter sales plan team review 2024"
)
COLUMNS = "번호 코드 품목 일자 수량 단가 금액 할인율 담당 비고"


def _writer(vocabulary):
    choose, words = random.Random(1).choices, vocabulary.split()
    return lambda count: " ".join(choose(words, k=count))


def make_docx(path, pages):
    """A page is a heading, five paragraphs of mixed runs, three list items and a table."""
    say, document = _writer(KOREAN), docx.Document()
    heading, item = document.styles["Heading 1"], document.styles["List Number"]
    for _ in range(pages):
        document.add_paragraph(say(3), heading)
        for _ in range(5):
            paragraph = document.add_paragraph()
            for words, bold in ((20, None), (2, True), (25, None)):
                run = paragraph.add_run(say(words) + " ")
                run.bold, run.font.name = bold, "맑은 고딕"
        for _ in range(3):
            document.add_paragraph(say(8), item)
        for row in document.add_table(4, 4).rows:
            for cell in row.cells:
                cell.text = say(2)
    document.save(path)


def make_pptx(path, slides):
    """Each slide has bullets and notes; every third a table, and every tenth a chart."""
    say, deck = _writer(KOREAN), pptx.Presentation()
    for number in range(slides):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = say(3)
        slide.placeholders[1].text = "\n".join(say(9) for _ in range(5))
        slide.notes_slide.notes_text_frame.text = say(30)
        if number % 3 == 0:
            table = slide.shapes.add_table(4, 4, Cm(1), Cm(12), Cm(12), Cm(5)).table
            for cell in table.iter_cells():
                cell.text = say(2)
        if number % 10 == 0:
            data = CategoryChartData()
            data.categories = ["1분기", "2분기", "3분기", "4분기"]
            data.add_series(say(1), [number, 20, 35, 41])
            slide.shapes.add_chart(XL_CHART_TYPE.LINE, Cm(14), Cm(12), Cm(10), Cm(5), data)
    deck.save(path)


def make_xlsx(path, cells):
    """Ten columns of codes, text, dates and formatted numbers."""
    say, number = _writer(KOREAN), random.Random(2).randint
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("주문")
        for column, code in ((3, "yyyy-mm-dd"), (5, "#,##0"), (6, "₩#,##0"), (7, "0.0%")):
            sheet.set_column(column, column, None, book.add_format({"num_format": code}))
        sheet.write_row(0, 0, COLUMNS.split())
        first_day = (datetime.date(2024, 1, 1) - datetime.date(1899, 12, 30)).days
        for row in range(1, cells // 10):
            amount, price = number(1, 99), number(1, 9_999) * 100
            values = [row, f"P-{number(1, 9_999):04}", say(2), first_day + number(0, 365), amount]
            values += [price, amount * price, number(0, 300) / 1000, say(1), say(3)]
            sheet.write_row(row, 0, values)


def make_pdf(path, pages):
    """A page is a heading, five paragraphs and a ruled table."""
    say, styles, story = _writer(ENGLISH), getSampleStyleSheet(), []
    for _ in range(pages):
        story.append(platypus.Paragraph(say(3), styles["Heading1"]))
        story += [platypus.Paragraph(say(60), styles["BodyText"]) for _ in range(5)]
        cells = [[say(2) for _ in range(4)] for _ in range(4)]
        story.append(platypus.Table(cells, style=[("GRID", (0, 0), (-1, -1), 0.5, "black")]))
        story.append(platypus.PageBreak())
    platypus.SimpleDocTemplate(str(path)).build(story)
