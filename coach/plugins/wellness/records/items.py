"""A weekly plan is a list of dated items."""

import datetime as dt
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from coach.kit.basics import literal
from coach.plugins.wellness.records.entries import Meal
from coach.plugins.wellness.records.lifts import spelt_out
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.routines import Exercises

Kind = Literal["cardio", "strength", "meal", "sleep", "habit"]
Foods = Annotated[tuple[Annotated[str, StringConstraints(min_length=1, max_length=120)], ...], Field(max_length=20)]


class Item(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    date: dt.date
    kind: Kind
    title: str = Field(min_length=1, max_length=120)
    details: str = Field(default="", max_length=1_000)
    minutes: int | None = Field(default=None, ge=1, le=1_440)
    exercises: Exercises = ()
    meal: Meal | None = None
    foods: Foods = ()
    """Each with its amount, such as "80 g oats"."""
    kcal: float | None = Field(default=None, gt=0, le=10_000)
    """This and the protein are estimates for the whole meal. They stand in for the foods that the table lacks."""
    protein_g: float | None = Field(default=None, gt=0, le=1_000)
    bought: tuple[str, ...] = ()
    """Those of its foods, and of its recipes' ingredients, that are ticked on the shopping list."""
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

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    @property
    def order(self) -> tuple[dt.date, int]:
        """A sort key: by day, with the meals first and in their order."""
        meals = get_args(Meal)
        return self.date, meals.index(self.meal) if self.meal else len(meals) + (self.kind != "meal")


def monday(day: dt.date) -> dt.date:
    return day - dt.timedelta(days=day.weekday())


def day_name(day: dt.date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def week_name(first: dt.date) -> str:
    return f"{day_name(first)} to {day_name(first + dt.timedelta(days=6))}"


def wording(items: Iterable[Item]) -> str:
    """The text to check for cautions."""
    lines = []
    for item in items:
        lines += [item.title, f"with {', '.join((*item.foods, item.details))}"]
        lines += [f"{exercise.name}, {spelt_out(exercise.name)}" for exercise in item.exercises]
    return "\n".join(lines)


def as_markdown(items: Iterable[Item], profile: Profile) -> str:
    days = groupby(sorted(items, key=lambda item: item.order), key=lambda item: item.date)
    return "\n".join(
        f"- **{day_name(day)}**: " + " · ".join(_line(item, profile) for item in those) for day, those in days
    )


def for_model(items: Mapping[int, Item], profile: Profile) -> str:
    """The items as a model reads them, with the ids by which it can swap one."""
    days = groupby(sorted(items, key=lambda id_: items[id_].order), key=lambda id_: items[id_].date)
    return "\n".join(
        f"{day:%a} {day}: " + "; ".join(f"#{id_} {_line(items[id_], profile)}" for id_ in ids) for day, ids in days
    )


def _line(item: Item, profile: Profile) -> str:
    length = item.minutes and f"{item.minutes} min"
    facts = filter(None, [item.meal or item.kind, length, item.done and "done", item.planned_as and "edited"])
    exercises = ", ".join(exercise.line(profile) for exercise in item.exercises)
    more = ". ".join(filter(None, [", ".join(item.foods), exercises, item.details]))
    details = f": {literal(more)}" if more else ""
    return f"{literal(item.title)} ({', '.join(map(str, facts))}){details}"
