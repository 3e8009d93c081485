from datetime import date, timedelta

import pytest
from playwright.async_api import expect

from coach.plugins.wellness.records.entries import Entry
from coach.store import everything
from tests.coaching import TODAY, entry, give, journal, playing, put, records
from tests.server import call


async def test_an_entry_is_added_corrected_and_deleted(site, visit, tmp_path):
    person = await visit(site, viewport={"width": 390, "height": 844})
    page = person.page
    await page.evaluate("coach.api('profile', {method: 'POST', body: {units: 'imperial'}})")
    await page.get_by_role("tab", name="Journal").click()
    await expect(page.locator("#view")).to_contain_text("Start with one thing")
    await person.click("Activity")
    await page.get_by_role("textbox", name="Activity").fill("<b>run</b>")
    await page.get_by_label("Minutes").fill("28:20")
    await page.get_by_label("Distance (mi)").fill("-3")
    await person.click("Add entry")
    await expect(page.locator("#alert")).to_contain_text("Distance (mi): “-3” is not a possible value")
    await page.get_by_label("Distance (mi)").fill("3")
    await person.click("Add entry")
    await person.click("Edit <b>run</b>: 3 mi, 28 min 20 s")
    await page.locator("#journal li").get_by_label("Distance (mi)").fill("4")
    await page.screenshot(path=tmp_path / "journal.png")
    await person.click("Save")
    await expect(page.locator("#journal li")).to_contain_text("4 mi, 28 min 20 s")
    await page.get_by_role("button", name="Delete <b>").click()
    await expect(page.locator("#view")).to_contain_text("Start with one thing")


async def test_the_journal_is_paged_and_only_its_owner_changes_it(coach, client):
    ids = await put(coach, "ann", [Entry(kind="steps", date="2024-03-01", steps=n) for n in range(51)])
    ann, bob = await client("ann"), await client("bob")
    assert (await bob.post(f"/api/journal/{ids[0]}", json={"steps": "5"})).status_code == 404
    await bob.post(f"/api/journal/{ids[0]}/delete", json={})
    older = (await ann.get("/api/journal?page=1")).json()["html"]
    assert "Steps: 0" in older
    assert older.count("<li ") == 1
    future = await ann.post("/api/journal", json={"kind": "steps", "date": "2999-01-01", "steps": "10,000"})
    assert "future" in future.json()["detail"]
    (run,) = await put(coach, "bob", [Entry(kind="activity", date="2024-03-01", duration_s=1700)])
    edit = {"units": "imperial", "duration_s": "28.33", "shown_duration_s": "28.33", "distance_m": "4"}
    await bob.post(f"/api/journal/{run}", json=edit)
    (saved,) = (await records(coach, "bob").entries()).values()
    assert (saved.distance_m, saved.duration_s) == (6437.376, 1700)


async def test_the_tabs_read_only_what_they_show_of_a_long_journal(coach, client, monkeypatch):
    days = [date(2020, 1, 1) - timedelta(ago) for ago in range(1500)]
    await put(coach, "ann", [Entry(kind="weight", date=day, weight_kg=70) for day in days])
    ann, read, rows = await client("ann"), coach.store.database.read, []

    async def counting(*query):
        rows.append(len(found := await read(*query)))
        return found

    monkeypatch.setattr(coach.store.database, "read", counting)
    oldest = (await ann.get("/api/journal?page=99")).json()["html"]
    assert "Page 30 of 30" in oldest and f"{days[-1].day} {days[-1]:%B %Y}" in oldest
    assert "56 recorded days" in (await ann.get("/api/progress")).json()["html"]
    assert max(rows) < 150
    assert "1500 recorded days" in (await ann.get("/api/progress?weeks=0")).json()["html"]


async def test_hidden_calories_are_on_no_tab_and_survive_a_correction(coach, client):
    facts = {"age": "30", "sex": "male", "height_cm": "180", "weight_kg": "80", "goal": "lose fat"}
    pie = Entry(kind="food", date="2024-03-01", name="Pie", energy_kcal=512)
    id_, _ = await put(coach, "ann", [pie, Entry(kind="weight", date="2024-03-01", weight_kg=80)])
    ann = await client("ann")
    for hide in "", "yes":
        await ann.post("/api/profile", json=facts | {"hide_calories": hide})
        journal, progress = [
            (await ann.get(f"/api/{tab}")).json()["html"] for tab in (f"journal?edit={id_}", "progress")
        ]
        assert ["512" in journal, "kcal" in progress, 'data-chart="weight"' in progress] == [not hide] * 3
    await ann.post(f"/api/journal/{id_}", json={"name": "Tart"})
    assert (await records(coach, "ann").entries_with([id_]))[id_].energy_kcal == 512


