"""The routes that set and remove a goal."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter
from pydantic import ValidationError

from coach.kit.basics import InputError, in_plain_words
from coach.kit.pages import Form
from coach.plugins.wellness.goals.standing import HISTORY
from coach.plugins.wellness.goals.tool import Wanted, worked_out
from coach.plugins.wellness.journal.forms import box_in, read_box
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.goals import GOAL_MEASURES
from coach.plugins.wellness.records.profile import Profile, units_of
from coach.plugins.wellness.routes import Changes

router = APIRouter(prefix="/api/goals")


@router.post("")
async def add(form: Form, changes: Changes) -> dict[str, Any]:
    measure = form.get("measure", "")
    _, unit = GOAL_MEASURES.get(measure, ("", ""))
    box = replace(box_in(units_of(form.get("units")), "Target", unit), label="Target")
    try:
        wanted = Wanted.model_validate(
            form | {"target": read_box(measure, box, form.get("target", "")), "units": "metric"}
        )
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{str(problem['loc'][0]).capitalize()}: {in_plain_words(problem)}.") from None

    def set_goal(draft: Draft) -> None:
        found = worked_out(wanted, list(draft.entries(draft.today - HISTORY, draft.today).values()), draft.profile())
        if found.unsafe:
            raise InputError(f"The goal was not saved. {found.unsafe}")
        draft.set_profile(lambda profile: profile.learn({"goals": [found.goal]}))

    return changes.answer(await changes.make(set_goal), "Saved.")


@router.post("/remove")
async def remove(form: Form, changes: Changes) -> dict[str, Any]:
    def without(stored: Profile) -> Profile:
        return stored.changed(goals=[goal for goal in stored.goals if goal.key != form.get("key")])

    return changes.answer(await changes.make(lambda draft: draft.set_profile(without)), "Removed.")
