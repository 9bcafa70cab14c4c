"""Names, folders and selections that are made of facts."""

import openpyxl
import pytest

from sayso.session import Session
from tests.facts import forms
from tests.fieldcheck.tables import workbook
from tests.pdfs.files import photo
from tests.support import saved

ROSTER = "사번,성명,부서\n0012,김민준,영업\n0034,이서연,총무\n"


def test_files_are_renamed_by_their_values_and_undo_takes_it_back(workspace):
    workspace.make({"a.pdf": forms.as_pdf(forms.beside()), "b.txt": "a memo"})
    before = workspace.tree()
    ran = workspace.sayso("rename", "*", "--to", "{작성일자:%y%m%d}_{상호}_{공급가액:,}")
    assert set(workspace.tree()) == {"261203_한빛상사_1,250,000.pdf", "b.txt"}
    assert set(ran.rules) == {"fact.missing"}
    workspace.sayso("undo")
    assert workspace.tree() == before


@pytest.mark.parametrize("firm", ["../../out", "a/b", "C:\\Windows", "CON", "what?*", ".."])
def test_a_value_becomes_one_legal_name_in_its_own_folder(workspace, firm):
    workspace.make({"in/a.txt": forms.lines(firm=firm)})
    workspace.sayso("rename", "in/a.txt", "--to", "{상호}")
    [(folder, name)] = [path.split("/") for path in workspace.tree()]
    assert folder == "in"
    assert not set(name) & set('\\:*?"<>|')
    assert name != "CON.txt"


def test_two_files_with_one_value_are_both_kept(workspace):
    workspace.make({"a.txt": forms.lines(amount="1"), "b.txt": forms.lines(amount="2")})
    workspace.sayso("rename", "*", "--to", "{상호}")
    assert set(workspace.tree()) == {"a.txt", "b.txt"}
    workspace.sayso("rename", "*", "--to", "{상호}", "--on-conflict", "keep-both")
    after = workspace.tree()
    assert len(set(after.values())) == 2
    assert all(name.startswith("한빛상사") for name in after)


def test_where_several_labels_fit_the_values_are_the_choices(workspace):
    workspace.make({"a.docx": forms.as_docx(forms.two_parties())})
    plan = Session(workspace.root).run('rename a.docx --to "{거래처}"')
    assert set(workspace.tree()) == {"a.docx"}
    first, second = (offer.label for offer in plan.offers)
    assert "한빛상사" in first and "새롬물산" in second


def test_photos_are_filed_by_when_they_were_taken(workspace):
    workspace.make({"a.jpg": photo(), "b.jpg": photo(taken="2024:11:30 09:00:00")})
    workspace.sayso("organize", ".", "--by", "{taken:%Y}/{taken:%m}")
    assert set(workspace.tree()) == {"2025/05/a.jpg", "2024/11/b.jpg"}


def test_a_roster_names_the_file_that_has_its_key(workspace):
    workspace.make(
        {"명단.csv": ROSTER, "in/0012.txt": "a", "in/34_서류.txt": "b", "in/123.txt": "c"}
    )
    workspace.sayso("rename", "in/*", "--table", "명단.csv", "--key", "사번", "--to", "{성명}")
    assert workspace.tree() == {
        "명단.csv": ROSTER, "in/김민준.txt": "a", "in/이서연.txt": "b", "in/123.txt": "c"
    }  # fmt: skip


def test_a_column_makes_folders(workspace):
    workspace.make({"명단.csv": ROSTER}).sayso("mkdir", "--table", "명단.csv", "--column", "부서")
    assert set(workspace.tree()) == {"명단.csv", "영업/", "총무/"}


@pytest.mark.parametrize("condition", ["공급가액 < 500", "not 공급가액 >= 500"])
def test_a_file_without_the_fact_meets_no_condition(workspace, condition):
    workspace.make(
        {"low.txt": forms.lines(amount="90"), "high.txt": forms.lines(), "memo.txt": "x"}
    )
    ran = workspace.sayso("rm", ".", "--where", condition)
    assert set(workspace.tree()) == {"high.txt", "memo.txt"}
    assert "fact.missing" in ran.rules


def test_an_inventory_has_real_values_and_no_formula(workspace):
    workspace.make({"a.txt": forms.lines(firm="=1+1")})
    workspace.sayso("inventory", "a.txt", "--columns", "상호,작성일자,공급가액", "-o", "list.xlsx")
    firm, day, amount = openpyxl.load_workbook("list.xlsx").worksheets[0][2]
    assert (firm.value, firm.data_type) == ("=1+1", "s")
    assert (day.value.year, amount.value) == (2026, 1250000)


@pytest.mark.parametrize("template", ["{name", "{}", "{taken:%Q}", "{size:>999999999}"])
def test_a_mistake_in_a_template_changes_nothing(workspace, template):
    ran = workspace.make({"a.txt": "a"}).sayso("rename", "a.txt", "--to", template)
    assert (ran.code, ran.rules) == (2, ["template.invalid"])
    assert workspace.tree() == {"a.txt": "a"}


