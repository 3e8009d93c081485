"""What a turn does, from the stored message to the team's last reply."""

import asyncio
from collections.abc import Sequence

from coach.events import Event
from coach.teams import care, memory
from coach.teams.graphs import Graph
from coach.teams.turn import Conversation, Turn, as_messages
from coach.tools.attachments import Attachment, keep_attachments
from coach.tools.receipts import undo
from coach.tools.tool import unbroken


async def work(turn: Turn, graph: Graph, attached: Sequence[Attachment], undone: Sequence[Event]) -> None:
    """`undone` holds the events of the turn that this one replaces."""
    context, models = turn.context, turn.caller.pool

    async def prepare() -> None:
        await keep_attachments(context.store, context.chat, attached)
        # What the person accepted with a button is theirs, and stays.
        for event in reversed([each for each in undone if each.data.get("kind") == "receipt"]):
            await undo(context.store, context.chat.user, event)

    await unbroken(prepare())
    turn.embed = await models.embed()
    recent = await context.store.chats.turns(context.chat, last=memory.RECENT_TURNS, types=["message", "reply", "card"])
    context.earlier = [event for each in recent for event in each.events]
    messages = as_messages(context.earlier)
    # Before the model is waited for: a crisis must not queue behind a download.
    if not await care.receive(turn, Conversation.of(turn.team, messages)):
        return
    model = await models.get(models.main)
    turn.starter = model.starter
    if model.starter:
        turn.embed = await models.embed(needed=True)
    async with asyncio.timeout(context.settings.turn_seconds * model.patience):
        await graph.ainvoke({"messages": messages}, context=turn)
