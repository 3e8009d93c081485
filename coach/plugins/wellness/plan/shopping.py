"""The shopping list for a plan's meals."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from coach.plugins.wellness.food.amounts import SIZE, read_amount, split_amount
from coach.plugins.wellness.food.own import own_in, share_of
from coach.plugins.wellness.food.words import singular
from coach.plugins.wellness.plan.entries import lines_of
from coach.plugins.wellness.records.items import Item
from coach.plugins.wellness.records.recipes import NONE, Own

_PREPARATION = re.compile(
    # "Salt, to taste"
    r"(?<=\w),? \(?(?:optional|to taste|to serve)\)?$"
    # "Onion, finely chopped"
    r"|(?<=\w), (?:\w+ly )?(?:chopped|diced|sliced|minced|grated|crushed|peeled|cubed|halved|drained|cut)\b.*"
)
_DEEPEST = 2
"""A sauce within a recipe is opened, and a stock within that sauce is listed by name."""
_THOUSANDS = {"kg": "g", "l": "ml"}
_MEASURED = ("g", "ml", "oz", "fl oz", "lb", "tsp", "tbsp")
_DIVISIBLE = ("cup", "handful", "serving")
"""Any other thing that is counted is bought whole."""

Amounts = dict[str, float]
"""By unit."""


@dataclass
class ToBuy:
    name: str
    needed: Amounts = field(default_factory=dict)
    bought: Amounts = field(default_factory=dict)
    lines: list[tuple[int, str]] = field(default_factory=list)
    """The meals that need it, each with its own words for it."""
    ticked: int = 0

    @property
    def done(self) -> bool:
        return self.ticked == len(self.lines) or bool(self.bought and not self._left)

    @property
    def amount(self) -> str:
        """What is still to buy or, once it is all bought, all of it."""
        if self.done or not self.bought:
            return _in_words(_whole(self.needed))
        return f"{_in_words(self._left)} more ({_in_words(_whole(self.bought))} bought)"

    @property
    def _left(self) -> Amounts:
        bought = _whole(self.bought)
        left = {unit: round(number - bought.get(unit, 0), 2) for unit, number in _whole(self.needed).items()}
        return {unit: number for unit, number in left.items() if number > 0}


def shopping_list(meals: Mapping[int, Item], own: Own = NONE) -> list[ToBuy]:
    """Each food once, with its amounts. Those in the same unit are added up."""
    found: dict[str, ToBuy] = {}
    for id_, meal in meals.items():
        for line, name, amounts in needs_of(meal, own):
            key = " ".join(map(_stem, re.findall(r"\w+", name.casefold())))
            food = found.setdefault(key, ToBuy(name[:1].upper() + name[1:]))
            food.lines.append((id_, line))
            food.needed = _sum(food.needed, amounts)
            if line in meal.bought:
                food.bought = _sum(food.bought, amounts)
                food.ticked += 1
    return [food for _, food in sorted(found.items())]


def needs_of(meal: Item, own: Own) -> Iterator[tuple[str, str, Amounts]]:
    """Each thing to buy: the words by which the meal holds its tick, its name and its amounts."""
    for line in lines_of(meal, own):
        for food, times in _opened(line, 1, own, _DEEPEST):
            name, amounts = _read(food)
            scaled = {unit: number * times for unit, number in amounts.items()}
            yield line if food == line else f"{line}: {food}", name, scaled


def _opened(line: str, times: float, own: Own, depth: int) -> Iterator[tuple[str, float]]:
    """A recipe as its ingredients, each with the part of it that is needed. Any other line stays as it is."""
    id_, amount = own_in(line, "", own) or (0, "")
    servings = share_of(own[id_], amount) if id_ and depth and own[id_].ingredients else None
    if not servings:
        yield line, times
        return
    others = {other: recipe for other, recipe in own.items() if other != id_}
    for part in own[id_].ingredients:
        yield from _opened(part.line, times * servings / own[id_].servings, others, depth - 1)


def _read(line: str) -> tuple[str, dict[str, float]]:
    amount, name = split_amount(_PREPARATION.sub("", line))
    if cloves := re.fullmatch(r"(?i)(garlic) (cloves?)", name):
        amount, name = f"{amount} {cloves[2]}", cloves[1]
    counted, _, size = amount.partition("(")
    number, unit = read_amount(counted)
    if not number:  # An amount that cannot be read stays as it was written.
        return line, {}
    if size:
        each, measure = read_amount(size.removesuffix(")").removesuffix(" each"))
        unit = f"{unit} ({each:g} {measure})"
    if unit in _THOUSANDS:
        number, unit = number * 1000, _THOUSANDS[unit]
    return name, {unit: number} if amount else {}


def _stem(word: str) -> str:
    """The same for chilli and chillies, or leaf and leaves."""
    return re.sub(r"(?<=...)[iy]$", "", re.sub(r"(?<=[aol])ve$", "f", singular(word)))


def _sum(one: Amounts, other: Amounts) -> Amounts:
    return {unit: one.get(unit, 0) + other.get(unit, 0) for unit in one | other}


def _whole(amounts: Amounts) -> Amounts:
    exact = (*_MEASURED, *_DIVISIBLE)
    return {unit: round(n, 2) if unit in exact else math.ceil(round(n, 2)) for unit, n in amounts.items()}


def _in_words(amounts: Amounts) -> str:
    return " + ".join(
        f"{number:,g} {_plural(unit) if number > 1 else unit}".strip() for unit, number in amounts.items()
    )


def _plural(unit: str) -> str:
    noun, space, size = unit.partition(" (")
    if not noun or noun in _MEASURED or re.fullmatch(SIZE, noun):
        return unit
    plural = re.sub(r"(?<=ch|sh|ss)s$|(?<=x)s$", "es", re.sub(r"fs$", "ves", f"{noun}s"))
    return f"{plural}{space}{size}"
