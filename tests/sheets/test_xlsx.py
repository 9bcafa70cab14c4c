from datetime import date

import openpyxl
import pytest

from tests.sheets.books import MAIN, book, convert, with_parts, with_rows, with_sheet
from tests.support import saved, unzipped


def test_values_read_as_excel_displays_them(workspace):
    def fill(workbook, sheet):
        sheet.write_row("A1", ["항목", "값"])
        cells = [("우편", 1234, "00000"), ("경과", 1.5, "[h]:mm"), ("날짜", 46023, 31)]
        for row, (name, value, code) in enumerate(cells, 1):
            sheet.write(row, 0, name)
            sheet.write(row, 1, value, workbook.add_format({"num_format": code}))
        sheet.write_row("A5", ["국가", "NA"])
        sheet.write("A6", "오류")
        sheet.write_formula("B6", "=1/0", None, "#DIV/0!")
        sheet.write_row("A7", ["여부", True])

    text, ran = convert(workspace, book(fill))
    assert ran.findings == []
    assert text.endswith(
        "| 항목 | 값 |\n| --- | --- |\n| 우편 | 01234 |\n| 경과 | 36:00 |\n"
        "| 날짜 | 2026년 01월 01일 |\n| 국가 | NA |\n| 오류 | #DIV/0! |\n| 여부 | TRUE |\n"
    )


def test_1904_dates_have_the_right_year(workspace):
    data = book(
        lambda _, sheet: sheet.write("A1", date(2021, 1, 1)),
        date_1904=True,
        default_date_format="yyyy-mm-dd",
    )
    assert "2021-01-01" in convert(workspace, data)[0]


def test_a_formula_with_no_known_result_is_shown_and_warned_of(workspace):
    workbook = openpyxl.Workbook()
    workbook.active.append([2, "=SQRT(A1)"])
    text, ran = convert(workspace, saved(workbook))
    assert "=SQRT(A1)" in text
    assert [(f["rule_id"], f["location"]) for f in ran.findings] == [
        ("loss.formula_value", "book.xlsx: Sheet!B1")
    ]


def test_the_zero_that_stands_in_for_a_result_is_not_believed(workspace):
    text, ran = convert(workspace, book(lambda _, sheet: sheet.write_row("A1", [2, "=A1+75"])))
    assert "77" in text
    assert ran.rules == []


def test_a_filled_down_formula_is_its_own_in_each_row(workspace):
    rows = (
        '<row r="1"><c r="B1"><f t="shared" ref="B1:B2" si="0">SQRT(A1)+$C$1</f><v>5</v></c></row>'
        '<row r="2"><c r="B2"><f t="shared" si="0"/></c></row>'
    )
    assert "=SQRT(A2)+\\$C\\$1" in convert(workspace, with_rows(rows))[0]


def test_titles_merged_headers_and_two_tables(workspace):
    def fill(_, sheet):
        sheet.merge_range("B2:D2", "분기 실적")
        sheet.merge_range("B3:B4", "지점")
        sheet.merge_range("C3:D3", "1분기")
        sheet.write_row("C4", ["매출", "이익"])
        sheet.merge_range("B5:B6", "서울")
        sheet.write_row("C5", [10, 1])
        sheet.write_row("C6", [20, 2])
        sheet.write_row("B8", ["품목", "수량"])
        sheet.write_url("B9", "https://example.com/a", string="사과")
        sheet.write("C9", 3)

    assert convert(workspace, book(fill))[0] == (
        "## Sheet: 매출\n\n분기 실적\n\n"
        "| 지점 | 1분기 / 매출 | 1분기 / 이익 |\n| --- | --- | --- |\n"
        "| 서울 | 10 | 1 |\n|  | 20 | 2 |\n\n"
        "| 품목 | 수량 |\n| --- | --- |\n| [사과](https://example.com/a) | 3 |\n"
    )


def test_what_lies_around_the_cells_is_kept(workspace):
    def fill(workbook, sheet):
        sheet.write_column("A1", [1, 2, 3])
        sheet.write_comment("A2", "확인 필요", {"author": "검토"})
        sheet.insert_textbox("C3", "글상자의 글")
        sheet.insert_button("H1", {"caption": "단추의 글"})
        sheet.data_validation("A3", {"validate": "any", "input_message": "숫자만"})
        sheet.set_header("&L&B대외비&R&P / &N")
        chart = workbook.add_chart({"type": "bar"})
        chart.add_series({"values": "=매출!$A$1:$A$3"})
        chart.set_title({"name": "월별 추이"})
        workbook.add_chartsheet("차트").set_chart(chart)

    text, _ = convert(workspace, book(fill))
    for piece in (
        "Comment at A2 (검토):** 확인 필요", "Text box at C3:** 글상자의 글", "단추의 글", "숫자만",
        "대외비", "[page] / [pages]", "## Sheet: 차트", "월별 추이",
    ):  # fmt: skip
        assert piece in text


