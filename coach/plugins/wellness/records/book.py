"""Reads one person's records within a transaction, as a version of a turn sees them."""

import datetime as dt
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, bindparam, func, or_, select

from coach.kit.storage import entries, profiles, reusables
from coach.plugins.wellness.records import whole_days
from coach.plugins.wellness.records.balance import WINDOW
from coach.plugins.wellness.records.change import NOTHING, Change, Reusable, is_covered, split
from coach.plugins.wellness.records.entries import Entry, last_of_day, today
from coach.plugins.wellness.records.facts import History, flat, unflat, withdraw
from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.memories import history_of_lines
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import Recipe
from coach.plugins.wellness.records.released import filled_in
from coach.plugins.wellness.records.results import Rows, result_of
from coach.plugins.wellness.records.series import balance_of, intake_of
from coach.plugins.wellness.records.shelves import JOURNAL, PLAN, REUSABLES, overlaid

Saved = TypeVar("Saved", bound=Reusable)
T = TypeVar("T")

WEIGHT_STATED = "weight_stated"
"""Stored beside the facts: the `date` on which their weight was stated and, from a release, the last `entry` then."""
_UNDATED_FOR = dt.timedelta(days=90)
"""The first release did not date a stated weight. It gives way to a weigh-in that is no older than this."""
_ZONES = dt.timedelta(days=2)
"""How far ahead a date can be for somebody who has since flown west."""

_FACTS = select(profiles.c.facts, profiles.c.history).where(profiles.c.user == bindparam("owner"))
_LAST_DAY = select(func.max(entries.c.date)).where(
    entries.c.user == bindparam("owner"), entries.c.date <= bindparam("last")
)
_IS_WEIGH_IN = entries.c.kind == "weight"
_LAST_WEIGHED = _LAST_DAY.where(_IS_WEIGH_IN, entries.c.id.not_in(bindparam("unseen", expanding=True)))
_LAST_WEIGH_INS = JOURNAL.query(
    bindparam("owner"), _IS_WEIGH_IN, entries.c.date == _LAST_WEIGHED.correlate(None).scalar_subquery()
)


@dataclass
class Versions:
    """What the other versions of a turn saved. It stays until this one succeeds, which must not see it."""

    stamps: Sequence[str] = ()
    saved: Change = NOTHING
    undone: Change = NOTHING
    """What they saved and the person took back."""
    repeats: bool = False
    """Whether one of them answered the very same message."""
    own: Change = NOTHING
    """What this version has saved so far."""
    heeded: list[Entry] = field(default_factory=list)
    """Those of their entries that the person overruled, and that this version has therefore not saved again."""


@dataclass(frozen=True)
class Span:
    """Which entries to read."""

    first: dt.date = dt.date.min
    last: dt.date = dt.date.max
    kinds: Collection[str] = ()
    meals: Collection[str] = ()
    """The typed foods of other meals need not be read. Imported ones are, since their whole day says if they count."""

    @property
    def conditions(self) -> list[ColumnElement[bool]]:
        conditions: list[ColumnElement[bool]] = [entries.c.date.between(self.first, self.last)]
        if self.kinds:
            conditions.append(entries.c.kind.in_(self.kinds))
        if self.meals:
            meal, source = (entries.c.content[name].as_string() for name in ("meal", "source"))
            conditions.append(or_(meal.in_(self.meals), source != ""))
        return conditions

    def holds(self, record: Entry | Item) -> bool:
        return self.first <= record.date <= self.last and (not self.kinds or record.kind in self.kinds)


@dataclass(frozen=True)
class WayBack:
    rows: Change
    """What undoing a change would write, but for its facts."""
    overtaken: Change = NOTHING
    """What has changed again since, and so stays."""
    covered: bool = False
    """A later revision of the plan has to be undone first."""


