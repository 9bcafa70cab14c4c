"""A list against the files of a folder."""

import openpyxl
import pytest

from sayso.session import Session

CLIENTS = "No,코드,거래처\n1,C-0012,(주)한결문구\n2,C-0045,도담인쇄\n3,C-0300,가람테크\n"


def make(workspace, *names, table=CLIENTS):
    return workspace.make({"list.csv": table, **{f"in/{name}": "x" for name in names}})


def reconcile(workspace, *names, table=CLIENTS, words=()):
    return make(workspace, *names, table=table).sayso("reconcile", "list.csv", "in", *words)


def test_rows_with_no_file_and_files_with_no_row_in_either_order(workspace):
    ran = reconcile(workspace, "계약서_C-0012.pdf", "C-45 날인.pdf", "C-0999.pdf", "메모.txt")
    assert [tuple(row.values()) for row in ran.data["rows"]] == [
        ("No file", "C-0300", "가람테크", "list.csv: B4"),
        ("Not in the list", None, None, "in/C-0999.pdf"),
        ("Not in the list", None, None, "in/메모.txt"),
    ]
    assert ran.data["counts"] == {"agree": 2, "differ": 0, "only_first": 1, "only_second": 2}
    turned = workspace.sayso("reconcile", "in", "list.csv").data
    assert turned["rows"] == ran.data["rows"]
    assert (turned["counts"]["only_first"], turned["counts"]["only_second"]) == (2, 1)


@pytest.mark.parametrize(
    "names",
    [
        ["한결문구 3월.pdf", "도담인쇄 3월.pdf", "양식 3월 v1.pdf", "양식 v2.pdf"],
        ["C-0012_한결문구.pdf", "C-0045_도담인쇄.pdf"],
        ["한결문구/계약서.pdf", "2026/도담인쇄.pdf", "~$가람테크.docx", ".가람테크.pdf"],
    ],
)
def test_the_key_is_found_in_the_names_of_files_and_subfolders(workspace, names):
    rows = reconcile(workspace, *names).data["rows"]
    assert [row["거래처"] for row in rows if row["Result"] == "No file"] == ["가람테크"]


def test_a_file_that_fits_by_another_column_is_pointed_out(workspace):
    ran = reconcile(workspace, "C-0012.pdf", "C-0045.pdf", "가람테크.pdf")
    assert [(f["rule_id"], f["location"]) for f in ran.findings] == [
        ("reconcile.near", "in/가람테크.pdf")
    ]
    by_name = workspace.sayso("reconcile", "list.csv", "in", "--key", "거래처")
    assert by_name.data["counts"]["agree"] == 1


def test_namesakes_are_warned_of_and_a_second_key_parts_them(workspace):
    staff = "성명,부서\n김민준,영업팀\n김민준,총무팀\n이서연,총무팀\n"
    ran = reconcile(workspace, "영업팀_김민준.pdf", table=staff, words=["--key", "성명"])
    assert ran.rules == ["reconcile.ambiguous"]
    ran = workspace.sayso("reconcile", "list.csv", "in", "--key", "성명", "--key", "부서")
    assert [row["Place"] for row in ran.data["rows"]] == ["list.csv: A3", "list.csv: A4"]


def test_where_no_column_fits_it_asks_and_the_answer_works(workspace):
    assert reconcile(workspace, "scan 1.pdf").rules == ["column.missing"]
    plan = Session(workspace.root).plan("reconcile list.csv in")
    assert [choice.steps[0].line for choice in plan.offers][1] == "reconcile list.csv in --key 코드"


def test_the_list_and_the_saved_result_may_lie_in_the_folder(workspace):
    workspace.make({"list.csv": CLIENTS, "C-0012.pdf": "x"})
    for _ in range(2):
        ran = workspace.sayso("reconcile", "list.csv", ".", "-o", "out.xlsx")
        assert ran.data["counts"]["only_second"] == 0
    assert openpyxl.load_workbook("out.xlsx").active["B2"].value == "C-0045"
