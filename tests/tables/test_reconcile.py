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


def counts(ran):
    return tuple(ran.data["counts"].values())


@pytest.mark.parametrize(("own", "other"), [("Billed", "Paid"), ("Amount", "Amount ($)")])
def test_each_tables_only_amount_is_compared_though_none_agrees(workspace, own, other):
    ran = reconcile(workspace, f"id,{own} | A1,10 | A2,20", f"id,{other} | A1,11 | A2,22")
    assert counts(ran) == (0, 2, 0, 0)


def test_pairs_whose_amounts_were_not_compared_do_not_agree(workspace):
    first, second = "id,Qty,Fee,Tax | A1,1,10,3 | A2,2,20,4", "id,Qty,Cost | A1,1,11 | A2,2,22"
    ran = reconcile(workspace, first, second)
    assert (ran.data["counts"]["agree"], ran.data["counts"]["unknown"]) == (0, 2)
    assert ran.rules == ["reconcile.no_amounts"]


@pytest.mark.parametrize(
    ("own", "other"),
    [
        ("id,Amount | A1,€10 | A2,€20", "id,Amount | A1,$10 | A2,$20"),
        ("id,Amount (EUR) | A1,10 | A2,20", "id,Amount,Currency | A1,10,USD | A2,20,USD"),
        ("id,금액(천원) | A1,10 | A2,20", "id,금액 | A1,10 | A2,20"),
    ],
)
def test_equal_figures_in_other_units_differ(workspace, own, other):
    ran = reconcile(workspace, own, other)
    assert (counts(ran), ran.rules[0]) == ((0, 2, 0, 0), "column.mixed_units")


LEDGER = (
    "Date,Ref,Payee,Amount | 2026-12-01,1001,Acme,-1200 | 2026-12-02,DEP1,Globex,5000"
    " | 2026-12-05,1002,Stark,-1450 | 2026-12-08,,Cafe,-4.5 | 2026-12-09,1003,Wayne,-300"
)
STATEMENT = (
    "Posted,Text,Reference,Debit,Credit | 2026-12-03,CHK,1001,1200.00,"
    " | 2026-12-02,WIRE,DEP1,,5000 | 2026-12-07,CHK,1002,1540, | 2026-12-10,POS 77,,4.50,"
    " | 2026-12-10,CHK,1009,300,"
)


def test_a_ledger_is_checked_against_debits_and_credits(workspace):
    ran = reconcile(workspace, LEDGER, STATEMENT)
    assert [(row["Result"], str(row["Ref"])) for row in ran.data["rows"]] == [
        ("Only in a", "1003"), ("Only in b", "1009"), ("Differs: Amount", "1002"),
    ]  # fmt: skip
    assert (counts(ran), ran.rules) == ((3, 1, 1, 1), ["reconcile.days", "reconcile.by_amount"])


@pytest.mark.parametrize(
    "words",
    [
        "--compare Amount=Credit-Debit",
        "--compare Amount=Debit-Credit",
        "--compare Amount=Debit --compare Amount=Credit",
    ],
)
def test_two_columns_can_be_named_for_one(workspace, words):
    ran = reconcile(workspace, LEDGER, STATEMENT, "--key", "Ref=Reference", *words.split())
    assert counts(ran) == (2, 1, 2, 2)


def test_a_book_without_signs_against_a_korean_statement(workspace):
    ran = reconcile(
        workspace,
        "일자,거래처,금액 | 2026-12-01,한빛,1000 | 2026-12-02,새롬,5000 | 2026-12-03,대한,1450",
        "거래일시,적요,출금액,입금액,잔액 | 2026-12-01 10:00,한빛,1000,0,9000"
        " | 2026-12-02 11:00,새롬,0,5000,14000 | 2026-12-03 11:00,대한,1540,0,12460",
    )
    assert (counts(ran), ran.rules) == ((2, 1, 0, 0), ["reconcile.signs"])


def dated(text, *records):
    return " | ".join(["Date,Text,Amount", *(f"2026-12-{d:02},{text},{n}" for d, n in records)])


def test_opposite_signs_and_late_dates_are_assumed_and_can_be_denied(workspace):
    tables = dated("x", (1, 10), (8, 20), (9, 30)), dated("y", (3, -10), (8, -20), (20, -30))
    ran = reconcile(workspace, *tables)
    assert counts(ran) == (2, 0, 1, 1)
    assert ran.rules == ["reconcile.signs", "reconcile.days", "reconcile.by_amount"]
    assert len(ran.data["byAmount"]) == 2
    assert counts(reconcile(workspace, *tables, "--days", 0)) == (1, 0, 2, 2)
    assert counts(reconcile(workspace, *tables, "--days", 11)) == (3, 0, 0, 0)
    assert counts(reconcile(workspace, *tables, "--key", "Amount", "--signs", "same"))[0] == 0


