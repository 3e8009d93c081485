"""Routes that load and remove the sample data."""

from functools import partial
from typing import Any

from fastapi import APIRouter

from coach.kit.pages import TheRunner, User, renderer
from coach.kit.storage import ensure_user, sample_of
from coach.plugins.wellness.newcomers import has_records
from coach.plugins.wellness.records.book import Book
from coach.plugins.wellness.records.change import NEW, Change, Row
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import today
from coach.plugins.wellness.records.profile import HEALTH_LISTS, UNITS, Profile
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.routes import TheRecords
from coach.plugins.wellness.sample.data import sample
from coach.plugins.wellness.sample.removing import remove_sample

router = APIRouter(prefix="/api")
render = renderer(__file__)

# A demo must not switch off the checks that protect the real person, or the help lines of their country.
_CARRIED_OVER = {
    *HEALTH_LISTS,
    "diet",
    "pregnant",
    "breastfeeding",
    "under_18",
    "hide_calories",
    "country",
    *UNITS,
    "time_zone",
}


@router.get("/sample")
async def banner(records: TheRecords) -> dict[str, Any]:
    """Also says where Today stands. A newcomer has none, and a demo begins with the teams and their examples."""
    if records.is_sample:
        return {"html": render("loaded"), "home": "offered"}
    if await has_records(records, await records.look(Book.profile)):
        return {"html": "", "home": "first"}
    return {"html": render("offer"), "home": "none"}


@router.post("/sample/load")
async def load(runner: TheRunner, user: User) -> dict[str, Any]:
    database = runner.store.database

    def fill(real: Profile, draft: Draft) -> None:
        profile, entries, plan = sample(today(real))
        draft.set_profile(lambda _: profile.changed(**real.model_dump(include=_CARRIED_OVER)))
        draft.add(*entries)
        draft.write(Change(items=tuple(Row(NEW, None, item) for item in plan)))

    def afresh(own: Draft) -> None:
        remove_sample(own)
        own.connection.execute(ensure_user(database, sample_of(user)))
        Records(database, sample_of(user)).drafting_in(own.connection, partial(fill, own.profile()))

    await Records(database, user).drafting(afresh)
    return {}


@router.post("/sample/remove")
async def remove(runner: TheRunner, user: User) -> dict[str, Any]:
    kept = await Records(runner.store.database, user).drafting(remove_sample)
    counts = {"Profile": kept.facts, "Journal": kept.entries + kept.reusables, "Plan": kept.items}
    places = [place for place, count in counts.items() if count]
    if not places:
        return {"said": "The sample is removed. Your own data is as you left it."}
    return {"said": f"The sample is removed. What you added meanwhile is kept, under {' and '.join(places)}."}
