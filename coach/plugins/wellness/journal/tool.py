"""The `log_entries` tool."""

import datetime as dt
from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from coach.engine import Result, Turn, run_to_end
from coach.errors import InputError
from coach.plugins.wellness.journal.entries import Entry, Kind, entry, today
from coach.plugins.wellness.journal.units import METRES_PER_MILE, describe
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.plan.items import day_name
from coach.plugins.wellness.profile.model import KG_PER_LB, Profile
from coach.plugins.wellness.receipts import show_receipt
from coach.plugins.wellness.store import HealthStore
from coach.text import literal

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


async def log_entries(turn: Turn, entries: Annotated[list[Said], Field(min_length=1, max_length=30)]) -> Result:
    """Save to the journal all that the latest message says they did, ate, weighed or felt on a given day, in any
    coach's field. Give figures in the units that they used, and only the fields that apply. Never save habits, plans
    or anything about somebody else. It only adds: to correct an entry, they use Edit on the Journal tab.
    """
    person, journal = turn.state(Person), HealthStore(turn.store).journal
    if not person.remembered:
        return Result("This chat runs without the profile, so nothing was saved.", "Saved nothing: the profile is off")
    try:
        new = [each for said in entries for each in _entries(said, today(person.profile))]
    except InputError as error:
        raise InputError(f"None of the entries was saved. {error}") from None
    if not (new := [each for each in new if each not in person.logged]):
        return Result("That was already saved in this turn.", "Already in the journal")

    async def save() -> str:
        person.logged.update(new)  # Before the write, since members can work at the same time.
        try:
            ids = await journal.add(person.owner, new)
        except Exception:
            person.logged.difference_update(new)
            raise
        saved = listed((await journal.get(person.owner, ids)).values(), person.profile)
        before, (person.saved, _) = person.saved, await HealthStore(turn.store).profiles.of(person.owner)
        reweighed = "\n\nYour profile and targets now use this weight." * (person.profile.weight_kg != before.weight_kg)
        show_receipt(turn, f"**Saved to your journal**\n\n{saved}{reweighed}", entries=ids)
        return saved

    saved = await run_to_end(save())
    return Result(f"Saved. The person sees this receipt, so do not repeat it:\n{saved}", "Added to the journal")
