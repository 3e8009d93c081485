"""Routes for the Journal tab, where entries are found, added, corrected and deleted with no model."""

import asyncio
import datetime as dt
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Annotated, Any, cast, get_args

from fastapi import APIRouter, Depends, HTTPException, Path, Request
from markupsafe import Markup

from coach.engine import App
from coach.kit.basics import InputError, storable
from coach.kit.pages import Form, TheRunner, renderer
from coach.plugins.wellness.food.barcodes import only_digits
from coach.plugins.wellness.food.keeping import from_label, keep_typed
from coach.plugins.wellness.food.lookup import picked, weighed
from coach.plugins.wellness.food.picker import first_and_rest, hits, meal_now, product_hit
from coach.plugins.wellness.food.products import Product, product
from coach.plugins.wellness.food.search import load_table
from coach.plugins.wellness.food.usual import HABIT, names_in_words, past_meals, repeatable, usual_foods
from coach.plugins.wellness.journal.diary import Diary, food_day_state, food_day_states, lines_of, read_diary
from coach.plugins.wellness.journal.forms import Box, as_typed, boxes_for, edited_entry, new_entry
from coach.plugins.wellness.records import whole_days
from coach.plugins.wellness.records.book import Book
from coach.plugins.wellness.records.draft import Draft, Missing
from coach.plugins.wellness.records.entries import SIZES, Entry, Kind, Meal, today
from coach.plugins.wellness.records.entries import entry as checked_entry
from coach.plugins.wellness.records.profile import Profile, units_of
from coach.plugins.wellness.records.recipes import Recipe
from coach.plugins.wellness.records.store import Records, Search
from coach.plugins.wellness.records.weights import chooses_stones
from coach.plugins.wellness.records.wording import describe
from coach.plugins.wellness.routes import Changer, Changes, TheRecords
from coach.plugins.wellness.safety.recipes import as_plain_text, cautions_for, eaten_in

router = APIRouter(prefix="/api/journal")
render = renderer(__file__)
Id = Annotated[int, Path(ge=0, lt=2**31)]

PAGE = 50

_HIDDEN = ("energy_kcal", "carbohydrate_g", "fat_g", "weight_kg", "waist_cm")
_MARKS = {"yes": True, "no": False, "": None}
_FIRST_DAY = dt.date(1900, 1, 1)


@dataclass(frozen=True)
class Place:
    """Which entries the tab shows: one `day`, or a page of the list. Every link and form carries it along."""

    day: str = ""
    all: str = ""
    page: int = 0
    q: str = ""
    only: str = ""
    until: str = ""

    @classmethod
    def of(cls, fields: Mapping[str, str]) -> "Place":
        page = fields.get("page", "")[:6]
        return cls(
            day=_date_or_nothing(fields.get("day", "")),
            all="yes" if fields.get("all") else "",
            page=int(page) if page.isdecimal() else 0,
            q=storable(fields.get("q", ""))[:100].strip(),
            only=fields["only"] if fields.get("only") in get_args(Kind) else "",
            until=_date_or_nothing(fields.get("until", "")),
        )

    @property
    def is_list(self) -> bool:
        return bool(self.all or self.page or self.q or self.only or self.until)


@dataclass(frozen=True)
class Opened:
    """The one form that is open: for a new entry of a `kind`, or for the entry to `edit`."""

    kind: Kind | None = None
    meal: Meal | None = None
    food: str = ""
    edit: int | None = None


_NO_FORM = Opened()


def _date_or_nothing(text: str) -> str:
    with suppress(ValueError):
        return str(max(dt.date.fromisoformat(text), _FIRST_DAY))
    return ""


@router.get("")
async def show(
    request: Request, runner: TheRunner, records: TheRecords, opened: Annotated[Opened, Depends()]
) -> dict[str, Any]:
    opened = replace(opened, food=storable(opened.food)[:100])
    return {"html": await _tab(runner, records, Place.of(request.query_params), opened)}


@router.post("")
async def add(form: Form, changes: Changes) -> dict[str, Any]:
    kind = form.get("kind", "")
    return await _added(changes, {"kind": kind}, boxes_for(kind, units_of(form.get("units"))), form)


