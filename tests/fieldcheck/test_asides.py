"""Headings, units and totals are no records, and a total must be the sum of its rows."""

import pytest

from sayso.documents.tables import frames
from tests.fieldcheck.tables import saved_as, workbook
from tests.support import saved

RULES = "fields: {item: {required: true}, qty: {type: integer, required: true}}"
HEAD, A, B, C = "item,qty,cost", "bolt,100,1.5", "nut,200,2.5", "rod,300,3"


@pytest.fixture(params=["a.csv", "a.xlsx"])
def run(request, check):
    """The number of records, and each finding as its cell and what was expected."""

    def run(*lines, rules=RULES):
        ran = check(saved_as(request.param, lines), rules, name=request.param)
        assert ran.code in (0, 1), ran.findings
        places = [(f["location"].removeprefix("s!"), f["expected"]) for f in ran.findings]
        return ran.report["meta"]["records"], places

    return run


@pytest.mark.parametrize(
    "lines",
    [
        [HEAD, A, B, ",,", "Returns,,", HEAD, C],
        [HEAD, A, B, "Returns,,", "ITEM,Qty, cost", C],
        ["March,,", HEAD, A, B, ",,", "March,,", "page two,,", HEAD, C],
        [HEAD, A, B, ",,", "Returns,,", C],
        [HEAD, A, "■ 반품,,", B, "[교환],,", C],
        [HEAD, "Small parts,,", A, B, "Large parts,,", C],
        [HEAD, A, B, "소계,300,4", "Large parts,,", C],
        [HEAD, ",-,$", A, B, C],
        [HEAD, "단위,개,천원", A, B, C],
        [HEAD, ",pcs,USD/kg", A, B, C],
        [HEAD, "–,(m2),bags", A, B, C],
        [HEAD, ",ea,€", A, B, HEAD, ",ea,€", C],
    ],
    ids=range(12),
)
def test_headings_and_units_raise_no_errors(run, lines):
    assert run(*lines) == (3, [])


def test_words_alone_in_a_column_of_numbers_are_a_heading(run):
    assert run("no,item,qty", "1,a,5", "2,b,5", "응답,,", "3,c,5") == (3, [])


@pytest.mark.parametrize(
    ("lines", "cell"),
    [
        ([HEAD, A, "nut,,", C], "B3"),
        ([HEAD, "nut,,", A, C], "B2"),
        ([HEAD, A, C, "nut,,"], "B4"),
        ([HEAD, "nut,-,$", A, C], "B2"),
        ([HEAD, "Total,tbd,3", A, C], "B2"),
        (["no,item,qty", "1,a,5", "2,b,5", ",,", "3,,", "4,c,5"], "B5"),
    ],
)
def test_an_incomplete_record_is_still_a_record(run, lines, cell):
    assert run(*lines)[1][0][0] == cell


@pytest.mark.parametrize("last", ["All,90,1", "All Saints,90,1", "pipe,600,7", ",600,7"])
def test_a_total_needs_both_its_label_and_its_sum(run, last):
    assert run(HEAD, A, B, C, last)[0] == 4


def test_a_heading_merged_across_the_table(found):
    book = workbook(s=[line.split(",") for line in (HEAD, A, "Large parts", C)])
    book["s"].merge_cells("A3:C3")
    assert found(saved(book), RULES, name="a.xlsx") == []


@pytest.mark.parametrize(
    "lines",
    [
        [HEAD, A, B, C, "합계,600,7"],
        [HEAD, A, B, C, ",,", "Total (USD),600,7.0"],
        [HEAD, "Total,600,7", A, B, C],
        [HEAD, "소계,300,4", A, B, "소계,300,3", C],
        [HEAD, A, B, "소계,300,4", C, "소계,300,3", "총계,600,7"],
        [HEAD, A, B, "소계,300,4", C, "합계,600,7"],
        [HEAD, A, "월계,100,", "누계,100,", B, C, "월계,500,", "누계,600,"],
        [HEAD, A, "bolt Total,100,1.5", B, C, "Grand Total,600,7"],
        [HEAD, A, B, C, "합계,3건,7", "평균,200,2.33"],
        [HEAD, A, B, C, "합계,600,2.33"],
        [HEAD, A, B, C, "합계,=B2+B3+B4,부가세 별도"],
        ["item,qty,단가", A, B, C, "합계,600,2.58"],
        [HEAD, A, B, C, "All,600,7"],
        [HEAD, "전체,600,7", A, B, C],
        [HEAD, A, B, "All small parts,300,4", C, ",,", "합계,600,7"],
    ],
    ids=range(15),
)
def test_right_totals(run, lines):
    assert run(*lines) == (3, [])


@pytest.mark.parametrize(
    ("lines", "finding"),
    [
        ([HEAD, A, B, C, "합계,9999,7"], ("B5", "600")),
        ([HEAD, A, B, C, "Total,300,"], ("B5", "600")),
        ([HEAD, A, B, C, "Total,200,"], ("B5", "600")),
        ([HEAD, A, B, C, "합계,600,7.1"], ("C5", "7")),
        ([HEAD, A, B, C, ",,", "합계,601,"], ("B6", "600")),
        ([HEAD, A, B, C, "합계,#REF!,7"], ("B5", "600")),
        ([HEAD, "Total,500,7", A, B, C], ("B2", "600")),
        ([HEAD, A, B, "소계,310,4", C, "소계,300,3", "총계,600,7"], ("B4", "300")),
        ([HEAD, A, "소계,100,", B, C, "소계,500,", "총계,500,"], ("B7", "600")),
        (["a,b,c,item,qty", *(f"x,y,z,{n},200" for n in "pqr"), ",,,합계,60"], ("E5", "600")),
        (["team,item,qty", "N,a,1", "N,b,2", "N,소계,4", "S,c,5"], ("C4", "3")),
        ([HEAD, A, B, C, "All,600,8"], ("C5", "7")),
    ],
    ids=range(12),
)
def test_wrong_totals(run, lines, finding):
    assert run(*lines) == (3, [finding])


def test_a_total_of_something_that_is_no_number_is_said_to_be_unchecked(check):
    ran = check("\n".join([HEAD, A, B, "rod,300,soon", "합계,600,9"]), RULES)
    assert (ran.findings, "Totals that could not be checked: C5" in ran.output) == ([], True)


@pytest.mark.parametrize("size", [7, 40, 300])
def test_batches_make_no_difference(check, monkeypatch, size):
    monkeypatch.setattr(frames, "_BATCH_BYTES", size)
    section = [",,", "Parts,,", HEAD, *[A] * 9, "소계,900,13.5"]
    lines = [HEAD, *[A] * 300, "소계,30000,450", *section * 3, "합계,32701,"]
    ran = check("\n".join(lines), RULES)
    assert [(f["location"], f["expected"]) for f in ran.findings] == [(f"B{len(lines)}", "32700")]


@pytest.mark.parametrize(("total", "wrong"), [(30, []), (130, []), (99, [("C5", "table.total")])])
@pytest.mark.parametrize("label", ["전월이월", "Opening balance"])
def test_a_carried_balance_is_no_record_and_a_total_may_include_it(found, label, total, wrong):
    data = f"id,memo,amount\n,{label},100\nA1,pens,10\nA2,ink,20\nTotal,,{total}\n"
    assert found(data, "fields:\n  id: {required: true}\n") == wrong
