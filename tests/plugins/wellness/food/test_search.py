import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.plugins.wellness.data import table
from coach.plugins.wellness.food.search import match, search


def test_the_first_hit_is_right_for_ninety_of_a_hundred_everyday_foods():
    lines = Path(__file__).with_name("everyday_foods.tsv").read_text("utf-8").splitlines()
    foods = dict(line.split("\t") for line in lines if not line.startswith("#"))
    wrong = [said for said, right in foods.items() if not any(re.search(right, x.name, re.I) for x in search(said, 1))]
    assert len(foods) == 100
    assert len(wrong) <= 10, wrong


def test_every_default_is_in_the_table():
    for said, row in table("food/defaults").items():
        for each in said.split(","):
            food = match(each)
            assert food, each
            assert row in (food.id, food.name)


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("BANANAS", "Banana, raw"),
        ("crème brûlée", "Creme brulee"),
        ("black coffee", "Coffee, brewed"),
        ("oat milk", "Oat milk"),
        ("rice", "Rice, cooked"),
        ("milk chocolate", "Chocolate, milk"),
        ("chocolate milk", "Chocolate milk"),
        ("carrot cake", "Cake or cupcake, carrot"),
        ("steamed broccoli", "Broccoli, fresh, cooked, no added fat"),
        ("coffee with milk", "Coffee, infusion, average, with semi-skimmed milk"),
        ("halloumi", "Cheese, Halloumi"),
        ("toad in the hole", "Toad in the hole, homemade"),
        ("iced latte", "Coffee, Iced Latte"),
        ("red bull", "Energy drink (Red Bull)"),
        ("veggie mince", "Vegetarian mince"),
        ("raisins", "Raisins"),
        ("wine", "Wine, red"),
        ("ginger, minced", "Ginger root, raw"),
        ("broccoli, finely chopped", "Broccoli, raw"),
        ("dry red lentils", "Lentils, pink or red, raw"),
    ],
)
def test_a_plain_name_matches_its_food(said, name):
    assert match(said).name == name


def test_oats_are_dry_and_grains_and_pulses_are_cooked_unless_called_raw():
    assert all(match(each).per_100g["energy_kcal"] > 300 for each in ("oats", "raw rice", "dry pasta", "raw lentils"))
    assert all(match(each).per_100g["energy_kcal"] < 200 for each in ("porridge", "rice", "pasta", "lentils", "barley"))


@pytest.mark.parametrize(
    "said",
    [
        *["grandma's zorblat stew", "Huel", "vegan chicken", "tofu curry", "fish and zorblat", "salmon muffin", "deer"],
        *[
            "no sugar",
            "bread flour",
            "burger without cheese",
            "beer with cheese",
            "brocoli",
            "rice 和鸡肉",
            "cooked",
            "",
            "banana" + " " * 200 + "pie",
        ],
    ],
)
def test_a_name_with_a_word_unaccounted_for_matches_nothing(said):
    assert match(said) is None


@pytest.mark.parametrize(
    ("typed", "word"),
    [("brocoli", "broccoli"), ("bana", "banana"), ("chicken bre", "breast"), ("zorblat stew", "stew")],
)
def test_search_offers_foods_for_typos_half_words_and_partial_fits(typed, word):
    assert word in search(typed)[0].name.lower()


@pytest.mark.parametrize("typed", ["veggie mince", "vegan mince", "quorn mince", "plant based mince"])
def test_a_search_for_something_meat_free_offers_no_meat(typed):
    found = [food.name for food in search(typed, 6)]
    assert "Vegetarian mince" in found
    assert all(re.search("veg|meatless|quorn|plant|tofu", name, re.I) for name in found), found


@given(st.text() | st.lists(st.sampled_from(["no", "with", "raw", "boiled", "egg", "chips", "a"])).map(" ".join))
def test_any_text_gives_distinct_foods_led_by_its_match(text):
    found = search(text, 3)
    assert len({each.id for each in found}) == len(found) <= 3
    assert match(text) in (None, *found[:1])
