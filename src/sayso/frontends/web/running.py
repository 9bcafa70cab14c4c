"""How a second start finds the server that is already running for this user."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import NamedTuple

from sayso.contract.errors import Failure
from sayso.contract.language import tr
from sayso.contract.state import state_file
from sayso.workspace.store import lock

_LOCK, _CONTACT = "page.lock", "page.json"
_SECONDS_TO_START = 60


class Contact(NamedTuple):
    host: str
    port: int
    token: str
    key: str


@contextmanager
def only_server() -> Iterator[str | None]:
    """A link to the page of the running server. With none running, this process is to be it."""
    deadline = time.monotonic() + _SECONDS_TO_START
    while time.monotonic() < deadline:
        with lock(_LOCK, wait=False) as is_free:
            if is_free:
                _contact_file().unlink(missing_ok=True)  # one that was killed left its own
                try:
                    yield None
                finally:
                    _contact_file().unlink(missing_ok=True)
                return
        if link := _ask_for_link():
            yield link
            return
        time.sleep(0.2)  # it is still starting, or just leaving
    raise Failure(
        tr("sayso is running, but does not answer.", "sayso가 실행 중이지만 응답하지 않습니다."),
        tr("Sign out and in again, then retry.", "로그아웃했다가 다시 로그인한 뒤 시도하세요."),
    )


def announce(contact: Contact) -> None:
    _contact_file().write_text(json.dumps(contact), "ascii")


def no_browser() -> Failure:
    return Failure(
        tr("No browser could be opened.", "브라우저를 열 수 없습니다."),
        tr(
            "Choose a default browser in the system's settings, or use `sayso serve`.",
            "시스템 설정에서 기본 브라우저를 고르거나 `sayso serve`를 쓰세요.",
        ),
    )


def _contact_file() -> Path:
    return Path(state_file(_CONTACT))


def _ask_for_link() -> str | None:
    """Not with urllib, which would send it to the company's proxy."""
    with suppress(OSError, ValueError, TypeError, HTTPException):
        contact = Contact(*json.loads(_contact_file().read_bytes()))
        connection = HTTPConnection(contact.host, contact.port, timeout=10)
        headers = {"Authorization": f"Bearer {contact.token}", "X-Sayso-Key": contact.key}
        connection.request("POST", "/api/owner/link", headers=headers)
        return str(json.load(connection.getresponse())["data"]["link"])
    return None
