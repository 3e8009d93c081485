import datetime as dt

from icalendar import Calendar
from playwright.async_api import expect

from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.items import Item
from tests.coaching import put, set_profile

DAY = dt.date(2026, 3, 4)


async def test_a_plan_is_added_to_ticked_edited_and_browsed_on_a_phone(coach, site, visit, tmp_path):
    link = await coach.store.people.new_link("ann", 5)
    today = dt.date.today()
    await set_profile(coach, "ann", lambda profile: profile.changed(allergies=["peanuts"]))
    await put(coach, "ann", [Item(date=today, kind="cardio", title="Easy run", minutes=30)])
    await put(coach, "ann", [Entry(kind="activity", date=today, name="Run", duration_s=1680)])
    person = await visit(f"{site}/link/{link}", viewport={"width": 390, "height": 900})
    page, plan = person.page, person.page.locator("#plan")
    await page.get_by_role("tab", name="Plan").click()
    await expect(plan).to_contain_text("In your journal: Run, 28 min")
    await plan.get_by_text("Add an item").click()
    await plan.get_by_role("textbox", name="Title").fill("Toast")
    await plan.get_by_role("combobox").select_option("meal")
    await person.click("Add to plan")
    await person.click("Done: Toast")
    await expect(plan).to_contain_text("2 of 2 done")
    await plan.get_by_label("Edit Toast").click()
    await plan.get_by_role("textbox", name="Details").fill("With peanut butter")
    await plan.get_by_role("button", name="Save").click()
    await expect(plan.get_by_role("note")).to_contain_text("your allergies include peanuts")
    await page.screenshot(path=tmp_path / "plan.png")
    await person.click("Next week")
    await expect(plan).to_contain_text("A clear week")


async def test_downloads_keep_text_as_text_and_an_edit_keeps_the_uid(coach, client):
    ann, title = await client("ann"), "<b>Run</b>; then, rest"
    (id_,) = await put(coach, "ann", [Item(date=DAY, kind="cardio", title="Run")])

    async def event():
        return Calendar.from_ical((await ann.get(f"/api/plan/calendar?week={DAY}")).content).walk("VEVENT")[0]

    before = await event()
    await ann.post(f"/api/plan/{id_}/edit", json={"date": str(DAY), "kind": "cardio", "title": title})
    after = await event()
    assert (after["uid"], after["summary"], after["dtstart"].dt) == (before["uid"], title, DAY)
    assert "&lt;b&gt;Run" in (await ann.get(f"/api/plan/print?week={DAY}")).text


async def test_bad_input_is_named_and_only_its_owner_deletes_an_item(coach, client):
    ann, bob = await client("ann"), await client("bob")
    (id_,) = await put(coach, "ann", [Item(date=DAY, kind="cardio", title="Run")])
    assert (await ann.get("/api/plan?week=9999-12-31")).status_code == 400
    refused = await ann.post("/api/plan/add", json={"date": str(DAY), "kind": "meal", "title": " "})
    assert refused.json()["detail"].startswith("Title")
    assert (await bob.post(f"/api/plan/{id_}/delete", json={})).status_code == 404
    assert "A clear week" in (await ann.post(f"/api/plan/{id_}/delete", json={})).json()["view"]


async def test_a_calendars_sequence_rises_with_each_change_and_an_empty_week_has_no_file(backend, coach, client):
    ann = await client("ann")
    (id_,) = await put(coach, "ann", [Item(date=DAY, kind="cardio", title="Run")])
    sequences = []

    async def download():
        answer = await ann.get(f"/api/plan/calendar?week={DAY}")
        sequences.append(Calendar.from_ical(answer.content).walk("VEVENT")[0]["sequence"])

    await download()
    await download()
    moved = await ann.post(f"/api/plan/{id_}/edit", json={"date": "2026-03-05", "kind": "cardio", "title": "Run"})
    await download()
    await ann.post("/api/records/undo", json={"token": moved.json()["undo"]["token"]})
    await download()
    deleted = await ann.post(f"/api/plan/{id_}/delete", json={})
    assert "Nothing is planned" in (await ann.get(f"/api/plan/calendar?week={DAY}")).json()["detail"]
    await ann.post("/api/records/undo", json={"token": deleted.json()["undo"]["token"]})
    await download()
    assert sequences[:4] == [0, 0, 1, 2] and sequences[4] > 2
