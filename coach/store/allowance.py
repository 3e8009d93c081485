"""Each person's limits. Use is kept apart from the chats, so that deleting those gives nothing back."""

import time

from sqlalchemy import ColumnElement, Connection, Table, Text, cast, delete, func, insert, select, update

from coach.acting import act_for
from coach.errors import LimitError
from coach.settings import Settings
from coach.store.database import Database
from coach.store.everything import owned
from coach.store.people import lock_user
from coach.store.tables import entries, events, files, imported, plan_items, reusables, shares, usage

_DAY = 24 * 3600


class Allowance:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database = database
        self._settings = settings
        self._metered = bool(settings.turns_per_minute or settings.tokens_per_day)

    async def admit(self, user: str, turn: str) -> int | None:
        """Count a new turn, or raise LimitError. Returns the tokens that are left, where those are limited."""
        if not self._metered:
            return None
        now, per_minute, per_day = time.time(), self._settings.turns_per_minute, self._settings.tokens_per_day

        def store(connection: Connection) -> int | None:
            lock_user(self._database, connection, user)
            connection.execute(delete(usage).where(usage.c.user == user, usage.c.started < now - _DAY))
            used = connection.execute(select(usage.c.started, usage.c.tokens).where(usage.c.user == user)).all()
            if per_minute and len(lately := [row.started for row in used if row.started > now - 60]) >= per_minute:
                wait = int(min(lately) + 61 - now)
                raise LimitError(f"You have sent this minute's {per_minute} messages. Try again in {wait} seconds.")
            left = per_day - sum(row.tokens for row in used) if per_day else None
            if left is not None and left <= 0:
                raise LimitError("You have used this server's allowance for one day. Please come back tomorrow.")
            connection.execute(insert(usage).values(user=user, turn=turn, started=now, tokens=0))
            return left

        return await self._database.transact(store)

    async def charge(self, user: str, turn: str, tokens: int) -> None:
        if self._metered and tokens:
            this = update(usage).where(usage.c.user == user, usage.c.turn == turn)
            with act_for(None):  # What was spent counts, whatever they have erased.
                await self._database.change(this.values(tokens=usage.c.tokens + tokens))

    async def check_room(self, user: str, adding: int) -> None:
        """Raise LimitError unless the person may store this many more bytes."""
        if not (megabytes := self._settings.stored_mb):
            return
        sizes: dict[Table, ColumnElement[int]] = {
            events: func.length(events.c.text) + func.length(cast(events.c.data, Text)),
            files: func.length(files.c.content),
            entries: func.length(cast(entries.c.content, Text)),
            shares: func.length(shares.c.page) + func.coalesce(func.length(shares.c["copy"]), 0),
            imported: func.length(imported.c.import_id),
            plan_items: func.length(cast(plan_items.c.content, Text)),
            reusables: func.length(cast(reusables.c.content, Text)),
        }
        sums = (select(func.coalesce(func.sum(size), 0)).where(owned(table, user)) for table, size in sizes.items())
        (stored,) = await self._database.read(select(*(each.scalar_subquery() for each in sums)))
        if sum(stored) + adding > megabytes * 1e6:
            raise LimitError(
                f"This would pass the {megabytes:g} MB that you may store here. Delete an old chat or import first."
            )
