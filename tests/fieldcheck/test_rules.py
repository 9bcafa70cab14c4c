"""Each kind of rule: what it finds, what it lets pass, and the fix that it gives."""

import pytest

FIX = ("expected", "actual", "suggestion")


def rule(text, before=""):
    return f"{before}\nrules:\n  - {{id: r, {text}}}\n"


def test_required_finds_empty_and_space_only_cells(found):
    data = "a,b\n1,x\n2,\n3,\u3000 \n4,NA\n"
    assert found(data, rule("type: required, fields: [b]")) == [("B3", "r"), ("B4", "r")]


def test_unique_flags_each_later_row_and_names_the_first(found):
    data = "id,n\nA,1\nB,2\n A ,3\n,4\n,5\nA,6\n"
    findings = found(data, rule("type: unique, fields: [id]"), keys=["message"])
    assert findings == [("A4", "id repeats A2: A"), ("A7", "id repeats A2: A")]


def test_a_composite_key_with_an_empty_part_is_still_counted(found):
    data = "a,b,c\n1,,x\n1,2,x\n1,,y\n,,x\n,,y\n12,,x\n"
    assert found(data, rule("type: unique, fields: [a, b]")) == [("A4", "r")]


def test_typed_keys_are_compared_by_value(found):
    data = 'n,d\n1000,2024-01-05\n"1,000",2024. 1. 5.\n'
    rules = "fields: {n: {type: number, unique: true}, d: {type: date, unique: true}}"
    assert found(data, rules) == [("A3", "schema.unique"), ("B3", "schema.unique")]


def test_range_of_numbers_and_of_dates_needs_no_declared_type(found):
    data = "n,d\n1,2024-01-01\n0,2023.12.31\n10,\n10.01,2024-06-01\nten,2024-06-01\n"
    rules = "fields: {n: {min: 1, max: 10}, d: {min: 2024-01-01}}"
    assert found(data, rules, keys=FIX) == [
        ("A3", "1 ~ 10", "0", "Make it at least 1."),
        ("B3", ">= 2024-01-01", "2023.12.31", "Make it 2024-01-01 or later."),
        ("A5", "1 ~ 10", "10.01", "Make it at most 10."),
        ("A6", "number", "ten", "Write it in digits only, like 1234.5."),
    ]


def test_length_counts_syllables_however_they_are_stored(found):
    data = "name,n\n\u1100\u1161\u1102\u1161,1\n가,2\n가나다라,3\n"
    findings = found(data, rule("type: length, field: name, min: 2, max: 3"), keys=["suggestion"])
    assert findings == [("A3", "Make it 1 longer."), ("A4", "Make it 1 shorter.")]


@pytest.mark.parametrize(
    ("regex", "value", "suggestion"),
    [
        (r"\d{5}", "4524", "Did you mean 04524?"),
        (r"\d{5}", "123456", "Write it in this form: (digits: 5)"),
        (r"010-\d{4}-\d{4}", "1012345678", "Did you mean 010-1234-5678?"),
        (
            r"010-\d{3,4}-\d{4}",
            "010-1234-567",
            "Write it in this form: 010-(digits: 3~4)-(digits: 4)",
        ),
        (r"[A-Z]\d", "c 1", "Did you mean C1?"),
        ("a|b", "ab", "Write it in this form: a or b"),
        ("(a+)+", "a" * 60 + "!", "Write it in this form: (a+)+"),
    ],
)
def test_pattern_is_for_the_whole_value(found, regex, value, suggestion):
    rules = rule(f"type: pattern, field: v, regex: '{regex}'")
    assert found(f"v,n\n{value},1\n", rules, keys=["suggestion"]) == [("A2", suggestion)]


def test_enum_suggests_the_nearest_value(found):
    data = "상태,n\n완료,1\n배송즁,2\n몰라,3\n,4\n"
    rules = rule("type: enum, field: 상태, values: [배송중, 완료]")
    assert found(data, rules, keys=["suggestion"]) == [
        ("A3", "Did you mean 배송중?"),
        ("A4", "Use one of: 배송중, 완료"),
    ]


