"""A person's own recipes and foods, and how a text names one."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from coach.kit.basics import without_accents
from coach.plugins.wellness.records.entries import Entry
from coach.plugins.wellness.records.named import Named

OWN = "own:"
"""How the `food_id` of an entry starts, if its figures came from one of these. Its id follows."""
MOST_INGREDIENTS = 60
LONGEST_CONTENTS = 4_000
WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*|&")

Figures = dict[str, Annotated[float, Field(ge=0)]]
"""By the names of an entry's nutrients. One that is unknown is left out."""

_ARTICLES = ("my", "our", "your", "the")
_SAID_OF_IT = ("a", "an", "some", "own", "usual", "leftover", "homemade")


class Ingredient(BaseModel):
    """With its figures as they were when the recipe was saved."""

    model_config = Named.model_config

    name: str = Field(min_length=1, max_length=200)
    amount: str = Field(default="", max_length=80)
    figures: Figures = {}
    grams: float | None = Field(default=None, gt=0)
    match: str = ""
    food_id: str = ""
    estimated: bool = False
    contents: str = ""
    """What it held, if it is another of the person's own. That may since have been deleted."""

    @property
    def line(self) -> str:
        return " ".join(f"{self.amount} {self.name}".split())


class Recipe(Named):
    """With no ingredients, it is a single food that was typed or scanned."""

    kind: Literal["recipe"]
    amount: str = Field(default="1 serving", min_length=1, max_length=80)
    """What the figures are for."""
    figures: Figures = Field(default={})
    grams: float | None = Field(default=None, gt=0, le=5_000)
    """What that amount weighs, if the person or a label has said."""
    estimated: bool = False
    servings: float = Field(default=1, ge=0.25, le=200)
    ingredients: tuple[Ingredient, ...] = Field(default=(), max_length=MOST_INGREDIENTS)
    contents: str = Field(default="", max_length=LONGEST_CONTENTS)
    """A food's ingredients and allergens, as on its label."""

    @property
    def noun(self) -> str:
        return "recipe" if self.ingredients else "food"

    @property
    def weight(self) -> float | None:
        """Of `amount`. The ingredients give one only if none with energy is unweighed."""
        counted = [part for part in self.ingredients if not part.figures or any(part.figures.values())]
        if self.grams or not all(part.grams for part in counted):
            return self.grams
        return sum(part.grams or 0 for part in self.ingredients) / self.servings or None

    @property
    def lacking(self) -> list[str]:
        return [part.line for part in self.ingredients if not part.figures]


Own = Mapping[int, Recipe]
"""A person's recipes and foods, by id."""
NONE: Own = MappingProxyType({})


def is_own(entry: Entry) -> bool:
    return (entry.food_id or "").startswith(OWN)


def id_in(food_id: str | None, own: Own) -> int | None:
    return next((id_ for id_ in own if food_id == f"{OWN}{id_}"), None)


def id_called(name: str, own: Own) -> int | None:
    """The one with that whole name. To share a word is not enough: chilli flakes are no Sunday chilli."""
    exact = next((id_ for id_, recipe in own.items() if recipe.is_called(name)), None)
    words, ids = words_of(name), {words_of(recipe.name): id_ for id_, recipe in own.items()}
    lead = words_of(" ".join((*_SAID_OF_IT, *_ARTICLES)))
    while words and words not in ids and words[0] in lead:
        words = words[1:]
    return exact or (ids.get(words) if words else None)


def named_in(text: str, own: Own) -> Iterator[tuple[int, int, int]]:
    """Each id that the text names, with the start and end of its name there. The longest name wins."""
    ids = {words_of(recipe.name): id_ for id_, recipe in own.items()}
    sizes = sorted(set(map(len, ids)) - {0}, reverse=True)
    found = list(WORD.finditer(text)) if ids else []
    stems, at = tuple(_stem(word[0]) for word in found), 0
    while at < len(stems):
        size = next((size for size in sizes if at + size <= len(stems) and stems[at : at + size] in ids), 0)
        if size:
            yield ids[stems[at : at + size]], found[at].start(), found[at + size - 1].end()
        at += size or 1


def contents_of(id_: int, own: Own) -> str:
    """The text to check for allergens and diet. A recipe goes by its ingredients, whatever it is called."""
    parts: list[str] = []
    reached = [id_]
    for current in reached:  # It grows by the recipes within, each once.
        recipe = own[current]
        parts += [] if recipe.ingredients else [recipe.name, recipe.contents]
        for part in recipe.ingredients:
            inner = id_in(part.food_id, own) or id_called(part.name, own)
            if inner is None or inner in reached:
                parts += [part.name, part.contents]
            else:
                reached.append(inner)
    return ", ".join(dict.fromkeys(filter(None, parts)))


@lru_cache(maxsize=4_096)
def words_of(name: str) -> tuple[str, ...]:
    words = WORD.findall(name)
    if len(words) > 1 and words[0].casefold() in _ARTICLES:
        words = words[1:]
    return tuple(map(_stem, words))


def _stem(word: str) -> str:
    """The same for chilli, chili and chillies, or for Mum's and mums."""
    word = re.sub("['’]", "", without_accents(word).casefold()).replace("&", "and").replace("ll", "l")
    word = re.sub("(?<=..)(?:(?<=o)es|(?<=[cs]h)es|(?<=[^s])s)$", "", word)
    return re.sub("(?<=..)(?:ie|y)$", "i", word)
