"""Reads a serving and figures from Open Food Facts. Volunteers type them, so each is checked against the rest."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from coach.plugins.wellness.food.amounts import GRAMS, NUMBER, millilitres, read_amount
from coach.plugins.wellness.records.units import size_of

FIELDS = (
    "nutriments", "nutrition_data_per", "serving_size", "serving_quantity", "serving_quantity_unit",
    "product_quantity_unit", "categories_tags", "additives_tags",
)  # fmt: skip

_NAMES_THERE = {
    "protein_g": ("proteins",),
    "carbohydrate_g": ("carbohydrates-total", "carbohydrates"),
    "fat_g": ("fat",),
    "fibre_g": ("fiber",),
}
_KCAL_A_GRAM = {"protein_g": 4, "carbohydrate_g": 4, "fat_g": 9}
_KCAL_A_GRAM_OF_FIBRE = 2
_KCAL_A_GRAM_OF_POLYOL = 2.4
_KCAL_A_ML_OF_ALCOHOL = 5.5
_MOST_KCAL = 950
_MOST_GRAMS = 110
"""In 100 g, since labels round. 100 ml of a syrup weighs half as much again."""
_MOST_SERVING = 2_000
_SLACK, _SLACK_KCAL = 0.2, 10
_POLYOLS = frozenset(f"en:e{number}" for number in (420, 421, 953, 965, 966, 967, 968, 1200))
"""Sweeteners that count as carbohydrate, and give little energy or none."""
_MEASURES = tuple(
    re.compile(rf"(?<![\d/.,])(?:\d+ ?[x×] ?)?(?:{NUMBER}) ?(?:{units})\b", re.IGNORECASE)
    for units in ("g|gr|grams?|ml|cl|dl|l", r"fl\.? ?oz|oz")
)


@dataclass(frozen=True)
class Label:
    unit: str
    """That of the serving, and of the 100 that the figures are for: "g" or "ml"."""
    serving: float | None
    figures: dict[str, float]
    doubt: str


def read_label(product: Mapping[str, Any]) -> Label:
    serving, unit = _serving(product)
    given = product.get("nutriments") or {}

    def in_100(*names: str, most: float = math.inf) -> float | None:
        values = [_number(given.get(f"{name}_100g")) for name in names]
        for name in names if serving else ():
            in_serving = _number(given.get(f"{name}_serving"))
            values.append(in_serving and serving and 100 * in_serving / serving)
        return next((value for value in values if value is not None and value <= most), None)

    most = _MOST_GRAMS * (1.5 if unit == "ml" else 1)
    read = {ours: in_100(*theirs, most=100) for ours, theirs in _NAMES_THERE.items()}
    figures = {name: value for name, value in read.items() if value is not None}
    listed = _listed_energy(in_100("energy-kcal"), in_100("energy-kj", "energy"))
    if sum(figures.get(name, 0) for name in _KCAL_A_GRAM) > most:
        doubt = f"Its protein, carbohydrate and fat add up to more than 100 {unit} can hold, so they are left out."
        return Label(unit, serving, {"energy_kcal": listed} if listed and listed <= _MOST_KCAL else {}, doubt)
    tags = {str(tag) for key in ("categories_tags", "additives_tags") for tag in product.get(key) or ()}
    alcohol, polyols = in_100("alcohol", most=100), in_100("polyols", "erythritol", most=100)
    # A US label rounds each figure of a serving to a gram, which tells in a small one.
    rounding = min(100 * sum(_KCAL_A_GRAM.values()) / 2 / serving, 100) if serving and _is_by_serving(product) else 0
    bounds = _Bounds.of(figures, alcohol, polyols, tags, rounding)
    energy, doubt = _checked_energy(listed, bounds, unit)
    return Label(unit, serving, figures if energy is None else {"energy_kcal": energy} | figures, doubt)


@dataclass(frozen=True)
class _Bounds:
    """The energy that the other figures allow, and the likeliest, if they are enough to tell."""

    least: float
    most: float
    likeliest: float | None

    @classmethod
    def of(
        cls, figures: Mapping[str, float], alcohol: float | None, polyols: float | None, tags: set[str], rounding: float
    ) -> "_Bounds":
        plain = sum(kcal * figures.get(name, 0) for name, kcal in _KCAL_A_GRAM.items())
        plain += _KCAL_A_ML_OF_ALCOHOL * (alcohol or 0)
        carbohydrate, fibre = figures.get("carbohydrate_g", 0), figures.get("fibre_g", 0)
        light = carbohydrate if polyols is None and tags & _POLYOLS else polyols or 0
        # America counts fibre in carbohydrate, and Europe beside it.
        least = plain - _KCAL_A_GRAM["carbohydrate_g"] * min(carbohydrate, fibre + light)
        least = (least - rounding) * (1 - _SLACK) - _SLACK_KCAL
        if _KCAL_A_GRAM.keys() - figures.keys() or (not alcohol and "en:alcoholic-beverages" in tags):
            return cls(least, _MOST_KCAL, None)
        most = (plain + _KCAL_A_GRAM_OF_FIBRE * fibre + rounding) * (1 + _SLACK) + _SLACK_KCAL
        saved = (_KCAL_A_GRAM["carbohydrate_g"] - _KCAL_A_GRAM_OF_POLYOL) * min(carbohydrate, polyols or 0)
        likeliest = plain - saved
        # Zeros all round are often a volunteer's blanks, or a vinegar's or a spirit's true figures.
        return cls(
            least, min(most, _MOST_KCAL) if plain else _MOST_KCAL, likeliest if likeliest <= _MOST_KCAL else None
        )


def _listed_energy(kcal: float | None, kj: float | None) -> float | None:
    return kj * size_of("kj", "kcal") if kcal is None and kj is not None else kcal


def _checked_energy(listed: float | None, bounds: _Bounds, unit: str) -> tuple[float | None, str]:
    if listed is not None and bounds.least <= listed <= bounds.most:
        return listed, ""
    fault = "No energy is listed"
    if listed is not None:
        fault = f"It is listed with {listed:,.0f} kcal in 100 {unit}, which does not fit its other figures"
    if bounds.likeliest is None:
        return None, f"{fault}, and too little is known to work it out. It would add no calories."
    worked_out = f"Its protein, carbohydrate and fat come to {bounds.likeliest:,.0f} kcal in 100 {unit}"
    return bounds.likeliest, f"{fault}. {worked_out}, so that is used."


def _serving(product: Mapping[str, Any]) -> tuple[float | None, str]:
    """The words come first: they are what was typed, and the service's number is its own reading of them."""
    words = str(product.get("serving_size") or "")[:100]
    for found in filter(None, (measure.search(words) for measure in _MEASURES)):
        count, named = read_amount(re.sub(r"fl\.? ?", "fl ", found[0].lower()))
        unit = "g" if named in GRAMS else "ml"
        amount = count * (GRAMS | millilitres()).get(named, 0)
        if 0.1 <= amount <= _MOST_SERVING:
            return round(amount, 1), unit
    size = _number(product.get("serving_quantity"))
    stated = (product.get(key) for key in ("serving_quantity_unit", "nutrition_data_per", "product_quantity_unit"))
    unit = "ml" if {"ml", "100ml"} & {str(value).lower() for value in stated} else "g"
    if size and str(product.get("serving_quantity_unit")).lower() == "g":  # A pot of ice cream is sold by volume.
        unit = "g"
    return round(size, 1) if size and 0.1 <= size <= _MOST_SERVING else None, unit


def _is_by_serving(product: Mapping[str, Any]) -> bool:
    return product.get("nutrition_data_per") == "serving"


def _number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if 0 <= number < math.inf else None
