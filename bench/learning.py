"""Simulated people, on whom the expenditure estimate and "what goes with what" are measured.

python -m bench.learning [FIRST_SEED] [PEOPLE]
"""

import datetime as dt
import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from statistics import fmean, median, quantiles

from coach.plugins.wellness.calculators.expenditure import Estimate, by_formula, estimate, resting
from coach.plugins.wellness.journal.patterns import findings
from coach.plugins.wellness.records.balance import WINDOW
from coach.plugins.wellness.records.entries import Entry, Meal
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.series import balance_of, intake_of

MONDAY = dt.date(2025, 6, 2)
_MEALS: dict[Meal, float] = {"breakfast": 0.22, "lunch": 0.3, "snack": 0.1, "dinner": 0.38}


@dataclass(frozen=True)
class Habits:
    days: int = 56
    surplus: tuple[float, float] = (-600, 100)
    """The range of their mean intake, less their expenditure."""
    names_meals: bool = True
    weighs_weekly: bool = False
    gap: range = range(0)
    """Days with no record at all, on which they eat 500 kcal more."""
    cut_half_way: float = 0
    water_kg: float = 0.5
    logs_share: float = 1


HABITS = {
    "Eight weeks": Habits(),
    "Four weeks": Habits(days=28),
    "Three weeks": Habits(days=21),
    "Day totals, with no meals named": Habits(names_meals=False),
    "Weekly weigh-ins": Habits(weighs_weekly=True),
    "An unrecorded fortnight of eating more": Habits(gap=range(21, 35)),
    "700 kcal less from half-way": Habits(surplus=(0, 200), cut_half_way=700),
    "Gaining": Habits(surplus=(200, 500)),
    "Water swings of 0.8 kg": Habits(water_kg=0.8),
    "A tenth of all food never logged": Habits(logs_share=0.9),
}


def spells(chance: Random, kept: float) -> Iterator[float]:
    """Noise with a standard deviation of 1, of which each day keeps a share of the last."""
    value = chance.gauss()
    while True:
        yield value
        value = kept * value + math.sqrt(1 - kept**2) * chance.gauss()


def dieter(seed: int, habits: Habits) -> tuple[Estimate, float, float]:
    """The estimate, the formula's figure and the true expenditure, on the morning after their last day."""
    chance = Random(seed)
    is_male = chance.random() < 0.5
    start = kg = chance.uniform(70, 110) if is_male else chance.uniform(58, 95)
    profile = Profile().changed(
        age=chance.randint(22, 60),
        sex="male" if is_male else "female",
        height_cm=chance.gauss(177 if is_male else 164, 6),
        weight_kg=kg,
        activity=chance.choice(["light", "moderate"]),
    )
    burns = max(by_formula(profile) + chance.gauss(0, 250), 1.1 * resting(profile)[0])
    usual = max(1_200, burns + chance.uniform(*habits.surplus))
    today = MONDAY + dt.timedelta(seed % 7)
    water, appetite, entries = spells(chance, 0.7), spells(chance, 0.2), []
    for number in range(habits.days):
        date = today - dt.timedelta(habits.days - number)
        reading = kg + habits.water_kg * next(water) + chance.gauss(0, 0.15)
        if chance.random() < 0.02:
            reading += chance.choice([-10, -9, -3, 3, 9, 10])
        aim = usual - (habits.cut_half_way if number >= habits.days / 2 else 0)
        eaten = aim * max(0.3, (1.1 if date.weekday() > 4 else 0.96) + 0.16 * next(appetite))
        weighs = number % 7 == 0 if habits.weighs_weekly else chance.random() >= 0.3
        if number in habits.gap:
            eaten += 500
        else:
            entries += _logged(date, eaten * habits.logs_share, habits, chance)
            entries += [Entry(kind="weight", date=date, weight_kg=round(reading, 1))] if weighs else []
        kg += (eaten - burns - 22 * (kg - start)) / 7700
    latest = [entry.weight_kg for entry in entries if entry.weight_kg][-1]
    weigh_ins = {id_: entry for id_, entry in enumerate(entries) if entry.weight_kg and today - entry.date <= WINDOW}
    balance = balance_of(weigh_ins, intake_of(dict(enumerate(entries)), today))
    known = profile.changed(weight_kg=latest, balance=balance)
    return estimate(known), by_formula(known), burns + 22 * (kg - start)


