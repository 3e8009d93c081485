"""`Runner` owns turns: it starts one as a task, stores it, and lets anybody entitled follow or stop it."""

import asyncio
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, ExitStack, aclosing
from dataclasses import replace
from functools import partial
from typing import Any, Self

from anyio.from_thread import BlockingPortal, start_blocking_portal

from coach.acting import act_for, for_its_user
from coach.engine.context.plugin import Plugin
from coach.engine.context.turn import Turn
from coach.engine.graphs import CompiledGraphs, Graphs
from coach.engine.members import approval
from coach.engine.members.attachments import Upload, read_attachments
from coach.engine.recall.indexing import Indexer
from coach.engine.recall.tool import Recalled, recalls
from coach.engine.teams.team import Team
from coach.engine.tools.mcp_sessions import Sessions
from coach.engine.turns import versions
from coach.engine.turns.admission import checked, telling_on_refusal
from coach.engine.turns.afterwards import Afterwards
from coach.engine.turns.heartbeats import Heartbeats
from coach.engine.turns.lifecycle import LiveTurn
from coach.engine.turns.request import Sent, TurnRequest
from coach.errors import BusyError, InputError, LimitError, ModelFailure, SetupError
from coach.events import Event
from coach.models.pool import ModelPool
from coach.settings import Settings
from coach.store import Store, everything
from coach.store.chats import Chat, StoredTurn
from coach.store.turns import STILL_ANSWERING
from coach.threads import in_background, one_at_a_time, result_of


