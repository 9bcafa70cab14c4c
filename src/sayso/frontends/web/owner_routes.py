"""What only the person at the page may do: change the folder, and quit.

These take a key besides the token. It is never printed, and only the browser that sayso opens gets
it, so a program that was given the address stays inside its workspace.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, Body, Depends, Header, Request, Response
from starlette.exceptions import HTTPException

from sayso.contract.language import tr
from sayso.frontends.web.desks import TheOffice
from sayso.frontends.web.folder_choice import FolderChoice, places
from sayso.frontends.web.replies import success


@dataclass
class Owner:
    """The one who started the server, and their hold on it."""

    choice: FolderChoice
    quit: Callable[[], None]
    new_link: Callable[[], str]
    key: str = field(default_factory=secrets.token_urlsafe)


async def _owner(request: Request, x_sayso_key: Annotated[str, Header()] = "") -> Owner:
    owner: Owner = request.app.state.owner
    if not secrets.compare_digest(x_sayso_key.encode(), owner.key.encode()):
        message = tr(
            "Only the page that sayso itself opened may do this.",
            "sayso가 직접 연 페이지에서만 할 수 있습니다.",
        )
        raise HTTPException(403, message)
    return owner


TheOwner = Annotated[Owner, Depends(_owner)]

router = APIRouter(prefix="/owner", include_in_schema=False)


@router.get("/places")
def offered(owner: TheOwner) -> Response:
    choice = owner.choice
    return success({"places": places(), "samples": choice.samples, "mustChoose": choice.is_pending})


@router.post("/folder")
def change_folder(
    owner: TheOwner, office: TheOffice, path: Annotated[str | None, Body(embed=True)] = None
) -> Response:
    """With no `path`, to the samples."""
    office.move_to(owner.choice.choose(path))
    return success({})


@router.post("/link")
def another_link(owner: TheOwner) -> Response:
    """For a second double click."""
    return success({"link": owner.new_link()})


@router.post("/quit")
def quit_sayso(owner: TheOwner) -> Response:
    owner.quit()
    return success({})
