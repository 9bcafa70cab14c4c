"""A bad rules file exits 2, with its line and the way out."""

import re
from typing import get_args

import pytest
from msgspec import structs

from sayso.tools.fieldcheck import schema

DATA = "id,amount\nA,1\n"
REFERENCE = "rules: {type: reference, field: id, master: staff}"
ALIASES = (
    "rules:\n  - type: required\n    fields: [id]\n    when: &a0 {all: [&b0 {field: id, equals: x}"
)
ALIASES += "".join(f", &b{n + 1} {{any: [{f'*b{n}, ' * 9}]}}" for n in range(12)) + "]}\n"


@pytest.mark.parametrize(
    ("rules", "line", "said"),
    [
        ("version: 1\nfeilds: {}", 2, "Did you mean fields?"),
        ("fields:\n  id:\n    requierd: true", 3, "Did you mean required?"),
        ("rules:\n  - type: range\n    field: id\n    mni: 1", 4, "Did you mean min?"),
        ("rules:\n  - {typ: range, field: id}", 2, "Did you mean type?"),
        ("rules:\n  - {type: uniqe, fields: [id]}", 2, "Did you mean unique?"),
        ("rules:\n  - {type: unique}", 2, "fields is missing"),
        ("fields:\n  id: {type: numbr}", 2, "Did you mean number?"),
        ("fields:\n  id: {required: maybe}", 2, "required cannot be"),
        ("fields:\n  id: {}\n  id: {}", 3, "twice"),
        ("fields:\n  - id", 2, "pairs"),
        ("fields:\n  id: type:number", 2, "a space after each colon"),
        ("rules:\n  - {type: unique, fields: id, when: amount > 1}", 2, "when: {field: State"),
        ("rules:\n  - {type: compare, field: id}", 2, "example: {type: compare, left:"),
        ("rules:\n  - id is required", 2, "example: {type: required"),
        ("fields:\n\tid: {}", 2, "Indent with spaces"),
        ("version: 2\nfields: {id: }", 1, "version cannot be"),
        ("name: nothing", 1, "fields / rules"),
        ("fields:\n  amount: {min: 5, max: 1}", 2, "greater"),
        ("fields:\n  amount: {min: many}", 2, "'many' is used as a number"),
        ("fields:\n  amount: {type: string, min: 1}", 2, "amount is used as a number"),
        ("fields:\n  id: {pattern: '(a'}", 2, "unclosed group"),
        ("fields:\n  id: {pattern: '(?!a).*'}", 2, "not matches("),
        ("rules:\n  - {type: range, field: amount}", 2, "min / max"),
        ("rules:\n  - {type: compare, left: amount, op: '<'}", 2, "right or value"),
        ("rules:\n  - {type: unique, fields: id,\n     when: {field: id}}", 3, "equals"),
        ("rules:\n  - {type: unique, fields: id, when: {equals: a}}", 2, "field"),
        ("rules:" + "\n- {id: a, type: unique, fields: id}" * 2, 3, "that at rules.yaml:2"),
        (f"masters: {{stafff: {{values: a}}}}\n{REFERENCE}", 2, "Did you mean stafff?"),
        ("fields: {id: }\nmasters:\n  m: {file: data.csv}", 3, "file + key"),
        (f"masters: {{staff: {{file: data.csv, key: idd}}}}\n{REFERENCE}", 2, "Did you mean id?"),
    ],
    ids=lambda value: str(value)[-24:],
)  # fmt: skip
def test_mistakes_are_the_same_with_and_without_data(check, workspace, rules, line, said):
    for ran in (check(DATA, rules), workspace.sayso("fieldcheck", "check-rules", "rules.yaml")):
        [finding] = ran.findings
        assert (ran.code, finding["location"]) == (2, f"rules.yaml:{line}")
        assert said in finding["message"] + finding["suggestion"]
        assert finding["suggestion"].count("For example") == (
            finding["rule_id"] == "config.invalid"
        )


