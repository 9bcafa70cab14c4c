"""A fix keeps the value, is in the reader's language, and can be taken as an offer."""

import re

import pytest

from sayso.commands.framework import registry
from sayso.commands.framework.context import Context
from sayso.commands.framework.doors import EVERYONE
from sayso.commands.framework.words import split_line
from sayso.contract.errors import SaysoError
from sayso.workspace.bounds import Bounds
from sayso.workspace.view import View
from tests.fieldcheck.tables import ROWS, RULES, text, workbook
from tests.support import saved


@pytest.fixture
def fix(check):
    def run(value, field):
        data = text([["k", "v"], ["a", value]])
        [finding] = check(data, f"fields: {{v: {{{field}}}}}").findings
        return finding["suggestion"]

    return run


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        ("25-", "-25"), ("1,200.50-", "-1200.5"), ("1.5k", "1500"), ("$2 million", "2000000"),
        ("1억 2천만 원", "120000000"), ("3만 5천", "35000"), ("3천5백원", "3500"),
        ("-2만", "-20000"), ("3백만", "3000000"), ("1만 2,500", "12500"), ("△3개", "-3"),
        ("3M", None), ("100 CR", None), ("<5", None), ("5+", None), ("500 g", None),
        ("12,34", None), ("1억 5천", None), ("minus 5", None), ("1/2", None), ("5 이상", None),
        ("(5", None), ("10²", None), ("3~5", None), ("5‰", None), ("2 dozen", None),
    ],
)  # fmt: skip
def test_a_number_is_offered_only_if_it_is_the_same(fix, value, meant):
    assert re.findall(r"mean (.*)\?", fix(value, "type: number")) == ([meant] if meant else [])


@pytest.mark.parametrize(
    ("value", "field"),
    [
        ("15%", "type: integer"),
        ("12.5", r"pattern: '\d{5}'"),
        ("1-234", r"pattern: '\d{5}'"),
        ("10²", r"pattern: '\d{3}'"),
        ("1 2", r"pattern: '\d{2}'"),
        ("미승인", "values: [승인, 반려]"),
        ("inactive", "values: [active, closed]"),
        ("C00999", "values: [C00998, C00111]"),
        ("1000", "values: [100, 500]"),
        ("AB-", "values: [AB+, O+]"),
        ("매입", "values: [매출, 기타]"),
    ],
)
def test_another_value_is_never_offered(fix, value, field):
    assert "mean" not in fix(value, field)


def test_a_required_cell_is_never_to_be_emptied(fix, check):
    assert "empty" in fix("N/A", "type: number")
    assert "empty" not in fix("N/A", "type: number, required: true")
    rules = "fields: {v: {type: number}}\nrules: {type: required, fields: v}"
    assert "empty" not in check("k,v\na,-\n", rules).findings[0]["suggestion"]


def test_korean_findings_have_no_english_and_no_patterns(check):
    rules = r"""
fields:
  날짜: {type: date}
  수: {type: integer}
  전화: {pattern: '01[016]-\d{3,4}-\d{4}'}
  기호: {pattern: '(\d+\.)+[^x]'}
datasets: {내역: {file: 내역.csv}}
rules: {type: aggregate_equals, field: 합, dataset: 내역, dataset_field: 값}
"""
    data = "날짜,수,전화,기호,합\n어제,둘,없음,가,5\n"
    ran = check(data, rules, "--lang", "ko", others={"내역.csv": "값,이름\n1,가\n"})
    said = [f[key] for f in ran.findings for key in ("message", "expected", "suggestion")]
    assert len(ran.findings) == 5
    assert not re.search(r"[A-Za-z\\{\[]", " ".join(said).replace("rules.yaml", ""))
    assert ran.findings[2]["expected"] == "01(0, 1, 6 중 1자리)-(숫자 3~4자리)-(숫자 4자리)"


def offers(workspace, name, **values):
    """What a front end is given to show."""
    command, root = registry.find(name), str(workspace.root)
    with View(Bounds(root)) as view:
        context = Context(view, root, next(iter(EVERYONE)), name)
        try:
            return command.run(command.arguments(**values), context).offers
        except SaysoError as error:
            return error.offers


def take(workspace, offer):
    [words] = split_line(offer.line)
    return workspace.sayso(*words)


