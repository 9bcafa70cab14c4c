import io
import json

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from sayso.frontends.places import Places
from sayso.session import Session
from tests.design_diff.versions import as_csv, as_docx, as_xlsx
from tests.office_replace.files import excel, run, word
from tests.support import saved, zipped

RRN = "900101-1234568"  # its check digit fits
PHONE = "010-5550-7182"


def found(workspace, name, data, *options):
    """The kind, place and shown value of each finding."""
    ran = workspace.make({name: data}).sayso("grep", "--personal", "--per-file", 0, *options)
    return [
        (item["rule_id"][9:], item["location"].partition(": ")[2], item["actual"])
        for item in ran.findings
        if item["rule_id"].startswith("personal.")
    ]


@pytest.mark.parametrize(
    ("text", "kind", "shown"),
    [
        ("홍길동(900101-1234567)님", "rrn", "900101-1******"),
        ("900101 - 1234567", "rrn", "900101 - 1******"),
        ("９００１０１－１２３４５６７", "rrn", "900101-1******"),
        ("900101–2234567", "rrn", "900101-2******"),
        ("900101 1234567", "rrn", "900101 1******"),
        ("9001011234568", "rrn", "9001011******"),
        ("자녀 2104193995287", "rrn", "2104193******"),
        ("주민번호는 9001011234567입니다", "rrn", "9001011******"),
        ("주민(외국인)등록번호는 780113 1156828입니다", "rrn", "780113 1******"),
        ("900101-1234567호적 정리", "rrn", "900101-1******"),
        ("920806-5991630", "rrn", "920806-5******"),
        ("주문 취소 요청: 홍길동 900101-1234567", "rrn", "900101-1******"),
        ("010-5550-7182로 연락", "phone", "010-****-7182"),
        ("01055507182", "phone", "010****7182"),
        ("010.5550.7182.", "phone", "010.****.7182"),
        ("011-555-7182", "phone", "011-***-7182"),
        ("+82-10-5550-7182", "phone", "+82-10-****-7182"),
        ("+82 (0)10 5550 7182", "phone", "+82 (0)10 **** 7182"),
        ("(02) 555-0649", "phone", "(02) ***-0649"),
        ("(031)5550-0649", "phone", "(031)****-0649"),
        ("홍길동(010-5550-7182)", "phone", "010-****-7182"),
        ("02)5550-0649", "phone", "02)****-0649"),
        ("T.070-5550-0649", "phone", "070-****-0649"),
        ("전화 0315550649", "phone", "031***0649"),
        ("+1 415 555 2671", "phone", "+1 41* *** 2671"),
        ("공일공-오오오공-칠일팔이", "phone", "010-****-7182"),
        ("메일은minjun.kim@example.co.kr로", "email", "mi********@example.co.kr"),
        ("<a+b@example.com>", "email", "a**@example.com"),
        ("hana [at] example [dot] com", "email", "ha** [at] example [dot] com"),
        ("4012-8888-8888-1881", "card", "4012-88**-****-1881"),
        ("5105105105105100", "card", "510510******5100"),
        ("3782 822463 10005", "card", "3782 82**** *0005"),
        ("국민 123401-04-567890 홍길동", "account", "123***-**-****90"),
        ("입금 계좌: 1002123456789", "account", "100********89"),
        ("620-123456-789 (하나은행)", "account", "620-******-*89"),
        ("3333-01-2345678", "account", "333*-**-*****78"),
        ("DE89 3704 0044 0532 0130 00", "account", "DE8* **** **** **** **** 00"),
        ("M48203917", "passport", "M48******"),
        ("여권 M123A4567", "passport", "M12******"),
        ("Passport No. AB1234567", "passport", "AB1******"),
        ("203.0.113.47:8080", "ip", "203.0.***.***"),
        ("내부 10.0.3.7에서", "ip", "10.0.***.***"),
        ("IP: 1.2.3.4", "ip", "1.2.***.***"),
        ("2001:db8::8a2e:7334", "ip", "2001:db8::***:***"),
        ("Bank account number: 55779911", "account", "******11"),
        ("Sort code 20-00-00 Account 5577 9911", "account", "**** **11"),
        ("Acct # 12345678901234567", "account", "123************67"),
        ("Tel 020 7946 0958", "phone", "020 **** 0958"),
        ("Mobile: 07700 900123", "phone", "077** **0123"),
        ("Phone: (020) 7946 0958", "phone", "(020) **** 0958"),
        ("Fax 01 23 45 67 89", "phone", "01 2* ** 67 89"),
        ("Tel. 9123 4567", "phone", "**** 4567"),
        ("Pat, 536-22-8471", "ssn", "***-**-8471"),
        ("Social Security Number: 536228471", "ssn", "*****8471"),
        ("SIN 046 454 286", "ssn", "*** **4 286"),
        ("NI number: QQ 12 34 56 C", "ssn", "** ** *4 56 C"),
        ("11-12-345678-90", "licence", "11-**-******-**"),
        ("운전면허번호: 서울 12-345678-90", "licence", "12-******-**"),
        ("Driver's license no. D1234567", "licence", "D1******"),
    ],
)
def test_each_spelling_is_found_and_shown_masked(workspace, text, kind, shown):
    assert found(workspace, "a.txt", text) == [(kind, "line 1", shown)]


