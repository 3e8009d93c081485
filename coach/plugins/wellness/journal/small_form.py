"""A small model logs by filling in one form. It only copies words; code reads the figures, and the person confirms."""

import asyncio
import datetime as dt
import re
from typing import Any, Literal, get_args

from pydantic import BaseModel, Field

from coach.clock import local_day
from coach.engine import Turn
from coach.errors import InputError
from coach.models.prompt import Prompt, clip
from coach.plugins.wellness.data import table
from coach.plugins.wellness.food.amounts import split_amount
from coach.plugins.wellness.food.lookup import looked_up
from coach.plugins.wellness.journal.entries import Entry, Meal
from coach.plugins.wellness.journal.tool import Said, entries_of
from coach.plugins.wellness.person import Person
from coach.plugins.wellness.profile.suggestions import suggest_entries

_MESSAGE_TOKENS = 80
_LEAST_METRES = 100
"""Below this, as in "30m", it may be minutes or miles."""
# The example keeps the model from indenting, which would take most of its time.
_EXAMPLE = (
    "Had an apple and 2 slices of ham, then swam 1 km in 25 min",
    '{"items":[{"kind":"food","what":"an apple"},{"kind":"food","what":"2 slices of ham"},'
    '{"kind":"workout","what":"swam 1 km in 25 min"}]}',
)
_NUMBER = r"(?<![\d.,:])(\d{1,5}(?:\.\d+)?)"
_SPORTS = {"ran": "run", "jogged": "run", "walked": "walk", "hiked": "hike", "swam": "swim", "rowed": "row"}
_SPORTS |= dict.fromkeys(("cycled", "biked", "rode"), "ride") | {"benched": "bench press", "squatted": "squat"}
_UNITS = "k|km|kg|lbs?|m|metres|meters|mi|miles?|mins?|minutes?|h|hrs?|hours?|sets?|reps?"
_FILLER = r"\b(?:i|did|just|went|for|of|in|at|an?|then|took|today|yesterday|this|morning|with|x)\b"


class Item(BaseModel):
    kind: Literal["food", "workout", "sleep"]
    what: str = Field(max_length=80)


class Items(BaseModel):
    items: list[Item] = Field(max_length=6)


async def offer_entries(turn: Turn, message: str) -> bool:
    """Show what the message reports as a suggestion. False if nothing could be read."""
    person = turn.state(Person)
    if not person.remembered:
        return False
    brief = "List what the person ate, trained or slept, in their own words, as JSON."
    prompt = Prompt(brief, clip(message, _MESSAGE_TOKENS), [_EXAMPLE])
    form = await turn.caller.structured(turn.caller.pool.main, prompt, Items)
    today = local_day(person.profile.time_zone, turn.sent_at)
    items = _distinct(_rejoined(form.items if form else []))
    found = await asyncio.to_thread(lambda: [entry for item in items for entry in _read_any(item, message, today)])
    if found:
        suggest_entries(turn, found)
    return bool(found)


def _rejoined(items: list[Item]) -> list[Item]:
    """The model may cut a workout in two, as "ran 5 km" and "in 28 min"."""
    whole: list[Item] = []
    for item in items:
        if (
            whole
            and whole[-1].kind == item.kind == "workout"
            and _measures(item.what.lower(), item.kind).get("name") == ""
        ):
            whole[-1] = item.model_copy(update={"what": f"{whole[-1].what} {item.what}"})
        else:
            whole.append(item)
    return whole


def _distinct(items: list[Item]) -> list[Item]:
    """The model may list a thing twice, once in part, as with "ran 5k" and "ran 5k in 28 minutes"."""
    words = {frozenset(item.what.lower().split()): item for item in items}
    return [item for own, item in words.items() if not any(own < other for other in words)]


def _read_any(item: Item, message: str, today: dt.date) -> list[Entry]:
    """The model has called "a coffee" a workout."""
    if found := read_item(item, message, today):
        return found
    eaten = re.search(r"(?i)\b(?:had|ate|drank)\b", message) and looked_up(item.what)
    return read_item(Item(kind="food", what=item.what), message, today) if eaten else []


def read_item(item: Item, message: str, today: dt.date) -> list[Entry]:
    """Nothing, if it holds none of the message's words or a figure of its own. A food only loses such an amount."""
    what, told = item.what.strip(), message.lower()
    name = split_amount(what)[1] if item.kind == "food" else what
    if _adds_a_figure(what, told):
        what = name
    if _adds_a_figure(what, told) or not any(word in told for word in re.findall(r"[^\W\d]{3,}", name.lower())):
        return []
    fields = _food(what, told) if item.kind == "food" else _measures(what.lower(), item.kind)
    try:
        return entries_of(Said(**fields, days_ago=_days_ago(told, today, fields["kind"])), today)
    except (InputError, ValueError):
        return []


def _adds_a_figure(what: str, told: str) -> bool:
    """The model writes "1 slice" for "a slice", and "2" for "two"."""
    spelt = table("food/units")["numbers"] | {"a": 1, "an": 1}
    given = {*map(float, re.findall(_NUMBER, told)), *(spelt.get(word) for word in re.findall(r"\w+", told))}
    return not given.issuperset(map(float, re.findall(_NUMBER, what)))


def _food(what: str, told: str) -> dict[str, Any]:
    meals = [meal for meal in get_args(Meal) if meal in told]
    name = re.sub(r"(?i)^(?:i )?(?:had|ate|drank) | for (?:breakfast|lunch|dinner)\b", "", what)
    return {"kind": "food", "name": name, "meal": meals[0] if len(meals) == 1 else None}


def _measures(what: str, kind: str) -> dict[str, Any]:
    def amount(unit: str) -> tuple[float, str] | tuple[None, None]:
        found = re.search(rf"{_NUMBER} ?({unit})\b", what)
        return (float(found[1]), found[2]) if found else (None, None)

    minutes = (amount("h|hrs?|hours?")[0] or 0) * 60 + (amount("mins?|minutes?")[0] or 0)
    if kind == "sleep":
        return {"kind": "sleep", "minutes": minutes}
    if steps := re.search(r"(\d[\d,]*) steps", what):
        return {"kind": "steps", "steps": int(steps[1].replace(",", ""))}
    words = re.sub(rf"[\d.]+ ?(?:x ?\d+|(?:{_UNITS})\b)?|{_FILLER}", " ", what)
    fields: dict[str, Any] = {"name": " ".join(_SPORTS.get(word, word) for word in words.split()), "minutes": minutes}
    if sets := re.search(r"(\d{1,2}) ?(?:x|sets of) ?(\d{1,3})\b(?! ?(?:kg|lb))", what):
        load, unit = amount("kg|lb|lbs")
        lifted = {"sets": int(sets[1]), "reps": int(sets[2]), "weight": load, "weight_unit": unit and unit[:2]}
        return fields | lifted | {"kind": "strength_set", "minutes": None}
    if (metres := amount("m|metres|meters")[0]) and metres >= _LEAST_METRES:
        return fields | {"kind": "activity", "distance": metres, "distance_unit": "m"}
    distance, unit = amount("k|km|mi|miles?")
    return fields | {
        "kind": "activity",
        "distance": distance,
        "distance_unit": unit and ("km" if "k" in unit else "mi"),
    }


def _days_ago(told: str, today: dt.date, kind: str) -> int:
    if "yesterday" in told or ("last night" in told and kind != "sleep"):
        return 1
    return next((ago for ago in range(7) if f"{today - dt.timedelta(ago):%A}".lower() in told), 0)
