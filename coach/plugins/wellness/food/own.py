"""Finds a person's own recipes and foods, and works out the figures for an amount of one."""

from collections.abc import Mapping
from typing import Any

from coach.kit.basics import InputError
from coach.plugins.wellness.food.amounts import GRAMS, millilitres, names_it, read_amount, split_amount, weigh
from coach.plugins.wellness.food.search import LONGEST_QUERY, match
from coach.plugins.wellness.records.entries import NUTRIENTS, Entry, entry
from coach.plugins.wellness.records.recipes import Own, Recipe, id_called, words_of

_ONE_OF_IT = ("", "serving", "piece", "medium")
_SERVED_AS = (
    "bowl", "plate", "plateful", "glass", "mug", "slice", "square", "wedge", "bar", "can", "bottle", "container",
    "packet", "pack", "bag", "sachet", "scoop",
)  # fmt: skip
_ON_LABELS = ("ml", "cl", "dl", "l", "fl oz")
_MOST_SERVINGS = 200


def own_in(name: str, amount: str, own: Own) -> tuple[int, str] | None:
    """The id that is named, and its amount. The name may hold the amount, or only look so, as "3 bean stew" does."""
    if not own:
        return None
    if id_ := id_called(name, own):
        return id_, amount
    within, bare = split_amount(name)
    id_ = id_called(bare, own)
    return (id_, amount or within) if id_ else None


def own_like(query: str, own: Own) -> list[int]:
    """Those whose name has every word of the query, which may be half typed. The closest come first."""
    query = query[:LONGEST_QUERY]
    asked, exact = words_of(query), id_called(query, own)

    def fits(name: str) -> bool:
        words = (*words_of(name), *name.casefold().split())
        return bool(asked) and all(any(word.startswith(part) for word in words) for part in asked)

    found = [id_ for id_, recipe in own.items() if id_ == exact or fits(recipe.name)]
    return sorted(found, key=lambda id_: (id_ != exact, len(own[id_].name)))


def share_of(recipe: Recipe, amount: str) -> float | None:
    """How many times the amount holds the one that the figures are for. None if there is no telling."""
    if not amount.strip():
        return 1
    (count, unit), (size, own_unit) = (_measure(text, recipe.name) for text in (amount, recipe.amount))
    is_counted = own_unit not in ("g", "ml")
    if not (count and size):
        return 1 if amount == recipe.amount else None
    if unit == own_unit or (is_counted and unit in _ONE_OF_IT) or (own_unit in _ONE_OF_IT and unit in _SERVED_AS):
        return count / size
    if unit == "serving" or (own_unit == "ml" and recipe.grams and unit in (*_ONE_OF_IT, *_SERVED_AS)):
        return count
    weight = size if own_unit == "g" else recipe.weight
    if unit == "g" and weight:
        return count / weight
    row = None if recipe.ingredients else match(recipe.name)  # It may know what a slice of such a food weighs.
    asked, listed = (weigh(row, text) if row else None for text in (amount, recipe.amount))
    weight = weight or (listed.grams if listed else None)
    if asked and weight:
        return asked.grams / weight
    # A drink's label gives 100 ml where another gives 100 g.
    return count / weight if weight and read_amount(amount)[1] in _ON_LABELS else None


def own_figures(food_id: str, recipe: Recipe, amount: str) -> dict[str, Any] | None:
    """An entry's fields, or None if the amount cannot be measured. They are a copy, which no later edit reaches."""
    amount = amount.strip()[:80] or recipe.amount
    share = share_of(recipe, amount)
    if not share or share > _MOST_SERVINGS:
        return None
    size, unit = _measure(recipe.amount, recipe.name)
    weight = size if unit == "g" else recipe.weight
    serving_g = weight / size if weight and size and unit not in ("g", "ml") else weight
    fields = dict.fromkeys(NUTRIENTS) | scaled(recipe.figures, share)
    fields |= {"grams": weight and round(weight * share, 1), "serving_g": serving_g and round(serving_g, 2)}
    named = {"name": recipe.name, "food_id": food_id, "match": f"{recipe.name} (your own), {amount}", "amount": amount}
    found: dict[str, Any] = {**fields, **named, "estimated": recipe.estimated}
    try:
        entry(kind="food", date=recipe.date, **found)
    except InputError:  # More than anybody eats, or too little to weigh.
        return None
    return found


def own_weighed(food_id: str, recipe: Recipe, amount: str) -> dict[str, Any]:
    if found := own_figures(food_id, recipe, amount):
        return found
    grams = ", or grams" if recipe.weight else ""
    raise InputError(f"“{amount[:40]}” of {recipe.name} cannot be measured. Give one such as “{recipe.amount}”{grams}.")


def own_resized(eaten: Entry, amount: str) -> Entry:
    """By the entry's own figures, since the recipe may have changed or gone."""
    name, before, figures, grams = eaten.name or "Food", eaten.amount or "1 serving", figures_in(eaten), eaten.grams
    old_unit, new_unit = (_measure(text, name)[1] for text in (before, amount))
    if grams and eaten.serving_g and old_unit != new_unit:
        before, figures, grams = "1 serving", scaled(figures, eaten.serving_g / grams, 3), eaten.serving_g
    as_it_was = Recipe.model_construct(
        kind="recipe", name=name, date=eaten.date, amount=before, figures=figures, grams=grams
    )
    found = own_weighed(eaten.food_id or "", as_it_was, amount or "1 serving")
    kept = {"estimated": eaten.estimated, "serving_g": eaten.serving_g, "match": eaten.match and found["match"]}
    return eaten.changed(**found | kept)


def figures_in(eaten: Entry) -> dict[str, float]:
    return eaten.model_dump(include=set(NUTRIENTS), exclude_none=True)


def scaled(figures: Mapping[str, float], times: float, digits: int = 1) -> dict[str, float]:
    return {name: round(value * times, digits) for name, value in figures.items()}


def _measure(amount: str, name: str) -> tuple[float, str]:
    """In grams, in millilitres, or as a count of something."""
    count, unit = read_amount(amount[:80])
    if unit in GRAMS:
        return count * GRAMS[unit], "g"
    if unit in millilitres() and unit not in _SERVED_AS:
        return count * millilitres()[unit], "ml"
    return count, "" if names_it(unit, name) and unit not in _SERVED_AS else unit
