"""What code works out for the coaches and shows beside their replies: figures, the week's review and guidance."""

import datetime as dt
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any

from coach.engine import Conversation, Member, Result, Turn, run_to_end
from coach.kit.basics import Event
from coach.kit.models import paragraphs, quote
from coach.plugins.wellness.calculators.targets import Target, restrictions, targets
from coach.plugins.wellness.calculators.tool import show_target
from coach.plugins.wellness.food.photos import has_food_to_read, read_photos
from coach.plugins.wellness.food.tool import recipes_for_brief
from coach.plugins.wellness.goals.standing import HISTORY, asks_about_goals, standings
from coach.plugins.wellness.goals.tool import GoalsSet
from coach.plugins.wellness.guidelines import library
from coach.plugins.wellness.guidelines.library import Guideline
from coach.plugins.wellness.journal import briefing as records
from coach.plugins.wellness.journal.reports import clauses_of, only_reports
from coach.plugins.wellness.journal.summary import SPAN
from coach.plugins.wellness.language.statements import facts
from coach.plugins.wellness.payloads import card_data
from coach.plugins.wellness.person import Person, coaches, entries_for_model, known_to_model
from coach.plugins.wellness.plan.review import asks_for_review, review, week_meant
from coach.plugins.wellness.plan.workouts import how_they_went
from coach.plugins.wellness.profile import learning
from coach.plugins.wellness.records.entries import Entry, today
from coach.plugins.wellness.records.items import Item, monday
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.wording import listed
from coach.plugins.wellness.safety.figures import without_figures
from coach.plugins.wellness.today import interview, learned

_NO_GOAL = "You have no goal with a target and a date yet. Tell your coach one, or set it under Progress."
_ADJUST = "Name one thing to change. If they follow a plan of yours, fit next week to this one, and save any change."

_SHORT = 200
_WEEK = dt.timedelta(weeks=1)
_RULES = {
    "weight_loss": (
        "Give no calorie, BMI or weight-loss figure, advise no eating less to lose weight, and do not remark on their "
        "weight or shape."
    ),
    "sports_protein": "Give no protein target.",
}
_KEPT_BACK = (
    "Their saved profile, journal and plan are kept back from you, so go by this chat. If you need more, ask, or say "
    "that they can share these under Profile."
)


@dataclass
class Findings:
    """What the message calls for. The figures themselves are worked out afresh whenever they are needed."""

    talk: Conversation | None = None
    entries: dict[int, Entry] = field(default_factory=dict)
    """The journal's latest weeks, as of the turn's latest change."""
    items: dict[int, Item] = field(default_factory=dict)
    """Likewise the plan, from this week on or from the one that is reviewed."""
    lately: dict[int, Item] = field(default_factory=dict)
    """The plan's items from a week ago to a week ahead, since a workout can be done early."""
    week: dt.date | None = None
    """The Monday of the week that is reviewed."""
    goals: bool = False
    """Whether the message asks where they stand."""
    allowed: bool = False
    """Whether the cards may show, which they may not until the router has found no risk in the message."""
    photos: str = ""
    """What the members are told of them."""
    guidance: dict[str, list[Guideline]] = field(default_factory=dict)
    """The guidelines to link under each member's reply."""
    targets: dict[Profile, list[Target]] = field(default_factory=dict)
    """The figures that the message calls for, by the profile for which they have been worked out."""


async def prepare(turn: Turn, talk: Conversation) -> None:
    found, person = turn.state(Findings), turn.state(Person)
    found.talk, check_in = talk, interview.opens_check_in(talk.question)
    if person.remembered:
        found.week = interview.week_answered(turn)
        if asks_for_review(talk.question):
            found.week = week_meant(talk.question, today(person.profile))
            turn.state(interview.Asking).week = str(found.week) if check_in else ""
        found.goals = asks_about_goals(talk.question) or (check_in and bool(person.profile.goals_shown))
    await refresh(turn)
    pool = turn.caller.pool
    if has_food_to_read(turn) and not (await pool.get(pool.main)).abilities.follows_instructions:
        await look_at_photos(turn)  # No router is going to read the message first.


