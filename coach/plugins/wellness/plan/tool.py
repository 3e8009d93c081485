"""Saves a member's part of the person's dated plan."""

import asyncio
import datetime as dt
import time
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from coach.engine import Result, Turn
from coach.kit.basics import InputError, literal
from coach.kit.models import paragraphs
from coach.plugins.wellness.person import Person, change_records, known_to_model, recipes_for_model
from coach.plugins.wellness.plan import revisions
from coach.plugins.wellness.plan.entries import checked_text, found_and_lacking, rest_of_estimate
from coach.plugins.wellness.receipts import show_receipt
from coach.plugins.wellness.records.change import Change, Row, is_only_stamped
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import Meal, today
from coach.plugins.wellness.records.items import Foods, Item, Kind, as_markdown, day_name, monday
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import Own
from coach.plugins.wellness.records.routines import MOST_EXERCISES, Exercise, exercise
from coach.plugins.wellness.records.units import size_of
from coach.plugins.wellness.records.wording import count
from coach.plugins.wellness.safety.cautions import cautions
from coach.plugins.wellness.safety.warnings import show_cautions

_WEEKS_AHEAD = 5
_LISTED = 3
"""A receipt for more items counts them, and folds them away."""
_NOUNS = {"meal": "meal", "habit": "habit", "sleep": "sleep habit"}

_MOST_NAMED = 20


class PlannedExercise(BaseModel):
    name: str
    sets: int
    reps: int | None = None
    seconds: int | None = Field(default=None, description="For a hold")
    weight: float | None = Field(default=None, description="Leave out to go on from their last load")
    weight_unit: Literal["kg", "lb"] | None = None
    rest_seconds: int | None = None


