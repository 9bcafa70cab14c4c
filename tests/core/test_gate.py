"""What is refused, what is merely a name, and what `confirm` will run."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso import Session
from sayso.commands.framework.step import make_step, parse_line


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("ls; rm a.txt", "shell.syntax"),
        ("cat a.txt | sh", "shell.syntax"),
        ("rm a.txt &", "shell.syntax"),
        ("mkdir `id`", "shell.syntax"),
        ("mkdir $(id)", "shell.syntax"),
        ("cat a.txt > b.txt", "shell.syntax"),
        ("cat < a.txt", "shell.syntax"),
        ("cat ../secret.txt", "path.outside"),
        ("mv a.txt D:\\backup", "path.outside"),
        ("cat /etc/passwd", "path.system"),
        ("mkdir /root/x", "path.system"),
        ("rm /", "path.protected"),
        ("rm /home", "path.protected"),
        ("mv /home elsewhere", "path.protected"),
        ("mkdir CON", "name.illegal"),
        ("mkdir what?", "name.illegal"),
        ("exec a.txt", "refused"),
        ("mkdir " + "a/" * 251, "input.too_long"),
        ("make a folder " + "very " * 100, "input.too_long"),
    ],
)
def test_refused(workspace, line, rule):
    before = workspace.make({"a.txt": "a", "home/": ""}).tree()
    ran = workspace.ask(line)
    assert (ran.code, ran.data["outcome"], ran.rules) == (2, "refused", [rule])
    assert workspace.tree() == before


@pytest.mark.parametrize(
    ("line", "made"),
    [
        ('mkdir "R&D"', "R&D/"),
        ('mkdir "견적서 (1)"', "견적서 (1)/"),
        ("mkdir John's", "John's/"),
        ("mkdir etc", "etc/"),
        ("mkdir 100%$", "100%$/"),
        ("mkdir -- -rf", "-rf/"),
    ],
)
def test_ordinary_names_are_used_as_they_are(workspace, line, made):
    assert workspace.ask(line).data["planner"] == "exact"
    assert workspace.tree() == {made: ""}


def test_a_body_has_no_length_limit_and_stays_text(workspace):
    body = "a; b | $(c) " * 200
    workspace.ask(f'write note.txt "{body}"')
    assert workspace.tree() == {"note.txt": body}


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(*[st.text("ab 가'\"“”&;=-\\\n", max_size=6)] * 3)
def test_a_step_reads_back_from_its_own_line(first, second, third):
    for step in (
        make_step("write", path=first, body=second, icon=third),
        make_step("mv", paths=[first], name=[second], to=third),
    ):
        assert parse_line(step.line) == [step]


def test_a_typed_chain_stops_at_a_failure_and_keeps_what_ran(workspace):
    ran = workspace.make({"test/": ""}).ask("mkdir a && mkdir test && mkdir b")
    assert (ran.code, ran.data["outcome"]) == (2, "failed")
    assert [step["success"] for step in ran.data["steps"]] == [True, False, False]
    assert workspace.tree() == {"a/": "", "test/": ""}


def test_a_later_step_sees_what_earlier_ones_would_do(workspace):
    workspace.make({"x.pdf": "x"})
    ran = workspace.sayso("ask", "mkdir a && cd a && mv ../*.pdf .", "--dry-run")
    assert ran.data["changes"][1] == {"kind": "move", "path": "/x.pdf", "to": "/a/x.pdf"}
    assert workspace.tree() == {"x.pdf": "x"}


def test_without_yes_only_a_plan_that_reads_runs(workspace):
    assert workspace.sayso("ask", "pwd").data["outcome"] == "ran"
    ran = workspace.sayso("ask", "mkdir a")
    assert (ran.code, ran.data["outcome"], workspace.tree()) == (0, "planned", {})


def test_confirm_runs_the_shown_plan_once(workspace):
    plan = workspace.make({"a.txt": "a"}).sayso("write", "a.txt", "b", "--append", "--dry-run")
    assert [workspace.sayso("confirm", plan.data["planId"]).code for _ in range(2)] == [0, 2]
    assert workspace.tree() == {"a.txt": "a\nb"}


@pytest.mark.parametrize("since", [{"a.tmp": "edited"}, {"b.tmp": "new"}])
def test_confirm_refuses_a_plan_whose_files_changed(workspace, since):
    plan = workspace.make({"a.tmp": "a"}).sayso("rm", "*.tmp", "--dry-run")
    before = workspace.make(since).tree()
    assert workspace.sayso("confirm", plan.data["planId"]).rules == ["plan.stale"]
    assert workspace.tree() == before


def test_a_plan_cannot_be_confirmed_from_another_workspace_or_door(workspace):
    plan = Session(workspace.make({"inner/": ""}).root).preview("mkdir a")
    assert Session(workspace.root / "inner").confirm(plan.id).outcome == "refused"
    assert Session(workspace.root, door="api").confirm(plan.id).outcome == "refused"
    assert Session(workspace.root).confirm(plan.id).outcome == "ran"


@pytest.mark.parametrize("line", ["cat .env", "cp .ssh/id key", "log --follow", "trash empty"])
def test_programs_cannot_reach_what_is_for_people(workspace, line):
    workspace.make({".env": "KEY=1", ".ssh/id": "key"})
    plan = Session(workspace.root, door="mcp").run(line)
    assert plan.error.rule_id in ("path.private", "command.not_offered")
