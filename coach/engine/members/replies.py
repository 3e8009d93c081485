"""The way into and out of every reply: what the plug-ins add to the prompt, and what they do to the text."""

from functools import partial
from typing import Any

from coach.engine.context.turn import Conversation, Turn
from coach.engine.members import actions
from coach.engine.members.attachments import readable_tables
from coach.engine.teams.team import Member
from coach.engine.tools.tool import run_to_end
from coach.models.prompt import paragraphs, quote
from coach.models.reply_text import without_thinking
from coach.sheets.describing import describe_all

_CHECKED_ON_THE_LOOP = 10_000


async def context_for(turn: Turn, talk: Conversation, member: Member) -> str:
    """What a member is told beyond its own file: the date, whatever the plug-ins know, and the tables it can read."""
    parts = [turn.date_line, *[await plugin.member_prompt(turn, talk, member) for plugin in turn.plugins]]
    parts.append(actions.for_the_model(turn.earlier, member.id if turn.keeps_from(member) else ""))
    if member.reads_tables:
        tables = [quote("table", text) for text in await turn.in_thread(describe_all, await readable_tables(turn))]
        parts.append("\n".join(["Tables that you can read:", *tables]) if tables else "There is no table to read.")
    return paragraphs(*parts)


async def publish_any_length(turn: Turn, member: Member, text: str, **marks: Any) -> str:
    """`publish`, in a thread where the plug-ins' checks of so many characters would hold up other people."""
    work = partial(publish, turn, member, text, **marks)
    return work() if len(text) <= _CHECKED_ON_THE_LOOP else await run_to_end(turn.in_thread(work))


def publish(turn: Turn, member: Member, text: str, **marks: Any) -> str:
    """Emit the reply as the plug-ins leave it, and return its text."""
    text = edited(turn, member, text)
    turn.emit("reply", text.strip() or "(Nothing was left of this reply.)", speaker=member.id, **marks)
    return text


def edited(turn: Turn, member: Member, text: str) -> str:
    text = without_thinking(text)
    for plugin in turn.plugins:
        text = plugin.edit_reply(turn, member, text)
    return text
