import re
from pathlib import Path

import pytest

from coach.plugins.wellness.food import table
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.food.picker import hits
from coach.plugins.wellness.food.search import match
from coach.plugins.wellness.food.table import Portion, food_with_id, names
from coach.plugins.wellness.records.profile import Profile

FILE = Path(table.__file__).with_name("foods.tsv")


def judged(file):
    """How many lines the list has, those that get a sensible figure, and those that get a wrong one."""
    right, wrong = [], []
    lines = Path(__file__).with_name(file).read_text("utf-8").splitlines()[1:]
    for line in lines:
        said, least, most = line.split("\t")
        amount, _, name = said.rpartition("|")
        if found := looked_up(name, amount):
            (right if int(least) <= found["energy_kcal"] <= int(most) else wrong).append(said)
    return len(lines), right, wrong


@pytest.mark.parametrize(
    "file", ["household_amounts.tsv", "more_household_amounts.tsv", "unseen_household_amounts.tsv"]
)
def test_85_of_100_everyday_foods_in_household_amounts_get_a_sensible_figure(file):
    count, right, wrong = judged(file)
    assert len(right) >= 0.85 * count
    assert len(wrong) <= 0.05 * count, wrong


def test_a_survey_food_has_usdas_code_figures_and_portions_with_the_usual_one_first():
    latte = match("latte")
    assert (latte.id, latte.per_100g["energy_kcal"], latte.source) == ("fndds:92101900", 43, "USDA")
    assert latte.portions[0] == Portion("small", 360)
    assert Portion("large", 600) in latte.portions


def test_british_carbohydrate_is_by_weight_and_includes_fibre_and_a_trace_is_nothing():
    assert match("demerara sugar").per_100g["carbohydrate_g"] == pytest.approx(99.5, abs=0.1)  # CoFID has 104.5.
    beans = match("baked beans")
    assert beans.source == "CoFID"
    assert beans.per_100g["carbohydrate_g"] == pytest.approx(4.8 / 1.05 + 10.2 / 1.1 + 4.9, abs=0.1)
    assert match("chinese tea leaves infusion").per_100g["fat_g"] == 0


@pytest.mark.parametrize(
    ("said", "kcal", "source"),
    [
        ("2 home-made chapatis", 239, "USDA"),
        ("100 g halloumi", 313, "CoFID"),
        ("a pot of skyr", 90, "a typical label"),
        ("1 tin of chopped tomatoes", 76, "CoFID"),
        ("500 g raw mince", 1125, "CoFID"),
        ("1 cup of flour", 455, "USDA"),
    ],
)
def test_a_match_names_its_source(said, kcal, source):
    found = looked_up(said)
    assert found["energy_kcal"] == pytest.approx(kcal, abs=1)
    assert f"({source})" in found["match"]


def test_the_hit_that_the_words_name_is_offered_in_those_words():
    first, second, *_ = hits("a bowl of porridge", Profile())
    assert (first.food.name, first.food.id, first.amount) == ("Porridge", match("oatmeal").id, "a bowl")
    assert first.figures.endswith(" · Oatmeal (USDA)")
    assert second.figures.endswith(f" · {second.food.source}")


def test_an_unknown_id_finds_nothing():
    assert [food_with_id(id_) for id_ in ("", "id", "fndds:", "ndb:00000")] == [None] * 4


def test_the_table_is_small_and_credits_its_publishers():
    text = FILE.read_text("utf-8")
    assert FILE.stat().st_size < 1_000_000
    assert all(credit in text[:600] for credit in ("FoodData Central", "Open Government Licence"))
    assert len(re.findall("^(?:ndb|fndds|cofid|label):", text, re.M)) == len(dict(names()))


def test_every_row_is_possible_and_has_no_surveyors_shorthand():
    for food in (food_with_id(id_) for id_, _ in names()):
        figures = food.per_100g
        assert not re.search(r"\bNFS\b|\bNS\b", food.name), food
        assert 0 <= figures["energy_kcal"] <= 905, food
        assert sum(figures.get(name, 0) for name in ("protein_g", "carbohydrate_g", "fat_g")) <= 105, food
        assert all(portion.grams > 0 for portion in food.portions), food
        assert all(1 < portion.grams < 450 for portion in food.portions if portion.name == "cup"), food
