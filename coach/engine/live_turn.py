"""A turn while it runs in this process: numbers its events, stores them, and only then shows them."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Coroutine
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from coach.engine.replies import publish
from coach.engine.team import Team
from coach.engine.turn import Turn
from coach.errors import CoachError
from coach.events import Event, EventType, storable
from coach.store import Store

log = logging.getLogger(__name__)


class LiveTurn:
    def __init__(self, message: Event, user: str, team: Team) -> None:
        self.id = message.turn
        self.user = user
        self._said: set[tuple[str, str, str]] = set()
        self._team = team
        self._events = [message]
        self._shown = 1
        self._unfinished: dict[str, list[str]] = {}
        self._emitted = asyncio.Event()
        self._news = asyncio.Event()

    def emit(self, type: EventType, text: str = "", /, speaker: str = "", **data: Any) -> Event | None:
        text = storable(text)
        if (type in ("error", "notice") and data.keys().isdisjoint(("until", "settles"))) or data.pop("once", False):
            if (type, speaker, text) in self._said:  # Once a turn is enough.
                return None
            self._said.add((type, speaker, text))
        if member := self._team.members.get(speaker):
            data["label"] = member.title
        if type == "token" and speaker:
            self._unfinished.setdefault(speaker, []).append(text)
        elif type == "reply":
            self._unfinished.pop(speaker, None)
        self._events.append(event := Event(self.id, len(self._events), type, speaker, text, data))
        self._emitted.set()
        if type == "reply":
            for plugin in self._turn.plugins:
                plugin.after_reply(self._turn, event)
        return event

    def run(self, turn: Turn, work: Coroutine[Any, Any, None], store: Store) -> asyncio.Task[None]:
        """Do `work` and record it. They are two tasks, so that Stop never cuts a write to the store."""
        self._turn = turn
        self._work = asyncio.create_task(work)
        self._work.add_done_callback(lambda _: self._finish())
        self._recorder = asyncio.create_task(self._record(store))
        return self._recorder

    def cancel(self) -> None:
        if not self._work.cancelling():
            self._work.cancel()

    async def stop(self) -> None:
        self.cancel()
        await asyncio.shield(self._recorder)

    async def follow(self, seq: int) -> AsyncIterator[Event]:
        while True:
            while seq < self._shown:
                yield self._events[seq]
                seq += 1
            if self._events[self._shown - 1].type == "done":
                return
            await self._news.wait()

    def _finish(self) -> None:
        """However the work ended, keep what was said, say what went wrong, and emit `done`."""
        turn, stopped = self._turn, self._work.cancelled()
        marks: dict[str, Any] = {"stopped" if stopped else "cut": True} | turn.abilities.marks
        for speaker, pieces in list(self._unfinished.items()):
            publish(turn, self._team.members[speaker], "".join(pieces).strip(), **marks)
        if not stopped and (error := self._work.exception()):
            self.emit("error", turn.settings.redact(_explain(error)), kind=getattr(error, "kind", ""))
        try:
            for plugin in turn.plugins:
                plugin.after_turn(turn, list(self._events))
        except Exception as fault:  # The turn must still end.
            self.emit("error", _explain(fault), kind="")
        failed = any(event.type == "error" for event in self._events)
        self.emit(
            "done",
            status="stopped" if stopped else "error" if failed else turn.status,
            calls=turn.caller.calls,
            tokens=turn.caller.tokens,
            seconds=round(time.monotonic() - turn.started, 2),
        )
        log.info("turn ended", extra={"turn": self.id, "team": self._team.id, **self._events[-1].data})

    async def _record(self, store: Store) -> None:
        """Store and show events until `done`. A reply, card or file that has been shown survives a crash."""
        saving, saved = True, 1
        while self._events[self._shown - 1].type != "done":
            await self._emitted.wait()
            self._emitted.clear()
            new = self._events[self._shown :]
            upto = self._shown + len(new)
            try:
                # A route is stored with what follows it, so that the first token waits for no write.
                if saving and any(event.type not in ("token", "route") for event in new):
                    if new[-1].type == "done":
                        await store.allowance.charge(self.user, self.id, self._turn.caller.spent)
                    await store.turns.append([event for event in self._events[saved:upto] if event.type != "token"])
                    saved = upto
            except (SQLAlchemyError, OSError):
                log.exception("turn not saved")
                saving = False
                done = self._events.pop() if self._events[-1].type == "done" else None
                self.emit("error", "This turn could not be saved, so check the disk space and the database.")
                if done:
                    self.emit("done", **done.data | {"status": "error"})
                continue
            self._show(upto)

    def _show(self, count: int) -> None:
        self._shown = count
        self._news.set()
        self._news = asyncio.Event()


def _explain(error: BaseException) -> str:
    if isinstance(error, CoachError):
        return str(error)
    if isinstance(error, TimeoutError):
        return "The turn took too long and was ended, so try again or ask for less at once."
    log.error("turn failed", exc_info=error)
    return "Something went wrong on our side, so please try again."
