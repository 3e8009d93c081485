"""Figures over time from a journal. A day with no record is absent, never a zero."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from statistics import fmean, linear_regression

from coach.plugins.wellness.records.balance import WINDOW, Balance, balance
from coach.plugins.wellness.records.counting import active_seconds, counted
from coach.plugins.wellness.records.entries import SIZES, Entry, last_of_day, sports, today
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.units import LOAD, in_stones
from coach.plugins.wellness.records.whole_days import part_logged
from coach.plugins.wellness.records.wording import count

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
    combine: Callable[[list[float]], float] | None = sum
    """How a day's records make its figure. With None, the last one is the figure."""
    weekly: bool = False
    """Shown as a week's total."""
    grows: bool = False
    """Today's figure is not final."""

    def number(self, value: float) -> str:
        return f"{value:,.{self.digits}f}"


def _hours_asleep(each: Entry) -> float | None:
    return each.asleep_s / 3600 if each.kind == "sleep" and each.asleep_s else None


def _km_run(each: Entry) -> float | None:
    return each.distance_m / 1000 if each.distance_m and "run" in sports(each.name) else None


LONGEST_RUN = Measure("Longest run", "km", _km_run, 1, max)
HIDDEN_WITH_CALORIES = (*SIZES, "intake")
_OF_FOOD = ("intake", "protein")
MEASURES = {
    "weight": Measure("Weight", "kg", lambda each: each.weight_kg if each.kind == "weight" else None, 1, None),
    "sleep": Measure("Sleep", "h", _hours_asleep, 1),
    "steps": Measure("Steps", "steps", lambda each: each.steps if each.kind == "steps" else None, grows=True),
    "active": Measure("Active minutes", "min", None, weekly=True),
    "volume": Measure("Training volume", LOAD, lambda each: each.volume_kg or None, weekly=True),
    "intake": Measure("Intake", "kcal", lambda each: each.energy_kcal if each.kind == "food" else None, grows=True),
    "protein": Measure("Protein", "g", lambda each: each.protein_g, grows=True),
    "water": Measure("Water", "ml", lambda each: each.water_ml, grows=True),
    "waist": Measure("Waist", "cm", lambda each: each.waist_cm, 1, None),
    "mood": Measure("Mood", "of 5", lambda each: each.mood if each.kind == "mood" else None, 1, fmean),
}


@dataclass(frozen=True)
class Series:
    """One measure by day, oldest first, in the person's units."""

    measure: Measure
    unit: str
    days: Days
    estimated: frozenset[date]
    first: date
    """Where the range starts, or the journal if that is later."""
    left_out: frozenset[date] = frozenset()
    """The part-logged days, which are not among `days`."""
    in_stones: bool = False
    """Its figures are pounds, to be shown as stones and pounds."""

    def between(self, first: date, last: date) -> "Series":
        days = {day: value for day, value in self.days.items() if first <= day <= last}
        left_out = frozenset(day for day in self.left_out if first <= day <= last)
        estimated = self.estimated.intersection(days)
        return replace(self, days=days, estimated=estimated, first=max(first, self.first), left_out=left_out)

    def without(self, part_logged: set[date]) -> "Series":
        days = {day: value for day, value in self.days.items() if day not in part_logged}
        left_out = frozenset(part_logged.intersection(self.days))
        return replace(self, days=days, estimated=self.estimated - left_out, left_out=left_out)

    def followed_by(self, later: "Series") -> "Series":
        days, estimated = self.days | later.days, self.estimated | later.estimated
        return replace(self, days=days, estimated=estimated, first=min(self.first, later.first))

    def finished(self, today: date) -> "Series":
        """The series without today's unfinished count, which would drag an average down."""
        return self.between(date.min, today - timedelta(1)) if self.measure.grows else self

    def weeks(self, last: date) -> int:
        return (last - self.first).days // 7 + 1

    def level(self, last: date) -> float:
        """The mean over recorded days or, for a weekly measure, over every week up to `last`, the empty ones too."""
        return sum(self.days.values()) / (self.weeks(last) if self.measure.weekly else len(self.days))

    def average(self, last: date) -> str:
        return f"{self.show(self.level(last))} ({count(len(self.days))})" if self.days else "no record"

    def number(self, value: float) -> str:
        """The figure without its last unit."""
        return in_stones(value).removesuffix(" lb") if self.in_stones else self.measure.number(value)

    def show(self, value: float) -> str:
        return f"{self.number(value)} {self.unit}"


