"""Turns one dated row of a table into journal entries."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property, partial
from typing import Any, get_args
from unicodedata import normalize

from coach.kit.basics import InputError
from coach.kit.sheets import Cell, Mark, read_numbers
from coach.plugins.wellness.importers.formats import OWN, Format, words
from coach.plugins.wellness.importers.units import MASS, MEALS, NoUnit, fold, measure
from coach.plugins.wellness.records.entries import Meal, sports

Values = dict[str, Any]

_FASTEST = 40
"""In metres a second."""


@dataclass(frozen=True)
class Record:
    format: Format
    cells: dict[str, Cell]
    """By column, without the blank ones."""
    units: dict[str, str]
    decimal: Mark | None
    day: date
    clock: time | None
    start: date | None
    end: date | None
    unitless: set[str]
    """Gathers the columns that turn out to need a unit from the person."""
    mood_scale: tuple[int, int]

    def text(self, *columns: str) -> str:
        return normalize("NFKC", next((str(self.cells[column]) for column in columns if column in self.cells), ""))

    @cached_property
    def name(self) -> str:
        """Beside lifts, a column called Workout holds the title of them all."""
        is_of_lifts = "activity" not in self.format.kinds
        return self.text("exercise", "activity") if is_of_lifts else self.text("activity", "exercise")

    def says(self, group: str) -> bool:
        return any(word in fold(self.name) for word in words(group))

    def get(self, column: str, unit: str = "") -> float | None:
        """Apps write 0 for what they did not record, so that is None too."""
        if column not in self.cells:
            return None
        unit = unit or self.units.get(column, "")
        try:
            return round(measure(self.cells[column], column, unit, self.decimal), 4) or None
        except NoUnit:
            self.unitless.add(column)
            return None

    def span(self) -> float | None:
        if not (isinstance(self.start, datetime) and isinstance(self.end, datetime)):
            return None
        if self.start.tzinfo and self.end.tzinfo:
            return (self.end - self.start).total_seconds() or None
        return (self.end.replace(tzinfo=None) - self.start.replace(tzinfo=None)).total_seconds() or None


def is_yes(cell: Cell) -> bool:
    """Any number but 0 is, and so is the date on which it came to be so."""
    return fold(cell) in words("true") or fold(cell) in words("yes") or bool(re.match(r"0?[1-9]", str(cell)))


def _one_figure(kind: str, field: str, record: Record) -> list[Values]:
    figure = record.get(kind)
    return [{"kind": kind, field: figure}] if figure else []


def _weight(record: Record) -> list[Values]:
    kg = record.get("weight")
    if kg and "pounds" in record.cells:
        pounds = measure(record.cells["pounds"], "weight", "lb", record.decimal)
        kg = kg + pounds if pounds < MASS["st"] else pounds  # The rest of the stones, or the whole weight again.
    return [{"kind": "weight", "weight_kg": kg}] if kg else []


def _sleep(record: Record) -> list[Values]:
    asleep = record.get("sleep") or sum(record.get(stage) or 0 for stage in ("light", "deep", "rem"))
    asleep = asleep or (record.format.span_is_sleep and record.span()) or 0
    if not asleep and record.format.span_is_sleep and record.cells.keys() & {"start", "end"}:
        raise InputError("A night needs both a bedtime and a time of waking, such as 23:00 and 7:00.")
    values: Values = {"kind": "sleep", "asleep_s": asleep}
    if isinstance(record.end, datetime):
        values |= {"date": record.end.date(), "time": record.end.time(), "duration_s": record.span()}
    return [values] if asleep else []


def _food(record: Record) -> list[Values]:
    energy = record.get("eaten") or record.get("energy")
    protein = record.get("protein")
    meals = [
        {"kind": "food", "name": meal.capitalize(), "meal": meal, "energy_kcal": kcal}
        for meal, kcal in ((column.rstrip("23"), record.get(column)) for column in MEALS)
        if kcal
    ]
    if energy and meals:  # It is the day's total, so only what the meals leave of it is more food.
        rest = round(energy - sum(record.get(column) or 0 for column in MEALS))
        energy = rest if rest > len(meals) else None
    if not (energy or protein):
        return meals
    meal = fold(record.text("meal")).removesuffix("s")
    values = {f"{name}_g": record.get(name) for name in ("carbohydrate", "fat", "fibre")}
    named = {"name": record.text("food", "meal")[:200] or None, "meal": meal if meal in get_args(Meal) else None}
    return [*meals, {"kind": "food", "energy_kcal": energy, "protein_g": protein, **named, **values}]


def _activity(record: Record) -> list[Values]:
    name = record.name
    # Beside steps, a nameless distance is the day's walking.
    if record.says("not_a_workout") or (not name and record.cells.keys() & {"steps", "sleep"}):
        return []
    if "activity" not in record.format.kinds:
        duration = _time_of_set(record)
    else:
        is_spanned = name and not record.format.span_is_sleep
        duration = record.get("duration") or record.get("seconds") or (record.span() if is_spanned else None)
    distance = _distance(record, duration)
    if not (duration or distance) and "activity" in record.cells:
        raise InputError(f"“{name[:40]}” has neither a duration nor a distance.")
    energy = abs(record.get("burned") or 0) or None  # Cronometer writes it as a debit.
    values = {"name": name[:200] or None, "duration_s": duration, "distance_m": distance, "energy_kcal": energy}
    return [{"kind": "activity", **values}] if duration or distance else []


def _distance(record: Record, duration: float | None) -> float | None:
    """Some apps give swims and laps in short units. In a language that we lack, an impossible speed shows it."""
    if not record.format.short_distances:
        return record.get("distance")
    if record.says("track"):
        return record.get("distance", "m")
    if not record.says("pool"):
        far = record.get("distance")
        if not (far and duration and far / duration > _FASTEST):
            return far
    stated = record.units.get("distance")
    short = record.get("distance", "yd" if stated == "mi" else "m" if stated else "")
    return record.get("distance") if short and short < 25 else short  # Under one length, so it is in the long unit.


def _time_of_set(record: Record) -> float | None:
    """In an app's table, and beside repetitions, the other duration is the whole session's."""
    is_its_own = record.format.source == OWN and not record.get("reps")
    return record.get("seconds") or (record.get("duration") if is_its_own else None)


def _is_cardio(record: Record, seconds: float | None, load: float | None) -> bool:
    """For a row without repetitions. In a language that we lack, ten minutes show it, since no set lasts so long."""
    distance = record.get("distance")
    if "exercise" not in record.cells:
        return bool(seconds or distance or (not load and "activity" in record.cells))
    if record.says("drills"):
        return bool(distance and not (seconds or load))
    if fold(record.text("category")) == "cardio" or record.says("cardio") or {*sports(record.name)} - {"strength"}:
        return bool(seconds or distance)
    return not load and bool(distance or (seconds or 0) >= 600)


def _rpe(record: Record) -> float | None:
    """One that is off the scale does not spoil the set."""
    if record.cells.keys().isdisjoint(("rpe", "rir")):
        return None
    rpe, in_reserve = read_numbers([record.text("rpe").lstrip("@"), record.text("rir")]).values
    rpe = rpe or (None if in_reserve is None else 10 - in_reserve)
    return rpe if rpe and 1 <= rpe <= 10 else None


def _strength_set(record: Record) -> list[Values]:
    code, reps = fold(record.text("set")), record.get("reps")
    if not reps and len(code) > 1 and not re.search(r"\d", code) and code not in words("warmup"):
        return []  # A rest timer or a note, in any language.
    load, seconds = record.get("load"), _time_of_set(record)
    if not reps and _is_cardio(record, seconds, load):
        return [] if "activity" in record.format.kinds else _activity(record)
    if not (reps or seconds or load):
        return []
    is_warmup = is_yes(record.text("warmup")) or {code, fold(record.text("set_type"))} & words("warmup")
    sets = record.get("sets") or 1
    if not 1 <= sets <= 100:
        raise InputError(f"{sets:g} sets is not possible.")
    values = {
        "kind": "strength_set",
        "name": record.text("exercise")[:200] or None,
        "reps": reps,
        "load_kg": abs(load) if load and record.says("assisted") else load,
        "duration_s": seconds,
        "set_type": "warmup" if is_warmup else "assisted" if record.says("assisted") else None,
        "rpe": _rpe(record),
        "workout": record.text("workout", "activity")[:200] or None,
    }
    return [values] * int(sets)


def _mood(record: Record) -> list[Values]:
    if not (text := record.text("mood")):
        return []
    if named := [mood for mood in range(1, 6) if fold(text) in words(f"mood_{mood}")]:
        return [{"kind": "mood", "mood": named[0]}]
    score, _, out_of = text.partition("/")
    value, most = read_numbers([score, out_of]).values
    low, high = record.mood_scale[0], most or record.mood_scale[1]
    if value is None or not low <= value <= high or low == high or (out_of and not most):
        raise InputError(f"Cannot read “{text[:40]}” as a mood from {low} to {high:g}.")
    return [{"kind": "mood", "mood": int(1.5 + 4 * (value - low) / (high - low))}]


KINDS: dict[str, Callable[[Record], list[Values]]] = {
    "weight": _weight,
    "steps": partial(_one_figure, "steps", "steps"),
    "sleep": _sleep,
    "food": _food,
    "activity": _activity,
    "strength_set": _strength_set,
    "mood": _mood,
    "water": partial(_one_figure, "water", "water_ml"),
    "waist": partial(_one_figure, "waist", "waist_cm"),
}
