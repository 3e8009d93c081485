"""What a coaching turn reads from the journal and the plan."""

import datetime as dt
from collections.abc import Mapping, Sequence

from coach.engine import Turn
from coach.kit.models import clip, count_tokens, paragraphs, quote
from coach.plugins.wellness.calculators.targets import expenditure_for_brief
from coach.plugins.wellness.journal.summary import SPAN, summary
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.records.entries import Entry, today
from coach.plugins.wellness.records.items import Item, as_markdown, for_model
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.records.wording import count

_OWN_PLAN_TOKENS = 1_200
_DAYS_AHEAD = {"meal": 2, "sleep": 2, "habit": 2}
"""What is planned for every day needs fewer days than a week to show."""
_MOST_AHEAD = 16
_OUTLINE = {"details": "", "foods": (), "exercises": ()}


async def latest_weeks(records: Records, now: dt.date, span: dt.timedelta) -> dict[int, Entry]:
    """An import may end months ago, and still be all that there is to go by."""
    entries = await records.entries(now - span, now)
    if not entries and (last := await records.last_day(now)):
        return await records.entries(last - SPAN, now)
    return entries


def journal_for(turn: Turn, entries: dict[int, Entry], member: str) -> str:
    person = turn.state(Person)
    if not person.shared:
        return ""
    recent = summary(entries, person.profile, today(person.profile), member)
    if not recent:
        return "" if entries else "Their journal has no figures yet."
    return paragraphs(quote("journal", recent), expenditure_for_brief(person.profile))


def plan_for(turn: Turn, items: Mapping[int, Item], member: str) -> str:
    """The others' next days in outline, and the member's own part whole, since saving replaces it."""
    person = turn.state(Person)
    if not person.shared:
        return ""
    now = today(person.profile)
    own = {id_: item for id_, item in items.items() if item.by == member}
    others = _outline([item for item in items.values() if item.by != member and item.date >= now], now, person.profile)
    return paragraphs(
        others and quote("plan", others, by="others"),
        quote("plan", _within_budget(own, now, person.profile), by="you") if own else "",
    )


def _outline(ahead: Sequence[Item], now: dt.date, profile: Profile) -> str:
    near = [item for item in ahead if (item.date - now).days < _DAYS_AHEAD.get(item.kind, 7)]
    shown = sorted(near, key=lambda item: item.order)[:_MOST_AHEAD]
    lines = as_markdown((item.model_copy(update=_OUTLINE) for item in shown), profile).replace("**", "")
    more = f"({count(len(ahead) - len(shown), 'later item')} left out.)" if len(ahead) > len(shown) else ""
    return f"{lines}\n{more}".strip()


def _within_budget(own: dict[int, Item], now: dt.date, profile: Profile) -> str:
    """Past days lose their details first, then the furthest, so that every item keeps the id that a swap needs."""
    shown = dict(own)
    for day in sorted({item.date for item in own.values()}, key=lambda day: (day < now, day), reverse=True):
        if count_tokens(for_model(shown, profile)) <= _OWN_PLAN_TOKENS:
            break
        shown |= {id_: item.model_copy(update=_OUTLINE) for id_, item in own.items() if item.date == day}
    cut = "" if shown == own else "\n(Some days' details are left out.)"
    return clip(for_model(shown, profile), _OWN_PLAN_TOKENS) + cut
