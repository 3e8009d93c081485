"""Saves a member's part of the person's dated plan."""

import datetime as dt
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from coach.engine import Result, Turn, run_to_end
from coach.errors import InputError
from coach.plugins.wellness.journal.entries import today
from coach.plugins.wellness.person import Person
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


async def save_plan(
    turn: Turn,
    items: Annotated[
        list[Planned], Field(min_length=1, max_length=42, description="One for each session, meal or habit.")
    ],
    despite_warning: Annotated[bool, Field(description="Only after this tool has warned you.")] = False,
) -> Result:
    """Save a dated plan when the person wants one, for this week or up to five weeks ahead. Give your whole part of
    each week: it replaces your own unticked items in those weeks from today on. Leave out rest days, and outline any
    later weeks in your reply.
    """
    person, plan, now = turn.state(Person), HealthStore(turn.store).plan, today(turn.state(Person).profile)
    if not person.remembered:
        told = "This chat runs without the profile, so nothing was saved. Give the plan in your reply."
        return Result(told, "Saved nothing: the profile is off")
    wanted = [_item(each, turn.speaker, now) for each in items]
    warnings = cautions(wording(wanted), known_to_model(turn), "Your plan")
    if warnings and not despite_warning:
        found = "\n".join(each.text for each in warnings)
        told = (
            f"Nothing was saved. The person would be warned:\n{found}\nReplace those and save again. Where they are "
            "safe as written, or what the person asked for, save with despite_warning."
        )
        return Result(told, "Sent the plan back to be checked against your profile")
    weeks = {monday(item.date) for item in wanted}

    async def save() -> Result:
        stored = await plan.between(person.owner, monday(now))
        replaced = {
            id_: item
            for id_, item in stored.items()
            if item.by == turn.speaker and not item.done and item.date >= now and monday(item.date) in weeks
        }
        # A mended plan repeats the days that are past or ticked, and those stay as they are.
        kept = {_identity(item) for id_, item in stored.items() if id_ not in replaced}
        new = [item for item in dict.fromkeys(wanted) if _identity(item) not in kept]
        if not (new or replaced):
            return Result("The plan already holds all of this.", "Left the plan as it is")
        ids = await plan.add(person.owner, new, replacing=replaced)
        saved = list((await plan.get(person.owner, ids)).values())
        instead = f"This replaces {len(replaced)} earlier item{'s' * (len(replaced) > 1)}." if replaced else ""
        show_receipt(
            turn,
            "\n\n".join(filter(None, ["**Saved to your plan**", as_markdown(saved), instead])),
            plan={"added": ids, "replaced": [item.model_dump(mode="json") for item in replaced.values()]},
        )
        for caution in cautions(wording(saved), person.profile, "This plan"):
            turn.emit("card", caution.text, kind=caution.kind, found=list(caution.found))
        return Result(
            "Saved. The person sees the plan as a card and under Plan, so do not repeat it.", "Saved the plan"
        )

    return await run_to_end(save())


def _item(planned: Planned, by: str, now: dt.date) -> Item:
    first = monday(now)
    last = first + dt.timedelta(weeks=_WEEKS_AHEAD, days=6)
    if not first <= planned.date <= last:
        raise InputError(f"Nothing was saved: {planned.date} is not between {first} and {last}. Today is {now}.")
    return Item(**planned.model_dump() | {"details": planned.details or "", "minutes": planned.minutes or None}, by=by)


def _identity(item: Item) -> tuple[dt.date, str, str]:
    return item.date, item.kind, item.title.casefold()