class Book:
    def __init__(self, connection: Connection, owner: str, versions: Versions) -> None:
        self.connection, self.owner, self.versions = connection, owner, versions

    def profile(self) -> Profile:
        facts, history = self.stored_facts()
        stated = self.stated(facts, history)
        weigh_ins = self._latest_weigh_ins(today(stated))
        if stated.weight_kg:
            since = facts.get(WEIGHT_STATED, {})
            first, last_id = since.get("date", str(today(stated) - _UNDATED_FOR)), since.get("entry", 0)
            weigh_ins = {id_: entry for id_, entry in weigh_ins.items() if str(entry.date) >= first and id_ > last_id}
        if not weigh_ins:
            return stated
        return stated.model_copy(update={"weight_kg": last_of_day(list(weigh_ins.values())).weight_kg})

    def with_balance(self, profile: Profile) -> Profile:
        """The profile with what the journal says that they burn. That takes weeks of food, so `profile` does not."""
        if not profile.height_cm:
            return profile
        now = today(profile)
        eaten = Span(now - WINDOW - whole_days.NEAR, now - dt.timedelta(1), whole_days.KINDS)
        intake = self.from_entries(eaten, intake_of, now)
        balance = self.from_entries(Span(now - WINDOW, now, ["weight"]), balance_of, intake)
        return profile.model_copy(update={"balance": balance})

    def from_entries(self, span: Span, work: Callable[..., T], *arguments: Any) -> T:
        """`work(entries by id, *arguments)`, which is kept until either changes. So end the span before today."""
        if self.versions.saved:
            return work(self.entries(span.first, span.last, span.kinds), *arguments)
        rows = Rows(self.owner, (span.first, span.last, *span.kinds, *span.meals), span.conditions)
        return result_of(self.connection, JOURNAL, rows, work, *arguments)

    def from_recipes(self, work: Callable[..., T], *arguments: Any) -> T:
        """Likewise `work(recipes by id, *arguments)`."""
        if self.versions.saved:
            return work(self.reusables(Recipe), *arguments)
        return result_of(self.connection, REUSABLES, Rows(self.owner, "recipes", [_is_a(Recipe)]), work, *arguments)

    def days_recorded(self, first: dt.date, last: dt.date) -> int:
        """How many of these days have an entry, as the journal is stored."""
        days = select(func.count(entries.c.date.distinct()))
        return self.connection.scalar(days.where(entries.c.user == self.owner, *Span(first, last).conditions)) or 0

    def entries(self, first: dt.date, last: dt.date, kinds: Collection[str] = ()) -> dict[int, Entry]:
        span = Span(first, last, kinds)
        return overlaid(JOURNAL.read(self.connection, self.owner, *span.conditions), self.unseen().entries, span.holds)

    def entries_with(self, ids: Collection[int]) -> dict[int, Entry]:
        unseen = [row for row in self.unseen().entries if row.key in ids]
        return overlaid(JOURNAL.get(self.connection, self.owner, ids), unseen, lambda _: True)

    def last_day(self, until: dt.date = dt.date.max) -> dt.date | None:
        """The date of the latest entry that is stored."""
        last: dt.date | None = self.connection.scalar(_LAST_DAY, {"owner": self.owner, "last": until})
        return last

    def items(self, first: dt.date = dt.date.min, last: dt.date = dt.date.max) -> dict[int, Item]:
        stored = PLAN.read_between(self.connection, self.owner, first, last)
        return overlaid(stored, self.unseen().items, Span(first, last).holds)

    def items_with(self, ids: Collection[int]) -> dict[int, Item]:
        unseen = [row for row in self.unseen().items if row.key in ids]
        return overlaid(PLAN.get(self.connection, self.owner, ids), unseen, lambda _: True)

    def reusables(self, form: type[Saved]) -> dict[int, Saved]:
        """Their recipes, or their routines."""
        stored = REUSABLES.read(self.connection, self.owner, _is_a(form))
        found = overlaid(stored, self.unseen().reusables, lambda _: True)
        return {id_: saved for id_, saved in found.items() if isinstance(saved, form)}

    def unseen(self) -> Change:
        """What would take back the other versions' entries and items. Every read lays this over what is stored."""
        return self.way_back(self.versions.saved, self.versions.own).rows if self.versions.saved else NOTHING

    def way_back(self, change: Change, standing: Change) -> WayBack:
        journal = JOURNAL.get(self.connection, self.owner, [row.key for row in change.entries])
        plan = PLAN.read(self.connection, self.owner) if change.items else {}
        change = filled_in(change, journal, plan)
        inverse = change.inverse(standing)
        entry_rows, entries_overtaken = split(inverse.entries, journal)
        if is_covered(change, plan, standing):
            return WayBack(Change(entry_rows), covered=True)
        item_rows, items_overtaken = split(inverse.items, plan)
        saved = REUSABLES.get(self.connection, self.owner, [row.key for row in change.reusables])
        saved_rows, saved_overtaken = split(inverse.reusables, saved)
        return WayBack(
            Change(entry_rows, item_rows, reusables=saved_rows),
            Change(entries_overtaken, items_overtaken, reusables=saved_overtaken),
        )

    def is_taken_back(self, change: Change) -> bool:
        """Whether nothing is left of it. A fact stays for as long as any statement of it does."""
        way = self.way_back(change, NOTHING)
        return bool(change) and not (change.facts or way.rows or way.overtaken or way.covered)

    def stored_facts(self) -> tuple[dict[str, Any], History]:
        row = self.connection.execute(_FACTS, {"owner": self.owner}).first()
        if not row:
            return {}, {}
        history = dict(row.history)
        return row.facts, history_of_lines(history.pop("notes", ())) | history

    def stated(self, facts: Mapping[str, Any], history: History) -> Profile:
        """The stored facts, less what only the other versions said. No weigh-in is part of it."""
        profile = as_profile(facts)
        if not self.versions.stamps:
            return profile
        remaining = flat(profile)
        withdraw(dict(history), remaining, self.versions.stamps, list(history))
        return unflat(remaining)

    def _latest_weigh_ins(self, now: dt.date) -> dict[int, Entry]:
        """Those of the last day that has any. Earlier releases imported mistyped years, which are passed over."""
        span, unseen = Span(last=now + _ZONES, kinds=["weight"]), self.unseen().entries
        values = {"owner": self.owner, "last": span.last, "unseen": [row.key for row in unseen]}
        stored = JOURNAL.parse(self.connection.execute(_LAST_WEIGH_INS, values))
        found = overlaid(stored, unseen, span.holds)
        latest = max((entry.date for entry in found.values()), default=None)
        return {id_: entry for id_, entry in found.items() if entry.date == latest}


def _is_a(form: type) -> ColumnElement[bool]:
    return reusables.c.kind == ("recipe" if form is Recipe else "routine")


def as_profile(facts: Mapping[str, Any]) -> Profile:
    return Profile(**{name: value for name, value in facts.items() if name != WEIGHT_STATED})
