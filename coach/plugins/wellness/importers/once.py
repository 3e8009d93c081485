"""An export tells some things twice, in two files or two rows. This keeps each once."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from coach.kit.basics import InputError
from coach.plugins.wellness.importers.formats import formats
from coach.plugins.wellness.importers.results import Reading, Skipped
from coach.plugins.wellness.records.entries import OWN_SHEET, Entry, entry


def joined(parts: Sequence[Reading]) -> Reading:
    """One reading of several files, before `finished`. It is named for the part that holds most."""
    whole = Reading(max(parts, key=lambda part: len(part.entries) + len(part.step_parts)).source)
    for part in parts:
        whole.entries += part.entries
        whole.skipped += part.skipped
        whole.origins |= part.origins
        whole.layouts |= part.layouts
        whole.answered |= part.answered
        whole.step_parts.update(part.step_parts)
    whole.notes = list(dict.fromkeys(note for part in parts for note in part.notes))
    return whole


def finished(reading: Reading) -> Reading:
    """With the parts of each day's steps added up, nothing twice, and the oldest entry first."""
    for (source, day), steps in reading.step_parts.items():
        try:
            reading.entries.append(entry(kind="steps", date=day, steps=steps, source=source))
        except InputError as error:
            reading.skipped.append(Skipped(str(day), str(error)))
    reading.step_parts.clear()
    kept = _without_totals(reading)
    # In a lifting app, several rows of cardio may bear the start of one workout.
    with_intervals = {OWN_SHEET, *(form.source for form in formats() if form.kinds == ["strength_set"])}
    for identity in (lambda told: _identity(told, with_intervals), _start_of_night):
        fullest: dict[object, Entry] = {}
        for number, told in enumerate(kept):
            same = identity(told) or number
            fullest[same] = max(told, fullest[same], key=_fullness) if same in fullest else told
        kept = list(fullest.values())
    if repeats := len(reading.entries) - len(kept):
        reading.note(f"What the export tells twice was taken once: {repeats:,} left out.")
    reading.entries = sorted(kept, key=lambda each: (each.date, str(each.time or "")))
    return reading


def _start_of_night(night: Entry) -> object:
    """A night is dated by its end, which moves when a later row tells more of it."""
    if night.kind != "sleep" or not (night.time and night.duration_s):
        return None
    return night.source, datetime.combine(night.date, night.time) - timedelta(seconds=night.duration_s)


def _without_totals(reading: Reading) -> list[Entry]:
    """Food with no name is a total, if another table names that day's foods."""
    foods = {food: reading.origins[food].layout for food in reading.entries if food.kind == "food"}
    itemised = {(food.source, food.date): layout for food, layout in foods.items() if food.name}
    nameless = (food for food in foods if not food.name and (food.source, food.date) in itemised)
    totals = {food for food in nameless if itemised[food.source, food.date] != foods[food]}
    return [told for told in reading.entries if told.kind != "food" or told not in totals]


def _identity(told: Entry, with_intervals: set[str]) -> object:
    """What two entries share if they are one thing, or None for what people do repeat, such as a set or a coffee."""
    if told.kind == "steps" and told.source != OWN_SHEET:
        return told.source, told.kind, told.date
    if told.kind in ("sleep", "activity") and told.time and told.source not in with_intervals:
        return told.source, told.kind, told.date, told.time, told.kind == "activity" and (told.name or "")[:3].lower()
    return told.model_copy(update={"note": None}) if told.kind in ("weight", "waist", "steps") else None


def _fullness(told: Entry) -> tuple[float, ...]:
    return told.steps or 0, told.asleep_s or 0, told.duration_s or 0, told.distance_m or 0, len(told.to_json())
