"""The routes, the static files and the gate, put together."""

import mimetypes
import secrets
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from sayso.contract.errors import Missing
from sayso.contract.language import Language, current_language, tr
from sayso.contract.report import VERSION
from sayso.frontends.web import lookup_routes, owner_routes, plan_routes
from sayso.frontends.web.desks import Office, TheOffice
from sayso.frontends.web.gate import Gate
from sayso.frontends.web.reader import routes as reader_routes
from sayso.frontends.web.replays import Replays
from sayso.frontends.web.replies import explain_failure, failure
from sayso.frontends.web.shapes import Refusal

_STATIC = Path(__file__).with_name("static")
# A report's page quotes documents. It gets no script, no network and not this origin.
_PAGE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_NOTICE = (
    '<!doctype html><html lang="{language}"><meta charset="utf-8"><title>sayso</title>'
    '<meta name="viewport" content="width=device-width">'
    '<p style="font: 17px/1.6 system-ui; margin: 20vh 24px; text-align: center">{message}'
)

_pages = APIRouter(include_in_schema=False)


@_pages.get("/")
async def _terminal() -> Response:
    return FileResponse(_STATIC / "index.html")


@_pages.get("/open/{ticket}")
async def _open(ticket: str, request: Request) -> Response:
    return RedirectResponse(request.app.state.tickets.pop(ticket, "/"))


@_pages.get("/pages/{key}")
def _report_page(key: str, office: TheOffice, request: Request) -> Response:
    page, status = office.page(key), 200
    if page is None:
        message = tr(
            "This page is no longer kept. Run the command again.",
            "보관 기간이 지난 페이지입니다. 명령어를 다시 실행하세요.",
        )
        if "text/html" not in request.headers.get("accept", ""):
            return failure(f"/pages/{key}", 404, Missing(message))
        page, status = _NOTICE.format(language=current_language(), message=message), 404
    headers = {"Content-Security-Policy": _PAGE_POLICY}
    return HTMLResponse(page.encode(errors="replace"), status, headers)


def one_use_path(app: FastAPI, target: str) -> str:
    """Leads to `target` once, as other users can read the browser's command line."""
    ticket = secrets.token_urlsafe()
    app.state.tickets[ticket] = target
    return f"/open/{ticket}"


def make_app(
    office: Office, owner: owner_routes.Owner, token: str, port: int, language: Language | None
) -> FastAPI:
    # The Windows registry may call these text/plain, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = FastAPI(
        title="sayso",
        version=VERSION,
        docs_url=None,  # those pages load from the network
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers=dict.fromkeys((HTTPException, RequestValidationError), explain_failure),
        telemetry={"auto_configure": False},
    )
    app.state.office, app.state.owner, app.state.tickets = office, owner, {}
    failures: dict[int | str, dict[str, Any]] = {
        "4XX": {"model": Refusal},
        "5XX": {"model": Refusal},
    }
    described_only = [Depends(HTTPBearer(auto_error=False))]  # the gate does the checking
    for router in (plan_routes.router, lookup_routes.router, reader_routes.router):
        app.include_router(router, prefix="/api", dependencies=described_only, responses=failures)
    app.include_router(owner_routes.router, prefix="/api")
    app.include_router(_pages)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Replays)
    app.add_middleware(Gate, token=token, port=port, language=language)
    return app
