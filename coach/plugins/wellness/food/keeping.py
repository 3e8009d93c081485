"""Keeps a food that the person has typed or scanned, so that its name is enough the next time."""

import datetime as dt
from collections.abc import Mapping
from contextlib import suppress

from pydantic import ValidationError

from coach.plugins.wellness.food.amounts import split_amount
from coach.plugins.wellness.food.own import figures_in, scaled
from coach.plugins.wellness.food.table import Food
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import NUTRIENTS
from coach.plugins.wellness.records.recipes import LONGEST_CONTENTS, Recipe


def keep_typed(draft: Draft, form: Mapping[str, str]) -> None:
    """Keep the food that this draft has added or corrected, if the form gave it figures."""
    if all(form.get(name, "") in ("", form.get(f"shown_{name}")) for name in NUTRIENTS):
        return
    for eaten in [row.after for row in draft.change.entries if row.after and row.after.kind == "food"]:
        if eaten.food_id or not eaten.name or "total" in eaten.name.casefold().split():  # A day's total is no food.
            continue
        amount, name = (eaten.amount, eaten.name) if eaten.amount else split_amount(eaten.name)
        typed = {"name": name, "amount": amount or "1 serving", "figures": figures_in(eaten)}
        with suppress(ValidationError):  # A sentence for a name. The entry stands.
            draft.keep_food(Recipe(kind="recipe", date=draft.today, estimated=eaten.estimated, **typed))


def from_label(food: Food, contents: str, day: dt.date) -> list[Recipe]:
    """A product as one of the person's own, or nothing if it has no figures or an impossible one."""
    if not food.per_100g:
        return []
    serving_g = food.portions[0].grams if food.portions else None
    amount = "1 serving" if serving_g and food.unit == "g" else f"{serving_g or 100:g} {food.unit}"
    try:
        kept = Recipe(
            kind="recipe",
            name=food.name[:120],
            date=day,
            amount=amount,
            grams=serving_g,
            figures=scaled(food.per_100g, (serving_g or 100) / 100, 3),
            contents=" ".join(contents.replace("\n\n", ", ").split())[:LONGEST_CONTENTS],
        )
    except ValidationError:
        return []
    return [kept]
