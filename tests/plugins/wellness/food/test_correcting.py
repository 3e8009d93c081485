import pytest

from coach.errors import InputError
from coach.plugins.wellness.food.captions import amount_said, occasion_said
from coach.plugins.wellness.food.correcting import corrected_food
from coach.plugins.wellness.food.lookup import looked_up, weighed
from coach.plugins.wellness.food.table import Food, Portion
from tests.coaching import entry

BAR = Food("off:1", "Acme Crunch", {"energy_kcal": 500, "protein_g": 20}, (Portion("serving", 40),))
PIKELET = entry("food", name="pikelet", amount="1", energy_kcal=100, protein_g=3, estimated=True)
BANANA = entry("food", name="Banana", **looked_up("banana", "1"))


@pytest.mark.parametrize(
    ("old", "changes"),
    [
        (PIKELET, {"amount": "3"}),
        (PIKELET, {"amount": "three pikelets"}),
        (PIKELET.changed(amount=None), {"amount": "3"}),
        (PIKELET.changed(amount=None), {"amount": "3 bowls"}),
        (PIKELET.changed(name="1 pikelet", amount=None), {"name": "3 pikelets"}),
        (PIKELET.changed(amount="50 g"), {"amount": "0.15 kg"}),
        (corrected_food(BANANA, {"energy_kcal": 100}), {"amount": "3"}),
        (BANANA.changed(energy_kcal=100, food_id=None, match=None, grams=None), {"amount": "3 bananas"}),
    ],
)
def test_three_times_the_amount_is_three_times_the_figures(old, changes):
    new = corrected_food(old, changes)
    assert (new.energy_kcal, new.protein_g) == pytest.approx((300, 3 * old.protein_g), abs=0.2)
    assert new.estimated == old.estimated


@pytest.mark.parametrize("old", [BANANA, entry("food", name="Banana", amount="1", energy_kcal=99)])
def test_another_food_has_its_own_figures(old):
    assert corrected_food(old, {"name": "Apple"}).energy_kcal == looked_up("apple", "1")["energy_kcal"]


@pytest.mark.parametrize(("old", "name"), [(PIKELET, "Pikelets"), (PIKELET, "warm pikelet"), (BANANA, "bananas")])
def test_another_spelling_keeps_the_figures(old, name):
    assert corrected_food(old, {"name": name}) == old.changed(name=name)


@pytest.mark.parametrize(("old", "changes"), [(BANANA, {"name": "Zorblat"}), (PIKELET, {"amount": "150 g"})])
def test_figures_that_cannot_follow_are_asked_for(old, changes):
    with pytest.raises(InputError, match="figures too"):
        corrected_food(old, changes)
    new = corrected_food(old, changes | {"energy_kcal": 250})
    assert (new.energy_kcal, new.protein_g, new.match) == (250, None, None)


def test_a_product_goes_to_any_amount_and_back():
    food = entry("food", name=BAR.name, **weighed(BAR, ""))
    for amount, kcal in (
        ("2 servings", 400),
        ("1 serving", 200),
        ("500 ml", 2500),
        ("2 bars", 400),
        ("60 g", 300),
        ("1", 200),
    ):
        food = corrected_food(food, {"amount": amount})
        assert food.energy_kcal == kcal
    released = food.changed(**weighed(BAR, "2 servings") | {"serving_g": None})
    assert corrected_food(released, {"amount": "1 serving"}).energy_kcal == 200


@pytest.mark.parametrize(
    ("message", "amount", "occasion"),
    [
        ("I had two of these for dinner", "2 servings", (0, "dinner")),
        ("Yesterday at lunch I ate half of this.", "0.5 servings", (1, "lunch")),
        ("drank 500 ml of it", "500 ml", (0, None)),
        ("2 bars as a snack", "2 bars", (0, "snack")),
        ("Can I have this?", "", (0, None)),
        ("I ran 10 km. Is this good for lunch or dinner?", "", (0, None)),
    ],
)
def test_the_words_beside_a_photo_give_its_amount_and_meal(message, amount, occasion):
    assert (amount_said(message), occasion_said(message)) == (amount, occasion)


def test_a_longer_or_shorter_name_may_be_another_food():
    cake = entry("food", name="Carrot cake", amount="100 g", energy_kcal=400, estimated=True)
    assert corrected_food(cake, {"name": "Carrot"}).energy_kcal == looked_up("carrot", "100 g")["energy_kcal"]


def test_protein_alone_does_not_settle_an_amount_that_cannot_be_scaled():
    with pytest.raises(InputError, match="figures too"):
        corrected_food(PIKELET, {"amount": "150 g", "protein_g": 9})


def released(name, amount, food_id, grams, kcal):
    """An entry as the first release stored it, from a row that the table no longer has."""
    figures = {"energy_kcal": kcal, "grams": grams, "match": f"{name}, NFS (USDA), {amount} ({grams} g)"}
    return entry("food", name=name, amount=amount, food_id=food_id, **figures)


@pytest.mark.parametrize(
    ("old", "amount", "kcal", "portion"),
    [
        (released("banana", "1", "ndb:09040", 118, 105), "3", 315, "3 × piece (354 g)"),
        (released("banana", "1", "ndb:09040", 118, 105), "59 g", 52.5, "59 g"),
        (released("toast", "2 slices", "fndds:bread-white-toasted", 44, 130), "3 slices", 195, "3 × slice (66 g)"),
        (released("chicken curry", None, "fndds:chicken-curry", 200, 220), "2 servings", 440, "2 × serving (400 g)"),
        (released("rice", "100 g", "fndds:rice-cooked-nfs", 100, 130), "1 cup", 205.4, "1 × cup (158 g)"),
    ],
)
def test_an_entry_whose_row_has_gone_is_resized_from_its_own_figures(old, amount, kcal, portion):
    new = corrected_food(old, {"amount": amount, "food_id": old.food_id})
    assert (new.energy_kcal, new.match) == (kcal, f"{old.name} (USDA), {portion}")


def test_an_entry_whose_row_has_gone_can_be_respelt_or_become_another_food():
    old = released("banana", "100 g", "ndb:09040", 100, 89)
    assert corrected_food(old, {"name": "Bananas"}).energy_kcal == 89
    assert corrected_food(old, {"name": "banana bread"}).energy_kcal == looked_up("100 g banana bread")["energy_kcal"]
