"""Routes for the Journal tab, where entries are found, added, corrected and deleted with no model."""

import asyncio
import datetime as dt
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Annotated, Any, get_args

from fastapi import APIRouter, HTTPException, Path, Request
from markupsafe import Markup

from coach.kit.basics import InputError, storable
from coach.kit.pages import Form, renderer
from coach.plugins.wellness.food.keeping import keep_typed
from coach.plugins.wellness.food.lookup import picked
from coach.plugins.wellness.food.picker import hits, meal_now, recent_foods
from coach.plugins.wellness.food.search import load_table
from coach.plugins.wellness.journal.forms import Box, as_typed, boxes_for, edited_entry, new_entry
from coach.plugins.wellness.records import whole_days
from coach.plugins.wellness.records.counting import counted, marks_for
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import SIZES, Kind, Meal, today
from coach.plugins.wellness.records.entries import entry as checked_entry
from coach.plugins.wellness.records.profile import Profile, units_of
from coach.plugins.wellness.records.recipes import Recipe
from coach.plugins.wellness.records.store import Records, Search
from coach.plugins.wellness.records.wording import describe, particulars
from coach.plugins.wellness.routes import Changer, Changes, TheRecords
from coach.plugins.wellness.safety.recipes import as_plain_text, cautions_for, eaten_in

router = APIRouter(prefix="/api/journal")
render = renderer(__file__)
Id = Annotated[int, Path(ge=0, lt=2**31)]

PAGE = 50

_HIDDEN = ("energy_kcal", "carbohydrate_g", "fat_g", "weight_kg", "waist_cm")
_MARKS = {"yes": True, "no": False, "": None}
_RECENT_FOODS = 200
"""How many entries the list of recent foods is drawn from."""


@dataclass(frozen=True)
class Place:
    """Which entries the tab lists. Every link and form carries it along."""

    page: int = 0
    q: str = ""
    only: str = ""
    until: str = ""

    @classmethod
    def of(cls, fields: Mapping[str, str]) -> "Place":
        page, until = fields.get("page", "")[:6], ""
        with suppress(ValueError):
            until = str(dt.date.fromisoformat(fields.get("until", "")))
        only = fields["only"] if fields.get("only") in get_args(Kind) else ""
        return cls(int(page) if page.isdecimal() else 0, storable(fields.get("q", ""))[:100].strip(), only, until)


@router.get("")
async def show(
    request: Request, records: TheRecords, kind: Kind | None = None, edit: int | None = None, food: str = ""
) -> dict[str, Any]:
    return {"html": await _tab(records, Place.of(request.query_params), kind, edit, storable(food)[:100])}


@router.post("")
async def add(form: Form, changes: Changes) -> dict[str, Any]:
    kind = form.get("kind", "")
    return await _added(changes, {"kind": kind}, boxes_for(kind, units_of(form.get("units"))), form)


@router.post("/food")
async def add_food(form: Form, changes: Changes) -> dict[str, Any]:
    """A row of the table with an amount, or a recent food `again`."""
    if again := form.get("again", ""):
        found = await changes.records.entries_with([int(again)] if again.isdecimal() and len(again) < 10 else [])
        if not found:
            raise HTTPException(404, "That entry is no longer in your journal.")
        start = found.popitem()[1].as_repeated()
    else:
        own = await changes.records.reusables(Recipe)
        figures = await asyncio.to_thread(picked, form.get("food_id", ""), form.get("amount", ""), own)
        start = {"kind": "food", "name": form.get("name", "")[:200]} | figures
    start["date"] = today(await changes.records.profile())
    return await _added(changes, start, {name: Box(name) for name in ("date", "meal") if name in form}, form)


@router.post("/day")
async def mark_day(form: Form, changes: Changes) -> dict[str, Any]:
    try:
        date, complete = dt.date.fromisoformat(form.get("date", "")), _MARKS[form.get("complete", "")]
    except (ValueError, KeyError):
        raise InputError("Give a date such as 2026-03-01, and yes or no for whether it is complete.") from None
    mark = None if complete is None else checked_entry(kind="food_day", date=date, complete=complete)
    done = await changes.make(lambda draft: draft.log([mark]) if mark else draft.unmark_day(date))
    said = {True: "Marked complete.", False: "Marked not complete.", None: "Left to the app."}[complete]
    return changes.answer(done, said) | await _view(changes.records, Place.of(form))


