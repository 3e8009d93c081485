"""Routes for the Gym tab."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, Field, Json, ValidationError

from coach.kit.basics import InputError, in_plain_words
from coach.kit.pages import Form, renderer
from coach.plugins.wellness.gym import catalogue
from coach.plugins.wellness.gym.filling import Origin, injury_caution
from coach.plugins.wellness.gym.history import Past, past_workout, recent_names, recent_workouts, working
from coach.plugins.wellness.gym.opening import UNTITLED, from_all_time, open_workout
from coach.plugins.wellness.gym.saving import Key, Sent, save_set
from coach.plugins.wellness.records.book import Book
from coach.plugins.wellness.records.change import NEW
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import today
from coach.plugins.wellness.records.items import day_name
from coach.plugins.wellness.records.lifts import sets_in_words
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.routines import Exercise, Routine, read_exercises
from coach.plugins.wellness.records.wording import count, date_name, duration
from coach.plugins.wellness.routes import Changes, TheRecords

router = APIRouter(prefix="/api/gym")
render = renderer(__file__)

_PLANNED_SHOWN = 3
_PAST_SHOWN = 4

Id = Annotated[int, Path(ge=0, lt=2**31)]
AskedId = Annotated[int | None, Query(ge=0, lt=2**31)]
Model = TypeVar("Model", bound=BaseModel)


class Asked(BaseModel):
    workout: Key
    unit: Literal["kg", "lb"]
    exercises: Json[Annotated[list[tuple[Origin, Exercise]], Field(max_length=60)]]


@dataclass(frozen=True)
class Choice:
    """A workout that can be started."""

    id: int
    title: str
    about: str
    lines: list[str]


@router.get("")
async def show(
    records: TheRecords,
    plan: AskedId = None,
    routine: AskedId = None,
    past: AskedId = None,
    empty: bool = False,
    until: dt.date | None = None,
) -> dict[str, Any]:
    """The workouts to choose from, with past ones up to `until`. Any of the others opens one."""
    asked: dict[Origin, int | None] = {"plan": plan, "routine": routine, "past": past, "nothing": 0 if empty else None}

    def read(book: Book) -> dict[str, Any]:
        profile = book.profile()
        now = today(profile)
        recent, has_earlier = recent_workouts(book, min(until or now, now))
        opened = (open_workout(book, profile, origin, id_, recent) for origin, id_ in asked.items() if id_ is not None)
        opening = next(opened, None)
        last_day_shown = recent[:_PAST_SHOWN][-1].date if recent else now
        shown = [workout for workout in recent if workout.date >= last_day_shown]
        return {
            "opening": opening and asdict(opening),
            "planned": _planned(book, profile, now),
            "routines": _routines(book, profile),
            "past": [_as_choice(workout, profile, now) for workout in shown],
            "earlier": str(last_day_shown - dt.timedelta(1)) if has_earlier or shown != recent else "",
            "until": until,
        }

    return {"html": render("tab", drawn_for="sample" if records.is_sample else "own", **await records.look(read))}


@router.post("/set")
async def save(form: Form, records: TheRecords) -> dict[str, Any]:
    sent = _read(Sent, form)
    await records.drafting(lambda draft: save_set(draft, sent))
    return {"saved": sent.key}


@router.post("/lifts")
async def lifts(form: Form, records: TheRecords) -> dict[str, Any]:
    asked = _read(Asked, form)

    def read(book: Book) -> list[dict[str, Any]]:
        return from_all_time(book, book.profile().changed(load_unit=asked.unit), asked.workout, asked.exercises)

    return {"lifts": await records.look(read)}


@router.get("/exercises")
async def exercises(records: TheRecords, search: Annotated[str, Query(max_length=200)] = "") -> dict[str, Any]:
    def find(book: Book) -> list[dict[str, Any]]:
        profile = book.profile()
        return [
            {"name": found.name, "about": found.about, "loadsInjury": bool(injury_caution(found.name, profile))}
            for found in catalogue.search(search, recent_names(book), profile)
        ]

    return {"found": await records.look(find)}


@router.post("/routines/{id_}/save")
async def save_routine(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    """The id of a new one is 0."""

    def keep(draft: Draft) -> None:
        old = draft.reusables(Routine).get(id_)
        typed = read_exercises(form.get("exercises", ""), draft.profile(), old.exercises if old else ())
        draft.keep(_routine(form.get("name", ""), typed, draft.today), id_)

    return await _kept(changes, keep)


@router.post("/past/{id_}/keep")
async def keep_past(id_: Id, changes: Changes) -> dict[str, Any]:
    def keep(draft: Draft) -> None:
        workout = past_workout(draft, id_)
        name = workout.title if workout.title not in ("", UNTITLED) else f"{UNTITLED} of {date_name(workout.date)}"
        draft.keep(_routine(name[:120], workout.exercises(draft.profile()), draft.today), NEW)

    return await _kept(changes, keep)


@router.post("/routines/{id_}/delete")
async def delete_routine(id_: Id, changes: Changes) -> dict[str, Any]:
    return changes.answer(await changes.make(lambda draft: draft.discard(Routine, id_)), "Deleted.")


async def _kept(changes: Changes, keep: Callable[[Draft], None]) -> dict[str, Any]:
    done = await changes.make(keep)
    replaced = [row.before.name for row in done.change.reusables if row.before]
    return changes.answer(done, f"Updated your routine “{replaced[0]}”." if replaced else "Saved to your routines.")


def _routine(name: str, exercises: Sequence[Exercise], now: dt.date) -> Routine:
    if not exercises:
        raise InputError("A routine needs at least one exercise.")
    return _read(Routine, {"kind": "routine", "name": name, "date": now, "exercises": exercises})


def _read(form: type[Model], fields: dict[str, Any]) -> Model:
    try:
        return form.model_validate({name: value for name, value in fields.items() if value != ""})
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{str(problem['loc'][0]).capitalize()}: {in_plain_words(problem)}.") from None


def _planned(book: Book, profile: Profile, now: dt.date) -> list[Choice]:
    return [
        Choice(
            id_,
            item.title,
            "Today" if item.date == now else day_name(item.date),
            [exercise.line(profile) for exercise in item.exercises] or [item.details],
        )
        for id_, item in book.items(now, now + dt.timedelta(days=6)).items()
        if item.kind == "strength" and not item.done
    ][:_PLANNED_SHOWN]


def _routines(book: Book, profile: Profile) -> list[Choice]:
    return [
        Choice(id_, routine.name, "", [exercise.line(profile) for exercise in routine.exercises])
        for id_, routine in book.reusables(Routine).items()
    ]


def _as_choice(workout: Past, profile: Profile, now: dt.date) -> Choice:
    day = day_name(workout.date) if workout.date.year == now.year else date_name(workout.date)
    seconds = max(entry.session_s or 0 for entry in workout.sets)
    about = [
        "Today" if workout.date == now else day,
        count(len(workout.sets), "set"),
        duration(round(seconds / 60) * 60) if seconds else "",
        workout.sets[0].source,
    ]
    lines = [
        f"{sets[0].name}: {sets_in_words(working(sets) or sets, profile)}" for sets in workout.lifts(profile).values()
    ]
    return Choice(workout.id, workout.title or UNTITLED, " · ".join(filter(None, about)), lines)
