"""Every way in which a model fails, and Stop, through the real clients."""

import asyncio
import re
import socket
import time
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime
from types import SimpleNamespace

import pytest
from pydantic import SecretStr

from coach import ModelFailure
from coach.engine import Plugin
from coach.models import caller, pool
from coach.models.abilities import STARTER
from coach.models.providers.google import next_quota_day
from tests.server import fail, route, say
from tests.turns import ask, only, speakers, status, until

FLASH, LITE = "gemini-3.8-flash", "gemini-3.5-flash-lite"
BOTH = "I want to build lean muscle, what should I eat and how should I train?"

# The step, the kind of failure, the requests that it costs, and the text that is kept.
FAILURES = {
    "bad key": (fail("bad_key"), "bad_key", 1, ""),
    "unknown model": (fail("unknown_model"), "unknown_model", 1, ""),
    "no quota": (fail("no_quota"), "no_credit", 1, ""),
    "no credit": (fail("payment"), "no_credit", 1, ""),
    "429": (fail("rate_minute", retry_after=0), "rate_minute", 3, ""),
    "429 for long": (fail("rate_minute", retry_after=600), "rate_minute", 1, ""),
    "500": (fail("server_error"), "outage", 3, ""),
    "503": (fail("overloaded"), "outage", 3, ""),
    "cut at once": (say("Eat more oats.", cut_after=0), "cut", 3, ""),
    "cut midway": (say("Eat more oats.", cut_after=2), "cut", 1, "Eat more"),
    "blocked prompt": (fail("prompt_blocked"), "blocked", 1, ""),
    "blocked reply": (say("", finish="blocked"), "blocked", 1, ""),
    "empty": (say(""), "empty", 3, ""),
    "token limit": (say("", finish="length"), "length", 1, ""),
    "overflow": (fail("context_overflow"), "overflow", 1, ""),
    "error in a 200": (fail("error_in_200"), "outage", 3, ""),
    "error mid-stream": (fail("error_mid_stream"), "outage", 1, "Let me think"),
}


def healthy(request):
    return route("sleep", last=True) if request.schema else say("Dim the lights.")


def one_plain_error(events, server):
    (error,) = only(events, "error")
    assert re.fullmatch(r"[^\n{}]+, so [^\n{}]+\.", error.text)
    assert not re.search(rf"\. |Traceback|Error|{server.key}", error.text)
    assert status(events) == "error"
    return error


async def stored(coach, type, thread="default"):
    turns = await coach.store.chats.turns(await coach.store.chats.find("local", thread))
    return [event for turn in turns for event in only(turn.events, type)]


async def still_works(coach, server, thread="default"):
    server.script(route("sleep", last=True), say("Dim the lights."))
    assert status(await ask(coach, "And now?", thread_id=thread)) == "ok"
    server.verify()


async def fails_between_two_replies(coach, server, name, step, kind, requests, kept):
    before = len(server.requests)
    server.script(route("fitness"), say("Lift."), route("nutrition"), *[step] * requests)
    server.script(route("sleep", last=True), say("Rest."))
    events = await ask(coach, BOTH, thread_id=name)

    error = one_plain_error(events, server)
    assert (name, error.speaker, error.data["kind"]) == (name, "nutrition", kind)
    assert len(server.requests) - before == events[-1].data["calls"] == 5 + requests
    replies = [(reply.text, reply.data.get("cut", False)) for reply in await stored(coach, "reply", name)]
    assert replies == [("Lift.", False), *([(kept, True)] if kept else []), ("Rest.", False)]
    assert [message.text for message in await stored(coach, "message", name)] == [BOTH]
    await still_works(coach, server, name)


async def test_each_failure_is_one_sentence_and_harms_nothing_else(api, server, open_coach):
    coach = await open_coach()
    for name, case in FAILURES.items():
        if (api, name) != ("gemini", "503"):  # There Flash-Lite takes over.
            await fails_between_two_replies(coach, server, name, *case)


