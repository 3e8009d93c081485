"""What a coaching turn reads from the journal and the plan."""

import datetime as dt

from coach.engine import Turn
from coach.models.prompt import clip, paragraphs, quote
from coach.plugins.wellness.journal.entries import Entry, today
from coach.plugins.wellness.journal.summary import SPAN, summary
from coach.plugins.wellness.journal.undoing import as_this_turn_sees
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.plan.items import as_markdown, monday
from coach.plugins.wellness.plan.review import asks_for_review, review
from coach.plugins.wellness.plan.revisions import before_earlier_versions
from coach.plugins.wellness.store import HealthStore

_OWN_PLAN_TOKENS = 1_500
_OTHER_PLAN_TOKENS = 300
_REVIEWED = (
    "A card above your reply shows this. Say what went well, from it and the journal, and one thing to change. "
    "If they follow a plan of yours, fit next week to this one, and save it if that changes anything."
)


async def read(turn: Turn, message: str) -> tuple[str, str]:
    """What the coaches may be told of the journal, and the review of the week if the message asks for one."""
    person = turn.state(Person)
    wanted = asks_for_review(message)
    if not (person.remembered and (person.shared or wanted)):
        return "", ""
    now = today(person.profile)
    entries, week = await _latest_weeks(turn, now), ""
    if wanted:
        items = await HealthStore(turn.store).plan.between(person.owner, monday(now) - dt.timedelta(weeks=1))
        week = review(items.values(), entries, person.profile, now, message)
        week += "\n\nThis is sample data." * person.on_sample
    if not person.shared:
        return "A card that you cannot see reviews their week. Ask how it felt.", week
    recent = summary(entries, person.profile, now)
    told = quote("journal", recent) if recent else "Their journal has no figures yet."
    return paragraphs(told, f"{_REVIEWED}\n{quote('card', week)}" if week else ""), week


async def plan_for(turn: Turn, member: str) -> str:
    """The plan from this week on: the member's own part in full, since saving replaces it, and the rest in outline."""
    person = turn.state(Person)
    if not person.shared:
        return ""
    stored = await HealthStore(turn.store).plan.between(person.owner, monday(today(person.profile)))
    items = before_earlier_versions(turn, stored)
    own = [item for item in items if item.by == member]
    rest = [item.model_copy(update={"details": ""}) for item in items if item.by != member]
    return paragraphs(
        quote("plan", clip(as_markdown(own), _OWN_PLAN_TOKENS), by="you") if own else "",
        quote("plan", clip(as_markdown(rest), _OTHER_PLAN_TOKENS), by="others") if rest else "",
    )


async def _latest_weeks(turn: Turn, now: dt.date) -> list[Entry]:
    """An import may end months ago, and still be all that there is to go by."""
    journal, owner = HealthStore(turn.store).journal, turn.state(Person).owner
    entries = await as_this_turn_sees(turn, now - SPAN, now)
    if not entries and (latest := await journal.latest(owner, 1, last=now)):
        entries = await as_this_turn_sees(turn, latest.popitem()[1].date - SPAN, now)
    return entries
