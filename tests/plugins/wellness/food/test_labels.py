import random

import pytest

from coach.plugins.wellness.food.labels import read_label


def label(kcal=None, protein=None, carbohydrate=None, fat=None, more=None, **product):
    given = {"energy-kcal": kcal, "proteins": protein, "carbohydrates": carbohydrate, "fat": fat} | (more or {})
    nutriments = {f"{name}_100g": value for name, value in given.items() if value is not None}
    return read_label({"nutriments": nutriments} | product)


@pytest.mark.parametrize(
    ("figures", "kcal", "words"),
    [
        ((1680, 8, 60, 14, {"energy": 401}), 398, "1,680 kcal in 100 g, which does not fit"),
        ((305, 4, 9, 2.3, {"energy": 73}), 72.7, "305 kcal"),
        ((None, 8, 60, 14, {"energy": 401}), 398, "96 kcal"),
        ((160, 8, 60, 14), 398, "160 kcal"),
        ((0, 0, 0, 100), 900, "come to 900 kcal"),
        ((None, 25, 0, 33), 397, "No energy is listed"),
        ((None, 25, None, 33), None, "would add no calories"),
        ((50, None, None, 33), None, "would add no calories"),
    ],
)
def test_energy_that_is_missing_or_does_not_fit_is_said_and_worked_out(figures, kcal, words):
    read = label(*figures)
    assert read.figures.get("energy_kcal") == pytest.approx(kcal) and words in read.doubt


@pytest.mark.parametrize(
    ("figures", "product"),
    [
        ((600, 25, 15, 50), {}),
        ((0.4, 0, 0, 0), {}),
        ((83, 0.1, 2.6, 0, {"alcohol": 13}), {}),
        ((83, 0.1, 2.6, 0), {"categories_tags": ["en:alcoholic-beverages"]}),
        ((222, 0, 0, 0), {}),
        ((160, 0, 66, 0, {"polyols": 66}), {}),
        ((0, 0, 100, 0), {"additives_tags": ["en:e968"]}),
        ((216, 16, 65, 4, {"fiber": 43}), {}),
        ((260, 16, 22, 4, {"fiber": 43}), {}),
        ((100, 0, 6.7, 0), {"serving_size": "1 tbsp (15 g)", "nutrition_data_per": "serving"}),
    ],
)
def test_a_true_label_is_left_alone_though_it_has_alcohol_sweeteners_fibre_or_rounding(figures, product):
    read = label(*figures, **product)
    assert (read.figures["energy_kcal"], read.doubt) == (figures[0], "")


def test_figures_that_cannot_fit_in_100_g_are_left_out():
    read = label(400, 60, 70, 20)
    assert read.figures == {"energy_kcal": 400} and "add up to more" in read.doubt


def test_total_carbohydrate_comes_first():
    assert label(100, more={"carbohydrates-total": 24}).figures["carbohydrate_g"] == 24
    assert label(100, carbohydrate=20, more={"carbohydrates-total": 24}).figures["carbohydrate_g"] == 24


def test_figures_given_only_for_a_serving_are_used():
    read = read_label({"serving_size": "1 bar (40g)", "nutriments": {"energy-kcal_serving": 160, "fat_serving": 0}})
    assert read.figures == {"energy_kcal": 400, "fat_g": 0}


@pytest.mark.parametrize(
    ("product", "serving"),
    [
        ({"serving_size": "2 tbsp (28 g)"}, (28, "g")),
        ({"serving_size": "2 tbsp (28 g)", "serving_quantity": 2}, (28, "g")),
        ({"serving_size": "1/2 cup (125ML)"}, (125, "ml")),
        ({"serving_size": "1 oz (28.5 g)"}, (28.5, "g")),
        ({"serving_size": "1.5 oz"}, (42.5, "g")),
        ({"serving_size": "12 fl. oz"}, (354.9, "ml")),
        ({"serving_size": "2 x 12,5 g"}, (25, "g")),
        ({"serving_size": "un verre de 25 cl"}, (250, "ml")),
        ({"serving_size": "30 g + 125 ml milk"}, (30, "g")),
        ({"serving_size": "1 large egg"}, (None, "g")),
        ({"serving_quantity": "330", "serving_quantity_unit": "ml"}, (330, "ml")),
        ({"serving_quantity": 70, "serving_quantity_unit": "g", "product_quantity_unit": "ml"}, (70, "g")),
        ({"product_quantity_unit": "ml"}, (None, "ml")),
    ],
)
def test_a_serving_is_read_with_its_unit(product, serving):
    read = read_label(product)
    assert (read.serving, read.unit) == serving


def test_whatever_a_volunteer_types_gives_possible_figures():
    dice = random.Random(1)
    values = [None, "", "NaN", "inf", "12", -1, 0, 0.3, 7, 45, 99, 400, 1700, 1e400, 10**400, [], "1/0 g", "9 x 9 oz"]
    names = ["energy-kcal", "energy", "proteins", "carbohydrates", "fat", "fiber", "alcohol", "polyols"]
    for _ in range(3000):
        nutriments = {f"{name}_{per}": dice.choice(values) for name in names for per in ("100g", "serving")}
        sizes = {"serving_size": dice.choice(values), "serving_quantity": dice.choice(values)}
        read = read_label({"nutriments": nutriments} | sizes)
        assert all(0 <= value <= (950 if name == "energy_kcal" else 100) for name, value in read.figures.items())
        assert read.serving is None or 0 < read.serving <= 2000
