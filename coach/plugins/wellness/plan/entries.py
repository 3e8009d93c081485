"""What the journal gets for an item that was done as planned."""

import datetime as dt
from collections.abc import Iterable, Mapping
from typing import Any

from coach.plugins.wellness.food.amounts import split_amount
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.food.own import own_in
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.items import Item, wording
from coach.plugins.wellness.records.recipes import NONE, Own, contents_of, named_in


def as_entries(id_: int, item: Item, now: dt.date, own: Own = NONE) -> list[Entry]:
    """One that was done early is logged for today."""
    both: dict[str, Any] = {"date": min(item.date, now), "planned": id_}
    if item.kind == "meal":
        return [Entry(kind="food", meal=item.meal, **both | food) for food in _foods(item, own)]
    if item.kind in ("cardio", "strength") and item.minutes:
        unsaid = item.kind == "strength" and "strength" not in item.title.lower()
        name = f"Strength: {item.title}" if unsaid else item.title
        return [Entry(kind="activity", name=name, duration_s=item.minutes * 60, **both)]
    return []


def lines_of(meal: Item, own: Own) -> tuple[str, ...]:
    """Its foods. One that lists none may be called after one of the person's own."""
    return meal.foods or ((meal.title,) if own_in(meal.title, "", own) else ())


def checked_text(items: Iterable[Item], own: Own) -> str:
    """The text to check for cautions, in which the person's own recipes stand for what is in them."""

    def spelt_out(text: str) -> str:
        if whole := own_in(text, "", own):
            return contents_of(whole[0], own)
        return ", ".join([text, *(contents_of(id_, own) for id_, _, _ in named_in(text, own))])

    def opened(meal: Item) -> Item:
        texts = {"title": spelt_out(meal.title), "details": spelt_out(meal.details)}
        return meal.model_copy(update={**texts, "foods": tuple(map(spelt_out, meal.foods))})

    return wording(opened(item) if item.kind == "meal" else item for item in items)


def found_and_lacking(meal: Item, own: Own = NONE) -> tuple[list[dict[str, Any]], list[str]]:
    """The fields of the foods that are the person's own or in the table, and the lines of the others."""
    if meal.kcal and not lines_of(meal, own):  # The table's one portion of "Pizza" is a slice.
        return [], [meal.title]
    found, lacking = [], []
    for line in meal.foods or [meal.title]:
        amount, name = split_amount(line) if meal.foods else ("", line)
        if figures := looked_up(line, own=own) if own_in(line, "", own) else looked_up(name, amount):
            found.append({"name": name} | figures)
        else:
            lacking.append(line)
    return found, lacking


def rest_of_estimate(meal: Item, found: Iterable[Mapping[str, Any]]) -> float:
    return (meal.kcal or 0) - float(sum(food["energy_kcal"] or 0 for food in found))


def _foods(meal: Item, own: Own) -> list[dict[str, Any]]:
    """What the table lacks gets what is left of the estimate for the whole meal, if there is one."""
    found, lacking = found_and_lacking(meal, own)
    kcal = rest_of_estimate(meal, found)
    if not lacking or kcal <= 0:
        return found + [{"name": name, "amount": amount[:80] or None} for amount, name in map(split_amount, lacking)]
    protein = meal.protein_g and max(0, round(meal.protein_g - sum(food["protein_g"] or 0 for food in found), 1))
    rest = {"name": ", ".join(lacking)[:200], "energy_kcal": round(kcal, 1), "protein_g": protein, "estimated": True}
    return [*found, rest]
