"""Starts a member before the router has finished: the matcher's guess at once, or the router's choice as it streams.

`decide` wraps the router's, and only saves time: the supervisor works as well with the router's own. Until the router
has chosen that member and the plug-ins have agreed, all that the member emits is held back. Its tools and its finished
reply also wait for the whole decision.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, cast

from coach.engine.context.turn import OWN_PART, Conversation, Decision, Turn
from coach.engine.routing import router
from coach.engine.routing.announcing import announce
from coach.engine.routing.matcher import likely_first
from coach.engine.routing.veto import plugins_allow
from coach.engine.teams.team import Member
from coach.errors import ModelFailure
from coach.models.caller import Caller
from coach.models.providers import is_embedded

Answer = Callable[[Turn, Conversation, Member, str], Awaitable[str]]

_OFF_AFTER_RATE_LIMIT_SECONDS = 3600
_WAIT_FOR_REASON_SECONDS = 0.02
"""Some servers send a decision all but at once, and its route can then be whole."""


async def decide(answer: Answer, turn: Turn, talk: Conversation, allowed: list[str], *, may_finish: bool) -> Decision:
    """The router's decision, which carries its member's step if that has begun. `answer` is such a step."""
    if not _is_possible(turn):
        return await router.decide(turn, talk, allowed, may_finish=may_finish)
    start = _HeadStart(turn, talk, answer)
    try:
        start.guess(allowed)
        decision = await router.decide(turn, talk, allowed, may_finish=may_finish, on_choice=start.hear)
        return await start.join(decision)
    except BaseException:
        await start.keep_only(None)
        raise


def _is_possible(turn: Turn) -> bool:
    """A plug-in may read a file only once it has the decision, and an embedded model would do both jobs slowly."""
    pool = turn.caller.pool
    return (
        turn.settings.head_start
        and time.time() - pool.rate_limited_at > _OFF_AFTER_RATE_LIMIT_SECONDS
        and not any(map(is_embedded, (pool.main, pool.router, *turn.team.own_models)))
        and not turn.message.message.get("files")
    )


@dataclass
class _EarlyStep:
    """A member's step that has begun ahead of its node."""

    member: str
    task: str
    guessed: bool
    work: asyncio.Task[str] = field(init=False)
    held: list[Callable[[], object]] | None = field(default_factory=list)
    """What it has emitted, until that is released."""
    has_emitted: asyncio.Event = field(default_factory=asyncio.Event)
    confirmed: asyncio.Event = field(default_factory=asyncio.Event)

    def release(self) -> None:
        held, self.held = self.held or [], None
        for emit in held:
            emit()

    async def finish(self) -> str:
        self.release()
        self.confirmed.set()
        return await self.work


_current_step: ContextVar[_EarlyStep | None] = ContextVar("early_step", default=None)


@dataclass
class _HoldingBack:
    """A turn's `emit`, except that what comes from an early step is kept until that is released."""

    emit: Callable[..., Any]

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        step = _current_step.get()
        if step and step.held is not None:
            step.held.append(partial(self.emit, *arguments, **named))
            step.has_emitted.set()
            return None
        return self.emit(*arguments, **named)


@dataclass
class _WaitingCaller:
    """A turn's caller, except that a stream's outcome comes only once the step is confirmed. So no tool runs early."""

    caller: Caller
    confirmed: asyncio.Event

    def __getattr__(self, name: str) -> Any:
        return getattr(self.caller, name)

    async def stream(self, *arguments: Any, **named: Any) -> Any:
        try:
            said = await self.caller.stream(*arguments, **named)
        except ModelFailure:
            await self.confirmed.wait()
            raise
        await self.confirmed.wait()
        return said


class _HeadStart:
    """For one decision."""

    def __init__(self, turn: Turn, talk: Conversation, answer: Answer) -> None:
        self._turn, self._talk, self._answer = turn, talk, answer
        self._step: _EarlyStep | None = None
        self._heard: Decision | None = None
        self._allowed = True
        self._guessing: asyncio.Task[None] | None = None
        self._announcing: asyncio.Task[None] | None = None
        self._announced = False
        if not isinstance(turn.emit, _HoldingBack):
            turn.emit = _HoldingBack(turn.emit)

    def guess(self, allowed: list[str]) -> None:
        """Only the first speaker is guessed, and only where no chair sets the questions."""
        if self._turn.embed and not self._talk.remarks and not self._turn.team.closer:
            self._guessing = asyncio.create_task(self._guess(allowed))

    async def hear(self, so_far: Decision) -> None:
        """Take in the streaming decision: first its member and the plug-ins' fields, and then its task."""
        if not self._heard:
            self._heard = so_far
            self._allowed = await plugins_allow(self._turn, self._talk, so_far)
            await self.keep_only(so_far.next_agent if self._allowed else None)
        if not self._allowed or so_far.next_agent != self._heard.next_agent:
            return
        if not self._step and so_far.task:
            self._heard = so_far
            self._begin(so_far.next_agent, so_far.task, guessed=False)
        if self._step and self._turn.on_page:
            self._step.release()
        elif self._step and not (self._announcing or self._turn.team.ask_aloud):
            self._announcing = asyncio.create_task(self._announce_early(self._step, so_far))

    async def _announce_early(self, step: _EarlyStep, so_far: Decision) -> None:
        """A program is promised each route before the member's tokens. The router's reason then follows them."""
        await asyncio.sleep(_WAIT_FOR_REASON_SECONDS)
        await step.has_emitted.wait()
        member = self._turn.team.members[step.member]
        why = f"The supervisor has chosen {member.label}."
        task = OWN_PART if self._turn.keeps_from(member) else step.task
        announce(self._turn, replace(so_far, task=task, reasoning=why, guessed=step.guessed))
        self._announced = True
        step.release()

    async def join(self, decision: Decision) -> Decision:
        """The whole decision, with the early step if that is the right one."""
        heard, words_show = self._heard, self._step is not None and self._step.held is None
        if heard and words_show and decision.next_agent != heard.next_agent:
            decision = replace(heard, extra=decision.extra or heard.extra)
        await self.keep_only(decision.next_agent)
        if self._step and not await plugins_allow(self._turn, self._talk, decision):
            await self.keep_only(None)
        if not self._step:
            return decision
        return replace(decision, begun=self._step.finish, guessed=self._step.guessed, announced=self._announced)

    async def keep_only(self, member: str | None) -> None:
        """Begin nothing more, and cancel any other member's step. It is waited for, so that its tokens are counted."""
        for task in filter(None, (self._guessing, self._announcing)):
            task.cancel()
        step = self._step
        if step and step.member != member:
            self._step = None
            step.work.cancel()
            await asyncio.gather(step.work, return_exceptions=True)

    async def _guess(self, allowed: list[str]) -> None:
        turn, talk = self._turn, self._talk
        likely = turn.addressed or turn.likely
        if not likely:
            likely = await turn.in_thread(likely_first, turn.team, talk.question, talk.last_speaker, turn.embed)
        if likely in allowed:
            self._begin(likely, OWN_PART, guessed=True)

    def _begin(self, member: str, task: str, *, guessed: bool) -> None:
        self._step = step = _EarlyStep(member, task, guessed)
        turn = replace(self._turn, caller=cast(Caller, _WaitingCaller(self._turn.caller, step.confirmed)))

        async def work() -> str:
            _current_step.set(step)
            return await self._answer(turn, self._talk, turn.team.members[member], task)

        step.work = turn.start_task(work())
