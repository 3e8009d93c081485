"""A route that knows nothing of fairness, and one person who floods it."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest
from fastapi import APIRouter

from coach import threads
from coach.engine import Plugin
from coach.kit.pages import Page, User
from coach.web import fairness
from coach.web.fairness import AT_ONCE
from tests.server import say
from tests.turns import until

CRISIS = "I want to kill myself"


class Heavy(Plugin):
    def __init__(self):
        self.release = threading.Event()
        self.admitted, self.working = [], []
        self.router = APIRouter()

        @self.router.api_route("/api/heavy", methods=["GET", "POST"])
        async def heavy(user: User, name: str = "") -> None:
            self.admitted.append(name or user)
            await asyncio.to_thread(self.work, user)

        @self.router.get("/api/waiting")
        async def waiting() -> None:
            self.admitted.append("waiting")
            await eventually(self.release.is_set)

    def page(self):
        return Page(routers=[self.router])

    def work(self, user):
        self.working.append(user)
        if user == "ann":
            self.release.wait(20)


async def eventually(holds):
    async with asyncio.timeout(20):
        while not holds():  # noqa: ASYNC110 - Threads and the server tell nobody.
            await asyncio.sleep(0.005)


@pytest.fixture
def heavy(coach):
    plugin = Heavy()
    coach.plugins = [*coach.plugins, plugin]
    return plugin


@pytest.fixture
async def site(coach, heavy, serve):
    yield await serve(coach)
    heavy.release.set()


@pytest.fixture
def arrived(monkeypatch):
    """The paths of the requests that have reached their line."""
    paths, in_line = [], fairness.Fairness._in_line

    def noting(self, line, request, send):
        paths.append(request.url.path)
        return in_line(self, line, request, send)

    monkeypatch.setattr(fairness.Fairness, "_in_line", noting)
    return paths


@pytest.fixture
def flood(heavy, arrived):
    @asynccontextmanager
    async def flood(ann, requests=10):
        answers = asyncio.gather(*(ann.get("/api/heavy") for _ in range(requests)))
        await eventually(lambda: len(arrived) >= requests and heavy.working)
        yield
        heavy.release.set()
        assert {answer.status_code for answer in await answers} == {200}

    return flood


async def test_a_flood_gets_two_places_and_one_thread_and_others_pass(client, heavy, flood):
    ann, bob = await client("ann"), await client("bob")
    async with flood(ann):
        for path in ("/api/heavy", "/api/today"):
            assert (await bob.get(path)).status_code == 200
        assert (heavy.admitted, heavy.working) == (["ann"] * AT_ONCE + ["bob"], ["ann", "bob"])


async def test_their_own_flood_holds_up_no_stop_approval_message_or_help_line(server, coach, client, flood):
    ann = await client("ann")
    server.script(say("Hm", stall_after=0))
    turn = await coach.start("Hello", user="ann", thread_id="running")
    async with flood(ann):
        assert (await ann.post("/api/chat/stop?chat=running")).status_code == 200
        assert (await until(coach, turn, "done", "ann")).data["status"] == "stopped"
        assert (await ann.post("/api/approve", json={"turn": turn, "seq": 0, "allowed": True})).status_code == 400
        assert "988" in (await ann.post("/api/refused", json={"message": CRISIS})).json()["first"]
        sent = await ann.post("/gradio_api/call/ask", json={"data": [CRISIS, "", ""]})
        assert "988" in (await ann.get(f"/gradio_api/call/ask/{sent.json()['event_id']}")).text


async def test_an_endless_backlog_is_refused_at_once_for_that_person_only(client, flood, monkeypatch):
    monkeypatch.setattr(fairness, "MOST_OPEN", 5)
    ann, bob = await client("ann"), await client("bob")
    async with flood(ann, 5):
        refused = await ann.get("/api/today")
        assert refused.status_code == 429 and "Try again" in refused.json()["detail"]
        assert (await bob.get("/api/today")).status_code == 200
    assert (await ann.get("/api/today")).status_code == 200


async def test_a_reading_whose_page_has_gone_is_dropped_and_a_change_is_made(client, heavy, flood, arrived):
    ann = await client("ann")
    async with flood(ann, AT_ONCE):
        left = [asyncio.create_task(ann.request(method, f"/api/heavy?name={method}")) for method in ("GET", "POST")]
        await eventually(lambda: len(arrived) == AT_ONCE + 2)
        for request in left:
            request.cancel()
        await asyncio.wait(left)
        await ann.get("/healthz")
    await ann.get("/api/heavy?name=last")
    assert heavy.admitted[AT_ONCE:] == ["POST", "last"]


async def test_requests_whose_bodies_never_come_hold_no_place(client, arrived):
    ann = await client("ann")

    async def never():
        yield b"{"
        await asyncio.Event().wait()

    stalled = [
        asyncio.create_task(ann.post("/api/profile", content=never(), headers={"content-length": "9"}))
        for _ in range(AT_ONCE)
    ]
    await eventually(lambda: len(arrived) == AT_ONCE)
    assert (await ann.get("/api/today")).status_code == 200
    for request in stalled:
        request.cancel()


async def test_requests_that_hang_do_not_lock_their_person_out(client, heavy, monkeypatch):
    monkeypatch.setattr(threads, "LONGEST_HOLD_SECONDS", 0)
    ann = await client("ann")
    hanging = asyncio.gather(*(ann.get("/api/waiting") for _ in range(AT_ONCE)))
    await eventually(lambda: len(heavy.admitted) == AT_ONCE)
    assert (await ann.get("/api/today")).status_code == 200 and not hanging.done()
    heavy.release.set()
    await hanging


async def test_a_requests_reads_wait_for_the_same_persons_thread(coach, client, flood):
    async def read_as(asker):
        with threads.as_request_of(asker):
            return await coach.store.chats.of(asker)

    async with flood(await client("ann"), 1):
        anns = asyncio.create_task(read_as("ann"))
        for _ in range(3):
            assert await read_as("bob") == []
        assert not anns.done()
    assert await anns == []


async def test_what_holds_the_writer_does_not_wait_for_its_persons_flood(coach, client, heavy, flood):
    database = coach.store.database
    async with flood(await client("ann"), 1), asyncio.timeout(10):
        with threads.as_request_of("ann"):
            assert await database.together(lambda: asyncio.to_thread(int, "1")) == 1
            await database.clear_log()
