from random import Random
from typing import get_args

import pytest
from sqlalchemy import update

from coach.plugins.wellness.food.usual import HABIT, habits
from coach.plugins.wellness.goals.standing import read_standing, standings
from coach.plugins.wellness.journal.diary import diary_of, food_day_state, food_day_states, read_diary
from coach.plugins.wellness.plan.week import planned_today, week_of
from coach.plugins.wellness.records.book import Span
from coach.plugins.wellness.records.entries import Meal
from coach.plugins.wellness.records.goals import Goal, GoalMeasure
from coach.plugins.wellness.records.items import Item, monday
from coach.plugins.wellness.records.recipes import Ingredient, Recipe
from coach.store.tables import entries
from tests.coaching import LOSING, TODAY, correct, day, entry, give, profile, put, records, remove


async def test_a_result_is_worked_out_again_after_any_change_to_its_entries_and_no_other(backend, coach):
    runs = []

    def total(found):
        runs.append(found)
        return sum(each.steps for each in found.values())

    async def read(user="local"):
        return await records(coach, user).look(lambda book: book.from_entries(Span(day(-9), day(-1)), total))

    first, second = await give(coach, entry("steps", 1, steps=1), entry("steps", 2, steps=10))
    await give(coach, entry("steps", 1, steps=7), user="ann")
    assert await read() == 11
    await put(coach, "local", [entry("steps", 0, steps=500)])
    assert (await read(), len(runs), await read("ann")) == (11, 1, 7)

    await correct(coach, "local", first, steps=2)
    assert await read() == 12
    done = await records(coach).change(lambda draft: draft.remove(second))
    assert await read() == 2
    await records(coach).drafting(lambda draft: draft.undo(done.change))
    assert await read() == 12
    await correct(coach, "local", second, date=day(-20))
    assert await read() == 2
    await coach.store.database.change(update(entries).where(entries.c.user == "ann").values(user="local"))
    assert (await read(), await read("ann")) == (9, 0)


async def test_what_they_burn_follows_a_weigh_in_and_a_correction_of_an_earlier_day(coach):
    eaten = [entry("food", ago, energy_kcal=2000) for ago in range(1, 30)]
    ids = await give(coach, *eaten, *(entry("weight", ago, weight_kg=80) for ago in range(1, 30, 3)), **LOSING)
    assert (await profile(coach)).balance.kcal == pytest.approx(2000)
    await correct(coach, "local", ids[12], energy_kcal=4000)
    corrected = (await profile(coach)).balance.kcal
    await put(coach, "local", [entry("weight", weight_kg=79)])
    assert (await profile(coach)).balance.kcal > corrected > 2030


def any_entry(chance):
    figures = {
        "food": {"name": chance.choice("ABC"), "meal": chance.choice(get_args(Meal)), "energy_kcal": 700},
        "food_day": {"complete": chance.random() < 0.5},
        "weight": {"weight_kg": chance.randint(78, 82)},
        "waist": {"waist_cm": chance.randint(88, 92)},
        "steps": {"steps": chance.randint(1, 9000)},
        "sleep": {"asleep_s": chance.randint(20_000, 30_000)},
        "activity": {"name": "Run", "duration_s": 1800, "distance_m": chance.randint(3000, 6000)},
        "strength_set": {"name": "Squat", "reps": 5, "load_kg": chance.randint(40, 60)},
    }
    kind = chance.choice(["food"] * 12 + list(figures))
    ago = chance.randrange(chance.choice([8, 90]))
    return entry(kind, ago, source=chance.choice(["", "", "One", "Other"]), **figures[kind])


@pytest.mark.parametrize("seed", range(3))
async def test_today_and_the_diary_show_what_the_whole_journal_gives(coach, seed):
    chance = Random(seed)
    goals = [
        Goal(measure=measure, lift="Squat" if measure == "lift" else None, target=95, by=day(99))
        for measure in get_args(GoalMeasure)
    ]
    ids = await give(coach, *(any_entry(chance) for _ in range(200)), **LOSING)

    def check(book):
        person, journal = book.profile().changed(goals=goals), book.entries(day(-200), TODAY)
        todays = list(book.entries(TODAY, TODAY).values())
        for whole in standings(list(journal.values()), person, TODAY):
            assert read_standing(book, whole.goal, todays, person, TODAY).markdown == whole.markdown
        for date in map(day, range(-12, 1)):
            earlier = {id_: each for id_, each in journal.items() if date - HABIT <= each.date < date}
            diary = read_diary(book, date, person)
            assert diary == diary_of(date, book.entries(date, date), person, habits(earlier, date))
            assert food_day_state(book, diary, TODAY) in (None, food_day_states(journal, {date}, TODAY)[date])

    for _ in range(3):
        await records(coach).look(check)
        await remove(coach, "local", ids.pop())
        await put(coach, "local", [any_entry(chance) for _ in range(10)])


async def test_todays_planned_meal_follows_its_recipe_as_the_plan_does(backend, coach):
    await give(coach, allergies=["peanuts"])
    await put(coach, "local", [Item(date=TODAY, kind="meal", title="Sunday stew")])
    for ingredient, warnings in (("lentils", 0), ("peanuts", 1)):
        recipe = Recipe(kind="recipe", date=TODAY, name="Sunday stew", ingredients=[Ingredient(name=ingredient)])
        await records(coach).change(lambda draft, recipe=recipe: draft.keep(recipe))
        planned = await records(coach).look(lambda book: planned_today(book, TODAY))
        rows, _ = planned.lines(monday(TODAY), await profile(coach), TODAY)
        assert rows == (await week_of(records(coach))).rows and len(rows[0].cautions) == warnings
