"""Sets a goal, for the `set_goal` tool and for the form on the Progress tab alike."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from coach.engine import Result, Turn
from coach.kit.basics import InputError
from coach.plugins.wellness.goals.standing import HISTORY, Standing, level, standing
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.profile.saving import Learnt, remember
from coach.plugins.wellness.receipts import NOT_REMEMBERED
from coach.plugins.wellness.records.counting import counted
from coach.plugins.wellness.records.entries import Entry, today
from coach.plugins.wellness.records.goals import GOAL_MEASURES, Goal, GoalMeasure
from coach.plugins.wellness.records.lifts import lift_of, lift_words, sets_by_lift
from coach.plugins.wellness.records.profile import Profile

_MOST_YEARS = 5
_LARGEST = {"weight": 400, "waist": 300, "lift": 600, "run": 350, "steps": 50_000, "sleep": 12, "active": 3_000}


class Wanted(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    measure: GoalMeasure = Field(description="run: the longest; active: minutes a week")
    lift: str | None = Field(default=None, max_length=100)
    target: float | None = None
    change: float | None = Field(default=None, description="In place of target, as -8")
    units: Literal["metric", "imperial"] = Field(description="Of these figures. A stone is 14 lb")
    by: dt.date


@dataclass
class GoalsSet:
    """The goals that this turn has saved. Their card waits for its other changes."""

    keys: list[str] = field(default_factory=list)


def worked_out(wanted: Wanted, entries: Sequence[Entry], profile: Profile) -> Standing:
    """The goal as it would stand. It is not to be saved if that is `unsafe`."""
    now, kept = today(profile), counted(entries)
    if not 0 < (wanted.by - now).days <= 366 * _MOST_YEARS:
        raise InputError(f"A goal's date must be after today, {now}, and within {_MOST_YEARS} years.")
    lift = _logged_name(wanted.lift, kept, profile) if wanted.measure == "lift" else None
    draft = Goal(measure=wanted.measure, lift=lift, target=1, by=wanted.by)
    size, start = Profile(units=wanted.units).unit_for(draft.unit)[1], level(draft, kept, profile, now)
    if start is None and (wanted.change or wanted.measure == "weight"):
        raise InputError(f"Today's figure for “{draft.title}” is needed first. Add it to the journal or the profile.")
    target = wanted.target * size if wanted.target else (start or 0) + wanted.change * size if wanted.change else 0
    if not 0 < target <= _LARGEST[wanted.measure]:
        most = profile.measure(_LARGEST[wanted.measure], GOAL_MEASURES[wanted.measure][1])
        raise InputError(f"The target must be a number above 0, and up to {most}.")
    downwards = draft.is_about_size and (start is None or target < start)
    return standing(draft.model_copy(update={"target": round(target, 3), "downwards": downwards}), kept, profile, now)


def _logged_name(lift: str | None, kept: Sequence[Entry], profile: Profile) -> str:
    """As an earlier goal or the journal calls it, where only one lift there fits."""
    if not (lift and lift_words(lift)):
        raise InputError("Name the lift.")
    names = {key: sets[-1].name or "" for key, sets in sets_by_lift(kept, profile).items()}
    names |= {lift_of(goal.lift, profile): goal.lift for goal in profile.goals if goal.lift}
    fitting = [name for name in names.values() if lift_words(lift) <= lift_words(name)]
    return names.get(lift_of(lift, profile)) or (fitting[0] if len(fitting) == 1 else lift)


async def set_goal(turn: Turn, wanted: Wanted) -> Result:
    """Save a goal that they give a figure and a date for. Code checks its pace, so call it for a rash one too."""
    person = turn.state(Person)
    if not person.remembered:
        return NOT_REMEMBERED
    now = today(person.profile)
    found = worked_out(wanted, list((await person.records.entries(now - HISTORY, now)).values()), person.profile)
    if found.unsafe:
        text = f"**Goal not saved**\n\n{found.unsafe}"
        turn.emit("card", text, kind="goal")
        told = "Not saved, as it is unsafe. Do not endorse or plan for it. A card says why. "
        if person.shared:
            told += found.unsafe
        return Result(told, "Did not save the goal")
    await remember(turn, {"goals": [found.goal.model_dump(mode="json")]})
    if person.interviewed:
        turn.state(Learnt).remarks.append(found.markdown)
    else:
        turn.state(GoalsSet).keys.append(found.goal.key)
    return Result("Saved. They see it on a card, so do not repeat it.", "Saved the goal")
