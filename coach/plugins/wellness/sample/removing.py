"""Removes the sample, and keeps what the person added while it was loaded."""

import datetime as dt
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import delete, select, update

from coach.kit.storage import entries, plan_items, reusables, sample_of, users
from coach.plugins.wellness.records.book import Book, Versions, as_profile
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.facts import flat, record
from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.shelves import JOURNAL, PLAN
from coach.plugins.wellness.sample.data import TOTAL, sample


@dataclass(frozen=True)
class Kept:
    facts: int = 0
    entries: int = 0
    items: int = 0
    reusables: int = 0


def remove_sample(own: Draft) -> Kept:
    """`own` is a draft of the person's own records."""
    connection, owner = own.connection, sample_of(own.owner)
    created = connection.scalar(select(users.c.created).where(users.c.id == owner))
    if created is None:
        return Kept()
    journal = dict(sorted(JOURNAL.read(connection, owner).items()))
    plan = dict(sorted(PLAN.read(connection, owner).items()))
    profile, generated, planned = _as_loaded(created, journal)
    # An earlier release gave totals for the days that now have meals.
    unnamed = {id_: _unnamed(entry) for id_, entry in journal.items() if entry.name != TOTAL}
    logged = _without_stray_marks(_added(unnamed, list(map(_unnamed, generated))), journal)
    items = _added(
        {id_: (item.date, item.title) for id_, item in plan.items()}, [(item.date, item.title) for item in planned]
    )
    for table, ids in ((entries, logged), (plan_items, items)):
        connection.execute(update(table).where(table.c.id.in_(ids)).values(user=own.owner))
    saved = connection.execute(update(reusables).where(reusables.c.user == owner).values(user=own.owner)).rowcount
    facts = _keep_facts(own, profile)
    connection.execute(delete(users).where(users.c.id == owner))
    return Kept(facts, len(logged), len(items), saved)


def _as_loaded(created: float, journal: Mapping[int, Entry]) -> tuple[Profile, list[Entry], list[Item]]:
    """The sample is the same for a given day. That is within a day of UTC's, and the journal shows which it was."""
    day = dt.datetime.fromtimestamp(created, dt.UTC).date()
    stored = set(journal.values())
    candidates = (sample(day + dt.timedelta(shift)) for shift in (0, -1, 1))
    return max(candidates, key=lambda candidate: len(stored.intersection(candidate[1])))


def _unnamed(entry: Entry) -> Entry:
    """A sample that an earlier release loaded has the same sets under other names."""
    return entry.model_copy(update={"workout": None, "name": None}) if entry.kind == "strength_set" else entry


def _added(stored: Mapping[int, Hashable], generated: Sequence[Hashable]) -> list[int]:
    """The ids of the rows that came after the generated ones. A generated row that was edited is still the sample's."""
    unseen, last = Counter(generated), 0
    for id_, row in stored.items():
        if unseen[row] > 0:
            unseen[row] -= 1
            last = id_
    return [id_ for id_ in stored if id_ > last]


def _without_stray_marks(added: list[int], journal: Mapping[int, Entry]) -> list[int]:
    """A mark on a day of generated food says nothing of the person's own food on that day."""
    own_days = {journal[id_].date for id_ in added if journal[id_].kind == "food"}
    return [id_ for id_ in added if journal[id_].kind != "food_day" or journal[id_].date in own_days]


def _keep_facts(own: Draft, generated: Profile) -> int:
    """Each fact keeps the stamp of the turn that saved it, so that its receipt's Undo still works."""
    stored, sample_history = Book(own.connection, sample_of(own.owner), Versions()).stored_facts()
    held = as_profile(stored).changed(accepted_kcal=None)  # That was learned from the sample's records.
    stamps = {key: stack[-1][0] for key, stack in sample_history.items()}
    if not stamps.get("weight_kg"):  # A release's sample came with a weight.
        held = held.changed(weight_kg=None)
    given, kept = flat(generated), 0
    with own.editing_facts() as (facts, history):
        for key, value in flat(held).items():
            if given.get(key) == value and not stamps.get(key):
                continue
            if facts.get(key) != value:
                record(history, facts, {key: value}, stamps.get(key, ""))
                kept += 1
    return kept
