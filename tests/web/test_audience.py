import asyncio
import time
from contextlib import AsyncExitStack

import httpx2
import pytest

from coach import Settings
from coach.web import server as web


@pytest.fixture
async def hall(server, backend, open_coach, serve):
    """A server by invitation, and a way to make browsers for it."""
    coach = await open_coach(access="invite")
    address = await serve(coach)
    async with AsyncExitStack() as stack:
        yield coach, lambda: stack.enter_async_context(httpx2.AsyncClient(base_url=address))


async def test_only_the_button_takes_a_place_and_each_browser_is_its_own_guest(hall):
    coach, browser = hall
    link = f"/link/{await coach.store.people.invite_audience(2, 1)}"
    people = [await browser() for _ in range(4)]
    for each in people:
        assert "Join as a guest" in (await each.get(link)).text and (await each.get("/api/me")).status_code == 401
    answers = await asyncio.gather(*(each.post(link) for each in people))
    assert sorted(each.status_code for each in answers) == [303, 303, 403, 403]
    guests = [each for each, answer in zip(people, answers, strict=True) if answer.status_code == 303]
    known = [(await each.get("/api/me")).json() for each in guests]
    assert known[0]["mark"] != known[1]["mark"] and not known[0]["owner"]
    assert (await guests[0].post(link)).status_code == 303 and (await guests[0].get("/api/me")).json() == known[0]
    await coach.store.people.end_audiences()
    assert (await guests[0].get("/api/me")).status_code == 401


async def test_a_guest_is_let_in_only_for_the_links_days_on_any_device(hall, monkeypatch):
    coach, browser = hall
    link, guest, phone = f"/link/{await coach.store.people.invite_audience(5, 2)}", await browser(), await browser()
    await guest.post(link)
    await phone.post((await guest.post("/api/link")).json()["url"])
    assert (await phone.get("/api/me")).status_code == 200
    later = time.time() + 3 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert [(await each.get("/api/me")).status_code for each in (guest, phone)] == [401, 401]
    assert (await guest.post(link)).status_code == 403


async def test_the_app_can_be_installed_without_a_cookie(hall):
    stranger = await hall[1]()
    manifest = (await stranger.get("/manifest.json")).json()
    assert (manifest["name"], manifest["display"]) == ("Coach Alex", "standalone")
    assert (await stranger.get(manifest["icons"][0]["src"])).content.startswith(b"\x89PNG")


def test_the_command_makes_a_link_for_an_audience_and_ends_it(run):
    assert "/link/" in run("link", "--guests", 30, "--days", 2)[1]
    assert "--days goes with --guests" in run("link", "--days", 2)[0]
    assert "no longer let in" in run("revoke", "--guests")[1]


def test_sharing_the_app_turns_invitations_and_limits_on_and_the_model_screen_off(server, run, monkeypatch):
    served, tunnels = [], []

    async def serve(runner, listener, on_ready, **options):
        async with runner:
            await on_ready(runner.store)
        private = web.create_app(runner, **options).state.runner.private
        served.append((runner.settings, runner.settings.address_file.read_text(), private, listener.getsockname()[1]))

    monkeypatch.setenv("COACH_ACCESS", "open")
    monkeypatch.setattr(web, "serve", serve)
    monkeypatch.setattr("coach.web.serving.start_logging", lambda: None)
    monkeypatch.setattr("gradio.networking.setup_tunnel", lambda *given: tunnels.append(given) or "https://a.example")
    run("serve", "--share", "--port", 0)
    ((settings, address, private, port),) = served
    assert (settings.access, settings.turns_per_minute, address, private) == ("invite", 10, "https://a.example", False)
    assert tunnels[0][:2] == ("127.0.0.1", port) and Settings.load().public_url is None
    monkeypatch.setattr("gradio.networking.setup_tunnel", lambda *_: 1 / 0)
    assert "tunnel could not be opened" in run("serve", "--share", "--port", 0)[0]
