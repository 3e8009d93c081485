"""The journal in a chat: the tool that saves entries, and the tables in which the Coder reads them."""

import asyncio
import datetime as dt
from collections.abc import Collection, Iterable
from itertools import groupby
from statistics import fmean
from typing import Any, Literal

from pydantic import BaseModel, Field

from coach.errors import InputError
from coach.tools.tables import Table, Value
from coach.tools.tool import Context, Result, Tool, unbroken
from coach.wellness.journal import Entry, Kind, counted, entry, today
from coach.wellness.measures import METRES_PER_MILE, describe
from coach.wellness.plan import day_name, literal
from coach.wellness.profile import KG_PER_LB, Profile

_METRIC = {"kg": 1, "lb": KG_PER_LB, "stone": 14 * KG_PER_LB, "km": 1000, "mi": METRES_PER_MILE, "m": 1, "yd": 0.9144}


class Said(BaseModel):
    kind: Kind
    days_ago: int | None = Field(
        default=None, le=36_500, description="0 is today, 1 yesterday. Sleep is dated by waking, so last night is 0."
    )
    date: dt.date | None = Field(default=None, description="Instead of days_ago, if they named a date.")
    name: str | None = Field(default=None, description="The activity, exercise or food.")
    weight: float | None = Field(default=None, description="Body weight, or the load lifted, in weight_unit.")
    weight_unit: Literal["kg", "lb", "stone"] | None = None
    distance: float | None = None
    distance_unit: Literal["km", "mi", "m", "yd"] | None = None
    minutes: float | None = Field(default=None, description="The length of the activity, or of one timed set.")
    hours_asleep: float | None = None
    steps: int | None = Field(default=None, description="The whole day's.")
    sets: int | None = Field(default=None, ge=0, le=30, description="How many sets had these reps and this load.")
    reps: int | None = Field(default=None, description="In each set.")
    kcal: float | None = Field(default=None, description="Energy eaten. Estimate it if they did not say.")
    protein_g: float | None = None
    figures_stated: bool = Field(default=False, description="True only if the person gave the food's figures.")
    mood: int | None = Field(default=None, description="From 1, very low, to 5, very good.")
    note: str | None = None


class Log(BaseModel):
    entries: list[Said] = Field(min_length=1, max_length=30)


def _metric(amount: float | None, unit: str | None, what: str) -> float | None:
    if amount and not unit:
        raise InputError(f"{what} {amount:g} needs its {what}_unit. Ask the person if it is unclear.")
    return round(amount * _METRIC[unit], 3) if amount and unit else None


def _measures(said: Said) -> dict[str, Any]:
    """Only those of the entry's kind, and no zero that a model wrote to fill a field."""
    seconds = said.minutes * 60 if said.minutes else None
    match said.kind:
        case "weight":
            return {"weight_kg": _metric(said.weight, said.weight_unit, "weight")}
        case "sleep":
            return {"asleep_s": said.hours_asleep * 3600 if said.hours_asleep else seconds}
        case "activity":
            metres = _metric(said.distance, said.distance_unit, "distance")
            return {"name": said.name or None, "duration_s": seconds, "distance_m": metres}
        case "strength_set":
            load = _metric(said.weight, said.weight_unit, "weight")
            return {"name": said.name or None, "duration_s": seconds, "reps": said.reps or None, "load_kg": load}
        case "food":
            figures = {"energy_kcal": said.kcal or None, "protein_g": said.protein_g or None}
            return figures | {"name": said.name or None, "estimated": any(figures.values()) and not said.figures_stated}
    return {said.kind: getattr(said, said.kind)}


def _entries(said: Said, now: dt.date) -> list[Entry]:
    ago = (now - said.date).days if said.date else said.days_ago or 0
    if ago < 0:
        raise InputError(f"The journal takes no future dates, and today is {now}.")
    if said.days_ago and said.days_ago != ago:
        raise InputError(f"date and days_ago disagree, since today is {now}. Give only one.")
    one = entry(kind=said.kind, date=now - dt.timedelta(ago), note=said.note or None, **_measures(said))
    return [one] * ((said.sets or 1) if said.kind == "strength_set" else 1)


def listed(entries: Iterable[Entry], profile: Profile) -> str:
    lines = []
    for each, same in groupby(entries):
        count = len(list(same))
        words = f"{count} × " * (count > 1) + literal(describe(each, profile))
        lines.append(f"- {day_name(each.date)} {each.date.year} · {words}")
    return "\n".join(lines)


