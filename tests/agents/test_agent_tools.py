import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import jsonschema
import pytest

import sayso
from tests.support import cli, process

BIN = Path(sysconfig.get_path("scripts"))


def test_agents_init_keeps_what_the_user_wrote(workspace):
    workspace.make({"AGENTS.md": "# 우리 팀\r\n존댓말을 쓸 것\r\n"})
    assert workspace.sayso("agents", "init", "--dry-run").data["changes"]
    assert len(workspace.tree()) == 1
    workspace.sayso("agents", "init")
    tree = workspace.tree()
    assert tree["AGENTS.md"].startswith("# 우리 팀\r\n존댓말을 쓸 것\r\n")
    assert (
        "sayso doc2md" in tree["AGENTS.md"]
        and "name: sayso" in tree[".github/skills/sayso/SKILL.md"]
    )
    assert sum(name.endswith(".prompt.md") for name in tree) == 5

    edited = workspace.make({".github/prompts/sayso-tidy-folder.prompt.md": "mine"}).tree()
    again = workspace.sayso("agents", "init")
    assert (again.data["changes"], again.rules, workspace.tree()) == ([], ["agents.kept"], edited)


def test_describe_gives_schemas_that_fit_real_arguments():
    commands = {one["name"]: one for one in cli("describe", "-f", "json").data["commands"]}
    assert (commands["mv"]["changesFiles"], commands["find"]["changesFiles"]) == (True, False)
    jsonschema.validate({"paths": ["a"], "to": "b/"}, commands["mv"]["arguments"])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"paths": ["a"]}, commands["mv"]["arguments"])


@pytest.mark.parametrize(
    "line",
    [
        "sayso mv todo.txt Archive/",
        "doc2md Contracts -d out",
        "fieldcheck validate Expenses/경비내역.xlsx -r Expenses/rules.yaml",
        "design-diff Specs/api_v1.xlsx Specs/api_v2.xlsx",
        "office-replace Contracts --from 한빛전자 --to 새롬전자",
    ],
)
def test_our_five_executables_pass_check_cli(demo, line):
    program, *words = shlex.split(line)
    before = demo.tree()
    ran = cli("check-cli", "-f", "json", "--", BIN / program, *words)
    assert (ran.code, ran.findings) == (0, [])
    assert demo.tree() == before


@pytest.mark.parametrize(
    ("body", "broken"),
    [
        ("print('working...'); report(0)", "cli.report"),
        ("report(1)", "cli.exit_code"),
        ("report(0); sys.exit(1)", "cli.exit_code"),
        ("open('out.txt', 'w'); report(0)", "cli.dry_run"),
    ],
)
def test_check_cli_names_the_broken_promise(workspace, body, broken):
    script = f"""import json, sys
def report(errors):
    print(json.dumps(dict(schema_version="1.0", tool="t", summary=dict(error=errors), findings=[])))
{body}"""
    ran = workspace.make({"tool.py": script}).sayso("check-cli", "--", sys.executable, "tool.py")
    assert (ran.code, sorted(ran.rules)) == (1, sorted([broken, "cli.usage"]))


def test_the_document_tools_as_functions(demo):
    assert sayso.doc2md(demo.root / "Contracts", out_dir="out", dry_run=True).data["planId"]
    assert sayso.fieldcheck("Expenses/경비내역.xlsx").summary.error > 0
    assert sayso.design_diff("Specs/api_v1.xlsx", "Specs/api_v2.xlsx", type="api").findings
    sayso.office_replace("Contracts", old="한빛전자", new="새롬전자", out_dir="new")
    assert "새롬전자" in sayso.Session().run("cat new/공급계약서.docx").outcomes[0].output
    with pytest.raises(sayso.SaysoError, match="missing"):
        sayso.doc2md("missing.docx")


def test_nothing_waits_for_input_without_a_terminal(demo):
    process("rm", "todo.txt")
    for words, code in (
        ([], 2),
        (["demo"], 2),
        (["trash", "empty"], 2),
        (["ask", "rm report.txt"], 0),
    ):
        assert process(*words, timeout=60).code == code
    assert (demo.root / "report.txt").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs bash")
def test_bash_completes_commands_and_options():
    trial = 'COMP_WORDS=(sayso mv --old); COMP_CWORD=2; _sayso; echo "${COMPREPLY[@]}"'
    script = cli("completion", "bash").stdout + trial
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["--older-than", "--oldest"]
