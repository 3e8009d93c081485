"""One person's records: the way in for whatever reads or changes them."""

import asyncio
import datetime as dt
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Executable, func, or_, select

from coach.kit.basics import InputError
from coach.kit.storage import (
    Database,
    entries,
    lock_user,
    person_of,
    plan_items,
    reusables,
    sample_is_loaded,
    sample_of,
    users,
)
from coach.plugins.wellness.records.book import Book, Saved, Span, Versions
from coach.plugins.wellness.records.change import NOTHING
from coach.plugins.wellness.records.draft import Done, Draft
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.receipts import mark_outdated
from coach.plugins.wellness.records.released import is_recorded
from coach.plugins.wellness.records.shelves import JOURNAL, overlaid

T = TypeVar("T")
_MANY = 1_000
_MOST_WORDS = 8


@dataclass(frozen=True)
class Search:
    """Which entries the Journal's list holds."""

    last: dt.date = dt.date.max
    kind: str = ""
    words: str = ""

    @property
    def conditions(self) -> list[ColumnElement[bool]]:
        names = ("kind", "name", "meal", "note", "match", "source", "workout")
        texts = [entries.c.content[name].as_string() for name in names]
        held = [
            or_(*(text.icontains(word, autoescape=True) for text in texts)) for word in self.words.split()[:_MOST_WORDS]
        ]
        return [*Span(last=self.last, kinds=[self.kind] if self.kind else ()).conditions, *held]


class Records:
    def __init__(self, database: Database, owner: str, versions: Versions | None = None) -> None:
        """With `versions`, everything is read and changed as if the other versions of a turn had saved nothing."""
        self._database, self.owner = database, owner
        self.versions = versions or Versions()

    @staticmethod
    async def shown_to(database: Database, user: str, versions: Versions | None = None) -> "Records":
        """Those of the user's sample while that is loaded, and otherwise their own."""
        return Records(database, sample_of(user) if await sample_is_loaded(database, user) else user, versions)

    @property
    def is_sample(self) -> bool:
        return person_of(self.owner) != self.owner

    async def change(self, how: Callable[[Draft], object], stamp: str = "") -> Done:
        """Make one change. `stamp` names the turn or card whose statement its facts rest on."""

        def make(draft: Draft) -> Done:
            how(draft)
            return draft.done()

        done = await self.drafting(make, stamp)
        if stamp:  # A statement may go on, as a turn does with each tool that it calls.
            self.versions.own = self.versions.own.then(done.change)
        return done

    async def set_facts(self, **facts: Any) -> Done:
        return await self.change(lambda draft: draft.set_profile(lambda profile: profile.changed(**facts)))

    async def drafting(self, work: Callable[[Draft], T], stamp: str = "") -> T:
        """All that `work` reads and writes is one transaction, which waits for the person's other changes."""
        return await self._database.transact(lambda connection: self.drafting_in(connection, work, stamp))

    def drafting_in(self, connection: Connection, work: Callable[[Draft], T], stamp: str = "") -> T:
        lock_user(self._database, connection, person_of(self.owner))
        if self.is_sample and not connection.scalar(select(users.c.id).where(users.c.id == self.owner)):
            raise InputError("The sample has been removed meanwhile, so nothing was saved.")
        draft = Draft(self._database, connection, self.owner, self.versions, stamp)
        result = work(draft)
        if draft.revised and any(map(is_recorded, draft.change.entries)):
            mark_outdated(connection, self.owner, draft.revised, draft.change.first_day)
        return result

    async def look(self, work: Callable[[Book], T]) -> T:
        """A few small reads in one trip."""
        return await self._database.look(lambda connection: work(Book(connection, self.owner, self.versions)))

    async def profile(self) -> Profile:
        return await self.look(lambda book: book.with_balance(book.profile()))

    async def items(self, first: dt.date = dt.date.min, last: dt.date = dt.date.max) -> dict[int, Item]:
        return await self.look(lambda book: book.items(first, last))

    async def reusables(self, form: type[Saved]) -> dict[int, Saved]:
        return await self.look(lambda book: book.reusables(form))

    async def entries(
        self, first: dt.date = dt.date.min, last: dt.date = dt.date.max, kinds: Collection[str] = ()
    ) -> dict[int, Entry]:
        span = Span(first, last, kinds)
        unseen = await self.look(Book.unseen) if self.versions.saved else NOTHING
        query = JOURNAL.between.where(entries.c.kind.in_(kinds)) if kinds else JOURNAL.between
        stored = await self._read(query, {"owner": self.owner, "first": first, "last": last})
        return overlaid(stored, unseen.entries, span.holds)

    async def entries_with(self, ids: Collection[int]) -> dict[int, Entry]:
        return await self.look(lambda book: book.entries_with(ids))

    # These read the journal as it is stored, for the pages.

    async def entries_on(self, days: Collection[dt.date]) -> dict[int, Entry]:
        return await self._read(JOURNAL.query(self.owner, entries.c.date.in_(days)))

    async def sequences(self, ids: Collection[int]) -> dict[int, int]:
        """For each of these items of the plan, a number that rises whenever it changes."""
        query = select(plan_items.c.id, plan_items.c.sequence).where(plan_items.c.user == self.owner)
        return {row.id: row.sequence for row in await self._database.read(query.where(plan_items.c.id.in_(ids)))}

    async def latest(self, search: Search, most: int, skip: int = 0) -> dict[int, Entry]:
        """The `most` newest entries that are found, not counting the `skip` newest."""
        query = JOURNAL.query(self.owner, *search.conditions).order_by(None)
        newest = await self._read(query.order_by(entries.c.date.desc(), entries.c.id.desc()).limit(most).offset(skip))
        return dict(reversed(newest.items()))

    async def count(self, search: Search) -> int:
        rows = await self._database.read(select(func.count()).where(entries.c.user == self.owner, *search.conditions))
        return int(rows[0][0])

    async def last_day(self, until: dt.date = dt.date.max) -> dt.date | None:
        return await self.look(lambda book: book.last_day(until))

    async def holds_any(self) -> bool:
        """Whether there is an entry, an item of a plan, a recipe or a routine."""
        found = (
            select(table.c.id).where(table.c.user == self.owner).exists() for table in (entries, plan_items, reusables)
        )
        return bool((await self._database.read(select(or_(*found))))[0][0])

    async def _read(self, query: Executable, values: dict[str, Any] | None = None) -> dict[int, Entry]:
        rows = await self._database.read(query, values)
        # Years of entries must not hold up everybody else's turns.
        return await asyncio.to_thread(JOURNAL.parse, rows) if len(rows) > _MANY else JOURNAL.parse(rows)
