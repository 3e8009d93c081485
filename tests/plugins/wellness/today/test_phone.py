"""The day's chores on a phone, with every tap counted."""

from playwright.async_api import expect

from coach.plugins.wellness.records.goals import Goal
from coach.plugins.wellness.records.items import Item
from tests.coaching import LOSING, TODAY, day, entry, give, journal, playing, put

COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => { window.taps += 1 }, true)"
TOO_SMALL = """[...document.querySelectorAll('#shell :is(button, summary, select, [type=text], [type=search])')]
    .filter((control) => control.checkVisibility())
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""
SCROLLS = "((part) => part.scrollHeight > part.clientHeight)(document.querySelector('#scroll'))"


def food(ago, meal, name, kcal):
    return entry("food", ago, name=name, meal=meal, energy_kcal=kcal, protein_g=10)


async def test_today_is_home_and_the_days_chores_take_two_taps_at_most(server, coach, site, visit):
    mornings = [food(ago, "breakfast", *what) for ago in (2, 3, 4) for what in (("Porridge", 280), ("Banana", 100))]
    goal = Goal(measure="weight", target=72, by=day(140), downwards=True)
    yesterday = food(1, "breakfast", "Fry-up", 900), food(1, "lunch", "Dal", 500)
    await give(coach, *mornings, *yesterday, **LOSING, goals=[goal], kcal_target=1700, body_unit="st")
    plan = [
        Item(date=TODAY, kind="meal", meal="dinner", title="Bean chilli", foods=["100 g tofu"]),
        Item(date=TODAY, kind="meal", meal="snack", title="An apple"),
        Item(date=TODAY, kind="strength", title="Full body", minutes=55, details="Squats and rows"),
        Item(date=TODAY, kind="sleep", title="In bed by eleven"),
    ]
    await put(coach, "local", plan)
    link = f"{site}/link/{await coach.store.people.invite('local', 5)}"
    person = await visit(link, viewport={"width": 390, "height": 844}, has_touch=True, color_scheme="dark")
    page, today = person.page, person.page.get_by_role("region", name="Today")
    await person.click("Share it")
    await expect(page.get_by_text("Share it")).to_have_count(1)
    await page.evaluate(COUNT_TAPS)

    async def taps():
        return await page.evaluate("[taps, window.taps = 0][0]")

    for part in (today.get_by_text("1,700 kcal left"), today.get_by_text("to go"), person.box):
        await expect(part).to_be_in_viewport(ratio=0.9)
    assert (await taps(), await page.evaluate(SCROLLS), await page.evaluate(TOO_SMALL)) == (0, False, [])
    for gone in ("One chat, a team of specialists", "Load sample data"):
        await expect(page.get_by_text(gone)).to_be_hidden()
    assert (await page.get_by_role("tab", name="Today").bounding_box())["y"] > 780

    await page.get_by_role("button", name="Usual breakfast").tap()
    await expect(today).to_contain_text("1,320 kcal left")
    assert await taps() == 1

    await page.get_by_label("Weight in lb").tap()
    await page.keyboard.type("6.5")
    await page.get_by_role("button", name="Save weight").tap()
    await expect(page.locator("#alert")).to_contain_text("Weight: 12 st 6.5 lb")
    assert await taps() == 2

    await page.get_by_role("tab", name="Journal").tap()
    await page.get_by_role("region", name="Lunch").get_by_role("button", name="Copy yesterday’s").tap()
    await expect(page.locator("#journal")).to_contain_text("820 kcal left")
    assert (await taps(), await page.evaluate(TOO_SMALL), server.requests) == (2, [], [])

    await person.click("Quick add")
    await page.get_by_role("button", name="+ Water").press("Enter")
    await expect(page.locator("#alert")).to_contain_text("Added")
    await expect(page.locator("#add")).to_be_visible()
    assert await page.evaluate(TOO_SMALL) == []
    assert sorted(entry.name or entry.kind for entry in await journal(coach) if entry.date == TODAY) == [
        *("Banana", "Dal", "Porridge", "water", "weight")
    ]

    playing(server)
    await page.get_by_role("tab", name="Today").tap()
    await person.ask("Is porridge good for me?")
    await expect(page.get_by_role("tab", name="Chat")).to_have_attribute("aria-selected", "true")
    await page.get_by_role("tab", name="Today").tap()
    await expect(today).to_contain_text("250 ml water")
    await page.get_by_role("tab", name="Chat").tap()
    await expect(person.log).to_contain_text("Is porridge good for me?")
