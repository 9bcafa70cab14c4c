from datetime import datetime

import openpyxl

from tests.tables.sheets import HEADER, SALES, book, teams, values


def combine(workspace, files, *words):
    return workspace.make(files).sayso("combine", "in", "-o", "all.xlsx", *words)


def test_sheets_as_people_send_them_become_one_table(workspace):
    ran = combine(workspace, teams())
    header, *records = values("all.xlsx")
    assert ran.code == 0
    assert header[1:4] == HEADER[:3]
    assert [row[1:] for row in records] == [*SALES, [datetime(2026, 11, 30), "총무", "0020", 3000]]
    assert ["영업" in row[0] for row in records] == [True, True, False]


def test_the_workbook_can_be_handed_in(workspace):
    combine(workspace, {"in/a.csv": "이름,메모\n가,=1+1\n", "in/b.csv": "이름,메모\n나,@x\n"})
    sheet = openpyxl.load_workbook("all.xlsx").worksheets[0]
    assert (sheet["C2"].value, sheet["C2"].data_type) == ("=1+1", "s")
    assert sheet["A1"].font.b and sheet.freeze_panes == "A2" and sheet.auto_filter.ref


def test_a_space_after_each_separator_is_no_part_of_a_value(workspace):
    combine(
        workspace, {"in/a.csv": "부서, 전표\n영업, 0012\n", "in/b.csv": "부서,전표\n총무,0020\n"}
    )
    assert [row[2] for row in values("all.xlsx")[1:]] == ["0012", "0020"]


def test_a_total_that_its_rows_do_not_give_is_reported(workspace):
    assert "table.total" in combine(workspace, teams(total=9999)).rules
    assert len(values("all.xlsx")) == 4


def test_a_doubtful_column_is_kept_apart_until_it_is_answered(workspace):
    other = book([*HEADER[:3], "사용액"], [datetime(2026, 12, 5), "개발", "0030", 70])
    assert "column.doubtful" in combine(workspace, teams() | {"in/개발.xlsx": other}).rules
    assert len(values("all.xlsx")[0]) == 6
    workspace.sayso("undo")
    combine(workspace, {}, "--same", "사용액=금액")
    assert sorted(row[4] for row in values("all.xlsx")[1:]) == [70, 1000, 2500, 3000]


def test_who_sent_nothing_and_what_cannot_be_read_are_named(workspace):
    files = teams() | {"in/broken.xlsx": b"PK\x03\x04", "팀.csv": "팀\n영업\n총무\n개발\n"}
    ran = combine(workspace, files, "--expect", "팀.csv")
    said = {one["rule_id"]: f"{one['location']} {one['message']}" for one in ran.findings}
    assert ran.code == 1
    assert "개발" in said["combine.missing"] and "영업" not in said["combine.missing"]
    assert any("broken.xlsx" in text for text in said.values())
    assert len(values("all.xlsx")) == 4


def test_a_second_copy_of_a_file_is_an_error(workspace):
    ran = combine(workspace, teams() | {"in/영업 (1).xlsx": teams()["in/영업.xlsx"]})
    assert ran.code == 1 and "table.repeated" in ran.rules


def test_another_unit_is_not_added_up_silently(workspace):
    thousands = book(["(단위: 천원)"], HEADER, [datetime(2026, 12, 5), "개발", "0030", 7])
    assert "table.other_unit" in combine(workspace, teams() | {"in/개발.xlsx": thousands}).rules


def test_undo_leaves_only_the_inputs(workspace):
    before = workspace.make(teams()).tree()
    combine(workspace, {})
    workspace.sayso("undo")
    assert workspace.tree() == before


def test_signs_between_digits_tell_columns_apart(workspace):
    workspace.make({"a.csv": "name,1/11,note\nKim,5,x\n", "b.csv": "name,11/1,note\nLee,7,y\n"})
    workspace.make({"c.csv": "name,1.11,note\nPark,9,z\n"})
    assert workspace.sayso("total", ".", "--sum", "1/11").data["total"]["1/11"] == 14
