import pytest
from hypothesis import given
from hypothesis import strategies as st

from coach.plugins.wellness.food.amounts import Serving, split_amount, weigh
from coach.plugins.wellness.food.search import match
from coach.plugins.wellness.food.table import Food, Portion

LOAF = Food("ndb:0", "Loaf", {}, (Portion("slice", 28), Portion("cup", 240)))
UNMEASURED = Food("ndb:1", "Unmeasured", {}, ())
BITS = ["1", "0", "2.5", "1/0", "½", "-", ",", ".", "x", "a", "and", "half", "of", "g", "cup", "slices", "(", ")", " "]
AMOUNTS = st.lists(st.sampled_from(BITS), max_size=8).map("".join) | st.text()


@pytest.mark.parametrize(
    ("amount", "grams"),
    [
        *[("150 g", 150), ("0.2kg", 200), ("3 oz", 85), ("1,000 grams", 1000), ("2 x 150g", 300), ("about 40g", 40)],
        *[("half a cup", 120), ("1/2 cup", 120), ("1,5 cups", 360), ("1 1/2 cups", 360), ("one and a half cups", 360)],
        *[("1½ tbsp", 22.5), ("250 ml", 253.6), ("1 pint", 576.2), ("1 can (400 g)", 400), ("0,250 kg", 250)],
        *[
            ("", 28),
            ("a", 28),
            ("two", 56),
            ("2 Slices", 56),
            ("x2", 56),
            ("a couple of slices", 56),
            ("1 serving", 28),
        ],
    ],
)
def test_an_amount_is_read_however_it_is_written(amount, grams):
    assert weigh(LOAF, amount).grams == pytest.approx(grams, abs=0.1)


@pytest.mark.parametrize(
    "amount",
    ["0", "-2", "-150 g", "6 kg", "1/0", "nan", "1e3 g", "2-3", "2 3", "some", "a can", "2 cans (400 g)", "9" * 999],
)
def test_an_unknowable_or_absurd_amount_has_no_weight(amount):
    assert weigh(LOAF, amount) is None


def test_a_food_without_portions_can_only_be_weighed():
    assert [weigh(UNMEASURED, each) for each in ("", "1", "a cup", "80 g")] == [None, None, None, Serving(80, "80 g")]


@pytest.mark.parametrize(
    ("amount", "food", "least", "most"),
    [
        ("2", "eggs", 88, 110),
        ("10", "almonds", 10, 15),
        ("5", "strawberries", 50, 100),
        ("10", "grapes", 40, 80),
        ("3", "fish fingers", 70, 100),
        ("3", "dried apricots", 18, 30),
        ("1 large", "banana", 130, 160),
        ("2", "coffees", 400, 750),
        ("an", "espresso", 25, 60),
        ("a can", "coke", 330, 380),
        ("a glass", "red wine", 125, 180),
        ("", "olive oil", 4, 15),
        ("2", "waters", 400, 750),
        ("", "pesto", 10, 30),
        ("", "mustard", 4, 15),
        ("half a", "watermelon", 1000, 3000),
        ("1", "tomato", 80, 150),
        ("", "avocado", 120, 200),
        ("1", "popcorn", 20, 60),
        ("a packet", "crisps", 25, 40),
        ("a small bowl", "rice", 120, 180),
        ("2 thick slices", "bread", 70, 100),
        ("100 ml", "double cream", 95, 105),
        ("1 tbsp", "soy sauce", 14, 19),
        ("3", "carrot sticks", 20, 40),
        ("5", "pineapple chunks", 50, 100),
        ("1 heaped tsp", "sugar", 5, 8),
        ("a double", "whisky", 50, 90),
        ("half a", "roast chicken", 300, 500),
    ],
)
def test_a_count_means_the_natural_piece(amount, food, least, most):
    assert least <= weigh(match(food), amount).grams <= most


def test_a_count_of_what_has_no_pieces_is_not_taken_for_cups():
    for amount, food in (("10", "peas"), ("1", "butternut squash"), ("1", "chicken"), ("1", "pumpkin"), ("1", "pizza")):
        assert weigh(match(food), amount) is None


def test_the_words_show_the_weight_and_any_size_that_was_assumed():
    assert weigh(LOAF, "2 slices").words == "2 × slice (56 g)"
    assert weigh(LOAF, "a bowl").words == "1 × bowl (taken as 300 ml, 304 g)"
    assert weigh(LOAF, "a large slice").words == "1 × large slice (taken as 35 g)"
    assert weigh(match("crumpets"), "2").words == "2 × crumpet (taken as 96 g)"


@pytest.mark.parametrize(
    ("line", "amount", "food"),
    [
        ("2 slices of wholemeal toast", "2 slices", "wholemeal toast"),
        ("an apple", "an", "apple"),
        ("half an avocado", "half an", "avocado"),
        ("1 large egg", "1 large", "egg"),
        ("2 grapes", "2", "grapes"),
        ("chicken 150g", "150g", "chicken"),
        ("rice (1 cup)", "1 cup", "rice"),
        ("40g packet of crisps", "1 packet (40g)", "crisps"),
        ("2 strips of bacon", "2 strips", "bacon"),
        ("a strip steak", "a", "strip steak"),
        ("a big mac", "a", "big mac"),
        ("bowl of soup", "bowl", "soup"),
        *[(each, "", each) for each in ("porridge", "2% milk", "pound cake", "half and half", "anchovies", "")],
    ],
)
def test_a_line_splits_into_its_amount_and_its_food(line, amount, food):
    assert split_amount(line) == (amount, food)


@given(AMOUNTS)
def test_any_amount_weighs_something_possible_or_nothing(amount):
    serving = weigh(LOAF, amount)
    assert serving is None or 0 < serving.grams <= 5000


@given(st.integers(1, 20), st.sampled_from(["g", "oz", "ml", "tbsp", "cups", "slices"]), st.booleans())
def test_an_amount_split_from_a_line_weighs_in_proportion(count, unit, leads):
    amount, food = split_amount(f"{count} {unit} of loaf" if leads else f"loaf, {count} {unit}")
    assert food == "loaf"
    assert weigh(LOAF, amount).grams == pytest.approx(count * weigh(LOAF, unit).grams, rel=0.01)


@given(AMOUNTS, st.text(max_size=30))
def test_splitting_invents_no_words(amount, food):
    line = " ".join(f"{amount} {food}".split())
    assert all(part in line for part in split_amount(line))
