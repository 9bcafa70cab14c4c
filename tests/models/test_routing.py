import subprocess
import sys

import pytest

from sayso.planning.routing import planner_note
from sayso.session import Session
from tests.models.standin import call, error

SURE = "user 폴더 만들어줘"
UNSURE = "오늘 점심 뭐 먹을까"


@pytest.fixture
def auto(clova, monkeypatch):
    monkeypatch.delenv("SAYSO_PLANNER")
    return clova


def test_the_model_gets_only_what_the_built_in_planner_is_unsure_of(workspace, auto):
    assert (workspace.ask(SURE).data["planner"], auto.requests) == ("builtin", [])
    auto.will(call("date"))
    ran = workspace.ask(UNSURE)
    assert (ran.data["planner"], ran.data["outcome"]) == ("clova", "ran")


def test_in_clova_mode_the_model_goes_first(workspace, auto):
    auto.will(call("mkdir", paths=["user"]))
    assert Session(workspace.root).plan(SURE, model_first=True).planner == "clova"


@pytest.mark.parametrize("model_first", [False, True])
@pytest.mark.parametrize("request_text", ["a.txt 지우지 마", "please run $(rm a.txt)"])
def test_a_negation_or_a_broken_rule_reaches_no_model(workspace, auto, request_text, model_first):
    workspace.make({"a.txt": "A"})
    plan = Session(workspace.root).plan(request_text, model_first=model_first)
    assert (plan.outcome, auto.requests) == ("refused", [])


def test_when_the_quota_is_spent_everything_offline_still_works(workspace, auto):
    auto.always(error(42901))
    assert workspace.ask(UNSURE).rules == ["model.rate_limit"]
    assert workspace.ask("mkdir a").data["outcome"] == "ran"
    plan = Session(workspace.root).plan(SURE, model_first=True)
    assert (plan.planner, plan.outcome) == ("builtin", "planned")
    assert "42901" in plan.notices[0].message


def test_a_missing_name_is_still_a_question_when_the_model_has_no_plan(workspace, auto):
    ran = workspace.ask("delete budget.xlsx")
    assert (ran.data["outcome"], len(auto.requests)) == ("question", 1)


def test_a_chosen_planner_never_falls_back(workspace, auto, monkeypatch):
    assert workspace.ask(UNSURE, "--planner", "builtin").data["planner"] == "builtin"
    assert auto.requests == []
    auto.always(error(42901))
    assert workspace.ask(SURE, "--planner", "clova").rules == ["model.rate_limit"]
    monkeypatch.delenv("CLOVA_API_KEY")
    ran = workspace.ask(SURE, "--planner", "clova")
    assert (ran.code, ran.rules, workspace.tree()) == (2, ["model.settings"], {})


def test_with_no_key_clova_mode_says_who_answers(workspace):
    session = Session(workspace.root)
    assert planner_note(session.situation, None) == ""
    assert "built-in planner is answering" in planner_note(
        session.situation, None, model_first=True
    )
    assert session.plan(SURE, model_first=True).planner == "builtin"


def test_the_terminal_says_when_it_uses_a_folders_settings(workspace):
    note = planner_note(Session(workspace.make({".env": "CLOVA_API_KEY=a"}).root).situation, None)
    assert "clovastudio.stream.ntruss.com" in note
    assert str(workspace.root / ".env") in note


def test_with_no_model_there_is_no_socket_and_no_http_library(workspace):
    workspace.make({".env": "DATABASE=other"})
    script = f"""
import sys
from sayso.session import Session
events = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and events.append(event))
plan = Session(".").plan({UNSURE!a}, model_first=True)
events = [event for event in events if event != "socket.gethostname"]  # `platform` on Windows
print(plan.planner, events, sorted({{"httpx", "dotenv", "chardet"}} & set(sys.modules)))
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout.strip() == "builtin [] []", printed.stderr
