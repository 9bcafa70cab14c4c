import copy
import datetime

import pytest
from lxml import etree
from pptx import Presentation
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Cm

from tests.doc2md.files import convert, relationships, xml
from tests.support import saved, unzipped, zipped

BULLETS, COMPARISON, BLANK = 1, 4, 6


@pytest.fixture
def deck():
    return Presentation()


def add_slide(deck, layout=BLANK):
    return deck.slides.add_slide(deck.slide_layouts[layout])


def add_text(shapes, text, left, top, width=4, height=1):
    box = shapes.add_textbox(Cm(left), Cm(top), Cm(width), Cm(height))
    box.text_frame.text = text
    return box


def lines(workspace, deck, *options):
    data = deck if isinstance(deck, bytes) else saved(deck)
    text, _ = convert(workspace, data, *options, name="a.pptx")
    return [line for line in text.splitlines() if line.strip(">")]


def test_title_inherited_bullets_and_notes(workspace, deck):
    slide = add_slide(deck, BULLETS)
    slide.shapes.title.text = "분기 실적"
    slide.placeholders[1].text = "매출\n국내"
    slide.placeholders[1].text_frame.paragraphs[1].level = 1
    slide.notes_slide.notes_text_frame.text = "천천히"
    expected = ["## Slide 1: 분기 실적", "- 매출", "  - 국내", "> **Notes:** 천천히"]
    assert lines(workspace, deck) == expected


def test_automatic_numbers(workspace, deck):
    box = add_text(add_slide(deck).shapes, "a\nb\nc", 1, 1)
    for line, depth in zip(box.text_frame.paragraphs, (0, 1, 0), strict=True):
        line.level = depth
        settings = line._p.get_or_add_pPr()
        kind = "circleNumDbPlain" if depth else "arabicPeriod"
        etree.SubElement(settings, settings.tag.replace("pPr", "buAutoNum"), type=kind)
    assert lines(workspace, deck)[1:] == ["1. a", "   - ① b", "2. c"]


def test_slides_come_in_the_order_of_the_show(workspace, deck):
    for text in ("나중", "먼저"):
        add_text(add_slide(deck).shapes, text, 1, 1)
    order = deck.slides._sldIdLst
    order.append(order[0])
    assert lines(workspace, deck) == ["## Slide 1", "먼저", "## Slide 2", "나중"]


def test_shapes_are_read_by_position_and_groups_stay_together(workspace, deck):
    shapes = add_slide(deck).shapes
    add_text(shapes, "맺음", 1, 16, width=22)
    add_text(shapes, "오른쪽 위", 14, 4)
    group = shapes.add_group_shape().shapes
    add_text(group, "왼쪽 아래", 1, 6)
    add_text(group, "왼쪽 위", 1, 4)
    add_text(shapes, "오른쪽 아래", 14, 6)
    add_text(shapes, "머리", 1, 1, width=22)
    expected = ["머리", "왼쪽 위", "왼쪽 아래", "오른쪽 위", "오른쪽 아래", "맺음"]
    assert lines(workspace, deck)[1:] == expected


def test_placeholders_take_their_places_from_the_layout(workspace, deck):
    slide = add_slide(deck, COMPARISON)
    for index, text in enumerate(("왼쪽 제목", "왼쪽", "오른쪽 제목", "오른쪽"), 1):
        slide.placeholders[index].text = text
    slide.shapes._spTree.append(slide.placeholders[1]._element)
    assert lines(workspace, deck)[1:] == ["왼쪽 제목", "- 왼쪽", "오른쪽 제목", "- 오른쪽"]


def test_merged_table(workspace, deck):
    table = add_slide(deck).shapes.add_table(2, 3, 0, 0, Cm(9), Cm(2)).table
    table.cell(0, 0).merge(table.cell(0, 1))
    table.cell(0, 0).text, table.cell(0, 2).text, table.cell(1, 2).text = "가로", "합계", "10"
    assert lines(workspace, deck)[1::2] == ["| 가로 |  | 합계 |", "|  |  | 10 |"]


def test_chart_values_are_shown_in_their_formats(workspace, deck):
    data = CategoryChartData(number_format="0.0%")
    data.categories = [datetime.date(2024, 1, 5), datetime.date(2024, 2, 5)]
    data.add_series("이익률", [None, 0.125])
    chart = add_slide(deck).shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, Cm(9), Cm(9), data).chart
    chart.chart_title.text_frame.text = "추이"
    chart.value_axis.axis_title.text_frame.text = "비율"
    assert lines(workspace, deck)[1:] == [
        "> **Chart:** 추이",
        "> 비율",
        "> |  | 이익률 |",
        "> | --- | --- |",
        "> | 2024-01-05 |  |",
        "> | 2024-02-05 | 12.5% |",
    ]


def test_chart_categories_on_two_levels(workspace, deck):
    data = CategoryChartData()
    year = data.add_category("2024년")
    year.add_sub_category("상반기")
    data.add_series("매출", [7])
    add_slide(deck).shapes.add_chart(XL_CHART_TYPE.LINE, 0, 0, Cm(9), Cm(9), data)
    assert lines(workspace, deck)[-1] == "> | 2024년 / 상반기 | 7 |"


def test_scatter_series_keep_their_own_x_values(workspace, deck):
    data = XyChartData()
    data.add_series("가").add_data_point(1, 10)
    data.add_series("나").add_data_point(2, 20)
    add_slide(deck).shapes.add_chart(XL_CHART_TYPE.XY_SCATTER, 0, 0, Cm(9), Cm(9), data)
    assert {"> | 1 | 10 |", "> | 2 | 20 |"} <= set(lines(workspace, deck))


def test_hidden_slides_and_shapes_are_marked_or_named(workspace, deck):
    hidden = add_slide(deck)
    hidden._element.set("show", "0")
    add_text(hidden.shapes, "초안", 1, 1)
    add_text(add_slide(deck).shapes, "가림", 1, 1)._element[0][0].set("hidden", "1")
    expected = ["## Slide 1 (hidden)", "초안", "## Slide 2", "> **Hidden shape:** 가림"]
    assert lines(workspace, deck) == expected
    text, ran = convert(workspace, saved(deck), "--skip-hidden", name="a.pptx")
    assert text == "## Slide 2\n"
    assert [f["location"] for f in ran.findings] == ["a.pptx: slide 1", "a.pptx: slide 2"]


def test_text_that_the_master_prints_comes_once(workspace, deck):
    box = add_text(add_slide(deck).shapes, "대외비", 1, 1)._element
    deck.slide_master.shapes._spTree.append(copy.deepcopy(box))
    box.getparent().remove(box)
    add_slide(deck)
    assert lines(workspace, deck) == ["## Slide 1", "## Slide 2", "> **Slide master:** 대외비"]


def test_classic_and_modern_comments(workspace, deck):
    def body(text):
        return f"<x:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></x:txBody>"

    add_slide(deck)
    parts = unzipped(saved(deck))
    reply = f"<x:replyLst><x:reply>{body('답글')}</x:reply></x:replyLst>"
    parts["ppt/old.xml"] = xml("x:cmLst", "<x:cm><x:text>예전 메모</x:text></x:cm>")
    parts["ppt/new.xml"] = xml("x:cmLst", f"<x:cm>{reply}{body('새 메모')}</x:cm>")
    links = {"comments1": "../old.xml", "comments2": "../new.xml"}
    parts["ppt/slides/_rels/slide1.xml.rels"] = relationships(links)
    expected = [f"> **Comment:** {text}" for text in ("예전 메모", "새 메모", "답글")]
    assert lines(workspace, zipped(parts))[1:] == expected