async def test_a_search_passes_over_entries_that_have_no_name(backend, coach, client):
    await give(coach, entry("weight", weight_kg=80), entry("activity", name="Run", duration_s=600))
    answer = await (await client("local")).get("/api/journal", params={"q": "run"})
    assert "10 min" in answer.json()["html"] and "80 kg" not in answer.json()["html"]


async def test_a_correction_says_the_new_figures_and_can_be_undone_and_an_old_receipt_knows(server, coach, site, visit):
    eaten = call("log_entries", entries=[{"kind": "food", "name": "zorblat", "amount": "1", "kcal": 100}])
    playing(server, eaten)
    person = await visit(site)
    page = person.page
    await person.ask("Had a zorblat")
    await page.get_by_role("tab", name="Journal").click()
    await page.get_by_role("button", name="Edit Zorblat").click()
    await page.get_by_label("Amount").fill("3")
    await person.click("Save")
    await expect(page.locator("#alert")).to_contain_text("Corrected. Zorblat: 300 kcal")
    await page.locator("#alert").get_by_role("button", name="Undo").dblclick()
    await expect(page.locator("#journal li")).to_contain_text("100 kcal")
    assert not any(event.data.get("since") for event in await coach.store.chats.cards("local", "receipt"))

    await page.get_by_role("button", name="Edit Zorblat").click()
    await page.get_by_label("Amount").fill("2")
    await person.click("Save")
    await expect(page.locator("#journal li")).to_contain_text("200 kcal")
    await person.click("Activity")
    await page.get_by_role("textbox", name="Activity").fill("Half-typed hike")
    await page.get_by_label("Search the journal").fill("nothing like it")
    await person.click("Show")
    await expect(page.locator("#journal")).to_contain_text("No entry fits")
    await expect(page.get_by_role("textbox", name="Activity")).to_have_value("Half-typed hike")
    await page.get_by_role("tab", name="Chat").click()
    await expect(page.locator(".receipt")).to_contain_text("Since changed in your journal: Zorblat.")


@pytest.mark.parametrize(
    ("name", "km", "asks"),
    [("Hike", "30", True), ("Hike", "", True), ("Ski tour", "25", True), ("Run", "2", False), ("Rowing", "", False)],
)
async def test_a_time_that_may_be_hours_gets_a_question(coach, client, name, km, asks):
    form = {"kind": "activity", "date": str(TODAY), "name": name, "duration_s": "10:30", "distance_m": km}
    answer = await (await client("local")).post("/api/journal", json=form)
    assert ("10:30:00 for 10 h 30 min" in answer.json().get("detail", ""), not await journal(coach)) == (asks, asks)


async def test_hide_calories_hides_typed_weights_and_the_example_on_losing_weight(coach, client):
    (id_, _) = await give(coach, entry("weight", weight_kg=83.7), entry("waist", waist_cm=91.5), hide_calories=True)
    page = await client("local")
    for tab in (
        "journal",
        f"journal?edit={id_}",
        "journal?kind=weight",
        "journal?all=yes",
        "add",
        "profile",
        "progress",
        "today",
    ):
        text = (await page.get(f"/api/{tab}")).text
        assert "83.7" not in text and "91.5" not in text, tab
    assert (await page.get("/api/today")).json()["unwanted"] == ["What should I eat to lose weight?"]


async def test_undo_brings_back_nothing_that_another_process_has_since_erased(coach, client):
    http = await client("local")
    (id_,) = await put(coach, "local", [entry("steps", steps=5000)])
    offer = (await http.post(f"/api/journal/{id_}/delete", json={})).json()["undo"]
    await everything.erase(coach.store.database, "local")
    assert "deleted everything" in (await http.post("/api/records/undo", json={"token": offer["token"]})).text
    assert not await journal(coach)