def _logged(date: dt.date, eaten: float, habits: Habits, chance: Random) -> list[Entry]:
    """12% of days are not logged, and 8% stop after breakfast or lunch. Nobody marks a day."""
    luck = chance.random()
    if luck < 0.12:
        return []
    shares = {meal: share * chance.uniform(0.6, 1.4) for meal, share in _MEALS.items()}
    if chance.random() < 0.1:
        shares["breakfast"] = 0
    meals = {meal: eaten * share / sum(shares.values()) * chance.gauss(1, 0.1) for meal, share in shares.items()}
    told = list(meals)[: chance.randint(1, 2)] if luck < 0.2 else list(meals)
    return [
        Entry(kind="food", date=date, meal=meal if habits.names_meals else None, energy_kcal=meals[meal])
        for meal in told
        if meals[meal]
    ]


def diarist(seed: int, days: int = 84, effect: str = "") -> list[Entry]:
    """Days up to `MONDAY`. Every measure has its own spells, drift and weekend, and only `effect` links two of them."""
    chance = Random(seed)
    keenness, rest, appetite, spirits = (spells(chance, chance.uniform(0.2, 0.8)) for _ in range(4))
    drifts = [chance.gauss(0, 0.7) for _ in range(4)]
    weekends = [chance.gauss(0.3, 0.8) for _ in range(4)]
    entries, was_late = [], False
    for ago in range(days, 0, -1):
        date = MONDAY - dt.timedelta(ago)
        keen, rested, hungry, happy = (
            next(noise) + drift * (ago / days - 0.5) + weekend * (date.weekday() > 4)
            for noise, drift, weekend in zip((keenness, rest, appetite, spirits), drifts, weekends, strict=True)
        )
        hours = 7 + 0.7 * rested - (0.75 if was_late and effect == "sleep" else 0)
        trains = keen > 0.1
        was_late = trains and chance.random() < (0.2 if date.weekday() > 4 else 0.6)
        kcal = 2_200 + 300 * hungry + (350 if hours < 6.5 and effect == "eating" else 0)
        mood = 3 + 0.7 * happy + (0.7 if trains and effect == "mood" else 0)
        if trains:
            entries.append(Entry(kind="activity", date=date, time=dt.time(20 if was_late else 8), duration_s=2_400))
        if chance.random() < 0.9:
            entries.append(Entry(kind="sleep", date=date, asleep_s=hours * 3600))
        if chance.random() < 0.8:
            entries.append(Entry(kind="mood", date=date, mood=min(5, max(1, round(mood)))))
        entries += _logged(date, kcal, Habits(), chance)
    return entries


def found(entries: list[Entry], weeks_ago: int = 0) -> list[str]:
    return findings(entries, Profile(), MONDAY - dt.timedelta(weeks=weeks_ago))


def main(first: int = 100_000, people: int = 1_000) -> None:
    seeds = range(first, first + people)
    print("| People | Median error | 95th percentile | Worst | Over 250 | Range holds | Formula's median |")
    for name, habits in HABITS.items():
        results = [dieter(seed, habits) for seed in seeds]
        errors = [abs(spent.kcal - true) for spent, _, true in results]
        holds = fmean(spent.low <= true <= spent.high for spent, _, true in results)
        formula = median(abs(kcal - true) for _, kcal, true in results)
        spread = f"{median(errors):.0f} | {quantiles(errors, n=20)[-1]:.0f} | {max(errors):.0f}"
        print(f"| {name} | {spread} | {fmean(error > 250 for error in errors):.1%} | {holds:.0%} | {formula:.0f} |")
    for days in (28, 56, 84):
        print(f"{days} days, no effect: {fmean(bool(found(diarist(seed, days))) for seed in seeds):.1%} see a finding")
    ever = fmean(any(found(entries, ago) for ago in range(10)) for entries in map(diarist, seeds))
    print(f"No effect, at any of the weekly looks in 12 weeks: {ever:.1%}")
    for effect in ("sleep", "eating", "mood"):
        for days in (56, 84):
            shown = (" ".join(found(diarist(seed, days, effect))) for seed in seeds)
            print(f"{days} days, an effect on {effect}: {fmean(effect in text for text in shown):.0%} see it")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