async def refresh(turn: Turn) -> None:
    """Read the records, as the turn begins and after each of its changes."""
    found, person = turn.state(Findings), turn.state(Person)
    if person.remembered:
        now = today(person.profile)
        found.entries = await records.latest_weeks(
            person.records, now, HISTORY if found.goals or turn.state(GoalsSet).keys else SPAN
        )
        first = min(monday(now), found.week or now)
        items = await person.records.items(min(first, now - _WEEK))
        found.items = {id_: item for id_, item in items.items() if item.date >= first}
        found.lately = {id_: item for id_, item in items.items() if abs(item.date - now) <= _WEEK}
    await turn.in_thread(targets_of, turn)


def targets_of(turn: Turn) -> list[Target]:
    found, person = turn.state(Findings), turn.state(Person)
    if person.interviewed or not found.talk:
        return []
    if person.profile not in found.targets:
        found.targets[person.profile] = _targets(found.talk, person.profile)
    return found.targets[person.profile]


def record_cards(turn: Turn) -> dict[str, str]:
    """The texts of the cards that are read from the records, by kind."""
    found, person = turn.state(Findings), turn.state(Person)
    profile, entries, cards = person.profile, list(found.entries.values()), {}
    if found.week:
        week = review(found.items, entries, profile, today(profile), found.week)
        cards["review"] = paragraphs(week, "This is sample data." if person.records.is_sample else "")
    just_set = turn.state(GoalsSet).keys
    if found.goals or just_set:
        asked = (one for one in standings(entries, profile, today(profile)) if found.goals or one.goal.key in just_set)
        cards["goal"] = paragraphs(*(standing.markdown for standing in asked)) or _NO_GOAL
    return cards


def _targets(talk: Conversation, profile: Profile) -> list[Target]:
    earlier = " ".join(asked for asked, _ in talk.earlier)
    found = targets(talk.question, profile, earlier)
    if not found and talk.earlier and facts(talk.question):
        # The person may be supplying what the last answer asked for.
        return targets(f"{talk.earlier[-1][0]}\n{talk.question}", profile, earlier)
    return found


async def look_at_photos(turn: Turn) -> None:
    found = turn.state(Findings)
    if coaches(turn.team) and has_food_to_read(turn) and not found.photos:
        found.photos = await read_photos(turn)


def allow_figures(turn: Turn) -> None:
    """The cards wait for the turn's changes, unless it can make none or only asks for a calculation."""
    found = turn.state(Findings)
    is_first, found.allowed = not found.allowed, True
    only_calculates = found.talk and not (found.week or found.goals) and _only_asks(found.talk.question)
    if is_first and (only_calculates or not turn.abilities.follows_instructions):
        show_figures(turn)


def _only_asks(message: str) -> bool:
    return len(message) < _SHORT and len(clauses_of(message)) == 1 and not re.search(r"\d", message)


def show_figures(turn: Turn) -> list[Event]:
    """Show the cards as the records now are, unless they have been shown just so."""
    found = turn.state(Findings)
    if not found.allowed:
        return []
    cards = record_cards(turn)
    if interview.week_answered(turn):  # They saw the review with the question.
        del cards["review"]
    shown = [turn.emit("card", text, kind=kind, once=True) for kind, text in cards.items()]
    shown += [show_target(turn, target) for target in targets_of(turn) if not target.missing]
    return [card for card in shown if card]


def targets_for(turn: Turn, member: Member) -> list[Target]:
    return [target for target in targets_of(turn) if target.field == member.id]


async def guidance_for(turn: Turn, member: Member, question: str) -> list[Guideline]:
    """The guidelines that may fit, for the member to judge. The best is linked under its reply if it surely does."""
    person = turn.state(Person)
    if not coaches(turn.team) or person.interviewed:
        return []

    def find() -> list[Guideline]:
        if only_reports(question):  # "Ran 5k yesterday" asks for no advice on taking up running.
            return []
        found = library.related(question, member.id, turn.embed, restrictions(person.profile))
        if person.profile.hide_calories:
            found = [entry for entry in found if without_figures(entry.text) == entry.text]
        linked = {source["title"] for card in turn.earlier for source in card_data(card).get("sources", ())}
        fitting = [entry for entry in found if library.answers(entry, turn.message.text, turn.embed)][:1]
        turn.state(Findings).guidance[member.id] = [entry for entry in fitting if entry.title not in linked]
        return found

    return await turn.in_thread(find)


