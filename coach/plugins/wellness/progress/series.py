"""Figures over time from a journal. A day with no record is absent, never a zero."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean, linear_regression

from coach.plugins.wellness.calculators.questions import Inputs, read_goal
from coach.plugins.wellness.calculators.targets import target
from coach.plugins.wellness.journal.counting import active_seconds, counted
from coach.plugins.wellness.journal.entries import Entry
from coach.plugins.wellness.profile.model import KG_PER_LB, Profile

Days = dict[date, float]

WHO_MINUTES = 150
TREND_HALF_LIFE_DAYS = 5


@dataclass(frozen=True)
class Measure:
    title: str
    unit: str
    read: Callable[[Entry], float | None] | None
    """None for the active time, which depends on the day's other entries."""
    digits: int = 0
    combine: Callable[[list[float]], float] = sum
    weekly: bool = False
    """Shown as a week's total."""
    grows: bool = False
    """Today's figure is not final."""

    def unit_for(self, profile: Profile) -> str:
        return "lb" if self.unit == "kg" and profile.units == "imperial" else self.unit

    def number(self, value: float) -> str:
        return f"{value:,.{self.digits}f}"


def _hours_asleep(each: Entry) -> float | None:
    return each.asleep_s / 3600 if each.kind == "sleep" and each.asleep_s else None


MEASURES = {
    "weight": Measure("Weight", "kg", lambda each: each.weight_kg if each.kind == "weight" else None, 1, fmean),
    "sleep": Measure("Sleep", "h", _hours_asleep, 1),
    "steps": Measure("Steps", "steps", lambda each: each.steps if each.kind == "steps" else None, grows=True),
    "active": Measure("Active minutes", "min", None, weekly=True),
    "volume": Measure("Training volume", "kg", lambda each: each.volume_kg or None, weekly=True),
    "intake": Measure("Intake", "kcal", lambda each: each.energy_kcal if each.kind == "food" else None, grows=True),
    "mood": Measure("Mood", "of 5", lambda each: each.mood if each.kind == "mood" else None, 1, fmean),
}


@dataclass(frozen=True)
class Series:
    """One measure by day, oldest first, in the person's units."""

    measure: Measure
    unit: str
    days: Days
    estimated: frozenset[date]

    def between(self, first: date, last: date) -> "Series":
        days = {day: value for day, value in self.days.items() if first <= day <= last}
        return Series(self.measure, self.unit, days, self.estimated.intersection(days))

    def finished(self, today: date) -> "Series":
        """Without today's unfinished count, which would drag an average down."""
        return self.between(date.min, today - timedelta(1)) if self.measure.grows else self

    def level(self, last: date) -> float:
        """The mean over recorded days or, for a weekly measure, over the recorded weeks back from `last`."""
        weeks = {(last - day).days // 7 for day in self.days}
        return sum(self.days.values()) / len(weeks if self.measure.weekly else self.days)

    def average(self, last: date) -> str:
        return f"{self.show(self.level(last))} ({count(len(self.days))})" if self.days else "no record"

    def show(self, value: float) -> str:
        return f"{self.measure.number(value)} {self.unit}"


def series(entries: Iterable[Entry], profile: Profile) -> dict[str, Series]:
    """A series for each measure that this person is shown."""
    kept = counted(entries)
    active = [seconds / 60 or None for seconds in active_seconds(kept)]
    found = {}
    for name, measure in MEASURES.items():
        if profile.hide_calories and name in ("weight", "intake"):
            continue
        values: dict[date, list[float]] = defaultdict(list)
        estimated = set()
        for each, value in zip(kept, map(measure.read, kept) if measure.read else active, strict=True):
            if value is not None:
                values[each.date].append(value)
                if each.estimated:
                    estimated.add(each.date)
        unit = measure.unit_for(profile)
        days = {day: measure.combine(all_) / (KG_PER_LB if unit == "lb" else 1) for day, all_ in values.items()}
        found[name] = Series(measure, unit, days, frozenset(estimated))
    return found


def trend(weights: Days) -> Days:
    """An exponential average that forgets by the days passed, so that it starts afresh after a long break."""
    if len(weights) < 3:
        return {}
    smooth: Days = {}
    total = mass = 0.0
    before = min(weights)
    for day, weight in weights.items():
        kept = 0.5 ** ((day - before).days / TREND_HALF_LIFE_DAYS)
        total, mass, before = total * kept + weight, mass * kept + 1, day
        smooth[day] = total / mass
    return smooth


def weekly_rate(weights: Days, last: date) -> float | None:
    """The slope over the four weeks to `last`. With under four weigh-ins or two weeks, it would be water."""
    recent = {(day - last).days: weight for day, weight in weights.items() if 0 <= (last - day).days < 28}
    if len(recent) < 4 or max(recent) - min(recent) < 14:
        return None
    return 7 * linear_regression(list(recent), list(recent.values())).slope


def rate_in_words(rate: float, unit: str) -> str:
    return "steady" if abs(rate) < 0.05 else f"{'up' if rate > 0 else 'down'} {abs(rate):.1f} {unit} a week"


def calorie_target(profile: Profile) -> tuple[float, float] | None:
    """The lowest and highest kcal a day for the person's goal, if they have one and the calculator gives them."""
    found = target("calories", profile, Inputs())
    kcal = found.figures.get("target_kcal", found.figures.get("daily_kcal"))
    return (
        (min(kcal), max(kcal))
        if isinstance(kcal, list) and read_goal(profile.goal or "") and not found.refused
        else None
    )


def span(ends: tuple[float, float]) -> str:
    return " to ".join(dict.fromkeys(f"{end:,.0f}" for end in ends))


def count(number: int, noun: str = "day") -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
