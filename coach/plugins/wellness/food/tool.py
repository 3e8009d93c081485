"""The `find_food` tool."""

import asyncio

from coach.engine import Result, Turn
from coach.plugins.wellness.food.search import search
from coach.plugins.wellness.food.table import Food
from coach.plugins.wellness.person import Person

_NAMES = {"energy_kcal": "kcal", "protein_g": "g protein", "carbohydrate_g": "g carbohydrate", "fat_g": "g fat"}
_NAMES |= {"fibre_g": "g fibre"}


def per_100g(food: Food, *, hide_calories: bool) -> str:
    shown = ("protein_g", "fibre_g") if hide_calories else _NAMES
    return ", ".join(f"{food.per_100g[name]:g} {_NAMES[name]}" for name in shown if name in food.per_100g)


async def find_food(turn: Turn, query: str) -> Result:
    """The table's figures and portions for one food, named in English."""
    hidden = turn.state(Person).profile.hide_calories
    lines = [
        f"{food.name}, per 100 g: {per_100g(food, hide_calories=hidden)}. "
        + "".join(f"1 {portion.name} is {portion.grams:g} g. " for portion in food.portions[:4])
        + f"food_id {food.id}"
        for food in await asyncio.to_thread(search, query)
    ]
    text = "\n".join(lines) or "The table has no such food. Try a plainer name, or give an estimate and say so."
    return Result(text, f"Looked up “{query[:60]}” in the food table", output=text, failed=not lines)
