"""Each request and response of the article that the API follows."""

import re
import socket

import pytest

from sayso import system
from tests.models.standin import call, error, hang, raw
from tests.web.serving import error_of

MKDIR_USER = {
    "command": "mkdir",
    "args": "user",
    "explanation": "user 디렉토리를 생성합니다",
    "isValid": True,
    "order": 1,
}


def lines(parsed):
    return [f"{step['command']} {step['args']}".strip() for step in parsed["functions"]]


@pytest.fixture
def korean(site):
    site.client.headers["Accept-Language"] = "ko-KR,ko;q=0.9"
    return site


def test_parse(site, workspace):
    before = workspace.tree()
    [function] = site.post("nlp/parse", input="user 폴더 만들어줘")["functions"]
    assert function.items() >= (MKDIR_USER | {"validationError": None}).items()
    assert workspace.tree() == before


def test_confirm(site, workspace):
    assert site.send("nlp/confirm", functions=[MKDIR_USER]).json() == {
        "success": True,
        "data": {
            "allSuccess": True,
            "results": [
                {
                    "command": "mkdir",
                    "args": "user",
                    "output": "user 폴더가 생성되었습니다.",
                    "success": True,
                }
            ],
            "successCount": 1,
            "totalCount": 1,
        },
        "error": None,
    }
    assert "user/" in workspace.tree()


def test_confirm_that_fails(korean):
    message = "해당 디렉토리를 찾을 수 없습니다: invalid"
    step = {"command": "cd", "args": "/invalid"}
    assert korean.post("nlp/confirm", functions=[step]) == {
        "allSuccess": False,
        "results": [step | {"output": "", "success": False, "errorMessage": message}],
        "successCount": 0,
        "totalCount": 1,
        "errorMessage": message,
    }


def test_a_failing_step_keeps_the_earlier_ones(korean):
    message = "이미 존재하는 디렉토리입니다: test"
    cd, mkdir = {"command": "cd", "args": "/home"}, {"command": "mkdir", "args": "test"}
    assert korean.post("nlp/confirm", functions=[mkdir | {"order": 2}, cd | {"order": 1}]) == {
        "allSuccess": False,
        "results": [
            cd | {"output": "/home", "success": True},
            mkdir | {"output": "", "success": False, "errorMessage": message},
        ],
        "successCount": 1,
        "totalCount": 2,
        "errorMessage": message,
    }
    assert korean.get("session")["cwd"] == "/home"


def test_requests_are_read_in_their_context(site):
    def read(request):
        return lines(site.post("nlp/parse", input=request))

    assert read("현재 경로에 user 폴더를 만들어줘") == ["mkdir user"]
    assert read("리포트 파일 내용 보여줘") == ["cat report.txt"]
    site.post("run", line="cd home")
    assert read("상위 폴더로 이동") == ["cd .."]


@pytest.mark.parametrize("planner", ["builtin", "clova"])
def test_compound_request(site, workspace, clova, monkeypatch, planner):
    monkeypatch.setenv("SAYSO_PLANNER", planner)
    if system.IGNORES_CASE:
        (workspace.root / "home/test").rmdir()
    clova.will(call("cd", path="/home"), call("mkdir", paths=["TEST"]))
    parsed = site.post("nlp/parse", input="home으로 이동하고 TEST 폴더 만들어줘")
    assert (parsed["planner"], lines(parsed)) == (planner, ["cd /home", "mkdir TEST"])
    assert [step["explanation"] for step in parsed["functions"]] == [
        "/home 경로로 이동합니다",
        "TEST 디렉토리를 생성합니다",
    ]
    done = site.post("nlp/confirm", functions=parsed["functions"])
    assert [one["output"] for one in done["results"]] == ["/home", "TEST 폴더가 생성되었습니다."]
    assert "home/TEST/" in workspace.tree()


@pytest.mark.parametrize(
    ("reply", "status", "message"),
    [
        (error(40104), 503, "AI 서버 인증에 실패했습니다. 관리자에게 문의하세요."),
        (
            error(42901, headers={"x-ratelimit-reset-requests": "49s"}),
            429,
            "요청 한도를 초과했습니다. 잠시 후 다시 시도해주세요.",
        ),
        (hang, 504, "AI 서버 응답 시간이 초과되었습니다."),
        (raw(b"<html>"), 502, "AI 응답 형식이 올바르지 않습니다."),
        (error(40005), 422, "부적절한 내용이 감지되었습니다."),
    ],
)
def test_model_errors(site, clova, monkeypatch, reply, status, message):
    if reply is hang:
        monkeypatch.setenv("SAYSO_LLM_TIMEOUT", "0.1")
    clova.always(reply)
    assert (
        error_of(site.send("nlp/parse", input="user 폴더 만들어줘"), status)["message"] == message
    )


def test_the_error_wrapper(site, clova, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("CLOVA_ENDPOINT", f"{address}/v3/chat-completions/HCX-DASH-002")
        problem = error_of(site.send("nlp/parse", input="user 폴더 만들어줘"), 503)
    assert problem["message"] == "AI 서버에 연결할 수 없습니다."
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", problem["timestamp"])


def test_confirm_trusts_nothing_that_it_is_sent(site, workspace):
    workspace.make({".env": "KEY=1", "a.js": "1", "../outside.txt": "private"})
    before = workspace.tree()
    for command, args in [
        ("sudo", "ls"),
        ("", "rm report.txt"),
        ("ls &&", "rm report.txt"),
        ("ls", "&& rm report.txt"),
        ("mkdir", "a; rm report.txt"),
        ("mkdir", "$(date)"),
        ("mkdir", "a" * 501),
        ("cat", "../outside.txt"),
        ("cat", "/etc/hostname"),
        ("cat", ".env"),
        ("rm", "/"),
        ("rm", "/home"),
        ("exec", "a.js"),
        ("trash", "empty --yes"),
    ]:
        function = MKDIR_USER | {"command": command, "args": args}
        done = site.post("nlp/confirm", functions=[function])
        assert (done["allSuccess"], done["successCount"]) == (False, 0), function
        assert done["results"][0]["errorMessage"]
    assert workspace.tree() == before


def test_parse_marks_an_invalid_step(site):
    parsed = site.post("nlp/parse", input="rm /home")
    assert parsed["planId"] is None
    assert not parsed["functions"][0]["isValid"]
    assert "protected" in parsed["functions"][0]["validationError"]
