import pytest

from coach import InputError
from coach.plugins.wellness.claims import claims
from coach.plugins.wellness.food.correcting import corrected_food
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.food.picker import hits
from coach.plugins.wellness.journal.offering import read_clauses
from coach.plugins.wellness.journal.reports import clauses_of
from coach.plugins.wellness.plan.entries import as_entries, checked_text
from coach.plugins.wellness.plan.shopping import shopping_list
from coach.plugins.wellness.recipes.writing import AS_COOKED, read_lines, recipe_of
from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import Recipe
from coach.plugins.wellness.safety.cautions import cautions
from coach.plugins.wellness.safety.recipes import cautions_for
from tests.coaching import TODAY, entry


def recipe(name, servings, lines, own=None, known=(), grams=None):
    return recipe_of(name, servings, read_lines(lines), own or {}, known, TODAY, grams)


def food(name, amount, kcal, **more):
    return Recipe(kind="recipe", name=name, date=TODAY, amount=amount, figures={"energy_kcal": kcal}, **more)


def kcal(line):
    return looked_up(line)["energy_kcal"]


CHILLI = "800 g zorblat = 1200 kcal, 80 g protein\n2 tins quux = 300 kcal\n50 g peanut butter = 100 kcal"
OWN = {
    1: recipe("Sunday chilli", 4, CHILLI, grams=250),
    2: food("Mum's flapjack", "2 squares", 500, grams=100, contents="oats, lard"),
    3: food("Zorb milk", "250 ml", 120),
    4: food("3 bean stew", "1 serving", 333),
    5: food("Rice and beans", "1 plate", 610),
    6: food("Apple", "100 g", 1000 / 10),
}


def test_a_recipes_figures_are_its_ingredients_for_one_serving():
    lines = "For the base:\n- 400 g tofu\n2. 200 g onion, finely chopped\n\n1 cup (100 g) sliced carrots\nSalt to taste"
    stew = recipe("Stew", 2, lines)
    assert stew.figures["energy_kcal"] == pytest.approx(
        sum(map(kcal, ["400 g tofu", "200 g onion", "100 g carrots"])) / 2
    )
    assert (stew.weight, stew.estimated, stew.lacking) == (350, False, [])
    unsure = recipe("Stew", 1, "100 g tofu\n1 tin zorblat\nflour")
    assert (unsure.figures["energy_kcal"], unsure.estimated, unsure.weight) == (kcal("100 g tofu"), True, None)
    assert unsure.lacking == ["1 tin zorblat", "flour"]
    staples = recipe("Rice", 1, "100 g rice\n100 g dry rice\n100 g cooked rice\n100 g tomatoes\n100 g milk")
    assert [part.match.endswith(AS_COOKED) for part in staples.ingredients] == [True, False, False, False, False]


@pytest.mark.parametrize(
    ("line", "plain", "estimated"),
    [
        ("2-4 eggs, beaten", "3 eggs", False),
        ("(optional) 1 tablespoon/~14 grams unsalted butter", "14 g butter", False),
        ("2 garlic cloves (crushed)", "2 cloves garlic", False),
        ("1 medium-sized carrot", "1 medium carrot", False),
        ("100 g butter or zorblat", "100 g butter", True),
    ],
)
def test_a_line_is_read_as_a_cook_writes_it(line, plain, estimated):
    (part,) = recipe("Stew", 1, line).ingredients
    assert (part.figures["energy_kcal"], part.estimated) == (pytest.approx(kcal(plain), rel=0.05), estimated)


def test_a_line_keeps_its_stated_figures_and_they_follow_its_amount():
    again = recipe("Sunday chilli", 4, "400 g zorblat\n2 tins quux", OWN, OWN[1].ingredients)
    assert [part.figures["energy_kcal"] for part in again.ingredients] == [600, 300]


@pytest.mark.parametrize(
    ("servings", "lines", "error"),
    [(0, "1 egg", "Servings"), (1, "", "at least one"), (1, "1 egg\n" * 61, "at most 60"), (1, "x" * 301, "too long")],
    ids=["servings", "none", "many", "long"],
)
def test_an_impossible_recipe_is_refused_with_the_cause(servings, lines, error):
    with pytest.raises(InputError, match=error):
        recipe("Stew", servings, lines)


@pytest.mark.parametrize(
    ("line", "energy"),
    [
        ("Sunday chilli", 400),
        ("2 servings of my sunday chili", 800),
        ("a bowl of leftover Sunday chilli", 400),
        ("half a portion of Sunday chilli", 200),
        ("500 g Sunday chilli", 800),
        ("900 servings Sunday chilli", None),
        ("3 tbsp Sunday chilli", None),
        ("1 square of mums flapjack", 250),
        ("3 Mum’s flapjacks", 750),
        ("20 g mum's flapjack", 100),
        ("1 l zorb milk", 480),
        ("3 bean stew", 333),
        ("2 servings 3 bean stew", 666),
        ("250 g apples", 250),
    ],
)
def test_an_amount_of_ones_own_is_worked_out(line, energy):
    assert (looked_up(line, own=OWN) or {}).get("energy_kcal") == energy


