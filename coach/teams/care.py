"""What code does around the members, on any model: the profile, figures, guidance and checks."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from coach.events import Event
from coach.models.prompt import paragraphs, quote
from coach.models.providers import may_share, recipients, sharing_question
from coach.teams import learning, records, safety
from coach.teams.team import Member, Team
from coach.teams.turn import Conversation, Turn
from coach.tools.calculate import show_target
from coach.tools.journal import listed
from coach.tools.remember import assumed_in, known_to_model, said_in
from coach.tools.tool import Context, Person
from coach.wellness.asked import reports
from coach.wellness.cautions import cautions
from coach.wellness.disclosures import read_message
from coach.wellness.facts import facts
from coach.wellness.guidelines import Guideline, prepare, related
from coach.wellness.journal import today
from coach.wellness.meaning import Embed
from coach.wellness.plan import monday
from coach.wellness.profile import Profile
from coach.wellness.screen import screen
from coach.wellness.targets import Target, restrictions, targets

_KEPT_BACK = (
    "Their saved profile, journal and plan are kept back from you, so go by this chat. If you need more, ask, or say "
    "that they can share these under Profile."
)


def rehearse(team: Team, embed: Embed | None) -> None:
    """Embed the examples and read the tables now, which would cost the first message some seconds."""
    screen(message := "I'm 30 and want to get fit", embed)
    read_message(message, Profile(), embed)
    for member in team.members:
        related(message, member, embed)


async def receive(turn: Turn, talk: Conversation) -> bool:
    """Read the message before anybody is routed to. Returns whether the team should answer it."""
    context, chat = turn.context, turn.context.chat
    stored, sharing = await context.store.profiles.of(chat.user)
    if (owner := await context.store.people.owner(chat.user)) != chat.user:
        stored, _ = await context.store.profiles.of(owner)
    # Only the page can ask, so elsewhere a server on this computer is trusted unless the person has said no.
    everyone, remote = (
        recipients(context.settings, turn.team.own_models, loopback=loopback) for loopback in (True, False)
    )
    receivers = [name for name in everyone if turn.on_page or name in remote or name in sharing]
    remembered = turn.team.coaching and chat.notes.get("profile", True)
    context.person = person = Person(
        saved=stored if remembered else said_in(chat).changed(country=stored.country),
        assumed=assumed_in(chat),
        owner=owner,
        shared=remembered and may_share(receivers, sharing),
        remembered=remembered,
    )
    go_on = await safety.screen_message(turn, talk.question)
    if not turn.team.coaching:
        return go_on
    await learning.learn(turn, talk.question)
    if not go_on:
        return False
    unasked = [name for name in receivers if name not in sharing]
    if remembered and unasked and await _anything_stored(context):
        how = "" if turn.on_page else " To answer, run `coach profile --share` or `coach profile --keep-back`."
        turn.emit("card", sharing_question(unasked) + how, kind="consent")
    turn.records, turn.review = await records.read(context, talk.question)
    turn.targets = await asyncio.to_thread(_targets, talk, person.profile)
    if turn.embed:  # Not awaited: it runs while the supervisor decides.
        asyncio.get_running_loop().run_in_executor(None, prepare, talk.question, turn.embed)
    return True


async def _anything_stored(context: Context) -> bool:
    store, owner = context.store, context.person.owner
    return bool(
        context.person.saved.known() or await store.journal.latest(owner, 1) or await store.plan.latest(owner, 1)
    )


def _targets(talk: Conversation, profile: Profile) -> list[Target]:
    earlier = " ".join(asked for asked, _ in talk.earlier)
    found = targets(talk.question, profile, earlier)
    if not found and talk.earlier and facts(talk.question):
        # The person may be supplying what the last answer asked for.
        return targets(f"{talk.earlier[-1][0]}\n{talk.question}", profile, earlier)
    return found


def close(turn: Turn, events: Sequence[Event]) -> None:
    """The cards that end a turn, however it ended."""
    safety.show_support(turn)
    if turn.team.coaching:
        learning.close(turn, events)


def show_figures(turn: Turn) -> None:
    """Show the review and the calculators' cards. They wait until the router has found no risk in the message."""
    if turn.review:
        turn.emit("card", turn.review, kind="review")
        turn.review = ""
    for target in turn.targets:
        if not target.missing:
            show_target(turn.context, target)


def check_reply(turn: Turn, reply: Event) -> None:
    """Every reply passes here, stopped and cut ones too."""
    parts = {"This reply": reply.text, "The starter model's folded draft": reply.data.get("draft", "")}
    for where, text in parts.items():
        for caution in cautions(text, turn.context.person.profile, where):
            turn.emit("card", caution.text, kind=caution.kind, found=list(caution.found), about=reply.speaker)


@dataclass(frozen=True)
class Briefing:
    """What code has found for one member's part of the question."""

    targets: list[Target]
    guidance: list[Guideline]
    plan: str = ""


async def brief(turn: Turn, member: Member, question: str) -> Briefing:
    if not turn.team.coaching:
        return Briefing([], [])
    restricted = restrictions(turn.context.person.profile)
    # "Ran 5k yesterday" asks for no advice on taking up running.
    guidance = (
        [] if all(reports(question)) else await asyncio.to_thread(related, question, member.id, turn.embed, restricted)
    )
    figures = [target for target in turn.targets if target.field == member.id]
    return Briefing(figures, guidance, await records.plan_for(turn.context, member.id))


def show_guidance(turn: Turn, briefing: Briefing) -> None:
    if briefing.guidance:
        sources = [
            {"title": each.title, "url": each.url, "by": each.body, "passage": each.text} for each in briefing.guidance
        ]
        links = "\n".join(f"- [{each.title}]({each.url}) ({each.body})" for each in briefing.guidance)
        turn.emit("card", f"**Related guidance**\n\n{links}", kind="sources", title="Related guidance", sources=sources)


def as_prompt(turn: Turn, talk: Conversation, member: Member, briefing: Briefing) -> str:
    """The person and the briefing, as far as this model may be told."""
    if not turn.team.coaching or member.searches:
        return ""
    context, person = turn.context, turn.context.person
    told, now = known_to_model(context), today(person.profile)
    kept_back = person.remembered and not person.shared
    limits = restrictions(told)
    logged = listed(sorted(context.logged, key=str), told)
    guidance = "\n".join(f"- {each.text} ({each.body})" for each in briefing.guidance)
    return paragraphs(
        learning.as_prompt(context, member),
        f"Today is {now:%A, %Y-%m-%d}. This week began on Monday, {monday(now)}.",
        turn.records,
        briefing.plan,
        f"A teammate has already logged this from their message:\n{quote('logged', logged)}" if logged else "",
        _KEPT_BACK if kept_back else "",
        "The app has this rule for them. Give no advice against it: " + " ".join(limits.values()) if limits else "",
        "Give no calorie figure, and do not remark on their weight or shape." if told.hide_calories else "",
        *(_figures(each, hidden=kept_back and each not in _targets(talk, told)) for each in briefing.targets),
        f"Published guidance, which the page links under your reply. Use what fits.\n{quote('guidance', guidance)}"
        if guidance
        else "",
    )


def _figures(target: Target, *, hidden: bool) -> str:
    if target.missing:
        return (
            f"Their {target.topic} has no card yet. Ask for: {', '.join(target.missing)}. If they have said, calculate."
        )
    if hidden:
        return (
            f"A card that you cannot see answers the question of their {target.topic}. Point to it, and give no figure."
        )
    return f"A card above your reply shows this. Use exactly these figures.\n{quote('card', target.text)}"
