import pytest
from lxml import html

from tests.design_diff.versions import as_csv, as_docx, diff, diff_rows
from tests.support import cli


def numbered(values):
    return as_csv([["코드", "값"], *([f"K{at:03}", value] for at, value in enumerate(values))])


def test_differences_exit_1_only_when_asked(workspace):
    old, new = "코드,값/A1,1", "코드,값/A1,2"
    assert diff_rows(workspace, old, new).code == 0
    assert diff_rows(workspace, old, new, "--fail-on-diff").code == 1


def test_the_list_is_capped_and_the_totals_are_true(workspace):
    ran = diff(workspace, numbered([1] * 30), numbered([2] * 30), "--max-findings", 5)
    assert (len(ran.findings), ran.report["summary"]["warning"]) == (5, 30)
    assert "25 more" in ran.output


def test_it_speaks_korean(workspace):
    ran = diff_rows(workspace, "코드,값/A1,1", "코드,값/A1,1/B2,2", "--lang", "ko")
    assert '달라진 곳 1건.\n- A3: 행 추가: "B2 | 2"' in ran.output


@pytest.mark.parametrize(
    "words", [["a.txt"], ["a.txt", "d"], ["a.txt", "no.txt"], ["a.txt", "b.xlsx"]]
)
def test_wrong_input_exits_2(workspace, words):
    ran = workspace.make({"a.txt": "a", "d/": "", "b.xlsx": b"PK\x03\x04"}).sayso(
        "design-diff", *words
    )
    assert ran.code == 2
    assert ran.findings[0]["suggestion"]


def test_two_folders(workspace):
    workspace.make(
        {
            "v1/same.txt": "a", "v2/same.txt": "a",
            "v1/gone.txt": "b", "v2/come.txt": "c",
            "v1/sub/t.csv": numbered([1, 2]), "v2/sub/t.csv": numbered([1, 3]),
            "v1/memo.txt": "회의는 3시", "v2/memo.docx": as_docx("회의는 4시"),
            "v1/logo.png": b"\x89PNG\0\1", "v2/logo.png": b"\x89PNG\0\2",
            "v2/~$memo.docx": "lock",
        }
    )  # fmt: skip
    ran = workspace.sayso("design-diff", "v1", "v2")
    assert [(item["rule_id"], item["location"]) for item in ran.findings] == [
        ("file_removed", "v1/gone.txt"),
        ("file_added", "v2/come.txt"),
        ("file_changed", "v2/logo.png"),
        ("paragraph_changed", "v2/memo.docx: paragraph 1"),
        ("cell_changed", "v2/sub/t.csv: B3"),
        ("not_compared", "v1/logo.png"),
    ]


def page_of(workspace, old, new, ending):
    workspace.make({f"old.{ending}": old, f"new.{ending}": new})
    return html.fromstring(
        cli("design-diff", f"old.{ending}", f"new.{ending}", "-f", "html").stdout
    )


def test_the_page_marks_the_words_and_folds_the_rest(workspace):
    lines = [f"{number}번째 줄은 그대로다." for number in range(20)]
    old, new = ("\n".join([*lines, f"목표는 {goal} 원이다."]) for goal in ("50억", "55억"))
    page = page_of(workspace, old, new, "txt")
    assert (page.xpath("//del/text()"), page.xpath("//ins/text()")) == (["50억"], ["55억"])
    assert page.xpath("//tbody[@class='fold']//label/text()") == [" 19 unchanged"]


@pytest.mark.parametrize("width", [2, 12])
def test_what_the_files_say_stays_text_on_the_page(workspace, width):
    markup = "<script>alert(1)</script><img src=x>"
    header = ["코드", *(f"{markup}{at}" for at in range(width))]
    old, new = (as_csv([header, ["A1", *[value] * width]]) for value in ("a", markup))
    page = page_of(workspace, old, new, "csv")
    assert page.xpath("//script | //img | //*[@src or @href]") == []
    assert markup in page.xpath("//tbody")[0].text_content()


def test_hidden_files_that_were_not_compared_are_named(workspace):
    workspace.make({"a/sub/.env": "old", "b/sub/.env": "new", "b/.DS_Store": ""})
    ran = workspace.make({"a/x.txt": "x", "b/x.txt": "x"}).sayso("design-diff", "a", "b")
    assert ran.findings[0]["message"].endswith("not compared: a/sub/.env, b/sub/.env")
