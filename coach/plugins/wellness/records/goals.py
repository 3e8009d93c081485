"""A goal is a measure, a target in metric units, and a date."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from coach.plugins.wellness.records.units import LOAD

GoalMeasure = Literal["weight", "waist", "lift", "run", "steps", "sleep", "active"]


GOAL_MEASURES = {
    "weight": ("Weight", "kg"),
    "waist": ("Waist", "cm"),
    "lift": ("Lift", LOAD),
    "run": ("Longest run", "km"),
    "steps": ("Daily steps", "steps"),
    "sleep": ("Nightly sleep", "h"),
    "active": ("Active minutes a week", "min"),
}
"""Each with its title and its metric unit."""


class Goal(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    measure: GoalMeasure
    lift: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] | None = None
    target: float = Field(gt=0)
    by: dt.date
    downwards: bool = False

    @property
    def key(self) -> str:
        """A person has one goal for each."""
        return f"{self.measure} {self.lift or ''}".casefold().strip()

    @property
    def title(self) -> str:
        return self.lift[0].upper() + self.lift[1:] if self.lift else GOAL_MEASURES[self.measure][0]

    @property
    def unit(self) -> str:
        return GOAL_MEASURES[self.measure][1]

    @property
    def is_about_size(self) -> bool:
        return self.measure in ("weight", "waist")
