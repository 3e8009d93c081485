"""Turns a food's name and an amount into an entry's figures: code looks it up, and multiplies."""

import re
from typing import Any

from coach.kit.basics import InputError
from coach.plugins.wellness.food.amounts import split_amount, weigh
from coach.plugins.wellness.food.own import own_figures, own_in, own_weighed
from coach.plugins.wellness.food.search import match
from coach.plugins.wellness.food.table import Food, food_with_id
from coach.plugins.wellness.records.entries import NUTRIENTS
from coach.plugins.wellness.records.recipes import NONE, OWN, Own, id_in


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


def looked_up(name: str, amount: str = "", own: Own = NONE) -> dict[str, Any] | None:
    """None unless the person's own, or else the table, plainly has the food and the amount. The name may hold that."""
    if named := own_in(name, amount, own):
        id_, amount = named
        return own_figures(f"{OWN}{id_}", own[id_], amount)
    if not amount:
        amount, name = split_amount(name)
    food = (re.search(r"\b(can|tin)s?\b", amount, re.I) and match(f"canned {name}")) or match(name)
    return figures_for(food, amount) if food else None


def picked(food_id: str, amount: str, own: Own = NONE) -> dict[str, Any]:
    """An entry's fields for a hit of a search, whether it is the person's own or the table's."""
    if id_ := id_in(food_id, own):
        return own_weighed(food_id, own[id_], amount)
    return weighed(row_of(food_id), amount)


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