def show_guidance(turn: Turn, reply: Event) -> None:
    guidance = turn.state(Findings).guidance.pop(reply.speaker, [])
    if guidance and reply.reply.keys().isdisjoint({"stopped", "cut"}):
        sources = [
            {"title": guideline.title, "url": guideline.url, "by": guideline.body, "passage": guideline.text}
            for guideline in guidance
        ]
        links = "\n".join(f"- [{guideline.title}]({guideline.url}) ({guideline.body})" for guideline in guidance)
        turn.emit("card", f"**Related guidance**\n\n{links}", kind="sources", title="Related guidance", sources=sources)


async def as_prompt(turn: Turn, talk: Conversation, member: Member) -> str:
    """The person and the findings, as far as this model may be told."""
    person, told = turn.state(Person), known_to_model(turn)
    kept_back, limits = person.remembered and not person.shared, restrictions(told)
    logged = listed(entries_for_model(turn, person.records.versions.own.added).values(), told)
    guidance = "\n".join(f"- {each.text} ({each.body})" for each in await guidance_for(turn, member, talk.question))
    return paragraphs(
        f"This week began on Monday, {monday(today(person.profile))}.",
        learning.as_prompt(turn, member),
        records.journal_for(turn, turn.state(Findings).entries, member.id),
        cards_for_model(turn),
        learned.as_prompt(turn),
        turn.state(Findings).photos,
        interview.member_hint(turn),
        records.plan_for(turn, turn.state(Findings).items, member.id),
        _workouts_for(turn, member),
        recipes_for_brief(turn, member),
        logged and f"This has already been logged from their message:\n{quote('logged', logged)}",
        _KEPT_BACK if kept_back else "",
        "The app has this rule for them. Give no advice against it: " + " ".join(limits.values()) if limits else "",
        *(_figures(each, hidden=kept_back and each not in _targets(talk, told)) for each in targets_for(turn, member)),
        guidance and f"Published guidance. Use what fits.\n{quote('guidance', guidance)}",
    )


def _workouts_for(turn: Turn, member: Member) -> str:
    found, person = turn.state(Findings), turn.state(Person)
    if not person.shared:
        return ""
    theirs = {id_: item for id_, item in found.lately.items() if member.id in (item.by, "fitness")}
    went = how_they_went(theirs, list(found.entries.values()), person.profile)
    return went and f"Planned against done:\n{quote('workouts', went)}"


def rules(turn: Turn) -> str:
    """These go to every model, shared or not. One wording serves all of a rule's reasons, so that it names none."""
    limits = restrictions(turn.state(Person).profile)
    return " ".join(rule for name, rule in _RULES.items() if name in limits)


def cards_for_model(turn: Turn) -> str:
    cards = record_cards(turn)
    if cards and not turn.state(Person).shared:
        return "A card that you cannot see shows how they are doing. Ask how it felt."
    in_check_in = turn.state(interview.Asking).week or interview.week_answered(turn)
    advice = {"review": f"Say what went well. {'' if in_check_in else _ADJUST}", "goal": "Go by its verdict."}
    return paragraphs(
        *(f"A card shows them this. {advice[kind]}\n{quote('card', text)}" for kind, text in cards.items())
    )


def with_news(tool: Callable[..., Awaitable[Result]]) -> Callable[..., Awaitable[Result]]:
    """A tool that changes the records, made to tell its member what that has changed on the turn's cards."""

    @wraps(tool)
    async def run(turn: Turn, **arguments: Any) -> Result:
        before = _all_cards(turn)

        async def change() -> Result:
            result = await tool(turn, **arguments)
            await refresh(turn)
            return result

        result = await run_to_end(change())
        changed = [quote("card", text) for text in _all_cards(turn) if text not in before]
        if not (changed and turn.state(Person).shared):
            return result
        return replace(result, text=paragraphs(result.text, "With that, their card shows this instead:", *changed))

    return run


def _all_cards(turn: Turn) -> list[str]:
    return [*record_cards(turn).values(), *(target.text for target in targets_of(turn) if not target.missing)]


def _figures(target: Target, *, hidden: bool) -> str:
    if target.missing:
        return (
            f"Their {target.topic} has no card yet. Ask for: {', '.join(target.missing)}. If they have said, calculate."
        )
    if hidden:
        return (
            f"A card that you cannot see answers the question of their {target.topic}. Point to it, and give no figure."
        )
    return f"A card shows them this. Use exactly these figures.\n{quote('card', target.text)}"
