"""Text forms, and formats for values that may mean two things."""

import pytest

LIST = '성명,금액,비고\n이서우,1200000,"첫 줄\n둘째 줄"\nJosé,5,{{성명}}\n'


def fill(workspace, form, table=LIST, name="form.txt", to="{n}"):
    workspace.make({name: form, "list.csv": table})
    return workspace.sayso("fill", name, "--table", "list.csv", "--to", to, "-d", "out")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_copy_has_the_forms_encoding_and_line_ends(workspace, encoding):
    form = "급여 안내입니다.\r\n{{성명}}은 {{ 금액:, }}원\r\n{{비고}}\r\n"
    assert not fill(workspace, form.encode(encoding)).findings
    first = "급여 안내입니다.\r\n이서우는 1,200,000원\r\n첫 줄\r\n둘째 줄\r\n"
    assert (workspace.root / "out/1.txt").read_bytes() == first.encode(encoding)


def test_a_letter_that_the_encoding_lacks_is_kept_and_a_value_is_no_mark(workspace):
    fill(workspace, "받는 사람: {{성명}} {{비고}}".encode("cp949"), name="form.md")
    assert workspace.tree()["out/2.md"] == "\ufeff받는 사람: José {{성명}}"


def test_a_mark_that_is_not_closed_is_named(workspace):
    assert fill(workspace, "{{성명}} {{금액}\n").rules == ["fill.unreached"]


@pytest.mark.parametrize(
    ("form", "to", "separator", "rules", "copies"),
    [
        ("{{amount}}", "{n}", ",", [], 2),
        ("{{amount:,}}", "{n}", ",", ["column.ambiguous_dots"], 2),
        ("{{amount:.0f}}", "{n}", ";", ["fill.unfit"], 0),
        ("{{item}}", "{amount:.0f}", ";", ["fill.unfit"], 0),
    ],
)
def test_dots_are_not_guessed_at_in_silence(workspace, form, to, separator, rules, copies):
    table = "item,amount\na,4.330\nb,2.100\n".replace(",", separator)
    assert fill(workspace, form, table, to=to).rules == rules
    assert len(list(workspace.root.glob("out/*"))) == copies


def test_a_half_is_rounded_up_as_a_spreadsheet_does(workspace):
    fill(workspace, "{{amount:,.0f}}", "item,amount\na,1234.5\nb,7\n")
    assert workspace.tree()["out/1.txt"] == "1,235"
