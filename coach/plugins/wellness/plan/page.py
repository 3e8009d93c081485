"""Routes for the Plan tab and its downloads."""

import asyncio
import datetime as dt
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, Path
from fastapi.responses import Response
from pydantic import TypeAdapter, ValidationError

from coach.kit.basics import InputError, in_plain_words
from coach.kit.pages import Form, download, page, renderer
from coach.plugins.wellness.food.search import load_table
from coach.plugins.wellness.plan.calendar import calendar_of
from coach.plugins.wellness.plan.entries import as_entries
from coach.plugins.wellness.plan.review import compare
from coach.plugins.wellness.plan.shopping import needs_of
from coach.plugins.wellness.plan.week import LOGGED_EARLY, Week, alike_in, week_of
from coach.plugins.wellness.records.change import NEW
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import Meal
from coach.plugins.wellness.records.items import Item, Kind, monday
from coach.plugins.wellness.records.recipes import Recipe
from coach.plugins.wellness.records.routines import Exercise, read_exercises
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.records.wording import title_of
from coach.plugins.wellness.routes import Changes, TheRecords

router = APIRouter(prefix="/api/plan")
render = renderer(__file__)

_TYPED = ("date", "kind", "title", "details", "minutes", "meal", "foods", "kcal", "protein_g")
_CHOICES = {"kind": get_args(Kind), "meal": get_args(Meal)}

_ESTIMATES = ("kcal", "protein_g")
_LINES = TypeAdapter(list[tuple[int, str]])


async def _asked_week(records: TheRecords, week: str = "") -> Week:
    return await week_of(records, _day(week) if week else None)


AskedWeek = Annotated[Week, Depends(_asked_week)]
Id = Annotated[int, Path(ge=0, lt=2**31)]


@router.get("")
async def show(week: AskedWeek) -> dict[str, Any]:
    return {"html": render("tab", week, _CHOICES)}


@router.post("/add")
async def add(form: Form, changes: Changes) -> dict[str, Any]:
    done = await changes.make(lambda draft: draft.put_item(NEW, _read(form, exercises=_exercises(form, draft))))
    return changes.answer(done, "Added.") | await _view(changes.records, _day(form.get("date", "")))


@router.post("/bought")
async def buy(form: Form, changes: Changes) -> dict[str, Any]:
    """Tick or untick a line of the shopping list, for those meals that it was drawn for."""
    try:
        lines = _LINES.validate_json(form.get("lines", ""))
    except ValidationError:
        raise InputError("That is no line of the shopping list. Reload the page.") from None

    def mark(draft: Draft) -> None:
        own = draft.reusables(Recipe)
        for id_, meal in draft.items_with([id_ for id_, _ in lines]).items():
            needed = [food for food, _, _ in needs_of(meal, own)]
            ticked = [food for food in needed if (form.get("bought") if (id_, food) in lines else food in meal.bought)]
            draft.put_item(id_, meal.model_copy(update={"bought": tuple(ticked)}))

    await changes.make(mark)
    return await _view(changes.records, _day(form.get("week", "")))


