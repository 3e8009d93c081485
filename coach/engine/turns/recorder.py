"""Numbers a turn's events, stores them, and only then shows them. It calls no plug-in."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from coach.engine.context.turn import Turn
from coach.events import PLAIN_CARD, Event, EventType, check_payload, storable
from coach.payloads import DoneData
from coach.store.database import Erased, StoreError
from coach.store.spending import rows_for

log = logging.getLogger(__name__)

_TIMED = ("route", "step", "reply", "error")
_NOT_STORED = ("token", "reason")


class Recorder:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.events = [turn.message]
        self.unfinished: dict[str, list[str]] = {}
        """By speaker, the tokens of a reply that is still being written."""
        self._began: dict[str, float] = {}
        self._said: set[tuple[str, str, str]] = set()
        self._stored = self._shown = 1
        self._revised: list[Event] = []
        """Routes that were stored before their reason came."""
        self._saving = True
        self._lock = threading.RLock()  # Tools and long replies emit from other threads.
        self._loop, self._thread = asyncio.get_running_loop(), threading.current_thread()
        self._emitted = asyncio.Event()
        self._news = asyncio.Event()

    @property
    def seconds(self) -> float:
        return round(time.monotonic() - self._turn.started, 2)

    def emit(self, type: EventType, text: str = "", /, speaker: str = "", **data: Any) -> Event | None:
        """None for a repeat, and for anything that comes after `done`."""
        text, once = storable(text), data.pop("once", False)
        if type == "card":
            data.setdefault("kind", PLAIN_CARD)
        check_payload(type, data)
        with self._lock:
            if self.events[-1].type == "done":
                return None
            if (once or _is_said_once(type, data)) and self._is_a_repeat(type, speaker, text):
                return None
            self._note_progress(type, speaker, text, data)
            return self._append(type, speaker, text, data)

    def finish(self, totals: DoneData) -> None:
        self._append("done", "", "", dict(totals))

    async def follow(self, seq: int) -> AsyncIterator[Event]:
        while True:
            while seq < self._shown:
                yield self.events[seq]
                seq += 1
            if self._is_over:
                return
            await self._news.wait()

    async def caught_up(self) -> None:
        """Wait until all that has been emitted is stored."""
        while self._shown < len(self.events):
            await self._news.wait()

    async def record(self) -> bool:
        """Store and show events until `done`. False if another process has ended or deleted the turn first."""
        while not self._is_over:
            await self._emitted.wait()
            self._emitted.clear()
            count = len(self.events)
            try:
                if not await self._store_up_to(count):
                    return False
            except Erased:
                return False
            except (SQLAlchemyError, OSError) as error:
                self._go_on_unsaved(error)
            else:
                self._show_up_to(count)
        return True

    async def end_as_stored(self) -> None:
        """Followers get the ending that the other process wrote, or a plain stop if the turn was deleted."""
        ending = await self._turn.store.chats.events(self._turn.id, len(self.events))
        totals = {"status": "stopped", "calls": 0, "tokens": 0, "seconds": 0}
        with self._lock:
            self.events[self._shown :] = ending or [Event(self._turn.id, self._shown, "done", data=totals)]
        self._show_up_to(len(self.events))

    @property
    def _is_over(self) -> bool:
        return self.events[self._shown - 1].type == "done"

    def _is_a_repeat(self, type: EventType, speaker: str, text: str) -> bool:
        # One failure of a model is one failure, however many members it stops.
        said = (type, "" if type == "error" else speaker, text)
        is_known = said in self._said
        self._said.add(said)
        return is_known

    def _note_progress(self, type: EventType, speaker: str, text: str, data: dict[str, Any]) -> None:
        """Add the speaker's label and the times to `data`, and keep track of unfinished replies."""
        if member := self._turn.team.members.get(speaker):
            data["label"] = member.title
        if type == "token" and speaker:
            self._began.setdefault(speaker, self.seconds)
            self.unfinished.setdefault(speaker, []).append(text)
        elif type == "reply":
            self.unfinished.pop(speaker, None)
            data["began"] = self._began.pop(speaker, self.seconds)
        elif type == "reason":  # It is stored as part of its route.
            route = next(event for event in reversed(self.events) if event.type == "route")
            self.events[route.seq] = replace(route, text=text, data=route.data | data)
            if route.seq < self._stored:
                self._revised.append(self.events[route.seq])
        if type in _TIMED:
            data.update(at=self.seconds, spent=self._turn.caller.tokens)

    def _append(self, type: EventType, speaker: str, text: str, data: dict[str, Any]) -> Event:
        with self._lock:
            event = Event(self._turn.id, len(self.events), type, speaker, text, data)
            self.events.append(event)
        if threading.current_thread() is self._thread:
            self._emitted.set()
        else:
            self._loop.call_soon_threadsafe(self._emitted.set)
        return event

    async def _store_up_to(self, count: int) -> bool:
        """A route is stored with what follows it, so the first token waits for no write."""
        new = self.events[self._shown : count]
        if not self._saving or all(event.type in (*_NOT_STORED, "route") for event in new):
            return True
        turn, spending = self._turn, []
        if new[-1].type == "done":
            await turn.store.allowance.charge(turn.chat.user, turn.id, turn.caller.spent)
            spending = rows_for(turn.chat, turn.caller.usage)
        kept = [event for event in self.events[self._stored : count] if event.type not in _NOT_STORED]
        self._stored = count
        revised, self._revised = self._revised, []
        return await turn.store.turns.append(kept, spending, revised)

    def _go_on_unsaved(self, error: Exception) -> None:
        log.error("turn not saved", exc_info=error)
        self._saving = False
        cause = str(error) if isinstance(error, StoreError) else "Check the disk space and the database."
        with self._lock:
            done = self.events.pop() if self.events[-1].type == "done" else None
            self.emit("error", f"This turn could not be saved. {cause}")
            if done:
                self.events.append(replace(done, seq=len(self.events), data=done.data | {"status": "error"}))

    def _show_up_to(self, count: int) -> None:
        self._shown = count
        self._news.set()
        self._news = asyncio.Event()


def _is_said_once(type: EventType, data: dict[str, Any]) -> bool:
    """A word on a wait, or the answer to an approval, is news each time. Other notices and errors are not."""
    is_news = "until" in data or "settles" in data
    return type in ("error", "notice") and not is_news
