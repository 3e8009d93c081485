import pytest
from playwright.async_api import expect

from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.food.second_figures import wide_estimate
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.wording import listed
from tests.coaching import entry, journal, playing
from tests.server import call

CHAPATIS = entry("food", name="chapatis", meal="dinner", **looked_up("chapati", "2"))
DAL = entry("food", name="dal", meal="dinner", amount="1 bowl", energy_kcal=300, protein_g=15, estimated=True)


def test_a_meal_is_a_line_for_each_food_under_its_total():
    total, *foods = listed([CHAPATIS, DAL], Profile()).splitlines()
    assert total.endswith(", dinner · **Total 539 kcal, 21 g protein**")
    assert foods == ["  - Chapatis (2): 239 kcal, 6 g protein", "  - Dal (1 bowl): 300 kcal, 15 g protein (estimate)"]
    assert "**At least 239 kcal" in listed([CHAPATIS, entry("food", name="pickle", meal="dinner")], Profile())
    assert "kcal" not in listed([CHAPATIS, DAL], Profile(hide_calories=True))
    assert "Total" not in listed([CHAPATIS, DAL.changed(meal="lunch")], Profile())


@pytest.mark.parametrize(
    ("food", "guess", "is_wide"),
    [
        (CHAPATIS, 404, True),
        (CHAPATIS, 150, True),
        (CHAPATIS, 300, False),
        (entry("food", name="tea", **looked_up("tea")), 30, False),
        (DAL, 900, False),
    ],
)
def test_an_estimate_is_kept_only_if_it_is_far_from_the_tables_figure(food, guess, is_wide):
    assert bool(wide_estimate(food, {"energy_kcal": guess})) == is_wide


async def test_one_press_takes_the_estimate_and_another_goes_back(server, coach, site, visit):
    link = await coach.store.people.new_link("local", 5)
    person = await visit(f"{site}/link/{link}", viewport={"width": 390, "height": 844})
    receipt, dinner = person.page.locator(".receipt"), {"kind": "food", "meal": "dinner"}
    chapatis = dinner | {"name": "chapatis", "amount": "2", "kcal": 478, "protein_g": 10}
    playing(server, call("log_entries", entries=[chapatis, dinner | {"name": "skyr", "amount": "1 pot", "kcal": 95}]))
    await person.ask("Had two chapatis and a pot of skyr")
    await expect(receipt).to_contain_text("Chapatis (2): 239 kcal, 6 g protein · the coach guessed 478 kcal")
    await expect(receipt).not_to_contain_text("USDA")

    await person.click("Use 478 kcal for chapatis")
    await expect(receipt).to_contain_text("Total 568 kcal")
    saved, _ = await journal(coach)
    assert (saved.energy_kcal, saved.protein_g, saved.estimated, saved.match) == (478, 10, True, None)
    assert saved.fat_g == pytest.approx(2 * CHAPATIS.fat_g, abs=0.1)

    await person.click("Use 239 kcal for chapatis")
    await expect(receipt).to_contain_text("Total 329 kcal")
    assert (await journal(coach))[0] == CHAPATIS

    await person.click("Change")
    await expect(receipt).to_contain_text("Bread, chappatti or roti (USDA), 2 × medium (80 g) · 37 g carbohydrate")
    await person.page.get_by_label("Amount").first.fill("3")
    await person.click("Update chapatis")
    await expect(receipt).to_contain_text("Chapatis (3): 359 kcal")
    await expect(receipt).not_to_contain_text("guessed")
    await person.click("Undo")
    await expect(receipt).to_contain_text("Undone")
    assert await journal(coach) == []
