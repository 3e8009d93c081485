"""Moves all that a guest made to the user whom their browser signs in as."""

from typing import Any

from sqlalchemy import Connection, delete, insert, literal, select, update

from coach.store.database import Database
from coach.store.people import sample_of
from coach.store.tables import (
    entries,
    import_layouts,
    imported,
    imports,
    plan_items,
    profiles,
    spending,
    threads,
    users,
)


async def has_anything(database: Database, user: str) -> bool:
    found = (
        select(table.c.user).where(table.c.user == user).exists() for table in (threads, profiles, entries, plan_items)
    )
    return any((await database.read(select(*found)))[0])


async def merge(database: Database, guest: str, user: str) -> None:
    """The guest then ceases to be, and is signed out everywhere. Where both state a fact, the user's holds."""

    def store(connection: Connection) -> None:
        taken = select(threads.c.thread_id).where(threads.c.user == user).correlate(None)
        alike = update(threads).where(threads.c.user == guest, threads.c.thread_id.in_(taken))
        connection.execute(alike.values(thread_id=threads.c.thread_id + literal(f"-{guest[-8:]}")))
        keys = select(entries.c.key).where(entries.c.user == user).correlate(None)
        twice = entries.c.user == guest, entries.c.key.in_(keys)  # Both imported it.
        connection.execute(delete(imported).where(imported.c.entry.in_(select(entries.c.id).where(*twice))))
        connection.execute(delete(entries).where(*twice))
        answered = select(import_layouts.c.layout).where(import_layouts.c.user == user).correlate(None)
        connection.execute(
            delete(import_layouts).where(import_layouts.c.user == guest, import_layouts.c.layout.in_(answered))
        )
        for table in (threads, imports, import_layouts, entries, plan_items, spending):
            connection.execute(update(table).where(table.c.user == guest).values(user=user))
        both = profiles.c.user.in_([guest, user])
        rows = {
            row.user: dict(row._mapping) for row in connection.execute(delete(profiles).where(both).returning(profiles))
        }
        if rows:
            connection.execute(
                insert(profiles).values(_joined(rows.get(user, {}), rows.get(guest, {})) | {"user": user})
            )
        connection.execute(delete(users).where(users.c.id.in_([guest, sample_of(guest)])))

    await database.transact(store)


def _joined(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return {name: _joined(first.get(name), second.get(name)) for name in first | second}
    if isinstance(first, list) and isinstance(second, list):
        return first + [each for each in second if each not in first]
    return second if first is None else first
