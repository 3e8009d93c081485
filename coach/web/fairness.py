"""On every route, one person's requests wait for each other. However many they send, others wait for few."""

import asyncio
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coach.threads import FairExecutor, as_request_of, take_place
from coach.web.guard import replaying
from coach.web.identity import ASSETS, COOKIE
from coach.web.routes import REFUSED

AT_ONCE = 2
"""More than one, since a request may only be waiting, as for a model's service."""
MOST_OPEN = 100
_NEVER_WAIT = (
    "/gradio_api/",  # Messages, and the streams of their turns.
    "/api/chat/stop",
    "/api/approve",
    "/api/connection/cancel",
    "/healthz",
    *ASSETS,
)
_TOO_MANY = "Too many of your requests are waiting. Try again in a moment."


@dataclass
class _Line:
    """One person's open requests."""

    open: int = 0
    places: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(AT_ONCE))


class Fairness:
    def __init__(self, app: ASGIApp, large_uploads: tuple[str, ...]) -> None:
        self._app = app
        self._large_uploads = large_uploads
        self._lines = WeakValueDictionary[str, _Line]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            asyncio.get_running_loop().set_default_executor(FairExecutor())
        if scope["type"] != "http" or scope["path"].startswith(_NEVER_WAIT):
            with as_request_of(None):  # A connection that is kept open may have inherited from its last request.
                return await self._app(scope, receive, send)
        asker = _asker(HTTPConnection(scope))
        line = self._lines.setdefault(asker, _Line())
        if line.open >= MOST_OPEN and scope["path"] != REFUSED:
            return await JSONResponse({"detail": _TOO_MANY}, 429, {"retry-after": "1"})(scope, receive, send)
        line.open += 1
        try:
            with as_request_of(asker):
                # An upload may wait on its sender for minutes. Its work in threads is queued all the same.
                if scope["path"].startswith((REFUSED, *self._large_uploads)):
                    return await self._app(scope, receive, send)
                return await self._in_line(line, Request(scope, receive), send)
        finally:
            line.open -= 1

    async def _in_line(self, line: _Line, request: Request, send: Send) -> None:
        """A request holds its place only from its last byte to its answer's first, so a slow network holds none."""
        try:
            body = await request.body()
        except ClientDisconnect:
            return
        leave = await take_place(line.places)

        async def leave_and_send(message: Message) -> None:
            leave()
            await send(message)

        try:
            # What somebody has saved is saved, even if they have closed the page since.
            if request.method != "GET" or not await request.is_disconnected():
                await self._app(request.scope, replaying(body, request.receive), leave_and_send)
        finally:
            leave()


def _asker(request: HTTPConnection) -> str:
    """A public page looks nobody up, so there a visitor is known by their cookie, or else by their address."""
    if user := getattr(request.state, "user", None):
        return str(user)
    return f"visitor {request.cookies.get(COOKIE) or (request.client and request.client.host)}"
