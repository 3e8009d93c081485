from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.processes import server_process
from tests.server import route, say


async def test_a_killed_server_loses_no_finished_reply_and_the_open_page_recovers(server, visit, monkeypatch):
    monkeypatch.setenv("COACH_HEARTBEAT_SECONDS", "0.5")
    server.script(route("nutrition"), say("Eat oats."), route("fitness"), say("Lift heavy things.", stall_after=1))
    async with server_process() as (process, link):
        person = await visit(link)
        await person.send("Food and training?")
        await expect(person.replies.locator(".text")).to_have_text(["Eat oats.", "Lift"])
        process.kill()
    async with server_process(urlsplit(link).port):
        await expect(person.log).to_contain_text("Interrupted")
        await expect(person.replies.locator(".text")).to_have_text(["Eat oats."])
        server.script(route("fitness", last=True), say("Squat."))
        await person.ask("Go on")
        assert "Eat oats." in server.requests[-1].text
