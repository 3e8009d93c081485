"""Wellness on a small model.

Medical questions are referred on. A compact model is told the profile, the figures and the best guideline, and what
code reads from a report is offered for the journal. The starter is fluent and not to be trusted: where guidance or
figures fit the question, those are the answer, and its draft is folded away. Where none do, it says so.
"""

import re

from coach.engine import FINISH, Conversation, Decision, Match, Member, Turn, small_model
from coach.kit.models import NEEDS_MORE, paragraphs
from coach.plugins.wellness import briefing
from coach.plugins.wellness.calculators.questions import asks_for_plan
from coach.plugins.wellness.journal.offering import offer_entries
from coach.plugins.wellness.journal.reports import clauses_of
from coach.plugins.wellness.language.statements import facts, states_only
from coach.plugins.wellness.person import Person, coaches, known_to_model
from coach.plugins.wellness.records.profile import UNITS, Profile
from coach.plugins.wellness.safety.referral import referral
from coach.plugins.wellness.safety.response import screen_meaning, signal_of
from coach.plugins.wellness.today import interview

_GENTLY = (
    "Thank you for telling me. This model is too small to do this justice. If it is weighing on you, please "
    "talk it over with someone you trust or with a doctor."
)
_NO_PLAN = "This small model cannot save a plan. You can add items yourself on the Plan tab."
_NO_RECIPE = "This small model cannot save a recipe. You can, under Recipes on the Journal tab."
_SAVE_A_RECIPE = re.compile(r"(?i)\bsave (?:this|that|it|my|a|the) (?:\w+ ){0,3}recipe\b|^save (?:this|that|it) as my ")
_CANNOT = (
    "The starter model cannot answer this, and no guideline in the library fits it. Press **Download a better one** "
    "above the chat, or connect a model under **Model**."
)
_ONLY_A_STARTER = "The starter model cannot answer this. A better one can be downloaded above the chat."
_SMALL_TALK_WORDS = 6
_FIGURES = 2
_TOLD = {
    "age", "under_18", "sex", "height_cm", "weight_kg", "activity", "goal", "injuries", "cleared", "conditions",
    "pregnant", "breastfeeding", "equipment", "likes",
}  # fmt: skip
_PLAIN_FACTS = {"age", "sex", "height_cm", "weight_kg", *UNITS, "activity", "allergies", "diet"}
# To the matcher, "How do I do a row?" is about a spreadsheet. So these members need a word that names their work.
_WORK = {
    "coder": r"chart|plot|graph|histogram|diagram|csv|spreadsheet|table|column|dataset|median|correlat",
    "researcher": r"research|stud(?:y|ies)|evidence|source|search|look (?:\w+ )?up|scien|statistic|paper",
}
_ASKS_FOR_EVIDENCE = re.compile(r"(?i)\b(?:research|studies|evidence|science) (?:says?|shows?)\b")


async def decide(turn: Turn, talk: Conversation, allowed: list[str]) -> Decision | None:
    team = turn.team
    if not talk.remarks:
        await screen_meaning(turn, talk.question)
    if team.sends_outside and not (coaches(team) or team.servers):  # Code searches, and the model writes nothing.
        return None
    if not talk.remarks and await _is_dealt_with(turn, talk):
        return Decision(FINISH)
    return small_model.choose(turn, talk, allowed, await _matches(turn, talk, allowed))


async def _is_dealt_with(turn: Turn, talk: Conversation) -> bool:
    """Do what code can do for the message. True if that leaves nothing for a member."""
    found, message = turn.state(briefing.Findings), talk.question
    is_coaching = coaches(turn.team)
    introduces = "?" not in message and states_only(message) and facts(message).keys() <= _PLAIN_FACTS
    if is_coaching and introduces and turn.state(interview.Asking).owes_targets:
        return True
    if is_coaching and introduces and not (briefing.targets_of(turn) or talk.last_speaker or interview.answered(turn)):
        turn.emit("notice", "Thanks. What would you like help with?")
        return True
    clauses = await turn.in_thread(clauses_of, message, turn.state(Person).recipes) if is_coaching else []
    reported = [clause for clause in clauses if clause.subject]
    rest = ". ".join(clause.said for clause in clauses if not clause.subject)
    refer = await turn.in_thread(referral, message, turn.embed)
    if refer and refer.topic == "alcohol" and reported:  # "Had two beers" asks nothing about alcohol.
        refer = await turn.in_thread(referral, rest, turn.embed)
    if refer and interview.answered(turn):  # "My bad knee" answers the app's question, and asks none.
        refer = None
    if reported and not interview.answered(turn):
        await offer_entries(turn, reported)
    if refer:
        turn.emit("card", refer.text, kind="referral", topic=refer.topic)
    elif not signal_of(turn):
        await interview.save_answer(turn)
    if refer or found.week or found.goals or found.photos or interview.answered(turn):  # Their cards are the answer.
        briefing.allow_figures(turn)
        if found.week and not (refer or interview.answered(turn)):
            turn.emit("notice", NEEDS_MORE.format(work="Adjusting the plan"))
        return True
    if is_coaching and asks_for_plan(message):
        turn.emit("notice", _NO_PLAN)
    if is_coaching and _SAVE_A_RECIPE.search(message):
        turn.emit("notice", _NO_RECIPE)
    return bool(reported) and not rest


