"""Finds, reads, renames and deletes chats. Every way in starts from a user, so nobody reaches another's rows."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from textwrap import shorten
from typing import Any

from sqlalchemy import Connection, Executable, Select, bindparam, delete, func, select, update

from coach.events import RECALL, Event, EventType, storable
from coach.store.database import LARGEST_INTEGER, Database, Rows
from coach.store.exchanges import Exchanges
from coach.store.full_text import has_words, purge
from coach.store.tables import events, exchanges, threads, turns
from coach.store.words import folded, words_of

_FIRST_VERSION = func.coalesce(turns.c.version_of, turns.c.id)
_CHAT = select(threads).where(threads.c.user == bindparam("user"), threads.c.thread_id == bindparam("thread_id"))
_SEARCHED_WORDS = 10
_MANY_EVENTS = 1_000
_DELETED = {"title": "A deleted chat", "by": "You", "url": "", "passage": "What was said there is gone."}


@dataclass(frozen=True)
class Chat:
    id: int
    user: str
    thread_id: str
    team: str
    title: str
    updated: float
    notes: dict[str, Any]
    """What code must remember of the chat however long it gets."""


@dataclass(frozen=True)
class StoredTurn:
    id: str
    number: int
    events: list[Event]
    started: float = 0
    stands: bool = True

    @property
    def first_version(self) -> str:
        return str(self.events[0].message.get("version_of", self.id))


def title_of(message: str) -> str:
    """A chat's title, from its first message."""
    return shorten(message[:400], 60, placeholder="…").lstrip("…") or message[:60]


def receipts_in(connection: Connection, user: str, since: float) -> list[Event]:
    """The user's cards that have saved something, in turns that began after that time."""
    query = select(events).select_from(events.join(turns).join(threads))
    theirs = threads.c.user == user, threads.c.updated >= since, turns.c.started >= since
    saved = events.c.type == "card", events.c.data["saved"].as_string().is_not(None)
    return [Event(*row) for row in connection.execute(query.where(*theirs, *saved))]


def _with_events(chosen: Select[*tuple[Any, ...]], types: Sequence[EventType] = ()) -> Executable:
    page = chosen.subquery()
    query = select(page.c.number, page.c.started, page.c.stands, events).join(page, page.c.id == events.c.turn)
    return (query.where(events.c.type.in_(types)) if types else query).order_by(page.c.number, events.c.seq)


@cache
def _latest_turns(types: tuple[EventType, ...]) -> Executable:
    """Every turn runs it several times, and to build it takes longer than to run it."""
    theirs = turns.c.thread == bindparam("chat"), turns.c.stands, turns.c.number < bindparam("below")
    return _with_events(select(turns).where(*theirs).order_by(turns.c.number.desc()).limit(bindparam("last")), types)


def _as_turns(rows: Rows) -> list[StoredTurn]:
    return [
        StoredTurn(turn, number, [Event(*row[3:]) for row in group], started, stands)
        for (turn, number, started, stands), group in groupby(rows, lambda row: (row.turn, *row[:3]))
    ]


