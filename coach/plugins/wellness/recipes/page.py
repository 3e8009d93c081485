"""Routes for the view in which recipes and own foods are listed, written, deleted and logged, with no model."""

import asyncio
import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, Literal, get_args

from fastapi import APIRouter, HTTPException, Path

from coach.kit.basics import InputError, storable
from coach.kit.pages import Form, renderer
from coach.plugins.wellness.food.lookup import picked
from coach.plugins.wellness.food.own import own_figures, own_like
from coach.plugins.wellness.food.picker import meal_now
from coach.plugins.wellness.food.tool import in_words, recipe_in_words
from coach.plugins.wellness.journal.forms import Box, boxes_for, read_box
from coach.plugins.wellness.recipes.writing import as_ingredients, checked, read_lines, recipe_of
from coach.plugins.wellness.records.change import NEW
from coach.plugins.wellness.records.counting import counted
from coach.plugins.wellness.records.entries import NUTRIENTS, Meal, entry, today
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import OWN, Ingredient, Own, Recipe
from coach.plugins.wellness.records.store import Records
from coach.plugins.wellness.routes import Changes, TheRecords
from coach.plugins.wellness.safety.recipes import as_plain_text, cautions_for

router = APIRouter(prefix="/api/recipes")
render = renderer(__file__)
Id = Annotated[int, Path(ge=0, lt=2**31)]

_LISTED = 50
_WHEN_HIDDEN = ("protein_g", "fibre_g")
_GONE = "That recipe has been deleted."


@dataclass(frozen=True)
class Editor:
    noun: str
    id: int = NEW
    typed: Mapping[str, object] = field(default_factory=dict)


@router.get("")
async def show(
    records: TheRecords,
    q: str = "",
    new: Literal["recipe", "food"] | None = None,
    edit: int | None = None,
    date: dt.date | None = None,
    meal: str = "",
) -> dict[str, Any]:
    """The list or, with `new`, `edit` or the `date` and `meal` of a logged meal, the form."""
    own = await records.reusables(Recipe)
    if date:
        lines = "\n".join(part.line for part in await _logged(records, date, meal))
        if not lines:
            raise HTTPException(404, f"Your journal has no such meal on {date}.")
        editor = Editor("recipe", typed={"ingredients": lines, "servings": 1, "date": date, "meal": meal})
    elif edit in own:
        editor = Editor(own[edit].noun, edit, _as_typed(own[edit]))
    elif new:
        editor = Editor(new)
    else:
        return {"html": await _list(records, storable(q)[:100].strip()), "tab": "journal"}
    profile = await records.profile()
    return {"html": render("editor", editor, _boxes(profile), profile.hide_calories), "tab": "journal"}


@router.post("")
async def add(form: Form, changes: Changes) -> dict[str, Any]:
    return await save(NEW, form, changes)


