"""Puts the page and our own routes into one web app, and serves it."""

import asyncio
import os
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import cast

import gradio as gr
import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.routing import Mount

from coach import garbage
from coach.engine import Runner
from coach.engine.graphs import build_graph
from coach.errors import CoachError
from coach.store import Store
from coach.web import chats, connection, model_status, routes, sharing, sign_in, usage
from coach.web.colours import member_styles
from coach.web.fairness import Fairness
from coach.web.guard import Guard
from coach.web.identity import Identity
from coach.web.markup import STATIC, bundle
from coach.web.page import build_page
from coach.web.plugin_page import assets_of, pages_of
from coach.web.quick_gradio import without_draft_apps
from coach.web.scripts import script_router, script_tags
from coach.web.theme import theme
from coach.web.workers.worker import OneRequestEach

_SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0001
"""A turn gives up the interpreter hundreds of times before its first text, and each time waits this long to get it
back from a busy thread. Windows counts such waits in whole milliseconds."""


def create_app(runner: Runner, *, on_loopback: bool = True, alone: bool = True) -> FastAPI:
    """The web app of a `Runner` that the caller keeps open.

    Unless it is `alone`, other workers serve the same port, and the model cannot be changed for all of them.
    """
    # Gradio otherwise summarises its own usage with pandas after every event, analytics or not.
    os.environ.setdefault("GRADIO_ANALYTICS_CACHE_FREQUENCY", str(10**9))
    app = FastAPI(openapi_url=None)
    app.state.runner, runner.on_page = runner, True
    app.state.alone = alone
    runner.private = on_loopback and not runner.settings.public_url and runner.settings.access != "invite"
    runner.has_model_screen = runner.private and alone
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


async def serve(
    runner: Runner,
    listener: socket.socket,
    on_ready: Callable[[Store], Awaitable[None]],
    *,
    on_loopback: bool,
    alone: bool,
) -> None:
    """Until SIGINT or SIGTERM. It tunes the whole process."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await runner.wind_down()  # First, so that open pages still see their turns end.
            await super().shutdown(sockets)

    sys.setswitchinterval(_SWITCH_SECONDS)
    async with runner:
        app = create_app(runner, on_loopback=on_loopback, alone=alone)
        served = app if alone else OneRequestEach(app)
        # No access log: sign-in links are in the path.
        web = Server(uvicorn.Config(served, log_config=None, access_log=False, timeout_graceful_shutdown=2))
        for each in (signal.SIGINT, signal.SIGTERM):
            # Uvicorn raises the signal again when it is done, which would end the process before the store closes.
            signal.signal(each, web.handle_exit)
        await on_ready(runner.store)
        warming = asyncio.create_task(_warm(runner))
        await web.serve([listener])
        warming.cancel()


async def _warm(runner: Runner) -> None:
    """Get ready for the first message, but behind the first page: loading holds the interpreter."""
    await asyncio.sleep(1)
    runner.mcp.open({server for team in runner.teams.values() for server in team.servers})
    embed = await runner.models.embed(needed=True)
    for warm_up in filter(None, (plugin.materials.warm_up for plugin in runner.plugins)):
        await asyncio.to_thread(warm_up, runner, embed)
    with suppress(CoachError):  # The first turn says what is wrong.
        if runner.models.readiness().loading:  # Two threads that import LangChain at once can get in each other's way.
            await runner.models.wait_for_main()
        await asyncio.to_thread(build_graph, runner.teams[runner.default_team])
    garbage.exempt_what_is_loaded()
