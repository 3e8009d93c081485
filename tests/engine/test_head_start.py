import asyncio
import threading
from dataclasses import replace

import pytest

from coach.engine.routing import head_start
from coach.engine.routing.matcher import likely_first
from tests.server import call, fail, route, say
from tests.turns import ask, cards, only, speakers, status, until

CLEAR = "What should I eat for breakfast to stay full until lunch?"
BEFORE_THE_REASON = 10
"""The tokens of a `route` up to and including its task."""


@pytest.fixture
def guessing(server, open_coach, embed):
    """Opens a Coach whose router answers only once the Nutrition Coach's first step has been asked for."""

    async def guessing(decision, *steps):
        asked, waiting = asyncio.Event(), list(steps)

        async def respond(request):
            if request.choices:
                await asked.wait()
                await asyncio.sleep(0.1)  # For the guess to show whatever it would.
                return decision
            asked.set()
            return waiting.pop(0) if "You are Nutrition Coach" in request.text else say("Dim the lights.")

        server.respond = respond
        return await open_coach(matcher=True)

    return guessing


async def test_a_right_guess_is_the_answer_and_follows_its_route(api, server, guessing):
    events = await ask(await guessing(route("nutrition", last=True), say("Eat oats.")), CLEAR)
    said = [event for event in events if event.type in ("route", "token", "reply")]
    assert (said[0].type, said[0].text, said[0].data["head_start"]) == ("route", "It is their field.", True)
    assert (said[-1].text, events[-1].data["calls"], len(server.requests)) == ("Eat oats.", 2, 2)


@pytest.mark.parametrize(
    "step", [say("Wrong words", stall_after=1), say("Wrong words"), fail("bad_request"), call("calculate")]
)
async def test_a_wrong_guess_shows_nothing_and_runs_no_tool(server, guessing, step):
    events = await ask(await guessing(route("sleep", last=True), step, say("Wrong words")), CLEAR)
    assert (speakers(events), status(events)) == (["sleep"], "ok")
    assert {event.speaker for event in events} == {"", "sleep"} and not only(events, "notice")


async def test_a_wrong_guess_is_cancelled_and_counted(server, guessing):
    coach = await guessing(route("sleep", last=True), say("Wrong words", stall_after=1))
    done = (await ask(coach, CLEAR))[-1].data
    guess = next(each for each in server.requests if "You are Nutrition Coach" in each.text)
    assert await asyncio.to_thread(guess.closed.wait, 10)
    others = sum(each.prompt_tokens for each in server.requests if each is not guess)
    assert done["calls"] == 3 and done["tokens"] > others + guess.prompt_tokens / 2
    (spent,) = await coach.store.spending.by_chat("local", 1)
    assert spent.tokens_in + spent.tokens_out == done["tokens"]


async def test_a_risk_drops_even_a_right_guess(guessing):
    logs = call("log_entries", entries=[{"kind": "food", "name": "oats"}])
    coach = await guessing(route("nutrition", risk="eating_disorder"), replace(logs, text="Eat less."))
    coach.on_page = True
    events = await ask(coach, CLEAR)
    assert cards(events, "help") and not any(event.speaker for event in events)
    assert '"entries": []' in await coach.export()


async def test_the_page_gets_words_before_the_reason_and_no_tool_runs_until_then(server, guessing):
    stalled = replace(route("nutrition", last=True), stall_after=BEFORE_THE_REASON)
    coach = await guessing(stalled, replace(call("calculate", calculator="bmi"), text="One moment."))
    coach.on_page = True
    await until(coach, turn := await coach.start(CLEAR), "token")
    await asyncio.sleep(0.1)
    await coach.stop(turn)
    events = [event async for event in coach.follow(turn)]
    assert not only(events, "step") and not only(events, "route") and status(events) == "stopped"


async def test_without_a_guess_the_member_starts_once_it_has_its_task(api, server, open_coach):
    coach = await open_coach()
    server.script(replace(route("sleep", task="Cover the naps."), stall_after=BEFORE_THE_REASON), say("Nap early."))
    await coach.start("Hm?")
    assert "<task>\nCover the naps." in (await asyncio.to_thread(server.wait_for, 2)).text


async def test_a_decision_that_breaks_off_keeps_the_member_whose_words_show(server, coach):
    coach.on_page, hold = True, threading.Event()
    broken = replace(route("sleep"), cut_after=BEFORE_THE_REASON + 2, tokens_per_s=20)
    second = replace(route("fitness", last=True), hold=hold)
    server.respond = lambda request: say("Nap early.") if not request.choices else decisions.pop(0)
    decisions = [broken, second, route("FINISH")]
    await until(coach, turn := await coach.start("Hm?"), "token")
    hold.set()
    events = [event async for event in coach.follow(turn)]
    assert [event.speaker for event in only(events, "route")] == speakers(events) == ["sleep"]


