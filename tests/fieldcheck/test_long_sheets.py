"""A long sheet is read by columns, and gives what reading it cell by cell gives."""

import random
from datetime import datetime

import pytest

from sayso.documents.model import Source
from sayso.documents.tables import read_tables
from tests.sheets.books import book, with_parts
from tests.support import unzipped

ROWS = 9_000
NUMBERS = [0, 7, -7, 4524, 0.5, -0.000012, 1234.5, 0.1 + 0.2, 1e21, 123456789.123456, 45490.75]
TEXTS = ["김민준", " a ", "R&D <1>", "_x0041_", "a_b", "두\n줄", "007", "\uf0e0", " "]
STYLES = [
    {},
    {"num_format": "00000"},
    {"num_format": "yyyy-mm-dd"},
    {"num_format": "#,##0.00"},
    {"num_format": "@"},
    {"font_strikeout": True},
    {"font_name": "Symbol"},
]


def fill_at_random(workbook, sheet, merges):
    chance = random.Random(1)
    styles = [workbook.add_format(style) for style in STYLES]

    def anything(row, column, kind, style):
        if kind < 2:
            sheet.write(row, column, chance.choice([NUMBERS, TEXTS][kind]), style)
        elif kind == 2:
            sheet.write_formula(row, column, "=1+1", style, chance.choice([2, "둘", "#N/A"]))
        elif kind == 3:
            sheet.write(row, column, chance.choice([True, None, datetime(2024, 1, 5, 9)]), style)
        else:
            sheet.write_rich_string(row, column, styles[5], "900", "1000")

    sheet.write_row(1, 1, ["번호", *(f"열{at}" for at in range(10))])
    for row in range(2, ROWS):
        if row % 2_000 == 2:  # other habits from here on
            usual = [(chance.randrange(4), chance.choice(styles)) for _ in range(10)]
        if row > 4_000 and chance.random() < 0.01:
            continue
        sheet.write(row, 1, f"A{row}")
        for column, (kind, style) in enumerate(usual, 2):
            if chance.random() < 0.003:
                anything(row, column, chance.randrange(5), chance.choice(styles))
            elif chance.random() < 0.9:
                anything(row, column, kind, style)
    if merges:
        sheet.merge_range(ROWS, 2, ROWS + 1, 2, "함께")
        sheet.write_column(ROWS, 1, ["B1", "B2"])
    sheet.write(ROWS + 3, 20, "멀리")


@pytest.mark.parametrize(
    ("options", "merges"),
    [({}, False), ({}, True), ({"in_memory": False, "constant_memory": True}, False)],
    ids=["shared strings", "merged cells", "inline strings"],
)
def test_every_kind_of_cell_reads_the_same(tmp_path, options, merges):
    path = tmp_path / "a.xlsx"
    path.write_bytes(book(lambda *made: fill_at_random(*made, merges), **options))

    def read(view):
        tables = read_tables(Source(str(path), path.name), view=view)
        return [(t.header, [(at, list(cells)) for at, cells in t.rows], t.below) for t in tables]

    by_columns = read("stored")
    assert len(by_columns[0][1]) > 0.9 * ROWS
    assert by_columns == read("kept")


def orders(change=lambda xml: xml):
    def fill(workbook, sheet):
        postcode = workbook.add_format({"num_format": "00000"})
        sheet.write_row(0, 0, ["코드", "우편번호", "수량"])
        for row in range(1, 12_000):
            sheet.write(row, 0, f"A{row}")
            sheet.write(row, 1, 4524, None if row == 11_000 else postcode)
            sheet.write_formula(row, 2, f"=B{row + 1}", None, 3)

    data, part = book(fill), "xl/worksheets/sheet1.xml"
    return with_parts(data, {part: change(unzipped(data)[part])})


RULES = r"fields: {우편번호: {pattern: '\d{5}'}, 수량: {type: number}}"


def test_a_far_cell_is_found_with_its_format_and_its_filled_down_formula(found):
    def filled_down(xml):
        xml = xml.replace(b"<f>B9000</f>", b'<f t="shared" ref="C9000:C11500" si="0">LN(B9000)</f>')
        return xml.replace(b"<f>B11500</f><v>3</v>", b'<f t="shared" si="0"/><v>0</v>')

    assert found(orders(filled_down), RULES, name="a.xlsx", keys=["actual"]) == [
        ("매출!B11001", "4524"),
        ("매출!C11500", "=LN(B11500)"),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'<row r="9000"', b'<row r="8000"'), (b"<v>9000</v>", b"<v>90000</v>")],
    ids=["a row out of order", "a string that is not there"],
)
def test_damage_far_down_is_refused(check, old, new):
    ran = check(orders(lambda xml: xml.replace(old, new)), RULES, name="a.xlsx")
    assert [finding["rule_id"] for finding in ran.findings] == ["input.damaged"]
