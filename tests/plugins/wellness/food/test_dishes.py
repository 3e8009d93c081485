import pytest

from coach.plugins.wellness.food.amounts import weigh
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.food.search import match
from coach.plugins.wellness.food.table import food_with_id


def test_a_dish_is_the_sum_of_its_rows_and_says_that_it_is_assumed():
    found = looked_up("2 slices of beans on toast")
    toast, beans = looked_up("66 g white toast"), looked_up("280 g baked beans")
    assert found["energy_kcal"] == pytest.approx(toast["energy_kcal"] + beans["energy_kcal"], abs=0.5)
    assert found["match"] == "Toast + beans (a typical recipe), 2 × slice (taken as 346 g)"


def test_each_sugar_counts_and_milk_in_tea_is_a_splash():
    milky, sweet = (looked_up(f"a mug of tea with milk and {sugar}") for sugar in ("one sugar", "2 sugars"))
    assert 30 < milky["energy_kcal"] < 45
    assert sweet["energy_kcal"] - milky["energy_kcal"] == pytest.approx(16, abs=1)


def test_a_weight_is_of_the_food_under_its_toppings_but_of_a_whole_plateful():
    assert weigh(match("cornflakes with milk"), "42 g").words == "42 g, taken as 167 g with the rest"
    assert weigh(match("steak and chips"), "400 g").grams == 400
    assert weigh(match("sausages and mash"), "3") is None


def test_the_id_of_a_dish_or_a_cut_finds_it_again_and_a_broken_one_finds_nothing():
    for said in ("ham and cheese toastie", "porridge with honey", "fish and chips", "carrot sticks"):
        assert food_with_id(match(said).id) == match(said)
    broken = ["dish:", "dish:holder-toast", "dish:holder-toast+x", "dish:dish:+side-rice", "ndb:08120/x"]
    assert not any(map(food_with_id, [*broken, "dish:holder-toast" + "+filling-jam" * 9]))
