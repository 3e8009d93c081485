"""Writes turns and their events. A turn's row is the lock that allows one at a time in a chat."""

import time
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from coach.errors import BusyError
from coach.events import Event
from coach.store.chats import Chat, title_of
from coach.store.database import Database
from coach.store.files import File
from coach.store.people import ensure_user
from coach.store.tables import events, files, spending, threads, turns

STILL_ANSWERING = "This chat is still answering. Wait for it to finish, or stop it."
INTERRUPTED = "This turn was interrupted because the server stopped. Send your message again to get an answer."

_LAST_NUMBER = select(func.coalesce(func.max(turns.c.number), 0)).where(turns.c.thread == bindparam("chat"))
_NEW_TURN = insert(turns).values(number=_LAST_NUMBER.scalar_subquery() + 1, status="running", stop_wanted=False)
_IF_RUNNING = update(turns).where(turns.c.id == bindparam("turn"), turns.c.status == "running").returning(turns.c.id)


def amend_in(connection: Connection, event: Event, *, overwrite: bool = True) -> Event:
    """`Turns.amend` within a transaction, for which the event's row is then locked."""
    this = update(events).where(events.c.turn == event.turn, events.c.seq == event.seq)
    # An update that changes nothing reads the data and locks the row.
    stored = connection.scalar(this.values(seq=event.seq).returning(events.c.data)) or {}
    data = stored | event.data if overwrite else event.data | stored
    connection.execute(this.values(data=data))
    return replace(event, data=data)


@dataclass(frozen=True)
class Running:
    turn: str
    chat: Chat
    beat: float
    is_a_retry: bool


