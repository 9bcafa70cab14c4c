"""A request that is sent again with its `Idempotency-Key` gets the first one's reply.

That is how a page that was reloaded during long work learns how the work ended.
"""

import asyncio

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_MOST_SESSIONS = 32


class Replays:
    """Keeps the latest keyed reply of each session."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._latest: dict[str, tuple[str, asyncio.Task[list[Message]]]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        key, session = headers.get("idempotency-key"), headers.get("x-sayso-session", "")
        if not (key and scope["method"] == "POST" and scope["path"].startswith("/api/")):
            return await self._app(scope, receive, send)
        key, latest = f"{scope['path']} {key}", self._latest.pop(session, None)
        if not latest or latest[0] != key:
            latest = key, asyncio.create_task(self._reply(scope, receive))
        self._latest[session] = latest
        for idle in [*self._latest][:-_MOST_SESSIONS]:
            del self._latest[idle]
        for message in await asyncio.shield(latest[1]):
            await send(dict(message))
        return None

    async def _reply(self, scope: Scope, receive: Receive) -> list[Message]:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, keep)
        return messages
