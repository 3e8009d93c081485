"""The shopping list for a plan's meals."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction

from coach.plugins.wellness.food.amounts import split_amount
from coach.plugins.wellness.plan.items import Item
from coach.plugins.wellness.progress.series import lift_key as singular

_AMOUNT = re.compile(r"(\d{1,5}(?:\.\d{1,3})?|\d/[1-9]|½|an?|one|half(?: an?)?)(?:\b|(?<=[\d½])) ?([a-z ]*)")
_WORDS = {"a": "1", "an": "1", "one": "1", "½": "1/2"}
_THOUSANDS = {"kg": "g", "l": "ml"}


def shopping_list(meals: Iterable[Item]) -> list[tuple[str, str]]:
    """Each food once, with its amounts. Those in the same unit are added up."""
    names: dict[str, str] = {}
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    others: dict[str, Counter[str]] = defaultdict(Counter)
    for amount, name in (split_amount(food) for meal in meals for food in meal.foods):
        names.setdefault(key := singular(name), name[:1].upper() + name[1:])
        if found := _AMOUNT.fullmatch(amount.lower()):
            number = Fraction("1/2" if found[1].startswith("half") else _WORDS.get(found[1], found[1]))
            unit = singular(found[2])
            totals[key][_THOUSANDS.get(unit, unit)] += round(number * (1000 if unit in _THOUSANDS else 1) * 100)
        elif amount:
            others[key][amount] += 1
    return [(name, _amounts(totals[key], others[key])) for key, name in sorted(names.items())]


def _amounts(hundredths: Counter[str], others: Counter[str]) -> str:
    def words(unit: str, number: float) -> str:
        times = "× " * (unit not in ("", "g", "ml", "oz", "lb", "tsp", "tbsp"))
        return f"{number:,g} {times}{unit}".strip()

    added = [words(unit, total / 100) for unit, total in hundredths.items()]
    return " + ".join([*added, *(f"{times} × " * (times > 1) + amount for amount, times in others.items())])
