"""The `change_entries` tool."""

import asyncio
import datetime as dt
import re
from collections.abc import Mapping
from functools import partial
from typing import Annotated

from pydantic import BaseModel, Field

from coach.engine import Result, Turn
from coach.kit.basics import InputError
from coach.kit.models import paragraphs
from coach.plugins.wellness.food.correcting import corrected_food
from coach.plugins.wellness.food.search import load_table
from coach.plugins.wellness.food.tool import refuse_unheard
from coach.plugins.wellness.journal.lines import for_model
from coach.plugins.wellness.person import Person, change_records, entries_for_model
from coach.plugins.wellness.receipts import NOT_REMEMBERED, journal_receipt, show_receipt, what_is_left
from coach.plugins.wellness.records.draft import Draft
from coach.plugins.wellness.records.entries import NUTRIENTS, Entry, Meal
from coach.plugins.wellness.records.recipes import Own
from coach.plugins.wellness.records.units import STONES, kg_of_stones, size_of, sizes
from coach.plugins.wellness.safety.recipes import eaten_in
from coach.plugins.wellness.safety.warnings import show_recipe_cautions

_MASS, _TIME = sizes("kg", "lb"), sizes("s", "min", "h")
# For each kind, the fields that an amount may set. Each has patterns for its units, with their sizes.
_UNITS: dict[str, Mapping[str, Mapping[str, float]]] = {
    "weight": {"weight_kg": _MASS},
    "steps": {"steps": {"steps|": 1}},
    "sleep": {"asleep_s": _TIME},
    "activity": {"duration_s": _TIME, "distance_m": sizes("m", "km", "mi", "yd") | {"k": size_of("km", "m")}},
    "strength_set": {"load_kg": _MASS, "reps": {"reps?": 1}, "duration_s": _TIME},
    "food": {"energy_kcal": sizes("kcal")} | {name: {f"g (?:of )?{name[:3]}[a-z]*": 1} for name in NUTRIENTS[1:]},
    "mood": {"mood": {"of 5|/ ?5|": 1}},
    "water": {"water_ml": sizes("ml", "l", "fl oz") | {"oz": size_of("fl oz", "ml")}},
    "waist": {"waist_cm": sizes("cm", "in")},
    "food_day": {},
}


class Correction(BaseModel):
    id: int
    delete: bool = False
    name: str | None = None
    amount: str | None = Field(default=None, description="With units: 2 slices, or 80 kg, 5 reps")
    food_id: str | None = None
    estimate: bool = Field(default=False, description="If amount holds your own kcal")
    date: dt.date | None = None
    time: dt.time | None = None
    meal: Meal | None = None


def read_figures(kind: str, text: str) -> tuple[dict[str, float], str]:
    """The fields that `text` gives with their units, as in "1 h 5 min, 10 km", and the words that are left."""
    rest, found = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower()[:200]), dict[str, float]()
    rest = re.sub(STONES, lambda stones: f"{kg_of_stones(stones)} kg", rest)
    for name, units in _UNITS[kind].items():
        for unit, size in units.items():
            pattern = rf"(?<![\d.,:-])(\d{{1,6}}(?:[.,]\d+)?) ?(?:{unit})(?![a-z])"
            for number in re.findall(pattern, rest):
                found[name] = round(found.get(name, 0) + float(number.replace(",", ".")) * size, 3)
            rest = re.sub(pattern, " ", rest)
    return found, re.sub(r"^(?:[\s,;x×]|\b(?:and|in|for|at)\b)+|[\s,;]+$", "", rest)


def _corrected(old: Entry, wanted: Correction, own: Own) -> Entry:
    changes = wanted.model_dump(include={"name", "date", "time", "meal"}, exclude_none=True)
    figures, rest = read_figures(old.kind, wanted.amount or "")
    if old.kind != "food":
        if re.search(r"\d", rest) or (wanted.amount and not figures):
            raise InputError(f"Each figure in “{wanted.amount}” needs a unit that fits a {old.kind} entry.")
        return old.changed(**changes | figures)
    if rest:
        changes["amount"] = rest
    if figures:
        changes |= figures | {"estimated": wanted.estimate}
    return corrected_food(old, changes | {"food_id": wanted.food_id}, own)


async def change_entries(
    turn: Turn, changes: Annotated[list[Correction], Field(min_length=1, max_length=60)]
) -> Result:
    """Correct or delete entries when they ask. Give only what changes."""
    person = turn.state(Person)
    if not person.remembered:
        return NOT_REMEMBERED

    def correct(draft: Draft) -> None:
        seen = entries_for_model(turn, draft.entries_with([wanted.id for wanted in changes]))
        for wanted in changes:
            if wanted.id not in seen:
                raise InputError(f"There is no entry #{wanted.id}. Find its id with read_journal.")
            if wanted.delete:
                draft.remove(wanted.id)
            else:
                draft.correct(wanted.id, partial(_corrected, wanted=wanted, own=person.recipes))

    await asyncio.to_thread(load_table)
    try:
        refuse_unheard(turn, [wanted.food_id for wanted in changes])
        done = await change_records(turn, correct)
    except InputError as error:
        raise InputError(f"Nothing was changed. {error}") from None
    if not done.change:
        person.already_saved.add("journal")
        return Result("The journal already says that.", "Left the journal as it is")
    show_receipt(turn, journal_receipt(done), done.change)
    others = [
        row.after for row in done.change.entries if row.after and row.before and row.after.name != row.before.name
    ]
    show_recipe_cautions(turn, eaten_in(others, person.recipes))
    changed = {row.key: row.after for row in done.change.entries if row.after}
    now_so = for_model(entries_for_model(turn, changed), person.profile)
    left = what_is_left(done) if person.shared else ""
    return Result(paragraphs("Done. They see a receipt, so do not repeat it.", now_so, left), "Changed the journal")
