"""The journal as tables that the Coder can query."""

import asyncio
import datetime as dt
from collections.abc import Collection, Iterable
from itertools import groupby
from statistics import fmean

from coach.engine import Turn
from coach.kit.sheets import Table, Value
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.records.counting import active_seconds, counted
from coach.plugins.wellness.records.entries import NUTRIENTS, Entry, last_of_day, today
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.whole_days import part_logged


async def journal_tables(turn: Turn, taken: Collection[str]) -> list[Table]:
    """The person's journal, if models may see it, under names that are not `taken`."""
    person = turn.state(Person)
    if not (person.remembered and person.shared):
        return []
    entries = (await person.records.entries()).values()
    source = "sample journal" if person.records.is_sample else "journal"
    about = f"From the person's {source}. Today is {today(person.profile)}."
    return await asyncio.to_thread(_tables, entries, about, taken, person.profile)


def _total(amounts: Iterable[float | None], per: float = 1) -> float | None:
    known = [amount for amount in amounts if amount is not None]
    return round(sum(known) / per, 3) if known else None


def _mean(amounts: Iterable[float | None]) -> float | None:
    known = [amount for amount in amounts if amount is not None]
    return round(fmean(known), 3) if known else None


def _measured(day: list[Entry], name: str) -> float | None:
    measured = [entry for entry in day if getattr(entry, name)]
    return float(getattr(last_of_day(measured), name)) if measured else None


def _latest(entries: Iterable[Entry]) -> str | None:
    return max((f"{entry.time:%H:%M}" for entry in entries if entry.time), default=None)


def _day(date: dt.date, day: list[Entry], is_part_logged: bool) -> dict[str, Value]:
    foods = [] if is_part_logged else [entry for entry in day if entry.kind == "food"]
    sets = [each for each in day if each.kind == "strength_set"]
    steps = [each.steps or 0 for each in day if each.kind == "steps"]
    outings = [each for each in day if each.kind == "activity"]
    return {
        "date": date.isoformat(),
        "weekday": f"{date:%A}",
        "sleep_hours": _total((each.asleep_s for each in day), 3600),
        "steps": sum(steps) if steps else None,
        "weight_kg": _measured(day, "weight_kg"),
        "active_minutes": _total(filter(None, active_seconds(day)), 60),
        "trained": int(bool(outings or sets)),
        "last_workout_time": _latest([*outings, *sets]),
        "last_food_time": _latest(each for each in day if each.kind == "food"),
        "volume_kg": _total(entry.volume_kg for entry in sets),
        "intake_kcal": _total(food.energy_kcal for food in foods),
        **{name: _total(getattr(food, name) for food in foods) for name in NUTRIENTS[1:]},
        "part_logged": int(is_part_logged),
        "water_ml": _total(each.water_ml for each in day),
        "waist_cm": _measured(day, "waist_cm"),
        "mood": _mean(each.mood for each in day),
    }


def _activity(each: Entry) -> dict[str, Value]:
    return {"minutes": _total([each.duration_s], 60), "km": _total([each.distance_m], 1000), "kcal": each.energy_kcal}


def _set(each: Entry) -> dict[str, Value]:
    return {
        "reps": each.reps,
        "load_kg": each.load_kg,
        "seconds": each.duration_s,
        "set_type": each.set_type,
        "rpe": each.rpe,
        "workout": each.workout,
        "volume_kg": each.volume_kg,
    }


def _food(each: Entry) -> dict[str, Value]:
    grams = each.model_dump(include=set(NUTRIENTS[1:]))
    return {"meal": each.meal, "kcal": each.energy_kcal, **grams, "estimated": int(each.estimated)}


_DAY_NOTES = [
    "One row for each day with a record. NULL means not recorded, never zero. Say how many days an answer rests on.",
    "sleep_hours is the night that ended on that morning, so the night after a day is on date(date, '+1 day').",
    "trained is 1 if an activity or a strength set was recorded, else 0. mood runs from 1 to 5.",
    "part_logged is 1 where only some food was logged, so its totals are NULL. Leave those days and today out of "
    "averages of food, and say so.",
    "Times are local, as HH:MM, and a workout's is its start.",
]
_HIDDEN = ("weight_kg", "waist_cm", "intake_kcal", "kcal", "carbohydrate_g", "fat_g")
_DETAILS = {"activities": ("activity", _activity), "sets": ("strength_set", _set), "foods": ("food", _food)}


def _tables(entries: Iterable[Entry], about: str, taken: Collection[str], profile: Profile) -> list[Table]:
    kept = counted(entries)
    partial = part_logged(kept, today(profile))
    records = {"days": [_day(date, list(day), date in partial) for date, day in groupby(kept, lambda each: each.date)]}
    for name, (kind, columns) in _DETAILS.items():
        records[name] = [
            {"date": each.date.isoformat(), "time": _latest([each]), "name": each.name, **columns(each)}
            for each in kept
            if each.kind == kind
        ]
    tables = []
    for name, rows in records.items():
        notes = [about, *_DAY_NOTES] if name == "days" else [about]
        while name in taken:
            name = f"journal_{name}"
        if rows:
            shown = [column for column in rows[0] if not (profile.hide_calories and column in _HIDDEN)]
            tables.append(Table(name, shown, [[row[column] for column in shown] for row in rows], notes))
    return tables
