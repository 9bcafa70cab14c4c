import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from sayso.session import Session
from tests.models.standin import call
from tests.web.serving import data_of, error_of


def test_a_plan_runs_once_however_often_it_is_confirmed(site, workspace):
    plan_id = site.post("nlp/parse", input="write report.txt more --append")["planId"]
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda _: site.send("nlp/confirm", planId=plan_id), range(6))
        assert sorted(reply.status_code for reply in replies) == [200, *[409] * 5]
    assert workspace.tree()["report.txt"].count("more") == 1


def test_a_plan_is_run_as_shown_or_not_at_all(site, workspace):
    parsed = site.post("nlp/parse", input="mv report.txt home")
    change = {"kind": "move", "path": "/report.txt", "to": "/home/report.txt"}
    assert parsed["functions"][0]["changes"] == [
        change | {"isFolder": False, "files": 1, "size": 15}
    ]
    workspace.make({"report.txt": "edited since"})
    stale = error_of(site.send("nlp/confirm", planId=parsed["planId"]), 409)
    assert stale["ruleId"] == "plan.stale"

    plan_id = site.post("nlp/parse", input="mkdir shown")["planId"]
    site.post("nlp/confirm", planId=plan_id, functions=[{"command": "rm", "args": "report.txt"}])
    assert workspace.tree().keys() == {"home/test/", "report.txt", "shown/"}


def test_a_cancelled_plan_cannot_run(site):
    plan_id = site.post("nlp/parse", input="rm report.txt")["planId"]
    site.post("nlp/cancel")
    error_of(site.send("nlp/confirm", planId=plan_id), 409)


def test_a_question_is_answered_by_its_id(site, clova):
    clova.always(call("cat", path="reprot.txt"))
    parsed = site.post("nlp/parse", input="show me the reprot")
    question = parsed["question"]
    assert (parsed["planId"], question["choices"]) == (None, ["report.txt"])
    error_of(site.send("nlp/choose", questionId="another", choice=1), 409)
    [step] = site.post("nlp/choose", questionId=question["id"], choice=1)["functions"]
    assert (step["args"], step["isValid"]) == ("report.txt", True)


def test_sessions_have_their_own_folders(site):
    site.post("run", line="cd home")
    site.post("run", line="cd home/test", session="a")
    assert [site.get("session", name)["cwd"] for name in ("", "a", "b")] == [
        "/home",
        "/home/test",
        "/",
    ]


def test_run_history_log_and_undo(site, workspace):
    before = workspace.tree()
    [result] = site.post("run", line="rm report.txt", reports=True)["results"]
    assert result["report"]["data"]["changes"] == [{"kind": "trash", "path": "/report.txt"}]
    [plan] = site.get("history")["plans"]
    assert (plan["title"], plan["undoable"]) == ("rm report.txt", True)
    position = site.get("log")["position"]
    assert site.post("undo", plan=plan["id"])["allSuccess"]
    assert workspace.tree() == before
    news = "\n".join(site.get("log", position=position)["lines"])
    assert "undo: 1 changes" in news
    assert "rm:" not in news


def test_files_are_listed_as_one_would_type_them(site, workspace):
    workspace.make({"etc/-rf": "", "etc/a b.txt": "12", "etc/z/": "", "etc/.env": ""})
    site.post("run", line="cd etc")
    listed = site.get("files", path="/etc")
    assert [entry["mention"] for entry in listed["entries"]] == ["z", "./-rf", '"a b.txt"']
    last = site.get("files", path="/etc", limit=1, offset=2)
    assert (last["total"], [entry["size"] for entry in last["entries"]]) == (3, [2])
    outside = site.client.get("/api/files", params={"path": "/.."})
    assert error_of(outside, 400)["ruleId"] == "path.outside"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_text_is_listed_opened_and_unticked(site, workspace):
    first, second = (os.fsdecode(name.encode("cp949")) for name in ("자료/가.txt", "자료/나.txt"))
    workspace.make({first: "first", second: "second", os.fsdecode(b"caf\xe9"): ""})
    assert {"자료", "caf\\xe9"} < {entry["name"] for entry in site.get("files")["entries"]}
    assert [e["name"] for e in site.get("files", path="/자료")["entries"]] == ["가.txt", "나.txt"]
    [line] = site.get("document", path="/자료/나.txt")["blocks"]
    assert line["runs"][0]["text"] == "second"
    site.client.headers["X-Sayso-Reader"] = "person"
    editing = site.post("nlp/parse", input="rm . -r --kind txt --except report.txt")["editing"]
    ticks = [{"path": "/자료/가.txt", "on": False}]
    edited = site.post("nlp/edit", editingId=editing["id"], ticks=ticks)
    site.post("nlp/confirm", planId=edited["planId"])
    assert workspace.tree().keys() & {first, second} == {first}