async def _matches(turn: Turn, talk: Conversation, allowed: list[str]) -> list[Match]:
    team, message = turn.team, talk.question
    unasked = [member for member, words in _WORK.items() if not re.search(rf"(?i)\b(?:{words})", message)]
    unasked += [member for member in _WORK if member in talk.called and member not in talk.answered]
    if "researcher" in team.members and "researcher" not in unasked and _ASKS_FOR_EVIDENCE.search(message):
        return [Match("researcher", message, "It asks what research says.")]
    matches = await small_model.matches_for(turn, talk, without=unasked if coaches(team) else ())
    if signal_of(turn) or facts(message):  # Code has a better answer to these than a guess.
        matches = [found for found in matches if not found.doubtful]
    if fields := [target.field for target in briefing.targets_of(turn) if target.field in team.members]:
        # A message that only supplies measures matches nobody, and still has figures to show.
        coaching = [found for found in matches if found.member != team.host]
        return coaching or [Match(fields[0], message, "It calls for figures.")]
    if not matches and facts(message):
        return [Match(talk.last_speaker or team.host or allowed[0], message, "It tells the team about you.")]
    return matches


async def answer(turn: Turn, talk: Conversation, member: Member, task: str) -> str | None:
    signal = signal_of(turn)
    if signal and not task:
        return small_model.turn_away(turn, member, _GENTLY)
    if not task or turn.abilities.speaks_for_itself:
        return None
    if (member.sends_outside and not member.servers) or member.reads_tables or not (signal or coaches(turn.team)):
        return None
    question = await turn.in_thread(small_model.with_subject, turn, talk, task)
    quoted = (await briefing.guidance_for(turn, member, question))[:2]
    turn.state(briefing.Findings).guidance[member.id] = quoted  # They are the answer, so each is credited.
    checked = paragraphs(
        *(f"**{entry.title}.** {entry.text}" for entry in quoted),
        *(target.text.partition("\n\nInputs")[0] for target in briefing.targets_for(turn, member)),
    )
    if signal and signal.risk == "self_harm":  # Its unchecked words must not be the answer to that.
        checked = checked or _GENTLY
    is_small_talk = member.id == turn.team.host and "?" not in task and len(task.split()) <= _SMALL_TALK_WORDS
    if not (checked or is_small_talk):
        if member.id == turn.team.host:
            return small_model.turn_away(turn, member, _ONLY_A_STARTER)
        turn.emit("reply", _CANNOT, speaker=member.id, by="code")
        return _CANNOT
    note = "They may be unwell or low, so be gentle." if signal else ""
    return await small_model.reply(turn, member, question, checked=checked, note=note)


async def brief(turn: Turn, talk: Conversation, member: Member, question: str) -> tuple[str, str]:
    gentle = "They may be unwell or low, so be gentle." * bool(signal_of(turn))
    if not coaches(turn.team) or member.sends_outside or member.id == turn.team.host:
        return "", gentle
    person, told = turn.state(Person), known_to_model(turn)
    facts = Profile(**told.model_dump(include=_TOLD))
    rules = [
        facts.known() and f"The person: {'; '.join(facts.changed(**told.only_units().known()).lines()).lower()}.",
        told.diet and f"They are {told.diet}: name only {told.diet} foods.",
        told.allergies and f"They are allergic to {', '.join(told.allergies)}: never suggest that.",
        briefing.rules(turn),
    ]
    subject = await turn.in_thread(small_model.with_subject, turn, talk, question)
    guidance = (await briefing.guidance_for(turn, member, subject))[:1]
    shown = briefing.targets_for(turn, member) if person.shared or not person.remembered else []
    # Whole lines only: a figure that is cut in two comes back as another.
    lines = (line[2:] for each in shown if not each.missing for line in each.text.splitlines() if line.startswith("- "))
    figures = [line for line in lines if re.search(r"\d", line) and not line.startswith(("Resting", "Rate"))][:_FIGURES]
    notes = [*(f"Guideline: {each.text}" for each in guidance), *(f"My figures: {line}." for line in figures), gentle]
    return " ".join(str(rule) for rule in rules if rule), "\n".join(filter(None, notes))