@router.post("/food")
async def add_food(form: Form, changes: Changes) -> dict[str, Any]:
    """A row of the table or the product with a `barcode`, with an amount. Or an earlier food `again`."""
    scanned = None
    if code := only_digits(form.get("barcode", "")):
        scanned = await product(changes.runner.settings, changes.runner.store, code)
        start = {"kind": "food", "name": scanned.food.name} | weighed(scanned.food, form.get("amount", ""))
    elif again := form.get("again", ""):
        found = await changes.records.entries_with([int(again)] if again.isdecimal() and len(again) < 10 else [])
        if not found:
            raise HTTPException(404, "That entry is no longer in your journal.")
        start = found.popitem()[1].as_repeated()
    else:
        own = await changes.records.reusables(Recipe)
        figures = await asyncio.to_thread(picked, form.get("food_id", ""), form.get("amount", ""), own)
        start = {"kind": "food", "name": form.get("name", "")[:200]} | figures
    start["date"] = today(await changes.records.profile())
    boxes: dict[str, Box] = {name: Box(name) for name in ("date", "meal") if name in form}
    return await _added(changes, start, boxes, form, scanned)


@router.post("/copy")
async def copy_meal(form: Form, changes: Changes) -> dict[str, Any]:
    """Add the foods of a `meal` that was had `on` another day. Two tabs may both offer it, and it is added once."""
    source, target = (_date_or_nothing(form.get(name, "")) for name in ("on", "date"))
    if not source:
        raise InputError("Say which day's meal to copy.")

    def copy(draft: Draft) -> None:
        on, date = dt.date.fromisoformat(source), dt.date.fromisoformat(target) if target else draft.today
        had = past_meals(repeatable(draft.entries(on, on, ["food"])), form.get("meal", ""))
        if not had:
            raise Missing("That meal is no longer in your journal.")
        new = [Entry(date=date, **food.as_repeated()) for food in had[0].foods]
        there = draft.entries(date, date, ["food"]).values()
        if not all(food in there for food in new):
            draft.add(*new)

    done = await changes.make(copy)
    said = f"Added: {names_in_words(list(done.change.added.values()))}." if done.change else "That is there already."
    own = await changes.records.reusables(Recipe)
    warnings = as_plain_text(cautions_for(eaten_in(done.change.added.values(), own), own, done.profile))
    return changes.answer(done, said, warnings)


@router.post("/weight")
async def weigh_in(form: Form, changes: Changes) -> dict[str, Any]:
    """Today's weight. For somebody who weighs in stones, the form has a box for those and one for the pounds."""
    text = form.get("weight_kg", "")
    if "stones" in form and not re.search(r"st|kg|^\d{3}", text.lower()):
        text = f"{form['stones']} st {text}"
    boxes = {"weight_kg": boxes_for("weight", units_of(form.get("units")))["weight_kg"]}

    def add(draft: Draft) -> None:
        _follow_stones(draft, text)
        draft.log([new_entry({"kind": "weight", "date": draft.today}, boxes, {"weight_kg": text})])

    done = await changes.make(add)
    said = [f"Saved. {describe(entry, done.profile)}." for entry in done.change.added.values()]
    return changes.answer(done, said[0] if said else "That is there already.")


@router.post("/day")
async def mark_day(form: Form, changes: Changes) -> dict[str, Any]:
    try:
        date, complete = dt.date.fromisoformat(form.get("date", "")), _MARKS[form.get("complete", "")]
    except (ValueError, KeyError):
        raise InputError("Give a date such as 2026-03-01, and yes or no for whether it is complete.") from None
    mark = None if complete is None else checked_entry(kind="food_day", date=date, complete=complete)
    done = await changes.make(lambda draft: draft.log([mark]) if mark else draft.unmark_day(date))
    said = {True: "Marked complete.", False: "Marked not complete.", None: "Left to the app."}[complete]
    return changes.answer(done, said) | await _view(changes, Place.of(form))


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
    return changes.answer(done, said) | await _view(changes, Place.of(form))


