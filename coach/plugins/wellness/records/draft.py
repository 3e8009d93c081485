"""Makes a change within a transaction, under the rules that hold whichever way it comes."""

import datetime as dt
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

from sqlalchemy import Connection

from coach.kit.basics import InputError
from coach.kit.storage import Database, profiles
from coach.plugins.wellness.records.book import WEIGHT_STATED, Book, Versions, as_profile
from coach.plugins.wellness.records.change import NEW, NOTHING, Change, Reusable, Row, split
from coach.plugins.wellness.records.entries import Entry, is_too_fast, today
from coach.plugins.wellness.records.facts import (
    Facts,
    History,
    differing,
    flat,
    record,
    unflat,
    withdraw,
    withdraw_unstamped,
)
from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import Recipe
from coach.plugins.wellness.records.released import is_recorded
from coach.plugins.wellness.records.repeats import counterparts, is_there
from coach.plugins.wellness.records.shelves import JOURNAL, PLAN, REUSABLES
from coach.plugins.wellness.records.wording import distance, duration

MOST_REUSABLES = 1_000
"""Of each kind."""
_FUTURE = (
    "That date is in the future: today is {today}. If it is later where you are, set your time zone under Profile."
)


@dataclass(frozen=True)
class Done:
    """A change, and how things stand after it."""

    change: Change
    profile: Profile
    day: list[Entry]
    """Today's entries."""
    known: list[Entry]
    """What was told and was in the journal already."""


@dataclass(frozen=True)
class TakenBack:
    made: Change
    kept: Change
    """The rows that stay, since something later has changed them or rests on them."""
    covered: bool = False


