"""A worker's side: its connections come from the front process, and each carries one request."""

import asyncio
import signal
import socket
from contextlib import suppress
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_DISCARD_SECONDS = 30


class Channel(socket.socket):
    """The worker's end, which the web server takes for a listening socket."""

    _is_orphan = False

    def listen(self, backlog: int = 0, /) -> None:
        pass

    def accept(self) -> tuple[socket.socket, Any]:
        try:
            sent, descriptors, _, _ = socket.recv_fds(self, 1, 1)
        except ConnectionError:
            sent, descriptors = b"", []
        if not sent and not self._is_orphan:  # The front has been killed, so nobody else would stop this process.
            self._is_orphan = True
            signal.raise_signal(signal.SIGTERM)
        with suppress(OSError):
            self.send(sent)
        if not descriptors:
            raise ConnectionAbortedError
        connection = socket.socket(fileno=descriptors[0])
        connection.set_inheritable(False)
        return connection, None


class OneRequestEach:
    """Closes each connection after its answer. The next request may be another session's, as it is behind a proxy."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_unread = scope.get("method") == "POST"

        async def receive_and_note() -> Message:
            nonlocal is_unread
            message = await receive()
            is_unread = message.get("more_body", False)
            return message

        async def send_and_close(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["connection"] = "close"
                # Closing on an unread upload resets the connection, and its sender would never see the refusal.
                with suppress(TimeoutError):
                    async with asyncio.timeout(_DISCARD_SECONDS):
                        while is_unread and message["status"] >= 400:
                            await receive_and_note()
            await send(message)

        await self._app(scope, receive_and_note, send_and_close)