class Runner:
    """Use it with `with` for `chat`, or with `async with` for everything else."""

    def __init__(self, settings: Settings, teams: Mapping[str, Team], plugins: Sequence[Plugin] = ()) -> None:
        """The first of `teams` is the default."""
        self.settings, self.plugins = settings, plugins
        self.teams = dict(teams)
        self.default_team = next(iter(teams))
        self.mcp = Sessions(settings.mcp_seconds)
        self.switches = {name: default for plugin in plugins for name, default in plugin.switches.items()}
        self.models = ModelPool(self.settings)
        self.store = Store(self.settings)
        self.graphs: Graphs = CompiledGraphs(self.teams)
        self._running: dict[str, LiveTurn] = {}
        self._heartbeats = Heartbeats(self.store, self.settings.heartbeat_seconds, self._running, plugins)
        self._afterwards = Afterwards(self._has_turns)
        self._indexer = Indexer(self.store, self._has_turns)
        self._starting: dict[tuple[str, str, str], asyncio.Task[str]] = {}
        self._admitted = 0
        self._closing = False
        self.on_page = False
        """Whether people come through the web app, where cards have buttons."""
        self.private = False
        """Whether it is served, and only this computer can reach it."""
        self.has_model_screen = False
        """Whether its owner can change the model on the page."""
        self.thread_id = uuid.uuid4().hex
        """The chat of the messages that name none. No other program shares it."""
        self._portal: BlockingPortal | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    async def __aenter__(self) -> Self:
        self._opened = AsyncExitStack()
        await self._opened.enter_async_context(self.store)
        self._opened.push_async_callback(self.models.close)
        self._opened.push_async_callback(self.mcp.close)
        await self._heartbeats.clear_dead_retries()
        self._opened.callback(asyncio.create_task(self._heartbeats.keep()).cancel)
        self._loop = asyncio.get_running_loop()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.wind_down()
        self._loop, self._closing = None, False
        await self._opened.aclose()

    async def wind_down(self) -> None:
        """Take no more turns, and stop the running ones, keeping what they have said."""
        self._closing = True
        await asyncio.gather(*(running.stop() for running in self._running.values()))
        await asyncio.gather(self._afterwards.wind_down(), self._indexer.wind_down())

    def use_models(self, models: ModelPool) -> None:
        """New turns use these models, and so do those that wait for a download. Running turns end on the old ones."""
        old, self.models, self.settings = self.models, models, models.settings
        self._opened.push_async_callback(models.close)
        old.cancel_download()
        self._afterwards.retire(old)

    def __enter__(self) -> Self:
        # Model clients belong to one event loop, so every call of `chat` goes to the same background one.
        with ExitStack() as stack:
            portal = stack.enter_context(start_blocking_portal())
            stack.enter_context(portal.wrap_async_context_manager(self))
            self._portal, self._background = portal, stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._portal = None
        self._background.close()

    def chat(self, message: str, **options: Any) -> str:
        """The labelled replies to `message`, joined. It takes the options of `start`."""
        if not self._portal:
            raise SetupError("Call chat() inside `with Coach() as coach:`, or use `await coach.achat(...)`.")
        answer = self._portal.start_task_soon(lambda: self.achat(message, **options))
        try:
            return answer.result()
        finally:
            answer.cancel()  # Ctrl-C stops the turn.

    async def achat(self, message: str, **options: Any) -> str:
        """`chat` for async code. Raises ModelFailure if the turn failed with nothing to show."""
        events = []
        async with aclosing(self.stream(message, **options)) as stream:
            async for event in stream:
                events.append(event)
                if approval.is_request(event):  # Nobody sees it until the turn is over.
                    await approval.answer(self.store, event.turn, False, event.seq)
        errors = [event for event in events if event.type == "error"]
        if errors and not any(event.type in ("reply", "card") for event in events):
            raise ModelFailure("\n".join(error.to_markdown() for error in errors), errors[0].error.get("kind", ""))
        return "\n\n".join(filter(None, (event.to_markdown() for event in events)))

    async def stream(self, message: str, *, user: str = "local", **options: Any) -> AsyncGenerator[Event, None]:
        """Start a turn and yield its events. Closing the stream stops the turn."""
        turn = await self.start(message, user=user, **options)
        try:
            async for event in self.follow(turn, user=user):
                yield event
        finally:
            if running := self._running.get(turn):
                await running.stop()

    @for_its_user
    async def start(
        self,
        message: str,
        *,
        thread_id: str | None = None,
        team: str | None = None,
        user: str = "local",
        files: Sequence[Upload] = (),
        mode: str | None = None,
        key: str = "",
        **switches: bool,
    ) -> str:
        """Start a turn and return its id. It runs whether or not anybody follows it.

        `team` and the plug-ins' `switches` hold for a chat from its first turn. A message that is sent again with the
        same `key` gets the turn that it already has.
        """
        if unknown := switches.keys() - self.switches.keys():
            raise TypeError(f"start() has no option {unknown.pop()!r}")
        if thread_id is None:
            thread_id = self.thread_id
        async with telling_on_refusal(self.plugins, message):
            text = self._check(message, thread_id, user)
            sent = Sent(text, user, thread_id, team, mode, files, key, self.switches | switches)
            if not key:
                return await self._start(sent)
            sending = user, thread_id, key
            if sending not in self._starting:
                self._starting[sending] = asyncio.create_task(self._start(sent))
                self._starting[sending].add_done_callback(lambda _: self._starting.pop(sending))
            return await asyncio.shield(self._starting[sending])

    @for_its_user
    async def retry(self, thread_id: str, *, user: str = "local", mode: str | None = None, of: str = "") -> str:
        """Add a version to the chat's last turn: its latest message again, or that of the version `of`."""
        chat, known = await self._last_versions(user, thread_id, of)
        message = next((version for version in known if version.id == of), known[-1]).events[0]
        async with telling_on_refusal(self.plugins, message.text):
            return await self._again(chat, message, {"mode": mode} if mode else {}, known)

    @for_its_user
    async def edit(
        self, thread_id: str, message: str, *, user: str = "local", mode: str | None = None, of: str = ""
    ) -> str:
        """Add a version to the chat's last turn, with another message and the same files."""
        async with telling_on_refusal(self.plugins, message):
            text = self._check(message, thread_id, user)
            chat, known = await self._last_versions(user, thread_id, of)
            old = known[-1].events[0]
            data = {name: value for name, value in old.data.items() if name in ("thread_id", "team", "mode", "files")}
            return await self._again(chat, replace(old, text=text, data=data), {"mode": mode} if mode else {}, known)

    @for_its_user
    async def use_version(self, thread_id: str, turn: str, *, user: str = "local") -> str:
        """Go on from this version of the chat's last turn. Returns what was taken back, as Markdown."""
        await self._heartbeats.clear_dead_turn(await self._chat_to_retry(user, thread_id))

        async def steps() -> str:
            chat = await self._chat_to_retry(user, thread_id)
            known = await versions.of_last_turn(self.store, chat, turn)
            if await self.store.chats.running_turn(chat):
                raise BusyError(STILL_ANSWERING)
            chosen = next((version for version in known if version.id == turn), known[-1])
            return await versions.choose(self.plugins, self.store, chat, known, chosen)

        return await self.store.database.together(steps)

    @for_its_user
    async def repeat(self, thread_id: str, shown_as: str, *, user: str = "local", **data: Any) -> str:
        """Answer the chat's last message in one more turn. There it has this `data`, and is `shown_as` other words."""
        chat, known = await self._last_versions(user, thread_id)
        message = next(version for version in known if version.stands).events[0]
        async with telling_on_refusal(self.plugins, message.text):
            return await self._again(chat, message, data | {"repeated_as": shown_as})

    async def follow(self, turn: str, *, user: str = "local", seq: int = 0) -> AsyncIterator[Event]:
        """The turn's events from `seq` to `done`. Tokens come only from a turn that runs in this process."""
        if (running := self._running.get(turn)) and running.user == user:
            async for event in running.follow(seq):
                yield event
            return
        async for event in self._heartbeats.follow(await self._check_owner(user, turn), turn, seq):
            yield event

    async def stop(self, turn: str, *, user: str = "local") -> None:
        """Stop the turn, keeping what it has said. A turn of another process stops at its next heartbeat."""
        if (running := self._running.get(turn)) and running.user == user:
            await running.stop()
        else:
            await self._check_owner(user, turn)
            await self.store.turns.ask_to_stop(turn)

    async def stop_all(self, *, user: str = "local") -> None:
        """Stop the person's turns that run in this process."""
        await asyncio.gather(*(live.stop() for live in self._running.values() if live.user == user))

    @for_its_user
    async def approve(self, turn: str, allowed: bool, user: str = "local", *, seq: int | None = None) -> Event:
        """Answer the approval card that the turn waits on, or only the one numbered `seq`. Returns that card."""
        await self._heartbeats.clear_dead_turn(await self._check_owner(user, turn))
        return await approval.answer(self.store, turn, allowed, seq)

    @for_its_user
    async def delete(self, thread_id: str, *, user: str = "local") -> None:
        """Remove a chat with all its turns and files."""
        if chat := await self.store.chats.find(user, thread_id):
            if turn := await self.store.chats.running_turn(chat):
                await self.stop(turn, user=user)
            for live in self._running.values():
                if live.user == user:
                    live.turn.state(Recalled).drop(thread_id)
            await self.store.chats.delete(chat)

    async def file(self, id: str, *, user: str = "local") -> bytes:
        """The content of the file that an event names."""
        if found := await self.store.files.get(user, id):
            return found.content
        raise InputError("There is no such file.")

    @for_its_user
    async def export(self, *, user: str = "local") -> str:
        """Everything stored about the person, as JSON."""
        await self.store.exchanges.catch_up(user)
        return await everything.export(self.store.database, user)

    async def delete_everything(self, *, user: str = "local") -> None:
        await self.stop_all(user=user)
        await everything.erase(self.store.database, user)
        with ExitStack() as forgetting:  # Every plug-in is asked, even if one of them raises.
            for plugin in self.plugins:
                forgetting.callback(plugin.forget, self, user)

    def _has_turns(self) -> bool:
        return bool(self._running or self._admitted)

    def _check(self, message: str, thread_id: str, user: str) -> str:
        if self._loop is not asyncio.get_running_loop():
            raise SetupError("Use this inside `async with Coach() as coach:`.")
        return checked(message, self.settings.message_chars, thread_id, user)

    def _team(self, wanted: str | None, chat: Chat | None) -> Team:
        name = wanted or (chat.team if chat else self.default_team)
        if name not in self.teams:
            raise InputError(f"There is no team '{name}'. The teams are: {', '.join(self.teams)}.")
        if chat and chat.team != name:
            raise InputError(f"This chat belongs to the {chat.team} team. Start a new one for {name}.")
        return self.teams[name]

    async def _check_owner(self, user: str, turn: str) -> Chat:
        if not (chat := await self.store.chats.of_turn(user, turn)):
            raise InputError("There is no such turn.")
        return chat

    async def _start(self, sent: Sent) -> str:
        chat = await self.store.chats.find(sent.user, sent.thread_id)
        if chat and sent.key:
            (last,) = await self.store.chats.turns(chat, last=1, types=["message"])
            if last.events[0].message.get("key") == sent.key:
                return last.id
        team = self._team(sent.team, chat).in_mode(sent.mode)
        read = partial(read_attachments, sent.files, self.settings.attachment_mb, team, self.plugins)
        attached = []
        if sent.files:
            async with one_at_a_time("attachments"):
                attached = await result_of(in_background(read))
        if chat:
            await self._heartbeats.clear_dead_turn(chat)
        # Shielded: a caller who leaves now must not leave a running row with no task behind it.
        return await asyncio.shield(self._begin(TurnRequest.new(sent, team, attached)))

    async def _last_versions(self, user: str, thread_id: str, of: str = "") -> tuple[Chat, list[StoredTurn]]:
        chat = await self._chat_to_retry(user, thread_id)
        await self._heartbeats.clear_dead_turn(chat)
        return chat, await versions.of_last_turn(self.store, chat, of)

    async def _chat_to_retry(self, user: str, thread_id: str) -> Chat:
        if not (chat := await self.store.chats.find(user, thread_id)):
            raise InputError(versions.NOTHING_TO_RETRY)
        return chat

    async def _again(self, chat: Chat, message: Event, more: dict[str, Any], known: Sequence[StoredTurn] = ()) -> str:
        message = replace(message, data=message.data | more)
        team = self._team(None, chat).in_mode(message.message.get("mode"))
        return await asyncio.shield(self._begin(TurnRequest.again(chat, team, message, known)))

    async def _begin(self, request: TurnRequest) -> str:
        """Admit the turn, store its message, and set it going. `turns/lifecycle.py` has the rest of its life."""
        self._admitted += 1
        try:
            allowance = await self._admit(request)
            chat = await self.store.turns.begin(
                request.user, request.thread_id, request.team.id, request.message, request.notes, request.chat_id
            )
        finally:
            self._admitted -= 1
        live = self._running[request.message.turn] = LiveTurn(self, request, chat, allowance)
        live.recording.add_done_callback(lambda _: self._after(live.turn))
        return live.id

    async def _admit(self, request: TurnRequest) -> int | None:
        """The tokens that the person has left, where those are limited."""
        most = self.settings.simultaneous_turns
        if self._closing or (most and len(self._running) + self._admitted > most):
            raise LimitError("The team is busy right now. Please try again in a moment.")
        await self.store.allowance.check_room(request.user, request.size)
        return await self.store.allowance.admit(request.user, request.message.turn)

    def _after(self, turn: Turn) -> None:
        del self._running[turn.id]
        with act_for(None):  # These count what was spent, and serve other people too, whatever this one erases.
            self._afterwards.summarise(turn)
            self._indexer.add(turn.chat.user, turn.embed if recalls(turn.team) else None)
