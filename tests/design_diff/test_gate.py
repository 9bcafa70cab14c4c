"""`--fail-on breaking`, and the change lists that go with a release."""

import io

import openpyxl
import pytest

from tests.design_diff.versions import as_docx, as_xlsx, diff, diff_rows
from tests.support import cli, saved

GATE = ("--fail-on", "breaking")
FIELDS = ["항목명", "타입", "길이", "필수", "코드값", "설명"]
PLAIN = dict(zip(FIELDS, ["status", "string", "10", "N", "", "주문 상태"], strict=True))


def design(title="요청", **cells):
    top = [["메서드", "POST"], ["경로", "/orders"], []] if title != "레이아웃" else []
    rows = [FIELDS, ["id", "long", "19", "Y", "", "번호"], list((PLAIN | cells).values())]
    return as_xlsx({"주문": [*top, [title], *rows]})


@pytest.mark.parametrize("title", ["요청", "레이아웃"])
@pytest.mark.parametrize(
    ("column", "wide", "narrow"),
    [
        ("길이", "20", "8"),
        ("길이", "1,000", "200"),
        ("길이", "12,2", "10,2"),
        ("타입", "VARCHAR2(100)", "VARCHAR2(50)"),
        ("타입", "string", "string(30)"),
        ("타입", "long", "int"),
        ("타입", "실수", "정수"),
        ("타입", "datetime", "date"),
        ("타입", "enum(A,B,C)", "enum(A,B)"),
        ("코드값", "NEW, PAID, VOID", "NEW, PAID"),
        ("코드값", "Y/N", "Y"),
        ("코드값", "신규, 변경, 해지", "신규, 변경"),
        ("설명", "01:접수 02:배송 03:취소", "01:접수 03:취소"),
        ("설명", "경로 (web, app, kiosk)", "경로 (web, app)"),
        ("설명", "A(승인), R(반려), H(보류)", "A(승인), R(반려)"),
        ("설명", "최대 999개", "최대 99개"),
        ("필수", "N", "Y"),
    ],
)
def test_taking_less_is_breaking_and_taking_more_is_not(workspace, title, column, wide, narrow):
    versions = [design(title, **{column: value}) for value in (wide, narrow)]
    ran = diff(workspace, *versions, *GATE, ending="xlsx")
    assert (ran.code, ran.findings[0]["severity"], ran.data["breaking"]) == (1, "error", 1)
    back = diff(workspace, *reversed(versions), *GATE, ending="xlsx")
    assert (back.code, back.data["differences"]) == (0, 1)


@pytest.mark.parametrize(
    ("column", "old", "new"),
    [
        ("타입", "int", "Integer"),
        ("설명", "01:접수, 02:배송", "01:주문 접수, 02:배송 중"),
        ("설명", "01:접수, 02:배송", "공통 코드 참조"),
        ("설명", "이름, 주소", "성명, 주소"),
        ("설명", "금액 (원화, 부가세포함)", "금액 (원화)"),
        ("설명", "예: 100, 200", "예: 100, 300"),
    ],
)
def test_other_words_for_the_same_are_not_breaking(workspace, column, old, new):
    ran = diff(workspace, design(**{column: old}), design(**{column: new}), *GATE, ending="xlsx")
    assert (ran.code, ran.data["differences"]) == (0, 1)


def test_a_code_dropped_from_a_table_of_codes_is_breaking(workspace):
    def version(codes):
        return as_xlsx({"코드": f"코드그룹,코드,코드명/{codes}/PAY,01,카드/,02,현금"})

    old = version("STATE,01,접수/,02,배송")
    ran = diff(workspace, old, version("STATE,02,배송"), *GATE, ending="xlsx")
    assert (ran.code, ran.findings[0]["field"]) == (1, "STATE / 01")
    more = version("STATE,00,대기/,01,접수/,02,배송")
    assert diff(workspace, old, more, *GATE, ending="xlsx").code == 0


def test_a_field_that_is_struck_out_is_removed(workspace):
    struck = openpyxl.load_workbook(io.BytesIO(design("응답")))
    for cell in struck.active[7]:
        cell.font = openpyxl.styles.Font(strike=True)
    ran = diff(workspace, design("응답"), saved(struck), *GATE, ending="xlsx")
    assert (ran.code, ran.data["breaking"]) == (1, 1)
    assert "stop reading" in ran.findings[0]["suggestion"]


def test_breaking_changes_come_first_and_fail_only_when_asked(workspace):
    versions = design(), design(타입="String", 설명="상태", 필수="Y")
    ran = diff(workspace, *versions, "--type", "auto", "--max-findings", 1, ending="xlsx")
    assert (ran.code, ran.findings[0]["field"], ran.report["summary"]["error"]) == (0, "필수", 1)
    assert diff(workspace, design(), design(설명="x"), "--fail-on", "any", ending="xlsx").code == 1


@pytest.mark.parametrize("options", [[], ["--type", "api"]])
def test_the_gate_does_not_pass_what_no_profile_fits(workspace, options):
    ran = diff_rows(workspace, "품목,단가/사과,1", "품목,단가/사과,2", *GATE, *options)
    assert (ran.code, ran.rules) == (2, ["gate.no_profile"])


@pytest.mark.parametrize(
    ("after", "code", "rule"),
    [
        ({"api_v2.xlsx": design(길이="5")}, 1, "cell_changed"),
        ({}, 1, "file_removed"),
        ({"api_v2.xlsx": b"PK\x03\x04"}, 2, "gate.unread"),
        ({"api_v2.xlsx": design(), "memo.docx": as_docx("4시")}, 0, "profile.not_judged"),
    ],
)
def test_the_gate_on_folders_judges_each_file_by_its_own_profile(workspace, after, code, rule):
    both = {"if.xlsx": design("레이아웃"), "memo.docx": as_docx("3시")}
    for folder, files in (("a", both | {"api_v1.xlsx": design()}), ("b", both | after)):
        workspace.make({f"{folder}/{name}": data for name, data in files.items()})
    ran = workspace.sayso("design-diff", "a", "b", *GATE)
    assert ran.code == code
    assert rule in ran.rules


def test_the_change_list_is_a_workbook(workspace):
    workspace.make({"a.xlsx": design(), "b.xlsx": design(길이="5", 타입="String")})
    workspace.sayso("save", "design-diff a.xlsx b.xlsx --type if", "-o", "c.xlsx", "--lang", "ko")
    header, first, second = openpyxl.load_workbook(workspace.root / "c.xlsx").active.values
    assert header == ("번호", "호환성", "구분", "위치", "항목", "변경 전", "변경 후", "조치")
    assert first[:7] == (1, "깨짐", "값 변경", "주문!C7", "status › 길이", "10", "5")
    assert second[:2] == (2, None)


def test_markdown_is_one_table_in_which_the_files_words_stay_text(workspace):
    workspace.make({"a.csv": "id,note\nA,x\n", "b.csv": 'id,note\nA,"<b>y|z\n[a](b)"\n'})
    assert cli("design-diff", "a.csv", "b.csv", "-f", "markdown").stdout.splitlines()[:7] == [
        "### a.csv → b.csv",
        "",
        "**1 difference.**",
        "",
        "| No | Change | Place | Item | Before | After |",
        "| --- | --- | --- | --- | --- | --- |",
        r"| 1 | Value changed | B2 | A › note | x | \<b\>y\|z<br>\[a\](b) |",
    ]
