import io
import re

import openpyxl
import pytest

from tests.office_replace.files import NEW, OLD, excel, leftovers, replace
from tests.support import unzipped, zipped


def load(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)


def orders(book):
    sheet = book.add_worksheet("주문")
    sheet.write_column("A1", [OLD, OLD, 7])
    sheet.write_rich_string("B1", book.add_format({"bold": True}), "한빛", "전자 본사")
    sheet.write_formula("C1", "=A1", None, OLD)
    sheet.write_comment("A1", OLD)
    sheet.data_validation("D1", {"validate": "list", "source": [OLD, "기타"]})
    sheet.set_header("&C한빛&B전자&R&P")
    sheet.insert_textbox("F1", OLD)


def test_cells_notes_lists_headers_and_stored_results(workspace):
    ran, copy = replace(workspace, "a.xlsx", excel(orders), new="R&D")
    sheet = load(copy, data_only=True).active
    assert ran.code == 0
    assert [cell.value for cell in sheet[1]][:3] == ["R&D", "R&D 본사", "R&D"]
    assert sheet["A1"].comment.text == "R&D"
    assert sheet.data_validations.dataValidation[0].formula1 == '"R&D,기타"'
    assert b"&amp;CR&amp;&amp;D&amp;B&amp;R&amp;P" in unzipped(copy)["xl/worksheets/sheet1.xml"]
    assert {"주문!A1", "주문!A2", "주문!B1"} < {hit["place"] for hit in ran.data["hits"]}


def test_inline_text_stays_text_and_macros_survive(workspace):
    data = excel(lambda book: book.add_worksheet().write("A1", OLD), constant_memory=True)
    data = zipped(unzipped(data) | {"xl/vbaProject.bin": b"\0\1macro"})
    _, copy = replace(workspace, "a.xlsm", data, new="=1+1")
    cell = load(copy).active["A1"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert unzipped(copy)["xl/vbaProject.bin"] == b"\0\1macro"


def referring(book):
    first, named = book.add_worksheet("요약"), book.add_worksheet(OLD)
    named.write("A1", 5)
    named.print_area("A1:B2")
    first.write_formula("A1", f"={OLD}!A1+SUM('요약:{OLD}'!B1)")
    first.write_formula("A2", f'=INDIRECT("{OLD}!A1")')
    first.write_formula("A3", f'="{OLD}"&"!"', None, f"{OLD}!")
    first.write_url("A4", f"internal:{OLD}!A1", string="가기")
    chart = book.add_chart({"type": "bar"})
    chart.add_series({"values": f"={OLD}!$A$1:$A$1"})
    first.insert_chart("D1", chart)


def test_formulas_and_sheet_names_are_leftovers_unless_targeted(workspace):
    ran, copy = replace(workspace, "a.xlsx", excel(referring))
    assert (ran.code, copy) == (1, None)
    assert {("요약!A3", "formula"), ("workbook, sheet name", "sheet")} < set(leftovers(ran))


def test_renaming_a_sheet_updates_what_refers_to_it(workspace):
    ran, copy = replace(workspace, "a.xlsx", excel(referring), "--targets", "all", new="Kim's 1")
    book, quoted = load(copy), "'Kim''s 1'!"
    assert (ran.code, book.sheetnames) == (0, ["요약", "Kim's 1"])
    assert [cell.value for cell in book["요약"]["A"]][:3] == [
        f"={quoted}A1+SUM('요약:Kim''s 1'!B1)", f'=INDIRECT("{quoted}A1")', '="Kim\'s 1"&"!"',
    ]  # fmt: skip
    assert book["요약"]["A4"].hyperlink.location == f"{quoted}A1"
    assert quoted.encode() in unzipped(copy)["xl/charts/chart1.xml"]
    assert not any(OLD.encode() in part for part in unzipped(copy).values())


def table(book):
    sheet = book.add_worksheet()
    sheet.add_table("A1:B2", {"name": "T", "columns": [{"header": OLD}, {"header": "기타"}]})
    sheet.write_formula("D1", f"=SUM(T[{OLD}])")


def test_a_table_column_follows_its_header_cell(workspace):
    ran, copy = replace(workspace, "a.xlsx", excel(table), new="새롬 #1")
    sheet = load(copy).active
    assert (ran.code, sheet["A1"].value, sheet["D1"].value) == (0, "새롬 #1", "=SUM(T[새롬 '#1])")
    assert sheet.tables["T"].column_names == ["새롬 #1", "기타"]


@pytest.mark.parametrize(
    ("fill", "new"),
    [
        (referring, "a/b"),
        (referring, "요약"),
        (referring, "가" * 32),
        (table, "기타"),
        (orders, "a,b"),
    ],
)
def test_a_change_that_would_break_the_workbook_makes_no_copy(workspace, fill, new):
    ran, copy = replace(workspace, "a.xlsx", excel(fill), "--targets", "all", new=new)
    assert (ran.code, ran.rules[0], copy, ran.data["hits"]) == (1, "replace.refused", None, [])


def test_a_number_is_a_leftover_only_as_a_whole(workspace):
    data = excel(lambda book: book.add_worksheet("S").write_column("A1", [2024, 120245, "2024년"]))
    ran, copy = replace(workspace, "a.xlsx", data, old="2024", new="2025")
    assert [cell.value for cell in load(copy).active["A"]] == [2024, 120245, "2025년"]
    assert leftovers(ran) == [("S!A1", "number")]


@pytest.mark.parametrize(
    ("part", "xml", "kind"),
    [
        ("xl/pivotCache/pivotCacheDefinition1.xml", f'<d><s v="{OLD}"/></d>', "pivot"),
        ("xl/externalLinks/externalLink1.xml", f"<d><cell><v>{OLD}</v></cell></d>", "external"),
    ],
)
def test_caches_are_leftovers(workspace, part, xml, kind):
    ran, copy = replace(workspace, "a.xlsx", zipped(unzipped(excel(orders)) | {part: xml}))
    assert (ran.code, [found for _, found in leftovers(ran)]) == (1, [kind])
    assert load(copy).active["A1"].value == NEW


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("SUM(old!A1:old!A5)", "SUM('new'!A1:'new'!A5)"),
        ("SUM(old!$A$1:old!$A$5)", "SUM('new'!$A$1:'new'!$A$5)"),
        ("SUM(A1:old!A5)", "SUM(A1:'new'!A5)"),
        ("SUM(S:old!A1)", "SUM('S:new'!A1)"),
        ("★old!A1", "'★new'!A1"),
        ('"Hello old!"', '"Hello new!"'),
        ('INDIRECT("old!"&A1)', "INDIRECT(\"'new'!\"&A1)"),
        ('"old!B2"', "\"'new'!B2\""),
    ],
)
def test_each_way_to_name_a_renamed_sheet(workspace, formula, expected):
    def fill(book):
        first, *_ = map(book.add_worksheet, ("S", "old", "★old"))
        first.write_formula("B1", formula)

    ran, copy = replace(workspace, "a.xlsx", excel(fill), "--targets", "all", old="old", new="new")
    assert (ran.code, load(copy)["S"]["B1"].value) == (0, f"={expected}")