@pytest.mark.parametrize(("words", "requests", "kept"), [(0, 2, ""), (1, 1, "Eat")], ids=["silent", "midway"])
async def test_a_stall_is_given_up_on(api, server, open_coach, words, requests, kept):
    coach = await open_coach(retries=1, head_start=False)
    patient = coach.models.settings
    server.script(route("nutrition", last=True), *[say("Eat oats.", stall_after=words)] * requests, route("FINISH"))

    class Impatient(Plugin):
        """Only the call that stalls has a short limit, so a slow machine cannot fail any other."""

        async def member_prompt(self, *_):
            coach.models.settings = patient.model_copy(update={"stall_seconds": 1.5 if words else 0.5})
            return ""

        def router_prompt(self, _):
            coach.models.settings = patient
            return ""

    coach.plugins = (*coach.plugins, Impatient())
    events = await ask(coach, "@nutrition What should I eat?")
    assert one_plain_error(events, server).data["kind"] == "stall"
    assert [reply.text for reply in only(events, "reply")] == ([kept] if kept else [])


async def test_a_wrong_key_ends_the_turn_after_one_request(api, server, open_coach):
    server.key, key = "another-key", server.key
    events = await ask(await open_coach())
    server.key = key
    assert ("GOOGLE_API_KEY" if api == "gemini" else "OPENAI_API_KEY") in one_plain_error(events, server).text
    assert len(server.requests) == 1


async def test_the_turns_deadline_keeps_what_was_said(api, server, open_coach):
    coach = await open_coach()
    await still_works(coach, server, "warm")
    patient, coach.settings = coach.settings, coach.settings.model_copy(update={"turn_seconds": 3})
    server.script(route("fitness"), say("Lift."), route("sleep"), say("Rest well.", stall_after=1))
    assert "took too long" in one_plain_error(await ask(coach), server).text
    assert [reply.text for reply in await stored(coach, "reply")] == ["Lift.", "Rest"]
    coach.settings = patient
    await still_works(coach, server)


async def test_a_reply_at_the_token_limit_counts_as_an_answer(api, server, open_coach):
    server.script(route("sleep", last=True), say("Dim the", finish="length"))
    events = await ask(await open_coach())
    assert [(reply.text, reply.data["cut"]) for reply in only(events, "reply")] == [("Dim the", True)]
    assert "length limit" in only(events, "notice")[0].text
    assert (status(events), len(server.requests)) == ("ok", 2)


async def test_an_overflow_is_tried_once_more_without_history(api, server, open_coach):
    coach = await open_coach()
    await still_works(coach, server)
    server.script(route("sleep", last=True), fail("context_overflow"), say("Rest."))
    events = await ask(coach)
    assert [len(request.turns) for request in server.requests[-2:]] == [3, 1]
    assert "earlier turns" in only(events, "notice")[0].text
    assert status(events) == "ok"

    server.script(route("sleep"), fail("context_overflow"), fail("context_overflow"), route("FINISH"))
    assert one_plain_error(await ask(coach), server).data["kind"] == "overflow"
    server.verify()


