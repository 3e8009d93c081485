"""Reads past workouts and personal bests from the journal's sets."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, func, select

from coach.kit.basics import InputError
from coach.kit.storage import entries
from coach.plugins.wellness.records.book import Book
from coach.plugins.wellness.records.counting import left_out
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.lifts import lift_of
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.routines import MOST_EXERCISES, MOST_SETS, Exercise
from coach.plugins.wellness.records.shelves import JOURNAL

RECENT_SETS = 100
"""Opening the tab or a workout reads this many, however long the journal is."""
_NAMED_SETS = 2_000
_SETS = ["strength_set"]
_NAME = entries.c.content["name"].as_string()


@dataclass(frozen=True)
class Past:
    """A workout that was done."""

    id: int
    """That of its first set."""
    sets: list[Entry]

    @property
    def date(self) -> dt.date:
        return self.sets[0].date

    @property
    def title(self) -> str:
        return self.sets[0].workout or ""

    def lifts(self, profile: Profile) -> dict[str, list[Entry]]:
        """Its sets, warm-ups too, by the key of their lift."""
        lifts = defaultdict[str, list[Entry]](list)
        keys = {name: lift_of(name or "", profile) for name in {entry.name for entry in self.sets}}
        for entry in self.sets:
            lifts[keys[entry.name]].append(entry)
        return dict(lifts)

    def exercises(self, profile: Profile) -> tuple[Exercise, ...]:
        return tuple(map(_as_exercise, self.lifts(profile).values()))[:MOST_EXERCISES]


@dataclass
class Standing:
    """One lift over the whole journal."""

    last_day: dt.date = dt.date.min
    bests: list[tuple[float, int, float]] = field(default_factory=list)
    """For each load of a working set, in kg, the most reps and the most seconds."""


def working(sets: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in sets if entry.set_type != "warmup"]


def recent_workouts(book: Book, last: dt.date) -> tuple[list[Past], bool]:
    """Those of the latest whole days up to `last`, newest first, and whether there may be earlier ones."""
    query = JOURNAL.query(book.owner, entries.c.kind == "strength_set", entries.c.date <= last).order_by(None)
    newest = query.order_by(entries.c.date.desc(), entries.c.id.desc()).limit(RECENT_SETS)
    sets = JOURNAL.parse(book.connection.execute(newest))
    if len(sets) < RECENT_SETS:
        return _as_workouts(sets), False
    cut_day = min(entry.date for entry in sets.values())
    whole_days = {id_: entry for id_, entry in sets.items() if entry.date > cut_day}
    return _as_workouts(whole_days or book.entries(cut_day, cut_day, _SETS)), True


def workouts_on(book: Book, days: Collection[dt.date]) -> list[Past]:
    on_those_days = entries.c.kind == "strength_set", entries.c.date.in_(days)
    return _as_workouts(JOURNAL.read(book.connection, book.owner, *on_those_days))


def past_workout(book: Book, id_: int) -> Past:
    days = [entry.date for entry in book.entries_with([id_]).values()]
    for workout in workouts_on(book, days):
        if workout.id == id_:
            return workout
    raise InputError("That workout is no longer in your journal.")


def recent_names(book: Book) -> list[str]:
    """The names of the person's exercises, with the one that they did last first."""
    latest = select(_NAME.label("name"), entries.c.date).where(*_sets_of(book))
    sets = latest.order_by(entries.c.date.desc()).limit(_NAMED_SETS).subquery()
    names = select(sets.c.name).group_by(sets.c.name).order_by(func.max(sets.c.date).desc(), sets.c.name)
    return list(book.connection.scalars(names))


def standings(book: Book, profile: Profile, last: dt.date, but_for: str) -> dict[str, Standing]:
    """By the key of each lift, leaving out the workout with the key `but_for`.

    The database sums up every set for this, so the page asks in the background, and never for a tap.
    """
    content = entries.c.content
    is_of_another = ~func.coalesce(content["set_key"].as_string(), "").startswith(f"{but_for}.", autoescape=True)
    columns = select(
        _NAME.label("name"),
        content["set_type"].as_string().label("set_type"),
        content["load_kg"].as_float().label("load_kg"),
        content["reps"].as_integer().label("reps"),
        content["duration_s"].as_float().label("seconds"),
        entries.c.date,
    )
    sets = columns.where(*_sets_of(book), entries.c.date <= last, is_of_another).subquery()
    groups = sets.c.name, sets.c.set_type, sets.c.load_kg
    most = select(*groups, func.max(sets.c.reps), func.max(sets.c.seconds), func.max(sets.c.date)).group_by(*groups)
    lifts = defaultdict[str, Standing](Standing)
    for name, set_type, load_kg, reps, seconds, day in book.connection.execute(most):
        lift = lifts[lift_of(name, profile)]
        if set_type != "warmup":
            lift.last_day = max(lift.last_day, day)
        if not set_type and (reps or seconds):
            lift.bests.append((load_kg or 0, reps or 0, seconds or 0))
    return dict(lifts)


def _sets_of(book: Book) -> tuple[ColumnElement[bool], ...]:
    return entries.c.user == book.owner, entries.c.kind == "strength_set", _NAME.is_not(None)


def _as_workouts(days: Mapping[int, Entry]) -> list[Past]:
    """Sets with a title are one workout if they share its start. A day's others are one for each app."""
    in_order = sorted(days.items())
    repeats = left_out([entry for _, entry in in_order])
    workouts: dict[object, Past] = {}
    for place, (id_, entry) in enumerate(in_order):
        if entry.name and place not in repeats:
            same = entry.date, entry.source, entry.workout, entry.workout and entry.time
            workouts.setdefault(same, Past(id_, [])).sets.append(entry)
    return sorted(workouts.values(), key=lambda past: (past.date, past.sets[0].time or dt.time(), past.id))[::-1]


def _as_exercise(sets: list[Entry]) -> Exercise:
    """Sets at several loads have no one number of reps to aim for."""
    work = working(sets) or sets
    first, loads = work[0], {entry.load_kg or 0 for entry in work}
    is_held = first.duration_s and not first.reps
    return Exercise(
        name=first.name or "",
        sets=min(len(work), MOST_SETS),
        reps=(first.reps or None) if len(loads) == 1 else None,
        seconds=min(max(round(first.duration_s or 0), 1), 3_600) if is_held else None,
        load_kg=max(loads) or None,
    )
