"""The web app on a loopback port, and Chromium to visit it."""

import asyncio
import re
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import httpx2
import pytest
import uvicorn
from playwright.async_api import async_playwright, expect

from tests.visitor import Visitor, find_browser

OWN = re.compile(r"http://(127\.0\.0\.1|localhost):|data:|blob:|about:")
expect.set_options(timeout=20_000)


@asynccontextmanager
async def serving(coach):
    from coach.web.server import create_app  # Gradio takes seconds to load, and most tests do without.

    with socket.create_server(("127.0.0.1", 0)) as listener:
        web = uvicorn.Server(uvicorn.Config(create_app(coach), log_config=None, timeout_graceful_shutdown=0.2))
        task = asyncio.create_task(web.serve([listener]))
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        web.should_exit = True
        await task


@pytest.fixture
async def serve(open_coach):
    """Serves a Coach and returns its address."""
    async with AsyncExitStack() as stack:
        yield lambda coach: stack.enter_async_context(serving(coach))


@pytest.fixture
async def site(coach, serve):
    return await serve(coach)


@pytest.fixture
async def client(coach, site):
    """Makes HTTP clients: one for a user, or with no user a stranger."""
    async with AsyncExitStack() as stack:

        async def client(user=None):
            headers = {"authorization": f"Bearer {await coach.store.people.new_session(user)}"} if user else {}
            return await stack.enter_async_context(httpx2.AsyncClient(base_url=site, headers=headers, timeout=20))

        yield client


@pytest.fixture(scope="session")
async def browser():
    if not (found := find_browser()):
        pytest.skip("needs Chromium or Chrome")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=Path(found))
        yield browser
        await browser.close()


@pytest.fixture
async def visit(browser):
    """Opens an address with cookies of its own. A script error or an outside request fails the test."""
    problems = []

    async def visit(url, ready="#model .model", **options):
        context = await browser.new_context(**options)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("request", lambda sent: OWN.match(sent.url) or problems.append(sent.url))
        return await Visitor.arrive(await context.new_page(), url, ready)

    yield visit
    for context in browser.contexts:
        await context.close()
    assert not problems
