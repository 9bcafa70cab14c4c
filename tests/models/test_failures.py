import json
import socket
import traceback
from pathlib import Path

import httpx
import pytest

from sayso.contract.errors import Cancelled
from sayso.contract.log import log_path
from sayso.contract.progress import watched_by
from sayso.session import Session
from tests.models.standin import KEY, StandIn, call, cut_off, drip, error, hang, prose, raw
from tests.support import process

REQUEST = "user 폴더 만들어줘"
MKDIR = call("mkdir", paths=["user"])
AUTH = "model.auth", 2, "AI 서버 인증에 실패했습니다. 관리자에게 문의하세요."
RATE = "model.rate_limit", 3, "요청 한도를 초과했습니다. 잠시 후 다시 시도해주세요."
TIMEOUT = "model.timeout", 3, "AI 서버 응답 시간이 초과되었습니다."
DOWN = "model.unreachable", 3, "AI 서버에 연결할 수 없습니다."
FORM = "model.bad_reply", 3, "AI 응답 형식이 올바르지 않습니다."
FILTER = "model.filtered", 2, "부적절한 내용이 감지되었습니다."
REJECTED = "model.rejected", 2, "AI 서버가 요청을 거부했습니다."


def verdict(ran):
    (finding,) = ran.findings
    assert finding["suggestion"]
    return finding["rule_id"], ran.code, finding["message"]


def openai_error(status, **fields):
    return raw(json.dumps({"error": fields}).encode(), status)


@pytest.mark.parametrize(
    ("reply", "expected", "calls_made"),
    [
        *((error(code), AUTH, 1) for code in (40100, 40104, 40170, 40300)),
        (error(42900), RATE, 3),
        (error(42901), RATE, 1),
        (error(42901, headers={"x-ratelimit-reset-requests": "49s"}), RATE, 1),
        (error(42902), RATE, 3),
        (openai_error(429, code="insufficient_quota"), RATE, 1),
        (error(40800), TIMEOUT, 3),
        (error(50400), TIMEOUT, 3),
        (error(50000), DOWN, 3),
        (error(50100), DOWN, 1),
        (error(42400), DOWN, 2),
        (raw(b"<html>Bad gateway</html>", 502), DOWN, 3),
        (raw(b'{"status": {"code": "50000"}}'), DOWN, 3),
        (cut_off, DOWN, 1),
        (error(40009), FORM, 2),
        (raw(b"<html>Log in to the Wi-Fi</html>"), FORM, 1),
        (raw(b"", 204), FORM, 1),
        (raw(b'{"choices": [], "result": null}'), FORM, 1),
        (raw(b'{"a":' * 100_000), FORM, 1),
        (raw(b" " * 2_000_000), FORM, 1),
        (prose("I will", finish="length"), FORM, 1),
        (error(40005), FILTER, 1),
        *((error(code), REJECTED, 1) for code in (40001, 40080, 40400, 41300)),
        (error(40003), REJECTED, 2),
        (openai_error(400, code=400, type="exceed_context_size_error"), REJECTED, 2),
    ],
)
def test_each_failure_has_its_message(workspace, model, pauses, reply, expected, calls_made):
    model.always(reply)
    assert verdict(workspace.ask(REQUEST)) == expected
    assert (len(model.requests), workspace.tree()) == (calls_made, {})


@pytest.mark.parametrize("reply", [hang, drip])
def test_the_timeout_is_for_the_whole_call(workspace, clova, configure, reply):
    configure({"SAYSO_LLM_TIMEOUT": "0.2"})
    clova.always(reply)
    assert verdict(workspace.ask(REQUEST)) == TIMEOUT


def test_a_wait_can_be_stopped(workspace, clova):
    def stop(*_):
        if clova.requests:
            raise Cancelled

    clova.always(hang)
    with watched_by(stop):
        assert Session(workspace.root).plan(REQUEST).outcome == "cancelled"


def test_a_server_that_is_not_running(workspace, clova, configure):
    with socket.socket() as bound_but_not_listening:
        bound_but_not_listening.bind(("127.0.0.1", 0))
        port = bound_but_not_listening.getsockname()[1]
        configure({"CLOVA_ENDPOINT": f"http://127.0.0.1:{port}/v3/chat-completions/HCX-005"})
        assert verdict(workspace.ask(REQUEST)) == DOWN


def test_an_openai_content_filter(workspace, standin, configure):
    configure(standin.openai_settings())
    standin.will(prose("", finish="content_filter"))
    assert verdict(workspace.ask(REQUEST, "--planner", "openai")) == FILTER


QUOTA = {
    "x-ratelimit-remaining-requests": "12",
    "x-ratelimit-reset-requests": "1m2s",
    "x-ratelimit-remaining-tokens": "0",
    "x-ratelimit-reset-tokens": "3s",
}


