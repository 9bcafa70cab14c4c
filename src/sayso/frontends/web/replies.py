"""The `success` / `data` / `error` wrapper, around every answer and every failure."""

from collections.abc import Mapping
from datetime import UTC, datetime

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from sayso.contract.errors import Cancelled, SaysoError, Stale, UsageError, unexpected
from sayso.contract.language import Text, tr
from sayso.contract.render import to_json
from sayso.contract.report import ExitCode
from sayso.frontends.web.shapes import Offers, Problem
from sayso.session import Plan

_SEE_SCHEMA = Text("/openapi.json describes the API.", "API 설명은 /openapi.json에 있습니다.")
_HTTP_MESSAGES = {
    400: Text("The body is not JSON.", "요청 본문이 JSON이 아닙니다."),
    404: Text("There is nothing at this address.", "없는 주소입니다."),
    405: Text("This address does not take that method.", "지원하지 않는 메서드입니다."),
}


def _json(body: object, status: int, headers: Mapping[str, str] | None = None) -> Response:
    return Response(to_json(body), status, headers, "application/json")


def success(data: object) -> Response:
    return _json({"success": True, "data": data, "error": None}, 200)


def failure(
    path: str, status: int, error: SaysoError, headers: Mapping[str, str] | None = None
) -> Response:
    return _failed(_problem(path, status, error), headers)


def refusal(path: str, plan: Plan, offers: Offers | None) -> Response:
    """For a plan that has an error, and no step to tell of."""
    assert plan.error
    problem = _problem(path, status_of(plan.error), plan.error)
    # The wrapper has no place for notices, and that of an interrupted plan comes only once.
    said = (problem["suggestion"], *(notice.message for notice in plan.notices))
    problem["suggestion"], problem["isReply"] = "\n".join(said), plan.is_reply
    if offers:
        problem["offers"] = offers
    return _failed(problem)


def _failed(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    return _json({"success": False, "data": None, "error": problem}, problem["statusCode"], headers)


def _problem(path: str, status: int, error: SaysoError) -> Problem:
    return Problem(
        statusCode=status,
        message=error.message,
        timestamp=datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        path=path,
        ruleId=error.rule_id,
        suggestion=error.finding().suggestion,
    )


def status_of(error: SaysoError) -> int:
    if isinstance(error, Stale | Cancelled):
        return 409
    return getattr(error, "http_status", 500 if error.exit_code == ExitCode.FAILURE else 400)


async def explain_failure(request: Request, error: Exception) -> Response:
    path = request.scope["path"]
    if isinstance(error, HTTPException):
        message = str(_HTTP_MESSAGES.get(error.status_code, error.detail))
        cause = UsageError(message, str(_SEE_SCHEMA), rule_id="http")
        return failure(path, error.status_code, cause, error.headers)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        fault = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        message = tr(f"The request is not valid ({fault})", f"잘못된 요청입니다 ({fault})")
        return failure(path, 400, UsageError(message, str(_SEE_SCHEMA)))
    known = error if isinstance(error, SaysoError) else unexpected(error)
    return failure(path, status_of(known), known)
