import threading

from playwright.async_api import expect

from coach.models import embedded
from tests.conftest import STARTER
from tests.server import fail, route, say

RECOGNITION = """window.SpeechRecognition = class {
  start() { this.onresult({ results: [[{ transcript: "how do I warm up" }]] }); }
  stop() { this.onend(); }
  abort() {}
};"""


async def test_a_turn_outlasts_a_dropped_connection(server, site, visit):
    person = await visit(site)
    server.script(route("sleep", last=True), say("Dim the lights early.", hold=(hold := threading.Event())))
    await person.send("How do I sleep?")
    await expect(person.replies).to_contain_text("Dim")
    await person.page.context.set_offline(True)
    hold.set()
    await person.page.context.set_offline(False)
    await expect(person.finished).to_contain_text("Dim the lights early.")


async def test_the_model_on_this_computer_is_one_button_away(server, starter, open_coach, serve, visit, monkeypatch):
    monkeypatch.setattr(embedded, "DEFAULT", STARTER)
    coach = await open_coach(retries=0, matcher=True)
    person = await visit(await serve(coach))
    server.respond = lambda _: fail("server_error")
    await person.ask("How can I sleep better?")
    await person.click("Answer with the model on this computer")
    await expect(person.finished).to_contain_text("Sleep Coach", timeout=90_000)
    await expect(person.page.locator("#log .failure")).to_have_count(0, timeout=90_000)
    await person.page.locator("#model summary").click()
    await person.click("Back to the hosted model")
    await expect(person.page.locator("#model")).to_contain_text("scripted")


async def test_the_spare_is_looked_for_once_and_again_before_it_is_used(client, monkeypatch):
    found = ["weights", None]
    monkeypatch.setattr("coach.web.model_status.cached_weights", lambda _: found.pop(0))
    host = await client("local")
    assert [(await host.get("/api/model")).json()["spare"] for _ in range(2)] == [True, True]
    assert "no model on this computer" in (await host.post("/api/model/spare?use=true")).text


async def test_a_guest_cannot_switch_everybodys_model(client):
    assert (await (await client("ann")).post("/api/model/spare?use=true")).status_code == 404


async def test_dictation_says_where_the_audio_goes_before_it_listens(site, visit):
    person = await visit(site)
    await person.page.add_init_script(RECOGNITION)
    await person.page.reload()
    await person.box.fill("Also,")
    await person.click("Dictate")
    await expect(person.page.locator("#dialog")).to_contain_text("may send the audio")
    await expect(person.box).to_have_value("Also,")
    await person.page.locator("#dialog .primary").click()
    await expect(person.box).to_have_value("Also, how do I warm up")
