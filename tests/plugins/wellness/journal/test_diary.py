import datetime as dt
from zoneinfo import ZoneInfo

from coach.plugins.wellness.food.picker import first_and_rest, hits
from coach.plugins.wellness.food.usual import habits, past_meals, repeatable, usual_foods, usual_meal
from coach.plugins.wellness.journal.diary import diary_of
from coach.plugins.wellness.records.profile import Profile
from tests.coaching import TODAY, day, entry, give, journal


def food(ago, meal, name, kcal=100, **more):
    return entry("food", ago, name=name, meal=meal, energy_kcal=kcal, protein_g=5, **more)


def by_id(*entries):
    return dict(enumerate(sorted(entries, key=lambda entry: entry.date), 1))


def test_the_usual_meal_is_the_habit_with_its_latest_amounts_and_not_the_last_meal():
    habit = [food(ago, "breakfast", name, amount=f"{ago}0 g") for ago in (3, 4, 6) for name in ("oats", "skyr")]
    odd = [food(1, "breakfast", "fry-up"), food(2, "breakfast", "oats"), food(2, "breakfast", "cake")]
    usual = usual_meal(past_meals(by_id(*habit, *odd), "breakfast"))
    assert (usual.words, usual.date, usual.is_habit) == ("Oats, skyr", day(-3), True)
    assert not usual_meal(past_meals(by_id(*odd), "breakfast")).is_habit


def test_suggestions_are_what_is_most_often_had_at_that_meal():
    dinners = [food(1, "dinner", f"Dish {number}") for number in range(12)]
    mornings = [food(ago, "breakfast", "Oats", amount="80 g") for ago in (8, 9)] + [food(2, "breakfast", "Toast")]
    foods = repeatable(by_id(*dinners, *mornings, food(1, None, "Tea"), food(1, None, "Day's total")))
    assert list(usual_foods(foods, "breakfast").values()) == ["Oats, 80 g", "Toast", "Tea"]


def test_a_diarys_meals_add_up_to_its_day_and_leave_out_what_does_not_count():
    twice = food(0, "lunch", "Soup", 300, source="Cronometer"), food(0, "lunch", "Soup", 250, source="MyFitnessPal")
    rest = (
        food(0, "lunch", "Bread", 120),
        food(0, None, "Tea", 20),
        entry("steps", steps=900),
        entry("strength_set", reps=5, workout="Legs"),
    )
    earlier = habits(by_id(food(1, "dinner", "Dal")), TODAY)
    diary = diary_of(TODAY, by_id(*twice, *rest), Profile(kcal_target=1800), earlier)
    totals = {group.title: group.total for group in (*diary.meals, *diary.others) if group.lines}
    assert totals == {
        "Lunch": "420 kcal, 10 g protein",
        "Other food": "20 kcal, 5 g protein",
        "Legs": "",
        "Body and day": "",
    }
    assert diary.eaten.left == "1,360 kcal left"
    assert [group.meal for group in diary.meals if group.day_before] == ["dinner"]


async def test_a_meal_is_copied_once_to_the_day_on_show_and_can_be_undone(coach, client):
    await give(coach, food(3, "lunch", "Dal", 400, note="Ann's"), food(3, "lunch", "Rice"), food(3, "dinner", "Pie"))
    page = await client("local")
    form = {"on": str(day(-3)), "meal": "lunch", "date": str(day(-2))}
    first, second = [(await page.post("/api/journal/copy", json=form)).json() for _ in range(2)]
    assert (first["said"], second["said"]) == ("Added: Dal, Rice.", "That is there already.")
    assert [(new.name, new.note) for new in await journal(coach) if new.date == day(-2)] == [
        ("Dal", None),
        ("Rice", None),
    ]
    html = (await page.get("/api/journal", params={"day": str(day(-2))})).json()["html"]
    assert "500 kcal, 10 g protein" in html and "Copy the day before" in html
    await page.post("/api/records/undo", json={"token": first["undo"]["token"]})
    assert len(await journal(coach)) == 3

    for wrong, said in [
        ({"meal": "snack"}, "no longer"),
        ({"on": "x"}, "which day"),
        ({"date": "2999-01-01"}, "future"),
    ]:
        assert said in (await page.post("/api/journal/copy", json=form | wrong)).json()["detail"]
    for date in ("0001-01-01", "9999-12-31", "soon"):
        assert (await page.get("/api/journal", params={"day": date})).status_code == 200


def test_a_search_takes_a_list_one_food_at_a_time_and_marks_what_to_avoid():
    assert first_and_rest("2 eggs, porridge, 150 g rice") == ("2 eggs", "porridge, 150 g rice")
    for one in ("rice, cooked", "1,5 kg potatoes", "egg,"):
        assert first_and_rest(one) == (one, "")
    careful = Profile(allergies=("nuts",), diet="vegetarian")
    marks = [hits(name, careful)[0].caution for name in ("cashews", "bacon", "banana")]
    assert marks == ["Mind your allergy: cashews.", "Mind your diet: bacon.", ""]


async def test_a_change_is_dated_by_the_browsers_day_and_not_the_servers(backend, coach, client):
    page = await client("local")
    zones = ("Etc/GMT+12", "Pacific/Kiritimati")  # They are 26 hours apart.
    for zone in zones:
        await page.post("/api/journal/weight", json={"weight_kg": "70"}, headers={"x-coach-zone": zone})
    assert [entry.date for entry in await journal(coach)] == [dt.datetime.now(ZoneInfo(zone)).date() for zone in zones]
