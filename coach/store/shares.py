"""A chat's one shared snapshot. Its link is the only key to it, and goes when the chat does."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Column, delete, select
from sqlalchemy.exc import IntegrityError

from coach.errors import InputError
from coach.store.chats import Chat
from coach.store.database import Database
from coach.store.tables import shares, threads


@dataclass(frozen=True)
class Share:
    user: str
    thread_id: str
    title: str
    token: str
    created: float
    included: Sequence[str] | None
    """The kinds that it holds beyond the least. None for a link of an earlier release, which held nearly all."""

    @property
    def path(self) -> str:
        return f"/shared/{self.token}"


class Shares:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(self, chat: Chat, page: str, copy: str, included: Sequence[str]) -> Share:
        """A chat that is shared already keeps its link."""
        snapshot = {
            "created": time.time(),
            "personal": bool(included),
            "included": included,
            "page": page,
            "copy": copy,
        }
        new = self._database.upsert(shares).values(thread=chat.id, token=secrets.token_urlsafe(24), **snapshot)
        new = new.on_conflict_do_update(index_elements=["thread"], set_=snapshot)
        try:
            (row,) = await self._database.change(new.returning(shares.c.token, shares.c.created))
        except IntegrityError:
            raise InputError("That chat has been deleted.") from None
        return Share(chat.user, chat.thread_id, chat.title, row.token, row.created, included)

    async def of(self, user: str | None) -> list[Share]:
        """With no user, everybody's."""
        query = select(*threads.c["user", "thread_id", "title"], *shares.c["token", "created", "included"]).join(shares)
        query = query.where(threads.c.user == user) if user else query
        return [Share(*row) for row in await self._database.read(query.order_by(shares.c.created.desc()))]

    async def page(self, token: str) -> str | None:
        return await self._read(shares.c.page, token)

    async def copy(self, token: str) -> str | None:
        return await self._read(shares.c["copy"], token)

    async def revoke(self, chat: Chat) -> None:
        await self._database.erase(delete(shares).where(shares.c.thread == chat.id))

    async def end(self, token: str, user: str | None) -> bool:
        """End a link of the user's, or with no user anybody's. False if there is none."""
        if not any(share.token == token for share in await self.of(user)):
            return False
        await self._database.erase(delete(shares).where(shares.c.token == token))
        return True

    async def _read(self, column: Column[str], token: str) -> str | None:
        rows = await self._database.read(select(column).where(shares.c.token == token))
        return rows[0][0] if rows else None
