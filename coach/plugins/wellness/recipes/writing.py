"""Turns a recipe's lines into ingredients with figures, and adds those up for one serving."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from coach.kit.basics import InputError, in_plain_words
from coach.plugins.wellness.food.amounts import LONGEST_LINE, split_amount
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.food.own import figures_in, own_figures, own_in
from coach.plugins.wellness.journal.changing import read_figures
from coach.plugins.wellness.recipes.lines import is_negligible, near_readings, readings, tidied
from coach.plugins.wellness.records.entries import NUTRIENTS, Entry
from coach.plugins.wellness.records.recipes import (
    LONGEST_CONTENTS,
    MOST_INGREDIENTS,
    OWN,
    Ingredient,
    Own,
    Recipe,
    contents_of,
    id_in,
    words_of,
)

Model = TypeVar("Model", bound=BaseModel)

AS_COOKED = ", taken as cooked"
_COOKED = re.compile(r"(?i)(?<!un)cooked|\b(?:canned|tinned|cans?|tins?)\b")
_LEAST_KCAL_A_GRAM = 0.9
_SWELLS = 1.8
"""A food with this many times the energy when dry takes up water as it cooks."""


def checked(form: type[Model], **values: Any) -> Model:
    try:
        return form(**values)
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{str(problem['loc'][0]).capitalize()}: {in_plain_words(problem)}.") from None


def read_lines(text: str) -> list[Ingredient]:
    """One ingredient a line, as pasted from anywhere. Figures may follow it: "1 tin jackfruit = 120 kcal"."""
    lines = [tidied(line) for line in text.splitlines()]
    lines = [line for line in lines if line and not line.endswith(":")]  # Such as "For the sauce:".
    if len(lines) > MOST_INGREDIENTS:
        raise InputError(f"A recipe has at most {MOST_INGREDIENTS} ingredients.")
    read = []
    for line in lines:
        if len(line) > LONGEST_LINE:
            raise InputError(f"“{line[:40]}…” is too long for an ingredient. Give one on each line.")
        food, _, stated = line.rpartition("=")
        figures = read_figures("food", stated)[0] if food else {}
        amount, name = split_amount(food if figures else line)
        read.append(checked(Ingredient, name=name, amount=amount, figures=figures))
    return read


def as_ingredients(eaten: Iterable[Entry]) -> list[Ingredient]:
    """Logged foods, with the figures that they have in the journal."""
    parts = []
    for food in eaten:
        within, bare = split_amount(food.name or "Food")
        amount, name = (within, bare) if food.amount in (None, within) else (food.amount, food.name or "Food")
        source: dict[str, Any] = food.model_dump(include={"grams", "match", "food_id", "estimated"}, exclude_none=True)
        parts.append(Ingredient(name=name, amount=(amount or "")[:80], figures=figures_in(food), **source))
    return parts


def recipe_of(
    name: str,
    servings: float,
    written: Sequence[Ingredient],
    own: Own,
    known: Sequence[Ingredient],
    day: dt.date,
    grams: float | None = None,
) -> Recipe:
    """`known` holds the lines whose figures are settled, as those of a logged meal or of the recipe until now are."""
    if not written:
        raise InputError("A recipe needs at least one ingredient.")
    bare = checked(Recipe, kind="recipe", name=name, date=day, servings=servings, grams=grams)
    others = {id_: other for id_, other in own.items() if not other.is_called(name)}
    parts = tuple(_with_figures(part, others, known) for part in written)
    totals = {
        nutrient: round(sum(part.figures.get(nutrient, 0) for part in parts) / servings, 3)
        for nutrient in NUTRIENTS
        if any(nutrient in part.figures for part in parts)
    }
    estimated = any(part.estimated or not part.figures for part in parts)
    return bare.model_copy(update={"ingredients": parts, "figures": totals, "estimated": estimated})


def _with_figures(part: Ingredient, own: Own, known: Sequence[Ingredient]) -> Ingredient:
    """Stated figures come first, then settled ones, the person's own, the table's, and last an estimate."""
    if part.figures and not part.estimated:
        return part
    settled = next((old for old in known if old.figures and old.line.casefold() == part.line.casefold()), None)
    if settled and not id_in(settled.food_id, own):
        return settled
    if named := own_in(part.name, part.amount, own):
        id_, amount = named
        part = part.model_copy(update={"contents": contents_of(id_, own)[:LONGEST_CONTENTS]})
        return _filled(part, own_figures(f"{OWN}{id_}", own[id_], amount)) or settled or part
    if settled:
        return settled
    if found := _filled(part, _from_table(part, readings(part)) or _rescaled(part, known)):
        return found
    if is_negligible(part):
        return part.model_copy(update={"figures": {"energy_kcal": 0, "protein_g": 0}, "estimated": False})
    near = None if part.figures else _from_table(part, near_readings(part))
    return _filled(part, near and near | {"estimated": True}) or part


def _filled(part: Ingredient, fields: Mapping[str, Any] | None) -> Ingredient | None:
    if not fields:
        return None
    figures = {name: fields[name] for name in NUTRIENTS if fields[name] is not None}
    source = {"match": fields["match"] or "", "food_id": fields["food_id"] or "", "estimated": fields["estimated"]}
    return part.model_copy(update={"figures": figures, "grams": fields["grams"] or None, **source})


def _from_table(part: Ingredient, ways: Iterable[tuple[str, str]]) -> dict[str, Any] | None:
    """A line with no amount gets none: a usual portion of flour says nothing of a cake."""
    for name, amount in ways if part.amount else ():
        if found := looked_up(name, amount):
            is_unclear = not _COOKED.search(part.line) and (_COOKED.search(found["match"]) or _swells(name, found))
            return found | {"match": found["match"] + AS_COOKED} if is_unclear else found
    return None


def _swells(name: str, found: Mapping[str, Any]) -> bool:
    """True of rice, pasta and pulses. Tomatoes and milk are sold dry too, but have too little energy to be meant."""
    energy, grams = found["energy_kcal"] or 0, found["grams"]
    dry = looked_up(f"dry {name}", f"{grams:g} g") if energy > _LEAST_KCAL_A_GRAM * grams else None
    return bool(dry and (dry["energy_kcal"] or 0) > _SWELLS * energy)


def _rescaled(part: Ingredient, known: Sequence[Ingredient]) -> dict[str, Any] | None:
    """More or less of a line that the table lacks, and that had figures before."""
    for old in known:
        if old.figures and old.amount and part.amount and words_of(old.name) == words_of(part.name):
            fields = old.model_dump(include={"name", "amount", "figures", "grams", "estimated"})
            found = own_figures("", Recipe.model_construct(date=dt.date.max, **fields), part.amount)
            return found and found | {"match": None}
    return None
