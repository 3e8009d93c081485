"""Which statements each fact of a profile rests on, so that Undo takes back its own and no other.

A fact's history lists, oldest first, who gave it which value. The stamp is a turn's id, or empty for the value that
was there before. Each item of a list is a fact of its own, with a key such as "allergies:sesame".
"""

from collections.abc import Collection
from typing import Any

from coach.plugins.wellness.profile.model import LISTS, Profile

Facts = dict[str, Any]
History = dict[str, list[list[Any]]]

_KEPT = 20


def flat(profile: Profile) -> Facts:
    known = profile.known()
    items = {f"{name}:{item}": True for name in LISTS for item in known.pop(name, ())}
    known.pop("goals", None)
    return known | items | {f"goals:{goal.key}": goal.model_dump(mode="json") for goal in profile.goals}


def unflat(facts: Facts) -> Profile:
    held = {key: value for key, value in facts.items() if value is not None}
    lists = {name: [key.partition(":")[2] for key in held if key.startswith(f"{name}:")] for name in LISTS}
    lists["goals"] = [value for key, value in held.items() if key.startswith("goals:")]
    return Profile().changed(**{key: value for key, value in held.items() if ":" not in key} | lists)


def differing(before: Facts, after: Facts) -> list[str]:
    return [key for key in before | after if before.get(key) != after.get(key)]


def record(history: History, facts: Facts, new: Facts, stamp: str) -> None:
    """Set the `new` values. A change with no stamp is the person's own, and nothing can be undone past it."""
    for key, value in new.items():
        earlier = history.pop(key, [])
        if stamp:
            if not earlier or earlier[-1][1] != facts.get(key):
                earlier.append(["", facts.get(key)])
            history[key] = [["", earlier[-_KEPT:][0][1]], *earlier[-_KEPT:][1:], [stamp, value]]
        facts[key] = value


def withdraw(history: History, facts: Facts, stamps: Collection[str], keys: Collection[str]) -> None:
    """Make it as if these statements had never been made. A value that has changed in another way stays."""
    for key in keys:
        if stack := history.pop(key, None):
            rest = [each for each in stack if each[0] not in stamps]
            if facts.get(key) == stack[-1][1]:
                facts[key] = rest[-1][1]
            if any(stamp for stamp, _ in rest):
                history[key] = rest


def withdraw_unstamped(history: History, facts: Facts, before: Facts, after: Facts) -> None:
    """The same for a receipt from before there were stamps. What it saved lies beneath any history."""
    for key in differing(before, after):
        if key in history:
            if history[key][0][1] == after.get(key):
                history[key][0][1] = before.get(key)
        elif facts.get(key) == after.get(key):
            facts[key] = before.get(key)
