import csv
import io
import json
import os
import sqlite3
import stat
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from sayso.workspace.store import FORMAT_VERSION
from tests.support import cli, process


@pytest.mark.parametrize(
    ("words", "code"),
    [(["pwd"], 0), (["cat", "missing.txt"], 2), (["mkdri", "a"], 2), ([], 2), (["mv"], 2)],
)
def test_stdout_is_one_valid_report(workspace, words, code):
    ran = process(*words, "-f", "json", "--log-level", "debug")
    jsonschema.validate(ran.report, json.loads(cli("schema").stdout))
    assert ran.code == code
    assert ran.report["summary"]["error"] == bool(code)
    assert all(finding["suggestion"] for finding in ran.findings)


def test_the_schema_rejects_a_finding_without_its_eight_values(workspace):
    report = workspace.sayso("cat", "missing.txt").report
    del report["findings"][0]["actual"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(report, json.loads(cli("schema").stdout))


@pytest.mark.parametrize(
    ("words", "nearest"),
    [
        (["mkdri", "a"], "mkdir"),
        (["rm", "--knid", "pdf"], "--kind"),
        (["cat", "reprot.txt"], "report.txt"),
        (["cat", "보고셔.txt"], "보고서.txt"),
        (["log", "eror"], "error"),
        (["pwd", "--dryrun"], "--dry-run"),
        (["pwd", "--lang", "kor"], "ko"),
    ],
)
def test_a_mistake_gets_its_nearest_match(workspace, words, nearest):
    ran = workspace.make({"report.txt": "", "보고서.txt": ""}).sayso(*words)
    assert ran.code == 2
    assert nearest in ran.findings[0]["suggestion"]


def test_a_crash_is_exit_3_with_a_report(workspace, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: 1 / 0)
    ran = workspace.sayso("uname")
    assert (ran.code, ran.rules) == (3, ["unexpected"])


def test_language_follows_the_option_the_request_and_then_the_locale(workspace, monkeypatch):
    assert workspace.sayso("mkdir", "a").output == "Created the folder a."
    assert workspace.sayso("mkdir", "b", "--lang", "ko").output == "b 폴더가 생성되었습니다."
    assert workspace.ask("c 폴더 만들어줘").data["steps"][0]["output"] == "c 폴더가 생성되었습니다."
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    assert workspace.sayso("mkdir", "d").output == "d 폴더가 생성되었습니다."


def test_json_is_utf8_whatever_the_locale(workspace):
    workspace.make({"a.txt": "한글"})
    ran = process("cat", "a.txt", "-f", "json", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert ran.output == "한글"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid these names")
def test_names_stay_text_in_every_format(workspace):
    workspace.make({"<b>x|y.txt": "", "esc\x1b[2J.txt": "", os.fsdecode(b"\xff.txt"): ""})
    shown = {
        form: cli("ls", "-f", form).stdout for form in ("text", "json", "markdown", "html", "csv")
    }
    assert not any("\x1b" in text for text in shown.values())
    assert "<b>" not in shown["html"] and "&lt;b&gt;x|y.txt" in shown["html"]
    assert r"\<b\>x\|y.txt" in shown["markdown"]
    assert len(json.loads(shown["json"])["data"]["entries"]) == 3


def test_csv_has_a_bom_and_no_live_formula(workspace):
    workspace.make({"a.txt": "=SUM(A1)\n-5\n@cmd"})
    text = cli("cat", "a.txt", "-f", "csv").stdout
    assert text.startswith("\ufeff")
    assert [*csv.reader(io.StringIO(text))][1:] == [["'=SUM(A1)"], ["-5"], ["'@cmd"]]


def test_the_log_holds_no_text_and_the_state_is_private(workspace, monkeypatch, tmp_path):
    monkeypatch.setenv("SAYSO_HOME", str(tmp_path / "state"))
    ran = workspace.ask('write a.txt "salary secret"', "--log-level", "debug")
    workspace.sayso("cat", "a.txt", "--log-level", "debug")
    log = workspace.sayso("log").output
    assert "<text 27 chars>" in log and "write" in log
    assert "secret" not in log + ran.stderr
    assert "write" not in workspace.sayso("log", "error").output
    if os.name != "nt":
        assert stat.S_IMODE((tmp_path / "state").stat().st_mode) == 0o700


def test_a_journal_from_a_newer_sayso_is_left_alone(workspace):
    workspace.sayso("mkdir", "a")
    journal = sqlite3.connect(Path(os.environ["SAYSO_HOME"], "journal.db"))
    assert journal.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,)
    journal.execute("PRAGMA user_version = 99")
    journal.close()
    ran = workspace.sayso("mkdir", "b")
    assert (ran.code, ran.rules, workspace.tree()) == (2, ["journal"], {"a/": ""})


@pytest.mark.parametrize("words", [["pwd"], ["help"], ["ask", "mkdir a", "--yes"]])
def test_exact_commands_import_nothing_heavy(workspace, words):
    command = [sys.executable, "-X", "importtime", "-m", "sayso", *words]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    heavy = (
        "onnxruntime sentencepiece numpy polars lxml fastapi httpx mcp rich prompt_toolkit chardet"
    )
    assert "msgspec" in imported
    assert not imported & set(heavy.split())


@pytest.mark.parametrize(
    ("line", "short"),
    [
        ("mv a.txt x --on-conflict skip", "a.txt"),
        ("cp a.txt x --on-conflict replace", "x/a.txt"),
        ("grep A", "bad.docx"),
        ("mv a.txt x", "x/a.txt"),
        ("mv x x/y", "x"),
        ("cat x", "x"),
    ],
)
def test_without_a_workspace_notices_and_errors_give_short_paths(workspace, line, short):
    workspace.make({"a.txt": "A", "x/a.txt": "old", "bad.docx": "text"})
    [finding] = cli(*line.split(), "-f", "json").findings
    assert finding["location"] == short or finding["message"].endswith(f": {short}")
    assert workspace.root.name not in finding["message"]