def test_a_thread_is_not_repeated_by_its_stand_in(workspace):
    def fill(_, sheet):
        sheet.write_comment("A1", "[Threaded comment] 첫 글")

    data, listing = book(fill), "xl/worksheets/_rels/sheet1.xml.rels"
    link = '<Relationship Id="t" Type="x/threadedComment" Target="../thread.xml"/></Relationships>'
    links = unzipped(data)[listing].decode()
    posts = "".join(
        f'<threadedComment ref="A1"><text>{post}</text></threadedComment>'
        for post in ("첫 글", "답글")
    )
    parts = {listing: links.replace("</Relationships>", link), "xl/thread.xml": f"<a>{posts}</a>"}
    text, _ = convert(workspace, with_parts(data, parts))
    assert (text.count("첫 글"), text.count("답글")) == (1, 1)


def hiding(workbook, sheet):
    for row, cells in enumerate([["품목", "원가", "수량"], ["사과", 71, 3], ["비밀", 72, 4]]):
        sheet.write_row(row, 0, cells)
    sheet.write_comment("A3", "비밀 메모")
    sheet.set_row(2, options={"hidden": True})
    sheet.set_column("B:B", options={"hidden": True})
    other = workbook.add_worksheet("숨김")
    other.write("A1", "비밀 시트")
    other.hide()


def test_hidden_parts_are_kept_and_marked(workspace):
    text, _ = convert(workspace, book(hiding))
    for piece in ("원가 (hidden)", "비밀 (hidden)", "숨김 (hidden)", "비밀 시트", "비밀 메모"):
        assert piece in text


def test_hidden_parts_can_be_skipped(workspace):
    text, ran = convert(workspace, book(hiding), "--skip-hidden")
    assert "| 사과 |  | 3 |" in text
    assert "비밀" not in text
    assert set(ran.rules) == {"loss.hidden"}


def test_a_long_table_streams_whole_and_what_follows_is_not_lost(workspace):
    def fill(_, sheet):
        sheet.write_row(0, 0, ["번호", "이름"])
        for row in range(1, 7_001):
            sheet.write_row(row + (row > 5_000), 0, [row, f"이름{row}"])
        sheet.write(7_002, 5, "옆의 메모")

    text, _ = convert(workspace, book(fill))
    assert text.count("| --- |") == 1
    assert text.count("| 이름") == 7_001
    assert text.endswith("| 7000 | 이름7000 |\n\n옆의 메모\n")


def test_the_far_corner_makes_no_huge_table(workspace):
    def fill(_, sheet):
        for cell in ("A1", "XFD1", "XFD1048576"):
            sheet.write(cell, cell)

    assert convert(workspace, book(fill))[0] == "## Sheet: 매출\n\nA1\n\nXFD1\n\nXFD1048576\n"


PLAIN = (
    f'<worksheet xmlns="{MAIN}"><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c>'
    '<c r="B1" t="inlineStr"><is><t>R&amp;D</t></is></c></row>'
    '<row r="2"><c r="A2"><v>1.5</v></c><c r="B2"><v>7</v></c></row></sheetData></worksheet>'
)
SPELLINGS = {
    "plain": PLAIN,
    "prefixed": PLAIN.replace("<", "<x:").replace("<x:/", "</x:").replace("xmlns", "xmlns:x"),
    "indented": PLAIN.replace("><", ">\n  <"),
    "single quotes": PLAIN.replace('"', "'"),
    "no addresses": PLAIN.replace(' r="A1"', "").replace(' r="B2"', "").replace(' r="2"', ""),
    "attributes in another order": PLAIN.replace('r="A1" t="s"', 't="s" r="A1"'),
    "rich text": PLAIN.replace(
        "<t>R&amp;D</t>", "<r><t>R&amp;</t></r><r><t>D</t></r><rPh><t>x</t></rPh>"
    ),
    "cdata": PLAIN.replace("R&amp;D", "<![CDATA[R&D]]>"),
    "escaped": PLAIN.replace("R&amp;D", "_x0052_&#38;D"),
    "utf-16": ('<?xml version="1.0" encoding="UTF-16"?>' + PLAIN).encode("utf-16"),
}


@pytest.mark.parametrize("xml", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_of_the_xml_reads_alike(workspace, xml):
    text, _ = convert(workspace, with_sheet(xml))
    assert text == "## Sheet: 매출\n\n| 공유 | R&D |\n| --- | --- |\n| 1.5 | 7 |\n"


BROKEN = {
    "cut short": PLAIN[:-60],
    "no such string": PLAIN.replace("<v>0</v>", "<v>9</v>"),
    "no such column": PLAIN.replace("B2", "ZZZ2"),
    "no such row": PLAIN.replace('r="2"', 'r="2000000"'),
    "an entity": '<!DOCTYPE a [<!ENTITY e "x">]>' + PLAIN.replace("&amp;", "&e;"),
    "not xml": "nothing",
}


@pytest.mark.parametrize("xml", BROKEN.values(), ids=BROKEN)
def test_a_broken_sheet_is_an_error_and_not_half_a_result(workspace, xml):
    text, ran = convert(workspace, with_sheet(xml))
    assert (text, ran.code, ran.rules) == (None, 2, ["input.damaged"])
