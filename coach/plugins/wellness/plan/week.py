"""One week of a person's plan beside their journal, as the Plan tab and Today show it."""

import asyncio
import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from coach.plugins.wellness.plan.entries import as_entries, checked_text, lines_of
from coach.plugins.wellness.plan.review import Outcome, compare, session_in_words, tally
from coach.plugins.wellness.plan.shopping import ToBuy, shopping_list
from coach.plugins.wellness.records.entries import Entry, today
from coach.plugins.wellness.records.items import Item, day_name, monday, week_name
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import Own, Recipe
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


async def week_of(records: Records, day: dt.date | None = None) -> Week:
    profile = await records.profile()
    now = today(profile)
    first = monday(day or now)
    last = first + dt.timedelta(days=6)
    items = await records.items(first, last)
    # Only a week that has not begun, or has only just, is likely to have items that were logged before it.
    since = min(first, now - dt.timedelta(weeks=1)) if any(item.done for item in items.values()) else first
    entries = list((await records.entries(max(since, first - LOGGED_EARLY), last)).values())
    if last < now and any(item.done and item.kind == "strength" for item in items.values()):  # Perhaps done late.
        later = await records.entries(last + dt.timedelta(days=1), last + LOGGED_EARLY, ["strength_set"])
        entries += [entry for entry in later.values() if entry.planned in items]

    own = await records.reusables(Recipe)

    def week() -> Week:
        outcomes, _ = compare(items, entries, now, first)
        rows = [_line(outcome, entries, profile, now, own) for outcome in outcomes]
        rows.sort(key=lambda row: row.item.order)
        return Week(first, now, rows, tally(outcomes), profile.hide_calories, own)

    return await asyncio.to_thread(week)


def alike_in(journal: Iterable[Entry], new: Sequence[Entry], item: Item) -> list[Entry]:
    """The entries that may tell of this item already, although they were not logged from it."""
    as_a_dish = [entry.changed(name=item.title) for entry in new[:1]]
    told = (entry for entry in journal if not entry.planned)
    return [entry for entry in told if any(may_be_the_same(entry, planned) for planned in [*new, *as_a_dish])]


def _line(outcome: Outcome, entries: list[Entry], profile: Profile, now: dt.date, own: Own) -> Line:
    item, session = outcome.item, outcome.session
    journal = (
        f"{session_in_words(session, profile)}, {day_name(session.date)}"
        if session
        else _in_short(outcome.logged, profile)
    )
    new = as_entries(outcome.id, item, now, own) if item.done and not journal else []
    alike = "; ".join(describe(entry, profile) for entry in alike_in(entries, new, item))
    warnings = [caution.text for caution in cautions(checked_text([item], own), profile, "This")]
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
