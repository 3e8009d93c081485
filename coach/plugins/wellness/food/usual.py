"""What a person usually has at a meal, read from their last weeks."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from coach.plugins.wellness.records.counting import left_out
from coach.plugins.wellness.records.entries import Entry, Meal

HABIT = dt.timedelta(weeks=6)
"""How far back a habit is read."""
_MOST_FOODS = 8


@dataclass(frozen=True)
class PastMeal:
    date: dt.date
    meal: str
    foods: Sequence[Entry]
    is_habit: bool = False
    """Whether they have had much the same on another day too."""

    @property
    def names(self) -> frozenset[str]:
        return frozenset((food.name or "").casefold() for food in self.foods)

    @property
    def words(self) -> str:
        return names_in_words(self.foods)


@dataclass(frozen=True)
class Habit:
    """What to offer for a meal that is still empty."""

    day_before: PastMeal | None = None
    usual: PastMeal | None = None


def habits(earlier: Mapping[int, Entry], date: dt.date) -> dict[str, Habit]:
    """By meal, from the entries of the weeks before `date`."""
    foods, found = repeatable(earlier), {}
    for meal in get_args(Meal):
        past = past_meals(foods, meal)
        found[meal] = Habit(next((had for had in past if (date - had.date).days == 1), None), usual_meal(past))
    return found


def names_in_words(foods: Sequence[Entry]) -> str:
    words = ", ".join(dict.fromkeys(food.name for food in foods if food.name))
    return words[:1].upper() + words[1:]


def repeatable(entries: Mapping[int, Entry]) -> dict[int, Entry]:
    """The foods that count and have a name. A day's total is no food."""
    repeats = left_out(list(entries.values()))
    return {
        id_: entry
        for at, (id_, entry) in enumerate(entries.items())
        if entry.kind == "food" and at not in repeats and entry.name and "total" not in entry.name.casefold().split()
    }


def past_meals(foods: Mapping[int, Entry], meal: str) -> list[PastMeal]:
    """The latest comes first. `foods` are `repeatable` ones."""
    days: dict[dt.date, list[Entry]] = defaultdict(list)
    for food in foods.values():
        if food.meal == meal:
            days[food.date].append(food)
    return [PastMeal(date, meal, days[date]) for date in sorted(days, reverse=True)]


def usual_meal(past: Sequence[PastMeal]) -> PastMeal | None:
    """The one that is most like the others. Of two such, the later has the amounts that they take now."""
    if not past:
        return None
    names = [meal.names for meal in past]
    times = Counter(names)
    like = {one: sum(often * len(one & other) / len(one | other) for other, often in times.items()) for one in times}
    likeness = [round(like[one] - 1, 6) for one in names]
    best = past[likeness.index(max(likeness))]
    return PastMeal(best.date, best.meal, best.foods, is_habit=max(likeness) >= 0.5)


def usual_foods(foods: Mapping[int, Entry], meal: str) -> dict[int, str]:
    """By the id of its latest entry, each food with its amount. What they have most often at this meal comes first.

    Foods that were logged with no meal come after those, and the foods of other meals not at all.
    """
    fitting = {id_: food for id_, food in reversed(list(foods.items())) if food.meal in (meal, None)}
    latest: dict[str, int] = {}
    for id_, food in fitting.items():
        latest.setdefault((food.name or "").casefold(), id_)
    occasions = {((food.name or "").casefold(), food.meal, food.date) for food in fitting.values()}
    times = Counter[tuple[str, str | None]]((name, had_at) for name, had_at, _ in occasions)
    ranked = sorted(latest, key=lambda name: (-times[name, meal], -times[name, None]))
    return {latest[name]: _with_amount(foods[latest[name]]) for name in ranked[:_MOST_FOODS]}


def _with_amount(food: Entry) -> str:
    name = food.name or ""
    return f"{name}, {food.amount}" if food.amount and food.amount not in name else name
