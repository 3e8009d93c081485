"""Entries that came from another app's export, saved and undone a file at a time."""

import asyncio
import hashlib
import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Connection, delete, exists, func, literal, select

from coach.errors import InputError
from coach.plugins.wellness.dated_records import as_row
from coach.plugins.wellness.importers.results import Reading
from coach.plugins.wellness.journal.entries import Entry
from coach.store.database import Database
from coach.store.people import ensure_user, sample_is_loaded
from coach.store.tables import entries, imported, imports

_BATCH = 1_000


def _counted(count: int) -> str:
    return f"{count:,} {'entry' if count == 1 else 'entries'}"


@dataclass(frozen=True)
class Saved:
    id: str
    added: int
    known: int

    def __str__(self) -> str:
        added = f"Added {_counted(self.added)}." if self.added else "Nothing new."
        return f"{added} Already in the journal: {self.known:,}." if self.known else added


@dataclass(frozen=True)
class Undone:
    removed: int
    kept: int

    def __str__(self) -> str:
        kept = f" Kept {_counted(self.kept)} that another import also holds." if self.kept else ""
        return f"Removed {_counted(self.removed)}.{kept}"


@dataclass(frozen=True)
class Import:
    id: str
    name: str
    source: str
    entries: int
    first: date | None
    last: date | None

    @property
    def about(self) -> str:
        dates = f" · {self.first} to {self.last}" if self.entries else ""
        return f"{self.source} · {_counted(self.entries)}{dates}"


class Imports:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def check_open(self, user: str) -> None:
        """Real entries would be out of sight behind the sample."""
        if await sample_is_loaded(self._database, user):
            raise InputError("The sample data is loaded. Remove it first, then import your own.")

    async def save(self, user: str, name: str, reading: Reading) -> Saved:
        """All or nothing. An entry that an earlier import brought is not added again, and is then held by both."""
        await self.check_open(user)
        if not reading.entries:
            raise InputError(f"Nothing in {name} could be read, so nothing was saved.")
        id_, rows = await asyncio.to_thread(_rows, user, reading.entries)
        upsert = self._database.upsert
        this = upsert(imports).values(id=id_, user=user, name=name, source=reading.source, created=time.time())
        add = upsert(entries).on_conflict_do_nothing(index_elements=["user", "key"]).returning(entries.c.id)

        def store(connection: Connection) -> int:
            added = 0
            connection.execute(ensure_user(self._database, user))
            connection.execute(this.on_conflict_do_nothing())
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                added += len(connection.execute(add, batch).all())
                held = select(literal(id_), entries.c.id).where(
                    entries.c.user == user, entries.c.key.in_([row["key"] for row in batch])
                )
                connection.execute(upsert(imported).from_select(list(imported.c), held).on_conflict_do_nothing())
            return added

        added = await self._database.transact(store)
        return Saved(id_, added, len(rows) - added)

    async def of(self, user: str) -> list[Import]:
        """Newest first, with the entries that each still has."""
        kept = func.count(entries.c.id), func.min(entries.c.date), func.max(entries.c.date)
        query = (
            select(imports.c.id, imports.c.name, imports.c.source, *kept)
            .select_from(imports.outerjoin(imported).outerjoin(entries))
            .where(imports.c.user == user)
            .group_by(imports.c.id)
            .order_by(imports.c.created.desc())
        )
        return [Import(*row) for row in await self._database.read(query)]

    async def undo(self, user: str, id_: str) -> Undone:
        """Remove the import, and the entries that no other import holds."""
        this = next((each for each in await self.of(user) if each.id == id_), None)
        if not this:
            raise InputError("There is no such import. It may have been undone already.")
        other = imported.alias()
        shared = exists().where(other.c.entry == imported.c.entry, other.c.import_id != id_)
        its_own = select(imported.c.entry).where(imported.c.import_id == id_, ~shared)
        removed = len(await self._database.read(its_own))
        await self._database.erase(
            delete(entries).where(entries.c.id.in_(its_own)), delete(imports).where(imports.c.id == id_)
        )
        return Undone(removed, this.entries - removed)


def _rows(user: str, found: Sequence[Entry]) -> tuple[str, list[dict[str, Any]]]:
    """The import's id and its rows. The id follows from the entries, so a file imported twice is one import."""
    seen: Counter[str] = Counter()
    rows = []
    for each in found:
        row = as_row(user, each)
        content = _digest(row["content"])
        seen[content] += 1  # Three sets of five are three entries, however alike.
        rows.append(row | {"key": f"{content}:{seen[content]}"})
    return _digest([user, seen])[:16], rows


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]
