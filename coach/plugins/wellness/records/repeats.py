"""Tells when a message reports what has been reported before."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any

from coach.plugins.wellness.records.entries import Entry, last_of_day, sports
from coach.plugins.wellness.records.lifts import stems

_SAME_KG = 0.06
"""168 lb is 76.2 kg to one reader and 76.204 to another."""

_SMALL_WORDS = {"a", "an", "and", "of", "on", "the", "with"}


def is_there(new: Entry, stored: Iterable[Entry]) -> bool:
    """Whether the same night, weigh-in or outing is among these. A second food, drink or set is a new one."""
    if new.kind in ("food", "water", "strength_set"):
        return False
    if new.weight_kg:
        weigh_ins = [entry for entry in stored if entry.weight_kg and entry.date == new.date]
        latest = last_of_day(weigh_ins) if weigh_ins else None
        return bool(latest and abs((latest.weight_kg or 0) - new.weight_kg) < _SAME_KG)
    return _essence(new) in map(_essence, stored)


def counterparts(
    new: Sequence[Entry], untouched: Iterable[Entry], overruled: Iterable[Entry], *, loosely: bool
) -> list[tuple[Entry, Entry]]:
    """Pairs of an entry that the person has overruled and the new one that tells it again.

    A model words and estimates a thing differently each time. So what is left after the pairs that are alike is
    `loosely` paired by kind and day alone. A new entry that tells an `untouched` one again is in no pair.
    """
    left, pairs = list(new), []
    waiting = [(old, False) for old in untouched] + [(old, True) for old in overruled]
    for fits in (operator.eq, is_named_alike, *([_is_of_a_kind] if loosely else [])):
        for old, is_overruled in list(waiting):
            found = next((entry for entry in left if fits(old, entry)), None)
            if found:
                left.remove(found)
                waiting.remove((old, is_overruled))
                pairs += [(old, found)] if is_overruled else []
    return pairs


def _is_of_a_kind(one: Entry, other: Entry) -> bool:
    return (one.kind, one.date) == (other.kind, other.date)


def is_named_alike(one: Entry, other: Entry) -> bool:
    same_row = bool(one.food_id) and one.food_id == other.food_id
    shared = set(stems(one.name or "")) & set(stems(other.name or "")) - _SMALL_WORDS
    return _is_of_a_kind(one, other) and (same_row or bool(shared))


def _essence(entry: Entry) -> dict[str, Any]:
    sport = sports(entry.name) or (entry.name or "").lower()
    return entry.model_dump(exclude={"note", "name", "counts", "planned"}) | {"name": sport}


def may_be_the_same(one: Entry, other: Entry) -> bool:
    """Whether the two look like one meal or one session. That is a guess, so it is said and never acted on."""
    if not _is_of_a_kind(one, other):
        return False
    if one.meal and other.meal and "snack" not in (one.meal, other.meal):
        return one.meal == other.meal
    same_sport = one.kind == "activity" and not set(sports(one.name)).isdisjoint(sports(other.name))
    return same_sport or is_named_alike(one, other)
