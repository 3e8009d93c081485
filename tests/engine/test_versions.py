import asyncio
import threading
import time

import pytest

from coach import InputError
from tests.debate import debate
from tests.server import fail, route, say
from tests.turns import ask, only, status, until, whole


def answer(text):
    return route("sleep", last=True), say(text)


async def standing(coach):
    turns = await coach.store.chats.turns(await coach.store.chats.find("local", "default"))
    return [event.text for turn in turns for event in turn.events if event.type in ("message", "reply")]


async def test_a_failed_retry_or_edit_leaves_the_answer_standing(server, coach):
    server.script(*answer("Dim the lights."), fail("no_quota"), fail("no_quota"), *answer("Nap."), *answer("Yes."))
    first = await ask(coach, "Tips?")
    for again in (lambda: coach.retry("default"), lambda: coach.edit("default", "Naps?")):
        events = await whole(coach, again())
        assert (status(events), events[-1].data["stands"]) == ("error", 1)
        assert await standing(coach) == ["Tips?", "Dim the lights."]
    await whole(coach, coach.retry("default"))
    assert await standing(coach) == ["Naps?", "Nap."] and "Dim" not in server.requests[-1].text
    await coach.use_version("default", first[0].turn)
    await ask(coach, "Sure?")
    assert "Dim" in server.requests[-1].text and "Nap" not in server.requests[-1].text
    with pytest.raises(InputError, match="no longer the last turn"):
        await coach.use_version("default", first[0].turn)


async def test_a_stopped_retry_does_not_stand_unless_there_was_nothing_before(server, coach):
    server.script(fail("no_quota"), *[route("sleep", last=True), say("Half an answer", stall_after=1)] * 2)
    await ask(coach, "Tips?")
    for _ in range(2):
        await until(coach, turn := await coach.retry("default"), "token")
        await coach.stop(turn)
        assert (await until(coach, turn, "done")).data["stands"] == 2


async def test_a_report_outlasts_any_retry(server, coach):
    server.respond = debate()
    (report,) = only(await ask(coach, team="panel"), "file")
    assert (await whole(coach, coach.retry("default", mode="thorough")))[0].data["mode"] == "thorough"
    assert b"Statistik" in await coach.file(report.data["id"])


async def test_a_message_sent_twice_with_one_key_is_one_turn(server, coach):
    server.script(*answer("Once."))
    turns = await asyncio.gather(*(coach.start("Hi", key="k", files=[("a.csv", b"a\n1")]) for _ in range(2)))
    await until(coach, turns[0], "done")
    assert {*turns, await coach.start("Hi", key="k")} == {turns[0]} and await standing(coach) == ["Hi", "Once."]


@pytest.mark.parametrize("goes_on", [True, False])
async def test_a_turn_that_was_declared_interrupted_stops_with_one_done(server, open_coach, goes_on):
    coach, hold = await open_coach(heartbeat_seconds=600 if goes_on else 0.05), threading.Event()
    server.script(route("sleep"), say("Dim the lights.", hold=hold))
    await until(coach, turn := await coach.start("Tips?"), "token")
    await coach.store.turns.interrupt(turn, time.time() + 60)
    if goes_on:
        server.respond = lambda _: say("More.", stall_after=0)
        hold.set()
    for events in ([event async for event in coach.follow(turn)], await coach.store.chats.events(turn)):
        assert status(events) == "error" and events[-1].data["interrupted"] and not only(events, "reply")


async def test_a_retry_whose_process_dies_leaves_the_answer_standing(server, open_coach):
    dying = await open_coach(heartbeat_seconds=600)
    server.script(*answer("Dim the lights."), say("", stall_after=0))
    await ask(dying, "Tips?")
    other = await open_coach(heartbeat_seconds=0.01)
    assert (await whole(other, dying.retry("default")))[-1].data["interrupted"]
    assert await standing(other) == ["Tips?", "Dim the lights."]


async def test_a_retry_after_a_stall_shows_as_it_happens(server, open_coach):
    server.script(route("sleep", last=True), say("Late.", stall_after=0), say("Here."))
    events = await ask(await open_coach(stall_seconds=2))
    assert "asking again (try 2 of 3)" in only(events, "notice")[0].text and status(events) == "ok"


async def test_a_report_holds_the_questions_and_says_who_failed(server, coach):
    usual = server.respond = debate()
    await ask(coach, "Rent or buy?", team="panel")
    server.respond = lambda request: fail("bad_request") if "You are Critic" in request.system else usual(request)
    (file,) = only(await ask(coach, "And in Leeds?"), "file")
    report = (await coach.file(file.data["id"])).decode()
    assert report.startswith("# Rent or buy?\n\nThen: And in Leeds?")
    assert "### Critic\n\n*Moderator asked:* What is your view?\n\n*Could not answer.*" in report


async def test_a_used_up_allowance_is_not_called_a_failure_of_the_model(server, open_coach):
    server.respond = debate()
    events = await ask(await open_coach(tokens_per_day=900), team="panel")
    said = " ".join(event.text for event in events)
    assert "because your allowance for the day is used up" in said and "model failed" not in said
