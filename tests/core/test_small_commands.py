import os
import sys
from datetime import date

import pytest


def test_mkdir_of_an_existing_folder_fails_as_in_the_article(workspace):
    ran = workspace.make({"test/": ""}).sayso("mkdir", "test", "--lang", "ko")
    assert (ran.code, ran.findings[0]["message"]) == (2, "이미 존재하는 디렉토리입니다: test")


def test_an_icon_shows_in_listings_and_follows_its_folder(workspace):
    workspace.sayso("mkdir", "photos", "--icon", "📷")
    workspace.sayso("mv", "photos", "album")
    assert "📷 album/" in workspace.sayso("ls").output
    assert workspace.tree() == {"album/": ""}
    assert workspace.sayso("mkdir", "b", "--icon", "<script>").code == 2


def test_write_needs_to_be_told_about_an_existing_file(workspace):
    workspace.make({"a.txt": "old"})
    assert workspace.sayso("write", "a.txt", "new").rules == ["path.exists"]
    workspace.sayso("write", "a.txt", "new", "--replace")
    assert workspace.tree() == {"a.txt": "new"}
    workspace.sayso("undo")
    assert workspace.tree() == {"a.txt": "old"}


@pytest.mark.parametrize("encoding", ["cp949", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "start", ["첫 줄입니다", "A long line of plain English text. " * 30 + "이영희"]
)
def test_append_keeps_the_encoding_and_line_ends(workspace, encoding, start):
    workspace.make({"a.txt": f"{start}\r\n".encode(encoding)})
    workspace.sayso("write", "a.txt", "둘째\n셋째", "--append")
    assert (workspace.root / "a.txt").read_bytes() == f"{start}\r\n둘째\r\n셋째\r\n".encode(
        encoding
    )


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "cp949"), ("", "utf-8"),
        ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"),
    ],
)  # fmt: skip
def test_replace_keeps_the_encoding_and_line_ends(workspace, mark, encoding):
    workspace.make({"a.csv": f"{mark}name,부서\r\n김철수,영업 1 team\r\n".encode(encoding)})
    workspace.sayso("write", "a.csv", "이름\n이영희", "--replace")
    assert (workspace.root / "a.csv").read_bytes() == f"{mark}이름\r\n이영희".encode(encoding)


@pytest.mark.parametrize("encoding", ["cp949", "utf-8", "utf-8-sig", "utf-16"])
def test_instead_of_changes_that_text_and_nothing_else(workspace, encoding):
    notice = "금요일은 쉽니다\r\n문의는 총무팀으로, 금요일 전에 해 주세요\r\n"
    before = workspace.make({"a.txt": notice.encode(encoding)}).tree()
    assert workspace.sayso("write", "a.txt", "x", "--instead-of", "토요일").code == 2
    assert workspace.sayso("write", "b.txt", "x", "--instead-of", "금요일").code == 2
    assert workspace.tree() == before
    workspace.sayso("write", "a.txt", "월요일", "--instead-of", "금요일")
    changed = notice.replace("금요일", "월요일").encode(encoding)
    assert (workspace.root / "a.txt").read_bytes() == changed


def test_a_csv_gets_the_mark_that_excel_needs_with_its_first_hangul(workspace):
    workspace.make({"added.csv": "name\r\n", "replaced.csv": "name", "blank.csv": ""})
    for name in ("new.CSV", "new.txt", "added.csv", "added.csv", "blank.csv"):
        workspace.sayso("write", name, "김", "--append")
    workspace.sayso("write", "replaced.csv", "김", "--replace")
    workspace.sayso("write", "plain.csv", "Kim")
    assert workspace.tree() == {
        "new.CSV": "\ufeff김",
        "new.txt": "김",
        "added.csv": "\ufeffname\r\n김\r\n김\r\n",
        "blank.csv": "\ufeff김",
        "replaced.csv": "\ufeff김",
        "plain.csv": "Kim",
    }


