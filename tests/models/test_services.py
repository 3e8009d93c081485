"""The habits of particular services, each through its real client."""

import json
import os
import socket
from base64 import b64encode
from dataclasses import replace

import pytest

from tests.server import call, calls, fail, route, say
from tests.turns import ask, cards, only, speakers, status

SLEEP = route("sleep", last=True)
SAVE = call("save_profile", diet="vegan")


@pytest.mark.parametrize("api", ["anthropic", "ollama"], indirect=True)
async def test_anthropic_and_ollama_route_call_a_tool_and_answer(server, api, open_coach, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", server.url.removeprefix("http://"))  # As Ollama's own docs write it.
    server.script(SLEEP, SAVE, say("Dim the lights."), fail("unknown_model"), SLEEP, say("Dim the", cut_after=1))
    coach = await open_coach()
    events = await ask(coach)
    assert only(events, "reply")[0].text == "Dim the lights." and cards(events, "receipt") and events[-1].data["tokens"]
    assert {each.api for each in server.requests} == {api} and server.requests[0].choices
    assert "was not found" in only(await ask(coach), "error")[0].text
    assert "broke before" in only(await ask(coach, "@sleep Tips?"), "error")[0].text
    server.verify()


@pytest.mark.parametrize("refused", [1, 2, 3])
async def test_a_server_that_refuses_a_schema_is_asked_another_way_and_that_is_remembered(server, coach, refused):
    server.refused_formats = ("json_schema", "tool_choice", "json_object")[:refused]
    decision = call("Decision", **json.loads(SLEEP.text)) if refused == 1 else say(f"<think>{{Hm}}</think>{SLEEP.text}")
    server.script(*[decision, say("Dim the lights.")] * 2)
    for _ in range(2):
        events = await ask(coach)
        assert speakers(events) == ["sleep"] and not only(events, "notice")
    assert len(server.requests) == refused + 4 and ('"enum"' in server.requests[-2].text) == (refused > 1)


async def test_thinking_is_never_shown_and_a_call_written_as_text_is_run(server, coach):
    written = {"name": "save_profile", "arguments": {"allergies": '["kiwi"]'}}
    server.script(SLEEP, say("<tool_call>{broken</tool_call>"), say(f"<tool_call>{json.dumps(written)}</tool_call>"))
    server.script(say("<think>My secret plan.</think> Dim the lights."))
    events = await ask(coach)
    assert "".join(event.text for event in only(events, "token")) == only(events, "reply")[0].text == "Dim the lights."
    assert "kiwi" in cards(events, "receipt")[0].text and "secret" not in await coach.export()


async def test_reasoning_goes_back_with_a_tools_result(server, coach):
    server.script(SLEEP, replace(SAVE, reasoning="They are vegan"), say("Noted."))
    assert status(await ask(coach)) == "ok"
    server.verify()


async def test_switching_to_responses_leaves_the_client_of_running_calls_alone(coach):
    pool = coach.models
    before = await pool.get(pool.main)
    switched = pool.switch_to_responses(before)
    assert before.client.use_responses_api is False
    assert switched.client.use_responses_api is True
    assert await pool.get(pool.main) is switched


async def test_a_proxy_whose_model_takes_tools_only_through_responses_gets_them_there(server, open_coach):
    server.script(SLEEP, SAVE, say("Noted."))
    events = await ask(await open_coach(model="openai:gpt-6-luna"))
    assert cards(events, "receipt") and not only(events, "notice") and server.requests[-1].api == "responses"


async def test_flash_lite_takes_over_an_overloaded_gemini_in_the_middle_of_a_tool_call(gemini, open_coach):
    gemini.script(SLEEP, SAVE, *[fail("overloaded")] * 3, say("Noted."))
    assert speakers(await ask(await open_coach())) == ["sleep"] and "lite" in gemini.requests[-1].model
    gemini.verify()


async def test_an_empty_stop_after_a_written_answer_is_no_error(gemini, open_coach):
    gemini.script(SLEEP, calls(SAVE, text="Dim the lights."), say(""))
    events = await ask(await open_coach())
    assert (only(events, "reply")[0].text, status(events)) == ("Dim the lights.", "ok")


@pytest.mark.parametrize("finish", ["other", "unexpected_call"])
async def test_geminis_odd_finishes_are_no_success(gemini, open_coach, finish):
    gemini.script(SLEEP, say("Dim the", finish=finish))
    events = await ask(await open_coach())
    assert only(events, "reply")[0].data["cut"] and status(events) == "error"


@pytest.mark.parametrize(
    ("steps", "advice"),
    [
        ([fail("no_tool_endpoint"), say("Fine.")], "takes no tools"),
        ([fail("too_large")], "too long for"),
        ([fail("studio_overflow")], "too long for"),
    ],
)
async def test_a_compatible_servers_refusal_gets_the_right_advice(server, coach, steps, advice):
    server.script(SLEEP, *steps)
    assert advice in " ".join(event.text for event in await ask(coach))


async def test_an_address_without_v1_is_named(server, open_coach):
    assert "ends in /v1" in only(await ask(await open_coach(openai_base_url=server.url)), "error")[0].text


def test_the_doctor_tries_a_form_and_a_tool_and_quotes_the_service(gemini, run):
    gemini.script(fail("leaked_key"), SLEEP)
    assert "make a new one" in (out := run("doctor")[1]) and "The service said:" in out and "reported as leaked" in out
    gemini.script(SLEEP, fail("bad_request"), say("Hello."), SLEEP)
    assert "takes no tools" in (out := run("doctor")[1]) and "Function calling is not enabled" in out


ADDRESSES = {
    "openai": ("OPENAI_BASE_URL", "/v1"),
    "anthropic": ("ANTHROPIC_BASE_URL", ""),
    "google": ("GOOGLE_GEMINI_BASE_URL", ""),
    "ollama": ("OLLAMA_HOST", ""),
}


@pytest.fixture(params=ADDRESSES)
def point_at(request, server, monkeypatch):
    """Sets the address of each provider in turn."""
    variable, path = ADDRESSES[request.param]
    monkeypatch.setenv("COACH_MODEL", f"{request.param}:gemini-3.8-flash")
    monkeypatch.setenv(f"{request.param.upper()}_API_KEY", server.key)
    server.key = None
    server.script(SLEEP, say("Dim the lights."))
    return lambda address: monkeypatch.setenv(variable, address + path)


async def test_a_login_in_the_address_is_sent_as_basic_authentication(server, point_at, open_coach):
    point_at(server.url.replace("//", "//me:p%40w@"))
    assert only(await ask(await open_coach()), "reply")[0].text == "Dim the lights."
    assert {each.headers["Authorization"] for each in server.requests} == {f"Basic {b64encode(b'me:p@w').decode()}"}


async def test_the_environments_proxy_is_used_for_another_computer(server, point_at, open_coach, monkeypatch):
    point_at("http://model.invalid")
    monkeypatch.setattr(os, "environ", {**os.environ, "http_proxy": server.url, "no_proxy": ""})
    assert only(await ask(await open_coach()), "reply")[0].text == "Dim the lights."


async def test_no_request_to_this_computer_goes_through_a_proxy(api, server, open_coach, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        names = ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY", "all_proxy")
        proxies = dict.fromkeys(names, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setattr(os, "environ", {**os.environ, **proxies, "no_proxy": "", "NO_PROXY": ""})
        server.script(route("researcher", last=True), call("web_search", query="sleep"), say("Dim the lights."))
        assert only(await ask(await open_coach(turn_seconds=20)), "reply")[0].text == "Dim the lights."
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()
