from playwright.async_api import expect

from coach.plugins.wellness.records.goals import Goal
from coach.plugins.wellness.records.items import Item
from tests.coaching import LOSING, TODAY, day, entry, give, journal, playing, put
from tests.server import call

GOAL = Goal(measure="weight", target=72, by=day(140), downwards=True)


async def test_a_day_from_today_through_a_receipt_to_the_journal_and_progress(server, coach, site, visit):
    await give(coach, entry("food", 1, name="Dal", energy_kcal=400), **LOSING, goals=[GOAL], kcal_target=1700)
    await put(coach, "local", [Item(date=TODAY, kind="meal", title="Bowl", foods=["100 g tofu"])])
    person = await visit(
        f"{site}/link/{await coach.store.people.new_link('local', 5)}", viewport={"width": 390, "height": 844}
    )
    page, today = person.page, person.page.get_by_role("region", name="Today")
    await expect(today).to_contain_text("1,700 kcal left")
    await expect(today).to_contain_text("8.0 kg to go")
    await person.click("Done: Bowl")
    await page.get_by_role("button", name="Log Bowl").dblclick()
    await expect(today).to_contain_text("In your journal")
    await expect(today).not_to_contain_text("1,700 kcal left")

    playing(server, call("log_entries", entries=[{"kind": "food", "name": "latte"}]))
    await person.ask("Had a latte")
    await person.click("Change")
    await page.get_by_label("Food", exact=True).fill("black coffee")
    await page.get_by_label("Amount").fill("300 g")
    await person.click("Update latte")
    await expect(page.locator(".receipt .text")).to_contain_text("Black coffee (300 g): 3 kcal")
    await page.reload()
    await expect(page.locator(".receipt .text")).to_contain_text("300 g")
    await person.click("Undo")
    await expect(page.locator(".receipt")).to_contain_text("Undone")

    await page.get_by_role("tab", name="Journal").click()
    await person.click("Food")
    await person.click("+ Dal")
    await expect(page.locator("#alert")).to_contain_text("kcal left")
    await page.get_by_label("Find a food").fill("2 bananna")
    await person.click("Find")
    await page.get_by_role("button", name="Add Banana").first.click()
    await expect(page.locator("#journal li", has_text="Banana")).to_contain_text("kcal")
    await person.click("All entries")
    await page.get_by_label("Search the journal").fill("dal")
    await page.get_by_label("Jump to a day").fill(str(day(-1)))
    await person.click("Show")
    await expect(page.locator("#journal li")).to_have_count(1)
    assert len(await journal(coach)) == 4

    await page.get_by_role("tab", name="Progress").click()
    await page.get_by_text("Set a goal").click()
    await page.get_by_label("Target").fill("60")
    await person.click("1 week")
    await expect(page.get_by_role("button", name="1 week")).to_have_attribute("aria-pressed", "true")
    await expect(page.locator("[data-chart=intake]")).to_contain_text("Target 1,700 kcal")
    await expect(page.get_by_label("Target")).to_have_value("60")
    await page.get_by_label("By", exact=True).fill(str(day(30)))
    await person.click("Save goal")
    await expect(page.locator("#alert")).to_contain_text("earliest safe date")


async def test_with_calories_hidden_today_and_the_tabs_show_no_calorie_or_weight(coach, client):
    foods = entry("food", name="Dal", energy_kcal=433, protein_g=20, fat_g=11), entry("waist", waist_cm=91)
    await give(coach, *foods, **LOSING, goals=[GOAL], kcal_target=1700, hide_calories=True)
    page = await client("local")
    html = "".join(
        [(await page.get(f"/api/{tab}")).json()["html"] for tab in ("today", "progress", "journal?kind=food&food=rice")]
    )
    assert "Protein" in html and not any(word in html for word in ("kcal", "433", "72 kg", "g fat", "to go"))
