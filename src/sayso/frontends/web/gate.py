"""What every request passes first: who may call, how much they may send, and in which language."""

import secrets

from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso.contract.errors import Refused
from sayso.contract.language import Language, Text, speaking, tr
from sayso.frontends.web.replies import explain_failure, failure

MOST_BODY_MEGABYTES = 2

_USE_THE_ADDRESS = Text(
    "Use the address that `sayso serve` printed.", "`sayso serve`가 알려 준 주소로 접속하세요."
)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"no-referrer",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}


def accepted_language(request: Request) -> Language | None:
    headers = request.headers
    wanted = headers.get("x-sayso-language", headers.get("accept-language", "")).lower()
    return "ko" if wanted.startswith("ko") else "en" if wanted.startswith("en") else None


class Gate:
    def __init__(self, app: ASGIApp, token: str, port: int, language: Language | None) -> None:
        self._app = app
        self._token = token.encode()
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {name + suffix for name in ("127.0.0.1", "localhost")}
        self._language = language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*(_HEADERS | dict(message["headers"])).items()]
            await send(message)

        request = Request(scope)
        with speaking(self._language or accepted_language(request)):
            try:
                await (self._refusal(request) or self._app)(
                    scope, _limited(receive), send_with_headers
                )
            except Exception as error:
                response = await explain_failure(request, error)
                await response(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        path, headers = request.scope["path"], request.headers
        # Another site can point its own name at 127.0.0.1, but cannot forge Host or Origin.
        host = headers.get("host", "").lower()
        origin = headers.get("origin", f"http://{host}")
        if host not in self._hosts or origin.removeprefix("http://") not in self._hosts:
            message = tr("Other sites may not call sayso.", "다른 사이트의 요청은 받지 않습니다.")
            return failure(path, 403, Refused(message, str(_USE_THE_ADDRESS), rule_id="origin"))
        scheme, _, token = headers.get("authorization", "").encode("latin-1").partition(b" ")
        trusted = scheme.lower() == b"bearer" and secrets.compare_digest(token, self._token)
        if path.startswith("/api") and not trusted:
            message = tr("The token is missing or wrong.", "토큰이 없거나 올바르지 않습니다.")
            error = Refused(message, str(_USE_THE_ADDRESS), rule_id="token")
            return failure(path, 401, error, {"WWW-Authenticate": "Bearer"})
        return None


def _limited(receive: Receive) -> Receive:
    """Starlette's own limit answers in plain text, not in the wrapper."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > MOST_BODY_MEGABYTES << 20:
            most = f"{MOST_BODY_MEGABYTES} MB"
            raise HTTPException(
                413, tr(f"A body is limited to {most}.", f"요청 본문은 {most}까지입니다.")
            )
        return message

    return counted