def test_ones_own_come_first_and_hijack_no_food_that_shares_a_word():
    for line in ("100 g chilli", "100 g milk", "100 g rice", "100 g apple pie", "100 g beans"):
        assert looked_up(line, own=OWN) == looked_up(line)
    assert looked_up("1 apple", own=OWN)["energy_kcal"] == looked_up("1 apple")["grams"]
    first, *others = hits("2 servings chil", Profile(), OWN)
    assert (first.food.id, first.amount, first.per) == ("own:1", "2 servings", "serving")
    assert first.figures == "400 kcal, 20 g protein · your recipe"
    assert others == hits("2 servings chil", Profile())
    assert hits("3 bean", Profile(), OWN)[0].amount == "1 serving"
    assert "kcal" not in hits("chilli", Profile(hide_calories=True), OWN)[0].figures


def test_a_past_entry_is_resized_by_its_own_figures_and_can_become_another_food():
    eaten, edited = (
        entry("food", **looked_up("2 servings Sunday chilli", own=OWN)),
        OWN | {1: food("Sunday chilli", "1", 9)},
    )
    for amount, energy in {"1 serving": 400, "3 bowls": 1200, "125 g": 200}.items():
        resized = corrected_food(eaten, {"amount": amount}, edited)
        assert (resized.energy_kcal, resized.match) == (energy, f"Sunday chilli (your own), {amount}")
        assert corrected_food(resized, {"amount": "2 servings"}, {}) == eaten
    assert corrected_food(eaten, {"name": "3 bean stew"}, OWN).energy_kcal == 666
    rice = entry("food", name="rice", **looked_up("rice", "125 g"))
    assert corrected_food(rice, {"food_id": "own:1"}, OWN).energy_kcal == 200
    assert corrected_food(eaten, {"name": "rice", "amount": "125 g"}, OWN) == rice


def test_code_reads_ones_own_names_whole():
    def read(message):
        entries, _ = read_clauses([clause for clause in clauses_of(message, OWN) if clause.subject], TODAY, OWN)
        return [(eaten.name, eaten.energy_kcal, eaten.meal, (TODAY - eaten.date).days) for eaten in entries]

    assert read("Had 2 servings of my Sunday chilli for lunch") == [("Sunday chilli", 800, "lunch", 0)]
    assert read("Yesterday I had rice and beans and Mum's flapjack") == [
        ("Rice and beans", 610, None, 1),
        ("Mum's flapjack", 500, None, 1),
    ]
    assert not read("Is Sunday chilli healthy?")


def test_a_plan_logs_a_recipe_whole_and_shops_for_its_ingredients():
    own = OWN | {7: recipe("Burrito", 2, "2 tortillas\n1 serving Sunday chilli", OWN)}
    dinner = Item(
        date=TODAY, kind="meal", title="Dinner", foods=["2 servings Sunday chilli", "100 g zorblat", "1 apple"]
    )
    lunch = Item(date=TODAY, kind="meal", title="Burrito", kcal=1)
    assert as_entries(1, dinner, TODAY, own)[0].energy_kcal == 800
    assert [eaten.food_id for eaten in as_entries(2, lunch, TODAY, own)] == ["own:7"]
    assert {thing.name: thing.amount for thing in shopping_list({1: dinner, 2: lunch}, own)} == {
        "Apple": "1",
        "Peanut butter": "31.25 g",
        "Quux": "2 cans",
        "Tortillas": "1",
        "Zorblat": "600 g",
    }


def test_the_checks_go_by_the_ingredients_and_not_by_the_name():
    profile = Profile(allergies=["peanuts"], diet="vegetarian")
    own = OWN | {7: recipe("Burrito", 2, "1 serving Sunday chilli", OWN), 8: recipe("Beef-style stew", 1, "90 g tofu")}

    def found(id_, among):
        return [food for caution in cautions_for([id_], among, profile) for food in caution.found]

    assert [found(id_, own) for id_ in (1, 2, 7, 8)] == [["peanut"], ["lard"], ["peanut"], []]
    assert found(7, {7: own[7]}) == ["peanut"]  # The chilli has been deleted.
    assert found(7, own | {1: recipe("Sunday chilli", 1, "1 serving burrito\n90 g ham", own)}) != []  # A circle ends.
    meals = [Item(date=TODAY, kind="meal", title=title) for title in ("Beef-style stew", "Sunday chilli with rice")]
    assert [[one.kind for one in cautions(checked_text([meal], own), profile)] for meal in meals] == [[], ["allergy"]]


@pytest.mark.parametrize(
    ("reply", "places"),
    [
        ("I've saved your Sunday chilli recipe.", {"recipes"}),
        ("I've added it to your recipes.", {"recipes"}),
        ("Your recipe has been saved.", {"recipes"}),
        ("I've saved the recipe and logged two servings.", {"recipes", "journal"}),
        ("I've logged your saved recipe.", {"journal"}),
        ("I've saved that recipe to your plan.", {"plan"}),
        ("I've saved that you like this recipe.", {"anywhere"}),
        ("Shall I save this recipe?", set()),
    ],
)
def test_a_claim_to_have_saved_a_recipe_is_told_from_others(reply, places):
    assert claims(reply) == places
