import stat
from pathlib import Path

import httpx2
import pytest
from playwright.async_api import expect

from coach import Settings
from tests.server import call, route, say


def env():
    return Path(".env").read_text(), stat.S_IMODE(Path(".env").stat().st_mode)


async def test_a_key_is_tested_kept_and_used_with_no_restart(server, open_coach, serve, visit, monkeypatch):
    Path(".env").write_text("# Mine\nCOACH_TITLE=Mine\n")  # noqa: ASYNC240
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
    person = await visit(await serve(await open_coach()))
    await person.open_menu()
    await person.click("Model")
    shown = await person.page.wait_for_selector("#connection")
    await person.click("Gemini")
    await shown.wait_for_element_state("hidden")  # The form is drawn afresh.
    await (key := person.page.get_by_label("Key", exact=True)).fill("wrong-key-123")
    assert not server.requests
    await person.click("Test")
    await expect(person.page.locator("#alert")).to_contain_text("was refused, so paste it again")
    assert "wrong" not in env()[0]
    server.script(
        call("greet", name="Alex"), say("Done."), route("sleep"), route("sleep", last=True), say("Dim the lights.")
    )
    await key.fill(f" {server.key} ")
    await person.click("Test")
    await expect(person.page.locator("#view")).to_contain_text("Connected. gemini-3.8-flash (Google) answers.")
    assert server.key not in await person.page.content() and env()[1] == 0o600 and env()[0].startswith("# Mine")
    assert Settings.load().google_api_key.get_secret_value() == server.key
    await person.click("Back to the chat")
    await expect(person.page.locator("#model")).to_contain_text("gemini-3.8-flash")
    await person.ask("Tips?")
    assert server.requests[-1].api == "gemini"


async def test_a_stored_key_never_goes_to_another_address(server, client):
    address = server.openai_url.replace("//", "//me:pw@")
    server.key = None
    server.script(route("sleep"), call("greet", name="Alex"), say("Done."))
    form = {"choice": "compatible", "model": "other", "address": address}
    answer = await (await client("local")).post("/api/connection", json=form)
    assert answer.status_code == 200 and "pw@" not in answer.text
    assert not any("test-key" in str(request.headers) for request in server.requests)


async def test_wikipedias_contact_is_asked_for_when_it_is_needed(server, coach, site, visit):
    server.script(route("researcher"), call("web_search", query="tea"), say("Nothing."), route("FINISH"))
    person = await visit(site)
    await person.page.get_by_role("radio", name="Research").check()
    await person.ask("Tea?")
    await person.page.get_by_label("Email address or website").fill("me@example.org")
    await person.click("Save")
    await expect(person.log).to_contain_text("Press Retry")
    server.script(route("researcher"), call("web_search", query="tea"), say("Nothing."), route("FINISH"))
    await person.click("Retry")
    await expect(person.log).to_contain_text("2 / 2")
    assert "me@example.org" in server.user_agents[-1]


@pytest.mark.parametrize(
    ("settings", "user"),
    [({"public_url": "https://coach.example.org"}, "local"), ({"access": "invite"}, "local"), ({}, "ann")],
)
async def test_the_screen_is_absent_for_others_and_on_a_hosted_server(server, open_coach, serve, settings, user):
    coach = await open_coach(**settings)
    headers = {"authorization": f"Bearer {await coach.store.people.invite(user)}"}
    async with httpx2.AsyncClient(base_url=await serve(coach), headers=headers) as http:
        assert not (await http.get("/api/me")).json()["owner"]
        for path in ("", "/search", "/improve"):
            assert (await http.post(f"/api/connection{path}", json={"choice": "local"})).status_code == 404