class Draft(Book):
    """Each method writes at once, and adds its rows to `change`. An exception takes them all back."""

    def __init__(self, database: Database, connection: Connection, owner: str, versions: Versions, stamp: str) -> None:
        super().__init__(connection, owner, replace(versions))
        self._database = database
        self.change = Change(stamp=stamp)
        self.revised: set[int] = set()
        """The entries that had an id before this change, so that a receipt may show them."""
        self._known: list[Entry] = []

    @cached_property
    def today(self) -> dt.date:
        return today(as_profile(self.stored_facts()[0]))

    def done(self) -> Done:
        profile = self.with_balance(self.profile())
        now = today(profile)
        return Done(self.change, profile, list(self.entries(now, now).values()), self._known)

    # The journal and the plan.

    def add(self, *new: Entry) -> None:
        """An entry that another version of the turn has saved just so keeps its id."""
        for entry in new:
            self._check(entry)
        theirs = {row.key: row.before for row in self.unseen().entries if row.before and not row.after}
        rows = []
        for entry in new:
            id_ = next((id_ for id_, same in theirs.items() if same == entry), NEW)
            theirs.pop(id_, None)
            rows.append(Row(id_, None, entry))
        self.write(Change(tuple(rows)))

    def log(self, told: Sequence[Entry], again: Collection[Entry] = ()) -> None:
        """Add what a message tells, less what has been told before. Those that were done `again` are new for sure."""
        marks = {entry.date: entry for entry in told if entry.kind == "food_day"}
        told = [entry for entry in told if entry.kind != "food_day"]
        told += [mark for mark in marks.values() if not self._replaces_mark(mark)]
        own = list(self.versions.own.added.values())
        new = [entry for entry in told if entry in again or not (entry in own or is_there(entry, own))]
        if not new:
            return
        stored = list(self.entries(min(entry.date for entry in new), max(entry.date for entry in new)).values())
        self._known += [entry for entry in new if entry not in again and is_there(entry, stored)]
        new = [entry for entry in new if entry not in self._known]
        self.add(*self._not_overruled(new))

    def unmark_day(self, date: dt.date) -> None:
        """Leave it to the app whether all of that day's food is logged."""
        for id_ in self.entries(date, date, ["food_day"]):
            self.remove(id_)

    def _replaces_mark(self, mark: Entry) -> bool:
        """A day has one mark, so a new one corrects the old. False if it had none."""
        earlier = self.entries(mark.date, mark.date, ["food_day"])
        for id_, old in earlier.items():
            if old.complete == mark.complete:
                self._known.append(old)
            else:
                self.write(Change((Row(id_, old, mark),)))
        return bool(earlier)

    def correct(self, id_: int, how: Callable[[Entry], Entry]) -> Entry:
        old = self.entry(id_)
        new = how(old)
        self._check(new, old)
        if new != old:
            self.write(Change((Row(id_, old, new),)))
        return new

    def remove(self, id_: int) -> None:
        """A session's length is on its first set, so it passes to the next."""
        gone = self.entry(id_)
        rows = [Row(id_, gone, None)]
        for other, entry in self.entries(gone.date, gone.date, [gone.kind]).items() if gone.session_s else ():
            if (entry.time, entry.source) == (gone.time, gone.source) and not entry.session_s:
                rows.append(Row(other, entry, entry.changed(session_s=gone.session_s)))
                break
        self.write(Change(tuple(rows)))

    def entry(self, id_: int) -> Entry:
        if not (found := self.entries_with([id_])):
            raise Missing("That entry is no longer in your journal.")
        return found[id_]

    def item(self, id_: int) -> Item:
        if not (found := self.items_with([id_])):
            raise Missing("That item is no longer in your plan.")
        return found[id_]

    def put_item(self, id_: int, item: Item | None) -> None:
        """Add an item under the id `NEW`, put one in another's place or, with None, remove one."""
        old = None if id_ == NEW else self.item(id_)
        if item != old:
            self.write(Change(items=(Row(id_, old, item),)))

    def keep(self, new: Reusable, id_: int = NEW) -> None:
        """Save a recipe or a routine in place of the one with this id or, without one, of the one with its name."""
        saved = self.reusables(type(new))
        namesake = next((other for other, old in saved.items() if old.is_called(new.name)), NEW)
        if id_ != NEW and id_ not in saved:
            raise Missing(f"That {new.kind} has been deleted.")
        if id_ != NEW and namesake not in (NEW, id_):
            raise InputError(f"You already have one called “{new.name}”. Choose another name.")
        id_ = id_ or namesake
        if id_ == NEW and len(saved) >= MOST_REUSABLES:
            raise InputError(f"You have {MOST_REUSABLES:,} saved, which is the most. Delete one first.")
        old = saved.get(id_)
        if old:
            new = new.model_copy(update={"date": old.date})
        if new != old:
            self.write(Change(reusables=(Row(id_, old, new),)))

    def keep_food(self, food: Recipe) -> None:
        """Keep a food that was typed or scanned. It takes no recipe's place, and a full shelf stops no entry."""
        saved = self.reusables(Recipe).values()
        old = next((old for old in saved if old.is_called(food.name)), None)
        if old and not old.ingredients:
            self.keep(food.model_copy(update={"contents": food.contents or old.contents}))
        elif not old and len(saved) < MOST_REUSABLES:
            self.keep(food)

    def discard(self, form: type[Reusable], id_: int) -> None:
        """Delete a recipe or a routine, unless another tab has done so."""
        if old := self.reusables(form).get(id_):
            self.write(Change(reusables=(Row(id_, old, None),)))

    def write(self, wanted: Change) -> Change:
        """Store rows that were worked out from what this draft has read. Returns them with their ids."""
        self.revised.update(row.key for row in wanted.entries if row.key != NEW)
        made = replace(
            wanted,
            entries=JOURNAL.store(self._database, self.connection, self.owner, wanted.entries),
            items=PLAN.store(self._database, self.connection, self.owner, wanted.items),
            reusables=REUSABLES.store(self._database, self.connection, self.owner, wanted.reusables),
        )
        self._note(made)
        return made

    # The profile.

    def set_profile(
        self, how: Callable[[Profile], Profile], restated: Collection[str] = (), weighed_on: dt.date | None = None
    ) -> None:
        """The `restated` facts rest on this change's stamp too. Any weight but their first is a weigh-in."""
        before = self.profile()
        after = how(before)
        stated = self.stated(*self.stored_facts())
        is_a_weigh_in = before.weight_kg and after.weight_kg
        old, new = flat(stated), flat(after.changed(weight_kg=stated.weight_kg) if is_a_weigh_in else after)
        rows = tuple(Row(key, old.get(key), new.get(key)) for key in differing(old, new))
        with self.editing_facts() as (facts, history):
            also = [key for key in restated if facts.get(key) == new.get(key)]
            record(history, facts, {key: new.get(key) for key in [*differing(old, new), *also]}, self.change.stamp)
            if not (self.change.stamp or new):  # An erased profile leaves no trace.
                history.clear()
        self._note(Change(facts=rows))
        if before.weight_kg and after.weight_kg and after.mass(before.weight_kg) != after.mass(after.weight_kg):
            self.log([Entry(kind="weight", date=weighed_on or today(after), weight_kg=round(after.weight_kg, 3))])

    @contextmanager
    def editing_facts(self) -> Iterator[tuple[Facts, History]]:
        """Every fact under a key of its own, and their history. Both are stored as the block leaves them."""
        stored, history = self.stored_facts()
        facts = flat(as_profile(stored))
        yield facts, history
        known = unflat(facts).known()
        if "weight_kg" in known and not stored.get("weight_kg"):
            known[WEIGHT_STATED] = {"date": str(today(unflat(facts)))}
        elif "weight_kg" in known and WEIGHT_STATED in stored:
            known[WEIGHT_STATED] = stored[WEIGHT_STATED]
        values = {"facts": known, "history": history}
        row = self._database.upsert(profiles).values(user=self.owner, sharing={}, **values)
        self.connection.execute(row.on_conflict_do_update(index_elements=["user"], set_=values))

    # Changes that were worked out earlier.

    def apply(self, change: Change) -> Change:
        """Make, or make again, those of a change's rows whose record is still as it was before. Returns those."""
        journal = JOURNAL.get(self.connection, self.owner, [row.key for row in change.entries])
        plan = PLAN.get(self.connection, self.owner, [row.key for row in change.items])
        recorded = Change(tuple(filter(is_recorded, change.entries)), tuple(filter(is_recorded, change.items)))
        saved = REUSABLES.get(self.connection, self.owner, [row.key for row in change.reusables])
        possible = Change(split(recorded.entries, journal)[0], split(recorded.items, plan)[0])
        made = self.write(replace(possible, reusables=split(change.reusables, saved)[0]))
        if not change.facts:
            return made
        with self.editing_facts() as (facts, history):
            rows, _ = split(change.facts, facts)
            record(history, facts, {row.key: row.after for row in rows}, change.stamp)
        self._note(Change(facts=rows))
        return replace(made, facts=rows)

    def undo(self, change: Change, standing: Change = NOTHING) -> TakenBack:
        """`standing` is what the version of the turn that now stands has saved, if that is another one."""
        way = self.way_back(change, standing)
        if way.covered:
            return TakenBack(NOTHING, NOTHING, covered=True)
        made = self.write(way.rows)
        if not change.facts:
            return TakenBack(made, way.overtaken)
        before, after = {row.key: row.before for row in change.facts}, {row.key: row.after for row in change.facts}
        with self.editing_facts() as (facts, history):
            was = dict(facts)
            if change.stamp:
                withdraw(history, facts, [change.stamp], list(after))
            else:
                withdraw_unstamped(history, facts, before, after)
        withdrawn = tuple(Row(key, was.get(key), facts.get(key)) for key in differing(was, facts))
        said_elsewhere = tuple(row for row in change.facts if row.after and facts.get(row.key) == row.after)
        self._note(Change(facts=withdrawn))
        return TakenBack(replace(made, facts=withdrawn), replace(way.overtaken, facts=said_elsewhere))

    def _note(self, made: Change) -> None:
        self.change = self.change.then(made)
        self.versions.own = self.versions.own.then(made)

    def _check(self, new: Entry, old: Entry | None = None) -> None:
        """Only what is new is checked, so that an odd imported entry can still be corrected bit by bit."""
        if new.date > self.today and not (old and old.date == new.date):
            raise InputError(_FUTURE.format(today=self.today))
        same_pace = old and (old.distance_m, old.duration_s) == (new.distance_m, new.duration_s)
        if (
            new.distance_m
            and new.duration_s
            and not same_pace
            and is_too_fast(new.name, new.distance_m, new.duration_s)
        ):
            pace = f"{distance(new.distance_m, self.profile())} in {duration(new.duration_s)}"
            raise InputError(f"Nobody covers {pace}. Was the time in hours, or the distance in another unit?")

    def _not_overruled(self, new: list[Entry]) -> list[Entry]:
        """Less what other versions added and the person has since corrected, or for a retry also undone or deleted."""
        versions = self.versions
        theirs = versions.undone.added | versions.saved.added
        stored = JOURNAL.get(self.connection, self.owner, theirs)
        untouched = [
            entry for id_, entry in theirs.items() if stored.get(id_) == entry and id_ not in versions.own.added
        ]
        overruled = [
            entry
            for id_, entry in theirs.items()
            if stored.get(id_) != entry and (versions.repeats or id_ in stored or entry in new)
        ]
        waiting = [entry for entry in overruled if entry not in versions.heeded]
        left = list(new)
        for old, told_again in counterparts(new, untouched, waiting, loosely=versions.repeats):
            versions.heeded.append(old)
            left.remove(told_again)
        return left


class Missing(InputError):
    """The record has gone, as when another tab has deleted it."""
