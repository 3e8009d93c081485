"""A weekly plan is a list of dated items."""

import datetime as dt
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from coach.text import literal

Kind = Literal["cardio", "strength", "meal", "sleep", "habit"]


class Item(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    date: dt.date
    kind: Kind
    title: str = Field(min_length=1, max_length=120)
    details: str = Field(default="", max_length=1_000)
    minutes: int | None = Field(default=None, ge=1, le=1_440)
    by: str = ""
    """The member who planned it, or nothing where the person did."""
    done: bool = False
    """Ticked off by the person."""
    not_done: bool = False
    """Unticked by the person, so that nothing in the journal ticks it."""
    planned_as: tuple[dt.date, str] | None = None
    """Its day and title before the person edited it."""
    revision: float = 0
    """When its member last saved a week that holds it."""


def monday(day: dt.date) -> dt.date:
    return day - dt.timedelta(days=day.weekday())


def day_name(day: dt.date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def week_name(first: dt.date) -> str:
    return f"{day_name(first)} to {day_name(first + dt.timedelta(days=6))}"


def wording(items: Iterable[Item]) -> str:
    """The text to check for cautions."""
    return "\n".join(f"{item.title}\n{item.details}" for item in items)


def as_markdown(items: Iterable[Item]) -> str:
    days = groupby(sorted(items, key=lambda item: item.date), key=lambda item: item.date)
    return "\n".join(f"- **{day_name(day)}**: " + " · ".join(map(_line, those)) for day, those in days)


def _line(item: Item) -> str:
    facts = filter(
        None, [item.kind, item.minutes and f"{item.minutes} min", item.done and "done", item.planned_as and "edited"]
    )
    details = f": {literal(item.details)}" if item.details else ""
    return f"{literal(item.title)} ({', '.join(map(str, facts))}){details}"
