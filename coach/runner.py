"""`Coach` owns turns: it starts one as a task, stores it, and lets anybody entitled follow or stop it."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, ExitStack
from dataclasses import replace
from typing import Any, Self

from anyio.from_thread import BlockingPortal, start_blocking_portal

from coach.errors import InputError, LimitError, ModelFailure, SetupError, check_name
from coach.events import Event, storable
from coach.heartbeats import Heartbeats
from coach.live import LiveTurn
from coach.models.caller import Caller
from coach.models.pool import ModelPool
from coach.models.providers import recipients
from coach.settings import Settings
from coach.store import Store, everything
from coach.store.chats import Chat
from coach.teams import memory
from coach.teams.files import load_teams
from coach.teams.graphs import build_graph
from coach.teams.team import Team
from coach.teams.turn import Turn
from coach.teams.work import work
from coach.tools import suggestions
from coach.tools.attachments import Attachment, Upload, read_attachments
from coach.tools.tool import Context
from coach.wellness.help import help_card, support_card
from coach.wellness.screen import screen

DEFAULT_TEAM = "wellness"
_SUMMARY_GRACE_SECONDS = 5


class Coach:
    """Use it with `with` for `chat`, or with `async with` for everything else."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings.load()
        self.teams = load_teams(self.settings.prompts)
        self.models = ModelPool(self.settings)
        self.store = Store(self.settings)
        self._graphs = {id_: build_graph(team) for id_, team in self.teams.items()}
        self._running: dict[str, LiveTurn] = {}
        self._heartbeats = Heartbeats(self.store, self.settings.heartbeat_seconds, self._running)
        self._afterwards: dict[asyncio.Task[None], int] = {}
        """Work that follows a turn, and its chat."""
        self._admitted = 0
        self._closing = False
        self.on_page = False
        """Whether people come through the web app, which can ask them before their data is shared."""
        self._portal: BlockingPortal | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    async def __aenter__(self) -> Self:
        self._opened = AsyncExitStack()
        await self._opened.enter_async_context(self.store)
        self._opened.push_async_callback(self.models.close)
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
        if self._afterwards:
            _, late = await asyncio.wait(self._afterwards, timeout=_SUMMARY_GRACE_SECONDS)
            for task in late:
                task.cancel()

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
        events = [event async for event in self.stream(message, **options)]
        errors = [event for event in events if event.type == "error"]
        if errors and not any(event.type in ("reply", "card") for event in events):
            raise ModelFailure("\n".join(error.to_markdown() for error in errors), errors[0].data.get("kind", ""))
        return "\n\n".join(filter(None, (event.to_markdown() for event in events)))

    async def stream(self, message: str, *, user: str = "local", **options: Any) -> AsyncIterator[Event]:
        """Start a turn and yield its events. Closing the stream stops the turn."""
        turn = await self.start(message, user=user, **options)
        try:
            async for event in self.follow(turn, user=user):
                yield event
        finally:
            if running := self._running.get(turn):
                await running.stop()

    async def start(
        self,
        message: str,
        *,
        thread_id: str = "default",
        team: str | None = None,
        user: str = "local",
        files: Sequence[Upload] = (),
        mode: str | None = None,
        profile: bool = True,
    ) -> str:
        """Start a turn and return its id. It runs whether or not anybody follows it.

        `team` and `profile` (whether to use and add to the person's stored data) hold for a chat from its first turn.
        """
        text = self._check(message, thread_id, user)
        known = await self.store.chats.find(user, thread_id)
        chosen = self._team(team, known).in_mode(mode)
        if files and not chosen.takes_files:
            raise InputError(f"The {chosen.label} team takes no files.")
        attached = await asyncio.to_thread(read_attachments, files, self.settings.attachment_mb) if files else []
        if known:
            await self._heartbeats.clear_dead_turn(known)
        first = Event(
            uuid.uuid4().hex,
            0,
            "message",
            text=text,
            data={"thread_id": thread_id, "team": chosen.id, "mode": mode, "files": [each.about for each in attached]},
        )
        # Shielded: a caller who leaves now must not leave a running row with no task behind it.
        return await asyncio.shield(self._begin(first, user, thread_id, chosen, {"profile": profile}, attached))

    async def retry(self, thread_id: str, *, user: str = "local") -> str:
        """Answer the chat's last message again, in place of its last turn. Returns the new turn's id."""
        if not (chat := await self.store.chats.find(user, thread_id)):
            raise InputError("There is nothing to retry in this chat.")
        await self._heartbeats.clear_dead_turn(chat)
        (last,) = await self.store.chats.turns(chat, last=1)
        first = replace(last.events[0], turn=uuid.uuid4().hex, data=last.events[0].data | {"replaces": last.id})
        return await asyncio.shield(
            self._begin(
                first,
                user,
                thread_id,
                self._team(None, chat).in_mode(first.data.get("mode")),
                chat.notes,
                undone=last.events,
            )
        )

    async def answer_anyway(self, thread_id: str, *, user: str = "local") -> str:
        """Say that the last turn's help card misread the message. Returns the id of a turn that answers it."""
        chat = await self.store.chats.find(user, thread_id)
        events = (await self.store.chats.turns(chat, last=1))[0].events if chat else []
        offer = next((event.data["if_misread"] for event in events if "if_misread" in event.data), None)
        if not (chat and offer):
            raise InputError("The last turn of this chat has no help card that can be set aside.")
        data = {name: value for name, value in events[0].data.items() if name != "replaces"} | {"misread": offer}
        first = replace(events[0], turn=uuid.uuid4().hex, data=data)
        team = self._team(None, chat).in_mode(data.get("mode"))
        return await asyncio.shield(self._begin(first, user, thread_id, team, chat.notes))

    async def accept(self, turn: str, seq: int | None = None, *, user: str = "local") -> list[Event]:
        """Save what a turn's suggestion cards offer: all, or the one numbered `seq`. Returns them as they now stand."""
        await self._check_owner(user, turn)
        events = await self.store.chats.events(turn)
        if not (
            cards := [each for each in events if each.data.get("kind") == "suggestion" and seq in (None, each.seq)]
        ):
            raise InputError("There is no such suggestion.")
        return [await suggestions.accept(self.store, user, card) for card in cards]

    async def follow(self, turn: str, *, user: str = "local", seq: int = 0) -> AsyncIterator[Event]:
        """The turn's events from `seq` to `done`. Tokens come only from a turn that runs in this process."""
        if (running := self._running.get(turn)) and running.user == user:
            async for event in running.follow(seq):
                yield event
            return
        await self._check_owner(user, turn)
        async for event in self._heartbeats.follow(turn, seq):
            yield event

    async def stop(self, turn: str, *, user: str = "local") -> None:
        """Stop the turn, keeping what it has said. A turn of another process stops at its next heartbeat."""
        if (running := self._running.get(turn)) and running.user == user:
            await running.stop()
        else:
            await self._check_owner(user, turn)
            await self.store.turns.ask_to_stop(turn)

    async def delete(self, thread_id: str, *, user: str = "local") -> None:
        """Remove a chat with all its turns and files."""
        if chat := await self.store.chats.find(user, thread_id):
            if turn := await self.store.chats.running_turn(chat):
                await self.stop(turn, user=user)
            await self.store.chats.delete(chat)

    async def file(self, id: str, *, user: str = "local") -> bytes:
        """The content of the file that an event names."""
        if found := await self.store.files.get(user, id):
            return found.content
        raise InputError("There is no such file.")

    def recipients(self) -> list[str]:
        """Everyone whom a profile would reach with these settings."""
        return recipients(
            self.settings, [name for team in self.teams.values() if team.coaching for name in team.own_models]
        )

    async def share_profile(self, allowed: bool, *, user: str = "local") -> None:
        """Allow or forbid sending the person's profile and records to today's `recipients`."""
        await self.store.profiles.share(user, self.recipients(), allowed)

    async def export(self, *, user: str = "local") -> str:
        """Everything stored about the person, as JSON."""
        return await everything.export(self.store.database, user)

    async def delete_everything(self, *, user: str = "local") -> None:
        await asyncio.gather(*(live.stop() for live in self._running.values() if live.user == user))
        await everything.erase(self.store.database, user)

    def _check(self, message: str, thread_id: str, user: str) -> str:
        if self._loop is not asyncio.get_running_loop():
            raise SetupError("Use this inside `async with Coach() as coach:`.")
        if len(message) > (limit := self.settings.message_chars):
            raise InputError(
                f"The message has {len(message):,} characters and the limit is {limit:,}. Please shorten it."
            )
        check_name(thread_id, "thread_id")
        check_name(user, "user")
        if not (text := storable(message).strip()):
            raise InputError("The message is empty.")
        return text

    def _team(self, wanted: str | None, chat: Chat | None) -> Team:
        name = wanted or (chat.team if chat else DEFAULT_TEAM)
        if name not in self.teams:
            raise InputError(f"There is no team '{name}'. The teams are: {', '.join(self.teams)}.")
        if chat and chat.team != name:
            raise InputError(f"This chat belongs to the {chat.team} team. Start a new one for {name}.")
        return self.teams[name]

    async def _check_owner(self, user: str, turn: str) -> None:
        if not await self.store.chats.of_turn(user, turn):
            raise InputError("There is no such turn.")

    async def _begin(
        self,
        message: Event,
        user: str,
        thread_id: str,
        team: Team,
        notes: dict[str, Any],
        attached: Sequence[Attachment] = (),
        undone: Sequence[Event] = (),
    ) -> str:
        self._admitted += 1
        try:
            allowance = await self._admit(message, user, sum(len(each.file.content) for each in attached))
            chat = await self.store.turns.begin(user, thread_id, team.id, message, notes)
        finally:
            self._admitted -= 1
        live = self._running[message.turn] = LiveTurn(message, user, team)
        context = Context(chat, live.id, self.store, self.settings, live.emit)
        turn = Turn(team, context, Caller(self.models, live.emit), on_page=self.on_page)
        turn.addressed, turn.caller.allowance = team.addressed_in(message.text), allowance
        recording = live.run(turn, work(turn, self._graphs[team.id], attached, undone), self.store)
        recording.add_done_callback(lambda _: self._after(turn))
        return live.id

    async def _admit(self, message: Event, user: str, attached_bytes: int) -> int | None:
        """The tokens that the person has left, where those are limited. A refusal never hides the help lines."""
        try:
            most = self.settings.simultaneous_turns
            if self._closing or (most and len(self._running) + self._admitted > most):
                raise LimitError("The coaches are busy right now. Please try again in a moment.")
            await self.store.allowance.check_room(user, len(message.text) + attached_bytes)
            return await self.store.allowance.admit(user, message.turn)
        except LimitError as limit:
            if signal := screen(message.text, None):
                card = (help_card if signal.firm else support_card)(signal.risk, None)
                raise LimitError(f"{card.replace('**', '')}\n\n{limit}") from None
            raise

    def _after(self, turn: Turn) -> None:
        del self._running[turn.context.turn]
        if (chat := turn.context.chat).id not in self._afterwards.values():
            task = asyncio.create_task(self._summarise(turn))
            self._afterwards[task] = chat.id
            task.add_done_callback(self._afterwards.pop)

    async def _summarise(self, turn: Turn) -> None:
        caller = Caller(self.models, lambda *_, **__: None)
        await memory.fold(turn, caller)
        await self.store.allowance.charge(turn.context.chat.user, turn.context.turn, caller.spent)
