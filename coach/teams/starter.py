"""Every rule for the starter model, which is fluent and not to be trusted.

The matcher routes. The model sees only a member's own part of a harmless question, and its reply is short. Where
guidance or figures fit the question, those are the answer, and the model's draft is folded away.
"""

import asyncio
import re

from coach.errors import ModelFailure
from coach.models.prompt import Prompt, clip, paragraphs
from coach.teams import care, evidence
from coach.teams.matching import Match, match
from coach.teams.team import Member, Team
from coach.teams.toolbox import run_tool
from coach.teams.turn import FINISH, Conversation, Decision, Turn
from coach.wellness.asked import asks_for_plan, reports
from coach.wellness.facts import facts, states_only
from coach.wellness.referral import Referral, referral

ABOUT = (
    "This tiny starter model only shows how the team works, and what it writes is often wrong. For real answers, "
    "put GOOGLE_API_KEY (free at aistudio.google.com/apikey) or OPENAI_API_KEY in .env and restart."
)
NEEDS_MORE = (
    "{work} needs a stronger model than the starter. Put GOOGLE_API_KEY or OPENAI_API_KEY in .env, or set "
    "COACH_MODEL, and restart."
)
_NOT_LOGGED = (
    "**Not saved to your journal**\n\nThe starter model cannot log what you tell it. Add it on the **Journal** tab, "
    "which needs no model, or put GOOGLE_API_KEY or OPENAI_API_KEY in .env and restart."
)
_GENTLY = (
    "Thank you for telling me. The starter model is too small to do this justice. If it is weighing on you, please "
    "talk it over with someone you trust or with a doctor."
)
_NO_PLAN = "The starter model cannot save a plan. You can add items yourself on the Plan tab."
_QUESTION_TOKENS = 80
_PLAIN_FACTS = {"age", "sex", "height_cm", "weight_kg", "units", "allergies"}
_SAMPLING = {
    "max_tokens": 110,
    "repeat_penalty": 1.1,
    "dry_multiplier": 0.8,
}  # It loops without the penalties.
_SENTENCE_END = re.compile(r"(?<!\d)[.!?][\"')*]*(?=\s|\Z)|(?<=\w\w\d)[.!?](?=\s)")


async def decide(turn: Turn, talk: Conversation, allowed: list[str]) -> Decision:
    team = turn.team
    if team.searches and not team.coaching:
        searcher = next(member.id for member in team.members.values() if member.searches)
        return Decision(FINISH) if talk.remarks else Decision(searcher, talk.question, True, "Code can run a search.")
    if team.coaching and not turn.targets and _only_introduces(talk.question):
        turn.emit("notice", "Thanks. What would you like help with?")
        return Decision(FINISH)
    if not talk.remarks and (refer := await asyncio.to_thread(_referral, turn, talk)):
        turn.emit("card", refer.text, kind="referral", topic=refer.topic)
        care.show_figures(turn)
        return Decision(FINISH)
    if turn.review:
        care.show_figures(turn)
        turn.emit("notice", NEEDS_MORE.format(work="Adjusting the plan"))
        return Decision(FINISH)
    if team.coaching and not talk.remarks:
        if any(reported := reports(talk.question)):
            turn.emit("card", _NOT_LOGGED, kind="unsaved")
            if all(reported):
                return Decision(FINISH)
        if asks_for_plan(talk.question):
            turn.emit("notice", _NO_PLAN)
    if turn.addressed:
        question = talk.question[len(turn.addressed) + 1 :].strip(" ,:") or "Hello"
        return Decision(turn.addressed, clip(question, _QUESTION_TOKENS), True, "Asked by name.")
    matches = await asyncio.to_thread(match, team, talk.question, talk.last_speaker, turn.embed)
    if fields := [target.field for target in turn.targets if target.field in team.members]:
        # A message that only supplies measures matches nobody, and still has figures to show.
        matches = [each for each in matches if each.member != team.host] or [
            Match(fields[0], talk.question, "It calls for figures.")
        ]
    if not matches and facts(talk.question):
        matches = [Match(talk.last_speaker or team.host or allowed[0], talk.question, "It tells the team about you.")]
    if not matches:
        return Decision(team.host or allowed[0], "", True, "No member's subject fits this message.")
    waiting = [each for each in matches if each.member in allowed and each.member not in talk.called]
    if not waiting:
        return Decision(FINISH)
    return Decision(waiting[0].member, clip(waiting[0].part, _QUESTION_TOKENS), len(waiting) == 1, waiting[0].why)


