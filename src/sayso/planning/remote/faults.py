"""What a service's error reply means: which error it is, and whether to try again."""

import math
import re
from typing import NamedTuple

import msgspec

from sayso.contract.language import Text, tr
from sayso.planning.remote import errors
from sayso.planning.remote.transport import Response

_BACKOFF_SECONDS = (0.5, 2.0)
_UNIT_SECONDS = {"ms": 0.001, "s": 1, "": 1, "m": 60, "h": 3600}

_KEY = Text(
    "Check the key; `sayso doctor` says where it came from.",
    "키를 확인하세요. 어디서 읽은 키인지는 `sayso doctor`로 볼 수 있습니다.",
)
_SUBSCRIBE = Text(
    "Subscribe to CLOVA Studio in the NAVER Cloud console.",
    "네이버 클라우드 콘솔에서 CLOVA Studio 이용을 신청하세요.",
)
_BILLING = Text(
    "The account has no credit left, so waiting will not help.",
    "계정의 잔액이 없어 기다려도 해결되지 않습니다.",
)
_BUSY = Text(
    "Typed commands and the built-in planner still work.",
    "직접 입력한 명령어와 내장 플래너는 계속 쓸 수 있습니다.",
)
_MODEL = Text(
    "Check the address and the model's name with `sayso doctor`.",
    "`sayso doctor`로 주소와 모델 이름을 확인하세요.",
)
_NO_TOOLS = Text(
    "Choose a model that can call tools. An old llama-server needs --jinja.",
    "도구 호출을 지원하는 모델을 고르세요. 예전 llama-server에는 --jinja가 필요합니다.",
)
_OTHER_ROUTE = Text(
    "This model takes no tools on chat completions, which sayso uses. Choose another model.",
    "sayso가 쓰는 chat completions에서는 도구를 받지 않는 모델입니다. 다른 모델을 고르세요.",
)
_CONTEXT = Text(
    "Give the model a context of 8,192 tokens or more.",
    "모델의 컨텍스트를 8,192 토큰 이상으로 늘리세요.",
)
_MOVED = Text(
    "The address redirects, and sayso does not follow. Set the final address.",
    "다른 곳으로 넘기는 주소는 따라가지 않습니다. 최종 주소를 설정하세요.",
)

# By the service's own code where that says more than the HTTP status, else by the status.
_MEANINGS: dict[str | int, tuple[type[errors.ModelError], Text]] = {
    "40003": (errors.TooLong, _CONTEXT),
    "context_length_exceeded": (errors.TooLong, _CONTEXT),
    "exceed_context_size_error": (errors.TooLong, _CONTEXT),
    "40005": (errors.Filtered, errors.REPHRASE),
    "content_filter": (errors.Filtered, errors.REPHRASE),
    "40009": (errors.BadReply, errors.REPHRASE),
    "40170": (errors.Unauthorized, _SUBSCRIBE),
    "insufficient_quota": (errors.RateLimited, _BILLING),
    401: (errors.Unauthorized, _KEY),
    403: (errors.Unauthorized, _KEY),
    408: (errors.TimedOut, _BUSY),
    424: (errors.Unreachable, _BUSY),
    429: (errors.RateLimited, _BUSY),
    504: (errors.TimedOut, _BUSY),
}


class _Detail(msgspec.Struct):
    code: str | int | None = None
    type: str | None = None
    message: str | None = None


class _Body(msgspec.Struct):
    status: _Detail | str | int | None = None  # CLOVA
    error: _Detail | str | None = None  # most others
    message: object = None  # some gateways


class Fault(NamedTuple):
    status: int
    code: str
    complaint: str  # the service's own words, which are never shown or logged
    reset: float | None  # seconds until the service takes calls again, if it said

    def __str__(self) -> str:
        known = self.code in _MEANINGS or re.fullmatch(r"\d{5}", self.code)
        return f"HTTP {self.status}" + (f", {self.code}" if known else "")

    def wait_before_retry(self, retries: int) -> float | None:
        """None where trying again would not help. `retries` counts those already made."""
        if self.code == "40009" or self.status == 424:  # 40009 also meets valid requests
            return None if retries else 0
        passing = self.status in (408, 409, 429, 500, 502, 503, 504)
        if not passing or self.code == "insufficient_quota" or retries >= len(_BACKOFF_SECONDS):
            return None
        if self.reset is not None and self.code != "42902":  # congestion, even inside the quota
            return self.reset
        # CLOVA's quota is by the minute, so a short wait would fail again.
        return None if self.code == "42901" else _BACKOFF_SECONDS[retries]

    def error(self) -> errors.ModelError:
        kind, remedy = self._meaning()
        wait = ""
        if self.reset:
            seconds = math.ceil(self.reset)
            wait = tr(f"Try again in {seconds} s. ", f"{seconds}초 뒤에 다시 시도하세요. ")
        return kind(f"{wait}{remedy} ({self})")

    def _meaning(self) -> tuple[type[errors.ModelError], Text]:
        if meaning := _MEANINGS.get(self.code) or _MEANINGS.get(self.status):
            return meaning
        if "/responses" in self.complaint:
            return errors.Rejected, _OTHER_ROUTE
        if "does not support tools" in self.complaint or "--jinja" in self.complaint:
            return errors.Rejected, _NO_TOOLS
        if self.status >= 500:
            return errors.Unreachable, _BUSY
        return errors.Rejected, _MOVED if 300 <= self.status < 400 else _MODEL


def fault_in(response: Response) -> Fault | None:
    try:
        body = msgspec.json.decode(response.content, type=_Body)
    except (ValueError, RecursionError):
        body = _Body()
    detail = body.error or body.status
    if not isinstance(detail, _Detail):
        detail = _Detail(message=str(body.error or body.message or detail or ""))
    code = detail.code if isinstance(detail.code, str) else detail.type or ""
    # CLOVA's own code starts with the status, and an error may follow HTTP 200.
    status = int(code[:3]) if re.fullmatch(r"[45]\d{4}", code) else response.status
    if status < 300:
        return None
    return Fault(status, code, detail.message or "", _reset(response, status))


def _reset(response: Response, status: int) -> float | None:
    headers = response.headers
    if (told := _seconds(headers.get("retry-after-ms", ""))) is not None:
        return told / 1000
    if (told := _seconds(headers.get("retry-after", ""))) is not None or status != 429:
        return told
    limits = ("requests", "tokens")
    spent = [name for name in limits if headers.get(f"x-ratelimit-remaining-{name}") == "0"]
    waits = (_seconds(headers.get(f"x-ratelimit-reset-{name}", "")) for name in spent or limits)
    return max((wait for wait in waits if wait is not None), default=None)


def _seconds(duration: str) -> float | None:
    """Of `2`, `49s`, `1m30s` or `20ms`."""
    part = r"(\d{1,9}(?:\.\d+)?)(ms|s|m|h|$)"
    if not re.fullmatch(f"(?:{part})+", duration):
        return None
    return sum(float(number) * _UNIT_SECONDS[unit] for number, unit in re.findall(part, duration))