async def _log_entries(context: Context, form: Log) -> Result:
    person, journal = context.person, context.store.journal
    if not person.remembered:
        return Result("This chat runs without the profile, so nothing was saved.", "Saved nothing: the profile is off")
    try:
        new = [each for said in form.entries for each in _entries(said, today(person.profile))]
    except InputError as error:
        raise InputError(f"None of the entries was saved. {error}") from None
    if not (new := [each for each in new if each not in context.logged]):
        return Result("That was already saved in this turn.", "Already in the journal")

    async def save() -> str:
        context.logged.update(new)  # Before the write, since members can work at the same time.
        try:
            ids = await journal.add(person.owner, new)
        except Exception:
            context.logged.difference_update(new)
            raise
        saved = listed((await journal.get(person.owner, ids)).values(), person.profile)
        before, (person.saved, _) = person.saved, await context.store.profiles.of(person.owner)
        reweighed = "\n\nYour profile and targets now use this weight." * (person.profile.weight_kg != before.weight_kg)
        context.receipt(f"**Saved to your journal**\n\n{saved}{reweighed}", entries=ids)
        return saved

    saved = await unbroken(save())
    return Result(f"Saved. The person sees this receipt, so do not repeat it:\n{saved}", "Added to the journal")


LOG_ENTRIES = Tool(
    "log_entries",
    "Save to the journal all that the latest message says they did, ate, weighed or felt on a given day, in any "
    "coach's field. Give figures in the units that they used, and only the fields that apply. Never save habits, plans "
    "or anything about somebody else. It only adds: to correct an entry, they use Edit on the Journal tab.",
    Log,
    _log_entries,
)


async def journal_tables(context: Context, taken: Collection[str] = ()) -> list[Table]:
    """The person's journal, if models may see it, under names that are not `taken`."""
    person = context.person
    if not (person.remembered and person.shared):
        return []
    entries = (await context.store.journal.between(person.owner)).values()
    about = f"From the person's {'sample ' * context.on_sample}journal. Today is {today(person.profile)}."
    return await asyncio.to_thread(_tables, entries, about, taken, person.profile.hide_calories)


def _total(amounts: Iterable[float | None], per: float = 1) -> float | None:
    known = [amount for amount in amounts if amount is not None]
    return round(sum(known) / per, 3) if known else None


def _mean(amounts: Iterable[float | None]) -> float | None:
    known = [amount for amount in amounts if amount is not None]
    return round(fmean(known), 3) if known else None


def _day(date: dt.date, day: list[Entry]) -> dict[str, Value]:
    sets = [each for each in day if each.kind == "strength_set"]
    outings = [each for each in day if each.kind == "activity"]
    return {
        "date": date.isoformat(),
        "weekday": f"{date:%A}",
        "sleep_hours": _total((each.asleep_s for each in day), 3600),
        "steps": next((each.steps for each in day if each.kind == "steps"), None),
        "weight_kg": _mean(each.weight_kg for each in day),
        "active_minutes": _total([*(each.duration_s for each in outings), *(each.session_s for each in sets)], 60),
        "trained": int(bool(outings or sets)),
        "volume_kg": _total(each.volume_kg for each in sets),
        "intake_kcal": _total(each.energy_kcal for each in day if each.kind == "food"),
        "protein_g": _total(each.protein_g for each in day),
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
        "volume_kg": each.volume_kg,
    }


def _food(each: Entry) -> dict[str, Value]:
    return {"kcal": each.energy_kcal, "protein_g": each.protein_g, "estimated": int(each.estimated)}


_DAY_NOTES = [
    "One row for each day with a record. NULL means not recorded, never zero. Say how many days an answer rests on.",
    "sleep_hours is the night that ended on that morning, so the night after a day is on date(date, '+1 day').",
    "trained is 1 if an activity or a strength set was recorded, else 0. mood runs from 1 to 5.",
]
_HIDDEN = ("weight_kg", "intake_kcal", "kcal")
_DETAILS = {"activities": ("activity", _activity), "sets": ("strength_set", _set), "foods": ("food", _food)}


def _tables(entries: Iterable[Entry], about: str, taken: Collection[str], hide_calories: bool) -> list[Table]:
    kept = counted(entries)
    records = {"days": [_day(date, list(day)) for date, day in groupby(kept, lambda each: each.date)]}
    for name, (kind, columns) in _DETAILS.items():
        records[name] = [
            {"date": each.date.isoformat(), "name": each.name, **columns(each)} for each in kept if each.kind == kind
        ]
    tables = []
    for name, rows in records.items():
        notes = [about, *_DAY_NOTES] if name == "days" else [about]
        while name in taken:
            name = f"journal_{name}"
        if rows:
            shown = [column for column in rows[0] if not (hide_calories and column in _HIDDEN)]
            tables.append(Table(name, shown, [[row[column] for column in shown] for row in rows], notes))
    return tables