class Turns:
    def __init__(self, database: Database) -> None:
        self._database = database
        chat = database.upsert(threads)
        self._open_chat = chat.on_conflict_do_update(
            index_elements=["user", "thread_id"], set_={"updated": chat.excluded.updated}
        ).returning(threads)

    async def begin(
        self, user: str, thread_id: str, team: str, message: Event, notes: dict[str, Any], chat_id: int | None = None
    ) -> Chat:
        """Store a new running turn with its message, and the chat too if it is new.

        A new version stands in place of the one that it `replaces` while it runs.
        """
        now = time.time()
        title = title_of(message.text)
        chat = {"user": user, "thread_id": thread_id, "team": team, "title": title, "updated": now, "notes": notes}
        turn = {"id": message.turn, "started": now, "heartbeat": now, "version_of": message.message.get("version_of")}

        def store(connection: Connection) -> Chat:
            connection.execute(ensure_user(self._database, user))
            row = connection.execute(self._open_chat, chat).one()
            if chat_id not in (None, row.id):
                raise BusyError("This chat has been deleted in another tab.")
            if old := message.message.get("replaces"):
                latest = select(turns.c.id).where(turns.c.thread == row.id, turns.c.stands)
                if connection.scalar(latest.order_by(turns.c.number.desc()).limit(1)) != old:
                    raise BusyError("This chat has moved on in another tab. Reload the page.")
                connection.execute(update(turns).where(turns.c.id == old).values(stands=False))
            connection.execute(_NEW_TURN, turn | {"thread": row.id, "chat": row.id})
            connection.execute(insert(events), [asdict(message)])
            return Chat(**row._mapping)

        try:
            return await self._database.transact(store)
        except IntegrityError:
            raise BusyError(STILL_ANSWERING) from None

    async def add_chat(
        self,
        user: str,
        thread_id: str,
        team: str,
        notes: dict[str, Any],
        finished: Sequence[Sequence[Event]],
        kept: Sequence[tuple[str, File]],
    ) -> None:
        """Store a new chat with turns that are over, and with files by kind."""
        now, title = time.time(), title_of(finished[0][0].text)
        chat = insert(threads).values(user=user, thread_id=thread_id, team=team, title=title, updated=now, notes=notes)

        def store(connection: Connection) -> None:
            connection.execute(ensure_user(self._database, user))
            thread = connection.scalar(chat.returning(threads.c.id))
            alike = {"thread": thread, "started": now, "heartbeat": now, "stop_wanted": False}
            for number, turn in enumerate(finished, 1):
                connection.execute(
                    insert(turns).values(id=turn[0].turn, number=number, status=turn[-1].done["status"], **alike)
                )
                connection.execute(insert(events), [asdict(event) for event in turn])
            for kind, file in kept:
                connection.execute(insert(files).values(thread=thread, kind=kind, **asdict(file)))

        await self._database.transact(store)

    async def append(
        self, new: Sequence[Event], spent: Sequence[dict[str, Any]] = (), revised: Sequence[Event] = ()
    ) -> bool:
        """Store events of one turn, unless it has been declared interrupted or deleted. `done` ends it.

        Those that are `revised` take the place of stored ones.
        """
        last = new[-1]
        status = last.done["status"] if last.type == "done" else "running"

        def store(connection: Connection) -> bool:
            if not connection.scalar(_IF_RUNNING, {"turn": last.turn, "status": status}):
                return False
            connection.execute(insert(events), [asdict(event) for event in new])
            for event in revised:
                this = update(events).where(events.c.turn == event.turn, events.c.seq == event.seq)
                connection.execute(this.values(text=event.text, data=event.data))
            if spent:
                connection.execute(insert(spending), spent)
            return True

        return await self._database.transact(store)

    async def make_stand(self, turn: str, versions: Collection[str]) -> None:
        await self._database.change(update(turns).where(turns.c.id.in_(versions)).values(stands=turns.c.id == turn))

    async def amend(self, event: Event, *, overwrite: bool = True) -> Event:
        """Add `event.data` to the stored event's, and return the event as it then stands."""
        return await self._database.transact(partial(amend_in, event=event, overwrite=overwrite))

    async def beat(self, running: Collection[str]) -> list[str]:
        """Mark these turns as alive, and return those that another process has stopped, ended or deleted."""
        alive = update(turns).where(turns.c.id.in_(running), turns.c.status == "running").values(heartbeat=time.time())
        rows = await self._database.change(alive.returning(turns.c.id, turns.c.stop_wanted))
        return list(set(running) - {row.id for row in rows if not row.stop_wanted})

    async def ask_to_stop(self, turn: str) -> None:
        await self._database.change(update(turns).where(turns.c.id == turn).values(stop_wanted=True))

    async def heartbeat(self, turn: str) -> float | None:
        """When the turn's process last gave a sign of life, or None if the turn is over."""
        query = select(turns.c.heartbeat).where(turns.c.id == turn, turns.c.status == "running")
        return next((row.heartbeat for row in await self._database.read(query)), None)

    async def running(self) -> list[Running]:
        """Everybody's."""
        query = select(turns.c.id.label("turn"), turns.c.heartbeat, turns.c.version_of, threads).join(threads)
        rows = await self._database.read(query.where(turns.c.status == "running"))
        return [Running(row.turn, Chat(*row[3:]), row.heartbeat, bool(row.version_of)) for row in rows]

    async def interrupt(self, turn: str, last_beat: float) -> bool:
        """End a turn whose process has died, unless it has given a sign of life since `last_beat`."""
        silent = (turns.c.id == turn, turns.c.status == "running", turns.c.heartbeat <= last_beat)

        def store(connection: Connection) -> bool:
            ended = update(turns).where(*silent).values(status="interrupted").returning(turns.c.started)
            if (started := connection.scalar(ended)) is None:
                return False
            last = connection.scalar(select(func.max(events.c.seq)).where(events.c.turn == turn))
            # A follower has seen tokens that were never stored, so leave room for their numbers.
            seq = (last or 0) + 1_000_000
            totals = {"calls": 0, "tokens": 0, "seconds": round(last_beat - started, 2)}
            closing = [
                Event(turn, seq, "error", text=INTERRUPTED),
                Event(turn, seq + 1, "done", data={"status": "error", "interrupted": True, **totals}),
            ]
            connection.execute(insert(events), [asdict(event) for event in closing])
            return True

        return await self._database.transact(store)