def test_offers_lead_from_no_rules_to_a_marked_workbook(workspace):
    rows = [["id", "qty"], *([f"A-{n}", n] for n in range(10, 30)), ["A-30", "many"]]
    workspace.make({"my data.csv": text(rows), "my data_checked.xlsx": "mine"})
    draft, _ = offers(workspace, "fieldcheck validate", data="my data.csv")
    [validate] = offers(workspace, "fieldcheck init", data="my data.csv")
    assert take(workspace, draft).code == 0
    assert take(workspace, validate).rules == ["schema.type"]
    [mark] = offers(workspace, "fieldcheck validate", data="my data.csv")
    assert mark.values == {"annotate": "my data_checked (2).xlsx"}
    assert offers(workspace, "fieldcheck validate", data="my data.csv", **mark.values) == []


def test_rules_of_other_columns_bring_an_offer_to_draft_some_beside_them(workspace):
    workspace.make({"rules.yaml": RULES, "b.csv": "id,qty\na,1\n"})
    for command in ("fieldcheck validate", "fieldcheck init"):
        [draft] = offers(workspace, command, data="b.csv")
        assert draft.line == "fieldcheck init b.csv --output=b.csv.rules.yaml"
    take(workspace, draft)
    assert workspace.sayso("fieldcheck", "b.csv").code == 0
    assert workspace.tree()["rules.yaml"] == RULES


OLD_DRAFT = (
    "# Drafted from what most rows obey. Change or remove any line that is not really a rule.\n"
    "version: 1\nname: a.csv\nfields:\n  이름: {type: string, required: true}\nrules:\n"
)


@pytest.mark.parametrize("old", [False, True])
def test_a_draft_is_for_its_own_table_only(workspace, old):
    workspace.make({"a.csv": text(), "b.csv": text()} | ({"rules.yaml": OLD_DRAFT} if old else {}))
    assert old or workspace.sayso("fieldcheck", "init", "a.csv").code == 0
    draft = workspace.tree()["rules.yaml"]
    ran = workspace.sayso("fieldcheck", "b.csv")
    assert (ran.report["meta"]["rules_file"], "no rules of its own" in ran.output) == ("", True)
    assert offers(workspace, "fieldcheck validate", data="b.csv")[1].values["rules"] == "rules.yaml"
    assert "made for a.csv" in workspace.sayso("fieldcheck", "b.csv", "-r", "rules.yaml").output
    assert workspace.sayso("fieldcheck", "init", "b.csv", "-o", "rules.yaml").code == 2
    for _ in range(2):
        assert workspace.sayso("fieldcheck", "init", "b.csv").code == 0
    used = [
        workspace.sayso("fieldcheck", n).report["meta"]["rules_file"] for n in ("a.csv", "b.csv")
    ]
    assert (used, workspace.tree()["rules.yaml"]) == (["rules.yaml", "b.csv.rules.yaml"], draft)


def test_a_draft_without_its_for_line_is_for_the_whole_folder(workspace):
    workspace.make({"a.csv": text(), "b.csv": text()}).sayso("fieldcheck", "init", "a.csv")
    workspace.make({"rules.yaml": re.sub(r"(?m)^for:.*", "", workspace.tree()["rules.yaml"])})
    assert workspace.sayso("fieldcheck", "b.csv").report["meta"]["rules_file"] == "rules.yaml"


def test_each_sheet_may_have_its_own_draft(workspace):
    workspace.make({"d/a.xlsx": saved(workbook(A=ROWS, B=[["x", "y"], [1, 2]]))})
    workspace.sayso("fieldcheck", "init", "d/a.xlsx", "--table", "A")
    assert (
        workspace.sayso("fieldcheck", "d/a.xlsx", "--table", "B").report["meta"]["rules_file"] == ""
    )
    workspace.sayso("fieldcheck", "init", "d/a.xlsx", "--table", "B")
    assert set(workspace.tree()) == {"d/a.xlsx", "d/rules.yaml", "d/a.xlsx.B.rules.yaml"}
    assert workspace.sayso("fieldcheck", "d/a.xlsx", "--table", "B").code == 0
    assert workspace.sayso("fieldcheck", "d/a.xlsx").output.endswith("for another table: B")
