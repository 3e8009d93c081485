"""Starts the web app, in one process or in several. Only a process that answers requests imports Gradio."""

import asyncio
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from coach import garbage
from coach.engine import Runner
from coach.errors import CoachError, SetupError
from coach.models.providers import choose, is_embedded
from coach.proxies import is_loopback
from coach.settings import Settings
from coach.store import Store
from coach.web.listening import announce, listen, tunnel
from coach.web.logs import start_logging
from coach.web.quick_gradio import import_gradio
from coach.web.workers import READY, front
from coach.web.workers.worker import Channel

OpenRunner = Callable[[Settings], Runner]


def run(open_runner: OpenRunner, settings: Settings, host: str, port: int, *, share: bool, workers: int = 1) -> None:
    """With `share`, strangers can reach it through Gradio's tunnel, so it is always by invitation.

    For several `workers`, `open_runner` is pickled.
    """
    if workers > 1:
        _check_for_workers(settings)
    start_logging()
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        port, on_loopback = listener.getsockname()[1], is_loopback(host)
        if share:
            import_gradio()
            settings = settings.model_copy(update={"public_url": tunnel(shown.strip("[]"), port), "access": "invite"})
            print(f"If the network drops, it still works on this computer at http://{shown}:{port}", flush=True)
        settings = settings.for_serving(on_loopback=on_loopback)
        tell_where = partial(announce, settings, settings.public_url or f"http://{shown}:{port}")

        async def on_workers_ready() -> None:
            async with Store(settings) as store:
                await tell_where(store)

        if workers == 1:
            _serve(open_runner, settings, listener, tell_where, on_loopback=on_loopback, alone=True)
        else:
            work = partial(_work, open_runner, settings, on_loopback)
            asyncio.run(front.serve(listener, workers, work, on_workers_ready))


def _check_for_workers(settings: Settings) -> None:
    if sys.platform == "win32":
        raise SetupError("--workers needs Linux or macOS. On Windows, leave it out, or use WSL or Docker.")
    if any(map(is_embedded, choose(settings))):
        raise SetupError(
            "With --workers, each process would load its own copy of the built-in model, which already uses every "
            "core. Leave it out, or first connect another model."
        )


def _work(open_runner: OpenRunner, settings: Settings, on_loopback: bool, given: socket.socket) -> None:
    """A worker's process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Until it serves. The front hears Ctrl-C too, and ends it.
    garbage.collect_rarely()
    start_logging()

    async def on_ready(_: Store) -> None:
        with suppress(OSError):  # The front has gone, which the first look for a connection will show.
            channel.sendall(READY)

    with Channel(fileno=given.detach()) as channel:
        try:
            _serve(open_runner, settings, channel, on_ready, on_loopback=on_loopback, alone=False)
        except CoachError as error:
            channel.sendall(str(error).encode(errors="replace"))


def _serve(
    open_runner: OpenRunner,
    settings: Settings,
    listener: socket.socket,
    on_ready: Callable[[Store], Awaitable[None]],
    *,
    on_loopback: bool,
    alone: bool,
) -> None:
    with garbage.loading_libraries():
        import_gradio()
        from coach.web import server

    asyncio.run(server.serve(open_runner(settings), listener, on_ready, on_loopback=on_loopback, alone=alone))