@pytest.mark.parametrize(
    ("old", "name"), [("x", "B\nsales"), (r"x\ns", "Bales"), ("a", "x\nsBles")]
)
def test_a_column_name_on_two_lines(workspace, old, name):
    def fill(book):
        sheet = book.add_worksheet()
        sheet.add_table("A1:A2", {"name": "T", "columns": [{"header": "x\nsales"}]})
        sheet.write_formula("D1", "=SUM(T[x\nsales])")

    parts, part = unzipped(excel(fill)), "xl/tables/table1.xml"
    parts[part] = parts[part].replace(b"&#xA;", b"_x000a_")  # as Excel writes it
    _, copy = replace(workspace, "a.xlsx", zipped(parts), "--regex", old=old, new="B")
    sheet = load(copy).active
    assert (sheet["A1"].value, sheet["D1"].value) == (name, f"=SUM(T[{name}])")
    assert 'name="{}"'.format(name.replace("\n", "_x000a_")) in unzipped(copy)[part].decode()


@pytest.mark.parametrize(
    ("longest", "fill"),
    [
        (32, lambda s, text: s.data_validation("A1", {"validate": "any", "input_title": text})),
        (255, lambda s, text: s.data_validation("A1", {"validate": "any", "input_message": text})),
        (255, lambda s, text: s.add_table("A1:A2", {"columns": [{"header": text}]})),
        (255, lambda s, text: s.set_header(text)),
        (255, lambda s, text: s.write_formula("A1", f'="{text}"')),
        (32_767, lambda s, text: s.write("A1", text)),
    ],
)
def test_a_text_may_not_grow_past_what_excel_opens(workspace, longest, fill):
    data = excel(lambda book: fill(book.add_worksheet(), OLD.ljust(longest, "가")))
    ran, copy = replace(workspace, "a.xlsx", data, "--targets", "all", new=NEW + "주")
    assert (ran.rules[0], copy) == ("replace.refused", None)
    assert replace(workspace, "a.xlsx", data, "--targets", "all")[0].code == 0


@pytest.mark.parametrize("prefix", ["", "x:"])
@pytest.mark.parametrize("inline", [False, True])
def test_far_down_a_long_sheet(workspace, inline, prefix):
    texts = [f"{n:0100}" if n % 2_500 else f"{OLD} {n}" for n in range(1, 7_501)]

    def fill(book):
        sheet = book.add_worksheet("S")
        sheet.write_column("A1", [*texts, "한빛\n전자"])
        sheet.set_footer(f"&C{OLD}")

    parts = unzipped(excel(fill, constant_memory=inline))
    for part in parts.keys() & {"xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"}:
        xml = re.sub(r"(</?)(?=\w)", rf"\1{prefix}", parts[part].decode())
        parts[part] = xml.replace("xmlns=", "xmlns:x=") if prefix else xml
    ran, copy = replace(workspace, "a.xlsx", zipped(parts))
    sheet = load(copy).active
    assert [cell.value for cell in sheet["A"]][:-1] == [t.replace(OLD, NEW) for t in texts]
    assert NEW.encode() in unzipped(copy)["xl/worksheets/sheet1.xml"][-100:]
    assert {"S!A2500", "S!A5000", "S!A7500"} < {hit["place"] for hit in ran.data["hits"]}
    assert leftovers(ran) == [("S!A7501", "text")]
