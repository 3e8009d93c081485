"""Figures and household portions for everyday foods, read from foods.tsv."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from coach.plugins.wellness.data import table
from coach.plugins.wellness.records.entries import NUTRIENTS

PRODUCT = "off:"
"""How the id of a product from Open Food Facts starts."""
BY_VOLUME = "/ml"
"""How it ends, if the label's figures are for 100 ml. A millilitre then stands wherever others have a gram."""
DISH = "dish:"
"""How the id of several rows together starts. Its parts follow, joined by plus signs."""
MOST_PARTS = 6
_SOURCES = {"fndds": "USDA", "ndb": "USDA", "cofid": "CoFID", "label": "a typical label", "dish": "a typical recipe"}


@dataclass(frozen=True)
class Portion:
    name: str
    grams: float
    assumed: bool = False
    """The weight is ours, not the publisher's."""


@dataclass(frozen=True)
class Food:
    """The id is the source's prefix and its own code. The usual portion comes first."""

    id: str
    name: str
    per_100g: dict[str, float]
    portions: tuple[Portion, ...]
    generic: int = 0
    """2 for USDA's row for a food that is not further specified, and 1 for one that leaves something open."""
    main_share: float = 1
    """How much of its weight is what an amount measures: the cereal, in "40 g of cereal with milk"."""

    @property
    def is_drink(self) -> bool:
        return any(portion.name == "fl oz" for portion in self.portions)

    @property
    def is_packaged(self) -> bool:
        return self.id.startswith(PRODUCT)

    @property
    def unit(self) -> str:
        return "ml" if self.id.endswith(BY_VOLUME) else "g"

    @property
    def source(self) -> str:
        """Whose figures these are."""
        return "Open Food Facts" if self.is_packaged else _SOURCES.get(self.id.partition(":")[0], "the label")


def is_from_table(id_: str | None) -> bool:
    """True also of a row that only an earlier edition of the table had."""
    return (id_ or "").partition(":")[0] in _SOURCES


@cache
def _rows() -> dict[str, str]:
    """Each row stays one string until it is asked for, which takes far less memory than its cells would."""
    with Path(__file__).with_name("foods.tsv").open(encoding="utf-8") as lines:
        rows = (line.rstrip("\n").partition("\t") for line in lines if not line.startswith(("#", "id\t")))
        return {id_: row for id_, _, row in rows}


def names() -> Iterator[tuple[str, str]]:
    """Every food's id and name."""
    return ((id_, name_of(id_)) for id_ in _rows())


def name_of(id_: str) -> str:
    return _rows()[id_].partition("\t")[0]


def food_with_id(id_: str) -> Food | None:
    if id_.startswith(DISH):
        return _dish(id_)
    whole, _, cut = id_.partition("/")
    if whole in _rows() and cut in table("food/units")["cuts"]:
        return _cut(whole, cut)
    if id_ not in _rows():
        return None
    name, *values, listed, generic = [*_rows()[id_].split("\t"), *[""] * 7][:8]
    figures = {key: float(value) for key, value in zip(NUTRIENTS, values, strict=True) if value}
    weights = re.findall("([^;]+)([=~])([^;]+)", listed)
    portions = tuple(Portion(portion, float(grams), assumed=sign == "~") for portion, sign, grams in weights)
    return Food(id_, name, figures, portions, int(generic or 0))


def _cut(id_: str, cut: str) -> Food | None:
    """The row with no other pieces than these, so that three carrot sticks are never three carrots."""
    food, units = food_with_id(id_), table("food/units")
    assert food
    measures = [portion for portion in food.portions if portion.name.split()[-1] in units["not_pieces"]]
    pieces = [portion for name in units["cuts"][cut] for portion in food.portions if name in portion.name.split()]
    return replace(food, id=f"{id_}/{cut}", portions=(*measures, *pieces[:1]))


def part_name(kind: str, said: str) -> str:
    """What a dish's id calls a line of dishes.yaml."""
    return f"{kind} {said.partition(',')[0]}".replace(" ", "-")


@cache
def _dish_parts() -> dict[str, list[Any]]:
    """The lines of dishes.yaml, each as what it is called, its row's id, its grams and any portions."""
    id_of = {name: id_ for id_, name in names()}
    return {
        part_name(kind, said): [said.partition(",")[0], id_of[row], *rest]
        for kind, listed in table("food/dishes").items()
        for said, (row, *rest) in listed.items()
    }


def _dish(id_: str) -> Food | None:
    """A holder or the usual portion of a row, with what is added to it."""
    (first, *extras), listed = id_.removeprefix(DISH).split("+"), _dish_parts()
    is_holder = first.startswith("holder") and first in listed
    main = None if first.startswith(DISH) else food_with_id(listed[first][1] if is_holder else first)
    if not (main and main.portions and 0 < len(extras) < MOST_PARTS and set(extras) <= listed.keys()):
        return None
    main_grams = listed[first][2] if is_holder else main.portions[0].grams
    parts = [(main, main_grams), *((_row_of_part(extra), listed[extra][2]) for extra in extras)]
    total = sum(grams for _, grams in parts)
    figures = {
        nutrient: round(sum(food.per_100g[nutrient] * grams for food, grams in parts) / total, 1)
        for nutrient in NUTRIENTS
        if all(nutrient in food.per_100g for food, _ in parts)
    }
    share, multiples = 1.0, {"serving": 1.0, "plate": 1, "bowl": 1}
    if is_holder:
        multiples = listed[first][3]
    elif not any(extra.startswith("side") for extra in extras):
        share, multiples = main_grams / total, {portion.name: portion.grams / main_grams for portion in main.portions}
    portions = tuple(Portion(name, round(times * total, 1), assumed=True) for name, times in multiples.items())
    name = " + ".join([listed[first][0].capitalize() if is_holder else main.name, *(listed[x][0] for x in extras)])
    return Food(id_, name, figures, portions, main_share=share)


def _row_of_part(part: str) -> Food:
    food = food_with_id(_dish_parts()[part][1])
    assert food
    return food