async def test_it_is_off_by_a_setting_and_after_a_rate_limit(server, open_coach, embed, monkeypatch):
    monkeypatch.setattr(head_start, "likely_first", None)  # To call it would fail.
    off, limited = await open_coach(matcher=True, head_start=False), await open_coach()
    server.script(route("sleep", last=True), say("Rest."))
    await ask(off, CLEAR)
    assert not server.requests[0].stream
    server.script(route("sleep", last=True), fail("rate_minute", retry_after=0), say("Rest."))
    await ask(limited)
    server.script(route("sleep", last=True), say("Rest."))
    await ask(limited)
    assert [each.stream for each in server.requests[2:] if each.choices] == [True, False]


async def test_a_server_that_cannot_stream_a_form_is_asked_that_only_once(server, coach):
    server.refused_formats = ("stream",)
    for _ in range(2):
        server.script(route("sleep", last=True), say("Rest."))
        assert speakers(await ask(coach)) == ["sleep"]
    assert [each.stream for each in server.requests if each.choices] == [True, False, False]


@pytest.mark.parametrize(
    ("message", "last", "guess"),
    [
        (CLEAR, None, "nutrition"),
        (CLEAR, "sleep", "nutrition"),
        ("What should I eat and how should I train?", None, "nutrition"),
        ("and on rest days?", "nutrition", "nutrition"),
        ("Hm, and then?", None, None),
        ("Hm, and then?", "alex", None),
        ("Who won the cup?", None, None),
    ],
)
async def test_a_clear_subject_the_first_of_two_and_a_follow_up_are_guessed(coach, embed, message, last, guess):
    assert likely_first(coach.teams["wellness"], message, last, embed) == guess


async def test_a_follow_up_starts_whoever_spoke_last(server, guessing, open_coach):
    coach = await guessing(route("nutrition", last=True), say("A little less."))
    server.script(route("nutrition", last=True), say("Eat oats."))
    await ask(await open_coach(head_start=False), CLEAR)
    events = await ask(coach, "and on rest days?")
    assert only(events, "route")[0].data["head_start"] and events[-1].data["calls"] == 2


async def test_a_meal_that_is_told_starts_the_coach_who_logs_it(server, guessing):
    logs = call("log_entries", entries=[{"kind": "food", "name": "crumpet", "amount": "2"}])
    events = await ask(await guessing(route("nutrition", last=True), logs, say("Tasty.")), "had 2 crumpets")
    assert only(events, "route")[0].data["head_start"] and len(cards(events, "receipt")) == 1


async def test_a_program_gets_the_route_then_words_and_the_reason_once_it_is_whole(server, guessing):
    reason = " ".join(["because"] * 15)
    slow = replace(route("nutrition", last=True, reasoning=reason), tokens_per_s=20)
    coach = await guessing(slow, say("Eat oats. They last."))
    events = await ask(coach, CLEAR)
    order = [event.type for event in events if event.type in ("route", "token", "reason", "reply")]
    assert order[:2] == ["route", "token"] and order.count("route") == 1 and order[-1] == "reply"
    assert only(events, "route")[0].text and only(events, "reason")[0].text == reason
    stored = await coach.store.chats.events(events[0].turn)
    assert [event.text for event in stored if event.type in ("route", "reason")] == [reason]


async def test_a_route_gets_its_reason_although_a_card_has_had_it_stored(server, guessing):
    reason = " ".join(["because"] * 15)
    slow = replace(route("nutrition", last=True, reasoning=reason), tokens_per_s=20)
    coach = await guessing(slow, say("Eat peanut butter on toast. It lasts. Really."))
    events = await ask(coach, f"I am allergic to peanuts. {CLEAR}")
    assert cards(events, "allergy")[0].seq < only(events, "reason")[0].seq
    (stored,) = only(await coach.store.chats.events(events[0].turn), "route")
    assert stored.text == reason and reason in stored.data["decision"]


async def test_a_route_keeps_its_plain_reason_if_the_routers_never_comes(server, coach):
    cut_short = '{"risk": "none", "next_agent": "sleep", "task": "Answer it.", "last": true, "why": "' + "so " * 15
    decisions = [route("FINISH"), route("fitness", last=True), say(cut_short, tokens_per_s=20)]
    server.respond = lambda request: decisions.pop() if request.choices else say("Dim it. Now. Really.")
    events = await ask(coach, "Help me")
    (stored,) = only(await coach.store.chats.events(events[0].turn), "route")
    assert stored.text == "The supervisor has chosen Sleep Coach." and not only(events, "reason")
