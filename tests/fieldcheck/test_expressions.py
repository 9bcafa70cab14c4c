import json

import pytest

ROW = "a,b,단가 (원),1월,class,d,e,zero,gap\n10,4,1234.5,-7,Ab-1,2024-02-28,2024. 3. 1.,0,\n"


def asserting(claim):
    return f"rules:\n  - type: expression\n    assert: {json.dumps(claim, ensure_ascii=False)}\n"


@pytest.mark.parametrize(
    "claim",
    [
        "a + b * 2 == 18",
        "(a - b) / 4 = 1.5",
        "a / 3 * 3 == a",
        "a % b == 2",
        "a × 0.1 + 0.2 == 1.2",
        "-a < 1월 <= b",
        "a <> b AND (b > 5 || !(a < 0))",
        "round(`단가 (원)`) == 1235",
        "round(`단가 (원)`, -2) == 1200",
        "round(1월 / 2) == -4",
        "floor(a / b) + ceil(a / b) == 5",
        "abs(1월) == 7",
        "min(a, b) + max(a, b, 1) == 14",
        "class in ('x', 'Ab-1')",
        "a not in [1, 2]",
        "len(class) == 4 and upper(class) == 'AB-1' and lower(class) == \"ab-1\"",
        "startswith(class, 'A') and endswith(class, '1') and contains(class, '-')",
        r"matches(class, '\w+-\d')",
        "e - d == 2",
        "d + 2 == e",
        "d >= '2024-01-01' and d < today() and e > date('2024.1.5')",
        "year(d) * 100 + month(d) == 202402 and day(e) == 1 and weekday(e) == 5",
        "if(a > b, 'x', 'y') == 'x'",
        "if(a > b, a, b) == 10",
        "blank(gap) and present(a)",
        "gap == ''",
        "coalesce(gap, 5) == 5",
        "sum(a, gap, b) == 14",
        "zero == 0 or a / zero > 1",
    ],
)
def test_a_true_claim_passes_and_its_opposite_does_not(check, claim):
    assert check(ROW, asserting(claim)).findings == []
    assert check(ROW, asserting(f"not ({claim})")).rules == ["expression"]


def test_a_blank_skips_the_row_but_a_division_by_zero_does_not(check):
    assert check(ROW, asserting("gap > a and a < 0")).findings == []
    assert check(ROW, asserting("a / zero > 1")).rules == ["expression"]


@pytest.mark.parametrize(
    ("claim", "finding"),
    [("b == a * 2", ("B2", "20")), ("a * 2 == b", ("B2", "20")), ("a + 1 < b", ("B2", "> 11"))],
)
def test_the_bare_column_is_blamed_and_told_its_value(found, claim, finding):
    assert found(ROW, asserting(claim), keys=["expected"]) == [finding]


@pytest.mark.parametrize(
    "claim",
    [
        "__import__('os').system('touch made')",
        "a.__class__ == 1",
        "[a for a in b]",
        "a ** 99999999 > 0",
        "a[0] == 1",
        "a == ",
        "a",
        "a + 1",
        "1 == 1",
        "a in ()",
        "round(a, b) == 1",
        "abs(a, b) == 1",
        "abs(*a) == 1",
        "roudn(a) == 1",
        "a == 'ten' * 2",
        "year(d) == today()",
        "단가 (원) > 0",
        "(" * 199 + "a" + ")" * 199,
        "a" + " + a" * 5_000 + " > 0",
    ],
    ids=lambda claim: claim[:30],
)
def test_what_is_no_condition_is_refused_at_its_line(check, workspace, claim):
    ran = check(ROW, asserting(claim))
    assert (ran.code, ran.findings[0]["location"]) == (2, "rules.yaml:2")
    assert set(workspace.tree()) == {"data.csv", "rules.yaml"}


def test_the_longest_expression_still_runs(check):
    assert check(ROW, asserting("a" + " / 1" * 195 + " == 10")).code == 0
    assert check(ROW, asserting("- " * 390 + "a == 10")).code in (0, 2)


def test_a_product_past_28_digits_is_explained(check):
    ran = check(f"a,b\n{10**20},{10**20}\n", asserting("a * b > 0"))
    assert (ran.code, ran.rules) == (2, ["input.too_large"])