@router.post("/{id_}/delete")
async def delete(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    def remove(draft: Draft) -> None:
        if draft.entries_with([id_]):  # Or another tab has deleted it already.
            draft.remove(id_)

    done = await changes.make(remove)
    return changes.answer(done, "Deleted.") | await _view(changes, Place.of(form))


@router.post("/{id_}/count")
async def overrule(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    await changes.make(lambda draft: draft.correct(id_, lambda old: old.changed(counts=form.get("counts") == "yes")))
    return await _view(changes, Place.of(form))


def _follow_stones(draft: Draft, weight: str) -> None:
    if weight and chooses_stones(weight, draft.profile()):
        draft.set_profile(lambda profile: profile.changed(body_unit="st"))


async def _added(
    changes: Changer, start: dict[str, Any], boxes: dict[str, Box], form: Form, scanned: Product | None = None
) -> dict[str, Any]:
    own = await changes.records.reusables(Recipe)
    new = await asyncio.to_thread(new_entry, start, boxes, form, own)

    def add_and_keep(draft: Draft) -> None:
        _follow_stones(draft, form.get("weight_kg", ""))
        draft.add(new)
        keep_typed(draft, form)
        for food in from_label(scanned.food, scanned.contents, draft.today) if scanned else ():
            draft.keep_food(food)

    done = await changes.make(add_and_keep)
    if done.change.reusables:
        own = await changes.records.reusables(Recipe)
    said = "Added, and kept among your own foods." if done.change.reusables else "Added."
    warnings = as_plain_text(cautions_for(eaten_in([new], own), own, done.profile))
    place, opened = Place(day=str(new.date)), Opened(new.kind, new.meal, form.get("rest", "")[:100])
    return changes.answer(done, said, warnings) | await _view(changes, place, opened)


async def _view(changes: Changer, place: Place, opened: Opened = _NO_FORM) -> dict[str, Any]:
    query = {name: value for name, value in (asdict(place) | asdict(opened)).items() if value}
    return {"view": await _tab(changes.runner, changes.records, place, opened), "query": query}


async def _tab(runner: App, records: Records, place: Place, opened: Opened) -> str:
    profile = await records.profile()
    now = today(profile)
    editing = (await records.entries_with([opened.edit])).get(opened.edit) if opened.edit else None
    if editing and editing.kind == "food_day":
        editing = None
    date = min(dt.date.fromisoformat(place.day), now) if place.day else editing.date if editing else now
    unlisted = ("food_day", *SIZES) if profile.hide_calories else ("food_day",)
    choices = {"kind": [name for name in get_args(Kind) if name not in unlisted], "meal": get_args(Meal)}
    if editing or opened.kind not in choices["kind"]:
        opened = Opened(edit=opened.edit if editing else None)
    if opened.kind == "food":
        opened = replace(opened, meal=opened.meal or cast(Meal, meal_now(profile) or "snack"))
    form = _form(editing, opened, date, profile) | {"choices": choices, "today": now}
    picker = await _picker(runner, records, profile, opened, date) if opened.kind == "food" else ""
    if place.is_list:
        return await _list(records, profile, place, opened, form, picker)

    def read(book: Book) -> tuple[Diary, str | None]:
        diary = read_diary(book, date, profile)
        return diary, food_day_state(book, diary, now)

    diary, state = await records.look(read)
    latest = await records.last_day(now)
    return render("diary", diary, state, latest, asdict(replace(place, day=str(date))), opened, form, picker)


async def _list(
    records: Records, profile: Profile, place: Place, opened: Opened, form: dict[str, Any], picker: str
) -> str:
    search = Search(dt.date.fromisoformat(place.until) if place.until else dt.date.max, place.only, place.q)
    last = max(await records.count(search) - 1, 0) // PAGE
    place = replace(place, all="yes", page=min(place.page, last))
    entries = dict(reversed((await records.latest(search, PAGE, skip=place.page * PAGE)).items()))
    lines = lines_of(entries, await records.entries_on({entry.date for entry in entries.values()}), profile)
    days = [(date, list(those)) for date, those in groupby(lines, lambda line: line.entry.date)]
    now, with_food = today(profile), {entry.date for entry in entries.values() if entry.kind == "food"}
    reach = range(-whole_days.NEAR.days, whole_days.NEAR.days + 1)
    around = await records.entries_on(
        {date + dt.timedelta(ahead) for date in with_food if date <= now for ahead in reach}
    )
    return render("list", days, food_day_states(around, with_food, now), last, asdict(place), opened, form, picker)


def _form(editing: Entry | None, opened: Opened, date: dt.date, profile: Profile) -> dict[str, Any]:
    boxes = boxes_for(editing.kind if editing else opened.kind or "weight", profile)
    for hidden in _HIDDEN if profile.hide_calories else ():
        boxes.pop(hidden, None)
    typed = {name: as_typed(editing, name, box) if editing else "" for name, box in boxes.items()}
    if not editing:
        typed |= {"date": str(date), "meal": opened.meal or ""}
    return {"boxes": boxes, "typed": typed, "units": profile.units_mark}


async def _picker(runner: App, records: Records, profile: Profile, opened: Opened, date: dt.date) -> Markup:
    found, rest, problem = [], "", ""
    usual: dict[int, str] = {}
    if code := only_digits(opened.food):
        try:
            found = [product_hit(code, await product(runner.settings, runner.store, code), profile)]
        except InputError as error:
            problem = str(error)
    elif opened.food:
        own = await records.reusables(Recipe)
        first, rest = await asyncio.to_thread(first_and_rest, opened.food, own)
        found = await asyncio.to_thread(hits, first, profile, own)
    else:
        entries = await records.entries(date - HABIT, date + whole_days.NEAR, ["food"])
        usual = usual_foods(repeatable(entries), opened.meal or "")
    return render("picker", opened, found, rest, usual, date, get_args(Meal), problem)
