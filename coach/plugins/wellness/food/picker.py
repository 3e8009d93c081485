"""What the Journal tab offers for adding a food with no model: hits of the table, and the meal of the hour."""

from dataclasses import dataclass, replace

from coach.kit.basics import local_hour
from coach.plugins.wellness.food.amounts import split_amount
from coach.plugins.wellness.food.search import match, search
from coach.plugins.wellness.food.table import Food
from coach.plugins.wellness.food.tool import per_100g
from coach.plugins.wellness.records.profile import Profile

_MEALS_UNTIL = {"breakfast": 11, "lunch": 15, "dinner": 22}


@dataclass(frozen=True)
class Hit:
    food: Food
    figures: str
    amount: str


def hits(typed: str, profile: Profile) -> list[Hit]:
    """What is typed may hold an amount, as "2 eggs" does. The row that it plainly names is offered in those words."""
    amount, name = split_amount(typed)
    found, meant = [], match(name)
    for food in search(name, 6):
        origin = f"{food.name} ({food.source})" if food == meant else food.source
        figures = f"{per_100g(food, hide_calories=profile.hide_calories)} · {origin}"
        named = replace(food, name=name[0].upper() + name[1:]) if food == meant else food
        found.append(Hit(named, figures, amount or usual_amount(food)))
    return found


def usual_amount(food: Food) -> str:
    return f"1 {food.portions[0].name}" if food.portions else "100 g"


def meal_now(profile: Profile) -> str:
    """The meal that is next at this hour, or nothing late at night."""
    hour = local_hour(profile.time_zone)
    return next((meal for meal, until in _MEALS_UNTIL.items() if 4 <= hour < until), "")
