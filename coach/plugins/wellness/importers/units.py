"""Measures as exports write them: 67.3 kg, 12 st 4 lb, 1h 3m, 7:30, or a bare number under a unit."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from coach.kit.basics import InputError
from coach.kit.sheets import Cell, Mark, read_numbers, unaccented
from coach.plugins.wellness import data
from coach.plugins.wellness.records.units import size_of, sizes

MASS = sizes("kg", "lb", "st")
LENGTH = sizes("m", "km", "mi", "yd", "ft")
TIME = sizes("s", "ms", "min", "h") | dict.fromkeys(("m", "mm"), size_of("min", "s"))
ENERGY = sizes("kcal", "kj")
MEALS = ("breakfast", "lunch", "dinner", "snack", "snack2", "snack3")
"""The columns that each hold one meal's energy."""
SIZES: dict[str, dict[str, float]] = {
    **dict.fromkeys(("weight", "load"), MASS),
    **dict.fromkeys(("sleep", "light", "deep", "rem", "awake", "duration", "seconds"), TIME),
    **dict.fromkeys(("energy", "eaten", "burned", *MEALS), ENERGY),
    "distance": LENGTH,
    **dict.fromkeys(("protein", "carbohydrate", "fat", "fibre"), sizes("g")),
    "water": sizes("ml", "cl", "dl", "l", "fl oz", "cup")
    | dict.fromkeys(sizes("oz"), size_of("fl oz", "ml"))
    | {"glass": 250, "glasses": 250},
    "waist": sizes("cm", "in"),
    "steps": {"steps": 1, "count": 1},
    "reps": {"reps": 1},
    "sets": {"sets": 1},
}
"""For each measured column, its units in kilograms, metres, seconds, kilocalories, grams, millilitres or cm."""
UNITS = {unit for units in SIZES.values() for unit in units}

_PART = re.compile(r"(-?[.,]?\d(?:[\d.,'’]|\s(?=\d{3}))*(?:e[+-]?\d+)?)\s*([^\W\d]*)[.,]?\s*")
_CLOCK = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))?\s*([^\W\d]*)")
_NEXT_SMALLER = {MASS["st"]: MASS["lb"], 3600: 60, 60: 1}


class NoUnit(Exception):
    """A bare number in a column without a unit."""


class TwoReadings(Exception):
    """A number such as 1,250 that is plausible both ways. Its argument is the number as written."""


def rules(section: str) -> Any:
    return data.table("importers/formats")[section]


@lru_cache(maxsize=4096)
def fold(text: Cell) -> str:
    """Lower-case words without accents or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unaccented(str(text))))


@lru_cache(maxsize=4096, typed=True)
def parts(cell: Cell) -> list[tuple[str, str]]:
    """Each number with the word after it, or nothing if the cell holds anything more."""
    text = unicodedata.normalize("NFKC", str(cell)).lower().replace("−", "-").lstrip("'+")
    text = re.sub(r"fl(uid|\.)? ?(?=o)", "", text)  # Only water is measured in ounces.
    found = _PART.findall(text) if len(text) < 64 and not _PART.sub("", text) else []
    return [(digits, rules("spellings").get(fold(word), word)) for digits, word in found]


def bare_times(cells: list[Cell]) -> list[float]:
    """Those such as 7:30, which may be hours or minutes, as 7.5."""
    clocks = (_CLOCK.fullmatch(str(cell)[:64]) for cell in cells)
    return [int(clock[1]) + int(clock[2]) / 60 for clock in clocks if clock and not clock[3] and not clock[5]]


@lru_cache(maxsize=4096, typed=True)
def measure(cell: Cell, column: str, unit: str, decimal: Mark | None) -> float:
    """The cell in metric. A unit in the cell wins over `unit`."""
    units = SIZES[column]
    clock = _CLOCK.fullmatch(str(cell).lower()[:64]) if units is TIME else None
    if clock:
        first, second, third, fraction, word = clock.groups("")
        size = 3600 if third else units.get(word or unit)
        if size is None:
            raise NoUnit
        size = max(size, 60)
        return int(first) * size + int(second) * size / 60 + float(f"{third or 0}.{fraction or 0}")
    found = parts(cell)
    strange = [word for _, word in found if word and word not in units]
    if strange or not found:
        why = f"“{strange[0][:20]}” is no unit for that" if strange else "it is not one number"
        raise InputError(f"Cannot read “{str(cell)[:40]}” as {column}: {why}.")
    total, size = 0.0, None
    for digits, word in found:
        size = units[word] if word else _NEXT_SMALLER.get(size) if size else units.get(unit)
        number = _number(digits, decimal, column, size) if isinstance(cell, str) else cell
        if number is None or (size is None and len(found) > 1):
            raise InputError(f"Cannot read “{str(cell)[:40]}” as {column}: it is not one number.")
        if number and size is None:
            raise NoUnit
        total += number * (size or 0)
    return total


@lru_cache(maxsize=4096)
def _number(digits: str, decimal: Mark | None, column: str, size: float | None) -> float | None:
    """Where 1,250 has two readings and the table does not choose, it is the one that the column can hold."""
    marks: tuple[Mark, ...] = (".", ",")
    readings = {mark: read_numbers([digits], mark).values[0] for mark in marks}
    values = {value for value in readings.values() if value is not None and abs(value) < 1e12}
    if len(values) < 2 or size is None:
        return min(values, default=None)
    least, most = rules("plausible").get(column, (0, 1000))
    plausible = [value for value in values if least <= abs(value) * size <= most]
    if len(plausible) == 1 and (not decimal or column in rules("never_tiny")):
        return plausible[0]
    if decimal:
        return readings[decimal]
    if plausible:
        raise TwoReadings(digits)
    return max(values, key=abs)
