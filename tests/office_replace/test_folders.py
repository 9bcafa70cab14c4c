import pytest

from tests.office_replace.files import NEW, OLD, leftovers, replace

RULE = ("--from", OLD, "--to", NEW)
FILES = {"in/a.txt": OLD, "in/same.txt": "그대로", "in/sub/b.txt": OLD, "in/~$a.docx": b"\0lock"}


def made(workspace):
    return {name: text for name, text in workspace.tree().items() if name not in FILES}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (("in",), {"in_replaced/a.txt": NEW}),
        (("in", "-r"), {"in_replaced/a.txt": NEW, "in_replaced/sub/b.txt": NEW}),
        (("in", "--copy-all", "-o", "o"), {"o/a.txt": NEW, "o/same.txt": "그대로"}),
        (("in/a.txt",), {"in/a_replaced/a.txt": NEW}),
        (("in/a.txt", "in/sub", "-o", "o"), {"o/a.txt": NEW, "o/sub/b.txt": NEW}),
        ((".", "-r"), {"replaced/in/a.txt": NEW, "replaced/in/sub/b.txt": NEW}),
    ],
)
def test_where_copies_go(workspace, words, expected):
    assert workspace.make(FILES).sayso("office-replace", *words, *RULE).code == 0
    assert made(workspace) == expected


def test_a_dry_run_gives_the_same_report_and_undo_takes_the_copies_back(workspace):
    before = workspace.make(FILES).tree()
    dry = workspace.sayso("office-replace", "in", *RULE, "--dry-run")
    assert workspace.tree() == before
    real = workspace.sayso("office-replace", "in", *RULE)
    assert dry.data["hits"] == [
        {"file": "in/a.txt", "place": "line 1", "before": OLD, "after": NEW}
    ]
    assert (real.data["hits"], real.findings) == (dry.data["hits"], dry.findings)
    assert real.rules == ["replace.not_entered"]
    workspace.sayso("undo")
    assert workspace.tree() == before


@pytest.mark.parametrize("out", [(), ("-o", "in/out")])
def test_output_is_never_read_as_input(workspace, out):
    workspace.make(FILES)
    for _ in range(2):
        ran = workspace.sayso("office-replace", ".", "-r", "--from", "한빛", "--to", "한빛2", *out)
        assert (ran.code, ran.report["meta"]["files"]) == (0, 3)


@pytest.mark.parametrize("out", ["in", ".", "in/a.txt", "mine"])
def test_nothing_of_the_users_is_overwritten(workspace, out):
    before = workspace.make(FILES | {"mine/a.txt": "내 파일"}).tree()
    assert workspace.sayso("office-replace", "in", *RULE, "-o", out).code == 2
    assert workspace.tree() == before


def test_the_copy_of_another_file_is_not_overwritten(workspace):
    workspace.make({"2023/a.txt": f"{OLD} 1", "2024/a.txt": f"{OLD} 2"})
    codes = [workspace.sayso("office-replace", y, *RULE, "-o", "o").code for y in ("2023", "2024")]
    assert (codes, workspace.tree()["o/a.txt"]) == ([0, 2], f"{NEW} 1")


def test_file_names_are_leftovers_unless_targeted(workspace):
    workspace.make({f"{OLD}/{OLD} 자료/{OLD}.txt": "글"})
    ran = workspace.sayso("office-replace", OLD, "-r", *RULE)
    assert leftovers(ran) == [("file name", "file")] * 2
    ran = workspace.sayso(
        "office-replace", OLD, "-r", "--from", OLD, "--to", "../x", "--targets", "file"
    )
    assert (ran.code, workspace.tree()["replaced/.._x 자료/.._x.txt"]) == (0, "글")


def test_long_reports_are_capped_with_true_totals(workspace):
    lines = "".join(f"{number} {OLD}는\n" for number in range(30))
    caps = ("--limit", 2, "--offset", 5, "--max-findings", 3)
    ran, _ = replace(workspace, "a.txt", lines, "--no-fix-particles", *caps)
    assert [hit["place"] for hit in ran.data["hits"]] == ["line 6", "line 7"]
    assert (ran.report["meta"]["replaced"], ran.report["summary"]["warning"]) == (30, 30)
    assert len(ran.findings) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16-le", "utf-16-be"])
def test_encoding_and_line_ends_are_kept(workspace, encoding):
    text = "\ufeff" * ("16" in encoding) + f"{OLD} 귀중\r\n안녕하세요\n{OLD} 드림"
    ran, copy = replace(workspace, "a.txt", text.encode(encoding))
    assert (ran.code, copy) == (0, text.replace(OLD, NEW).encode(encoding))


def test_a_letter_that_the_encoding_lacks_makes_no_copy(workspace):
    ran, copy = replace(workspace, "a.txt", f"{OLD} 귀중입니다".encode("cp949"), new="😀")
    assert (ran.code, ran.rules[0], copy) == (1, "replace.refused", None)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.csv", f'이름,수\n{OLD},1\n"{OLD}",2\n', '이름,수\n"A&""B"",",1\n"A&""B"",",2\n'),
        ("a.json", f'["{OLD}"]', '["A&\\"B\\","]'),
        ("a.html", f"<p>{OLD}</p>", "<p>A&amp;&quot;B&quot;,</p>"),
    ],
)
def test_new_text_does_not_break_the_files_syntax(workspace, name, text, expected):
    assert replace(workspace, name, text, new='A&"B",')[1].decode() == expected


@pytest.mark.parametrize("text", ["to Acme\nCorp.", '"\\u0041cme Corp"', "Acme&nbsp;Corp"])
def test_wrapped_or_escaped_text_is_a_leftover(workspace, text):
    ran, _ = replace(workspace, "x.txt", text, old="Acme Corp")
    assert leftovers(ran) == [("line 1", "text")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '\ufeff{\n"year": 2024,\n"title": "2024"}'),
        ("a.jsonl", '{"title": "2024"}\n{"year": 2024}\n'),
        ("a.xml", '<?xml version="1.0" encoding="euc-kr"?><y_2024>2024</y_2024>'),
    ],
)
def test_a_rule_that_would_break_the_syntax_makes_no_copy(workspace, name, text):
    ran, copy = replace(workspace, name, text, old="2024", new="2025 년")
    assert (ran.code, ran.rules[0], copy) == (1, "replace.refused", None)
    ran, copy = replace(workspace, name, text, old="2024", new="2025")
    assert (ran.code, copy.decode()) == (0, text.replace("2024", "2025"))


def test_the_names_of_html_tags_and_attributes_stay(workspace):
    page = '<title>title</title><a title="title">'
    ran, copy = replace(workspace, "a.html", page, old="title", new="제목")
    assert (ran.code, copy.decode()) == (1, '<title>제목</title><a title="제목">')


def test_a_name_is_not_cut_down_to_its_extension(workspace):
    ran, _ = replace(workspace, f"{OLD}.txt", OLD, "--targets", "all", new="")
    assert (ran.rules, list(workspace.tree())) == (["name.illegal"], [f"{OLD}.txt"])
