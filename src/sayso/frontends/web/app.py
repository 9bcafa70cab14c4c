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
from sayso.contract.language import Language, tr
from sayso.contract.report import VERSION
from sayso.frontends.web import lookup_routes, plan_routes
from sayso.frontends.web.desks import Office, TheOffice
from sayso.frontends.web.gate import Gate
from sayso.frontends.web.replies import explain_failure, failure
from sayso.frontends.web.shapes import Refusal

_STATIC = Path(__file__).with_name("static")
# A report's page quotes documents. It gets no script, no network and not this origin.
_PAGE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"

_pages = APIRouter(include_in_schema=False)


@_pages.get("/")
async def _terminal() -> Response:
    return FileResponse(_STATIC / "index.html")


@_pages.get("/open/{ticket}")
async def _open(ticket: str, request: Request) -> Response:
    return RedirectResponse(request.app.state.tickets.pop(ticket, "/"))


@_pages.get("/pages/{key}")
def _report_page(key: str, office: TheOffice) -> Response:
    page = office.page(key)
    if page is None:
        message = tr(
            "This page is no longer kept. Run the command again.",
            "보관 기간이 지난 페이지입니다. 명령어를 다시 실행하세요.",
        )
        return failure(f"/pages/{key}", 404, Missing(message))
    headers = {"Content-Security-Policy": _PAGE_POLICY}
    return HTMLResponse(page.encode(errors="replace"), headers=headers)


def one_use_path(app: FastAPI, target: str) -> str:
    """Leads to `target` once, as other users can read the browser's command line."""
    ticket = secrets.token_urlsafe()
    app.state.tickets[ticket] = target
    return f"/open/{ticket}"


def make_app(office: Office, token: str, port: int, language: Language | None) -> FastAPI:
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
    app.state.office, app.state.tickets = office, {}
    failures: dict[int | str, dict[str, Any]] = {
        "4XX": {"model": Refusal},
        "5XX": {"model": Refusal},
    }
    described_only = [Depends(HTTPBearer(auto_error=False))]  # the gate does the checking
    for router in (plan_routes.router, lookup_routes.router):
        app.include_router(router, prefix="/api", dependencies=described_only, responses=failures)
    app.include_router(_pages)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.add_middleware(Gate, token=token, port=port, language=language)
    return app
