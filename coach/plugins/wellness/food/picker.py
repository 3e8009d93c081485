"""What the Journal tab offers for adding a food with no model: hits of the table, and the meal of the hour."""

import re
from dataclasses import dataclass, replace

from coach.kit.basics import local_hour
from coach.plugins.wellness.food.amounts import split_amount
from coach.plugins.wellness.food.own import own_in, own_like
from coach.plugins.wellness.food.products import Product
from coach.plugins.wellness.food.search import match, search
from coach.plugins.wellness.food.table import Food
from coach.plugins.wellness.food.tool import in_words, per_100g
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import NONE, OWN, Own
from coach.plugins.wellness.safety.cautions import cautions
from coach.plugins.wellness.safety.recipes import cautions_for, in_brief

_MOST_OWN = 6
_MEALS_UNTIL = {"breakfast": 11, "lunch": 15, "dinner": 22}


@dataclass(frozen=True)
class Hit:
    food: Food
    figures: str
    amount: str
    per: str = "100 g"
    """What the figures are for."""
    caution: str = ""
    barcode: str = ""


def first_and_rest(typed: str, own: Own = NONE) -> tuple[str, str]:
    """Of a list such as "2 eggs, toast". One food with a comma in its name, such as "rice, cooked", has no rest."""

    def is_a_food(text: str) -> bool:
        return bool(own_in(text, "", own) or match(split_amount(text)[1]))

    parts = [part.strip() for part in re.split(r",(?!\d)|(?<!\d),", typed) if part.strip()]
    if len(parts) < 2 or is_a_food(typed) or not any(map(is_a_food, parts[1:])):
        return typed, ""
    return parts[0], ", ".join(parts[1:])


def hits(typed: str, profile: Profile, own: Own = NONE) -> list[Hit]:
    """The person's own, and then the table's. What is typed may hold an amount, as "2 eggs" does.

    The row that it plainly names is offered in those words.
    """
    amount, name = split_amount(typed)
    amounts = dict.fromkeys(own_like(typed, own), "")  # "3 bean stew" only looks as if it had one.
    amounts |= {id_: amount for id_ in own_like(name, own) if id_ not in amounts}
    found = [_own_hit(id_, own, amounts[id_], profile) for id_ in list(amounts)[:_MOST_OWN]]
    meant = match(name)
    for food in search(name, 6):
        origin = f"{food.name} ({food.source})" if food == meant else food.source
        figures = f"{per_100g(food, hide_calories=profile.hide_calories)} · {origin}"
        named = replace(food, name=name[0].upper() + name[1:]) if food == meant else food
        caution = in_brief(cautions(named.name, profile))
        found.append(Hit(named, figures, amount or usual_amount(food), caution=caution))
    return found


def product_hit(code: str, found: Product, profile: Profile) -> Hit:
    food = found.food
    figures = per_100g(food, hide_calories=profile.hide_calories) or "no figures"
    if food.portions:
        figures += f" · a serving is {food.portions[0].grams:g} {food.unit}"
    caution = f"{in_brief(cautions(found.contents, profile))} {found.doubt_for(profile)}".strip()
    return Hit(food, figures, usual_amount(food), f"100 {food.unit}", caution, code)


def _own_hit(id_: int, own: Own, amount: str, profile: Profile) -> Hit:
    recipe, caution = own[id_], in_brief(cautions_for([id_], own, profile))
    figures = in_words(recipe.figures, profile, estimated=recipe.estimated)
    food = Food(f"{OWN}{id_}", recipe.name, {}, ())
    per = recipe.amount.removeprefix("1 ")
    return Hit(food, f"{figures} · your {recipe.noun}", amount or recipe.amount, per, caution)


def usual_amount(food: Food) -> str:
    return f"1 {food.portions[0].name}" if food.portions else f"100 {food.unit}"


def meal_now(profile: Profile) -> str:
    """The meal that is next at this hour, or nothing late at night."""
    hour = local_hour(profile.time_zone)
    return next((meal for meal, until in _MEALS_UNTIL.items() if 4 <= hour < until), "")
