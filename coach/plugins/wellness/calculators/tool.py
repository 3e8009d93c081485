"""The `calculate` tool, and the card that shows a calculator's figures."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from coach.engine import Result, Turn
from coach.kit.basics import Event
from coach.plugins.wellness.calculators.cards import CALCULATORS
from coach.plugins.wellness.calculators.questions import Inputs, read_clock
from coach.plugins.wellness.calculators.targets import Target, target
from coach.plugins.wellness.person import Person, known_to_model
from coach.plugins.wellness.records.profile import Activity, Profile

PRIVATE = (
    "The answer is in a card that the person can see. Their profile is private: point to the card, give no figures."
)
_SUPPOSED = "\n\nThis uses figures from the question. Your profile is unchanged."


class Calculation(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    calculator: Literal[
        "energy", "calories", "protein", "macros", "bmi", "heart_rate", "one_rep_max", "paces", "bedtime", "caffeine"
    ]
    goal: Literal["lose", "maintain", "gain", "muscle"] | None = None
    load: float | None = None
    load_unit: Literal["kg", "lb"] | None = None
    reps: int | None = None
    distance_km: float | None = Field(None, description="Of a recent race, never a goal")
    minutes: float | None = Field(None, description="Of that race")
    wake_time: str | None = Field(None, description="With am or pm")
    bed_time: str | None = None
    resting_heart_rate: int | None = None
    for_somebody_else: bool = False
    age: int | None = None
    sex: Literal["female", "male", "other"] | None = None
    height_cm: float | None = None
    weight_kg: float | None = None
    activity: Activity | None = None


def show_target(turn: Turn, target: Target) -> Event | None:
    about: dict[str, Any] = {"topic": target.topic, "figures": target.figures, "workings": target.formula}
    return turn.emit("card", target.text, kind="targets", once=True, **about)


async def calculate(turn: Turn, form: Calculation) -> Result:
    """Show a figure that has no card yet. What you leave out comes from their profile, unless for_somebody_else."""
    person = turn.state(Person)
    body = form.model_dump(include={"age", "sex", "height_cm", "weight_kg", "activity"}, exclude_none=True)
    inputs = Inputs(
        **form.model_dump(include={"goal", "load", "load_unit", "reps", "minutes", "resting_heart_rate"}),
        km=form.distance_km,
        wake=read_clock(form.wake_time or "", guess=False),
        bed=read_clock(form.bed_time or "", guess=False),
    )

    def worked_out(profile: Profile) -> Target:
        if form.for_somebody_else:  # Their age and their wish to see no calories still count.
            asker = Profile(under_18=profile.is_minor, hide_calories=profile.hide_calories)
            return target(form.calculator, profile.only_units().changed(**body), inputs, asker)
        supposed = profile.changed(**body)
        if supposed != profile:  # Their targets and their records are of them as they are.
            supposed = supposed.changed(kcal_target=None, protein_target_g=None, accepted_kcal=None, balance=None)
        return target(form.calculator, supposed, inputs, profile)

    found = worked_out(person.profile)
    title = f"Calculator: {CALCULATORS[form.calculator].title}"
    if found.missing:
        return Result(found.text, title, output=found.text)
    supposed = form.for_somebody_else or person.profile.changed(**body) != person.profile
    caveat = _SUPPOSED if supposed and not found.refused else ""
    show_target(turn, replace(found, text=found.text + caveat))
    # An answer that is the same without the stored profile gives none of it away.
    text = found.text if found == worked_out(known_to_model(turn)) else PRIVATE
    return Result(text, title, output=text)
