"""The `save_profile` tool."""

from typing import Literal

from pydantic import BaseModel, Field

from coach.engine import Result, Turn
from coach.plugins.wellness.calculators.targets import own_target_warning
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.profile.memories import revise_memories
from coach.plugins.wellness.profile.saving import remember
from coach.plugins.wellness.records.profile import Activity, title
from coach.plugins.wellness.records.units import CM_PER_INCH, KG_PER_LB, LB_PER_STONE


class Facts(BaseModel):
    age: int | None = None
    under_18: bool | None = None
    sex: Literal["female", "male", "other"] | None = None
    height_cm: float | None = None
    height_inches: float | None = None
    weight_kg: float | None = Field(default=None, description="Now, never a goal")
    weight_lb: float | None = None
    weight_stone: float | None = Field(default=None, description="Added to weight_lb")
    activity: Activity | None = Field(default=None, description="light is exercise on 1-3 days a week, active 6-7")
    goal: str | None = None
    kcal_target: int | None = Field(default=None, description="Their own or a dietitian's, never yours")
    protein_target_g: int | None = None
    diet: str | None = None
    allergies: list[str] | None = None
    injuries: list[str] | None = None
    cleared: list[str] | None = Field(default=None, description="Exercises that a clinician has allowed them")
    conditions: list[str] | None = None
    barriers: list[str] | None = None
    likes: list[str] | None = Field(default=None, description="Such as: likes curry, dislikes running")
    time_available: str | None = None
    pregnant: bool | None = None
    breastfeeding: bool | None = None
    equipment: str | None = None
    units: Literal["metric", "imperial"] | None = None
    body_unit: Literal["kg", "lb", "st"] | None = None
    load_unit: Literal["kg", "lb"] | None = None
    country: str | None = Field(default=None, description="ISO code")
    time_zone: str | None = None
    note: str | None = Field(default=None, description="One memory: a short line that fits no other field")
    forget: str | None = Field(
        default=None, description="Quote a memory, like or barrier that no longer holds. A note takes its place"
    )


async def save_profile(turn: Turn, form: Facts) -> Result:
    """Save, in English, lasting facts that they have just stated about themselves. Never guess. Health lists are only
    added to: they remove those items under Profile.
    """
    facts = {name: value for name, value in form.model_dump(exclude_none=True).items() if value not in ("", [])}
    if inches := facts.pop("height_inches", None):
        facts["height_cm"] = round(inches * CM_PER_INCH, 1)
    if pounds := facts.pop("weight_lb", 0) + facts.pop("weight_stone", 0) * LB_PER_STONE:
        facts["weight_kg"] = round(pounds * KG_PER_LB, 2)
    note, outdated = facts.pop("note", "").strip(), facts.pop("forget", "").strip()
    if note or outdated:
        await revise_memories(turn, note, outdated)
    if facts and (doubted := await remember(turn, facts)):
        names = ", ".join(title(name).lower() for name in doubted)
        told = (
            f"Not saved, because it is a surprising value: {names}. A card asks them to confirm it. Any other "
            "fact is saved."
        )
        return Result(told, f"Asked you to confirm your {names}")
    warning = own_target_warning(turn.state(Person).profile) if "kcal_target" in facts else None
    if warning:
        turn.emit("card", warning, kind="goal")
        return Result("Saved, with a warning that it is too low. Do not endorse or plan for it.", "Updated the profile")
    if turn.state(Person).remembered:
        return Result("Saved. The person sees a receipt, so do not repeat it.", "Updated the profile")
    return Result("This chat runs without the profile, so that holds only here.", "Noted for this chat only")
