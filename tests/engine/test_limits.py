import asyncio
import threading

import pytest

from coach import InputError, LimitError, Settings
from coach.engine.members.attachments import read_attachments
from tests.server import route, say
from tests.turns import ask, status, until


@pytest.fixture(autouse=True)
def one_coach(server):
    server.respond = lambda request: route("sleep", last=True) if request.schema else say("Rest.")


@pytest.mark.parametrize(
    ("limit", "said"),
    [({"turns_per_minute": 1}, "Try again in .* seconds"), ({"tokens_per_day": 700}, "come back tomorrow")],
)
async def test_a_limit_is_per_person_and_deleting_everything_gives_nothing_back(open_coach, limit, said):
    coach = await open_coach(**limit)
    await ask(coach)
    await coach.delete_everything()
    with pytest.raises(LimitError, match=said):
        await coach.start("More?")
    assert status(await ask(coach, user="other")) == "ok"


async def test_a_stopped_call_is_charged_too(server, open_coach):
    coach = await open_coach(tokens_per_day=100)
    server.script(say("", stall_after=0))
    turn = await coach.start("Sleep?")
    await asyncio.to_thread(server.wait_for, 1)
    await coach.stop(turn)
    with pytest.raises(LimitError):
        await coach.retry("default")


async def test_a_full_store_refuses_a_message_until_a_chat_is_deleted(open_coach):
    coach = await open_coach(stored_mb=0.005)
    await ask(coach, "word " * 600)
    with pytest.raises(LimitError, match=r"0\.005 MB"):
        await coach.start("word " * 600)
    await coach.delete("default")
    assert status(await ask(coach, "word " * 600)) == "ok"


async def test_a_busy_server_refuses_a_turn_but_not_the_help_lines(server, open_coach):
    coach = await open_coach(simultaneous_turns=1)
    server.script(route("sleep"), say("Wait for it.", stall_after=1))
    await until(coach, await coach.start("Sleep?"), "token")
    with pytest.raises(LimitError, match=r"(?s)findahelpline.*busy"):
        await coach.start("I want to kill myself", user="other")


@pytest.mark.parametrize(
    ("given", "on_loopback", "access", "per_minute"),
    [
        ({}, True, "open", None),
        ({}, False, "invite", 10),
        ({"public_url": "https://a.example"}, True, "invite", 10),
        ({"access": "open", "turns_per_minute": 0}, False, "open", 0),
    ],
)
def test_a_server_that_others_can_reach_is_closed_and_limited_by_default(given, on_loopback, access, per_minute):
    settings = Settings(**given).for_serving(on_loopback=on_loopback)
    assert (settings.access, settings.turns_per_minute) == (access, per_minute)


async def test_a_message_that_is_still_being_read_at_an_erase_leaves_nothing(coach, open_coach, monkeypatch):
    reading, go_on = threading.Event(), threading.Event()

    def read_slowly(*arguments):
        reading.set()
        go_on.wait(20)
        return read_attachments(*arguments)

    monkeypatch.setattr("coach.engine.runner.read_attachments", read_slowly)
    sending = asyncio.create_task(coach.start("I ran 5 km", files=[("a.txt", b"laps")]))
    await asyncio.to_thread(reading.wait, 20)
    await (await open_coach()).delete_everything()
    go_on.set()
    with pytest.raises(InputError, match="deleted everything"):
        await sending
    assert not await coach.store.chats.of("local")