FORM = """fields:
  id: {requierd: true, uniqe: true}
  amount: {type: numbr, required: maybe}
rules:
  - {type: range, feild: amount}
  - {type: unique}
  - {type: nope}
"""
MEANING = """rules:
  - {type: expression, assert: 'amount >'}
  - {type: range, field: amount}
  - {type: unique, fields: id}
  - {type: reference, field: id, master: staff}
  - {type: reference, field: id, master: nobody}
masters:
  staff: {file: data.csv}
fields:
  id: {pattern: '(a'}
"""


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        (FORM, [2, 2, 3, 3, 5, 6, 7]),
        (MEANING, [2, 3, 6, 8, 10]),
        ("rules:\n  - {type: expression, assert: 'amount >'}", [2]),
        ("rules:" + "\n- {id: a, type: unique, fields: id}" * 3, [3, 4]),
        ("rules:" + "\n- {type: nope}" * 500, range(2, 52)),
    ],
    ids=["form", "meaning", "no column", "ids", "capped"],
)
def test_all_mistakes_are_reported_at_once(check, workspace, rules, lines):
    for ran in (check(DATA, rules), workspace.sayso("fieldcheck", "check-rules", "rules.yaml")):
        assert [found["location"] for found in ran.findings] == [f"rules.yaml:{n}" for n in lines]
        assert (ran.code, ran.report["summary"]["error"]) == (2, len(lines))
        assert all(found["suggestion"].count("For example") == 1 for found in ran.findings)


def test_each_missing_column_is_reported_once(check):
    ran = check(DATA, "fields:\n  id: {}\n  amout: {min: 0, required: true}\n  day: {}")
    assert ran.rules == ["column.missing"] * 2


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "[" * 5_000,
        "rules: &a [{type: unique, fields: id, when: &w {all: [*w]}}]",
        ALIASES,
        "#" * 2**21,
    ],
    ids=range(5),
)
def test_an_empty_or_endless_file_is_refused(check, rules):
    ran = check(DATA, rules)
    assert (ran.code, ran.findings[0]["location"]) == (2, "rules.yaml")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_reference_is_a_sound_rules_file_with_every_key(workspace, language):
    from openpyxl import Workbook

    text = workspace.sayso("fieldcheck", "rules", "--lang", language).output
    book = Workbook()
    book.active.title = "Items"
    book.active.append(["Order", "Amount"])
    book.save("orders.xlsx")
    workspace.make({"rules.yaml": text, "customers.csv": "ID\nC1\n"})
    assert workspace.sayso("fieldcheck", "check-rules").findings == []
    parts = (*get_args(schema.AnyRule), schema.Condition, schema.Field, schema.Master)
    keys = {field.encode_name for part in parts for field in structs.fields(part)}
    assert keys - set(re.findall(r"\w+", text)) == {"where"}


def test_a_missing_column_names_the_rule_and_what_is_there(check):
    ran = check(DATA, "fields:\n  id: {}\n  amout: {min: 0}")
    [finding] = ran.findings
    assert (ran.code, finding["rule_id"], finding["location"]) == (
        2,
        "column.missing",
        "rules.yaml:3",
    )
    assert finding["suggestion"] == "Did you mean amount? Its columns: id, amount"


def test_rules_pasted_from_a_chat_into_notepad(found):
    rules = "fields:\r\n  id: &must {required:\xa0Yes}\r\n  금액: {<<: *must, type: Number}\r\n"
    findings = found("id,금액\n,x\nB,\n", f"```yaml\r\n{rules}```".encode("utf-16"))
    assert findings == [("A2", "schema.required"), ("B2", "schema.type"), ("B3", "schema.required")]


def test_an_exclamation_mark_is_part_of_its_value(found):
    rules = """rules:
  - type: compare
    left: amount
    op: !=
    value: 1
  - type: expression
    assert: ! (amount > 0)
"""
    assert found(DATA, rules) == [("B2", "compare"), ("B2", "expression")]


def test_sound_rules_pass_without_data(workspace):
    rules = """
masters: {staff: {table: Staff, key: id}}
rules:
  - {type: reference, field: id, master: staff}
  - {type: expression, assert: due - start <= 30 and due > start + 1 and a + b == c}
  - {type: compare, left: a, op: <, right: b}
"""
    ran = workspace.make({"r.yaml": rules}).sayso("fieldcheck", "check-rules", "-r", "r.yaml")
    assert (ran.code, ran.report["meta"]["rules"]) == (0, 3)


def test_paths_start_at_the_rules_file_and_stay_in_the_workspace(workspace):
    rules = (
        "masters: {{m: {{file: '{}', key: id}}}}\nrules: {{type: reference, field: id, master: m}}"
    )
    outside = workspace.root.parent / "outside.csv"
    outside.write_text("id\nSECRET\n")
    workspace.make({"data.csv": DATA, "rules/ids.csv": "id\nA\n"})
    for path, code in (("ids.csv", 0), ("../data.csv", 0), ("../../outside.csv", 2), (outside, 2)):
        workspace.make({"rules/r.yaml": rules.format(path)})
        ran = workspace.sayso("fieldcheck", "data.csv", "-r", "rules/r.yaml")
        assert ran.code == code
        assert "SECRET" not in ran.stdout
