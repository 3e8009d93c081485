"""A chat's one shared snapshot. Its link is the only key to it, and goes when the chat does."""

import secrets
import time
from dataclasses import dataclass

from sqlalchemy import delete, select

from coach.store.chats import Chat
from coach.store.database import Database
from coach.store.tables import shares, threads


@dataclass(frozen=True)
class Share:
    thread_id: str
    title: str
    token: str
    created: float
    personal: bool

    @property
    def path(self) -> str:
        return f"/shared/{self.token}"


class Shares:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(self, chat: Chat, page: str, *, personal: bool) -> Share:
        """A chat that is shared already keeps its link."""
        snapshot = {"created": time.time(), "personal": personal, "page": page}
        new = self._database.upsert(shares).values(thread=chat.id, token=secrets.token_urlsafe(24), **snapshot)
        new = new.on_conflict_do_update(index_elements=["thread"], set_=snapshot)
        (row,) = await self._database.change(new.returning(shares.c.token, shares.c.created))
        return Share(chat.thread_id, chat.title, row.token, row.created, personal)

    async def of(self, user: str) -> list[Share]:
        query = select(threads.c.thread_id, threads.c.title, shares.c.token, shares.c.created, shares.c.personal)
        rows = await self._database.read(
            query.join(shares).where(threads.c.user == user).order_by(shares.c.created.desc())
        )
        return [Share(*row) for row in rows]

    async def page(self, token: str) -> str | None:
        rows = await self._database.read(select(shares.c.page).where(shares.c.token == token))
        return rows[0].page if rows else None

    async def revoke(self, chat: Chat) -> None:
        await self._database.erase(delete(shares).where(shares.c.thread == chat.id))
