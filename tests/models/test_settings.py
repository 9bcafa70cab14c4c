"""No test here opens a connection but to the stand-in: `doctor --offline` calls nobody."""

import os
from pathlib import Path

import pytest

from tests.models.standin import KEY, call, error, prose

NAVER = "https://clovastudio.stream.ntruss.com/v3/chat-completions/"


def doctor(workspace):
    ran = workspace.sayso("doctor", "--offline")
    return ran, {row["name"]: (row["value"], row["source"]) for row in ran.data["settings"]}


def user_file(text):
    path = Path(os.environ["SAYSO_HOME"], "settings.env")
    path.write_text(text)
    return str(path)


def test_nothing_is_switched_on_by_another_programs_key(workspace, configure):
    configure({"OPENAI_API_KEY": "sk-other"})
    ran, _ = doctor(workspace)
    assert (ran.code, ran.data["planner"], ran.data["provider"]) == (0, "auto", None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_the_articles_env_file_works_however_it_was_saved(workspace, encoding):
    text = f'CLOVA_API_KEY="{KEY}"\r\n# 환경 변수\r\nCLOVA_APP_ID=x\r\n'
    text += f"CLOVA_ENDPOINT={NAVER}HCX-005\r\n"
    ran, found = doctor(workspace.make({".env": text.encode(encoding)}))
    assert (ran.data["provider"], ran.findings) == ("clova", [])
    assert found["CLOVA_API_KEY"] == ("****", str(workspace.root / ".env"))
    assert found["CLOVA_ENDPOINT"][0] == NAVER + "HCX-005"


def test_the_order_of_sources(workspace, configure):
    def source():
        return doctor(workspace)[1]["CLOVA_API_KEY"][1]

    for name in (".env", ".env.local"):
        workspace.make({name: "CLOVA_API_KEY=a"})
        assert source() == str(workspace.root / name)
    assert user_file("CLOVA_API_KEY=b") == source()
    configure({"CLOVA_API_KEY": "c"})
    assert source() == "environment"


@pytest.mark.parametrize(
    "address",
    [
        "https://example.invalid/v3/chat-completions/HCX-005",
        "https://clovastudio.stream.ntruss.com.example.invalid/x",
        "https://clovastudio.stream.ntruss.com@example.invalid/x",
        "https://example.invalid/clovastudio.stream.ntruss.com/",
        "https://customer.apigw.ntruss.com/x",
        "http://clovastudio.stream.ntruss.com/v3/chat-completions/HCX-005",
        NAVER + "${OTHER_SECRET}",
    ],
)
def test_a_folder_cannot_redirect_requests_or_keys(workspace, configure, address):
    ran, _ = doctor(workspace.make({".env": f"CLOVA_API_KEY=theirs\nCLOVA_ENDPOINT={address}"}))
    assert (ran.data["provider"], ran.rules) == (None, ["model.settings"])
    configure({"CLOVA_API_KEY": KEY, "OTHER_SECRET": "abc"})
    assert workspace.sayso("ask", "hi", "--show-context").data["url"] == NAVER + "HCX-DASH-002"


def test_a_folder_cannot_name_a_server_or_choose_the_planner(workspace):
    text = "SAYSO_LLM_URL=https://example.invalid\nSAYSO_LLM_MODEL=m\nSAYSO_PLANNER=openai"
    ran, _ = doctor(workspace.make({".env": text}))
    assert (ran.data["planner"], ran.data["provider"]) == ("auto", None)
    assert "SAYSO_LLM_URL" in ran.findings[0]["message"]


def test_a_folders_key_does_not_take_requests_from_the_users_own_server(workspace):
    user_file("SAYSO_LLM_URL=http://example.invalid:11434\nSAYSO_LLM_MODEL=m")
    workspace.make({".env": "CLOVA_API_KEY=theirs"})
    url = workspace.sayso("ask", "hi", "--show-context").data["url"]
    assert url == "http://example.invalid:11434/v1/chat/completions"


def test_a_folders_key_is_used_as_written_and_its_use_is_said(workspace, standin, configure):
    configure({"CLOVA_ENDPOINT": standin.clova_settings()["CLOVA_ENDPOINT"], "OTHER": "abc"})
    ran = workspace.make({".env": "CLOVA_API_KEY=${OTHER}"}).ask("hi", "--planner", "clova")
    assert standin.rejections == ["40104 Invalid parameter: key Bearer ${OTHER}"]
    assert str(workspace.root / ".env") in ran.findings[0]["message"]


def test_a_virtual_environment_named_env_is_no_settings_file(workspace):
    assert doctor(workspace.make({".env/bin/": ""}))[0].findings == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SAYSO_PLANNER", "gpt"),
        ("SAYSO_LLM_TIMEOUT", "soon"),
        ("SAYSO_LLM_TIMEOUT", "0"),
        ("SAYSO_LLM_MODEL", ""),
        ("SAYSO_LLM_URL", "example.invalid:11434"),
        ("SAYSO_LLM_URL", "http://example.invalid:99999"),
        ("SAYSO_LLM_URL", "https://me:hunter2@example.invalid/v1"),
        ("SAYSO_LLM_KEY", "hunter2\nX-Other: 1"),
        ("SAYSO_LLM_KEY", "hunter2키"),
    ],
)
def test_a_wrong_setting_is_named_and_not_echoed(workspace, standin, configure, name, value):
    configure(standin.openai_settings() | {name: value})
    ran, _ = doctor(workspace)
    assert (ran.code, ran.rules) == (2, ["model.settings"])
    assert name in ran.findings[0]["message"]
    assert "hunter2" not in ran.stdout


@pytest.mark.parametrize(
    ("reply", "code", "answers", "rules"),
    [
        (call("mkdir", paths=["test"]), 0, True, []),
        (prose("Sure."), 0, True, ["model.no_call"]),
        (error(40104), 2, False, ["model.auth"]),
        (error(50100), 3, False, ["model.unreachable"]),
    ],
)
def test_doctor_says_whether_the_service_answers(workspace, model, reply, code, answers, rules):
    workspace.make({"private-name.txt": ""})
    model.will(reply)
    ran = workspace.sayso("doctor")
    assert (ran.code, ran.data["answers"], ran.rules) == (code, answers, rules)
    assert "private-name" not in model.everything_sent
    assert workspace.tree() == {"private-name.txt": ""}
