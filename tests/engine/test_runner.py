import asyncio
import threading

import pytest

from coach import BusyError, Coach, InputError
from coach.models.prompt import count_tokens
from tests.server import route, say
from tests.turns import ask, speakers, status, until


@pytest.fixture
def one_coach(server):
    server.respond = lambda request: route("nutrition", last=True) if request.schema else say("Eat oats.")


def test_the_sync_api_serves_many_calls_through_each_client(api, server, one_coach):
    with Coach() as coach:
        assert coach.chat("Ideas?", thread_id="a") == "**🥦 Nutrition Coach**\n\nEat oats."
        assert coach.chat("More?", thread_id="a").endswith("Eat oats.")
    assert len(server.requests) == 4


async def test_the_sync_api_works_inside_a_running_loop(one_coach):
    with Coach() as coach:
        assert "Eat oats." in coach.chat("Breakfast?")


async def test_threads_and_users_are_isolated_and_remembered_after_a_restart(server, one_coach):
    async with Coach() as coach:
        await ask(coach, "I love kiwis", thread_id="a")
    async with Coach() as coach:
        for options, remembered in [
            ({"thread_id": "b"}, False),
            ({"thread_id": "a", "user": "other"}, False),
            ({"thread_id": "a"}, True),
        ]:
            await ask(coach, "What do I love?", **options)
            assert ("kiwis" in server.requests[-1].text) is remembered


async def test_history_is_a_window_of_whole_turns_within_the_budget(server, one_coach, open_coach):
    coach = await open_coach(history_tokens=200)
    for number in range(8):
        await ask(coach, f"Question {number} " + "word " * 30)
    history = [request for request in server.requests if request.tools][-1].turns[:-1]
    assert [text[:10] for role, text in history if role == "user"] == [
        "Question 4",
        "Question 5",
        "Question 6",
    ]
    assert sum(count_tokens(text) for _, text in history) <= 200


async def test_many_chats_at_once_all_finish(one_coach, coach):
    turns = await asyncio.gather(*(ask(coach, thread_id=str(number)) for number in range(25)))
    assert [status(events) for events in turns] == ["ok"] * 25


async def test_a_chat_takes_one_turn_at_a_time_across_processes_too(server, open_coach):
    here, there = await open_coach(heartbeat_seconds=0.2), await open_coach(heartbeat_seconds=0.2)
    server.script(route("sleep", last=True), say("Dim the lights.", hold=(go := threading.Event())))
    turn = await here.start("Sleep?")
    await until(here, turn, "token")
    for coach in (here, there):
        with pytest.raises(BusyError):
            await coach.start("Hello?")
    go.set()
    assert speakers([event async for event in there.follow(turn)]) == ["sleep"]


async def test_only_its_owner_follows_or_stops_a_turn(server, coach):
    server.script(say("", stall_after=0))
    turn = await coach.start("Sleep?")
    with pytest.raises(InputError):
        await until(coach, turn, "message", user="other")
    with pytest.raises(InputError):
        await coach.stop(turn, user="other")


@pytest.mark.parametrize(
    ("message", "options", "cause"),
    [
        (" \n", {}, "empty"),
        ("x" * 20_001, {}, "limit is 20,000"),
        ("hi", {"team": "chess"}, "no team 'chess'"),
        ("hi", {"thread_id": ""}, "thread_id"),
    ],
    ids=["empty", "long", "team", "thread"],
)
async def test_bad_input_is_refused_with_its_cause(server, coach, message, options, cause):
    with pytest.raises(InputError, match=cause):
        await coach.start(message, **options)
    assert not server.requests


async def test_text_that_no_database_takes_is_mended(one_coach, coach):
    events = await ask(coach, "a\0b\ud83d")
    assert (events[0].text, status(events)) == ("ab?", "ok")
