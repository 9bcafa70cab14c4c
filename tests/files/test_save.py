"""Any table, findings or differences as a workbook, CSV or page."""

import csv
import os
from datetime import datetime

import openpyxl
import pytest

from sayso.session import Session


def rows(path, sheet=0):
    return [list(row) for row in openpyxl.load_workbook(path).worksheets[sheet].values]


def test_a_listing_is_saved_whole_with_real_values(workspace):
    workspace.make({f"d/{number:03}.pdf": "12345" for number in range(250)} | {"d/=1+1.pdf": ""})
    then = datetime(2024, 3, 5, 14, 30)
    os.utime("d/000.pdf", (then.timestamp(), then.timestamp()))
    before = workspace.tree()
    assert workspace.sayso("save", "ls d --offset 7", "--dry-run").data["rows"] == 251
    assert workspace.tree() == before
    workspace.sayso("save", "ls d")
    sheet = openpyxl.load_workbook("d - Files.xlsx").active
    header, first, *_, last = sheet.rows
    assert [cell.value for cell in first] == ["000.pdf", then, 5, "PDF", "000.pdf", "/d"]
    assert (last[0].value, last[0].data_type) == ("=1+1.pdf", "s")
    assert (sheet.max_row, sheet.freeze_panes) == (252, "A2")
    assert header[2].value == "Size (bytes)" and header[2].font.b and not first[2].font.b
    assert workspace.sayso("save", "ls d").data["path"] == "/d - Files (2).xlsx"
    workspace.sayso("undo")
    workspace.sayso("undo")
    assert workspace.tree() == before


def test_a_search_is_saved_with_every_match_and_what_it_could_not_read(workspace):
    workspace.make({"a.txt": "=x()\n" * 9, "b.docx": b"PK\x03\x04broken"})
    assert workspace.sayso("save", "grep x", "-o", "out/m").rules == ["search.skipped"]
    assert rows("out/m.xlsx")[1:] == [["a.txt", f"line {n}", "=x()"] for n in range(1, 10)]
    assert any("b.docx" in note for [note] in rows("out/m.xlsx", 1))
    workspace.sayso("save", "grep x a.txt", "-o", "m.CSV")
    with open("m.CSV", encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[:2] == [
            ["File", "Place", "Text"],
            ["a.txt", "line 1", "'=x()"],
        ]


def test_findings_are_saved_and_are_no_failure_of_saving(demo):
    check = ["fieldcheck", "Expenses/경비내역.xlsx"]
    places = [finding["location"] for finding in demo.sayso(*check).findings]
    ran = demo.sayso("save", " ".join(check) + " --max-findings 1", "--lang", "ko")
    assert (ran.code, ran.findings) == (0, [])
    assert len(places) > 1
    assert [row[1] for row in rows("경비내역 - 검사 결과.xlsx")[1:]] == places


def test_differences_are_saved_as_a_table_or_their_own_page(workspace):
    workspace.make({"a.md": "We pay 100 won.", "b.md": "We pay 120 won."})
    workspace.sayso("save", "design-diff a.md b.md")
    assert rows("a - Differences.xlsx")[1][4:6] == ["We pay 100 won.", "We pay 120 won."]
    workspace.sayso("save", "design-diff a.md b.md", "--as", "html")
    own = workspace.sayso("design-diff", "a.md", "b.md", "-f", "html").stdout
    assert workspace.tree()["a - Differences.html"] == own.rstrip("\n")


def test_a_page_keeps_names_as_text(workspace):
    workspace.make({"&lt;b.txt": ""}).sayso("save", "ls", "-o", "list.html")
    assert "<td>&amp;lt;b.txt</td>" in workspace.tree()["list.html"]


@pytest.mark.parametrize(
    "line", ["du", "tree", "duplicates", "history", "trash list", "find --count-by kind"]
)
def test_every_list_can_be_saved(workspace, line):
    workspace.make({"a.txt": "same", "b.txt": "same", "c.txt": ""}).sayso("rm", "c.txt")
    ran = workspace.sayso("save", line, "-o", "out.xlsx")
    assert len(rows("out.xlsx")) - 1 == ran.data["rows"] > 0


def test_it_sees_what_earlier_steps_do(workspace):
    workspace.make({"a.txt": ""})
    assert Session(workspace.root).run('mv a.txt d/ && save "ls d" -o l.xlsx').outcome == "ran"
    assert rows("l.xlsx")[1][0] == "a.txt"


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        (["rm a.txt"], "save.not_reading"),
        (["duplicates --trash"], "save.not_reading"),
        (["ls && rm a.txt"], "save.not_reading"),
        (["save ls"], "save.not_reading"),
        (["open a.txt"], "save.not_reading"),
        (["cat a.txt"], "save.nothing"),
        (["ls .."], "path.outside"),
        (["ls", "-o", "../x.xlsx"], "path.outside"),
        (["ls", "-o", "x.pdf"], "usage"),
        (["ls", "-o", "x.csv", "--as", "html"], "usage"),
        (["ls", "-o", "mine.csv"], "path.exists"),
        ([""], "usage"),
    ],
)
def test_what_is_refused_changes_nothing(workspace, words, rule):
    before = workspace.make({"a.txt": "x", "mine.csv": "x"}).tree()
    ran = workspace.sayso("save", *words)
    assert (ran.code, ran.rules, workspace.tree()) == (2, [rule], before)


@pytest.mark.parametrize(
    ("line", "rule"), [("grep key .env", "path.private"), ("trash empty", "command.not_offered")]
)
def test_the_inner_line_keeps_the_rules_of_the_door(workspace, line, rule):
    workspace.make({".env": "key"})
    assert Session(workspace.root, door="api").run(f'save "{line}"').error.rule_id == rule
