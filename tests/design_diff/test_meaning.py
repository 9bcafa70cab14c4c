"""No change is hidden by how it is written, and no spelling passes for a change."""

import json

import docx as word
import pytest

from tests.design_diff.versions import diff, diff_rows, told
from tests.doc2md.files import docx, paragraph, run
from tests.readers.test_pdf import pdf
from tests.sheets.books import book
from tests.support import saved


def priced(value, code="General", *, look=None, as_form=False):
    def fill(workbook, sheet):
        style = workbook.add_format({"num_format": code, **(look or {})})
        sheet.write_row("A1", ["Author:", "Kim"] if as_form else ["item", "price"])
        sheet.write("A2", "desk", workbook.add_format(look or {}))
        sheet.write("B2", value, style)
        sheet.write_row("A3", ["Version:", 3] if as_form else ["lamp", 7])

    return book(fill)


def changes(ran):
    return [item[2:] for item in told(ran)]


@pytest.mark.parametrize("as_form", [False, True])
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("$#,##0.00", "[$€-407]#,##0.00", [("$1250.5", "€1250.5")]),
        ('0" kg"', '0" lb"', [("1250.5 kg", "1250.5 lb")]),
        ('0"원"', '0"천원"', [("1250.5원", "1250.5천원")]),
        ("General", "$0", [("1250.5", "$1250.5")]),
        ('0"원"', '0,"천원"', []),
        ("General", '#,##0"원"', []),
        ("#,##0;▲#,##0", "0.00_);[Red](0.00)", []),
        ("$#,##0", '_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)', []),
    ],
)
def test_a_formats_unit_is_part_of_the_value(workspace, old, new, expected, as_form):
    books = (priced(1250.5, code, as_form=as_form) for code in (old, new))
    assert changes(diff(workspace, *books, ending="xlsx")) == expected


def test_the_page_shows_a_changed_unit(workspace):
    workspace.make({"a.xlsx": priced(5, '0" kg"'), "b.xlsx": priced(5, '0" lb"')})
    assert (
        "<ins>lb</ins>" in workspace.sayso("design-diff", "a.xlsx", "b.xlsx", "-f", "html").stdout
    )


def test_a_struck_row_is_the_same_row_with_changed_cells(workspace):
    ran = diff(workspace, priced(50), priced(50, look={"font_strikeout": True}), ending="xlsx")
    assert changes(ran) == [("desk", "~~desk~~"), ("50", "~~50~~")]
    assert ran.findings[1]["message"].endswith("(struck out)")


def test_a_number_that_became_text_is_noted(workspace):
    ran = diff(workspace, priced(50), priced("50"), ending="xlsx")
    assert (ran.rules, "number → text" in ran.output) == (["spelling_differs"], True)


@pytest.mark.parametrize(
    ("value", "code", "written", "differs"),
    [
        (1250.5, "0.00", "1250.50", False),
        (1250.5, "$#,##0.00", '"$1,250.50"', False),
        (1250.5, "$#,##0.00", "1250.5", False),
        (5, '0.0" kg"', "5.0 kg", False),
        (1, "0.000", "1.000", False),
        (-500, "#,##0;▲#,##0", "▲500", False),
        (0.15, "0%", "15%", False),
        (1, "General", "1.000", True),
        (-500, "General", "▲500", True),
        (1250.567, "0.00", "1250.57", True),
        (5, "$0", "€5", True),
        (5, "$0", "5원", True),
        (4524, "General", "04524", True),
        ("1.1", "General", "1.10", True),
    ],
)
def test_a_workbook_against_its_export(workspace, value, code, written, differs):
    export = f"item,price\ndesk,{written}\nlamp,7\n"
    ran = diff(workspace, priced(value, code), export, ending="xlsx", new_ending="csv")
    assert ran.data["differences"] == differs


@pytest.mark.parametrize(
    ("old", "new", "other"),
    [("1.000", "1", "7"), ("▲500", "-500", "7"), ("▲5", "△5", "7"), ("1,000", "1000", "2,5")],
)
def test_a_spelling_with_two_readings_is_a_difference(workspace, old, new, other):
    tables = (f"item;qty\nbolt;{value}\nnut;{other}\n" for value in (old, new))
    assert changes(diff(workspace, *tables)) == [(old, new)]