def test_write_refuses_what_the_file_cannot_hold(workspace):
    before = workspace.make({"a.txt": "한글 메모".encode("cp949"), "b.docx": b"PK"}).tree()
    assert workspace.sayso("write", "a.txt", "😀", "--append").code == 2
    assert workspace.sayso("write", "a.txt", "😀", "--replace").code == 2
    assert workspace.sayso("write", "b.docx", "text", "--append").code == 2
    assert workspace.tree() == before


def test_date_uname_and_help(workspace):
    assert workspace.sayso("date").data["now"].startswith(date.today().isoformat())
    assert "Python 3." in workspace.sayso("uname").output
    assert "--append" in workspace.sayso("help", "write").output
    assert "serve" in workspace.sayso("--help").output


def test_exec_has_a_console_and_nothing_else(workspace):
    script = """console.log("합계", 1 + 2, {a: [1]}, typeof require, typeof std, typeof fetch);
        Promise.resolve("later").then(console.log);"""
    ran = workspace.make({"a.ejs": script, "quickjs.py": "raise SystemExit(9)"}).sayso(
        "exec", "a.ejs"
    )
    assert ran.output == '합계 3 {"a":[1]} undefined undefined undefined\nlater'


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("while (true) {}", "out of time"),
        (
            "const all = []; while (true) all.push(new Uint8Array(1e7))",
            "memory",
        ),
        ("while (true) console.log('x'.repeat(999))", "too much"),
        ("(function f() { f() })()", "stack"),
        ("nope(", "SyntaxError"),
    ],
)
def test_exec_stops_a_script_and_says_why(workspace, script, cause):
    ran = workspace.make({"a.ejs": script}).sayso("exec", "a.ejs")
    assert ran.code == 2
    assert cause in ran.findings[0]["message"]


def test_a_script_waits_for_a_say_so_and_must_be_the_one_shown(workspace):
    plan = workspace.make({"a.ejs": "console.log(1)"}).sayso("ask", "exec a.ejs")
    assert (plan.data["outcome"], plan.data["steps"][0]["output"]) == ("planned", "")
    workspace.make({"a.ejs": "console.log(2)"})
    assert workspace.sayso("confirm", plan.data["planId"]).rules == ["plan.stale"]


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for xdg-open")
def test_open_hands_over_documents_and_never_programs(workspace, tmp_path, monkeypatch):
    opener = tmp_path / "xdg-open"
    opener.write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/opened\n')
    opener.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    programs = {"a.exe": "MZ", "b.desktop": "", "c.txt": "#!/bin/sh", "d.app/": ""}
    workspace.make(programs | {"a b.pdf": "%PDF"})
    assert [workspace.sayso("open", name).code for name in programs] == [2] * 4
    assert workspace.sayso("open", "a b.pdf").code == 0
    assert (tmp_path / "opened").read_text() == f"{workspace.root}/a b.pdf\n"


def test_a_sentence_or_half_a_command_is_shown_the_way(workspace):
    def suggestion(*words):
        return workspace.sayso(*words).findings[0]["suggestion"]

    assert 'sayso ask "발표 지워줘"' in suggestion("발표", "지워줘")
    assert 'sayso ask "..."' in suggestion("발표", "$(date)")
    assert suggestion("trash", "restore").endswith("For example: trash restore todo.txt")


@pytest.mark.parametrize("line", ['sayso ask "delete a.txt" --dry-run', "rm a.txt -f json"])
def test_a_line_that_was_meant_for_the_shell_is_told_so(workspace, line):
    ran = workspace.make({"a.txt": ""}).ask(line)
    assert (ran.code, workspace.tree()) == (2, {"a.txt": ""})
    assert "your system's terminal" in ran.stdout


def test_a_folder_of_hidden_files_is_not_called_empty(workspace):
    workspace.make({"keys/.env": "x", "none/": ""})
    assert workspace.sayso("ls", "keys").output == "This folder holds only 1 hidden item."
    assert workspace.sayso("ls", "none").output == "This folder is empty."