@router.post("/{id_}")
async def correct(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    def edit(draft: Draft) -> None:
        own, units = draft.reusables(Recipe), units_of(form.get("units"))
        draft.correct(id_, lambda old: edited_entry(old, boxes_for(old.kind, units), form, own))
        keep_typed(draft, form)

    await asyncio.to_thread(load_table)
    done = await changes.make(edit)
    now = [describe(row.after, done.profile) for row in done.change.entries if row.after]
    said = f"Corrected. {now[0]}." if now else "Nothing was changed."
    return changes.answer(done, said) | await _view(changes.records, Place.of(form))


@router.post("/{id_}/delete")
async def delete(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    def remove(draft: Draft) -> None:
        if draft.entries_with([id_]):  # Or another tab has deleted it already.
            draft.remove(id_)

    done = await changes.make(remove)
    return changes.answer(done, "Deleted.") | await _view(changes.records, Place.of(form))


@router.post("/{id_}/count")
async def overrule(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    await changes.make(lambda draft: draft.correct(id_, lambda old: old.changed(counts=form.get("counts") == "yes")))
    return await _view(changes.records, Place.of(form))


async def _added(changes: Changer, start: dict[str, Any], boxes: dict[str, Box], form: Form) -> dict[str, Any]:
    own = await changes.records.reusables(Recipe)
    new = await asyncio.to_thread(new_entry, start, boxes, form, own)

    def add_and_keep(draft: Draft) -> None:
        draft.add(new)
        keep_typed(draft, form)

    done = await changes.make(add_and_keep)
    said = "Added, and kept among your own foods." if done.change.reusables else "Added."
    warnings = as_plain_text(cautions_for(eaten_in([new], own), own, done.profile))
    return changes.answer(done, f"{said} {warnings}".strip()) | await _view(changes.records, Place(), kind=new.kind)


async def _view(records: Records, place: Place, **more: str) -> dict[str, Any]:
    return {"view": await _tab(records, place, more.get("kind")), "query": asdict(place) | more}


async def _tab(records: Records, place: Place, kind: str | None = None, edit: int | None = None, food: str = "") -> str:
    profile = await records.profile()
    units, now = profile.units or "metric", today(profile)
    search = Search(dt.date.fromisoformat(place.until) if place.until else dt.date.max, place.only, place.q)
    last = max(await records.count(search) - 1, 0) // PAGE
    place = replace(place, page=min(place.page, last))
    entries = await records.latest(search, PAGE, skip=place.page * PAGE)
    days = [
        (date, [(id_, each, describe(each, profile), particulars(each, profile)) for id_, each in day])
        for date, day in groupby(reversed(entries.items()), lambda pair: pair[1].date)
    ]
    marks = marks_for(await records.entries_on([date for date, _ in days]))
    states = await _food_days(records, {entry.date for entry in entries.values() if entry.kind == "food"}, now)
    editing = entries[edit] if edit in entries and entries[edit].kind != "food_day" else None
    unlisted = ("food_day", *SIZES) if profile.hide_calories else ("food_day",)
    kinds = [name for name in get_args(Kind) if name not in unlisted]
    kind = kind if kind in kinds else None
    boxes = boxes_for(editing.kind if editing else kind or "weight", profile)
    for hidden in _HIDDEN if profile.hide_calories else ():
        boxes.pop(hidden, None)
    typed = {name: as_typed(editing, name, box) if editing else "" for name, box in boxes.items()}
    form = {"boxes": boxes, "typed": typed if editing else typed | {"date": now}, "units": units, "today": now}
    picker = await _picker(records, profile, food) if kind == "food" and not editing else ""
    choices = {"kind": kinds, "meal": get_args(Meal)}
    adding = None if editing else kind
    return render("tab", days, form, adding, edit, asdict(place), last, marks, states, picker, choices, food)


async def _food_days(records: Records, dates: set[dt.date], now: dt.date) -> dict[dt.date, str]:
    """How each of these days' food stands, by the names that the template knows."""
    reach = range(-whole_days.NEAR.days, whole_days.NEAR.days + 1)
    around = {date + dt.timedelta(ahead) for date in dates if date <= now for ahead in reach}
    kept = counted((await records.entries_on(around)).values())
    marks, partial = whole_days.day_marks(kept), whole_days.part_logged(kept, now)

    def state(date: dt.date) -> str:
        if date in marks:
            return "complete" if marks[date] else "incomplete"
        if date >= now:
            return "today"
        return "doubted" if date in partial else "counted"

    return {date: state(date) for date in dates}


async def _picker(records: Records, profile: Profile, typed: str) -> Markup:
    eaten = await records.latest(Search(kind="food"), _RECENT_FOODS)
    found = await asyncio.to_thread(hits, typed, profile, await records.reusables(Recipe)) if typed else None
    return render("picker", typed, found, recent_foods(eaten), meal_now(profile), today(profile), get_args(Meal))