class Planned(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    date: dt.date
    kind: Kind
    # Gemini's client gives a field of this name its own schema for a description, unless it has one.
    title: str = Field(min_length=1, max_length=120, description="Short")
    details: str | None = Field(default=None, max_length=1_000)
    minutes: int | None = Field(default=None, ge=0, le=1_440)
    exercises: list[PlannedExercise] = Field(default=[], max_length=MOST_EXERCISES, description="For strength")
    meal: Meal | None = None
    foods: Foods = Field(default=(), description="A meal's, for one: 80 g dry rice, 1 egg")
    kcal: float | None = Field(default=None, ge=0, le=10_000, description="Your estimate for the whole meal")
    protein_g: float | None = Field(default=None, ge=0, le=1_000)
    instead_of: int | None = Field(default=None, description="An item's id, to swap only that")
    over_their_edit: bool = Field(default=False, description="If they ask to change an edited item")


async def save_plan(
    turn: Turn, items: Annotated[list[Planned], Field(min_length=1, max_length=42)], despite_warning: bool = False
) -> Result:
    """Save a dated plan that they want, up to five weeks ahead. It replaces your open items in those weeks, so give
    your whole part, unless you swap. No rest days.
    """
    person = turn.state(Person)
    now = today(person.profile)
    if not person.remembered:
        told = "This chat runs without the profile, so nothing was saved. Give the plan in your reply."
        return Result(told, "Saved nothing: the profile is off")
    revision = time.time()
    wanted = [_item(item, turn.speaker, now, revision) for item in items]
    warnings = cautions(checked_text(wanted, recipes_for_model(turn)), known_to_model(turn), "Your plan")
    if warnings and not despite_warning:
        found = "\n".join(warning.text for warning in warnings)
        told = (
            f"Nothing was saved. The person would be warned:\n{found}\nReplace those and save again. Where they are "
            "safe as written, or what the person asked for, save with despite_warning."
        )
        return Result(told, "Sent the plan back to be checked against your profile")
    overriding = [item for item, each in zip(wanted, items, strict=True) if each.over_their_edit]
    swapped = any(item.instead_of for item in items)
    edited: list[Item] = []

    def revise(draft: Draft) -> None:
        stored = draft.items(monday(now))
        if swapped:
            rows = revisions.swap(stored, [(asked.instead_of, new) for asked, new in zip(items, wanted, strict=True)])
        else:
            rows = revisions.revise(stored, wanted, overriding, now)
            if not despite_warning:
                _doubt_lone_item(wanted, rows)
            left = (item for id_, item in stored.items() if id_ not in (row.key for row in rows))
            edited[:] = [item for item in left if item.by == turn.speaker and item.planned_as and item.date >= now]
        if not all(map(is_only_stamped, rows)):
            draft.write(Change(items=tuple(rows), whole_weeks=not swapped))

    change = (await change_records(turn, revise)).change
    kept = f"These stay as they were edited:\n\n{as_markdown(edited, person.profile)}" if edited else ""
    also = kept if person.shared or not kept else "The items that they had edited stay as they are."
    if not change:
        person.already_saved.add("plan")
        return Result(paragraphs("The plan already holds all of this.", also), "Left the plan as it is")
    saved = [row.after for row in change.items if row.after]
    fold = {"title": "The items", "text": as_markdown(saved, person.profile)}
    folds = {"folds": [fold]} if len(saved) > _LISTED else {}
    in_short = _in_short(change.items, swapped, person.profile)
    show_receipt(turn, paragraphs("**Saved to your plan**", in_short, kept), change, **folds)
    show_cautions(turn, checked_text(saved, person.recipes), "This plan")
    told = "Saved. The person sees the plan as a card and under Plan, so do not repeat it."
    lacking = await asyncio.to_thread(_lacking, saved, person.profile, person.recipes)
    return Result(paragraphs(told, also, lacking), "Saved the plan")


def _lacking(saved: Sequence[Item], profile: Profile, own: Own) -> str:
    """What the member is told of the foods that the table has no figures for."""
    estimated: list[str] = []
    bare: list[str] = []
    for item in saved:
        if item.kind == "meal":
            found, lines = found_and_lacking(item, own)
            (estimated if rest_of_estimate(item, found) > 0 else bare).extend(lines)
    estimated, bare = (list(dict.fromkeys(lines))[:_MOST_NAMED] for lines in (estimated, bare))
    mend = (
        "" if profile.hide_calories else " Save those meals again with your kcal and protein_g for the whole of each."
    )
    return paragraphs(
        f"The food table lacks {'; '.join(estimated)}. Your estimate stands in for that." if estimated else "",
        f"The food table lacks {'; '.join(bare)}, which would count as nothing when logged.{mend}" if bare else "",
    )


def _doubt_lone_item(wanted: list[Item], rows: revisions.Rows) -> None:
    """One item for a whole week is most likely a swap without its id, as when the plan is kept back."""
    removed = sum(not row.after for row in rows)
    if len(wanted) == 1 and removed >= _LISTED:
        place = next((row.key for row in rows if row.before and row.after), 0)
        swap = f"To swap only the item in its place, give instead_of {place}. " if place else ""
        raise InputError(
            f"Nothing was saved, since this would remove {removed} other items. {swap}"
            "If they want those gone, save with despite_warning."
        )


def _in_short(rows: Sequence[Row[int, Item]], swapped: bool, profile: Profile) -> str:
    saved = [row.after for row in rows if row.after]
    old = [row.before for row in rows if row.before and not is_only_stamped(row)]
    instead = f"This replaces {count(len(old), 'earlier item')}." if old else ""
    if swapped and 0 < len(old) <= _LISTED:
        instead = f"In place of {', '.join(literal(item.title) for item in old)}."
    if len(saved) <= _LISTED:
        return paragraphs(as_markdown(saved, profile), instead)
    kinds = Counter(_NOUNS.get(item.kind, "session") for item in saved)
    days = " to ".join(dict.fromkeys(day_name(end(item.date for item in saved)) for end in (min, max)))
    return f"{' and '.join(count(number, noun) for noun, number in kinds.items())}, {days}. {instead}".strip()


def _item(planned: Planned, by: str, now: dt.date, revision: float) -> Item:
    first = monday(now)
    last = first + dt.timedelta(weeks=_WEEKS_AHEAD, days=6)
    if not first <= planned.date <= last:
        raise InputError(f"Nothing was saved: {planned.date} is not between {first} and {last}. Today is {now}.")
    # A model writes a zero to fill a field.
    filled = {"details": planned.details or ""} | {
        name: getattr(planned, name) or None for name in ("minutes", "kcal", "protein_g")
    }
    if planned.exercises and planned.kind != "strength":
        raise InputError(f"Nothing was saved: “{planned.title}” has exercises, so its kind must be strength.")
    given = planned.model_dump(exclude={"over_their_edit", "instead_of", "exercises"})
    return Item(**given | filled, exercises=tuple(map(_exercise, planned.exercises)), by=by, revision=revision)


def _exercise(planned: PlannedExercise) -> Exercise:
    if planned.weight and not planned.weight_unit:
        raise InputError(f"Nothing was saved: the weight for {planned.name[:40]} needs its weight_unit.")
    figures = {
        "sets": planned.sets,
        "reps": planned.reps,
        "seconds": 0 if planned.reps else planned.seconds,
        "load_kg": round((planned.weight or 0) * size_of(planned.weight_unit or "kg", "kg"), 3),
        "rest_s": planned.rest_seconds,
    }
    try:
        return exercise(name=planned.name, **{name: value for name, value in figures.items() if value})
    except InputError as error:
        raise InputError(f"Nothing was saved. {error}") from None
