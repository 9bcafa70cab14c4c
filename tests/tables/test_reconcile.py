import openpyxl
import pytest

from tests.tables.sheets import book


def reconcile(workspace, first, second, *words):
    workspace.make({"a.csv": first.replace(" | ", "\n"), "b.csv": second.replace(" | ", "\n")})
    return workspace.sayso("reconcile", "a.csv", "b.csv", *words)


def test_reconcile_lists_what_is_in_one_table_only_or_differs(workspace):
    workspace.make(
        {
            "tax.csv": "승인번호,공급가액\n2026-01,100\n2026-02,200\n2026-03,300\n",
            "books.csv": "공급가액,승인번호,비고\n100,202601,\n250,202602,x\n400,202604,\n",
        }
    )
    ran = workspace.sayso("reconcile", "tax.csv", "books.csv", "--key", "승인번호")
    assert ran.data["counts"] == {"agree": 1, "differ": 1, "only_first": 1, "only_second": 1}


def test_a_listed_row_says_whose_it_is(workspace):
    ran = reconcile(
        workspace,
        "학번,학과명,이름 | 20240001,국문,김가 | 20240002,사학,이나 | 20240003,영문,박다",
        "학번,성명 | 20240001,김가 | 20240004,최라 | 20240003,박다",
        *("--key", "학번"),
    )
    shown = [(row["학번"], row["이름"]) for row in ran.data["rows"]]
    assert shown == [("20240002", "이나"), ("20240004", "최라")]
    assert "이나" in ran.output


def test_without_a_name_each_table_gives_its_first_text(workspace):
    first, second = "id,city | A1,Seoul | A2,Busan", "id,memo | A1,paid | A3,late"
    rows = reconcile(workspace, first, second).data["rows"]
    assert [(row["city"], row["memo"]) for row in rows] == [("Busan", None), (None, "late")]


def test_namesakes_are_told_apart_by_their_codes(workspace):
    first = "이름,학번 | 김가,20240001 | 이나,20240002 | 박다,20240003"
    ran = reconcile(workspace, first, first.replace("20240003", "20230077"))
    assert ran.data["counts"] == {"agree": 2, "differ": 0, "only_first": 1, "only_second": 1}


@pytest.mark.parametrize(
    ("own", "other", "is_same"),
    [
        ("1-11", "11-1", False), ("1 11", "11 1", False), ("1-1", "11", False),
        ("101-1102", "1011-102", False), ("A-", "A", False), ("-K7", "K7", False),
        ("1-11", "1 - 11", True), ("A-1", "a1", True), ("123-45-67890", "1234567890", True),
        ("010-1234-5678", "010 1234 5678", True), ("(주)한빛", "한빛 주식회사", True),
    ],
)  # fmt: skip
def test_which_spellings_are_one_key(workspace, own, other, is_same):
    tables = (f"code,amount | x,1 | y,2 | {code},3" for code in (own, other))
    assert reconcile(workspace, *tables, "--key", "code").data["counts"]["agree"] == 2 + is_same


def test_a_sign_after_an_amount_is_not_passed_over(workspace):
    tables = (f"code,amount | x,1 | y,2 | z,{amount}" for amount in ("₩500-", "₩500"))
    assert reconcile(workspace, *tables).data["counts"]["differ"] == 1


def test_files_and_sheets_of_one_name_each_keep_their_own_rows(workspace):
    files = {"a/t.xlsx": "old", "b/t.xlsx": "new"}
    workspace.make({p: book(["code", "qty"], ["x", 1], [code, 2]) for p, code in files.items()})
    sheets = ("--first-sheet", "s", "--second-sheet", "s")
    workspace.sayso("reconcile", *files, *sheets, "--key", "code", "-o", "out.xlsx")
    alone = openpyxl.load_workbook("out.xlsx").worksheets[1:]
    assert [sheet["A2"].value for sheet in alone] == ["old", "new"]