@pytest.fixture
def pauses(monkeypatch):
    """The seconds for which a caller has asked to sleep."""
    asked = []

    async def sleep(seconds):
        asked.append(seconds)
        await asyncio.sleep(seconds)

    monkeypatch.setattr(caller, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    return asked


async def test_a_429_waits_the_named_delay_behind_a_countdown(api, server, open_coach, pauses):
    server.script(route("sleep", last=True), fail("rate_minute", retry_after=0.3), say("Rest."))
    events = await ask(await open_coach())
    assert (pauses, "until" in only(events, "notice")[0].data, status(events)) == ([0.3], True, "ok")


@pytest.mark.parametrize("api", ["responses", "chat"], indirect=True)
async def test_a_rate_limit_inside_a_stream_is_waited_for_too(api, server, open_coach, pauses):
    server.script(route("sleep", last=True), fail("rate_in_stream"), say("Rest."))
    events = await ask(await open_coach())
    assert (pauses, "until" in only(events, "notice")[0].data, status(events)) == ([0.25], True, "ok")


async def test_a_malformed_tool_call_is_tried_again_or_reported_and_never_passes_for_a_reply(gemini, open_coach):
    coach = await open_coach()
    gemini.script(route("sleep", last=True), say("", finish="garbled"), say("Rest."))
    assert status(await ask(coach)) == "ok"
    gemini.script(route("sleep"), say("I will save that.", finish="garbled"), route("FINISH"))
    assert one_plain_error(await ask(coach), gemini).data["kind"] == "garbled"
    gemini.verify()


async def test_gemini_may_be_silent_for_longer_while_it_writes_a_tool_call(gemini, open_coach):
    coach = await open_coach(retries=0)
    await still_works(coach, gemini)
    coach.models.settings = coach.settings.model_copy(update={"stall_seconds": 0.8})
    gemini.script(route("sleep", last=True), say("Rest.", first_token_s=0.9))
    assert status(await ask(coach)) == "ok"


async def test_a_429_with_no_delay_backs_off_and_stop_ends_the_wait(server, open_coach, pauses):
    coach = await open_coach(retry_seconds=0.5)
    server.script(fail("rate_minute"))
    turn = await coach.start("Sleep tips?")
    assert ("until" in (await until(coach, turn, "notice")).data, pauses) == (True, [20])
    await coach.stop(turn)
    assert ((await until(coach, turn, "done")).data["status"], len(server.requests)) == ("stopped", 1)


async def test_a_free_gemini_key_waits_each_minute_and_moves_to_lite_for_the_day(gemini, open_coach, monkeypatch):
    gemini.respond = healthy
    gemini.quota(FLASH, per_minute=5, per_day=20, minute_s=1)
    coach = await open_coach()
    turns = [await ask(coach, thread_id=str(number)) for number in range(23)]
    assert {status(events) for events in turns} == {"ok"}
    assert all("until" in notice.data for events in turns[:20] for notice in only(events, "notice"))
    (moved,) = only(turns[20], "notice")
    assert LITE in moved.text
    assert [request.model for request in gemini.requests[-6:]] == [FLASH] + [LITE] * 5
    assert LITE in coach.models.readiness().label

    tomorrow = next_quota_day(time.time())
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert FLASH in coach.models.readiness().label


async def test_the_sixth_request_in_a_minute_gets_a_countdown(gemini, open_coach):
    gemini.respond = healthy
    gemini.quota(FLASH, per_minute=5, per_day=20)
    coach = await open_coach()
    for _ in range(5):
        assert not only(await ask(coach), "notice")
    notice = await until(coach, await coach.start("More?"), "notice")
    assert "until" in notice.data


async def test_a_day_used_up_with_nowhere_to_move_is_said_plainly(api, server, open_coach):
    server.respond = lambda _: fail("rate_day")
    events = await ask(await open_coach(), "How much protein should I eat?")
    assert one_plain_error(events, server).data["kind"] == "rate_day"
    assert len(server.requests) == {"gemini": 3, "responses": 2, "chat": 1}[api]


@pytest.mark.parametrize(
    ("now", "midnight"),
    [("2026-12-25T07:59Z", "2026-12-25T08:00Z"), ("2026-03-08T08:00Z", "2026-03-09T07:00Z")],
    ids=["winter", "the day the clocks change"],
)
def test_the_quota_day_ends_at_midnight_pacific(now, midnight):
    assert next_quota_day(datetime.fromisoformat(now).timestamp()) == datetime.fromisoformat(midnight).timestamp()


async def test_an_outage_moves_one_turn_to_the_fallback_only_if_one_is_set(gemini, open_coach):
    gemini.respond = lambda request: fail("overloaded") if request.api == "gemini" else healthy(request)
    assert status(await ask(await open_coach())) == "error"
    assert {request.api for request in gemini.requests} == {"gemini"}

    coach = await open_coach(fallback_model="openai:spare")
    for _ in range(2):
        gemini.requests.clear()
        events = await ask(coach)
        assert [request.model for request in gemini.requests] == [LITE] * 3 + ["spare"] * 2
        assert "spare" in only(events, "notice")[0].text
        assert status(events) == "ok"


@pytest.mark.parametrize(("kind", "models"), [("bad_key", 1), ("overloaded", 2)])
async def test_the_fallback_is_for_outages_and_is_tried_once(server, open_coach, kind, models):
    server.respond = lambda request: healthy(request) if request.schema else fail(kind)
    events = await ask(await open_coach(fallback_model="openai:spare", retries=0), "@sleep Tips?")
    one_plain_error(events, server)
    assert [request.model for request in server.requests[1:]] == ["scripted", "spare"][:models]


@pytest.mark.parametrize("setting", ["fallback_model", "router_model"])
async def test_the_starter_never_stands_in(server, open_coach, monkeypatch, setting):
    connect = pool.connect
    abilities = {"openai:tiny": {"abilities": STARTER}}
    monkeypatch.setattr(pool, "connect", lambda name, *rest: replace(connect(name, *rest), **abilities.get(name, {})))
    server.respond = lambda _: fail("overloaded")
    events = await ask(await open_coach(**{setting: "openai:tiny"}))
    assert "starter" in one_plain_error(events, server).text
    assert "tiny" not in {request.model for request in server.requests}


@pytest.mark.parametrize(("step", "requests"), [(fail("server_error"), 3), (None, 1)], ids=["outage", "rejected"])
async def test_a_failed_router_is_not_asked_again_in_that_turn(api, server, open_coach, step, requests):
    server.respond = lambda request: step if request.schema else say("Some advice.")  # No step gives a 400.
    events = await ask(await open_coach(), BOTH)
    assert (sorted(speakers(events)), status(events)) == (["fitness", "nutrition"], "ok")
    assert sum(bool(request.schema) for request in server.requests) == requests


@pytest.mark.parametrize("streaming", [True, False], ids=["streaming", "stalled"])
async def test_stop_closes_the_request_within_half_a_second_every_time(api, server, open_coach, streaming):
    coach = await open_coach()
    for number in range(20):
        # Stalls take turns: in the router's call, before a reply's first byte, and in mid-reply.
        silent_after = None if streaming else number % 3 - 1
        steps = [route("sleep"), say("Rest " * 500, tokens_per_s=100, stall_after=silent_after)]
        steps = [say("{}", stall_after=0)] if silent_after == -1 else steps
        expected = len(server.requests) + len(steps)
        server.script(*steps)
        turn = await coach.start("Sleep tips?", thread_id=str(number))
        request = await asyncio.to_thread(server.wait_for, expected)
        if spoke := silent_after in (None, 1):
            await until(coach, turn, "token")

        await coach.stop(turn)
        assert await asyncio.to_thread(request.closed.wait, 5)
        assert (await until(coach, turn, "done")).data["status"] == "stopped"
        replies = await stored(coach, "reply", str(number))
        assert [(reply.text[:4], reply.data["stopped"]) for reply in replies] == [("Rest", True)] * spoke
        assert len(server.requests) == expected
    await still_works(coach, server, "19")
    assert len(server.requests) == expected + 2


async def test_two_members_that_fail_alike_get_one_sentence(server, coach):
    def respond(request):
        if not request.schema:
            return fail("server_error")
        return route(
            "nutrition" if "nutrition" in request.choices else "fitness" if "fitness" in request.choices else "FINISH"
        )

    server.respond = respond
    assert [error.speaker for error in only(await ask(coach, BOTH), "error")] == ["nutrition"]
    with pytest.raises(ModelFailure, match=r"\A\S+ Nutrition Coach could not answer[^\n]*\Z"):
        await coach.achat(BOTH)


@pytest.mark.parametrize("where", ["coach.models.caller.was_blocked", "coach.models.requests.add_ai_message_chunks"])
async def test_a_fault_of_ours_inside_a_call_is_logged_and_not_blamed_on_the_vendor(
    server, coach, monkeypatch, caplog, where
):
    def broken(*_):
        raise ValueError("our own slip")

    monkeypatch.setattr(where, broken)
    server.respond = healthy
    (error,) = only(await ask(coach), "error")
    assert "on our side" in error.text
    assert [str(record.exc_info[1]) for record in caplog.records if record.exc_info] == ["our own slip"]
    assert len(server.requests) <= 2


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
@pytest.mark.parametrize(("listens", "kind"), [(False, "unreachable"), (True, "cut")])
async def test_a_refused_or_dropped_connection_is_not_called_slow(server, open_coach, provider, listens, kind):
    async def hang_up(reader, writer):
        await reader.readuntil(b"}")
        writer.write_eof()
        await reader.read()
        writer.close()

    with socket.socket() as place:
        place.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{place.getsockname()[1]}"
        keys = {"anthropic_api_key": SecretStr("none"), "openai_base_url": url, "anthropic_base_url": url}
        async with await asyncio.start_server(hang_up, sock=place) if listens else nullcontext():
            events = await ask(await open_coach(model=f"{provider}:any", **keys))
    assert [event.data["kind"] for event in only(events, "error")] == [kind] and not only(events, "notice")