def test_values_in_a_rules_file_stay_as_they_were_typed(found):
    data = "v,n\nno,1\n010,2\n1.10,3\nTRUE,4\nnull,5\n8,6\n1.1,7\n"
    rules = "fields: {v: {values: [no, 010, 1.10, true, null]}}"
    assert found(data, rules) == [("A7", "schema.enum"), ("A8", "schema.enum")]


@pytest.mark.parametrize(
    ("keys", "wrong"),
    [
        ("left: a, op: '>=', right: b", ["A2"]),
        ("left: a, op: '==', right: b", ["A2", "A3"]),
        ("left: a, op: '!=', value: 10", ["A3"]),
        ("left: from, op: '<', right: to", ["C3"]),
        ("left: to, op: '<=', value: today", ["D4"]),
    ],
)
def test_compare_orders_numbers_and_dates_by_value(found, keys, wrong):
    data = (
        "a,b,from,to\n9,10,2024.9.1,2024.10.1\n10,9,2024.10.1,2024.9.1\n"
        "5,5.0,2024.1.1,2999.1.1\n1,,,\n"
    )
    assert found(data, rule(f"type: compare, {keys}")) == [(cell, "r") for cell in wrong]


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("9:00", "10:00"),
        ("2024-01-05 09:00", "2024-01-05 09:00:30"),
        ("2024. 1. 5. 오전 11:00", "2024. 1. 5. 오후 1:00"),
        ("2024-01-05 12:30 AM", "2024-01-05 1:00 am"),
    ],
)
def test_times_are_in_their_order(found, early, late):
    data = f"in,out\n{early},{late}\n{late},{early}\n"
    assert found(data, rule("type: compare, left: out, op: '>', right: in")) == [("B3", "r")]
    assert found(data, rule("type: expression, assert: 'out > `in`'")) == [("B3", "r")]


def test_a_time_is_on_its_day(found):
    data = "at,due\n2024-01-05 13:00,2024-01-05\n2024-01-05 13:00,2024-01-05 12:00\n"
    rules = rule("type: compare, left: at, op: <=, right: due", "fields: {at: {max: 2024-01-05}}")
    assert found(data, rules, keys=["expected"]) == [("A3", "<= 2024-01-05 12:00:00")]


def test_sums_are_exact_and_the_right_one_is_given(found):
    big = "9007199254740993"
    data = f"a,b,t\n0.1,0.2,0.3\n{big},0,9007199254740992\n1,2,3.01\n5,,5\n"
    keys = "type: sum_equals, total: t, parts: [a, b]"
    assert found(data, rule(keys), keys=["expected", "suggestion"]) == [
        ("C3", big, f"Make it {big}."),
        ("C4", "3", "Make it 3."),
    ]
    assert found(data, rule(keys + ", tolerance: 0.01")) == [("C3", "r")]
    assert found(data, rule(keys + ", tolerance: 0.1%")) == [("C4", "r")]


@pytest.mark.parametrize(
    "masters",
    [
        "masters: {m: {file: lists/codes.csv, key: code}}",
        r"masters: {m: {file: lists\codes.csv, key: code}}",
        "datasets: {d: {file: lists/codes.csv}}\nmasters: {m: {dataset: d, key: code}}",
        "masters: {m: {values: [00127, 00214]}}",
    ],
)
def test_reference(found, masters):
    others = {"lists/codes.csv": "직원 명단\n\ncode,name\n00127,가\n00214,나\n".encode("cp949")}
    rules = rule("type: reference, field: id, master: m", masters)
    findings = found("id,n\n00127,1\n214,2\n,3\n", rules, others=others, keys=["suggestion"])
    assert [(cell, text[:19]) for cell, text in findings] == [("A3", "Did you mean 00214?")]


ITEMS = {"items.csv": "no,amount\nA,10\nA,20.5\nB,5\nD,1\nD,oops\n"}
AGGREGATE = (
    "type: aggregate_equals, field: v, group_by: [order], "
    "dataset: items, dataset_group_by: [no], dataset_field: amount"
)


