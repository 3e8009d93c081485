"""A journal's entries and measures as people read them, in their units."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from coach.kit.basics import literal
from coach.plugins.wellness.records.entries import SIZES, Entry
from coach.plugins.wellness.records.items import day_name
from coach.plugins.wellness.records.profile import Profile


def distance(metres: float, profile: Profile) -> str:
    unit, size = profile.unit_for("km")
    if unit == "km" and metres < 1000:
        return f"{metres:.0f} m"
    return f"{round(metres / 1000 / size, 2):g} {unit}"


def duration(seconds: float) -> str:
    """Such as "28 min 30 s" or "7 h 5 min". From an hour up, seconds are rounded away."""
    hours, rest = divmod(round(seconds) if seconds < 3600 else round(seconds / 60) * 60, 3600)
    parts = zip((hours, *divmod(rest, 60)), ("h", "min", "s"), strict=True)
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount) or "0 min"


def count(number: int, noun: str = "day") -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def title_of(entry: Entry) -> str:
    name = entry.name or entry.kind.replace("_", " ")
    return name[0].upper() + name[1:]


def describe(entry: Entry, profile: Profile) -> str:
    """One line, without the date. It holds the person's own words, so escape it."""
    if profile.hide_calories and entry.kind in SIZES:
        return f"{title_of(entry)}: hidden"
    if entry.kind == "food_day":
        return f"The day's food: {'complete' if entry.complete else 'not complete, so left out of averages'}"
    figures = [
        entry.weight_kg and profile.mass(entry.weight_kg),
        entry.steps is not None and f"{entry.steps:,}",
        entry.asleep_s and duration(entry.asleep_s),
        entry.mood and f"{entry.mood} of 5",
        entry.water_ml and profile.measure(entry.water_ml, "ml"),
        entry.waist_cm and profile.measure(entry.waist_cm, "cm"),
        entry.reps is not None and f"{entry.reps} {'rep' if entry.reps == 1 else 'reps'}",
        entry.load_kg is not None and profile.load(entry.load_kg),
        entry.distance_m and distance(entry.distance_m, profile),
        entry.duration_s and entry.duration_s != entry.asleep_s and duration(entry.duration_s),
        entry.energy_kcal is not None and not profile.hide_calories and f"{entry.energy_kcal:,.0f} kcal",
        entry.protein_g is not None and f"{entry.protein_g:.0f} g protein",
        entry.rpe and f"RPE {entry.rpe:g}",
        entry.set_type,
    ]
    estimate = " (estimate)" if entry.estimated and any(figures) else ""
    line = ": ".join(filter(None, [title_of(entry), ", ".join(each for each in figures if each)]))
    return " ".join(f"{line}{estimate}{f' · {entry.note}' if entry.note else ''}".split())


def particulars(entry: Entry, profile: Profile) -> str:
    """What else is known of a food: its match and portion, and the other nutrients. Escape it."""
    # Carbohydrate and fat would give the calories away.
    shown = ("fibre",) if profile.hide_calories else ("carbohydrate", "fat", "fibre")
    grams = [f"{value:.0f} g {name}" for name in shown if (value := getattr(entry, f"{name}_g")) is not None]
    amount = f"× {entry.amount}" if entry.amount and entry.amount.isdecimal() else entry.amount
    return " · ".join(filter(None, [entry.match or amount, ", ".join(grams)]))


def listed(entries: Iterable[Entry], profile: Profile, remarks: Mapping[Entry, str] | None = None) -> str:
    """A line for each entry, which ends with any remark on it. The foods of a meal come under its total."""
    lines = []
    for (when, is_food), group in groupby(entries, lambda entry: (_when(entry), entry.kind == "food")):
        together = list(group)
        own = list(_lines(together, profile, remarks or {}))
        if is_food and len(own) > 1:
            lines += [" · ".join(filter(None, [f"- {when}", _total(together, profile)]))]
            lines += [f"  - {line}" for line in own]
        else:
            lines += [f"- {when} · {line}" for line in own]
    return "\n".join(lines)


def _when(entry: Entry) -> str:
    return f"{day_name(entry.date)} {entry.date.year}" + (f", {entry.meal}" if entry.meal else "")


def _lines(entries: Sequence[Entry], profile: Profile, remarks: Mapping[Entry, str]) -> Iterator[str]:
    for entry, same in groupby(entries):
        times = len(list(same))
        words = literal(describe(_with_its_amount(entry), profile))
        line = f"{times} × {words}" if times > 1 else words
        yield f"{line} *{remarks[entry]}*" if entry in remarks else line


def _with_its_amount(entry: Entry) -> Entry:
    """Toast as "Toast (2 slices)". A usual portion, and "a", are told by their weight."""
    amount = entry.amount or ""
    if entry.kind != "food" or (amount and title_of(entry).lower().startswith(f"{amount.lower()} ")):
        return entry
    if amount.lower() in ("", "a", "an"):
        amount = f"{entry.grams:.0f} g" if entry.grams else ""
    return entry.model_copy(update={"name": f"{title_of(entry)} ({amount})"}) if amount else entry


def _total(foods: Sequence[Entry], profile: Profile) -> str:
    energy = [food.energy_kcal for food in foods if food.energy_kcal is not None and not profile.hide_calories]
    protein = [food.protein_g for food in foods if food.protein_g is not None]
    sums = [f"{sum(energy):,.0f} kcal" if energy else "", f"{sum(protein):.0f} g protein" if protein else ""]
    lead = "At least" if energy and len(energy) < len(foods) else "Total"
    return f"**{lead} {', '.join(filter(None, sums))}**" if any(sums) else ""


def date_name(day: dt.date, year: bool = True) -> str:
    return f"{day.day} {day:%b}" + (f" {day.year}" if year else "")
