"""Reads which diets a profile names, and finds what in a text goes against them."""

import re
from typing import Any

from coach.plugins.wellness.data import table
from coach.plugins.wellness.safety.mentions import found_in, plain, words

_NOT_HELD = (
    r"\b(?:not|non|no longer|never|ex|former(?:ly)?|was|used to be|(?:try|trying|go|going|thinking of)(?: to \w+)?)"
    r"[ -](?:an? |strictly |fully )?$"
)


def diets_in(diet: str) -> list[str]:
    """Those of the table that a person's own words name. "Pesco-vegetarian" is not also vegetarian."""
    text, found = plain(diet), []
    for name, rules in reversed(table("safety/diets")["diets"].items()):
        pattern = words(rules["said"])
        if any(not re.search(_NOT_HELD, text[: each.start()]) for each in pattern.finditer(text)):
            found.append(name)
        text = pattern.sub("|", text)
    return found[::-1]


def breaches(diet: str, text: str) -> tuple[list[str], list[str]]:
    """In plain `text`: the foods that the diet leaves out, and the dishes that often hold one."""
    rules = table("safety/diets")["diets"][diet]
    for marks, fits in table("safety/diets")["stand_ins"].items():
        if diet in fits:
            text = re.sub(
                rf"\b(?:{marks}) (?!(?:and|or|with)\b)\W?\w+(?:'s pie| (?:mince|sausages?|burgers?))?", "|", text
            )
    foods = [food for name in rules["avoids"] for food in found_in(text, _group(name))[0]]
    dishes = [dish for name in rules["hidden_in"] for dish in found_in(text, _group(name))[1]]
    if apart := rules.get("apart"):
        for dish in re.split(r"\n(?!with )|[.;]", text):
            one, other = (found_in(dish, _group(name))[0] for name in apart)
            foods += [f"{one[0]} with {other[0]}"] if one and other else []
    return list(dict.fromkeys(foods)), [dish for dish in dict.fromkeys(dishes) if dish not in foods]


def _group(name: str) -> Any:
    return table("safety/diets")["groups"].get(name) or table("safety/allergens")[name]
