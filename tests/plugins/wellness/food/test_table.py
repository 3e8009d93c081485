import re
from pathlib import Path

from coach.plugins.wellness.food import table
from coach.plugins.wellness.food.table import Portion, food_with_id, names

FILE = Path(table.__file__).with_name("foods.tsv")


def test_a_food_has_usdas_figures_and_its_usual_portion_first():
    banana = food_with_id("ndb:09040")
    assert banana.name == "Bananas, raw"
    assert banana.per_100g == {
        "energy_kcal": 89,
        "protein_g": 1.1,
        "carbohydrate_g": 22.8,
        "fat_g": 0.3,
        "fibre_g": 2.6,
    }
    assert banana.portions[0] == Portion("medium", 118)


def test_a_survey_dish_is_known_by_usdas_description():
    assert food_with_id("fndds:chicken-curry").name == "Chicken curry"


def test_an_unknown_id_finds_nothing():
    assert [food_with_id(each) for each in ("", "id", "fndds:", "ndb:00000")] == [None] * 4


def test_the_table_is_small_and_credits_usda():
    text = FILE.read_text("utf-8")
    assert FILE.stat().st_size < 1_000_000
    assert "FoodData Central" in text.splitlines()[0]
    assert len(re.findall("^(?:ndb|fndds):", text, re.M)) == len(names())


def test_every_row_is_possible():
    for food in map(food_with_id, names()):
        figures = food.per_100g
        assert 0 <= figures["energy_kcal"] <= 905, food
        assert figures["protein_g"] + figures["carbohydrate_g"] + figures["fat_g"] <= 102, food
        assert len(food.portions) <= 9, food
        assert all(each.grams > 0 for each in food.portions), food
        assert all(1 < each.grams < 450 for each in food.portions if each.name == "cup"), food
