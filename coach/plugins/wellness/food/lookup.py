"""Turns a food's name and an amount into an entry's figures: code looks it up, and multiplies."""

import re
from typing import Any

from coach.kit.basics import InputError
from coach.plugins.wellness.food.amounts import split_amount, weigh
from coach.plugins.wellness.food.search import match
from coach.plugins.wellness.food.table import Food, food_with_id
from coach.plugins.wellness.records.entries import NUTRIENTS


def figures_for(food: Food, amount: str) -> dict[str, Any] | None:
    """An entry's fields, or None if the amount cannot be weighed."""
    if not (serving := weigh(food, amount)):
        return None
    known = {name: round(value * serving.grams / 100, 1) for name, value in food.per_100g.items()}
    return (dict.fromkeys(NUTRIENTS) | known) | {
        "food_id": food.id or None,
        "match": f"{food.name} ({food.source}), {serving.words}",
        "grams": round(serving.grams, 1),
        "serving_g": food.portions[0].grams if food.is_packaged and food.portions else None,
        "amount": amount[:80] or None,
        "estimated": False,
    }


def looked_up(name: str, amount: str = "") -> dict[str, Any] | None:
    """None unless the table plainly has both the food and the amount. The name may hold the amount."""
    if not amount:
        amount, name = split_amount(name)
    food = (re.search(r"\b(can|tin)s?\b", amount, re.I) and match(f"canned {name}")) or match(name)
    return figures_for(food, amount) if food else None


def row_of(food_id: str) -> Food:
    """The row that somebody has picked."""
    if not (food := food_with_id(food_id)):
        raise InputError(f"There is no food with the id {food_id[:40]}.")
    return food


def weighed(food: Food, amount: str) -> dict[str, Any]:
    if found := figures_for(food, amount):
        return found
    portions = ", ".join(portion.name for portion in food.portions)
    known = f", or a number of: {portions}" if portions else ""
    raise InputError(f"“{amount[:40]}” of {food.name} cannot be weighed. Give grams{known}.")