def test_look_alikes_are_kept_out(workspace):
    lines = [
        "주문번호 2025031200417", "주문번호: 900101-1234567, 910101-1234567", "214-81-00017",
        "법인등록번호 131111-1234567", "991332-1234567", "900101-1******", "010-****-7182",
        "010-0000-0000", "1588-1234", "080-123-4567", "PO-02-2025-0312", "문서번호 010-2025-0312",
        "2025-03-12 10:30:45", "1,250,000원", "입금 1250000000원", "입금일 2025-03-12-001",
        "1.2.3.4", "v10.2.0.41", "버전 112.0.55.49", "Oracle 10.2.0.4", "255.255.255.0",
        "127.0.0.1", "999.1.1.1", "4012-8888-8888-1882", "IMEI 490154203237518",
        "모델명 M48203917", "S12345678", "logo@2x.png", "react@18.2.0", "git@github.com:a/b.git",
        "ISBN 978-89-12345-67-8", "운송장 6012-3456-7890", "00:1A:2B:3C:4D:5E", "0.01055507182",
        "Corporate Reg. No. 110111-5884004", "환불 관련 제2026-143-187936호를 보세요",
        "Part 536-22-8471", "GL account 6100200300", "Account code 4000-100-2000",
        "Call 2026-12-01", "Tel 12/01/2026", "Mobile 1253417", "Account 12500.50",
    ]  # fmt: skip
    assert found(workspace, "a.txt", "\n\n".join(lines)) == []


@pytest.mark.parametrize("ending", ["xlsx", "csv", "docx", "md"])
def test_a_heading_decides_what_bare_digits_are(workspace, ending):
    rows = [
        ["성명", "주민등록번호", "바코드", "연 락 처", "계좌번호", "비고", "주문번호"],
        ["가", "", "", "", "", "카드 분실", ""],
        ["나", 501013234567, 9001011234568, 1055507182, 12345678901234, "계좌이체", 12345678901235],
    ]
    texts = [[str(cell) for cell in row] for row in rows]
    data = {
        "xlsx": lambda: as_xlsx({"명단": [["3월 명단"], [], *rows]}),
        "csv": lambda: as_csv(rows).encode("cp949"),
        "docx": lambda: as_docx(texts),
        "md": lambda: "\n".join(f"| {' | '.join(row)} |" for row in texts),
    }[ending]()
    kinds = [kind for kind, _, _ in found(workspace, f"a.{ending}", data)]
    assert kinds == ["rrn", "phone", "account"]


def test_a_heading_that_only_starts_like_a_company_number_hides_nothing(workspace):
    [(kind, _, _)] = found(workspace, "a.csv", f"Name,Company Region\nA,{RRN}\n")
    assert kind == "rrn"


def test_in_a_form_the_label_is_to_the_left(workspace):
    rows = [["은행", "국민은행"], ["주문번호", "123-456-789012"], ["계좌", "12345678901"]]
    assert [place for _, place, _ in found(workspace, "a.docx", as_docx(rows))] == [
        "table 1, row 3, column 2"
    ]


