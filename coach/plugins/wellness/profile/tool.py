"""The `save_profile` tool."""

from typing import Literal

from pydantic import BaseModel, Field

from coach.engine import Result, Turn
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.profile.model import CM_PER_INCH, KG_PER_LB, Activity, title
from coach.plugins.wellness.profile.saving import remember

ACTIVITY_LEVELS = (
    "sedentary: mostly sitting; light: exercise on 1-3 days a week; moderate: 3-5; active: 6-7; very_active: a "
    "physical job as well."
)


class Facts(BaseModel):
    age: int | None = None
    under_18: bool | None = Field(default=None, description="Only if they are a minor and give no age.")
    sex: Literal["female", "male", "other"] | None = None
    height_cm: float | None = None
    height_inches: float | None = Field(default=None, description="The whole height, instead of height_cm.")
    weight_kg: float | None = Field(default=None, description="Their weight now, never a goal.")
    weight_lb: float | None = None
    activity: Activity | None = Field(default=None, description=ACTIVITY_LEVELS)
    goal: str | None = Field(default=None, description="In English, such as lose fat. It replaces their earlier goal.")
    diet: str | None = Field(default=None, description="Such as vegetarian or halal.")
    allergies: list[str] | None = Field(default=None, description="To add, in English. Likewise the next two.")
    injuries: list[str] | None = None
    conditions: list[str] | None = None
    pregnant: bool | None = None
    breastfeeding: bool | None = None
    equipment: str | None = None
    units: Literal["metric", "imperial"] | None = None
    country: str | None = Field(default=None, description="Two-letter ISO code.")
    time_zone: str | None = Field(default=None, description="Such as Europe/London.")
    note: str | None = Field(default=None, description="Another lasting fact, such as their shifts, in a few words.")


async def save_profile(turn: Turn, form: Facts) -> Result:
    """Remember lasting facts that the person has just stated about themselves, in any language, and that their profile
    lacks. Give only those fields. Never guess, and never save facts about somebody else. It cannot remove an allergy,
    injury or condition: they do that on the Profile tab.
    """
    facts = {name: value for name, value in form.model_dump(exclude_none=True).items() if value not in ("", [])}
    if inches := facts.pop("height_inches", None):
        facts["height_cm"] = round(inches * CM_PER_INCH, 1)
    if pounds := facts.pop("weight_lb", None):
        facts["weight_kg"] = round(pounds * KG_PER_LB, 2)
    if doubted := await remember(turn, facts, facts.pop("note", None)):
        names = ", ".join(title(name).lower() for name in doubted)
        told = (
            f"Not saved, because it is a surprising value: {names}. A card asks them to confirm it. Any other "
            "fact is saved."
        )
        return Result(told, f"Asked you to confirm your {names}")
    if turn.state(Person).remembered:
        return Result("Saved. The person sees a receipt, so do not repeat it.", "Updated the profile")
    return Result("This chat runs without the profile, so that holds only here.", "Noted for this chat only")
