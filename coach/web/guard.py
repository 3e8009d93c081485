"""What holds for every request, whoever sends it."""

import time
from urllib.parse import SplitResult, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coach.engine.members.attachments import MOST_FILES
from coach.proxies import is_loopback
from coach.settings import Settings
from coach.web.routes import REFUSED

_HEADERS = {
    # Whatever slips into the page, it can fetch nothing from outside. Gradio needs inline code and eval.
    "content-security-policy": (
        "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'self'; frame-ancestors 'self'; "
        # The preview is a srcdoc, which still loads, but cannot go to any address.
        "frame-src 'none'"
    ),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
# Gradio's file routes check no owner, so files come and go by ours alone.
_CLOSED = ("/gradio_api/file", "/gradio_api/upload", "/gradio_api/proxy", "/gradio_api/stream", "/gradio_api/deep_link")
_FORM_BYTES = 64_000
_REFUSED_BYTES = 300_000
# The routes by which a message comes, from the page or from a client of the web API.
_MESSAGES = ("/gradio_api/queue/join", "/gradio_api/call/", "/gradio_api/run/", "/gradio_api/api/")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings, on_loopback: bool, large_uploads: tuple[str, ...]) -> None:
        self._large_uploads = large_uploads
        self._public = urlsplit(settings.public_url or "").netloc
        self._on_loopback = on_loopback
        # Room for a message with all its attachments in base64.
        self._most_bytes = int(settings.attachment_mb * MOST_FILES * 1.4e6) + 20 * settings.message_chars + 10**6
        self._most_marks = 6 * settings.message_chars + 50_000
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            HTTPConnection(scope).state.began = time.time()  # Before a large message has been uploaded.
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if refusal := self._refusal(scope["path"], Headers(scope=scope)):
            return await refusal(scope, receive, send)
        if scope["method"] == "POST" and scope["path"].startswith(_MESSAGES):
            try:
                body = await Request(scope, receive).body()
            except ClientDisconnect:
                return None
            # Long text is quick to parse. Many small values are not, nor are they if escaped inside a text.
            if sum(map(body.count, (b",", b"[", b"{", b"\\"))) > self._most_marks:
                return await _too_large()(scope, receive, send)
            receive = replaying(body, receive)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if scope["path"].startswith("/api/"):
                    headers.setdefault("cache-control", "no-store")
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _refusal(self, path: str, headers: Headers) -> Response | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        # Another site can point its own name at 127.0.0.1, or have the browser post here.
        if self._on_loopback and host != self._public and not is_loopback(_parts(f"//{host}").hostname or ""):
            return PlainTextResponse("This host name is not ours. Behind a proxy, set COACH_PUBLIC_URL.", 400)
        if origin is not None and _parts(origin).netloc not in filter(None, (host, self._public)):
            return PlainTextResponse("Requests from another site are refused.", 403)
        if path.startswith(_CLOSED):
            return PlainTextResponse("Not found.", 404)
        if not path.startswith(self._large_uploads):
            if "transfer-encoding" in headers:
                return PlainTextResponse("A request must state its length.", 411)
            most = (
                self._most_bytes if path.startswith(_MESSAGES) else _REFUSED_BYTES if path == REFUSED else _FORM_BYTES
            )
            if int(headers.get("content-length", 0)) > most:
                return _too_large()
        return None


def _parts(address: str) -> SplitResult:
    """One that is malformed has no parts."""
    try:
        return urlsplit(address)
    except ValueError:
        return urlsplit("")


def _too_large() -> Response:
    return JSONResponse({"detail": "The request is too large. Shorten what you typed, and try again."}, 413)


def replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
