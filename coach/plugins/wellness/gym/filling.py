"""Fills in an exercise's sets from last time, as the page's script takes them. Loads are in the person's unit."""

import datetime as dt
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from coach.plugins.wellness.gym.history import Past, working
from coach.plugins.wellness.gym.progression import advise
from coach.plugins.wellness.records.entries import Entry, today
from coach.plugins.wellness.records.lifts import lift_of, spelt_out
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.routines import MOST_SETS, Exercise
from coach.plugins.wellness.records.wording import date_name
from coach.plugins.wellness.safety.cautions import cautions

Origin = Literal["plan", "routine", "past", "nothing"]

_USUAL_SETS = 3
_NEAR_REPS = 3
_HOLDS = ("plank", "hold", "wall sit", "dead hang")


def new_key() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Slot:
    """A set, done or to do."""

    key: str = field(default_factory=new_key)
    load: float | None = None
    amount: int | None = None
    """Reps or, for a hold, seconds."""
    type: str = ""
    rpe: float | None = None
    last: str = ""
    done: bool = False


@dataclass(frozen=True)
class Block:
    """An exercise with its sets."""

    name: str
    wanted: dict[str, Any]
    """The `Exercise`, which the page sends back to have it filled in from further back."""
    sets: list[Slot]
    timed: bool
    rest: int | None
    known: bool
    """Whether a last time was found."""
    about: str
    advice: str
    caution: str
    other: float | None
    """The top load that one tap puts in place of the one that is filled in."""
    note: str = ""
    key: str = field(default_factory=new_key)


def fill(wanted: Exercise, origin: Origin, workouts: Sequence[Past], profile: Profile) -> Block:
    """A plan's load stands. Any other is only for somebody who has not done the lift."""
    last, now = _last_time(wanted, workouts, profile), today(profile)
    if origin == "past" and last:
        wanted = wanted.model_copy(update={"reps": None, "seconds": None})
    work = working(last)
    top = max((entry.load_kg or 0 for entry in work), default=0)
    caution = injury_caution(wanted.name, profile)
    advice = advise(wanted, work, profile, now, loads_injury=bool(caution))
    timed = _is_timed(wanted, work)

    suggested = top + advice.step_kg
    load, why, other = suggested, advice.why, top if advice.step_kg else 0
    if wanted.load_kg and (origin == "plan" or not last):
        load, why, other = wanted.load_kg, "", 0
        if top and profile.load(suggested) != profile.load(load):
            why, other = f"The load is the plan's. By last time it would be {profile.load(suggested)}.", suggested
    is_prescribed = bool(wanted.load_kg) and origin == "plan"

    sets = [_as_last_time(entry, timed, profile) for entry in last if entry.set_type == "warmup"]
    for number in range(wanted.sets or min(len(work), MOST_SETS) or _USUAL_SETS):
        slot, is_top = Slot(), True
        if work:
            before = work[min(number, len(work) - 1)]
            slot, is_top = _as_last_time(before, timed, profile), (before.load_kg or 0) == top
        if is_top or is_prescribed:
            slot = replace(slot, load=profile.on_the_bar(load) or None)
        last_words = slot.last if number < len(work) else ""
        sets.append(replace(slot, amount=wanted.seconds or wanted.reps or slot.amount, last=last_words))
    return Block(
        name=wanted.name,
        wanted=wanted.model_dump(exclude_none=True),
        sets=sets,
        timed=timed,
        rest=wanted.rest_s,
        known=bool(last),
        about=_about(wanted, origin, last, profile, now),
        advice=why,
        caution=caution,
        other=profile.on_the_bar(other) or None,
    )


def with_done(block: Block, done: Sequence[Entry], profile: Profile) -> Block:
    """The sets that the journal has from this workout take the first places of their kind."""
    left, sets = list(block.sets), []
    for entry in done:
        place = next((slot for slot in left if (slot.type == "warmup") == (entry.set_type == "warmup")), None)
        if place:
            left.remove(place)
        key = (entry.set_key or "").partition(".")[2]
        slot = _as_last_time(entry, block.timed, profile)
        sets.append(replace(slot, key=key, rpe=entry.rpe, last=place.last if place else "", done=True))
    if working(done):
        left = [slot for slot in left if slot.type != "warmup"]
    return replace(block, sets=[*sets, *left], note=next((entry.note for entry in done if entry.note), ""))


def injury_caution(name: str, profile: Profile) -> str:
    if not profile.injuries:
        return ""
    found = cautions(f"{name}, {spelt_out(name)}", profile.model_copy(update={"allergies": (), "diet": None}), "This")
    return " ".join(found[0].text.replace("**", "").split()) if found else ""


def _last_time(wanted: Exercise, workouts: Sequence[Past], profile: Profile) -> list[Entry]:
    """The latest workout's sets of the lift. One with about these reps comes first, for heavy and light days."""
    key = lift_of(wanted.name, profile)
    times = [sets for sets in (workout.lifts(profile).get(key, []) for workout in workouts) if working(sets)]
    for sets in times[:3] if wanted.reps else ():
        if abs((working(sets)[0].reps or 0) - (wanted.reps or 0)) <= _NEAR_REPS:
            return sets
    return times[0] if times else []


def _is_timed(wanted: Exercise, work: Sequence[Entry]) -> bool:
    if wanted.seconds or wanted.reps:
        return bool(wanted.seconds)
    if work:
        return bool(work[0].duration_s and not work[0].reps)
    return wanted.name.lower().endswith(_HOLDS)


def _as_last_time(entry: Entry, timed: bool, profile: Profile) -> Slot:
    load = profile.on_the_bar(entry.load_kg or 0) or None
    amount = round(entry.duration_s or 0) if timed else entry.reps
    words = [f"{load:g}" if load else "", f"{amount}{' s' if timed else ''}" if amount else ""]
    return Slot(load=load, amount=amount or None, type=entry.set_type or "", last=" × ".join(filter(None, words)))


def _about(wanted: Exercise, origin: Origin, last: Sequence[Entry], profile: Profile, now: dt.date) -> str:
    parts = []
    if origin == "plan" and wanted.target(profile):
        parts.append(f"Plan: {wanted.target(profile)}")
    if last:
        parts.append(f"Last: {date_name(last[0].date, year=last[0].date.year != now.year)}")
        if hardest := max(entry.rpe or 0 for entry in last):
            parts.append(f"RPE {hardest:g}")
        parts += [f"“{entry.note[:120]}”" for entry in last if entry.note][:1]
    return " · ".join(parts)
