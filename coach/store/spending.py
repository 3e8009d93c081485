"""The tokens that each person's turns have spent, by chat, team and model."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, func, insert, select

from coach.store.chats import Chat
from coach.store.database import Database
from coach.store.tables import spending, threads

Usage = Mapping[str, Sequence[int]]
_SUMS: list[ColumnElement[Any]] = [
    spending.c.model,
    *(func.sum(spending.c[name]) for name in ("tokens_in", "tokens_out", "cached")),
]


@dataclass(frozen=True)
class Spent:
    group: str
    """A team's id or a chat's title."""
    model: str
    tokens_in: int
    tokens_out: int
    cached: int
    thread_id: str = ""


def rows_for(chat: Chat, usage: Usage) -> list[dict[str, Any]]:
    about = {"user": chat.user, "thread": chat.id, "team": chat.team, "at": time.time()}
    return [
        about | {"model": model, "tokens_in": read, "tokens_out": written, "cached": cached}
        for model, (read, written, cached) in usage.items()
    ]


class Spending:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, chat: Chat, usage: Usage) -> None:
        """For calls outside a turn. A turn's are stored with its last event."""
        if usage:
            await self._database.change(insert(spending).values(rows_for(chat, usage)))

    async def by_team(self, user: str | None, first: float, last: float) -> list[Spent]:
        """With no user, everybody's."""
        query = select(spending.c.team, *_SUMS).where(spending.c.at >= first, spending.c.at < last)
        query = query.where(spending.c.user == user) if user else query
        rows = await self._database.read(query.group_by(spending.c.team, spending.c.model).order_by(spending.c.team))
        return [Spent(*row) for row in rows]

    async def by_chat(self, user: str, most: int) -> list[Spent]:
        """For the latest chats, the latest first."""
        latest = select(threads).where(threads.c.user == user).order_by(threads.c.updated.desc()).limit(most).subquery()
        query = select(latest.c.title, *_SUMS, latest.c.thread_id).join(latest, latest.c.id == spending.c.thread)
        grouped = query.group_by(latest.c.title, latest.c.thread_id, latest.c.updated, spending.c.model)
        return [Spent(*row) for row in await self._database.read(grouped.order_by(latest.c.updated.desc()))]
