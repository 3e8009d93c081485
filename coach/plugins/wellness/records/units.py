"""Every unit that the app knows, with its size and the words for it."""

import re
from fractions import Fraction
from functools import cache

# By what they measure: each unit's size in the first of its group, and its other spellings.
_GROUPS = {
    "mass": {
        "kg": ("1", "kgs kilo kilos kilogram kilograms кг"),
        "g": ("0.001", "gr gm gram grams gramme grammes"),
        "mg": ("0.000001", ""),
        "oz": ("0.028349523", "ounce ounces"),
        "lb": ("0.45359237", "lbs pound pounds"),
        "st": ("6.35029318", "stone stones"),
    },
    "length": {
        "m": ("1", "metre metres meter meters"),
        "km": ("1000", "kilometre kilometres kilometer kilometers км"),
        "cm": ("0.01", ""),
        "in": ("0.0254", "inch inches"),
        "ft": ("0.3048", "feet"),
        "yd": ("0.9144", "yds yards"),
        "mi": ("1609.344", "mile miles"),
    },
    "time": {
        "s": ("1", "sec secs second seconds sek sekunden secondes segundos"),
        "ms": ("0.001", ""),
        "min": ("60", "mins minute minutes minuten minutos"),
        "h": ("3600", "hh hr hrs hour hours std stunden heures horas ч"),
    },
    "energy": {
        "kcal": ("1", "cal cals kilocalories calories calorie calorias calorieen kalorien"),
        "kj": ("1000/4184", "kilojoules"),
    },
    "volume": {
        "ml": ("1", "millilitre millilitres milliliter milliliters"),
        "cl": ("10", ""),
        "dl": ("100", ""),
        "l": ("1000", "litre litres liter liters"),
        "tsp": ("4.929", "teaspoon teaspoons"),
        "tbsp": ("14.787", "tbs tablespoon tablespoons"),
        "fl oz": ("29.5735", "floz"),
        "cup": ("236.588", "cups"),
    },
}
_UNITS = {unit: (group, *about) for group, units in _GROUPS.items() for unit, about in units.items()}

LOAD = "kg lifted"
"""The metric unit of a load. A person may count the bar in one unit and their body, which is "kg", in another."""

IMPERIAL = {"kg": "lb", "cm": "in", "km": "mi", "ml": "fl oz"}
"""What is shown in place of each metric unit, to somebody who has chosen imperial ones."""

NAMED = {word: unit for unit, (_, _, words) in _UNITS.items() for word in (unit, *words.split())}
"""The unit that each spelling stands for."""


@cache
def size_of(unit: str, within: str) -> float:
    """How many of `within` make one `unit`."""
    group, size, _ = _UNITS[NAMED[unit]]
    other_group, other_size, _ = _UNITS[within]
    if group != other_group:
        raise ValueError(f"{unit} and {within} measure different things")
    return float(Fraction(size) / Fraction(other_size))


def sizes(*units: str) -> dict[str, float]:
    """Every spelling of these units, with its size in the first of them."""
    return {word: size_of(unit, units[0]) for word, unit in NAMED.items() if unit in units}


KCAL_PER_KG = 7700
KG_PER_LB = size_of("lb", "kg")
CM_PER_INCH = size_of("in", "cm")
KM_PER_MILE = size_of("mi", "km")
LB_PER_STONE = 14

STONES = (
    r"(?<![\d.,])(\d\d?(?:[.,]\d+)?) ?st(?:ones?)?(?![a-z])"
    r"(?:\.? ?(?:and (?=\d+ ?(?:lb|pound)))?(1[0-3]|0?\d)([.,]\d+)?"
    r"(?!\d| ?(?:'|ft|foot|feet))"  # Or it is a height, as in "11 stone 5 ft 6".
    r"(?: ?(?:lbs?|pounds?)\b)?)?"
)
"""As in "11 st 13", "11st 13.5lb" and "11.5 stone"."""


def kg_of_stones(found: re.Match[str]) -> float:
    """For a match of `STONES`."""
    stones, pounds, fraction = (part.replace(",", ".") for part in found.groups(""))
    return round((float(stones) * LB_PER_STONE + float(pounds + fraction or 0)) * KG_PER_LB, 3)


def in_stones(pounds: float) -> str:
    """Such as "11 st 13 lb". Less than a stone is given in pounds alone."""
    stones, rest = divmod(round(pounds, 1), LB_PER_STONE)
    if stones < 1:
        return f"{round(pounds, 1):g} lb"
    return f"{stones:g} st {round(rest, 1):g} lb"
