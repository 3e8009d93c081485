"""Opens a workout: from the plan, a routine, a past workout or nothing."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from coach.kit.basics import InputError
from coach.plugins.wellness.gym.filling import Block, Origin, fill, new_key, with_done
from coach.plugins.wellness.gym.history import Past, Standing, past_workout, standings, workouts_on
from coach.plugins.wellness.gym.prose import exercises_in_prose
from coach.plugins.wellness.records.book import Book
from coach.plugins.wellness.records.entries import today
from coach.plugins.wellness.records.lifts import lift_of
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.routines import Exercise, Routine
from coach.plugins.wellness.records.units import LOAD

UNTITLED = "Workout"


@dataclass(frozen=True)
class Opening:
    origin: Origin
    source: int
    """The id of the item, the routine or the past workout."""
    title: str
    unit: str
    blocks: list[Block]
    details: str = ""
    seconds: float = 0
    """How long it has lasted, if it is resumed."""
    key: str = field(default_factory=new_key)


def open_workout(book: Book, profile: Profile, origin: Origin, id_: int, recent: Sequence[Past]) -> Opening:
    if origin == "plan":
        return _planned(book, profile, id_, recent)
    title, exercises = UNTITLED, tuple[Exercise, ...]()
    if origin == "routine":
        routine = book.reusables(Routine).get(id_)
        if not routine:
            raise InputError("That routine has been deleted.")
        title, exercises = routine.name, routine.exercises
    elif origin == "past":
        past = past_workout(book, id_)
        title, exercises = past.title or UNTITLED, past.exercises(profile)
    blocks = [fill(wanted, origin, recent, profile) for wanted in exercises]
    return Opening(origin, id_, title, profile.unit_for(LOAD)[0], blocks)


def from_all_time(
    book: Book, profile: Profile, key: str, wanted: Sequence[tuple[Origin, Exercise]]
) -> list[dict[str, Any]]:
    """For each exercise of the workout with this `key`: its bests, and its sets however long ago it was last done."""
    known = standings(book, profile, today(profile), but_for=key)
    lifts = [known.get(lift_of(exercise.name, profile), Standing()) for _, exercise in wanted]
    workouts = [past for past in workouts_on(book, {lift.last_day for lift in lifts}) if _key_of(past) != key]
    return [
        {
            "block": asdict(fill(exercise, origin, workouts, profile)),
            "bests": [
                {"load": profile.on_the_bar(load_kg), "reps": reps, "seconds": seconds}
                for load_kg, reps, seconds in lift.bests
            ],
        }
        for (origin, exercise), lift in zip(wanted, lifts, strict=True)
    ]


def _planned(book: Book, profile: Profile, id_: int, recent: Sequence[Past]) -> Opening:
    """One that was begun today, on any device, goes on from the sets that the journal has."""
    item = book.items_with([id_]).get(id_)
    if not item or item.kind != "strength":
        raise InputError("That workout is no longer in your plan.")
    unit = profile.unit_for(LOAD)[0]
    exercises = item.exercises or exercises_in_prose(item.details, profile)
    todays = (past for past in recent if past.date == today(profile))
    begun = next((past for past in todays if past.sets[0].planned == id_ and _key_of(past)), None)
    earlier = [past for past in recent if past is not begun]
    blocks = [fill(wanted, "plan", earlier, profile) for wanted in exercises]
    if not begun:
        return Opening("plan", id_, item.title, unit, blocks, item.details)

    done = Past(begun.id, [entry for entry in begun.sets if entry.set_key]).lifts(profile)
    blocks = [with_done(block, done.pop(lift_of(block.name, profile), []), profile) for block in blocks]
    for added in begun.exercises(profile):
        if sets := done.get(lift_of(added.name, profile)):
            blocks.append(with_done(fill(added, "past", earlier, profile), sets, profile))
    seconds = max(entry.session_s or 0 for entry in begun.sets)
    return Opening("plan", id_, begun.title, unit, blocks, item.details, seconds, _key_of(begun))


def _key_of(workout: Past) -> str:
    return (workout.sets[0].set_key or "").partition(".")[0]
