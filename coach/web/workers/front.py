"""The front process: it keeps the workers running, and hands each connection to one of them."""

import asyncio
import logging
import multiprocessing
import re
import secrets
import signal
import socket
import zlib
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from starlette.requests import HTTPConnection

from coach.errors import SetupError
from coach.web.identity import COOKIE, bearer_of
from coach.web.workers import READY

log = logging.getLogger(__name__)

_HEAD_BYTES = 2**16
_END_OF_HEAD = re.compile(rb"\r?\n\r?\n")
_SILENT_SECONDS = 60
"""For a connection's first byte. Browsers open some in advance."""
_HEAD_SECONDS = 10
_AGAIN_SECONDS = 0.02
_RESTART_SECONDS = 1
_STOP_SECONDS = 20

Work = Callable[[socket.socket], None]
"""A worker's whole life, given its channel. It is pickled."""


class _Worker:
    """One place among the workers, and the process that fills it for now."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self.ready = asyncio.Event()
        self._handed: deque[asyncio.Future[bool]] = deque()

    async def run(self) -> str:
        """One process, from its start to its end. Returns what it said if it could not start."""
        self._channel, theirs = socket.socketpair()
        self._channel.setblocking(False)
        process = multiprocessing.get_context("spawn").Process(target=self._work, args=[theirs])
        with theirs:
            process.start()
        try:
            return await self._listen()
        finally:
            self.ready.clear()
            while self._handed:
                self._handed.popleft().set_result(False)
            process.terminate()
            await asyncio.to_thread(process.join, _STOP_SECONDS)
            process.kill()
            self._channel.close()

    async def take(self, connection: socket.socket) -> bool:
        """Whether the worker has the connection now. If not, nothing of it has been read."""
        try:
            socket.send_fds(self._channel, [b"."], [connection.fileno()])
        except OSError:  # It is far behind, or has just died.
            return False
        taken = asyncio.get_running_loop().create_future()
        self._handed.append(taken)
        return bool(await asyncio.shield(taken))

    async def _listen(self) -> str:
        first = await self._receive()
        if first != READY:
            return first.decode(errors="replace")
        self.ready.set()
        while receipts := await self._receive():
            for _ in receipts:
                self._handed.popleft().set_result(True)
        return ""

    async def _receive(self) -> bytes:
        try:
            return await asyncio.get_running_loop().sock_recv(self._channel, _HEAD_BYTES)
        except ConnectionError:
            return b""


async def serve(listener: socket.socket, count: int, work: Work, on_ready: Callable[[], Awaitable[None]]) -> None:
    """Until SIGINT or SIGTERM. Raises SetupError if the workers cannot start."""
    workers = [_Worker(work) for _ in range(count)]
    opened, stopping = asyncio.Event(), asyncio.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(each, stopping.set)

    async def keep(worker: _Worker) -> NoReturn:
        while True:
            problem = await worker.run()
            if not opened.is_set():
                raise SetupError(problem or "A worker ended while the server was starting.")
            await asyncio.sleep(_RESTART_SECONDS)
            log.error("worker ended, and is started again", extra={"error": problem} if problem else {})

    async def open_up() -> NoReturn:
        for worker in workers:
            await worker.ready.wait()
        opened.set()
        await on_ready()
        await _accept(listener, workers)

    tasks = [asyncio.create_task(job) for job in (stopping.wait(), open_up(), *map(keep, workers))]
    done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    if not stopping.is_set():
        done.pop().result()


async def _accept(listener: socket.socket, workers: Sequence[_Worker]) -> NoReturn:
    listener.setblocking(False)
    async with asyncio.TaskGroup() as connections:
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # Too many files are open, or the visitor has left already.
                await asyncio.sleep(_AGAIN_SECONDS)
            else:
                connections.create_task(_hand_over(connection, workers))


async def _hand_over(connection: socket.socket, workers: Sequence[_Worker]) -> None:
    """While a session's own worker is being replaced, the next one stands in."""
    with connection, suppress(OSError):
        session = session_of(await _peek_at_head(connection)) or secrets.token_hex(4)
        own = zlib.crc32(session.encode()) % len(workers)
        while True:
            worker = next((each for each in (*workers[own:], *workers[:own]) if each.ready.is_set()), None)
            if worker and await worker.take(connection):
                return
            await asyncio.sleep(_AGAIN_SECONDS)


async def _peek_at_head(connection: socket.socket) -> bytes:
    """The start of the request, left unread. What never becomes a whole head is for a worker to refuse."""
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, readable.set)
    try:
        async with asyncio.timeout(_SILENT_SECONDS):
            await readable.wait()
    finally:
        loop.remove_reader(connection)
    deadline = loop.time() + _HEAD_SECONDS
    while True:
        seen = connection.recv(_HEAD_BYTES, socket.MSG_PEEK)
        if _END_OF_HEAD.search(seen) or len(seen) in (0, _HEAD_BYTES) or loop.time() > deadline:
            return seen
        await asyncio.sleep(_AGAIN_SECONDS)  # With bytes unread, the socket cannot say when more have come.


def session_of(request: bytes) -> str:
    """The token by which `Identity` will know the sender, or nothing."""
    lines = _END_OF_HEAD.split(request, 1)[0].splitlines()[1:]
    fields = (line.partition(b":") for line in lines)
    head = HTTPConnection({"type": "http", "headers": [(name.lower(), value.strip()) for name, _, value in fields]})
    return bearer_of(head) or head.cookies.get(COOKIE, "")
