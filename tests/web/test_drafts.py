"""What is typed stays, and what is pressed twice acts once."""

import datetime as dt
import threading

import pytest
from playwright.async_api import expect

from coach.engine.members import attachments
from coach.plugins.wellness.records.items import Item
from tests.coaching import journal, put, records
from tests.server import fail, route, say

FILE = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"a\n1"}


@pytest.fixture
async def person(server, coach, site, visit):
    server.respond = lambda request: route(request.choices[0], last=True) if request.schema else say("Done.")
    return await visit(f"{site}/link/{await coach.store.people.invite('local', 5)}")


async def test_a_draft_belongs_to_its_chat_and_survives_a_reload(person):
    page, chips = person.page, person.page.locator("#attached button")
    await person.ask("First")
    await page.locator("#attach").set_input_files(FILE)
    await person.box.fill("Half a thought")
    await expect(chips).to_have_count(1)
    await person.click("New Session")
    await expect(person.box).to_have_value("")
    await expect(chips).to_have_count(0)
    await page.get_by_role("radio", name="Research").check()
    await page.locator("#attach").set_input_files(FILE)
    await person.box.fill("Another")
    await expect(chips).to_have_count(1)
    await page.reload()
    await expect(person.box).to_have_value("Another")
    await expect(chips).to_have_count(1)
    await page.get_by_role("radio", name="Wellness").check()
    await expect(chips).to_have_count(0)
    await page.go_back()
    await expect(person.log).to_contain_text("First")
    await expect(person.box).to_have_value("Half a thought")
    await expect(chips).to_have_count(1)


async def test_a_message_sent_offline_is_still_there_after_a_reload(person):
    await person.page.context.set_offline(True)
    async with person.page.expect_event("requestfailed", lambda request: "queue/join" in request.url):
        await person.send("Are you there?")
    await person.page.context.set_offline(False)
    await person.page.reload()
    await expect(person.box).to_have_value("Are you there?")
    await person.box.press("Enter")
    await expect(person.finished).to_have_count(1)
    await person.page.reload()
    await expect(person.finished).to_have_count(1)
    await expect(person.box).to_have_value("")


async def test_a_second_send_while_a_file_is_read_makes_no_second_turn(person, coach, monkeypatch):
    release, usual = threading.Event(), attachments.read_tables
    monkeypatch.setattr(attachments, "read_tables", lambda *given: release.wait(60) and usual(*given))
    await person.page.locator("#attach").set_input_files(FILE)
    await person.send("Read this")
    await expect(person.page.locator("#sending")).to_have_text("Reading a.csv…")
    await person.click("Send")
    await person.page.reload()
    await expect(person.page.locator("#attached button")).to_have_count(1)
    await person.click("Send")
    await expect(person.page.locator("#sending")).to_have_text("Reading a.csv…")
    release.set()
    await expect(person.finished).to_have_count(1)
    await expect(person.box).to_have_value("")
    (chat,) = await coach.store.chats.of("local")
    assert len(await coach.store.chats.turns(chat)) == 1


async def test_versions_are_added_once_stepped_through_and_chosen(server, person):
    page = person.page
    await person.box.fill("Lunch?")
    await page.get_by_role("button", name="Send").dblclick()
    await expect(person.finished).to_have_count(1)
    await expect(person.log).not_to_contain_text("Stopped")
    server.script(fail("no_quota"))
    await page.get_by_role("button", name="Retry").dblclick()
    await expect(person.log).to_contain_text("The chat goes on from version 1")
    await expect(person.box).to_be_focused()
    await person.click("Edit your message")
    await expect(page.get_by_label("Your edit")).to_have_value("Lunch?")
    await page.get_by_label("Your edit").fill("Dinner?")
    await person.click("Save and send")
    await expect(person.log).to_contain_text("3 / 3")
    await page.reload()
    await expect(page.locator(".mine")).to_have_text(["Dinner?"])
    await person.click("Previous version")
    await expect(person.log).to_contain_text("2 / 3")
    await person.click("Previous version")
    await person.click("Use this version")
    await expect(person.log).not_to_contain_text("The chat goes on from")
    await person.ask("More?")
    assert "Lunch?" in server.requests[-1].text and "Dinner?" not in server.requests[-1].text


async def test_forms_act_once_and_keep_what_is_half_typed(person, coach):
    page, today = person.page, dt.date.today()
    await put(coach, "local", [Item(date=today, kind="cardio", title="Run")])
    await page.get_by_role("tab", name="Journal").click()
    await person.click("Activity")
    await page.get_by_role("textbox", name="Activity").fill("run")
    await page.get_by_label("Minutes").fill("30")
    await page.get_by_role("button", name="Add entry").dblclick()
    await expect(page.locator("#journal li")).to_have_count(1)
    await page.get_by_role("tab", name="Plan").click()
    await page.get_by_text("Add an item").click()
    await (title := page.locator(".add").get_by_label("Title")).fill("Swim")
    await expect(tick := page.get_by_role("button", name="Done: Run")).to_have_attribute("aria-pressed", "true")
    await tick.click()
    await expect(tick).to_have_attribute("aria-pressed", "false")
    await expect(title).to_have_value("Swim")
    await person.click("Next week")
    await person.click("This week")
    await expect(tick).to_be_visible()
    await expect(title).to_have_value("Swim")
    await page.get_by_role("button", name="Add to plan").dblclick()
    await expect(page.locator("#plan .item")).to_have_count(2)
    await page.get_by_role("tab", name="Profile").click()
    await page.get_by_label("Goal").fill("run a 10k")
    await person.click("Share it")
    await expect(page.locator("#view")).to_contain_text("You share it.")
    await expect(page.get_by_label("Goal")).to_have_value("run a 10k")
    await page.reload()
    await expect(page.get_by_role("tab", name="Profile")).to_have_attribute("aria-selected", "true")
    assert (len(await journal(coach)), len(await records(coach).items())) == (1, 2)


async def test_a_title_that_is_too_long_keeps_the_dialog_open(person):
    await person.ask("First")
    await person.click("Rename")
    await (field := person.page.locator("#dialog input")).fill("x" * 101)
    await person.click("Save")
    await expect(person.page.locator("#dialog")).to_contain_text("1 to 100 characters")
    await field.fill("Short")
    await person.click("Save")
    await expect(person.page.get_by_role("button", name="Short")).to_be_focused()


async def test_a_chat_without_the_profile_says_so(person):
    await person.ask("I'm allergic to kiwi")
    await person.click("New Session")
    await person.page.get_by_role("switch").uncheck()
    await person.ask("For a friend")
    await person.page.reload()
    await expect(person.page.get_by_text("This chat runs without your profile")).to_be_visible()
