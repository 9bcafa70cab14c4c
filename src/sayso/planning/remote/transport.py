"""One HTTP call, bounded in time and size, that takes the key nowhere but to its address."""

import os
import queue
import re
import ssl
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from itertools import count
from typing import NamedTuple

import certifi
import httpx
import truststore

from sayso.contract.language import tr
from sayso.contract.progress import track
from sayso.contract.report import VERSION
from sayso.planning.remote.errors import REPHRASE, BadReply, ModelError, TimedOut, Unreachable
from sayso.planning.remote.settings import Service

_MAX_REPLY_BYTES = 1_000_000
_TICK_SECONDS = 0.1
_LOOPBACK = re.compile(r"(localhost|127(\.\d+){3}|\[::1\])(:\d+)?")


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    content: bytes


def post(service: Service, body: bytes) -> Response:
    """httpx times each read, not the whole call, so the call gets a thread that can be left."""
    deadline = time.monotonic() + service.timeout
    answers: queue.SimpleQueue[Response | Exception] = queue.SimpleQueue()

    def work() -> None:
        try:
            answers.put(_exchange(service, body, deadline))
        except Exception as error:
            answers.put(error)

    threading.Thread(target=work, daemon=True).start()
    answer = _wait_for(answers, service.timeout) or TimeoutError()
    if isinstance(answer, Exception):
        # Not chained: an exception of httpx carries the request, and with it the key.
        raise _explained(answer, service) from None
    return answer


def pause(seconds: float) -> None:
    _wait_for(queue.SimpleQueue(), seconds)


def _wait_for(
    answers: queue.SimpleQueue[Response | Exception], seconds: float
) -> Response | Exception | None:
    """In short ticks, so that whoever watches the progress can stop it."""
    deadline = time.monotonic() + seconds
    for _ in track(count(), tr("Waiting for the model", "모델 응답을 기다리는 중")):
        left = deadline - time.monotonic()
        if left <= 0:
            break
        try:
            return answers.get(timeout=min(left, _TICK_SECONDS))
        except queue.Empty:
            continue
    return None


@cache
def _client(*, through_proxy: bool) -> httpx.Client:
    # The system's store has the certificate of an office that inspects TLS.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with suppress(OSError):  # a variable left over from elsewhere only means less is trusted
        file = os.environ.get("SSL_CERT_FILE") or certifi.where()
        trust.load_verify_locations(file, os.environ.get("SSL_CERT_DIR"))
    return httpx.Client(
        verify=trust,
        headers={"User-Agent": f"sayso/{VERSION}", "Content-Type": "application/json"},
        follow_redirects=False,
        trust_env=through_proxy,
    )


def _exchange(service: Service, body: bytes, deadline: float) -> Response:
    # A proxy only tunnels HTTPS. Of plain HTTP it would read everything.
    tunnelled = service.url.startswith("https:") and not _LOOPBACK.fullmatch(service.host)
    headers = {"Authorization": f"Bearer {service.key.value}"} if service.key.value else {}
    with _client(through_proxy=tunnelled).stream(
        "POST", service.url, content=body, headers=headers, timeout=service.timeout
    ) as response:
        content = bytearray()
        for chunk in response.iter_bytes():
            content += chunk
            if time.monotonic() > deadline:
                raise TimeoutError
            if len(content) > _MAX_REPLY_BYTES:
                raise httpx.DecodingError("too large")
        return Response(response.status_code, response.headers, bytes(content))


def _is_untrusted(error: BaseException | None) -> bool:
    """By its type, as each system words it in its own way."""
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _explained(error: Exception, service: Service) -> ModelError:
    if isinstance(error, httpx.DecodingError):
        return BadReply(str(REPHRASE))
    if isinstance(error, TimeoutError | httpx.TimeoutException):
        return TimedOut(
            tr(
                f"{service} took over {service.timeout:g} s."
                " Try again, or raise SAYSO_LLM_TIMEOUT.",
                f"{service}에서 {service.timeout:g}초 동안 답이 없습니다. 다시 시도하거나"
                " SAYSO_LLM_TIMEOUT을 늘리세요.",
            )
        )
    if _is_untrusted(error):
        return Unreachable(
            tr(
                f"The certificate of {service.host} is not trusted. On a company network, set"
                " SSL_CERT_FILE to the company's certificate.",
                f"{service.host}의 인증서를 신뢰할 수 없습니다. 회사망이라면 SSL_CERT_FILE에 회사"
                " 인증서를 지정하세요.",
            )
        )
    cause = f"{service.host}: {type(error).__name__}"
    return Unreachable(
        tr(
            f"Check the network, and that the server is running ({cause}).",
            f"네트워크와 서버 상태를 확인하세요 ({cause}).",
        )
    )
