"""A tool call that waits for the person. The answer is stored on its card, so any tab or process can give it."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import shorten

from coach.engine.context.turn import Turn
from coach.engine.members.actions import in_words, labelled, listed_in
from coach.engine.teams.team import Member
from coach.engine.tools.tool import Tool, run_to_end
from coach.errors import InputError
from coach.events import Event
from coach.models.prompt import paragraphs
from coach.store import Store
from coach.text import literal

_POLL_SECONDS = 0.2
_DESCRIPTION_CHARACTERS = 400


class Denied(Exception):
    """The person has not allowed the call. The message is for the model."""

    def __init__(self, tool: str, ran_before: bool) -> None:
        outcome = "its earlier run stands, and it was not repeated" if ran_before else "it was not done"
        super().__init__(f"Not run: the person did not allow it. Do not call it again. Tell them that {outcome}.")
        self.title = f"{tool} was not repeated" if ran_before else f"{tool} was not run"


def is_request(event: Event) -> bool:
    return event.kind == "approval"


async def ask_to_run(turn: Turn, member: Member, tool: Tool, arguments: object) -> None:
    """Show the call, and return once it is allowed. Raises Denied after a no, or after no answer."""
    question = paragraphs(
        f"**{literal(member.label)}** asks for your approval: **{in_words(tool.name)}**",
        literal(shorten(tool.description, _DESCRIPTION_CHARACTERS, placeholder="…")),
        labelled(arguments),
    )
    await ask(turn, member, tool.name, arguments, question, acts=True)


async def ask(turn: Turn, member: Member, tool: str, arguments: object, question: str, *, acts: bool = False) -> None:
    """`ask_to_run` with a question of one's own. `acts` says that the call changes something outside the app."""
    earlier = [action for action in listed_in(turn.earlier) if action["tool"] == tool]
    is_a_repeat = any(action["arguments"] == arguments for action in earlier)
    warning = "Allow only if it should run once more." if is_a_repeat else ""
    text = paragraphs(question, *(action["text"] for action in earlier), warning)
    card = turn.emit("card", text, speaker=member.id, kind="approval", tool=tool, arguments=arguments, acts=acts)
    assert card
    try:
        allowed = await _wait_for_answer(turn, card)
    except asyncio.CancelledError:  # The call will not run, whatever has just been pressed.
        await run_to_end(turn.store.turns.amend(replace(card, data={"allowed": False})))
        raise
    outcome = ("allowed" if allowed else "not allowed") + (" to run again" if is_a_repeat else "")
    turn.emit("notice", f"{tool} was {outcome}.", settles=card.seq, allowed=allowed)
    if not allowed:
        raise Denied(tool, is_a_repeat)


async def _wait_for_answer(turn: Turn, card: Event) -> bool:
    allowed = None
    with suppress(TimeoutError):
        async with asyncio.timeout(turn.settings.approval_seconds):
            while allowed is None:
                await asyncio.sleep(_POLL_SECONDS)
                stored = await turn.store.chats.events(turn.id, card.seq)
                allowed = stored[0].card.get("allowed") if stored else None
    # An answer at this very moment still wins, so that the card never misleads.
    marks = {"allowed": False, "answered": time.time(), "taken": True}
    return (await turn.store.turns.amend(replace(card, data=marks), overwrite=False)).card["allowed"]


async def answer(store: Store, turn: str, allowed: bool, seq: int | None) -> Event:
    """Answer the request that the turn waits on, or only the one numbered `seq`. Returns its card."""

    async def steps() -> Event:
        events = await store.chats.events(turn)
        card = next((event for event in reversed(events) if is_request(event) and seq in (None, event.seq)), None)
        if card and "allowed" not in card.card and events[-1].type != "done":
            return await store.turns.amend(replace(card, data={"allowed": bool(allowed), "answered": time.time()}))
        if card and card.card.get("allowed") == allowed:
            return card
        raise InputError("Nothing in this turn is waiting for approval any more.")

    return await store.database.together(steps)


async def withdraw_unused(store: Store, events: Sequence[Event]) -> None:
    """For a turn that has died. An Allow that it had not yet taken up never ran."""
    settled = {event.notice.get("settles") for event in events}
    for card in filter(is_request, events):
        if card.card.get("allowed") and not card.card.get("taken") and card.seq not in settled:
            await store.turns.amend(replace(card, data={"allowed": False}))
