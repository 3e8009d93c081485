"""Where the table and a coach's estimate differ widely, a receipt keeps the figures that were not saved."""

from collections.abc import Mapping
from typing import Any

from coach.plugins.wellness.food.table import is_from_table
from coach.plugins.wellness.records.entries import NUTRIENTS, Entry

SecondFigures = dict[str, dict[str, Any]]
"""By entry id, the fields that one press would put in place of the entry's."""

_WIDE_RATIO = 1.4
_WIDE_KCAL = 50


def wide_estimate(saved: Entry, estimate: Mapping[str, float]) -> dict[str, Any] | None:
    """The estimate as an entry's fields, if it is far from the table's. What it leaves out is scaled from the table."""
    listed, guessed = saved.energy_kcal, estimate.get("energy_kcal")
    if listed is None or not (guessed and saved.match and is_from_table(saved.food_id)):
        return None
    if abs(listed - guessed) <= _WIDE_KCAL or max(listed, guessed) <= _WIDE_RATIO * min(listed, guessed):
        return None
    figures = saved.model_dump(include=set(NUTRIENTS), exclude_none=True)
    scaled = {name: round(value * guessed / listed, 1) for name, value in figures.items() if listed}
    return dict.fromkeys(NUTRIENTS) | scaled | dict(estimate) | {"match": None, "estimated": True}


def figures_of(entry: Entry) -> dict[str, Any]:
    """The fields that second figures replace."""
    return entry.model_dump(include={*NUTRIENTS, "match", "estimated"})


def remarks(entries: Mapping[int, Entry], second: SecondFigures) -> dict[Entry, str]:
    return {
        entries[int(id_)]: f"· {'the coach guessed' if figures['estimated'] else 'the table has'} {_energy(figures)}"
        for id_, figures in second.items()
    }


def offer(food: Entry, figures: Mapping[str, Any]) -> str:
    """What the button says."""
    return f"Use {_energy(figures)} for {food.name or 'this food'}"


def _energy(figures: Mapping[str, Any]) -> str:
    return f"{figures['energy_kcal']:,.0f} kcal"
