"""A strict stand-in on loopback for CLOVA Studio, on its native and its OpenAI-style route.

A reply is a function of the `Exchange`. `StandIn.will(...)` queues some; after them the model says
that it is done.
"""

import contextlib
import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.models.rules import Rejection, check_native, check_openai_style, require

KEY = "nv-standin0123456789abcdefSECRET"
_NATIVE = "/v3/chat-completions/"
_OPENAI_STYLE = "/v1/openai"


def call(name, /, **arguments):
    return calls((name, arguments))


def calls(*pairs):
    """Several calls in one reply, each a name and its arguments."""
    return lambda exchange: exchange.message("", pairs, "tool_calls")


def prose(text, finish="stop"):
    return lambda exchange: exchange.message(text, (), finish)


def error(code, message="Error", headers=None):
    """One of CLOVA's codes. The first three digits are the HTTP status."""
    return lambda exchange: exchange.error(str(code), message, headers)


def raw(body, status=200, headers=None):
    return lambda exchange: exchange.send(status, body, headers)


def hang(exchange):
    exchange.server.closing.wait()


def drip(exchange):
    """A byte now and then, so that no single read times out."""
    exchange.send(200, b" ", {"Content-Length": "100000"})
    while not exchange.server.closing.wait(0.02):
        exchange.wfile.write(b" ")


def cut_off(exchange):
    exchange.send(200, b'{"status": {"code": "20000"', {"Content-Length": "500"})


class Exchange(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.native = self.path.startswith(_NATIVE)
        self.server.requests.append(self.body)
        try:
            self._check()
        except Rejection as rejection:
            self.server.rejections.append(str(rejection))
            self.error(rejection.code, rejection.message)
            return
        reply = self.server.replies.popleft() if self.server.replies else self.server.otherwise
        with contextlib.suppress(ConnectionError):
            reply(self)

    def _check(self):
        require(self.native or self.path == _OPENAI_STYLE + "/chat/completions", "path", "40400")
        given = self.headers["Authorization"]
        require(given == f"Bearer {KEY}", f"key {given}", "40104")
        require(self.headers["Content-Type"] == "application/json", "Content-Type", "41500")
        if self.native:
            check_native(self.path.removeprefix(_NATIVE), self.body)
        else:
            check_openai_style(self.body)

    def message(self, content, pairs, finish):
        made = [
            {
                "id": f"call_{len(self.server.requests)}_{number}",
                "type": "function",
                "function": {
                    "name": name,
                    "arguments": json.dumps(given)
                    if isinstance(given, dict) and not self.native
                    else given,
                },
            }
            for number, (name, given) in enumerate(pairs)
        ]
        if self.native:
            message = {"role": "assistant", "content": content}
            message |= {"toolCalls": made} if made else {}
            result = {"message": message, "finishReason": finish, "usage": {"promptTokens": 120}}
            body = {"status": {"code": "20000", "message": "OK"}, "result": result}
        else:
            message = {"role": "assistant", "content": content or None, "tool_calls": made or None}
            body = {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}
        self.send(200, json.dumps(body).encode())

    def error(self, code, message, headers=None):
        fault = {"code": code, "message": message}
        body = {"status": fault, "result": None} if self.native else {"error": fault}
        self.send(int(code[:3]), json.dumps(body).encode(), headers)

    def send(self, status, body, headers=None):
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(body))}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """`requests` holds each body received, and `rejections` why any was refused."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Exchange)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.rejections, self.replies = [], [], deque()
        self.otherwise = prose("Done.")
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def will(self, *replies):
        self.replies.extend(replies)

    def always(self, reply):
        self.otherwise = reply

    def clova_settings(self, model="HCX-DASH-002"):
        return {"CLOVA_API_KEY": KEY, "CLOVA_ENDPOINT": self.address + _NATIVE + model}

    def openai_settings(self, model="local-model"):
        url = self.address + _OPENAI_STYLE
        return {"SAYSO_LLM_URL": url, "SAYSO_LLM_MODEL": model, "SAYSO_LLM_KEY": KEY}

    @property
    def everything_sent(self):
        return json.dumps(self.requests, ensure_ascii=False)
