"""The `log_entries` tool."""

import asyncio
import datetime as dt
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from coach.engine import Result, Turn
from coach.kit.basics import InputError
from coach.kit.models import paragraphs
from coach.plugins.wellness.food.correcting import resized
from coach.plugins.wellness.food.lookup import looked_up, picked
from coach.plugins.wellness.food.second_figures import SecondFigures, remarks, wide_estimate
from coach.plugins.wellness.food.tool import refuse_unheard
from coach.plugins.wellness.journal.lines import for_model
from coach.plugins.wellness.person import Person, change_records, day_sent, entries_for_model
from coach.plugins.wellness.receipts import NOT_REMEMBERED, already_there, journal_receipt, show_receipt, what_is_left
from coach.plugins.wellness.records.draft import Done, Draft
from coach.plugins.wellness.records.entries import Entry, Kind, Meal, entry
from coach.plugins.wellness.records.recipes import NONE, Own
from coach.plugins.wellness.records.repeats import may_be_the_same
from coach.plugins.wellness.records.units import LB_PER_STONE, size_of
from coach.plugins.wellness.records.wording import listed
from coach.plugins.wellness.safety.recipes import eaten_in
from coach.plugins.wellness.safety.warnings import show_recipe_cautions

_NO_FIGURES = "no figures. With change_entries, give an amount in grams, or your kcal and g protein with estimate."

_TOLD_BEFORE = "That is already dealt with, so nothing was added. For one more just like it, give `again`."

_TWICE = "Your journal also has this from your plan. If it is the same, press Undo, so that it counts once:"


class Said(BaseModel):
    kind: Kind
    days_ago: int | None = Field(default=None, le=36_500, description="Last night's sleep is 0")
    date: dt.date | None = None
    time: dt.time | None = None
    name: str | None = Field(default=None, description="An activity, a lift, or one plain food in English")
    same_as: int | None = Field(default=None, description="An entry's id, to repeat it")
    weight: float | None = Field(default=None, description="Of the body or the load")
    weight_unit: Literal["kg", "lb", "stone"] | None = None
    and_lb: float | None = Field(default=None, description="The 13 of 11 st 13")
    distance: float | None = None
    distance_unit: Literal["km", "mi", "m", "yd"] | None = None
    minutes: float | None = None
    hours_asleep: float | None = None
    steps: int | None = None
    sets: int | None = Field(default=None, ge=0, le=30)
    reps: int | None = None
    rpe: float | None = None
    workout: str | None = Field(default=None, description="Its title, for a set")
    meal: Meal | None = None
    amount: str | None = Field(default=None, description="Of food: 2 slices, 150 g")
    food_id: str | None = None
    kcal: float | None = Field(default=None, description="Always estimate it. The table's figure wins")
    protein_g: float | None = None
    carbohydrate_g: float | None = None
    fat_g: float | None = None
    fibre_g: float | None = None
    figures_stated: bool = Field(default=False, description="If they gave the kcal")
    water_ml: float | None = None
    waist_cm: float | None = None
    mood: int | None = Field(default=None, description="1 to 5")
    complete: bool | None = Field(default=None, description="For food_day: they say all its food is logged, or not")
    note: str | None = None
    again: bool = Field(default=False, description="If done twice that day")


def _metric(amount: float | None, unit: str | None, what: str) -> float | None:
    if amount and not unit:
        raise InputError(f"{what} {amount:g} needs its {what}_unit. Ask the person if it is unclear.")
    return round(amount * size_of(unit, "kg" if what == "weight" else "m"), 3) if amount and unit else None


def _measures(said: Said, own: Own) -> dict[str, Any]:
    """Only those of the entry's kind, and no zero that a model wrote to fill a field."""
    seconds = said.minutes * 60 if said.minutes else None
    match said.kind:
        case "weight":
            over = (said.and_lb or 0) / LB_PER_STONE if said.weight_unit == "stone" else 0
            return {"weight_kg": _metric(said.weight and said.weight + over, said.weight_unit, "weight")}
        case "sleep":
            return {"asleep_s": said.hours_asleep * 3600 if said.hours_asleep else seconds}
        case "activity":
            metres = _metric(said.distance, said.distance_unit, "distance")
            return {"name": said.name or None, "duration_s": seconds, "distance_m": metres}
        case "strength_set":
            load = _metric(said.weight, said.weight_unit, "weight")
            figures = {"duration_s": seconds, "reps": said.reps or None, "load_kg": load, "rpe": said.rpe or None}
            return {"name": said.name or None, "workout": said.workout or None, **figures}
        case "food":
            return {"name": said.name or None, "meal": said.meal, **_food_figures(said, own)}
    name = {"water": "water_ml", "waist": "waist_cm", "food_day": "complete"}.get(said.kind, said.kind)
    return {name: getattr(said, name)}


def _given_figures(said: Said) -> dict[str, Any]:
    given = {"energy_kcal": said.kcal} | said.model_dump(include={"protein_g", "carbohydrate_g", "fat_g", "fibre_g"})
    return {name: value for name, value in given.items() if value}


def _wide_estimates(told: list[Said], saved: Mapping[int, Entry]) -> SecondFigures:
    guesses = {
        ((said.name or "").strip(), (said.amount or "").strip()): _given_figures(said)
        for said in told
        if not said.figures_stated
    }
    second = {}
    for id_, food in saved.items():
        if figures := wide_estimate(food, guesses.get((food.name or "", food.amount or ""), {})):
            second[str(id_)] = figures
    return second


