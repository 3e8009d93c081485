import pytest
from playwright.async_api import expect

from coach.engine.turns.receipts import undo
from coach.plugins.wellness.calculators.targets import calorie_target, expenditure, expenditure_for_brief, new_target
from coach.plugins.wellness.today.figures import figures_of
from tests.coaching import LOSING, entry, give, playing, profile, records, told
from tests.plugins.wellness.journal.test_patterns import nights
from tests.server import call
from tests.turns import cards

CHECK_IN = "Let's do my weekly check-in"


def flat_weeks(kcal=1830):
    eaten = [entry("food", ago, energy_kcal=kcal) for ago in range(1, 36)]
    return [*eaten, *(entry("weight", ago, weight_kg=80) for ago in range(36))]


async def today(coach):
    figures, _ = await figures_of(records(coach))
    return figures["expenditure_kcal"], figures["expenditure_from"], figures["energy_target_kcal"]


async def test_a_plateau_moves_the_estimate_everywhere_and_the_target_only_once_accepted(server, coach):
    await give(coach, **LOSING)
    assert await today(coach) == (2080, "formula", 1580)
    await give(coach, *flat_weeks(), entry("food", energy_kcal=300))
    assert await today(coach) == (1850, "records", 1580)
    words = expenditure(await profile(coach)).words
    assert "from your records (35 whole days of food and 36 weigh-ins)" in words
    assert words in expenditure_for_brief(await profile(coach))
    assert words in cards(await told(server, coach, "What are my maintenance calories?"), "targets")[0].text

    (offer,) = cards(await told(server, coach, CHECK_IN), "suggestion")
    assert words in offer.text
    assert "**1,350 kcal**, in place of 1,580" in offer.text
    assert await today(coach) == (1850, "records", 1580)
    (accepted,) = await coach.accept(offer.turn)
    assert "Energy: 1,350 kcal a day (to lose weight, from your records)" in accepted.data["accepted"]
    assert await today(coach) == (1850, "records", 1350)
    assert new_target(await profile(coach)) is None
    assert "balance" not in await coach.export()
    await undo(coach.plugins, coach.store, "local", accepted)
    assert await today(coach) == (1850, "records", 1580)


@pytest.mark.parametrize(("kcal", "origin"), [(1100, "formula"), (1500, "records")])
async def test_an_implausibly_low_figure_gets_a_question_and_no_offer(server, coach, kcal, origin):
    await give(coach, *flat_weeks(kcal), **LOSING)
    events = await told(server, coach, CHECK_IN)
    assert "unlogged" in cards(events, "expenditure")[0].text
    assert not cards(events, "suggestion")
    assert (await today(coach))[1:] == (origin, 1580)
    assert "Advise no lower target" in expenditure_for_brief(await profile(coach))


async def test_floors_own_targets_and_restrictions_rule(coach):
    await give(coach, *flat_weeks(1610), **LOSING)
    known = await profile(coach)
    assert new_target(known) == 1200
    assert new_target(known.changed(kcal_target=1700)) is None
    assert calorie_target(known.changed(kcal_target=1700, accepted_kcal=1650)) == 1700
    for facts in ({"pregnant": True}, {"breastfeeding": True}, {"age": 16}, {"hide_calories": True}):
        ruled = known.changed(accepted_kcal=1650, **facts)
        assert (expenditure(ruled), new_target(ruled), calorie_target(ruled)) == (None, None, None)
    assert "1,650" not in str(known.changed(accepted_kcal=1650, hide_calories=True).lines())


async def test_a_mistyped_weigh_in_and_a_part_logged_day_leave_the_estimate_alone(coach):
    whole = [saved for saved in flat_weeks() if saved != entry("food", 5, energy_kcal=1830)]
    await give(coach, *whole, entry("food", 5, energy_kcal=350), entry("weight", weight_kg=180), **LOSING)
    assert (await today(coach))[:2] == (1850, "records")


async def test_a_supposed_body_gets_the_formula(server, coach):
    await give(coach, *flat_weeks(), **LOSING, accepted_kcal=1850)
    events = await told(server, coach, "And if I were lighter?", call("calculate", calculator="calories", weight_kg=70))
    assert cards(events, "targets")[0].data["figures"]["target_kcal"] == [1440, 1440]


async def test_what_was_learned_from_the_sample_leaves_with_it(server, coach, client):
    person = await client("ann")
    await person.post("/api/sample/load")
    (offer,) = cards(await told(server, coach, CHECK_IN, user="ann"), "suggestion")
    await coach.accept(offer.turn, user="ann")
    await person.post("/api/journal/day", json={"date": "2026-01-01", "complete": "no"})
    assert "as you left it" in (await person.post("/api/sample/remove")).json()["said"]


async def test_on_the_page_a_target_is_accepted_and_dropped_and_a_day_is_marked(server, coach, site, visit):
    slept = [saved for saved in nights() if saved.kind != "food"]
    eaten = [saved for saved in flat_weeks() if saved != entry("food", 1, energy_kcal=1830)]
    await give(coach, *eaten, *slept, entry("food", 1, name="Toast", meal="breakfast", energy_kcal=350), **LOSING)
    link = await coach.store.people.new_link("local", 5)
    person = await visit(f"{site}/link/{link}", viewport={"width": 390, "height": 844})
    page, view = person.page, person.page.locator("#view")
    playing(server)
    await person.ask(CHECK_IN)
    await expect(person.log).to_contain_text("goes with less sleep: 6.0 h after one (20 nights)")
    await person.click("Use 1,350 kcal")
    await expect(person.log).to_contain_text("Energy: 1,350 kcal a day")

    await page.get_by_role("tab", name="Progress").click()
    await expect(page.locator("#expenditure")).to_contain_text("1,850 kcal a day")
    await expect(page.locator("#findings")).to_contain_text("goes with less sleep: 6.0 h after one (20 nights)")
    await expect(page.locator("[data-chart=intake]")).to_contain_text("Left out as part-logged")
    await person.click("Go back to the formula")
    await expect(page.locator("[data-chart=intake]")).to_contain_text("Target 1,580 kcal")

    await page.get_by_role("tab", name="Journal").click()
    await person.click("Previous day")
    await expect(view).to_contain_text("This day looks part-logged")
    await person.click("Mark complete")
    await expect(view).to_contain_text("You marked this day's food complete.")
    await person.click("Leave it to the app")
    await expect(view).to_contain_text("This day looks part-logged")
