from playwright.async_api import expect

from coach.plugins.wellness.records.entries import Entry
from tests.coaching import give, journal, profile, put, records, set_profile, told
from tests.server import call, route, say
from tests.turns import ask, cards

REAL = Entry(kind="steps", date="2026-01-05", steps=4321)


async def test_the_sample_is_labelled_never_mixed_with_real_data_and_covered_by_delete(server, coach, client):
    ann = await client("ann")
    await put(coach, "ann", [REAL])
    await set_profile(coach, "ann", lambda profile: profile.changed(age=60, allergies=["peanuts"]))
    await coach.share_profile(True, user="ann")
    await ann.post("/api/sample/load")
    assert "4,321" not in (await ann.get("/api/journal?all=yes")).text
    server.script(
        route("coder", last=True),
        call("run_python", code="print(sql('select count(*) n from days'))"),
        say("Have satay."),
    )
    events = await ask(coach, "I'm allergic to kiwi. Did I sleep longer on days I trained?", user="ann")
    assert "57" in server.requests[-1].tool_results[0]
    assert "sample data" in cards(events, "receipt")[0].text
    assert cards(events, "allergy")

    await ann.post("/api/sample/remove")
    assert list((await records(coach, "ann").entries()).values()) == [REAL]
    assert (await records(coach, "ann").profile()).age == 60
    await set_profile(coach, "ann", lambda profile: profile.changed(hide_calories=True))
    await ann.post("/api/sample/load")
    assert "kcal" not in (await ann.get("/api/progress")).text
    assert "Goblet squat" in await coach.export(user="ann")
    await ann.post("/api/everything/delete")
    assert not any(b"Goblet" in path.read_bytes() for path in coach.settings.home.iterdir())


async def test_one_click_loads_the_sample_and_one_removes_it(site, visit):
    person = await visit(site)
    await person.page.get_by_role("tab", name="Progress").click()
    await person.click("Load sample data")
    await expect(person.page.locator("#sample")).to_contain_text("Sample data.")
    await expect(person.page.locator("#view")).to_contain_text("Training volume")
    await person.click("Remove sample")
    await expect(person.page.locator("#view")).to_contain_text("one entry away")


async def test_what_was_said_and_logged_meanwhile_outlasts_the_sample_and_can_be_undone(backend, server, coach, client):
    await give(coach, age=50, allergies=["kiwi"])
    page = await client("local")
    await page.post("/api/sample/load")
    run = call("log_entries", entries=[{"kind": "activity", "name": "Swim", "minutes": 20}])
    events = await told(server, coach, "I'm allergic to shellfish and I'm pregnant. Swam 20 min", run)
    assert "Profile and Journal" in (await page.post("/api/sample/remove")).json()["said"]
    assert (await profile(coach)).known() == {"age": 50, "allergies": ["kiwi", "shellfish"], "pregnant": True}
    assert [each.name for each in await journal(coach)] == ["Swim"]
    assert not await records(coach).items()
    assert cards(await told(server, coach, "Dinner?", reply="Prawns."), "allergy")
    for receipt in cards(events, "receipt"):
        await page.post("/api/undo", json={"turn": receipt.turn, "seq": receipt.seq})
    assert (await profile(coach)).known() == {"age": 50, "allergies": ["kiwi"]} and not await journal(coach)
