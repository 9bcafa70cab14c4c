"""Listens on loopback, says where, and opens the browser."""

import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from urllib.parse import urlencode

import uvicorn

from sayso.contract.errors import UsageError
from sayso.contract.language import Language, tr
from sayso.contract.log import log
from sayso.frontends.web.app import make_app, one_use_path
from sayso.frontends.web.desks import Office
from sayso.frontends.web.folder_choice import FolderChoice
from sayso.frontends.web.owner_routes import Owner
from sayso.frontends.web.running import Contact
from sayso.planning.builtin.tagger import load_in_background
from sayso.session import Session

HOST = "127.0.0.1"
USUAL_PORT = 8765


class Server(uvicorn.Server):
    """It listens from the moment it is made, so `address` can be handed out before `run`."""

    def __init__(
        self,
        new_session: Callable[[], Session],
        port: int | None,
        language: Language | None,
        choice: FolderChoice,
    ) -> None:
        self._office = Office(new_session, language)
        self._socket = _listen(port)
        port = self._socket.getsockname()[1]
        token = os.environ.get("SAYSO_TOKEN") or secrets.token_urlsafe(24)
        self._origin = f"http://{HOST}:{port}"
        self.address = f"{self._origin}/?{urlencode({'token': token})}"
        self._owner = Owner(choice, self._quit, self.owners_link)
        self.contact = Contact(HOST, port, token, self._owner.key)
        self.has_no_browser = False
        self._app = make_app(self._office, self._owner, token, port, language)
        config = uvicorn.Config(
            self._app, lifespan="off", ws="none", log_level="error", access_log=False
        )
        super().__init__(config)

    def owners_link(self) -> str:
        """It works once, and gives the page its key along with the token."""
        return self._origin + one_use_path(self._app, f"{self.address}&key={self._owner.key}")

    def open_browser(self, *, or_else_stop: bool = False) -> None:
        def open_it(link: str) -> None:
            self.has_no_browser = not webbrowser.open(link)
            if self.has_no_browser and or_else_stop:
                self._quit()

        threading.Thread(target=open_it, args=[self.owners_link()], daemon=True).start()

    def run_until_stopped(self) -> None:
        load_in_background()
        log("info", f"serving at {self._origin}")
        self.run([self._socket])

    def _quit(self) -> None:
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._office.stop()
        await super().shutdown(sockets)


def _listen(port: int | None) -> socket.socket:
    """With no `port`, the usual one if it is free."""
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except (OSError, OverflowError) as error:
        if port is None:
            return _listen(0)
        raise UsageError(
            tr(f"Port {port} cannot be used: {error}", f"{port}번 포트를 쓸 수 없습니다: {error}"),
            tr("`--port 0` picks a free one.", "`--port 0`을 쓰면 빈 포트를 고릅니다."),
        ) from error
    # asyncio sets this only on sockets that it made, and without it each reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