def test_figures_side_by_side_or_under_a_related_heading_are_no_values(workspace):
    rows = [
        "Account,Debit,Credit,Account opened,Account value,Social security wages,부산",
        "4000,-,125050,20261201,1253417,1253417,12534170",
        "Mobile,120,340,1500",
        "Seoul,4012,8888,8888,1881",
        "Daegu,900101,-,1234567",
    ]
    assert found(workspace, "a.csv", "\n".join(rows)) == []


def test_what_the_page_does_not_show_is_searched(workspace):
    def fill(book):
        book.set_properties({"comments": "hana@example.com"})
        sheet, secret = book.add_worksheet("표"), book.add_worksheet("인사")
        secret.hide()
        secret.write_number("A1", 9001011234568, book.add_format({"num_format": "0.00E+00"}))
        sheet.write_comment("B2", PHONE)
        sheet.write_formula("C3", '=IF(A1,"010-5550-0001","")', None, "")
        sheet.set_footer("&C02-555-0649")

    places = {place for _, place, _ in found(workspace, "a.xlsx", excel(fill))}
    assert places == {"인사!A1", "표!B2", "표!C3", "표", "properties"}


def test_split_runs_and_tracked_deletions(workspace):
    deleted = f"<w:del><w:r><w:delText>{PHONE}</w:delText></w:r></w:del>"
    data = word(run("900101-12") + run("34567", "<w:b/>"), deleted)
    assert [kind for kind, _, _ in found(workspace, "a.docx", data)] == ["rrn", "phone"]


def test_no_report_shows_a_value_even_in_a_name(workspace):
    workspace.make({f"d/{PHONE}/홍길동_{RRN}.xlsx": as_xlsx({"010-5550-0001": [[RRN]]})})
    ran = workspace.sayso("grep", "--personal", "d")
    assert (ran.code, ran.data["total"]) == (1, 4)
    assert not [one for one in ("5550-7182", "5550-0001", RRN[-6:]) if one in ran.stdout]


def test_what_cannot_be_read_is_named(workspace):
    pdf, document = io.BytesIO(), docx.Document()
    canvas = Canvas(pdf)
    canvas.drawString(50, 700, f"Tel {PHONE}")
    canvas.save()
    files = {"a.pdf": pdf.getvalue(), "id.jpg": b"\xff\xd8\xff", "b.zip": zipped({"a.txt": RRN})}
    ran = workspace.make({**files, "c.docx": saved(document)[:99]}).sayso("grep", "--personal")
    skipped = [f["location"] for f in ran.findings if f["rule_id"] == "search.skipped"]
    assert (ran.data["total"], skipped) == (1, ["b.zip", "c.docx", "id.jpg"])
    assert "3 files not searched" in ran.output


def test_kinds_can_be_chosen_and_the_totals_stay_true(workspace):
    lines = [f"010-5550-{7000 + number}" for number in range(9)]
    workspace.make({"a.json": json.dumps({"email": "a.b@example.com"}), "b.txt": "\n".join(lines)})
    ran = workspace.sayso("grep", "--personal", "--only", "phone")
    assert (len(ran.findings), ran.report["summary"]["error"]) == (5, 9)
    assert workspace.sayso("grep", "--personal", "--only", "rrn").code == 0


@pytest.mark.parametrize("words", [[], ["a", "--only", "rrn"], ["--personal", "-C", "2"]])
def test_options_that_do_not_go_together_exit_2(workspace, words):
    assert workspace.sayso("grep", *words).code == 2


def test_hidden_files_that_were_not_searched_are_named(workspace):
    workspace.make(
        {"in/a.txt": "x", "in/sub/.b.txt": PHONE, f"in/.{PHONE}": "", "in/.DS_Store": ""}
    )
    ran = workspace.sayso("grep", "--personal", "in")
    assert ran.rules == ["search.skipped"] and "in/sub/.b.txt" in ran.findings[0]["message"]
    assert "2 hidden items not searched" in ran.output and PHONE not in ran.stdout
    assert "search.skipped" not in workspace.sayso("grep", "--personal", "in", "--hidden").rules


def test_a_screen_does_not_quote_the_paragraph_that_holds_a_value(workspace):
    workspace.make({"a.docx": word(run(f"{PHONE} is her number"))})
    plan = Session(workspace.root).plan("grep --personal")
    [outcome] = plan.outcomes
    [shown] = map(Places(plan, outcome).worded, outcome.result.findings)
    assert shown.location == "a.docx: paragraph 1"
