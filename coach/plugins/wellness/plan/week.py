"""One week of a person's plan beside their journal, as the Plan tab and Today show it."""

import asyncio
import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from coach.plugins.wellness.plan.entries import as_entries, checked_text, lines_of
from coach.plugins.wellness.plan.review import Outcome, compare, session_in_words, tally
from coach.plugins.wellness.plan.shopping import ToBuy, shopping_list
from coach.plugins.wellness.records.book import Book
from coach.plugins.wellness.records.entries import Entry, today
from coach.plugins.wellness.records.items import Item, day_name, monday, week_name
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import NONE, Own, Recipe
from coach.plugins.wellness.records.repeats import may_be_the_same
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.records.wording import count, describe
from coach.plugins.wellness.safety.cautions import cautions

LOGGED_EARLY = dt.timedelta(weeks=6)
"""How long before its day an item can have been logged."""


@dataclass(frozen=True)
class Line:
    id: int
    item: Item
    done: bool
    journal: str
    """What the journal holds of it."""
    cautions: list[str]
    offer: str
    """What logging it would add, once it is ticked."""
    alike: str
    """What the journal holds that may be the same thing, so that to log it would count it twice."""
    exercises: list[str]
    start: str
    """The label of the button that opens it in the gym mode, if it has one."""


@dataclass(frozen=True)
class Week:
    first: dt.date
    today: dt.date
    rows: list[Line]
    tally: str
    hide_calories: bool
    recipes: Own

    @property
    def name(self) -> str:
        return week_name(self.first)

    @property
    def meals_ahead(self) -> dict[int, Item]:
        ahead = (row for row in self.rows if row.item.date >= self.today and not row.done)
        return {row.id: row.item for row in ahead if row.item.kind == "meal"}

    @property
    def shopping(self) -> list[ToBuy]:
        return shopping_list(self.meals_ahead, self.recipes)

    @property
    def without_foods(self) -> list[str]:
        return [meal.title for meal in self.meals_ahead.values() if not lines_of(meal, self.recipes)]

    def after(self, days: int) -> str:
        return str(self.first + dt.timedelta(days=days))

    def days(self) -> list[tuple[dt.date, str, list[Line]]]:
        days = [self.first + dt.timedelta(days=number) for number in range(7)]
        return [(day, day_name(day), [row for row in self.rows if row.item.date == day]) for day in days]


@dataclass(frozen=True)
class Planned:
    """What the lines of some of a week's items are made from."""

    items: dict[int, Item]
    """All of the week's."""
    entries: list[Entry]
    texts: dict[int, str]
    """For each item that gets a line, the text to check for cautions."""
    own: Own

    def lines(self, first: dt.date, profile: Profile, now: dt.date) -> tuple[list[Line], list[Outcome]]:
        outcomes, _ = compare(self.items, self.entries, now, first)
        rows = [_line(outcome, self, profile, now) for outcome in outcomes if outcome.id in self.texts]
        return sorted(rows, key=lambda row: row.item.order), outcomes


async def week_of(records: Records, day: dt.date | None = None) -> Week:
    profile = await records.look(Book.profile)
    now = today(profile)
    first = monday(day or now)
    items = await records.items(first, first + dt.timedelta(days=6))
    entries = await records.look(lambda book: _entries_for(book, items, first, now))
    own = await records.reusables(Recipe)

    def week() -> Week:
        rows, outcomes = Planned(items, entries, _checked_texts(own, items), own).lines(first, profile, now)
        return Week(first, now, rows, tally(outcomes), profile.hide_calories, own)

    return await asyncio.to_thread(week)