class Chats:
    def __init__(self, database: Database, index: Exchanges) -> None:
        self._database, self._exchanges = database, index

    async def find(self, user: str, thread_id: str) -> Chat | None:
        rows = await self._database.read(_CHAT, {"user": user, "thread_id": thread_id})
        return next((Chat(**row._mapping) for row in rows), None)

    async def of(self, user: str, search: str = "", most: int | None = None) -> list[Chat]:
        """The user's chats, latest first.

        Each word of `search` must be in the title, or begin a word of a message or a reply.
        """
        query = select(threads).where(threads.c.user == user).order_by(threads.c.updated.desc())
        wanted = search.split()[:_SEARCHED_WORDS]
        if not wanted:
            return [Chat(**row._mapping) for row in await self._database.read(query.limit(most))]
        await self._exchanges.catch_up(user)
        found = [Chat(**row._mapping) for row in await self._database.read(query)]
        for typed in wanted:
            saying, part = await self._saying(user, words_of(typed)), folded(typed)
            found = [chat for chat in found if chat.id in saying or part in folded(chat.title)]
        return found[:most]

    async def _saying(self, user: str, starts: Sequence[str]) -> set[int]:
        if not starts:
            return set()
        query = select(threads.c.id).join(exchanges).where(threads.c.user == user).distinct()
        rows = await self._database.read(query.where(has_words(self._database, starts, as_starts=True)))
        return {row.id for row in rows}

    async def rename(self, chat: Chat, title: str) -> None:
        await self._database.change(update(threads).where(threads.c.id == chat.id).values(title=title))

    async def retitle(self, chat: Chat) -> str:
        """The title, which follows an edit of the first message unless the person has named the chat."""
        first = select(turns.c.id).where(turns.c.thread == chat.id, turns.c.number == 1).scalar_subquery()
        query = select(events.c.text, turns.c.stands, threads.c.title).select_from(events.join(turns).join(threads))
        rows = await self._database.read(
            query.where(turns.c.thread == chat.id, _FIRST_VERSION.in_([first]), events.c.seq == 0)
        )
        if not rows:
            return chat.title
        title, standing = rows[0].title, next(title_of(row.text) for row in rows if row.stands)
        if title == standing or title not in (title_of(row.text) for row in rows):
            return str(title)
        await self.rename(chat, standing)
        return standing

    async def note(self, chat: Chat, **notes: Any) -> None:
        this = update(threads).where(threads.c.id == chat.id)

        def store(connection: Connection) -> None:
            # An update that changes nothing reads the notes and locks the row.
            stored = connection.scalar(this.values(team=chat.team).returning(threads.c.notes))
            connection.execute(this.values(notes=(stored or {}) | notes))

        await self._database.transact(store)
        chat.notes.update(notes)

    async def delete(self, chat: Chat) -> None:
        """With its words in the index, and what the cards of other chats quote of it."""
        unquoted = []
        for card in await self.cards(chat.user, RECALL):
            quoted = card.card.get("sources", [])
            sources = [_DELETED if source.get("chat") == chat.thread_id else source for source in quoted]
            if sources != quoted:
                this = update(events).where(events.c.turn == card.turn, events.c.seq == card.seq)
                unquoted.append(this.values(data=card.data | {"sources": sources}))
        await self._database.erase(*unquoted, delete(threads).where(threads.c.id == chat.id), *purge(self._database))

    async def running_turn(self, chat: Chat) -> str | None:
        query = select(turns.c.id).where(turns.c.thread == chat.id, turns.c.status == "running")
        return next((row.id for row in await self._database.read(query)), None)

    async def of_turn(self, user: str, turn: str) -> Chat | None:
        """The chat that holds the turn, if it is the user's."""
        query = select(threads).join(turns).where(turns.c.id == turn, threads.c.user == user)
        return next((Chat(**row._mapping) for row in await self._database.read(query)), None)

    async def events(self, turn: str, seq: int = 0) -> list[Event]:
        query = select(events).where(events.c.turn == turn, events.c.seq >= seq).order_by(events.c.seq)
        return [Event(*row) for row in await self._database.read(query)]

    async def turns(
        self,
        chat: Chat,
        *,
        last: int | None = None,
        before: int | None = None,
        types: Sequence[EventType] = (),
    ) -> list[StoredTurn]:
        """The turns that stand, oldest first: all, or the `last` few whose number is below `before`."""
        below = LARGEST_INTEGER if before is None else max(0, min(before, LARGEST_INTEGER))
        values = {"chat": chat.id, "below": below, "last": LARGEST_INTEGER if last is None else last}
        return await self._read_turns(_latest_turns(tuple(types)), values)

    async def versions(self, chat: Chat, first: str) -> list[StoredTurn]:
        """Every version of the turn whose first one is `first`, oldest first."""
        chosen = select(turns).where(turns.c.thread == chat.id, _FIRST_VERSION.in_([first]))
        return await self._read_turns(_with_events(chosen))

    async def version_counts(self, chat: Chat) -> dict[str, int]:
        """By first version, for the turns that have more than one."""
        later = select(turns.c.version_of, func.count()).where(turns.c.thread == chat.id).group_by(turns.c.version_of)
        return {first: count + 1 for first, count in await self._database.read(later) if first}

    async def card(self, user: str, turn: str, seq: int) -> Event | None:
        """The card at this place, if its chat is the user's."""
        query = select(events).select_from(events.join(turns).join(threads)).where(threads.c.user == user)
        this = events.c.turn == storable(turn), events.c.seq == seq, events.c.type == "card"
        return next((Event(*row) for row in await self._database.read(query.where(*this))), None)

    async def cards(self, user: str, kind: str, since: float = 0) -> list[Event]:
        """The cards of one kind in all of the user's chats, from turns that began after that time."""
        theirs = threads.c.user == user, threads.c.updated >= since, turns.c.started >= since
        query = select(events).select_from(events.join(turns).join(threads)).where(*theirs)
        rows = await self._database.read(
            query.where(events.c.type == "card", events.c.data["kind"].as_string() == kind)
        )
        return [Event(*row) for row in rows]

    async def _read_turns(self, query: Executable, values: dict[str, Any] | None = None) -> list[StoredTurn]:
        rows = await self._database.read(query, values)
        return await asyncio.to_thread(_as_turns, rows) if len(rows) > _MANY_EVENTS else _as_turns(rows)
