"""The rule for the next load: once all reps were made, add the smallest step."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.lifts import equipment_of
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.routines import Exercise
from coach.plugins.wellness.records.units import LOAD

_LONG_BREAK = dt.timedelta(weeks=4)
_STEPS = {"kg": 2.5, "lb": 5}
_HAND_WEIGHT_STEPS = {"kg": 2, "lb": 5}
_LIGHT_STEPS = {"kg": 1, "lb": 2.5}
_LIGHT_KG = 10


@dataclass(frozen=True)
class Advice:
    step_kg: float = 0
    why: str = ""


def smallest_step(name: str, load_kg: float, profile: Profile) -> float:
    """In kg, and a round figure in the person's unit."""
    unit, size = profile.unit_for(LOAD)
    if load_kg < _LIGHT_KG:
        return _LIGHT_STEPS[unit] * size
    is_hand_weight = equipment_of(name) in ("dumbbell", "kettlebell")
    return (_HAND_WEIGHT_STEPS if is_hand_weight else _STEPS)[unit] * size


def advise(wanted: Exercise, last: Sequence[Entry], profile: Profile, now: dt.date, *, loads_injury: bool) -> Advice:
    """`last` holds last time's working sets. Those at its top load are judged."""
    top = max((entry.load_kg or 0 for entry in last), default=0)
    reps = [entry.reps or 0 for entry in last if entry.load_kg == top]
    if not top or not any(reps) or any(entry.set_type for entry in last):
        return Advice()
    if loads_injury:
        return Advice(why="No more than last time, since this can load an injury.")
    if now - last[0].date > _LONG_BREAK:
        return Advice(why="No more than last time, which was over four weeks ago. Go lighter if you need to.")
    aim = wanted.reps or max(reps)
    if min(reps) < aim:
        return Advice(why=f"The same load, until every set has {aim} reps.")
    if len(last) < (wanted.sets or 0):
        return Advice(why=f"The same load, until you have done all {wanted.sets} sets.")
    step = smallest_step(wanted.name, top, profile)
    return Advice(step, f"All reps made: add {profile.load(step)}.")