@router.post("/{id_}")
async def save(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    """A form with `ingredients` is a recipe's, and any other a food's."""
    records = changes.records
    own, profile = await records.reusables(Recipe), await records.profile()
    if id_ != NEW and id_ not in own:
        raise HTTPException(404, _GONE)
    name, old = " ".join(form.get("name", "").split()), own.get(id_)
    if not name:
        raise InputError("Give it a name.")
    if any(other.is_called(name) for other_id, other in own.items() if other_id != id_):
        raise InputError(f"You already have one called “{name[:120]}”. Choose another name, or edit that one.")
    grams = read_box("grams", Box("Weight", 1), form.get("grams", ""))
    if "ingredients" in form:
        servings = read_box("servings", Box("Servings", 1), form.get("servings") or "1")
        known = list(old.ingredients) if old else await _logged_as_in(form, records)
        others = {other_id: other for other_id, other in own.items() if other_id != id_}
        written = read_lines(form["ingredients"])
        recipe = await asyncio.to_thread(recipe_of, name, servings, written, others, known, today(profile), grams)
    else:
        recipe = _food(name, grams, form, old, profile)
    done = await changes.make(lambda draft: draft.keep(recipe, id_))
    saved = next((row.key for row in done.change.reusables), id_)
    said = "Saved. What you logged before stays as it was." if old else "Saved."
    return changes.answer(done, said) | await _view(records, saved)


@router.post("/{id_}/log")
async def log(id_: Id, form: Form, changes: Changes) -> dict[str, Any]:
    own, profile = await changes.records.reusables(Recipe), await changes.records.profile()
    if id_ not in own:
        raise HTTPException(404, _GONE)
    figures = await asyncio.to_thread(picked, f"{OWN}{id_}", form.get("amount", ""), own)
    eaten = entry(kind="food", date=today(profile), meal=form.get("meal") or None, **figures)
    done = await changes.make(lambda draft: draft.add(eaten))
    warning = as_plain_text(cautions_for([id_], own, profile))
    return changes.answer(done, f"Logged {eaten.name}, {eaten.amount}.", warning)


@router.post("/{id_}/delete")
async def delete(id_: Id, changes: Changes) -> dict[str, Any]:
    done = await changes.make(lambda draft: draft.discard(Recipe, id_))
    return changes.answer(done, "Deleted. What you logged stays in your journal.") | await _view(changes.records)


def _food(name: str, grams: float | None, form: Form, old: Recipe | None, profile: Profile) -> Recipe:
    """A figure that Hide calories keeps off the form stays as it was."""
    boxes = _boxes(profile)
    hidden = {nutrient: value for nutrient, value in (old.figures if old else {}).items() if nutrient not in boxes}
    typed = {nutrient: read_box(nutrient, box, form.get(nutrient, "")) for nutrient, box in boxes.items()}
    figures = hidden | {nutrient: value for nutrient, value in typed.items() if value is not None}
    if not figures:
        raise InputError("A food needs at least one figure.")
    amount, contents = form.get("amount") or "1 serving", form.get("contents", "")
    if hidden and old and amount != old.amount:
        raise InputError("Some of its figures are hidden, so the amount that they are for cannot be changed.")
    fields = {"amount": amount, "grams": grams, "contents": contents, "figures": figures}
    estimated = bool(old and old.estimated and old.figures == figures)
    food = checked(Recipe, kind="recipe", name=name, date=today(profile), estimated=estimated, **fields)
    if not own_figures(OWN, food, ""):
        raise InputError("Those figures are more than a portion of any food holds.")
    return food


def _boxes(profile: Profile) -> dict[str, Box]:
    boxes = boxes_for("food", profile)
    return {name: boxes[name] for name in (_WHEN_HIDDEN if profile.hide_calories else NUTRIENTS)}


def _as_typed(recipe: Recipe) -> dict[str, object]:
    numbers = {"servings": recipe.servings, "grams": recipe.grams, **recipe.figures}
    typed: dict[str, object] = {name: f"{value:g}" for name, value in numbers.items() if value is not None}
    lines = "\n".join(part.line for part in recipe.ingredients)
    return typed | recipe.model_dump(include={"name", "amount", "contents"}) | {"ingredients": lines}


async def _logged(records: Records, date: dt.date, meal: str) -> list[Ingredient]:
    foods = counted((await records.entries(date, date, ["food"])).values())
    return as_ingredients(food for food in foods if (food.meal or "") == meal)


async def _logged_as_in(form: Form, records: Records) -> list[Ingredient]:
    """The meal from which the form was filled, if it was."""
    try:
        date = dt.date.fromisoformat(form.get("date", ""))
    except ValueError:
        return []
    return await _logged(records, date, form.get("meal", ""))


async def _view(records: Records, saved: int = NEW) -> dict[str, Any]:
    return {"view": await _list(records, saved=saved), "query": {}}


async def _list(records: Records, query: str = "", saved: int = NEW) -> str:
    """The newest first, after the one that has just been `saved`."""
    own, profile = await records.reusables(Recipe), await records.profile()
    ids = own_like(query, own) if query else sorted(own, key=lambda id_: (id_ != saved, -id_))
    return await asyncio.to_thread(_drawn, ids, own, profile, query, saved)


def _drawn(ids: list[int], own: Own, profile: Profile, query: str, saved: int) -> str:
    rows = [
        (id_, own[id_], recipe_in_words(own[id_], profile), cautions_for([id_], own, profile)) for id_ in ids[:_LISTED]
    ]
    meals = {"all": get_args(Meal), "now": meal_now(profile)}
    return render("list", rows, len(ids) - len(rows), len(own), query, saved, meals, partial(in_words, profile=profile))
