"""Which days hold all that was eaten. The person's mark decides, or else the days around it."""

import datetime as dt
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.items import day_name
from coach.plugins.wellness.records.wording import count

KINDS = ("food", "food_day")
"""The entries that a day is judged by."""
NEAR = dt.timedelta(days=7)
"""How far on either side a day's neighbours lie."""
_LEAST_KCAL = 800
_USUAL_KCAL = 1_600
"""Stands in for their usual day while fewer than two neighbours show it."""
_SHARE = 0.6
_SHARE_WITHOUT_DINNER = 0.8
_MOST_NAMED = 7


@dataclass(frozen=True)
class _Day:
    kcal: float
    meals: frozenset[str | None]

    @property
    def has_three_meals(self) -> bool:
        return self.meals >= {"breakfast", "lunch", "dinner"}

    @property
    def lacks_dinner(self) -> bool:
        """A food with no meal named may be the dinner."""
        return self.meals.isdisjoint({"dinner", None})


def day_marks(entries: Iterable[Entry]) -> dict[dt.date, bool]:
    """For each day that the person has marked, whether it is complete."""
    return {entry.date: bool(entry.complete) for entry in entries if entry.kind == "food_day"}


def part_logged(kept: Sequence[Entry], today: dt.date) -> set[dt.date]:
    """The days before today whose food is left out of averages. `kept` must hold only the entries that count."""
    foods: dict[dt.date, list[Entry]] = defaultdict(list)
    for entry in kept:
        if entry.kind == "food" and entry.date < today:
            foods[entry.date].append(entry)
    marks = day_marks(kept)
    days = {date: _totalled(eaten) for date, eaten in foods.items()}
    yardsticks = {
        date: day.kcal
        for date, day in days.items()
        if marks.get(date, day.kcal >= _LEAST_KCAL and not day.lacks_dinner)
    }
    return {date for date, day in days.items() if not marks.get(date, _looks_whole(day, _usual(date, yardsticks)))}


def speaks_for_itself(kept: Sequence[Entry]) -> bool:
    """Whether the one day of these counted entries is judged alike whatever the days around it hold."""
    return bool(day_marks(kept)) or _looks_whole(_totalled([entry for entry in kept if entry.kind == "food"]), math.inf)


def left_out_in_words(days: Iterable[dt.date]) -> str:
    """One sentence that names these days, or nothing."""
    dates = sorted(days)
    if not dates:
        return ""
    names = ", ".join(map(day_name, dates[-_MOST_NAMED:]))
    earlier = f", and {count(len(dates) - _MOST_NAMED, 'earlier day')}" if len(dates) > _MOST_NAMED else ""
    return f"Left out as part-logged: {names}{earlier}."


def _totalled(foods: Sequence[Entry]) -> _Day:
    known = [food for food in foods if food.energy_kcal is not None]
    return _Day(sum(food.energy_kcal or 0 for food in known), frozenset(food.meal for food in known))


def _usual(date: dt.date, yardsticks: Mapping[dt.date, float]) -> float:
    around = (date + dt.timedelta(ahead) for ahead in range(-NEAR.days, NEAR.days + 1) if ahead)
    near = [yardsticks[other] for other in around if other in yardsticks]
    return median(near) if len(near) > 1 else _USUAL_KCAL


def _looks_whole(day: _Day, usual: float) -> bool:
    if day.has_three_meals or not day.meals:  # With no calories at all, there is nothing to judge by.
        return True
    share = _SHARE_WITHOUT_DINNER if day.lacks_dinner else _SHARE
    return day.kcal >= max(_LEAST_KCAL, share * usual)
