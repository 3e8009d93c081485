"""A turn while it runs in this process. `LiveTurn._run` is its whole life."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Protocol

from langchain_core.messages import AnyMessage

from coach.engine.context.plugin import Plugin
from coach.engine.context.turn import Conversation, Turn
from coach.engine.graphs import Graphs
from coach.engine.members import memory
from coach.engine.members.attachments import keep_attachments
from coach.engine.members.replies import publish_any_length
from coach.engine.routing.multilingual import multilingual_for
from coach.engine.tools.mcp_sessions import Sessions
from coach.engine.tools.tool import run_to_end
from coach.engine.turns import versions
from coach.engine.turns.admission import must_hear
from coach.engine.turns.recorder import Recorder
from coach.engine.turns.request import TurnRequest
from coach.errors import OUR_FAULT, CoachError
from coach.events import Event, EventType
from coach.models.caller import Caller
from coach.models.pool import ModelPool
from coach.models.prompt import paragraphs
from coach.payloads import DoneData
from coach.settings import Settings
from coach.store import Store
from coach.store.chats import Chat
from coach.store.database import StoreError

log = logging.getLogger(__name__)

_INSIST_SECONDS = 5
"""A hook may swallow a cancellation, so Stop is repeated this often."""


class Engine(Protocol):
    """What a turn needs of the runner."""

    settings: Settings
    models: ModelPool
    store: Store
    mcp: Sessions
    plugins: Sequence[Plugin]
    on_page: bool
    has_model_screen: bool
    graphs: Graphs


class LiveTurn:
    def __init__(self, engine: Engine, request: TurnRequest, chat: Chat, allowance: int | None) -> None:
        """Starts the turn. `allowance` is the tokens that the person has left, where those are limited."""
        self.id, self.user = request.message.turn, request.user
        self._engine, self._request = engine, request
        caller = Caller(
            engine.models, self._emit_for_caller, on_page=engine.on_page, has_model_screen=engine.has_model_screen
        )
        caller.allowance = allowance
        self.turn = Turn(
            request.message,
            chat,
            request.team,
            engine.store,
            caller,
            self._emit,
            engine.plugins,
            on_page=engine.on_page,
            mcp=engine.mcp,
            replaced=request.replaced,
        )
        self._recorder = Recorder(self.turn)
        self._stop_wanted = self._can_stop = self._stopped = self._abandoned = False
        self._stands: int | None = None
        self._failure: tuple[Exception, str] | None = None
        """What ended the work, and what the person must be told before that."""
        # Two tasks, so that Stop never cuts a write to the store.
        self._life = asyncio.create_task(self._run())
        self.recording = asyncio.create_task(self._record())

    async def _run(self) -> None:
        try:
            async with self._until_stopped():
                messages = await self._prepare()
                if await self._before_turn(messages):
                    await self._run_graph(messages)
            await self._keep_unfinished_replies()
            self._after_turn()
            await self._settle()
        except Exception as fault:
            self._report(fault)
        finally:
            self._done()

    def follow(self, seq: int) -> AsyncIterator[Event]:
        return self._recorder.follow(seq)

    def cancel(self) -> None:
        """Ask the turn to stop. It keeps what has been said, and still ends with `done`."""
        if not self._stop_wanted:
            self._stop_wanted = True
            self._interrupt()

    async def stop(self) -> None:
        self.cancel()
        await asyncio.shield(self.recording)

    # The steps, in order.

    async def _prepare(self) -> list[AnyMessage]:
        turn = self.turn
        await run_to_end(keep_attachments(turn.store, turn.chat, self._request.attached))
        turn.embed = await turn.caller.pool.embed()
        types: list[EventType] = ["message", "reply", "card"]
        if turn.team.closer:  # The report of a resumed debate holds the questions that were put before the break.
            types.append("route")
        recent = await turn.store.chats.turns(turn.chat, last=memory.RECENT_TURNS, types=types)
        turn.earlier = [event for stored in recent for event in stored.events]
        return self._engine.graphs.messages_of(turn)

    async def _before_turn(self, messages: list[AnyMessage]) -> bool:
        """The plug-ins read the message, before the model is waited for, since that may be a download."""
        turn = self.turn
        while True:
            async with asyncio.timeout(self._engine.settings.turn_seconds):
                for plugin in turn.plugins:
                    if not await plugin.before_turn(turn, Conversation.of(turn.team, messages)):
                        return False
            models = turn.caller.pool
            with turn.caller.waiting_for_model():
                await models.wait_for_main()
            if models is self._engine.models or not models.readiness().problem:
                return True
            # Another model was connected meanwhile. The message now goes elsewhere, so they read it again.
            turn.caller.pool = self._engine.models

    async def _run_graph(self, messages: list[AnyMessage]) -> None:
        turn, models = self.turn, self.turn.caller.pool
        model = await models.get(models.main)
        turn.abilities = model.abilities
        if not model.abilities.follows_instructions:
            turn.embed = await models.embed(needed=True)
            turn.multilingual = await multilingual_for(turn)
        try:
            async with asyncio.timeout(self._engine.settings.turn_seconds * model.patience):
                await self._engine.graphs.run_graph(turn, messages)
        finally:
            await turn.end_tasks()

    async def _keep_unfinished_replies(self) -> None:
        """Where a plug-in's check of one fails, that reply is not kept."""
        turn = self.turn
        marks: dict[str, Any] = {"stopped" if self._stopped else "cut": True, **turn.abilities.marks}
        for speaker, tokens in list(self._recorder.unfinished.items()):
            with self._reporting():
                await publish_any_length(turn, turn.team.members[speaker], "".join(tokens).strip(), **marks)
        if self._failure:
            self._report(*self._failure)

    def _after_turn(self) -> None:
        for plugin in self.turn.plugins:
            with self._reporting():
                plugin.after_turn(self.turn, list(self._recorder.events))

    async def _settle(self) -> None:
        """For a retry or an edit, decide between this version and the one that it was to replace."""
        turn = self.turn
        if not turn.replaced:
            return
        await self._recorder.caught_up()
        succeeded = not (self._stopped or self._failed)

        async def steps() -> tuple[int, str] | None:
            if not await turn.store.turns.heartbeat(self.id):  # It has been declared interrupted, and settled as that.
                return None
            return await versions.settle(turn.plugins, turn.store, turn.chat, turn.message, succeeded=succeeded)

        if not (settled := await turn.store.database.together(steps)):
            return
        stands, gone = settled
        self._stands, is_this_one = stands, stands == turn.message.message["version"]
        if gone:
            whose = "the earlier version had" if is_this_one else "this version"
            turn.emit("card", f"**Taken back**, since only {whose} saved it\n\n{gone}", kind="taken_back")
        if not is_this_one:
            turn.emit("notice", f"This try did not finish, so version {stands} still stands.")

    def _done(self) -> None:
        turn = self.turn
        totals = DoneData(
            status="stopped" if self._stopped else "error" if self._failed else turn.status,
            calls=turn.caller.calls,
            tokens=turn.caller.tokens,
            seconds=self._recorder.seconds,
        )
        log.info("turn ended", extra={"turn": self.id, "team": turn.team.id, **totals})
        if self._stands:
            totals["stands"] = self._stands
        if turn.last_decision:
            totals["decision"] = turn.last_decision
        self._recorder.finish(totals)

    # Stopping and failing.

    @asynccontextmanager
    async def _until_stopped(self) -> AsyncIterator[None]:
        """Stop, or any failure, ends the block and not the turn."""
        self._can_stop = True
        if self._stop_wanted:
            self._interrupt()
        try:
            yield
        except asyncio.CancelledError:
            if self._abandoned:
                raise
            self._stopped = True
            while self._life.uncancel():
                pass
        except Exception as error:
            # If the database failed before any plug-in had read the message, they may still have something to say.
            is_unread = isinstance(error, StoreError) and len(self._recorder.events) == 1
            self._can_stop = False
            self._failure = error, await must_hear(self.turn.plugins, self.turn.message.text) if is_unread else ""
        finally:
            self._can_stop = False

    def _interrupt(self) -> None:
        if self._can_stop:
            self._life.cancel()
            asyncio.get_running_loop().call_later(_INSIST_SECONDS, self._interrupt)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as fault:
            self._report(fault)

    def _report(self, error: Exception, lead: str = "") -> None:
        text = paragraphs(lead, self.turn.settings.redact(_explain(error)))
        self._recorder.emit("error", text, kind=getattr(error, "kind", ""))

    @property
    def _failed(self) -> bool:
        return any(event.type == "error" for event in self._recorder.events)

    async def _record(self) -> None:
        if await self._recorder.record():
            return
        self._abandoned = True  # Another process has declared the turn interrupted, or has deleted it.
        self._life.cancel()
        await asyncio.wait([self._life])
        await self._recorder.end_as_stored()

    # Emitting.

    def _emit(self, type: EventType, text: str = "", /, speaker: str = "", **data: Any) -> Event | None:
        event = self._recorder.emit(type, text, speaker, **data)
        if event and event.type == "reply":
            for plugin in self.turn.plugins:
                with self._reporting():
                    plugin.after_reply(self.turn, event)
        return event

    def _emit_for_caller(self, type: Any, text: str = "", /, speaker: str = "", **data: Any) -> Any:
        """The caller is made before the turn, whose `emit` may also be wrapped later."""
        return self.turn.emit(type, text, speaker, **data)


def _explain(error: Exception) -> str:
    if isinstance(error, CoachError):
        return str(error)
    if isinstance(error, TimeoutError):
        return "The turn took too long and was ended, so try again or ask for less at once."
    log.error("turn failed", exc_info=error)
    return OUR_FAULT
