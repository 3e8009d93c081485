"""The `save_recipe` tool."""

import asyncio
from typing import Annotated

from pydantic import BaseModel, Field

from coach.engine import Result, Turn
from coach.kit.basics import literal
from coach.kit.models import paragraphs
from coach.plugins.wellness.food.amounts import split_amount
from coach.plugins.wellness.food.tool import in_words, recipe_in_words
from coach.plugins.wellness.person import Person, change_records, day_sent, entries_for_model, recipes_for_model
from coach.plugins.wellness.receipts import NOT_REMEMBERED, show_receipt
from coach.plugins.wellness.recipes.writing import AS_COOKED, as_ingredients, checked, recipe_of
from coach.plugins.wellness.records.profile import Profile
from coach.plugins.wellness.records.recipes import MOST_INGREDIENTS, Ingredient, Recipe
from coach.plugins.wellness.safety.warnings import show_recipe_cautions


class Written(BaseModel):
    name: str = Field(description="One plain food in English. Say if dry or raw")
    amount: str
    kcal: float | None = Field(default=None, ge=0, le=20_000, description="Your estimate. The table's figure wins")
    protein_g: float | None = Field(default=None, ge=0, le=1_000)


async def save_recipe(
    turn: Turn,
    name: str,
    servings: float,
    ingredients: Annotated[list[Written], Field(min_length=1, max_length=MOST_INGREDIENTS)],
) -> Result:
    """Save a recipe or a meal when they ask, with the amounts for all its servings. It replaces one of that name, and
    logs nothing. Log or plan it by its name: 2 servings.
    """
    person = turn.state(Person)
    if not person.remembered:
        return NOT_REMEMBERED
    heard, now = recipes_for_model(turn), day_sent(turn)
    eaten = entries_for_model(turn, await person.records.entries(now, now, ["food"]))
    known = [part for old in heard.values() if old.is_called(name) for part in old.ingredients]
    known += as_ingredients(reversed(eaten.values()))
    written = list(map(_ingredient, ingredients))
    recipe = await asyncio.to_thread(recipe_of, name, servings, written, person.recipes, known, now)
    change = (await change_records(turn, lambda draft: draft.keep(recipe))).change
    if not change:
        person.already_saved.add("recipes")
        return Result("It is already saved just so.", "Left the recipe as it is")
    (row,) = change.reusables
    folds = [{"title": "The ingredients", "text": _ingredients(recipe, person.profile)}]
    show_receipt(turn, _receipt(recipe, person.profile, replaces=bool(row.before)), change, folds=folds)
    show_recipe_cautions(turn, [row.key])
    return Result(_for_the_member(recipe, person.profile), "Saved the recipe")


def _ingredient(said: Written) -> Ingredient:
    amount, name = (said.amount, said.name) if said.amount.strip() else split_amount(said.name)
    estimate = {"energy_kcal": said.kcal, "protein_g": said.protein_g or None} if said.kcal else {}
    figures = {nutrient: value for nutrient, value in estimate.items() if value}
    return checked(Ingredient, name=name, amount=amount, figures=figures, estimated=bool(figures))


def _receipt(recipe: Recipe, profile: Profile, *, replaces: bool) -> str:
    lacking = ", ".join(map(literal, recipe.lacking))
    return paragraphs(
        "**Saved to your recipes**",
        f"{literal(recipe.name)}, serves {recipe.servings:g}. {recipe_in_words(recipe, profile)}.",
        lacking and f"No figures for {lacking}, so that counts as nothing.",
        "This replaces the one of that name. What you logged before stays as it was." if replaces else "",
    )


def _ingredients(recipe: Recipe, profile: Profile) -> str:
    lines = []
    for part in recipe.ingredients:
        figures = in_words(part.figures, profile, estimated=part.estimated)
        lines.append(f"- {literal(part.line)}: {figures}" + (f"\n  *{literal(part.match)}*" if part.match else ""))
    return "\n".join(lines)


def _for_the_member(recipe: Recipe, profile: Profile) -> str:
    cooked = "; ".join(part.line for part in recipe.ingredients if part.match.endswith(AS_COOKED))
    mend = "a plainer name and grams" if profile.hide_calories else "grams, or with your kcal and protein_g"
    return paragraphs(
        f"Saved. They see a receipt, so do not repeat it. {recipe_in_words(recipe, profile)}.",
        f"No figures for {'; '.join(recipe.lacking)}. Save it again with {mend}." if recipe.lacking else "",
        cooked and f"Taken as cooked: {cooked}. If that was weighed dry, save it again and say so.",
    )
