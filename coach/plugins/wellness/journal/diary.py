"""One day of the journal by meal, as the Journal tab and Today show it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from coach.plugins.wellness.calculators.day import Eaten
from coach.plugins.wellness.food.usual import HABIT, Habit, PastMeal, habits, names_in_words
from coach.plugins.wellness.records import whole_days
from coach.plugins.wellness.records.book import Book, Span
from coach.plugins.wellness.records.counting import counted, marks_for
from coach.plugins.wellness.records.entries import Entry, Meal, today
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.wording import describe, particulars, title_of


@dataclass(frozen=True)
class Line:
    id: int
    entry: Entry
    words: str
    """The whole entry in one line."""
    particulars: str
    mark: str
    """Why totals leave it out."""

    @property
    def title(self) -> str:
        return title_of(self.entry)

    @property
    def figures(self) -> str:
        """The rest of its words."""
        return self.words.removeprefix(" ".join(self.title.split())).lstrip(":· ")


@dataclass(frozen=True)
class Group:
    title: str
    lines: Sequence[Line]
    total: str = ""
    meal: str = ""
    day_before: PastMeal | None = None
    usual: PastMeal | None = None
    """This and `day_before` are offered only while the meal is empty."""

    @property
    def names(self) -> str:
        return names_in_words([line.entry for line in self.lines])


@dataclass(frozen=True)
class Diary:
    date: dt.date
    eaten: Eaten
    meals: Sequence[Group]
    others: Sequence[Group]
    entries: Sequence[Entry]

    def shifted(self, days: int) -> str:
        return str(self.date + dt.timedelta(days))


def lines_of(entries: Mapping[int, Entry], whole_days: dict[int, Entry], profile: Profile) -> list[Line]:
    """`whole_days` holds all the entries of their dates."""
    marks = marks_for(whole_days)
    return [
        Line(id_, entry, describe(entry, profile), particulars(entry, profile), marks.get(id_, ""))
        for id_, entry in entries.items()
    ]


def read_diary(book: Book, date: dt.date, profile: Profile) -> Diary:
    day = book.entries(date, date)
    had = {entry.meal for entry in day.values() if entry.kind == "food"}
    empty = [meal for meal in get_args(Meal) if meal not in had]
    if not empty:
        return diary_of(date, day, profile, {})
    # Today's meals fill one by one, so one result serves them all.
    weeks_before = Span(date - HABIT, date - dt.timedelta(1), ["food"], () if date == today(profile) else empty)
    return diary_of(date, day, profile, book.from_entries(weeks_before, habits, date))


def diary_of(date: dt.date, day: dict[int, Entry], profile: Profile, by_meal: Mapping[str, Habit]) -> Diary:
    lines = [line for line in lines_of(day, day, profile) if line.entry.kind != "food_day"]
    meals = [_meal(meal, lines, by_meal.get(meal, Habit()), profile) for meal in get_args(Meal)]
    rest: dict[str, list[Line]] = defaultdict(list)
    for line in sorted(lines, key=lambda line: line.entry.kind not in ("food", "activity", "strength_set")):
        if not (line.entry.kind == "food" and line.entry.meal):
            rest[_heading(line.entry)].append(line)
    others = [Group(title, those, _total(those, profile)) for title, those in rest.items()]
    return Diary(date, Eaten.of(day.values(), profile), meals, others, list(day.values()))


def _heading(entry: Entry) -> str:
    if entry.kind in ("activity", "strength_set"):
        return entry.workout or "Training"
    return "Other food" if entry.kind == "food" else "Body and day"


def food_day_state(book: Book, diary: Diary, now: dt.date) -> str | None:
    """None for a day with no food and no mark."""
    date = diary.date
    if not any(entry.kind in whole_days.KINDS for entry in diary.entries):
        return None
    if date >= now or whole_days.speaks_for_itself(counted(diary.entries)):
        return food_day_states(dict(enumerate(diary.entries)), {date}, now)[date]
    around = Span(date - whole_days.NEAR, min(date + whole_days.NEAR, now - dt.timedelta(1)), whole_days.KINDS)
    return book.from_entries(around, food_day_states, {date}, now)[date]


def food_day_states(around: Mapping[int, Entry], dates: set[dt.date], now: dt.date) -> dict[dt.date, str]:
    """How each of these days' food stands, by the names that the template knows. `around` is a week on either side."""
    kept = counted(around.values())
    marks, partial = whole_days.day_marks(kept), whole_days.part_logged(kept, now)

    def state(date: dt.date) -> str:
        if date in marks:
            return "complete" if marks[date] else "incomplete"
        if date >= now:
            return "today"
        return "doubted" if date in partial else "counted"

    return {date: state(date) for date in dates}


def _meal(meal: str, day: Sequence[Line], habit: Habit, profile: Profile) -> Group:
    lines = [line for line in day if line.entry.kind == "food" and line.entry.meal == meal]
    title = "Snacks" if meal == "snack" else meal.capitalize()
    if lines:
        return Group(title, lines, _total(lines, profile), meal)
    return Group(title, lines, "", meal, habit.day_before, habit.usual)


def _total(lines: Sequence[Line], profile: Profile) -> str:
    """Of the foods among them. A figure that none of them has is left out."""
    foods = [line.entry for line in lines if line.entry.kind == "food" and not line.mark]
    eaten = Eaten.of(foods, profile)
    parts = []
    if eaten.kcal is not None and any(food.energy_kcal is not None for food in foods):
        parts.append(f"{eaten.kcal:,.0f} kcal")
    if any(food.protein_g is not None for food in foods):
        parts.append(f"{eaten.protein_g:.0f} g protein")
    return ", ".join(parts)
