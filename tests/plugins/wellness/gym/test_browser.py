"""The gym mode on a phone, with no model."""

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.routines import Exercise
from tests.coaching import TODAY, entry, give, journal, put

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
TOO_SMALL = """() => [...document.querySelectorAll("#gym :is(button, input, select, summary)")]
    .filter((control) => control.checkVisibility() && Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""


async def todays(coach, *fields):
    sets = [logged for logged in await journal(coach, "ann") if logged.date == TODAY]
    return [tuple(getattr(logged, field) for field in fields) for logged in sets]


async def test_a_set_is_one_tap_and_is_saved_once_whatever_the_signal_does(server, coach, site, visit, tmp_path):
    squats = [entry("strength_set", 3, name="Squat (Barbell)", load_kg=60, reps=5)] * 4
    await give(coach, *squats, user="ann")
    exercises = Exercise(name="Squat", sets=4, reps=5), Exercise(name="Plank", sets=1, seconds=45)
    await put(coach, "ann", [Item(date=TODAY, kind="strength", title="Legs", minutes=55, exercises=exercises)])
    person = await visit(f"{site}/link/{await coach.store.people.new_link('ann', 5)}", **PHONE)
    page = person.page
    button, saved, waiting = page.locator("#gym-next"), page.locator(".set.saved"), page.locator(".set.waiting")
    await page.get_by_role("tab", name="Plan").tap()
    await page.locator("#plan").get_by_role("button", name="Start Legs").tap()
    await expect(button).to_contain_text("Done: 62.5 kg × 5")
    await page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++)")
    place = await button.bounding_box()
    assert 844 * 2 / 3 < place["y"] < 844 - place["height"]
    await button.tap()
    await expect(saved).to_contain_text("Personal best: your heaviest yet")
    assert await page.evaluate("taps") == 1
    assert await todays(coach, "name", "load_kg", "reps", "workout") == [("Squat", 62.5, 5, "Legs")]
    await expect(page.get_by_role("timer")).to_contain_text("1:")
    assert await button.bounding_box() == place and not await page.evaluate(TOO_SMALL)

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.route("**/api/gym/set?*", lose_the_answer)
    await page.get_by_role("button", name="Done: Squat, set 2").tap()
    await expect(waiting).to_contain_text("Not saved yet")
    await page.route("**/api/gym/set?*", lambda route: route.abort())
    await page.get_by_role("button", name="Done: Squat, set 3").tap()
    await page.reload()
    await expect(waiting).to_have_count(2)
    await page.screenshot(path=tmp_path / "waiting.png")
    assert len(await todays(coach)) == 2
    await page.route("**/api/gym?*", lambda route: route.abort())
    await page.get_by_role("tab", name="Today").tap()
    await expect(button).to_be_hidden()
    await page.go_back()
    await expect(waiting).to_have_count(2)
    await page.unroute_all()
    await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(saved).to_have_count(3)
    assert await todays(coach, "load_kg", "reps") == [(62.5, 5)] * 3

    await expect(page.get_by_role("group", name="Squat, set 4")).to_be_in_viewport()
    await person.click("Finish")
    await expect(page.locator("#gym-summary")).to_contain_text("3 of 5 sets · 938 kg lifted")
    await expect(page.get_by_role("button", name="Repeat Legs, Today")).to_be_visible()
    await page.screenshot(path=tmp_path / "finished.png")
    assert not await page.evaluate(TOO_SMALL) and not server.requests


async def test_an_empty_workout_is_done_by_keyboard_in_the_dark_in_pounds(coach, site, visit, tmp_path):
    await give(coach, user="ann", load_unit="lb", injuries=["shoulder"])
    link = await coach.store.people.new_link("ann", 5)
    person = await visit(f"{site}/link/{link}", color_scheme="dark", **PHONE)
    page, keys = person.page, person.page.keyboard
    await page.get_by_role("tab", name="Gym").press("Enter")
    await page.get_by_role("button", name="Start an empty workout").press("Enter")
    await expect(page.locator("#gym-next")).to_be_focused()
    await keys.press("Enter")
    await keys.type("bench")
    await expect(page.locator("#gym-search li").first).to_contain_text("can load an injury")
    await page.screenshot(path=tmp_path / "search.png")
    await keys.press("Enter")
    await expect(page.locator("#gym").get_by_role("note")).to_contain_text("can load your shoulder")
    first, second = (page.get_by_role("group", name=f"Bench press, set {number}") for number in (1, 2))
    await first.get_by_label("Load in lb").focus()
    for key in ("1", "3", "5", "Tab", "8", "Enter"):
        await keys.press(key)
    await keys.press("Enter")
    await second.get_by_label("RPE").select_option("8.5")
    await first.get_by_role("button", name="Warm-up").press("Space")
    await expect(page.locator(".set.saved")).to_have_count(2)
    assert await todays(coach, "load_kg", "reps", "rpe", "set_type") == [
        (61.235, 8, None, "warmup"),
        (61.235, 8, 8.5, None),
    ]
    await page.get_by_label("More for Bench press").press("Enter")
    await page.screenshot(path=tmp_path / "dark.png")
    assert not (await Axe().run(page, context="#gym")).response["violations"]
    assert not await page.evaluate(TOO_SMALL)
