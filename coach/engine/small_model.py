"""The compact path: a turn on a model that can neither route nor call tools.

The matcher routes, and a member gets a few hundred tokens, with what never changes first so that the server can reuse
it. The starter gets still less, and its words are marked as unreliable.
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from coach.engine import speaking_order
from coach.engine.matcher_routing import Match, first_waiting, match
from coach.engine.replies import publish
from coach.engine.specialist import unlabelled
from coach.engine.team import Member, Team
from coach.engine.turn import FINISH, Conversation, Decision, Turn
from coach.errors import ModelFailure
from coach.models.prompt import Prompt, clip, paragraphs

_QUESTION_TOKENS = 80
_ROLE_TOKENS = 60
_REMARK_TOKENS = 110
_BRIEFLY = "Answer in two or three short sentences, with no list."
_SENTENCE_END = re.compile(r"(?<!\d)[.!?][\"')*]*(?=\s|\Z)|(?<=\w\w\d)[.!?](?=\s)")


async def decide(turn: Turn, talk: Conversation, allowed: list[str]) -> Decision:
    for plugin in turn.plugins:
        if decision := await plugin.decide_for_small_model(turn, talk, allowed):
            return decision
    if turn.team.must_speak and turn.abilities.speaks_for_itself and not turn.addressed:
        owed = speaking_order.owed(talk)
        return Decision(owed[0], reasoning="It is their turn.") if owed else Decision(FINISH)
    return choose(turn, talk, allowed, await matches_for(turn, talk))


async def matches_for(turn: Turn, talk: Conversation) -> list[Match]:
    return await turn.in_thread(match, turn.team, talk.question, talk.last_speaker, turn.embed)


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
    if not (task or turn.team.must_speak):
        return turn_away(turn, member)
    if turn.abilities.speaks_for_itself:
        return await speak(turn, talk, member, task)
    return await reply(turn, member, await turn.in_thread(with_subject, turn, talk, task))


async def speak(turn: Turn, talk: Conversation, member: Member, task: str, *, role: str = "", **marks: Any) -> str:
    """The model's own words as the member's reply, streamed and then cut to whole sentences."""
    question = task or clip(talk.question, _QUESTION_TOKENS)
    briefs = [await plugin.brief_small_model(turn, talk, member, question) for plugin in turn.plugins]
    heard = [
        f"{turn.team.label_of(each.speaker)} said: {_opening(each.text, _REMARK_TOKENS)}"
        for each in (talk.remarks[-2:] if turn.team.must_speak else ())
        if each.text
    ]
    asked, remarks = talk.earlier[-1] if talk.earlier else ("", [])
    answered = [
        each.text
        for each in remarks
        if each.text and (each.speaker == member.id or not turn.private or not member.sends_outside)
    ]
    prompt = Prompt(
        system=" ".join(
            filter(
                None,
                [
                    f"You are {member.label}.",
                    role or _opening(member.prompt, _ROLE_TOKENS),
                    _BRIEFLY,
                    *(lasting for lasting, _ in briefs),
                ],
            )
        ),
        history=[(clip(asked, _QUESTION_TOKENS // 2), _opening(answered[-1], _QUESTION_TOKENS))] if answered else [],
        ask=paragraphs(*(notes for _, notes in briefs), *heard, question),
    )
    try:
        text = await _stream(turn, member, prompt)
    except ModelFailure as failure:
        turn.emit("error", str(failure), speaker=member.id, kind=failure.kind)
        return ""
    given = " ".join(message.text for message in prompt.messages())
    if (kept := without_new_figures(text, given)) != text:
        turn.emit("notice", "A sentence was left out, because the small model had made up a figure in it.")
    return publish(turn, member, unlabelled(kept, member), **marks)


def without_new_figures(text: str, given: str) -> str:
    """`text` without the sentences that hold a figure of 100 or more which is not in `given`."""

    def figures(part: str) -> set[str]:
        return set(re.findall(r"(?<![\d.])\d{3,}", re.sub(r"(?<=\d),(?=\d{3})", "", part)))

    ends, known = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text)], figures(given)
    return "".join(text[start:end] for start, end in pairwise(ends) if figures(text[start:end]) <= known).strip()


def _opening(text: str, tokens: int) -> str:
    """The whole sentences at its start that fit."""
    return whole_sentences(" ".join(text.split())[: tokens * 4])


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
    role = "a friendly host" if member.id == turn.team.host else f"an expert on this: {member.description}"
    system = f"You are {member.label}, {role} Answer in two or three short sentences. {note}".strip()
    return await _stream(turn, member, Prompt(system, question))


async def _stream(turn: Turn, member: Member, prompt: Prompt) -> str:
    pieces: list[str] = []

    def show(text: str) -> None:
        pieces.append(text)
        turn.emit("token", text, speaker=member.id, **turn.abilities.marks)

    try:
        await turn.caller.stream(turn.caller.pool.main, prompt, show)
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
