"""The `find_food` tool, and a food's figures in words."""

import asyncio
from collections.abc import Iterable, Mapping

from coach.engine import Member, Result, Turn
from coach.kit.basics import InputError
from coach.kit.models import clip, quote
from coach.plugins.wellness.food.own import own_like
from coach.plugins.wellness.food.search import search
from coach.plugins.wellness.food.table import Food
from coach.plugins.wellness.person import Person, recipes_for_model
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import OWN, Recipe, id_in, named_in

_NAMES = {"energy_kcal": "kcal", "protein_g": "g protein", "carbohydrate_g": "g carbohydrate", "fat_g": "g fat"}
_NAMES |= {"fibre_g": "g fibre"}
_MOST_OWN = 3
_BRIEF_TOKENS = 120
_DETAIL_TOKENS = 300


def per_100g(food: Food, *, hide_calories: bool) -> str:
    shown = ("protein_g", "fibre_g") if hide_calories else _NAMES
    figures = {name: round(value, 0 if name == "energy_kcal" else 1) for name, value in food.per_100g.items()}
    return ", ".join(f"{figures[name]:g} {_NAMES[name]}" for name in shown if name in figures)


def in_words(figures: Mapping[str, float], profile: Profile, *, estimated: bool = False) -> str:
    """Energy and protein, or with Hide calories only protein."""
    shown = ("protein_g",) if profile.hide_calories else ("energy_kcal", "protein_g")
    # An entry holds tenths, and a serving must read the same before and after it is logged.
    words = ", ".join(f"{round(figures[name], 1):,.0f} {_NAMES[name]}" for name in shown if name in figures)
    return f"{words} (estimate)" if words and estimated else words or "no figures"


def recipe_in_words(recipe: Recipe, profile: Profile) -> str:
    return f"{recipe.amount}: {in_words(recipe.figures, profile, estimated=recipe.estimated)}"


def recipes_for_brief(turn: Turn, member: Member) -> str:
    """Their names: those in the message, and then, for a member who can look them up, the newest recipes and foods."""
    own = recipes_for_model(turn) if "log_entries" in member.tools else {}
    ids = [id_ for id_, _, _ in named_in(turn.message.text, own)]
    if "find_food" in member.tools:
        ids += sorted(own, key=lambda id_: (not own[id_].ingredients, -id_))
    if not ids:
        return ""
    names = clip("; ".join(own[id_].name for id_ in dict.fromkeys(ids)), _BRIEF_TOKENS)
    return f"Their own recipes and foods. Log and plan each whole, by its exact name.\n{quote('recipes', names)}"


def refuse_unheard(turn: Turn, food_ids: Iterable[str | None]) -> None:
    """Code finds any of the person's own by a name that the model gives. An id could be guessed."""
    for food_id in filter(None, food_ids):
        if food_id.startswith(OWN) and not id_in(food_id, recipes_for_model(turn)):
            raise InputError(f"There is no food with the id {food_id[:40]}.")


def _own_line(id_: int, recipe: Recipe, profile: Profile) -> str:
    lines = "; ".join(part.line for part in recipe.ingredients)
    holds = clip(f"Serves {recipe.servings:g}: {lines}" if lines else recipe.contents, _DETAIL_TOKENS)
    parts = [f"{recipe.name}, their own {recipe.noun}", recipe_in_words(recipe, profile), holds, f"food_id {OWN}{id_}"]
    return ". ".join(filter(None, parts))


async def find_food(turn: Turn, query: str) -> Result:
    """Figures and portions for one food, named in English, or what is in a recipe of theirs."""
    profile, own = turn.state(Person).profile, recipes_for_model(turn)
    hidden = profile.hide_calories
    lines = [_own_line(id_, own[id_], profile) for id_ in own_like(query, own)[:_MOST_OWN]]
    lines += [
        f"{food.name}, per 100 g: {per_100g(food, hide_calories=hidden)}. "
        + "".join(f"1 {portion.name} is {portion.grams:g} g. " for portion in food.portions[:4])
        + f"food_id {food.id}"
        for food in await asyncio.to_thread(search, query)
    ]
    text = "\n".join(lines) or "The table has no such food. Try a plainer name, or give an estimate and say so."
    return Result(text, f"Looked up “{query[:60]}” in the food table", output=text, failed=not lines)