def test_an_edit_withdraws_the_plan_before_it(site, workspace):
    site.client.headers["X-Sayso-Reader"] = "person"
    first = site.post("nlp/parse", input="mkdir a b")
    untick = {"editingId": first["editing"]["id"], "ticks": [{"path": "/a", "on": False}]}
    edited = site.post("nlp/edit", **untick)
    assert [change["path"] for change in edited["editing"]["unticked"]] == ["/a"]
    error_of(site.send("nlp/edit", **untick), 409)
    elsewhere = {"step": 1, "folder": "/.."}
    error_of(site.send("nlp/edit", editingId=edited["editing"]["id"], destination=elsewhere), 400)
    waiting = site.get("session")["waiting"]
    site.post("nlp/confirm", planId=waiting["planId"])
    error_of(site.send("nlp/confirm", planId=first["planId"]), 409)
    assert workspace.tree().keys() & {"a/", "b/"} == {"b/"}


def test_a_request_that_is_sent_again_with_its_key_runs_once(site, workspace):
    site.client.headers["Idempotency-Key"] = "one"
    first, again = (site.post("run", line="write report.txt more --append") for _ in range(2))
    assert (first, workspace.tree()["report.txt"].count("more")) == (again, 1)
    error_of(site.client.post("/api/run", headers={"Authorization": ""}), 401)


def test_the_reader_stays_within_what_the_api_may_read(site, workspace):
    workspace.make({".env": "KEY=1", "broken.docx": "PK"})
    for route in ("/api/document", "/api/thumbnail"):
        for path in ("/.env", "/../x", "/home", "/absent.txt"):
            error_of(site.client.get(route, params={"path": path}), 400)
    assert site.get("thumbnail", path="/broken.docx") is None


def test_only_the_page_and_holders_of_the_token_get_in(site, workspace):
    before = workspace.tree()
    for headers, status in [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Authorization": "Bearer 토큰".encode()}, 401),
        ({"Host": "other.example"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        error_of(
            site.client.post("/api/run", json={"line": "rm report.txt"}, headers=headers), status
        )
    assert workspace.tree() == before
    error_of(site.client.get("/", headers={"Host": "other.example"}), 403)
    for path in site.client.get("/openapi.json").json()["paths"]:
        error_of(site.client.get(path, headers={"Authorization": ""}), 401)


def test_every_failure_is_in_the_wrapper(site, monkeypatch):
    def post(content):
        headers = {"Content-Type": "application/json"}
        return site.client.post("/api/nlp/parse", content=content, headers=headers)

    for body in (
        b"",
        b"{",
        b"\xff",
        b"[" * 100_000,
        b'{"input": 1}',
        b'{"input": " "}',
        b'{"input": "\\ud800"}',
    ):
        error_of(post(body), 400)
    assert error_of(site.send("nlp/parse", input="가" * 501), 400)["ruleId"] == "input.too_long"
    error_of(site.send("nlp/confirm"), 400)
    error_of(post(b" " * 3_000_000), 413)
    error_of(post(b" " * 100_000 for _ in range(30)), 413)
    error_of(site.client.get("/api/nlp/parse"), 405)
    for path in ("/api/nothing", "/static/nothing.js", "/pages/unknown"):
        error_of(site.client.get(path), 404)
    monkeypatch.setattr(Session, "plan", lambda *_, **__: 1 / 0)
    assert error_of(site.send("nlp/parse", input="ls"), 500)["ruleId"] == "unexpected"


def test_a_slow_model_blocks_no_one(site, clova):
    asked, answer = threading.Event(), threading.Event()
    clova.will(lambda exchange: (asked.set(), answer.wait(), call("ls")(exchange)))
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(site.post, "nlp/parse", input="what is in here")
        try:
            assert asked.wait(30)
            assert site.post("run", line="mkdir meanwhile")["allSuccess"]
            assert not slow.done()
        finally:
            answer.set()
    assert slow.result()["planner"] == "clova"


def test_a_long_plan_blocks_no_one_and_can_be_stopped_and_undone(site, workspace, slow_disk):
    before = workspace.make({f"in/{n}.txt": "x" for n in range(600)}).tree()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(site.send, "run", line="mv in/* home")
        while not (workspace.root / "home/0.txt").exists() and not running.done():
            time.sleep(0.01)
        assert site.get("progress")["total"] == 600
        assert site.post("run", line="pwd", session="other")["allSuccess"]
        site.post("stop")
    assert data_of(running.result())["errorMessage"] == "Stopped."
    assert 0 < len(os.listdir(workspace.root / "in")) < 600
    slow_disk.set()
    site.post("undo")
    assert (workspace.tree(), site.get("progress")) == (before, None)


def test_generated_requests_get_no_500_and_replies_fit_the_schema(site):
    schema = schemathesis.openapi.from_dict(site.client.get("/openapi.json").json())
    headers = {"Authorization": site.client.headers["Authorization"]}

    @settings(
        max_examples=100,
        deadline=None,
        derandomize=True,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(schema.as_strategy())
    def check(case):
        checks = [not_a_server_error, response_schema_conformance]
        case.call_and_validate(base_url=site.origin, headers=headers, checks=checks)

    check()