@pytest.mark.parametrize("ending", ["json", "jsonl"])
@pytest.mark.parametrize(
    ("old", "new"),
    [(True, "true"), (10, "10"), (None, ""), ([], None), ({}, []), ([1], ["1"]), (0, False)],
)
def test_a_json_type_is_a_difference(workspace, ending, old, new):
    def written(value):
        records = [{"id": "a", "v": value}, {"id": "b", "v": 1}]
        return json.dumps(records) if ending == "json" else "\n".join(map(json.dumps, records))

    ran = diff(workspace, written(old), written(new), ending=ending)
    assert changes(ran) == [(json.dumps(old), json.dumps(new))]


def test_null_is_not_a_missing_key_and_a_number_is_its_value(workspace):
    old, new = '[{"id":"a","v":null},{"id":"b","v":1.10}]', '[{"id":"a"},{"id":"b","v":1.1}]'
    assert changes(diff(workspace, old, new, ending="json")) == [("null", "")]


@pytest.mark.parametrize("name", ["code", "id", "코드", "level"])
def test_codes_that_run_1_2_3_are_keys(workspace, name):
    old, new = (f"{name},meaning/{rows}" for rows in ("1,OK/2,Timeout", "1,OK/2,Busy/3,Timeout"))
    assert changes(diff_rows(workspace, old, new)) == [("Timeout", "Busy"), ("", "3 | Timeout")]


def test_a_shifted_running_number_is_noted(workspace):
    ran = diff_rows(workspace, "No,item/1,pen/2,ink", "No,item/1,pen/2,pad/3,ink")
    assert ran.rules == ["row_added", "renumbered"]
    assert "ink: 2 → 3" in ran.findings[1]["message"]


@pytest.mark.parametrize("in_table", [False, True])
@pytest.mark.parametrize(
    ("look", "expected"),
    [
        ("<w:strike/>", "limit 10~~6~~"),
        ('<w:vertAlign w:val="superscript"/>', "limit 10⁶"),
        ("<w:vanish/>", "limit 10(hidden: 6)"),
        ("<w:b/>", None),
    ],
)
def test_marks_in_a_document_are_differences(workspace, look, expected, in_table):
    def written(look):
        line = paragraph(run("limit 10") + run("6", look))
        rows = [(paragraph("a"), paragraph("b")), (paragraph("c"), line)]
        cells = "".join(f"<w:tr><w:tc>{a}</w:tc><w:tc>{b}</w:tc></w:tr>" for a, b in rows)
        return docx(f"<w:tbl>{cells}</w:tbl>" if in_table else line)

    ran = diff(workspace, written(""), written(look), ending="docx")
    assert changes(ran) == ([("limit 106", expected)] if expected else [])


def test_a_raised_ordinal_is_no_difference(workspace):
    raised = docx(paragraph(run("1") + run("st", '<w:vertAlign w:val="superscript"/>')))
    assert changes(diff(workspace, docx(paragraph("1st")), raised, ending="docx")) == []


@pytest.mark.parametrize(("old", "new"), [("- 500", "500"), ("rooms 1 5", "rooms 15")])
def test_between_pdfs_no_sign_or_gap_of_a_number_is_dropped(workspace, old, new):
    assert told(diff(workspace, pdf([(72, 720, old)]), pdf([(72, 720, new)]), ending="pdf"))


def test_a_change_far_into_a_long_text_is_in_both_values(workspace):
    def written(end):
        document = word.Document()
        document.add_paragraph("clause " * 400 + end)
        return saved(document)

    ((old, new),) = changes(diff(workspace, written("buyer"), written("seller"), ending="docx"))
    assert (old[-5:], new[-6:]) == ("buyer", "seller")


@pytest.mark.parametrize(
    ("rows", "doubt"),
    [("lamp,red\nrug,wool,blue", "short_rows"), ('lamp,"tin,red\nrug,wool",blue', "stray_quote")],
)
def test_a_row_that_may_be_misread_is_noted(workspace, rows, doubt):
    text = f"item,made of,colour\ndesk,oak,brown\n{rows}\n"
    workspace.make({"1.csv": text, "2.csv": text.replace("oak", "ash")})
    ran = workspace.sayso("design-diff", "1.csv", "2.csv")
    notes = [(f["location"], f["field"], f["actual"]) for f in ran.findings[1:]]
    assert (ran.data["differences"], notes) == (1, [("1.csv", doubt, "3"), ("2.csv", doubt, "3")])
