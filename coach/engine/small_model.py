"""A turn on a model that can neither route nor call tools.

The matcher routes. The model sees only a member's own part of the question, and its reply is short.
"""

import asyncio
import re
from collections.abc import Callable

from coach.engine.matcher_routing import Match, first_waiting, match
from coach.engine.team import Member, Team
from coach.engine.turn import FINISH, Conversation, Decision, Turn
from coach.errors import ModelFailure
from coach.models.prompt import Prompt, clip

_QUESTION_TOKENS = 80
_SENTENCE_END = re.compile(r"(?<!\d)[.!?][\"')*]*(?=\s|\Z)|(?<=\w\w\d)[.!?](?=\s)")


async def decide(turn: Turn, talk: Conversation, allowed: list[str]) -> Decision:
    for plugin in turn.plugins:
        if decision := await plugin.decide_for_small_model(turn, talk, allowed):
            return decision
    return choose(turn, talk, allowed, await matches_for(turn, talk))


async def matches_for(turn: Turn, talk: Conversation) -> list[Match]:
    return await asyncio.to_thread(match, turn.team, talk.question, talk.last_speaker, turn.embed)


def choose(turn: Turn, talk: Conversation, allowed: list[str], matches: list[Match]) -> Decision:
    """The next of `matches` who has yet to speak. The task is their part of the question, or empty if off topic."""
    if turn.addressed:
        question = talk.question[len(turn.addressed) + 1 :].strip(" ,:") or "Hello"
        return Decision(turn.addressed, clip(question, _QUESTION_TOKENS), True, "Asked by name.")
    if not matches:
        return Decision(turn.team.host or allowed[0], "", True, "No member's subject fits this message.")
    return first_waiting(matches, talk, allowed, _QUESTION_TOKENS) or Decision(FINISH)


async def answer(turn: Turn, talk: Conversation, member: Member, task: str) -> str:
    for plugin in turn.plugins:
        if (text := await plugin.answer_for_small_model(turn, talk, member, task)) is not None:
            return text
    if not task:
        return turn_away(turn, member)
    return await reply(turn, member, await asyncio.to_thread(with_subject, turn, talk, task))


def turn_away(turn: Turn, member: Member, why: str = "That is outside what this team can help with.") -> str:
    turn.emit("reply", text := f"{why} {_offer(turn.team)}", speaker=member.id, by="code")
    return text


async def reply(turn: Turn, member: Member, question: str, *, checked: str = "", note: str = "") -> str:
    """Where code has a `checked` answer, that is the reply, and the model's draft is folded away."""
    try:
        draft = await _write(turn, member, question, note)
    except ModelFailure as failure:
        turn.emit("error", str(failure), speaker=member.id, kind=failure.kind)
        return ""
    marks = {"by": "code", "draft": draft} if checked else turn.abilities.marks
    turn.emit("reply", checked or draft, speaker=member.id, **marks)
    if member.id == turn.team.host:
        turn.emit("card", _offer(turn.team), kind="team")
    return checked or draft


async def _write(turn: Turn, member: Member, question: str, note: str) -> str:
    pieces: list[str] = []

    def show(text: str) -> None:
        pieces.append(text)
        turn.emit("token", text, speaker=member.id, **turn.abilities.marks)

    role = "a friendly host" if member.id == turn.team.host else f"an expert on this: {member.description}"
    prompt = Prompt(f"You are {member.label}, {role} Answer in two or three short sentences. {note}".strip(), question)
    chosen = {} if turn.settings.temperature is None else {"temperature": turn.settings.temperature}
    try:
        await turn.caller.stream(turn.caller.pool.main, prompt, show, extra_body=turn.abilities.sampling | chosen)
    except ModelFailure as failure:
        if failure.kind != "length" or not pieces:
            raise
    return whole_sentences("".join(pieces)).strip('"')


def whole_sentences(text: str) -> str:
    """`text` up to the end of its last whole sentence. The dot of a list's "3." ends none."""
    ends = [end.end() for end in _SENTENCE_END.finditer(text)]
    return text[: ends[-1]].strip() if ends else text.strip().rstrip(",;:") + "."


def subject(turn: Turn, talk: Conversation, stands_alone: Callable[[str], object] = lambda _: False) -> str:
    """The earlier question that the message follows up, if it has no subject of its own."""
    anyone = next(iter(turn.team.members))
    for asked in (talk.question, *(asked for asked, _ in reversed(talk.earlier[-5:]))):
        if not any(each.follows for each in match(turn.team, asked, anyone, turn.embed)) or stands_alone(asked):
            return "" if asked is talk.question else asked
    return ""


def with_subject(turn: Turn, talk: Conversation, task: str) -> str:
    return f"{clip(subject(turn, talk), _QUESTION_TOKENS)} {task}".strip()


def _offer(team: Team) -> str:
    members = [member for member in team.members.values() if member.id != team.host]
    return "You can ask about:\n\n" + "\n".join(f"- {member.emoji} {member.description}" for member in members)
