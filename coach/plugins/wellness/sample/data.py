"""Eight weeks of generated data for demos: somebody who is losing a little weight and building up to a 10k."""

import datetime as dt
from collections.abc import Iterator
from random import Random

from coach.plugins.wellness.records.entries import NUTRIENTS, Entry, entry
from coach.plugins.wellness.records.goals import Goal
from coach.plugins.wellness.records.items import Item, monday
from coach.plugins.wellness.records.memories import Memory
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.routines import Exercise

WEEKS = 8
_WORKOUT = ("strength", "Full-body strength", "", 40)
# By weekday: kind, title, details, minutes.
_WEEK = {
    0: _WORKOUT,
    1: ("cardio", "Easy run", "At a pace where you can talk.", 30),
    3: _WORKOUT,
    5: ("cardio", "Long run", "Walk breaks are fine.", 50),
    6: ("meal", "Cook lunches for the week", "Lentil and vegetable stew.", None),
}
_LIFTS = {"Goblet squat": 16, "Dumbbell row": 14, "Dumbbell floor press": 20}
_EXERCISES = tuple(Exercise(name=name, sets=3, reps=10) for name in _LIFTS)

TOTAL = "Day's total"
# By meal, its foods: name, amount, kcal, protein.
_MEALS = {
    "breakfast": (("Porridge", "1 bowl", 290, 13), ("Banana", "1", 105, 1)),
    "lunch": (("Lentil stew", "400 g", 420, 24), ("Wholemeal bread", "1 slice", 90, 4)),
}
_DINNERS = ("Bean chilli with rice", "Salmon, potatoes and peas", "Tofu stir-fry with noodles")
_DAYS_BY_MEAL = 7


def sample(today: dt.date) -> tuple[Profile, list[Entry], list[Item]]:
    """A profile, a journal up to lunch today, and two weeks of a plan that has a dinner and a workout today."""
    profile = Profile(
        age=34,
        sex="female",
        height_cm=168,
        activity="light",
        goal="lose fat and run a 10k",
        goals=(Goal(measure="weight", target=66, by=today + dt.timedelta(weeks=16), downwards=True),),
        equipment="dumbbells",
        memories=(Memory(text="This is generated sample data."),),
    )
    chance, days = Random(1), WEEKS * 7
    entries = [each for ago in range(days, 0, -1) for each in _day(today - dt.timedelta(ago), 1 - ago / days, chance)]
    first = today - dt.timedelta(_DAYS_BY_MEAL)
    entries = [
        part for one in entries for part in (_by_meal(one) if one.name == TOTAL and one.date >= first else [one])
    ]
    entries += _until_lunch(today)
    plan = [
        Item.model_validate(
            {"date": start + dt.timedelta(weekday), "by": "nutrition" if item[0] == "meal" else "fitness"}
            | dict(zip(("kind", "title", "details", "minutes"), item, strict=True))
            | {"exercises": _EXERCISES if item == _WORKOUT else ()}
        )
        for start in (monday(today) - dt.timedelta(7), monday(today))
        for weekday, item in _planned(start, today)
    ]
    foods = ("200 g kidney beans", "200 g chopped tomatoes", "180 g cooked rice")
    plan.append(Item(date=today, kind="meal", meal="dinner", title=_DINNERS[0], foods=foods, by="nutrition"))
    return profile, entries, plan


def _until_lunch(date: dt.date) -> list[Entry]:
    return [
        entry(kind="food", date=date, meal=meal, name=name, amount=amount, energy_kcal=kcal, protein_g=protein)
        for meal, foods in _MEALS.items()
        for name, amount, kcal, protein in foods
    ]


def _by_meal(total: Entry) -> list[Entry]:
    """The dinner is what is left of the total."""
    earlier = _until_lunch(total.date)
    kcal, protein = (getattr(total, name) - sum(getattr(food, name) for food in earlier) for name in NUTRIENTS[:2])
    name = _DINNERS[total.date.toordinal() % len(_DINNERS)]
    return [*earlier, total.changed(name=name, meal="dinner", energy_kcal=kcal, protein_g=protein)]


def _planned(start: dt.date, today: dt.date) -> list[tuple[int, tuple[str, str, str, int | None]]]:
    """The items of the week from `start`, by weekday."""
    lacks_workout = start == monday(today) and _WEEK.get(today.weekday()) != _WORKOUT
    return [*_WEEK.items(), *([(today.weekday(), _WORKOUT)] if lacks_workout else [])]


def _day(date: dt.date, along: float, chance: Random) -> Iterator[Entry]:
    """`along` runs from 0 to 1 over the weeks. Some records are missing, as in life."""
    kind, title, _, minutes = _WEEK.get(date.weekday(), ("", "", "", 0))
    trains = kind in ("cardio", "strength") and chance.random() < 0.85
    if chance.random() < 0.6:
        yield Entry(kind="weight", date=date, weight_kg=round(74 - 3 * along + chance.gauss(0, 0.3), 1))
    if chance.random() < 0.93:
        yield Entry(kind="steps", date=date, steps=round(chance.gauss(6500 + 1500 * along + 2500 * trains, 1100)))
        yield Entry(kind="sleep", date=date, asleep_s=round(chance.gauss(6.8 + 0.4 * trains, 0.45) * 60) * 60)
    if chance.random() < 0.7:
        usual_kcal = 2050 if date.weekday() > 4 else 1700  # More at the weekend.
        eaten = round(chance.gauss(usual_kcal, 140), -1)
        yield Entry(kind="food", date=date, name=TOTAL, energy_kcal=eaten, protein_g=round(eaten / 18))
    if chance.random() < 0.7:
        yield Entry(
            kind="mood", date=date, mood=min(5, max(1, round(chance.gauss(3 + 0.7 * along + 0.4 * trains, 0.6))))
        )
    if trains and kind == "cardio" and minutes:
        seconds = round(minutes * (0.6 + 0.4 * along)) * 60
        yield Entry(
            kind="activity",
            date=date,
            name="Run",
            duration_s=seconds,
            distance_m=round(seconds * (2.3 + 0.25 * along), -1),
        )
    elif trains:
        sets = [(name, load + 2 * int(along * 4)) for name, load in _LIFTS.items() for _ in range(3)]
        for number, (name, load) in enumerate(sets):
            length = None if number else 2400
            yield Entry(
                kind="strength_set", date=date, workout=title, name=name, load_kg=load, reps=10, session_s=length
            )
