"""Where real services and company networks differ from the plain protocol."""

import json
import ssl
import sys
from contextlib import contextmanager

import pytest
import trustme

from sayso.planning.remote import transport
from tests.models.standin import StandIn, call, prose, raw
from tests.support import IS_WINE, process

REQUEST = "user 폴더 만들어줘"
MKDIR = call("mkdir", paths=["user"])


@pytest.fixture
def service(standin, configure, monkeypatch):
    """It takes any body, as these are not CLOVA."""
    monkeypatch.setattr("tests.models.standin.check_openai_style", lambda body: None)
    configure(standin.openai_settings() | {"SAYSO_PLANNER": "openai", "SAYSO_LLM_MODEL": "other"})
    return standin


def body(status=200, **fields):
    return raw(json.dumps(fields).encode(), status)


def test_a_calls_signature_is_sent_back(workspace, service):
    signature = {"google": {"thought_signature": "abc"}}
    function = {"name": "mkdir", "arguments": '{"paths": ["user"]}'}
    message = {"tool_calls": [{"id": "1", "function": function, "extra_content": signature}]}
    service.will(body(choices=[{"message": message}]))
    assert workspace.ask(REQUEST).code == 0
    assert service.requests[1]["messages"][-2]["tool_calls"][0]["extra_content"] == signature


@pytest.mark.parametrize(
    "wrap", [lambda text: {"error": {"message": text}}, lambda text: {"message": text}]
)
def test_each_rejected_option_is_dropped_in_turn(workspace, service, wrap):
    names = ("reasoning_effort", "max_tokens", "temperature", "parallel_tool_calls")
    service.will(*(body(400, **wrap(f"Unsupported parameter: {name}")) for name in names), MKDIR)
    assert workspace.ask(REQUEST).code == 0
    assert service.requests[-1].keys() == {"model", "messages", "tools", "max_completion_tokens"}


def test_reasoning_that_uses_up_the_cap_gets_a_larger_one_once(workspace, service):
    service.will(prose("", "length"), MKDIR)
    assert workspace.ask(REQUEST).code == 0
    assert [request["max_tokens"] for request in service.requests[:2]] == [1024, 8192]
    service.will(prose("", "length"), prose("", "length"), MKDIR)
    assert workspace.ask("logs 폴더 만들어줘").rules == ["model.bad_reply"]


def test_a_model_without_tools_on_this_route_is_named_as_the_cause(workspace, service):
    service.will(body(404, error={"message": "This model is only supported in v1/responses"}))
    assert "다른 모델을 고르세요" in workspace.ask(REQUEST).findings[0]["suggestion"]


@pytest.fixture
def inspected(tmp_path, configure):
    """A service behind a company's own certificate, which is returned."""
    authority = trustme.CA(key_type=trustme.KeyType.RSA)
    authority.cert_pem.write_to_path(certificate := tmp_path / "company.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost", key_type=trustme.KeyType.RSA).configure_cert(context)
    server = StandIn()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with server:
        settings = server.openai_settings() | {"SAYSO_PLANNER": "openai"}
        configure(
            {
                name: value.replace("http://127.0.0.1", "https://localhost")
                for name, value in settings.items()
            }
        )
        server.will(MKDIR)
        yield certificate


@pytest.mark.skipif(IS_WINE, reason="Wine does not judge a chain as Windows does")
def test_an_unknown_certificate_is_named_and_can_be_trusted(workspace, inspected, configure):
    refused = process("ask", REQUEST, "--yes", "-f", "json")
    assert "SSL_CERT_FILE" in refused.findings[0]["suggestion"]
    configure({"SSL_CERT_FILE": str(inspected)})
    assert process("ask", REQUEST, "--yes").code == 0


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for the store of Linux")
def test_a_certificate_in_the_systems_store_is_trusted(workspace, inspected, monkeypatch):
    @contextmanager
    def with_the_companys(context):
        context.load_verify_locations(inspected)
        yield

    monkeypatch.setattr(sys.modules["truststore._api"], "_configure_context", with_the_companys)
    monkeypatch.setattr(transport, "_client", transport._client.__wrapped__)
    assert workspace.ask(REQUEST).code == 0
