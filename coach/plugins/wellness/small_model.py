"""Wellness on a small model.

Medical questions are referred on. A compact model is told the profile, the figures and the best guideline, and what it
reads from a report is offered for the journal. The starter is fluent and not to be trusted: where guidance or figures
fit the question, those are the answer, and its draft is folded away.
"""

import re
from functools import partial

from coach.engine import FINISH, Conversation, Decision, Member, Turn, small_model
from coach.engine.matcher_routing import Match
from coach.models.abilities import NEEDS_MORE
from coach.models.prompt import paragraphs
from coach.plugins.wellness import briefing
from coach.plugins.wellness.calculators.questions import asks_for_plan, reports
from coach.plugins.wellness.calculators.targets import restrictions
from coach.plugins.wellness.journal.small_form import offer_entries
from coach.plugins.wellness.person import Person, coaches
from coach.plugins.wellness.profile.model import Profile
from coach.plugins.wellness.profile.saving import known_to_model
from coach.plugins.wellness.profile.statements import facts, states_only
from coach.plugins.wellness.safety.referral import Referral, referral
from coach.plugins.wellness.safety.response import signal_of
from coach.plugins.wellness.today import interview

_NOT_LOGGED = (
    "**Not saved to your journal**\n\nThis small model could not log what you told it. Add it on the **Journal** tab, "
    "which needs no model, or put GOOGLE_API_KEY or OPENAI_API_KEY in .env and restart."
)
_GENTLY = (
    "Thank you for telling me. This model is too small to do this justice. If it is weighing on you, please "
    "talk it over with someone you trust or with a doctor."
)
_NO_PLAN = "This small model cannot save a plan. You can add items yourself on the Plan tab."
_FIGURES = 2
_TOLD = {
    "age", "under_18", "sex", "height_cm", "weight_kg", "activity", "goal", "injuries", "conditions", "pregnant",
    "breastfeeding", "equipment", "likes",
}  # fmt: skip
_PLAIN_FACTS = {"age", "sex", "height_cm", "weight_kg", "units", "allergies", "diet"}


async def decide(turn: Turn, talk: Conversation, allowed: list[str]) -> Decision | None:
    team, found, message = turn.team, turn.state(briefing.Findings), talk.question
    if team.sends_outside and not (coaches(team) or team.servers):  # Code searches, and the model writes nothing.
        return None
    if (
        coaches(team)
        and not found.targets
        and "?" not in message
        and states_only(message)
        and facts(message).keys() <= _PLAIN_FACTS
    ):
        turn.emit("notice", "Thanks. What would you like help with?")
        return Decision(FINISH)
    if not talk.remarks and (refer := await turn.in_thread(_referral, turn, talk)):
        turn.emit("card", refer.text, kind="referral", topic=refer.topic)
        briefing.show_figures(turn)
        return Decision(FINISH)
    if found.review:
        briefing.show_figures(turn)
        turn.emit("notice", NEEDS_MORE.format(work="Adjusting the plan"))
        return Decision(FINISH)
    if found.goals or found.photos or interview.answered(turn):  # Their cards are the answer.
        briefing.show_figures(turn)
        return Decision(FINISH)
    if coaches(team) and not talk.remarks:
        if any(reported := reports(message)):
            if not (turn.abilities.speaks_for_itself and await offer_entries(turn, message)):
                turn.emit("card", _NOT_LOGGED, kind="unsaved")
            if all(reported):
                return Decision(FINISH)
        if asks_for_plan(message):
            turn.emit("notice", _NO_PLAN)
    matches = await small_model.matches_for(turn, talk)
    if fields := [target.field for target in found.targets if target.field in team.members]:
        # A message that only supplies measures matches nobody, and still has figures to show.
        matches = [each for each in matches if each.member != team.host] or [
            Match(fields[0], message, "It calls for figures.")
        ]
    if not matches and facts(message):
        matches = [Match(talk.last_speaker or team.host or allowed[0], message, "It tells the team about you.")]
    return small_model.choose(turn, talk, allowed, matches)


async def answer(turn: Turn, talk: Conversation, member: Member, task: str) -> str | None:
    signal = signal_of(turn)
    if signal and not task:
        return small_model.turn_away(turn, member, _GENTLY)
    if not task or turn.abilities.speaks_for_itself:
        return None
    if (member.sends_outside and not member.servers) or member.reads_tables or not (signal or coaches(turn.team)):
        return None
    question = await turn.in_thread(small_model.with_subject, turn, talk, task)
    checked = paragraphs(
        *(f"**{entry.title}.** {entry.text}" for entry in (await briefing.guidance_for(turn, member, question))[:2]),
        *(target.text.partition("\n\nInputs")[0] for target in briefing.targets_for(turn, member)),
    )
    if signal and signal.risk == "self_harm":  # Its unchecked words must not be the answer to that.
        checked = checked or _GENTLY
    note = "They may be unwell or low, so be gentle." if signal else ""
    return await small_model.reply(turn, member, question, checked=checked, note=note)


async def brief(turn: Turn, talk: Conversation, member: Member, question: str) -> tuple[str, str]:
    gentle = "They may be unwell or low, so be gentle." * bool(signal_of(turn))
    if not coaches(turn.team) or member.sends_outside or member.id == turn.team.host:
        return "", gentle
    person, told = turn.state(Person), known_to_model(turn)
    facts = Profile(**told.model_dump(include=_TOLD))
    rules = [
        facts.known() and f"The person: {'; '.join(facts.changed(units=told.units).lines()).lower()}.",
        told.diet and f"They are {told.diet}: name only {told.diet} foods.",
        told.allergies and f"They are allergic to {', '.join(told.allergies)}: never suggest that.",
        told.hide_calories and "Give no calorie figure.",
        *restrictions(told).values(),
    ]
    subject = await turn.in_thread(small_model.with_subject, turn, talk, question)
    guidance = (await briefing.guidance_for(turn, member, subject))[:1]
    turn.state(briefing.Findings).guidance[member.id] = guidance
    shown = briefing.targets_for(turn, member) if person.shared or not person.remembered else []
    # Whole lines only: a figure that is cut in two comes back as another.
    lines = (line[2:] for each in shown if not each.missing for line in each.text.splitlines() if line.startswith("- "))
    figures = [line for line in lines if re.search(r"\d", line) and not line.startswith(("Resting", "Rate"))][:_FIGURES]
    notes = [*(f"Guideline: {each.text}" for each in guidance), *(f"My figures: {line}." for line in figures), gentle]
    return " ".join(str(rule) for rule in rules if rule), "\n".join(filter(None, notes))


def _referral(turn: Turn, talk: Conversation) -> Referral | None:
    """A follow-up to a question that was referred on is referred on too."""
    refer = partial(referral, embed=turn.embed)
    return refer(talk.question) or refer(small_model.subject(turn, talk, stands_alone=refer))
