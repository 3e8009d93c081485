"""Figures and household portions for everyday foods, read from foods.tsv."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from coach.plugins.wellness.records.entries import NUTRIENTS

PRODUCT = "off:"
"""How the id of a product from Open Food Facts starts."""
_SOURCES = {"fndds": "USDA", "ndb": "USDA", "cofid": "CoFID", "label": "a typical label"}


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

    @property
    def is_packaged(self) -> bool:
        return self.id.startswith(PRODUCT)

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
    if id_ not in _rows():
        return None
    name, *values, listed, generic = [*_rows()[id_].split("\t"), *[""] * 7][:8]
    figures = {key: float(value) for key, value in zip(NUTRIENTS, values, strict=True) if value}
    weights = re.findall("([^;]+)([=~])([^;]+)", listed)
    portions = tuple(Portion(portion, float(grams), assumed=sign == "~") for portion, sign, grams in weights)
    return Food(id_, name, figures, portions, int(generic or 0))
