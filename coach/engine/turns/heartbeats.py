"""How processes that share a database tell a running turn from one whose process has died, and settle that."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from coach.acting import act_for
from coach.engine.context.plugin import Plugin
from coach.engine.members import approval
from coach.engine.turns import versions
from coach.engine.turns.lifecycle import LiveTurn
from coach.events import Event
from coach.store import Store
from coach.store.chats import Chat
from coach.store.database import Erased, StoreError

log = logging.getLogger(__name__)

_MISSED_BEATS = 8
"""A turn whose process has been silent for this many heartbeats was interrupted."""
_OWN_LOOKS = 3
"""A silence proves little if this process was held up too, as by a computer's sleep or a long write."""


class Heartbeats:
    def __init__(
        self, store: Store, seconds: float, running: Mapping[str, LiveTurn], plugins: Sequence[Plugin]
    ) -> None:
        self._plugins = plugins
        self._store = store
        self._seconds = seconds
        self._running = running
        self._silent: Counter[tuple[str, float]] = Counter()
        """How often each heartbeat of another process's turn has been found unchanged."""

    async def keep(self) -> None:
        """Renew this process's turns for ever, cancel those that another has stopped or deleted, and end the dead."""
        while True:
            await asyncio.sleep(self._seconds)
            try:
                for turn in await self._store.turns.beat(list(self._running)) if self._running else ():
                    if running := self._running.get(turn):
                        running.cancel()
                await self._sweep()
            except (SQLAlchemyError, OSError):
                log.exception("heartbeat failed")

    async def follow(self, chat: Chat, turn: str, seq: int) -> AsyncIterator[Event]:
        """The stored events of a turn that has ended or runs elsewhere."""
        while True:
            beat = await self._last(chat, turn)
            for event in await self._store.chats.events(turn, seq):
                seq = event.seq + 1
                yield event
            if beat is None:
                return
            await asyncio.sleep(self._seconds / 4)

    async def clear_dead_turn(self, chat: Chat) -> None:
        """Just after a crash a dead turn still looks alive, so watch it until it either beats or goes stale."""
        if (turn := await self._store.chats.running_turn(chat)) and turn not in self._running:
            first = beat = await self._last(chat, turn)
            while beat and beat == first:
                await asyncio.sleep(self._seconds / 4)
                beat = await self._last(chat, turn)

    async def clear_dead_retries(self) -> None:
        """Until such a turn is settled, the person's records hold what both of its versions saved."""
        await asyncio.gather(
            *(self.clear_dead_turn(found.chat) for found in await self._store.turns.running() if found.is_a_retry)
        )

    async def _sweep(self) -> None:
        others = [found for found in await self._store.turns.running() if found.turn not in self._running]
        self._silent = Counter({(found.turn, found.beat): self._silent[found.turn, found.beat] + 1 for found in others})
        for found in others:
            if self._silent[found.turn, found.beat] > _OWN_LOOKS:
                await self._last(found.chat, found.turn)
        if others:
            await self._store.database.transact(lambda _: None)  # Waits for whatever holds up their heartbeats.

    async def _last(self, chat: Chat, turn: str) -> float | None:
        """The turn's last heartbeat, or None once it has ended or is found dead."""
        beat = await self._store.turns.heartbeat(turn)
        if beat and turn not in self._running and time.time() - beat > _MISSED_BEATS * self._seconds:
            with act_for(chat.user, time.time()), suppress(Erased):
                await self._interrupt(chat, turn, beat)
            return await self._store.turns.heartbeat(turn)
        return beat

    async def _interrupt(self, chat: Chat, turn: str, beat: float) -> None:
        store = self._store

        async def steps(*, with_plugins: bool) -> None:
            if await store.turns.interrupt(turn, beat):
                events = await store.chats.events(turn)
                await approval.withdraw_unused(store, events)
                if "version_of" in events[0].message:
                    await versions.settle(
                        self._plugins if with_plugins else (), store, chat, events[0], succeeded=False
                    )

        try:
            await store.database.together(partial(steps, with_plugins=True))
        except (Erased, StoreError):
            raise
        except Exception:  # The chat must not stay locked. Its receipts can still be undone by hand.
            log.exception("plug-in failed")
            await store.database.together(partial(steps, with_plugins=False))