def _only_introduces(message: str) -> bool:
    """Measures and allergies with nothing else said need neither advice nor a referral."""
    return "?" not in message and states_only(message) and facts(message).keys() <= _PLAIN_FACTS


async def answer(turn: Turn, talk: Conversation, member: Member, task: str) -> str:
    """`task` is the member's own part of the question. Without one, the message was off topic."""
    if not task:
        text = f"{_GENTLY if turn.signal else 'That is outside what this team can help with.'} {_offer(turn.team)}"
        turn.emit("reply", text, speaker=member.id, by="code")
        return text
    if member.searches or "run_python" in member.tools:
        return await _without_the_model(turn, member, task)
    question = await asyncio.to_thread(_question, turn, talk, task)
    briefing = await care.brief(turn, member, question)
    checked = paragraphs(
        *(f"**{entry.title}.** {entry.text}" for entry in briefing.guidance[:2]),
        *(target.text.partition("\n\nInputs")[0] for target in briefing.targets),
    )
    if turn.signal and turn.signal.risk == "self_harm":  # Its unchecked words must not be the answer to that.
        checked = checked or _GENTLY
    try:
        draft = await _write(turn, member, question)
    except ModelFailure as failure:
        turn.emit("error", str(failure), speaker=member.id, kind=failure.kind)
        return ""
    if checked:
        turn.emit("reply", checked, speaker=member.id, by="code", draft=draft)
        care.show_guidance(turn, briefing)
    else:
        turn.emit("reply", draft, speaker=member.id, by="starter")
    if member.id == turn.team.host:
        turn.emit("card", _offer(turn.team), kind="team")
    return checked or draft


async def _without_the_model(turn: Turn, member: Member, question: str) -> str:
    """The starter cannot use tools. Code can search for it, and no more."""
    text = ""
    if "web_search" in member.tools:
        result = await run_tool(turn, member, "web_search", {"query": question})
        await evidence.load(turn)
        if turn.context.found:
            text = evidence.publish(turn, member, "These pages came up for your question.", by="code")
        else:
            turn.emit("notice", result.output or result.text)
    turn.emit("notice", NEEDS_MORE.format(work="Summing up sources, debating, running code or drawing a chart"))
    return text


async def _write(turn: Turn, member: Member, question: str) -> str:
    pieces: list[str] = []

    def show(text: str) -> None:
        pieces.append(text)
        turn.emit("token", text, speaker=member.id, by="starter")

    role = "a friendly host" if member.id == turn.team.host else f"an expert on this: {member.description}"
    care_note = " They may be unwell or low, so be gentle." if turn.signal else ""
    prompt = Prompt(f"You are {member.label}, {role} Answer in two or three short sentences.{care_note}", question)
    pool = turn.caller.pool
    sampling = _SAMPLING | {"temperature": 0.2 if pool.settings.temperature is None else pool.settings.temperature}
    try:
        await turn.caller.write(pool.main, prompt, show, extra_body=sampling)
    except ModelFailure as failure:
        if failure.kind != "length" or not pieces:
            raise
    return whole_sentences("".join(pieces)).strip('"')


def whole_sentences(text: str) -> str:
    """`text` up to the end of its last whole sentence. The dot of a list's "3." ends none."""
    ends = [end.end() for end in _SENTENCE_END.finditer(text)]
    return text[: ends[-1]].strip() if ends else text.strip().rstrip(",;:") + "."


def _subject(turn: Turn, talk: Conversation) -> str:
    """The earlier question that the message follows up, if it has no subject of its own."""
    anyone = next(iter(turn.team.members))
    for asked in (talk.question, *(asked for asked, _ in reversed(talk.earlier[-5:]))):
        follows = any(each.follows for each in match(turn.team, asked, anyone, turn.embed))
        if not follows or referral(asked, turn.embed):
            return "" if asked is talk.question else asked
    return ""


def _referral(turn: Turn, talk: Conversation) -> Referral | None:
    """A follow-up to a question that was referred on is referred on too."""
    return referral(talk.question, turn.embed) or referral(_subject(turn, talk), turn.embed)


def _question(turn: Turn, talk: Conversation, part: str) -> str:
    return f"{clip(_subject(turn, talk), _QUESTION_TOKENS)} {part}".strip()


def _offer(team: Team) -> str:
    members = [member for member in team.members.values() if member.id != team.host]
    return "You can ask about:\n\n" + "\n".join(f"- {member.emoji} {member.description}" for member in members)
