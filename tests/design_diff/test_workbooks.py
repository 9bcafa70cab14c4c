import openpyxl

from tests.design_diff.versions import as_xlsx, diff, diff_books, told
from tests.sheets.books import book
from tests.support import saved

STOCK = "품목,수량/사과,3/배,4/감,5"
STAFF = "이름,부서/김민서,영업/이도윤,개발"


def test_sheets_added_removed_and_renamed(workspace):
    old = {"재고": STOCK, "인원": STAFF}
    new = {"2월 재고": STOCK.replace("배,4", "배,9"), "지점": "지점,매출/서울,100"}
    assert told(diff_books(workspace, old, new)) == [
        ("sheet_renamed", "2월 재고", "재고", "2월 재고"),
        ("cell_changed", "2월 재고!B3", "4", "9"),
        ("sheet_removed", "인원", "인원", ""),
        ("sheet_added", "지점", "", "지점"),
    ]


def test_tables_and_labelled_values_are_followed_down_the_sheet(workspace):
    old = f"작성자,홍길동,버전,1/작성일,,승인자,김민서//재고/{STOCK}"
    new = f"작성자,홍길동,버전,2/작성일,2024-01-05,승인자,김민서//인원/{STAFF}//재고/{STOCK}"
    assert told(diff_books(workspace, {"표": old}, {"표": new})) == [
        ("value_changed", "표!D1", "1", "2"),
        ("value_changed", "표!B2", "", "2024-01-05"),
        ("value_changed", "표!A4", "", "인원"),
        ("table_added", "표!A5", "", "이름 | 부서"),
    ]
    assert "table_removed" in diff_books(workspace, {"표": new}, {"표": old}).rules


def invoice(items, factor=""):
    rows = [[name, 2, 100, f"=B{at}*C{at}*요율!$A$1"] for at, name in enumerate(items, 2)]
    rows[-1][-1] += factor
    total = ["합계", "", "", f"=SUM(D2:D{len(items) + 1})"]
    return {"청구": [["품목", "수량", "단가", "금액"], *rows, total], "요율": [[1.1]]}


def test_formulas_that_followed_their_cells_did_not_change(workspace):
    ran = diff_books(workspace, invoice(["사과", "배"]), invoice(["귤", "사과", "배"]))
    assert [item[:2] for item in told(ran)] == [
        ("row_added", "청구!A2"),
        ("cell_changed", "청구!D5"),
    ]


def test_a_changed_formula(workspace):
    ran = diff_books(workspace, invoice(["사과", "배"]), invoice(["사과", "배"], "*0.9"))
    old = "=B3*C3*요율!$A$1"
    assert told(ran) == [
        ("formula_changed", "청구!D3", old, old + "*0.9"),
        ("cell_changed", "청구!D4", "440", "418"),
    ]


def test_a_formula_that_was_typed_over_with_its_own_result(workspace):
    def version(last):
        def fill(_, sheet):
            sheet.write_row("A1", ["품목", "수량", "금액"])
            sheet.write_row("A2", ["사과", 3, 6])
            if last:
                sheet.write_formula("C2", last, None, 6)

        return book(fill)

    ran = diff(workspace, version("=B2*2"), version(""), ending="xlsx")
    assert told(ran) == [("formula_changed", "매출!C2", "=B2*2", "6")]


def test_a_change_that_the_number_format_hides_is_found(workspace):
    def version(rate):
        workbook = openpyxl.Workbook()
        for row in (["품목", "비율"], ["사과", rate]):
            workbook.active.append(row)
        workbook.active["B2"].number_format = "0%"
        return saved(workbook)

    ran = diff(workspace, version(0.151), version(0.152), ending="xlsx")
    assert told(ran) == [("cell_changed", "Sheet!B2", "0.151", "0.152")]


def test_comments_are_compared(workspace):
    def version(text):
        return book(lambda _, sheet: sheet.write_comment("B2", text))

    ran = diff(workspace, version("단가 확인 필요"), version("단가 확인 완료"), ending="xlsx")
    assert told(ran) == [("paragraph_changed", "매출!B2", "단가 확인 필요", "단가 확인 완료")]


def test_an_empty_sheet_that_was_filled(workspace):
    ran = diff(workspace, as_xlsx({"표": []}), as_xlsx({"표": STOCK}), ending="xlsx")
    assert ran.rules == ["table_added"]
