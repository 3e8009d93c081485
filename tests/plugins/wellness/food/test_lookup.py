import json

import pytest

from coach.plugins.wellness.food.search import match
from tests.coaching import LOSING, entry, give, journal, playing, told
from tests.server import call
from tests.turns import cards


def eat(*foods):
    return call("log_entries", entries=[{"kind": "food"} | each for each in foods])


async def test_code_multiplies_the_tables_figures_and_the_receipt_ends_with_what_is_left(server, coach, run):
    await give(coach, entry("food", name="Lunch", energy_kcal=600, protein_g=30), kcal_target=1700, protein_target_g=90)
    events = await told(server, coach, "Had 200 g of banana", eat({"name": "banana", "amount": "200 g", "kcal": 999}))
    _, banana = await journal(coach)
    row = match("banana")
    assert {name: getattr(banana, name) for name in row.per_100g} == {name: 2 * x for name, x in row.per_100g.items()}
    assert (banana.food_id, banana.estimated) == (row.id, False)
    (receipt,) = cards(events, "receipt")
    assert banana.match == f"{row.name} (USDA), 200 g"
    assert "Banana (200 g): 194 kcal, 1 g protein *· the coach guessed 999 kcal*" in receipt.text
    assert receipt.text.endswith(f"Target 1,700, so {1100 - round(banana.energy_kcal)} kcal left.")


@pytest.mark.parametrize(
    ("food", "kcal", "estimated"),
    [
        ({"name": "grandma's zorblat stew", "kcal": 420}, 420, True),
        ({"name": "banana", "amount": "a wheelbarrow", "kcal": 300}, 300, True),
        ({"name": "banana", "kcal": 77, "figures_stated": True}, 77, False),
    ],
)
async def test_what_the_table_cannot_give_is_an_estimate_and_their_own_figures_stand(
    server, coach, food, kcal, estimated
):
    await told(server, coach, "Log it", eat(food))
    (saved,) = await journal(coach)
    assert (saved.energy_kcal, saved.estimated, saved.match) == (kcal, estimated, None)


async def test_find_food_gives_figures_for_100_g_first_and_an_id_to_log(server, coach):
    row = match("salmon")
    logging = eat({"name": "fish", "food_id": row.id, "amount": "100 g"})
    await told(server, coach, "Salmon?", call("find_food", query="salmon"), logging)
    assert (
        server.requests[-1].tool_results[0].startswith(f"{row.name}, per 100 g: {row.per_100g['energy_kcal']:g} kcal")
    )
    assert (await journal(coach))[0].energy_kcal == row.per_100g["energy_kcal"]


async def test_with_calories_hidden_neither_the_person_nor_the_model_gets_any(server, coach):
    await give(coach, **LOSING, hide_calories=True, kcal_target=1700)
    events = await told(server, coach, "Had a banana", call("find_food", query="rice"), eat({"name": "banana"}))
    shown = " ".join(event.to_markdown() + event.data.get("output", "") for event in events)
    assert "protein" in shown
    assert not any(word in shown + server.requests[-1].text for word in ("kcal", "carbohydrate", "1,700"))


async def test_a_profile_that_is_kept_back_gives_the_model_no_target(gemini, open_coach):
    await give(coach := await open_coach(), kcal_target=1730)
    events = await told(gemini, coach, "Had a banana", eat({"name": "banana"}))
    assert "1,730" in cards(events, "receipt")[0].text
    assert not any("1,730" in request.text for request in gemini.requests)


def test_the_new_figures_and_kinds_are_in_the_journals_json(server, run):
    said = [{"kind": "food", "name": "oats", "amount": "100 g"}, {"kind": "water", "water_ml": 500}]

    playing(server, call("log_entries", entries=[*said, {"kind": "waist", "waist_cm": 91}]))
    run("ask", "Log these")
    oats, water, waist = map(json.loads, run("journal", "--json")[1].splitlines())
    assert oats.keys() >= {"carbohydrate_g", "fat_g", "fibre_g"}
    assert (water["water_ml"], waist["waist_cm"]) == (500, 91)