def _food_figures(said: Said, own: Own) -> dict[str, Any]:
    """The figures that they state, or else those of their own food or the table's, or else the model's estimate."""
    given, amount = _given_figures(said), (said.amount or "").strip()
    if said.figures_stated and said.kcal:
        return given | {"amount": amount[:80] or None}
    found = picked(said.food_id, amount, own) if said.food_id else looked_up(said.name or "", amount, own)
    if found:
        return found | (given if said.figures_stated else {})
    return given | {"amount": amount[:80] or None, "estimated": bool(given) and not said.figures_stated}


def _repeated(said: Said, known: Mapping[int, Entry]) -> dict[str, Any]:
    if not (old := known.get(said.same_as or 0)):
        raise InputError(f"There is no entry #{said.same_as}. Find its id with read_journal.")
    if said.amount and said.amount != old.amount and old.kind == "food":
        old = resized(old, said.amount)
    if old.kind == "strength_set":
        return old.as_repeated() | {"rpe": said.rpe or None, "workout": said.workout or old.workout}
    return old.as_repeated() | {"meal": said.meal or old.meal}


def entries_of(said: Said, now: dt.date, known: Mapping[int, Entry] | None = None, own: Own = NONE) -> list[Entry]:
    """`known` holds the entries that may be repeated."""
    ago = (now - said.date).days if said.date else said.days_ago or 0
    if ago < 0:
        raise InputError(f"The journal takes no future dates, and today is {now}.")
    if said.days_ago and said.days_ago != ago:
        raise InputError(f"date and days_ago disagree, since today is {now}. Give only one.")
    fields = _repeated(said, known or {}) if said.same_as else {"kind": said.kind, **_measures(said, own)}
    time = said.time and said.time.replace(tzinfo=None)
    one = entry(date=now - dt.timedelta(ago), time=time, note=said.note or None, **fields)
    copies = (said.sets or 1) if said.kind == "strength_set" else 1
    return [one] * copies


async def log_entries(turn: Turn, entries: Annotated[list[Said], Field(min_length=1, max_length=30)]) -> Result:
    """Log all that the latest message says they did, ate or measured, in any coach's field and in their units. Never
    habits, plans or other people. Code looks each food up.
    """
    person = turn.state(Person)
    if not person.remembered:
        return NOT_REMEMBERED
    repeated = [said.same_as for said in entries if said.same_as]
    stored = await person.records.entries_with(repeated) if repeated else {}
    originals = {id_: stored[id_] for id_ in entries_for_model(turn, stored)}
    sent_on, beside_plan = day_sent(turn), list[Entry]()

    def log(told: list[tuple[Entry, bool]], draft: Draft) -> None:
        draft.log([entry for entry, _ in told], again=[entry for entry, again in told if again])
        beside_plan[:] = _logged_from_plan(draft)

    try:
        refuse_unheard(turn, [said.food_id for said in entries])
        told = await asyncio.to_thread(
            lambda: [
                (each, said.again) for said in entries for each in entries_of(said, sent_on, originals, person.recipes)
            ]
        )
        if any(each.kind == "food" and (each.name or "").casefold() in person.offered_foods for each, _ in told):
            raise InputError("A card offers them the foods of the photo, so log only anything else.")
        done = await change_records(turn, partial(log, told))
    except InputError as error:
        raise InputError(f"None of the entries was saved. {error}") from None

    already = already_there(done)
    if already:
        turn.emit("card", already, kind="known")
    if not done.change:
        person.already_saved.add("journal")
        return Result(already or _TOLD_BEFORE, "Already in the journal")
    twice = f"{_TWICE}\n\n{listed(beside_plan, person.profile)}" if beside_plan else ""
    second = {} if person.profile.hide_calories else _wide_estimates(entries, done.change.added)
    receipt = journal_receipt(done, remarks(done.change.added, second))
    show_receipt(turn, paragraphs(receipt, twice), done.change, second_figures=second)
    show_recipe_cautions(turn, eaten_in(done.change.added.values(), person.recipes))
    return Result(paragraphs(_for_the_member(turn, done), already), "Added to the journal")


def _logged_from_plan(draft: Draft) -> list[Entry]:
    """The entries from a ticked item of the plan that the new ones may well tell again."""
    new = list(draft.change.added.values())
    if not new:
        return []
    stored = draft.entries(min(entry.date for entry in new), max(entry.date for entry in new), ["food", "activity"])
    return [old for old in stored.values() if old.planned and any(may_be_the_same(old, entry) for entry in new)]


def _for_the_member(turn: Turn, done: Done) -> str:
    person, saved = turn.state(Person), done.change.added
    heard = entries_for_model(turn, saved)
    lines = ["Saved. They see a receipt, so do not repeat it. Correct a wrong match.", for_model(heard, person.profile)]
    lines += [f"#{id_} is {entry.match}" for id_, entry in heard.items() if entry.match]
    lacking = [f"#{id_}" for id_, entry in saved.items() if entry.kind == "food" and entry.energy_kcal is None]
    if lacking and not person.profile.hide_calories:
        lines.append(f"{' '.join(lacking)}: {_NO_FIGURES}")
    if heard != saved:
        lines.append("The receipt has figures that are kept back from you, so add none.")
    if person.shared:
        lines.append(what_is_left(done))
    return "\n".join(lines).strip()
