"""Reads a name such as "beans on toast" or "tea with milk and sugar" as a dish of several rows."""

from collections.abc import Callable
from functools import cache

from coach.plugins.wellness.data import table
from coach.plugins.wellness.food.table import DISH, MOST_PARTS, food_with_id, part_name
from coach.plugins.wellness.food.words import Words, words_of

_LONGEST_NAME = 3
_COUNTS = {"1": 1, "one": 1, "2": 2, "two": 2, "3": 3, "three": 3}


def dish_id(words: Words, row_for: Callable[[Words], str | None]) -> str | None:
    """The dish's id, if every word is accounted for."""
    parts = _filled(words) or _served_with(words, row_for)
    return DISH + "+".join(parts) if 0 < len(parts) <= MOST_PARTS else None


@cache
def _named(kind: str) -> dict[Words, str]:
    listed = table("food/dishes")[kind]
    return {words_of(name): part_name(kind, names) for names in listed for name in names.split(",")}


def _filled(words: Words) -> list[str]:
    """Fillings and then what holds them."""
    for at in range(1, len(words)):
        holder = _named("holder").get(words[at + 1 :] if words[at] == "on" else words[at:])
        if holder and words[at - 1] != "with" and (fillings := _parts(words[:at], _named("filling"))):
            return [holder, *fillings]
    return []


def _served_with(words: Words, row_for: Callable[[Words], str | None]) -> list[str]:
    """A food and then what comes with it."""
    for at in reversed([at for at, word in enumerate(words) if word == "with"][:MOST_PARTS]):
        if not (main := food_with_id(row_for(words[:at]) or "")):
            continue
        if main.name.startswith(("Tea", "Coffee", "Iced Coffee")):
            allowed = _named("splash")
        else:
            allowed = {} if main.is_drink else _named("filling") | _named("side")
        if main.portions and (extras := _parts(words[at:], allowed)):
            return [*main.id.removeprefix(DISH).split("+"), *extras]
    return []


def _parts(words: Words, allowed: dict[Words, str]) -> list[str]:
    """Longest names first. It is empty if any word is not one of them."""
    parts: list[str] = []
    while words:
        if words[0] == "with":
            words = words[1:]
            continue
        count = 1
        if words[0] in _COUNTS and words[1:2] in (("sugar",), ("egg",)):
            count, words = _COUNTS[words[0]], words[1:]
        size = next((size for size in range(_LONGEST_NAME, 0, -1) if words[:size] in allowed), 0)
        if not size:
            return []
        parts += [allowed[words[:size]]] * count
        words = words[size:]
    return parts
