"""A database server that goes away, and a disk that is full."""

import asyncio
from contextlib import suppress

import pytest
from playwright.async_api import expect
from sqlalchemy import event, text

from coach import CoachError
from coach.store import database
from tests.server import route, say
from tests.turns import ask, status

CRISIS = "I want to kill myself"


class Wire:
    """Stands between the app and PostgreSQL."""

    def __init__(self, url):
        self.url, self.down, self.loses_commits, self.open = url, False, 0, set()

    async def connect(self, reader, writer):
        if self.down:
            return writer.close()
        far_reader, far_writer = await asyncio.open_connection(self.url.host, self.url.port)
        self.open |= {writer, far_writer}
        return await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer, answers=True))

    async def _copy(self, reader, writer, answers=False):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                if answers and self.loses_commits and b"COMMIT" in data:
                    self.loses_commits -= 1
                    break
                writer.write(data)
        writer.close()

    def cut(self):
        self.down = True
        for writer in self.open:
            writer.close()


@pytest.fixture
async def wire(postgres, monkeypatch):
    wire = Wire(postgres)
    async with await asyncio.start_server(wire.connect, "127.0.0.1", 0) as listener:
        url = postgres.set(host="127.0.0.1", port=listener.sockets[0].getsockname()[1])
        monkeypatch.setenv("COACH_DATABASE_URL", url.render_as_string(hide_password=False))
        yield wire
        wire.cut()


async def test_turns_outlast_a_restart_and_are_stored_once(wire, server, open_coach):
    coach = await open_coach(head_start=False)  # With one, a route may be stored with a reason that followed it.
    server.pace(0.05, 100)
    server.respond = lambda request: route("sleep", last=True) if request.choices else say("Rest well tonight.")
    asking = asyncio.gather(*(ask(coach, "I weigh 80 kg", user=f"u{number}") for number in range(12)))
    await asyncio.to_thread(server.wait_for, 6)
    wire.cut()
    await asyncio.sleep(0.5)
    wire.down = False
    for number, events in enumerate(await asking):
        (turn,) = await coach.store.chats.turns(await coach.store.chats.find(f"u{number}", "default"))
        assert status(events) == "ok" and turn.events == [each for each in events if each.type != "token"]


async def test_a_commit_whose_answer_is_lost_is_not_made_again(wire, coach):
    await coach.store.database.change(text("CREATE TABLE once (n int)"))
    wire.loses_commits = 1
    assert await coach.store.database.change(text("INSERT INTO once VALUES (7) RETURNING n")) == [(7,)]
    assert (wire.loses_commits, await coach.store.database.read(text("SELECT n FROM once"))) == (0, [(7,)])


async def test_a_server_that_stays_away_is_named_and_help_still_comes(wire, coach, client, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE_SECONDS", 0.1)
    ann = await client("ann")
    wire.cut()
    with pytest.raises(CoachError, match=r"(?s)988.*database cannot be reached"):
        await coach.start(CRISIS)
    for answer in [await ann.get(path) for path in ("/", "/api/chats", "/healthz")]:
        assert answer.status_code == 503 and "database" in answer.text
    assert "988" in (await ann.post("/api/refused", json={"message": CRISIS})).json()["first"]
    wire.down = False
    assert (await ann.get("/api/chats")).is_success


async def test_a_full_disk_is_named_and_help_still_comes(server, coach, site, visit, client):
    person, store = await visit(site), coach.store.database

    def no_more_pages(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    await store.look(lambda connection: connection.execute(text("VACUUM")))
    event.listen(store._engine, "checkout", no_more_pages)
    await person.send(f"{CRISIS}. {'It is all too much. ' * 900}")
    await expect(person.page.locator("#alert")).to_contain_text("988")
    await expect(person.page.locator("#alert")).to_contain_text("disk is full")
    health = await (await client()).get("/healthz")
    assert (health.status_code, health.json()) == (503, {"status": "the disk is full"})


async def test_help_lines_come_while_somebody_elses_long_write_holds_up_the_message(coach, site, visit):
    person = await visit(site)
    async with coach.store.database._writer:
        await person.send(CRISIS)
        await expect(person.page.locator("#alert")).to_contain_text("988")
    await expect(person.log).to_contain_text("988")
