"""The `log_entries` tool."""

import datetime as dt
from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from coach.clock import local_day
from coach.engine import Result, Turn, run_to_end
from coach.engine.receipts import is_live
from coach.errors import InputError
from coach.plugins.wellness.journal.entries import Entry, Kind, entry, sports
from coach.plugins.wellness.journal.undoing import as_this_turn_sees, earlier_receipts, logged_by
from coach.plugins.wellness.journal.units import METRES_PER_MILE, listed
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.profile.model import KG_PER_LB
from coach.plugins.wellness.receipts import show_receipt
from coach.plugins.wellness.store import HealthStore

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
    again: bool = Field(default=False, description="True only if they did the very same thing a second time that day.")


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


def entries_of(said: Said, now: dt.date) -> list[Entry]:
    ago = (now - said.date).days if said.date else said.days_ago or 0
    if ago < 0:
        raise InputError(f"The journal takes no future dates, and today is {now}.")
    if said.days_ago and said.days_ago != ago:
        raise InputError(f"date and days_ago disagree, since today is {now}. Give only one.")
    one = entry(kind=said.kind, date=now - dt.timedelta(ago), note=said.note or None, **_measures(said))
    return [one] * ((said.sets or 1) if said.kind == "strength_set" else 1)


async def log_entries(turn: Turn, entries: Annotated[list[Said], Field(min_length=1, max_length=30)]) -> Result:
    """Save to the journal all that the latest message says they did, ate, weighed or felt on a given day, in any
    coach's field. Give figures in the units that they used, and only the fields that apply. Never save habits, plans
    or anything about somebody else. It only adds: to correct an entry, they use Edit on the Journal tab.
    """
    person, journal = turn.state(Person), HealthStore(turn.store).journal
    if not person.remembered:
        return Result("This chat runs without the profile, so nothing was saved.", "Saved nothing: the profile is off")
    sent_on = local_day(person.profile.time_zone, turn.sent_at)
    try:
        told = [(each, said.again) for said in entries for each in entries_of(said, sent_on)]
    except InputError as error:
        raise InputError(f"None of the entries was saved. {error}") from None
    days = [each.date for each, _ in told]
    stored = await as_this_turn_sees(turn, min(days), max(days))
    known = [each for each, again in told if not again and _is_there(each, stored) and each not in person.logged]
    new = await _not_yet_saved(turn, [each for each, _ in told if each not in known and each not in person.logged])
    already = f"Already in the journal, so not added again:\n\n{listed(known, person.profile)}" if known else ""
    if known:
        turn.emit("card", already, kind="known")
    if not new:
        person.already_saved.add("journal")
        return Result(already or "That is already dealt with, so nothing was added.", "Already in the journal")

    async def save() -> str:
        person.logged.update(new)  # Before the write, since members can work at the same time.
        try:
            ids = await journal.add(person.owner, new)
        except Exception:
            person.logged.difference_update(new)
            raise
        saved = await journal.get(person.owner, ids)
        lines, before = listed(saved.values(), person.profile), person.saved
        person.saved, _ = await HealthStore(turn.store).profiles.of(person.owner, without=person.replaced)
        reweighed = "\n\nYour profile and targets now use this weight." * (person.profile.weight_kg != before.weight_kg)
        logged = {"logged": [saved[id_].to_json() for id_ in ids]}
        show_receipt(turn, f"**Saved to your journal**\n\n{lines}{reweighed}", logged, entries=ids)
        return lines

    saved = await run_to_end(save())
    told_model = f"Saved. The person sees this receipt, so do not repeat it:\n{saved}\n{already}"
    return Result(told_model.strip(), "Added to the journal")


def _is_there(new: Entry, stored: list[Entry]) -> bool:
    """A second coffee or set is common. The same night, weigh-in or outing is one that was told twice."""

    def facts(each: Entry) -> dict[str, Any]:
        return each.model_dump(exclude={"note", "name", "counts"}) | {
            "name": sports(each.name) or (each.name or "").lower()
        }

    return new.kind not in ("food", "strength_set") and facts(new) in map(facts, stored)


async def _not_yet_saved(turn: Turn, new: list[Entry]) -> list[Entry]:
    """In a new version of a turn: show again the receipts that still hold, and leave out what the person has undone,
    corrected or deleted since."""
    person, left = turn.state(Person), Counter(new)
    for receipt in reversed(earlier_receipts(turn)):
        saved = logged_by(receipt)
        now = await HealthStore(turn.store).journal.get(person.owner, saved)
        if is_live(receipt) and saved and now == saved and Counter(saved.values()) <= left:
            left -= Counter(saved.values())
            person.logged.update(saved.values())
            turn.emit("card", receipt.text, **receipt.data)
        for old in (each for id_, each in saved.items() if now.get(id_) != each):
            alike = [each for each in +left if each == old or (turn.repeats and _same_thing(each, old))]
            left -= Counter(sorted(alike, key=lambda each: (each != old, each.name != old.name))[:1])
    return list(left.elements()) if turn.replaced else new


def _same_thing(one: Entry, other: Entry) -> bool:
    """A model words and estimates a thing differently each time."""
    return (one.kind, one.date) == (other.kind, other.date)