@pytest.mark.parametrize(
    ("func", "right"), [("sum", "30.5"), ("min", "10"), ("max", "20.5"), ("avg", "15.25")]
)
def test_aggregate_gives_the_right_value_and_does_not_trust_a_group_with_a_bad_cell(
    found, func, right
):
    rules = rule(f"{AGGREGATE}, func: {func}", "datasets: {items: {file: items.csv}}")
    findings = found("order,v\nA,1\nB,5\nD,7\n", rules, others=ITEMS, keys=["expected"])
    assert findings == [("B2", right), ("items.csv: B6", "number")]


@pytest.mark.parametrize(
    ("missing", "wrong"), [("error", ["B3", "B4"]), ("zero", ["B4"]), ("skip", [])]
)
def test_aggregate_of_a_key_with_no_rows(found, missing, wrong):
    keys = f"{AGGREGATE}, func: count, missing: {missing}"
    rules = rule(keys, "datasets: {items: {file: items.csv}}")
    assert found("order,v\nA,2\nX,0\nY,3\n", rules, others=ITEMS) == [(at, "r") for at in wrong]


def test_aggregate_without_groups_is_of_the_whole_dataset(found):
    keys = "type: aggregate_equals, field: v, dataset: items, func: count"
    rules = rule(keys, "datasets: {items: {file: items.csv}}")
    assert found("k,v\nA,5\nB,4\n", rules, others=ITEMS, keys=["expected"]) == [("B3", "5")]


@pytest.mark.parametrize(
    ("when", "rows"),
    [
        ("{field: s, equals: a}", [2]),
        ("{field: s, not_equals: a}", [3, 4, 5]),
        ("{field: s, in: [a, b]}", [2, 3]),
        ("{field: s, not_in: [a, b]}", [4, 5]),
        ("{field: s, present: no}", [5]),
        ("{field: s, equals: ''}", [5]),
        ("{field: n, equals: 1000}", [4]),
        ("{field: n, gt: 9}", [3, 4]),
        ("{field: n, gte: 9, lt: 1000}", [2, 3]),
        ("{field: n, lte: 9}", [2]),
        ("{all: [{field: n, gt: 9}, {any: [{field: s, equals: a}, {field: s, equals: c}]}]}", [4]),
    ],
)
def test_when(found, when, rows):
    data = 's,n,x,k\na,9,,1\nb,10,,2\nc,"1,000",,3\n,,,4\n'
    rules = rule(f"type: required, fields: [x], when: {when}")
    assert found(data, rules) == [(f"C{row}", "r") for row in rows]


def test_a_wrong_type_is_one_finding_and_every_other_row_is_still_checked(found):
    rules = """
fields:
  n: {type: integer, required: true, unique: true, min: 1, pattern: '\\d', values: [1, 2]}
rules:
  - {id: cmp, type: compare, left: n, op: "==", right: m}
  - {id: sum, type: sum_equals, total: m, parts: [n]}
  - {id: expr, type: expression, assert: n * 1 == m and not blank(n)}
  - {id: len, type: length, field: n, max: 1}
  - {id: when, type: required, fields: [x], when: {field: n, not_equals: 1}}
"""
    data = "n,m,x\n1,1,\n미정,5,\n미정,5,\n1.5,5,\n2,3,y\n"
    assert found(data, rules) == [
        *[(cell, "schema.type") for cell in ("A3", "A4", "A5")],
        ("A6", "cmp"),
        ("A6", "expr"),
        ("B6", "sum"),
    ]


def test_a_rule_may_word_its_own_finding(check):
    keys = "type: required, fields: [b], severity: warning, message: M, suggestion: S"
    ran = check("a,b\n1,\n", rule(keys + ", description: why"))
    assert ran.code == 0
    assert ran.findings == [
        {
            "rule_id": "r", "severity": "warning", "message": "M", "location": "B2",
            "field": "b", "expected": "a value", "actual": "", "suggestion": "S",
        }
    ]  # fmt: skip