def test_equal_amounts_are_paired_in_order_or_else_with_a_warning(workspace):
    daily = dated("x", *((day, 5) for day in range(1, 11)))
    ran = reconcile(workspace, daily, dated("y", *((day, 5) for day in range(3, 13))))
    assert counts(ran) == (10, 0, 0, 0)
    ran = reconcile(workspace, dated("x", (1, 5), (3, 5)), dated("y", (4, 5)))
    assert [row["Date"] for row in ran.data["rows"]] == ["2026-12-01"]
    assert "reconcile.ambiguous" in ran.rules


def paid(workspace, *deposits, words=()):
    ledger = "일자,이름,금액 | 2026-12-01,김가,100 | 2026-12-02,이나,200 | 2026-12-24,양나연,350"
    bank = "거래일,보낸분,출금액,입금액 | 2026-12-01,김가,0,100 | 2026-12-02,이나,0,200"
    late = (f"2026-12-{day},{name},0,350" for day, name in enumerate(deposits, 25))
    return reconcile(workspace, ledger, " | ".join([bank, *late]), *words)


def test_one_persons_deposit_is_not_anothers_payment(workspace):
    ran = paid(workspace, "박지호")
    assert (counts(ran), [row["이름"] for row in ran.data["rows"]]) == (
        (2, 0, 1, 1),
        ["양나연", "박지호"],
    )


@pytest.mark.parametrize("sender", ["양나연엄마", ""])
def test_a_pair_by_amount_and_date_is_shown_and_saved(workspace, sender):
    ran = paid(workspace, "박지호", sender, words=("-o", "out.xlsx"))
    assert [row["이름"] for row in ran.data["rows"]] == ["박지호"]
    assert "양나연" in ran.output.partition("Paired by amount and date alone")[2]
    sheet = openpyxl.load_workbook("out.xlsx")["Paired by amount and date alone"]
    assert [cell.value or "" for cell in sheet[2][:4]] == ["양나연", sender, 350, 350]


@pytest.mark.parametrize("references", [("", ""), ("R1", "R2")])
def test_names_part_the_rows_also_where_they_are_not_the_key(workspace, references):
    start = "Date,Ref,{},Amount | 2026-12-01,{},{},1 | 2026-12-02,{},{},2 | 2026-12-09,,{},9"
    one, two = references
    ledger = start.format("Customer", one, "Acme Ltd", two, "Globex", "Stark Ltd")
    bank = start.format("Payer", one, "ACME 12", two, "GLOBEX CO", "Wayne Ltd")
    assert counts(reconcile(workspace, ledger, bank, "--days", 2)) == (2, 0, 1, 1)


def test_the_amounts_come_before_the_dates(workspace):
    assert list(paid(workspace, "박지호").data["rows"][0])[2:4] == ["금액 (a)", "입금액-출금액 (b)"]


def test_other_tables_still_differ_by_a_day_or_a_sign(workspace):
    first = "id,Date,Amount | A1,2026-12-01,10 | A2,2026-12-02,20 | A3,2026-12-03,30"
    ran = reconcile(workspace, first, first.replace("12-01", "12-02").replace(",30", ",-30"))
    assert (counts(ran), ran.rules) == ((1, 2, 0, 0), [])


def test_rows_that_are_cut_give_their_number(workspace):
    ran = reconcile(workspace, LEDGER, STATEMENT, "--max-findings", 2)
    assert (len(ran.data["rows"]), ran.data["rowsTotal"]) == (2, 3)


@pytest.mark.parametrize(
    "words", [["save", "reconcile a.csv b.csv"], ["reconcile", "a.csv", "b.csv"]]
)
def test_saved_differences_have_real_dates(workspace, words):
    rows = "id,date,amount | A1,2026-12-01,100 | A2,2026-12-02,200"
    reconcile(workspace, rows, rows + " | A3,2026-12-05,300")
    workspace.sayso(*words, "-o", "out.xlsx")
    cells = openpyxl.load_workbook("out.xlsx").worksheets[0][2]
    assert [f"{cell.value:%F}" for cell in cells if cell.is_date] == ["2026-12-05"]
