"""Past chats, Stop and Retry, in the browser."""

import threading

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.server import fail, route, say


@pytest.fixture
def echo(server):
    server.respond = lambda request: (
        route("sleep", last=True) if request.schema else say(f"Reply {len(server.requests) // 2}.")
    )


async def test_past_chats_are_searched_reopened_renamed_and_deleted(echo, site, visit):
    person = await visit(site)
    page, titles = person.page, person.page.locator("#chats bdi")
    await person.ask("About Äpfel")
    await person.click("New Session")
    await person.ask("About naps")
    await expect(titles).to_have_text(["About naps", "About Äpfel"])
    await page.get_by_role("searchbox").fill("äpfel")
    await expect(titles).to_have_text(["About Äpfel"])
    await titles.click()
    await expect(person.log).to_contain_text("Reply 1.")
    await page.get_by_role("searchbox").clear()
    await page.reload()
    await expect(person.log).to_contain_text("Reply 1.")

    row = page.locator("#chats li:has([aria-current=true])")
    await row.get_by_label("Rename").click()
    await page.keyboard.type("<b>Fruit</b>\n")
    await expect(titles).to_have_text(["About naps", "<b>Fruit</b>"])
    await row.get_by_label("Delete").click()
    await person.click("Delete for good")
    await expect(titles).to_have_text(["About naps"])
    await expect(person.log).to_be_empty()


async def test_a_turn_outlives_a_reload_and_never_paints_into_another_chat(server, site, visit):
    go = threading.Event()
    server.script(route("sleep", last=True, reasoning="It is about sleep."), say("Dim the lights.", hold=go))
    person = await visit(site)
    await person.send("Sleep?")
    await expect(person.replies).to_contain_text("Dim")
    await person.page.reload()
    await expect(person.replies).to_contain_text("Dim")
    await person.click("Team at work")
    await expect(person.page.locator("#graph .active")).to_contain_text("Sleep Coach")
    await expect(person.page.locator("#decisions")).to_contain_text("It is about sleep.")

    await person.click("New Session")
    go.set()
    server.script(route("alex", last=True), say("Hello."))
    await person.ask("hi")
    await expect(person.replies.locator(".text")).to_have_text(["Hello."])
    await person.page.locator("#chats").get_by_text("Sleep?").click()
    await expect(person.replies.locator(".text")).to_have_text(["Dim the lights."])
    await expect(person.page.locator("#decisions")).to_contain_text("2 model calls")
    await expect(person.log).not_to_contain_text("model calls")


async def test_stop_keeps_the_partial_reply_and_retry_replaces_the_turn(server, site, visit):
    server.script(route("sleep", last=True), say("Dim the lights.", stall_after=2))
    person = await visit(site, permissions=["clipboard-read", "clipboard-write"])
    await person.send("Sleep?")
    await expect(person.replies).to_contain_text("Dim the")
    await person.click("Stop")
    await expect(person.replies).to_contain_text("Stopped")

    server.script(route("sleep", last=True), say("Try a **nap**."))
    await person.click("Retry")
    await expect(person.replies.locator(".text")).to_have_text(["Try a nap."])
    assert "Dim" not in server.requests[-1].text
    await person.page.reload()
    await expect(person.finished).to_have_count(1)
    await person.click("Copy")
    assert await person.page.evaluate("navigator.clipboard.readText()") == "Try a **nap**."


async def test_empty_input_does_nothing_and_a_long_message_stays_in_the_box(server, site, visit):
    person = await visit(site)
    await person.send("   ")
    await person.send("x" * 20_001)
    await expect(person.page.locator("#alert")).to_contain_text("limit is 20,000")
    await expect(person.box).to_have_value("x" * 20_001)
    assert not server.requests


async def test_a_rate_limit_shows_a_countdown(server, site, visit):
    server.script(fail("rate_minute", retry_after=30))
    person = await visit(site)
    await person.send("hi")
    await expect(person.page.locator("[data-until]")).to_have_text("28 s")


async def test_text_shows_as_written_and_markdown_still_renders(server, site, visit):
    odd = "$5 and $10, 5~10 or 8~12, List<T> &amp; <img src=http://127.0.0.2/a> "
    odd += "<script>alert(1)</script> 🥦 שלום ${1+1} {{x}}"
    server.script(
        route("alex", last=True), say(f"{odd}\n\n![x](http://127.0.0.2/b)\n\n- one\n\n|a|\n|-|\n|b|\n\n```\n<T>\n```")
    )
    person = await visit(site)
    await person.ask(odd)
    await expect(person.log.locator(".mine")).to_have_text(odd)
    await expect(person.replies.locator("p").first).to_have_text(odd)
    await expect(person.replies.locator("li, td, pre")).to_have_text(["one", "b", "<T>"])
    await expect(person.log.locator("img, script")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
async def test_the_page_fits_and_has_no_serious_accessibility_finding(echo, site, visit, scheme, width):
    person = await visit(site, color_scheme=scheme, viewport={"width": width, "height": 800})
    for step in (person.click("Team at work"), person.ask("Sleep?"), person.click("Past chats")):
        await step
        found = (await Axe().run(person.page, context="#shell")).response["violations"]
        assert [
            (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
        ] == []
        assert await person.page.locator("#bar").evaluate("bar => bar.scrollWidth <= bar.clientWidth")