@pytest.mark.parametrize(
    ("failures", "waits"),
    [
        ([error(40009)], [0]),
        ([error(50000), error(42902, headers=QUOTA)], [0.5, 2]),
        ([error(42901, headers=QUOTA)], [3]),
        ([error(42900, headers={"Retry-After": "7"})], [7]),
        ([error(42900, headers={"retry-after-ms": "250"})], [0.25]),
    ],
)
def test_a_passing_failure_is_retried(workspace, model, pauses, failures, waits):
    model.will(*failures, MKDIR)
    workspace.ask(REQUEST)
    assert (workspace.tree(), pauses) == ({"user/": ""}, waits)


def test_one_request_waits_ten_seconds_in_all_and_half_a_plan_never_runs(workspace, model, pauses):
    limited = error(42901, headers={"Retry-After": "6"})
    model.will(limited, MKDIR, limited)
    ran = workspace.ask(REQUEST)
    assert (verdict(ran), pauses, workspace.tree()) == (RATE, [6], {})
    assert "6초" in ran.findings[0]["suggestion"]


def test_a_prompt_that_is_too_long_is_shrunk(workspace, model):
    model.will(error(40003), MKDIR)
    assert workspace.ask(REQUEST).code == 0
    first, second, _ = (len(json.dumps(body)) for body in model.requests)
    assert second < 0.7 * first


@pytest.mark.parametrize(
    ("complaint", "gone", "added"),
    [
        ("Unsupported parameter: 'max_tokens'", "max_tokens", {"max_completion_tokens"}),
        ("Unrecognized request argument: reasoning_effort", "reasoning_effort", set()),
        ("Unsupported value: 'temperature'", "temperature", set()),
    ],
)
def test_a_parameter_that_the_server_names_is_fixed(
    workspace, standin, configure, complaint, gone, added
):
    configure(standin.openai_settings())
    standin.will(openai_error(400, message=complaint), MKDIR)
    assert workspace.ask(REQUEST, "--planner", "openai").code == 0
    assert standin.requests[-1].keys() == standin.requests[0].keys() - {gone} | added


def test_the_key_appears_nowhere_even_when_the_server_echoes_it(workspace, model):
    model.always(openai_error(401, message=f"Incorrect API key: {KEY}", code=KEY))
    runs = [
        workspace.sayso(*words, "--log-level", "debug")
        for words in (["ask", REQUEST], ["ask", REQUEST, "--show-context"], ["doctor"])
    ]
    failure = Session(workspace.root).plan(REQUEST).error
    trace = traceback.TracebackException.from_exception(failure, capture_locals=True)
    log = Path(log_path()).read_text("utf-8")
    assert "responded in" in log and "tokens" in log and "user 폴더" not in log
    for text in (log, *trace.format(), *(ran.stdout + ran.stderr for ran in runs)):
        assert KEY not in text


def test_a_redirect_is_not_followed(workspace, clova):
    with StandIn() as elsewhere:
        clova.always(raw(b"", 307, {"Location": elsewhere.clova_settings()["CLOVA_ENDPOINT"]}))
        assert verdict(workspace.ask(REQUEST)) == REJECTED
        assert elsewhere.requests == []


def test_plain_http_never_goes_through_a_proxy(workspace, clova, configure):
    with StandIn() as proxy:
        configure(dict.fromkeys(("http_proxy", "all_proxy"), proxy.address) | {"no_proxy": ""})
        clova.will(MKDIR)
        assert (process("ask", REQUEST, "--yes").code, proxy.requests) == (0, [])


@pytest.mark.parametrize(
    ("name", "change", "code"),
    [
        ("HCX-005", {"maxTokens": 512}, "40001"),
        ("HCX-005", {"thinking": {"effort": "none"}}, "40001"),
        ("HCX-005", {"toolChoice": "required"}, "40001"),
        ("HCX-005", {"model": "HCX-005"}, "40001"),
        ("HCX-005", {"messages": [{"role": "user", "content": None}]}, "40001"),
        ("HCX-007", {}, "40001"),
        ("HCX-003", {}, "40080"),
    ],
)
def test_the_stand_in_rejects_what_clova_does(workspace, standin, name, change, code):
    body = workspace.sayso("ask", REQUEST, "--show-context").data["body"] | change
    url, headers = (
        standin.clova_settings(name)["CLOVA_ENDPOINT"],
        {"Authorization": f"Bearer {KEY}"},
    )
    reply = httpx.post(url, json=body, headers=headers, trust_env=False)
    assert (reply.status_code, reply.json()["status"]["code"]) == (400, code)