def test_new_names_do_not_differ_by_case_alone(workspace):
    workspace.make({"in/a.txt": "Date: 2025-03-14", "in/b.TXT": "Date: 2025-03-14"})
    words = ("rename", "in", "--to", "{Date}")
    assert workspace.sayso(*words).code
    workspace.sayso(*words, "--on-conflict", "keep-both")
    assert workspace.sayso(*words).code == 0
    workspace.make({"in/c.Txt": "Date: 2025-03-14"}).sayso(*words, "--on-conflict", "keep-both")
    names = {path.name for path in (workspace.root / "in").iterdir()}
    assert names == {"2025-03-14.txt", "2025-03-14 (2).TXT", "2025-03-14 (3).Txt"}


def test_a_slash_in_a_format_makes_no_folder_of_a_new_name(workspace):
    workspace.make({"a.txt": forms.lines()}).sayso("rename", "a.txt", "--to", "{작성일자:%Y/%m}")
    assert set(workspace.tree()) == {"2026_12.txt"}


def test_an_inventory_is_saved_like_any_table(workspace):
    workspace.make({"in/a.txt": "x"}).sayso("inventory", "in", "-o", "lists/")
    assert openpyxl.load_workbook("lists/Inventory.xlsx").active["A2"].value == "a"


def test_a_roster_goes_on_over_the_sheets_that_have_its_header(workspace):
    header = ["ID", "Name"]
    book = workbook(
        sales=[header, ["A1", "Ann"]], admin=[header, ["B1", "Cy"]], left=[header, ["C1", "Di"]]
    )
    book["left"].sheet_state = "hidden"
    workspace.make({"staff.xlsx": saved(book), "cv/A1.txt": "a", "cv/B1.txt": "b"})
    workspace.sayso("mkdir", "--table", "staff.xlsx", "--column", "Name")
    ran = workspace.sayso("rename", "cv", "--table", "staff.xlsx", "--to", "{Name}")
    assert set(workspace.tree()) == {"staff.xlsx", "Ann/", "Cy/", "cv/Ann.txt", "cv/Cy.txt"}
    assert ran.data["facts"][1]["place"] == "staff.xlsx: admin!B2"


def test_an_inventory_names_the_subfolders_that_it_did_not_read(workspace):
    workspace.make({"in/a.txt": "a", "in/older/b.txt": "b"})
    ran = workspace.sayso("inventory", "in")
    assert ran.rules == ["input.not_entered"] and "in/older" in ran.findings[0]["message"]
    assert not workspace.sayso("inventory", "in", "-r").rules
    assert not workspace.sayso("inventory", "in", "--type", "folders", "--columns", "name").rules


def test_an_inventory_shows_separators_in_an_amount_and_none_in_a_year(workspace):
    workspace.make({"a.txt": "귀속연도: 2024\n수량: 2024\n"})
    ran = workspace.sayso("inventory", "a.txt", "--columns", "귀속연도,수량")
    assert ran.output.split()[:4] == ["귀속연도", "수량", "2024", "2,024"]


def test_an_inventory_ends_with_the_sums_of_its_amounts(workspace):
    texts = [
        "공급가액: 1,000원\n단가: 5\n사번: 7",
        "공급가액: 2,500",
        "메모",
        "공급가액: 1\n공급가액: 2",
    ]
    workspace.make({f"{at}.txt": text for at, text in enumerate(texts)})
    ran = workspace.sayso("inventory", "--columns", "size,공급가액,단가,사번")
    assert ran.data["sums"] == [
        {
            "column": "공급가액",
            "currency": "₩",
            "sum": 3500,
            "files": 2,
            "missing": 1,
            "ambiguous": 1,
        }
    ]
    assert ran.output.splitlines()[-1] == (
        "Sum of 공급가액: 3,500 ₩ (2 files). "
        "Not in it: 1 file with no value, 1 file with several values"
    )


def test_an_inventory_adds_no_two_currencies(workspace):
    totals = ["$0.10", "$0.20", "£5", "700"]
    workspace.make({f"{at}.txt": f"Total: {total}" for at, total in enumerate(totals)})
    sums = workspace.sayso("inventory", "--columns", "Total").data["sums"]
    assert [(one["currency"], one["sum"]) for one in sums] == [("$", 0.3), ("£", 5), ("", 700)]


def test_the_choice_of_a_party_still_stands_once_the_list_is_saved(workspace):
    workspace.make({"in/a.txt": "공급자: 한빛상사\n공급받는자: 누리애드\n"})
    session = Session(workspace.root)
    done = session.confirm(session.plan("inventory in --columns 거래처 -o list.xlsx").id)
    session.confirm(session.choose(done, 1).id)
    assert openpyxl.load_workbook("list.xlsx").active["A2"].value == "한빛상사"


def test_a_doubt_in_korean_has_its_places_in_korean_and_names_the_choices(workspace):
    workspace.make({"a.txt": "공급자: 한빛상사\n공급받는자: 누리애드\n"})
    [doubt] = workspace.sayso("--lang", "ko", "inventory", "--columns", "거래처").findings
    assert "2번째 줄" in doubt["message"] and "공급자.거래처" in doubt["suggestion"]
