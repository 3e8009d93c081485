"""Saves a member's part of the person's dated plan."""

import datetime as dt
import time
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from coach.engine import Result, Turn, run_to_end
from coach.errors import InputError
from coach.models.prompt import paragraphs
from coach.plugins.wellness.journal.entries import today
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.plan import revisions
from coach.plugins.wellness.plan.items import Item, Kind, as_markdown, monday, wording
from coach.plugins.wellness.profile.saving import known_to_model
from coach.plugins.wellness.receipts import show_receipt
from coach.plugins.wellness.safety.cautions import cautions
from coach.plugins.wellness.store import HealthStore

_WEEKS_AHEAD = 5


class Planned(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    date: dt.date = Field(description="YYYY-MM-DD.")
    kind: Kind
    title: str = Field(min_length=1, max_length=120, description="A few words, such as Easy run.")
    details: str | None = Field(default=None, max_length=1_000, description="Exercises, pace or ingredients.")
    minutes: int | None = Field(default=None, ge=0, le=1_440, description="How long a session takes.")
    over_their_edit: bool = Field(default=False, description="Only if they ask you to change an item marked edited.")


async def save_plan(
    turn: Turn,
    items: Annotated[
        list[Planned], Field(min_length=1, max_length=42, description="One for each session, meal or habit.")
    ],
    despite_warning: Annotated[bool, Field(description="Only after this tool has warned you.")] = False,
) -> Result:
    """Save a dated plan when the person wants one, for this week or up to five weeks ahead. Give your whole part of
    each week: it replaces your own items in those weeks from today on, but for ticked and edited ones.
    Leave out rest days, and outline any
    later weeks in your reply.
    """
    person, plan, now = turn.state(Person), HealthStore(turn.store).plan, today(turn.state(Person).profile)
    if not person.remembered:
        told = "This chat runs without the profile, so nothing was saved. Give the plan in your reply."
        return Result(told, "Saved nothing: the profile is off")
    revision = time.time()
    wanted = [_item(each, turn.speaker, now, revision) for each in items]
    warnings = cautions(wording(wanted), known_to_model(turn), "Your plan")
    if warnings and not despite_warning:
        found = "\n".join(each.text for each in warnings)
        told = (
            f"Nothing was saved. The person would be warned:\n{found}\nReplace those and save again. Where they are "
            "safe as written, or what the person asked for, save with despite_warning."
        )
        return Result(told, "Sent the plan back to be checked against your profile")
    overriding = [item for item, each in zip(wanted, items, strict=True) if each.over_their_edit]
    changes: revisions.Changes = []
    edited: list[Item] = []

    def how(stored: revisions.Items) -> revisions.Changes:
        found = revisions.revise(stored, wanted, overriding, now)
        # In a new version of a turn, even the same plan needs a receipt: it takes over from the earlier one's.
        changes.extend(found if turn.replaced or not all(map(revisions.is_same, found)) else ())
        own = (
            item for id_, item in stored.items() if item.by == turn.speaker and id_ not in (each.id for each in found)
        )
        edited.extend(item for item in own if item.planned_as and item.date >= now)
        return changes

    async def save() -> Result:
        await plan.revise(person.owner, monday(now), dt.date.max, how)
        kept = f"These stay as they were edited:\n\n{as_markdown(edited)}" if edited else ""
        if not changes:
            person.already_saved.add("plan")
            return Result(paragraphs("The plan already holds all of this.", kept), "Left the plan as it is")
        saved = [each.after for each in changes if each.after]
        count = sum(bool(each.before) and not revisions.is_same(each) for each in changes)
        instead = f"This replaces {count} earlier item{'s' * (count > 1)}." if count else ""
        text = paragraphs("**Saved to your plan**", as_markdown(saved), instead, kept)
        show_receipt(turn, text, plan=revisions.to_json(changes))
        for caution in cautions(wording(saved), person.profile, "This plan"):
            turn.emit("card", caution.text, kind=caution.kind, found=list(caution.found))
        told = "Saved. The person sees the plan as a card and under Plan, so do not repeat it."
        return Result(paragraphs(told, kept), "Saved the plan")

    return await run_to_end(save())


def _item(planned: Planned, by: str, now: dt.date, revision: float) -> Item:
    first = monday(now)
    last = first + dt.timedelta(weeks=_WEEKS_AHEAD, days=6)
    if not first <= planned.date <= last:
        raise InputError(f"Nothing was saved: {planned.date} is not between {first} and {last}. Today is {now}.")
    filled = {"details": planned.details or "", "minutes": planned.minutes or None}
    return Item(**planned.model_dump(exclude={"over_their_edit"}) | filled, by=by, revision=revision)