@router.post("/{id_}/edit")
async def edit(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    def put(draft: Draft) -> None:
        old = draft.item(id_)
        kept = old.model_dump(exclude={name for name in _TYPED if name in form or name not in _ESTIMATES})
        item = _read(form, **kept | {"exercises": _exercises(form, draft, old.exercises)})
        if item.foods != old.foods and item.kcal == old.kcal:  # The estimate was for other foods.
            item = item.model_copy(update=dict.fromkeys(_ESTIMATES))
        if item != old and old.by:
            item = item.model_copy(update={"planned_as": old.planned_as or (old.date, old.title)})
        draft.put_item(id_, item)

    done = await changes.make(put)
    return changes.answer(done, "Saved.") | await _view(changes.records, _day(form.get("date", "")))


@router.post("/{id_}/tick")
async def tick(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    done, days = form.get("done") == "yes", list[dt.date]()

    def put(draft: Draft) -> None:
        item = draft.item(id_)
        days.append(item.date)
        first, last = monday(item.date), monday(item.date) + dt.timedelta(days=6)
        unticked = item.model_copy(update={"done": False, "not_done": False})
        entries = list(draft.entries(first - LOGGED_EARLY, last).values()) if not done else []
        outcomes, _ = compare(draft.items(first, last) | {id_: unticked}, entries, draft.today, first)
        # Only a tick that the journal would put back has to be kept off.
        comes_back = any(outcome.done for outcome in outcomes if outcome.id == id_)
        draft.put_item(id_, item.model_copy(update={"done": done, "not_done": comes_back}))

    await changes.make(put)
    return await _view(changes.records, days[0])


@router.post("/{id_}/log")
async def log(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    """Add a ticked item to the journal, once. Where the journal may have it already, the person must say `anyway`."""
    days: list[dt.date] = []

    def add(draft: Draft) -> None:
        item = draft.item(id_)
        days.append(item.date)
        new = as_entries(id_, item, draft.today, draft.reusables(Recipe))
        if not new:
            raise InputError("Only a meal, or a session with its minutes, can be logged.")
        journal = draft.entries(item.date - LOGGED_EARLY, draft.today, [new[0].kind, "strength_set"]).values()
        if any(entry.planned == id_ for entry in journal):
            return
        if (alike := alike_in(journal, new, item)) and not form.get("anyway"):
            names = ", ".join(map(title_of, alike))
            raise InputError(f"Nothing was added, since your journal may have it already: {names}.")
        draft.add(*new)

    await asyncio.to_thread(load_table)
    done = await changes.make(add)
    said = "Added to your journal." if done.change else "That is in your journal already."
    return changes.answer(done, said) | await _view(changes.records, days[0])


@router.post("/{id_}/delete")
async def delete(id_: Id, changes: Changes) -> dict[str, Any]:
    done = await changes.make(lambda draft: draft.put_item(id_, None))
    days = [row.before.date for row in done.change.items if row.before]
    return changes.answer(done, "Deleted.") | await _view(changes.records, days[0])


@router.get("/calendar")
async def calendar(week: AskedWeek, records: TheRecords) -> Response:
    return download(await calendar_of(week, records), f"plan-{week.first}.ics", "text/calendar")


@router.get("/print")
async def printable(week: AskedWeek, records: TheRecords) -> Response:
    title = f"{'Sample plan' if records.is_sample else 'Plan'}: {week.name} {week.after(6)[:4]}"
    html = page(title, render("sheet", week), "General wellness guidance, not medical advice.")
    return download(html, f"plan-{week.first}.html", "text/html")


async def _view(records: Records, day: dt.date) -> dict[str, Any]:
    return {"view": render("tab", await week_of(records, day), _CHOICES), "query": {"week": day}}


def _day(text: str) -> dt.date:
    try:
        day = dt.date.fromisoformat(text)
    except ValueError:
        raise InputError(f"“{text[:40]}” is not a date such as 2030-01-31.") from None
    if not 1900 <= day.year <= 2200:
        raise InputError("The date must be between the years 1900 and 2200.")
    return day


def _exercises(form: dict[str, str], draft: Draft, before: tuple[Exercise, ...] = ()) -> tuple[Exercise, ...]:
    if form.get("kind") != "strength":
        return ()
    return read_exercises(form["exercises"], draft.profile(), before) if "exercises" in form else before


def _read(form: dict[str, str], **kept: Any) -> Item:
    typed: dict[str, Any] = {name: form[name] for name in _TYPED if form.get(name)}
    typed["foods"] = [line for line in map(str.strip, typed.get("foods", "").splitlines()) if line]
    if typed.get("kind") != "meal":
        typed |= {"meal": None, "foods": (), **dict.fromkeys(_ESTIMATES)}
    try:
        return Item.model_validate(typed | kept | {"date": _day(form.get("date", ""))})
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{str(problem['loc'][0]).capitalize()}: {in_plain_words(problem)}.") from None
