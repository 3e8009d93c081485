import pytest

from coach.engine.turns.receipts import undo
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.records.recipes import Recipe
from tests.coaching import TODAY, give, journal, playing, records, told
from tests.server import call
from tests.turns import cards, whole

INGREDIENTS = [
    {"name": "tofu", "amount": "800 g", "kcal": 5},
    {"name": "peanut butter", "amount": "40 g"},
    {"name": "zorblat", "amount": "1 tin", "kcal": 200, "protein_g": 8},
]
EAT = call("log_entries", entries=[{"kind": "food", "name": "my sunday chilli", "amount": "2 servings", "kcal": 1}])


def save(servings=4):
    return call("save_recipe", name="Sunday chilli", servings=servings, ingredients=INGREDIENTS)


def total():
    return looked_up("800 g tofu")["energy_kcal"] + looked_up("40 g peanut butter")["energy_kcal"] + 200


async def saved(coach):
    return list((await records(coach).reusables(Recipe)).values())


async def test_a_recipe_is_saved_logged_planned_and_named_with_a_warning_each_time(server, coach):
    await give(coach, allergies=["peanuts"])
    saving = await told(server, coach, "Save this as my Sunday chilli", save(), reply="I've saved the recipe.")
    assert f"serves 4. 1 serving: {total() / 4:,.0f} kcal" in cards(saving, "receipt")[0].text
    assert not cards(saving, "unsaved") and not await journal(coach)
    logging = await told(server, coach, "Log dinner", EAT, reply="Sunday chilli it is. I've saved the recipe.")
    assert "no recipe was saved" in cards(logging, "unsaved")[0].text
    (eaten,) = await journal(coach)
    assert (eaten.name, eaten.energy_kcal, eaten.estimated) == (
        "Sunday chilli",
        pytest.approx(total() / 2, abs=0.1),
        True,
    )
    naming = await told(server, coach, "Ideas?", call("find_food", query="chilli"), reply="Try your Sunday chilli.")
    assert "<recipes>\nSunday chilli" in server.requests[-1].text
    assert server.requests[-1].tool_results[0].startswith("Sunday chilli, their own recipe. 1 serving:")
    for events in (saving, logging, naming):
        (warning,) = cards(events, "allergy")
        assert warning.text.startswith("Your recipe “Sunday chilli” mentions **peanut")
    meal = {"date": str(TODAY), "kind": "meal", "title": "Dinner", "foods": ["2 servings Sunday chilli"]}
    await told(server, coach, "Plan it", call("save_plan", items=[meal]))
    assert "The person would be warned" in server.requests[-1].tool_results[0]


async def test_an_edit_leaves_entries_alone_and_undo_and_retry_take_it_back(server, coach):
    await told(server, coach, "Save it and log it", save(), EAT)
    before = await journal(coach)
    await told(server, coach, "It serves 8", save(8))
    assert await journal(coach) == before
    playing(server, save(6))
    events = await whole(coach, coach.retry("default"))
    assert [recipe.servings for recipe in await saved(coach)] == [6]
    await undo(coach.plugins, coach.store, "local", cards(events, "receipt")[0])
    assert [recipe.servings for recipe in await saved(coach)] == [4]
    await told(server, coach, "Save it", save(2), thread_id="off", profile=False)
    assert [recipe.servings for recipe in await saved(coach)] == [4]
    assert "Sunday chilli" not in server.requests[-2].text


async def test_a_recipe_that_is_kept_back_is_logged_and_the_model_learns_nothing_of_it(gemini, open_coach):
    coach = await open_coach()
    figures = {"figures": {"energy_kcal": 437}, "contents": "quuxberries"}
    for name in ("Sunday chilli", "Secret stew"):
        food = Recipe(kind="recipe", name=name, date=TODAY, **figures)
        await records(coach).change(lambda draft, food=food: draft.keep(food))
    guess = call("log_entries", entries=[{"kind": "food", "food_id": "own:2"}])
    less = call("change_entries", changes=[{"id": 1, "amount": "1 serving"}])
    events = await told(
        gemini, coach, "Had two", call("find_food", query="stew"), guess, EAT, less, call("read_journal")
    )
    assert "874 kcal" in cards(events, "receipt")[0].text
    assert [eaten.energy_kcal for eaten in await journal(coach)] == [437]
    sent = " ".join(request.text for request in gemini.requests)
    assert not [secret for secret in ("Secret", "quux", "874 kcal", "437 kcal") if secret in sent]


async def test_hide_calories_holds_for_a_recipe(server, coach):
    await give(coach, hide_calories=True)
    events = await told(server, coach, "Save it", save(), call("find_food", query="Sunday chilli"), EAT)
    shown = " ".join([*(event.to_markdown() for event in events), *server.requests[-1].tool_results])
    assert "g protein" in shown and "kcal" not in shown + str(cards(events, "receipt")[0].data["folds"])
