"""Moves all that a guest made to the user whom their browser signs in as."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, insert, literal, or_, select, update

from coach.store.database import Database
from coach.store.people import SAMPLE, sample_of
from coach.store.tables import (
    entries,
    import_layouts,
    imported,
    imports,
    plan_items,
    profiles,
    reusables,
    spending,
    threads,
    users,
)


def holds_anything(user: str | ColumnElement[str]) -> ColumnElement[bool]:
    """For a user's id, or a column of them. What they added to their sample counts too."""
    sample = literal(SAMPLE) + user
    tables = (threads, profiles, entries, plan_items, reusables, imports)
    return or_(*(select(table.c.user).where(table.c.user.in_([user, sample])).exists() for table in tables))


async def has_anything(database: Database, user: str) -> bool:
    return bool((await database.read(select(holds_anything(user))))[0][0])


async def merge(database: Database, guest: str, user: str) -> None:
    def store(connection: Connection) -> None:
        database.lock(connection, user)
        database.lock(connection, guest)
        move_everything(connection, guest, user)

    await database.transact(store)


def move_everything(connection: Connection, guest: str, user: str) -> None:
    """The guest then ceases to be, and is signed out everywhere. Where both state a fact, the user's holds."""
    _move(connection, guest, user)
    loaded = {
        row.id: row
        for row in connection.execute(select(users).where(users.c.id.in_([sample_of(guest), sample_of(user)])))
    }
    if sample_of(guest) in loaded and sample_of(user) not in loaded:
        connection.execute(insert(users).values(id=sample_of(user), created=loaded[sample_of(guest)].created))
        _move(connection, sample_of(guest), sample_of(user))
    connection.execute(delete(users).where(users.c.id.in_([guest, sample_of(guest)])))


def _move(connection: Connection, guest: str, user: str) -> None:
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
    for table in (threads, imports, import_layouts, entries, plan_items, reusables, spending):
        connection.execute(update(table).where(table.c.user == guest).values(user=user))
    both = profiles.c.user.in_([guest, user])
    rows = {
        row.user: dict(row._mapping) for row in connection.execute(delete(profiles).where(both).returning(profiles))
    }
    if rows:
        connection.execute(insert(profiles).values(_joined(rows.get(user, {}), rows.get(guest, {})) | {"user": user}))


def _joined(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return {name: _joined(first.get(name), second.get(name)) for name in first | second}
    if isinstance(first, list) and isinstance(second, list):
        return first + [each for each in second if each not in first]
    return second if first is None else first
