"""Puts the page and our own routes into one web app, and serves it."""

import asyncio
import os
import secrets
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import cast

import gradio as gr
import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from gradio import networking
from starlette.routing import Mount

from coach import garbage
from coach.engine import Runner
from coach.engine.graphs import build_graph
from coach.errors import CoachError, SetupError
from coach.proxies import is_loopback
from coach.settings import Settings
from coach.web import chats, connection, model_status, routes, sharing, sign_in, usage
from coach.web.colours import member_styles
from coach.web.fairness import Fairness
from coach.web.guard import Guard
from coach.web.identity import Identity
from coach.web.logs import start_logging
from coach.web.markup import STATIC, bundle
from coach.web.page import build_page
from coach.web.plugin_page import assets_of, pages_of
from coach.web.quick_gradio import without_draft_apps
from coach.web.scripts import script_router, script_tags
from coach.web.theme import theme

_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0001
"""A turn gives up the interpreter hundreds of times before its first text, and each time waits this long to get it
back from a busy thread. Windows counts such waits in whole milliseconds."""


def create_app(runner: Runner, *, on_loopback: bool = True) -> FastAPI:
    """The web app of a `Runner` that the caller keeps open."""
    # Gradio otherwise summarises its own usage with pandas after every event, analytics or not.
    os.environ.setdefault("GRADIO_ANALYTICS_CACHE_FREQUENCY", str(10**9))
    app = FastAPI(openapi_url=None)
    app.state.runner, runner.on_page = runner, True
    runner.private = on_loopback and not runner.settings.public_url and runner.settings.access != "invite"
    pages = pages_of(runner)
    large_uploads = tuple(path for page in pages for path in page.large_uploads)
    # A request meets them from the last to the first.
    app.add_middleware(Fairness, large_uploads=large_uploads)
    app.add_middleware(Identity, runner=runner)
    app.add_middleware(Guard, settings=runner.settings, on_loopback=on_loopback, large_uploads=large_uploads)
    app.exception_handler(CoachError)(routes.refuse)
    app.exception_handler(Exception)(routes.apologise)
    for router in (
        routes.router,
        sign_in.router,
        connection.router,
        model_status.router,
        usage.router,
        chats.router,
        sharing.router,
        script_router(pages),
        *(router for page in pages for router in page.routers),
    ):
        app.router.routes += router.routes  # `include_router` would analyse each route again, on the first request.
    css = bundle("*.css", assets_of(runner, "css"))
    with without_draft_apps():
        blocks = build_page(runner)
    gr.mount_gradio_app(
        app,
        blocks,
        "/",
        theme=theme(),
        # Not `css=`: Gradio rewrites those selectors, and breaks the ones inside media queries.
        head=f"<style>{css}{member_styles(runner.teams.values())}</style>{script_tags(pages)}",
        favicon_path=str(STATIC / "icon.svg"),
        footer_links=[],
        run_history=False,
        show_error=False,
        ssr_mode=False,
        enable_monitoring=False,
    )
    for each in (app, *(route.app for route in app.routes if isinstance(route, Mount))):
        cast(FastAPI, each).exception_handler(RequestValidationError)(routes.refuse_malformed)
    return app


def run(open_runner: Callable[[Settings], Runner], settings: Settings, host: str, port: int, *, share: bool) -> None:
    """With `share`, strangers can reach it through Gradio's tunnel, so it is always by invitation."""
    start_logging()
    sys.setswitchinterval(_SWITCH_SECONDS)
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        port = listener.getsockname()[1]
        if share:
            settings = settings.model_copy(update={"public_url": _tunnel(shown.strip("[]"), port), "access": "invite"})
            print(f"If the network drops, it still works on this computer at http://{shown}:{port}", flush=True)
        runner = open_runner(settings.for_serving(on_loopback=is_loopback(host)))
        asyncio.run(_serve(runner, listener, settings.public_url or f"http://{shown}:{port}", is_loopback(host)))


def _tunnel(host: str, port: int) -> str:
    try:
        return networking.setup_tunnel(host, port, secrets.token_urlsafe(32), None, None).rstrip("/")
    except Exception as error:  # It raises whatever its download, its request or its program does.
        cause = " ".join(str(error).split())[:200]
        raise SetupError(f"Gradio's tunnel could not be opened, so nothing is shared. {cause}") from None


async def _serve(runner: Runner, listener: socket.socket, address: str, on_loopback: bool) -> None:
    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await runner.wind_down()  # First, so that open pages still see their turns end.
            await super().shutdown(sockets)

    async with runner:
        app = create_app(runner, on_loopback=on_loopback)
        # No access log: sign-in links are in the path.
        web = Server(uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=2))
        for each in (signal.SIGINT, signal.SIGTERM):
            # Uvicorn raises the signal again when it is done, which would end the process before the store closes.
            signal.signal(each, web.handle_exit)
        link = await runner.store.people.invite("local", runner.settings.link_minutes)
        by_invitation = runner.settings.access == "invite"
        purpose = "get in (by invitation only)" if by_invitation else "be the owner in a browser that is a guest"
        print(f"{runner.settings.title} is at {address}", flush=True)
        print(f"To {purpose}, open this once: {address}/link/{link}", flush=True)
        warming = asyncio.create_task(_warm(runner))
        with suppress(OSError):  # Without the file, `coach link` only has to be told the address.
            runner.settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            runner.settings.address_file.write_text(address, "utf-8")
        await web.serve([listener])
        warming.cancel()


async def _warm(runner: Runner) -> None:
    """Get ready for the first message, but behind the first page: loading holds the interpreter."""
    await asyncio.sleep(1)
    runner.mcp.open({server for team in runner.teams.values() for server in team.servers})
    embed = await runner.models.embed(needed=True)
    for warm_up in filter(None, (plugin.materials.warm_up for plugin in runner.plugins)):
        await asyncio.to_thread(warm_up, runner, embed)
    if runner.models.readiness().loading:  # Two threads that import LangChain at once can get in each other's way.
        with suppress(CoachError):
            await runner.models.wait_for_main()
    await asyncio.to_thread(build_graph, runner.teams[runner.default_team])
    garbage.exempt_what_is_loaded()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise SetupError(f"Cannot listen on {host}:{port} ({cause}). Choose another --host or --port.") from None
