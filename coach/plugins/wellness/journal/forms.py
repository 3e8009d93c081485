"""The Journal tab's form: its boxes for each kind of entry, and how what is typed in them is read."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from coach.kit.basics import InputError
from coach.plugins.wellness.food.correcting import corrected_food
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.records.entries import NUTRIENTS, Entry, Impossible, entry, is_too_fast, sports
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import NONE, Own
from coach.plugins.wellness.records.units import KG_PER_LB, LOAD, in_stones, size_of
from coach.plugins.wellness.records.weights import read_weight
from coach.plugins.wellness.records.wording import duration

_SHORTEST_MINUTES = 10
"""Under this, an activity of 1:30 may as well be hours."""

_LONGEST_HOURS = 24

_QUICK_METRES_A_SECOND = 7


@dataclass(frozen=True)
class Box:
    """A field of the form. A number has a `scale`: one of its units, in those of the entry."""

    label: str
    scale: float | None = None
    body_unit: str = ""
    """For a body weight, the unit of a number that is typed with none."""


_WORDS = {"activity": "Activity", "strength_set": "Exercise", "food": "Food"}
_MINUTES = Box("Minutes, or h:mm:ss", 60)


def box_in(units: Profile, label: str, metric: str, stored_in: str = "") -> Box:
    """The box for a measure, in the person's unit."""
    unit, size = units.unit_for(metric)
    if units.is_in_stones(metric):
        return Box(f"{label} (st and lb)", size, "st")
    scale = size_of(unit, stored_in) if stored_in else size
    return Box(f"{label} ({'inches' if unit == 'in' else unit})", scale, unit if metric == "kg" else "")


def boxes_for(kind: str, units: Profile) -> dict[str, Box]:
    box = partial(box_in, units)
    measures = {
        "weight": {"weight_kg": box("Weight", "kg")},
        "steps": {"steps": Box("Steps", 1)},
        "sleep": {"asleep_s": Box("Hours asleep", 3600)},
        "activity": {"duration_s": _MINUTES, "distance_m": box("Distance", "km", "m")},
        "strength_set": {"reps": Box("Reps", 1), "load_kg": box("Load", LOAD), "duration_s": _MINUTES}
        | {"rpe": Box("RPE (1 to 10)", 1), "workout": Box("Workout")},
        "food": {"meal": Box("Meal"), "amount": Box("Amount"), "energy_kcal": Box("Energy (kcal)", 1)}
        | {name: Box(f"{name[:-2].capitalize()} (g)", 1) for name in NUTRIENTS[1:]},
        "water": {"water_ml": box("Water", "ml")},
        "waist": {"waist_cm": box("Waist", "cm")},
        "mood": {"mood": Box("Mood (1 low to 5 great)", 1)},
    }
    if kind not in measures:
        raise InputError("Choose a kind of entry.")
    date = {"date": Box("Morning of" if kind == "sleep" else "Date")}
    name = {"time": Box("Time"), "name": Box(_WORDS[kind])} if kind in _WORDS else {}
    estimated = {"estimated": Box("Figures are")} if kind == "food" else {}
    return date | name | measures[kind] | estimated | {"note": Box("Note")}


def new_entry(start: dict[str, Any], boxes: dict[str, Box], form: Mapping[str, str], own: Own = NONE) -> Entry:
    """An entry of the fields `start`, with what was typed in these boxes. A food with no figures is looked up."""
    values = start | _typed(start, boxes, form)
    if values["kind"] == "food" and all(values.get(name) is None for name in NUTRIENTS):
        values |= looked_up(values.get("name") or "", values.get("amount") or "", own) or {}
    with _naming_the_box(boxes, form):
        return entry(**values)


def edited_entry(old: Entry, boxes: dict[str, Box], form: Mapping[str, str], own: Own = NONE) -> Entry:
    """Only boxes that differ from what the form was `shown` change, so that rounding alters nothing."""
    edited = {name: box for name, box in boxes.items() if name in form and form[name] != form.get(f"shown_{name}")}
    values = _typed(old.model_dump(), edited, form)
    with _naming_the_box(edited, form):
        return corrected_food(old, values, own) if old.kind == "food" else old.changed(**values)


def _typed(start: dict[str, Any], boxes: dict[str, Box], form: Mapping[str, str]) -> dict[str, Any]:
    values = {name: read_box(name, box, form.get(name, "")) for name, box in boxes.items()}
    if start["kind"] == "activity" and "duration_s" in boxes:
        _doubt_clock(form.get("duration_s", ""), start | values)
    return values


def _doubt_clock(text: str, activity: Mapping[str, Any]) -> None:
    """Ask about a time such as 10:30, unless it is plainly minutes and seconds."""
    clock = re.fullmatch(r"(\d\d?):([0-5]\d)", text)
    if not clock or not int(clock[1]):
        return
    first, second = int(clock[1]), int(clock[2])
    name, metres, seconds = activity.get("name"), activity.get("distance_m"), first * 60 + second
    may_take_all_day = not metres and first < _LONGEST_HOURS and {"walk", "ride"} & set(sports(name))
    is_quick = metres and "ride" not in sports(name) and metres / seconds > _QUICK_METRES_A_SECOND
    if first < _SHORTEST_MINUTES or may_take_all_day or is_quick or is_too_fast(name, metres, seconds):
        ways = f"{text}:00 for {duration(seconds * 60)}, or 0:{first:02}:{second:02} for {duration(seconds)}"
        raise InputError(f"Is “{text}” hours or minutes? Write {ways}.")


@contextmanager
def _naming_the_box(boxes: dict[str, Box], form: Mapping[str, str]) -> Iterator[None]:
    try:
        yield
    except Impossible as error:
        if error.field not in boxes:
            raise InputError(str(error) if error.field else "An entry needs at least one figure.") from None
        raise InputError(
            f"{boxes[error.field].label}: “{form.get(error.field, '')[:40]}” is not a possible value."
        ) from None


def read_box(name: str, box: Box, text: str) -> Any:
    if name == "estimated":
        return bool(text)
    if not text or not box.scale:
        return text or None
    if box.body_unit:
        return read_weight(text, box.body_unit)
    clock = re.fullmatch(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?", text) if name.endswith("_s") else None
    if clock:
        first, second = int(clock[1]), int(clock[2])
        return (first * 60 + second) * 60 + int(clock[3]) if clock[3] else (first * 60 + second) * box.scale / 60
    plain = text.replace(",", ".")
    if grouped := re.fullmatch(r"[1-9]\d{0,2}([,. ])\d{3}(?:\1\d{3})*", text):
        whole = re.sub(r"\D", "", text)
        if (
            name in ("steps", "energy_kcal", "water_ml")
            or grouped[1] == " "
            or (grouped[1] == "," and box.scale == KG_PER_LB)
        ):
            plain = whole
        elif grouped[1] == ",":
            raise InputError(f"{box.label}: is “{text}” {whole}, or {plain}? Write it in one of those ways.")
    try:
        return round(float(plain) * box.scale, 3)
    except ValueError:
        raise InputError(f"{box.label}: “{text[:40]}” is not a number.") from None


def as_typed(record: Entry, name: str, box: Box) -> str:
    value = getattr(record, name)
    if value is None or value is False:
        return ""
    if name == "time":
        return f"{value:%H:%M}"
    if box.body_unit == "st":
        return in_stones(value / KG_PER_LB)
    return f"{round(value / box.scale, 2):g}" if box.scale else " ".join(str(value).split())
