"""All that is stored about one person. It follows the tables' foreign keys, so a new table is covered at once."""

import asyncio
import base64
import json
import time
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, delete, select, update

from coach.acting import act_for
from coach.store.database import Database
from coach.store.full_text import purge
from coach.store.people import lock_user, sample_of
from coach.store.spending import forget_whose
from coach.store.tables import audiences, metadata, tokens, usage, users

# Deleting their data must not lock out a person or the host's audience, or renew their allowance.
_KEPT = (users, tokens, usage, audiences)
_ROWS_AT_ONCE = 1_000


def owned(table: Table, user: str) -> ColumnElement[bool]:
    if table is users:
        return users.c.id.in_([user, sample_of(user)])
    if "user" in table.c:
        return table.c.user.in_([user, sample_of(user)])
    key = next(key for key in table.foreign_keys if not key.parent.nullable)
    return key.parent.in_(select(key.column).where(owned(key.column.table, user)))


async def export(database: Database, user: str) -> str:
    """JSON: the person's rows by table, with files in base64. What a link rests on is left out."""
    everything: dict[str, Any] = {"format": 1}
    for table in metadata.sorted_tables:
        columns = [column for column in table.c if column.name not in ("hash", "token", "write_id")]
        query = select(*columns).where(owned(table, user)).order_by(*table.primary_key)
        everything[table.name] = await database.read(query.execution_options(yield_per=_ROWS_AT_ONCE))
    return await asyncio.to_thread(json.dumps, everything, indent=1, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, Row):
        return value._asdict()
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


async def erase(database: Database, user: str) -> None:
    tables = [table for table in reversed(metadata.sorted_tables) if "user" in table.c and table not in _KEPT]

    def store(connection: Connection) -> None:
        lock_user(database, connection, user)
        forget_whose(database, connection, user)
        connection.execute(delete(users).where(users.c.id == sample_of(user)))
        for statement in (*(delete(table).where(table.c.user == user) for table in tables), *purge(database)):
            connection.execute(statement)
        connection.execute(update(users).where(users.c.id == user).values(erased=time.time()))

    with act_for(None):  # An erase that was pressed twice is not refused.
        await database.transact(store)
    await database.clear_log()
