import pytest

from tests.office_replace.files import excel, leftovers, paragraphs, replace, word


def apply(workspace, rules, text, *options, name="rules.csv"):
    workspace.make({name: rules})
    return replace(workspace, "x.docx", word(*text.split("|")), "--rules", name, *options)


def sheet(book):
    rows = [["치환 규칙"], [], ["No", "변경 전", "변경 후"], [1, "갑", "을"], [2, "을", "갑"]]
    page = book.add_worksheet()
    for number, row in enumerate(rows):
        page.write_row(number, 0, row)


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("r.csv", "before,after\n갑,을\n을,갑\n"),
        ("r.csv", "From;To\r\n\r\n갑 ;을\r\n을;갑\r\n갑;을\r\n"),
        ("r.csv", "변경 후,변경 전,비고\n을,갑,회사 이름\n갑,을,\n".encode("cp949")),
        ("r.csv", "置換前\t置換後\n갑\t을\n을\t갑\n".encode("utf-16")),
        ("r.xlsx", excel(sheet)),
        ("r.yaml", "- {before: 갑, after: 을}\n- {from: 을, to: 갑, targets: [text, file]}\n"),
        ("r.yml", "rules:\n  - before: 갑\n    after: 을\n  - before: 을\n    after: 갑\n"),
    ],
    ids=range(7),
)
def test_a_swap_from_each_kind_of_file(workspace, name, rules):
    ran, copy = apply(workspace, rules, "갑 대 을", name=name)
    assert (ran.code, paragraphs(copy)) == (0, ["을 대 갑"])


@pytest.mark.parametrize("options", [(), ("--regex",)])
def test_one_pass_longest_first_and_no_false_leftover(workspace, options):
    rules = "before,after\n한빛,한빛전자\n한빛은행,새롬은행\n"
    ran, copy = apply(workspace, rules, "한빛은행, 한빛", *options)
    assert (paragraphs(copy), leftovers(ran)) == (["새롬은행, 한빛전자"], [])


def test_whole_goes_by_rule_and_an_empty_after_removes(workspace):
    rules = "before,after,whole\n서울,부산,yes\n(안),,\n없는 말,x,\n"
    ran, copy = apply(workspace, rules, "서울|서울역(안)")
    assert paragraphs(copy) == ["부산", "서울역"]
    assert [rule["replaced"] for rule in ran.data["rules"]] == [1, 1, 0]
    assert (ran.code, ran.rules) == (0, ["replace.no_match", "replace.removed"])


@pytest.mark.parametrize(
    ("name", "rules", "options", "said"),
    [
        ("r.csv", "before,after\n,x\n", (), "empty"),
        ("r.csv", "before,after\n갑,을\n갑,병\n", (), "differently"),
        ("r.csv", "before,after\nab,x\nAB,y\n", ("-i",), "differently"),
        ("r.csv", "갑,을\n병,정\n", (), "`before` is missing"),
        ("r.csv", "before,after\n", (), "no rule"),
        ("r.csv", "before,after\n갑,C:\\backup\n", ("--regex",), "U+0008"),
        ("r.csv", "before,after\n갑,Acme, Inc.\n", (), "more cells"),
        ("r.csv", "before,after,whole\n갑,을,maybe\n", (), "maybe"),
        ("r.csv", "before,after,targets\n갑,을,shet\n", (), "shet"),
        ("r.csv", "before,after\n(,x\n", ("--regex",), "regular expression"),
        ("r.csv", "before,after\n갑,\\2\n", ("--regex",), "regular expression"),
        ("r.csv", "before,after\n갑*,x\n", ("--regex",), "empty text"),
        ("r.yaml", "- before: 갑\n", (), "`after` is missing"),
        ("r.yaml", "- {before: 갑, after: 을, hole: yes}\n", (), "hole"),
        ("r.yaml", '- {before: 갑, after: "\\x01"}\n', (), "U+0001"),
    ],
)
def test_bad_rules_exit_2_before_anything_is_written(workspace, name, rules, options, said):
    ran, _ = apply(workspace, rules, "갑", *options, name=name)
    assert (ran.code, sorted(workspace.tree())) == (2, [name, "x.docx"])
    assert said in ran.findings[0]["message"]
    assert ran.findings[0]["suggestion"]


@pytest.mark.parametrize("words", [(), ("--from", "a"), ("--from", "", "--to", "b")])
def test_a_rule_needs_both_sides(workspace, words):
    assert workspace.make({"a.txt": "a"}).sayso("office-replace", "a.txt", *words).code == 2