def planned_today(book: Book, now: dt.date) -> Planned:
    """For today's lines alone. The recipes, which may be hundreds, are read only to offer to log a ticked meal."""
    first = monday(now)
    items = book.items(first, first + dt.timedelta(days=6))
    todays = {id_: item for id_, item in items.items() if item.date == now}
    if not todays:
        return Planned(items, [], {}, NONE)
    entries = _entries_for(book, items, first, now)
    meals = {id_ for id_, item in todays.items() if item.kind == "meal"}
    texts = book.from_recipes(_checked_texts, todays) if meals else _checked_texts(NONE, todays)
    unlogged = meals - {entry.planned for entry in entries}
    return Planned(items, entries, texts, book.reusables(Recipe) if any(items[id_].done for id_ in unlogged) else NONE)


def _entries_for(book: Book, items: Mapping[int, Item], first: dt.date, now: dt.date) -> list[Entry]:
    """Those that can tell of the items of the week from `first`."""
    last = first + dt.timedelta(days=6)
    # Only a week that has not begun, or has only just, is likely to have items that were logged before it.
    since = min(first, now - dt.timedelta(weeks=1)) if any(item.done for item in items.values()) else first
    entries = list(book.entries(max(since, first - LOGGED_EARLY), last).values())
    if last < now and any(item.done and item.kind == "strength" for item in items.values()):  # Perhaps done late.
        later = book.entries(last + dt.timedelta(days=1), last + LOGGED_EARLY, ["strength_set"])
        entries += [entry for entry in later.values() if entry.planned in items]
    return entries


def _checked_texts(own: Own, items: Mapping[int, Item]) -> dict[int, str]:
    return {id_: checked_text([item], own) for id_, item in items.items()}


def alike_in(journal: Iterable[Entry], new: Sequence[Entry], item: Item) -> list[Entry]:
    """The entries that may tell of this item already, although they were not logged from it."""
    as_a_dish = [entry.changed(name=item.title) for entry in new[:1]]
    told = (entry for entry in journal if not entry.planned)
    return [entry for entry in told if any(may_be_the_same(entry, planned) for planned in [*new, *as_a_dish])]


def _line(outcome: Outcome, planned: Planned, profile: Profile, now: dt.date) -> Line:
    item, session = outcome.item, outcome.session
    journal = (
        f"{session_in_words(session, profile)}, {day_name(session.date)}"
        if session
        else _in_short(outcome.logged, profile)
    )
    new = as_entries(outcome.id, item, now, planned.own) if item.done and not journal else []
    alike = "; ".join(describe(entry, profile) for entry in alike_in(planned.entries, new, item))
    warnings = [caution.text for caution in cautions(planned.texts[outcome.id], profile, "This")]
    exercises = [exercise.line(profile) for exercise in item.exercises]
    offer = _in_short(new, profile)
    return Line(outcome.id, item, outcome.done, journal, warnings, offer, alike, exercises, _start(outcome, now))


def _start(outcome: Outcome, now: dt.date) -> str:
    if outcome.item.kind != "strength":
        return ""
    todays = [entry for entry in outcome.logged if entry.set_key and entry.date == now]
    if not todays:
        return "" if outcome.done else "Start"
    planned = sum(exercise.sets or 1 for exercise in outcome.item.exercises)
    is_whole = 0 < planned <= sum(entry.set_type != "warmup" for entry in todays)
    return "" if is_whole else "Continue"


def _in_short(entries: list[Entry], profile: Profile) -> str:
    if entries and entries[0].kind == "strength_set":
        return f"{count(len(entries), 'set')}, {day_name(entries[0].date)}"
    if not entries or entries[0].kind != "food":
        return "; ".join(describe(entry, profile) for entry in entries)
    kcal, protein = (sum(getattr(entry, name) or 0 for entry in entries) for name in ("energy_kcal", "protein_g"))
    unknown = ", ".join(entry.name or "" for entry in entries if entry.energy_kcal is None)
    figures = f"{protein:.0f} g protein" if profile.hide_calories else f"{kcal:,.0f} kcal, {protein:.0f} g protein"
    if not unknown:
        return f"about {figures}" if any(entry.estimated for entry in entries) else figures
    return f"no figures for {unknown}" + (f"; the rest has {figures}" if kcal else "")