def series(entries: Iterable[Entry], profile: Profile) -> dict[str, Series]:
    """A series for each measure that this person is shown. A day's food is judged by the week on either side of it."""
    kept = counted(entries)
    hidden = HIDDEN_WITH_CALORIES if profile.hide_calories else ()
    found = {name: series_of(measure, kept, profile) for name, measure in MEASURES.items() if name not in hidden}
    partial = part_logged(kept, today(profile))
    return found | {name: found[name].without(partial) for name in _OF_FOOD if name in found}


def intake_of(foods: Mapping[int, Entry], today: date) -> Days:
    """The kcal of the whole days that a balance goes by."""
    kept = counted(foods.values())
    intake = series_of(MEASURES["intake"], kept, Profile()).without(part_logged(kept, today)).finished(today)
    return intake.between(today - WINDOW, today).days


def balance_of(weigh_ins: Mapping[int, Entry], intake: Days) -> Balance | None:
    """What the last weeks' whole days and weigh-ins say that the person burns."""
    return balance(intake, series_of(MEASURES["weight"], counted(weigh_ins.values()), Profile()).days)


def series_of(measure: Measure, kept: Sequence[Entry], profile: Profile) -> Series:
    """One measure's series. `kept` must hold only the entries that count."""
    amounts = map(measure.read, kept) if measure.read else (each / 60 or None for each in active_seconds(kept))
    by_day: dict[date, list[tuple[Entry, float]]] = defaultdict(list)
    for entry, value in zip(kept, amounts, strict=True):
        if value is not None:
            by_day[entry.date].append((entry, value))
    unit, size = profile.unit_for(measure.unit)
    days = {day: _figure(measure, recorded) / size for day, recorded in by_day.items()}
    estimated = frozenset(day for day, recorded in by_day.items() if any(entry.estimated for entry, _ in recorded))
    first = kept[0].date if kept else date.max
    return Series(measure, unit, days, estimated, first, in_stones=profile.is_in_stones(measure.unit))


def _figure(measure: Measure, recorded: Sequence[tuple[Entry, float]]) -> float:
    if measure.combine:
        return measure.combine([value for _, value in recorded])
    return dict(recorded)[last_of_day([entry for entry, _ in recorded])]


def heaviest(title: str) -> Measure:
    return Measure(title, LOAD, lambda each: each.load_kg or None, 1, max)


def lift_series(sets: Sequence[Entry], profile: Profile) -> Series:
    """The heaviest set of each day or, for a lift that never had a load, the longest."""
    name = sets[-1].name or ""
    title = name[:1].upper() + name[1:]
    if any(entry.load_kg for entry in sets):
        return series_of(heaviest(title), sets, profile)
    return series_of(Measure(title, "reps", lambda each: each.reps, 0, max), sets, profile)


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


def weekly_rate(values: Days, last: date, weeks: int = 4) -> float | None:
    """The slope over the weeks to `last`. With under four records or two weeks, it would be chance."""
    recent = {(day - last).days: value for day, value in values.items() if 0 <= (last - day).days < 7 * weeks}
    if len(recent) < 4 or max(recent) - min(recent) < 14:
        return None
    return 7 * linear_regression(list(recent), list(recent.values())).slope


def rate_in_words(rate: float, unit: str, digits: int = 1) -> str:
    """A rate under 1 gets one more digit."""
    if abs(rate) < 1:
        digits += 1
    if not round(rate, digits):
        return "steady"
    return f"{'up' if rate > 0 else 'down'} {abs(rate):,.{digits}f} {unit} a week"
