"""Routes that load and remove the sample data."""

from typing import Any

from fastapi import APIRouter

from coach.store.people import sample_of
from coach.ui.markup import render
from coach.ui.routes import Owner, TheCoach, User
from coach.wellness.journal import today
from coach.wellness.sample import sample

router = APIRouter(prefix="/api")

# A demo must not switch off the checks that protect the real person, or the help lines of their country.
_PROTECTIVE = {
    "allergies",
    "injuries",
    "conditions",
    "pregnant",
    "breastfeeding",
    "under_18",
    "hide_calories",
    "country",
}
_CARRIED_OVER = {*_PROTECTIVE, "units", "time_zone"}


@router.get("/sample")
async def banner(user: User, owner: Owner) -> dict[str, Any]:
    return {"html": render("profile", "sample", loaded=owner != user)}


@router.post("/sample/load")
async def load(coach: TheCoach, user: User) -> dict[str, Any]:
    store, owner = coach.store, sample_of(user)
    real, _ = await store.profiles.of(user)
    profile, entries, plan = sample(today(real))
    await store.people.remove_sample(user)
    await store.profiles.change(owner, lambda _: profile.changed(**real.model_dump(include=_CARRIED_OVER)))
    await store.journal.add(owner, entries)
    await store.plan.add(owner, plan)
    return {}


@router.post("/sample/remove")
async def remove(coach: TheCoach, user: User) -> dict[str, Any]:
    await coach.store.people.remove_sample(user)
    return {"said": "The sample is removed. Your own data is as you left it."}
